//! The navigation mesh, and all that knows of `polyanya`.

use glam::Vec2;
use polyanya::{Coords, Layer, Triangulation};

use super::{
    barriers::Barriers,
    clearance::{self, Brush, Island},
    sides::{Side, Sides},
};
use crate::{Point, Polygon};

/// The ground on which the middle of one size of thing can be.
#[derive(Debug)]
pub(super) struct Mesh {
    triangles: polyanya::Mesh,
    island_of_triangle: Vec<u32>,
    /// The edges of the ground. The shape of each is its island.
    shores: Sides,
}

/// A place that is known to be on a [`Mesh`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Spot {
    pub(super) at: Point,
    /// There is a path between two spots exactly if they are on the same island.
    pub(super) island: u32,
    coords: Coords,
}

/// What `polyanya` lists among a corner's triangles for a gap between them.
const NO_TRIANGLE: u32 = u32::MAX;

impl Mesh {
    pub(super) fn new(barriers: &Barriers, brush: &Brush) -> Self {
        let (mut layer, mut island_of_triangle) = (Layer::default(), Vec::new());
        let mut shores = Vec::new();
        for (shape, island) in (0..).zip(clearance::islands(barriers, brush)) {
            append(&mut layer, triangulate(&island));
            island_of_triangle.resize(layer.polygons.len(), shape);
            let sides = island.iter().flat_map(Polygon::sides);
            shores.extend(sides.map(|(from, to)| Side { from, to, shape }));
        }
        layer.bake_polygon_finder();
        // With more steps it would look around a point that is off the mesh, by trigonometry.
        let triangles = polyanya::Mesh { layers: vec![layer], search_steps: 1, search_delta: 0.0 };
        Self { triangles, island_of_triangle, shores: Sides::new(&shores, barriers.bounds()) }
    }

    /// This very point, if it is on the mesh.
    pub(super) fn spot(&self, at: Point) -> Option<Spot> {
        let coords = self.triangles.get_closest_point(Vec2::new(at.x, at.y))?;
        Some(Spot { at, island: *self.island_of_triangle.get(coords.polygon() as usize)?, coords })
    }

    /// The nearest spot within `reach` that is acceptable: the point itself, or one on a shore.
    pub(super) fn nearest(
        &self,
        at: Point,
        reach: f32,
        accept: impl Fn(Point) -> bool,
    ) -> Option<Spot> {
        let within = |reach: f32| {
            let mut nearest: Option<Spot> = None;
            for shore in self.shores.around(at, reach) {
                let point = shore.nearest_to(at);
                if at.distance(point) < nearest.map_or(reach, |it| at.distance(it.at))
                    && accept(point)
                {
                    nearest = self.ashore(shore, point).or(nearest);
                }
            }
            nearest
        };
        let widen = |&last: &f32| (last < reach).then(|| reach.min(last * 4.0));
        self.spot(at)
            .or_else(|| std::iter::successors(Some(reach.min(0.5)), widen).find_map(within))
    }

    /// Every shore within `reach` of a point, and some others. One may come more than once.
    pub(super) fn shores_around(&self, at: Point, reach: f32) -> impl Iterator<Item = &Side> {
        self.shores.around(at, reach)
    }

    /// A spot just inland of a point on a shore, which rounding may have put on either side.
    pub(super) fn ashore(&self, shore: &Side, at: Point) -> Option<Spot> {
        const INLAND: f32 = 0.002;
        let along = (shore.to - shore.from).direction()?;
        let away_from_corners = |distance: f32| {
            let inset = along * distance.min(shore.from.distance(shore.to) / 2.0);
            let at = at.nearest_on(shore.from + inset, shore.to - inset);
            self.spot(at + along.right() * INLAND).filter(|it| it.island == shore.shape)
        };
        // The sharper a corner is, the further from it the ground is wide enough.
        [0.004, 0.016, 0.064, 0.25, 1.0].into_iter().find_map(away_from_corners)
    }

    /// The corners of the shortest path, and then its end.
    pub(super) fn path(&self, from: Spot, to: Spot) -> Option<Vec<Point>> {
        if from.island != to.island {
            return None;
        }
        let path = self.triangles.path(from.coords, to.coords)?.path;
        Some(path.into_iter().map(|it| Point::new(it.x, it.y)).collect())
    }
}

/// The length of a path that starts here.
pub(super) fn length(from: Point, path: &[Point]) -> f32 {
    path.iter().fold((from, 0.0), |(last, sum), &next| (next, sum + last.distance(next))).1
}

fn triangulate(island: &Island) -> Layer {
    let ring = |edge: &Polygon| edge.0.iter().map(|it| (it.x, it.y)).collect();
    let holes = island[1..].iter().map(ring).collect();
    Triangulation::from_geo_polygon(polyanya::geo::Polygon::new(ring(&island[0]), holes)).as_layer()
}

fn append(whole: &mut Layer, mut part: Layer) {
    for corner in part.polygons.iter_mut().flat_map(|it| &mut it.vertices) {
        *corner += whole.vertices.len() as u32;
    }
    let triangles = part.vertices.iter_mut().flat_map(|it| &mut it.polygons);
    for triangle in triangles.filter(|it| **it != NO_TRIANGLE) {
        *triangle += whole.polygons.len() as u32;
    }
    whole.vertices.append(&mut part.vertices);
    whole.polygons.append(&mut part.polygons);
}

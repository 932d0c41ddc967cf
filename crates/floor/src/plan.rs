//! A floor plan as an author or a game describes it.

use serde::{Deserialize, Serialize};

use crate::{Point, Polygon};

/// The ground that characters can stand on, and the names of its places.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Its edge, which blocks like a wall.
    pub outline: Polygon,
    /// The walls, which may cross each other and the outline.
    pub walls: Vec<Wall>,
    /// The openings in them.
    pub doors: Vec<Door>,
    /// What stands on it.
    pub obstacles: Vec<Obstacle>,
    /// Named areas.
    pub regions: Vec<Region>,
    /// Named points.
    pub points: Vec<Landmark>,
}

/// One straight stretch of wall, [`Wall::THICKNESS`] thick.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// One end of its middle line.
    pub from: Point,
    /// The other.
    pub to: Point,
}

/// An opening in each wall that it lies along.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Door {
    /// Its name.
    pub name: String,
    /// One side of the opening.
    pub from: Point,
    /// The other.
    pub to: Point,
    /// A closed door blocks like the wall.
    pub is_closed: bool,
}

/// Something to walk around.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Obstacle {
    /// Its name, which may be empty.
    pub name: String,
    /// The ground that it covers.
    pub shape: Polygon,
    /// Whether sight and sound pass over it, as over a table.
    pub is_low: bool,
}

/// A named area.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Region {
    /// Its name.
    pub name: String,
    /// The ground that it covers.
    pub shape: Polygon,
}

/// A named point.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    /// Its name.
    pub name: String,
    /// Where it is.
    pub at: Point,
}

/// Ground that nobody can stand on.
#[derive(Debug, Clone, PartialEq)]
pub struct Solid {
    /// What it covers.
    pub shape: Polygon,
    /// Whether sight and sound pass over it.
    pub is_low: bool,
    /// What it is part of.
    pub source: Obstruction,
}

/// What is in the way, by its position in the [`Plan`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstruction {
    /// The edge of the floor.
    Outline,
    /// A wall.
    Wall(usize),
    /// A closed door.
    Door(usize),
    /// An obstacle.
    Obstacle(usize),
}

impl Wall {
    /// How thick every wall is.
    pub const THICKNESS: f32 = 0.2;

    /// The part of it that a door takes out, as distances from its start.
    pub fn opening(&self, door: &Door) -> Option<(f32, f32)> {
        let along = (self.to - self.from).direction()?;
        let [a, b] = [door.from, door.to].map(|it| it - self.from);
        let is_in_line = [a, b].iter().all(|&it| along.cross(it).abs() <= Self::THICKNESS / 2.0);
        let (a, b) = (along.dot(a), along.dot(b));
        let (start, end) = (a.min(b), a.max(b));
        (is_in_line && end > 0.0 && start < self.from.distance(self.to)).then_some((start, end))
    }

    /// What is left of it between the doors. Its ends stick out, so that corners are closed.
    fn pieces(&self, doors: &[Door]) -> Vec<Polygon> {
        let Some(along) = (self.to - self.from).direction() else { return Vec::new() };
        let mut openings: Vec<_> = doors.iter().filter_map(|it| self.opening(it)).collect();
        openings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let end = self.from.distance(self.to) + Self::THICKNESS / 2.0;
        let (mut start, mut pieces) = (-Self::THICKNESS / 2.0, Vec::new());
        for (opens, closes) in openings.into_iter().chain([(end, end)]) {
            if opens - start > 1e-3 {
                pieces.push(slab(self.from + along * start, self.from + along * opens, along));
            }
            start = start.max(closes);
        }
        pieces
    }
}

impl Door {
    /// The middle of the opening.
    pub fn middle(&self) -> Point {
        (self.from + self.to) * 0.5
    }

    /// The ground that it covers when closed. It overlaps the wall, to leave no crack.
    pub fn leaf(&self) -> Polygon {
        let along = (self.to - self.from).direction().unwrap_or(Point::new(1.0, 0.0));
        slab(self.from - along * 0.02, self.to + along * 0.02, along)
    }
}

fn slab(from: Point, to: Point, along: Point) -> Polygon {
    let side = along.right() * (Wall::THICKNESS / 2.0);
    Polygon(vec![from - side, to - side, to + side, from + side])
}

impl Solid {
    /// Whether a disc overlaps it.
    pub fn overlaps(&self, at: Point, radius: f32) -> bool {
        self.shape.contains(at) || self.shape.distance_to_side(at) < radius
    }
}

impl Plan {
    /// The walls without their openings, the closed doors and the obstacles.
    pub fn solids(&self) -> Vec<Solid> {
        let tall = |shape, source| Solid { shape, is_low: false, source };
        let walls = self.walls.iter().enumerate().flat_map(|(index, wall)| {
            wall.pieces(&self.doors).into_iter().map(move |it| tall(it, Obstruction::Wall(index)))
        });
        let doors = self.doors.iter().enumerate().filter(|(_, door)| door.is_closed);
        let doors = doors.map(|(index, door)| tall(door.leaf(), Obstruction::Door(index)));
        let obstacles = self.obstacles.iter().enumerate().map(|(index, it)| Solid {
            shape: it.shape.clone(),
            is_low: it.is_low,
            source: Obstruction::Obstacle(index),
        });
        walls.chain(doors).chain(obstacles).collect()
    }

    /// What keeps a disc from lying here, given the plan's [solids](Self::solids).
    pub fn obstruction<'a>(
        &self,
        solids: impl IntoIterator<Item = &'a Solid>,
        at: Point,
        radius: f32,
    ) -> Option<Obstruction> {
        if !self.outline.contains(at) || self.outline.distance_to_side(at) < radius {
            return Some(Obstruction::Outline);
        }
        solids.into_iter().find(|it| it.overlaps(at, radius)).map(|it| it.source)
    }

    /// The region with this name.
    pub fn region(&self, name: &str) -> Option<&Region> {
        self.regions.iter().find(|it| it.name == name)
    }

    /// Where a name points: to a point, or the middle of a door, an obstacle or a region.
    pub fn locate(&self, name: &str) -> Option<Point> {
        let point = self.points.iter().find(|it| it.name == name).map(|it| it.at);
        point
            .or_else(|| self.doors.iter().find(|it| it.name == name).map(Door::middle))
            .or_else(|| {
                self.obstacles.iter().find(|it| it.name == name).map(|it| it.shape.middle())
            })
            .or_else(|| self.region(name).map(|it| it.shape.middle()))
    }
}

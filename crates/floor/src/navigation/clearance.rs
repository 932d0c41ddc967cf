//! The ground that is left when every side is thickened.
//!
//! It is worked out in whole numbers. Its edges therefore never cross, however the plan's do,
//! which is what triangulation needs.

use i_overlay::{
    core::{
        fill_rule::FillRule,
        overlay::{Overlay, ShapeType},
        overlay_rule::OverlayRule,
    },
    i_float::int::point::IntPoint,
};

use super::barriers::Barriers;
use crate::{Point, Polygon};

/// A power of two, so that every corner converts back exactly.
const UNITS_PER_METRE: f32 = 1024.0;

/// A convex shape to draw the sides with, as its corners in clockwise order.
pub(super) struct Brush(Vec<IntPoint>);

impl Brush {
    /// The octagon round a disc, with a little to spare for rounding.
    pub(super) fn round(radius: f32) -> Self {
        let far = units(radius) + 4;
        let near = (far as f32 * (std::f32::consts::SQRT_2 - 1.0)) as i32 + 1;
        let half = [(far, -near), (far, near), (near, far), (-near, far)];
        Self::symmetric(&half)
    }

    /// The square that reaches this far from its middle.
    pub(super) fn square(reach: f32) -> Self {
        let reach = units(reach);
        Self::symmetric(&[(reach, -reach), (reach, reach)])
    }

    fn symmetric(half: &[(i32, i32)]) -> Self {
        let turned = |sign: i32| half.iter().map(move |&(x, y)| IntPoint::new(sign * x, sign * y));
        Self(turned(1).chain(turned(-1)).collect())
    }

    /// What it covers on its way along a line.
    fn stroke(&self, from: IntPoint, to: IntPoint) -> impl Iterator<Item = IntPoint> {
        let count = self.0.len();
        let (x, y) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        let rightward =
            |&corner: &usize| x * i64::from(self.0[corner].y) - y * i64::from(self.0[corner].x);
        let leftmost = (0..count).min_by_key(rightward).unwrap_or(0);
        let cap = move |end: IntPoint, first: usize| {
            (first..=first + count / 2).map(move |corner| end + self.0[corner % count])
        };
        cap(to, leftmost).chain(cap(from, leftmost + count / 2))
    }
}

/// One connected piece of ground: its outer edge, and then the edge of each hole.
pub(super) type Island = Vec<Polygon>;

/// Where the middle of the brush can be without touching a barrier.
pub(super) fn islands(barriers: &Barriers, brush: &Brush) -> Vec<Island> {
    let mut overlay = Overlay::new(0);
    overlay.solver.multithreading = None;
    let (low, high) = barriers.bounds();
    let bounds = Polygon::rectangle(low, high);
    overlay.add_path_iter(bounds.0.into_iter().map(to_units), ShapeType::Subject);
    for side in barriers.sides() {
        let stroke = brush.stroke(to_units(side.from), to_units(side.to));
        overlay.add_path_iter(stroke, ShapeType::Clip);
    }
    let to_polygon = |ring: Vec<IntPoint>| Polygon(ring.into_iter().map(to_metres).collect());
    // No side passes through a piece, so one corner tells whether it is ground or a solid's core.
    let is_ground = |piece: &Island| {
        piece.first().and_then(|edge| edge.0.first()).is_some_and(|&it| !barriers.cover(it))
    };
    let pieces = overlay.overlay(OverlayRule::Difference, FillRule::NonZero).into_iter();
    pieces.map(|rings| rings.into_iter().map(to_polygon).collect()).filter(is_ground).collect()
}

fn units(metres: f32) -> i32 {
    libm::roundf(metres * UNITS_PER_METRE) as i32
}

fn to_units(at: Point) -> IntPoint {
    IntPoint::new(units(at.x), units(at.y))
}

fn to_metres(at: IntPoint) -> Point {
    Point::new(at.x as f32, at.y as f32) * (1.0 / UNITS_PER_METRE)
}

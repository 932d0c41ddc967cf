//! Moves a disc as nearly as it can to where it wants to go.
//!
//! Everything near limits the step to one side of a line. A disc and a side are both convex, so a
//! step of any length that keeps to the limits neither ends in them nor passes through them.

use super::barriers::Barriers;
use crate::Point;

/// Things stop this far short of touching, so that rounding does not make them overlap.
pub(super) const SKIN: f32 = 0.001;

/// The bounds on one step. Staying put always keeps to them.
#[derive(Debug, Default, Clone)]
pub(super) struct Limits(Vec<Limit>);

#[derive(Debug, Clone, Copy)]
struct Limit {
    toward: Point,
    room: f32,
}

impl Limits {
    /// Starts afresh, with the barriers that a step of up to `reach` could touch.
    pub(super) fn reset(&mut self, barriers: &Barriers, at: Point, radius: f32, reach: f32) {
        self.0.clear();
        if !barriers.touch(at, radius + reach + 2.0 * SKIN) {
            return;
        }
        for side in barriers.sides_around(at, radius + reach + SKIN) {
            let offset = side.nearest_to(at) - at;
            let gap = offset.length() - radius;
            if gap < reach + SKIN
                && let Some(toward) = offset.direction()
            {
                self.add(toward, gap);
            }
        }
    }

    /// Adds something that is `gap` away in a direction.
    pub(super) fn add(&mut self, toward: Point, gap: f32) {
        self.0.push(Limit { toward, room: (gap - SKIN).max(0.0) });
    }

    /// The step that keeps to them and is nearest to the wanted one. It is no longer than that.
    pub(super) fn allow(&self, wanted: Point) -> Point {
        let mut step = wanted;
        for (count, limit) in self.0.iter().enumerate() {
            if limit.is_broken_by(step) {
                step = limit.nearest_on_edge(wanted, &self.0[..count]);
            }
        }
        if self.0.iter().any(|it| it.is_broken_by(step)) { Point::ZERO } else { step }
    }
}

impl Limit {
    fn is_broken_by(self, step: Point) -> bool {
        step.dot(self.toward) > self.room + 1e-5
    }

    fn nearest_on_edge(self, wanted: Point, others: &[Limit]) -> Point {
        let (foot, along) = (self.toward * self.room, self.toward.right());
        let (mut least, mut most) = (f32::NEG_INFINITY, f32::INFINITY);
        for other in others {
            let (slope, room) = (along.dot(other.toward), other.room - foot.dot(other.toward));
            if slope > 1e-5 {
                most = most.min(room / slope);
            } else if slope < -1e-5 {
                least = least.max(room / slope);
            }
        }
        foot + along * wanted.dot(along).max(least).min(most)
    }
}

//! Where one walker is from another.

use super::Walker;
use crate::Point;

#[derive(Debug, Clone, Copy)]
pub(super) struct Bearing {
    /// The other walker.
    pub(super) to: usize,
    pub(super) toward: Point,
    /// Between their discs. It is negative if they overlap.
    pub(super) gap: f32,
}

impl Bearing {
    pub(super) fn between(walkers: &[Walker], from: usize, to: usize) -> Self {
        let (own, other) = (&walkers[from], &walkers[to]);
        Self::along(other.at - own.at, own.size() + other.size(), from, to)
    }

    /// From the `offset` between their middles, and how long that is when they touch.
    #[inline]
    pub(super) fn along(offset: Point, touching: f32, from: usize, to: usize) -> Self {
        let toward = offset.direction().unwrap_or_else(|| parting(from, to));
        Self { to, toward, gap: offset.length() - touching }
    }
}

/// A direction between two on one spot: as if all stood on a tiny ring, which each can leave.
#[cold]
fn parting(from: usize, to: usize) -> Point {
    const GOLDEN_ANGLE: f32 = 137.507_77;
    let on_ring = |index: usize| Point::toward(index as f32 * GOLDEN_ANGLE);
    let fallback = Point::new(if from < to { 1.0 } else { -1.0 }, 0.0);
    (on_ring(to) - on_ring(from)).direction().unwrap_or(fallback)
}

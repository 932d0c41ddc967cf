//! What walkers do about being too close.

use super::{Bearing, TOLERANCE, Walker, shortened};
use crate::Point;

/// How fast overlapping walkers drift apart, in metres a second.
pub(super) const DRIFT_SPEED: f32 = 0.6;

/// Within this gap of somebody with a better claim, a walker slows down.
const COURTESY_GAP: f32 = 0.25;

/// More than one, so that it stops short of touching and backs off if it does touch.
const COURTESY: f32 = 1.5;

/// The step that takes a walker out of those that it overlaps.
pub(super) fn drift(near: &[Bearing], seconds: f32) -> Point {
    let overlapped = near.iter().filter(|it| it.gap < -TOLERANCE);
    // Slanted, so that one who is backed against a wall slips out along it.
    let away = overlapped.map(|it| (it.toward + it.toward.right() * 0.25) * it.gap);
    shortened(away.fold(Point::ZERO, |sum, it| sum + it), DRIFT_SPEED * seconds)
}

/// A velocity, less what would press on those who go first. A crowd that presses has no slack
/// left in which to step aside.
pub(super) fn hang_back(
    walkers: &[Walker],
    index: usize,
    velocity: Point,
    near: &[Bearing],
) -> Point {
    let walker = &walkers[index];
    if !walker.is_held_up() {
        return velocity;
    }
    let wish = walker.intent();
    let goes_first = |other: usize| (walkers[other].claim(), index) > (walker.claim(), other);
    let pressure = |it: &Bearing| {
        let closeness = 1.0 - it.gap.max(0.0) / COURTESY_GAP;
        it.toward * (wish.dot(it.toward).max(0.0) * closeness * COURTESY)
    };
    let pressed = near.iter().filter(|it| it.gap < COURTESY_GAP && goes_first(it.to));
    shortened(pressed.fold(velocity, |left, it| left - pressure(it)), wish.length())
}

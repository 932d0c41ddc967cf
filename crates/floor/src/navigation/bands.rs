//! Finds the sides near a line in constant time, on a floor that has few.

use super::sides::{SLACK, Side, order};
use crate::{Point, grid::rounded};

/// One bit for each side.
type Set = u128;

const BANDS: usize = 64;

/// Sides, by the upright and the level bands of the floor that they reach into.
#[derive(Debug)]
pub(super) struct Bands {
    sides: Vec<Side>,
    across: Axis,
    down: Axis,
}

impl Bands {
    /// Nothing if there are too many.
    pub(super) fn new(sides: &[Side], (low, high): (Point, Point)) -> Option<Self> {
        (sides.len() <= Set::BITS as usize).then(|| Self {
            sides: sides.to_vec(),
            across: Axis::new(low.x, high.x, sides.iter().map(|it| order(it.from.x, it.to.x))),
            down: Axis::new(low.y, high.y, sides.iter().map(|it| order(it.from.y, it.to.y))),
        })
    }

    /// Every side within `reach` of the upright rectangle round a line, and some others.
    #[inline(always)]
    pub(super) fn near(&self, from: Point, to: Point, reach: f32) -> impl Iterator<Item = &Side> {
        // Sight lines have none, and share an end, whose bands are so worked out once for all.
        let mut set = if reach == 0.0 {
            self.meeting(from, to)
        } else {
            let ((left, right), (top, bottom)) = (order(from.x, to.x), order(from.y, to.y));
            self.meeting(
                Point::new(left - reach, top - reach),
                Point::new(right + reach, bottom + reach),
            )
        };
        std::iter::from_fn(move || {
            let first = (set != 0).then(|| set.trailing_zeros())?;
            set &= set - 1;
            self.sides.get(first as usize)
        })
    }

    /// The sides that reach into the upright rectangle with these opposite corners.
    #[inline(always)]
    fn meeting(&self, a: Point, b: Point) -> Set {
        self.across.meeting(a.x, b.x) & self.down.meeting(a.y, b.y)
    }
}

#[derive(Debug)]
struct Axis {
    origin: f32,
    per_metre: f32,
    /// For each band, the sides that begin in it or before.
    begun: [Set; BANDS],
    /// Those that end in it or after.
    lasting: [Set; BANDS],
}

impl Axis {
    fn new(low: f32, high: f32, extents: impl Iterator<Item = (f32, f32)>) -> Self {
        let per_metre = (BANDS - 1) as f32 / (high - low).max(1.0);
        let mut axis = Self { origin: low, per_metre, begun: [0; BANDS], lasting: [0; BANDS] };
        for (side, (start, end)) in extents.enumerate() {
            let (first, last) = (axis.band(start - SLACK), axis.band(end + SLACK));
            axis.begun[first..].iter_mut().for_each(|it| *it |= 1 << side);
            axis.lasting[..=last].iter_mut().for_each(|it| *it |= 1 << side);
        }
        axis
    }

    #[inline(always)]
    fn meeting(&self, a: f32, b: f32) -> Set {
        let (a, b) = (self.band(a), self.band(b));
        self.begun[a.max(b)] & self.lasting[a.min(b)]
    }

    /// It never falls as `at` rises, which is all that the sets rely on.
    #[inline(always)]
    fn band(&self, at: f32) -> usize {
        rounded((at - self.origin) * self.per_metre, (BANDS - 1) as f32).0 as usize % BANDS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_side_within_reach_is_missed() {
        // Well spread, and partly off the floor.
        let point = |number: u32| {
            let share = |step: f32| (number as f32 * step).fract();
            Point::new(share(0.754_877_7) * 50.0 - 5.0, share(0.569_840_3) * 30.0 - 5.0)
        };
        let line = |number: u32| {
            let (from, far) = (point(number), point(number * 7 + 1));
            (from, from + (far - from) * (1.0 / (1 + number % 9) as f32))
        };
        let sides = (0..Set::BITS).map(|shape| {
            let (from, to) = line(shape);
            Side { from, to, shape }
        });
        let sides = Vec::from_iter(sides);
        let bands = Bands::new(&sides, (Point::ZERO, Point::new(40.0, 20.0))).unwrap();
        let (mut within, mut offered) = (0, 0);
        for number in 200..2200 {
            let ((from, to), reach) = (line(number), (number % 4) as f32 * 0.3);
            let near = Vec::from_iter(bands.near(from, to, reach).map(|it| it.shape));
            for side in sides.iter().filter(|it| it.is_within(reach, from, to)) {
                assert!(near.contains(&side.shape), "{side:?} is near {from:?} to {to:?}");
                within += 1;
            }
            offered += near.len();
        }
        assert!(within > 2000 && offered < 5 * within, "{within} of {offered}");
    }
}

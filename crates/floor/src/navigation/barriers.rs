//! Exact answers about what an outline and some solids block.

use super::{
    bands::Bands,
    sides::{Side, Sides},
};
use crate::{MAX_COORDINATE, Point, Polygon};

/// The outline and the solids that stop one kind of thing, such as sight.
#[derive(Debug)]
pub(super) struct Barriers {
    /// The outline, which blocks all that is outside it, and then the solids.
    shapes: Vec<Polygon>,
    bounds: (Point, Point),
    sides: Sides,
    /// The same sides, if they are few.
    bands: Option<Box<Bands>>,
    /// For each cell, whether one shape blocks the whole of it.
    is_filled: Vec<bool>,
}

const OUTLINE: u32 = 0;

impl Barriers {
    pub(super) fn new<'a>(outline: &'a Polygon, solids: impl Iterator<Item = &'a Polygon>) -> Self {
        let shapes: Vec<_> = [outline].into_iter().chain(solids).map(tamed).collect();
        let bounds = shapes[OUTLINE as usize].bounds();
        let all = Vec::from_iter(sides_of(&shapes));
        let (sides, bands) = (Sides::new(&all, bounds), Bands::new(&all, bounds).map(Box::new));
        let mut barriers = Self { shapes, bounds, sides, bands, is_filled: Vec::new() };
        barriers.is_filled = barriers.filled_cells();
        barriers
    }

    /// The least and greatest coordinates of the outline.
    pub(super) fn bounds(&self) -> (Point, Point) {
        self.bounds
    }

    pub(super) fn sides(&self) -> impl Iterator<Item = Side> {
        sides_of(&self.shapes)
    }

    /// Every side within `reach` of a point, and some others. A side may come more than once.
    pub(super) fn sides_around(&self, at: Point, reach: f32) -> impl Iterator<Item = &Side> {
        self.sides.around(at, reach)
    }

    /// Whether a side passes a test that only those within `reach` of a line can pass.
    #[inline(always)]
    fn any_along(&self, from: Point, to: Point, reach: f32, test: impl Fn(&Side) -> bool) -> bool {
        match &self.bands {
            Some(bands) => bands.near(from, to, reach).any(test),
            None => {
                !self.sides.are_far_from(from, to, reach) && self.sides.any(from, to, reach, test)
            }
        }
    }

    pub(super) fn is_outside(&self, at: Point) -> bool {
        !self.is_in_bounds(at) || self.blocks(OUTLINE, at)
    }

    /// Whether a point is inside a solid or outside the outline.
    #[inline(always)]
    pub(super) fn cover(&self, at: Point) -> bool {
        let cell = self.sides.cells.at(at);
        let sides = self.sides.in_cell(cell);
        !self.is_in_bounds(at)
            || self.is_filled[cell]
            || (!sides.is_empty() && self.enclose(sides, at))
    }

    /// Whether the shape of one of these sides blocks a point.
    #[inline(never)]
    fn enclose(&self, sides: &[Side], at: Point) -> bool {
        sides.chunk_by(|a, b| a.shape == b.shape).any(|sides| self.blocks(sides[0].shape, at))
    }

    /// Whether a line crosses a side.
    #[inline(always)]
    pub(super) fn cut(&self, from: Point, to: Point) -> bool {
        // One order for both directions, so that they round alike.
        self.any_along(from, to, 0.0, |side| match (from.y, from.x) < (to.y, to.x) {
            true => side.cuts(from, to),
            false => side.cuts(to, from),
        })
    }

    /// Whether a line is in the open from end to end.
    #[inline]
    pub(super) fn leave_clear(&self, from: Point, to: Point) -> bool {
        if self.sides.are_far_from(from, to, 0.0) {
            let is_open = !self.is_filled[self.sides.cells.at(from)];
            return is_open && self.is_in_bounds(from) && self.is_in_bounds(to);
        }
        !self.cover(from) && !self.cover(to) && !self.cut(from, to)
    }

    /// The same for a line that is known to start in the open, which it leaves only across a side.
    #[inline(always)]
    pub(super) fn leave_clear_onward(&self, from: Point, to: Point) -> bool {
        self.is_in_bounds(to) && !self.cut(from, to)
    }

    /// Whether a disc fits here.
    pub(super) fn admit(&self, at: Point, radius: f32) -> bool {
        !self.cover(at) && !self.touch(at, radius)
    }

    /// Whether a side is less than `reach` from a point.
    #[inline(always)]
    pub(super) fn touch(&self, at: Point, reach: f32) -> bool {
        self.any_along(at, at, reach, |side| at.distance(side.nearest_to(at)) < reach)
    }

    /// Whether a disc can move along a line without touching a side.
    pub(super) fn let_pass(&self, from: Point, to: Point, radius: f32) -> bool {
        let radius = radius.max(0.0);
        !self.any_along(from, to, radius, |side| side.is_within(radius, from, to))
    }

    #[inline]
    fn is_in_bounds(&self, at: Point) -> bool {
        let (low, high) = self.bounds;
        (low.x..=high.x).contains(&at.x) && (low.y..=high.y).contains(&at.y)
    }

    fn blocks(&self, shape: u32, at: Point) -> bool {
        self.shapes[shape as usize].contains(at) != (shape == OUTLINE)
    }

    fn filled_cells(&self) -> Vec<bool> {
        let cells = self.sides.cells;
        let mut is_filled = vec![false; cells.count()];
        for (shape, polygon) in (0..).zip(&self.shapes) {
            let (low, high) = polygon.bounds();
            for row in cells.between(low, high) {
                // The answer can only change where the row crosses a side.
                let mut is_blocked = None;
                for cell in row {
                    if self.sides.in_cell(cell).iter().any(|side| side.shape == shape) {
                        is_blocked = None;
                    } else {
                        is_filled[cell] |= *is_blocked
                            .get_or_insert_with(|| self.blocks(shape, cells.middle(cell)));
                    }
                }
            }
        }
        is_filled
    }
}

fn sides_of(shapes: &[Polygon]) -> impl Iterator<Item = Side> {
    (0..)
        .zip(shapes)
        .flat_map(|(shape, it)| it.sides().map(move |(from, to)| Side { from, to, shape }))
}

/// A shape that is safe to compute with: nothing if it is not made of numbers, and otherwise with
/// absurdly far corners drawn in.
fn tamed(shape: &Polygon) -> Polygon {
    const LIMIT: f32 = 2.0 * MAX_COORDINATE;
    if shape.0.iter().any(|it| it.x.is_nan() || it.y.is_nan()) {
        return Polygon::default();
    }
    let draw_in = |it: &Point| Point::new(it.x.clamp(-LIMIT, LIMIT), it.y.clamp(-LIMIT, LIMIT));
    Polygon(shape.0.iter().map(draw_in).collect())
}

#[test]
fn bands_and_cells_give_the_same_answers() {
    let outline = Polygon::rectangle(Point::ZERO, Point::new(30.0, 20.0));
    // Two in ten are on whole metres, where lines run along sides and through corners.
    let point = |number: u16| {
        let along = |step: f32, length: f32| (f32::from(number) * step).fract() * length - 1.0;
        let at = Point::new(along(0.754_877_7, 32.0), along(0.569_840_3, 22.0));
        if number % 10 < 2 { Point::new(libm::floorf(at.x), libm::floorf(at.y)) } else { at }
    };
    let block = |number| Polygon::rectangle(point(number), point(number) + Point::new(2.0, 1.0));
    let solids = Vec::from_iter((0..12).map(block));
    let banded = Barriers::new(&outline, solids.iter());
    let plain = Barriers { bands: None, ..Barriers::new(&outline, solids.iter()) };
    assert!(banded.bands.is_some());
    let mut passes = 0;
    for (from, to) in (0..4000).map(|it| (point(it), point(it + 1))) {
        let answers =
            |it: &Barriers| [it.cut(from, to), it.let_pass(from, to, 0.3), it.admit(from, 0.3)];
        assert_eq!(answers(&banded), answers(&plain), "{from:?} to {to:?}");
        passes += usize::from(plain.let_pass(from, to, 0.3));
    }
    assert!((400..3600).contains(&passes), "{passes}");
}

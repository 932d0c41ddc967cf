//! Finds the sides near a line without looking at the others.

use std::ops::{Range, RangeInclusive};

use crate::{Point, grid::within};

/// Covers rounding, so that a line along the edge of a cell or band is found from both sides.
pub(super) const SLACK: f32 = 0.005;

/// One side of a shape.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Side {
    pub(super) from: Point,
    pub(super) to: Point,
    /// Which shape, as its owner counts them.
    pub(super) shape: u32,
}

impl Side {
    pub(super) fn nearest_to(&self, at: Point) -> Point {
        at.nearest_on(self.from, self.to)
    }

    /// Whether a line crosses it or ends on it. A corner on the line counts as left of it, so
    /// nothing slips between two sides that share one.
    #[inline]
    pub(super) fn cuts(&self, from: Point, to: Point) -> bool {
        let is_right = |corner: Point| (to - from).cross(corner - from) > 0.0;
        let offset = |end: Point| (self.to - self.from).cross(end - self.from);
        is_right(self.from) != is_right(self.to) && offset(from) * offset(to) <= 0.0
    }

    /// Whether any of it is less than `reach` from a line. Their bounds rule out most.
    #[inline]
    pub(super) fn is_within(&self, reach: f32, from: Point, to: Point) -> bool {
        let is_apart = |(a, b): (f32, f32), (c, d): (f32, f32)| a - d > reach || c - b > reach;
        !is_apart(order(from.x, to.x), order(self.from.x, self.to.x))
            && !is_apart(order(from.y, to.y), order(self.from.y, self.to.y))
            && self.is_exactly_within(reach, from, to)
    }

    #[inline(never)]
    fn is_exactly_within(&self, reach: f32, from: Point, to: Point) -> bool {
        let is_near = |at: Point, from, to| {
            let offset = at.nearest_on(from, to) - at;
            offset.dot(offset) < reach * reach
        };
        self.cuts(from, to)
            || is_near(from, self.from, self.to)
            || is_near(to, self.from, self.to)
            || is_near(self.from, from, to)
            || is_near(self.to, from, to)
    }
}

/// The lesser and the greater. `f32::min` and `max` spend time on NaN.
#[inline]
pub(super) fn order(a: f32, b: f32) -> (f32, f32) {
    (if a < b { a } else { b }, if a > b { a } else { b })
}

/// Sides, listed in each square cell that they pass through.
#[derive(Debug)]
pub(super) struct Sides {
    pub(super) cells: Cells,
    /// Where each cell's entries start, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Side>,
    /// For each corner of a cell, how many entries the cells above and to the left of it have.
    totals: Vec<u32>,
}

impl Sides {
    /// Indexes sides for questions about places within these bounds.
    pub(super) fn new(sides: &[Side], bounds: (Point, Point)) -> Self {
        let cells = Cells::new(bounds, 4 * sides.len() + 1024);
        let passed = |side: &Side| cells.along(side.from, side.to, 0.0).flatten();

        // A counting sort. Each count is two places on, and filling moves it one place back.
        let mut starts = vec![0; cells.count() + 2];
        for cell in sides.iter().flat_map(passed) {
            starts[cell + 2] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut entries = vec![Side::default(); starts[cells.count() + 1] as usize];
        for side in sides {
            for cell in passed(side) {
                entries[starts[cell + 1] as usize] = *side;
                starts[cell + 1] += 1;
            }
        }
        let (columns, mut totals) = (cells.columns as usize, vec![0; cells.columns as usize + 1]);
        for first in (0..cells.count()).step_by(columns) {
            for end in first..=first + columns {
                totals.push(totals[totals.len() - columns - 1] + starts[end] - starts[first]);
            }
        }
        Self { cells, starts, entries, totals }
    }

    /// Whether no side comes within `reach` of the upright rectangle round a line. It takes constant
    /// time, and may say no when one is merely close.
    #[inline]
    pub(super) fn are_far_from(&self, from: Point, to: Point, reach: f32) -> bool {
        let (cells, reach) = (&self.cells, reach + 2.0 * SLACK);
        let ((left, right), (top, bottom)) = (order(from.x, to.x), order(from.y, to.y));
        let (left, right) =
            (cells.column(left - reach) as usize, cells.column(right + reach) as usize + 1);
        let across = |row: u32| {
            let first = row as usize * (cells.columns as usize + 1);
            self.totals[first + right].wrapping_sub(self.totals[first + left])
        };
        across(cells.row(top - reach)) == across(cells.row(bottom + reach) + 1)
    }

    /// The sides in one cell, in the order in which they were given.
    #[inline]
    pub(super) fn in_cell(&self, cell: usize) -> &[Side] {
        self.in_cells(cell..cell + 1)
    }

    /// Whether a test is passed by a side within `reach` of a line. It may be put to others too.
    #[inline(never)]
    pub(super) fn any(
        &self,
        from: Point,
        to: Point,
        reach: f32,
        test: impl Fn(&Side) -> bool,
    ) -> bool {
        self.cells.along(from, to, reach).any(|cells| self.in_cells(cells).iter().any(&test))
    }

    /// Every side within `reach` of a point, and some others. A side may come more than once.
    #[inline]
    pub(super) fn around(&self, at: Point, reach: f32) -> impl Iterator<Item = &Side> {
        let reach = Point::new(reach, reach);
        self.cells.between(at - reach, at + reach).flat_map(|cells| self.in_cells(cells))
    }

    #[inline]
    fn in_cells(&self, cells: Range<usize>) -> &[Side] {
        &self.entries[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }
}

/// Square cells, numbered row by row. A place beyond them counts as in the nearest.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cells {
    origin: Point,
    size: f32,
    per_metre: f32,
    columns: u32,
    /// The last column and row.
    last: Point,
}

impl Cells {
    fn new((low, high): (Point, Point), roughly: usize) -> Self {
        let extent = high - low;
        let size = (extent.x * extent.y / roughly as f32).sqrt().max(1.0);
        let count = |length: f32| (length / size) as u32 + 1;
        let (columns, rows) = (count(extent.x), count(extent.y));
        let last = Point::new((columns - 1) as f32, (rows - 1) as f32);
        Self { origin: low, size, per_metre: 1.0 / size, columns, last }
    }

    pub(super) fn count(self) -> usize {
        self.columns as usize * (self.last.y as usize + 1)
    }

    #[inline]
    pub(super) fn at(self, at: Point) -> usize {
        (self.row(at.y) * self.columns + self.column(at.x)) as usize
    }

    pub(super) fn middle(self, cell: usize) -> Point {
        let (column, row) = (cell as u32 % self.columns, cell as u32 / self.columns);
        self.origin + Point::new(column as f32 + 0.5, row as f32 + 0.5) * self.size
    }

    /// The cells of an upright rectangle, a row at a time.
    #[inline]
    pub(super) fn between(self, low: Point, high: Point) -> impl Iterator<Item = Range<usize>> {
        let columns = self.column(low.x)..=self.column(high.x);
        (self.row(low.y)..self.row(high.y) + 1).map(move |row| self.span(row, &columns))
    }

    /// The cells within `reach` of a line, a row at a time.
    #[inline]
    fn along(self, from: Point, to: Point, reach: f32) -> impl Iterator<Item = Range<usize>> {
        let reach = reach + SLACK;
        let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
        let height = bottom.y - top.y;
        let per_height = 1.0 / height.max(1e-9);
        let x_at =
            move |y: f32| top.x + (bottom.x - top.x) * ((y - top.y) * per_height).clamp(0.0, 1.0);
        (self.row(top.y - reach)..self.row(bottom.y + reach) + 1).map(move |row| {
            let y = self.origin.y + row as f32 * self.size;
            let (a, b) = (x_at(y - reach), x_at(y + self.size + reach));
            let (left, right) = if a < b { (a, b) } else { (b, a) };
            self.span(row, &(self.column(left - reach)..=self.column(right + reach)))
        })
    }

    #[inline]
    fn span(self, row: u32, columns: &RangeInclusive<u32>) -> Range<usize> {
        let first = row * self.columns;
        (first + columns.start()) as usize..(first + columns.end() + 1) as usize
    }

    #[inline]
    fn column(self, x: f32) -> u32 {
        within((x - self.origin.x) * self.per_metre, self.last.x)
    }

    #[inline]
    fn row(self, y: f32) -> u32 {
        within((y - self.origin.y) * self.per_metre, self.last.y)
    }
}

//! Finds the points near a place without looking at the others.

use crate::{Point, polygon::bounds};

/// The most cells in a row or column. Only points far off any floor would need more.
const MOST_IN_LINE: f32 = 65_536.0;

/// An index of points, which is built anew whenever they have moved.
#[derive(Debug, Default, Clone)]
pub struct Grid {
    origin: Point,
    cells_per_metre: f32,
    columns: usize,
    /// The last column and row.
    last: Point,
    /// Where each cell's entries start, row by row, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<(u32, Point)>,
    /// Room for the entries in the order given.
    unsorted: Vec<(u32, Point)>,
}

impl Grid {
    /// Indexes points in cells of this size, or larger ones if the points are few and far apart.
    /// With cells of `f32::MAX` it is a plain list.
    pub fn rebuild(&mut self, points: impl Iterator<Item = Point>, cell: f32) {
        // They are gone through several times, so they are made once.
        self.unsorted.clear();
        self.unsorted.extend((0..).zip(points));
        let count = self.unsorted.len();
        self.starts.clear();
        if count <= 1 || cell >= f32::MAX {
            self.last = Point::ZERO;
            self.starts.extend([0, count as u32]);
            return std::mem::swap(&mut self.entries, &mut self.unsorted);
        }
        let (low, high) = bounds(self.unsorted.iter().map(|it| it.1));
        let size = high - low;
        let sparse = (size.x * size.y / (4 * count + 1) as f32).sqrt();
        let least = size.x.max(size.y) / MOST_IN_LINE;
        (self.origin, self.cells_per_metre) = (low, 1.0 / cell.max(sparse).max(least));
        self.columns = (size.x * self.cells_per_metre) as usize + 1;
        let rows = (size.y * self.cells_per_metre) as usize + 1;
        self.last = Point::new((self.columns - 1) as f32, (rows - 1) as f32);

        // A counting sort. Each count is two places on, and filling moves it one place back.
        self.starts.resize(self.columns * rows + 2, 0);
        for &(_, point) in &self.unsorted {
            let cell = self.index(point);
            self.starts[cell + 2] += 1;
        }
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        self.entries.clear();
        self.entries.resize(count, (0, Point::ZERO));
        for &entry in &self.unsorted {
            let cell = self.index(entry.1);
            self.entries[self.starts[cell + 1] as usize] = entry;
            self.starts[cell + 1] += 1;
        }
    }

    /// Visits each point within a radius, which may be infinite, with its position in the list.
    /// The order is that of the cells.
    #[inline(always)]
    pub fn near(&self, centre: Point, radius: f32, mut visit: impl FnMut(usize, Point)) {
        if self.entries.is_empty() {
            return;
        }
        let reach = Point::new(radius, radius);
        let ((left, top), (right, bottom)) = match self.last {
            Point::ZERO => Default::default(),
            _ => (self.cell(centre - reach), self.cell(centre + reach)),
        };
        for row in (top..bottom + 1).map(|row| row * self.columns) {
            let span = self.starts[row + left] as usize..self.starts[row + right + 1] as usize;
            for &(index, point) in &self.entries[span] {
                let offset = point - centre;
                if offset.dot(offset) <= radius * radius {
                    visit(index as usize, point);
                }
            }
        }
    }

    #[inline]
    fn cell(&self, at: Point) -> (usize, usize) {
        let scaled = (at - self.origin) * self.cells_per_metre;
        (within(scaled.x, self.last.x) as usize, within(scaled.y, self.last.y) as usize)
    }

    #[inline]
    fn index(&self, at: Point) -> usize {
        let (column, row) = self.cell(at);
        row * self.columns + column
    }
}

/// The whole part of a number, from 0 to `last`, which is under 2²³. NaN gives 0.
#[inline(always)]
pub(crate) fn within(number: f32, last: f32) -> u32 {
    let (nearest, is_above) = rounded(number, last);
    nearest - u32::from(is_above)
}

/// The nearest whole number within the same bounds, and whether that is rounding up.
#[inline(always)]
pub(crate) fn rounded(number: f32, last: f32) -> (u32, bool) {
    const WHOLE: f32 = (1 << 23) as f32;
    let floored = if number > 0.0 { number } else { 0.0 };
    let bounded = if floored < last { floored } else { last };
    // A cast would check the range again. The sum has the nearest whole number in its low bits.
    let nearest = bounded + WHOLE;
    (nearest.to_bits() - WHOLE.to_bits(), nearest - WHOLE > bounded)
}

#[test]
fn within_is_a_bounded_cast() {
    let numbers =
        (-30..5000).map(|it| it as f32 / 8.0).chain([f32::NAN, f32::INFINITY, 0.999_999_9]);
    numbers.for_each(|it| assert_eq!(within(it, 600.0), (it as u32).min(600), "{it}"));
}

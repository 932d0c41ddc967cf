//! Where the cast stands when the program gives it no bodies.

use enabl::stage::floor::Point;

/// Up to this many stand in an arc, and more in rows.
const MOST_IN_ARC: usize = 6;
/// In metres, which leaves room for a name.
const SPACING: f32 = 2.4;

/// The way that everybody faces.
pub(super) const DOWNSTAGE: f32 = 90.0;

pub(super) struct Lineup {
    count: usize,
    columns: usize,
}

impl Lineup {
    pub(super) fn of(count: usize) -> Self {
        let columns = if count <= MOST_IN_ARC { count } else { (count * 2).isqrt() + 1 };
        Self { count, columns: columns.max(1) }
    }

    pub(super) fn place(&self, index: usize) -> Point {
        let across = (index % self.columns) as f32 - (self.columns - 1) as f32 / 2.0;
        match self.count {
            ..=MOST_IN_ARC => Point::new(across * SPACING, across * across * 0.15),
            _ => Point::new(across, (index / self.columns) as f32) * SPACING,
        }
    }

    /// With room above for speech.
    pub(super) fn bounds(&self) -> (Point, Point) {
        let (first, last) = (self.place(0), self.place(self.count.saturating_sub(1)));
        let half_width = (1.5 - first.x).max(3.0);
        (Point::new(-half_width, -2.0), Point::new(half_width, last.y + 1.5))
    }
}

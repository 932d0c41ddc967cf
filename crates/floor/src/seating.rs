//! Finds room for a cast that has not started to move.

use std::collections::BTreeMap;

use crate::{Obstruction, Plan, Point, Polygon, Solid};

/// A region counts as full after this many tries in a row find no room.
const TRIES: u32 = 2000;

/// Keeps track of where discs of one size have been put on a plan.
#[derive(Debug)]
pub struct Seating<'a> {
    plan: &'a Plan,
    radius: f32,
    solids: Vec<((Point, Point), Solid)>,
    /// The discs with their numbers, by cells that are one disc wide.
    taken: BTreeMap<(i32, i32), Vec<(usize, Point)>>,
    count: usize,
    tries: u32,
}

impl<'a> Seating<'a> {
    /// An empty floor.
    pub fn new(plan: &'a Plan, radius: f32) -> Self {
        let solids = plan.solids().into_iter().map(|it| (it.shape.bounds(), it)).collect();
        Self { plan, radius, solids, taken: BTreeMap::new(), count: 0, tries: 0 }
    }

    /// The part of the plan that a disc of some radius would overlap.
    pub fn obstruction(&self, at: Point, radius: f32) -> Option<Obstruction> {
        let is_near = |(low, high): (Point, Point)| {
            (low.x - radius..=high.x + radius).contains(&at.x)
                && (low.y - radius..=high.y + radius).contains(&at.y)
        };
        let near = self.solids.iter().filter(|it| is_near(it.0)).map(|it| &it.1);
        self.plan.obstruction(near, at, radius)
    }

    /// The disc that one here would overlap, numbered in the order of [`take`](Self::take).
    pub fn neighbour(&self, at: Point) -> Option<usize> {
        let (column, row) = self.cell(at);
        let around = |it: i32| it.saturating_sub(1)..=it.saturating_add(1);
        let cells = around(column).flat_map(|x| around(row).map(move |y| (x, y)));
        let mut discs = cells.filter_map(|it| self.taken.get(&it)).flatten();
        discs.find(|(_, it)| it.distance(at) < 2.0 * self.radius - 1e-3).map(|it| it.0)
    }

    /// Puts a disc here.
    pub fn take(&mut self, at: Point) {
        self.taken.entry(self.cell(at)).or_default().push((self.count, at));
        self.count += 1;
    }

    /// A free place in a shape: its middle, and after that places spread evenly over it.
    pub fn find(&mut self, shape: &Polygon) -> Option<Point> {
        let (low, high) = shape.bounds();
        let has_room = |this: &Self, at| {
            shape.contains(at)
                && this.neighbour(at).is_none()
                && this.obstruction(at, this.radius).is_none()
        };
        if has_room(self, shape.middle()) {
            return Some(shape.middle());
        }
        for _ in 0..TRIES {
            self.tries = self.tries.wrapping_add(1);
            // The R2 sequence, which steps by the inverse powers of the plastic number.
            let [x, y] = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2]
                .map(|step| (0.5 + step * f64::from(self.tries)).fract() as f32);
            let at = low + Point::new((high.x - low.x) * x, (high.y - low.y) * y);
            if has_room(self, at) {
                return Some(at);
            }
        }
        None
    }

    fn cell(&self, at: Point) -> (i32, i32) {
        let scaled = at * (0.5 / self.radius);
        (scaled.x.floor() as i32, scaled.y.floor() as i32)
    }
}

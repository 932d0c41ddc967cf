//! Closed shapes.

use serde::{Deserialize, Serialize};

use crate::Point;

/// A shape's corners, in either order. The last is joined to the first.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Polygon(pub Vec<Point>);

/// Why a [`Polygon`] does not enclose one area.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    /// It has fewer than three corners, or they lie on one line.
    Flat,
    /// This corner is where the one before it is.
    Repeats(usize),
    /// The sides that start at these corners cross or touch.
    Crosses(usize, usize),
}

impl Polygon {
    /// The upright rectangle with these opposite corners.
    pub fn rectangle(a: Point, b: Point) -> Self {
        Self(vec![a, Point::new(b.x, a.y), b, Point::new(a.x, b.y)])
    }

    /// Each side, as its two ends.
    pub fn sides(&self) -> impl Iterator<Item = (Point, Point)> + Clone {
        let corners = &self.0[..];
        let next = move |at: usize| *corners.get(at + 1).unwrap_or(&corners[0]);
        corners.iter().enumerate().map(move |(at, &corner)| (corner, next(at)))
    }

    /// The least and greatest coordinates.
    pub fn bounds(&self) -> (Point, Point) {
        bounds(self.0.iter().copied())
    }

    /// The middle of its bounds, which may lie outside it.
    pub fn middle(&self) -> Point {
        let (low, high) = self.bounds();
        (low + high) * 0.5
    }

    /// Its area.
    pub fn area(&self) -> f32 {
        let origin = self.0.first().copied().unwrap_or_default();
        self.sides().map(|(a, b)| (a - origin).cross(b - origin)).sum::<f32>().abs() / 2.0
    }

    /// Whether the point is inside. One on a side may count either way.
    pub fn contains(&self, at: Point) -> bool {
        let passes_east = |&(a, b): &(Point, Point)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
        };
        let mut last = self.0.last().copied().unwrap_or_default();
        let sides = self.0.iter().map(|&corner| (std::mem::replace(&mut last, corner), corner));
        sides.filter(passes_east).count() % 2 == 1
    }

    /// The distance from a point, inside or outside, to the nearest side.
    pub fn distance_to_side(&self, at: Point) -> f32 {
        self.sides().map(|(a, b)| at.distance(at.nearest_on(a, b))).fold(f32::INFINITY, f32::min)
    }

    /// The first thing that is wrong with it.
    pub fn flaw(&self) -> Option<Flaw> {
        let sides: Vec<_> = self.sides().collect();
        let count = sides.len();
        if count < 3 {
            return Some(Flaw::Flat);
        }
        if let Some(side) = sides.iter().position(|&(a, b)| a.distance(b) < TOUCHING) {
            return Some(Flaw::Repeats(if side + 1 == count { side } else { side + 1 }));
        }
        let strangers = |first: usize| (first + 2..count).filter(move |it| it - first != count - 1);
        let crossing = (0..count)
            .flat_map(|first| strangers(first).map(move |second| (first, second)))
            .find(|&(first, second)| sides_meet(sides[first], sides[second]));
        let crossing = crossing.map(|(first, second)| Flaw::Crosses(first, second));
        crossing.or((self.area() < TOUCHING).then_some(Flaw::Flat))
    }
}

const TOUCHING: f32 = 1e-3;

pub(crate) fn bounds(mut points: impl Iterator<Item = Point>) -> (Point, Point) {
    let first = points.next().unwrap_or_default();
    points.fold((first, first), |(low, high), it| {
        (
            Point::new(low.x.min(it.x), low.y.min(it.y)),
            Point::new(high.x.max(it.x), high.y.max(it.y)),
        )
    })
}

fn sides_meet((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let straddles = |a: Point, b: Point, c, d| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
    let touches = |at: Point, from, to| at.distance(at.nearest_on(from, to)) < TOUCHING;
    (straddles(a, b, c, d) && straddles(c, d, a, b))
        || (touches(a, c, d) || touches(b, c, d) || touches(c, a, b) || touches(d, a, b))
}

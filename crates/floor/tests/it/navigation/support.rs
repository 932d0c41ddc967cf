//! Plans to test on, and a stage that checks every tick against brute force.

use enabl_floor::{Crowd, Door, Floor, Obstacle, Plan, Point, Polygon, Route, Walker, Wall};
use serde::{Deserialize, Serialize};

pub(super) const RADIUS: f32 = 0.3;
pub(super) const SPEED: f32 = 1.3;

pub(super) fn at(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

/// An empty floor, 20 metres square.
pub(super) fn hall() -> Plan {
    Plan { outline: Polygon::rectangle(Point::ZERO, at(20.0, 20.0)), ..Plan::default() }
}

/// The hall, with a wall from north to south and a door in the middle of that.
pub(super) fn two_rooms(door_width: f32) -> Plan {
    let (from, to) = (at(10.0, 10.0 - door_width / 2.0), at(10.0, 10.0 + door_width / 2.0));
    Plan {
        walls: vec![Wall { from: at(10.0, 0.0), to: at(10.0, 20.0) }],
        doors: vec![Door { name: String::new(), from, to, is_closed: false }],
        ..hall()
    }
}

/// The same, with the door closed.
pub(super) fn sealed_rooms() -> Plan {
    let mut plan = two_rooms(1.0);
    plan.doors[0].is_closed = true;
    plan
}

pub(super) fn block(a: Point, b: Point) -> Obstacle {
    Obstacle { name: String::new(), shape: Polygon::rectangle(a, b), is_low: false }
}

pub(super) fn table(a: Point, b: Point) -> Obstacle {
    Obstacle { is_low: true, ..block(a, b) }
}

pub(super) fn furnished(obstacles: impl Into<Vec<Obstacle>>) -> Floor {
    Floor::new(Plan { obstacles: obstacles.into(), ..hall() })
}

/// Whether a line crosses the outline or a side of a solid, which may have to be tall.
pub(super) fn crosses(floor: &Floor, from: Point, to: Point, is_sight: bool) -> bool {
    let straddles = |a: Point, b: Point, c, d| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
    let solids = floor.solids().iter().filter(|it| !(is_sight && it.is_low)).map(|it| &it.shape);
    let mut sides = solids.chain([&floor.plan().outline]).flat_map(Polygon::sides);
    sides.any(|(a, b)| straddles(a, b, from, to) && straddles(from, to, a, b))
}

pub(super) fn fits(floor: &Floor, at: Point, radius: f32) -> bool {
    floor.plan().obstruction(floor.solids(), at, radius).is_none()
}

pub(super) fn gap(a: &Walker, b: &Walker) -> f32 {
    a.at.distance(b.at) - a.radius - b.radius
}

/// Walkers and their errands.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stage {
    pub(super) walkers: Vec<Walker>,
    errands: Vec<Option<(Route, f32)>>,
}

impl Stage {
    pub(super) fn add(&mut self, walker: Walker, errand: Option<(Route, f32)>) {
        self.walkers.push(walker);
        self.errands.push(errand);
    }

    pub(super) fn stand(&mut self, at: Point) {
        self.add(Walker::new(at, RADIUS), None);
    }

    pub(super) fn seat(&mut self, at: Point) {
        self.stand(at);
        self.walkers.last_mut().unwrap().is_pinned = true;
    }

    pub(super) fn send(&mut self, floor: &Floor, from: Point, to: Point, within: f32) {
        let route = Route::plan(floor, from, to, RADIUS, within).unwrap();
        self.add(Walker::new(from, RADIUS), Some((route, SPEED)));
    }

    /// Runs until everybody has arrived, and gives how many seconds that took.
    pub(super) fn finish(&mut self, floor: &Floor, tick: f32, limit: f32) -> Option<f32> {
        let mut crowd = Crowd::default();
        let mut times = (1..).map(|it| it as f32 * tick).take_while(|&it| it <= limit);
        times.find(|_| {
            self.tick(floor, &mut crowd, tick);
            self.errands.iter().all(Option::is_none)
        })
    }

    pub(super) fn tick(&mut self, floor: &Floor, crowd: &mut Crowd, seconds: f32) {
        for (walker, errand) in self.walkers.iter_mut().zip(&mut self.errands) {
            let Some((route, speed)) = errand else { continue };
            let wish = route.steer(floor, walker.at, walker.radius, *speed, seconds).unwrap();
            walker.wish = wish.unwrap_or_default();
            assert!(walker.wish.length() <= *speed * 1.0001);
            if wish.is_none() {
                *errand = None;
            }
        }
        let before = self.walkers.clone();
        crowd.step(floor, &mut self.walkers, seconds);
        for (index, (was, is)) in before.iter().zip(&self.walkers).enumerate() {
            assert!(fits(floor, is.at, is.radius - 0.01), "{is:?} is in a solid");
            assert!(!is.is_pinned || is.at == was.at);
            // In a longer tick it may go round a corner.
            assert!(seconds > 0.1 || !crosses(floor, was.at, is.at, false), "{is:?} tunnelled");
            for (other_was, other) in before.iter().zip(&self.walkers).take(index) {
                let least = (gap(was, other_was) - 0.001).min(-0.01);
                assert!(gap(is, other) >= least, "{is:?} ran into {other:?}");
            }
        }
    }
}

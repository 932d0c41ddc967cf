//! Follows a way to a target, a tick at a time.

use serde::{Deserialize, Serialize};

use super::{
    Floor, NoWay,
    floor::walking_radius,
    mesh,
    slide::SKIN,
    way::{AT_POINT, Goal},
};
use crate::Point;

/// How far ahead a walker checks its way, so that a long one costs no more than a short one.
const LOOKAHEAD: f32 = 6.0;

/// How deeply the line to the next waypoint may graze a solid. The walker slides past.
const GRAZE: f32 = 0.01;

/// How much of its radius a step round a corner must keep from the solid. It slides the rest.
const CORNER_CUT: f32 = 0.3;

/// The way that one walker is taking to a target.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Route {
    goal: Goal,
    waypoints: Vec<Point>,
}

impl Route {
    /// Finds a way for a disc to somewhere within `within` metres of `to` and in sight of it.
    ///
    /// Nobody need be able to stand at `to`: it may be on a table, or behind a counter.
    pub fn plan(
        floor: &Floor,
        from: Point,
        to: Point,
        radius: f32,
        within: f32,
    ) -> Result<Self, NoWay> {
        // Finite, so that any format can save it.
        let within = if within > 0.0 { within.min(1e5) } else { 0.0 };
        let goal = Goal { target: to, within };
        Ok(Self { goal, waypoints: goal.way_from(floor, from, walking_radius(radius))? })
    }

    /// The velocity to wish for in the next `seconds`, or `None` on arrival.
    ///
    /// It finds a new way if the walker was pushed off this one, or the floor now blocks it.
    pub fn steer(
        &mut self,
        floor: &Floor,
        at: Point,
        radius: f32,
        speed: f32,
        seconds: f32,
    ) -> Result<Option<Point>, NoWay> {
        if self.goal.is_met(floor, at) {
            self.waypoints.clear();
            return Ok(None);
        }
        let radius = walking_radius(radius);
        self.take_shortcuts(floor, at, radius);
        if !self.leads_on(floor, at, radius) {
            self.waypoints = self.goal.way_from(floor, at, radius)?;
        }
        let stride = speed * seconds;
        let can_move = speed > 0.0 && stride > 0.0 && seconds.is_finite();
        let step = if can_move { self.advance(floor, at, radius, stride) } else { Point::ZERO };
        Ok(Some(step.direction().map_or(Point::ZERO, |it| it * speed.min(step.length() / seconds))))
    }

    /// The point that it leads to, or near to.
    pub fn target(&self) -> Point {
        self.goal.target
    }

    /// The points still to be walked through. The last is where the walker will stop.
    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// How far there is still to walk.
    pub fn remaining(&self, at: Point) -> f32 {
        mesh::length(at, &self.waypoints)
    }

    fn take_shortcuts(&mut self, floor: &Floor, at: Point, radius: f32) {
        let is_near = |point: Point| at.distance(point) < LOOKAHEAD;
        while let [next, after, ..] = self.waypoints[..]
            && is_near(next)
            && (at.distance(next) < AT_POINT || floor.all.let_pass(at, after, radius - SKIN))
        {
            self.waypoints.remove(0);
        }
        if let [end] = &mut self.waypoints[..]
            && is_near(*end)
        {
            *end = self.goal.straight_from(floor, at, radius).unwrap_or(*end);
        }
    }

    fn leads_on(&self, floor: &Floor, at: Point, radius: f32) -> bool {
        self.waypoints.first().is_some_and(|&next| {
            let distance = at.distance(next);
            let ahead = at + (next - at) * (LOOKAHEAD / distance).min(1.0);
            let is_dead_end = distance < SKIN && self.waypoints.len() == 1;
            distance.is_finite() && !is_dead_end && floor.all.let_pass(at, ahead, radius - GRAZE)
        })
    }

    /// The step to the point that is `stride` further on. It rounds corners rather than halt at
    /// each, so long as its middle keeps clear of the solid.
    fn advance(&mut self, floor: &Floor, at: Point, radius: f32, stride: f32) -> Point {
        let (mut reached, mut left, mut passed) = (at, stride, 0_usize);
        for (index, &next) in self.waypoints.iter().enumerate() {
            let distance = reached.distance(next);
            let is_short = left < distance;
            let end = if is_short { reached + (next - reached) * (left / distance) } else { next };
            if index > 0 && !floor.all.let_pass(at, end, radius * CORNER_CUT) {
                break;
            }
            (reached, left, passed) = (end, left - distance, index);
            if is_short {
                break;
            }
        }
        self.waypoints.drain(..passed);
        reached - at
    }
}

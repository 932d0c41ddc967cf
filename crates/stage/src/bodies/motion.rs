//! Walking, turning and looking. Angles are in degrees.

use std::sync::Arc;

use enabl_floor::{Point, Route};
use serde::{Deserialize, Serialize};

use super::intent::Intent;
use crate::{
    Stage,
    places::{Goal, Target},
};

/// How fast the body and the head turn, in a second.
const BODY_TURN: f32 = 360.0;
const HEAD_TURN: f32 = 540.0;
/// How far the head turns on the body.
const NECK: f32 = 90.0;

/// After this many seconds without progress a walk fails.
const PATIENCE: f32 = 30.0;
/// After this many it ends where it is, if somebody else has the spot and that is this near.
const MAKE_DO: (f32, f32) = (2.0, 1.2);

/// A walk under way.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Walk {
    route: Route,
    /// The least that has been left of the route.
    best: f32,
    /// For how many seconds that has not fallen.
    stalled: f32,
}

impl Walk {
    pub(super) fn waypoints(&self) -> &[Point] {
        self.route.waypoints()
    }
}

/// What one character's acts ask of its body in one tick.
#[derive(Debug, Default)]
pub(super) struct Bearing {
    velocity: Point,
    /// How far it has left to walk.
    remaining: Option<f32>,
    /// Where to face, and at what pace to turn.
    body: Option<(Point, f32)>,
    head: Point,
}

/// The shortest turn from one angle to another.
fn turn(from: f32, to: f32) -> f32 {
    let shifted = to - from + 180.0;
    // The remainder is a call, and seldom needed.
    (if (0.0..360.0).contains(&shifted) { shifted } else { shifted.rem_euclid(360.0) }) - 180.0
}

fn turned(from: f32, to: f32, most: f32) -> f32 {
    turn(0.0, from + turn(from, to).clamp(-most, most))
}

impl Stage {
    /// Returns whether the walker has arrived.
    pub(super) fn walk(
        &mut self,
        index: usize,
        position: usize,
        target: &Target,
        seconds: f32,
        bearing: &mut Bearing,
    ) -> Result<bool, String> {
        let walk = self.state.actors[index].performances[position].walk.take();
        let (me, body) = (&self.state.actors[index], &self.state.walkers[index]);
        let goal = self.goal(index, target)?;
        if me.is_puppet {
            return Err("the game moves this body, but does not perform `walkTo`".to_owned());
        } else if self.has_arrived(index, &goal) {
            return Ok(true);
        } else if me.seat.is_some() {
            return Err("one must stand up first".to_owned());
        }

        let is_current = |it: &Walk| {
            it.route.target().distance(goal.at) <= (0.1 * body.at.distance(goal.at)).max(0.1)
        };
        let mut walk = match walk.filter(is_current) {
            Some(walk) => walk,
            None => {
                let route = Route::plan(&self.floor, body.at, goal.at, body.radius, goal.within);
                Walk { route: route.map_err(|it| it.to_string())?, best: f32::MAX, stalled: 0.0 }
            }
        };
        let act = &me.performances[position];
        let (speed, share) = (me.speed * act.manner.pace, act.share);
        let wish = walk.route.steer(&self.floor, body.at, body.radius, speed, seconds);
        let Some(wish) = wish.map_err(|it| it.to_string())? else {
            // The route may have led to where the target was a moment ago.
            return Ok(walk.route.target() == goal.at);
        };
        let remaining = walk.route.remaining(body.at);
        walk.stalled += seconds;
        if remaining < walk.best - 0.05 {
            (walk.best, walk.stalled) = (remaining, 0.0);
        }
        if walk.stalled > MAKE_DO.0 && remaining <= MAKE_DO.1 && self.is_taken(index, goal.at) {
            return Ok(true);
        } else if walk.stalled > PATIENCE {
            return Err("the way is blocked".to_owned());
        }
        bearing.velocity += wish * share;
        bearing.remaining = Some(remaining);
        let me = &mut self.state.actors[index];
        (me.performances[position].walk, me.offering_to) = (Some(walk), None);
        self.state.is_stirred = true;
        Ok(false)
    }

    pub(super) fn has_arrived(&self, index: usize, goal: &Goal<'_>) -> bool {
        let body = &self.state.walkers[index];
        (body.at.distance(goal.at) <= goal.within && self.floor.is_visible(body.at, goal.at))
            || goal.region.is_some_and(|it| {
                it.contains(body.at) && it.distance_to_side(body.at) >= 2.0 * body.radius
            })
    }

    /// Whether another body leaves an actor no room at a point.
    fn is_taken(&self, index: usize, at: Point) -> bool {
        let radius = self.state.walkers[index].radius;
        let mut others = self.state.walkers.iter().enumerate().filter(|it| it.0 != index);
        others.any(|(_, it)| it.at.distance(at) < it.radius + radius + 0.2)
    }

    /// Turns the head or the body to what an act is about, and returns whether the act may end.
    pub(super) fn aim(
        &self,
        index: usize,
        intent: &Intent,
        share: f32,
        pace: f32,
        bearing: &mut Bearing,
    ) -> Result<bool, String> {
        let target = match intent {
            Intent::Turn(it) | Intent::Gaze(it) | Intent::Point(it) => it.clone(),
            &Intent::HoldOut(who) | &Intent::Take(who) => Target::Character(who),
            Intent::PickUp(name) | Intent::Open(name) | Intent::Close(name) => {
                Target::Named(Arc::clone(name))
            }
            _ => return Ok(true),
        };
        let (me, offset) =
            (&self.state.actors[index], self.locate(&target)? - self.state.walkers[index].at);
        let Some(direction) = offset.direction().filter(|_| !me.is_puppet) else { return Ok(true) };
        match intent {
            Intent::Gaze(_) => bearing.head += direction * share,
            Intent::Turn(_) if turn(me.facing, direction.degrees()).abs() > 1.0 => {
                bearing.body = Some((direction, pace * share));
                return Ok(false);
            }
            Intent::Turn(_) => {}
            _ if me.seat.is_some() => bearing.head += direction * 0.01,
            _ => _ = bearing.body.get_or_insert((direction, pace)),
        }
        Ok(true)
    }

    pub(super) fn bear(&mut self, index: usize, bearing: &Bearing, seconds: f32) {
        let walker = &mut self.state.walkers[index];
        (walker.wish, walker.remaining) = (bearing.velocity, bearing.remaining);
        let me = &mut self.state.actors[index];
        let head = bearing.head.direction().map(Point::degrees);
        let walking = bearing.velocity.direction().map(|it| (it, 1.0));
        let body = walking.or(bearing.body).map(|(it, pace)| (it.degrees(), pace));
        let craning = head.filter(|&it| me.seat.is_none() && turn(me.facing, it).abs() > NECK);
        let body = body.or(craning.map(|it| (it, 1.0)));
        if let Some((angle, pace)) = body {
            me.facing = turned(me.facing, angle, BODY_TURN * pace * seconds);
        }
        if let Some(angle) = head.or(body.map(|_| me.facing)) {
            me.gaze = turned(me.facing, turned(me.gaze, angle, HEAD_TURN * seconds), NECK);
            self.state.is_stirred = true;
        }
    }
}

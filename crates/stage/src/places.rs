//! What a target means on the floor as it is now.

use std::sync::Arc;

use enabl_floor::{Point, Polygon, Route, Walker, Wall};
use enabl_program::Stance;
use enabl_runtime::{CharacterId, Value};
use serde::{Deserialize, Serialize};

use crate::{Stage, vocabulary::point_of};

/// How near to a point a walk ends.
const EXACT: f32 = 0.15;
/// The gap that a walk leaves between the body and a thing or another body.
const ARM: f32 = 0.55;
/// The widest gap across which a hand still reaches.
const STRETCH: f32 = 1.0;

/// What an act is aimed at.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    Character(CharacterId),
    /// A prop or a place.
    Named(Arc<str>),
    Spot(Point),
    Affordance(u32),
}

/// Where a target is for one character.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Goal<'a> {
    pub(crate) at: Point,
    /// How near the character must come.
    pub(crate) within: f32,
    /// Being well inside this is near enough too.
    pub(crate) region: Option<&'a Polygon>,
}

impl Goal<'_> {
    fn near(at: Point, within: f32) -> Self {
        Self { at, within, region: None }
    }
}

impl Stage {
    pub(crate) fn target(&self, value: &Value) -> Option<Target> {
        match value {
            &Value::Character(who) => Some(Target::Character(who)),
            Value::Text(name) => Some(Target::Named(Arc::clone(name))),
            Value::Fact(class, fields) if *class == self.vocabulary?.affordance => {
                Some(Target::Affordance(fields.get(2)?.as_int()? as u32))
            }
            _ => point_of(value).map(Target::Spot),
        }
    }

    /// The middle of a target.
    pub(crate) fn locate(&self, target: &Target) -> Result<Point, String> {
        match target {
            &Target::Character(who) => Ok(self.state.walkers[self.actor(who)?].at),
            Target::Named(name) => (self.state.prop(name).map(|it| it.at))
                .or_else(|| self.floor.plan().locate(name))
                .ok_or_else(|| format!("there is no prop or place {name:?}")),
            &Target::Spot(at) => Ok(at),
            &Target::Affordance(id) => Ok(self.state.affordances[self.state.affordance(id)?].at),
        }
    }

    pub(crate) fn actor(&self, who: CharacterId) -> Result<usize, String> {
        self.state.find(who).ok_or_else(|| "the other is not on the stage".to_owned())
    }

    pub(crate) fn goal(&self, index: usize, target: &Target) -> Result<Goal<'_>, String> {
        let me = &self.state.walkers[index];
        let beside = |other: usize| me.radius + self.state.walkers[other].radius + ARM;
        let within = match target {
            &Target::Character(who) => beside(self.actor(who)?),
            Target::Spot(_) => EXACT,
            &Target::Affordance(id) => {
                let action = self.state.affordances[self.state.affordance(id)?].action;
                (action - EXACT).max(action / 2.0)
            }
            Target::Named(name) => match self.state.prop(name) {
                Some(prop) => {
                    prop.holder.and_then(|it| self.state.find(it)).map_or(me.radius + ARM, beside)
                }
                None => return self.place(me, name, target),
            },
        };
        Ok(Goal::near(self.locate(target)?, within))
    }

    fn place(&self, me: &Walker, name: &str, target: &Target) -> Result<Goal<'_>, String> {
        let plan = self.floor.plan();
        if let Some(door) = plan.doors.iter().find(|it| it.name == name) {
            // The near side, as the middle of a closed door is out of sight.
            let across = (door.to - door.from).right().direction().unwrap_or_default();
            let at = self.locate(target)?;
            let side = Wall::THICKNESS.copysign(across.dot(me.at - at));
            return Ok(Goal::near(at + across * side, me.radius + ARM));
        }
        if let Some(obstacle) = plan.obstacles.iter().find(|it| it.name == name) {
            let rim = obstacle.shape.sides().map(|(a, b)| me.at.nearest_on(a, b));
            let rim = rim.min_by(|a, b| me.at.distance(*a).total_cmp(&me.at.distance(*b)));
            let rim = rim.map_or_else(|| self.locate(target), Ok)?;
            let outward = (me.at - rim).direction().unwrap_or_default();
            return Ok(Goal::near(rim + outward * 0.05, me.radius + ARM));
        }
        Ok(match plan.region(name) {
            Some(region) => {
                let at = self.spot_in(&region.shape, Point::new(0.5, 0.5), me.radius);
                Goal { at, within: EXACT, region: Some(&region.shape) }
            }
            None => Goal::near(self.locate(target)?, EXACT),
        })
    }

    /// Whether an actor can touch a target from where it stands.
    pub(crate) fn can_reach(&self, index: usize, target: &Target) -> Result<(), String> {
        let (goal, from) = (self.goal(index, target)?, self.state.walkers[index].at);
        let is_near = from.distance(goal.at) <= goal.within - ARM + STRETCH;
        if is_near && self.floor.is_visible(from, goal.at) {
            Ok(())
        } else {
            Err("that is out of reach".to_owned())
        }
    }

    /// The length of an actor's way to a target, which is infinite if there is none.
    pub(crate) fn walking_distance(&self, index: usize, target: &Target) -> Result<f32, String> {
        let (goal, me) = (self.goal(index, target)?, &self.state.walkers[index]);
        let route = Route::plan(&self.floor, me.at, goal.at, me.radius, goal.within);
        Ok(route.map_or(f32::INFINITY, |route| {
            route.remaining(me.at) + route.waypoints().last().unwrap_or(&me.at).distance(goal.at)
        }))
    }

    /// The point at these shares of a shape's bounds, or failing that another of it with room.
    pub(crate) fn spot_in(&self, shape: &Polygon, shares: Point, radius: f32) -> Point {
        const TRIES: u16 = 64;
        let ((low, high), radius) = (shape.bounds(), radius.max(Stance::RADIUS) + 0.1);
        let point = |x: f32, y: f32| low + Point::new((high.x - low.x) * x, (high.y - low.y) * y);
        let first = point(shares.x, shares.y);
        let mut others = (1..TRIES).map(f32::from).map(|it| {
            point((shares.x + it * 0.754_877_7).fract(), (shares.y + it * 0.569_840_3).fract())
        });
        let has_room = |&at: &Point| shape.contains(at) && self.floor.is_free(at, radius);
        let found = Some(first).filter(has_room).or_else(|| others.find(has_room));
        found.or_else(|| self.floor.nearest_free(first, radius)).unwrap_or(first)
    }
}

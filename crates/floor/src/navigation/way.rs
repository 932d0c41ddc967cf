//! Finds where to stand near a target, and the way there.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Floor,
    mesh::{self, Mesh, Spot},
    sides::Side,
    slide::SKIN,
};
use crate::Point;

/// Why a target cannot be reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoWay {
    /// It is outside the outline.
    Outside,
    /// It is inside a tall solid, or there is no room to stand near enough to it.
    Blocked,
    /// It is walled off, or every way to it is too narrow.
    Cut,
    /// The walker is off the floor, inside a solid or wedged between some.
    Stranded,
}

impl fmt::Display for NoWay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside => "it is off the floor",
            Self::Blocked => "there is no room to stand there",
            Self::Cut => "there is no way there",
            Self::Stranded => "there is no room to move",
        })
    }
}

impl std::error::Error for NoWay {}

/// How far from a point a walker can be and still be at it.
pub(super) const AT_POINT: f32 = 0.005;

/// How far a walker that is off the mesh looks for it.
const BOARDING_REACH: f32 = 3.0;

/// Anywhere within some distance of a target, and in sight of it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Goal {
    pub(super) target: Point,
    pub(super) within: f32,
}

impl Goal {
    pub(super) fn is_met(self, floor: &Floor, at: Point) -> bool {
        at.distance(self.target) <= self.within.max(AT_POINT) && floor.is_visible(at, self.target)
    }

    /// Where a disc that heads straight for the target meets the goal, if nothing is in the way.
    pub(super) fn straight_from(self, floor: &Floor, from: Point, radius: f32) -> Option<Point> {
        let end = self.target + (from - self.target).direction()? * self.aim();
        let is_ahead = from.distance(self.target) > self.aim();
        (is_ahead && floor.all.let_pass(from, end, radius - SKIN) && self.is_met(floor, end))
            .then_some(end)
    }

    /// The points to walk through, of which the last meets the goal.
    pub(super) fn way_from(
        self,
        floor: &Floor,
        from: Point,
        radius: f32,
    ) -> Result<Vec<Point>, NoWay> {
        if floor.tall.cover(self.target) {
            let is_outside = floor.tall.is_outside(self.target);
            return Err(if is_outside { NoWay::Outside } else { NoWay::Blocked });
        }
        if self.is_met(floor, from) {
            return Ok(Vec::new());
        }
        if floor.all.cover(from) {
            return Err(NoWay::Stranded);
        }
        if let Some(end) = self.straight_from(floor, from, radius) {
            return Ok(vec![end]);
        }
        let mesh = floor.mesh(radius);
        let start = board(floor, mesh, from, radius).ok_or(NoWay::Stranded)?;
        let search = Search { goal: self, floor, mesh, radius, start };
        let mut way = search.shortest()?;
        if start.at != from && !floor.all.let_pass(from, way[0], radius - SKIN) {
            way.insert(0, start.at);
        }
        Ok(way)
    }

    /// How far from the target to stop: a little nearer than is needed, to be sure of it.
    fn aim(self) -> f32 {
        (self.within - AT_POINT).max(0.0)
    }
}

/// Where a disc can step onto the mesh, which keeps further from solids than the disc has to.
fn board(floor: &Floor, mesh: &Mesh, at: Point, radius: f32) -> Option<Spot> {
    // One that already overlaps a solid is let out the short way.
    let squeezed = if floor.is_free(at, radius - 0.01) { radius * 0.9 } else { 0.0 };
    mesh.nearest(at, BOARDING_REACH, |it| floor.all.let_pass(at, it, squeezed))
}

struct Search<'a> {
    goal: Goal,
    floor: &'a Floor,
    mesh: &'a Mesh,
    radius: f32,
    start: Spot,
}

impl Search<'_> {
    fn shortest(&self) -> Result<Vec<Point>, NoWay> {
        let Goal { target, .. } = self.goal;
        let nearest = self.floor.nearest_free(target, self.radius);
        let nearest = nearest.filter(|&it| self.goal.is_met(self.floor, it));
        let length = |way: &Vec<Point>| mesh::length(self.start.at, way);

        // A long way round may be needless, if the target can be approached across a counter.
        let direct = nearest.and_then(|it| self.way_to_point(it));
        let is_short = |way| length(way) <= self.start.at.distance(target) * 1.2;
        let across = if direct.as_ref().is_some_and(is_short) { None } else { self.way_to_shore() };
        let ways = direct.into_iter().chain(across);
        let shortest = ways.min_by(|a, b| length(a).total_cmp(&length(b)));
        shortest.ok_or(if nearest.is_some() { NoWay::Cut } else { NoWay::Blocked })
    }

    fn way_to_point(&self, end: Point) -> Option<Vec<Point>> {
        let spot = board(self.floor, self.mesh, end, self.radius)?;
        let mut way = self.mesh.path(self.start, spot)?;
        if spot.at != end {
            way.push(end);
        }
        Some(self.stopped_short(way))
    }

    /// A way to the edge of the ground, which is as near as one gets to a target beyond it.
    fn way_to_shore(&self) -> Option<Vec<Point>> {
        let shores = self.mesh.shores_around(self.goal.target, self.goal.within);
        let mut ends: Vec<_> = shores
            .filter(|shore| shore.shape == self.start.island)
            .flat_map(|shore| self.places_on(shore).map(move |at| (shore, at)))
            .map(|(shore, at)| (self.start.at.distance(at), shore, at))
            .collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_met = |at| self.goal.is_met(self.floor, at);
        let end = (ends.into_iter().filter(|&(_, _, at)| is_met(at)))
            .find_map(|(_, shore, at)| self.mesh.ashore(shore, at).filter(|it| is_met(it.at)))?;
        Some(self.stopped_short(self.mesh.path(self.start, end)?))
    }

    /// Places along the part of a shore that is near enough to the target.
    fn places_on(&self, shore: &Side) -> impl Iterator<Item = Point> {
        const EACH_WAY: i8 = 4;
        let (target, aim) = (self.goal.target, self.goal.aim());
        let nearest = shore.nearest_to(target);
        let spare = aim * aim - (nearest - target).dot(nearest - target);
        let reach = spare.sqrt().min(shore.from.distance(shore.to));
        let along = (shore.to - shore.from).direction().unwrap_or_default();
        let step = along * (reach / f32::from(EACH_WAY));
        let steps = (spare >= 0.0).then_some(-EACH_WAY..=EACH_WAY).into_iter().flatten();
        steps.map(move |it| shore.nearest_to(nearest + step * f32::from(it)))
    }

    /// Cuts a way off at the first corner that meets the goal or leads straight to it.
    fn stopped_short(&self, mut way: Vec<Point>) -> Vec<Point> {
        let is_met = |&at: &Point| self.goal.is_met(self.floor, at);
        way.truncate(way.iter().position(is_met).map_or(way.len(), |it| it + 1));
        if let [.., corner, end] = &mut way[..] {
            *end = self.goal.straight_from(self.floor, *corner, self.radius).unwrap_or(*end);
        }
        way
    }
}

//! Values that spread over the floor and fade.

use std::sync::Arc;

use enabl_floor::{Floor, Point, Walker};
use serde::{Deserialize, Serialize};

use crate::Stage;

/// A search for the best place looks at this many rings, with this many points on each.
const RINGS: u8 = 4;
const SPOKES: u8 = 16;

/// A source of something such as danger or noise.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    /// What the program calls it. No other ever has this id.
    pub id: u32,
    /// What it spreads. Influences of one kind add up.
    pub kind: Arc<str>,
    /// Where it spreads from.
    pub at: Point,
    /// Its value there when it was new.
    pub strength: f32,
    /// How far it spreads, round walls.
    pub radius: f32,
    /// How long it takes to fade, which may be for ever.
    pub seconds: f32,
    pub(crate) age_ms: u32,
}

impl Influence {
    /// Its value at a place now. That falls evenly with distance and with age.
    pub fn value(&self, floor: &Floor, at: Point) -> f32 {
        let nearness =
            floor.spread(self.at, at, self.radius).map_or(0.0, |it| 1.0 - it / self.radius);
        self.strength * nearness * self.freshness()
    }

    fn freshness(&self) -> f32 {
        1.0 - self.age_ms as f32 / (self.seconds * 1000.0)
    }

    /// Ages it by a tick, and returns whether any of it is left.
    pub(crate) fn fade(&mut self, tick_ms: u32) -> bool {
        if self.seconds.is_finite() {
            self.age_ms = self.age_ms.saturating_add(tick_ms);
        }
        self.freshness() > 0.0
    }
}

impl Stage {
    /// The sum of the influences of a kind at a place.
    pub fn influence(&self, kind: &str, at: Point) -> f32 {
        let sources = self.state.influences.iter().filter(|it| *it.kind == *kind);
        sources.fold(0.0, |sum, it| sum + it.value(&self.floor, at))
    }

    /// The place near a body where `sign` times the influence is greatest; of equals, the nearest.
    pub(crate) fn best_place(&self, me: &Walker, kind: &str, within: f32, sign: f32) -> Point {
        let spokes = |ring: u8| {
            let length = within * f32::from(ring) / f32::from(RINGS) * 0.999;
            (0..SPOKES)
                .map(move |it| Point::toward(360.0 * f32::from(it) / f32::from(SPOKES)) * length)
        };
        let rings = (1..=RINGS).flat_map(spokes).map(|it| me.at + it);
        let sources = self.state.influences.iter().filter(|it| *it.kind == *kind).map(|it| it.at);
        let mut best = (me.at, sign * self.influence(kind, me.at));
        for at in rings
            .chain(sources)
            .filter(|&it| it.distance(me.at) <= within && self.floor.is_free(it, me.radius))
        {
            let value = sign * self.influence(kind, at);
            if value > best.1 && self.floor.spread(me.at, at, within).is_some() {
                best = (at, value);
            }
        }
        best.0
    }
}

//! Models of what a character can see and hear.

use enabl_floor::{Floor, Point};
use serde::{Deserialize, Serialize};

use crate::Figure;

/// How far a character sees and hears.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Senses {
    /// The whole width of its cone of sight.
    pub degrees: f32,
    /// The length of that cone.
    pub sight: f32,
    /// From how far it hears plain speech.
    pub hearing: f32,
    /// It notices no affordance that is further away.
    pub noticing: f32,
}

impl Default for Senses {
    fn default() -> Self {
        Self { degrees: 140.0, sight: 12.0, hearing: 6.0, noticing: f32::MAX }
    }
}

/// Decides what a character perceives. Its answers must depend on its arguments alone.
pub trait Perception: Send + Sync {
    /// Nothing further away than this is offered to [`sight`](Self::sight).
    fn reach(&self, me: &Figure<'_>) -> f32 {
        me.senses.sight
    }

    /// The test of whether it sees what is at a point. It is made anew in each tick.
    fn sight<'a>(&'a self, me: &'a Figure<'_>, floor: &'a Floor)
    -> Box<dyn Fn(Point) -> bool + 'a>;

    /// Keeps the things that it sees, each of which is a number and a place. A model overrides this
    /// only to do without the box of [`sight`](Self::sight).
    fn keep_seen(&self, me: &Figure<'_>, floor: &Floor, things: &mut Vec<(usize, Point)>) {
        let sees = self.sight(me, floor);
        things.retain(|&(_, at)| sees(at));
    }

    /// Whether it hears a voice. Plain speech has a loudness of 1.
    fn hears(&self, me: &Figure<'_>, from: Point, loudness: f32, floor: &Floor) -> bool;
}

pub(crate) struct AllKnowing;

impl Perception for AllKnowing {
    fn reach(&self, _: &Figure<'_>) -> f32 {
        f32::INFINITY
    }

    fn sight<'a>(&'a self, _: &'a Figure<'_>, _: &'a Floor) -> Box<dyn Fn(Point) -> bool + 'a> {
        Box::new(|_| true)
    }

    fn hears(&self, _: &Figure<'_>, _: Point, _: f32, _: &Floor) -> bool {
        true
    }
}

/// A cone of sight that walls block, and hearing that goes round them.
pub(crate) struct EyesAndEars;

impl Perception for EyesAndEars {
    fn sight<'a>(
        &'a self,
        me: &'a Figure<'_>,
        floor: &'a Floor,
    ) -> Box<dyn Fn(Point) -> bool + 'a> {
        let (is_ahead, is_visible) = (cone(me), floor.sight_from(me.at));
        Box::new(move |at| is_ahead(at) && is_visible(at))
    }

    fn keep_seen(&self, me: &Figure<'_>, floor: &Floor, things: &mut Vec<(usize, Point)>) {
        let (is_ahead, is_visible, mut kept) = (cone(me), floor.sight_from(me.at), 0);
        for first in (0..things.len()).step_by(u64::BITS as usize) {
            // Gathered without a branch, as a processor cannot foretell who is ahead.
            let some = things[first..].iter().take(u64::BITS as usize).enumerate();
            let mut ahead = some.fold(0, |set, (bit, it)| set | u64::from(is_ahead(it.1)) << bit);
            while ahead != 0 {
                let (number, at) = things[first + ahead.trailing_zeros() as usize];
                things[kept] = (number, at);
                kept += usize::from(is_visible(at));
                ahead &= ahead - 1;
            }
        }
        things.truncate(kept);
    }

    fn hears(&self, me: &Figure<'_>, from: Point, loudness: f32, floor: &Floor) -> bool {
        floor.spread(from, me.at, me.senses.hearing * loudness).is_some()
    }
}

fn cone(me: &Figure<'_>) -> impl Fn(Point) -> bool {
    // The slack keeps a full circle from having a blind spot.
    let (eye, gaze, edge) = (me.at, me.gaze, Point::toward(me.senses.degrees / 2.0).x - 1e-5);
    move |at| gaze.dot(at - eye) >= edge * (at - eye).length()
}

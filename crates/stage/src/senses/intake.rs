//! Turns what a character's senses reach into percepts. Most are as they were, and are not made.

use std::sync::Arc;

use enabl_floor::Point;
use enabl_runtime::Outcome;

use super::{
    Surroundings,
    memory::Update,
    percept::{Percept, Subject, whole_metres},
};
use crate::{Stage, vocabulary::is_same};

/// The cosine of how far another's gaze may be off, for it to count as watching.
const WATCHING: f32 = 0.9;

impl Stage {
    pub(super) fn take_in_body(&self, index: usize, update: &mut Update<'_>) {
        let actor = &self.state.actors[index];
        for (number, name) in self.floor.regions_at(self.state.walkers[index].at) {
            update.take_unless(
                Subject::Region(number as u32),
                |known| matches!(known, Percept::Inside(it) if is_same(it, name)),
                || Percept::Inside(Arc::clone(name)),
            );
        }
        if let Some(prop) = actor.holding.clone() {
            update.take(Subject::Hand, Percept::Holding { prop, to: actor.offering_to });
        }
        if let Some(seat) = actor.seat.clone() {
            update.take(Subject::Seat, Percept::Seated(seat));
        }
        if let Some((act, reason)) = actor.setback.clone() {
            update.take(Subject::Setback, Percept::Setback { act, reason });
        }
    }

    pub(super) fn take_in_sights(
        &self,
        from: Point,
        around: &Surroundings,
        update: &mut Update<'_>,
    ) {
        for &(index, at) in &around.bodies {
            let (who, exact) = (self.state.actors[index].who, from.distance(at));
            let is_watching = self.buffers.gazes[index].1.dot(from - at) >= WATCHING * exact;
            let distance = whole_metres(exact);
            update.take_unless(
                Subject::Character(who),
                |known| {
                    matches!(*known, Percept::Character { distance: a, is_watching: b, .. }
                        if (a, b) == (distance, is_watching))
                },
                || Percept::Character { who, distance, is_watching },
            );
        }
        for &(index, at) in &around.props {
            let (prop, distance) = (&self.state.props[index], whole_metres(from.distance(at)));
            let (holder, actor) = (prop.holder, prop.holder.and_then(|it| self.state.find(it)));
            let to = actor.and_then(|it| self.state.actors[it].offering_to);
            update.take_unless(
                Subject::Prop(prop.id),
                |known| {
                    matches!(known, Percept::Prop { name, distance: a, holder: b, to: c }
                        if (*a, *b, *c) == (distance, holder, to) && is_same(name, &prop.name))
                },
                || Percept::Prop { name: Arc::clone(&prop.name), distance, holder, to },
            );
        }
    }

    pub(super) fn take_in_acts(&self, around: &Surroundings, update: &mut Update<'_>) {
        for &(index, position) in &around.acts {
            let actor = &self.state.actors[index];
            let (who, act) = (actor.who, &actor.performances[position]);
            let is_done = act.outcome == Some(Outcome::Succeeded);
            update.take_unless(
                Subject::Act(who, act.number),
                |known| {
                    matches!(known,
                        Percept::Act { deed, is_done: was_done, .. }
                        | Percept::Speech { deed, is_done: was_done, .. }
                        if (deed, *was_done) == (&act.deed, is_done))
                },
                || match (Arc::clone(&act.deed), act.is_speech()) {
                    (deed, true) => Percept::Speech { who, deed, is_done },
                    (deed, false) => Percept::Act { who, deed, is_done },
                },
            );
        }
    }

    pub(super) fn take_in_affordances(&self, around: &Surroundings, update: &mut Update<'_>) {
        for &(index, exact) in &around.affordances {
            let shared = &self.buffers.noticeable[index];
            let (distance, is_usable) = (whole_metres(exact), exact <= shared.action);
            update.take_unless(
                Subject::Affordance(shared.id),
                |known| {
                    matches!(known, Percept::Affordance { affordance, distance: a, is_usable: b }
                        if Arc::ptr_eq(affordance, shared) && (*a, *b) == (distance, is_usable))
                },
                || Percept::Affordance { affordance: Arc::clone(shared), distance, is_usable },
            );
        }
    }
}

//! Works out what each character perceives. It only reads where things are, so it serves a game's
//! bodies as well as the stage's.

pub(crate) mod memory;
pub(crate) mod percept;
pub(crate) mod perception;

use std::sync::Arc;

use enabl_floor::{Grid, Point};
use enabl_runtime::{Outcome, World};

use self::{
    memory::{Mind, Trace},
    percept::{Percept, Subject, whole_metres},
};
use crate::{Figure, Perception, Stage, bodies::manner::LOUDEST, vocabulary::Vocabulary};

/// The size of the cells in which things are indexed.
const CELL: f32 = 4.0;

/// The cosine of how far another's gaze may be off, for it to count as watching.
const WATCHING: f32 = 0.9;

/// Indexes and lists that last one tick, and are kept only to save allocating them again.
#[derive(Default)]
pub(crate) struct Buffers {
    bodies: Grid,
    gazes: Vec<Point>,
    speakers: Grid,
    /// Each speaker's position among the actors.
    speaking: Vec<usize>,
    props: Grid,
    affordances: Grid,
    widest_detection: f32,
    percepts: Percepts,
    traces: Vec<Trace>,
}

pub(crate) type Percepts = Vec<(Subject, Percept)>;

impl Stage {
    pub(crate) fn perceive(&mut self, world: &mut World, vocabulary: Vocabulary, tick_ms: u32) {
        self.index();
        let mut percepts = std::mem::take(&mut self.buffers.percepts);
        // Neighbours perceive much the same things, which then are still in the processor's cache.
        let mut order = Vec::with_capacity(self.state.actors.len());
        self.buffers.bodies.near(Point::ZERO, f32::INFINITY, |index, _| order.push(index));
        for index in order {
            let me = self.state.figure(index);
            let model = self.models.perception.get(&self.state.actors[index].outfit.perception);
            self.feel(index, &mut percepts);
            self.look(&me, model, &mut percepts);
            self.listen(&me, model, &mut percepts);
            self.notice(&me, &mut percepts);
            percepts.sort_unstable_by_key(|&(subject, _)| subject);

            let actor = &mut self.state.actors[index];
            let memory = self.models.memory.get(&actor.outfit.memory);
            let mut mind = Mind { world, vocabulary, who: actor.who, memory, tick_ms };
            self.state.is_stirred |=
                mind.update(&mut actor.traces, &mut percepts, &mut self.buffers.traces);
        }
        self.buffers.percepts = percepts;
    }

    fn index(&mut self) {
        let (state, buffers) = (&self.state, &mut self.buffers);
        buffers.bodies.rebuild(state.walkers.iter().map(|it| it.at), CELL);
        buffers.gazes.clear();
        buffers.gazes.extend(state.actors.iter().map(|it| Point::toward(it.gaze)));
        let speaks =
            |&index: &usize| state.actors[index].performances.iter().any(|it| it.is_speech());
        buffers.speaking.clear();
        buffers.speaking.extend((0..state.actors.len()).filter(speaks));
        buffers.speakers.rebuild(buffers.speaking.iter().map(|&it| state.walkers[it].at), CELL);
        buffers.props.rebuild(state.props.iter().map(|it| it.at), CELL);
        buffers.affordances.rebuild(state.affordances.iter().map(|it| it.at), CELL);
        buffers.widest_detection =
            state.affordances.iter().map(|it| it.detection).fold(0.0, f32::max);
    }

    fn feel(&self, index: usize, percepts: &mut Percepts) {
        let (actor, at) = (&self.state.actors[index], self.state.walkers[index].at);
        for (number, region) in
            (0..).zip(&self.floor.plan().regions).filter(|it| it.1.shape.contains(at))
        {
            let subject = Subject::Region(number);
            // Reusing the name spares an allocation for each character in each tick.
            let known = actor
                .traces
                .iter()
                .take_while(|it| it.subject <= subject)
                .find(|it| it.percept.is_inside(&region.name));
            let percept = known.map_or_else(
                || Percept::Inside(region.name.as_str().into()),
                |it| it.percept.clone(),
            );
            percepts.push((subject, percept));
        }
        let holding =
            actor.holding.clone().map(|prop| Percept::Holding { prop, to: actor.offering_to });
        let setback = actor.setback.clone().map(|(act, reason)| Percept::Setback { act, reason });
        percepts.extend(holding.map(|it| (Subject::Hand, it)));
        percepts.extend(actor.seat.clone().map(|it| (Subject::Seat, Percept::Seated(it))));
        percepts.extend(setback.map(|it| (Subject::Setback, it)));
    }

    fn look(&self, me: &Figure<'_>, model: &dyn Perception, percepts: &mut Percepts) {
        let sees = model.sight(me, &self.floor);
        self.buffers.bodies.near(me.at, model.reach(me), |index, at| {
            if !sees(at) || self.state.actors[index].who == me.who {
                return;
            }
            let (other, distance) = (&self.state.actors[index], me.at.distance(at));
            let is_watching = self.buffers.gazes[index].dot(me.at - at) >= WATCHING * distance;
            let (who, distance) = (other.who, whole_metres(distance));
            percepts
                .push((Subject::Character(who), Percept::Character { who, distance, is_watching }));
            for act in other.performances.iter().filter(|it| it.shows() && !it.is_speech()) {
                let (deed, is_done) =
                    (Arc::clone(&act.deed), act.outcome == Some(Outcome::Succeeded));
                percepts.push((Subject::Act(who, act.number), Percept::Act { who, deed, is_done }));
            }
        });
        self.buffers.props.near(me.at, model.reach(me), |index, at| {
            let prop = &self.state.props[index];
            if prop.holder != Some(me.who) && sees(at) {
                let holder = prop.holder.and_then(|it| self.state.find(it));
                let percept = Percept::Prop {
                    name: Arc::clone(&prop.name),
                    distance: whole_metres(me.at.distance(at)),
                    holder: prop.holder,
                    to: holder.and_then(|it| self.state.actors[it].offering_to),
                };
                percepts.push((Subject::Prop(prop.id), percept));
            }
        });
    }

    fn listen(&self, me: &Figure<'_>, model: &dyn Perception, percepts: &mut Percepts) {
        let reach = model.reach(me).max(me.senses.hearing * LOUDEST);
        self.buffers.speakers.near(me.at, reach, |index, at| {
            let speaker = &self.state.actors[self.buffers.speaking[index]];
            let who = speaker.who;
            for act in speaker.performances.iter().filter(|it| it.shows() && it.is_speech()) {
                if who != me.who && model.hears(me, at, act.manner.loudness, &self.floor) {
                    let (deed, is_done) =
                        (Arc::clone(&act.deed), act.outcome == Some(Outcome::Succeeded));
                    percepts.push((
                        Subject::Act(who, act.number),
                        Percept::Speech { who, deed, is_done },
                    ));
                }
            }
        });
    }

    fn notice(&self, me: &Figure<'_>, percepts: &mut Percepts) {
        let reach = self.buffers.widest_detection.min(me.senses.noticing);
        self.buffers.affordances.near(me.at, reach, |index, _| {
            let affordance = &self.state.affordances[index];
            let percept = affordance.noticed_from(&self.floor, me.at, reach);
            percepts.extend(percept.map(|it| (Subject::Affordance(affordance.id), it)));
        });
    }
}

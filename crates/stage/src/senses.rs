//! Works out what each character perceives. It only reads where things are, so it serves a game's
//! bodies as well as the stage's.

mod intake;
pub(crate) mod memory;
pub(crate) mod percept;
pub(crate) mod perception;

use std::sync::Arc;

use enabl_floor::{Grid, Point};
use enabl_runtime::World;

use self::{
    memory::{Mind, Update},
    percept::Subject,
};
use crate::{
    Affordance, Figure, Perception, Stage, bodies::manner::LOUDEST, state::Actor,
    vocabulary::Vocabulary,
};

/// The size of the cells in which things are indexed.
const CELL: f32 = 4.0;

/// So many bodies share one cell, which lists them in the order that is needed.
const FEW: usize = 32;

/// Indexes and lists that last one tick, and are kept only to save allocating them again.
#[derive(Default)]
pub(crate) struct Buffers {
    bodies: Grid,
    /// Each actor's gaze, in degrees and as a unit step.
    gazes: Vec<(f32, Point)>,
    speakers: Grid,
    /// Each speaker's position among the actors.
    speaking: Vec<usize>,
    props: Grid,
    affordances: Grid,
    widest_detection: f32,
    /// Each affordance as its percepts share it.
    noticeable: Vec<Arc<Affordance>>,
    order: Vec<usize>,
    surroundings: Surroundings,
}

/// What one character's senses reach, each in the order of the stage's own list.
#[derive(Default)]
struct Surroundings {
    bodies: Vec<(usize, Point)>,
    props: Vec<(usize, Point)>,
    /// Each act by its actor's position and its own.
    acts: Vec<(usize, usize)>,
    /// Those of them that are heard.
    sounds: Vec<Subject>,
    affordances: Vec<(usize, f32)>,
}

impl Stage {
    pub(crate) fn perceive(&mut self, world: &mut World, vocabulary: Vocabulary, tick_ms: u32) {
        self.index();
        let mut around = std::mem::take(&mut self.buffers.surroundings);
        for turn in 0..self.buffers.order.len() {
            let index = self.buffers.order[turn];
            let mut traces = std::mem::take(&mut self.state.actors[index].traces);
            let outfit = &self.state.actors[index].outfit;
            let me = self.state.figure_gazing(index, self.buffers.gazes[index].1);
            let model = self.models.perception.get(&outfit.perception);
            self.look(index, &me, model, &mut around);
            self.listen(&me, model, &mut around);
            self.notice(&me, &mut around);

            let (who, memory) = (me.who, self.models.memory.get(&outfit.memory));
            let mind = Mind { world, vocabulary, who, memory, tick_ms };
            let mut update = Update::begin(mind, &mut traces, &around.sounds);
            // These go in the order of their subjects.
            self.take_in_body(index, &mut update);
            self.take_in_sights(me.at, &around, &mut update);
            self.take_in_acts(&around, &mut update);
            self.take_in_affordances(&around, &mut update);
            self.state.is_stirred |= update.finish();
            self.state.actors[index].traces = traces;
        }
        self.buffers.surroundings = around;
    }

    fn index(&mut self) {
        let (state, buffers) = (&self.state, &mut self.buffers);
        let cell = if state.walkers.len() > FEW { CELL } else { f32::MAX };
        buffers.bodies.rebuild(state.walkers.iter().map(|it| it.at), cell);
        // Neighbours perceive much the same things, which then are still in the processor's cache.
        buffers.order.clear();
        buffers.bodies.near(Point::ZERO, f32::INFINITY, |index, _| buffers.order.push(index));
        buffers.gazes.resize(state.actors.len(), (f32::NAN, Point::ZERO));
        for (known, actor) in buffers.gazes.iter_mut().zip(&state.actors) {
            if known.0.to_bits() != actor.gaze.to_bits() {
                *known = (actor.gaze, Point::toward(actor.gaze));
            }
        }
        buffers.noticeable.truncate(state.affordances.len());
        for (at, affordance) in state.affordances.iter().enumerate() {
            match buffers.noticeable.get_mut(at) {
                Some(shared) if **shared == *affordance => {}
                Some(shared) => *shared = Arc::new(affordance.clone()),
                None => buffers.noticeable.push(Arc::new(affordance.clone())),
            }
        }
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

    fn look(&self, own: usize, me: &Figure<'_>, model: &dyn Perception, around: &mut Surroundings) {
        let (actors, reach) = (&self.state.actors, model.reach(me));
        let Surroundings { bodies, props, acts, .. } = around;
        bodies.clear();
        self.buffers.bodies.near(me.at, reach, |index, at| {
            if index != own {
                bodies.push((index, at));
            }
        });
        props.clear();
        self.buffers.props.near(me.at, reach, |index, at| {
            if self.state.props[index].holder != Some(me.who) {
                props.push((index, at));
            }
        });
        for things in [&mut *bodies, props].into_iter().filter(|it| !it.is_empty()) {
            model.keep_seen(me, &self.floor, things);
            things.sort_unstable_by_key(|it| it.0);
        }
        acts.clear();
        for &(index, _) in &*bodies {
            for (position, act) in actors[index].performances.iter().enumerate() {
                if act.shows() && !act.is_speech() {
                    acts.push((index, position));
                }
            }
        }
    }

    fn listen(&self, me: &Figure<'_>, model: &dyn Perception, around: &mut Surroundings) {
        let reach = model.reach(me).max(me.senses.hearing * LOUDEST);
        around.sounds.clear();
        self.buffers.speakers.near(me.at, reach, |speaker, at| {
            let index = self.buffers.speaking[speaker];
            let Actor { who, performances, .. } = &self.state.actors[index];
            for (position, act) in performances.iter().enumerate() {
                let is_spoken = *who != me.who && act.shows() && act.is_speech();
                if is_spoken && model.hears(me, at, act.manner.loudness, &self.floor) {
                    around.acts.push((index, position));
                    around.sounds.push(Subject::Act(*who, act.number));
                }
            }
        });
        if !around.sounds.is_empty() {
            around.acts.sort_unstable();
            around.sounds.sort_unstable();
        }
    }

    fn notice(&self, me: &Figure<'_>, around: &mut Surroundings) {
        let reach = self.buffers.widest_detection.min(me.senses.noticing);
        around.affordances.clear();
        self.buffers.affordances.near(me.at, reach, |index, _| {
            let Affordance { at, detection, .. } = self.state.affordances[index];
            let distance = self.floor.spread(at, me.at, detection.min(reach));
            around.affordances.extend(distance.map(|it| (index, it)));
        });
        around.affordances.sort_unstable_by_key(|it| it.0);
    }
}

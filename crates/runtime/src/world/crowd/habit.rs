//! What each stimulus has been found to do to each pose.

use std::{collections::BTreeSet, sync::Arc};

use enabl_program::{ActId, EntityId, Program};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use xxhash_rust::xxh3::xxh3_128;

use super::{
    credit::Credit,
    effects::Effects,
    grain::Grains,
    lesson::{Lesson, Model},
    pose::{Pose, has_poses},
    stimulus::Stimulus,
};
use crate::{CharacterId, Settings, World};

/// With more than this, counted in nodes, all is forgotten. It is about 50 MB.
const MOST_WEIGHT: usize = 1 << 18;

/// So many bytes of a habit's effects, written out, may stand for as much memory as a node.
const TEXT_PER_WEIGHT: usize = 32;

#[derive(Default, Clone, Copy)]
pub(super) struct PoseId(u32);

/// What a stimulus does to a pose.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    pub(super) pose: PoseId,
    /// Whether the character then has something to do.
    pub(super) wakes: bool,
    /// Many habits have the same, and many none.
    pub(super) effects: Option<EffectsId>,
}

#[derive(Clone, Copy)]
pub(super) struct EffectsId(u32);

/// The little of a pose that is needed often.
pub(super) struct Gist {
    pub(super) entity: EntityId,
    /// A bit for each step whose act is running.
    pub(super) acting: u64,
    pub(super) lingers: bool,
    /// Absent unless it is known, and is a habit.
    turn: Option<Habit>,
}

pub(super) struct Habits {
    pub(super) grains: Grains,
    pub(super) credit: Credit,
    pub(super) lessons: u64,
    premises: Premises,
    are_allowed: bool,
    poses: IndexSet<Pose, FxBuildHasher>,
    gists: Vec<Gist>,
    effects: IndexMap<u128, Effects, FxBuildHasher>,
    /// A stimulus that has been tried in vain is listed too.
    known: FxHashMap<(u64, u64), Option<Habit>>,
    weight: usize,
}

/// All that habits depend on, besides poses.
struct Premises {
    program: Arc<Program>,
    settings: Settings,
    claimed_acts: BTreeSet<ActId>,
}

impl Habits {
    pub(super) fn new(World { program, state, .. }: &World) -> Self {
        let (poses, gists, effects, known) = Default::default();
        Self {
            grains: Grains::new(program),
            credit: Credit::new(program),
            lessons: 0,
            premises: Premises {
                program: Arc::clone(program),
                settings: state.settings,
                claimed_acts: state.claimed_acts.clone(),
            },
            are_allowed: has_poses(program),
            poses,
            gists,
            effects,
            known,
            weight: 0,
        }
    }

    pub(super) fn fit(&self, World { program, state, .. }: &World) -> bool {
        let Premises { program: own, settings, claimed_acts } = &self.premises;
        Arc::ptr_eq(own, program)
            && (settings, claimed_acts) == (&state.settings, &state.claimed_acts)
    }

    pub(super) fn is_full(&self) -> bool {
        self.weight > MOST_WEIGHT
    }

    /// Whoever has filled the store gets no new credit for it.
    pub(super) fn start_over(&mut self, world: &World) {
        if self.fit(world) {
            (self.poses, self.gists, self.effects, self.known, self.weight) = Default::default();
        } else {
            *self = Self { lessons: self.lessons, ..Self::new(world) };
        }
    }

    pub(super) fn pose(&self, id: PoseId) -> &Pose {
        &self.poses[id.0 as usize]
    }

    #[inline]
    pub(super) fn gist(&self, id: PoseId) -> &Gist {
        &self.gists[id.0 as usize]
    }

    /// Its events are changed in place for each character.
    #[inline]
    pub(super) fn effects(&mut self, id: EffectsId) -> &mut Effects {
        &mut self.effects[id.0 as usize]
    }

    pub(super) fn pay_for_posing(&mut self, entity: EntityId) -> bool {
        self.are_allowed && !self.is_full() && self.credit.pay_for_posing(entity)
    }

    pub(super) fn number(&mut self, pose: Pose) -> PoseId {
        let (number, is_new) = self.poses.insert_full(pose);
        if is_new {
            let pose @ &Pose { entity, lingers, .. } = &self.poses[number];
            let acting = pose.acts.iter().fold(0, |bits, &(step, _)| bits | 1 << step);
            self.gists.push(Gist { entity, acting, lingers, turn: None });
            self.weight += pose.weight();
        }
        PoseId(number as u32)
    }

    /// The habit of a character in a pose, which is learned now if need be.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        world: &World,
        who: CharacterId,
        pose: PoseId,
        stimulus: Stimulus,
    ) -> Option<Habit> {
        self.known(pose, stimulus).or_else(|| self.learn(world, who, pose, stimulus))
    }

    #[inline(always)]
    pub(super) fn known(&self, pose: PoseId, stimulus: Stimulus) -> Option<Habit> {
        match stimulus {
            Stimulus::Turn => self.gist(pose).turn,
            _ => self.known.get(&key(pose, stimulus)).copied().flatten(),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(
        &mut self,
        world: &World,
        who: CharacterId,
        pose: PoseId,
        stimulus: Stimulus,
    ) -> Option<Habit> {
        if self.known.contains_key(&key(pose, stimulus))
            || self.is_full()
            || !self.credit.pay_for_lesson(self.gist(pose).entity)
        {
            return None;
        }
        let model = Model { view: world.view(), who, pose: self.pose(pose) };
        let habit = Lesson::take(model, &self.grains, stimulus).and_then(|it| self.add(it));
        match (stimulus, habit) {
            (Stimulus::Turn, Some(_)) => self.gists[pose.0 as usize].turn = habit,
            _ => _ = self.known.insert(key(pose, stimulus), habit),
        }
        self.weight += 1;
        self.lessons += 1;
        habit
    }

    fn add(&mut self, lesson: Lesson) -> Option<Habit> {
        let effects = Effects::traced(lesson.events, &lesson.marks, lesson.has_review)?;
        let effects = (!effects.is_empty()).then(|| self.share(effects));
        Some(Habit { pose: self.number(lesson.pose), wakes: lesson.is_awake, effects })
    }

    fn share(&mut self, effects: Effects) -> EffectsId {
        // Events have no hash, and their equality takes -0.0 for 0.0.
        let text = format!("{effects:?}");
        let entry = self.effects.entry(xxh3_128(text.as_bytes()));
        let id = EffectsId(entry.index() as u32);
        entry.or_insert_with(|| {
            self.weight += text.len().div_ceil(TEXT_PER_WEIGHT);
            effects
        });
        id
    }
}

/// Two words hash and compare much faster than the fields do.
#[inline(always)]
fn key(pose: PoseId, stimulus: Stimulus) -> (u64, u64) {
    let (input, value) = stimulus.key();
    (u64::from(pose.0) << 32 | u64::from(input), value)
}

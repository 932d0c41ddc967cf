//! Runs many simple characters by habit.
//!
//! Characters who cannot affect each other are mostly in one of a few states, and answer an input
//! as they did the last time. So a character's tree is *folded* into the number of its
//! [pose](pose::Pose), and each input looks up a [habit](habit::Habit), much as a lazy DFA matches
//! a regular expression. The machine teaches each habit, and runs whatever has none.

mod credit;
mod effects;
mod folding;
mod grain;
mod habit;
mod lesson;
mod marks;
mod member;
mod pose;
mod stimulus;
mod writes;

use std::fmt;

use enabl_program::ClassId;

use self::{
    habit::Habits,
    member::{Head, Member},
    stimulus::Stimulus,
    writes::{Change, Lever},
};
use super::{FactId, FieldId, World};
use crate::{ActHandle, CharacterId, Event, NoHost, Outcome, Value, WorldError};

/// A world of many alike characters, who learn habits from each other.
///
/// Its calls give the results, events and hashes of the [`World`]'s calls of the same names. They
/// come about ten times as fast for characters who only react to facts and to the ends of acts,
/// in a world without [`entanglement`](World::entanglement).
pub struct Crowd {
    world: World,
    habits: Habits,
    /// These two go by place in the cast.
    heads: Vec<Head>,
    members: Vec<Member>,
    /// By the numbers of the facts' handles.
    levers: Vec<Lever>,
    writes: Vec<Change>,
    /// How often somebody has been folded since everybody was unfolded.
    foldings: u32,
    due: Vec<CharacterId>,
    turns_by_habit: u64,
    turns_in_full: u64,
}

/// How a [`Crowd`]'s characters have taken their turns so far.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turns {
    /// Those that were looked up.
    pub by_habit: u64,
    /// Those that ran the program.
    pub in_full: u64,
    /// How often the crowd has tried to learn a habit. That takes about ten turns in full.
    pub lessons: u64,
}

impl Crowd {
    /// Takes over a world.
    pub fn new(world: World) -> Self {
        let (heads, members, levers, writes, foldings, due) = Default::default();
        Self {
            habits: Habits::new(&world),
            world,
            heads,
            members,
            levers,
            writes,
            foldings,
            due,
            turns_by_habit: 0,
            turns_in_full: 0,
        }
    }

    /// The world, for anything that the crowd has no call for. This rebuilds the tree of each
    /// character who has gone by habit since the last time, so it is not for every tick.
    pub fn world(&mut self) -> &mut World {
        self.make_writes();
        self.unfold_all();
        &mut self.world
    }

    /// Gives the world back.
    pub fn into_world(mut self) -> World {
        self.world();
        self.world
    }

    /// How well habits serve this program.
    pub fn turns(&self) -> Turns {
        let (by_habit, in_full) = (self.turns_by_habit, self.turns_in_full);
        Turns { by_habit, in_full, lessons: self.habits.lessons }
    }

    /// As [`World::spawn`], with [`NoHost`].
    pub fn spawn(
        &mut self,
        name: &str,
        entity: &str,
        arguments: &[Value],
    ) -> Result<CharacterId, WorldError> {
        self.make_writes();
        self.world.spawn(name, entity, arguments, &mut NoHost)
    }

    /// As [`World::remove`], with [`NoHost`].
    pub fn remove(&mut self, who: CharacterId) -> Result<(), WorldError> {
        self.make_writes();
        self.unfold(who);
        self.world.remove(who, &mut NoHost)
    }

    /// As [`World::add_fact`].
    pub fn add_fact(
        &mut self,
        who: CharacterId,
        class: ClassId,
        fields: &[Value],
    ) -> Result<FactId, WorldError> {
        self.make_writes();
        self.unfold(who);
        self.world.add_fact(who, class, fields)
    }

    /// As [`World::remove_fact`].
    pub fn remove_fact(&mut self, fact: FactId) -> Result<(), WorldError> {
        self.make_writes();
        self.unfold_holder(fact);
        self.world.remove_fact(fact)
    }

    /// As [`World::set`].
    #[inline(always)]
    pub fn set(
        &mut self,
        fact: FactId,
        field: FieldId,
        value: impl Into<Value>,
    ) -> Result<(), WorldError> {
        let value = value.into();
        self.note_write(fact, field, &value)
            .map_or_else(|| self.set_in_full(fact, field, value), Ok)
    }

    #[inline(never)]
    fn set_in_full(
        &mut self,
        fact: FactId,
        field: FieldId,
        value: Value,
    ) -> Result<(), WorldError> {
        self.make_writes();
        self.unfold_holder(fact);
        self.world.set(fact, field, value)
    }

    /// As [`World::end_act`].
    pub fn end_act(&mut self, act: ActHandle, outcome: Outcome) -> Result<(), WorldError> {
        self.make_writes();
        if let Some(step) = self.folded_act(act) {
            if self.follow_input(act.who, Stimulus::End { step, outcome }).is_some() {
                return Ok(());
            }
            self.unfold(act.who);
        }
        self.world.end_act(act, outcome)
    }

    /// Runs a tick with [`NoHost`], and gives `hear` all pending events.
    pub fn tick(&mut self, mut hear: impl FnMut(&Event)) {
        self.make_writes();
        if self.begin_tick() {
            self.tell(&mut hear);
            let mut next = CharacterId::WORLD;
            while let Some(group) = self.world.state.awake.take_group(&mut next) {
                for who in group {
                    match self.follow_turn(who, &mut hear) {
                        Some(()) => self.turns_by_habit += 1,
                        None => self.take_turn_in_full(who, &mut hear),
                    }
                }
            }
            self.unfold_for_reviews();
        }
        self.world.tick(&mut NoHost);
        self.tell(&mut hear);
    }

    /// Begins a tick if its characters can take their first turns apart.
    fn begin_tick(&mut self) -> bool {
        if !self.world.state.garbage.hoards.is_empty() || !self.world.can_run_apart() {
            self.unfold_all();
            return false;
        }
        if self.habits.is_full() || !self.habits.fit(&self.world) || self.foldings > u32::MAX / 2 {
            self.unfold_all();
            self.habits.start_over(&self.world);
        }
        let count = self.world.state.characters.next_id().index();
        self.members.reserve_exact(count.saturating_sub(self.members.len()));
        self.members.resize_with(count, Member::default);
        self.heads.resize(count, Head::default());
        self.world.with_machine(|machine| machine.begin_apart());
        true
    }

    #[inline(never)]
    fn take_turn_in_full(&mut self, who: CharacterId, hear: &mut dyn FnMut(&Event)) {
        self.unfold(who);
        self.turns_in_full += 1;
        self.habits.credit.note_turn_in_full(self.world.state.characters[who].entity);
        self.world.with_machine(|machine| machine.settle(who, true));
        self.world.state.awake.remove(who);
        self.tell(hear);
    }

    fn tell(&mut self, hear: &mut dyn FnMut(&Event)) {
        self.world.drain_events().for_each(|event| hear(&event));
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut crowd = f.debug_struct("Crowd");
        crowd.field("tick", &self.world.now()).field("turns", &self.turns()).finish_non_exhaustive()
    }
}

//! Another version of the program, which plays along with a run until the two visibly differ.
//!
//! It is given what the run's take would give it: the seed, the cues, and the picks. It plays each
//! tick once the run has finished that, and so knows the picks.

use std::sync::Arc;

use enabl::{CharacterId, CueOffer, Event, Value, World};
use enabl_lab::Counterparts;

use crate::{
    Origin, difference,
    fault::Fault,
    plan::{Cue, Following, Move, MoveKind, Plan, Turn},
    run::{Course, Run},
    signs::{Sign, Signs},
};

/// What a search compares its program with.
#[derive(Debug)]
pub(crate) struct Other {
    pub(crate) origin: Origin,
    /// From its places to the program's.
    pub(crate) counterparts: Counterparts,
}

pub(crate) struct Rival {
    other: Arc<Other>,
    run: Run,
    /// What the run that it follows has shown, and then what it has.
    signs: [Signs; 2],
    /// All that comes after a difference may be due to it, so the run ends there.
    pub(crate) has_parted: bool,
}

impl Other {
    fn course(&self) -> Course<'_> {
        Course { origin: &self.origin, lookouts: &[] }
    }
}

impl Rival {
    pub(crate) fn start(
        other: &Arc<Other>,
        origin: &Origin,
        world: &mut World,
        plan: &Plan,
    ) -> Self {
        let mut run = Run::start(other.course(), plan.seed, &mut Following(&plan.moves));
        let signs = [Signs::new(origin, world), Signs::new(&other.origin, &mut run.world)];
        let mut rival = Self { other: Arc::clone(other), run, signs, has_parted: false };
        rival.take_in();
        rival
    }

    pub(crate) fn fork(&mut self) -> Self {
        let (other, signs) = (Arc::clone(&self.other), self.signs.clone());
        Self { other, run: self.run.fork(), signs, has_parted: self.has_parted }
    }

    /// Hears the events of the run that it follows.
    pub(crate) fn hear(&mut self, world: &mut World, events: &[Event]) {
        self.signs[0].hear(world, events);
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.run.is_at_rest(self.other.course())
    }

    /// Passes over idle ticks, and returns the next.
    pub(crate) fn idle_until(&mut self, latest: u64) -> u64 {
        self.run.idle_until(self.other.course(), latest);
        self.take_in();
        self.run.world.now()
    }

    /// A cue that it does not have on offer shows as a difference at the end of the tick.
    pub(crate) fn give(&mut self, world: &World, plan: &Plan, cue: &Cue) {
        let by_name = |value: &Value| match *value {
            Value::Character(who) => world.name(who).into(),
            Value::Enum(..) => world.describe(value).into(),
            _ => value.clone(),
        };
        let arguments = cue.arguments.iter().map(by_name).collect();
        let (cue, picks) = (Cue { name: cue.name.clone(), arguments }, self.picks(world, plan));
        self.run.give(self.other.course(), &Arc::new(cue), &mut Following(&picks));
        self.take_in();
    }

    /// Plays the tick that the run has just played, if there is one, and compares them.
    pub(crate) fn catch_up(&mut self, world: &World, plan: &Plan) -> Option<Fault> {
        if self.run.world.now() < world.now() {
            let picks = self.picks(world, plan);
            self.run.tick(self.other.course(), &mut Following(&picks));
            self.take_in();
        }
        let [ours, theirs] = self.signs.each_mut().map(Signs::take);
        let fault = difference::first(world, [&ours, &theirs], &self.other.counterparts);
        self.has_parted |= fault.is_some();
        fault
    }

    /// Compares the cues on offer. The run can go on with those that both have.
    pub(crate) fn compare_offers(&mut self, world: &World, ours: &[CueOffer]) -> Option<Fault> {
        let theirs = self.run.world.cues();
        self.take_in();
        let menus = [(world, ours), (&self.run.world, &theirs)].map(|(world, offers)| {
            let mut signs = Vec::from_iter(offers.iter().map(|it| Sign::of_offer(world, it)));
            signs.sort_by(|a, b| a.line.cmp(&b.line));
            signs
        });
        difference::first(world, [&menus[0], &menus[1]], &self.other.counterparts)
    }

    /// The picks of the tick that is next for it. As in a take, characters go by their names.
    fn picks(&self, world: &World, plan: &Plan) -> Vec<Move> {
        let tick = self.run.world.now();
        let namesake = |who: CharacterId| self.run.world.character(world.name(who)).unwrap_or(who);
        let moves = &plan.moves[plan.moves.partition_point(|it| it.tick < tick)..];
        let picks = moves.iter().filter_map(|it| match it.kind {
            MoveKind::Pick(turn, value) => {
                let kind = MoveKind::Pick(Turn { who: namesake(turn.who), ..turn }, value);
                Some(Move { tick: it.tick, kind })
            }
            MoveKind::Cue(_) => None,
        });
        picks.collect()
    }

    fn take_in(&mut self) {
        let Run { world, news, .. } = &mut self.run;
        news.events.extend(world.drain_events());
        self.signs[1].hear(world, &news.events);
        news.events.clear();
        news.marks.clear();
        news.faults.clear();
    }
}

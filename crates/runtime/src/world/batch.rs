//! A tick together with its changes to facts. Characters that cannot affect each other are then
//! run shard by shard, while each is in the processor's cache, and on several threads.

use std::fmt;

use super::{FactId, FieldId, World};
use crate::{
    Event, Matching, NoHost, Value, WorldError,
    machine::{Machine, Scratch, Write, primitive},
    store::{CharacterId, Lane, Loan, Phase, Shard, State},
};

/// With less to do than this for each worker, handing out the work costs more than it saves.
const LEAST_FOR_WORKER: usize = 256;

/// A piece of a tick.
pub type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Threads, such as those of a game's job system.
pub trait Workers {
    /// How many jobs can run at once.
    fn count(&self) -> usize;

    /// Runs every job, and returns when all are done.
    fn run(&self, jobs: Vec<Job<'_>>);
}

/// The caller's thread alone.
#[derive(Debug, Default, Clone, Copy)]
pub struct NoWorkers;

impl Workers for NoWorkers {
    fn count(&self) -> usize {
        1
    }

    fn run(&self, jobs: Vec<Job<'_>>) {
        jobs.into_iter().for_each(|job| job());
    }
}

/// Changes to facts, for [`World::tick_batch`]. Keep one from tick to tick, as it keeps its memory.
#[derive(Default)]
pub struct Batch {
    shards: Vec<Changes>,
    outboxes: Vec<Scratch>,
}

#[derive(Default)]
struct Changes {
    given: Vec<(FactId, FieldId, Value)>,
    /// The same, once they have been checked.
    writes: Vec<Write>,
}

impl Batch {
    /// Notes a call of [`World::set`]. One character's changes are made in the order given.
    #[inline]
    pub fn set(&mut self, fact: FactId, field: FieldId, value: impl Into<Value>) {
        // No world has such a character, so the tick will refuse it.
        let shard = fact.who.min(CharacterId(crate::MAX_CHARACTERS as u32)).shard().0 as usize;
        if shard >= self.shards.len() {
            self.shards.resize_with(shard + 1, Changes::default);
        }
        self.shards[shard].given.push((fact, field, value.into()));
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes: usize = self.shards.iter().map(|it| it.given.len()).sum();
        f.debug_struct("Batch").field("changes", &changes).finish()
    }
}

impl World {
    /// Makes a batch's changes, runs a tick with [`NoHost`], and gives `hear` all pending events.
    /// The result is that of [`set`](Self::set), [`tick`](Self::tick) and
    /// [`drain_events`](Self::drain_events), whatever the workers. It comes quicker if the world has
    /// no [`entanglement`](Self::entanglement), and the changes are all numbers and booleans.
    ///
    /// A change that is refused is left out, and the first such error is returned after the tick.
    pub fn tick_batch(
        &mut self,
        batch: &mut Batch,
        workers: &dyn Workers,
        hear: &mut dyn FnMut(Event),
    ) -> Result<(), WorldError> {
        let mut result = Ok(());
        if self.can_run_apart() && batch.shards.iter_mut().enumerate().all(|it| self.check(it)) {
            batch.shards.iter_mut().for_each(|it| it.given.clear());
            self.run_apart(batch, workers, hear);
        } else {
            for changes in &mut batch.shards {
                changes.writes.clear();
                for (fact, field, value) in changes.given.drain(..) {
                    result = result.and(self.set(fact, field, value));
                }
            }
        }
        self.tick(&mut NoHost);
        self.drain_events().for_each(hear);
        result
    }

    /// Why [`tick_batch`](Self::tick_batch) must run all characters together, if it must.
    pub fn entanglement(&mut self) -> Option<&'static str> {
        if let Some(why) = self.program.entanglement() {
            return Some(why);
        }
        let is_mingled =
            (self.state.is_mingled).unwrap_or_else(|| crate::image::is_mingled(self.view()));
        self.state.is_mingled = Some(is_mingled);
        let (state, scratch) = (&self.state, &self.scratch);
        let is_heard = scratch.journal.is_some()
            || scratch.observer.is_on()
            || scratch.survey.is_on()
            || scratch.meter.is_on()
            || scratch.tracing
            || !state.observed.is_empty();
        let reasons = [
            (is_mingled, "a character has been given another, or an object of the world's"),
            (!self.systems.is_empty() || scratch.in_system, "it has a system, such as the stage"),
            (is_heard, "it is being recorded, traced or observed"),
            (!state.orders.is_empty(), "an order has yet to take effect"),
            (state.settings.cast_budget.is_some(), "it has a budget for the cast"),
            (state.settings.matching == Matching::PlainScan, "it matches by plain scan"),
        ];
        reasons.into_iter().find_map(|(holds, why)| holds.then_some(why))
    }

    pub(super) fn can_run_apart(&mut self) -> bool {
        self.state.phase == Phase::Between && self.entanglement().is_none()
    }

    /// Turns a shard's changes into writes, and returns whether all of them are that simple.
    fn check(&self, (shard, changes): (usize, &mut Changes)) -> bool {
        changes.given.iter().all(|&(id, field, ref value)| {
            let Ok((fact, ty)) = self.locate(id, field) else { return false };
            let home = fact.object().map(|it| self.state.objects.shard_of(it));
            let word = primitive(value, ty).filter(|_| home == Some(Shard(shard as u32)));
            changes.writes.extend(word.map(|word| Write { fact, field: field.index, word }));
            word.is_some()
        })
    }

    /// Begins a tick, and gives each character its first turn.
    fn run_apart(&mut self, batch: &mut Batch, workers: &dyn Workers, hear: &mut dyn FnMut(Event)) {
        let count = self.state.characters.shard_count();
        batch.shards.resize_with(count as usize, Changes::default);
        self.with_machine(|machine| {
            if let Some(who) = machine.first_due() {
                machine.write_all(who.shard(), &mut batch.shards[who.shard().0 as usize].writes);
            }
            machine.begin_apart();
        });
        self.drain_events().for_each(&mut *hear);

        let loans = self.plan_loans(batch, workers.count());
        if !loans.is_empty() {
            self.run_loans(&loans, batch, workers);
        }
        // A worker stops early if the collector is due, so each shard is visited here too.
        let mut outboxes = loans.iter().zip(&mut batch.outboxes).peekable();
        for (shard, changes) in (0..count).map(Shard).zip(&mut batch.shards) {
            if let Some((_, outbox)) = outboxes.next_if(|it| it.0.shards.start == shard) {
                outbox.events.drain(..).for_each(&mut *hear);
            }
            if !changes.writes.is_empty() || self.state.awake.first_in(shard.members()).is_some() {
                self.with_machine(|machine| machine.settle_shard(shard, &mut changes.writes, true));
                self.drain_events().for_each(&mut *hear);
            }
        }
    }

    fn plan_loans(&self, batch: &Batch, workers: usize) -> Vec<Loan> {
        let shard_count = batch.shards.len();
        if workers.min(shard_count) < 2 {
            return Vec::new();
        }
        let work =
            self.state.awake.count() + batch.shards.iter().map(|it| it.writes.len()).sum::<usize>();
        let count = workers.min(shard_count).min(work / LEAST_FOR_WORKER);
        let border = |index: usize| Shard((shard_count * index).div_ceil(count) as u32);
        let loan = |index| Loan {
            shards: border(index)..border(index + 1),
            shard_count: shard_count as u32,
            lane: Lane { index, count },
        };
        (0..count).filter(|_| count > 1).map(loan).collect()
    }

    fn run_loans(&mut self, loans: &[Loan], batch: &mut Batch, workers: &dyn Workers) {
        let mut states: Vec<State> = loans.iter().map(|loan| self.state.lend(loan)).collect();
        batch.outboxes.resize_with(batch.outboxes.len().max(loans.len()), Scratch::default);
        let (program, mut rest) = (&*self.program, batch.shards.as_mut_slice());
        let mut jobs: Vec<Job<'_>> = Vec::new();
        for ((loan, state), outbox) in loans.iter().zip(&mut states).zip(&mut batch.outboxes) {
            let (first, end) = (loan.shards.start.0, loan.shards.end.0);
            let own = rest.split_off_mut(..(end - first) as usize).unwrap_or_default();
            jobs.push(Box::new(move || {
                let mut host = NoHost;
                let mut machine =
                    Machine::starting_as(Shard(first).first(), program, state, outbox, &mut host);
                let mut shards = (first..end).map(Shard).zip(own);
                shards.all(|(shard, it)| machine.settle_shard(shard, &mut it.writes, false));
                machine.finish();
            }));
        }
        workers.run(jobs);
        states.into_iter().zip(loans).for_each(|(state, loan)| self.state.take_back(state, loan));
    }
}

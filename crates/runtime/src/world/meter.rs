//! What each step and condition costs. Measuring changes nothing in a run but its speed.

use std::{ops::AddAssign, time::Duration};

use enabl_program::{ConditionId, Id, Program, StepId};

use super::World;
use crate::machine::Machine;

/// The work of a step or a condition, without that of the conditions which it has tested.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// How often it has taken a turn, or been tested.
    pub runs: u64,
    /// How many WMEs it has looked at.
    pub facts: u64,
    /// How long that took. Unlike the counts, this differs from run to run.
    pub time: Duration,
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.runs += other.runs;
        self.facts += other.facts;
        self.time += other.time;
    }
}

/// What a [`Cost`] is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Account {
    /// A step's turns.
    Step(StepId),
    /// A condition's tests.
    Condition(ConditionId),
}

#[derive(Debug)]
pub(crate) struct Meter {
    clock: fn() -> Duration,
    steps: Vec<Cost>,
    conditions: Vec<Cost>,
    /// What has been booked to others since the innermost account was opened.
    nested: Cost,
}

impl Meter {
    fn new(program: &Program, clock: fn() -> Duration) -> Self {
        Self {
            clock,
            steps: vec![Cost::default(); program.steps.len()],
            conditions: vec![Cost::default(); program.conditions.len()],
            nested: Cost::default(),
        }
    }

    /// Ids mean something else in another program.
    pub(super) fn start_over(&mut self, program: &Program) {
        *self = Self::new(program, self.clock);
    }

    fn book(&mut self, account: Account, whole: Cost) {
        let cost = match account {
            Account::Step(id) => &mut self.steps[id.index()],
            Account::Condition(id) => &mut self.conditions[id.index()],
        };
        *cost += Cost {
            runs: 1,
            facts: whole.facts.saturating_sub(self.nested.facts),
            time: whole.time.saturating_sub(self.nested.time),
        };
    }
}

impl World {
    /// Starts measuring [`costs`](Self::costs) afresh, or with `None` stops. The clock gives the time
    /// since any fixed moment. A reload starts afresh too, and forks are not measured.
    pub fn meter(&mut self, clock: Option<fn() -> Duration>) {
        self.scratch.meter.set(clock.map(|it| Meter::new(&self.program, it)));
    }

    /// The steps and conditions that have run while the [`meter`](Self::meter) was on.
    pub fn costs(&self) -> impl Iterator<Item = (Account, Cost)> {
        let all = self.scratch.meter.get().into_iter().flat_map(|meter| {
            let steps = (0..).map(|at| Account::Step(Id::new(at))).zip(&meter.steps);
            steps.chain((0..).map(|at| Account::Condition(Id::new(at))).zip(&meter.conditions))
        });
        all.filter(|it| it.1.runs > 0).map(|(account, &cost)| (account, cost))
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(crate) fn is_metered(&self) -> bool {
        self.scratch.meter.is_on()
    }

    #[inline(always)]
    pub(crate) fn metered<T>(&mut self, account: Account, run: impl FnOnce(&mut Self) -> T) -> T {
        if self.is_metered() { self.metering(account, run) } else { run(self) }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn metering<T>(&mut self, account: Account, run: impl FnOnce(&mut Self) -> T) -> T {
        let Some(meter) = self.scratch.meter.get_mut() else { return run(self) };
        let (mut outer, began) = (std::mem::take(&mut meter.nested), (meter.clock)());
        let probes = self.probes_left();
        let result = run(self);
        let facts = probes.saturating_sub(self.probes_left());
        if let Some(meter) = self.scratch.meter.get_mut() {
            let whole = Cost { runs: 1, facts, time: (meter.clock)().saturating_sub(began) };
            meter.book(account, whole);
            outer += whole;
            meter.nested = outer;
        }
        result
    }
}

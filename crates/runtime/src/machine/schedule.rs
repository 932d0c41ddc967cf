//! The order of events in a tick, and whose turn it is. The position is all in the state, so a
//! world can stop after any cycle.

use super::{Machine, RESTING};
use crate::{
    FUEL_PER_STEP, Matching,
    store::{CharacterId, Chore, Flags, NodeId, Phase, State, View, Watch},
};

/// The furthest that time can jump, which leaves the count room to go on.
const LAST_TICK: u64 = 1 << 62;

/// What counts as something to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    Any,
    /// Not the testing of invariants, which can only raise alerts and must not keep a run alive.
    Consequential,
}

impl Work {
    pub(crate) fn includes(self, state: &State, node: NodeId, watch: Watch) -> bool {
        self == Self::Any || !state.is_invariant_watch(node, watch)
    }
}

impl View<'_> {
    /// The first with a timer or a due act, or else `latest`; but nothing if there is work already.
    pub(crate) fn next_busy_tick(self, latest: u64) -> Option<u64> {
        if self.anyone_has_work(Work::Any) || !self.state.released.is_empty() {
            return None;
        }
        let due = self.state.due_acts.first().map(|(due, ..)| due);
        let deadlines = due.into_iter().chain(self.state.next_timer(Work::Any));
        Some(deadlines.fold(latest.min(LAST_TICK), u64::min))
    }

    fn has_work(self, who: CharacterId, work: Work) -> bool {
        let character = &self.state.characters[who];
        !character.ready.is_empty()
            || !character.chores.is_empty()
            || character.has_transients
            || self.due(who).any(|it| work.includes(self.state, it.node, it.watch))
    }

    fn anyone_has_work(self, work: Work) -> bool {
        let later =
            self.state.resting.iter().copied().chain(self.state.queue.iter().map(|it| it.0.1));
        let mut candidates = self.state.awake.iter().chain(later);
        candidates.any(|who| self.has_work(who, work))
    }

    /// Whether ticks alone can still make something happen.
    pub(crate) fn is_lively(self) -> bool {
        !self.state.due_acts.is_empty()
            || self.anyone_has_work(Work::Consequential)
            || self.state.next_timer(Work::Consequential).is_some()
    }
}

/// Heeds no step.
pub(super) fn ignore(_: View<'_>, _: NodeId) {}

impl Machine<'_> {
    pub(crate) fn begin_tick(&mut self) {
        self.state.phase = Phase::Begun;
        for who in self.state.resting.drain(..) {
            self.state.awake.insert(who);
        }
        self.poll_everything_if_scanning();
    }

    pub(crate) fn skip_idle_ticks(&mut self, latest: u64) {
        let Some(next) = self.view().next_busy_tick(latest) else { return };
        while let Some(review) = self.state.reviews.next_tick().filter(|&it| it < next) {
            self.state.tick = self.state.tick.max(review);
            self.hold_reviews();
        }
        self.state.tick = self.state.tick.max(next);
        self.wake_timers();
    }

    /// Runs the rest of the tick, and returns whether there was anything to do.
    pub(crate) fn complete_tick(&mut self) -> bool {
        self.sprints = self.state.settings.matching == Matching::Indexed
            && !self.scratch.tracing
            && !self.is_scrutinised();
        let had_work = self.advance();
        while had_work && self.advance() {}
        had_work
    }

    /// Runs cycles until one has something to tell the systems. The caller counts the last.
    pub(crate) fn advance_until_event(&mut self) -> bool {
        let told = self.scratch.events.len();
        while self.advance() {
            if self.scratch.events.len() > told {
                return true;
            }
            self.scratch.cycle = self.scratch.cycle.saturating_add(1);
        }
        false
    }

    /// Runs one decision cycle or ends one due act. Returns false instead when the tick is over.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        self.advance_heeding(&mut ignore)
    }

    /// The same, and `heed` hears of a step that is about to take its turn. It is generic so that
    /// a run without a debugger pays nothing for it.
    #[inline]
    pub(crate) fn advance_heeding(&mut self, heed: &mut impl FnMut(View<'_>, NodeId)) -> bool {
        if self.state.garbage.allowance < 0 {
            self.collect();
        }
        let advanced = self.next_event(heed);
        self.conclude();
        if advanced {
            self.poll_everything_if_scanning();
        } else {
            self.follow_round(None);
            self.hold_reviews();
            if self.state.settings.cast_budget.is_some() {
                self.end_rota();
            }
            self.state.tick += 1;
            self.state.phase = Phase::Between;
            // At once, so that no condition is ever taken for current at a time that it has not seen.
            self.wake_timers();
        }
        advanced
    }

    #[cold]
    pub(super) fn collect(&mut self) {
        self.follow_round(None);
        self.scratch.collector.collect(self.program, self.state);
    }

    #[inline]
    pub(super) fn poll_world(&mut self) {
        if self.state.awake.contains(CharacterId::WORLD) {
            self.state.awake.remove(CharacterId::WORLD);
            self.poll(CharacterId::WORLD, Watch::Test);
        }
    }

    #[inline]
    fn next_event(&mut self, heed: &mut impl FnMut(View<'_>, NodeId)) -> bool {
        self.poll_world();
        if self.state.ending.is_some() {
            return false;
        }
        // The first due act ends before anyone reacts to the tick's inputs.
        let begun = std::mem::replace(&mut self.state.phase, Phase::Settling) == Phase::Begun;
        (begun && self.end_due_act()) || self.settle_one(heed) || self.end_due_act()
    }

    /// Gives one cycle to the character whose turn it is. A turn lasts while it has work.
    #[inline]
    fn settle_one(&mut self, heed: &mut impl FnMut(View<'_>, NodeId)) -> bool {
        if let Some(budget) = self.state.settings.cast_budget {
            return self.settle_by_rota(budget, heed);
        }
        while let Some(who) = self.state.awake.next_from(self.state.turn) {
            if self.cycle(who, heed) {
                self.state.turn = who;
                return true;
            }
            self.state.awake.remove(who);
        }
        self.state.turn = CharacterId::WORLD;
        false
    }

    /// One decision cycle. Returns false if the character has nothing to do.
    #[inline]
    pub(super) fn cycle(
        &mut self,
        who: CharacterId,
        heed: &mut impl FnMut(View<'_>, NodeId),
    ) -> bool {
        let character = &mut self.state.characters[who];
        character.catch_up(self.state.tick);
        if character.counters.spent == RESTING {
            return false;
        }
        let testing = std::mem::replace(&mut character.testing, Watch::Test);
        let worked = if character.chores.is_empty() {
            let undisturbed = character.stale.is_empty() && !character.has_transients;
            let watches = !undisturbed && !self.state.has_atomic_step(who);
            (watches && self.poll(who, testing))
                || self.execute_next(who, heed)
                || (watches && testing != Watch::Test && self.poll(who, Watch::Test))
        } else {
            let chore = character.chores.remove(0);
            self.enter(chore.step());
            match chore {
                Chore::EndAct(step, outcome) => {
                    self.state.nodes[step].flags -= Flags::RUNNING;
                    self.end_step(step, outcome);
                }
                Chore::Contest(goal) => self.contest(goal),
            }
            true
        };
        if worked {
            self.charge(who, FUEL_PER_STEP);
        }
        worked
    }

    #[inline]
    fn poll_everything_if_scanning(&mut self) {
        if self.state.settings.matching == Matching::PlainScan {
            self.mark_everything_stale();
        }
    }
}

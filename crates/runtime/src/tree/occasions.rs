//! What starts a round of volition.
//!
//! A volition is a parallel behavior whose steps only an error ends: a wait for each nomination, one for the
//! end of an interaction if there are triggers, and the round itself. A wait that holds runs the
//! round within its own cycle, and a round looks only at the signals whose waits have woken.

use enabl_program::{ConditionId, Purity, Signal, StepId, StepKind, Volition};

use crate::{
    Account, Mark, Outcome,
    fault::Run,
    machine::Machine,
    store::{Flags, NodeId, View, Watch, Watcher},
};

/// One of a volition's waits.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'a> {
    wait: NodeId,
    pub(super) volition: &'a Volition,
    /// The volition's steps, of which the last is the round.
    steps: &'a [StepId],
    signal: Option<Signal>,
}

/// Goes along a volition's waits, in step with its nominations.
pub(super) struct WaitCursor<'a> {
    occasion: Occasion<'a>,
    next: Option<NodeId>,
    steps: std::slice::Iter<'a, StepId>,
}

impl<'a> WaitCursor<'a> {
    pub(super) fn of(view: View<'_>, occasion: Occasion<'a>) -> Self {
        let parent = view.state.nodes[occasion.wait].parent;
        let next = parent.and_then(|it| view.state.nodes[it].child);
        Self { occasion, next, steps: occasion.steps.iter() }
    }

    pub(super) fn next(&mut self, view: View<'_>) -> Tidings {
        let step = self.steps.next();
        let is_its = |&id: &NodeId| step.is_some_and(|it| it.0 == view.state.nodes[id].definition);
        // An error has ended the wait that is missing.
        let Some(id) = self.next.filter(is_its) else { return Tidings::Unknown };
        let node = &view.state.nodes[id];
        self.next = node.next;
        match node.flags & (Flags::IN_TREE | Flags::STALE_FIRST) {
            Flags::IN_TREE if id == self.occasion.wait => Tidings::JustFound,
            Flags::IN_TREE => Tidings::Quiet,
            _ => Tidings::Unknown,
        }
    }
}

/// What a wait can tell of its signal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tidings {
    /// It found no news, and nothing that it read has changed since.
    Quiet,
    /// It has started this round, and its findings still hold.
    JustFound,
    /// It has woken, or is gone. To look is never wrong.
    Unknown,
}

impl<'a> Machine<'a> {
    #[inline]
    pub(super) fn occasion(&self, watcher: Watcher) -> Option<Occasion<'a>> {
        let node = &self.state.nodes[watcher.node];
        if watcher.watch != Watch::Test || !node.is(Flags::VOLITION) {
            return None;
        }
        let behavior = &self.program.behaviors[self.program.steps[node.step()].behavior];
        let (round, waits) = behavior.steps.split_last()?;
        let StepKind::Deliberate(volition) = &self.program.steps[*round].kind else { return None };
        let position = waits.iter().position(|&it| it == node.step())?;
        let signal = volition.nominations.get(position).and_then(|it| it.signal);
        Some(Occasion { wait: watcher.node, volition, steps: &behavior.steps, signal })
    }

    /// Tests one of a volition's waits, and returns whether that had an effect.
    pub(super) fn check_occasion(&mut self, occasion: Occasion<'a>, test: ConditionId) -> bool {
        let (sensed, wait) = (self.sense_for(test), occasion.wait);
        let has_come = self.await_occasion(occasion, test, sensed);
        let has_come = self.or_report(has_come);
        if self.is_observed() {
            self.trace_occasion(wait, test, has_come == Some(true));
        }
        match has_come {
            Some(true) => self.hold_round(occasion),
            Some(false) => return self.analysis.condition_purity[test] != Purity::Pure,
            None => self.end_step(wait, Outcome::Failed),
        }
        true
    }

    /// Whether it has come. A signal's wait stays subscribed, as it has read all that it depends on.
    pub(super) fn await_occasion(
        &mut self,
        occasion: Occasion<'a>,
        test: ConditionId,
        sensed: bool,
    ) -> Run<bool> {
        let watcher = Watcher { node: occasion.wait, watch: Watch::Test };
        let is_pure = self.analysis.condition_purity[test] == Purity::Pure;
        self.watch(watcher, is_pure, |machine| {
            if sensed {
                machine.note_next_tick();
            }
            let has_come = match occasion.signal {
                Some(signal) => machine.metered(Account::Condition(test), |it| it.has_news(signal)),
                None => machine.holds_with(test, &[]),
            };
            let waits = has_come.as_ref().is_ok_and(|it| !it || occasion.signal.is_some());
            (has_come, waits)
        })
    }

    fn hold_round(&mut self, occasion: Occasion<'a>) {
        let Some(&round) = occasion.steps.last() else { return };
        self.enter(occasion.wait);
        self.context.step = Some(round);
        self.mark(self.context.who, Mark::Reached(round));
        let is_complete = self.metered(Account::Step(round), |it| it.deliberate(occasion));
        // An error may have left signals unused, which call for another round.
        let is_settled = is_complete && occasion.signal.is_some();
        if !is_settled && self.state.nodes[occasion.wait].is(Flags::IN_TREE) {
            self.state.mark_stale(Watcher { node: occasion.wait, watch: Watch::Test });
        }
    }
}

//! Looks a tree over for waits that hang and steps that starve.
//!
//! A character is reviewed when some step's patience runs out. If that finds nothing and nothing
//! is pending, it is left alone until it does something, so an idle one still costs nothing.

use std::num::NonZeroU64;

use enabl_program::{
    BehaviorId, BehaviorKind, CodeId, Modifiers, Native, Op, Program, Purity, StepId, StepKind,
};
use rustc_hash::FxHashSet;

use crate::{
    Alert, AlertKind, EventKind,
    machine::Machine,
    store::{CharacterId, Flags, NodeId, State, View},
};

impl State {
    /// Notes that a step begins to wait, or to be ready or suspended.
    #[inline(always)]
    pub(super) fn stamp(&mut self, step: NodeId) {
        let node = &mut self.nodes[step];
        node.since = self.tick as u32;
        node.flags -= Flags::ALERTED;
    }

    /// The tick of a node's last [`stamp`](Self::stamp), or of a behavior's start.
    pub(crate) fn since(&self, node: NodeId) -> u64 {
        let age = (self.tick as u32).wrapping_sub(self.nodes[node].since);
        self.tick.saturating_sub(age.into())
    }

    fn patience_ticks(&self) -> u64 {
        self.settings.patience_ms.get().div_ceil(self.settings.tick_ms.get()).into()
    }

    #[inline(always)]
    pub(crate) fn review_later(&mut self, who: CharacterId) {
        if self.characters[who].review.is_none() {
            self.review_at(who, self.tick + self.patience_ticks());
        }
    }

    #[inline(never)]
    fn review_at(&mut self, who: CharacterId, tick: u64) {
        self.characters[who].review = NonZeroU64::new(tick);
        self.reviews.insert((tick, who));
    }

    /// Whether a step is in a state that it may be left in for too long.
    fn is_pending(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        if node.is(Flags::BEHAVIOR | Flags::ALERTED | Flags::THROUGH | Flags::ASLEEP) {
            false
        } else if node.is(Flags::SUSPENDED) {
            // The alert is for the topmost of those held, in the character that holds it.
            node.parent.is_some_and(|parent| !self.nodes[parent].is(Flags::SUSPENDED))
                && self.is_held_locally(id)
        } else {
            let waits = node.flags.contains(Flags::WAITS | Flags::WATCHED);
            node.is(Flags::READY) || (waits && !node.is(Flags::TIMED))
        }
    }
}

impl Machine<'_> {
    /// Ends a tick with the reviews that are due.
    #[inline]
    pub(crate) fn hold_reviews(&mut self) {
        while let Some(&(due, who)) = self.state.reviews.first()
            && due <= self.state.tick
        {
            self.state.reviews.pop_first();
            self.state.characters[who].review = None;
            if self.state.ending.is_none() {
                self.review(who);
            }
        }
    }

    fn pending_steps(&self, who: CharacterId) -> Vec<NodeId> {
        let nodes =
            self.state.characters[who].root.into_iter().flat_map(|it| self.state.subtree(it));
        nodes.filter(|&it| self.state.is_pending(it)).collect()
    }

    fn review(&mut self, who: CharacterId) {
        let (now, patience) = (self.state.tick, self.state.patience_ticks());
        let due = |step| self.state.since(step) + patience;
        let (overdue, others): (Vec<_>, Vec<_>) =
            self.pending_steps(who).into_iter().partition(|&step| due(step) <= now);
        if let Some(next) = others.into_iter().map(due).min() {
            self.state.review_at(who, next);
        }
        for step in overdue {
            let (name, time) = (self.name_of(who), self.seconds_since(step));
            let alert = if self.state.nodes[step].is(Flags::SUSPENDED | Flags::READY) {
                let starves = self.view().others_run(who, patience).then(|| self.starvation(step));
                starves.map(|how| (AlertKind::Starved, format!("{name}'s {how} for {time}")))
            } else {
                let what = self.view().hang(step);
                what.map(|it| (AlertKind::Hang, format!("{name} has waited {time} here, {it}")))
            };
            if let Some((kind, message)) = alert {
                self.state.nodes[step].flags |= Flags::ALERTED;
                self.alert(step, kind, message);
            }
        }
    }

    /// Reports the waits that would hang if no more input came. It changes nothing.
    pub(crate) fn raise_pending_hangs(&mut self) {
        for who in self.state.characters.ids() {
            for step in self.pending_steps(who) {
                let waits = !self.state.nodes[step].is(Flags::SUSPENDED | Flags::READY);
                if let Some(what) = self.view().hang(step).filter(|_| waits) {
                    let message = format!("{} is left waiting here, {what}", self.name_of(who));
                    self.alert(step, AlertKind::Hang, message);
                }
            }
        }
    }

    fn starvation(&self, step: NodeId) -> String {
        let title = self.task(step).title;
        let title = title.strip_prefix("the ").unwrap_or(&title);
        match self.holder(step, false) {
            Some(crate::Halt::Conflict { rival, .. }) => {
                format!("{title} has been kept suspended by {rival}")
            }
            Some(_) => format!("{title} has been kept suspended"),
            None => format!("{title} has been ready, while more urgent steps took every turn,"),
        }
    }

    fn seconds_since(&self, step: NodeId) -> String {
        let ticks = self.state.tick - self.state.since(step);
        format!("{} s", ticks as f64 * f64::from(self.state.settings.tick_ms.get()) / 1000.0)
    }

    fn alert(&mut self, step: NodeId, kind: AlertKind, message: String) {
        let node = self.state.nodes[step];
        let (span, stack) = (self.program.steps[node.step()].span, self.stack(Some(step)));
        self.emit(node.owner, EventKind::Alert(Box::new(Alert { kind, message, span, stack })));
    }
}

impl View<'_> {
    /// Whether a character is busy, or has got on with something within the patience.
    fn others_run(self, who: CharacterId, patience: u64) -> bool {
        let (state, character) = (self.state, &self.state.characters[who]);
        let mut nodes = character.root.into_iter().flat_map(|root| state.subtree(root));
        !character.acts.is_empty()
            || !character.ready.is_empty()
            || nodes.any(|node| state.since(node) + patience > state.tick)
    }

    /// What a wait leaves unfinished, unless it is idle by design.
    ///
    /// It looks up through blocks and through the sequences that called it. A persistent step, a
    /// spawned goal and a goal of a named parallel behavior each open an activity of their own.
    fn hang(self, wait: NodeId) -> Option<&'static str> {
        let (program, state) = (self.program, self.state);
        let mut step = wait;
        loop {
            let node = &state.nodes[step];
            match state.extra(step) {
                Some(extra) if !extra.victims.is_empty() => return Some("holding up other steps"),
                Some(extra) if !extra.team.is_empty() => return Some("in a joint behavior"),
                _ => {}
            }
            let is_optional = step == wait && node.modifiers.intersects(Modifiers::UNCOUNTED);
            if is_optional || node.is(Flags::ROUND | Flags::SPAWNED) {
                return None;
            }
            let behavior = &state.nodes[node.parent?];
            let (definition, goal) = (&program.behaviors[behavior.behavior()], behavior.parent?);
            let has_acted = if definition.kind == BehaviorKind::Sequential {
                may_act(program, definition.steps.iter().take(behavior.progress as usize))
            } else if program.steps[node.step()].kind.goal().is_some() {
                definition.frame_owner?;
                false
            } else if self.races_busy_goal(step) {
                return None;
            } else {
                let beside = definition.steps.iter().filter(|&&it| {
                    it != node.step()
                        && !program.steps[it].modifiers.intersects(Modifiers::ANY_PERSISTENCE)
                });
                definition.entry != Some(node.step()) && may_act(program, beside)
            };
            if has_acted {
                return Some("after acting");
            }
            step = goal;
        }
    }

    /// Whether a step only stands by to end a goal that is still at work, as in "patrol until".
    fn races_busy_goal(self, step: NodeId) -> bool {
        let state = self.state;
        let Some(fork) = state.nodes[step].parent else { return false };
        let mut below_goals = state.children(fork).flat_map(|it| state.subtree(it).skip(1));
        state.nodes[fork].progress + 1 >= state.nodes[fork].needed
            && below_goals.any(|it| state.nodes[it].is(Flags::RUNNING))
    }
}

/// Whether any of the steps can perform an act, or change what others see.
fn may_act<'p>(program: &'p Program, steps: impl Iterator<Item = &'p StepId>) -> bool {
    let (mut pending, mut seen) = (Vec::from_iter(steps), FxHashSet::default());
    while let Some(&step) = pending.pop() {
        let kind = &program.steps[step].kind;
        let behaviors: Vec<BehaviorId> = match *kind {
            StepKind::Act { .. } | StepKind::RunRules { .. } | StepKind::ExecuteParallel { .. } => {
                return true;
            }
            StepKind::Mental(code) if changes_something(program, code) => return true,
            StepKind::Block(body) | StepKind::Choose { options: body, .. } => vec![body],
            StepKind::If { then, otherwise, .. } => otherwise.into_iter().chain([then]).collect(),
            StepKind::Goal { goal, .. } => program.goals[goal].candidates.clone(),
            _ => continue,
        };
        let new = behaviors.into_iter().filter(|&it| seen.insert(it));
        pending.extend(new.flat_map(|it| &program.behaviors[it].steps));
    }
    false
}

/// Printing and a behavior's own variables do not count.
fn changes_something(program: &Program, code: CodeId) -> bool {
    use Native::{Print, PrintEmptyLine, PrintFormat, PrintLine};
    program.code[code].ops.iter().any(|op| match *op {
        Op::StoreVariable { .. } | Op::StoreGlobal { .. } | Op::StoreMember { .. } => true,
        Op::SetField { .. } | Op::SetElement { .. } => true,
        Op::Native { native: Print | PrintLine | PrintEmptyLine | PrintFormat, .. } => false,
        Op::Native { native, .. } => native.purity() == Purity::Effect,
        Op::Host { function, .. } => program.host_functions[function].purity == Purity::Effect,
        Op::Call { code, .. } => program.analysis().code_purity[code] == Purity::Effect,
        _ => false,
    })
}

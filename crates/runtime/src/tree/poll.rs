//! Tests the waiting conditions that may have changed: success tests, context conditions, success
//! conditions and endings.

use std::cmp::Reverse;

use enabl_program::{Builtin, ConditionId, EndingId, Place, Purity};

use crate::{
    EventKind, Outcome,
    fault::Run,
    machine::{Machine, Registers},
    store::{CharacterId, Flags, NodeId, Read, Stale, View, Watch, Watcher},
};

impl View<'_> {
    /// The condition that a watcher waits on.
    #[inline(always)]
    fn condition(self, watcher: Watcher) -> Option<ConditionId> {
        let node = &self.state.nodes[watcher.node];
        match watcher.watch {
            _ if node.is(Flags::THROUGH) => None,
            Watch::Test => self.program.steps[node.step()].success_test,
            Watch::Context => self.program.behaviors[node.behavior()].context_condition,
            Watch::Success => self.program.behaviors[node.behavior()].success_condition,
            Watch::Round => None,
        }
    }

    fn watches_endings(self, watcher: Watcher) -> bool {
        watcher.watch == Watch::Context
            && self.state.nodes[watcher.node].owner == CharacterId::WORLD
    }

    /// Whether a watcher has a condition, and one that can be run again without a trace.
    pub(crate) fn is_repeatable(self, watcher: Watcher) -> bool {
        let is_pure =
            |condition| self.program.analysis().condition_purity[condition] == Purity::Pure;
        if self.watches_endings(watcher) {
            let (mut endings, is_in_play) = (self.program.endings.values(), self.state.in_play());
            return endings.all(|it| !is_in_play(it.scene) || is_pure(it.condition));
        }
        self.watches_invariants(watcher) || self.condition(watcher).is_some_and(is_pure)
    }

    /// A node's repeatable watchers that are not stale.
    fn repeatable_watchers(self, node: NodeId) -> [Option<Watcher>; 2] {
        self.state.nodes[node].watches().map(|watch| {
            let is_stale = self.state.nodes[node].is(watch.stale_flag());
            Some(Watcher { node, watch }).filter(|&it| !is_stale && self.is_repeatable(it))
        })
    }

    /// The conditions that a character must test.
    pub(crate) fn due(self, who: CharacterId) -> impl Iterator<Item = Stale> {
        self.state.characters[who].stale.iter().copied().filter(move |&it| self.is_due(who, it))
    }

    pub(crate) fn first_stale(self, who: CharacterId) -> Option<NodeId> {
        self.due(who).min_by_key(|stale| stale.turn()).map(|stale| stale.node)
    }

    #[inline]
    fn is_due(self, who: CharacterId, stale: Stale) -> bool {
        let node = &self.state.nodes[stale.node];
        node.is(stale.watch.stale_flag())
            && (node.owner, node.serial) == (who, stale.serial)
            && !(stale.watch == Watch::Test && node.is_deaf())
    }
}

impl Machine<'_> {
    /// Tests a character's stale conditions of the kind `from` and later ones, until one has an
    /// effect, and returns whether one had.
    pub(crate) fn poll(&mut self, who: CharacterId, from: Watch) -> bool {
        while let Some(watcher) = self.take_stale(who, from) {
            self.enter(watcher.node);
            let had_effect = match self.view().condition(watcher) {
                Some(condition) => match self.occasion(watcher) {
                    Some(occasion) => self.check_occasion(occasion, condition),
                    None => self.check(watcher, condition),
                },
                None if self.view().watches_invariants(watcher) => {
                    self.check_invariants(watcher);
                    false
                }
                None => self.view().watches_endings(watcher) && self.check_endings(watcher),
            };
            if had_effect {
                self.state.characters[who].testing = watcher.watch;
                return true;
            }
        }
        from == Watch::Test && self.delete_transients(who)
    }

    /// The next condition to test.
    #[inline]
    fn take_stale(&mut self, who: CharacterId, from: Watch) -> Option<Watcher> {
        let character = &mut self.state.characters[who];
        if !std::mem::replace(&mut character.stale_is_sorted, true) {
            character.stale.sort_by_key(|stale| Reverse(stale.turn()));
        }
        loop {
            let list = &mut self.state.characters[who].stale;
            let stale = list.remove(list.partition_point(|it| it.watch >= from).checked_sub(1)?);
            if self.view().is_due(who, stale) {
                self.state.nodes[stale.node].flags -= stale.watch.stale_flag() | Flags::UNTESTED;
                return Some(Watcher { node: stale.node, watch: stale.watch });
            }
        }
    }

    fn check(&mut self, watcher: Watcher, condition: ConditionId) -> bool {
        let sensed = self.sense_for(condition);
        let pure = self.analysis.condition_purity[condition] == Purity::Pure;
        let mut rebound = false;
        let holds = self.with_registers(|machine, registers| {
            let holds = machine.evaluate(watcher, condition, sensed, registers)?;
            if holds {
                let condition = &machine.program.conditions[condition];
                rebound = condition
                    .commits
                    .iter()
                    .any(|&(at, place)| machine.peek(place) != registers[at]);
                machine.commit(condition, registers);
            }
            Ok(holds)
        });
        let holds = self.or_report(holds);
        let node = watcher.node;
        if self.is_observed() && self.state.nodes[node].is(Flags::IN_TREE) {
            self.trace_poll(watcher, condition, holds);
        }
        match (watcher.watch, holds) {
            _ if !self.state.nodes[node].is(Flags::IN_TREE) => {}
            (Watch::Context, Some(true)) => {
                self.guard_bindings(watcher, condition, pure);
                return rebound || !pure;
            }
            (Watch::Test, Some(false)) => {
                self.note_whether_timed(node);
                return !pure;
            }
            (Watch::Success, Some(false)) => return !pure,
            (Watch::Test, Some(true)) => self.end_step(node, Outcome::Succeeded),
            (Watch::Test, None) => self.end_step(node, Outcome::Failed),
            (Watch::Success, Some(true)) => self.succeed_behavior(node),
            _ => self.fail_behavior(node),
        }
        true
    }

    /// A wait for a set time is no hang, so its patience counts from when that time has passed.
    #[inline]
    fn note_whether_timed(&mut self, step: NodeId) {
        let node = &mut self.state.nodes[step];
        if node.is(Flags::TIMED) != self.has_deadline {
            node.flags.toggle(Flags::TIMED);
            if !self.has_deadline {
                self.state.review_later(self.context.who);
                self.state.stamp(step);
            }
        }
    }

    /// Runs a watcher's condition, and subscribes it to what it read unless its wait is over.
    #[inline]
    fn evaluate(
        &mut self,
        watcher: Watcher,
        condition: ConditionId,
        sensed: bool,
        registers: &mut Registers,
    ) -> Run<bool> {
        let pure = self.analysis.condition_purity[condition] == Purity::Pure;
        self.watch(watcher, pure, |machine| {
            if sensed {
                machine.note_next_tick();
            }
            let holds = machine.holds(condition, registers);
            let waits =
                holds.as_ref().is_ok_and(|&holds| holds == (watcher.watch == Watch::Context));
            (holds, waits)
        })
    }

    /// A context condition assigns its bindings at every poll, so a step that overwrites one must
    /// have it run again.
    fn guard_bindings(&mut self, watcher: Watcher, condition: ConditionId, pure: bool) {
        let node = self.state.nodes[watcher.node];
        if node.is(watcher.watch.stale_flag()) {
            return;
        }
        for &(_, place) in &self.program.conditions[condition].commits {
            match place {
                Place::Local(index) if pure => {
                    self.state.subscribe(watcher, Read::Local(node.frame, index))
                }
                Place::Local(index) => {
                    self.state.subscribe_and_keep(watcher, Read::Local(node.frame, index))
                }
                Place::Variable(_) | Place::Global(_) => {}
            }
        }
    }

    /// The endings whose conditions have a fault, up to the first that holds, and that one.
    fn evaluate_endings(&mut self, watcher: Watcher) -> Vec<(EndingId, Run<bool>)> {
        self.watch(watcher, self.view().is_repeatable(watcher), |machine| {
            let (mut results, is_in_play) = (Vec::new(), machine.state.in_play());
            for (id, ending) in machine.program.endings.iter() {
                if !is_in_play(ending.scene) {
                    continue;
                }
                let holds = match machine.holds_with(ending.condition, &[]) {
                    Ok(false) => continue,
                    holds => holds,
                };
                let reached = holds.is_ok();
                results.push((id, holds));
                if reached {
                    return (results, false);
                }
            }
            (results, true)
        })
    }

    fn check_endings(&mut self, watcher: Watcher) -> bool {
        for (ending, holds) in self.evaluate_endings(watcher) {
            if self.or_report(holds) == Some(true) {
                self.reach(ending);
                return true;
            }
        }
        false
    }

    fn reach(&mut self, ending: EndingId) {
        self.check_stale_invariants();
        self.state.ending = Some(ending);
        if self.is_observed() {
            self.trace_ending(ending);
        }
        for who in self.state.characters.ids() {
            while let Some(act) = self.state.characters[who].acts.first() {
                self.abort_act(act.step);
            }
        }
        self.conclude();
        self.emit(CharacterId::WORLD, EventKind::Ending(ending));
    }

    /// Deletes the `TransientWME`s, now that every waiting condition has had a look at them.
    fn delete_transients(&mut self, who: CharacterId) -> bool {
        let character = &mut self.state.characters[who];
        if !std::mem::take(&mut character.has_transients) {
            return false;
        }
        let memory = character.memory;
        self.enter_character(who);
        let transients = self.view().facts_of(memory, Builtin::Transient.id());
        transients.iter().for_each(|&fact| self.delete_fact(memory, fact));
        !transients.is_empty()
    }

    pub(crate) fn mark_everything_stale(&mut self) {
        for node in Vec::from_iter(self.state.nodes_in_trees()) {
            for watcher in self.view().repeatable_watchers(node).into_iter().flatten() {
                self.state.mark_stale(watcher);
            }
        }
    }

    /// Finds again what the waiting conditions of a loaded world subscribe to, by running them.
    /// The program must be the one that it was saved from, so that none has a new result.
    pub(crate) fn resubscribe(&mut self) {
        self.resubscribe_nodes(&Vec::from_iter(self.state.nodes_in_trees()));
    }

    pub(crate) fn resubscribe_nodes(&mut self, nodes: &[NodeId]) {
        for &node in nodes {
            let who = self.state.nodes[node].owner;
            let made = self.state.characters[who].counters.records;
            for watcher in self.view().repeatable_watchers(node).into_iter().flatten() {
                self.resubscribe_watcher(watcher);
            }
            // An exception that a condition catches must leave no trace.
            self.state.characters[who].counters.records = made;
        }
    }

    fn resubscribe_watcher(&mut self, watcher: Watcher) {
        self.enter_character(self.state.nodes[watcher.node].owner);
        self.context = self.context_of(watcher.node);
        let Some(condition) = self.view().condition(watcher) else {
            return match watcher.watch {
                Watch::Context => _ = self.evaluate_endings(watcher),
                _ => _ = self.evaluate_invariants(watcher),
            };
        };
        if let Some(occasion) = self.occasion(watcher) {
            _ = self.await_occasion(occasion, condition, false);
            return;
        }
        let holds =
            self.with_registers(|machine, it| machine.evaluate(watcher, condition, false, it));
        if watcher.watch == Watch::Context && holds.is_ok_and(|holds| holds) {
            self.guard_bindings(watcher, condition, true);
        }
    }
}

//! Success and failure, and taking nodes out of a tree.

use enabl_program::{BehaviorId, BehaviorKind, Builtin, MemoryRef, Modifiers, StepId};

use crate::{
    EventKind, Outcome,
    fault::Run,
    machine::Machine,
    store::{CharacterId, ExtraId, Flags, Node, NodeId, Ref, State, Watch, Watcher},
};

impl Machine<'_> {
    /// Succeeds or fails a step, with all that follows above it.
    pub(crate) fn end_step(&mut self, mut step: NodeId, mut outcome: Outcome) {
        while let Some(behavior) = self.close_step(step, outcome) {
            let Some(goal) = self.close_behavior(behavior) else { break };
            (step, outcome) = (goal, Outcome::Succeeded);
        }
    }

    pub(super) fn succeed_behavior(&mut self, behavior: NodeId) {
        if let Some(goal) = self.close_behavior(behavior) {
            self.end_step(goal, Outcome::Succeeded);
        }
    }

    /// Removes a behavior, and leaves its goal to choose among the rest.
    pub(super) fn fail_behavior(&mut self, behavior: NodeId) {
        let node = &self.state.nodes[behavior];
        let (Some(goal), position) = (node.parent, node.failed) else {
            return self.clear_root(behavior);
        };
        self.trace_upset(goal);
        self.remove(behavior);
        self.state.record_failure(goal, position);
        self.refresh(goal);
    }

    /// Ends one step. Returns its behavior if that has now succeeded.
    #[inline(always)]
    fn close_step(&mut self, id: NodeId, outcome: Outcome) -> Option<NodeId> {
        let step = &self.state.nodes[id];
        let behavior = step.parent.filter(|_| step.is(Flags::IN_TREE))?;
        let (definition, modifiers) = (step.step(), step.modifiers);
        if step.extra.is_some()
            || self.scratch.tracing
            || self.program.steps[definition].post.is_some()
        {
            if outcome == Outcome::Succeeded && self.waits_for_team(id) {
                self.stand_by(id);
                return None;
            }
            self.announce_end(id, outcome);
        }

        let succeeded =
            outcome == Outcome::Succeeded || modifiers.contains(Modifiers::IGNORE_FAILURE);
        let repeats = if succeeded { Modifiers::WHEN_SUCCEEDS } else { Modifiers::WHEN_FAILS };
        if modifiers.intersects(Modifiers::PERSISTENT | repeats) {
            self.reset(id);
            return None;
        }

        let node = &mut self.state.nodes[behavior];
        let parent = &self.program.behaviors[node.behavior()];
        let counted = !modifiers.intersects(Modifiers::UNCOUNTED);
        let is_entry = parent.entry == Some(definition);
        if node.is(Flags::THROUGH) {
            self.remove(id);
            None
        } else if !succeeded && counted && (is_entry || parent.kind != BehaviorKind::Collection) {
            if self.is_observed() {
                self.trace_failure(id, behavior);
            }
            self.fail_behavior(behavior);
            None
        } else if is_entry {
            self.remove(id);
            self.start_steps(behavior).then_some(behavior)
        } else if parent.kind == BehaviorKind::Sequential {
            node.progress += 1;
            let Some(&next) = parent.steps.get(node.progress as usize) else {
                self.remove(id);
                return Some(behavior);
            };
            self.replace_step(id, behavior, next);
            None
        } else {
            node.progress += u32::from(counted);
            let done = counted && node.progress >= node.needed;
            if done && self.is_observed() {
                self.trace_last_needed(id, behavior);
            }
            self.remove(id);
            done.then_some(behavior)
        }
    }

    /// Tells a step's team, the trace and the memory that it posts to of its outcome.
    fn announce_end(&mut self, id: NodeId, outcome: Outcome) {
        self.disband(id, outcome);
        let step = self.state.nodes[id];
        if self.scratch.tracing {
            self.emit(step.owner, EventKind::StepEnded(step.step(), outcome));
        }
        if let Some(memory) = self.program.steps[step.step()].post {
            let posted =
                self.within(self.context_of(id), |machine| machine.post(id, memory, outcome));
            self.or_report(posted);
        }
    }

    /// Moves a sequential behavior on from one step to the next.
    #[inline(always)]
    fn replace_step(&mut self, old: NodeId, behavior: NodeId, next: StepId) {
        if let Some(child) = self.state.nodes[old].child {
            self.remove(child);
        }
        let is_seen = self.analysis.reflects
            && (self.state.nodes[behavior].is_exposed
                || !self.program.steps[next].properties.is_empty());
        if is_seen || self.state.nodes[old].is_entangled() {
            self.remove(old);
            self.add_step(behavior, next);
        } else {
            self.reuse_step(old, behavior, next);
        }
    }

    /// Takes in a behavior's success. Returns its goal if that succeeds now.
    #[inline(always)]
    fn close_behavior(&mut self, behavior: NodeId) -> Option<NodeId> {
        let node = &self.state.nodes[behavior];
        if !node.is(Flags::IN_TREE) {
            return None;
        }
        let Some(goal) = node.parent else {
            self.clear_root(behavior);
            return None;
        };
        if node.is(Flags::REPEATS) {
            self.remove(behavior);
            self.refresh(goal);
            return None;
        }
        if self.state.nodes[goal].extra.is_some() && self.waits_for_team(goal) {
            self.linger(goal, behavior);
            return None;
        }
        Some(goal)
    }

    /// The root stays when it is through, to receive goals.
    fn clear_root(&mut self, root: NodeId) {
        while let Some(step) = self.state.nodes[root].child {
            self.remove(step);
        }
        let root = &mut self.state.nodes[root];
        (root.progress, root.needed) = (0, 0);
    }

    pub(crate) fn uproot_tree(&mut self, who: CharacterId) {
        if let Some(root) = self.state.characters[who].root.take() {
            if self.is_observed() {
                self.trace_removal(root);
            }
            self.remove(root);
        }
    }

    /// Takes a step back to before it ran.
    pub(super) fn reset(&mut self, step: NodeId) {
        self.disband(step, Outcome::Failed);
        if let Some(behavior) = self.state.nodes[step].child {
            self.remove(behavior);
        }
        self.drop_act(step);
        let node = &mut self.state.nodes[step];
        (node.failed, node.progress) = (0, 0);
        node.flags -= Flags::DISBANDED | Flags::THROUGH | Flags::DELEGATED;
        if let Some(extra) = node.extra {
            self.state.extras[extra].failed.clear();
        }
        self.next_round(step);
        self.state.stamp(step);
        if self.state.nodes[step].is(Flags::ASLEEP) {
            self.state.review_if_pending(step);
        }
        self.trace_reset(step);
        if self.program.steps[self.state.nodes[step].step()].success_test.is_some() {
            self.state.mark_stale(Watcher { node: step, watch: Watch::Test });
        }
        self.refresh(step);
        self.node_changed(step);
        self.settle_suspensions();
    }

    /// Removes a node and all below it, children first and in the order of their steps.
    pub(super) fn remove(&mut self, top: NodeId) {
        let mut id = top;
        loop {
            let node = &self.state.nodes[id];
            if let Some(child) = node.child {
                id = child;
                continue;
            }
            let parent = node.parent;
            if node.is_entangled() {
                self.disentangle(id);
            }
            self.dispose(id);
            match parent {
                Some(parent) if id != top => id = parent,
                _ => break,
            }
        }
        if !self.scratch.unsettled.is_empty() {
            self.settle_suspensions();
        }
    }

    /// Aborts a step's act if it is running, and forgets what was yet to be done about the step.
    #[inline]
    fn drop_act(&mut self, step: NodeId) {
        let node = &self.state.nodes[step];
        if node.is(Flags::RUNNING | Flags::CONTENDS | Flags::CLAIMS) {
            let who = node.owner;
            self.abort_act(step);
            self.state.nodes[step].flags -= Flags::RUNNING;
            self.state.characters[who].chores.retain(|chore| chore.step() != step);
        }
    }

    /// Makes everything outside the tree forget a node.
    #[inline(never)]
    fn disentangle(&mut self, id: NodeId) {
        self.leave_round(id);
        let Node { flags, owner, parent, .. } = self.state.nodes[id];
        if flags.contains(Flags::READY) {
            self.state.make_unready(id);
        }
        self.drop_act(id);
        if flags.intersects(Flags::CONTENDS | Flags::ATOMIC) {
            let character = &mut self.state.characters[owner];
            if flags.contains(Flags::CONTENDS) {
                character.rare_mut().contenders.retain(|it| *it != id);
            }
            character.atomic.take_if(|atomic| *atomic == id);
        }
        if flags.contains(Flags::CLAIMS) {
            self.unlist_claims(id);
        }
        if flags.contains(Flags::BEGUN) {
            self.schedule_cleanup(id);
        }
        if self.state.nodes[id].extra.is_some() {
            self.disband(id, Outcome::Failed);
            self.leave_conflicts(id);
        }
        // Its team may have been held for the resources that it lacked.
        self.scratch.unsettled.extend(parent.filter(|_| flags.contains(Flags::CLAIMS)));
        self.state.unsubscribe_all(id);
    }

    /// Takes out a node that has no children, and frees it with its variables.
    #[inline(always)]
    fn dispose(&mut self, id: NodeId) {
        let Node { flags, definition, owner, frame, is_exposed, .. } = self.state.nodes[id];
        self.state.characters[owner].tree_size -= 1;
        self.state.detach(id);
        if flags.contains(Flags::BEHAVIOR) {
            let behavior = BehaviorId(definition);
            let length = self.program.behaviors[behavior].variables.len();
            if length > 0 && self.analysis.frame_escapes[behavior] {
                self.state.garbage.frames.push((frame, length));
                self.state.garbage.allowance -= 1;
            } else {
                self.state.slots.free(frame, length, &mut self.state.topics);
            }
        }
        if self.analysis.reflects {
            self.conceal(id);
        }
        if is_exposed { self.state.retire(id) } else { self.state.free_node(id) }
    }

    /// Leaves the record of a step that has ended.
    fn post(&mut self, step: NodeId, memory: MemoryRef, outcome: Outcome) -> Run<()> {
        let node = self.state.nodes[step];
        let class = match self.view().node_class(step) {
            Builtin::PrimitiveStep => Builtin::CompletedAct,
            Builtin::GoalStep => Builtin::CompletedGoal,
            Builtin::ConditionalStep => Builtin::CompletedConditionalStep,
            Builtin::WaitStep => Builtin::CompletedWait,
            _ => Builtin::CompletedMentalAct,
        };
        let memory = self.step_memory(memory)?;
        let agent = self.state.characters[node.owner].name.clone();
        let values = [
            Ref::from(node.parent.and_then(|behavior| self.view().signature(behavior))).0,
            self.intern(&agent).0,
            Ref::from(self.view().signature(step)).0,
            u64::from(outcome == Outcome::Failed),
        ];
        let record = self.new_record(class.id());
        // The fields follow the timestamp in this order, and some records have only the first two.
        for (field, word) in (1..self.program.classes[class.id()].fields.len() as u16).zip(values) {
            self.set_field(record, field, word)?;
        }
        self.add_fact(memory, record)
    }
}

impl State {
    #[inline(always)]
    fn detach(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        node.flags &=
            Flags::BEHAVIOR | Flags::FORKS | Flags::SPAWNED | Flags::ATOMIC | Flags::ROUND;
        let (next, previous) = (node.next.take(), node.previous.take());
        let Some(parent) = node.parent else { return };
        let parent = &mut self.nodes[parent];
        parent.remembered = None;
        if previous == Some(id) {
            parent.child = None;
            return;
        }
        let was_first = parent.child == Some(id);
        if was_first {
            parent.child = next;
        }
        if let Some(follower) = next.or(parent.child) {
            self.nodes[follower].previous = previous;
        }
        if let Some(previous) = previous.filter(|_| !was_first) {
            self.nodes[previous].next = next;
        }
    }

    /// Leaves a node that is not in a tree to the collector.
    pub(crate) fn retire(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        node.flags -= Flags::ROUND;
        (node.round, node.branch, node.remembered) = (None, None, None);
        self.garbage.nodes.push(id);
        self.garbage.allowance -= 1;
    }

    #[inline(always)]
    pub(crate) fn free_node(&mut self, id: NodeId) {
        if let Some(extra) = self.nodes[id].extra.take() {
            self.free_extra(extra);
        }
        self.nodes.free(id);
    }

    #[inline(never)]
    fn free_extra(&mut self, extra: ExtraId) {
        self.topics.close(self.extras[extra].readers);
        self.extras[extra].clear();
        self.extras.free(extra);
    }

    pub(crate) fn record_failure(&mut self, goal: NodeId, position: u32) {
        match 1u32.checked_shl(position) {
            Some(bit) => self.nodes[goal].failed |= bit,
            None => self.extra_mut(goal).failed.push(position),
        }
    }

    #[inline(always)]
    pub(crate) fn has_failed(&self, goal: NodeId, position: u32) -> bool {
        match 1u32.checked_shl(position) {
            Some(bit) => self.nodes[goal].failed & bit != 0,
            None => self.extra(goal).is_some_and(|extra| extra.failed.contains(&position)),
        }
    }
}

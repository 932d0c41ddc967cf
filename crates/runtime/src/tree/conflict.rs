//! Conflicts and suspension.
//!
//! A step's *causes* for suspension are its suspenders, calls of `suspend()`, and its team. Changing
//! them only lists the step as unsettled; [`Machine::settle_suspensions`] then follows that up.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::{
    machine::Machine,
    sort,
    store::{Chore, Flags, NodeId, State},
};

type Rivals = SmallVec<[NodeId; 4]>;

impl State {
    /// Whether a node is held by anything but its team.
    pub(crate) fn is_held_locally(&self, id: NodeId) -> bool {
        self.nodes[id].parent.is_some_and(|parent| self.nodes[parent].is(Flags::SUSPENDED))
            || self
                .extra(id)
                .is_some_and(|extra| extra.suspensions > 0 || !extra.suspenders.is_empty())
    }
}

impl Machine<'_> {
    /// The executing steps that conflict with a step: those that it outranks, and the others.
    fn rivals(&mut self, step: NodeId) -> (Rivals, Rivals) {
        self.pay_for_crowd(
            self.state.characters[self.state.nodes[step].owner].contenders().len(),
            2,
        );
        let (nodes, node) = (&self.state.nodes, &self.state.nodes[step]);
        let names = &self.analysis.rivals[node.step()];
        let (mut lesser, mut others) = (Rivals::new(), Rivals::new());
        for &id in self.state.characters[node.owner].contenders() {
            let other = &nodes[id];
            let name = || self.program.conflict_name(&self.program.steps[other.step()]);
            if id != step
                && other.is_executing()
                && names.iter().any(|it| Some(it.as_str()) == name())
            {
                if other.priority < node.priority { &mut lesser } else { &mut others }.push(id);
            }
        }
        (lesser, others)
    }

    pub(super) fn has_rivals(&mut self, step: NodeId) -> bool {
        let (lesser, others) = self.rivals(step);
        !(lesser.is_empty() && others.is_empty())
    }

    /// If a step cannot execute now for a rival, suspends it and returns true.
    pub(super) fn yields_to_rival(&mut self, step: NodeId) -> bool {
        let (lesser, others) = self.rivals(step);
        if others.is_empty() {
            return false;
        }
        others.into_iter().for_each(|rival| self.hold(step, rival));
        self.hold_all(lesser, step);
        true
    }

    pub(super) fn suspend_lesser_rivals(&mut self, step: NodeId) {
        let (lesser, _) = self.rivals(step);
        self.hold_all(lesser, step);
    }

    /// Settles the conflicts of a goal that holds a behavior without having checked for any.
    pub(crate) fn contest(&mut self, goal: NodeId) {
        if self.state.nodes[goal].is(Flags::CLAIMS) {
            return self.contest_resources(goal);
        }
        if !self.state.nodes[goal].is_executing() {
            return;
        }
        match self.rivals(goal) {
            (lesser, others) if others.is_empty() => self.hold_all(lesser, goal),
            (_, others) => {
                others.into_iter().for_each(|rival| self.hold(goal, rival));
                self.settle_suspensions();
            }
        }
    }

    /// Suspending a rival can release others in turn, without end, so that waits for a cycle of its own.
    fn contest_later(&mut self, goal: NodeId) {
        let node = &self.state.nodes[goal];
        if node.is(Flags::CONTENDS) && node.child.is_some() {
            self.state.characters[node.owner].chores.push(Chore::Contest(goal));
            self.state.awake.insert(node.owner);
        }
    }

    fn hold_all(&mut self, victims: Rivals, suspender: NodeId) {
        for victim in victims {
            self.acted();
            self.hold(victim, suspender);
        }
        self.settle_suspensions();
    }

    pub(crate) fn hold(&mut self, victim: NodeId, suspender: NodeId) {
        self.state.extra_mut(victim).suspenders.push(suspender);
        self.state.extra_mut(suspender).victims.push(victim);
        self.scratch.unsettled.push(victim);
    }

    fn release_victims(&mut self, suspender: NodeId) {
        let Some(extra) = self.state.nodes[suspender].extra else { return };
        for victim in Rivals::from_iter(self.state.extras[extra].victims.drain(..)) {
            self.state.extra_mut(victim).suspenders.retain(|&it| it != suspender);
            self.scratch.unsettled.push(victim);
        }
    }

    /// Ends all that a departing step has to do with others' suspension.
    pub(super) fn leave_conflicts(&mut self, step: NodeId) {
        self.release_victims(step);
        for suspender in Rivals::from_iter(self.state.extra_mut(step).suspenders.drain(..)) {
            self.state.extra_mut(suspender).victims.retain(|&it| it != step);
        }
    }

    /// Suspends or resumes the subtrees of the steps whose causes have changed.
    #[inline]
    pub(crate) fn settle_suspensions(&mut self) {
        while !self.scratch.unsettled.is_empty() {
            let mut unsettled =
                SmallVec::<[NodeId; 16]>::from_iter(self.scratch.unsettled.drain(..));
            unsettled.retain(|&mut node| self.state.nodes[node].is(Flags::IN_TREE));
            sort::by_key(&mut unsettled, |&id| {
                let node = &self.state.nodes[id];
                (node.owner, Reverse(node.priority), node.serial)
            });
            unsettled.into_iter().for_each(|top| self.settle_subtree(top));
        }
    }

    fn settle_subtree(&mut self, top: NodeId) {
        let mut next = Some(top);
        while let Some(id) = next {
            let changed = self.settle_node(id);
            let below = self.state.nodes[id].child.filter(|_| changed);
            next = below.or_else(|| self.state.after_subtree(id, top));
        }
    }

    /// Returns whether the node has now been suspended or resumed.
    fn settle_node(&mut self, id: NodeId) -> bool {
        self.share_suspension(id);
        let node = self.state.nodes[id];
        if let Some(goal) = node.parent.filter(|_| node.is(Flags::CLAIMS)) {
            self.share_suspension(goal);
        }
        let suspended = node.is(Flags::HELD_BY_TEAM) || self.state.is_held_locally(id);
        if suspended == node.is(Flags::SUSPENDED) {
            return false;
        }
        self.state.nodes[id].flags.set(Flags::SUSPENDED, suspended);
        if suspended && self.is_observed() {
            self.trace_suspension(id);
        }
        if !node.is(Flags::BEHAVIOR) {
            self.state.stamp_suspension(id, suspended);
            self.state.review_later(node.owner);
        } else if let Some(goal) = node.parent.filter(|_| node.is(Flags::CLAIMS))
            && !self.state.nodes[goal].is(Flags::SUSPENDED)
        {
            // A behavior's own stamp is its place in the queue, so its goal counts the wait.
            self.state.stamp_suspension(goal, suspended);
            self.state.review_later(node.owner);
        }
        if node.is(Flags::CLAIMS) && suspended {
            self.release_victims(id);
            self.let_go(id);
        } else if node.is(Flags::CLAIMS) {
            self.state.claim_later(id);
        } else if node.is(Flags::BEHAVIOR) {
            // Its conditions are still watched, and its steps see to the rest.
        } else if suspended {
            if node.is_executing() {
                self.release_victims(id);
            }
            if node.is(Flags::RUNNING) {
                self.abort_act(id);
            }
            self.refresh(id);
        } else {
            self.contest_later(id);
            self.resume_step(id);
        }
        self.node_changed(id);
        true
    }
}

//! Puts a persistent step to sleep after a round in which it did nothing.
//!
//! A round lasts from a persistent step's start or reset to its end. While it has done nothing it
//! is *idle*, and collects all that is read below it. Most rounds soon do something, so reads wait
//! in a buffer, and become subscriptions only when other code is about to run.

use enabl_program::Modifiers;

use super::Machine;
use crate::store::{Flags, NodeId, Read, Slots, State, Watch, Watcher};

impl State {
    /// The persistent steps from a node up, itself included.
    #[inline]
    pub(crate) fn rounds_around(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let node = &self.nodes[id];
        let first = if node.is(Flags::ROUND) { Some(id) } else { node.round };
        std::iter::successors(first, |&round| self.nodes[round].round)
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn innermost_idle_round(&self, node: NodeId) -> Option<NodeId> {
        let rounds = self.state.rounds_around(node);
        let mut unacted = rounds.take_while(|&round| !self.state.nodes[round].is(Flags::ACTED));
        unacted.find(|&round| !self.state.nodes[round].is(Flags::RESTLESS))
    }

    fn next_idle_round(&self, round: NodeId) -> Option<NodeId> {
        self.state.nodes[round].round.and_then(|outer| self.innermost_idle_round(outer))
    }

    /// Credits further reads to this round and those around it.
    #[inline(always)]
    pub(crate) fn follow_round(&mut self, round: Option<NodeId>) {
        if self.round != round {
            self.subscribe_rounds();
            self.round = round;
            self.noting = self.watching.is_some() || round.is_some();
        }
    }

    /// Runs something that is no part of the current round.
    pub(crate) fn outside_round<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        self.follow_round(None);
        let result = run(self);
        let node = self.context.node.filter(|&node| self.state.nodes[node].is(Flags::IN_TREE));
        self.follow_round(node.and_then(|node| self.innermost_idle_round(node)));
        result
    }

    /// Turns the buffered reads into subscriptions, before something that they may depend on changes.
    #[inline(always)]
    pub(crate) fn subscribe_rounds(&mut self) {
        if !self.scratch.reads.is_empty() {
            self.subscribe_to_buffered();
        }
    }

    fn subscribe_to_buffered(&mut self) {
        let mut next = self.round.and_then(|round| self.innermost_idle_round(round));
        while let Some(round) = next {
            let watcher = Watcher { node: round, watch: Watch::Round };
            let frame = self.state.nodes[round].frame;
            for &read in &self.scratch.reads {
                // Any other frame was made within the round, and will be made afresh in the next.
                if !matches!(read, Read::Local(other, _) if other != frame) {
                    self.state.subscribe_and_keep(watcher, read);
                }
            }
            next = self.next_idle_round(round);
        }
        if self.watching.is_none() {
            self.scratch.reads.clear();
        }
    }

    /// Records that the running code has done or changed something.
    #[inline(always)]
    pub(crate) fn acted(&mut self) {
        self.has_written = true;
        self.acted_without_writing();
    }

    /// Records that the running code has done something that changes no state, such as printing.
    #[inline(always)]
    pub(crate) fn acted_without_writing(&mut self) {
        if let Some(round) = self.round {
            self.mark_acted(round);
            self.round = None;
            self.noting = self.watching.is_some();
            if self.watching.is_none() {
                self.scratch.reads.clear();
            }
        }
    }

    /// Keeps every round around a node awake, as something outside them has interfered there.
    pub(crate) fn mark_acted(&mut self, node: NodeId) {
        let mut next = self.state.rounds_around(node).next();
        while let Some(round) = next.filter(|&round| !self.state.nodes[round].is(Flags::ACTED)) {
            self.rouse(round);
            self.state.nodes[round].flags |= Flags::ACTED;
            next = self.state.nodes[round].round;
        }
    }

    /// Records a change to a behavior's variable, which only the rounds in that behavior outlive.
    #[inline(always)]
    pub(super) fn changed_local(&mut self, frame: Slots) {
        self.has_written = true;
        if self.round.is_some() {
            self.rouse_rounds_in(frame);
        }
    }

    fn rouse_rounds_in(&mut self, frame: Slots) {
        let mut next = self.round;
        while let Some(round) = next.filter(|&round| self.state.nodes[round].frame == frame) {
            self.rouse(round);
            next = self.state.nodes[round].round;
        }
    }

    /// Something that the round read has changed.
    #[inline]
    pub(crate) fn rouse(&mut self, round: NodeId) {
        self.state.unsubscribe(Watcher { node: round, watch: Watch::Round });
        let node = &mut self.state.nodes[round];
        if node.is(Flags::ASLEEP) {
            node.flags -= Flags::ASLEEP;
            self.resume_step(round);
        } else {
            node.flags |= Flags::RESTLESS;
        }
    }

    /// Stops crediting reads to a step whose round is over.
    #[inline]
    pub(crate) fn leave_round(&mut self, step: NodeId) {
        if self.round == Some(step) {
            self.follow_round(self.next_idle_round(step));
        }
    }

    /// Ends a step's round and begins the next, asleep if the last one did nothing.
    pub(crate) fn next_round(&mut self, step: NodeId) {
        self.leave_round(step);
        let node = &mut self.state.nodes[step];
        let idle = node.is(Flags::ROUND) && !node.is(Flags::ACTED | Flags::RESTLESS);
        node.flags -= Flags::ACTED | Flags::RESTLESS;
        node.flags.set(Flags::ROUND, node.modifiers.intersects(Modifiers::ANY_PERSISTENCE));
        node.flags.set(Flags::ASLEEP, idle);
        node.flags.set(Flags::UNTESTED, idle && node.is(Flags::STALE_FIRST));
    }
}

//! Gives each resource to one behavior at a time.
//!
//! A behavior has all its resources or none. It is held by the rival that keeps one from it, just
//! as a step is by a conflict, so every way of leaving a tree or being suspended releases them.

use std::cmp::Reverse;

use enabl_program::{ClaimKey, Loss, ResourceId};
use smallvec::SmallVec;

use super::walk::{Nodes, Walked};
use crate::{
    machine::Machine,
    sort,
    store::{Chore, Flags, NodeId, Read, Ref, State, View},
};

type Rivals = SmallVec<[NodeId; 4]>;

impl View<'_> {
    /// The resources that a behavior uses, each with its key.
    pub(crate) fn claims(self, behavior: NodeId) -> SmallVec<[(ResourceId, Ref); 4]> {
        let node = &self.state.nodes[behavior];
        let claims = self.program.behaviors[node.behavior()].uses.iter().flat_map(|it| &it.claims);
        let key = |key| match key {
            ClaimKey::Own => Ref::from(node.owner),
            ClaimKey::Shared => Ref::NULL,
            ClaimKey::Local(index) => Ref(self.state.slots[node.frame.at(index)].word),
        };
        claims.map(|it| (it.resource, key(it.key))).collect()
    }

    pub(crate) fn loss_policy(self, behavior: NodeId) -> Loss {
        let uses = &self.program.behaviors[self.state.nodes[behavior].behavior()].uses;
        uses.as_ref().map_or(Loss::Resume, |it| it.loss)
    }

    /// A resource that both behaviors use.
    pub(crate) fn bone_of_contention(self, a: NodeId, b: NodeId) -> Option<(ResourceId, Ref)> {
        let others = self.claims(b);
        let is_wanted = |&(resource, key): &(ResourceId, Ref)| {
            others.iter().any(|&(it, other)| it == resource && self.matches(key, other))
        };
        self.claims(a).into_iter().find(is_wanted)
    }
}

impl State {
    /// A node and all whose suspension would suspend it: those above it, in its teammates too.
    fn kin(&self, id: NodeId) -> Walked {
        let (mut found, mut pending) = (Walked::default(), Nodes::from_slice(&[id]));
        while let Some(start) = pending.pop() {
            for node in self.lineage(start).take_while(|&it| found.insert(it)) {
                let team = self.team(node).iter();
                pending.extend(team.map(|&it| self.nodes[it].child.unwrap_or(it)));
            }
        }
        found
    }

    /// The nodes whose [`kin`](Self::kin) a behavior is: those below it, in its teammates too.
    fn dependants(&self, behavior: NodeId) -> Walked {
        let team = |id| self.team(id).iter().copied();
        let teammates = self.nodes[behavior].parent.into_iter().flat_map(team);
        let mut pending: Nodes = teammates.chain([behavior]).collect();
        let mut found = Walked::default();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(self.children(id).chain(team(id)));
            }
        }
        found
    }

    /// The behavior of a goal, if it waits for a resource, and the one that has that.
    pub(crate) fn awaits_resource(&self, goal: NodeId) -> Option<(NodeId, NodeId)> {
        let behavior = self.nodes[goal].child?;
        Some((behavior, self.awaited_by(behavior)?))
    }

    /// The greater wins: by priority, then whoever has the resource, then whoever has waited longer.
    fn standing(&self, behavior: NodeId) -> impl Ord + use<> {
        let node = &self.nodes[behavior];
        // One that has ended a deadlock stands in for those whom it displaced.
        let victims = self.extra(behavior).into_iter().flat_map(|it| &it.victims);
        let priority = victims.map(|&it| self.nodes[it].priority).fold(node.priority, i16::max);
        (priority, node.is(Flags::HOLDS), Reverse((self.since(behavior), node.owner, node.serial)))
    }

    /// Has a behavior try for its resources before its character does anything else.
    pub(super) fn claim_later(&mut self, behavior: NodeId) {
        let who = self.nodes[behavior].owner;
        self.characters[who].chores.push(Chore::Contest(behavior));
        self.awake.insert(who);
    }
}

impl Machine<'_> {
    pub(crate) fn list_claims(&mut self, behavior: NodeId) {
        for (resource, key) in self.view().claims(behavior) {
            let key = (resource, self.view().stable_hash(key));
            self.state.claimants.entry(key, SmallVec::new).push(behavior);
        }
    }

    pub(super) fn unlist_claims(&mut self, behavior: NodeId) {
        for (resource, key) in self.view().claims(behavior) {
            let key = (resource, self.view().stable_hash(key));
            let claimants = self.state.claimants.entry(key, SmallVec::new);
            claimants.retain(|it| *it != behavior);
            if claimants.is_empty() {
                self.state.claimants.remove(key);
            }
        }
        self.let_go(behavior);
    }

    /// Wakes the persistent steps that fell asleep for want of what a behavior had.
    pub(super) fn let_go(&mut self, behavior: NodeId) {
        self.state.nodes[behavior].flags -= Flags::HOLDS;
        self.subscribe_rounds();
        self.wake(self.state.extra(behavior).and_then(|it| it.readers));
    }

    /// The behaviors that have or are about to try for something that this one uses, and that do
    /// not share it with this one. The weakest comes first.
    fn resource_rivals(&mut self, behavior: NodeId) -> Rivals {
        let (view, state) = (self.view(), &*self.state);
        let listed = view.claims(behavior).into_iter().flat_map(|(resource, key)| {
            state.claimants.get((resource, view.stable_hash(key))).into_iter().flatten().copied()
        });
        let mut rivals: Rivals = listed.collect();
        let (crowd, mut walked) = (rivals.len(), 0);
        rivals.retain(|&mut it| it != behavior && !state.nodes[it].is(Flags::SUSPENDED));
        if !rivals.is_empty() {
            let (above, below) = (state.kin(behavior), state.dependants(behavior));
            walked = above.len() + below.len();
            rivals.retain(|&mut it| {
                !above.contains(it)
                    && !below.contains(it)
                    && view.bone_of_contention(behavior, it).is_some()
            });
        }
        sort::by_key(&mut rivals, |&it| state.standing(it));
        rivals.dedup();
        self.pay_for_crowd(crowd, 2);
        self.pay_for_crowd(walked, 1);
        rivals
    }

    /// The rival to give way to, if any. One that is about to try does not count if a weaker
    /// behavior around it must win first: three such could give way to each other for ever.
    fn stronger_rival(&mut self, behavior: NodeId, rivals: &[NodeId]) -> Option<NodeId> {
        let (state, mut walked) = (&*self.state, 0);
        let standing = state.standing(behavior);
        let is_weak_link = |&it: &NodeId| {
            state.nodes[it].flags & (Flags::CLAIMS | Flags::HOLDS) == Flags::CLAIMS
                && state.standing(it) < standing
        };
        let mut stronger = rivals.iter().rev().take_while(|&&it| state.standing(it) > standing);
        let best = stronger.find(|&&it| {
            state.nodes[it].is(Flags::HOLDS) || {
                let kin = state.kin(it);
                walked += kin.len();
                !kin.in_order.iter().any(is_weak_link)
            }
        });
        self.pay_for_crowd(walked, 1);
        best.copied()
    }

    /// Gives a behavior its resources, or has it give way.
    pub(super) fn contest_resources(&mut self, behavior: NodeId) {
        if self.state.nodes[behavior].is(Flags::SUSPENDED | Flags::HOLDS) {
            return;
        }
        let rivals = self.resource_rivals(behavior);
        if let Some(best) = self.stronger_rival(behavior, &rivals) {
            self.lose(behavior, best);
            return self.break_deadlocks(Nodes::from_slice(&[behavior]));
        }
        let waiters = self.take_over(behavior, rivals, Self::lose);
        self.break_deadlocks(waiters);
    }

    /// Gives a waiting behavior its resources, whoever has them. Returns the waits to follow.
    pub(super) fn force_through(&mut self, behavior: NodeId) -> Nodes {
        self.leave_conflicts(behavior);
        self.scratch.unsettled.push(behavior);
        self.settle_suspensions();
        if self.state.nodes[behavior].is(Flags::SUSPENDED) {
            return Nodes::new();
        }
        let rivals = self.resource_rivals(behavior);
        if self.is_observed() {
            self.trace_favour(behavior);
        }
        // One that restarted would come back to the same deadlock.
        self.take_over(behavior, rivals, |machine, loser, winner| {
            match machine.view().loss_policy(loser) {
                Loss::Fallback => machine.lose(loser, winner),
                Loss::Resume | Loss::Restart => machine.wait_for(loser, winner),
            }
        })
    }

    fn take_over(
        &mut self,
        winner: NodeId,
        mut rivals: Rivals,
        displace: fn(&mut Self, NodeId, NodeId),
    ) -> Nodes {
        self.state.nodes[winner].flags |= Flags::HOLDS;
        rivals.retain(|&mut it| self.state.nodes[it].is(Flags::HOLDS));
        // Each loses in its own way, so the inner ones go before those around them.
        let mut walked = 0;
        sort::by_cached_key(&mut rivals, |&it| {
            let above = self.state.kin(it).len();
            walked += above;
            Reverse(above)
        });
        self.pay_for_crowd(walked, 1);
        for &rival in &rivals {
            if self.state.nodes[rival].is(Flags::HOLDS) {
                self.acted();
                displace(self, rival, winner);
            }
        }
        let losers = rivals.into_iter().filter(|&it| self.state.nodes[it].is(Flags::IN_TREE));
        let mut waiters: Nodes = losers.collect();
        let node = &self.state.nodes[winner];
        if node.is(Flags::HOLDS) && !node.is(Flags::BEGUN) {
            self.begin(winner);
        } else if node.is(Flags::HOLDS) {
            // Its own wait has hidden these from the search for circles.
            waiters.extend(self.state.waits_below(winner).into_iter().map(|it| it.0));
        }
        waiters
    }

    fn lose(&mut self, loser: NodeId, winner: NodeId) {
        let node = self.state.nodes[loser];
        let Some(goal) = node.parent else { return };
        let fate = (self.view().loss_policy(loser), node.is(Flags::BEGUN));
        if self.is_observed() && matches!(fate, (Loss::Restart, true) | (Loss::Fallback, _)) {
            self.trace_loss(loser, winner);
        }
        match fate {
            (Loss::Resume, _) | (Loss::Restart, false) => self.wait_for(loser, winner),
            (Loss::Restart, true) => {
                self.mark_acted(goal);
                self.trace_upset(goal);
                self.state.nodes[loser].flags |= Flags::RESTARTS;
                self.remove(loser);
                self.refresh(goal);
            }
            (Loss::Fallback, true) => {
                self.mark_acted(goal);
                self.fail_behavior(loser);
            }
            (Loss::Fallback, false) => {
                // A persistent step that finds nothing else to do sleeps until the winner is done.
                self.note(Read::Node(winner));
                self.fail_behavior(loser);
            }
        }
    }

    fn wait_for(&mut self, loser: NodeId, winner: NodeId) {
        self.hold(loser, winner);
        self.settle_suspensions();
    }
}

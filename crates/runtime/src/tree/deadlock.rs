//! Finds and breaks circles of behaviors that wait for each other's resources.
//!
//! A behavior that has its resources can still hold a step that waits for others. Every new wait is
//! followed through such steps, and if it leads back to itself, the weakest holder on the way gives way.

use smallvec::SmallVec;

use super::walk::{Nodes, Walked};
use crate::{
    machine::Machine,
    store::{Flags, NodeId, State},
};

/// Breaking one circle makes others wait, who may close another. This bounds that chain.
const MAX_BREAKS: usize = 100;

/// A behavior that waits, and the one that it waits for.
type Wait = (NodeId, NodeId);

type Waits = SmallVec<[Wait; 8]>;

impl State {
    pub(super) fn awaited_by(&self, behavior: NodeId) -> Option<NodeId> {
        let is_claimant = self.nodes[behavior].is(Flags::CLAIMS);
        self.extra(behavior).filter(|_| is_claimant)?.suspenders.first().copied()
    }

    /// The outermost waits that keep a behavior from ending: those below it, in its teammates too.
    pub(super) fn waits_below(&self, holder: NodeId) -> Waits {
        let team = |id| self.team(id).iter().copied();
        let teammates = self.nodes[holder].parent.into_iter().flat_map(team);
        let mut pending: Nodes = teammates.chain([holder]).collect();
        let (mut seen, mut waits) = (Walked::default(), Waits::new());
        while let Some(id) = pending.pop() {
            match self.awaited_by(id) {
                _ if !seen.insert(id) => {}
                Some(awaited) => waits.push((id, awaited)),
                None => pending.extend(self.children(id).chain(team(id))),
            }
        }
        waits
    }

    /// The waits that lead from a behavior back to itself, its own first.
    fn circle(&self, waiter: NodeId) -> Option<Vec<Wait>> {
        // Each wait that has been reached, with the position of the one that led to it.
        let mut reached = SmallVec::<[_; 8]>::new();
        reached.push(((waiter, self.awaited_by(waiter)?), None));
        let mut seen = Walked::default();
        for at in 0.. {
            let &((_, holder), _) = reached.get(at)?;
            for wait in if seen.insert(holder) { self.waits_below(holder) } else { Waits::new() } {
                if wait.0 == waiter {
                    let way = std::iter::successors(Some(at), |&it| reached[it].1);
                    let mut circle: Vec<_> = way.map(|it| reached[it].0).collect();
                    circle.reverse();
                    return Some(circle);
                }
                reached.push((wait, Some(at)));
            }
        }
        None
    }
}

impl Machine<'_> {
    /// Sees to it that none of these behaviors waits, at any remove, for itself.
    pub(super) fn break_deadlocks(&mut self, mut waiters: Nodes) {
        let mut let_through = Vec::new();
        while let Some(waiter) = waiters.pop().filter(|_| let_through.len() < MAX_BREAKS) {
            let circle = self.state.circle(waiter).into_iter().flatten();
            // To displace one that has just been let through would close the first circle again.
            let weakest = circle.min_by_key(|&(_, holder)| {
                (let_through.contains(&holder), self.state.nodes[holder].priority)
            });
            if let Some((favoured, _)) = weakest {
                let_through.push(favoured);
                let displaced = self.force_through(favoured);
                // It may be in a second circle.
                waiters.extend(self.state.nodes[waiter].is(Flags::IN_TREE).then_some(waiter));
                waiters.extend(displaced);
            }
        }
    }
}

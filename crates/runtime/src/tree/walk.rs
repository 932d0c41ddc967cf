//! A set of nodes for a walk over a tree, which allocates only if the walk is long.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::store::NodeId;

const FEW: usize = 32;

pub(super) type Nodes = SmallVec<[NodeId; FEW]>;

#[derive(Default)]
pub(super) struct Walked {
    pub(super) in_order: Nodes,
    /// All but the first few, which are quicker to scan.
    later: FxHashSet<NodeId>,
}

impl Walked {
    /// Returns whether it is new.
    pub(super) fn insert(&mut self, node: NodeId) -> bool {
        let is_new = !self.contains(node);
        if is_new {
            if self.len() >= FEW {
                self.later.insert(node);
            }
            self.in_order.push(node);
        }
        is_new
    }

    pub(super) fn contains(&self, node: NodeId) -> bool {
        self.in_order[..self.len().min(FEW)].contains(&node) || self.later.contains(&node)
    }

    pub(super) fn len(&self) -> usize {
        self.in_order.len()
    }
}

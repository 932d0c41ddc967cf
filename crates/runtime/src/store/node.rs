//! The nodes of a behavior tree, which are also its reflection WMEs.

use std::sync::Arc;

use enabl_program::{BehaviorId, Modifiers, StepId};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::{CharacterId, ExtraId, Homes, LinkId, NodeId, Read, Ref, Slots};

/// A step or a behavior. Behaviors hold steps, and a goal step holds at most one behavior.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    /// Its [`StepId`] or [`BehaviorId`].
    pub(crate) definition: u32,
    pub(crate) flags: Flags,
    pub(crate) modifiers: Modifiers,
    /// Whether a review has found only idle daemons at and below it, and nothing has changed since.
    pub(crate) is_quiet: bool,
    /// Whether code may have got hold of it or of a node below it, or may end it from within. It
    /// is then left to the collector, and its changes are made known.
    pub(crate) is_exposed: bool,
    pub(crate) priority: i16,
    /// How many levels are above it, as [`MAX_TREE_DEPTH`](crate::MAX_TREE_DEPTH) counts them.
    pub(crate) depth: u16,
    pub(crate) owner: CharacterId,
    /// Its place in the order in which its character's nodes were made.
    pub(crate) serial: u32,
    /// The low bits of the tick at which it last began to wait, or to be ready or suspended.
    pub(crate) since: u32,
    /// The variables that its code uses.
    pub(crate) frame: Slots,

    pub(crate) parent: Option<NodeId>,
    /// The first child.
    pub(crate) child: Option<NodeId>,
    pub(crate) next: Option<NodeId>,
    /// The previous sibling. The first child points at the last.
    pub(crate) previous: Option<NodeId>,
    /// The nearest persistent step above it.
    pub(crate) round: Option<NodeId>,
    /// The nearest step, itself included, whose behavior runs its steps all at once.
    pub(crate) branch: Option<NodeId>,

    /// A sequential behavior's current step, another behavior's count of ended steps, or an
    /// act's completion status.
    pub(crate) progress: u32,
    /// The count at which a parallel or collection behavior succeeds.
    pub(crate) needed: u32,
    /// The goal of a parallel or collection behavior that was last given a behavior.
    pub(crate) remembered: Option<NodeId>,
    /// For a goal, a bit for each of its first 32 candidates that has failed. For a behavior, its
    /// position among those candidates.
    pub(crate) failed: u32,

    /// The subscriptions of its two [`Watch`]es.
    pub(crate) links: [Option<LinkId>; 2],
    pub(crate) extra: Option<ExtraId>,
}

impl Node {
    pub(crate) fn new(definition: u32, flags: Flags, owner: CharacterId, serial: u32) -> Self {
        Self {
            definition,
            flags,
            modifiers: Modifiers::empty(),
            is_quiet: false,
            is_exposed: false,
            priority: 0,
            depth: 0,
            owner,
            serial,
            since: 0,
            frame: Slots::EMPTY,
            parent: None,
            child: None,
            next: None,
            previous: None,
            round: None,
            branch: None,
            progress: 0,
            needed: 0,
            remembered: None,
            failed: 0,
            links: [None; 2],
            extra: None,
        }
    }

    /// The same with another id for each of its relatives, if each has one.
    pub(crate) fn relinked(mut self, rename: impl Fn(NodeId) -> Option<NodeId>) -> Option<Self> {
        let Self { parent, child, next, previous, round, branch, remembered, .. } = &mut self;
        for id in [parent, child, next, previous, round, branch, remembered].into_iter().flatten() {
            *id = rename(*id)?;
        }
        Some(self)
    }

    /// Whether it has any of these flags.
    #[inline]
    pub(crate) fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub(crate) fn step(&self) -> StepId {
        debug_assert!(!self.is(Flags::BEHAVIOR));
        StepId(self.definition)
    }

    #[inline]
    pub(crate) fn behavior(&self) -> BehaviorId {
        debug_assert!(self.is(Flags::BEHAVIOR));
        BehaviorId(self.definition)
    }

    /// Whether it is a running act, or a goal that holds a behavior, and not suspended.
    pub(crate) fn is_executing(&self) -> bool {
        (self.child.is_some() || self.is(Flags::RUNNING)) && !self.is(Flags::SUSPENDED)
    }

    /// Whether its success test must wait until it goes on.
    #[inline]
    pub(crate) fn is_deaf(&self) -> bool {
        self.is(Flags::SUSPENDED) || (self.is(Flags::ASLEEP) && !self.is(Flags::UNTESTED))
    }

    /// Whether anything but its parent and children may know of it.
    #[inline]
    pub(crate) fn is_entangled(&self) -> bool {
        let listed = Flags::READY | Flags::RUNNING | Flags::CONTENDS | Flags::ROUND | Flags::ATOMIC;
        self.is(listed | Flags::CLAIMS | Flags::BEGUN)
            || self.extra.is_some()
            || self.links[0].is_some()
            || self.links[1].is_some()
    }

    pub(crate) fn watches(&self) -> [Watch; 2] {
        if self.is(Flags::BEHAVIOR) {
            [Watch::Context, Watch::Success]
        } else {
            [Watch::Test, Watch::Round]
        }
    }
}

bitflags::bitflags! {
    /// The state of a node. Saves hold these bits.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub(crate) struct Flags: u32 {
        const BEHAVIOR = 1;
        const IN_TREE = 1 << 1;
        /// It is in its character's list of ready steps.
        const READY = 1 << 2;
        /// It is an act whose end its step has not taken in yet.
        const RUNNING = 1 << 3;
        /// It has a cause for suspension, or a node above it has.
        const SUSPENDED = 1 << 4;
        /// It is an atomic behavior, or below one.
        const ATOMIC = 1 << 5;
        /// It was added to its parent while running. Only so does a `spawngoal` pursue its goal.
        const SPAWNED = 1 << 6;
        /// It is a `wait`, which is never ready.
        const WAITS = 1 << 7;
        /// It is a behavior that runs its steps all at once.
        const FORKS = 1 << 8;
        /// It is a step that a `conflict` names.
        const CONTENDS = 1 << 9;

        /// It was persistent when its current round began.
        const ROUND = 1 << 10;
        /// Its round has done something, and so have the rounds around it.
        const ACTED = 1 << 11;
        /// Its round must be followed by another, although those around it need not.
        const RESTLESS = 1 << 12;
        /// Its last round did nothing, and nothing that it read has changed since.
        const ASLEEP = 1 << 13;

        /// It is a joint goal that another member's suspension holds.
        const HELD_BY_TEAM = 1 << 14;
        /// It is a joint goal or behavior that has succeeded, and waits for the team.
        const THROUGH = 1 << 15;
        /// It is a joint goal whose team has ended, and which ends within this cycle.
        const DISBANDED = 1 << 16;

        /// Its success test or context condition must be tested again.
        const STALE_FIRST = 1 << 17;
        /// Its success condition must be tested again.
        const STALE_SECOND = 1 << 18;
        /// It has a condition to watch, or is a joint behavior.
        const WATCHED = 1 << 19;
        /// It fell asleep before its success test was tested, and does not know what that reads.
        const UNTESTED = 1 << 20;

        /// Its condition compares the clock with a time that is yet to come.
        const TIMED = 1 << 21;
        /// An alert has said that it hangs or starves.
        const ALERTED = 1 << 22;
        /// It is a step whose suspension has ended in this tick. If another begins in the same
        /// tick, the two count as one.
        const RELEASED = 1 << 23;
        /// It is a behavior below which an act has started.
        const PERFORMED = 1 << 24;

        /// It is a behavior that uses resources.
        const CLAIMS = 1 << 25;
        /// It has them. One that neither has them nor is suspended is about to contest them.
        const HOLDS = 1 << 26;
        /// It is an [extended](enabl_program::Behavior::is_extended) behavior that has been set up.
        const BEGUN = 1 << 27;
        /// It is a round of a loop.
        const REPEATS = 1 << 28;
        /// It is a step that its teammate is performing.
        const DELEGATED = 1 << 29;
        /// It is a behavior that is being removed in order to run again.
        const RESTARTS = 1 << 30;
        /// It is one of the steps of a volition, which reflection does not list.
        const VOLITION = 1 << 31;
    }
}

/// A reason for a node to hear of changes. Conditions are tested in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Watch {
    /// A step's success test.
    Test,
    /// A behavior's context condition. On the world's root, the endings.
    Context,
    /// A behavior's success condition. On a root, the invariants.
    Success,
    /// What a persistent step has read in a round that has done nothing so far.
    Round,
}

impl Watch {
    /// Which of a node's two watches it is.
    #[inline]
    pub(crate) fn position(self) -> usize {
        match self {
            Self::Test | Self::Context => 0,
            Self::Success | Self::Round => 1,
        }
    }

    #[inline]
    pub(crate) fn stale_flag(self) -> Flags {
        [Flags::STALE_FIRST, Flags::STALE_SECOND][self.position()]
    }
}

/// What few nodes need.
#[derive(Debug, Default, Clone)]
pub(crate) struct Extra {
    /// The arguments of a goal that was spawned or given.
    pub(crate) arguments: Vec<u64>,
    /// The failed candidates that [`Node::failed`] has no bit for.
    pub(crate) failed: Vec<u32>,
    /// The steps whose conflict with it holds it, or the behaviors that keep a resource from it.
    pub(crate) suspenders: Vec<NodeId>,
    /// Those that it holds so.
    pub(crate) victims: Vec<NodeId>,
    /// How many calls of `suspend()` have not been undone.
    pub(crate) suspensions: u32,
    /// The goal steps of a joint goal's members, the initiator's first.
    pub(crate) team: Vec<NodeId>,
    pub(crate) properties: Vec<(Arc<str>, Ref)>,
    pub(crate) score: i32,
    /// For each watch, the reads that loading could not find again by running it.
    pub(crate) reads: [IndexSet<Read, FxBuildHasher>; 2],
    pub(crate) homes: Homes,
    /// Wakes whoever read it as a reflection WME.
    pub(crate) readers: Option<LinkId>,
}

impl Extra {
    /// Its lists keep their memory for the next node, unless they are long.
    pub(crate) fn clear(&mut self) {
        const KEPT: usize = 32;
        let Self { mut arguments, mut suspenders, mut victims, mut reads, .. } =
            std::mem::take(self);
        arguments.clear();
        for nodes in [&mut suspenders, &mut victims] {
            nodes.clear();
            nodes.shrink_to(KEPT);
        }
        for reads in &mut reads {
            reads.clear();
            reads.shrink_to(KEPT);
        }
        *self = Self { arguments, suspenders, victims, reads, ..Self::default() };
    }
}

//! The state of a world as plain data. Nothing here runs a program; [`crate::machine`] does.

mod agenda;
mod character;
mod loan;
mod memory;
mod node;
mod object;
mod pages;
mod reviews;
mod rota;
mod slab;
mod slots;
mod sorted;
mod topics;
mod view;
mod word;

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
    sync::Arc,
};

use enabl_program::{ActId, ClassId, EndingId, ResourceId, SceneId};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::character::CharacterId;
pub(crate) use self::{
    agenda::{Agenda, set_bits},
    character::*,
    memory::*,
    node::*,
    object::*,
    pages::*,
    reviews::Reviews,
    rota::Rota,
    slab::*,
    slots::*,
    sorted::Sorted,
    topics::*,
    view::*,
    word::*,
};
use crate::{Order, Settings};

/// All that a world is. A clone is a fork.
#[derive(Debug, Clone)]
pub(crate) struct State {
    pub(crate) settings: Settings,
    pub(crate) scene: Option<SceneId>,
    pub(crate) ending: Option<EndingId>,

    /// The tick under way, or between two ticks the next one.
    pub(crate) tick: u64,
    pub(crate) phase: Phase,
    /// The character whose turn it is in the current settle.
    pub(crate) turn: CharacterId,

    pub(crate) characters: Cast,
    pub(crate) nodes: Slab<NodeId, Node>,
    pub(crate) extras: Slab<ExtraId, Extra>,
    pub(crate) objects: Slab<ObjectId, Object>,
    pub(crate) slots: SlotStore,
    pub(crate) directory: Arc<Directory>,
    pub(crate) pins: Pins,
    /// The acts that a host or system performs.
    pub(crate) claimed_acts: BTreeSet<ActId>,
    /// The WME types whose changes are reported as events.
    pub(crate) observed: Vec<ClassId>,
    /// How many host objects stand-ins have made.
    pub(crate) stand_in_handles: u32,
    /// The orders that have yet to take effect, oldest first.
    pub(crate) orders: Vec<Order>,
    /// The invariants that did not hold when last tested, by name.
    pub(crate) broken: BTreeSet<(CharacterId, Arc<str>)>,
    pub(crate) rota: Rota,

    // The rest are caches: loading rebuilds them.
    pub(crate) topics: Topics,
    /// Wakes whoever looked up a character or memory by name.
    pub(crate) names_topic: Option<LinkId>,
    pub(crate) timers: Sorted<(u64, Shard), Option<LinkId>>,
    /// The running stand-in acts, by due tick, character and number.
    pub(crate) due_acts: Sorted<(u64, CharacterId, u32)>,
    /// The behaviors in the trees that use each resource, by the hash of its key.
    pub(crate) claimants: Sorted<(ResourceId, u64), SmallVec<[NodeId; 4]>>,
    /// Each character's [`review`](Character::review).
    pub(crate) reviews: Reviews,
    /// The characters that may have a step which has been released in this tick.
    pub(crate) released: Sorted<CharacterId>,
    /// The characters that may have something to do.
    pub(crate) awake: Agenda,
    /// The characters that have used up this tick's budget.
    pub(crate) resting: Vec<CharacterId>,
    /// The awake characters that wait for the rota, with their places in it.
    pub(crate) queue: Sorted<(u64, CharacterId)>,
    pub(crate) garbage: Garbage,
    /// Counts pieces of code run, to tell the objects that the current one made.
    pub(crate) epoch: u64,
    /// Whether a character may refer to another, or to what is not its own. Unknown after loading.
    pub(crate) is_mingled: Option<bool>,
}

impl State {
    pub(crate) fn new(settings: Settings, scene: Option<SceneId>) -> Self {
        Self {
            settings,
            scene,
            ending: None,
            tick: 0,
            phase: Phase::Between,
            turn: CharacterId::WORLD,
            characters: Cast::default(),
            nodes: Slab::default(),
            extras: Slab::default(),
            objects: Slab::default(),
            slots: SlotStore::default(),
            directory: Arc::default(),
            pins: Pins::default(),
            claimed_acts: BTreeSet::new(),
            observed: Vec::new(),
            stand_in_handles: 0,
            orders: Vec::new(),
            broken: BTreeSet::new(),
            topics: Topics::default(),
            names_topic: None,
            timers: Sorted::default(),
            due_acts: Sorted::default(),
            claimants: Sorted::default(),
            reviews: Reviews::default(),
            released: Sorted::default(),
            awake: Agenda::default(),
            resting: Vec::new(),
            rota: Rota::default(),
            queue: Sorted::default(),
            garbage: Garbage::default(),
            epoch: 0,
            is_mingled: Some(false),
        }
    }

    /// Makes every page shared, so that a clone copies only those that either side then writes.
    pub(crate) fn share(&mut self) {
        self.characters.share();
        self.nodes.share();
        self.extras.share();
        self.objects.share();
        self.slots.share();
        self.topics.share();
    }

    pub(crate) fn now_ms(&self) -> i64 {
        (self.tick as i64).saturating_mul(self.settings.tick_ms.get().into())
    }

    pub(crate) fn extra(&self, node: NodeId) -> Option<&Extra> {
        self.nodes[node].extra.map(|extra| &self.extras[extra])
    }

    /// The goals of a goal's team, the initiator's first, or none.
    pub(crate) fn team(&self, goal: NodeId) -> &[NodeId] {
        self.extra(goal).map_or(&[], |extra| &extra.team)
    }

    pub(crate) fn extra_mut(&mut self, id: NodeId) -> &mut Extra {
        let node = &mut self.nodes[id];
        let shard = node.owner.shard();
        let extra = *node.extra.get_or_insert_with(|| self.extras.reuse(shard));
        &mut self.extras[extra]
    }

    #[inline(always)]
    pub(crate) fn memory(&self, id: ObjectId) -> &Memory {
        match &self.objects[id].body {
            Body::Memory(memory) => memory,
            _ => unreachable!("the id came from resolving a memory"),
        }
    }

    /// The test of whether what belongs to a scene, or else to all, counts now.
    pub(crate) fn in_play(&self) -> impl Fn(Option<SceneId>) -> bool + use<> {
        let current = self.scene;
        move |scene| scene.is_none() || scene == current
    }

    pub(crate) fn memory_mut(&mut self, id: ObjectId) -> &mut Memory {
        self.objects[id].memory_mut()
    }

    /// The memories that list a WME, with its position in each.
    #[inline(always)]
    pub(crate) fn homes(&self, fact: Ref) -> &[Home] {
        match fact.target() {
            Target::Object(id) => self.objects[id].record().map_or(&[], |record| &record.homes),
            Target::Node(id) => self.extra(id).map_or(&[], |extra| &extra.homes),
            _ => &[],
        }
    }

    pub(crate) fn homes_mut(&mut self, fact: Ref) -> Option<&mut Homes> {
        match fact.target() {
            Target::Object(id) => match &mut self.objects[id].body {
                Body::Record(record) => Some(&mut record.homes),
                _ => None,
            },
            Target::Node(id) => Some(&mut self.extra_mut(id).homes),
            _ => None,
        }
    }

    /// The steps of a behavior, or the behavior of a goal.
    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.nodes[node].child, |&child| self.nodes[child].next)
    }

    /// The node, then its parent, and so on.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// The subtree of `top`, parents before children.
    pub(crate) fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(top), move |&node| {
            self.nodes[node].child.or_else(|| self.after_subtree(node, top))
        })
    }

    /// A character's tree, parents before children. An unknown character has none.
    pub(crate) fn nodes_of(&self, who: CharacterId) -> impl Iterator<Item = NodeId> {
        let root = self.characters.get(who).and_then(|it| it.root);
        root.into_iter().flat_map(move |root| self.subtree(root))
    }

    /// The trees of the world and of all characters, in cast order.
    pub(crate) fn nodes_in_trees(&self) -> impl Iterator<Item = NodeId> {
        self.characters.ids().flat_map(move |who| self.nodes_of(who))
    }

    /// What follows the subtree of `node` in a walk over the subtree of `top`.
    pub(crate) fn after_subtree(&self, node: NodeId, top: NodeId) -> Option<NodeId> {
        self.lineage(node).take_while(|&it| it != top).find_map(|it| self.nodes[it].next)
    }
}

/// Where a world is within a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    /// Taking inputs.
    Between,
    /// The inputs are in, and no cycle has run.
    Begun,
    /// Running decision cycles.
    Settling,
}

/// What can be found by name.
#[derive(Debug, Default, Clone)]
pub(crate) struct Directory {
    pub(crate) characters: FxHashMap<Arc<str>, CharacterId>,
    pub(crate) memories: IndexMap<Arc<str>, ObjectId, FxBuildHasher>,
}

/// The WMEs that a host or system holds handles to.
#[derive(Debug, Default, Clone)]
pub(crate) struct Pins {
    pub(crate) entries: Arc<Vec<Pin>>,
    /// The unused entries. The lowest is reused first, so the set alone fixes the order.
    pub(crate) free: BinaryHeap<Reverse<u32>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Pin {
    /// Changes whenever the entry is given up, which makes old handles stale.
    pub(crate) generation: u32,
    pub(crate) fact: Option<ObjectId>,
    /// That of its fact, which can so be checked without a look at the heap.
    pub(crate) class: ClassId,
}

/// What only the collector can free.
#[derive(Debug, Clone)]
pub(crate) struct Garbage {
    /// Nodes that have left their tree, but that a program may still hold as reflection WMEs.
    pub(crate) nodes: Vec<NodeId>,
    /// Frames whose behavior has ended but that other nodes may still use, with their lengths.
    pub(crate) frames: Vec<(Slots, usize)>,
    /// What the last collection did not reach, and has not freed yet.
    pub(crate) objects: Vec<ObjectId>,
    /// The size of what it did reach.
    pub(crate) live: usize,
    /// How much more may be allocated before the collector goes on.
    pub(crate) allowance: isize,
    /// Those whom it found with too much.
    pub(crate) hoards: Vec<Hoard>,
}

/// A character who holds more than [`MAX_MEMORY`](crate::MAX_MEMORY), and may make nothing more.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hoard {
    pub(crate) who: CharacterId,
    /// Others may be feeding it, so they may make nothing either.
    pub(crate) stops_all: bool,
}

impl Garbage {
    pub(crate) const LEAST_ALLOWANCE: usize = 512;
}

impl Default for Garbage {
    fn default() -> Self {
        let allowance = Self::LEAST_ALLOWANCE as isize;
        let (nodes, frames, objects, hoards) = Default::default();
        Self { nodes, frames, objects, live: 0, allowance, hoards }
    }
}

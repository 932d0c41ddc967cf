//! A character's own state, and the cast as a whole.

use std::{
    num::NonZeroU64,
    ops::{Index, IndexMut, Range},
    sync::Arc,
};

use enabl_program::{ClassId, EntityId};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Loan, NodeId, ObjectId, Pages, Shard, Slots, Watch};
use crate::Outcome;

/// A shard has `1 << SHARD_BITS` characters.
const SHARD_BITS: u32 = 8;

/// A character, by its place in cast order. It survives saving, and is never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CharacterId(pub(crate) u32);

impl CharacterId {
    /// The world itself, which has the top-level variables and a memory, but no behavior.
    pub const WORLD: Self = Self(0);

    /// The character at this [`index`](Self::index). A world that has none there refuses it.
    pub fn at(index: u32) -> Self {
        Self(index)
    }

    /// Its place in cast order. The world is 0, and the first character 1.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn shard(self) -> Shard {
        Shard(self.0 >> SHARD_BITS)
    }
}

impl Shard {
    pub(crate) fn first(self) -> CharacterId {
        CharacterId(self.0 << SHARD_BITS)
    }

    pub(crate) fn members(self) -> Range<CharacterId> {
        self.first()..Self(self.0 + 1).first()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Character {
    pub(crate) name: Arc<str>,
    pub(crate) entity: EntityId,
    pub(crate) variables: Slots,
    pub(crate) memory: ObjectId,
    /// Absent before its tree is planted, and once it has been removed.
    pub(crate) root: Option<NodeId>,
    pub(crate) removed: bool,
    pub(crate) counters: Counters,

    /// By rising rank, and within a rank in the order in which they became ready.
    pub(crate) ready: SmallVec<[Ready; 2]>,
    /// In the order of their starts.
    pub(crate) acts: SmallVec<[RunningAct; 1]>,
    /// What it must see to before it tests conditions or runs a step, oldest first.
    pub(crate) chores: SmallVec<[Chore; 2]>,
    /// The atomic behavior that ran the last step, if one did.
    pub(crate) atomic: Option<NodeId>,
    /// How far the testing of conditions has got. It starts again only after a step, or without one.
    pub(crate) testing: Watch,
    /// The tick at whose end its tree is next looked over for steps that hang or starve.
    pub(crate) review: Option<NonZeroU64>,
    rare: Option<Box<Rare>>,

    /// The conditions to test again. An entry counts only while its node has the stale flag.
    pub(crate) stale: SmallVec<[Stale; 1]>,
    /// Whether `stale` has the first to be tested at its end.
    pub(crate) stale_is_sorted: bool,
    pub(crate) tree_size: u32,
    /// Whether its memory may hold a `TransientWME`.
    pub(crate) has_transients: bool,
}

/// What only a character with sensors or conflicts needs.
#[derive(Debug, Default, Clone)]
pub(crate) struct Rare {
    /// The sensors asked in [`Counters::tick`], and whether each answered.
    pub(crate) sensed: SmallVec<[(ClassId, bool); 4]>,
    /// Its steps that a `conflict` names, oldest first.
    pub(crate) contenders: SmallVec<[NodeId; 4]>,
}

impl Character {
    pub(crate) fn new(
        name: Arc<str>,
        entity: EntityId,
        variables: Slots,
        memory: ObjectId,
        counters: Counters,
    ) -> Self {
        Self {
            name,
            entity,
            variables,
            memory,
            root: None,
            removed: false,
            counters,
            ready: SmallVec::new(),
            acts: SmallVec::new(),
            chores: SmallVec::new(),
            atomic: None,
            testing: Watch::Test,
            review: None,
            rare: None,
            stale: SmallVec::new(),
            stale_is_sorted: true,
            tree_size: 0,
            has_transients: false,
        }
    }

    /// Forgets what it spent and sensed in an earlier tick.
    #[inline]
    pub(crate) fn catch_up(&mut self, tick: u64) {
        if self.counters.tick != tick {
            self.counters.tick = tick;
            self.counters.spent = 0;
            if let Some(rare) = &mut self.rare {
                rare.sensed.clear();
            }
        }
    }

    /// Lets go of all that names a node.
    pub(crate) fn forget_tree(&mut self) {
        (self.root, self.atomic, self.tree_size, self.rare) = (None, None, 0, None);
        (self.testing, self.stale_is_sorted) = (Watch::Test, true);
        self.ready.clear();
        self.acts.clear();
        self.chores.clear();
        self.stale.clear();
    }

    pub(crate) fn sensed(&self) -> &[(ClassId, bool)] {
        self.rare.as_ref().map_or(&[], |it| &it.sensed)
    }

    pub(crate) fn contenders(&self) -> &[NodeId] {
        self.rare.as_ref().map_or(&[], |it| &it.contenders)
    }

    pub(crate) fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }
}

/// A character's bookkeeping.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Counters {
    pub(crate) random: Pcg32,
    pub(crate) nodes: u32,
    pub(crate) acts: u32,
    pub(crate) records: u32,
    /// The last tick in which it did something.
    pub(crate) tick: u64,
    /// The fuel that it used in that tick.
    pub(crate) spent: u64,
    /// Its place in the [`Rota`](super::Rota).
    pub(crate) due: u64,
}

impl Counters {
    /// The random stream depends on the name, not on the place in the cast, so that adding a
    /// character changes no other's choices.
    pub(crate) fn new(seed: u64, name: &str) -> Self {
        let hash =
            |salt| xxh3_64_with_seed(name.as_bytes(), xxh3_64_with_seed(&seed.to_le_bytes(), salt));
        Self {
            random: Pcg32::new(hash(0), hash(1)),
            nodes: 0,
            acts: 0,
            records: 0,
            tick: 0,
            spent: 0,
            due: 0,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Ready {
    /// The step's priority, raised above all others if it is atomic.
    pub(crate) rank: i32,
    pub(crate) step: NodeId,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Stale {
    pub(crate) watch: Watch,
    pub(crate) is_occasion: bool,
    pub(crate) serial: u32,
    pub(crate) node: NodeId,
}

impl Stale {
    /// By kind, and the oldest node's first. A round of volition waits for the other success tests,
    /// so that they see a fact before a trigger takes it away.
    #[inline]
    pub(crate) fn turn(self) -> u64 {
        (self.watch as u64) << 33 | u64::from(self.is_occasion) << 32 | u64::from(self.serial)
    }
}

/// The arguments of a step, as stored words.
pub(crate) type Arguments = SmallVec<[u64; 2]>;

#[derive(Debug, Clone)]
pub(crate) struct RunningAct {
    pub(crate) step: NodeId,
    /// How many acts its character had started before it.
    pub(crate) number: u32,
    pub(crate) arguments: Arguments,
    /// The tick at which its stand-in ends it. Absent while a host or system performs it.
    pub(crate) due: Option<u64>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Chore {
    /// An act has ended, and its step must follow.
    EndAct(NodeId, Outcome),
    /// A goal has resumed without a turn of its own, and must settle its conflicts; or a behavior
    /// must try for its resources.
    Contest(NodeId),
}

impl Chore {
    pub(crate) fn step(self) -> NodeId {
        match self {
            Self::EndAct(step, _) | Self::Contest(step) => step,
        }
    }
}

/// Every character that there has been, the world first.
#[derive(Debug, Default, Clone)]
pub(crate) struct Cast {
    pages: Pages<Character, (), SHARD_BITS>,
    count: u32,
}

impl Cast {
    pub(crate) fn next_id(&self) -> CharacterId {
        CharacterId(self.count)
    }

    pub(crate) fn shard_count(&self) -> u32 {
        self.count.div_ceil(1 << SHARD_BITS)
    }

    pub(crate) fn push(&mut self, character: Character) {
        self.pages.append(self.next_id().shard(), std::iter::once(character));
        self.count += 1;
    }

    pub(crate) fn get(&self, id: CharacterId) -> Option<&Character> {
        (id.0 < self.count).then(|| &self[id])
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = CharacterId> + use<> {
        (0..self.count).map(CharacterId)
    }

    /// The characters that have not been removed, without the world.
    pub(crate) fn present(&self) -> impl Iterator<Item = CharacterId> {
        self.ids().skip(1).filter(|&id| !self[id].removed)
    }

    #[inline]
    pub(crate) fn is_present(&self, id: CharacterId) -> bool {
        id != CharacterId::WORLD && self.get(id).is_some_and(|it| !it.removed)
    }

    pub(crate) fn lend(&mut self, loan: &Loan) -> Self {
        Self { pages: self.pages.lend(loan), count: self.count }
    }

    pub(crate) fn take_back(&mut self, lent: Self, loan: &Loan) {
        self.pages.take_back(lent.pages, loan);
    }

    pub(crate) fn share(&mut self) {
        self.pages.share();
    }
}

impl Index<CharacterId> for Cast {
    type Output = Character;

    #[inline(always)]
    fn index(&self, id: CharacterId) -> &Character {
        self.pages.get(id.0)
    }
}

impl IndexMut<CharacterId> for Cast {
    #[inline(always)]
    fn index_mut(&mut self, id: CharacterId) -> &mut Character {
        self.pages.get_mut(id.0)
    }
}

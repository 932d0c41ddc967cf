//! A working memory: a list of WMEs, oldest first, with its hash indexes.

use std::collections::VecDeque;

use enabl_program::IndexId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{CharacterId, LinkId, ObjectId, Ref};

/// A hash of an index and of the values of its fields. A collision only adds candidates.
pub(crate) type IndexKey = u64;

/// One occurrence of a WME in a memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Home {
    pub(crate) memory: ObjectId,
    pub(crate) position: u32,
}

pub(crate) type Homes = SmallVec<[Home; 2]>;

#[derive(Debug, Default, Clone)]
pub(crate) struct Memory {
    /// The character whose own memory this is.
    pub(crate) owner: Option<CharacterId>,
    /// A deleted WME leaves a null behind, so that the others keep their positions.
    pub(crate) entries: SmallVec<[Ref; 2]>,
    pub(crate) holes: u32,
    /// Wakes whoever tested a pattern with this key.
    pub(crate) topics: FxHashMap<IndexKey, Option<LinkId>>,
    /// Built one by one, when a pattern first needs them in a memory too large to scan.
    pub(crate) indexes: Option<Box<Indexes>>,
}

impl Memory {
    /// Up to this size, a scan is quicker than an index.
    pub(crate) const SCAN_LIMIT: usize = 8;

    pub(crate) fn facts(&self) -> impl DoubleEndedIterator<Item = Ref> {
        self.entries.iter().copied().filter(|fact| !fact.is_null())
    }

    #[inline]
    pub(crate) fn bucket(&self, key: IndexKey) -> Option<&VecDeque<u32>> {
        self.indexes.as_ref()?.buckets.get(&key)
    }

    pub(crate) fn has_index(&self, index: IndexId) -> bool {
        self.indexes.as_ref().is_some_and(|indexes| indexes.built.contains(&index))
    }
}

#[derive(Debug, Default, Clone)]
pub(crate) struct Indexes {
    pub(crate) built: Vec<IndexId>,
    /// Positions in rising order, so that an index gives the same first match as a scan.
    buckets: FxHashMap<IndexKey, VecDeque<u32>>,
}

impl Indexes {
    pub(crate) fn insert(&mut self, key: IndexKey, position: u32) {
        let bucket = self.buckets.entry(key).or_default();
        if bucket.back().is_none_or(|&last| last < position) {
            bucket.push_back(position);
        } else if let Err(at) = bucket.binary_search(&position) {
            bucket.insert(at, position);
        }
    }

    pub(crate) fn remove(&mut self, key: IndexKey, position: u32) {
        let Some(bucket) = self.buckets.get_mut(&key) else { return };
        if let Ok(at) = bucket.binary_search(&position) {
            bucket.remove(at);
        }
        if bucket.is_empty() {
            self.buckets.remove(&key);
        }
    }
}

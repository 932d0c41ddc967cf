//! A working memory: a list of WMEs, oldest first, with its hash indexes.

use std::collections::hash_map::Entry;

use enabl_program::{Id, IndexId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{CharacterId, LinkId, ObjectId, Ref, Topics};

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
    pub(crate) topics: KeyedTopics,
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
    pub(crate) fn bucket(&self, key: IndexKey) -> &[u32] {
        self.indexes.as_ref().and_then(|it| it.buckets.get(&key)).map_or(&[], Bucket::positions)
    }

    #[inline]
    pub(crate) fn extent(&self, index: IndexId) -> Extent {
        self.indexes.as_ref().map_or(Extent::Absent, |indexes| indexes.extent(index))
    }
}

/// Which of a memory's WMEs an index has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    Absent,
    /// Those that pass its [filter](enabl_program::Analysis::index_filters).
    Filtered,
    Whole,
}

/// A topic for each key. Many memories only ever have one, which needs no table.
#[derive(Debug, Default, Clone)]
pub(crate) struct KeyedTopics {
    first_key: IndexKey,
    first: Option<LinkId>,
    others: Option<Box<FxHashMap<IndexKey, Option<LinkId>>>>,
}

impl KeyedTopics {
    #[inline(always)]
    pub(crate) fn get(&self, key: IndexKey) -> Option<LinkId> {
        if key == self.first_key { self.first } else { *self.others.as_ref()?.get(&key)? }
    }

    /// Where a key's topic is kept. The caller opens one if there is none.
    #[inline]
    pub(crate) fn holder(&mut self, key: IndexKey) -> &mut Option<LinkId> {
        if self.first.is_none() || key == self.first_key {
            self.first_key = key;
            return &mut self.first;
        }
        self.others.get_or_insert_default().entry(key).or_default()
    }

    pub(crate) fn len(&self) -> usize {
        usize::from(self.first.is_some()) + self.others.as_ref().map_or(0, |it| it.len())
    }

    /// Forgets the topics that `keep` refuses, apart from the first.
    #[expect(
        clippy::disallowed_methods,
        reason = "the order only decides which handles are reused"
    )]
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(LinkId) -> bool) {
        if let Some(others) = &mut self.others {
            others.retain(|_, topic| topic.is_some_and(&mut keep));
        }
    }

    pub(crate) fn close_all(mut self, topics: &mut Topics) {
        topics.close(self.first);
        self.retain(|topic| {
            topics.close(Some(topic));
            false
        });
    }
}

#[derive(Debug, Default, Clone)]
pub(crate) struct Indexes {
    /// Up to the last that is built.
    extents: Vec<Extent>,
    buckets: FxHashMap<IndexKey, Bucket>,
}

impl Indexes {
    /// With more buckets than this, none is kept empty.
    const MOST_WITH_SPARES: usize = 256;

    #[inline]
    pub(crate) fn extent(&self, index: IndexId) -> Extent {
        self.extents.get(index.index()).copied().unwrap_or(Extent::Absent)
    }

    pub(crate) fn set_extent(&mut self, index: IndexId, extent: Extent) {
        self.extents.resize(self.extents.len().max(index.index() + 1), Extent::Absent);
        self.extents[index.index()] = extent;
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, key: IndexKey, position: u32) {
        self.buckets.entry(key).or_default().insert(position);
    }

    pub(crate) fn remove(&mut self, key: IndexKey, position: u32) {
        let is_small = self.buckets.len() <= Self::MOST_WITH_SPARES;
        if let Entry::Occupied(mut bucket) = self.buckets.entry(key) {
            bucket.get_mut().remove(position);
            // One that has had to allocate is likely to fill again.
            let Bucket { items, gap } = bucket.get();
            if items.len() == *gap && !(items.spilled() && is_small) {
                bucket.remove();
            }
        }
    }

    /// Follows the entries to their new `places`, which keep their order.
    #[expect(clippy::iter_over_hash_type, clippy::disallowed_methods, reason = "no order shows")]
    pub(crate) fn renumber(&mut self, places: &[u32]) {
        for Bucket { items, gap } in self.buckets.values_mut() {
            items[*gap..].iter_mut().for_each(|it| *it = places[*it as usize]);
        }
    }
}

/// Positions in rising order, so that an index gives the same first match as a scan. Most keys have
/// few, which need no allocation. Removing at either end takes constant time.
#[derive(Debug, Default, Clone)]
struct Bucket {
    items: SmallVec<[u32; 4]>,
    /// How many items at the front are unused.
    gap: usize,
}

impl Bucket {
    #[inline]
    fn positions(&self) -> &[u32] {
        &self.items[self.gap..]
    }

    fn insert(&mut self, position: u32) {
        if self.positions().last().is_none_or(|&last| last < position) {
            self.items.push(position);
        } else if let Err(at) = self.positions().binary_search(&position) {
            self.items.insert(self.gap + at, position);
        }
    }

    fn remove(&mut self, position: u32) {
        let Ok(at) = self.positions().binary_search(&position) else { return };
        if self.items.spilled() && at < self.positions().len() / 2 {
            self.items[self.gap..].copy_within(..at, 1);
            self.gap += 1;
        } else {
            self.items.remove(self.gap + at);
        }
        if self.gap > self.positions().len() {
            self.items.drain(..std::mem::take(&mut self.gap));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand_core::Rng;

    use super::Bucket;

    #[test]
    fn a_bucket_is_a_sorted_set() {
        let (mut bucket, mut set) = (Bucket::default(), BTreeSet::new());
        let mut random = rand_pcg::Pcg32::new(1, 1);
        for round in 0..5000 {
            let position = random.next_u32() % 40;
            // It fills and empties by turns.
            if random.next_u32().is_multiple_of(8) == (round / 250 % 2 == 0) {
                bucket.remove(position);
                set.remove(&position);
            } else {
                bucket.insert(position);
                set.insert(position);
            }
            assert!(set.iter().eq(bucket.positions()), "{bucket:?} is not {set:?}");
            assert!(bucket.gap <= set.len());
        }
    }
}

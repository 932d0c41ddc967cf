//! Where variables and WME fields live: runs of words, each with the topic of its readers.

use std::ops::{Index, IndexMut};

use super::{LinkId, Pages, Shard, Topics};

/// One variable or field.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Slot {
    pub(crate) word: u64,
    pub(crate) readers: Option<LinkId>,
}

/// The start of a run of slots. Its owner knows its length.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Slots(u32);

impl Slots {
    /// Every run of length 0.
    pub(crate) const EMPTY: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn at(self, index: u16) -> SlotId {
        SlotId(self.0.wrapping_add(index.into()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SlotId(u32);

#[derive(Debug, Default, Clone)]
pub(crate) struct SlotStore {
    pages: Pages<Slot>,
    shards: Vec<Allocator>,
}

#[derive(Debug, Default, Clone)]
struct Allocator {
    open: Option<u32>,
    /// For each length, a list of free runs, chained through their first words.
    free: Vec<Slots>,
}

impl SlotStore {
    /// A run of zeroed slots.
    #[inline]
    pub(crate) fn allocate(&mut self, shard: Shard, length: usize) -> Slots {
        if length == 0 {
            return Slots::EMPTY;
        }
        let head = self.shards.get_mut(shard.0 as usize).and_then(|it| it.free.get_mut(length));
        match head {
            Some(head) if *head != Slots::EMPTY => {
                let next = std::mem::take(&mut self.pages.get_mut(head.0).word);
                std::mem::replace(head, Slots(next as u32))
            }
            _ => self.append(shard, length),
        }
    }

    #[cold]
    fn append(&mut self, shard: Shard, length: usize) -> Slots {
        if self.shards.len() <= shard.0 as usize {
            self.shards.resize(shard.0 as usize + 1, Allocator::default());
        }
        let allocator = &mut self.shards[shard.0 as usize];
        if allocator.free.len() <= length {
            allocator.free.resize(length + 1, Slots::EMPTY);
        }
        let run = std::iter::repeat_n(Slot::default(), length);
        Slots(self.pages.append(shard, &mut allocator.open, run))
    }

    #[inline]
    pub(crate) fn free(&mut self, slots: Slots, length: usize, topics: &mut Topics) {
        if length == 0 {
            return;
        }
        let head = &mut self.shards[self.pages.shard_of(slots.0).0 as usize].free[length];
        let run = self.pages.run_mut(slots.0, length);
        for slot in run.iter_mut() {
            topics.close(std::mem::take(slot).readers);
        }
        run[0].word = std::mem::replace(head, slots).0.into();
    }

    pub(crate) fn shard_of(&self, slot: SlotId) -> Shard {
        self.pages.shard_of(slot.0)
    }

    pub(crate) fn words(&self, slots: Slots, length: usize) -> impl Iterator<Item = u64> {
        (0..length as u16).map(move |index| self[slots.at(index)].word)
    }

    pub(crate) fn share(&mut self) {
        self.pages.share();
    }
}

impl Index<SlotId> for SlotStore {
    type Output = Slot;

    #[inline]
    fn index(&self, slot: SlotId) -> &Slot {
        self.pages.get(slot.0)
    }
}

impl IndexMut<SlotId> for SlotStore {
    #[inline]
    fn index_mut(&mut self, slot: SlotId) -> &mut Slot {
        self.pages.get_mut(slot.0)
    }
}

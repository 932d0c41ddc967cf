//! Where variables and WME fields live: runs of words, each with the topic of its readers.

use std::ops::{Index, IndexMut};

use super::{LinkId, Loan, Pages, Shard, Topics};

/// One variable or field.
#[derive(Debug, Default, Clone, Copy)]
#[repr(Rust, packed(4))]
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

    pub(crate) fn address(self) -> u32 {
        self.0
    }

    #[inline]
    pub(crate) fn at(self, index: u16) -> SlotId {
        SlotId(self.0.wrapping_add(index.into()))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct SlotId(u32);

#[derive(Debug, Default, Clone)]
pub(crate) struct SlotStore {
    /// For each length, a page lists its free runs, chained through their first words.
    pages: Pages<Slot, Vec<Slots>>,
}

impl SlotStore {
    /// A run of zeroed slots.
    #[inline(always)]
    pub(crate) fn allocate(&mut self, shard: Shard, length: usize) -> Slots {
        let first_free =
            |free: &Vec<Slots>| free.get(length).copied().filter(|&it| it != Slots::EMPTY);
        let found = match self.pages.hot_free_list(shard).and_then(|free| first_free(free)) {
            _ if length == 0 => return Slots::EMPTY,
            None => self.pages.take_free(
                shard,
                |free| first_free(free).is_some(),
                |free| first_free(free),
            ),
            found => found,
        };
        let Some(slots) = found else {
            return Slots(self.pages.append(shard, std::iter::repeat_n(Slot::default(), length)));
        };
        let (run, free) = self.pages.page_mut(slots.0);
        free[length] = Slots(std::mem::take(&mut run[0]).word as u32);
        slots
    }

    #[inline(always)]
    pub(crate) fn free(&mut self, slots: Slots, length: usize, topics: &mut Topics) {
        if length == 0 {
            return;
        }
        let (run, free) = self.pages.page_mut(slots.0);
        for slot in &mut run[..length] {
            topics.close(std::mem::take(slot).readers);
        }
        if free.len() <= length {
            free.resize(length + 1, Slots::EMPTY);
        }
        run[0].word = std::mem::replace(&mut free[length], slots).0.into();
    }

    /// Gives the first slots of a new run their values.
    #[inline]
    pub(crate) fn fill(&mut self, slots: Slots, words: &[u64]) {
        if !words.is_empty() {
            let (run, _) = self.pages.page_mut(slots.0);
            run.iter_mut().zip(words).for_each(|(slot, &word)| slot.word = word);
        }
    }

    /// As [`Pages::get_aside`].
    #[inline(always)]
    pub(crate) fn get_aside(&mut self, slot: SlotId) -> Option<&mut Slot> {
        self.pages.get_aside(slot.0)
    }

    pub(crate) fn shard_of(&self, slot: SlotId) -> Shard {
        self.pages.shard_of(slot.0)
    }

    /// A run, and whatever follows it in its page.
    #[inline(always)]
    pub(crate) fn starting_at(&self, slots: Slots) -> &[Slot] {
        self.pages.starting_at(slots.0)
    }

    pub(crate) fn words(&self, slots: Slots, length: usize) -> impl Iterator<Item = u64> {
        (0..length as u16).map(move |index| self[slots.at(index)].word)
    }

    pub(crate) fn lend(&mut self, loan: &Loan) -> Self {
        Self { pages: self.pages.lend(loan) }
    }

    pub(crate) fn take_back(&mut self, lent: Self, loan: &Loan) {
        self.pages.take_back(lent.pages, loan);
    }

    pub(crate) fn share(&mut self) {
        self.pages.share();
    }
}

impl Index<SlotId> for SlotStore {
    type Output = Slot;

    #[inline(always)]
    fn index(&self, slot: SlotId) -> &Slot {
        self.pages.get(slot.0)
    }
}

impl IndexMut<SlotId> for SlotStore {
    #[inline(always)]
    fn index_mut(&mut self, slot: SlotId) -> &mut Slot {
        self.pages.get_mut(slot.0)
    }
}

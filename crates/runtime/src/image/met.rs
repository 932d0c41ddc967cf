//! What a traversal has met, in order. It is also its queue.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use super::records::Number;
use crate::store::{Handle, Pages, set_bits};

/// Items by their addresses. Unless they are `NUMBERED`, a bit for each is enough.
#[derive(Debug)]
pub(super) struct Met<T, const NUMBERED: bool> {
    /// Those from `visited` on have yet to be visited. Without numbers the order is of no account,
    /// and it is a stack.
    queue: Vec<T>,
    visited: usize,
    numbers: FxHashMap<u32, Number>,
    /// For each page.
    bits: Vec<Vec<u64>>,
}

impl<T, const NUMBERED: bool> Default for Met<T, NUMBERED> {
    fn default() -> Self {
        Self { queue: Vec::new(), visited: 0, numbers: FxHashMap::default(), bits: Vec::new() }
    }
}

impl<T: Copy, const NUMBERED: bool> Met<T, NUMBERED> {
    #[inline]
    pub(super) fn meet(&mut self, address: u32, item: T) -> Number {
        if NUMBERED {
            return *self.numbers.entry(address).or_insert_with(|| {
                self.queue.push(item);
                self.queue.len() as Number - 1
            });
        }
        let (page, offset) = Pages::<(), ()>::place(address);
        if self.bits.get(page).is_none_or(|words| words.len() <= offset / 64) {
            self.make_room(page, offset / 64);
        }
        let (word, bit) = (&mut self.bits[page][offset / 64], 1 << (offset % 64));
        if *word & bit == 0 {
            *word |= bit;
            self.queue.push(item);
        }
        0
    }

    #[cold]
    fn make_room(&mut self, page: usize, word: usize) {
        self.bits.resize_with(self.bits.len().max(page + 1), Vec::new);
        self.bits[page].resize(word + 1, 0);
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<T> {
        let item = if NUMBERED { *self.queue.get(self.visited)? } else { self.queue.pop()? };
        self.visited += 1;
        Some(item)
    }

    #[inline]
    pub(super) fn contains(&self, address: u32) -> bool {
        let (page, offset) = Pages::<(), ()>::place(address);
        let word = self.bits.get(page).and_then(|words| words.get(offset / 64));
        word.is_some_and(|word| word >> (offset % 64) & 1 == 1)
    }

    pub(super) fn visited(&self) -> usize {
        self.visited
    }
}

impl<T> Met<T, false> {
    /// Gives back the room of a long queue, which a large world would otherwise hold for good.
    pub(super) fn trimmed(mut self) -> Self {
        self.queue.shrink_to(1024);
        self
    }

    pub(super) fn clear(&mut self) {
        self.visited = 0;
        self.bits.iter_mut().for_each(Vec::clear);
    }
}

impl<T: Handle> Met<T, false> {
    /// Has them visited as they lie in memory, which the processor can foresee. None may have been yet.
    pub(super) fn queue_by_address(&mut self) {
        self.queue.clear();
        for (page, words) in self.bits.iter().enumerate() {
            for (at, &word) in words.iter().enumerate() {
                let first = Pages::<(), ()>::address(page, 64 * at);
                let addresses = set_bits(word).filter_map(|bit| NonZeroU32::new(first + bit));
                self.queue.extend(addresses.map(T::new));
            }
        }
    }
}

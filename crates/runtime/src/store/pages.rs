//! Index-addressed storage in copy-on-write pages. Each page belongs to one shard of the cast,
//! and a shard needs a second page only once it has half a million items.
//!
//! The page that was last written is *hot*: it is checked out of the table, so that reaching one
//! of its items costs a subtraction and a bounds check. Characters take their turns in cast
//! order, so it seldom changes.

use std::{num::NonZeroU32, ops::Range, sync::Arc};

use smallvec::SmallVec;

/// A group of neighbours in cast order that allocate from the same pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shard(pub(crate) u32);

/// Shards that one of several workers has for a while.
#[derive(Debug, Clone)]
pub(crate) struct Loan {
    pub(crate) shards: Range<Shard>,
    /// How many the world has.
    pub(crate) shard_count: u32,
    pub(crate) lane: Lane,
}

/// The numbers that new pages may get, so that no two workers take the same.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lane {
    pub(crate) index: usize,
    pub(crate) count: usize,
}

/// Items, with a list `F` of those that are free.
#[derive(Debug)]
struct Page<T, F> {
    items: Vec<T>,
    free: F,
}

impl<T: Clone, F: Clone> Clone for Page<T, F> {
    /// It is copied to be written to. Without room, the next item would have it copied again.
    fn clone(&self) -> Self {
        let mut items = Vec::with_capacity(self.items.capacity());
        items.extend_from_slice(&self.items);
        Self { items, free: self.free.clone() }
    }
}

impl<T, F: Default> Default for Page<T, F> {
    fn default() -> Self {
        Self { items: Vec::new(), free: F::default() }
    }
}

#[derive(Debug, Clone)]
enum Entry<T, F> {
    Hot,
    Owned(Page<T, F>),
    Shared(Arc<Page<T, F>>),
}

impl<T, F: Default> Entry<T, F> {
    /// In the place of a page that is lent, or that is another worker's.
    fn vacant() -> (Shard, Self) {
        (Shard(u32::MAX), Self::Owned(Page::default()))
    }
}

/// Items addressed by page and offset, with up to `1 << BITS` in a page.
#[derive(Debug, Clone)]
pub(crate) struct Pages<T, F, const BITS: u32 = 19> {
    hot: Page<T, F>,
    /// The address of the hot page's first item.
    hot_base: u32,
    /// Absent while no page is hot.
    hot_shard: Option<Shard>,
    table: Vec<(Shard, Entry<T, F>)>,
    /// Each shard's pages, oldest first.
    shards: Vec<SmallVec<[u32; 4]>>,
    lane: Lane,
}

impl<T, F: Default, const BITS: u32> Default for Pages<T, F, BITS> {
    fn default() -> Self {
        Self {
            hot: Page::default(),
            hot_base: 0,
            hot_shard: None,
            table: Vec::new(),
            shards: Vec::new(),
            lane: Lane { index: 0, count: 1 },
        }
    }
}

impl<T: Clone, F: Clone + Default, const BITS: u32> Pages<T, F, BITS> {
    const CAPACITY: usize = 1 << BITS;

    #[inline(always)]
    fn hot_offset(&self, address: u32) -> usize {
        address.wrapping_sub(self.hot_base) as usize
    }

    #[inline(always)]
    pub(crate) fn get(&self, address: u32) -> &T {
        match self.hot.items.get(self.hot_offset(address)) {
            Some(item) => item,
            None => self.get_cold(address),
        }
    }

    #[cold]
    #[inline(never)]
    fn get_cold(&self, address: u32) -> &T {
        &self.page(address >> BITS).items[address as usize % Self::CAPACITY]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, address: u32) -> &mut T {
        let offset = self.hot_offset(address);
        if offset < self.hot.items.len() {
            &mut self.hot.items[offset]
        } else {
            self.get_cold_mut(address)
        }
    }

    #[cold]
    #[inline(never)]
    fn get_cold_mut(&mut self, address: u32) -> &mut T {
        self.check_out(address >> BITS);
        &mut self.hot.items[address as usize % Self::CAPACITY]
    }

    /// For an item that comes in no order of the cast. It leaves the hot page as it is, and has
    /// nothing if the page is shared.
    #[inline(always)]
    pub(crate) fn get_aside(&mut self, address: u32) -> Option<&mut T> {
        let page = match &mut self.table.get_mut((address >> BITS) as usize)?.1 {
            Entry::Owned(page) => page,
            Entry::Hot => &mut self.hot,
            Entry::Shared(_) => return None,
        };
        page.items.get_mut(address as usize % Self::CAPACITY)
    }

    /// The items from an address to the end of its page. There are none at the last address of all.
    #[inline(always)]
    pub(crate) fn starting_at(&self, address: u32) -> &[T] {
        match self.hot_offset(address) {
            offset if offset < self.hot.items.len() => &self.hot.items[offset..],
            _ if address == u32::MAX => &[],
            _ => &self.page(address >> BITS).items[address as usize % Self::CAPACITY..],
        }
    }

    /// The items from an address to the end of its page, and that page's free list.
    #[inline(always)]
    pub(crate) fn page_mut(&mut self, address: u32) -> (&mut [T], &mut F) {
        if self.hot_offset(address) >= self.hot.items.len() {
            self.check_out(address >> BITS);
        }
        let offset = self.hot_offset(address);
        (&mut self.hot.items[offset..], &mut self.hot.free)
    }

    /// The hot page's free list, if it is this shard's.
    #[inline(always)]
    pub(crate) fn hot_free_list(&mut self, shard: Shard) -> Option<&mut F> {
        (self.hot_shard == Some(shard)).then_some(&mut self.hot.free)
    }

    /// Where the next item goes, if the hot page is the shard's only one and has room.
    #[inline]
    pub(crate) fn next_hot_address(&self, shard: Shard) -> Option<NonZeroU32> {
        let (items, pages) = (&self.hot.items, self.shards.get(shard.0 as usize)?);
        let has_room =
            self.hot_shard == Some(shard) && pages.len() == 1 && items.len() < items.capacity();
        NonZeroU32::new(self.hot_base + items.len() as u32).filter(|_| has_room)
    }

    #[inline]
    pub(crate) fn push_hot(&mut self, item: T) {
        self.hot.items.push(item);
    }

    /// Takes from the first of a shard's free lists that has something to offer.
    #[inline(never)]
    pub(crate) fn take_free<R>(
        &mut self,
        shard: Shard,
        offers: impl Fn(&F) -> bool,
        take: impl FnOnce(&mut F) -> Option<R>,
    ) -> Option<R> {
        let pages = self.shards.get(shard.0 as usize)?;
        let number = pages.iter().copied().find(|&number| offers(&self.page(number).free))?;
        self.check_out(number);
        take(&mut self.hot.free)
    }

    #[inline]
    pub(crate) fn shard_of(&self, address: u32) -> Shard {
        self.table[(address >> BITS) as usize].0
    }

    /// Appends a run to the shard's last page, or else to a new one, and returns its address.
    pub(crate) fn append(&mut self, shard: Shard, run: impl ExactSizeIterator<Item = T>) -> u32 {
        let fits = |&number: &u32| self.page(number).items.len() + run.len() <= Self::CAPACITY;
        let number = self.last_page(shard).filter(fits).unwrap_or_else(|| self.add_page(shard));
        if self.hot_shard.is_none() || self.hot_base != number << BITS {
            self.check_out(number);
        }
        let items = &mut self.hot.items;
        let offset = items.len();
        if offset + run.len() > items.capacity() {
            // Large steps would leave too much unused in a world of many shards, but each small one
            // leaves a block behind.
            let step = if self.shards.len() == 1 { offset } else { offset / 16 };
            items.reserve_exact(step.max(8).min(Self::CAPACITY - offset).max(run.len()));
        }
        items.extend(run);
        self.hot_base + offset as u32
    }

    fn last_page(&self, shard: Shard) -> Option<u32> {
        self.shards.get(shard.0 as usize)?.last().copied()
    }

    fn add_page(&mut self, shard: Shard) -> u32 {
        while self.table.len() % self.lane.count != self.lane.index {
            self.table.push(Entry::vacant());
        }
        let (index, number) = (shard.0 as usize, self.table.len() as u32);
        assert!(number.leading_zeros() >= BITS, "the world has run out of addresses");
        self.table.push((shard, Entry::Owned(Page::default())));
        self.shards.resize(self.shards.len().max(index + 1), SmallVec::new());
        self.shards[index].push(number);
        number
    }

    /// Moves some shards' pages out, at the addresses that they have here.
    pub(crate) fn lend(&mut self, loan: &Loan) -> Self {
        // The first loan does it for all, as a page that a worker adds wastes the other lanes' numbers.
        for shard in (0..loan.shard_count).map(Shard) {
            self.last_page(shard).unwrap_or_else(|| self.add_page(shard));
        }
        self.check_in();
        let take = |entry: &mut (Shard, _)| match loan.shards.contains(&entry.0) {
            true => (entry.0, std::mem::replace(&mut entry.1, Entry::vacant().1)),
            false => Entry::vacant(),
        };
        let table = self.table.iter_mut().map(take).collect();
        Self { table, shards: self.shards.clone(), lane: loan.lane, ..Self::default() }
    }

    pub(crate) fn take_back(&mut self, mut lent: Self, loan: &Loan) {
        lent.check_in();
        self.table.resize_with(self.table.len().max(lent.table.len()), Entry::vacant);
        let pages = self.table.iter_mut().zip(lent.table);
        pages.filter(|(_, page)| loan.shards.contains(&page.0)).for_each(|(at, page)| *at = page);
        for shard in loan.shards.start.0 as usize..loan.shards.end.0 as usize {
            self.shards[shard] = std::mem::take(&mut lent.shards[shard]);
        }
    }

    /// The number of an address's page, and its offset there.
    #[inline(always)]
    pub(crate) fn place(address: u32) -> (usize, usize) {
        ((address >> BITS) as usize, address as usize % Self::CAPACITY)
    }

    /// Undoes [`place`](Self::place).
    pub(crate) fn address(page: usize, offset: usize) -> u32 {
        (page << BITS | offset) as u32
    }

    pub(crate) fn len(&self) -> usize {
        (0..self.table.len() as u32).map(|number| self.page(number).items.len()).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..self.table.len() as u32)
            .flat_map(|number| (number << BITS..).zip(&self.page(number).items))
    }

    /// Makes a clone cheap: each page is then copied only when either side first writes to it.
    pub(crate) fn share(&mut self) {
        self.check_in();
        for (_, entry) in &mut self.table {
            if let Entry::Owned(page) = entry {
                *entry = Entry::Shared(Arc::new(std::mem::take(page)));
            }
        }
    }

    #[inline]
    fn page(&self, number: u32) -> &Page<T, F> {
        match &self.table[number as usize].1 {
            Entry::Hot => &self.hot,
            Entry::Owned(page) => page,
            Entry::Shared(page) => page,
        }
    }

    fn check_in(&mut self) {
        if self.hot_shard.take().is_some() {
            self.table[(self.hot_base >> BITS) as usize].1 =
                Entry::Owned(std::mem::take(&mut self.hot));
        }
    }

    #[cold]
    #[inline(never)]
    fn check_out(&mut self, number: u32) {
        let (shard, entry) = &mut self.table[number as usize];
        let shard = *shard;
        let page = match std::mem::replace(entry, Entry::Hot) {
            Entry::Hot => return,
            Entry::Owned(page) => page,
            Entry::Shared(page) => Arc::unwrap_or_clone(page),
        };
        self.check_in();
        (self.hot, self.hot_base, self.hot_shard) = (page, number << BITS, Some(shard));
    }
}

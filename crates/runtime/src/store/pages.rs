//! Index-addressed storage in copy-on-write pages. Each page belongs to one shard of the cast.

use std::{
    marker::PhantomData,
    num::NonZeroU32,
    ops::{Index, IndexMut},
    sync::Arc,
};

/// A group of neighbours in cast order that allocate from the same pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard(pub(crate) u32);

#[derive(Debug, Clone)]
struct Page<T> {
    /// Empty while the page is shared, so that one bounds check also tests for ownership.
    owned: Vec<T>,
    shared: Option<Arc<Vec<T>>>,
    shard: Shard,
}

impl<T: Clone> Page<T> {
    #[inline]
    fn items(&self) -> &[T] {
        self.shared.as_deref().unwrap_or(&self.owned)
    }

    #[cold]
    fn unshare(&mut self) {
        if let Some(shared) = self.shared.take() {
            self.owned = Arc::unwrap_or_clone(shared);
        }
    }
}

/// Items addressed by page and offset, with up to `1 << BITS` in a page.
#[derive(Debug, Clone)]
pub(crate) struct Pages<T, const BITS: u32 = 12> {
    pages: Vec<Page<T>>,
}

impl<T, const BITS: u32> Default for Pages<T, BITS> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T: Clone, const BITS: u32> Pages<T, BITS> {
    const CAPACITY: usize = 1 << BITS;

    #[inline]
    fn split(address: u32) -> (usize, usize) {
        ((address >> BITS) as usize, address as usize & (Self::CAPACITY - 1))
    }

    #[inline]
    pub(crate) fn get(&self, address: u32) -> &T {
        let (page, offset) = Self::split(address);
        let page = &self.pages[page];
        match page.owned.get(offset) {
            Some(item) => item,
            None => &page.items()[offset],
        }
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, address: u32) -> &mut T {
        let (page, offset) = Self::split(address);
        let page = &mut self.pages[page];
        if offset >= page.owned.len() {
            page.unshare();
        }
        &mut page.owned[offset]
    }

    /// A run of items that were appended together.
    #[inline]
    pub(crate) fn run_mut(&mut self, address: u32, length: usize) -> &mut [T] {
        let (page, offset) = Self::split(address);
        let page = &mut self.pages[page];
        if page.shared.is_some() {
            page.unshare();
        }
        &mut page.owned[offset..offset + length]
    }

    #[inline]
    pub(crate) fn shard_of(&self, address: u32) -> Shard {
        self.pages[Self::split(address).0].shard
    }

    /// Appends a run to the shard's `open` page, or else to a new one, and returns its address.
    pub(crate) fn append(
        &mut self,
        shard: Shard,
        open: &mut Option<u32>,
        run: impl ExactSizeIterator<Item = T>,
    ) -> u32 {
        let fits =
            |&page: &u32| self.pages[page as usize].items().len() + run.len() <= Self::CAPACITY;
        let number = open.filter(fits).unwrap_or_else(|| {
            self.pages.push(Page { owned: Vec::new(), shared: None, shard });
            self.pages.len() as u32 - 1
        });
        assert!(number.leading_zeros() >= BITS, "the world has run out of addresses");
        *open = Some(number);
        let page = &mut self.pages[number as usize];
        page.unshare();
        let offset = page.owned.len();
        if offset + run.len() > page.owned.capacity() {
            // Doubling would leave too much unused in a world of many shards.
            page.owned
                .reserve_exact((offset / 8).max(8).min(Self::CAPACITY - offset).max(run.len()));
        }
        page.owned.extend(run);
        number << BITS | offset as u32
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.pages
            .iter()
            .zip(0u32..)
            .flat_map(|(page, number)| (number << BITS..).zip(page.items()))
    }

    pub(crate) fn share(&mut self) {
        for page in self.pages.iter_mut().filter(|page| page.shared.is_none()) {
            page.shared = Some(Arc::new(std::mem::take(&mut page.owned)));
        }
    }
}

/// The address of an item in a [`Slab`].
pub(crate) trait Handle: Copy {
    fn new(address: NonZeroU32) -> Self;
    fn address(self) -> u32;
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// Its value depends on what was collected when, so no order or output may depend on it.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) struct $name(NonZeroU32);

        impl Handle for $name {
            #[inline]
            fn new(address: NonZeroU32) -> Self {
                Self(address)
            }

            #[inline]
            fn address(self) -> u32 {
                self.0.get()
            }
        }
    )*};
}

handles! {
    /// A step or behavior in a tree.
    NodeId;
    /// The rarely needed part of a node.
    ExtraId;
    /// An object in the heap.
    ObjectId;
    /// A subscription, or the topic that heads a ring of them.
    LinkId;
}

/// Single items that can be freed one by one.
#[derive(Debug, Clone)]
pub(crate) struct Slab<H, T> {
    pages: Pages<T>,
    shards: Vec<Allocator<H>>,
    handle: PhantomData<fn(H)>,
}

#[derive(Debug, Clone)]
struct Allocator<H> {
    open: Option<u32>,
    free: Vec<H>,
}

impl<H, T> Default for Slab<H, T> {
    fn default() -> Self {
        Self { pages: Pages::default(), shards: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T: Clone> Slab<H, T> {
    #[inline]
    pub(crate) fn insert(&mut self, shard: Shard, item: T) -> H {
        match self.shards.get_mut(shard.0 as usize).and_then(|allocator| allocator.free.pop()) {
            Some(handle) => {
                self[handle] = item;
                handle
            }
            None => self.append(shard, item),
        }
    }

    #[cold]
    fn append(&mut self, shard: Shard, item: T) -> H {
        let shard_index = shard.0 as usize;
        if self.shards.len() <= shard_index {
            self.shards.resize(shard_index + 1, Allocator { open: None, free: Vec::new() });
        }
        loop {
            let open = &mut self.shards[shard_index].open;
            // Address 0 is filled and then skipped, so that `Option<H>` is free.
            let address = self.pages.append(shard, open, std::iter::once(item.clone()));
            if let Some(address) = NonZeroU32::new(address) {
                return H::new(address);
            }
        }
    }

    /// Lets the address be reused. The item stays readable until it is.
    #[inline]
    pub(crate) fn free(&mut self, handle: H) {
        let shard = self.shard_of(handle);
        self.shards[shard.0 as usize].free.push(handle);
    }

    #[inline]
    pub(crate) fn shard_of(&self, handle: H) -> Shard {
        self.pages.shard_of(handle.address())
    }

    /// Every item, freed ones too.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.pages
            .iter()
            .filter_map(|(address, item)| Some((H::new(NonZeroU32::new(address)?), item)))
    }

    pub(crate) fn share(&mut self) {
        self.pages.share();
    }
}

impl<H: Handle, T: Clone> Index<H> for Slab<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        self.pages.get(handle.address())
    }
}

impl<H: Handle, T: Clone> IndexMut<H> for Slab<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        self.pages.get_mut(handle.address())
    }
}

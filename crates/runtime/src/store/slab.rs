//! Single items that are addressed by typed handles, and freed one by one.

use std::{
    num::NonZeroU32,
    ops::{Index, IndexMut},
};

use super::{Loan, Pages, Shard};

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

#[derive(Debug, Clone)]
pub(crate) struct Slab<H, T> {
    /// Each page lists its free items.
    pages: Pages<T, Vec<H>>,
}

impl<H, T> Default for Slab<H, T> {
    fn default() -> Self {
        Self { pages: Pages::default() }
    }
}

impl<H: Handle, T: Clone> Slab<H, T> {
    #[inline(always)]
    pub(crate) fn insert(&mut self, shard: Shard, item: T) -> H {
        match self.pages.hot_free_list(shard).and_then(Vec::pop) {
            Some(handle) => {
                self[handle] = item;
                handle
            }
            None => self.insert_elsewhere(shard, item),
        }
    }

    #[inline(never)]
    fn insert_elsewhere(&mut self, shard: Shard, item: T) -> H {
        if let Some(address) = self.pages.next_hot_address(shard) {
            self.pages.push_hot(item);
            return H::new(address);
        }
        if let Some(handle) = self.pages.take_free(shard, |free| !free.is_empty(), Vec::pop) {
            self[handle] = item;
            return handle;
        }
        match NonZeroU32::new(self.pages.append(shard, std::iter::once(item))) {
            Some(address) => H::new(address),
            // Address 0 is filled and then passed over, so that `Option<H>` takes no more room.
            None => self.insert_elsewhere(shard, self.pages.get(0).clone()),
        }
    }

    /// A freed item as it was left, with the memory that it holds, or else a new one.
    pub(crate) fn reuse(&mut self, shard: Shard) -> H
    where
        T: Default,
    {
        let freed = self.pages.take_free(shard, |free| !free.is_empty(), Vec::pop);
        freed.unwrap_or_else(|| self.insert_elsewhere(shard, T::default()))
    }

    /// Lets the address be reused. The item stays readable until it is.
    #[inline(always)]
    pub(crate) fn free(&mut self, handle: H) {
        self.pages.page_mut(handle.address()).1.push(handle);
    }

    #[inline]
    pub(crate) fn shard_of(&self, handle: H) -> Shard {
        self.pages.shard_of(handle.address())
    }

    /// How many items it has, freed ones too.
    pub(crate) fn size(&self) -> usize {
        self.pages.len()
    }

    /// Every item, freed ones too.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (H, &T)> {
        self.pages
            .iter()
            .filter_map(|(address, item)| Some((H::new(NonZeroU32::new(address)?), item)))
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

impl<H: Handle, T: Clone> Index<H> for Slab<H, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: H) -> &T {
        self.pages.get(handle.address())
    }
}

impl<H: Handle, T: Clone> IndexMut<H> for Slab<H, T> {
    #[inline(always)]
    fn index_mut(&mut self, handle: H) -> &mut T {
        self.pages.get_mut(handle.address())
    }
}

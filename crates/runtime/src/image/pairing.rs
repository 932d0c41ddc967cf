//! Pairs the items of an old list with those of a new one, by ever weaker likenesses.

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub(super) struct Pairing<'a, T> {
    old: &'a [T],
    new: &'a [T],
    heirs: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a, T> Pairing<'a, T> {
    pub(super) fn new(old: &'a [T], new: &'a [T]) -> Self {
        Self { old, new, heirs: vec![None; old.len()], is_taken: vec![false; new.len()] }
    }

    /// Pairs in order the remaining items that have the same key, which makes them interchangeable.
    pub(super) fn same<K: Hash + Eq>(self, key: impl Fn(&'a T) -> Option<K>) -> Self {
        self.pair(key, |_, _| true)
    }

    /// Pairs them only if each list has equally many, as the order says nothing otherwise.
    pub(super) fn alike<K: Hash + Eq>(self, key: impl Fn(&'a T) -> Option<K>) -> Self {
        self.pair(key, |old, new| old == new)
    }

    /// Each old item's position in the new list.
    pub(super) fn heirs(self) -> Vec<Option<usize>> {
        self.heirs
    }

    fn pair<K: Hash + Eq>(
        mut self,
        key: impl Fn(&'a T) -> Option<K>,
        accepts: fn(usize, usize) -> bool,
    ) -> Self {
        let mut groups = IndexMap::<K, [Vec<usize>; 2], FxBuildHasher>::default();
        let old = (0..self.old.len()).filter(|&at| self.heirs[at].is_none());
        let new = (0..self.new.len()).filter(|&at| !self.is_taken[at]);
        for (side, at) in old.map(|at| (0, at)).chain(new.map(|at| (1, at))) {
            if let Some(key) = key(&[self.old, self.new][side][at]) {
                groups.entry(key).or_default()[side].push(at);
            }
        }
        for [old, new] in groups.into_values().filter(|[old, new]| accepts(old.len(), new.len())) {
            for (old, new) in old.into_iter().zip(new) {
                (self.heirs[old], self.is_taken[new]) = (Some(new), true);
            }
        }
        self
    }
}

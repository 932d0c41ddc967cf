//! The objects of the heap.

use std::{collections::VecDeque, sync::Arc};

use enabl_program::{ClassId, Type};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Homes, LinkId, Memory, Ref, Slots};

#[derive(Debug, Clone)]
pub(crate) struct Object {
    pub(crate) class: ClassId,
    /// Wakes whoever read the contents, or asked where a WME is listed. Fields have their own topics.
    pub(crate) readers: Option<LinkId>,
    /// The [`epoch`](super::State::epoch) in which it was made.
    pub(crate) born: u64,
    pub(crate) body: Body,
}

#[derive(Debug, Clone)]
pub(crate) enum Body {
    Free,
    /// A `new Object()`, which has only its identity.
    Bare,
    Record(Record),
    Text(Arc<str>),
    Builder(String),
    /// A boxed long or double.
    Wide(Type, u64),
    Array(Box<[u64]>),
    List(Box<List>),
    /// A map, or a set, whose values are all null.
    Map(Box<Map>),
    Entry(Ref, Ref),
    Cursor(Cursor),
    /// The state of Java's generator, if the program gave it a seed.
    Random(Option<u64>),
    Memory(Box<Memory>),
}

/// A WME or an exception.
#[derive(Debug, Clone)]
pub(crate) struct Record {
    pub(crate) fields: Slots,
    /// Stands for its identity in hashes, as its handle must not.
    pub(crate) identity: u32,
    pub(crate) homes: Homes,
}

#[derive(Debug, Default, Clone)]
pub(crate) struct List {
    pub(crate) items: VecDeque<Ref>,
    /// Whether `push`, `pop` and `peek` use the back, as a `Stack`'s do, or the front.
    pub(crate) is_stack: bool,
}

/// Keys and values in order of insertion.
pub(crate) type Map = IndexMap<Key, (Ref, Ref), FxBuildHasher>;

/// What Java's `equals` compares, for all but collections, which are keys by identity.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Text(Arc<str>),
    Wide(Type, u64),
    Identity(Ref),
}

/// An iterator.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cursor {
    pub(crate) collection: Ref,
    pub(crate) next: u32,
    /// The collection's size when the iterator last looked, to notice changes behind its back.
    pub(crate) size: u32,
    pub(crate) can_remove: bool,
}

impl Object {
    #[inline]
    pub(crate) fn record(&self) -> Option<&Record> {
        match &self.body {
            Body::Record(record) => Some(record),
            _ => None,
        }
    }

    pub(crate) fn memory_mut(&mut self) -> &mut Memory {
        match &mut self.body {
            Body::Memory(memory) => memory,
            _ => unreachable!("the id came from resolving a memory"),
        }
    }
}

impl Body {
    /// What one unit of [`weight`](Self::weight) stands for.
    pub(crate) const UNIT_BYTES: usize = 64;

    /// Roughly its size, in units of a small object, to pace the collector.
    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 64,
            Self::Builder(text) => text.len() / 64,
            Self::Array(words) => words.len() / 8,
            Self::List(list) => list.items.len() / 8,
            Self::Map(map) => map.len(),
            Self::Memory(memory) => memory.entries.len() / 8,
            _ => 0,
        }
    }
}

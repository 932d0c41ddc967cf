//! Typed indexes, and the tables that they index.

use std::{
    marker::PhantomData,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};

/// A position in a [`Table`].
pub trait Id: Copy {
    /// How many ids of this type there can be.
    const LIMIT: usize;

    /// The id of a position below [`LIMIT`](Self::LIMIT).
    fn new(index: usize) -> Self;

    /// The position.
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($repr:ty);)*) => {$(
        $(#[$doc])*
        #[derive(
            Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
        )]
        pub struct $name(pub $repr);

        impl Id for $name {
            const LIMIT: usize = <$repr>::MAX as usize;

            #[inline]
            fn new(index: usize) -> Self {
                Self(index.try_into().expect("the table is within its limit"))
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// Names an [`Act`](crate::Act).
    ActId(u32);
    /// Names a [`Behavior`](crate::Behavior).
    BehaviorId(u32);
    /// Names a [`Class`](crate::Class).
    ClassId(u16);
    /// Names a piece of [`Code`](crate::Code).
    CodeId(u32);
    /// Names a [`Condition`](crate::Condition).
    ConditionId(u32);
    /// Names a [`Cue`](crate::Cue).
    CueId(u32);
    /// Names an [`Ending`](crate::Ending).
    EndingId(u32);
    /// Names an [`Entity`](crate::Entity).
    EntityId(u32);
    /// Names a [`SourceFile`](crate::SourceFile).
    FileId(u32);
    /// Names a [`Goal`](crate::Goal).
    GoalId(u32);
    /// Names a [`HostFunction`](crate::HostFunction).
    HostFunctionId(u32);
    /// Names an [`Index`](crate::Index).
    IndexId(u32);
    /// Names an [`Invariant`](crate::Invariant).
    InvariantId(u32);
    /// Names a [`Module`](crate::Module).
    ModuleId(u32);
    /// Names a number constant.
    NumberId(u32);
    /// Names a [`Pattern`](crate::Pattern).
    PatternId(u32);
    /// Names a [`Resource`](crate::Resource).
    ResourceId(u32);
    /// Names a [`Rule`](crate::Rule).
    RuleId(u32);
    /// Names a [`Scene`](crate::Scene).
    SceneId(u32);
    /// Names a [`StandIn`](crate::StandIn).
    StandInId(u32);
    /// Names a [`Step`](crate::Step).
    StepId(u32);
    /// Names a string constant.
    TextId(u32);
}

impl EntityId {
    /// The entity that owns the top-level variables, and as which cues and endings run.
    /// Its root behavior has no steps.
    pub const WORLD: Self = Self(0);
}

impl ActId {
    /// Stands for an act that an edit took out of the program while it was running.
    /// No table has it.
    pub const GONE: Self = Self(u32::MAX);
}

/// A vector that only its own kind of id can index.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table<I, T> {
    items: Vec<T>,
    #[serde(skip)]
    id: PhantomData<fn(I)>,
}

impl<I: Id, T> Table<I, T> {
    /// Appends an item and returns its id.
    pub fn push(&mut self, item: T) -> I {
        let id = self.next_id();
        self.items.push(item);
        id
    }

    /// The id that the next [`push`](Self::push) returns.
    pub fn next_id(&self) -> I {
        I::new(self.items.len())
    }

    /// The item, if the id is in range.
    pub fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index())
    }

    /// How many items there are.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The items with their ids.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::new(index), item))
    }

    /// The items.
    pub fn values(&self) -> std::slice::Iter<'_, T> {
        self.items.iter()
    }

    /// The items, to change.
    pub fn values_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.items.iter_mut()
    }

    /// The id of the first item that satisfies the predicate.
    pub fn find(&self, predicate: impl FnMut(&T) -> bool) -> Option<I> {
        self.items.iter().position(predicate).map(I::new)
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), id: PhantomData }
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self { items: items.into_iter().collect(), id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}

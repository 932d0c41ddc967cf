//! The stored form of a world. A change here needs a new version of the save format.
//!
//! Nodes, frames and objects refer to each other by number, counting through all the parts.
//! Classes, entities, behaviors, steps, acts and texts are positions in the save's schema.
//! The `Ledger`s are bookkeeping, which a fingerprint leaves out.

use std::{num::NonZeroU64, sync::Arc};

use enabl_program::{Modifiers, Type};
use serde::{Deserialize, Serialize};

use crate::{
    Order, Outcome, Settings,
    store::{CharacterId, Counters, Flags, IndexKey, Phase, Rota, Watch},
};

pub(super) type Number = u32;

#[derive(Serialize, Deserialize)]
pub(super) struct Image {
    /// The world first. Each comes with what is first reached through it.
    pub(super) characters: Vec<(CharacterRecord, Part)>,
    pub(super) world: WorldRecord,
    /// What only the world's record reaches.
    pub(super) rest: Part,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Part {
    pub(super) nodes: Vec<NodeRecord>,
    pub(super) frames: Vec<Vec<Datum>>,
    pub(super) objects: Vec<ObjectRecord>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WorldRecord {
    pub(super) scene: Option<String>,
    /// Its name, and how many endings of that name come before it.
    pub(super) ending: Option<(String, u32)>,
    /// In a fingerprint, 0 unless the program can read the time.
    pub(super) tick: u64,
    pub(super) phase: Phase,
    pub(super) turn: CharacterId,
    pub(super) memories: Vec<(Arc<str>, Number)>,
    pub(super) claimed_acts: Vec<Number>,
    pub(super) orders: Vec<Order>,
    pub(super) ledger: Option<WorldLedger>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct WorldLedger {
    pub(super) settings: Settings,
    pub(super) rota: Rota,
    /// Each pin's generation and WME.
    pub(super) pins: Vec<(u32, Option<Number>)>,
    pub(super) observed: Vec<Number>,
    pub(super) stand_in_handles: u32,
    pub(super) broken: Vec<(CharacterId, Arc<str>)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CharacterRecord {
    pub(super) name: Arc<str>,
    pub(super) entity: Number,
    pub(super) removed: bool,
    pub(super) variables: Vec<Datum>,
    pub(super) memory: Number,
    pub(super) root: Option<Number>,
    pub(super) atomic: Option<Number>,
    pub(super) testing: Watch,
    pub(super) acts: Vec<ActRecord>,
    /// Each chore's step, with the outcome of its act unless it is a contest.
    pub(super) chores: Vec<(Number, Option<Outcome>)>,
    pub(super) ledger: Option<CharacterLedger>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CharacterLedger {
    pub(super) counters: Counters,
    pub(super) ready: Vec<Number>,
    pub(super) sensed: Vec<(Number, bool)>,
    pub(super) review: Option<NonZeroU64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ActRecord {
    pub(super) step: Number,
    pub(super) arguments: Vec<Datum>,
    pub(super) ticks_left: Option<u64>,
    /// In a fingerprint, 0.
    pub(super) number: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct NodeRecord {
    /// A behavior or a step, as its flags say.
    pub(super) definition: Number,
    pub(super) flags: Flags,
    pub(super) modifiers: Modifiers,
    pub(super) priority: i16,
    pub(super) owner: CharacterId,
    /// In a fingerprint, 0.
    pub(super) serial: u32,
    /// In a fingerprint, 0.
    pub(super) since: u32,
    pub(super) frame: Option<Number>,
    pub(super) parent: Option<Number>,
    pub(super) children: Vec<Number>,
    pub(super) progress: u32,
    pub(super) needed: u32,
    pub(super) remembered: Option<Number>,
    /// The behaviors that have failed. `None` is the one of a block, `if` or `choose`.
    pub(super) failed: Vec<Option<Number>>,
    pub(super) extra: Option<Box<ExtraRecord>>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ExtraRecord {
    pub(super) arguments: Vec<Datum>,
    pub(super) suspenders: Vec<Number>,
    pub(super) suspensions: u32,
    pub(super) team: Vec<Number>,
    pub(super) properties: Vec<(Arc<str>, Datum)>,
    pub(super) score: i32,
    /// In either hash, only the deadlines.
    pub(super) reads: [Vec<ReadRecord>; 2],
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum ReadRecord {
    /// A variable in the watcher's own frame.
    Local(u16),
    Variable(CharacterId, u16),
    Field(Number, u16),
    Contents(Number),
    Node(Number),
    Facts {
        memory: Number,
        key: IndexKey,
        fields: u32,
    },
    Names,
    TicksLeft(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct ObjectRecord {
    pub(super) class: Number,
    pub(super) body: BodyRecord,
}

#[derive(Serialize, Deserialize)]
pub(super) enum BodyRecord {
    Bare,
    /// In a fingerprint, the identity is 0.
    Record {
        fields: Vec<Datum>,
        identity: u32,
    },
    Text(Arc<str>),
    Builder(String),
    Wide(Type, u64),
    Array(Vec<Datum>),
    List {
        items: Vec<Datum>,
        is_stack: bool,
    },
    Map(Vec<(Datum, Datum)>),
    Entry(Datum, Datum),
    Cursor {
        collection: Datum,
        next: u32,
        size: u32,
        can_remove: bool,
    },
    Random(Option<u64>),
    Memory {
        owner: Option<CharacterId>,
        facts: Vec<Datum>,
    },
}

/// The value of a variable, field or item.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Datum {
    /// A value of a primitive type, or null.
    Word(i64),
    Object(Number),
    Node(Number),
    Text(Number),
    Character(CharacterId),
    Enum(Number, u16),
    Host(Number, u32),
    Small(Type, i64),
}

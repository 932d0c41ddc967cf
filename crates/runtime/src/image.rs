//! A world's state in canonical form: objects are numbered in the order in which one traversal
//! meets them, and the program's parts go by stable names.
//!
//! That traversal serves saving, both hashes, and the collector. Loading finds the save's schema in
//! the program (`resolve`), and if that has been edited first makes the records fit it (`migrate`).

mod collect;
mod events;
mod load;
mod met;
mod migrate;
mod names;
mod outline;
mod pairing;
mod records;
mod report;
mod resolve;
mod schema;
mod traverse;
mod vet;

use enabl_program::envelope::{Format, FormatError};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

pub use self::report::{AbortedAct, Change, Migration, ValueChange, Why};
pub(crate) use self::{
    collect::Collector,
    events::translate,
    load::{Loading, load},
    traverse::is_mingled,
};
use self::{records::Image, schema::Schema, traverse::Traversal};
use crate::store::{Flags, View};

/// Which of a world's state to take.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// What decides all that can still happen, with deadlines counted from now.
    Meaning,
    /// The meaning and the bookkeeping: the tick, random streams and counters.
    Everything,
}

/// Each system's name and state.
pub(crate) type SystemStates = Vec<(String, Vec<u8>)>;

pub(crate) const FORMAT: Format = Format { name: "save", magic: *b"ENABLsav", version: 1 };

#[derive(Serialize, Deserialize)]
struct Save {
    /// Tells whether the program is the very same, so that what was subscribed to still applies.
    program: u64,
    schema: Schema,
    image: Image,
    systems: SystemStates,
}

/// Why a save cannot be loaded.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It is something else, damaged, or from a newer release.
    #[error(transparent)]
    Format(#[from] FormatError),
    /// Its scene is over, and the program no longer has that ending.
    #[error("this run has reached the ending `{0}`, which the program no longer has")]
    EndingGone(String),
    /// A system cannot take back its saved state.
    #[error("cannot restore the system `{0}`: {1}")]
    System(String, String),
    /// A system has asked for it, in the middle of a call into the world.
    #[error("a system cannot replace the state or the program of its own world")]
    InSystem,
}

impl LoadError {
    const DAMAGED: Self = Self::Format(FormatError::Damaged(FORMAT.name));
}

pub(crate) fn save(view: View<'_>, systems: SystemStates) -> Vec<u8> {
    let mut traversal = Traversal::new(view, Scope::Everything);
    let image = traversal.image();
    let schema = Schema::new(view, traversal.names);
    FORMAT.seal(&Save { program: view.program.digest(), schema, image, systems })
}

/// Holds the names of the program's parts, but neither their structure nor what sleepers have
/// read, so that it survives edits that change nothing in the run.
pub(crate) fn checksum(view: View<'_>, systems: SystemStates) -> u64 {
    let mut traversal = Traversal::new(view, Scope::Everything).without_reads();
    let mut image = traversal.image();
    // It only repeats what the run's acts have shown.
    image.rest.nodes.iter_mut().for_each(|node| node.flags -= Flags::PERFORMED);
    xxh3_64(&encode(&(image, traversal.names.stable_names(view.program), systems)))
}

/// Holds ids, as it only compares worlds of one program.
pub(crate) fn fingerprint(view: View<'_>, systems: SystemStates) -> u128 {
    let mut traversal = Traversal::new(view, Scope::Meaning).without_reads();
    let image = traversal.image();
    xxh3_128(&encode(&(image, traversal.names.ids(), systems)))
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("records have known lengths")
}

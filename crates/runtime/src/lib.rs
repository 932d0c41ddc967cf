//! The ENABL runtime: runs a compiled program as a [`World`].
//!
//! A run is a pure function of program, seed and inputs. This crate reads no clock, file or
//! randomness of the operating system, and iterates no hash map in hash order.

mod error;
mod event;
mod fault;
mod host;
mod image;
mod library;
mod machine;
mod order;
mod settings;
mod store;
mod system;
mod tree;
mod value;
mod world;

pub use crate::{
    error::WorldError,
    event::{ActCall, ActHandle, Alert, AlertKind, Event, EventKind, Outcome, RunError},
    host::{Alternatives, Choice, Host, HostCall, NoHost},
    image::{LoadError, Scope},
    order::{Order, OrderKind},
    settings::{
        FUEL_PER_STEP, MAX_CALL_DEPTH, MAX_CHARACTERS, MAX_LENGTH, MAX_TREE_DEPTH, MAX_TREE_SIZE,
        Matching, Settings,
    },
    store::CharacterId,
    system::System,
    value::Value,
    world::{Cast, CueOffer, FactId, FieldId, Setup, Status, TweakInfo, World},
};

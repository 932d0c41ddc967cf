//! The stage: a deterministic 2D world in which characters have bodies and senses.
//!
//! [`Stage`] is a [`System`](enabl_runtime::System) for programs that have a `floor` or
//! `use std.stage;`. It has two halves. `bodies` performs acts, and a game can replace it act for
//! act. `senses`, affordances and influence only read where things are, whoever moves them.

mod affordance;
mod bodies;
mod calls;
mod floors;
mod influence;
mod models;
mod picture;
mod places;
mod scenery;
mod senses;
mod stage;
mod state;
mod vocabulary;

pub use enabl_floor as floor;

pub use crate::{
    affordance::Affordance,
    bodies::{
        action::{Action, Effector, Request},
        brief::Brief,
    },
    influence::Influence,
    picture::Picture,
    senses::{
        memory::ShortTermMemory,
        percept::{Deed, Percept},
        perception::{Perception, Senses},
    },
    stage::Stage,
    state::{Figure, Prop},
};

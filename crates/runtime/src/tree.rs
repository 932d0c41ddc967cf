//! The active behavior tree: how it grows, which step runs next, and how steps and behaviors end.
//!
//! A tree can be thousands of levels deep, so nothing here recurses over it.

mod activities;
mod conflict;
mod deadlock;
mod execute;
mod finish;
mod goal;
mod grow;
mod invariants;
mod joint;
mod layers;
mod lifespan;
mod line;
mod mend;
mod occasions;
mod parts;
mod poll;
mod preference;
mod ready;
mod reflect;
mod resources;
mod review;
mod signals;
mod spawn;
mod sprint;
mod volition;
mod walk;
mod wrap_ons;

pub(crate) use self::{
    goal::Eligible, lifespan::Departure, signals::Findings, sprint::Call, volition::Proposal,
};

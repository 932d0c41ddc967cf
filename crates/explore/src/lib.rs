//! Searches the runs of a program for faults, and measures what the runs have in common.
//!
//! A run is decided by its [`Origin`], a seed and a plan: the cues that the player gives, and the
//! choices that go otherwise than they were drawn. An [`Explorer`] tries every plan while that looks
//! possible, and otherwise goes on from the states in which something was new. What it finds is in
//! a [`Report`], with a take for each fault. From an origin that is set [against](Origin::against)
//! another, it finds the runs in which two versions of a program differ.

mod archive;
mod axis;
mod casual;
mod dead;
mod dice;
mod difference;
mod exhaust;
mod fault;
mod hang;
mod menus;
mod origin;
mod plan;
mod player;
mod plot;
mod report;
mod rival;
mod rollout;
mod run;
mod search;
mod share;
mod shrink;
mod signs;
mod statistics;
mod story;
mod sweep;
mod trial;
mod tune;
mod usage;
mod witness;

pub use crate::{
    axis::{Axis, grid, sample},
    casual::retell,
    fault::{Finding, Kind},
    origin::{Origin, OriginError},
    plot::plot,
    report::{MergeError, Report, Sample},
    search::{Explorer, Shard, Strategy, Wishes},
    share::Share,
    statistics::{ConditionCount, Count, ModuleCount, Statistics, lcov, line_counts},
    story::{Beat, BeatKind, Story},
    sweep::{Leverage, Row, Sweep},
    trial::Trial,
    tune::{Aim, Tuning, tune},
    usage::{ConditionUsage, Usage},
};

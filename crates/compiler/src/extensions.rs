//! What ENABL adds to ABL, one module each.

mod cues;
mod floors;
mod hosts;
mod invariants;
mod renames;
mod scenes;
mod stand_ins;
mod tweaks;

pub(crate) use self::stand_ins::StandIns;

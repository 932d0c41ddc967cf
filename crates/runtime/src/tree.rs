//! The active behavior tree: how it grows, which step runs next, and how steps and behaviors end.
//!
//! A tree can be thousands of levels deep, so nothing here recurses over it.

mod conflict;
mod execute;
mod finish;
mod goal;
mod grow;
mod invariants;
mod joint;
mod mend;
mod poll;
mod ready;
mod reflect;
mod review;
mod spawn;
mod sprint;

pub(crate) use self::goal::Eligible;

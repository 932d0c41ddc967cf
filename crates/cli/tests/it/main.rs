//! Drives the `enabl` binary as its users do.

mod add;
mod analyze;
mod check;
mod dependencies;
mod doc;
mod docs;
mod explore;
mod files;
mod fmt;
mod learn;
mod library;
mod limits;
mod lines;
mod lints;
mod markdown;
mod modules;
mod new;
mod play;
mod run;
mod sandbox;
mod saves;
mod stage;
mod sweep;
mod takes;
mod testing;
mod typing;

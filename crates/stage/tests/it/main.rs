//! The stage, through programs that use it.

mod acts;
mod games;
mod layers;
mod properties;
mod senses;
mod support;
mod things;

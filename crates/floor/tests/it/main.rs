//! The tests of `enabl-floor`, as one binary.

#[cfg(feature = "navigation")]
mod navigation;
mod plans;

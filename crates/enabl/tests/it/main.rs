//! Tests of the runtime, through the API that a game uses. All but `stored` need the compiler.

#[cfg(feature = "compile")]
mod batches;
#[cfg(feature = "compile")]
mod conformance;
#[cfg(feature = "compile")]
mod crowds;
#[cfg(feature = "compile")]
mod games;
#[cfg(feature = "compile")]
mod generated;
#[cfg(feature = "compile")]
mod hosting;
#[cfg(feature = "compile")]
mod layers;
#[cfg(feature = "compile")]
mod limits;
#[cfg(feature = "compile")]
mod lost_interpreter;
#[cfg(feature = "compile")]
mod methods;
#[cfg(feature = "compile")]
mod migration;
#[cfg(feature = "compile")]
mod mind;
#[cfg(feature = "compile")]
mod modules;
#[cfg(feature = "compile")]
mod pitfalls;
#[cfg(feature = "compile")]
mod reflection;
#[cfg(feature = "compile")]
mod scenes;
#[cfg(feature = "compile")]
mod scripts;
#[cfg(feature = "compile")]
mod search;
#[cfg(feature = "compile")]
mod snapshots;
mod stored;
#[cfg(feature = "compile")]
mod support;
#[cfg(feature = "compile")]
mod systems;

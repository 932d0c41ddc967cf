//! The inn, and plain runs of it.

use std::{path::Path, sync::Arc};

use enabl::{Event, EventKind, NoHost, Project, World};
use enabl_lab::{Edition, Options, Replay, Take, transcribe};

pub(crate) fn project(folder: &str) -> Project {
    Project::load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)]).unwrap()
}

pub(crate) fn edition(folder: &str) -> Arc<Edition> {
    Edition::of(&project(folder)).unwrap()
}

pub(crate) fn start(edition: &Arc<Edition>, seed: u64) -> World {
    let options = Options { seed: Some(seed), ..Options::default() };
    Replay::start(&Take::blank(edition), &options).unwrap().into_world()
}

pub(crate) fn play(world: &mut World, ticks: u64) -> Vec<Event> {
    (0..ticks).for_each(|_| world.tick(&mut NoHost));
    world.drain_events().collect()
}

/// The transcript of the acts, and of anything that goes wrong.
pub(crate) fn acts(world: &mut World, ticks: u64) -> String {
    let events =
        play(world, ticks).into_iter().filter(|it| !matches!(it.kind, EventKind::Direction(_)));
    events.filter_map(|it| transcribe(world, &it)).collect()
}

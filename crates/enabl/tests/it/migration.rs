//! Saves that are loaded, and worlds that are reloaded, after their program has been edited.

mod cases;
mod cleanups;
mod data;
mod goals;
mod hosts;

use enabl::{NoHost, World};

use crate::support::{story, world};

/// Each text, which must occur once, and what replaces it.
type Edits<'a> = &'a [(&'a str, &'a str)];

#[track_caller]
fn edited(source: &str, edits: Edits<'_>) -> String {
    edits.iter().fold(source.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "`{old}`");
        text.replace(old, new)
    })
}

fn after_ticks(source: &str, ticks: u64) -> World {
    let mut world = world(source);
    (0..ticks).for_each(|_| world.tick(&mut NoHost));
    world.drain_events();
    world
}

/// Edits the program after some ticks. Expects the lines of the report and then those of the rest
/// of the story, both from loading a save and from reloading.
#[track_caller]
fn check(source: &str, ticks: u64, edits: Edits<'_>, expected: &str) {
    let program = enabl::compile(&edited(source, edits)).unwrap_or_else(|it| panic!("{it}"));
    let mut reloaded = after_ticks(source, ticks);
    let (mut loaded, report) = World::migrate(program.clone(), &reloaded.save()).unwrap();
    assert_eq!(reloaded.reload(program.clone()).unwrap(), report);
    assert_eq!(World::load(program, &loaded.save()).unwrap().checksum(), reloaded.checksum());

    let (told, sentences) = (story(&mut loaded), report.to_string());
    assert_eq!(report.is_empty(), sentences.is_empty());
    assert_eq!(story(&mut reloaded), told);
    let found: Vec<_> = sentences.lines().chain(told.iter().map(String::as_str)).collect();
    assert_eq!(found, expected.lines().map(str::trim).collect::<Vec<_>>());
}

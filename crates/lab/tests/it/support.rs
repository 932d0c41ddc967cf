use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use enabl::{Event, EventKind, Project, World};
use enabl_lab::{Edition, Options, Replay, Take, Transcript, transcribe};

pub(crate) fn examples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")
}

/// An example, with paths as they are from its own folder.
pub(crate) fn example(name: &str) -> (Project, Arc<Edition>) {
    let mut project = Project::load(&[examples().join(name)]).unwrap();
    for source in &mut project.sources {
        source.path = Path::new(&source.path).file_name().unwrap().to_str().unwrap().to_owned();
    }
    let edition = Edition::of(&project).unwrap();
    (project, edition)
}

pub(crate) fn market(take: &str) -> Arc<Take> {
    Take::parse(&example("lost-interpreter-plain").1, take).unwrap()
}

pub(crate) fn take(program: &str, take: &str) -> Arc<Take> {
    Take::parse(&Edition::compile(program).unwrap(), take).unwrap()
}

pub(crate) fn recording() -> Options {
    Options { record: true, ..Options::default() }
}

/// Runs to the end, and returns the events.
pub(crate) fn finish(replay: &mut Replay) -> Vec<Event> {
    let mut events = Vec::new();
    loop {
        let end = replay.advance();
        events.extend_from_slice(replay.events());
        if end.is_some() {
            return events;
        }
    }
}

pub(crate) fn record(take: &Arc<Take>) -> String {
    let mut replay = Replay::start(take, &recording()).unwrap();
    finish(&mut replay);
    replay.stop_recording()
}

pub(crate) fn lines(world: &World, events: &[Event]) -> Vec<String> {
    let line = |event: &Event| match &event.kind {
        EventKind::Alert(alert) => {
            let line = world.program().locate(alert.span).line;
            Some(format!("{} {} at line {line}: {}", event.tick, alert.kind.name(), alert.message))
        }
        _ => transcribe(world, event).map(|it| it.trim().replacen("  ", " ", 1)),
    };
    events.iter().filter_map(line).collect()
}

/// What happens in a take, which must run as it says.
pub(crate) fn story(take: &Arc<Take>) -> Vec<String> {
    let mut replay = Replay::start(take, &Options::default()).unwrap();
    let events = finish(&mut replay);
    assert_eq!(
        (replay.divergence(), replay.faults(), &*replay.loose_ends()),
        (None, &[][..], &[][..])
    );
    lines(replay.world(), &events)
}

/// A take's failures as a test, as its author reads them.
pub(crate) fn failures(take: &Arc<Take>) -> String {
    let report = enabl_lab::test(take, &Options::default(), Transcript::Missing).unwrap();
    report.failures.iter().map(|it| take.render(it, false)).collect::<Vec<_>>().join("\n\n")
}

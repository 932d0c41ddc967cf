//! Ways to run a world that must all come to the same.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use enabl::{Event, EventKind, Host, NoHost, Status, World};

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn world(source: &str) -> World {
    World::new(enabl::compile(source).unwrap(), 0)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// A tick at a time, as a game does.
    Ticks,
    /// A cycle at a time.
    Cycles,
    /// After every cycle the world is collected, saved, and replaced by the loaded save.
    Reloading,
    /// After every cycle the world is collected and replaced by a fork.
    Forking,
}

/// Runs one tick, and returns its events.
pub(crate) fn tick(world: &mut World, pace: Pace, host: &mut dyn Host) -> Vec<Event> {
    if pace == Pace::Ticks {
        world.tick(host);
        return world.drain_events().collect();
    }
    let mut events = Vec::new();
    loop {
        let goes_on = world.step(host);
        events.extend(world.drain_events());
        match pace {
            Pace::Reloading => {
                world.collect_garbage();
                let save = world.save();
                *world = World::load(Arc::clone(world.program()), &save).unwrap();
                assert!(world.save() == save, "a loaded world saves differently");
            }
            Pace::Forking => {
                world.collect_garbage();
                *world = world.fork();
            }
            Pace::Ticks | Pace::Cycles => {}
        }
        if !goes_on {
            return events;
        }
    }
}

/// Runs until nothing more can happen, or for 200 ticks.
pub(crate) fn run(world: &mut World, host: &mut dyn Host) -> Vec<Event> {
    let mut events = tick(world, Pace::Ticks, host);
    for _ in 0..200 {
        if world.status() == Status::Running {
            events.extend(tick(world, Pace::Ticks, host));
        }
    }
    events
}

/// What the world does from now on, a line for each event.
pub(crate) fn story(world: &mut World) -> Vec<String> {
    let events = run(world, &mut NoHost);
    lines(world, &events)
}

pub(crate) fn lines(world: &World, events: &[Event]) -> Vec<String> {
    let program = world.program();
    let call = |call: &enabl::ActCall| world.describe_act(call);
    let line = |event: &Event| {
        let what = match &event.kind {
            EventKind::Print(text) => text.trim_end().to_owned(),
            EventKind::Narration(text) => format!("tells {text}"),
            EventKind::ActStarted(it) => format!("starts {}", call(it)),
            EventKind::ActEnded(it, outcome) => format!("{outcome:?} {}", call(it)).to_lowercase(),
            EventKind::ActAborted(it) => format!("aborts {}", call(it)),
            EventKind::LateEnd(..) => "ignores a late end".to_owned(),
            EventKind::Cue(cue, _) => format!("cue {}", program.cues[*cue].name),
            EventKind::Ending(ending) => format!("ending {}", program.endings[*ending].name),
            EventKind::Error(it) => {
                format!("line {}: {}", program.locate(it.span).line, it.message)
            }
            EventKind::Alert(it) => {
                format!("line {}: {}", program.locate(it.span).line, it.kind.name())
            }
            EventKind::Chose(behavior) => format!("chose {}", program.behaviors[*behavior].name),
            EventKind::StepEnded(step, outcome) => {
                format!("line {}: {outcome:?}", program.locate(program.steps[*step].span).line)
            }
            other => format!("{other:?}"),
        };
        format!("{} {} {what}", event.tick, world.name(event.who))
    };
    events.iter().map(line).collect()
}

//! Minds. Each story is also played with a save and a load after every cycle.

mod examples;
mod feelings;
mod plans;
mod vectors;

use enabl::{EventKind, NoHost, Status, World};

use crate::support::{Pace, lines, tick, world};

/// Runs for `ticks` at most, and fails if saving and loading changes an event, an emotion or a mood.
fn play(mut world: World, ticks: u64) -> (World, Vec<enabl::Event>) {
    let (mut reloaded, mut events) = (world.fork(), Vec::new());
    let inner_life = |world: &World| {
        Vec::from_iter(world.characters().map(|it| (world.feelings(it), world.mood(it))))
    };
    while world.now() == 0 || (world.now() < ticks && world.status() == Status::Running) {
        let own = tick(&mut world, Pace::Ticks, &mut NoHost);
        let other = tick(&mut reloaded, Pace::Reloading, &mut NoHost);
        assert_eq!(lines(&world, &own), lines(&reloaded, &other));
        assert_eq!(inner_life(&world), inner_life(&reloaded), "at tick {}", world.now());
        events.extend(own);
    }
    (world, events)
}

/// The acts that start, prints, errors and alerts, and if asked the emotions that arise.
fn told(source: &str, with_emotions: bool) -> Vec<String> {
    let (world, events) = play(world(source), 300);
    let line = |event: &enabl::Event| match &event.kind {
        EventKind::Emotion(it) => with_emotions.then(|| {
            format!("{} {} {} {:.2}", event.tick, world.name(event.who), it.name, it.intensity)
        }),
        EventKind::ActEnded(..) => None,
        _ => lines(&world, std::slice::from_ref(event)).pop(),
    };
    events.iter().filter_map(line).collect()
}

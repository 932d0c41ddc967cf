//! Times a walking, perceiving crowd on the stage. `docs/performance.md` defines it.

use std::{fmt::Write, num::NonZeroU32, sync::Arc, time::Instant};

use enabl::{EventKind, NoHost, Outcome, Settings, Setup, World, stage::Stage};
use enabl_benches::{Fallible, runs, spread};

const TICK_MS: u32 = 33;
const WARM_TICKS: u32 = 60;
const TICKS: u32 = 300;

/// The side of a block of the town, in metres, and how many characters each has.
const BLOCK: usize = 20;
const PER_BLOCK: usize = 40;

/// Walks to random places nearby, and counts those whom it sees close by and looking its way.
const WALKER: &str = r#"
behaving_entity Walker {
    int meetings = 0;

    sequential behavior roam() {
        Spot here = Stage.here();
        act walkTo(Stage.spotIn("town", stray(here.x, WIDTH), stray(here.y, DEPTH)));
    }

    double stray(double from, int size) {
        return Math.abs(1 - Math.abs(1 - (from + Math.random() * 40 - 20) / size));
    }

    sequential behavior meet() {
        Seen seen;
        with (success_test { seen = (Seen distance <= 2 watching == true remembered == false) }) wait;
        mental_act { meetings++; }
        with (success_test { !(Seen who == seen.who distance <= 2) }) wait;
    }

    initial_tree {
        with (persistent) subgoal roam();
        with (persistent) subgoal meet();
    }
}
"#;

/// Each block has a house, a wall with a door, and a table.
fn town(columns: usize, rows: usize) -> Fallible<String> {
    let (width, depth) = (columns * BLOCK, rows * BLOCK);
    let mut text = format!("{WALKER} final int WIDTH = {width}, DEPTH = {depth};");
    writeln!(text, "scene town {{ crowd {} Walker() in town;", columns * rows * PER_BLOCK)?;
    writeln!(text, "floor {{ outline (0, 0) (WIDTH, DEPTH); region town (0, 0) (WIDTH, DEPTH);")?;
    for block in 0..columns * rows {
        let at =
            |x, y| format!("({}, {})", block % columns * BLOCK + x, block / columns * BLOCK + y);
        writeln!(
            text,
            "obstacle {} {}; obstacle {} {} low;",
            at(2, 2),
            at(8, 7),
            at(13, 4),
            at(15, 5)
        )?;
        writeln!(
            text,
            "wall {} {}; door d{block} {} {};",
            at(5, 14),
            at(17, 14),
            at(10, 14),
            at(12, 14)
        )?;
    }
    Ok(text + "} }")
}

/// Returns the number of characters, and the seconds that each timed tick took.
fn measure(columns: usize, rows: usize) -> Fallible<(usize, Vec<f64>)> {
    let tick_ms = NonZeroU32::new(TICK_MS).ok_or("a tick takes time")?;
    let mut settings = Settings::seeded(1);
    settings.tick_ms = tick_ms;
    let setup = Setup { settings, systems: vec![Arc::new(Stage::default())], ..Setup::default() };
    let mut world = World::start(enabl::compile(&town(columns, rows)?)?, &setup, &mut NoHost)?;
    let (mut times, mut arrivals, mut failures) = (Vec::new(), 0, 0);
    for _ in 0..WARM_TICKS + TICKS {
        let began = Instant::now();
        world.tick(&mut NoHost);
        for event in world.drain_events() {
            match event.kind {
                EventKind::ActEnded(_, Outcome::Succeeded) => arrivals += 1,
                EventKind::ActEnded(_, Outcome::Failed) => failures += 1,
                EventKind::Error(error) => return Err(error.message.into()),
                _ => {}
            }
        }
        times.push(began.elapsed().as_secs_f64());
    }

    let (count, seen) = (world.characters().count(), world.fact_type("Seen")?);
    let stage = world.system::<Stage>().ok_or("there is no stage")?;
    let walking = stage.figures().filter(|it| !it.route.is_empty()).count();
    let sights: usize =
        world.characters().map(|it| world.facts(it, seen).map_or(0, |it| it.len())).sum();
    if walking * 10 < count * 9 || sights < count * 5 || failures * 100 > arrivals {
        return Err(format!(
            "of {count}, {walking} walk; {sights} sights; {failures} walks failed"
        )
        .into());
    }
    println!(
        "  {count} characters each see {:.1} others; {arrivals} walks ended, {failures} failed",
        sights as f64 / count as f64
    );
    Ok((count, times.split_off(WARM_TICKS as usize)))
}

fn main() -> Fallible {
    let mut costs = Vec::new();
    for (columns, rows) in [(10, 5), (25, 20)] {
        let (mut count, mut means, mut slowest) = (0, Vec::new(), Vec::new());
        for _ in 0..runs(3)? {
            let (characters, times) = measure(columns, rows)?;
            count = characters;
            means.push(times.iter().sum::<f64>() * 1e3 / f64::from(TICKS));
            slowest.push(spread(times)[2] * 1e3);
        }
        let [mean, least, most] = spread(means);
        costs.push(mean * 1e3 / count as f64);
        println!(
            "{count} characters: {mean:.1} ms a tick ({least:.1} to {most:.1}), slowest {:.1} ms, {:.2} µs each",
            spread(slowest)[0],
            mean * 1e3 / count as f64,
        );
        if std::env::args().nth(2).is_some_and(|it| it == "small") {
            return Ok(());
        }
    }
    println!("Ten times the crowd and floor: {:.2} times the cost for each", costs[1] / costs[0]);
    Ok(())
}

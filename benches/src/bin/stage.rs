//! Times a walking, perceiving crowd on the stage. `docs/performance.md` defines it.

use std::time::Instant;

use enabl::{EventKind, NoHost, Outcome, stage::Stage};
use enabl_benches::{Fallible, runs, spread, town};

const WARM_TICKS: u32 = 60;
const TICKS: u32 = 300;

/// Returns the number of characters, and the seconds that each timed tick took.
fn measure(columns: usize, rows: usize) -> Fallible<(usize, Vec<f64>)> {
    let mut world = town::start(columns, rows)?;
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

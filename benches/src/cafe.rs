//! A boulevard of cafés, with the characters of `examples/paris-cafe`.

use std::{fmt::Write, num::NonZeroU32, sync::Arc, time::Instant};

use enabl::{EventKind, NoHost, World, compiler::Source, stage::Stage};

use crate::{Fallible, example};

const TICK_MS: u32 = 33;
/// By then the customers sit, and the service is under way.
const WARM_TICKS: usize = 1800;
const TICKS: usize = 1000;

/// The columns and rows of the full size.
pub const FULL: [usize; 2] = [5, 4];

/// Of each café, which has the floor and the cast of the example's scene `rush`, but for the player.
const WIDTH: usize = 44;
const DEPTH: usize = 24;

fn boulevard([columns, rows]: [usize; 2]) -> Fallible<String> {
    let (mut floor, mut cast) =
        (format!("outline (0, 0) ({}, {});", columns * WIDTH, rows * DEPTH), String::new());
    for n in 0..columns * rows {
        let (left, top) = ((n % columns * WIDTH) as f32, (n / columns * DEPTH) as f32);
        let at = |x: f32, y: f32| format!("({}, {})", left + x, top + y);
        let area = |[x, y, far_x, far_y]: [f32; 4]| format!("{} {}", at(x, y), at(far_x, far_y));
        write!(
            floor,
            "wall {}; door entrance{n} {};",
            area([0.0, 8.0, 44.0, 8.0]),
            area([18.0, 8.0, 26.0, 8.0])
        )?;
        write!(floor, "obstacle {} low;", area([18.0, 2.0, 26.0, 2.4]))?;
        for (name, from, to) in [("street", 0.0, 44.0), ("west", 0.0, 3.0), ("east", 41.0, 44.0)] {
            write!(floor, "region {name}{n} {};", area([from, 15.0, to, 24.0]))?;
        }
        write!(cast, "crowd 54 PasserBy(west{n}, east{n}) in street{n};")?;
        for (side, bar, first_table) in [("a", 20.0, 4.0), ("b", 24.0, 28.0)] {
            let (counter, machine) = (format!("counter{n}{side}"), format!("machine{n}{side}"));
            write!(floor, "point {counter} {}; point {machine} {};", at(bar, 2.8), at(bar, 1.4))?;
            write!(cast, "cast Barista{n}{side} = Barista({counter}, {machine}) at {machine};")?;
            for (row, y) in [("in", 4.0), ("out", 11.0)] {
                let id = format!("{n}{side}{row}");
                let tables = area([first_table - 2.0, y - 2.0, first_table + 14.0, y + 2.0]);
                write!(floor, "region tables{id} {tables}; point post{id} {};", at(bar, y + 2.0))?;
                write!(
                    cast,
                    "cast Waiter{id} = Waiter(tables{id}, {counter}, post{id}) at post{id};"
                )?;
                write!(cast, "crowd 10 Customer(tables{id}, street{n}) in street{n};")?;
                for chair in 0..8_u8 {
                    let (x, offset) = (
                        first_table + 4.0 * f32::from(chair / 2),
                        [-0.8, 0.8][usize::from(chair % 2)],
                    );
                    if chair % 2 == 0 {
                        write!(
                            floor,
                            "obstacle {} low;",
                            area([x - 0.3, y - 0.3, x + 0.3, y + 0.3])
                        )?;
                    }
                    let place = format!("at {} facing {}", at(x + offset, y), at(x, y));
                    write!(
                        cast,
                        "prop chair{id}{chair} {place} {{ fixed = true; affords sit from 6; }}"
                    )?;
                }
            }
        }
    }
    Ok(format!("scene afternoon {{ floor {{ {floor} }} {cast} }}"))
}

/// So many columns and rows of cafés, before their first tick.
fn start(size: [usize; 2]) -> Fallible<World> {
    let mut project = example("paris-cafe")?;
    project
        .sources
        .retain(|it| ["people.abl", "locals.abl"].iter().any(|name| it.path.ends_with(name)));
    project.sources.push(Source { path: "boulevard.abl".to_owned(), text: boulevard(size)? });
    let mut setup = project.setup();
    setup.systems.push(Arc::new(Stage::default()));
    setup.settings.tick_ms = NonZeroU32::new(TICK_MS).ok_or("a tick takes time")?;
    Ok(World::start(enabl::compile_sources(&project.sources)?, &setup, &mut NoHost)?)
}

/// Plays the cafés. Returns the number of characters, and the milliseconds that each timed tick took.
pub fn measure(size: [usize; 2]) -> Fallible<(usize, Vec<f64>)> {
    let mut world = start(size)?;
    let (mut times, mut coffees) = (Vec::new(), 0);
    for _ in 0..WARM_TICKS + TICKS {
        let began = Instant::now();
        world.tick(&mut NoHost);
        let events = Vec::from_iter(world.drain_events());
        times.push(began.elapsed().as_secs_f64() * 1e3);
        for event in events {
            match event.kind {
                EventKind::ActStarted(call) => {
                    coffees += usize::from(world.describe_act(&call).contains("makes a"))
                }
                EventKind::Error(error) => return Err(error.message.into()),
                _ => {}
            }
        }
    }
    let (count, seated) = (world.characters().count(), world.fact_type("Seated")?);
    let guests = world
        .characters()
        .filter(|&it| world.facts(it, seated).is_ok_and(|it| !it.is_empty()))
        .count();
    if guests * 5 < count || coffees * 50 < count {
        return Err(format!("only {guests} customers sit, and {coffees} coffees were made").into());
    }
    Ok((count, times.split_off(WARM_TICKS)))
}

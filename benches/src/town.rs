//! A walking, perceiving crowd on the stage.

use std::{fmt::Write, num::NonZeroU32, sync::Arc};

use enabl::{NoHost, Settings, Setup, World, stage::Stage};

use crate::Fallible;

const TICK_MS: u32 = 33;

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
fn source(columns: usize, rows: usize) -> Fallible<String> {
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

/// A town of so many columns and rows of blocks, before its first tick.
pub fn start(columns: usize, rows: usize) -> Fallible<World> {
    on_stage(&source(columns, rows)?)
}

/// Any program, on a stage with the town's ticks.
pub fn on_stage(source: &str) -> Fallible<World> {
    let mut settings = Settings::seeded(1);
    settings.tick_ms = NonZeroU32::new(TICK_MS).ok_or("a tick takes time")?;
    let setup = Setup { settings, systems: vec![Arc::new(Stage::default())], ..Setup::default() };
    Ok(World::start(enabl::compile(source)?, &setup, &mut NoHost)?)
}

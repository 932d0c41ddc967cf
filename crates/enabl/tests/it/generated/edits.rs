//! Generated programs that are edited while they run.

use std::{collections::HashSet, num::NonZeroU32, sync::Arc};

use enabl::{ActHandle, Event, EventKind, NoHost, Program, Settings, Setup, World};
use proptest::prelude::*;

use super::{agree, config, programs};
use crate::support::{Pace, lines, tick};

/// What to do to the text, and two numbers that say where.
type Mutation = (u8, usize, usize);

fn mutations() -> impl Strategy<Value = Vec<Mutation>> {
    prop::collection::vec((0..8u8, 0..1000usize, 0..1000usize), 1..8)
}

/// Changes to declarations, each a list of replacements.
const REDECLARATIONS: &[&[(&str, &str)]] = &[
    &[("int x; int y;", "int y; int x;")],
    &[
        (
            "Item link; }",
            "Item link; } wme Gem extends Item { int carat; String cut = \"rose\"; } //",
        ),
        ("wme Gem extends Item { int carat; }\n", ""),
        ("last, i)", "last, i, null)"),
    ],
    &[("Gem", "Jewel")],
    &[("Item", "Thing")],
    &[("Item", "Thing"), ("int shared", "renamed Item to Thing; int shared")],
    &[("Flash extends TransientWME", "Flash")],
    &[("Bob", "Cy")],
    &[("hold", "grip")],
    &[("g2", "h2")],
    &[("int a = 0;", "String note = \"n\"; int a = 0;")],
    &[("int v; Item w;", "Item w; int v;")],
    &[("int v; Item w;", "int v; Item w; long u = 1;")],
    &[("int b = 1;", "int b = 1; conflict g0 g1 g3 hold;")],
    &[("sequential behavior g3", "parallel behavior g3")],
    &[("int b = 1;", "int b = 1; sequential behavior spy() { precondition { (GoalStepWME) } }")],
    &[(
        "GoalStepWME g : entityMem.lookupWME(\"GoalStepWME\")",
        "GoalStepWME g : new GoalStepWME[0]",
    )],
    &[("subgoal g4", "spawngoal g4")],
    &[("persistent, ", "")],
];

fn mutate(source: &str, (what, first, second): Mutation) -> String {
    let mut lines: Vec<_> = source.lines().map(str::to_owned).collect();
    let is_step = |line: &str| line.starts_with("  ") || line.starts_with("with (");
    let steps: Vec<_> = (0..lines.len()).filter(|&at| is_step(&lines[at])).collect();
    let (one, other) = (steps[first % steps.len()], steps[second % steps.len()]);
    match what {
        0 | 1 => drop(lines.remove(one)),
        2 => lines.insert(one, lines[other].clone()),
        3 => lines.swap(one, other),
        4 => lines.swap(one, one - 1),
        5 => return reword(source, first),
        _ => {
            let replacements = REDECLARATIONS[first % REDECLARATIONS.len()].iter();
            return replacements.fold(source.to_owned(), |text, (old, new)| text.replace(old, new));
        }
    }
    lines.join("\n")
}

/// Applies those of the mutations after which the program still compiles.
fn mutant(source: &str, mutations: &[Mutation]) -> Arc<Program> {
    let text = mutations.iter().fold(source.to_owned(), |text, &mutation| {
        Some(mutate(&text, mutation)).filter(|it| enabl::compile(it).is_ok()).unwrap_or(text)
    });
    enabl::compile(&text).unwrap()
}

/// Raises every whole number, and changes every label and every line's end.
fn reword(source: &str, by: usize) -> String {
    let mut text = String::new();
    for piece in source.split_inclusive(|it: char| !it.is_alphanumeric() && it != '.') {
        let (word, end) = piece.split_at(piece.len() - 1);
        match word.parse::<usize>() {
            Ok(number) if number < 1000 => text += &format!("{}{end}", number + by % 3 + 1),
            _ => text += piece,
        }
    }
    text.replace("\"#", "\"label ").replace('\n', " // Edited.\n")
}

/// A world that has been stopped after some cycles, with its events still pending.
fn under_way(source: &str, cycles: usize) -> World {
    let mut settings = Settings::seeded(1);
    settings.step_budget = NonZeroU32::new(40).unwrap();
    let setup = Setup { settings, ..Setup::default() };
    let mut world = World::start(enabl::compile(source).unwrap(), &setup, &mut NoHost).unwrap();
    (0..cycles).for_each(|_| _ = world.step(&mut NoHost));
    world
}

fn run_on(world: &mut World, pace: Pace) -> Vec<Event> {
    (0..4).flat_map(|_| tick(world, pace, &mut NoHost)).collect()
}

fn follow_acts(running: &mut HashSet<ActHandle>, events: &[Event]) -> Result<(), TestCaseError> {
    for event in events {
        match &event.kind {
            EventKind::ActStarted(call) => prop_assert!(running.insert(call.handle)),
            EventKind::ActEnded(call, _) | EventKind::ActAborted(call) => {
                prop_assert!(running.remove(&call.handle));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Reloads into another program and back again. Each time it must go on soundly, and just as a
/// save of it does that is loaded again after every cycle.
fn survives(mut world: World, other: Arc<Program>) -> Result<(), TestCaseError> {
    let mut running = HashSet::new();
    for program in [other, Arc::clone(world.program())] {
        let (mut loaded, report) = World::migrate(Arc::clone(&program), &world.save()).unwrap();
        prop_assert_eq!(world.reload(program).unwrap().changes, report.changes);
        follow_acts(&mut running, &world.drain_events().collect::<Vec<_>>())?;
        loaded.drain_events();

        let (events, echoes) =
            (run_on(&mut world, Pace::Ticks), run_on(&mut loaded, Pace::Reloading));
        agree(&lines(&world, &events), &lines(&loaded, &echoes))?;
        follow_acts(&mut running, &events)?;
        prop_assert_eq!(&running, &world.running_acts().map(|it| it.handle).collect());
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn a_world_survives_any_edit(source in programs::any(), cycles in 0..200usize, mutations in mutations()) {
        survives(under_way(&source.0, cycles), mutant(&source.0, &mutations))?;
    }

    #[test]
    fn a_world_survives_an_unrelated_program(source in programs::any(), cycles in 0..200usize, other in programs::any()) {
        survives(under_way(&source.0, cycles), enabl::compile(&other.0).unwrap())?;
    }

    #[test]
    fn new_wording_numbers_and_comments_restart_nothing(source in programs::any(), cycles in 0..200usize, by in 0..3usize) {
        let mut world = under_way(&source.0, cycles);
        let handles = |world: &World| world.running_acts().map(|it| it.handle).collect::<Vec<_>>();
        let before = handles(&world);
        let report = world.reload(enabl::compile(&reword(&source.0, by)).unwrap()).unwrap();
        prop_assert_eq!(report.to_string(), "");
        prop_assert_eq!(handles(&world), before);
    }

    #[test]
    fn declared_renames_restart_nothing(source in programs::any(), cycles in 0..200usize) {
        let renames = [("Item", "Thing"), ("g2", "h2"), ("hold", "grip"), ("Bob", "Cy"), ("shared", "common")];
        let text = renames.iter().fold(source.0.clone(), |text, (old, new)| {
            format!("{}renamed {old} to {new};", text.replace(old, new))
        });
        let report = under_way(&source.0, cycles).reload(enabl::compile(&text).unwrap()).unwrap();
        prop_assert_eq!(report.to_string(), "");
    }
}

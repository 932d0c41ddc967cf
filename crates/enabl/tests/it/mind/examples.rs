//! What the examples with minds do over many seeds. Their takes have the rest.

use std::{collections::BTreeMap, sync::Arc};

use enabl::{Cast, NoHost, Project, Settings, Setup, World, program::Program};

use super::play;
use crate::support::{repository, run};

fn example(name: &str) -> Arc<Program> {
    let project = Project::load(&[repository().join("examples").join(name)]).unwrap();
    enabl::compile_sources(&project.sources).unwrap()
}

fn start(program: &Arc<Program>, scene: &str, seed: u64, tweaks: &[(&str, &str)]) -> World {
    let tweaks = tweaks.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect();
    let (cast, settings) = (Cast::Scene(scene.to_owned()), Settings::seeded(seed));
    let setup = Setup { cast, settings, tweaks, ..Setup::default() };
    World::start(Arc::clone(program), &setup, &mut NoHost).unwrap()
}

fn endings(name: &str, scene: &str, seeds: u64, tweaks: &[(&str, &str)]) -> BTreeMap<String, u64> {
    let (program, mut counts) = (example(name), BTreeMap::new());
    for seed in 0..seeds {
        let mut world = start(&program, scene, seed, tweaks);
        run(&mut world, &mut NoHost);
        run(&mut world, &mut NoHost);
        let ending = world.ending().map_or("none", |it| &program.endings[it].name);
        *counts.entry(ending.to_owned()).or_default() += 1;
    }
    counts
}

#[test]
fn nearly_equal_plans_come_equally_often_at_temperature_1_and_the_better_always_at_0() {
    let tweaks = [("Bob.calm", "3.95"), ("Bob.temperature", "1")];
    let warm = endings("ticket-conflict", "mind", 400, &tweaks);
    assert!(warm["repaid"].abs_diff(warm["split"]) < 60, "{warm:?}");
    assert_eq!(warm["repaid"] + warm["split"], 400);
    assert_eq!(endings("ticket-conflict", "mind", 20, &tweaks[..1])["repaid"], 20);
}

#[test]
fn a_plan_that_is_worth_the_temperature_less_is_a_third_as_likely() {
    let counts = endings("ticket-conflict", "mind", 400, &[("Bob.temperature", "1")]);
    assert!(counts["split"].abs_diff(100) < 30, "{counts:?}");
}

#[test]
fn the_schoolyard_always_ends_and_in_at_least_three_ways() {
    let counts = endings("schoolyard", "yard", 100, &[]);
    assert!(counts.len() >= 3 && !counts.contains_key("none"), "{counts:?}");
}

#[test]
fn saving_and_loading_in_any_cycle_changes_no_emotion_or_mood() {
    let scenes = [("party", "party"), ("schoolyard", "yard"), ("ticket-conflict", "both")];
    for (name, scene) in scenes {
        let (world, _) = play(start(&example(name), scene, 1, &[]), 200);
        assert!(world.characters().any(|it| !world.feelings(it).is_empty()), "{name}");
    }
}

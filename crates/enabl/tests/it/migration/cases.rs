//! The conformance cases, which between them use all of the language, under edits.

use std::{fs, sync::Arc};

use enabl::{NoHost, Program, World, compiler::Source};

use crate::support::{Pace, lines, repository, tick};

/// The name and text of each case that has one right output.
fn cases() -> Vec<(String, String)> {
    let folders = ["recorded", "cases"].map(|it| repository().join("tests/conformance").join(it));
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.map(|file| file.unwrap().path());
    let mut cases: Vec<_> = (paths.filter(|path| path.extension().is_some_and(|it| it == "out")))
        .map(|path| {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            (name, fs::read_to_string(path.with_extension("abl")).unwrap())
        })
        .collect();
    cases.sort();
    cases
}

fn compile(before: &str, case: &str) -> Option<Arc<Program>> {
    let acts = include_str!("../../../../../tests/conformance/acts.abl");
    let source = |text: &str| Source { path: "case.abl".to_owned(), text: text.to_owned() };
    enabl::compile_sources(&[before, case, acts].map(source)).ok()
}

/// Moves the ids of all types, acts, goals, behaviors, steps and texts.
const UNUSED: &str = r#"enum Unused { Nothing } wme Unseen { } register act unperformed(String s);
    sequential behavior unwanted() { precondition { (Unseen) } act unperformed("unsaid"); }"#;

#[test]
fn cases_run_the_same_when_reloaded_with_other_ids_after_every_tick() {
    let mut differing = Vec::new();
    for (name, text) in cases() {
        let programs = [UNUSED, ""].map(|before| compile(before, &text).unwrap());
        let [mut plain, mut reloaded] =
            [0; 2].map(|seed| World::new(Arc::clone(&programs[1]), seed));
        for program in programs.iter().cycle().take(12) {
            let [expected, found] = [&mut plain, &mut reloaded].map(|world| {
                let events = tick(world, Pace::Ticks, &mut NoHost);
                lines(world, &events)
            });
            assert_eq!(reloaded.reload(Arc::clone(program)).unwrap().to_string(), "", "{name}");
            if found != expected {
                differing.push(name);
                break;
            }
        }
    }
    // A step that sleeps after an error tries again, as the edit may have mended it.
    assert_eq!(differing, ["error-persistent"]);
}

#[test]
fn cases_survive_losing_a_line_and_getting_it_back() {
    for (name, text) in cases() {
        let whole = compile("", &text).unwrap();
        let lines: Vec<_> = text.lines().collect();
        let without = |at| compile("", &[&lines[..at], &lines[at + 1..]].concat().join("\n"));
        let is_code = |&at: &usize| lines[at].ends_with([';', '}']);
        for (cycles, cut) in (0..lines.len()).filter(is_code).filter_map(without).enumerate() {
            let mut world = World::new(Arc::clone(&whole), 0);
            for program in [&cut, &whole, &cut] {
                (0..=cycles * 3 % 17).for_each(|_| _ = world.step(&mut NoHost));
                world.reload(Arc::clone(program)).unwrap_or_else(|it| panic!("{name}: {it}"));
                world.collect_garbage();
                let save = world.save();
                assert!(World::load(Arc::clone(program), &save).unwrap().save() == save, "{name}");
            }
            (0..30).for_each(|_| _ = world.step(&mut NoHost));
        }
    }
}

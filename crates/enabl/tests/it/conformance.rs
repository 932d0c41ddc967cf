//! Runs the cases in `tests/conformance`, whose README describes the transcript.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use enabl::{
    ActCall, CompileError, Event, EventKind, Matching, NoHost, Outcome, Program, Project, Settings,
    Setup, Status, World,
};

use crate::support::{Pace, repository, tick};

const LAST_TICK: u64 = 200;

fn cases(extension: &str) -> Vec<PathBuf> {
    let folders = ["recorded", "cases"].map(|it| repository().join("tests/conformance").join(it));
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut cases: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    cases.retain(|path| path.extension().is_some_and(|it| it == extension));
    cases.sort();
    cases
}

fn compile(case: &Path) -> Result<Arc<Program>, CompileError> {
    let files = [case.with_extension("abl"), repository().join("tests/conformance/acts.abl")];
    enabl::compile_sources(&Project::load(&files).unwrap().sources)
}

/// Every case that runs, with its right outputs.
fn runnable() -> impl Iterator<Item = (String, Arc<Program>, Vec<String>)> {
    [cases("out"), cases("outs")].concat().into_iter().map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        let several = path.extension().unwrap() == "outs";
        let outputs =
            if several { text.split("---\n").map(str::to_owned).collect() } else { vec![text] };
        (path.file_stem().unwrap().to_string_lossy().into_owned(), compile(&path).unwrap(), outputs)
    })
}

#[derive(Debug, PartialEq)]
struct Run {
    transcript: String,
    /// After each tick.
    checksums: Vec<u64>,
}

fn run(program: &Arc<Program>, settings: Settings, pace: Pace) -> Run {
    let setup = Setup { settings, ..Setup::default() };
    let mut world = World::start(Arc::clone(program), &setup, &mut NoHost).unwrap();
    let mut run = Run { transcript: String::new(), checksums: Vec::new() };
    loop {
        let events = tick(&mut world, pace, &mut NoHost);
        write_tick(&world, &events, &mut run.transcript);
        run.checksums.push(world.checksum());
        run.transcript += &match world.status() {
            Status::Running if world.now() <= LAST_TICK => {
                run.transcript += &format!("tick {}\n", world.now());
                continue;
            }
            Status::Running => "end timeout\n".to_owned(),
            status => format!("end {status:?}\n").to_lowercase(),
        };
        return run;
    }
}

fn write_tick(world: &World, events: &[Event], out: &mut String) {
    let program = world.program();
    let is_ping = |call: &ActCall| program.texts[program.acts[call.act].name] == "ping";
    let text = |event: &Event| {
        let (word, call) = match &event.kind {
            EventKind::Print(text) => return text.clone(),
            EventKind::ActStarted(call) => (if is_ping(call) { "ping" } else { "start" }, call),
            EventKind::ActEnded(call, Outcome::Succeeded) if !is_ping(call) => ("done", call),
            EventKind::ActEnded(call, Outcome::Failed) => ("fail", call),
            EventKind::ActAborted(call) => ("abort", call),
            _ => return String::new(),
        };
        format!("{word} {}\n", call.arguments[0].as_text().unwrap_or("null"))
    };
    let starts_a_settle =
        |event: &Event| matches!(&event.kind, EventKind::ActEnded(call, _) if !is_ping(call));
    let several = world.characters().count() > 1;
    for settle in events.chunk_by(|_, next| !starts_a_settle(next)) {
        for who in world.characters() {
            let said: String = settle.iter().filter(|event| event.who == who).map(text).collect();
            let prefix = if several { format!("{}: ", world.name(who)) } else { String::new() };
            out.extend(said.split_inclusive('\n').map(|line| format!("{prefix}{line}")));
        }
    }
}

#[test]
fn every_program_has_an_expectation() {
    let expectations = ["out", "outs", "reject"].map(cases).concat();
    let covered: BTreeSet<_> = expectations.iter().map(|path| path.with_extension("abl")).collect();
    assert_eq!(covered.len(), expectations.len());
    assert_eq!(Vec::from_iter(covered), cases("abl"));
    assert_eq!(
        cases("abl").iter().filter(|path| path.parent().unwrap().ends_with("recorded")).count(),
        105
    );
}

#[test]
fn refused_cases_get_an_error_in_their_own_file() {
    for case in cases("reject") {
        let error = compile(&case).err().unwrap_or_else(|| panic!("{} compiles", case.display()));
        assert!(error.diagnostics.iter().any(|it| it.span.file.0 == 0), "{error}");
    }
}

#[test]
fn cases_print_what_they_should_under_many_seeds() {
    let mut failures = Vec::new();
    for (name, program, outputs) in runnable() {
        let seeds = if outputs.len() > 1 { 0..60 } else { 0..5 };
        let seen: BTreeSet<_> = seeds
            .map(|seed| run(&program, Settings::seeded(seed), Pace::Ticks).transcript)
            .collect();
        if let Some(wrong) = seen.iter().find(|transcript| !outputs.contains(transcript)) {
            failures.push(format!("{name} printed\n{wrong}instead of\n{}", outputs[0]));
        } else if name.starts_with("choice-") && seen.len() < outputs.len() {
            failures.push(format!("{name} never shows some of its outputs"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn assert_same_at(pace: Pace) {
    for (name, program, outputs) in runnable() {
        for settings in (0..outputs.len() as u64).map(Settings::seeded) {
            assert_eq!(
                run(&program, settings, pace),
                run(&program, settings, Pace::Ticks),
                "{name}"
            );
        }
    }
}

#[test]
fn cases_run_the_same_when_collected_saved_and_reloaded_after_every_cycle() {
    assert_same_at(Pace::Reloading);
}

#[test]
fn cases_run_the_same_when_collected_and_forked_after_every_cycle() {
    assert_same_at(Pace::Forking);
}

#[test]
fn cases_run_the_same_from_their_compiled_form() {
    for (name, program, _) in runnable() {
        let loaded = Arc::new(Program::from_bytes(&program.to_bytes()).unwrap());
        let settings = Settings::default();
        assert_eq!(
            run(&loaded, settings, Pace::Ticks),
            run(&program, settings, Pace::Ticks),
            "{name}"
        );
    }
}

#[test]
fn cases_print_the_same_with_the_plain_scan() {
    let mut scanning = Settings::default();
    scanning.matching = Matching::PlainScan;
    for (name, program, _) in runnable() {
        let indexed = run(&program, Settings::default(), Pace::Ticks);
        assert_eq!(run(&program, scanning, Pace::Ticks).transcript, indexed.transcript, "{name}");
    }
}

#[test]
fn cases_are_the_same_program_and_print_the_same_once_formatted() {
    for case in [cases("out"), cases("outs")].concat() {
        let files = [case.with_extension("abl"), repository().join("tests/conformance/acts.abl")];
        let mut sources = Project::load(&files).unwrap().sources;
        sources.iter_mut().for_each(|it| it.text = enabl_syntax::format(&it.text).unwrap());
        let programs = [compile(&case).unwrap(), enabl::compile_sources(&sources).unwrap()];
        let [before, after] =
            programs.map(|it| (it.digest(), run(&it, Settings::default(), Pace::Ticks)));
        assert_eq!(before, after, "{}", case.display());
    }
}

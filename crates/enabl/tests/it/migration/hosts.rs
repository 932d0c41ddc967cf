//! What a host and its systems see of restoring and reloading.

use std::sync::Arc;

use enabl::{
    ActCall, EventKind, LoadError, NoHost, Outcome, Program, Scope, System, Value, World,
    WorldError, program::ActId,
};

use super::{Edits, after_ticks, edited};
use crate::support::{lines, story, world};

const PORTER: &str = r#"
    enum Pace { Slow, Fast }
    wme Crate { int weight; }
    wme Label { }
    behaving_entity Porter {
        register act lift(Pace pace);
        register act carry();
        sequential behavior work() { act lift(Fast); act carry(); }
        initial_tree { subgoal work(); }
    }"#;

fn porter(edits: Edits<'_>) -> Arc<Program> {
    enabl::compile(&edited(PORTER, edits)).unwrap()
}

/// The host has claimed both acts, and has heard that `lift` has started.
fn lifting() -> (World, ActCall) {
    let mut world = world(PORTER);
    ["lift", "carry"].into_iter().for_each(|act| _ = world.claim_act(act).unwrap());
    world.tick(&mut NoHost);
    world.drain_events();
    let lift = world.running_acts().next().unwrap();
    (world, lift)
}

fn drained(world: &mut World) -> Vec<String> {
    let events: Vec<_> = world.drain_events().collect();
    lines(world, &events)
}

#[test]
fn handles_and_claims_survive_a_reload() {
    let (mut world, lift) = lifting();
    let who = lift.handle.who();
    let kept = world.add_fact(who, world.fact_type("Crate").unwrap(), &[8.into()]).unwrap();
    let lost = world.add_fact(who, world.fact_type("Label").unwrap(), &[]).unwrap();
    let edits = [
        ("wme Label { }", ""),
        ("enum Pace {", "register act rest(); wme Cart { } enum Pace { Idle,"),
        ("int weight;", "String mark; int weight;"),
    ];
    let report = world.reload(porter(&edits)).unwrap();
    let resumed = report.resume.iter().map(|it| (it.handle, world.describe_act(it)));
    assert_eq!(resumed.collect::<Vec<_>>(), [(lift.handle, "lift(Fast)".to_owned())]);

    let weight = world.field(world.fact_type("Crate").unwrap(), "weight").unwrap();
    assert_eq!(world.get(kept, weight), Ok(Value::Int(8)));
    assert_eq!(world.remove_fact(lost), Err(WorldError::Stale("fact")));
    world.end_act(lift.handle, Outcome::Succeeded).unwrap();
    assert_eq!(story(&mut world), ["1 Porter succeeded lift(fast)", "1 Porter starts carry()"]);
}

#[test]
fn an_act_that_the_program_has_lost_is_still_aborted() {
    let (mut world, lift) = lifting();
    let report = world
        .reload(porter(&[("register act lift(Pace pace);", ""), ("act lift(Fast);", "")]))
        .unwrap();
    let aborted = ActCall { act: ActId::GONE, ..lift };
    assert_eq!(
        (&report.aborted[0].call, &*report.aborted[0].description),
        (&aborted, "lift(Fast)")
    );
    assert_eq!(report.resume, []);
    let events: Vec<_> = world.drain_events().map(|it| it.kind).collect();
    assert_eq!(events, [EventKind::ActAborted(aborted.clone())]);
    assert_eq!(world.end_act(aborted.handle, Outcome::Succeeded), Err(WorldError::Stale("act")));
}

#[test]
fn pending_events_keep_their_meaning_or_are_handed_back() {
    let mut world = world(PORTER);
    let old = Arc::clone(world.program());
    world.trace(true);
    world.tick(&mut NoHost);
    let edits = [
        ("enum Pace {", "register act rest(); wme Cart { } enum Pace { Idle,"),
        ("act carry(); }", "}"),
    ];
    let report = world.reload(porter(&edits)).unwrap();
    assert_eq!(drained(&mut world), ["0 Porter starts lift(Fast)", "1 Porter aborts lift(Fast)"]);
    let work = old.behaviors_once_named("Porter.work()")[0];
    assert_eq!(
        Vec::from_iter(report.undrained.into_iter().map(|it| it.kind)),
        [EventKind::Chose(work)]
    );
    assert_eq!(story(&mut world)[0], "1 Porter chose Porter.work()", "it is still traced");
}

/// Counts ticks, and takes back only a count below its limit.
#[derive(Clone)]
struct Meter {
    name: &'static str,
    count: u8,
    limit: u8,
}

impl System for Meter {
    fn name(&self) -> &str {
        self.name
    }

    fn begin_tick(&mut self, _world: &mut World) {
        self.count += 1;
    }

    fn reloaded(&mut self, world: &mut World) {
        let class = world.fact_type("Crate").unwrap();
        world
            .add_fact(world.character("Porter").unwrap(), class, &[i32::from(self.count).into()])
            .unwrap();
    }

    fn state(&self, _scope: Scope, _tick: u64) -> Vec<u8> {
        vec![self.count]
    }

    fn restore(&mut self, state: &[u8], _tick: u64) -> Result<(), String> {
        self.count = state[0];
        if self.count < self.limit { Ok(()) } else { Err("too high".to_owned()) }
    }

    fn fork(&self) -> Box<dyn System> {
        Box::new(self.clone())
    }
}

#[test]
fn restoring_gives_systems_their_state_and_says_which_acts_to_stop_and_resume() {
    let (mut world, lift) = lifting();
    world.add_system(Box::new(Meter { name: "meter", count: 0, limit: 9 })).unwrap();
    let save = world.save();
    world.end_act(lift.handle, Outcome::Succeeded).unwrap();
    world.tick(&mut NoHost);
    let carry = world.running_acts().next().unwrap();

    let report = world.restore(&save).unwrap();
    assert!(report.is_empty());
    assert_eq!((report.abandoned, report.resume), (vec![carry], vec![lift]));
    assert_eq!(
        lines(&world, &report.undrained),
        ["1 Porter succeeded lift(fast)", "1 Porter starts carry()"]
    );
    assert_eq!((world.save(), world.drain_events().len()), (save, 0));
}

#[test]
fn a_system_that_refuses_its_state_leaves_the_others_as_they_were() {
    let (mut world, _) = lifting();
    world.add_system(Box::new(Meter { name: "lax", count: 0, limit: 9 })).unwrap();
    world.add_system(Box::new(Meter { name: "strict", count: 0, limit: 0 })).unwrap();
    let early = world.save();
    world.tick(&mut NoHost);
    let before = world.save();
    assert_eq!(
        world.restore(&early),
        Err(LoadError::System("strict".to_owned(), "too high".to_owned()))
    );
    assert_eq!(world.save(), before);
}

#[test]
fn a_system_stays_through_a_reload_and_is_told_of_it() {
    let (mut world, lift) = lifting();
    world.add_system(Box::new(Meter { name: "meter", count: 0, limit: 9 })).unwrap();
    (0..2).for_each(|_| world.tick(&mut NoHost));
    world.reload(porter(&[("Slow, Fast", "Fast")])).unwrap();
    let crates = world.facts(lift.handle.who(), world.fact_type("Crate").unwrap()).unwrap();
    assert_eq!(Vec::from_iter(crates.iter().map(|it| world.describe(it))), ["Crate(2)"]);
}

#[test]
fn a_run_that_has_ended_is_refused_by_a_program_without_that_ending() {
    let mut world = after_ticks(&format!("{PORTER} ending over {{ (true) }}"), 1);
    let (before, program) = (world.save(), Arc::clone(world.program()));
    assert_eq!(world.reload(porter(&[])), Err(LoadError::EndingGone("over".to_owned())));
    assert!(world.save() == before && Arc::ptr_eq(world.program(), &program));
}

#[test]
fn a_character_that_the_host_has_removed_does_not_come_back() {
    let (mut world, lift) = lifting();
    world.remove(lift.handle.who(), &mut NoHost).unwrap();
    let report =
        world.reload(porter(&[("enum Pace", "behaving_entity Cook { } enum Pace")])).unwrap();
    assert_eq!(report.to_string(), "Cook joins the cast.\n");
    assert_eq!(Vec::from_iter(world.characters().map(|it| world.name(it))), ["Cook"]);
}

//! A Rust host supplies acts, facts, functions and sensors.

use std::sync::Arc;

use enabl::{
    ActHandle, Cast, CharacterId, Event, EventKind, Host, HostCall, NoHost, Outcome, Setup, Status,
    Value, World, WorldError, program::ClassId,
};

use crate::support::{Pace, lines, run, story, tick, world};

fn started(events: &[Event]) -> Vec<ActHandle> {
    let handle = |event: &Event| match &event.kind {
        EventKind::ActStarted(call) => Some(call.handle),
        _ => None,
    };
    events.iter().filter_map(handle).collect()
}

const GUARD: &str = "
    wme Threat { int level; }
    behaving_entity Guard {
        conflict walk flee;
        register act walk();
        register act flee(int level);
        sequential behavior react() {
            int level;
            with (success_test { (Threat level > 0 level :: level) }) wait;
            act flee(level);
        }
        initial_tree { act walk(); with (priority 5) subgoal react(); }
    }";

fn guard() -> (World, CharacterId) {
    let mut world = world(GUARD);
    world.claim_act("walk").unwrap();
    world.claim_act("flee").unwrap();
    let who = world.character("Guard").unwrap();
    (world, who)
}

#[test]
fn an_abort_comes_before_the_start_that_displaces_it_and_a_late_report_is_refused() {
    let (mut world, who) = guard();
    let first_walk = started(&tick(&mut world, Pace::Ticks, &mut NoHost))[0];
    world.add_fact(who, world.fact_type("Threat").unwrap(), &[3.into()]).unwrap();
    let events = tick(&mut world, Pace::Ticks, &mut NoHost);
    assert_eq!(lines(&world, &events), ["1 Guard aborts walk()", "1 Guard starts flee(3)"]);

    let flight = started(&events)[0];
    world.end_act(flight, Outcome::Succeeded).unwrap();
    assert_eq!(world.end_act(flight, Outcome::Failed), Err(WorldError::Stale("act")));
    let events = tick(&mut world, Pace::Ticks, &mut NoHost);
    assert_eq!(
        lines(&world, &events),
        ["2 Guard succeeded flee(3)", "2 Guard ignores a late end", "2 Guard starts walk()"]
    );
    assert_eq!(world.end_act(first_walk, Outcome::Succeeded), Err(WorldError::Stale("act")));
    assert_eq!(world.status(), Status::Running);
}

#[test]
fn handles_survive_saving() {
    let (mut world, who) = guard();
    let threat = world.fact_type("Threat").unwrap();
    let (fact, level) =
        (world.add_fact(who, threat, &[0.into()]).unwrap(), world.field(threat, "level").unwrap());
    let walk = started(&tick(&mut world, Pace::Ticks, &mut NoHost))[0];

    let mut world = World::load(Arc::clone(world.program()), &world.save()).unwrap();
    assert_eq!(Vec::from_iter(world.running_acts().map(|call| call.handle)), [walk]);
    world.end_act(walk, Outcome::Failed).unwrap();
    world.set(fact, level, 7).unwrap();
    assert_eq!(story(&mut world), ["1 Guard failed walk()", "1 Guard starts flee(7)"]);
}

#[test]
fn a_removed_fact_never_means_a_newer_one() {
    let (mut world, who) = guard();
    let threat = world.fact_type("Threat").unwrap();
    let level = world.field(threat, "level").unwrap();
    let old = world.add_fact(who, threat, &[1.into()]).unwrap();
    world.remove_fact(old).unwrap();
    let new = world.add_fact(who, threat, &[2.into()]).unwrap();
    assert_eq!(world.set(old, level, 9), Err(WorldError::Stale("fact")));
    assert_eq!(world.get(new, level), Ok(2.into()));
    world.release_fact(new).unwrap();
    assert_eq!(world.facts(who, threat).unwrap(), [Value::Fact(threat, [2.into()].into())]);
}

#[test]
fn wrong_requests_say_what_is_wrong_and_change_nothing() {
    let (mut world, who) = guard();
    let (threat, before) = (world.fact_type("Threat").unwrap(), world.checksum());
    let errors = [
        world.fact_type("Treat").unwrap_err(),
        world.add_fact(who, threat, &["high".into()]).unwrap_err(),
        world.add_fact(who, threat, &[Value::Int(1 << 40)]).unwrap_err(),
        world.add_fact(who, threat, &[]).unwrap_err(),
        world.claim_act("run").unwrap_err(),
        world.spawn("Guard", "Guard", &[], &mut NoHost).unwrap_err(),
        world.start_goal(who, "rest", &[]).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "there is no WME type called `Treat`; try `Threat`",
            "expected int, found \"high\"",
            "expected int, found 1099511627776",
            "wrong number of values: expected 1, found 0",
            "there is no act called `run`; try `walk`, `flee`",
            "there is already a character called `Guard`",
            "there is no goal called `rest`; try `react`",
        ]
    );
    assert_eq!(world.checksum(), before);
}

/// Counts what it is asked, and answers from its fields.
#[derive(Default)]
struct Game {
    calls: Vec<String>,
    is_dark: bool,
    unit: Option<ClassId>,
    sightings: Vec<Vec<Value>>,
}

impl Host for Game {
    fn call(&mut self, call: HostCall<'_>) -> Option<Result<Value, String>> {
        self.calls.push(call.name.to_owned());
        Some(Ok(match (call.name, call.arguments) {
            ("isDark", []) => self.is_dark.into(),
            ("Unit.nearest", []) => Value::Host(self.unit?, 42),
            ("Unit.health", [Value::Host(_, handle)]) => (*handle as i32 * 2).into(),
            ("explode", []) => return Some(Err("no fuse".to_owned())),
            ("lie", []) => "three".into(),
            _ => return None,
        }))
    }

    fn sense(&mut self, _who: CharacterId, _class: ClassId) -> Option<Vec<Vec<Value>>> {
        self.calls.push("sense".to_owned());
        Some(self.sightings.clone())
    }
}

const LAMPLIGHTER: &str = r#"
    host query boolean isDark() { return false; }
    behaving_entity Lamplighter {
        int noise = 0;
        initial_tree {
            with (priority 1) sequential {
                with (success_test { (isDark()) }) wait;
                mental_act { System.out.println("lights the lamp"); }
            }
            sequential { mental_act { noise++; } mental_act { noise++; } }
        }
    }"#;

#[test]
fn a_condition_that_asks_the_host_is_tested_once_a_tick() {
    let (mut world, mut game) = (world(LAMPLIGHTER), Game::default());
    (0..3).for_each(|_| assert_eq!(tick(&mut world, Pace::Reloading, &mut game), []));
    assert_eq!(game.calls, ["isDark"; 3]);
    game.is_dark = true;
    let events = run(&mut world, &mut game);
    assert_eq!(lines(&world, &events), ["3 Lamplighter lights the lamp"]);
}

#[test]
fn a_stand_in_answers_without_a_host_and_is_not_polled() {
    let mut world = world(LAMPLIGHTER);
    world.tick(&mut NoHost);
    assert_eq!(world.status(), Status::Waiting);
}

#[test]
fn host_objects_are_handles_and_bad_answers_are_errors() {
    let mut world = world(
        r#"host class Unit { static query Unit nearest(); query int health(); }
        host void explode();
        host int lie();
        host int absent();
        behaving_entity A { initial_tree { sequential {
            mental_act { System.out.println(Unit.nearest().health() + " " + (Unit.nearest() == Unit.nearest())); }
            mental_act { try { explode(); } catch (Exception e) { System.out.println(e.getMessage()); } }
            with (ignore_failure) mental_act { lie(); }
            mental_act { absent(); }
        } } }"#,
    );
    let mut game = Game { unit: world.program().analysis().class("Unit"), ..Game::default() };
    let events = run(&mut world, &mut game);
    assert_eq!(
        lines(&world, &events),
        [
            "0 A 84 true",
            "0 A no fuse",
            "0 A line 8: ClassCastException: the host's answer to `lie`: expected int, found \"three\"",
            "0 A line 9: UnsupportedOperationException: no host answers `absent`; \
             give its declaration a body to stand in for it",
        ]
    );
}

#[test]
fn a_sensor_is_read_once_a_tick_and_its_facts_follow_the_readings() {
    let mut world = world(
        r#"behaving_entity Lookout {
            wme Seen { String what; }
            register wme Seen with Eyes;
            sequential behavior spot(String wanted) {
                with (success_test { (Seen what == wanted) }) wait;
                mental_act { System.out.println("a " + wanted + " among " + lookupWME("Seen").size()); }
                with (success_test { !(Seen what == wanted) }) wait;
                mental_act { System.out.println("no " + wanted); }
            }
            initial_tree { with (priority 1) subgoal spot("sail"); subgoal spot("whale"); }
        }"#,
    );
    let (mut game, mut events) = (Game::default(), Vec::new());
    for sightings in [&["gull"][..], &["gull", "sail"], &["gull", "sail"], &["whale"], &[]] {
        game.sightings = sightings.iter().map(|&what| vec![what.into()]).collect();
        events.extend(tick(&mut world, Pace::Reloading, &mut game));
    }
    assert_eq!(
        lines(&world, &events),
        [
            "1 Lookout a sail among 2",
            "3 Lookout no sail",
            "3 Lookout a whale among 1",
            "4 Lookout no whale"
        ]
    );
    assert_eq!(game.calls, ["sense"; 5]);
}

#[test]
fn removing_a_character_aborts_its_acts_and_fails_its_joint_goals() {
    let program = enabl::compile(
        r#"behaving_entity Dancer {
            register act sway() { duration 50 ticks; }
            joint sequential behavior dance(Dancer a, Dancer b) { teammembers a b; act sway(); }
            sequential behavior invite(Dancer partner) { specificity 1; joint subgoal dance(self, partner); }
            sequential behavior invite(Dancer partner) { mental_act { System.out.println("misses " + partner); } }
        }"#,
    );
    let setup = Setup { cast: Cast::Nobody, ..Setup::default() };
    let mut world = World::start(program.unwrap(), &setup, &mut NoHost).unwrap();
    let [ann, bob] =
        ["Ann", "Bob"].map(|name| world.spawn(name, "Dancer", &[], &mut NoHost).unwrap());
    world.start_goal(ann, "invite", &[bob.into()]).unwrap();
    assert_eq!(started(&tick(&mut world, Pace::Ticks, &mut NoHost)).len(), 2);

    world.remove(bob, &mut NoHost).unwrap();
    let newcomer = world.spawn("Bob", "Dancer", &[], &mut NoHost).unwrap();
    assert_ne!(newcomer, bob);
    assert_eq!(world.start_goal(bob, "invite", &[ann.into()]), Err(WorldError::Stale("character")));
    assert_eq!(
        story(&mut world),
        ["1 Bob aborts sway()", "1 Ann aborts sway()", "1 Ann misses Bob"]
    );
}

#[test]
fn tracing_reports_choices_and_step_ends() {
    let mut world = world(
        "behaving_entity A {
            sequential behavior go() as boldly { specificity 1; fail_step; }
            sequential behavior go() as meekly { succeed_step; }
            initial_tree { subgoal go(); }
        }",
    );
    let who = world.character("A").unwrap();
    assert_eq!(world.applicable(who, "go", &[]).unwrap().len(), 2);
    world.trace(true);
    assert_eq!(
        story(&mut world),
        [
            "0 A chose A.go():boldly",
            "0 A line 2: Failed",
            "0 A chose A.go():meekly",
            "0 A line 3: Succeeded",
            "0 A line 4: Succeeded",
        ]
    );
}

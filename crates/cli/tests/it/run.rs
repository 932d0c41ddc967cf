//! `enabl run`

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader},
    process::Stdio,
};

use serde_json::{Value as Json, json};

use crate::sandbox::{Sandbox, printing, steps};

const TWO_SCENES: &str = r#"
    enum Mood { Calm, Cross }
    tweak boolean storm = false;
    behaving_entity Keeper {
        tweak int oil = 3 in 0 .. 10;
        tweak Mood mood = Calm;
        initial_tree {
            mental_act { System.out.println(self + " " + oil + " " + mood + " " + storm); }
        }
    }
    scene alone { cast Maud = Keeper(); }
    scene pair { cast Maud = Keeper(); cast Finn = Keeper() { oil = 1; } }
"#;

fn events(source: &str, flags: &str) -> Json {
    Sandbox::with(source).enabl(&format!("run main.abl --json {flags}")).exits(0).json().into()
}

#[test]
fn standard_output_holds_only_what_is_printed() {
    let source = r#"
        register act wave() { narration "A wave."; }
        int done = 0;
        ending over "It is over." { (done == 1) }
        behaving_entity A { initial_tree { sequential {
            mental_act { System.out.print("no line end"); }
            act wave();
            with (ignore_failure) mental_act { done = 1 / done; }
            mental_act { done = 1; }
        } } }"#;
    let ran = Sandbox::with(source).enabl("run main.abl").exits(0);
    assert_eq!(ran.stdout, "no line end");
    ran.says("/ by zero").says("main.abl:8:").says("ending `over` at tick 1");
}

#[test]
fn a_program_with_errors_does_not_start() {
    let sandbox = Sandbox::with(printing("1") + "\nint n = true;");
    for command in ["run main.abl", "run main.abl --json", "play main.abl"] {
        assert_eq!(sandbox.enabl(command).exits(1).says("main.abl:2:").stdout, "");
    }
}

#[test]
fn json_reports_prints_narration_and_each_outcome_of_an_act() {
    let source = r#"
        register act fine() { narration "Fine."; }
        register act doomed() { fail_chance 1; }
        register act slow() { duration 9 seconds; }"#
        .to_owned()
        + &steps(
            r#"mental_act { System.out.println("é\""); }
            act fine();
            with (ignore_failure) act doomed();
            with (success_test { (System.currentTimeMillis() >= 500) }) act slow();"#,
        );
    let start = |tick: u64, name: &str| json!({ "tick": tick, "event": "act", "who": "A", "name": name, "args": [] });
    let end = |tick: u64, name: &str, outcome: &str| {
        json!({
            "tick": tick, "event": "act_end", "who": "A",
            "name": name, "args": [], "outcome": outcome,
        })
    };
    let expected = json!([
        { "tick": 0, "event": "print", "who": "A", "text": "é\"\n" },
        start(0, "fine"),
        { "tick": 0, "event": "narration", "who": "A", "text": "Fine." },
        end(1, "fine", "succeeded"),
        start(1, "doomed"),
        end(2, "doomed", "failed"),
        start(2, "slow"),
        end(5, "slow", "aborted"),
        { "tick": 5, "event": "end", "reason": "finished" },
    ]);
    assert_eq!(events(&source, ""), expected);
}

#[test]
fn json_gives_each_kind_of_argument() {
    let source = "enum Mood { Calm } wme Boat { int miles; }
        register act show(int, float, double, boolean, String, Mood, Character, Boat, Boat, List);"
        .to_owned()
        + &steps(
            r#"act show(1, 0.1, 0d / 0, true, "x", Calm, self, new Boat(2), null, List.of(3));"#,
        );
    let boat = json!({ "type": "Boat", "fields": { "miles": 2 } });
    let expected = json!([1, 0.1, "NaN", true, "x", "Calm", "A", boat, null, [3]]);
    assert_eq!(events(&source, "")[0]["args"], expected);
}

#[test]
fn json_gives_an_error_its_place_and_stack() {
    let source = "behaving_entity A {
        sequential behavior divide(int n) { mental_act { n = 1 / n; } }
        initial_tree { subgoal divide(0); }
    }";
    let expected = json!({
        "tick": 0, "event": "error", "who": "A", "file": "main.abl", "line": 2,
        "message": "ArithmeticException: / by zero",
        "stack": [
            { "behavior": "A.divide(int)", "file": "main.abl", "line": 2 },
            { "behavior": "A.initial_tree", "file": "main.abl", "line": 3 },
        ],
    });
    assert_eq!(events(source, "")[0], expected);
}

#[test]
fn the_worlds_events_have_no_who() {
    let expected = json!({ "tick": 0, "event": "narration", "text": "Dusk." });
    assert_eq!(
        events(r#"behaving_entity A { } scene dusk { narration "Dusk."; }"#, "")[0],
        expected
    );
}

#[test]
fn the_last_event_says_why_the_run_stopped() {
    let end = |tick: u64, reason: &str| json!({ "tick": tick, "event": "end", "reason": reason });
    let mut ending = end(30, "ending");
    ending["name"] = "late".into();
    for (step, flags, expected) in [
        ("act idle();", "", end(1, "finished")),
        ("act idle();", "--ticks 9", end(1, "finished")),
        ("act idle(); wait;", "", end(1, "waiting")),
        ("with (persistent) fail_step;", "", end(0, "waiting")),
        ("with (persistent) act idle();", "--ticks 0", end(0, "ticks")),
        ("with (persistent) act idle();", "--ticks 7", end(7, "ticks")),
        ("with (persistent) { act idle(); mental_act { count++; } }", "", ending),
    ] {
        let source = "register act idle(); int count; ending late { (count == 30) }".to_owned();
        let events = events(&(source + &steps(step)), flags);
        assert_eq!(events.as_array().unwrap().last(), Some(&expected), "{step} {flags}");
    }
}

#[test]
fn a_recurring_error_is_shown_once_and_then_counted() {
    let source = "register act idle(); int zero;".to_owned()
        + &steps("with (persistent) { act idle(); mental_act { zero /= zero; } }");
    let ran = Sandbox::with(source).enabl("run main.abl --ticks 5").exits(0).says("4 more times");
    assert_eq!(ran.stderr.matches("/ by zero").count(), 1);
}

#[test]
fn the_seed_decides_the_draws() {
    let sandbox = Sandbox::with(printing("Math.random()"));
    let draw = |flags: &str| sandbox.enabl(&format!("run main.abl {flags}")).exits(0).stdout;
    assert_eq!(draw(""), draw("--seed 0"));
    assert_eq!(draw("--seed 7"), draw("--seed 7"));
    let draws = [0, 1, 7, u64::MAX].map(|seed| draw(&format!("--seed {seed}")));
    assert_eq!(BTreeSet::from(draws).len(), 4);
}

#[test]
fn the_scene_is_the_flags_or_the_projects_or_the_first() {
    let (alone, pair) = ("Maud 3 Calm false\n", "Maud 3 Calm false\nFinn 1 Calm false\n");
    let sandbox = Sandbox::with(TWO_SCENES);
    sandbox.enabl("run main.abl").prints(alone);
    sandbox.enabl("run main.abl --scene pair").prints(pair);
    sandbox.write("enabl.toml", "scene = 'pair'");
    sandbox.enabl("run .").prints(pair);
    sandbox.enabl("run . --scene alone").prints(alone);
}

#[test]
fn set_reaches_a_character_an_entity_or_the_world() {
    let sandbox = Sandbox::with(TWO_SCENES);
    let set = |flags: &str| sandbox.enabl(&format!("run main.abl --scene pair --set {flags}"));
    set("Finn.oil=10").prints("Maud 3 Calm false\nFinn 10 Calm false\n");
    set("Keeper.mood=Cross").prints("Maud 3 Cross false\nFinn 1 Cross false\n");
    set("storm=true --set Maud.oil=5 --set Maud.oil=0")
        .prints("Maud 0 Calm true\nFinn 1 Calm true\n");
}

#[test]
fn a_bad_flag_is_explained() {
    let sandbox = Sandbox::with(TWO_SCENES);
    for (flags, explanation) in [
        ("--ticks soon", "--ticks"),
        ("--ticks=-1", "--ticks"),
        ("--seed 1.5", "--seed"),
        ("--scene pear", "pair"),
        ("--set oil", "Character.name=value"),
        ("--set Maud.oyl=1", "Maud.oil"),
        ("--set Finn.oil=1", "Finn.oil"),
        ("--set Maud.oil=11", "10"),
        ("--set Maud.oil=lots", "lots"),
        ("--set Maud.mood=Merry", "Cross"),
        ("--set storm=maybe", "maybe"),
    ] {
        let ran = sandbox.enabl(&format!("run main.abl {flags}")).exits(2).says(explanation);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let source = "register act idle();".to_owned()
        + &steps(r#"with (persistent) { mental_act { System.out.println("more"); } act idle(); }"#);
    let sandbox = Sandbox::with(source);
    for arguments in [&["run", "main.abl"][..], &["run", "main.abl", "--json"]] {
        let mut command = sandbox.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert!(first.unwrap().unwrap().contains("more"));
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

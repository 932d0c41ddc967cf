//! `--module`, and what the commands say of code that the compiler has rearranged.

use crate::sandbox::Sandbox;

const BELL: &str = r#"module church.bell;
setter wme Request { int strokes; }
manager {
    with (persistent) {
        wait until { request = (Request) };
        mental_act { remove(request); System.out.println("dong " + 6 / request.strokes); }
    }
}"#;

const ANN: &str = r#"use church.bell;
behaving_entity Ann { initial_tree { mental_act { System.out.println("hello"); } } }"#;

fn church() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bell.abl", BELL).write("ann.abl", ANN);
    sandbox
        .write("ring.take", "at 1 Ann add Request(3)")
        .write("quiet.take", "expect print \"dong\"");
    sandbox
}

#[test]
fn a_run_can_show_one_modules_events() {
    let run =
        |flags: &str| church().enabl(&format!("run bell.abl ann.abl --take ring.take {flags}"));
    run("--module bell").prints("dong 2\n");
    run("--module bell --transcript").prints("    1  Ann printed \"dong 2\"\n");
    let events = run("--json").json();
    assert_eq!((events[0].get("module"), &events[1]["module"]), (None, &"church.bell".into()));
    assert_eq!(run("--json --module bell").json(), events[1..]);
    run("--module bel").exits(2).says("there is no module called `bel`");
}

#[test]
fn a_test_can_be_of_the_takes_that_involve_a_module() {
    let sandbox = church();
    sandbox.enabl("test bell.abl ann.abl ring.take quiet.take").exits(1);
    sandbox
        .enabl("test bell.abl ann.abl ring.take quiet.take --module bell")
        .exits(0)
        .shows("1 take: 1 passed");
    sandbox
        .enabl("test bell.abl ann.abl quiet.take --module bell")
        .exits(2)
        .says("does nothing in any");
}

#[test]
fn a_stack_is_in_the_authors_words() {
    let sandbox = church();
    sandbox.write("crack.take", "at 1 Ann add Request(0)");
    let ran = sandbox.enabl("run bell.abl ann.abl --take crack.take --json");
    assert_eq!(ran.json()[1]["stack"][0]["behavior"], "the manager of bell");
    assert!(!ran.says("in the manager of bell at bell.abl:6").stderr.contains("initial_tree"));

    let program = "int none; register act bow();
        before bow { mental_act { none /= none; } }
        sequential behavior meet() { Bob: act bow(); }
        behaving_entity Ann { initial_tree { subgoal meet(); } } behaving_entity Bob { }";
    let stack = "in the wrap-on before bow at main.abl:2
          in the part in meet at main.abl:3
          in meet() at main.abl:3
          in initial_tree at main.abl:4";
    Sandbox::with(program).enabl("run main.abl").says(stack);
}

#[test]
fn an_act_belongs_to_the_modules_whose_goals_it_serves() {
    let sandbox = Sandbox::with(
        r#"use std.stage; use std.greeting; use std.speech;
        behaving_entity Ann { initial_tree { sequential {
            subgoal greeting.greet(Ann, Bob); subgoal speech.say("Well.");
        } } }
        behaving_entity Bob { }"#,
    );
    let lines = |module| {
        let ran = sandbox.enabl(&format!("run main.abl --transcript --module {module}"));
        ["Hello, Bob.", "Well."].map(|it| ran.stdout.contains(it))
    };
    assert_eq!([lines("greeting"), lines("speech")], [[true, false], [true, true]]);

    let waiting = sandbox.enabl("why main.abl Bob waiting").exits(0).stdout;
    assert!(waiting.starts_with("Steps of the library's managers that stand by:"), "{waiting}");
}

#[test]
fn a_step_for_a_removed_character_fails_quietly() {
    let sandbox = Sandbox::with(
        r#"behaving_entity Bob { } behaving_entity Ann { initial_tree { sequential {
            wait 2 ticks;
            with (ignore_failure) { Bob: succeed_step; mental_act { System.out.println("done"); } }
            mental_act { System.out.println("over"); }
        } } }"#,
    );
    sandbox.write("a.take", "at 1 remove Bob").enabl("run main.abl --take a.take").prints("over\n");
    sandbox.enabl("test main.abl a.take").exits(0);
}

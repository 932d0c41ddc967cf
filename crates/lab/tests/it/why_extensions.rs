//! Answers about what ENABL adds to ABL: volition, resources, time, wrap-ons and interactions.

use crate::{support::take, why::ask};

const SAY: &str = "register act say(String line) { duration 10 ticks; }";

fn answers(program: &str, script: &str, questions: &[&str]) -> String {
    ask(&take(&format!("{program}\n{SAY}"), script), questions)
}

#[test]
fn volition() {
    let program = r#"wme Arrived { String who; } wme Grudge { String against; } wme Storm { } wme Lamp { }
behaving_entity Maud {
    interaction welcome(Character me, String guest) { initiator me; act say(guest); }
    sequential behavior shelter() { }
    sequential behavior trim() { }
    nomination newcomer on { (Arrived who :: who) } -> welcome(self, who) above 2;
    nomination weather on { (Storm) (Lamp) } -> shelter();
    nomination chores every 3 seconds -> trim();
    influence duty on welcome -> 3;
    influence spite on welcome(Character me, String guest) when { (Grudge against == guest) } -> -1.25;
    before welcome { }
}"#;
    let script = r#"at 0 Maud add Grudge("Finn")
        at 0 Maud add Grudge("Finn")
        at 1 Maud add Arrived("Ames")
        at 2 Maud add Arrived("Finn")
        at 3 Maud add Arrived("Ames")
        at 5 Maud add Storm()
        ticks 35"#;
    insta::assert_snapshot!(answers(
        program,
        script,
        &[
            "1 Maud did welcome",
            "1 Maud did say",
            "0 Maud not welcome",
            "4 Maud not welcome",
            "6 Maud not shelter",
            "6 Maud not trim",
            "- Maud did trim",
            "20 Maud waiting",
        ]
    ));
}

#[test]
fn resources() {
    let program = r#"shared resource seat;
behaving_entity Host {
    sequential behavior pour() { uses hands; act say("pours"); }
    sequential behavior wipe() { uses hands else restart; act say("wipes"); }
    sequential behavior agree() as widely { specificity 1; uses hands else fallback; act say("spreads"); }
    sequential behavior agree() as briefly { }
    sequential behavior grab() { priority 5; uses hands; act say("grabs"); }
    sequential behavior point() { sequential { uses hands else fallback; act say("points"); } }
    sequential behavior sit() { uses seat("sofa"); act say("sits"); }
}
behaving_entity Guest { initial_tree { sequential { uses seat("sofa"); wait; } } }"#;
    let script = "at 0 Host start pour()\nat 1 Host start agree()\nat 1 Host start point()\nat 2 Host start grab()
        at 30 Host start wipe()\nat 31 Host start grab()\nat 60 Host start sit()";
    insta::assert_snapshot!(answers(
        program,
        script,
        &[
            "1 Host not agree:widely",
            "1 Host stopped point",
            "3 Host stopped pour",
            "3 Host waiting",
            "31 Host stopped wipe",
            "61 Host waiting",
            "61 Host stopped sit",
        ]
    ));
}

#[test]
fn a_deadlock_that_was_broken() {
    let program = "behaving_entity A {
    sequential behavior left() { uses hands; wait 1 tick; sequential { uses gaze; wait 5 ticks; } }
    sequential behavior right() { uses gaze; wait 1 tick; sequential { uses hands; wait 5 ticks; } }
    initial_tree { subgoal left(); subgoal right(); }
}";
    let answer = answers(program, "", &["2 A waiting"]);
    assert!(answer.contains("which was let through to end a deadlock"), "{answer}");
}

#[test]
fn preference_and_time() {
    let program = r#"wme Answer { }
behaving_entity Maud {
    boolean cold = true;
    sequential behavior drink() as tea { prefer 8 when { (cold) }; prefer 5 when { (!cold) }; }
    sequential behavior drink() as water { }
    sequential behavior drink() as gin { prefer -1; }
    sequential behavior hail() {
        cooldown 5 seconds;
        wait 1 second;
        act say("Ahoy");
        with (timeout 2 seconds) wait until { (Answer) };
    }
    sequential behavior hurry() { with (timeout 2 ticks) subgoal dawdle(); }
    sequential behavior dawdle() { finally act say("oh"); wait; }
    sequential behavior count() { repeat 0 times subgoal tally(); }
    sequential behavior tally() { }
}"#;
    let script = "at 0 Maud start drink()\nat 0 Maud start hail()\nat 50 Maud start hail()
        at 60 Maud start hurry()\nat 60 Maud start count()";
    insta::assert_snapshot!(answers(
        program,
        script,
        &[
            "0 Maud did drink",
            "5 Maud waiting",
            "15 Maud did say",
            "25 Maud waiting",
            "45 Maud stopped hail",
            "50 Maud not hail",
            "- Maud stopped dawdle",
            "- Maud did say",
            "- Maud not tally",
        ]
    ));
}

#[test]
fn wrap_ons() {
    let program = r#"register act glance(); register act bow();
behaving_entity Farid {
    boolean nervous = true;
    before say as shyly when { (nervous) } { act glance(); }
    after say when { (!nervous) } { }
    instead of bow { act say("no"); }
    before glance { act glance(); }
    sequential behavior greet() { act bow(); }
    initial_tree { subgoal greet(); }
}"#;
    insta::assert_snapshot!(answers(
        program,
        "",
        &[
            "- Farid did glance",
            "- Farid did before say:shyly",
            "- Farid not after say",
            "- Farid not bow",
            "0 Farid not before glance",
        ]
    ));
}

#[test]
fn interactions() {
    let program = r#"wme Reply { }
interaction chat(Character host, Character guest) {
    initiator host; responder guest;
    host: act say("Well?");
    guest: act say("Long.");
    guest: fail_step;
}
interaction ask(Character asker, Character other) {
    initiator asker; responder other; priority 10;
    other: wait until { (Reply) };
}
behaving_entity Maud { }
behaving_entity Ames { }
behaving_entity Finn { }"#;
    let script = "at 0 Maud start chat(Maud, Ames)\nat 0 Finn start chat(Finn, Finn)\nat 15 Finn start ask(Finn, Maud)
        at 20 Maud add Reply()\nat 50 Finn start chat(Finn, null)";
    insta::assert_snapshot!(answers(
        program,
        script,
        &[
            "5 Ames not say",
            "12 Ames did say",
            "16 Maud stopped chat",
            "16 Ames stopped say",
            "16 Maud waiting",
            "- Maud stopped chat",
            "0 Finn not chat",
            "- Finn not chat",
        ]
    ));
}

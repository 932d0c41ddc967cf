//! `enabl play`

use crate::sandbox::{Ran, Sandbox, printing, steps};

fn starter(flags: &str, answers: impl AsRef<[u8]>) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.enabl("new inn").exits(0);
    let played = sandbox.answering(&format!("play inn {flags}"), answers).exits(0);
    assert_eq!(played.stderr, "");
    played
}

fn play(source: &str, answers: &str) -> Ran {
    Sandbox::with(source).answering("play main.abl", answers).exits(0)
}

#[test]
fn the_starter_plays_to_its_ending() {
    insta::assert_snapshot!(starter("--set Keeper.stock=1", "1\n2\n\n3\n").stdout);
}

#[test]
fn a_label_is_an_answer_in_any_case_and_with_any_line_end() {
    starter("", "  order CIDER\r\n3").shows("pours you some cider").shows("The end: goodnight");
}

#[test]
fn a_bad_answer_is_asked_again_without_time_passing() {
    let played = starter("", b"0\n4\n-1\n99999999999999999999999\nsing\n\xff\n3\n");
    assert_eq!(played.stdout.matches("Type a number from the list").count(), 6);
    assert_eq!(played.stdout.matches("Order ale").count(), 1);
    played.shows("The end: goodnight");
}

#[test]
fn quitting_and_the_end_of_input_stop_the_game() {
    for answers in ["", "q\n3\n", "QUIT\n3\n"] {
        let played = starter("", answers);
        assert_eq!(played.stdout.matches("> ").count(), 1);
        assert!(played.stdout.ends_with('\n') && !played.stdout.contains("The end"));
    }
}

#[test]
fn waiting_in_a_quiet_scene_says_so() {
    assert_eq!(starter("", "\nw\nwait\n").stdout.matches("Nothing happens.").count(), 3);
}

#[test]
fn a_game_with_nothing_left_to_do_is_over() {
    let played = play(&printing("42"), "").shows("42\n").shows("Nothing more can happen.");
    assert!(!played.stdout.contains('>'));
}

#[test]
fn a_turn_lasts_three_seconds_or_a_minute_of_silence() {
    let source = |narration: &str| {
        format!(
            r#"register act beat() {{ duration 1 second; narration "{narration}"; }}
            cue look() {{ label "At " + System.currentTimeMillis() / 1000 + " s"; }}
            {}"#,
            steps("with (persistent) act beat();")
        )
    };
    play(&source("Tick."), "\n").shows("At 3 s").shows("At 6 s");
    play(&source(""), "").shows("At 60 s");
}

#[test]
fn acts_without_narration_failures_and_aborts_are_told() {
    let source = "register act lift(String what, int kilos) { fail_chance 1; }
        register act rest() { duration 9 seconds; }"
        .to_owned()
        + &steps(
            r#"with (ignore_failure) act lift("anchor", 90);
            with (success_test { (System.currentTimeMillis() >= 500) }) act rest();"#,
        );
    play(&source, "")
        .shows("A: lift(\"anchor\", 90)\n(A does not manage it.)\nA: rest()\n(A breaks off.)\n");
}

#[test]
fn a_cue_is_listed_only_while_it_is_on_offer() {
    let source = "behaving_entity A { } int knocks;
    cue knock(int times in 1 .. 2) {
        precondition { (knocks + times <= 2) }
        knocks += times;
    }";
    let played = play(source, "1\n1\n").shows("Nothing more can happen.");
    let count = |label| played.stdout.matches(label).count();
    assert_eq!((count("knock(1)"), count("knock(2)")), (2, 1));
}

#[test]
fn a_story_cannot_steer_the_terminal() {
    play(&printing(r#"(char) 27 + "[2J""#), "").shows("\u{fffd}[2J");
}

#[test]
fn an_error_in_a_cue_that_is_being_listed_is_shown() {
    let source =
        "behaving_entity A { } int zero;\ncue divide() { precondition { (1 / zero > 0) } }";
    Sandbox::with(source)
        .answering("play main.abl", "")
        .exits(0)
        .says("/ by zero")
        .says("main.abl:2:");
}

#[test]
fn a_silent_turn_ends_when_a_cue_comes_on_offer() {
    let source = r#"boolean isOpen;
    behaving_entity A { initial_tree { sequential {
        wait 10 seconds; mental_act { isOpen = true; }
        wait 4 seconds; mental_act { isOpen = false; }
    } } }
    cue enter() { precondition { (isOpen) } narration "You are in."; }"#;
    play(source, "1\n").shows("You are in.");
}

#[test]
fn a_player_who_waits_sees_the_same_menu_only_on_asking() {
    let source = "behaving_entity A { } cue knock() { }";
    let listings = |answers| play(source, answers).stdout.matches("1  knock").count();
    assert_eq!([listings("\n\n"), listings("\n?\n"), listings("\n1\n")], [1, 2, 2]);
}

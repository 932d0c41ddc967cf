//! Answers, as an author reads them.

use std::sync::Arc;

use enabl_lab::{Edition, Finding, Options, Question, Replay, Take};

use crate::support::{example, finish, market, recording, take};

/// Each question is written as on the command line, after a tick or `-`.
pub(crate) fn ask(take: &Arc<Take>, questions: &[&str]) -> String {
    let answer = |line: &&str| {
        let [tick, who, verb, name @ ..] = &Vec::from_iter(line.split(' '))[..] else { panic!() };
        let question = match *verb {
            "did" => Question::Did(name.join(" ")),
            "not" => Question::Not(name.join(" ")),
            "stopped" => Question::Stopped(name.join(" ")),
            "broken" => Question::Broken(name.concat()),
            _ => Question::Waiting(name.concat().parse().ok()),
        };
        let answer = enabl_lab::why(take, &Options::default(), tick.parse().ok(), who, &question);
        format!(
            "## {line}\n{}",
            answer.map_or_else(|error| format!("{error}\n"), |it| it.to_string())
        )
    };
    questions.iter().map(answer).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_market() {
    let take = market(
        "at 0 cue greet(Farid)\nat 0 cue greet(Omar)\nat 5 cue show(Omar)\nat 40 cue show(Farid)\nat 70 cue makeWay(Farid)\nat 120 cue shout()",
    );
    insta::assert_snapshot!(ask(
        &take,
        &[
            "- Farid did examine",
            "- Omar did leave",
            "30 Omar did answerPlea",
            "30 Player not show:accepted",
            "- Player not show:refused",
            "30 Farid not point",
            "80 Farid not point",
            "30 Farid not walkOut",
            "80 Farid stopped examine",
            "80 Player stopped handOver",
            "- Farid stopped handOver",
            "30 Farid stopped handOver",
            "45 Farid waiting 108",
            "999 Farid waiting",
            "- Farrid waiting",
            "- Farid did pont",
        ]
    ));
}

const KENNEL: &str = r#"
wme Dog { String name; int age; boolean awake; }
wme Leash { String dog; }
wme Alarm { }
register act walk(String dog) { duration 9 ticks; }
register act call();
behaving_entity Keeper {
    int limit = 3;
    invariant calm { !(Dog age > 20) }
    sequential behavior exercise(int most) {
        precondition { (Dog name :: name age <= most awake == true) (Leash dog == name) }
        act walk(name);
    }
    sequential behavior wake() {
        Dog dog;
        with (success_test { dog = (Dog name == "Rex") }) wait;
        mental_act { dog.age = dog.age + 20; }
    }
    sequential behavior count(int n) { precondition { (n > limit) } act call(); }
    sequential behavior poll() { precondition { (Alarm) (limit > 5) } act call(); }
    parallel behavior race() { number_needed_for_success 1; subgoal stroll(); act call(); }
    parallel behavior clash() { subgoal stroll(); mental_act { limit = 1 / (limit - 3); } }
    sequential behavior until() { with (success_test { (Alarm) }) subgoal stroll(); }
    sequential behavior stroll() { act walk("alone"); }
    initial_tree { subgoal wake(); with (persistent) subgoal poll(); wait; }
}"#;

#[test]
fn the_nearest_miss_and_who_last_changed_it() {
    let take = take(
        KENNEL,
        r#"at 1 Keeper add Dog("Ada", 9, false)
at 2 Keeper add Dog("Rex", 1, true)
at 3 Keeper start exercise(5)
at 4 Keeper change Dog(name: "Ada") to (awake: true)
at 5 Keeper add Leash("Bo")
at 6 Keeper start exercise(10)
at 7 Keeper start count(2)
at 8 Keeper add Alarm()"#,
    );
    let questions = [
        "0 Keeper waiting 16",
        "3 Keeper not exercise",
        "6 Keeper not walk",
        "- Keeper not count",
        "- Keeper waiting",
        "- Keeper broken calm",
        "1 Keeper broken calm",
    ];
    insta::assert_snapshot!(ask(&take, &questions));
}

#[test]
fn each_way_to_be_stopped() {
    let take = take(
        KENNEL,
        "at 0 Keeper start race()\nat 10 Keeper start until()\nat 12 Keeper add Alarm()\nat 20 Keeper start clash()\nat 30 Keeper choose count\nat 30 Keeper start count(0)",
    );
    insta::assert_snapshot!(ask(
        &take,
        &[
            "5 Keeper stopped stroll",
            "15 Keeper stopped walk",
            "- Keeper stopped clash",
            "- Keeper did count"
        ]
    ));
}

#[test]
fn the_hanging_hand_is_explained_in_words_and_as_data() {
    let take = Take::blank(&example("hanging-hand").1);
    let answer =
        enabl_lab::why(&take, &Options::default(), None, "Mara", &Question::Waiting(None)).unwrap();
    let [Finding::Wait(wait)] = &answer.findings[..] else { panic!("{answer:?}") };
    let verdict = wait.verdict.as_ref().unwrap();
    assert_eq!((wait.step.since, verdict.clause.to_string()), (30, "hanging.abl:7".to_owned()));
    assert!(matches!(&verdict.miss, enabl::Miss::NoFact { class, .. } if class == "Taken"));
    assert_eq!(answer.sentences[1].site.as_ref(), Some(&verdict.clause));
}

#[test]
fn a_long_chain_of_causes_keeps_its_input() {
    let program = "wme Ball { } register act hit(); behaving_entity A { initial_tree { with (persistent) sequential {
        Ball ball; with (success_test { ball = (Ball) }) wait; mental_act { remove(ball); } act hit(); mental_act { add(new Ball()); } } } }";
    let answer = ask(&take(program, "at 3 A add Ball()"), &["5000 A did hit"]);
    assert!(answer.lines().count() < 80, "{answer}");
    assert!(
        answer.ends_with("are left out.\n  At tick 3 came the input `A add Ball()`.\n"),
        "{answer}"
    );
}

#[test]
fn steps_that_an_if_a_choose_or_a_success_test_leaves_out() {
    let program = "register act nap(); register act go(); register act pace(); register act hum(); register act sit(); register act bow();
        behaving_entity G { int mood = 1; property int c;
        rule cosy { bindMem o = (GoalStepWME c :: p) -> ({ o.addScore((Integer) p); }) }
        sequential behavior s1() { act hum(); }
        sequential behavior s2() { act sit(); }
        sequential behavior brief() { success_condition { (mood == 1) } act bow(); }
        initial_tree {
            with (policy cosy) choose { with (property c 1) subgoal s1(); with (property c 5) subgoal s2(); }
            if { (mood > 3) } act nap();
            if { (mood < 3) } succeed_step; else { act pace(); }
            with (success_test { (true) }) act go();
            subgoal brief();
        } }";
    let questions =
        ["not s1", "not hum", "did s2", "did sit", "not nap", "not pace", "not go", "not bow"]
            .map(|it| format!("- G {it}"));
    insta::assert_snapshot!(ask(&take(program, ""), &questions.each_ref().map(String::as_str)));
}

#[test]
fn what_a_failed_test_rests_on() {
    let program = "register act go(); host query int hp(int of) { return 40 * of; }
        behaving_entity G { int[] arr = {1, 2};
        sequential behavior flee() { precondition { (hp(2) < hp(1)) } act go(); }
        sequential behavior far() { precondition { (arr[5] > 1) } act go(); }
        sequential behavior near() { precondition { (arr[0] > 1) } act go(); }
        initial_tree { with (ignore_failure) subgoal flee(); with (ignore_failure) subgoal far(); subgoal near(); } }";
    let script = "at 1 G start flee()\nat 1 G start far()\nat 1 G start near()";
    let questions = ["- G not flee", "- G not far", "- G not near"];
    insta::assert_snapshot!(ask(&take(program, script), &questions));
}

#[test]
fn every_way_of_being_stuck_is_a_wait() {
    let program = "wme Go { } register act go(); register act hold();
        behaving_entity A { conflict w go; sequential behavior w() { act go(); }
        sequential behavior offer() { success_condition { (Go) } act hold(); wait; }
        joint sequential behavior d() { teammembers A B; act hold(); }
        initial_tree { subgoal w(); subgoal offer(); with (team_needed_for_success) joint subgoal d(); } }
        behaving_entity B { joint sequential behavior d() { teammembers A B; wait; } }";
    insta::assert_snapshot!(ask(&take(program, ""), &["- A waiting", "- B waiting"]));
}

const ERRAND: &str = "register act go(int far) { duration 9 ticks; } behaving_entity G {
    sequential behavior errand() { act go(42); } initial_tree { subgoal errand(); } }";

#[test]
fn a_reload_is_a_reason_to_be_stopped() {
    let edited = Edition::compile(&ERRAND.replace("go(42);", "go(1); act go(2);")).unwrap();
    let mut replay = Replay::start(&take(ERRAND, ""), &recording()).unwrap();
    replay.run_to(enabl::Moment::before(3));
    replay.reload(Arc::clone(&edited)).unwrap();
    finish(&mut replay);
    let take = Take::parse(&edited, &replay.stop_recording()).unwrap();
    insta::assert_snapshot!(ask(&take, &["- G stopped go", "- G stopped errand"]));
}

#[test]
fn a_run_from_a_save_knows_what_was_under_way_and_nothing_earlier() {
    let blank = take(ERRAND, "");
    let mut replay = Replay::start(&blank, &Options::default()).unwrap();
    replay.run_to(enabl::Moment::before(5));
    let options = Options { save: Some(replay.world().save().into()), ..recording() };
    let mut replay = Replay::start(&blank, &options).unwrap();
    finish(&mut replay);
    let take = Take::parse(blank.edition(), &replay.stop_recording()).unwrap();
    let questions = ["6 G did go", "- G did errand", "- G stopped go", "2 G did go"];
    insta::assert_snapshot!(ask(&take, &questions));
}

#[test]
fn a_busy_loop_is_followed_only_as_far_as_asked() {
    let program =
        "behaving_entity A { int n; initial_tree { with (persistent) mental_act { n++; } } }";
    let take = take(program, "step_budget 50");
    assert!(ask(&take, &["- A waiting"]).contains("followed only to tick 9;"));
    assert!(
        ask(&take, &["20 A waiting"]).ends_with("\nAfter tick 20, A has no step that waits.\n")
    );
}

#[test]
fn a_layer_says_what_keeps_it_from_acting() {
    let source = "register act play(String);
        sequential behavior flee() { act play(\"flee\"); wait; }
        sequential behavior walk() { act play(\"walk\"); wait; }
        sequential behavior nap() { act play(\"nap\"); }
        sequential behavior fly() { precondition { (wings > 0) } act play(\"fly\"); }
        int wings = 0;
        behaving_entity Ann { layers {
            off do nap();
            do fly();
            when System.currentTimeMillis() >= 300 do flee();
            do walk();
        } }";
    let take = take(source, "ticks 5");
    let answers = ask(&take, &["- Ann stopped walk", "- Ann not nap", "- Ann not fly"]);
    for part in [
        "do flee();` (main.abl:10) suppresses it.",
        "is switched off.",
        "No behavior for `fly` (main.abl:9) applied.",
    ] {
        assert!(answers.contains(part), "{part} in {answers}");
    }
}

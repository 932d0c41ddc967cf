//! Seeking, rewinding, branching and reloading.

use std::sync::Arc;

use enabl::{Activity, Moment, NoHost};
use enabl_lab::{Edition, Options, Question, Replay, Take, Timeline};

use crate::support::{finish, lines, market, recording, story, take};

const HANDOVER: &str = "at 0 cue greet(Farid)\nat 40 cue show(Farid)\nat 70 cue shout()";

fn why(take: &Arc<Take>, tick: u64, who: &str, question: Question) -> String {
    enabl_lab::why(take, &Options::default(), Some(tick), who, &question).unwrap().to_string()
}

#[test]
fn every_single_decision_can_be_reached_in_any_order() {
    let take = market(HANDOVER);
    let (mut straight, mut seen) = (Replay::start(&take, &Options::default()).unwrap(), Vec::new());
    while straight.world().ending().is_none() || straight.world().moment().cycle > 0 {
        seen.push((straight.world().moment(), straight.world().checksum()));
        straight.step();
    }
    assert!(seen.iter().any(|(moment, _)| moment.cycle > 5));
    let mut timeline = Timeline::new(&take, &Options::default()).unwrap();
    for &(moment, checksum) in seen.iter().rev().chain(seen.iter().step_by(7)) {
        let found = timeline.seek(moment);
        assert_eq!((found.world().moment(), found.world().checksum()), (moment, checksum));
    }
}

#[test]
fn seeking_stays_right_when_the_keyframes_are_thinned_out() {
    let program = "behaving_entity A { int n; register act go(); initial_tree { with (persistent) sequential { mental_act { n++; } act go(); } } }";
    let mut timeline = Timeline::new(&take(program, ""), &Options::default()).unwrap();
    for tick in [140_000, 0, 1, 129, 131_072, 77_777] {
        let found = timeline.seek(Moment::before(tick));
        let world = found.world();
        assert_eq!(
            world.variable(world.character("A").unwrap(), "n").unwrap(),
            (tick as i64).into()
        );
    }
}

#[test]
fn a_branch_reaches_the_other_ending_and_leaves_the_take_alone() {
    let take = market(HANDOVER);
    let mut timeline = Timeline::new(&take, &Options::default()).unwrap();
    let before = timeline.seek(Moment::before(200)).world().checksum();
    let mut branch = timeline.branch(Moment { tick: 50, cycle: 2 });
    branch.world_mut().give_cue("makeWay", &["Farid".into()], &mut NoHost).unwrap();
    finish(&mut branch);
    let text = branch.stop_recording();
    assert!(text.contains("at 50:2 cue makeWay(") && !text.contains("shout"), "{text}");
    assert!(
        story(&Take::parse(take.edition(), &text).unwrap())
            .last()
            .unwrap()
            .ends_with("ending success")
    );
    assert_eq!(timeline.seek(Moment::before(200)).world().checksum(), before);
}

const SHARES: &str = "
behaving_entity Cook {
    int guests = 0;
    register act chop() { duration 50 ticks; }
    register act serve(int share) { duration 5 ticks; }
    register act apologise() { duration 99 ticks; }
    sequential behavior dine() { specificity 1; act chop(); act serve(12 / guests); }
    sequential behavior dine() { act apologise(); }
    initial_tree { subgoal dine(); }
}";

#[test]
fn an_abandoned_future_leaves_nothing_in_the_branch_that_fixes_it() {
    let mut timeline = Timeline::new(&take(SHARES, ""), &Options::default()).unwrap();
    let mut broken = timeline.seek(Moment::before(40));
    broken.run_to(Moment::before(60));
    assert_eq!(
        lines(broken.world(), broken.events())[0],
        "50 Cook had an error: ArithmeticException: / by zero"
    );

    let fixed = Edition::compile(&SHARES.replace("12 / guests", "12 / (guests + 1)")).unwrap();
    let mut branch = timeline.branch(Moment::before(40));
    assert!(branch.reload(Arc::clone(&fixed)).unwrap().is_empty());
    let events = finish(&mut branch);
    assert_eq!(lines(branch.world(), &events), ["50 Cook began serve(12)"]);
    let saved = Take::parse(&fixed, &branch.stop_recording()).unwrap();
    assert_eq!(story(&saved), ["0 Cook began chop()", "50 Cook began serve(12)"]);
}

#[test]
fn each_tick_is_shown_against_the_source_that_ran_then() {
    let old = "wme Go { int n; } behaving_entity A { initial_tree { with (success_test { (Go n > 1) }) wait; } }";
    let new = format!("// Moved down.\n{}", old.replace("> 1", "> 7"));
    let mut live = Replay::start(&take(old, "at 1 A add Go(0)"), &recording()).unwrap();
    live.run_to(Moment::before(5));
    live.reload(Edition::compile(&new).unwrap()).unwrap();
    live.run_to(Moment::before(9));

    let take = take(&new, &live.stop_recording());
    let mut timeline = Timeline::new(&take, &Options::default()).unwrap();
    let mut source = |tick| timeline.seek(Moment::after(tick)).edition().sources[0].text.clone();
    assert_eq!([source(8), source(4), source(5)], [&new, old, &new]);
    assert!(why(&take, 4, "A", Question::Waiting(None)).contains("`(Go n > 1)` (main.abl:1)"));
    assert!(why(&take, 5, "A", Question::Waiting(None)).contains("`(Go n > 7)` (main.abl:2)"));
}

#[test]
fn a_recording_has_a_new_name_from_the_very_decision_after_a_reload() {
    let old = "behaving_entity Ann { register act go(); initial_tree { act go(); act go(); } }";
    let new = format!("renamed Ann to Bea;\n{}", old.replace("Ann", "Bea"));
    let mut live = Replay::start(&take(old, ""), &recording()).unwrap();
    live.step();
    live.reload(Edition::compile(&new).unwrap()).unwrap();
    live.step();
    let text = live.stop_recording();
    let decisions = Vec::from_iter(text.lines().filter(|it| it.contains("began")));
    assert_eq!(decisions, ["at 0 Ann began go()", "at 0 Bea began go()"]);
}

#[test]
fn a_removed_teammate_is_named_as_the_reason_and_a_rewind_brings_him_back() {
    let take = market(
        "at 0 cue greet(Farid)\nat 40 cue show(Farid)\nat 60 remove Farid\nat 61 spawn Farid = Civilian(\"figs\")",
    );
    let reason = why(&take, 60, "Player", Question::Stopped("handOver".into()));
    assert!(
        reason.contains("was aborted, because the teammate Farid was taken out of the world"),
        "{reason}"
    );

    let mut timeline = Timeline::new(&take, &Options::default()).unwrap();
    let (mut later, mut earlier) =
        (timeline.seek(Moment::after(61)), timeline.seek(Moment::before(60)));
    let farid = earlier.world().character("Farid").unwrap();
    assert_ne!(later.world().character("Farid").unwrap(), farid);
    assert_eq!(later.world_mut().tree(farid), Err(enabl::WorldError::Stale("character")));
    assert!(
        earlier
            .world_mut()
            .tree(farid)
            .unwrap()
            .iter()
            .any(|it| it.task.title == "handOver(Player, Farid)")
    );
}

#[test]
fn the_tree_says_whether_a_behavior_was_suspended_or_started_afresh() {
    let mut timeline = Timeline::new(
        &market("at 0 cue greet(Farid)\nat 40 cue show(Farid)\nat 70 cue makeWay(Farid)"),
        &Options::default(),
    )
    .unwrap();
    let mut hand_over = |tick| {
        let mut found = timeline.seek(Moment::after(tick));
        let farid = found.world().character("Farid").unwrap();
        let tree = found.world_mut().tree(farid).unwrap();
        tree.into_iter().find(|it| it.task.title == "handOver(Player, Farid)").unwrap()
    };
    let Activity::Suspended(Some(halt)) = hand_over(75).activity else { panic!() };
    assert_eq!(
        halt.to_string(),
        "handOver conflicts with serve (civilian.abl:123), which has priority 5 against 0"
    );
    assert_eq!((hand_over(110).activity, hand_over(110).since), (Activity::Running, 40));
}

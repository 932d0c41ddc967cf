//! What the lines of a hand-written take do.

use crate::support::{failures, story, take};

pub(crate) const SHOP: &str = r#"
enum Mood { Calm, Cross }
wme Rumour { String about; int trust = 5; Mood mood; }
wme Sold { }
tweak int price = 2 in 1 .. 9;
register act say(String line);
register act wrap(int count) { duration 3 ticks; effects { (Sold) } }
cue knock(int times in 1 .. 3) { precondition { !(Sold) } System.out.println("knock " + times); }
ending closed { (price == 9) }
behaving_entity Keeper {
    tweak Mood mood = Calm;
    sequential behavior answer() as kindly { specificity 1; precondition { (mood == Calm) } act say("yes"); }
    sequential behavior answer() as refuse { precondition { (mood == Cross) } act say("no"); }
    sequential behavior answer() { precondition { (Rumour about :: about) } act say(about); }
    sequential behavior sell(int count, Mood how) { act wrap(count); act say("sold " + how); }
    sequential behavior sell(int count, Mood how) { specificity -1; act say("dropped"); }
    sequential behavior gossip() {
        Rumour rumour;
        with (success_test { rumour = (Rumour trust > 5) }) wait;
        act say(rumour.about + " " + rumour.trust);
        with (success_test { !(Rumour trust > 5) }) wait;
        act say("forgotten");
    }
    initial_tree { with (persistent) subgoal gossip(); }
}"#;

fn said(script: &str) -> Vec<String> {
    let lines = story(&take(SHOP, script));
    lines.iter().map(|it| it.replace(" Keeper began say(\"", " ").replace("\")", "")).collect()
}

#[test]
fn facts_are_added_changed_and_removed_by_what_they_say() {
    let script = r#"
        at 9 Keeper remove Rumour(mood: Cross)
        at 1 Keeper add Rumour(about: "rain")    # Lines may come in any order.
        at 1 Keeper add Rumour("war", 5, Cross)
        at 4 Keeper change Rumour(about: "war", trust: 5) to (trust: 7)"#;
    assert_eq!(said(script), ["4 war 7", "9 forgotten"]);
}

#[test]
fn facts_are_changed_and_removed_by_a_handle() {
    let script = "at 1 Keeper add Rumour(about: \"tax\") as @7\nat 2 change @7 to (trust: 6)\nat 5 remove @7";
    assert_eq!(said(script), ["2 tax 6", "5 forgotten"]);
}

#[test]
fn tweaks_are_set_at_the_start_and_on_the_way() {
    let script = "set Keeper.mood = Cross\nat 0 Keeper start answer()\nat 3 set Keeper.mood = Mood.Calm\nat 3 Keeper start answer\nat 6 set price = 9";
    assert_eq!(said(script), ["0 no", "3 yes", "6 ending closed"]);
}

#[test]
fn a_goal_starts_with_arguments_and_an_outcome_is_forced_once() {
    let script = "at 0 Keeper start sell(2, Cross)\nat 1 Keeper outcome wrap failed\nat 9 Keeper start sell(3, Calm)";
    assert_eq!(
        said(script),
        [
            "0 Keeper began wrap(2)",
            "3 Keeper failed wrap(2)",
            "3 dropped",
            "9 Keeper began wrap(3)",
            "12 sold Calm"
        ]
    );
    let unsold = "at 0 Keeper start sell(2, Cross)\nat 0 Keeper outcome wrap failed\nexpect Keeper holds { !(Sold) } at end";
    assert_eq!(failures(&take(SHOP, unsold)), "");
}

#[test]
fn a_forced_choice_beats_specificity_and_a_precondition_once() {
    let script =
        "at 0 Keeper choose answer:refuse\nat 2 Keeper start answer()\nat 4 Keeper start answer()";
    assert_eq!(said(script), ["2 no", "4 yes"]);
}

#[test]
fn a_forced_choice_waits_until_its_precondition_can_bind() {
    let script = "at 0 Keeper choose answer:3\nat 0 Keeper start answer()\nat 2 Keeper add Rumour(\"hail\")\nat 2 Keeper start answer()";
    assert_eq!(said(script), ["0 yes", "2 hail"]);
}

#[test]
fn a_forced_choice_wakes_a_goal_that_had_found_no_behavior() {
    let program = "behaving_entity A { register act go(); sequential behavior roam() { precondition { (false) } act go(); }
        initial_tree { with (persistent) subgoal roam(); } }";
    assert_eq!(story(&take(program, "at 5 A choose roam")), ["5 A began go()"]);
}

#[test]
fn a_take_can_play_the_host_of_an_act() {
    let script =
        "at 0 claim wrap\nat 0 Keeper start sell(1, Calm)\nat 20 Keeper end wrap succeeded";
    assert_eq!(said(script), ["0 Keeper began wrap(1)", "20 sold Calm"]);
}

#[test]
fn characters_come_and_go() {
    let script = "at 1 spawn \"old Tom\" = Keeper()\nat 1 \"old Tom\" start sell(1, Calm)\nat 2 remove \"old Tom\"";
    assert_eq!(said(script), ["1 old Tom began wrap(1)", "2 old Tom aborted wrap(1)"]);
}

#[test]
fn old_names_work_once_they_are_declared_renamed() {
    let renamed =
        SHOP.replace("Rumour", "Tale").replace("answer", "reply").replace("trust", "faith")
            + "renamed Rumour to Tale; renamed answer to reply; renamed Tale.trust to faith;";
    let script = "at 0 Keeper add Rumour(about: \"x\", trust: 6)\nat 3 Keeper choose answer:refuse\nat 3 Keeper start answer()";
    assert_eq!(story(&take(&renamed, script)), story(&take(SHOP, script)));
}

#[test]
fn lines_that_come_to_nothing_fail_the_take() {
    let script = r#"take 1
at 0 Keeper remove Rumour(about: "nothing")
at 0 Keeper end say succeeded
at 1 World add Sold()
at 2 cue knock(2)
at 3 Keeper choose answer:refuse
at 3 Keeper outcome say failed
at 4 set price = 9
at 9 cue knock(1)"#;
    insta::assert_snapshot!(failures(&take(SHOP, script)));
}

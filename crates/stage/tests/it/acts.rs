//! What bodies do.

use enabl_runtime::Status;
use enabl_stage::floor::Point;

use crate::support::{Run, house};

const DONE: &str = r#"mental_act { log("done"); }"#;

fn alone(steps: &str, more: &str) -> Run {
    Run::new(&house(&[("Ann", "at (2, 2)", &format!("{steps} {DONE}"))], more))
}

#[test]
fn acts_take_their_time_and_adverbs_change_it() {
    for (steps, ticks) in [
        (r#"act gesture("shrug");"#, 15),
        (r#"act gesture("shrug", "slowly");"#, 30),
        (r#"act gesture("shrug", "Quickly, and with a grin");"#, 10),
        (r#"act gesture("shrug", "wistfully");"#, 15),
        (r#"act animate("wave", 0.7);"#, 7),
        ("act idle(2);", 20),
        (r#"act say("Good day");"#, 10),
        ("act pointAt(cell);", 15),
        ("act gazeAt(cell);", 10),
        ("act turnTo(new Spot(1, 2));", 6),
    ] {
        assert_eq!(alone(steps, "").to(40).when("done"), ticks, "{steps}");
    }
    let [plain, slow] = ["", "slowly"].map(|it| {
        alone(&format!("act walkTo(new Spot(8.5, 2), {it:?});"), "").to(120).when("done")
    });
    assert!((49..=52).contains(&plain) && (97..=102).contains(&slow), "{plain} {slow}");
}

#[test]
fn a_walk_goes_through_the_door_and_the_world_then_rests() {
    let mut run = alone("act walkTo(new Spot(12, 2));", "");
    assert!(run.to(200).when("done") > 125);
    assert!(run.figure("Ann").at.distance(Point::new(12.0, 2.0)) < 0.2);
    assert_eq!(run.world.status(), Status::Finished);
}

#[test]
fn an_aborted_walk_stops_where_it_is() {
    let mut run = alone(
        "with (success_test { (System.currentTimeMillis() >= 1000) }) act walkTo(new Spot(9, 2));",
        "",
    );
    let stopped = run.to(10).figure("Ann").at;
    assert!((stopped.x - 3.3).abs() < 0.15, "{stopped:?}");
    assert_eq!(run.to(30).figure("Ann").at, stopped);
}

#[test]
fn a_walk_follows_a_moving_target() {
    let mut run = Run::new(&house(
        &[
            ("Ann", "at (2, 2)", &format!("act walkTo(Bob); {DONE}")),
            ("Bob", "at (8, 6)", "act walkTo(new Spot(18, 8));"),
        ],
        "",
    ));
    run.to(250).when("done");
    let (ann, bob) = (run.figure("Ann").at, run.figure("Bob").at);
    assert!(bob.x > 17.8 && (0.6..1.2).contains(&ann.distance(bob)), "{ann:?} {bob:?}");
}

#[test]
fn a_failure_comes_with_its_reason() {
    let props =
        "prop cup at (2.5, 2); prop far at (8, 8); prop anvil at (2, 2.5) { fixed = true; }";
    for (steps, reason) in [
        ("act walkTo(cell);", "there is no way there"),
        (r#"act walkTo("moon");"#, r#"there is no prop or place \"moon\""#),
        ("act walkTo((Character) null);", "its first argument is null"),
        ("act walkTo(new Spot(Float.NaN, 1));", "that is off the floor"),
        ("act idle(-1);", "an act cannot last -1 seconds"),
        ("act pickUp(far);", "that is out of reach"),
        ("act pickUp(anvil);", "it is fixed in place"),
        ("act putDown();", "the hand is empty"),
        ("act take(self);", "nothing is being held out"),
        ("act sit(anvil); act walkTo(far);", "one must stand up first"),
        ("act walkTo(new Spot(10, 8.5)); act close(hatch);", "somebody stands in it"),
        ("act open(cup);", r#"there is no door \"cup\""#),
    ] {
        let setbacks = alone(steps, props).to(120).facts("Ann", "Setback");
        assert!(setbacks.concat().ends_with(&format!("\"{reason}\")")), "{steps}: {setbacks:?}");
    }
    assert_eq!(
        alone("act walkTo(cell);", "")
            .to(5)
            .when("Ann cannot walk to the cell: there is no way there."),
        1
    );
}

#[test]
fn a_prop_is_carried_handed_over_and_put_down() {
    let giver = "act walkTo(cup); act pickUp(cup); act walkTo(Bob); act holdOut(Bob);";
    let taker = "with (success_test { (SeenProp to == self) }) wait; act take(Ann); act idle(5); act putDown();";
    let mut run = Run::new(&house(
        &[("Ann", "at (2, 2)", giver), ("Bob", "at (8, 2) facing Ann", taker)],
        "prop cup at (4, 2);",
    ));
    let taken = run.to(80).when("Bob takes the cup from Ann.") + 10;
    assert!(taken < 80);
    assert_eq!(
        [run.facts("Ann", "Holding"), run.facts("Bob", "Holding")].concat(),
        [r#"Holding("cup", null)"#]
    );
    assert_eq!(run.figure("Bob").holding, Some("cup"));
    let cup = &run.to(150).stage().props()[0];
    assert!(cup.holder.is_none() && cup.at.distance(Point::new(7.3, 2.0)) < 0.05, "{cup:?}");
}

#[test]
fn an_offer_that_is_withdrawn_cannot_be_taken() {
    let mut run = Run::new(&house(
        &[
            ("Ann", "at (2, 2)", "act holdOut(Bob); act withdraw();"),
            ("Bob", "at (3, 2)", "act idle(2); act take(Ann);"),
        ],
        "prop cup with Ann;",
    ));
    assert_eq!(run.to(40).when("Ann draws back the cup."), 10);
    assert!(run.when("Bob cannot take the cup from Ann: nothing is being held out.") >= 20);
    assert_eq!(run.facts("Ann", "Holding"), [r#"Holding("cup", null)"#]);
}

#[test]
fn one_who_is_offstage_has_no_body_and_a_stand_in_for_its_acts() {
    let mut run = Run::new(&format!(
        r#"behaving_entity Director {{
            initial_tree {{ sequential {{ act say("Places, please"); {DONE} }} }}
        }}
        {}"#,
        house(&[("Ann", "at (2, 2)", "")], "offstage Fate = Director();")
    ));
    assert_eq!(run.to(5).when("done"), 1);
    assert_eq!(run.stage().figures().count(), 1);
    assert!(run.facts("Ann", "Heard").is_empty() && run.facts("Ann", "Seen").is_empty());
}

#[test]
fn a_closed_door_bars_the_way_until_it_is_opened() {
    let steps = "act walkTo(hatch); act close(hatch); with (ignore_failure) act walkTo(east); act open(hatch); act walkTo(east);";
    let mut run = alone(steps, "");
    assert!(
        run.to(200).when("Ann cannot walk to the east: there is no way there.") < run.when("done")
    );
    assert_eq!(run.facts("Ann", "Inside"), [r#"Inside("east")"#]);
}

#[test]
fn two_crowds_pass_through_one_door() {
    let text = house(&[], "crowd 12 Goer(east) in west; crowd 12 Goer(west) in east;")
        + "behaving_entity Goer(String goal) { initial_tree { sequential {
               act walkTo(Stage.spotIn(goal, goal == east ? 0.5 + Math.random() / 2 : Math.random() / 2, Math.random()));
               mental_act { log(self + \" is there\"); } } } }";
    let mut run = Run::new(&text);
    run.to(900);
    (1..=24).for_each(|it| _ = run.when(&format!("Goer{it} is there")));
}

#[test]
fn the_action_model_decides_between_acts_on_one_effector() {
    let both = "parallel { act walkTo(new Spot(8, 2)); sequential { succeed_step; with (priority -1) act walkTo(new Spot(2, 8)); } }";
    for (model, expected) in [("latest", (2.0, 3.3)), ("first", (3.3, 2.0)), ("blend", (2.6, 2.6))]
    {
        let mut run = alone(&format!("mental_act {{ Stage.setAction({model:?}); }} {both}"), "");
        let at = run.to(10).figure("Ann").at;
        assert!(at.distance(Point::new(expected.0, expected.1)) < 0.2, "{model}: {at:?}");
    }
}

#[test]
fn a_program_keeps_its_own_overloads_and_narrations() {
    let own = r#"register act say(int n) { narration "Number " + n; } stand_in act gesture(String it) { narration "A " + it; }"#;
    let mut run = Run::new(
        &(house(
            &[("Ann", "at (2, 2)", &format!("act say(3); act gesture(\"wink\"); {DONE}"))],
            "",
        ) + own),
    );
    assert_eq!(run.to(30).log, ["0 Number 3", "1 A wink", "16 done"]);
}

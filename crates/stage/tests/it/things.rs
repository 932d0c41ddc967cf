//! Props, affordances and influence.

use enabl_runtime::{CharacterId, NoHost};
use enabl_stage::{Picture, floor::Point};

use crate::support::{Run, house};

#[test]
fn properties_are_facts_of_the_world() {
    let run = Run::new(&house(
        &[("Ann", "at (2, 2)", "")],
        r#"prop cup with Ann { colour = "red"; litres = 0.25; clean = true; }"#,
    ));
    let facts =
        run.world.facts(CharacterId::WORLD, run.world.fact_type("Property").unwrap()).unwrap();
    assert_eq!(
        facts.iter().map(|it| run.world.describe(it)).collect::<Vec<_>>(),
        [
            r#"Property("cup", "colour", "red", 0.0)"#,
            r#"Property("cup", "litres", "0.25", 0.25)"#,
            r#"Property("cup", "clean", "true", 1.0)"#
        ]
    );
}

#[test]
fn two_do_not_take_one_chair() {
    let sitter = r#"Affordance seat;
        with (success_test { seat = (Affordance kind == "sit" claimant == null) (Stage.claim(seat.id)) }) wait;
        act walkTo(seat); act sit(seat.prop); act idle(3); act stand(); act walkTo(new Spot(1, 8));
        mental_act { Stage.release(seat.id); }"#;
    let mut run = Run::new(&house(
        &[("Ann", "at (2, 2)", sitter), ("Bob", "at (6, 2)", sitter)],
        "prop chair at (4, 2) { affords sit; }",
    ));
    assert_eq!(run.to(30).facts("Ann", "Seated"), [r#"Seated("chair")"#]);
    assert_eq!(run.figure("Ann").at, Point::new(4.0, 2.0));
    assert_eq!(
        run.facts("Bob", "Affordance"),
        [r#"Affordance(4.0, 2.0, 2, "sit", "chair", null, Ann, 2, false)"#]
    );
    assert!(run.to(200).when("Ann stands up.") < run.when("Bob walks to the chair."));
    run.when("Bob sits down on the chair.");
}

#[test]
fn characters_offer_change_and_withdraw_affordances() {
    let owner = r#"int id;
        mental_act { id = Stage.offer("serve", Stage.here(), 3, 1); } act idle(1);
        mental_act { Stage.change(id, "pay", 5, 5); } act idle(1);
        mental_act { Stage.move(id, new Spot(8, 2)); } act idle(1);
        mental_act { Stage.withdraw(id); }"#;
    let mut run = Run::new(&house(
        &[("Ann", "at (9, 2)", owner), ("Bob", "at (5, 2)", ""), ("Walled", "at (11, 2)", "")],
        "",
    ));
    let mut noticed = |tick| {
        [run.to(tick).facts("Bob", "Affordance"), run.facts("Walled", "Affordance")]
            .concat()
            .concat()
    };
    assert_eq!(noticed(5), "");
    assert_eq!(noticed(15), r#"Affordance(9.0, 2.0, 1, "pay", null, Ann, null, 4, true)"#);
    assert_eq!(noticed(25), r#"Affordance(8.0, 2.0, 1, "pay", null, Ann, null, 3, true)"#);
    assert_eq!(noticed(35), "");
}

#[test]
fn a_character_who_is_removed_leaves_nothing_behind() {
    let steps = r#"mental_act { Stage.claim(2); Stage.offer("talk", Stage.here(), 9, 1); } act walkTo(east);"#;
    let mut run = Run::new(&house(
        &[("Ann", "at (4, 2)", steps), ("Bob", "at (2, 2)", "")],
        "prop cup with Ann { affords sip; }",
    ));
    let ann = run.to(3).world.character("Ann").unwrap();
    assert_eq!(run.stage().affordances()[0].claimant, Some(ann));
    run.world.remove(ann, &mut NoHost).unwrap();
    let stage = run.to(12).stage();
    assert_eq!(
        (stage.affordances().len(), stage.affordances()[0].claimant, stage.props()[0].holder),
        (1, None, None)
    );
    assert!(run.facts("Bob", "Seen").is_empty());
}

#[test]
fn influence_goes_round_walls_and_fades() {
    let steps = r#"mental_act { Stage.spread("fear", new Spot(9, 7), 10, 8, 10); }
        act walkTo(Stage.weakest("fear", 3));"#;
    let mut run = Run::new(&house(&[("Ann", "at (7, 7)", steps)], ""));
    let mut fear = |tick, x, y| run.to(tick).stage().influence("fear", Point::new(x, y));
    assert_eq!([fear(0, 9.0, 7.0), fear(0, 5.0, 7.0)], [10.0, 5.0]);
    assert!((5.5..6.5).contains(&fear(0, 11.0, 7.0)), "straight through the wall it would be 7.5");
    assert_eq!([fear(0, 11.0, 1.0), fear(50, 5.0, 7.0), fear(100, 9.0, 7.0)], [0.0, 2.5, 0.0]);
    assert!(run.figure("Ann").at.distance(Point::new(4.0, 7.0)) < 0.2);
}

#[test]
fn a_bad_call_is_an_error_that_names_the_cause() {
    for (call, message) in [
        (r#"setMemory("total")"#, r#"there is no memory model "total"; there are "brief", "none""#),
        ("setBody(0, 1)", "the radius must be from 0.1 to 2, not 0"),
        (r#"spotIn("attic", 0, 0)"#, r#"there is no region "attic""#),
        (r#"spread("x", null, 1, 1, 1)"#, "argument 2 is null, or far off any floor"),
        ("addProp(cell, Stage.here())", r#"there is a prop or place "cell" already"#),
    ] {
        let mut run = Run::new(&house(
            &[("Ann", "at (2, 2)", &format!("mental_act {{ Stage.{call}; }}"))],
            "",
        ));
        assert!(run.to(0).log.concat().ends_with(message), "{:?}", run.log);
    }
}

#[test]
fn a_picture_has_the_paths_and_keeps_names_as_text() {
    let steps =
        r#"mental_act { Stage.addProp("<script>&", new Spot(5, 5)); } act walkTo(new Spot(6, 2));"#;
    let (mut run, mut picture) =
        (Run::new(&house(&[("Ann", "at (2, 2)", steps)], "")), Picture::default());
    (0..20).for_each(|tick| picture.follow(run.to(tick).stage()));
    let svg = picture.svg(&run.world).unwrap();
    assert!(svg.contains(r#"<polyline stroke-width="2.5" points="136.0,136.0 "#), "{svg}");
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));
}

#[test]
fn a_character_can_overlook_affordances_that_are_far_off() {
    let cast =
        [("Ann", "at (1, 1)", "mental_act { Stage.setNoticing(3); }"), ("Bob", "at (1, 2)", "")];
    let mut run = Run::new(&house(
        &cast,
        "prop stool at (3, 1) { affords sit; } prop bench at (6, 1) { affords sit; }",
    ));
    assert_eq!(["Ann", "Bob"].map(|it| run.to(2).facts(it, "Affordance").len()), [1, 2]);
}

//! What characters perceive and remember.

use enabl_runtime::{EventKind, NoHost};

use crate::support::{Run, house};

const NOTHING: [&str; 0] = [];

#[test]
fn sight_is_a_cone_that_walls_block() {
    let others = [
        ("Front", "at (8.5, 2) facing Ann", ""),
        ("Behind", "at (1, 2)", ""),
        ("Walled", "at (12, 2)", ""),
    ];
    let sights = |place| {
        Run::new(&house(&[&[("Ann", place, "")], &others[..]].concat(), ""))
            .to(0)
            .facts("Ann", "Seen")
    };
    assert_eq!(sights("at (5, 2) facing Front"), ["Seen(Front, 4, true, false)"]);
    assert_eq!(sights("at (5, 2) { Stage.setSenses(360, 3.9f, 0); }").len(), 1);
    assert_eq!(sights("at (5, 2) { Stage.setSenses(360, 20, 0); }").len(), 2);
    assert_eq!(sights(r#"at (5, 2) { Stage.setPerception("all-knowing"); }"#).len(), 3);
}

#[test]
fn a_voice_carries_by_its_manner_and_round_walls() {
    let cast = [
        ("Near", "at (8, 2)", ""),
        ("Far", "at (1, 9)", ""),
        ("Beyond", "at (11, 1)", ""),
        ("Sealed", "at cell", ""),
    ];
    for (manner, hearers) in [("whispering", 1), ("", 1), ("loudly", 2), ("shouting", 3)] {
        let steps = format!("act say(\"Hey\", {manner:?});");
        let mut run = Run::new(&house(&[&[("Ann", "at (9, 1)", &*steps)], &cast[..]].concat(), ""));
        let heard = cast.map(|it| !run.to(2).facts(it.0, "Heard").is_empty());
        assert_eq!(heard, [0, 1, 2, 3].map(|it| it < hearers), "{manner}");
    }
}

#[test]
fn an_act_is_perceived_as_it_starts_ends_and_fades() {
    let mut run = Run::new(&house(
        &[("Ann", "at (2, 2)", ""), ("Bob", "at (4, 2)", r#"act pointAt(Ann, "wryly");"#)],
        "",
    ));
    let deed = |state| [format!(r#"SeenAct(Bob, "pointAt", Ann, null, "wryly", {state})"#)];
    assert_eq!(run.to(0).facts("Ann", "SeenAct"), NOTHING);
    assert_eq!(run.to(1).facts("Ann", "SeenAct"), deed("false, false"));
    assert_eq!(run.to(15).facts("Ann", "SeenAct"), deed("true, false"));
    assert_eq!(run.to(20).facts("Ann", "SeenAct"), deed("true, true"));
    assert_eq!(run.to(21).facts("Ann", "SeenAct"), NOTHING);
}

#[test]
fn a_line_stays_in_the_loop_while_it_is_rehearsed() {
    let last_tick_in_mind = |place, steps| {
        let mut run = Run::new(&house(
            &[("Ann", place, steps), ("Bob", "at (4, 2)", r#"act say("Good day");"#)],
            "",
        ));
        (1..100).take_while(|&it| !run.to(it).facts("Ann", "Heard").is_empty()).last()
    };
    assert_eq!(last_tick_in_mind(r#"at (2, 2) { Stage.setMemory("none"); }"#, ""), Some(10));
    assert_eq!(last_tick_in_mind("at (2, 2)", ""), Some(30));
    assert_eq!(
        last_tick_in_mind("at (2, 2)", "act idle(2.5); mental_act { Stage.rehearse(); }"),
        Some(44)
    );
}

#[test]
fn newer_lines_push_old_ones_out_of_the_loop() {
    let chatter = r#"act say("1", "urgently"); act say("2", "urgently"); act say("3", "urgently"); act say("4", "urgently"); act say("5", "urgently");"#;
    let mut run = Run::new(&house(&[("Ann", "at (2, 2)", ""), ("Bob", "at (4, 2)", chatter)], ""));
    let lines = run.to(18).facts("Ann", "Heard");
    assert!(lines.len() == 4 && lines[0].contains("\"2\""), "{lines:?}");
}

#[test]
fn a_percept_is_written_only_when_it_changes() {
    let mut run = Run::new(&house(
        &[
            ("Ann", "at (1, 2)", ""),
            (
                "Bob",
                "at (3.5, 2) { Stage.setSenses(0, 0, 0); }",
                "act walkTo(new Spot(6.5, 2), \"slowly\");",
            ),
        ],
        "",
    ));
    let seen = run.world.fact_type("Seen").unwrap();
    run.world.observe(seen).unwrap();
    (0..100).for_each(|_| run.world.tick(&mut NoHost));
    let changes = run.world.drain_events().filter(|it| it.kind == EventKind::FactChanged(seen));
    assert_eq!(changes.count(), 4, "at 3, 4, 5 and 6 metres");
}

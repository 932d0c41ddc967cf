//! Recordings, and their replay after an edit.

use enabl::{EventKind, NoHost, Outcome, Setup, World};
use enabl_lab::{Edition, End, Options, Replay, Take};

use crate::{
    scripts::SHOP,
    support::{failures, finish, lines, record, recording, story, take},
};

const SCRIPT: &str = "at 1 Keeper start answer()\nat 4 Keeper start sell(2, Calm)\nat 9 cue knock(1)\nat 12 Keeper start answer()";

fn replayed(old: &str, new: &str) -> Replay {
    assert!(SHOP.contains(old));
    let text = record(&take(SHOP, SCRIPT));
    let mut replay =
        Replay::start(&take(&SHOP.replace(old, new), &text), &Options::default()).unwrap();
    finish(&mut replay);
    replay
}

#[test]
fn edits_that_change_no_decision_are_no_divergence() {
    for (old, new) in [
        ("behaving_entity", "// A comment.\n\nbehaving_entity"),
        ("(Rumour trust > 5) }) wait;\n        act", "(Rumour trust > 6) }) wait;\n        act"),
        (
            "    initial_tree",
            "    sequential behavior gossip() { specificity -1; wait; }\n    initial_tree",
        ),
    ] {
        let replay = replayed(old, new);
        assert_eq!(
            (replay.divergence(), replay.drift(), replay.faults()),
            (None, None, &[][..]),
            "{new}"
        );
    }
}

#[test]
fn a_behavior_is_the_same_under_a_new_precondition_label_or_declared_name() {
    for new in ["gossip() { precondition { (price > 0) }", "gossip() as idly {"] {
        assert_eq!(replayed("gossip() {", new).divergence(), None, "{new}");
    }
    let renamed = SHOP.replace("wrap", "pack").replace("sell", "vend")
        + "renamed wrap to pack; renamed sell to vend;";
    assert_eq!(failures(&take(&renamed, &record(&take(SHOP, SCRIPT)))), "");
}

#[test]
fn a_recording_keeps_the_budget_of_the_cast() {
    let busy = r#"
        behaving_entity Busy {
            initial_tree { with (persistent) { mental_act { System.out.println("thinks"); } wait 1 tick; } }
        }
        scene load { crowd 6 Busy(); }"#;
    let (free, loaded) = (take(busy, "ticks 10"), take(busy, "cast_budget 8\nticks 10"));
    assert!(story(&loaded).len() < story(&free).len());
    assert_eq!(story(&take(busy, &record(&loaded))), story(&loaded));
}

#[test]
fn an_edit_that_changes_only_the_state_is_noted() {
    let replay = replayed("tweak int price = 2", "tweak int price = 3");
    assert_eq!((replay.divergence(), replay.drift()), (None, Some(13)));
}

#[test]
fn the_first_decision_that_differs_is_reported_with_its_reason() {
    let reports = [
        ("tweak Mood mood = Calm", "tweak Mood mood = Cross"),
        ("duration 3 ticks", "duration 4 ticks"),
        ("duration 3 ticks", "duration 2 ticks"),
        ("\"sold \"", "\"gone \""),
        ("precondition { !(Sold) }", "precondition { (Sold) }"),
        ("cue knock", "cue rap"),
    ]
    .map(|(old, new)| format!("## {new}\n{}", failures(replayed(old, new).take())));
    insta::assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn a_replay_goes_on_after_a_divergence_and_can_be_recorded_anew() {
    let edited = take(&SHOP.replace("mood = Calm", "mood = Cross"), &record(&take(SHOP, SCRIPT)));
    let mut replay = Replay::start(&edited, &recording()).unwrap();
    let events = finish(&mut replay);
    let went_on = lines(replay.world(), &events);
    assert_eq!(replay.divergence().unwrap().tick, 1);
    assert_eq!(went_on.last().unwrap(), "12 Keeper began say(\"no\")");
    assert_eq!(story(&Take::parse(edited.edition(), &replay.stop_recording()).unwrap()), went_on);
}

#[test]
fn a_changed_input_that_changes_no_decision_is_caught_by_the_state_hash() {
    let text = record(&take(SHOP, "at 2 set price = 4\nat 3 Keeper start answer()"));
    assert!(
        failures(&take(SHOP, &text.replace("price = 4", "price = 5")))
            .contains("the state is not the same")
    );
}

#[test]
fn a_long_run_has_state_hashes_along_the_way() {
    let program = "behaving_entity A { tweak int n = 0; register act go(); initial_tree { with (persistent) act go(); } }";
    let text = record(&take(program, "ticks 1000\nat 400 set A.n = 1"));
    let mut replay =
        Replay::start(&take(program, &text.replace("A.n = 1", "A.n = 2")), &Options::default())
            .unwrap();
    finish(&mut replay);
    assert!((400..500).contains(&replay.divergence().unwrap().tick), "{:?}", replay.divergence());
}

#[test]
fn a_recording_cut_off_at_any_byte_replays_what_it_has() {
    let original = take(
        SHOP,
        &SCRIPT.replace("at 1 Keeper start answer()", "at 1 Keeper add Rumour(\"é\", 9)"),
    );
    let (text, whole) = (record(&original), story(&original));
    let line_ends = |it: &usize| {
        !text[..*it].ends_with('\n')
            || text[*it..].split(' ').nth(1)
                != text[..*it].lines().last().unwrap().split(' ').nth(1)
    };
    let mut lengths = Vec::new();
    for cut in (text.find("at 0").unwrap()..text.len())
        .filter(|&it| text.is_char_boundary(it))
        .filter(line_ends)
    {
        let told = story(&Take::parse(original.edition(), &text[..cut]).unwrap());
        assert!(whole.starts_with(&told), "{told:?} at {cut}");
        lengths.push(told.len());
    }
    assert_eq!((lengths[0], lengths.last()), (0, Some(&whole.len())));
}

#[test]
fn a_busy_loop_does_not_fill_the_recording() {
    let program = "behaving_entity A { int n; sequential behavior spin() { mental_act { n++; } } initial_tree { with (persistent) subgoal spin(); } }";
    let text = record(&take(program, "ticks 1"));
    assert_eq!(text.matches("chose").count(), 800);
    assert_eq!(failures(&take(program, &text)), "");
}

#[test]
fn a_late_end_of_an_act_is_shown_and_credited_to_nothing() {
    let edition = Edition::compile(
        "wme Done { } behaving_entity A { register act go();
         initial_tree { sequential { with (success_test { (Done) }) act go(); act go(); } } }",
    )
    .unwrap();
    let setup = Setup { record: true, ..Setup::default() };
    let mut world = World::start(edition.program.clone(), &setup, &mut NoHost).unwrap();
    world.claim_act("go").unwrap();
    world.tick(&mut NoHost);
    let first = world.running_acts().next().unwrap().handle;
    world.assert_fact(first.who(), world.fact_type("Done").unwrap(), &[], &mut NoHost).unwrap();
    world.end_act(first, Outcome::Succeeded).unwrap();
    world.tick(&mut NoHost);
    world.end_act(first, Outcome::Failed).unwrap_err();
    world.tick(&mut NoHost);

    let mut replay = Replay::start(
        &Take::parse(&edition, &world.stop_recording()).unwrap(),
        &Options::default(),
    )
    .unwrap();
    let events = finish(&mut replay);
    assert_eq!(events, Vec::from_iter(world.drain_events()));
    let kinds: Vec<_> = events
        .iter()
        .map(|it| format!("{:?}", it.kind).split('(').next().unwrap().to_owned())
        .collect();
    assert_eq!(kinds, ["ActStarted", "ActEnded", "ActStarted", "LateEnd"]);
    assert_eq!(
        (&events[3].kind, replay.world().running_acts().count()),
        (&EventKind::LateEnd(first, Outcome::Failed), 1)
    );
}

#[test]
fn a_run_stops_where_its_recording_did_unless_told_to_go_on() {
    let program = "behaving_entity A { register act go() { duration 10 ticks; } initial_tree { with (persistent) act go(); } }";
    let recorded = take(program, &record(&take(program, "ticks 25")));
    for (last_tick, expected) in [(None, 26), (Some(5), 6), (Some(40), 41)] {
        let mut replay =
            Replay::start(&recorded, &Options { last_tick, ..Options::default() }).unwrap();
        let end = std::iter::repeat_with(|| replay.advance()).flatten().next();
        assert_eq!(
            (end, replay.world().now(), replay.divergence()),
            (Some(End::Ticks), expected, None)
        );
    }
}

#[test]
fn renamed_cues_endings_and_arguments_keep_a_take_and_its_recording() {
    let program = r#"enum Mood { Calm, Cross } wme Note { Mood tone; Guest reader; } int rung;
        register act hand(Guest who, Mood mood, Note note, String words);
        behaving_entity Guest { }
        behaving_entity Clerk { initial_tree { sequential { Note note; with (success_test { (rung > 0) }) wait;
            mental_act { note = new Note(); note.tone = Mood.Calm; note.reader = Farid; }
            act hand(Farid, Mood.Calm, note, "Fa" + "rid"); mental_act { rung++; } } } }
        scene hall { cast Farid = Guest(); cast Omar = Guest(); cast Ann = Clerk();
            cue ring() { rung++; } ending done { (rung > 1) } }"#;
    let script = "at 2 cue ring()\nexpect act hand(Farid, Calm, _, _)\nexpect ending done";
    let recording = record(&take(program, script));
    for (old, new, owner) in [
        ("Farid", "Karim", ""),
        ("Farid", "karim", ""),
        ("Mood", "Temper", ""),
        ("Calm", "Still", "Mood."),
        ("Note", "Letter", ""),
        ("tone", "manner", "Note."),
        ("ring(", "chime(", ""),
        ("done", "over", ""),
    ] {
        let rename = format!("renamed {owner}{old} to {new};").replace('(', "");
        let edited = program.replace(old, new) + &rename;
        for text in [script, &recording] {
            assert_eq!(failures(&take(&edited, text)), "", "{rename}");
        }
    }
    let another = program.replace("hand(Farid", "hand(Omar");
    assert!(failures(&take(&another, &recording)).contains("instead: Ann began hand(Omar"));
}

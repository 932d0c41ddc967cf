//! Scripts through edits, saves and translations; sheets; and chains of scenes.

use std::sync::Arc;

use enabl::{EventKind, NoHost, Speech, Status, World, lines::Sheet};

use crate::support::{Pace, tick, world};

/// Each line takes two ticks, so that there is a moment in the middle of it.
const SLOW: &str = "stand_in act say(String line, String manner) { duration 2 ticks; }\n";

fn hear(world: &mut World, pace: Pace) -> Vec<Speech> {
    let events = tick(world, pace, &mut NoHost);
    let started = events.iter().filter_map(|it| match &it.kind {
        EventKind::ActStarted(call) => world.speech(call),
        EventKind::Error(error) => panic!("{}", error.message),
        _ => None,
    });
    started.collect()
}

/// The lines of the next hundred ticks, or up to the start of this one.
fn hear_until(world: &mut World, last: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for _ in 0..100 {
        if lines.last().is_none_or(|it| it != last) {
            lines.extend(hear(world, Pace::Ticks).into_iter().map(|it| it.text));
        }
    }
    lines
}

fn all_lines(source: &str) -> Vec<String> {
    hear_until(&mut world(source), "")
}

#[test]
fn a_beat_keeps_its_place_through_edits() {
    let text = format!(
        "{SLOW}script s:\n== One ==\nA: a\n[if 1 < 2]\n    A: b\n    A: c\n    A: d\nA: e\n"
    );
    for (old, new, rest) in [
        ("A: a\n", "A: first\nA: a\n", "d e"),
        ("    A: b\n", "", "d e"),
        ("    A: c\n", "    A: new\n    A: c\n    A: next\n", "next d e"),
        ("    A: c\n", "    A: changed\n", "d e"),
        ("    A: c\n", "", "d e"),
        ("A: e\n", "A: f\n* g\n", "d f"),
        ("== One ==\n", "== Zero ==\n[if 2 < 1]\n== One ==\n", "d e"),
    ] {
        let mut world = world(&text);
        assert_eq!(hear_until(&mut world, "c"), ["a", "b", "c"]);
        world.reload(enabl::compile(&text.replace(old, new)).unwrap()).unwrap();
        assert_eq!(hear_until(&mut world, "").join(" "), rest, "{old:?} to {new:?}");
    }
}

#[test]
fn a_choice_that_is_added_while_the_script_waits_is_on_offer() {
    let text = "script s:\nA: Well?\n* Yes.\nA: So.\n";
    let mut world = world(text);
    hear_until(&mut world, "");
    world
        .reload(enabl::compile(&text.replace("* Yes.", "* No.\n    A: Oh.\n* Yes.")).unwrap())
        .unwrap();
    assert_eq!(Vec::from_iter(world.cues().into_iter().map(|it| it.label)), ["No.", "Yes."]);
    world.give_cue("no", &[], &mut NoHost).unwrap();
    assert_eq!(hear_until(&mut world, ""), ["Oh.", "So."]);
}

const CHAIN: &str = r#"
    wme Grudge { }
    behaving_entity Guest {
        tweak int age = 1;
        int visits = 0;
        setup { visits += 10; }
        initial_tree { mental_act { visits++; } }
    }
    character Kept { sheet.likes(Other, 4); }
    scene second { cast Newcomer = Guest(); cast Other = Guest(); cast Kept = Guest(); }
    scene first { cast Kept = Guest(); cast Other = Guest(); cast Leaver = Guest(); }
script first:
[Kept likes Other more] [Other likes Kept more] [Kept feels Anger]
[Other.add(new Grudge())]
Kept: Good night.
[end night] [then second] [keeping Kept]
"#;

fn chain() -> World {
    let second = "script second:\nKept: Angry still. [if Kept feels Anger]\nOther: I forget. [unless Other likes Kept or Other knows Grudge]\n[end day]";
    let sources = [CHAIN, second]
        .map(|it| enabl::compiler::Source { path: String::new(), text: it.to_owned() });
    let setup = enabl::Setup {
        cast: enabl::Cast::Scene("first".to_owned()),
        tweaks: vec![("Other.age".to_owned(), "7".into())],
        ..enabl::Setup::default()
    };
    World::start(enabl::compile_sources(&sources).unwrap(), &setup, &mut NoHost).unwrap()
}

#[test]
fn only_those_who_are_kept_carry_their_minds_into_the_next_scene() {
    let mut world = chain();
    let other = world.character("Other").unwrap();
    assert_eq!(hear_until(&mut world, ""), ["Good night.", "Angry still.", "I forget."]);
    assert_eq!(world.program().endings[world.ending().unwrap()].name, "day");
    let cast: Vec<_> = world.characters().map(|it| world.name(it)).collect();
    assert_eq!(cast, ["Kept", "Other", "Prompter", "Newcomer"]);
    assert_eq!(world.character("Other").unwrap(), other);

    let value =
        |who, name| world.describe(&world.variable(world.character(who).unwrap(), name).unwrap());
    assert_eq!(["Kept", "Other", "Newcomer"].map(|it| value(it, "visits")), ["12", "11", "11"]);
    assert_eq!(value("Other", "age"), "7");
    let relations = world
        .facts(world.character("Kept").unwrap(), world.fact_type("std.mind.Relation").unwrap());
    assert_eq!(world.describe(&relations.unwrap()[0]), "std.mind.Relation(Other, 7.0)");
}

#[test]
fn a_chain_goes_the_same_way_when_it_is_reloaded_after_every_cycle() {
    let (mut plain, mut reloaded) = (chain(), chain());
    while plain.status() == Status::Running {
        assert_eq!(hear(&mut plain, Pace::Ticks), hear(&mut reloaded, Pace::Reloading));
        assert_eq!(plain.checksum(), reloaded.checksum());
    }
    assert!(plain.ending().is_some());
}

#[test]
fn a_sheet_sets_the_importance_of_a_minds_goal() {
    let source = "use std.sheet; wme Fed { } wme Rich { }
        register act eat(); register act work();
        behaving_entity Man {
            action eat() { effects { (Fed) } act eat(); }
            action work() { effects { (Rich) } act work(); }
            goal beFed() { activation { !(Fed) } success { (Fed) } importance 6; }
            goal beRich() { activation { !(Rich) } success { (Rich) } importance 3; }
        }
        scene s { cast Ann = Man(); cast Bob = Man(); }
        character Bob { sheet.values(\"beRich\", 9); }";
    let mut world = world(source);
    world.tick(&mut NoHost);
    assert_eq!(
        Vec::from_iter(world.running_acts().map(|it| world.describe_act(&it))),
        ["eat()", "work()"]
    );
}

#[test]
fn a_speech_has_its_own_line_its_language_and_the_speakers_feeling() {
    let source = format!(
        "{SLOW}script s in en-GB:\nA: No. #softly\n[A feels Anger]\nA (loudly): No. #angrily\nA: Out. #out\n"
    );
    let french = Sheet::parse(b"id,translation\ns.softly,Non.\ns.angrily,Non.").unwrap();
    let mut world = World::new(
        Arc::new(french.translate_to("fr", &enabl::compile(&source).unwrap()).unwrap().program),
        0,
    );
    let mut told = Vec::new();
    for _ in 0..20 {
        let describe = |it: Speech| {
            format!(
                "{} {:?} {:?} {:?} {}",
                it.text,
                it.line.unwrap(),
                it.language.unwrap(),
                it.feeling.map(|it| it.name),
                it.manner
            )
        };
        told.extend(hear(&mut world, Pace::Ticks).into_iter().map(describe));
    }
    assert_eq!(
        told,
        [
            r#"Non. "s.softly" "fr" None "#,
            r#"Non. "s.angrily" "fr" Some("Anger") loudly"#,
            r#"Out. "s.out" "en-GB" Some("Anger") "#
        ]
    );
}

#[test]
fn a_skipped_line_counts_as_said() {
    let mut world = world(
        "stand_in act say(String line, String manner) { duration 600 seconds; }\nscript s:\nA: a\nA: b\n",
    );
    assert_eq!(hear_until(&mut world, ""), ["a"]);
    assert_eq!(world.skip_speech(), 1);
    assert_eq!(hear_until(&mut world, ""), ["b"]);
}

#[test]
fn each_language_has_its_own_plurals() {
    let forms = "{n, plural, =7 {seven} one {one #} few {few} many {many} other {other}}";
    for (language, expected) in [
        ("en", "other|one 1|other|other|seven|other|other"),
        ("fr", "one 0|one 1|other|other|seven|other|other"),
        ("ru", "many|one 1|few|many|seven|many|one 21"),
        ("pt-BR", "one 0|one 1|other|other|seven|other|other"),
        ("tlh", "other|other|other|other|seven|other|other"),
    ] {
        let lines = [0, 1, 2, 5, 7, 11, 21].map(|it| format!("[n = {it}]\nA: {forms}\n"));
        assert_eq!(
            all_lines(&format!("int n;\nscript s in {language}:\n{}", lines.concat())).join("|"),
            expected
        );
    }
}

#[test]
fn forms_nest_and_choose_by_gender_or_by_any_word() {
    let source = "enum Hour { Dawn, Dusk } Hour hour = Dusk; int n = 22;
character A { sheet.is(\"female\"); }
script s:
A: {A, select, female {Her {n, selectordinal, one {#st} two {#nd} other {#th}} #} other {Their}} {hour, select, dusk {night} other {day}}{{!}}
B: {B, select, female {She} other {They}}
";
    assert_eq!(all_lines(source), ["Her 22nd # night{!}", "They"]);
}

#[test]
fn a_malformed_form_says_what_is_wrong() {
    for (text, cause) in [
        ("{n, plural, one {a}}", "no form `other`"),
        ("{n, plural, single {a} other {b}}", "`single` is none of"),
        ("{n, plural, other {a} other {b}}", "twice"),
        ("{n, number}", "comes `plural,`"),
        ("{n, plural, other {a}", "is not closed"),
        ("{n, plural, one two {a} other {b}}", "is one word"),
        (&"{n, select, other {".repeat(60), "at most 50"),
    ] {
        let error =
            enabl::compile(&format!("int n;\nscript s:\nA: {text}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

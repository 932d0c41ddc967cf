//! Phrases, free-text cues, and sentences in `enabl play`.

use enabl::{NoHost, Setup, Understanding, Value, World};

use crate::sandbox::Sandbox;

const INN: &str = r#"
enum Drink { Tea, RedWine }
boolean isOpen = false;
behaving_entity Guest { }
scene inn {
    cast Ames = Guest();
    cast Maud = Guest();
    cue chat() { phrases "hello *", "* weather *"; }
    cue greet(Guest who) { label "Greet " + who; phrases "hello [{who}]", "[good] (morning|evening) {who} *"; }
    cue pour(Drink drink) { phrases "[pour [some]] {drink}"; narration "Glug."; }
    cue knock(int times in -1 .. 12) { phrases "knock {times} [times]"; isOpen = true; }
    cue enter() { precondition { (isOpen) } phrases "go in|don't wait|入る"; narration "You are in."; }
    cue name(String text) { phrases "* call me {text} [please]"; }
}
"#;

const MUMBLE: &str = r#"cue mumble(String text) { narration "You say: " + text; }"#;

fn world(source: &str) -> World {
    World::start(enabl::compile(source).unwrap(), &Setup::default(), &mut NoHost).unwrap()
}

fn meaning(world: &mut World, sentence: &str) -> String {
    match world.understand(sentence) {
        Understanding::Cue(it) => {
            let arguments: Vec<_> = it.arguments.iter().map(|it| world.describe(it)).collect();
            format!("{}({})", it.name, arguments.join(", "))
        }
        Understanding::Ambiguous(offers) => format!("one of {}", offers.len()),
        Understanding::NotOnOffer(name) => format!("not {name}"),
        Understanding::Nothing => "nothing".to_owned(),
    }
}

#[test]
fn a_sentence_means_the_cue_that_names_most_of_its_words() {
    let mut world = world(INN);
    let before = world.save();
    for (sentence, expected) in [
        ("  HELLO, maud!! ", "greet(Maud)"),
        ("hello stranger", "chat()"),
        ("hello", "chat()"),
        ("Evening, Ames, how is the weather?", "greet(Ames)"),
        ("good evening", "nothing"),
        ("greet ames.", "greet(Ames)"),
        ("pour some red wine", "pour(RedWine)"),
        ("tea", "pour(Tea)"),
        ("pour some beer", "nothing"),
        ("steam", "nothing"),
        ("knock three times", "knock(3)"),
        ("knock -1", "knock(-1)"),
        ("knock 12", "knock(12)"),
        ("knock 1 2", "nothing"),
        ("knock 13", "nothing"),
        ("Dont wait", "not enter"),
        ("don’t wait", "not enter"),
        ("入る。", "not enter"),
        ("Oh, call me Jean-Luc O'Hara, please.", r#"name("Jean-Luc O'Hara")"#),
        ("call me", "nothing"),
        ("?", "nothing"),
    ] {
        assert_eq!(meaning(&mut world, sentence), expected, "{sentence}");
    }
    assert!(world.save() == before);
}

#[test]
fn a_free_text_cue_takes_what_no_phrase_matches() {
    let mut world = world(&format!("{MUMBLE}{INN}"));
    assert!(world.cues().iter().all(|it| it.name != "mumble" && it.name != "name"));
    for (sentence, expected) in [
        (" Is it far? ", r#"mumble("Is it far?")"#),
        ("tea", "pour(Tea)"),
        ("go in", "not enter"),
        (" ", "nothing"),
    ] {
        assert_eq!(meaning(&mut world, sentence), expected);
    }
    world.give_cue("mumble", &["".into()], &mut NoHost).unwrap();
    world.give_cue("mumble", &[Value::Null], &mut NoHost).unwrap_err();
}

#[test]
fn wildcards_do_not_make_a_match_slow() {
    let phrase = "* [a] ".repeat(200) + "b";
    let mut world = world(&format!(
        "behaving_entity A {{ }} cue c(int n in 1 .. 50000) {{ phrases \"{phrase} {{n}}\"; }}"
    ));
    assert_eq!(meaning(&mut world, &("a ".repeat(98) + "b 777")), "c(777)");
    assert_eq!(meaning(&mut world, &"a ".repeat(100_000)), "nothing");
}

#[test]
fn a_mistake_in_a_phrase_is_an_error() {
    for (phrase, complaint) in [
        ("(a|b", "lacks a `)`"),
        ("[a)", "the `)` in this phrase closes nothing"),
        ("a }", "closes nothing"),
        ("a {n", "lacks a `}`"),
        ("a {m}", "no parameter `m`"),
        ("(a|)", "has no words"),
        ("", "has no words"),
        ("[a] *", "at least one word"),
        ("apple[s]", "whole words"),
        ("{n}'s", "whole words"),
        (&"(".repeat(100), "levels of brackets"),
        (&"a ".repeat(2000), "at most 2000 bytes"),
    ] {
        let source =
            format!("behaving_entity A {{ }} cue c(boolean n) {{ phrases \"{phrase}\"; }}");
        let errors = enabl::compile(&source).unwrap_err().diagnostics;
        assert!(
            matches!(&errors[..], [it] if it.code == "bad-phrase" && it.message.contains(complaint)),
            "{errors:?}"
        );
    }
    let two = enabl::compile("behaving_entity A { } cue c(String a, boolean b) { }").unwrap_err();
    assert!(two.to_string().contains("it must be the only parameter"));
}

#[test]
fn play_says_what_it_makes_of_a_sentence() {
    let sandbox = Sandbox::with(INN.replace(r#""hello *", "#, ""));
    let played =
        sandbox.answering("play main.abl", "go in\nxyzzy\nhello\n2\nknock 2\ngo in\n").exits(0);
    played
        .shows("> go in\nYou cannot do that just now.\n> xyzzy\nThat was not understood.")
        .shows("Which do you mean?\n\n  1  Greet Ames\n  2  Greet Maud\n")
        .shows("> go in\n\nYou are in.");
}

#[test]
fn typed_text_is_recorded_and_replayed() {
    let sandbox = Sandbox::with(format!("behaving_entity A {{ }} {MUMBLE}"));
    let text = r#"a "b" \n # é... 🙂"#;
    let said = format!("You say: {text}");
    sandbox
        .answering("play main.abl --record a.take", format!("{text}\n42\n"))
        .exits(0)
        .shows(&said)
        .shows("You say: 42");
    sandbox.enabl("play main.abl --take a.take").exits(0).shows(&said);
    sandbox.enabl("test main.abl a.take").exits(0);
}

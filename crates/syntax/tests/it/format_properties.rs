//! What formatting must keep, on every program at hand, however its author spaced it.

use std::time::{Duration, Instant};

use enabl_syntax::{SyntaxKind, format, take};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::{
    depth::{SHAPES, on_a_small_stack, program},
    support::{files, has_script, parse, programs},
};

const FOLDERS: [&str; 6] = [
    "tests/valid",
    "../../tests/conformance",
    "../../library",
    "../../examples",
    "../../benches",
    "../templates/starter",
];

fn valid_programs(folders: &[&str]) -> Vec<(String, String)> {
    let all = folders.iter().flat_map(programs);
    all.filter(|(_, text)| parse(text).errors().is_empty()).collect()
}

/// The tokens and comments, the latter without the blanks around their lines.
fn words(text: &str) -> Vec<String> {
    let root = parse(text).syntax();
    let tokens = root.descendants_with_tokens().filter_map(|it| it.into_token());
    let tokens = tokens.filter(|it| it.kind() != SyntaxKind::Whitespace);
    tokens.map(|it| it.text().lines().map(str::trim).collect::<Vec<_>>().join("\n")).collect()
}

#[track_caller]
fn assert_sound(name: &str, text: &str) {
    let once = format(text).unwrap_or_else(|errors| panic!("{name}: {errors:?}\n{text}"));
    let twice = format(&once).unwrap();
    assert!(once == twice, "{name} went from\n{once}\nto\n{twice}");
    assert!(words(text) == words(&once), "{name} became\n{once}");
    assert!(once.lines().all(|it| it == it.trim_end()), "{name} became\n{once}");
}

#[test]
fn the_projects_programs_keep_their_tokens_and_comments() {
    let programs = valid_programs(&FOLDERS);
    assert!(programs.len() > 200);
    for (name, text) in programs {
        assert_sound(&name, &text);
        if has_script(&text) {
            continue;
        }
        let code = words(&text).into_iter().filter(|it| !it.starts_with("//"));
        let code = Vec::from_iter(code);
        assert_sound(&name, &code.join(" "));
    }
}

#[test]
#[ignore = "needs ENABL_CORPUS, the absolute path of a folder of other authors' programs"]
fn a_corpus_keeps_its_tokens_and_comments() {
    let programs =
        valid_programs(&[&std::env::var("ENABL_CORPUS").expect("ENABL_CORPUS names no folder")]);
    assert!(!programs.is_empty());
    programs.iter().for_each(|(name, text)| assert_sound(name, text));
    println!("{} programs", programs.len());
}

#[test]
fn the_projects_takes_say_the_same() {
    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    for (name, text) in ["../../library", "../../examples"].iter().flat_map(|it| files(it, "take"))
    {
        let once = take::format(&text.replace(", ", " ,")).unwrap();
        assert_eq!(take::format(&once).unwrap(), once, "{name}");
        assert_eq!(squeezed(&once), squeezed(&text), "{name}");
        assert_eq!(take::parse(&once).lines.len(), take::parse(&text).lines.len(), "{name}");
    }
}

#[test]
fn the_deepest_trees_fit_a_small_stack() {
    on_a_small_stack(|| {
        for &shape in SHAPES {
            let levels = Vec::from_iter(1..1000);
            let deepest =
                levels.partition_point(|&it| parse(&program(shape, it)).errors().is_empty());
            let once = format(&program(shape, deepest)).unwrap();
            assert!(format(&once).unwrap() == once, "{shape:?}");
        }
    });
}

#[test]
fn long_lists_take_linear_time() {
    let start = Instant::now();
    for [before, item, after] in [
        ["", "wait;", ""],
        ["act f(", "1, ", "g(1));"],
        ["precondition {", "(A)", "}"],
        ["with (", "post, ", "post) wait;"],
        ["int ", "a, ", "b;"],
        ["wait", "/* c */", ";"],
        ["wait", "// c\n", ";"],
    ] {
        format(&program([before, item, "", "", after], 50_000)).unwrap();
    }
    take::format(&"at 1 cue greet(Ann)\n".repeat(100_000)).unwrap();
    assert!(start.elapsed() < Duration::from_secs(60));
}

const TRIVIA: [&str; 12] = [
    " ",
    "\n",
    "\n\n\n",
    "\t",
    "\r\n",
    " /* c */ ",
    " // c\n",
    "\n// c\n",
    "\n\n/* c */ ",
    " /* c */\n",
    " /* c\n   * d */ ",
    " /* a comment so long that it pushes the rest of its line over the edge */ ",
];

#[test]
fn comments_and_blanks_may_stand_in_any_gap() {
    let programs = valid_programs(&["tests/valid", "../../library", "../../examples"]);
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let insertions = prop::collection::vec((any::<Index>(), select(&TRIVIA[..])), 1..120);
    proptest!(config, |(which in any::<Index>(), insertions in insertions)| {
        let (name, text) = which.get(&programs);
        let root = parse(text).syntax();
        let tokens = root.descendants_with_tokens().filter_map(|it| it.into_token());
        let mut pieces: Vec<_> = tokens.map(|it| it.text().to_owned()).collect();
        for (place, trivia) in insertions {
            place.get_mut(&mut pieces).insert_str(0, trivia);
        }
        let text = pieces.concat();
        // A line break after `wait`, for one, can make a text wrong.
        prop_assume!(parse(&text).errors().is_empty());
        assert_sound(name, &text);
    });
}

#[test]
fn the_library_examples_and_templates_are_formatted() {
    for folder in ["../../library", "../../examples", "../templates/starter"] {
        let sources = programs(folder).into_iter().filter(|(_, it)| format(it).as_ref() != Ok(it));
        let takes =
            files(folder, "take").into_iter().filter(|(_, it)| take::format(it).as_ref() != Ok(it));
        let untidy = Vec::from_iter(sources.chain(takes).map(|it| it.0));
        assert!(
            untidy.is_empty(),
            "run `enabl fmt library examples crates/templates/starter`: {untidy:?}"
        );
    }
}

//! How far `// allow(…)` reaches.

use std::{collections::BTreeSet, fs, path::Path};

use enabl_compiler::{Options, compile};
use enabl_ide::{WARNINGS, without_allowed};

use crate::lints::{lint, source};

/// Each digit is a place for a comment.
const PROGRAM: &str = "0
register act nod(); wme Fact { } cue poke() { add(new Fact()); }
1
behaving_entity A {
    2
    /// Offers.
    sequential behavior a() { 3
        act nod();
        4
        with (priority -9)
            wait until { (Fact) }; 5
        wait until { (Fact) }; 6
    } 7
    sequential behavior b() { act nod(); wait until { (Fact) }; }
}";

fn with_comment(place: char, comment: &str) -> String {
    let text = PROGRAM.replace(place, comment);
    text.replace(|it| ('0'..='7').contains(&it), "")
}

#[test]
fn a_comment_covers_its_line_or_what_it_stands_above() {
    for (place, left) in ('0'..).zip([0, 0, 1, 1, 2, 2, 2, 1]) {
        let text = with_comment(place, "// allow(upward-call, endless-wait): why");
        assert_eq!(lint(&text, "").len(), left, "{text}");
        assert_eq!(lint(&text.replace('\n', "\r\n"), "").len(), left, "{text}");
        assert_eq!(lint(&enabl_syntax::format(&text).unwrap(), "").len(), left, "{text}");
        assert_eq!(lint(&with_comment(place, "// allow(upward-call)"), "").len(), 3);
    }
}

#[test]
fn an_unknown_code_is_a_warning() {
    let text = with_comment('0', "// allow(endless-wait,  endles-wait )");
    let [found] = &lint(&text, "")[..] else { panic!() };
    assert_eq!(&text[found.span.start as usize..found.span.end as usize], "endles-wait");
    assert!(found.message.ends_with("did you mean `endless-wait`?"));
}

#[test]
fn the_compilers_warnings_can_be_allowed_and_its_errors_cannot() {
    let text = "// allow(unknown-conflict, unknown-goal)
        behaving_entity A { conflict a b; initial_tree { subgoal c(); } }";
    let found = compile(&source(text), &Options::default()).diagnostics;
    assert!(found.len() > 1);
    let left = without_allowed(found, &[enabl_syntax::parse(text)]);
    assert_eq!(Vec::from_iter(left.iter().map(|it| it.code)), ["unknown-goal"]);
}

fn rust_below(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|it| rust_below(&it.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn every_warning_of_the_compiler_is_listed() {
    let compiler = rust_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../compiler/src"));
    let codes = compiler.split(".warning(").skip(1).filter_map(|it| it.split('"').nth(1));
    assert_eq!(BTreeSet::from_iter(codes), WARNINGS.iter().map(|it| it.0).collect());
}

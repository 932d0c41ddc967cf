//! The shape of each construct.

use enabl_syntax::SyntaxKind;

use crate::support::{has_script, programs, render_tree, valid};

#[test]
fn each_construct_has_its_tree() {
    for (name, text) in programs("tests/valid") {
        insta::assert_snapshot!(name, format!("{text}\n{}", render_tree(&valid(&text), 0)));
    }
}

#[test]
fn the_samples_cover_every_kind_of_node() {
    let trees: Vec<_> = programs("tests/valid").iter().map(|(_, text)| valid(text)).collect();
    let seen: Vec<_> = trees.iter().flat_map(|tree| tree.descendants()).map(|n| n.kind()).collect();
    let nodes = SyntaxKind::ALL.iter().filter(|&&kind| kind >= SyntaxKind::SourceFile);
    let missing: Vec<_> = nodes.filter(|kind| !seen.contains(kind)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_conformance_cases_and_benchmarks_parse() {
    assert_all_parse("../../tests/conformance");
    assert_all_parse("../../benches/programs");
}

#[test]
#[ignore = "needs ENABL_CORPUS, the absolute path of a folder of other authors' programs"]
fn a_corpus_parses() {
    assert_all_parse(&std::env::var("ENABL_CORPUS").expect("ENABL_CORPUS names no folder"));
}

fn assert_all_parse(folder: &str) {
    let programs = programs(folder);
    assert!(!programs.is_empty(), "{folder} has no .abl file");
    for (name, text) in programs {
        println!("{name}");
        valid(&text);
    }
}

#[test]
fn layout_does_not_change_the_tree() {
    for (_, text) in programs("tests/valid").into_iter().filter(|it| !has_script(&it.1)) {
        let tree = valid(&text);
        let tokens = tree.descendants_with_tokens().filter_map(|element| element.into_token());
        let words: Vec<_> =
            tokens.filter(|t| !t.kind().is_trivia()).map(|t| t.text().to_owned()).collect();
        for gap in [" ", "\n", "\r\n", "\r", "\t", "\x0C", " /* } */", " // }\r"] {
            let relaid = format!("\u{FEFF}{}", words.join(gap));
            assert_eq!(render_tree(&valid(&relaid), 0), render_tree(&tree, 0), "{gap:?}");
        }
    }
}

#[test]
fn the_tail_of_an_entity_may_close_its_brace() {
    valid("initial_tree { wait; }\n} // the entity");
}

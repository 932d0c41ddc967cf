//! What an author is told about mistakes, and what is left of the tree.

use enabl_syntax::{SyntaxKind, ast, ast::AstNode};

use crate::support::{parse, programs, render_errors, render_tree, valid};

#[test]
fn each_mistake_has_one_error() {
    for (name, text) in programs("tests/broken") {
        insta::assert_snapshot!(name, render_errors(&text, &parse(&text)));
    }
}

#[test]
fn a_broken_step_keeps_its_neighbours() {
    let text = "sequential behavior a() { with (ignore_falure) act b(1 +); 3 4; wait }";
    insta::assert_snapshot!(render_tree(&parse(text).syntax(), 0));
}

/// Every text that lacks one token of this kind, with where the token stood.
fn without_each(kind: SyntaxKind, text: &str) -> Vec<(usize, String)> {
    let tokens = valid(text).descendants_with_tokens().filter(|element| element.kind() == kind);
    let ranges = tokens.map(|token| std::ops::Range::<usize>::from(token.text_range()));
    ranges.map(|at| (at.start, format!("{} {}", &text[..at.start], &text[at.end..]))).collect()
}

#[test]
fn a_missing_semicolon_is_reported_where_it_belongs() {
    for (_, text) in programs("../../benches/programs") {
        for (offset, broken) in without_each(SyntaxKind::Semi, &text) {
            let parse = parse(&broken);
            let places: Vec<usize> =
                parse.errors().iter().map(|e| e.range.start().into()).collect();
            let is_on_its_line =
                |place: usize| !broken[place.min(offset)..place.max(offset)].contains('\n');
            let is_right = matches!(places[..], [place] if is_on_its_line(place));
            assert!(is_right, "{}", render_errors(&broken, &parse));
        }
    }
}

#[test]
fn a_missing_brace_is_one_error_and_swallows_no_behavior() {
    let behaviors =
        |root: enabl_syntax::SyntaxNode| root.descendants().filter_map(ast::Behavior::cast).count();
    for (_, text) in programs("../../benches/programs") {
        let expected = behaviors(valid(&text));
        for (_, broken) in without_each(SyntaxKind::RBrace, &text) {
            let parse = parse(&broken);
            assert_eq!(parse.errors().len(), 1, "{}", render_errors(&broken, &parse));
            assert_eq!(behaviors(parse.syntax()), expected);
        }
    }
}

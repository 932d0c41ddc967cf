//! What the tests share.

use std::{fmt::Write, fs, path::Path};

use enabl_syntax::{
    MAX_DEPTH, NodeOrToken, Parse, SyntaxKind, SyntaxNode, WalkEvent, ast::AstNode,
};

/// Parses `text`, checking what must hold for any input at all.
pub(crate) fn parse(text: &str) -> Parse {
    let parse = enabl_syntax::parse(text);
    assert!(parse.syntax().text() == text, "the tree lost some of {text:?}");
    let mut depth = 0;
    for event in parse.syntax().preorder() {
        let WalkEvent::Enter(node) = event else {
            depth -= 1;
            continue;
        };
        depth += 1;
        assert!(depth <= MAX_DEPTH);
        let ends = [node.first_child_or_token(), node.last_child_or_token()];
        let is_tight = ends.into_iter().all(|end| end.is_some_and(|end| !end.kind().is_trivia()));
        assert!(is_tight || depth == 1, "{node:?} is empty or ends in trivia in {text:?}");
        let is_explained = node.kind() != SyntaxKind::Error || !parse.errors().is_empty();
        assert!(is_explained, "text was skipped silently in {text:?}");
    }
    for error in parse.errors() {
        assert!(text.get(std::ops::Range::from(error.range)).is_some(), "{error:?} in {text:?}");
        assert!(!error.message.contains("stuck"), "{error:?} in {text:?}");
    }
    parse
}

/// Parses `text`, which must be valid.
#[track_caller]
pub(crate) fn valid(text: &str) -> SyntaxNode {
    let parse = parse(text);
    assert!(parse.errors().is_empty(), "{}", render_errors(text, &parse));
    parse.syntax()
}

/// The first node of a type in a valid text.
#[track_caller]
pub(crate) fn first<N: AstNode>(text: &str) -> N {
    valid(text).descendants().find_map(N::cast).expect("no such node")
}

/// The name and text of each `.abl` file under a folder, given from the crate's root.
pub(crate) fn programs(folder: impl AsRef<Path>) -> Vec<(String, String)> {
    files(folder, "abl")
}

pub(crate) fn files(folder: impl AsRef<Path>, kind: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(path, kind));
        } else if path.extension().is_some_and(|extension| extension == kind) {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            found.push((name, fs::read_to_string(path).unwrap().replace("\r\n", "\n")));
        }
    }
    found.sort();
    found
}

/// The tree without trivia, with each node on one line if it fits.
pub(crate) fn render_tree(node: &SyntaxNode, indent: usize) -> String {
    let children = node.children_with_tokens().filter(|child| !child.kind().is_trivia());
    let parts: Vec<String> = children
        .map(|child| match child {
            NodeOrToken::Node(node) => render_tree(&node, indent + 2),
            NodeOrToken::Token(token) => token.text().to_owned(),
        })
        .collect();
    let line = format!("{:?}⟨{}⟩", node.kind(), parts.join(" "));
    if indent + line.chars().count() <= 100 && !line.contains('\n') {
        return line;
    }
    let newline = format!("\n{}", " ".repeat(indent + 2));
    format!("{:?}{newline}{}", node.kind(), parts.join(&newline))
}

/// The text, with each error under its line.
pub(crate) fn render_errors(text: &str, parse: &Parse) -> String {
    let mut out = String::new();
    let mut start = 0;
    for line in text.split('\n') {
        writeln!(out, "{line}").unwrap();
        for error in parse.errors() {
            let offset = usize::from(error.range.start());
            if (start..=start + line.len()).contains(&offset) {
                let pad = " ".repeat(text[start..offset].chars().count());
                let marks = "^".repeat(text[error.range].chars().count().max(1));
                writeln!(out, "{pad}{marks} error: {}", error.message).unwrap();
                if let Some(help) = &error.help {
                    writeln!(out, "{pad}{} help: {help}", " ".repeat(marks.len())).unwrap();
                }
            }
        }
        start += line.len() + 1;
    }
    out
}

/// In a script, unlike in code, lines and indents have a meaning.
pub(crate) fn has_script(text: &str) -> bool {
    parse(text).syntax().children().any(|it| it.kind() == enabl_syntax::SyntaxKind::Script)
}

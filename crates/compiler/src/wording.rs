//! Hashes of a node's tokens, which layout and comments do not change.

use enabl_program::Wording;
use enabl_syntax::{Abl, NodeOrToken, SyntaxKind, SyntaxNode};
use rowan::Language;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) fn fingerprint(node: &SyntaxNode) -> u64 {
    let mut text = String::new();
    for_each_token(node, |_, token| text.extend([token, " "]));
    xxh3_64(text.as_bytes())
}

pub(crate) fn wording(node: &SyntaxNode) -> Wording {
    let mut outline = String::new();
    for_each_token(node, |kind, token| match kind {
        SyntaxKind::IntLit | SyntaxKind::FloatLit => {
            // A sign is part of the value.
            outline.truncate(outline.trim_end_matches("- ").len());
            outline.push_str("0 ");
        }
        SyntaxKind::CharLit | SyntaxKind::StringLit => outline.push_str("\"\" "),
        _ => outline.extend([token, " "]),
    });
    Wording { outline: xxh3_64(outline.as_bytes()) as u32, exact: fingerprint(node) as u32 }
}

fn for_each_token(node: &SyntaxNode, mut visit: impl FnMut(SyntaxKind, &str)) {
    let mut path = vec![node.green().children()];
    while let Some(children) = path.last_mut() {
        match children.next() {
            Some(NodeOrToken::Node(child)) => path.push(child.children()),
            Some(NodeOrToken::Token(token)) => match Abl::kind_from_raw(token.kind()) {
                kind if kind.is_trivia() => {}
                kind => visit(kind, token.text()),
            },
            None => drop(path.pop()),
        }
    }
}

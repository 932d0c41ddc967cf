//! A declaration on one line, without its body.

use enabl_syntax::{SyntaxKind, SyntaxNode, TextSize};

/// The text up to the node's own braces, `;` or host class, without comments or layout.
pub(crate) fn signature(node: &SyntaxNode) -> String {
    use SyntaxKind::{Block, Body, LBrace, Semi, StandInBody, WithKw};
    let mut parts = node.children_with_tokens();
    let end =
        parts.find(|it| matches!(it.kind(), Block | Body | LBrace | Semi | StandInBody | WithKw));
    let end = end.map_or(node.text_range().end(), |it| it.text_range().start());
    text_until(node, end)
}

/// The whole text, without comments or layout.
pub(crate) fn one_line(node: &SyntaxNode) -> String {
    text_until(node, node.text_range().end())
}

fn text_until(node: &SyntaxNode, end: TextSize) -> String {
    let tokens = node.descendants_with_tokens().filter_map(|it| it.into_token());
    let mut text = String::new();
    for token in tokens.take_while(|it| it.text_range().end() <= end) {
        if !token.kind().is_trivia() {
            text.push_str(token.text());
        } else if !text.ends_with([' ', '(']) {
            text.push(' ');
        }
    }
    text.trim().to_owned()
}

//! Semantic tokens. They cover keywords and comments too, for editors that have no grammar.

use enabl::compiler::Usage;
use enabl_ide::Color;
use gen_lsp_types as lsp;

use crate::{
    kinds,
    lines::width,
    server::{Answer, Server},
};

#[rustfmt::skip]
pub(crate) const TYPES: &[&str] = &[
    "keyword", "comment", "string", "number", "variable", "parameter", "property", "enumMember",
    "function", "method", "event", "struct", "enum", "class", "namespace",
];

pub(crate) const MODIFIERS: &[&str] = &["declaration", "modification"];

pub(crate) fn semantic_tokens(
    server: &Server,
    params: lsp::SemanticTokensParams,
) -> Answer<Option<lsp::SemanticTokens>> {
    let (view, file) = server.view(&params.text_document.uri)?;
    let (text, mut data, mut previous) =
        (view.text(file), Vec::new(), (0, lsp::Position::default()));
    for (span, color) in view.workspace.colors(file) {
        let (token_type, token_modifiers_bitset) = classify(color);
        let mut start = span.start as usize;
        // Not every editor takes a token of several lines.
        for line in text[start..span.end as usize].split_inclusive(['\n', '\r']) {
            let length = width(line.trim_end_matches(['\n', '\r']));
            if length > 0 {
                let (last_start, last) = previous;
                // Counting on from the last token keeps a very long line linear.
                let at = match text[last_start..start].contains(['\n', '\r']) {
                    true => view.lines(file).position(start as u32),
                    false => lsp::Position {
                        character: last.character + width(&text[last_start..start]),
                        ..last
                    },
                };
                let delta_line = at.line - last.line;
                let delta_start = at.character - if delta_line == 0 { last.character } else { 0 };
                data.push(lsp::SemanticToken {
                    delta_line,
                    delta_start,
                    length,
                    token_type,
                    token_modifiers_bitset,
                });
                previous = (start, at);
            }
            start += line.len();
        }
    }
    Ok(Some(lsp::SemanticTokens { result_id: None, data }))
}

fn classify(color: Color) -> (u32, u32) {
    let (name, usage) = match color {
        Color::Keyword => ("keyword", Usage::Read),
        Color::Comment => ("comment", Usage::Read),
        Color::String => ("string", Usage::Read),
        Color::Number => ("number", Usage::Read),
        Color::Name(kind, usage) => (kinds::nearest(kind).2, usage),
    };
    let modifiers = match usage {
        Usage::Declare => 1,
        Usage::Write => 2,
        _ => 0,
    };
    (TYPES.iter().position(|&it| it == name).unwrap_or(0) as u32, modifiers)
}

//! Colours a sample of code as the editor would.

use enabl::{
    compiler::{Options, Source, SymbolKind},
    program::{FileId, Id},
};
use enabl_ide::{Color, Workspace};
use serde::Serialize;
use ts_rs::TS;

/// What a sample may have to stand in to make sense: nothing, for whole declarations, or the rest
/// of a signature, a behavior, a function, a type or a scene.
const SURROUNDINGS: &[(&str, &str)] = &[
    ("", ""),
    ("", ";"),
    ("", " { }"),
    ("sequential behavior b() { ", "\n}"),
    ("sequential behavior b() { ", "; }"),
    ("void f() { ", "\n}"),
    ("cue c() { ", "; }"),
    ("host class C { ", "; }"),
    ("scene s { ", "\n}"),
];

/// A stretch of a sample. Together they are its text.
#[derive(Serialize, TS)]
pub(crate) struct SampleToken {
    text: String,
    tint: Option<SampleTint>,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum SampleTint {
    Keyword,
    Comment,
    String,
    Number,
    Type,
    Call,
}

pub(crate) fn highlight(sample: &str) -> Vec<SampleToken> {
    let (text, start) = surround(sample);
    let source = Source { path: "sample.abl".to_owned(), text };
    let workspace = Workspace::new(vec![source], 1, Vec::new(), Options::default());
    let (mut tokens, mut done) = (Vec::new(), 0);
    let mut advance = |until: usize, tint| {
        let until = until.saturating_sub(start).min(sample.len());
        if until > done {
            tokens.push(SampleToken { text: sample[done..until].to_owned(), tint });
            done = until;
        }
    };
    for (span, color) in workspace.colors(FileId::new(0)) {
        advance(span.start as usize, None);
        advance(span.end as usize, tint(color));
    }
    advance(usize::MAX, None);
    tokens
}

/// Its comments, and the word that starts each of its other lines.
pub(super) fn highlight_take(take: &str) -> Vec<SampleToken> {
    let token = |text: &str, tint| SampleToken { text: text.to_owned(), tint };
    let tokens = take.split_inclusive('\n').flat_map(|line| {
        let (end, tint) = match line.starts_with('#') {
            true => (None, SampleTint::Comment),
            false => (line.find(' '), SampleTint::Keyword),
        };
        let (head, rest) = line.split_at(end.unwrap_or(line.len()));
        [token(head, Some(tint)), token(rest, None)]
    });
    tokens.collect()
}

/// The text around the sample that has the fewest errors, and where the sample starts in it.
fn surround(sample: &str) -> (String, usize) {
    let texts =
        SURROUNDINGS.iter().map(|(head, tail)| (format!("{head}{sample}{tail}"), head.len()));
    texts.min_by_key(|(text, _)| enabl_syntax::parse(text).errors().len()).unwrap_or_default()
}

fn tint(color: Color) -> Option<SampleTint> {
    use SymbolKind::{Act, Class, Cue, Entity, Enum, Fact, Function, Goal};
    Some(match color {
        Color::Keyword => SampleTint::Keyword,
        Color::Comment => SampleTint::Comment,
        Color::String => SampleTint::String,
        Color::Number => SampleTint::Number,
        Color::Name(Fact | Enum | Entity | Class, _) => SampleTint::Type,
        Color::Name(Function | Goal | Act | Cue, _) => SampleTint::Call,
        Color::Name(..) => return None,
    })
}

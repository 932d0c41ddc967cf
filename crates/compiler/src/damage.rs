//! What syntax errors have broken, so that their consequences go unreported.

use enabl_program::{FileId, Id, Span};
use enabl_syntax::{
    Parse, SyntaxError, SyntaxKind, SyntaxNode, SyntaxToken, TextRange,
    ast::{self, AstNode},
};
use rustc_hash::FxHashSet;

use crate::{Diagnostic, Source, compiler::span_in};

/// The statements, steps and declarations that hold a syntax error.
#[derive(Default)]
pub(crate) struct Damage {
    /// Sorted and disjoint.
    spans: Vec<Span>,
    /// The words in them, any of which may have been meant to declare something.
    words: FxHashSet<String>,
}

impl Damage {
    /// Files must be added in the order of their ids.
    pub(crate) fn add(&mut self, file: FileId, parse: &Parse, text: &str) {
        let root = parse.syntax();
        let mut ranges: Vec<_> = parse.errors().iter().map(|it| around(&root, it)).collect();
        if !ranges.is_empty() {
            // Text is skipped only where there is an error, or just after one.
            let is_near = |item: &SyntaxNode| {
                let end = item.next_sibling().map_or(item.text_range(), |it| it.text_range()).end();
                let start =
                    item.prev_sibling().map_or(item.text_range(), |it| it.text_range()).start();
                let next = parse.errors().partition_point(|it| it.range.start() < start);
                item.kind() == SyntaxKind::Error
                    || parse.errors().get(next).is_some_and(|it| it.range.start() <= end)
            };
            let nodes = root.children().filter(is_near).flat_map(|it| it.descendants());
            let skipped = nodes.filter(|node| node.kind() == SyntaxKind::Error);
            ranges.extend(skipped.map(|node| node.text_range()));
        }
        ranges.sort_by_key(|range| range.start());
        let first = self.spans.len();
        for span in ranges.into_iter().map(|range| span_in(file, range)) {
            match self.spans.last_mut() {
                Some(last) if last.file == file && span.start <= last.end => {
                    last.end = last.end.max(span.end);
                }
                _ => self.spans.push(span),
            }
        }
        for &span in &self.spans[first..] {
            self.words.extend(words(text, span).map(str::to_owned));
        }
    }

    pub(crate) fn touches(&self, span: Span) -> bool {
        let next = self.spans.partition_point(|it| (it.file, it.end) <= (span.file, span.start));
        self.spans.get(next).is_some_and(|it| it.file == span.file && it.start < span.end)
    }

    /// Whether the diagnostic may well vanish once the syntax is mended.
    pub(crate) fn explains(&self, diagnostic: &Diagnostic, sources: &[Source]) -> bool {
        let Diagnostic { span, code, .. } = *diagnostic;
        let lost_name = |it: &Source| words(&it.text, span).any(|word| self.words.contains(word));
        self.touches(span)
            || (code.starts_with("unknown-")
                && sources.get(span.file.index()).is_some_and(lost_name))
    }
}

fn words(text: &str, span: Span) -> impl Iterator<Item = &str> {
    let text = text.get(span.start as usize..span.end as usize).unwrap_or_default();
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').filter(|it| !it.is_empty())
}

/// The smallest self-contained construct at an error, or the whole member that is too deep.
fn around(root: &SyntaxNode, error: &SyntaxError) -> TextRange {
    let (is_too_deep, error) = (error.is_too_deep, error.range);
    if !root.text_range().contains_range(error) || root.text_range().is_empty() {
        return error;
    }
    let tokens = root.token_at_offset(error.start());
    if is_too_deep {
        // The parser has closed every level before the error, so the member ends there.
        let mut earlier = std::iter::successors(tokens.left_biased(), |token| token.prev_token());
        let ancestors = earlier
            .find(|token| !token.kind().is_trivia())
            .into_iter()
            .flat_map(|it| it.parent_ancestors());
        let member = ancestors
            .take_while(|it| !matches!(it.kind(), SyntaxKind::Entity | SyntaxKind::SourceFile))
            .last();
        return member.map_or(error, |member| member.text_range().cover(error));
    }
    let token = if error.is_empty() { tokens.left_biased() } else { tokens.right_biased() };
    if let Some(line) = token.as_ref().and_then(line_of_script) {
        return line.cover(error);
    }
    let is_list = |kind| {
        use SyntaxKind::*;
        matches!(kind, Block | Body | Entity | Scene | StandInBody | SourceFile)
    };
    let is_unit = |kind| {
        ast::Stmt::can_cast(kind)
            || ast::BodyItem::can_cast(kind)
            || ast::Item::can_cast(kind)
            || ast::SceneMember::can_cast(kind)
            || ast::StandInClause::can_cast(kind)
    };
    let mut ancestors = token.into_iter().flat_map(|token| token.parent_ancestors());
    match ancestors.find(|node| is_list(node.kind()) || is_unit(node.kind())) {
        Some(unit) if !is_list(unit.kind()) => {
            // A broken header leaves the body after it sound.
            let body = unit.children().find(|it| is_list(it.kind()));
            let end = body.map_or(unit.text_range().end(), |it| it.text_range().start());
            TextRange::new(unit.text_range().start(), end).cover(error)
        }
        _ => error,
    }
}

/// In a script, a mistake spoils only its line.
fn line_of_script(token: &SyntaxToken) -> Option<TextRange> {
    let holder = token.parent_ancestors().find(|it| {
        matches!(it.kind(), SyntaxKind::Entry | SyntaxKind::Beat | SyntaxKind::Script)
    })?;
    let own = holder
        .children_with_tokens()
        .take_while(|it| !matches!(it.kind(), SyntaxKind::Entry | SyntaxKind::Beat));
    own.filter(|it| !it.kind().is_trivia()).map(|it| it.text_range()).reduce(TextRange::cover)
}

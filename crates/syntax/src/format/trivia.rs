//! Writes tokens in order, and each comment in the gap where its author put it.

use super::document::{Break, Document, Piece, When};
use crate::{SyntaxKind, SyntaxNode, SyntaxToken, lexer::line_breaks};

/// What the layout wants between two tokens.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    Glue,
    Space,
    /// Nothing, or a break with the group.
    Soft,
    /// A space, or a break with the group.
    Line,
    /// Between the items of a list: a `Line` that keeps the author's break and blank line.
    Item,
    /// An `Item` that always breaks.
    Declaration,
    /// Before the first item: a `Line` that keeps the author's break.
    First {
        is_spaced: bool,
    },
    /// Before the bracket that closes an indented group.
    Last {
        is_spaced: bool,
    },
    /// Before `else` and its like.
    Sequel,
}

struct Comment<'t> {
    text: &'t str,
    breaks_before: usize,
}

pub(super) struct Writer<'t> {
    pub(super) document: Document<'t>,
    /// Every token of the tree, trivia too.
    tokens: Vec<(SyntaxKind, &'t str)>,
    next: usize,
}

impl<'t> Writer<'t> {
    pub(super) fn new(root: &SyntaxNode, text: &'t str) -> Self {
        let tokens = root.descendants_with_tokens().filter_map(|it| it.into_token());
        let slice = |it: SyntaxToken| (it.kind(), &text[it.text_range()]);
        Self { document: Document::default(), tokens: tokens.map(slice).collect(), next: 0 }
    }

    /// Writes the next token. The gap before it must have been written.
    pub(super) fn token(&mut self) {
        if let Some(&(_, text)) = self.tokens.get(self.next) {
            self.document.push(Piece::Text(text));
            self.next += 1;
        }
    }

    /// Writes the gap before the next token. A line break next to a comment is always kept.
    pub(super) fn gap(&mut self, gap: Gap) {
        let is_start = self.next == 0;
        let before = self.next.checked_sub(1).map(|it| self.tokens[it].0);
        let (comments, last_breaks) = self.take_trivia();
        let after = self.tokens.get(self.next).map(|it| it.0);
        let is_closing = matches!(gap, Gap::Last { .. })
            || (gap == Gap::Glue && after.is_some_and(is_closer))
            || after.is_none();

        // Comments on the next token's line stay with it.
        let last_line = match comments.iter().rposition(|it| it.breaks_before > 0) {
            _ if last_breaks > 0 || after.is_none() => comments.len(),
            Some(first) => first,
            None if is_closing => comments.len(),
            None => 0,
        };
        let (earlier, attached) = comments.split_at(last_line);
        let breaks = attached.first().map_or(last_breaks, |it| it.breaks_before);

        let is_continuation = matches!(gap, Gap::Glue | Gap::Space);
        let shift = isize::from(is_continuation && after != Some(SyntaxKind::LBrace));
        let mut may_be_blank = !matches!(gap, Gap::First { .. });
        for (index, comment) in earlier.iter().enumerate() {
            if comment.breaks_before > 0 {
                let is_blank = comment.breaks_before > 1 && may_be_blank;
                self.place(Break { when: When::Always, is_spaced: false, is_blank, shift });
            } else if index > 0 || !(is_start || (breaks == 0 && before.is_some_and(is_opener))) {
                self.document.push(if breaks > 0 { Piece::Remark(" ") } else { Piece::Text(" ") });
            }
            self.comment(comment.text, breaks > 0);
            may_be_blank = true;
        }

        let keeps_break = matches!(gap, Gap::Item | Gap::First { .. }) || !earlier.is_empty();
        let when = match gap {
            _ if keeps_break && breaks > 0 => When::Always,
            Gap::Declaration => When::Always,
            Gap::Sequel => When::UnlessAfterBrace { is_wanted: breaks > 0 },
            _ => When::WithGroup,
        };
        let is_spaced = match gap {
            Gap::First { is_spaced } | Gap::Last { is_spaced } => is_spaced,
            _ => !matches!(gap, Gap::Glue | Gap::Soft),
        };
        if when == When::Always || !is_continuation {
            let keeps_blank = keeps_break || gap == Gap::Declaration;
            let is_blank = breaks > 1 && keeps_blank && may_be_blank && !is_closing;
            let shift = if matches!(gap, Gap::Last { .. }) { -1 } else { shift };
            self.place(Break { when, is_spaced, is_blank, shift });
        } else if is_spaced {
            self.document.push(Piece::Text(" "));
        }
        for comment in attached {
            self.comment(comment.text, false);
            self.document.push(Piece::Text(" "));
        }
    }

    pub(super) fn is_at_comment(&self) -> bool {
        let mut trivia = self.tokens[self.next..].iter().take_while(|it| it.0.is_trivia());
        trivia.any(|it| it.0 != SyntaxKind::Whitespace)
    }

    /// The comments, and the number of line breaks after the last.
    fn take_trivia(&mut self) -> (Vec<Comment<'t>>, usize) {
        let (mut comments, mut breaks) = (Vec::new(), 0);
        while let Some(&(kind, text)) = self.tokens.get(self.next).filter(|it| it.0.is_trivia()) {
            match kind {
                SyntaxKind::Whitespace => breaks += line_breaks(text),
                _ => comments.push(Comment { text, breaks_before: std::mem::take(&mut breaks) }),
            }
            self.next += 1;
        }
        (comments, breaks)
    }

    fn comment(&mut self, text: &'t str, ends_line: bool) {
        self.document.push(match text.trim_end() {
            text if text.contains(['\n', '\r']) => Piece::Lines(text),
            text if ends_line => Piece::Remark(text),
            text => Piece::Text(text),
        });
    }

    fn place(&mut self, place: Break) {
        self.document.push(Piece::Break(place));
    }
}

fn is_opener(kind: SyntaxKind) -> bool {
    matches!(kind, SyntaxKind::LParen | SyntaxKind::LBracket)
}

fn is_closer(kind: SyntaxKind) -> bool {
    use SyntaxKind::*;
    matches!(kind, RParen | RBracket | Comma | Semi)
}

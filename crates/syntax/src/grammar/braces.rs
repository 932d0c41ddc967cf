//! Lists in braces, and what to do when the braces do not balance.
//!
//! Indentation never changes how a valid program is read. In a broken one it is the best
//! evidence of which brace the author forgot.

use super::*;
use crate::{TextRange, lexer::Token};

/// What is known about the file's braces.
pub(crate) struct Braces {
    /// How many more `{` than `}` there are, apart from those already explained.
    pub(super) unclosed: isize,
    /// Whether the file is the tail of an entity, whose last `}` closes a `{` in another file.
    pub(super) is_entity_tail: bool,
    suspect: Option<Suspect>,
}

/// A `{` that was closed by a `}` indented for an outer one.
#[derive(Clone, Copy)]
struct Suspect {
    line: u32,
    /// Where its own `}` belongs.
    gap: TextRange,
    /// The position after the run of such `}`.
    end: usize,
}

impl Braces {
    pub(crate) fn count(tokens: &[Token]) -> Self {
        let count = |kind| tokens.iter().filter(|token| token.kind == kind).count() as isize;
        let unclosed = count(LBrace) - count(RBrace);
        let is_entity_tail = unclosed == -1
            && matches!(tokens, [.., last, _] if last.kind == RBrace)
            && count(InitialTreeKw) > 0
            && count(BehavingEntityKw) == 0;
        Self { unclosed: unclosed + isize::from(is_entity_tail), is_entity_tail, suspect: None }
    }
}

/// A kind of list in braces.
pub(super) struct Scope {
    /// What the braces belong to, for messages: "the behavior".
    pub(super) owner: &'static str,
    /// Whether a construct starts here that belongs further out.
    pub(super) at_outsider: fn(&Parser) -> bool,
}

/// `{`, any number of elements, `}`.
pub(super) fn braced(p: &mut Parser, scope: &Scope, mut element: impl FnMut(&mut Parser)) {
    let Some(open) = open_brace(p, scope) else { return };
    while at_element(p, scope, open) {
        let start = p.pos();
        element(p);
        if p.pos() == start {
            recovery::skip_unexpected(p, "`}`");
        }
    }
}

/// Returns the `{`, or the token before it if it is missing but has a `}`.
#[inline(never)]
fn open_brace(p: &mut Parser, scope: &Scope) -> Option<Token> {
    if !p.at(LBrace) {
        p.missing(LBrace, &format!("to open {}", scope.owner));
        let is_stray =
            |&n: &usize| !p.starts_line(n) && !matches!(p.nth(n), LBrace | RBrace | Semi | Eof);
        let strays = (0..lookahead::HORIZON).take_while(is_stray).count();
        if p.braces.unclosed < 0 {
            p.braces.unclosed += 1;
            return p.previous().copied();
        } else if p.nth(strays) != LBrace {
            return None;
        }
        recovery::skip_tokens(p, strays);
    }
    p.bump();
    p.previous().copied()
}

/// Moves to the next element and returns true, or ends the list.
#[inline(never)]
fn at_element(p: &mut Parser, scope: &Scope, open: Token) -> bool {
    loop {
        p.sync();
        if p.at(RBrace) {
            if !is_extra_brace(p, open) {
                close_brace(p, open);
                return false;
            }
            recovery::skip_extra_brace(p);
        } else if p.at(Eof) {
            break;
        } else if !(scope.at_outsider)(p) {
            return true;
        } else if p.braces.unclosed > 0 || (p.starts_line(0) && p.token(0).indent <= open.indent) {
            break;
        } else {
            let message = format!("this cannot stand inside {}", scope.owner);
            p.error(&message, "move it out of these braces");
            recovery::skip_construct(p);
        }
    }
    missing_brace(p, scope, open);
    false
}

/// Whether the file has a `}` too many, and the layout says that the list goes on after this one.
fn is_extra_brace(p: &Parser, open: Token) -> bool {
    let (brace, next) = (p.token(0), p.token(1));
    p.braces.unclosed < 0
        && brace.indent > open.indent
        && p.starts_line(1)
        && (next.indent > open.indent || (next.kind == RBrace && next.indent == open.indent))
}

fn close_brace(p: &mut Parser, open: Token) {
    if p.braces.unclosed > 0 && p.starts_line(0) && p.token(0).indent < open.indent {
        let end = p.pos() + 1;
        p.braces.suspect = Some(match p.braces.suspect {
            Some(inner) if inner.end == p.pos() => Suspect { end, ..inner },
            _ => Suspect { line: open.line, gap: p.gap(), end },
        });
    }
    p.bump();
}

fn missing_brace(p: &mut Parser, scope: &Scope, open: Token) {
    if p.is_halted() {
        return;
    }
    p.braces.unclosed -= 1;
    let (gap, owner, line) = match p.braces.suspect.take() {
        Some(suspect) if suspect.end == p.pos() => (suspect.gap, "the block", suspect.line),
        _ => (p.gap(), scope.owner, open.line),
    };
    let error = SyntaxError::new(gap, format!("expected `}}` to close {owner}"));
    p.report(error.with_help(format!("it opens on line {line}")));
}

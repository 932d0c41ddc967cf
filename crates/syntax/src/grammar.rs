//! The grammar, as recursive descent.
//!
//! A rule is called where its construct should start. It never fails: it reports what is missing
//! and consumes what it can. `lookahead` decides which construct starts at a token, `braces` reads
//! every list in braces, `recovery` skips text, and `spelling` mends keywords.

mod behaviors;
mod braces;
mod clauses;
mod conditions;
mod expressions;
mod floors;
mod hosts;
mod items;
mod layers;
mod lookahead;
mod mind;
mod modules;
mod recovery;
mod scenes;
mod scripts;
mod spelling;
mod statements;
mod steps;
mod types;
mod volition;

pub(crate) use self::{
    braces::Braces,
    items::{query, source_file},
};

use self::braces::{Scope, braced};
use crate::{
    SyntaxError,
    SyntaxKind::{self, *},
    literal::LiteralError,
    parser::Parser,
};

/// Consumes a token that is known to be a name.
fn bump_name(p: &mut Parser) {
    p.node(Name, |p| p.bump_as(Ident, 1));
}

/// Whether a name stands here, rather than the start of the next line's step or declaration.
fn at_name(p: &Parser) -> bool {
    p.at(Ident) || (p.is_name(0) && !(p.starts_line(0) && lookahead::at_landmark(p)))
}

/// A name; `what` describes it if it is missing.
fn name(p: &mut Parser, what: &str) {
    if at_name(p) {
        bump_name(p);
    } else if lookahead::is_reserved_name(p, 0) {
        let message = format!("`{}` is reserved by Java and cannot be a name", p.text(0));
        p.error(&message, "choose another name");
        bump_name(p);
    } else {
        p.expected(what);
    }
}

/// `a.b.c`, stopping before the `.*` of an import.
fn path(p: &mut Parser, what: &str) {
    p.node(Path, |p| {
        name(p, what);
        path_tail(p);
    });
}

fn path_tail(p: &mut Parser) {
    while p.at(Dot) && p.nth(1) != Star {
        p.bump();
        name(p, "a name after `.`");
    }
}

/// One or more names in a row, as in `teammembers A B`.
fn names(p: &mut Parser, what: &str) {
    name(p, what);
    while at_name(p) || p.at(Comma) {
        if p.at(Comma) {
            p.error("these names are separated by spaces, not commas", "remove the `,`");
            recovery::skip_tokens(p, 1);
        } else if p.starts_line(0) && !lookahead::names_reach_semicolon(p) {
            break;
        } else {
            bump_name(p);
        }
    }
}

/// The `;` that ends `what`.
fn semicolon(p: &mut Parser, what: &str) {
    if !p.eat(Semi) && !p.at_fence() {
        recovery::missing_semicolon(p, what);
    }
}

/// The bracket that closes `what`.
fn close(p: &mut Parser, closer: SyntaxKind, what: &str) {
    if !p.eat(closer) {
        recovery::missing_closer(p, closer, what);
    }
}

/// Elements separated by commas, and the bracket that ends them; the opening one is consumed.
fn comma_list(p: &mut Parser, closer: SyntaxKind, what: &str, element: impl Fn(&mut Parser)) {
    if p.eat(closer) {
        return;
    }
    loop {
        let start = p.pos();
        element(p);
        if p.eat(Comma) {
            // As in Java, only a list in braces may end with a comma.
            if closer == RBrace && p.at(RBrace) {
                break;
            }
        } else if p.at(closer) || p.pos() == start || !recovery::missing_comma(p, closer) {
            break;
        }
    }
    close(p, closer, what);
}

/// `3` or `-3`, as the value of `owner`.
fn signed_int(p: &mut Parser, owner: &str) {
    let negated = p.at(Minus);
    if p.nth(usize::from(negated)) != IntLit {
        p.expected(&format!("a whole number after `{owner}`"));
        return;
    }
    p.node(SignedInt, |p| {
        p.eat(Minus);
        let error = crate::literal::signed_int(p.text(0), negated).err();
        bump_literal(p, error);
    });
}

fn bump_literal(p: &mut Parser, error: Option<LiteralError>) {
    let range = p.token(0).range;
    p.bump();
    if let Some(LiteralError { message, help }) = error {
        p.report_always(SyntaxError {
            help: help.map(str::to_owned),
            ..SyntaxError::new(range, message)
        });
    }
}

//! The rules by which a character comes to want things.

use super::{types::ParamStyle, *};

/// `nomination chat every 5 seconds when { test } -> chat(self, other) above 2;`
pub(super) fn nomination(p: &mut Parser) {
    p.bump();
    name(p, "a name for the nomination");
    if p.eat(OnKw) {
        conditions::braced_test(p);
    } else {
        if p.eat(EveryKw) {
            clauses::period(p);
        } else {
            let error = p.expectation("`on` or `every`");
            p.report(
                error.with_help("say when it is made: `on { (Signal) }` or `every 5 seconds`"),
            );
        }
        clauses::when(p);
    }
    if p.expect(Arrow, "and what it proposes") {
        p.node(Proposal, |p| {
            path(p, "the name of an interaction");
            expressions::args(p);
        });
    }
    if p.eat(AboveKw) {
        expressions::expr(p);
    }
    semicolon(p, "the nomination");
}

/// `influence fondness on chat(Character me, Character other) when { test } -> 2;`
pub(super) fn influence(p: &mut Parser) {
    p.bump();
    name(p, "a name for the influence");
    if p.expect(OnKw, "and the interaction that it bears on") {
        path(p, "the name of an interaction");
    }
    if p.at(LParen) {
        types::params(p, ParamStyle::Named);
    }
    clauses::when(p);
    if p.expect(Arrow, "and what it adds to the score") {
        expressions::expr(p);
    }
    semicolon(p, "the influence");
}

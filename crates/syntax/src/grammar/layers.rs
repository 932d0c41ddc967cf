//! Stacks of layers, and the annotation that puts a declaration on their menus.

use super::{expressions::Follower, types::ParamStyle, *};

const STACK: Scope = Scope { owner: "the stack", at_outsider: lookahead::at_declaration };

/// `layers { ... }` or `tactical when trigger { ... }`
pub(super) fn own_stack(p: &mut Parser) {
    let is_tactical = p.at(TacticalKw);
    p.bump();
    if is_tactical && !trigger(p) {
        p.missing(WhenKw, "and what puts the character under duress");
    }
    list(p);
}

/// `stack errands(String shop) { ... }`, which is a kind of behavior.
pub(super) fn named_stack(p: &mut Parser) {
    modules::access(p);
    p.bump();
    name(p, "a name for the stack");
    types::params(p, ParamStyle::Named);
    list(p);
}

/// `@menu("follow {who}", finish)`
pub(super) fn annotation(p: &mut Parser) {
    p.bump();
    name(p, "`menu` or `phrase`");
    if p.at(LParen) {
        expressions::args(p);
    }
}

fn list(p: &mut Parser) {
    p.node(LayerList, |p| {
        braced(p, &STACK, |p| match p.current() {
            OffKw | WhenKw | DoKw | FinishKw => p.node(Layer, layer),
            _ => recovery::skip_unexpected(
                p,
                "a layer, such as `when sees(\"Thief\") do follow(them);`",
            ),
        });
    });
}

/// `when sees("Thief") do follow(them) "quietly" throttling legs by 0.5 every 10 seconds;`
fn layer(p: &mut Parser) {
    p.eat(OffKw);
    trigger(p);
    spelling::expect_one_of(p, "keyword", &[DoKw, FinishKw]);
    let is_nested = p.at(LayersKw) && !matches!(p.nth(1), LParen | Dot);
    if is_nested {
        p.bump();
    } else {
        path(p, "the name of a behavior");
        expressions::args(p);
    }
    if p.at(StringLit) {
        expressions::literal(p, false);
    }
    if matches!(p.current(), SuppressingKw | ThrottlingKw | AlongsideKw) {
        p.node(LayerPolicy, policy);
    }
    if !is_nested && p.eat(EveryKw) {
        clauses::period(p);
    }
    if is_nested { list(p) } else { semicolon(p, "the layer") }
}

/// Returns whether there is one.
fn trigger(p: &mut Parser) -> bool {
    let is_there = p.at(WhenKw);
    if is_there {
        p.node(LayerTrigger, |p| {
            p.bump();
            match p.at(LBrace) {
                true => conditions::braced_test(p),
                false => expressions::expr_before(p, Follower::Word(FinishKw)),
            }
        });
    }
    is_there
}

fn policy(p: &mut Parser) {
    let word = p.current();
    p.bump();
    if word == SuppressingKw || (word == ThrottlingKw && !p.at(ByKw)) {
        name(p, "`legs`, `gaze`, `hands` or `voice`");
        while p.eat(Comma) {
            name(p, "`legs`, `gaze`, `hands` or `voice`");
        }
    }
    if word == ThrottlingKw && p.expect(ByKw, "and a share, such as 0.3") {
        expressions::expr_before(p, Follower::Word(EveryKw));
    }
}

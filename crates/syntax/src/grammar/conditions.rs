//! Tests, rules and effects.

use super::{lookahead::path_end, *};
use crate::ast::FieldOp;

const TEST: Scope = Scope { owner: "the test", at_outsider: at_rest_after_test };
const GROUP: Scope = Scope { owner: "the memory's checks", at_outsider: at_rest_after_test };
const RULE: Scope = Scope { owner: "the rule", at_outsider };
const EFFECTS: Scope = Scope { owner: "the effects", at_outsider };
const RULE_GROUP: Scope = Scope {
    owner: "the rule group",
    at_outsider: |p| !matches!(p.current(), RuleKw | RulegroupKw) && lookahead::at_declaration(p),
};

const HOW_TO_CHECK: &str = "a check is a pattern such as `(Seat n == 1)`, or a condition in \
                            brackets such as `(count > 1)`";

fn at_outsider(p: &Parser) -> bool {
    // A memory may have any name, and is followed by a bracket.
    !matches!(p.nth(1), LParen if !p.at(WithKw))
        && (lookahead::at_step_or_clause(p) || lookahead::at_declaration(p))
}

/// Whether what follows a test starts here, so that the test lacks its `}`.
fn at_rest_after_test(p: &Parser) -> bool {
    let follows = || match p.current() {
        RParen => true,
        Comma => p.is_name(1),
        LBrace => !is_memory_name(p, 1),
        _ => !is_memory_name(p, 0) && !at_check(p) && lookahead::at_variables(p),
    };
    at_outsider(p) || (p.braces.unclosed > 0 && follows())
}

/// `precondition { test }` and its like, as a node of the given kind.
pub(super) fn keyword_and_test(p: &mut Parser, kind: SyntaxKind) {
    p.node(kind, |p| {
        p.bump();
        braced_test(p);
    });
}

/// `{ test }`
pub(super) fn braced_test(p: &mut Parser) {
    if p.at(LBrace) && p.nth(1) == RBrace {
        p.error("this test is empty", HOW_TO_CHECK);
    }
    if p.at(LParen) && p.braces.unclosed >= 0 {
        p.missing(LBrace, "to open the test");
        return test(p);
    }
    braced(p, &TEST, test);
}

/// `Memory (A) { Other (B) } (x > 1)`
fn test(p: &mut Parser) {
    p.node(Test, |p| {
        if is_memory_name(p, 0) {
            bump_name(p);
        }
        loop {
            if p.at(LBrace) {
                p.node(MemoryGroup, memory_group);
            } else {
                check(p);
            }
            if matches!(p.current(), RBrace | Arrow | Eof) || at_rest_after_test(p) {
                break;
            }
            p.sync();
        }
    });
}

fn is_memory_name(p: &Parser, n: usize) -> bool {
    let binds_pattern =
        |start| path_end(p, start).is_some_and(|end| p.nth(end) == Eq && is_pattern(p, end + 1));
    p.is_name(n)
        && (matches!(p.nth(n + 1), LParen | LBrace | Bang)
            || (p.nth(n) != BindMemKw && binds_pattern(n + 1))
            || (p.nth(n + 1) == BindMemKw && binds_pattern(n + 2)))
}

fn memory_group(p: &mut Parser) {
    let mut is_first = true;
    if p.nth(1) == RBrace {
        p.error("this group is empty", "write `{ Memory (Pattern) }`");
    }
    braced(p, &GROUP, |p| {
        if std::mem::take(&mut is_first) {
            name(p, "the name of a memory");
        }
        check(p);
    });
}

fn is_binding(p: &Parser, start: usize) -> bool {
    path_end(p, start).is_some_and(|n| p.nth(n) == Eq)
}

fn at_binding(p: &Parser) -> bool {
    is_binding(p, 0) || (p.at(BindMemKw) && is_binding(p, 1))
}

fn at_check(p: &Parser) -> bool {
    matches!(p.current(), LParen | Bang) || at_binding(p)
}

/// Whether the `(` at `start` opens a pattern: `(Type)`, or a type followed by a field.
fn is_pattern(p: &Parser, start: usize) -> bool {
    let is_bare = || p.is_name(start + 1) && p.nth(start + 2) == RParen;
    p.nth(start) == LParen && (is_bare() || path_end(p, start + 1).is_some_and(|n| p.is_name(n)))
}

fn check(p: &mut Parser) {
    let bracket = usize::from(p.at(Bang));
    if !at_check(p) {
        not_a_check(p);
    } else if p.nth(bracket) != LParen || is_pattern(p, bracket) {
        p.node(Pattern, pattern);
    } else if p.at(Bang) {
        p.node(ExprCheck, |p| {
            p.node(PrefixExpr, |p| {
                p.bump();
                expressions::parenthesized(p);
            });
        });
    } else {
        p.node(ExprCheck, expressions::parenthesized);
    }
}

#[cold]
fn not_a_check(p: &mut Parser) {
    match p.current() {
        AmpAmp | Comma | Semi => {
            let message = format!("checks are not separated by `{}`", p.text(0));
            p.error(&message, "write them one after the other; all must hold");
            return recovery::skip_tokens(p, 1);
        }
        PipePipe => p.error(
            "checks cannot be joined by `||`",
            "use `||` inside one pair of brackets, or write a behavior for each case",
        ),
        _ => p.report(p.unexpected("a check").with_help(HOW_TO_CHECK)),
    }
    p.node(Error, |p| {
        let mut is_first = true;
        while !matches!(p.current(), RBrace | Arrow | Eof) {
            let is_fresh = p.starts_line(0) && (at_check(p) || at_outsider(p));
            if !std::mem::take(&mut is_first) && (is_fresh || p.at(LBrace)) {
                break;
            }
            p.bump_plain();
        }
    });
}

/// `!bindMem w = (Seat n :: k who == Player)`
fn pattern(p: &mut Parser) {
    p.eat(Bang);
    if !is_binding(p, 0) {
        p.eat(BindMemKw);
    }
    fields_of_wme(p, "the pattern", FieldTest, field_test);
}

/// `w = (Type field field)`, the shape that patterns and effects share.
fn fields_of_wme(p: &mut Parser, what: &str, field_kind: SyntaxKind, field: fn(&mut Parser)) {
    if is_binding(p, 0) {
        p.node(Binding, |p| {
            path(p, "a variable");
            p.bump();
        });
    }
    if !p.expect(LParen, "and a WME type") {
        return recovery::skip_unopened_list(p);
    }
    path(p, "a WME type");
    loop {
        if matches!(p.current(), Comma | AmpAmp) {
            let message = format!("fields are not separated by `{}`", p.text(0));
            p.error(&message, "write them one after the other, with spaces between");
            recovery::skip_tokens(p, 1);
        } else if at_name(p) && !at_next_binding(p) {
            p.node(field_kind, field);
        } else {
            break;
        }
    }
    close(p, RParen, what);
}

/// Whether the next pattern starts here, so that this one lacks its `)`.
fn at_next_binding(p: &Parser) -> bool {
    p.nth(1) == Eq && is_pattern(p, 2) && lookahead::parens_end(p, 2).is_some() && {
        lookahead::unmatched_closer(p, 0).is_some_and(|n| p.nth(n) == RBrace)
    }
}

/// `n == k + 1` or `n :: k`
fn field_test(p: &mut Parser) {
    bump_name(p);
    match FieldOp::from_kind(p.operator().0) {
        Some(FieldOp::Bind) => {
            p.bump();
            path(p, "a variable after `::`");
        }
        Some(_) => {
            p.bump_operator();
            expressions::operand(p);
        }
        None => {
            let error = p.expectation("a comparison or `::` after the field's name");
            p.report(error.with_help("`==` compares the field, and `::` binds it to a variable"));
            if matches!(p.current(), Eq | Colon) {
                recovery::skip_tokens(p, 1);
                expressions::operand(p);
            }
        }
    }
}

/// `rule r { test -> effects }`, or a trigger.
pub(super) fn rule(p: &mut Parser, kind: SyntaxKind) {
    p.node(kind, |p| {
        p.bump();
        name(p, "a name for the rule");
        if p.at(LBrace) && p.nth(1) == RBrace {
            p.error("this rule is empty", "write `{ test -> effects }`");
        }
        let mut has_test = false;
        braced(p, &RULE, |p| {
            if std::mem::replace(&mut has_test, true) {
                return effect(p);
            }
            test(p);
            if p.expect(Arrow, "and the rule's effects") && p.at(RBrace) {
                p.expected("an effect after `->`");
            }
        });
    });
}

/// `rulegroup g { rule a { ... } rule b; rulegroup h; }`
pub(super) fn rule_group(p: &mut Parser) {
    p.node(RuleGroup, |p| {
        p.bump();
        name(p, "a name for the rule group");
        braced(p, &RULE_GROUP, |p| {
            match spelling::leading_keyword(p, "part of a rule group", &[RuleKw, RulegroupKw]) {
                Some(RuleKw) if p.nth(2) == LBrace => rule(p, Rule),
                Some(_) => p.node(RuleRef, |p| {
                    p.bump();
                    name(p, "the name of a rule or rule group");
                    semicolon(p, "the name");
                }),
                None => {}
            }
        });
    });
}

/// `effects { ... }`
pub(super) fn effects(p: &mut Parser) {
    p.node(Effects, |p| {
        p.bump();
        braced_effects(p);
    });
}

pub(super) fn braced_effects(p: &mut Parser) {
    braced(p, &EFFECTS, effect);
}

fn effect(p: &mut Parser) {
    let is_mark = matches!(p.nth(1), TouchKw | CopyKw | Bang) && p.is_name(2) && p.nth(3) == RParen;
    match p.current() {
        LParen if p.nth(1) == LBrace => p.node(CodeEffect, |p| {
            p.bump();
            statements::block(p, &statements::BLOCK);
            close(p, RParen, "the effect");
        }),
        LParen if is_mark => p.node(MarkEffect, |p| {
            p.bump();
            p.bump();
            bump_name(p);
            p.bump();
        }),
        _ if at_check(p) => p.node(WmeEffect, |p| {
            p.eat(Bang);
            fields_of_wme(p, "the effect", FieldEffect, field_effect);
        }),
        _ if lookahead::at_variables(p) => types::variables(p),
        _ => {
            let help = "an effect looks like `(Seat n = 1)`, `(! seat)` or `({ code })`";
            p.report(p.unexpected("an effect").with_help(help));
            recovery::skip_construct(p);
        }
    }
}

/// `n = k + 1`
fn field_effect(p: &mut Parser) {
    bump_name(p);
    if p.eat(EqEq) || p.expect(Eq, "after the field's name") {
        expressions::operand(p);
    }
}

//! The clauses that ENABL adds to a behavior.

use super::{expressions::Follower, *};

pub(super) const UNITS: &[SyntaxKind] = &[TicksKw, TickKw, SecondsKw, SecondKw, MsKw];

/// Whether one starts here. Most could also declare a variable, if there were such a type.
pub(super) fn at_clause(p: &Parser) -> bool {
    match p.current() {
        FinallyKw => true,
        SetupKw | AboutKw => p.nth(1) == LBrace,
        word @ (UsesKw | LevelKw | PriorityKw | CooldownKw | PreferKw | InitiatorKw
        | ResponderKw) => {
            let has_operand = lookahead::is_operand(p, 1) || p.nth(1) == Minus;
            has_operand && p.nth(2) != Eq && !(p.declares_type(word) && lookahead::at_variables(p))
        }
        _ => false,
    }
}

pub(super) fn clause(p: &mut Parser) {
    let (kind, rule): (_, fn(&mut Parser)) = match p.current() {
        FinallyKw => {
            return p.node(Finally, |p| {
                p.bump();
                steps::step(p);
            });
        }
        SetupKw => return scenes::setup(p),
        AboutKw => return p.node(About, about),
        PriorityKw => return behaviors::number_clause(p, PriorityClause),
        UsesKw => (Uses, uses),
        LevelKw => (LevelClause, modules::level),
        CooldownKw => (Cooldown, |p| {
            p.bump();
            period(p);
        }),
        PreferKw => (Prefer, |p| {
            p.bump();
            expressions::expr_before(p, Follower::Word(WhenKw));
            when(p);
        }),
        _ => (Roles, roles),
    };
    p.node(kind, |p| {
        rule(p);
        semicolon(p, "the clause");
    });
}

/// `about { kind "chore"; value 2; }`
fn about(p: &mut Parser) {
    const ASPECTS: Scope = Scope { owner: "`about`", at_outsider: behaviors::at_outsider };
    p.bump();
    p.node(Body, |p| {
        braced(p, &ASPECTS, |p| {
            p.node(Aspect, |p| {
                name(p, "an aspect, such as `kind` or `value`");
                expressions::expr(p);
                semicolon(p, "the aspect");
            });
        });
    });
}

/// `uses hands, seat(chair) else restart`
fn uses(p: &mut Parser) {
    loop {
        p.bump();
        p.node(Claim, |p| {
            path(p, "the name of a resource");
            if p.eat(LParen) {
                expressions::expr(p);
                close(p, RParen, "the resource's owner");
            }
        });
        if !p.at(Comma) {
            break;
        }
    }
    if p.eat(ElseKw) {
        spelling::expect_one_of(p, "keyword", &[ResumeKw, RestartKw, FallbackKw]);
    }
}

/// `responder guest, other`
fn roles(p: &mut Parser) {
    loop {
        p.bump();
        name(p, "the name of a parameter");
        if !p.at(Comma) {
            break;
        }
    }
}

/// `2 seconds`, or a bare amount of them.
pub(super) fn period(p: &mut Parser) {
    p.node(Period, |p| {
        expressions::expr_before(p, Follower::Unit);
        if UNITS.contains(&p.current()) || (p.is_name(0) && !p.starts_line(0) && !p.at(WhenKw)) {
            spelling::expect_one_of(p, "unit", UNITS);
        }
    });
}

/// `when { test }`, if it is there.
pub(super) fn when(p: &mut Parser) {
    if spelling::eat_one_of(p, "keyword", &[WhenKw]).is_some() {
        conditions::braced_test(p);
    }
}

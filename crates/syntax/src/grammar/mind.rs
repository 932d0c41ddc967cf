//! A mind's declarations: appraisals, dispositions, tendencies, goals, interests and actions.

use super::{expressions::Follower, types::ParamStyle, *};

const TESTS: &[SyntaxKind] = &[ActivationKw, SuccessKw, FailureKw, ProtectKw];

/// What an action has besides the clauses of a behavior.
pub(super) const ACTION_CLAUSES: &[SyntaxKind] = &[EffectsKw, ExpectsKw, ChanceKw];
const HOPED_CLAUSES: &[SyntaxKind] = &[PreconditionKw, EffectsKw, ExpectsKw, ChanceKw];
const GOAL_CLAUSES: &[SyntaxKind] = &[
    ActivationKw,
    SuccessKw,
    FailureKw,
    ImportanceKw,
    ImportanceOfSuccessKw,
    ImportanceOfFailureKw,
    LikelihoodKw,
    SpecificityKw,
    PriorityKw,
    UsesKw,
    CooldownKw,
    AboutKw,
    SetupKw,
    FinallyKw,
];
const INTEREST_CLAUSES: &[SyntaxKind] = &[ActivationKw, ProtectKw, ImportanceKw];
const APPRAISAL_CLAUSES: &[SyntaxKind] =
    &[DesirabilityKw, PraiseworthinessKw, LikingKw, LikelihoodKw, SpecificityKw];

const ACTION: Scope = Scope { owner: "the action", at_outsider: behaviors::at_outsider };
const TENDENCY: Scope = Scope { owner: "the tendency", at_outsider: behaviors::at_outsider };
const CLAUSES: Scope = Scope { owner: "the declaration", at_outsider: lookahead::at_declaration };

/// `action lend(Character to) { ... }` or `goal settle(Character with) { ... }`. Both are kinds of
/// behavior.
pub(super) fn action_or_goal(p: &mut Parser) {
    p.node(Behavior, |p| {
        modules::access(p);
        let is_goal = p.at(GoalKw);
        p.bump();
        name(p, if is_goal { "a name for the goal" } else { "a name for the action" });
        types::params(p, ParamStyle::Named);
        let is_hoped = !is_goal && p.at(ByKw);
        if is_hoped {
            p.node(Doer, |p| {
                p.bump();
                p.node(Slot, |p| types::param(p, ParamStyle::Named));
            });
        }
        behaviors::label(p);
        match is_goal {
            true => only_clauses(p, GOAL_CLAUSES),
            false if is_hoped => only_clauses(p, HOPED_CLAUSES),
            false => behaviors::body(p, &ACTION, &[behaviors::ACTION_CLAUSES, ACTION_CLAUSES]),
        }
    });
}

/// `interest polite() { protect { !(Rude) } importance 3; }`
pub(super) fn interest(p: &mut Parser) {
    p.bump();
    name(p, "a name for the interest");
    types::params(p, ParamStyle::Named);
    only_clauses(p, INTEREST_CLAUSES);
}

/// `appraisal slight on insult(self) by Character bully when { test } { desirability -6; }`
pub(super) fn appraisal(p: &mut Parser) {
    p.bump();
    name(p, "a name for the appraisal");
    if p.expect(OnKw, "and the event that it is for") {
        p.node(Occasion, occasion);
    }
    clauses::when(p);
    only_clauses(p, APPRAISAL_CLAUSES);
}

/// `disposition Distress { threshold 2; decay 3; }`
pub(super) fn disposition(p: &mut Parser) {
    p.bump();
    expressions::operand(p);
    only_clauses(p, &[ThresholdKw, DecayKw]);
}

/// `tendency weep on Distress >= 7 from insult(self) when { test } { act cry(); }`
pub(super) fn tendency(p: &mut Parser) {
    p.bump();
    name(p, "a name for the tendency");
    if p.expect(OnKw, "and the emotion that triggers it") {
        expressions::operand(p);
    }
    if p.at(Gt) {
        p.node(Least, |p| {
            if p.operator().0 != GtEq {
                p.error("a tendency has a least intensity", "write `>=`");
            }
            p.bump_operator();
            expressions::operand(p);
        });
    }
    if p.eat(FromKw) {
        p.node(Occasion, occasion);
    }
    clauses::when(p);
    behaviors::body(p, &TENDENCY, &[behaviors::TENDENCY_CLAUSES]);
}

/// `insult(self, String word) by Character bully`
fn occasion(p: &mut Parser) {
    if p.at(StringLit) {
        expressions::literal(p, false);
    } else {
        name(p, "the name of an act or an action");
    }
    if p.at(LParen) {
        p.node(ParamList, |p| {
            p.bump();
            comma_list(p, RParen, "the event's arguments", slot);
        });
    }
    if p.at(ByKw) {
        p.node(Doer, |p| {
            p.bump();
            slot(p);
        });
    }
}

fn slot(p: &mut Parser) {
    let is_named = |n| p.is_name(n) && !(p.nth(n) == WhenKw && p.nth(n + 1) == LBrace);
    match lookahead::type_end(p, 0).is(is_named) {
        true => p.node(Slot, |p| types::param(p, ParamStyle::Named)),
        false => p.node(Slot, |p| expressions::expr_before(p, Follower::Word(WhenKw))),
    }
}

/// A body without steps or variables.
fn only_clauses(p: &mut Parser, allowed: &[SyntaxKind]) {
    p.node(Body, |p| {
        braced(p, &CLAUSES, |p| match spelling::leading_keyword(p, "clause", allowed) {
            Some(PreconditionKw | SpecificityKw) => behaviors::clause(p),
            Some(PriorityKw | UsesKw | CooldownKw | AboutKw | SetupKw | FinallyKw) => {
                clauses::clause(p)
            }
            Some(_) => clause(p),
            None => {}
        });
    });
}

/// Whether one of [`ACTION_CLAUSES`] starts here, and not a variable or a step for another.
pub(super) fn at_action_clause(p: &Parser) -> bool {
    ACTION_CLAUSES.contains(&p.current())
        && !matches!(p.nth(1), Colon | Dot)
        && !(p.declares_type(p.current()) && lookahead::at_variables(p))
}

pub(super) fn clause(p: &mut Parser) {
    match p.current() {
        word if TESTS.contains(&word) => conditions::keyword_and_test(p, MindTest),
        EffectsKw | ExpectsKw => p.node(Outcome, outcome),
        _ => p.node(Measure, |p| {
            let word = p.current();
            p.bump();
            expressions::expr_before(p, Follower::Word(OfKw));
            let has_object = match word {
                DesirabilityKw => p.eat(ForKw),
                PraiseworthinessKw | LikingKw | LikelihoodKw => p.eat(OfKw),
                _ => false,
            };
            if has_object {
                expressions::expr(p);
            }
            semicolon(p, "the clause");
        }),
    }
}

/// `effects 0.7 in World { ... }`
fn outcome(p: &mut Parser) {
    p.bump();
    let at_memory = |p: &Parser| p.at(InKw) && p.is_name(1) && p.nth(2) == LBrace;
    if !p.at(LBrace) && !at_memory(p) {
        expressions::expr_before(p, Follower::In);
    }
    if p.eat(InKw) {
        name(p, "the name of a memory");
    }
    conditions::braced_effects(p);
}

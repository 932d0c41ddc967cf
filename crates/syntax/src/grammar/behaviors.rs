//! Behaviors, their bodies and their clauses.

use super::{types::ParamStyle, *};

const HEADER: &[SyntaxKind] =
    &[SequentialKw, ParallelKw, CollectionKw, AtomicKw, JointKw, AdaptiveKw, BehaviorKw];

const CLAUSES: &[SyntaxKind] = &[
    PreconditionKw,
    ContextConditionKw,
    EntryConditionKw,
    SuccessConditionKw,
    SpecificityKw,
    NumberNeededForSuccessKw,
    TeammembersKw,
    RSignalKw,
    StateKw,
];

/// The clauses that are recognised by what follows them, and so are not mended.
const ADDED_CLAUSES: &[SyntaxKind] = &[
    UsesKw,
    LevelKw,
    PriorityKw,
    CooldownKw,
    PreferKw,
    AboutKw,
    SetupKw,
    FinallyKw,
    InitiatorKw,
    ResponderKw,
];

pub(super) const BLOCK_CLAUSES: &[&[SyntaxKind]] =
    &[&[NumberNeededForSuccessKw, UsesKw, SetupKw, FinallyKw]];
const ALL_CLAUSES: &[&[SyntaxKind]] = &[CLAUSES, ADDED_CLAUSES];
const WRAP_ON_CLAUSES: &[&[SyntaxKind]] =
    &[&[ContextConditionKw, SpecificityKw, UsesKw, CooldownKw, PriorityKw, SetupKw, FinallyKw]];
pub(super) const TENDENCY_CLAUSES: &[SyntaxKind] =
    &[ContextConditionKw, SuccessConditionKw, UsesKw, CooldownKw, PriorityKw, SetupKw, FinallyKw];
pub(super) const ACTION_CLAUSES: &[SyntaxKind] = &[
    AboutKw,
    PreconditionKw,
    ContextConditionKw,
    SpecificityKw,
    UsesKw,
    CooldownKw,
    PriorityKw,
    SetupKw,
    FinallyKw,
];

const BEHAVIOR: Scope = Scope { owner: "the behavior", at_outsider };
const WRAP_ON: Scope = Scope { owner: "the wrap-on", at_outsider };
const INITIAL_TREE: Scope = Scope { owner: "the initial tree", at_outsider };
pub(super) const STEPS: Scope = Scope { owner: "the block of steps", at_outsider };
const REWARDS: Scope = Scope { owner: "the rewards", at_outsider: statements::at_outsider };
const STATE: Scope = Scope { owner: "the state", at_outsider: statements::at_outsider };

pub(super) fn at_outsider(p: &Parser) -> bool {
    lookahead::at_declaration(p) || (!lookahead::at_step_or_clause(p) && lookahead::at_function(p))
}

/// `joint sequential behavior greet(int n) as warmly { ... }`
pub(super) fn behavior(p: &mut Parser) {
    p.node(Behavior, |p| {
        if p.at(PublicKw) || p.at(PrivateKw) {
            p.bump();
        }
        modules::access(p);
        eat_amendment(p);
        header_words(p);
        named_body(p, "a name for the behavior");
    });
}

/// `interaction toast(Character host, Character guest) { ... }`, which is a kind of behavior.
pub(super) fn interaction(p: &mut Parser) {
    p.node(Behavior, |p| {
        modules::access(p);
        eat_amendment(p);
        p.bump();
        named_body(p, "a name for the interaction");
    });
}

fn eat_amendment(p: &mut Parser) {
    if p.at(OverrideKw) || p.at(ExtendKw) {
        p.bump();
    }
}

fn named_body(p: &mut Parser, what: &str) {
    if let Some(end) = lookahead::path_end(p, 0).filter(|&end| end > 1) {
        p.node(Path, |p| {
            bump_name(p);
            for _ in 1..end / 2 {
                p.bump();
                bump_name(p);
            }
        });
        p.bump();
    }
    name(p, what);
    types::params(p, ParamStyle::Named);
    label(p);
    body(p, &BEHAVIOR, ALL_CLAUSES);
}

pub(super) fn label(p: &mut Parser) {
    if p.eat(AsKw) {
        name(p, "a label after `as`");
    }
}

/// `instead of act say(String line) as angrily when { test } { ... }`
pub(super) fn wrap_on(p: &mut Parser) {
    p.node(WrapOn, |p| {
        if p.eat(InsteadKw) {
            p.eat(OfKw);
        } else {
            p.bump();
        }
        if p.is_name(1) && !matches!(p.nth(1), WhenKw | AsKw) {
            p.eat(ActKw);
        }
        path(p, "the name of a goal or an act");
        if p.at(LParen) {
            types::params(p, ParamStyle::Named);
        }
        label(p);
        clauses::when(p);
        body(p, &WRAP_ON, WRAP_ON_CLAUSES);
    });
}

/// The words up to and including `behavior`.
fn header_words(p: &mut Parser) {
    let mut has_kind = false;
    while p.is_name(0) && (p.at(BehaviorKw) || p.nth(1) != LParen) {
        if !HEADER.contains(&p.current()) && !spelling::mend(p, "keyword", HEADER) {
            spelling::unknown(p, "keyword", HEADER);
            recovery::skip_tokens(p, 1);
            continue;
        }
        let word = p.current();
        if word == BehaviorKw {
            if !has_kind {
                let help = "write `sequential`, `parallel` or `collection` before `behavior`";
                p.error("this behavior does not say how it runs its steps", help);
            }
            return p.bump();
        }
        if lookahead::is_behavior_kind(word) && std::mem::replace(&mut has_kind, true) {
            p.error("a behavior has only one kind", "remove this word or the other");
        }
        p.bump();
    }
    p.missing(BehaviorKw, "before the behavior's name");
}

/// `initial_tree { ... }`
pub(super) fn initial_tree(p: &mut Parser) {
    p.node(InitialTree, |p| {
        p.bump();
        body(p, &INITIAL_TREE, &[]);
    });
}

/// Variables, steps and the `allowed` clauses, in braces and in any order.
pub(super) fn body(p: &mut Parser, scope: &Scope, allowed: &[&[SyntaxKind]]) {
    p.node(Body, |p| {
        braced(p, scope, |p| {
            if allowed.contains(&mind::ACTION_CLAUSES) && mind::at_action_clause(p) {
                return mind::clause(p);
            }
            let is_added = clauses::at_clause(p);
            if !is_added && at_variables(p) {
                types::variables(p);
            } else if !is_added && !at_clause(p) {
                steps::step(p);
            } else {
                if !allowed.iter().any(|it| it.contains(&p.current())) {
                    misplaced_clause(p, scope);
                }
                if is_added { clauses::clause(p) } else { clause(p) }
            }
        });
    });
}

fn at_variables(p: &Parser) -> bool {
    let first = p.current();
    match first {
        RunRuleKw | RunRulegroupKw | ExecuteParallelKw | TeammembersKw if p.nth(2) != Eq => false,
        // `subgoal greet;` has lost its brackets, unless there really is such a type.
        ActKw | SubgoalKw | SpawngoalKw | SpecificityKw if p.nth(2) == Semi => {
            p.declares_type(first)
        }
        WaitKw | FailStepKw | SucceedStepKw if p.starts_line(1) => false,
        WaitKw if p.nth(2) != Eq => p.declares_type(first) && lookahead::at_variables(p),
        _ => lookahead::at_variables(p),
    }
}

fn at_clause(p: &mut Parser) -> bool {
    !steps::at_performer(p)
        && (CLAUSES.contains(&p.current())
            || (p.at(Ident) && !steps::at_java(p) && spelling::mend(p, "clause", CLAUSES)))
}

#[cold]
fn misplaced_clause(p: &mut Parser, scope: &Scope) {
    let message = format!("`{}` cannot stand inside {}", p.text(0), scope.owner);
    p.error(&message, "it belongs directly in a behavior");
}

pub(super) fn clause(p: &mut Parser) {
    match p.current() {
        SpecificityKw => number_clause(p, Specificity),
        NumberNeededForSuccessKw => number_clause(p, NumberNeeded),
        TeammembersKw => p.node(TeamMembers, |p| {
            p.bump();
            names(p, "the name of a team member");
            semicolon(p, "the team members");
        }),
        RSignalKw => p.node(RewardSignal, |p| {
            p.bump();
            braced(p, &REWARDS, |p| p.node(Reward, reward));
        }),
        StateKw => p.node(StateClause, state),
        _ => conditions::keyword_and_test(p, Condition),
    }
}

pub(super) fn number_clause(p: &mut Parser, kind: SyntaxKind) {
    p.node(kind, |p| {
        let keyword = p.current().text();
        p.bump();
        signed_int(p, keyword);
        semicolon(p, "the number");
    });
}

/// `10 if { test }`
fn reward(p: &mut Parser) {
    expressions::expr(p);
    if p.expect(IfKw, "after the reward") {
        conditions::braced_test(p);
    }
}

/// `state { { test } code state return (a, b); }`
fn state(p: &mut Parser) {
    p.bump();
    let (mut has_test, mut has_result) = (false, false);
    braced(p, &STATE, |p| {
        if !std::mem::replace(&mut has_test, true) {
            conditions::braced_test(p);
        } else if p.at(StateKw) && p.nth(1) == ReturnKw {
            has_result = true;
            p.bump();
            p.bump();
            expressions::args(p);
            semicolon(p, "the state's values");
        } else {
            statements::statement(p);
        }
    });
    if !has_result {
        p.report(SyntaxError::new(p.gap(), "expected `state return (...);` to end the state"));
    }
}

//! Steps and their modifiers.

use super::{expressions::Follower, *};
use crate::{ast::MemoryRole, builder::Mark};

const STEPS: &[SyntaxKind] = &[
    SubgoalKw,
    SpawngoalKw,
    JointKw,
    ActKw,
    MentalActKw,
    WaitKw,
    FailStepKw,
    SucceedStepKw,
    SequentialKw,
    ParallelKw,
    CollectionKw,
    ChooseKw,
    RunRuleKw,
    RunRulegroupKw,
    ExecuteParallelKw,
    MoveStepKw,
    DeleteStepKw,
    AddStepKw,
];

const COMMON_STEPS: &[SyntaxKind] =
    &[SubgoalKw, SpawngoalKw, ActKw, MentalActKw, WaitKw, IfKw, SucceedStepKw, FailStepKw];

const MODIFIERS: &[SyntaxKind] = &[
    SuccessTestKw,
    PriorityKw,
    PriorityModifierKw,
    PersistentKw,
    IgnoreFailureKw,
    EffectOnlyKw,
    TeamEffectOnlyKw,
    TeamNeededForSuccessKw,
    OneNeededForSuccessKw,
    PropertyKw,
    PostKw,
    PostToKw,
    PolicyKw,
    TimeoutKw,
    SearchMemKw,
    BindMemKw,
    OutMemKw,
    TouchedMemKw,
    ModifiedMemKw,
];

type Production = fn(&mut Parser);

const CHOICES: Scope = Scope { owner: "the choices", at_outsider: lookahead::at_declaration };

pub(super) fn step(p: &mut Parser) {
    let start = p.mark();
    let has_modifiers = modifiers(p);
    if let Some((kind, rule)) = compound_step(p) {
        return p.wrap(start, kind, rule);
    }
    if !STEPS.contains(&p.current()) && !matches!(p.current(), IfKw | LBrace) && !mend_step(p) {
        return not_a_step(p, start, has_modifiers);
    }
    let (kind, rule): (_, Production) = match p.current() {
        IfKw if p.nth(1) == LParen => return java_if(p, start),
        IfKw => (IfStep, if_step),
        JointKw | SubgoalKw | SpawngoalKw => (GoalStep, goal),
        ActKw => (ActStep, act),
        MentalActKw => (MentalAct, mental_act),
        WaitKw => (WaitStep, wait),
        FailStepKw => (FailStep, bare_step),
        SucceedStepKw => (SucceedStep, bare_step),
        ChooseKw => (ChooseStep, choose),
        RunRuleKw => (RunRuleStep, run_rule),
        RunRulegroupKw => (RunRuleGroupStep, run_rule),
        ExecuteParallelKw => (ExecuteParallelStep, execute_parallel),
        MoveStepKw => (MoveStep, edit),
        DeleteStepKw => (DeleteStep, edit),
        AddStepKw => (AddStep, edit),
        _ => (BlockStep, block),
    };
    p.wrap(start, kind, rule);
}

/// Whether `name:` stands here.
pub(super) fn at_performer(p: &Parser) -> bool {
    lookahead::path_end(p, 0).is_some_and(|end| p.nth(end) == Colon)
}

/// A step that holds another, and that is told from Java by more than its first word.
fn compound_step(p: &Parser) -> Option<(SyntaxKind, Production)> {
    let is_for_each = || lookahead::type_end(p, 2).is(|n| p.is_name(n) && p.nth(n + 1) == Colon);
    let is_call = || lookahead::parens_end(p, 1).is_some_and(|end| p.nth(end) == Semi);
    Some(match p.current() {
        _ if at_performer(p) => (PerformerStep, |p| {
            expressions::expr(p);
            p.expect(Colon, "after the performer");
            step(p);
        }),
        WhileKw if p.nth(1) == LBrace => (WhileStep, |p| {
            p.bump();
            conditions::braced_test(p);
            step(p);
        }),
        ForKw if is_for_each() => (ForStep, |p| {
            statements::for_each_head(p);
            step(p);
        }),
        RepeatKw if lookahead::is_operand(p, 1) && !is_call() => (RepeatStep, |p| {
            p.bump();
            expressions::expr_before(p, Follower::Word(TimesKw));
            spelling::expect_one_of(p, "keyword", &[TimesKw]);
            step(p);
        }),
        _ => return None,
    })
}

/// Whether a Java statement seems to start here.
pub(super) fn at_java(p: &Parser) -> bool {
    let (first, second) = (p.current(), p.nth(1));
    let continues_a_name = matches!(second, LParen | Dot | LBracket | PlusPlus | MinusMinus)
        || crate::ast::AssignOp::from_kind(second).is_some();
    (p.is_name(0) && continues_a_name)
        || matches!(first, ForKw | WhileKw | DoKw | SwitchKw | TryKw | ReturnKw | AssertKw)
}

fn mend_step(p: &mut Parser) -> bool {
    !at_java(p) && spelling::mend(p, "step", STEPS)
}

#[cold]
fn not_a_step(p: &mut Parser, start: Mark, has_modifiers: bool) {
    if p.at(Semi) && !has_modifiers {
        return recovery::skip_extra_semicolon(p);
    } else if p.at(WhileKw) {
        p.error("a `while` step has its test in braces", "write `while { (condition) }`");
    } else if p.at(ForKw) {
        let help = "write `for (Type name : collection)`, or `repeat 3 times`";
        p.error("a `for` step goes through a collection", help);
    } else if p.at(ElseKw) {
        p.error("this `else` has no `if`", "put braces around a branch of several steps");
    } else if p.is_name(0) && p.nth(1) == LParen {
        let name = p.text(0);
        let help =
            format!("write `subgoal {name}(...)` or `act {name}(...)`, or use a `mental_act`");
        p.error("a call is not a step", &help);
    } else if at_java(p) {
        p.error("a Java statement is not a step", "put it in `mental_act { ... }`");
    } else if matches!(p.current(), RBrace | Eof) || lookahead::at_declaration(p) {
        p.expected(if has_modifiers { "a step after the modifiers" } else { "a step" });
        return p.wrap(start, Error, |_| {});
    } else {
        spelling::unknown(p, "step", COMMON_STEPS);
    }
    // A run of statements is one forgotten `mental_act`.
    p.wrap(start, Error, |p| {
        recovery::skip_construct(p);
        while at_java(p) && !p.at(WithKw) {
            recovery::skip_construct(p);
        }
    });
}

#[cold]
fn java_if(p: &mut Parser, start: Mark) {
    p.error("an `if` step has its test in braces", "write `if { (condition) }`");
    p.wrap(start, Error, recovery::skip_construct);
}

/// `if { test } step else step`
fn if_step(p: &mut Parser) {
    p.bump();
    conditions::braced_test(p);
    step(p);
    if p.eat(ElseKw) {
        step(p);
    }
}

/// `joint subgoal a.greet(1) at parent;`
fn goal(p: &mut Parser) {
    p.eat(JointKw);
    let keyword = spelling::expect_one_of(p, "step", &[SubgoalKw, SpawngoalKw]);
    if !p.eat(SuperKw) {
        path(p, "the name of a goal");
    }
    expressions::args(p);
    if p.eat(AtKw) {
        expressions::expr(p);
    }
    semicolon(p, if keyword == Some(SpawngoalKw) { "the spawngoal" } else { "the subgoal" });
}

fn act(p: &mut Parser) {
    p.bump();
    name(p, "the name of an act");
    expressions::args(p);
    semicolon(p, "the act");
}

fn mental_act(p: &mut Parser) {
    p.bump();
    statements::block(p, &statements::MENTAL_ACT);
}

/// `wait;`, `wait 2 seconds;` or `wait until { test };`
fn wait(p: &mut Parser) {
    let lacks_semicolon = p.starts_line(1) && (STEPS.contains(&p.nth(1)) || p.nth(1) == WithKw);
    if lacks_semicolon || !lookahead::is_operand(p, 1) {
        return bare_step(p);
    }
    p.bump();
    if p.at(UntilKw) && matches!(p.nth(1), LBrace | LParen) {
        p.bump();
        conditions::braced_test(p);
    } else {
        clauses::period(p);
    }
    semicolon(p, "`wait`");
}

fn bare_step(p: &mut Parser) {
    let keyword = p.current().text();
    p.bump();
    if !p.eat(Semi) {
        recovery::missing_semicolon(p, &format!("`{keyword}`"));
    }
}

/// `parallel { ... }`
fn block(p: &mut Parser) {
    if !p.at(LBrace) {
        p.bump();
    }
    behaviors::body(p, &behaviors::STEPS, behaviors::BLOCK_CLAUSES);
}

/// `choose { goals }`
fn choose(p: &mut Parser) {
    p.bump();
    braced(p, &CHOICES, |p| {
        let start = p.mark();
        modifiers(p);
        match spelling::leading_keyword(p, "choice", &[SubgoalKw, SpawngoalKw, JointKw]) {
            Some(_) => p.wrap(start, GoalStep, goal),
            None => p.wrap(start, Error, |_| {}),
        }
    });
}

/// `run_rule r;`, `run_rulegroup g;` or `run_rulegroup "g";`
fn run_rule(p: &mut Parser) {
    let is_group = p.at(RunRulegroupKw);
    p.bump();
    if is_group && p.at(StringLit) {
        expressions::literal(p, false);
    } else {
        path(p, if is_group { "the name of a rule group" } else { "the name of a rule" });
    }
    semicolon(p, "the step");
}

fn execute_parallel(p: &mut Parser) {
    p.bump();
    memories(p);
    semicolon(p, "the step");
}

/// `m` or `{m, "n"}`
fn memories(p: &mut Parser) {
    if !p.eat(LBrace) {
        return expressions::expr(p);
    }
    if p.at(RBrace) {
        p.expected("at least one memory");
    }
    comma_list(p, RBrace, "the memories", expressions::expr);
}

/// `move_step from 1 after 2 in b;`, `delete_step from 1 in b;` or `add_step after 2 in b step`
fn edit(p: &mut Parser) {
    let keyword = p.current();
    p.bump();
    if keyword != AddStepKw {
        p.expect(FromKw, "and the step's position");
        signed_int(p, "from");
    }
    if keyword != DeleteStepKw {
        let side = spelling::expect_one_of(p, "keyword", &[BeforeKw, AfterKw]);
        signed_int(p, side.unwrap_or(AfterKw).text());
    }
    p.expect(InKw, "and the behavior to edit");
    path(p, "the behavior to edit");
    if keyword == AddStepKw { step(p) } else { semicolon(p, "the step") }
}

/// `with (a, b)`, if it is there.
fn modifiers(p: &mut Parser) -> bool {
    let is_misspelt = |p: &mut Parser| {
        p.nth(1) == LParen
            && MODIFIERS.contains(&p.nth(2))
            && spelling::mend(p, "keyword", &[WithKw])
    };
    if !p.at(WithKw) && !is_misspelt(p) {
        return false;
    }
    p.node(ModifierList, |p| {
        p.bump();
        if p.expect(LParen, "after `with`") && p.at(RParen) {
            p.expected("a modifier");
        }
        comma_list(p, RParen, "the modifiers", modifier);
    });
    if p.is_name(0) {
        p.sync();
    }
    true
}

fn modifier(p: &mut Parser) {
    if p.is_name(0) {
        p.sync();
    }
    if !MODIFIERS.contains(&p.current()) && !spelling::mend(p, "modifier", MODIFIERS) {
        return unknown_modifier(p);
    }
    let keyword = p.current();
    let (kind, operand): (_, Production) = match keyword {
        SuccessTestKw => (SuccessTest, conditions::braced_test),
        PriorityKw => (Priority, |p| signed_int(p, "priority")),
        PriorityModifierKw => (Priority, |p| signed_int(p, "priority_modifier")),
        PersistentKw => (Persistent, |p| {
            spelling::eat_one_of(p, "keyword", &[WhenFailsKw, WhenSucceedsKw]);
        }),
        PropertyKw => (PropertyModifier, |p| {
            name(p, "the name of a property");
            expressions::operand(p);
        }),
        PostToKw => (PostTo, |p| name(p, "the name of a memory")),
        TimeoutKw => (Timeout, clauses::period),
        PolicyKw => (Policy, |p| path(p, "the name of a rule group")),
        TeamNeededForSuccessKw | OneNeededForSuccessKw => (TeamModifier, |_| {}),
        SearchMemKw | BindMemKw => (MemoryModifier, |p| {
            p.expect(Eq, "and a memory");
            memories(p);
        }),
        _ if MemoryRole::from_kind(keyword).is_some() => (MemoryModifier, |p| {
            p.expect(Eq, "and a memory");
            expressions::expr(p);
        }),
        _ => (FlagModifier, |_| {}),
    };
    p.node(kind, |p| {
        p.bump();
        operand(p);
    });
}

#[cold]
fn unknown_modifier(p: &mut Parser) {
    let common = [PriorityKw, PersistentKw, SuccessTestKw, IgnoreFailureKw, EffectOnlyKw, PostKw];
    spelling::unknown(p, "modifier", &common);
    if p.is_name(0) && matches!(p.nth(1), Comma | RParen) {
        recovery::skip_tokens(p, 1);
    }
}

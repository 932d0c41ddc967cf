//! Java statements.

use super::{expressions::expr, types::ParamStyle, *};

pub(super) const BLOCK: Scope = Scope { owner: "the block", at_outsider };
pub(super) const MENTAL_ACT: Scope = Scope { owner: "the mental act", at_outsider };
pub(super) const FUNCTION: Scope = Scope { owner: "the function", at_outsider };
const SWITCH: Scope = Scope { owner: "the switch", at_outsider };

/// Whether something that is not Java starts here.
pub(super) fn at_outsider(p: &Parser) -> bool {
    lookahead::at_step_or_clause(p) || lookahead::at_declaration(p) || lookahead::at_function(p)
}

pub(super) fn block(p: &mut Parser, scope: &Scope) {
    p.node(Block, |p| braced(p, scope, statement));
}

pub(super) fn statement(p: &mut Parser) {
    let (kind, rule): (_, fn(&mut Parser)) = match p.current() {
        LBrace => return block(p, &BLOCK),
        Semi => (EmptyStmt, |p| p.bump()),
        IfKw => (IfStmt, if_statement),
        WhileKw => (WhileStmt, while_statement),
        DoKw => (DoStmt, do_statement),
        ForKw if at_for_each(p) => (ForEachStmt, for_each),
        ForKw => (ForStmt, for_statement),
        SwitchKw => (SwitchStmt, switch),
        BreakKw => (BreakStmt, jump),
        ContinueKw => (ContinueStmt, jump),
        ReturnKw => (ReturnStmt, return_statement),
        ThrowKw => (ThrowStmt, throw),
        TryKw => (TryStmt, try_statement),
        SynchronizedKw => (SynchronizedStmt, synchronized),
        AssertKw if at_assertion(p) => (AssertStmt, assertion),
        _ if p.is_name(0) && p.nth(1) == Colon => (LabeledStmt, labeled),
        _ if at_class(p) => return skip_class(p),
        _ if at_local(p) => return types::variables(p),
        _ if expressions::at_expr(p) => (ExprStmt, expression_statement),
        _ => return not_a_statement(p),
    };
    p.node(kind, rule);
}

#[cold]
fn not_a_statement(p: &mut Parser) {
    match p.current() {
        RBrace | Eof => return p.expected("a statement"),
        ElseKw => {
            p.error("this `else` has no `if`", "put braces around a branch of several statements")
        }
        _ => p.report(p.unexpected("a statement")),
    }
    recovery::skip_construct(p);
}

fn at_local(p: &Parser) -> bool {
    let first = p.current();
    lookahead::is_java_modifier(first)
        || lookahead::type_end(p, 0).may_be(|n| {
            p.is_name(n)
                || lookahead::is_reserved_name(p, n)
                || (lookahead::is_primitive(first) && p.nth(n) != Dot)
        })
}

pub(super) fn at_class(p: &Parser) -> bool {
    let is_modifier = |kind| lookahead::is_java_modifier(kind) || kind == AbstractKw;
    let modifiers = (0..lookahead::HORIZON).take_while(|&n| is_modifier(p.nth(n))).count();
    matches!(p.nth(modifiers), ClassKw | InterfaceKw)
}

#[cold]
pub(super) fn skip_class(p: &mut Parser) {
    let help = "write `class Name { ... }` outside all code, with no word before it; \
        there are no interfaces";
    p.error("a Java type cannot be declared like this", help);
    recovery::skip_construct(p);
}

fn expression_statement(p: &mut Parser) {
    let start = p.pos();
    expr(p);
    if p.pos() > start {
        semicolon(p, "the statement");
    }
}

/// A keyword and the bracketed expression after it.
fn header(p: &mut Parser) {
    p.bump();
    condition(p);
}

fn condition(p: &mut Parser) {
    let is_open = p.expect(LParen, "before the condition");
    expr(p);
    if is_open {
        close(p, RParen, "the condition");
    } else {
        p.eat(RParen);
    }
}

fn if_statement(p: &mut Parser) {
    header(p);
    statement(p);
    if p.eat(ElseKw) {
        statement(p);
    }
}

fn while_statement(p: &mut Parser) {
    header(p);
    statement(p);
}

fn do_statement(p: &mut Parser) {
    p.bump();
    statement(p);
    if p.expect(WhileKw, "after the body of `do`") {
        condition(p);
        semicolon(p, "the loop");
    }
}

fn at_for_each(p: &Parser) -> bool {
    let start = 2 + usize::from(p.nth(2) == FinalKw);
    lookahead::type_end(p, start)
        .is(|n| p.is_name(n) && p.nth(lookahead::dimensions_end(p, n + 1)) == Colon)
}

/// `for (String name : names) body`
fn for_each(p: &mut Parser) {
    for_each_head(p);
    statement(p);
}

pub(super) fn for_each_head(p: &mut Parser) {
    p.bump();
    p.expect(LParen, "after `for`");
    types::param(p, ParamStyle::Named);
    p.expect(Colon, "after the loop's variable");
    expr(p);
    close(p, RParen, "the head of the loop");
}

/// `for (int i = 0; i < n; i++) body`
fn for_statement(p: &mut Parser) {
    p.bump();
    p.expect(LParen, "after `for`");
    if at_local(p) {
        p.node(ForInit, |p| {
            p.node(VarDecl, |p| {
                types::java_modifiers(p);
                types::ty(p);
                types::var_list(p);
            });
        });
    } else if !p.at(Semi) {
        p.node(ForInit, expression_list);
    }
    p.expect(Semi, "after the start of the loop");
    if !p.at(Semi) {
        expr(p);
    }
    p.expect(Semi, "after the loop's condition");
    if !p.at(RParen) {
        p.node(ForUpdate, expression_list);
    }
    close(p, RParen, "the head of the loop");
    statement(p);
}

fn expression_list(p: &mut Parser) {
    expr(p);
    while p.eat(Comma) {
        expr(p);
    }
}

fn switch(p: &mut Parser) {
    header(p);
    braced(p, &SWITCH, |p| match p.current() {
        CaseKw | DefaultKw => p.node(SwitchCase, switch_case),
        _ => recovery::skip_unexpected(p, "`case` or `default`"),
    });
}

fn switch_case(p: &mut Parser) {
    if !p.eat(DefaultKw) {
        p.bump();
        expr(p);
    }
    p.expect(Colon, "after the case");
    while !matches!(p.current(), CaseKw | DefaultKw | RBrace | Eof) && !at_outsider(p) {
        p.sync();
        let start = p.pos();
        statement(p);
        if p.pos() == start {
            break;
        }
    }
}

/// `break outer;` or `continue;`
fn jump(p: &mut Parser) {
    p.bump();
    if p.is_name(0) && p.nth(1) == Semi {
        bump_name(p);
    }
    semicolon(p, "the statement");
}

fn return_statement(p: &mut Parser) {
    p.bump();
    if expressions::at_expr(p) {
        expr(p);
    }
    semicolon(p, "the statement");
}

fn throw(p: &mut Parser) {
    p.bump();
    expression_statement(p);
}

fn try_statement(p: &mut Parser) {
    p.bump();
    block(p, &BLOCK);
    if !matches!(p.current(), CatchKw | FinallyKw) {
        p.expected("`catch` or `finally` after the `try` block");
    }
    while p.at(CatchKw) {
        p.node(CatchClause, |p| {
            p.bump();
            p.expect(LParen, "after `catch`");
            types::param(p, ParamStyle::Named);
            close(p, RParen, "the exception");
            block(p, &BLOCK);
        });
    }
    if p.eat(FinallyKw) {
        block(p, &BLOCK);
    }
}

fn synchronized(p: &mut Parser) {
    header(p);
    block(p, &BLOCK);
}

/// `assert` is a name in `assert = 1;` and `assert++;`, as it was before Java 1.4.
fn at_assertion(p: &Parser) -> bool {
    match p.nth(1) {
        PlusPlus | MinusMinus => p.nth(2) != Semi,
        Plus | Minus => true,
        LParen => p.nth(2) != RParen,
        _ => lookahead::is_operand(p, 1) && p.nth(2) != Eq,
    }
}

fn assertion(p: &mut Parser) {
    p.bump();
    expr(p);
    if p.eat(Colon) {
        expr(p);
    }
    semicolon(p, "the assertion");
}

fn labeled(p: &mut Parser) {
    bump_name(p);
    p.bump();
    statement(p);
}

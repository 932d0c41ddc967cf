//! Java expressions, by precedence climbing.

use super::{
    lookahead::{is_literal, is_primitive},
    *,
};
use crate::{
    ast::{AssignOp, FieldOp, PrefixOp, TimeUnit},
    builder::Mark,
};

/// The word that may follow an expression. It tells `(n) ticks` from a cast.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Follower {
    Nothing,
    /// The next field of a pattern or effect.
    Field,
    /// The unit of a duration.
    Unit,
    /// The `in` before a tweak's range.
    In,
    /// A keyword that goes on with the step or clause.
    Word(SyntaxKind),
}

impl Follower {
    fn is_at(self, p: &Parser, n: usize) -> bool {
        let next = p.nth(n + 1);
        match self {
            Self::Nothing => false,
            Self::Field => p.is_name(n) && (next == Eq || FieldOp::from_kind(next).is_some()),
            Self::Unit => {
                TimeUnit::from_kind(p.nth(n)).is_some()
                    && matches!(next, Semi | Comma | RParen | Arrow | WhenKw)
            }
            Self::Word(word) => p.nth(n) == word && next != word,
            Self::In => p.nth(n) == InKw && !matches!(next, Semi | InKw),
        }
    }
}

const ASSIGNMENT: u8 = 1;
const CONDITIONAL: u8 = 2;
const SHIFT: u8 = 10;

/// How tightly an infix operator binds, and the node that it makes.
fn infix(operator: SyntaxKind) -> Option<(u8, SyntaxKind)> {
    let power = match operator {
        Question => return Some((CONDITIONAL, ConditionalExpr)),
        InstanceofKw => return Some((9, InstanceOfExpr)),
        PipePipe => 3,
        AmpAmp => 4,
        Pipe => 5,
        Caret => 6,
        Amp => 7,
        EqEq | BangEq => 8,
        Lt | LtEq | Gt | GtEq => 9,
        Shl | Shr | Ushr => SHIFT,
        Plus | Minus => 11,
        Star | Slash | Percent => 12,
        _ => return AssignOp::from_kind(operator).map(|_| (ASSIGNMENT, AssignExpr)),
    };
    Some((power, BinaryExpr))
}

pub(super) fn at_expr(p: &Parser) -> bool {
    let kind = p.current();
    lookahead::is_operand(p, 0)
        || PrefixOp::from_kind(kind).is_some()
        || is_primitive(kind)
        || kind == SuperKw
}

pub(super) fn expr(p: &mut Parser) {
    expr_before(p, Follower::Nothing);
}

pub(super) fn expr_before(p: &mut Parser, follower: Follower) {
    binary(p, ASSIGNMENT, follower);
}

/// The value of a field in a pattern or effect: no comparison, nor anything looser.
pub(super) fn operand(p: &mut Parser) {
    binary(p, SHIFT, Follower::Field);
}

/// An expression or `{1, 2}`.
pub(super) fn initializer(p: &mut Parser) {
    if !p.at(LBrace) {
        return expr(p);
    }
    p.node(ArrayInit, |p| {
        p.bump();
        comma_list(p, RBrace, "the array", initializer);
    });
}

/// `(a, b)`
pub(super) fn args(p: &mut Parser) {
    p.node(ArgList, |p| {
        if p.expect(LParen, "to open the arguments") {
            comma_list(p, RParen, "the arguments", expr);
        } else {
            recovery::skip_unopened_list(p);
        }
    });
}

/// `(expr)`
pub(super) fn parenthesized(p: &mut Parser) {
    p.node(ParenExpr, |p| {
        p.bump();
        expr(p);
        close(p, RParen, "the expression");
    });
}

/// A literal; `negated` says that a unary minus stands before it.
#[inline(never)]
pub(super) fn literal(p: &mut Parser, negated: bool) {
    p.node(Literal, |p| {
        let error = crate::literal::decode(p.current(), p.text(0), negated).err();
        bump_literal(p, error);
    });
}

/// An expression whose operators bind at least as tightly as `min_power`.
fn binary(p: &mut Parser, min_power: u8, follower: Follower) {
    let start = p.mark();
    unary(p, follower);
    while let Some((power, kind)) = infix(p.operator().0).filter(|&(power, _)| power >= min_power) {
        p.wrap(start, kind, |p| {
            p.bump_operator();
            match kind {
                InstanceOfExpr => types::ty(p),
                AssignExpr => binary(p, ASSIGNMENT, follower),
                ConditionalExpr => {
                    expr(p);
                    if p.expect(Colon, "between the two values") {
                        binary(p, CONDITIONAL, follower);
                    }
                }
                _ => binary(p, power + 1, follower),
            }
        });
    }
}

fn unary(p: &mut Parser, follower: Follower) {
    let first = p.current();
    if PrefixOp::from_kind(first).is_some() {
        p.node(PrefixExpr, |p| {
            p.bump();
            if first == Minus && p.at(IntLit) { literal(p, true) } else { unary(p, follower) }
        });
    } else if first == LParen && at_cast(p, follower) {
        p.node(CastExpr, |p| {
            p.bump();
            types::ty(p);
            close(p, RParen, "the cast");
            unary(p, follower);
        });
    } else {
        let start = p.mark();
        if primary(p, follower) {
            postfix(p, start, follower);
        }
    }
}

/// Java's rule: `(int) -x` is a cast, and `(a) - x` is not.
fn at_cast(p: &Parser, follower: Follower) -> bool {
    lookahead::type_end(p, 1).may_be(|end| {
        p.nth(end) == RParen
            && (is_primitive(p.nth(1))
                || (lookahead::is_operand(p, end + 1) && !follower.is_at(p, end + 1)))
    })
}

fn primary(p: &mut Parser, follower: Follower) -> bool {
    match p.current() {
        StringLit if p.nth(1) == AsKw && p.is_name(2) => p.node(LineExpr, |p| {
            literal(p, false);
            p.bump();
            bump_name(p);
        }),
        kind if is_literal(kind) => literal(p, false),
        _ if follower != Follower::Field && at_lambda(p) => skip_lambda(p),
        LParen => parenthesized(p),
        ThisKw | SuperKw if p.nth(1) == LParen && follower != Follower::Field => {
            p.node(CallExpr, |p| {
                p.node(ThisExpr, Parser::bump);
                args(p);
            });
        }
        ThisKw | SuperKw => p.node(ThisExpr, Parser::bump),
        NewKw => new(p),
        _ if at_class_literal(p) => p.node(ClassExpr, |p| {
            types::result_type(p);
            p.bump();
            p.bump();
        }),
        _ if !at_name(p) => {
            p.expected("an expression");
            return false;
        }
        _ if is_argument_list(p, 1, follower) => p.node(CallExpr, |p| {
            bump_name(p);
            args(p);
        }),
        _ => p.node(NameExpr, bump_name),
    }
    true
}

/// A `(` after a field's value opens arguments, unless it plainly opens the next pattern.
fn is_argument_list(p: &Parser, n: usize, follower: Follower) -> bool {
    p.nth(n) == LParen
        && !(follower == Follower::Field && p.is_name(n + 1) && follower.is_at(p, n + 2))
}

fn at_class_literal(p: &Parser) -> bool {
    let element_end = if is_primitive(p.current()) { Some(1) } else { lookahead::path_end(p, 0) };
    element_end
        .map(|end| lookahead::dimensions_end(p, end))
        .is_some_and(|end| p.nth(end) == Dot && p.nth(end + 1) == ClassKw)
}

fn postfix(p: &mut Parser, start: Mark, follower: Follower) {
    loop {
        match p.current() {
            Dot => {
                let is_call = is_argument_list(p, 2, follower);
                p.wrap(start, if is_call { CallExpr } else { FieldExpr }, |p| {
                    p.bump();
                    name(p, "a name after `.`");
                    if is_call {
                        args(p);
                    }
                });
            }
            LBracket => p.wrap(start, IndexExpr, |p| {
                p.bump();
                expr(p);
                close(p, RBracket, "the index");
            }),
            PlusPlus | MinusMinus => p.wrap(start, PostfixExpr, Parser::bump),
            ColonColon if follower != Follower::Field && (p.is_name(1) || p.nth(1) == NewKw) => {
                let help = "in a pattern, `::` follows a type and a field: `(Seat n :: k)`";
                p.error("ABL has no method references", help);
                recovery::skip_tokens(p, 2);
            }
            _ => break,
        }
    }
}

/// `new T(args)`, `new T[n][]` or `new T[] {1, 2}`
fn new(p: &mut Parser) {
    let start = p.mark();
    p.bump();
    let is_array = is_primitive(p.current());
    p.node(Type, |p| types::element_type(p, true));
    if is_array || p.at(LBracket) {
        return p.wrap(start, NewArrayExpr, array_shape);
    }
    p.wrap(start, NewExpr, |p| {
        args(p);
        if p.at(LBrace) {
            p.error("ABL has no anonymous classes", "move the code into a function or a behavior");
            recovery::skip_braces(p);
        }
    });
}

fn array_shape(p: &mut Parser) {
    if !p.at(LBracket) {
        return p.missing(LBracket, "and the array's length");
    }
    let has_length = p.nth(1) != RBracket;
    let mut may_have_length = true;
    while p.eat(LBracket) {
        if p.at(RBracket) {
            may_have_length = false;
        } else {
            if !may_have_length {
                p.error("a length cannot follow an empty `[]`", "give the outer lengths first");
            }
            expr(p);
        }
        close(p, RBracket, "the array's length");
    }
    if p.at(LBrace) {
        if has_length {
            p.error("an array has either a length or a list of elements", "remove the length");
        }
        initializer(p);
    } else if !has_length {
        p.expected("a length in the brackets, or the elements in `{ }`");
    }
}

/// How many tokens the parameters of a lambda that starts here take up.
fn lambda_params(p: &Parser) -> Option<usize> {
    let end = if p.at(LParen) {
        let is_param = |n| p.is_name(n) || is_primitive(p.nth(n)) || p.nth(n) == Comma;
        (1..lookahead::HORIZON).find(|&n| !is_param(n)).filter(|&n| p.nth(n) == RParen)? + 1
    } else {
        usize::from(p.is_name(0))
    };
    (end > 0 && p.nth(end) == Arrow).then_some(end)
}

fn at_lambda(p: &Parser) -> bool {
    lambda_params(p).is_some()
}

#[cold]
fn skip_lambda(p: &mut Parser) {
    p.error("ABL has no lambdas", "use a loop, or call a function");
    p.node(Error, |p| {
        (0..=lambda_params(p).unwrap_or(0)).for_each(|_| p.bump_plain());
        if p.at(LBrace) { recovery::skip_braces(p) } else { expr(p) }
    });
}

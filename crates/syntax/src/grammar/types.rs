//! Types, variables and parameters.

use super::{lookahead::is_primitive, *};
use crate::builder::Mark;

/// `List<String>[]`
pub(super) fn ty(p: &mut Parser) {
    if p.at(VoidKw) {
        p.error("`void` is only for a function's result", "give a type such as `int` or `String`");
    }
    result_type(p);
}

/// A type or `void`.
pub(super) fn result_type(p: &mut Parser) {
    p.node(Type, |p| {
        element_type(p, false);
        dimensions(p);
    });
}

/// The inside of a type, up to any `[]`. Only after `new` may the arguments be `<>`.
pub(super) fn element_type(p: &mut Parser, after_new: bool) {
    if is_primitive(p.current()) {
        p.bump();
    } else if p.is_name(0) {
        p.node(Path, |p| {
            bump_name(p);
            while p.at(Dot) && p.is_name(1) {
                p.bump();
                bump_name(p);
            }
        });
        if p.at(Lt) {
            type_args(p, after_new);
        }
    } else {
        p.expected("a type");
    }
}

fn type_args(p: &mut Parser, may_be_empty: bool) {
    p.node(TypeArgs, |p| {
        p.bump();
        if !(may_be_empty && p.at(Gt)) {
            type_arg(p);
            while p.eat(Comma) {
                type_arg(p);
            }
        }
        p.expect(Gt, "to close the type arguments");
    });
}

fn type_arg(p: &mut Parser) {
    if !p.at(Question) {
        return ty(p);
    }
    p.node(Wildcard, |p| {
        p.bump();
        if p.eat(ExtendsKw) || p.eat(SuperKw) {
            ty(p);
        }
    });
}

fn dimensions(p: &mut Parser) {
    while p.eat(LBracket) {
        close(p, RBracket, "the `[` of the array type");
    }
}

pub(super) fn java_modifiers(p: &mut Parser) {
    while lookahead::is_java_modifier(p.current()) {
        p.bump();
    }
}

/// `final int a = 1, b[];`
pub(super) fn variables(p: &mut Parser) {
    let start = p.mark();
    java_modifiers(p);
    ty(p);
    variables_after_type(p, start);
}

/// The rest of a declaration whose modifiers and type were consumed since `start`.
pub(super) fn variables_after_type(p: &mut Parser, start: Mark) {
    p.wrap(start, VarDecl, |p| {
        var_list(p);
        semicolon(p, "the variable");
    });
}

/// `a = 1, b[]`
pub(super) fn var_list(p: &mut Parser) {
    loop {
        p.node(Var, |p| {
            name(p, "a name for the variable");
            dimensions(p);
            if p.eat(Eq) {
                expressions::initializer(p);
            }
        });
        if !p.eat(Comma) {
            break;
        }
    }
}

/// What a parameter consists of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ParamStyle {
    Named,
    NameOptional,
    WithDomain,
}

/// `(int a, String b)`
pub(super) fn params(p: &mut Parser, style: ParamStyle) {
    p.node(ParamList, |p| {
        if p.expect(LParen, "to open the parameters") {
            comma_list(p, RParen, "the parameters", |p| param(p, style));
        } else {
            recovery::skip_unopened_list(p);
        }
    });
}

pub(super) fn param(p: &mut Parser, style: ParamStyle) {
    p.node(Param, |p| {
        p.eat(FinalKw);
        ty(p);
        if style != ParamStyle::NameOptional || at_name(p) {
            name(p, "a name after the parameter's type");
            dimensions(p);
        }
        if style == ParamStyle::WithDomain && p.eat(InKw) {
            domain(p);
        }
    });
}

/// `1 .. 3` or `{a, b}`
fn domain(p: &mut Parser) {
    if !p.at(LBrace) {
        return value_range(p);
    }
    p.node(ValueList, |p| {
        p.bump();
        if p.at(RBrace) {
            p.expected("at least one value");
        }
        comma_list(p, RBrace, "the values", expressions::expr);
    });
}

/// `1 .. 3`
pub(super) fn value_range(p: &mut Parser) {
    p.node(ValueRange, |p| {
        expressions::expr(p);
        if p.expect(DotDot, "between the ends of the range") {
            expressions::expr(p);
        }
    });
}

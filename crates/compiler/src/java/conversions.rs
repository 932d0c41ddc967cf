//! Widening, narrowing, boxing and casts.

use enabl_program::{Conversion, Span, real_word};
use enabl_syntax::ast;

use crate::{
    compiler::Compiler,
    hir::{Const, Expr, ExprKind, Unary},
    report::listing,
    ty::Ty,
};

impl Compiler<'_> {
    /// Whether a value can be passed as another type, perhaps by boxing or unboxing it.
    pub(crate) fn is_assignable(&self, from: Ty, to: Ty) -> bool {
        self.is_subtype(if to.is_primitive() { from.unboxed() } else { from.boxed() }, to)
    }

    /// Converts a value that is [assignable](Self::is_assignable).
    pub(crate) fn convert(&self, value: Expr, to: Ty) -> Expr {
        match (value.ty, to) {
            (Ty::Unknown, _) | (_, Ty::Unknown) => Expr::hole(to, value.span),
            (Ty::EnumName(name), Ty::Class(class, _)) => {
                let name = self.classes.enum_names.get_index(name as usize).map(|(name, _)| name);
                let found = name.and_then(|name| self.class_constant(class, name, value.span));
                found.unwrap_or_else(|| Expr::hole(to, value.span))
            }
            _ if to.is_primitive() => to_primitive(value, to),
            _ => boxed(value).typed(to),
        }
    }

    /// Converts as an assignment does, or reports why that cannot be done.
    pub(crate) fn coerce(&mut self, value: Expr, to: Ty) -> Expr {
        if self.is_assignable(value.ty, to) {
            return self.convert(value, to);
        }
        if narrows_implicitly(&value, to.unboxed()) {
            return self.convert(value.typed(to.unboxed()), to);
        }
        let value = self.settle(value);
        self.mismatch(&value, to);
        Expr::hole(to, value.span)
    }

    fn mismatch(&mut self, value: &Expr, to: Ty) {
        let (from, wanted) = (value.ty, self.show(to));
        let help = if (from, to) == (Ty::Double, Ty::Float) && value.as_word().is_some() {
            Some("a number with a point is a `double`; end it in `f` to make a `float`".to_owned())
        } else if from.is_numeric() && to.is_numeric() {
            Some(format!("this could lose precision; write `({wanted})` before it to allow that"))
        } else if from.class() != to.class() && self.is_subtype(to.boxed(), from) {
            Some(format!("if you know that it is one, write `({wanted})` before it"))
        } else if to == Ty::Boolean && matches!(value.kind, ExprKind::Assign(..)) {
            Some("`=` assigns; write `==` to compare".to_owned())
        } else if to == Ty::STRING && from.is_primitive() {
            Some("write `\"\" +` before it to get its text".to_owned())
        } else if to == Ty::Boolean && from.is_numeric() {
            Some("compare it with something, as in `!= 0`".to_owned())
        } else {
            None
        };
        if let Some(diagnostic) = self.expected(&format!("`{wanted}`"), value) {
            diagnostic.help = help;
        }
    }

    /// Reports a value of the wrong type, unless that type is unknown.
    pub(crate) fn expected(&mut self, what: &str, value: &Expr) -> Option<&mut crate::Diagnostic> {
        let message = format!("expected {what}, but this is `{}`", self.show(value.ty));
        (!value.ty.is_unknown()).then(|| self.error("type-mismatch", value.span, message))
    }

    /// Refuses a bare enum constant whose enum nothing has decided.
    pub(crate) fn settle(&mut self, value: Expr) -> Expr {
        let Ty::EnumName(index) = value.ty else { return value };
        if let Some((name, enums)) = self.classes.enum_names.get_index(index as usize) {
            let message = format!("several enums have a constant `{name}`");
            let choices = enums.iter().map(|&it| format!("{}.{name}", self.out.classes[it].name));
            let help = format!("write one of {}", listing(choices));
            self.error("ambiguous", value.span, message).help(help);
        }
        Expr::unknown(value.span)
    }

    pub(crate) fn cast(&mut self, value: Expr, to: Ty, span: Span) -> Expr {
        let from = value.ty;
        if self.is_assignable(from, to) || (from.is_numeric() && to.is_numeric()) {
            return self.convert(value, to);
        }
        if from.class().is_some() && self.overlaps(from, to.boxed()) {
            return match to {
                Ty::Class(class, _) => value.at(span).apply(Unary::CheckCast(class), to),
                _ => value.at(span).apply(Unary::Unbox(to.erase()), to),
            };
        }
        let message = format!("`{}` cannot be cast to `{}`", self.show(from), self.show(to));
        self.error("bad-cast", span, message).label("no value has both types");
        Expr::hole(to, span)
    }

    /// Like [`expr_as`](Self::expr_as), but a bare `2.5` may be a `float`, as all over ABL.
    pub(crate) fn abl_value(&mut self, node: Option<ast::Expr>, to: Ty) -> Expr {
        let float = node.as_ref().and_then(|it| self.bare_float(it));
        match float {
            Some(float) if to.unboxed() == Ty::Float => self.convert(float, to),
            _ => self.expr_as(node, to),
        }
    }

    /// The `float` that a literal such as `2.5` or `-2.5` is as an argument.
    pub(crate) fn bare_float(&self, node: &ast::Expr) -> Option<Expr> {
        let (literal, sign) = match node {
            ast::Expr::Prefix(it) if it.op()? == ast::PrefixOp::Neg => (it.operand()?, -1.0),
            _ => (node.clone(), 1.0),
        };
        let ast::Expr::Literal(literal) = literal else { return None };
        let Ok(ast::LiteralValue::Double { value, bare: true }) = literal.value() else {
            return None;
        };
        let word = Conversion::DoubleToFloat.apply(real_word(sign * value));
        Some(Expr::word(word, Ty::Float, self.span(node)))
    }

    /// The value of something that must be known at compile time, such as "a case label".
    pub(crate) fn require_constant(&mut self, value: &Expr, what: &str) -> Option<Const> {
        let constant = value.as_constant().cloned();
        if constant.is_none() && !value.is_hole() {
            self.error("not-constant", value.span, format!("{what} must be a constant"))
                .help("use literals, enum constants, `final` variables and arithmetic on them");
        }
        constant
    }
}

/// Whether the value is an `int` constant, or narrower, that the small type can hold.
pub(super) fn narrows_implicitly(value: &Expr, to: Ty) -> bool {
    let fits = |word| conversions(Ty::Int, to).iter().all(|it| it.apply(word) == word);
    matches!(to, Ty::Byte | Ty::Short | Ty::Char)
        && value.ty.widens_to(Ty::Int)
        && value.as_word().is_some_and(fits)
}

/// A primitive value in its box; any other value as it is.
pub(crate) fn boxed(value: Expr) -> Expr {
    let ty = value.ty;
    if ty.is_primitive() { value.apply(Unary::Box(ty.erase()), ty.boxed()) } else { value }
}

/// Unboxes if need be, and converts as a cast does.
pub(crate) fn to_primitive(value: Expr, to: Ty) -> Expr {
    let from = value.ty.unboxed();
    let value =
        if from == value.ty { value } else { value.apply(Unary::Unbox(from.erase()), from) };
    let converted =
        conversions(from, to).iter().fold(value, |value, &step| match value.as_word() {
            Some(word) => Expr::word(step.apply(word), to, value.span),
            None if value.is_hole() => value,
            None => value.apply(Unary::Convert(step), to),
        });
    converted.typed(to)
}

/// The steps that turn one primitive type's word into another's.
pub(crate) fn conversions(from: Ty, to: Ty) -> &'static [Conversion] {
    use Conversion::*;
    match (from.is_real(), to) {
        _ if from.widens_to(to) && from.is_real() == to.is_real() => &[],
        (false, Ty::Byte) => &[ToByte],
        (false, Ty::Short) => &[ToShort],
        (false, Ty::Char) => &[ToChar],
        (false, Ty::Int) => &[ToInt],
        (false, Ty::Float) => &[IntegerToFloat],
        (false, Ty::Double) => &[IntegerToDouble],
        (true, Ty::Byte) => &[DoubleToInt, ToByte],
        (true, Ty::Short) => &[DoubleToInt, ToShort],
        (true, Ty::Char) => &[DoubleToInt, ToChar],
        (true, Ty::Int) => &[DoubleToInt],
        (true, Ty::Long) => &[DoubleToLong],
        (true, Ty::Float) => &[DoubleToFloat],
        _ => &[],
    }
}

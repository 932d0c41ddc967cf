//! Unary and binary operators.

use enabl_program::{Conversion, Native, Relation, Span, real_word};
use enabl_syntax::ast::{self, BinaryOp, PrefixOp};

use super::{boxed, fold, to_primitive};
use crate::{
    compiler::Compiler,
    hir::{Callee, Expr, ExprKind, Unary},
    ty::Ty,
};

/// How many pieces one instruction joins, which bounds the registers that it needs.
const MAX_PIECES: usize = 24;

/// Longer strings are joined at run time, so that constants cannot double without end.
const MAX_FOLDED_BYTES: usize = 1 << 16;

impl Compiler<'_> {
    pub(super) fn prefix(&mut self, node: &ast::PrefixExpr, span: Span) -> Option<Expr> {
        let op = node.op()?;
        match op {
            PrefixOp::Not => return Some(not(self.expr_as(node.operand(), Ty::Boolean))),
            PrefixOp::Increment => {
                return self.step_by_one(node.operand(), BinaryOp::Add, false, span);
            }
            PrefixOp::Decrement => {
                return self.step_by_one(node.operand(), BinaryOp::Sub, false, span);
            }
            PrefixOp::Plus | PrefixOp::Neg | PrefixOp::BitNot => {}
        }
        let operand = self.expr(node.operand());
        let ty = operand.ty.unboxed();
        if !ty.is_numeric() || (op == PrefixOp::BitNot && ty.is_real()) {
            self.expected(if op == PrefixOp::BitNot { "an integer" } else { "a number" }, &operand);
            return None;
        }
        let ty = ty.promote(Ty::Int);
        let operand = to_primitive(operand, ty);
        let word = |word| Expr::word(word, ty, span);
        Some(match (op, operand.as_word()) {
            (PrefixOp::Neg, Some(it)) if ty.is_real() => word(real_word(-f64::from_bits(it))),
            (PrefixOp::Neg, None) if ty.is_real() => operand.apply(Unary::NegateReal, ty),
            (PrefixOp::Neg, _) => arithmetic(BinaryOp::Sub, ty, word(0), operand, span),
            (PrefixOp::BitNot, _) => {
                arithmetic(BinaryOp::BitXor, ty, operand, word(u64::MAX), span)
            }
            _ => operand,
        })
    }

    pub(super) fn binary(&mut self, node: &ast::BinaryExpr, span: Span) -> Option<Expr> {
        let op = node.op()?;
        if let BinaryOp::And | BinaryOp::Or = op {
            let operands = [node.lhs(), node.rhs()].map(|it| self.expr_as(it, Ty::Boolean));
            return Some(logical(op == BinaryOp::Or, operands, span));
        }
        let [a, b] = [node.lhs(), node.rhs()].map(|it| self.open_expr(it).widen_self());
        let (a_ty, b_ty) = (a.ty, b.ty);
        let (a, b) = (self.settle_like(a, b_ty), self.settle_like(b, a_ty));
        Some(self.operate(op, a, b, span))
    }

    /// Lets the other operand decide which enum a bare constant belongs to.
    pub(crate) fn settle_like(&mut self, value: Expr, other: Ty) -> Expr {
        self.rank_offers(value.span, other);
        match value.ty {
            Ty::EnumName(_) if self.is_subtype(value.ty, other) => self.convert(value, other),
            _ => self.settle(value),
        }
    }

    /// Applies any operator but `&&` and `||`.
    pub(crate) fn operate(&mut self, op: BinaryOp, a: Expr, b: Expr, span: Span) -> Expr {
        use BinaryOp::*;
        if op == Add && (a.ty == Ty::STRING || b.ty == Ty::STRING) {
            return concat(a, b, span);
        }
        let relation = relation(op);
        let failed = Expr::hole(if relation.is_some() { Ty::Boolean } else { Ty::Unknown }, span);
        if a.ty.is_unknown() || b.ty.is_unknown() {
            return failed;
        }
        let (left, right) = (a.ty.unboxed(), b.ty.unboxed());
        if let Some(relation @ (Relation::Eq | Relation::Ne)) = relation
            && !a.ty.is_primitive()
            && !b.ty.is_primitive()
        {
            if !self.overlaps(a.ty, b.ty) {
                self.bad_operands(op.text(), a.ty, b.ty, span);
                return failed;
            }
            return self.identity(relation, a, b, span);
        }
        let numbers = left.is_numeric() && right.is_numeric();
        let integers = left.is_integral() && right.is_integral();
        let (left, right) = match op {
            Eq | Ne | BitAnd | BitOr | BitXor if (left, right) == (Ty::Boolean, Ty::Boolean) => {
                (left, right)
            }
            Shl | Shr | Ushr if integers => (left.promote(Ty::Int), right),
            BitAnd | BitOr | BitXor if integers => (left.promote(right), left.promote(right)),
            Add | Sub | Mul | Div | Rem | Eq | Ne | Lt | Le | Gt | Ge if numbers => {
                (left.promote(right), left.promote(right))
            }
            _ => {
                self.bad_operands(op.text(), a.ty, b.ty, span);
                return failed;
            }
        };
        let (a, b) = (to_primitive(a, left), to_primitive(b, right));
        match relation {
            Some(relation) => compare(relation, a, b, span),
            None => arithmetic(op, left, a, b, span),
        }
    }

    pub(crate) fn bad_operands(&mut self, op: &str, a: Ty, b: Ty, span: Span) {
        let message = format!("`{op}` does not apply to `{}` and `{}`", self.show(a), self.show(b));
        let help = match op {
            "==" | "!=" => "values of these types can never be equal",
            "<" | "<=" | ">" | ">=" => {
                "only numbers have an order; strings and enums have `compareTo`"
            }
            "+" => "`+` adds two numbers, or joins a string and anything else",
            "-" | "*" | "/" | "%" => "both sides must be numbers",
            _ => "both sides must be integers",
        };
        self.error("bad-operands", span, message).help(help);
    }

    fn identity(&mut self, relation: Relation, a: Expr, b: Expr, span: Span) -> Expr {
        if let (Some(a), Some(b)) = (a.as_constant(), b.as_constant()) {
            return Expr::word(((a == b) == (relation == Relation::Eq)).into(), Ty::Boolean, span);
        }
        // Java shares the boxes of small longs. The runtime does so for all narrower types.
        if [a.ty, b.ty] == [Ty::Long.boxed(); 2] {
            let same = Expr::native(Native::AreEqual, vec![a, b], Ty::Boolean, span);
            return if relation == Relation::Eq { same } else { not(same) };
        }
        if a.ty == Ty::STRING && b.ty == Ty::STRING {
            let message =
                "this asks whether two strings are one object, not whether they read alike";
            self.warning("string-identity", span, message)
                .help("write `a.equals(b)`; only in a pattern does `==` compare contents");
        }
        compare(relation, a, b, span)
    }
}

fn relation(op: BinaryOp) -> Option<Relation> {
    Some(match op {
        BinaryOp::Eq => Relation::Eq,
        BinaryOp::Ne => Relation::Ne,
        BinaryOp::Lt => Relation::Lt,
        BinaryOp::Le => Relation::Le,
        BinaryOp::Gt => Relation::Gt,
        BinaryOp::Ge => Relation::Ge,
        _ => return None,
    })
}

pub(crate) fn not(operand: Expr) -> Expr {
    match operand.as_word() {
        Some(word) => Expr::word(word ^ 1, Ty::Boolean, operand.span),
        None => operand.apply(Unary::Not, Ty::Boolean),
    }
}

pub(crate) fn logical(decisive: bool, operands: [Expr; 2], span: Span) -> Expr {
    match operands.each_ref().map(Expr::as_word) {
        [Some(a), Some(b)] => Expr::word(if decisive { a | b } else { a & b }, Ty::Boolean, span),
        _ => {
            Expr::new(ExprKind::Logical { decisive, operands: operands.into() }, Ty::Boolean, span)
        }
    }
}

/// Computes with operands that have been promoted to `ty`.
pub(crate) fn arithmetic(op: BinaryOp, ty: Ty, a: Expr, b: Expr, span: Span) -> Expr {
    match a.as_word().zip(b.as_word()).and_then(|(a, b)| fold::arithmetic(op, ty, a, b)) {
        Some(word) => Expr::word(word, ty, span),
        None if a.is_hole() || b.is_hole() => Expr::hole(ty, span),
        None => Expr::new(ExprKind::Arithmetic(op, ty, [a, b].into()), ty, span),
    }
}

/// Compares operands that have been promoted to one type.
pub(crate) fn compare(relation: Relation, a: Expr, b: Expr, span: Span) -> Expr {
    let is_real = a.ty.is_real();
    if let (Some(a), Some(b)) = (a.as_word(), b.as_word()) {
        return Expr::word(fold::compare(relation, is_real, a, b).into(), Ty::Boolean, span);
    }
    let mut operands = Box::new([a, b]);
    let rising = match (operands[0].clocks, operands[1].clocks) {
        (1, 0) => mark_deadline(&mut operands[0]).map(|rises| usize::from(!rises)),
        (0, 1) => mark_deadline(&mut operands[1]).map(usize::from),
        _ => None,
    };
    Expr::new(ExprKind::Compare { relation, is_real, rising, operands }, Ty::Boolean, span)
}

/// If the one clock in `expr` is only added or subtracted, lets a timer stand in for polling it,
/// and tells whether the value rises with time.
fn mark_deadline(expr: &mut Expr) -> Option<bool> {
    match &mut expr.kind {
        ExprKind::Now { for_deadline } => {
            *for_deadline = true;
            Some(true)
        }
        ExprKind::Unary(
            Unary::Convert(Conversion::IntegerToDouble | Conversion::IntegerToFloat),
            operand,
        ) => mark_deadline(operand),
        ExprKind::Arithmetic(op @ (BinaryOp::Add | BinaryOp::Sub), _, operands) => {
            let side = usize::from(operands[0].clocks == 0);
            let is_subtracted = *op == BinaryOp::Sub && side == 1;
            mark_deadline(&mut operands[side]).map(|rises| rises != is_subtracted)
        }
        _ => None,
    }
}

fn concat(a: Expr, b: Expr, span: Span) -> Expr {
    let join = |a: &Expr, b: &Expr| {
        let (a, b) = (fold::text(a)?, fold::text(b)?);
        (a.len() + b.len() <= MAX_FOLDED_BYTES).then(|| Expr::text(&format!("{a}{b}"), span))
    };
    let piece = |it: Expr| match fold::text(&it) {
        Some(text) if it.ty.is_primitive() => Expr::text(&text, it.span),
        _ => boxed(it),
    };
    if a.is_hole() || b.is_hole() {
        return Expr::hole(Ty::STRING, span);
    }
    if let Some(joined) = join(&a, &b) {
        return joined;
    }
    let mut pieces = match a.kind {
        ExprKind::Call(Callee::Concat, pieces) if pieces.len() < MAX_PIECES => pieces,
        _ => vec![piece(a)],
    };
    let may_change = |it: &Expr| it.ty != Ty::STRING && !it.ty.unboxed().is_primitive();
    if b.mutates && pieces.iter().any(may_change) {
        pieces = vec![Expr::call(Callee::Concat, pieces, Ty::STRING, span)];
    }
    match pieces.last_mut().and_then(|last| Some((join(last, &b)?, last))) {
        Some((joined, last)) => *last = joined,
        None => pieces.push(piece(b)),
    }
    Expr::call(Callee::Concat, pieces, Ty::STRING, span)
}

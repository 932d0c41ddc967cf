//! Assignments, plain and compound.

use enabl_program::Span;
use enabl_syntax::ast::{self, BinaryOp};

use super::to_primitive;
use crate::{
    Usage,
    compiler::Compiler,
    hir::{Expr, ExprKind, Target},
    ty::Ty,
};

impl Compiler<'_> {
    pub(super) fn assign(&mut self, node: &ast::AssignExpr, span: Span) -> Option<Expr> {
        let Some((target, ty)) = self.target(node.target()) else {
            self.open_expr(node.value());
            return None;
        };
        let Some(op) = node.op()?.binary() else {
            let value = self.expr_as(node.value(), ty);
            return Some(Expr::new(ExprKind::Assign(target, value.into()), ty, span));
        };
        let operand = self.expr(node.value());
        let value = self.operate(op, Expr::new(ExprKind::Old, ty, span), operand, span);
        // Only a primitive target narrows the result.
        let value = match ty.is_numeric() && value.ty.is_numeric() {
            true => to_primitive(value, ty),
            false => self.coerce(value, ty),
        };
        Some(Expr::new(
            ExprKind::Update { target, value: value.into(), yields_old: false },
            ty,
            span,
        ))
    }

    /// `++` and `--`.
    pub(super) fn step_by_one(
        &mut self,
        operand: Option<ast::Expr>,
        op: BinaryOp,
        yields_old: bool,
        span: Span,
    ) -> Option<Expr> {
        let (target, ty) = self.target(operand)?;
        if !ty.unboxed().is_numeric() {
            self.expected("a number", &Expr::hole(ty, span));
            return None;
        }
        let (old, one) = (Expr::new(ExprKind::Old, ty, span), Expr::word(1, Ty::Int, span));
        let value = to_primitive(self.operate(op, old, one, span), ty.unboxed());
        let value = self.convert(value, ty).into();
        Some(Expr::new(ExprKind::Update { target, value, yields_old }, ty, span))
    }

    fn target(&mut self, mut node: Option<ast::Expr>) -> Option<(Target, Ty)> {
        while let Some(ast::Expr::Paren(inner)) = node {
            node = inner.expr();
        }
        let names_something =
            matches!(node, Some(ast::Expr::Name(_) | ast::Expr::Field(_) | ast::Expr::Index(_)));
        let Expr { kind, ty, span, .. } = self.expr(node);
        self.note_usage(span, Usage::Write);
        if let ExprKind::Read(Target::Field(fact, _), _) = &kind
            && let Some(class) = fact.ty.class()
        {
            self.check_writable(class, span);
        }
        let reason = match kind {
            _ if ty.is_unknown() => return None,
            ExprKind::Read(target, None) if names_something => return Some((target, ty)),
            ExprKind::Read(_, Some(reason)) if names_something => reason,
            ExprKind::Const(_) if names_something => "it is a constant",
            _ => "it is not a variable, a field or an array's element",
        };
        self.error("not-assignable", span, format!("this cannot be assigned: {reason}"));
        None
    }
}

//! Assignments, plain and compound.

use enabl_program::Span;
use enabl_syntax::ast::{self, BinaryOp};

use super::to_primitive;
use crate::{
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
        let value = self.updated(ty, op, operand, span).into();
        Some(Expr::new(ExprKind::Update { target, value, yields_old: false }, ty, span))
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
        let value = self.updated(ty, op, Expr::word(1, Ty::Int, span), span).into();
        Some(Expr::new(ExprKind::Update { target, value, yields_old }, ty, span))
    }

    /// The new value of a target of type `ty`, narrowed to fit.
    fn updated(&mut self, ty: Ty, op: BinaryOp, operand: Expr, span: Span) -> Expr {
        let value = self.operate(op, Expr::new(ExprKind::Old, ty, span), operand, span);
        if value.ty.is_numeric() {
            self.convert(to_primitive(value, ty.unboxed()), ty)
        } else {
            self.coerce(value, ty)
        }
    }

    fn target(&mut self, mut node: Option<ast::Expr>) -> Option<(Target, Ty)> {
        while let Some(ast::Expr::Paren(inner)) = node {
            node = inner.expr();
        }
        let names_something =
            matches!(node, Some(ast::Expr::Name(_) | ast::Expr::Field(_) | ast::Expr::Index(_)));
        let Expr { kind, ty, span, .. } = self.expr(node);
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

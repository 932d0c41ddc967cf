//! Picks the instructions that hold a constant operand themselves.

use enabl_program::{Op, Reg, Relation};
use enabl_syntax::ast::BinaryOp;

use crate::{
    hir::{Expr, ExprKind},
    ty::Ty,
};

/// An operation on `left` and the constant `right`.
pub(super) struct Fused<'a> {
    pub(super) op: fn(Reg, Reg, i32) -> Op,
    pub(super) left: &'a Expr,
    pub(super) right: i32,
}

impl<'a> Fused<'a> {
    pub(super) fn of(expr: &'a Expr) -> Option<Self> {
        let (ExprKind::Arithmetic(_, _, operands)
        | ExprKind::Compare { operands, is_real: false, rising: None, .. }) = &expr.kind
        else {
            return None;
        };
        let (left, right) = (&operands[0], i32::try_from(operands[1].as_word()? as i64).ok()?);
        macro_rules! fused {
            ($op:ident, $right:expr) => {
                Some(Self { op: |dst, a, b| Op::$op { dst, a, b }, left, right: $right })
            };
        }
        match expr.kind {
            ExprKind::Arithmetic(op, ty, _) => match (op, ty) {
                (BinaryOp::Add, Ty::Int) => fused!(AddIntConstant, right),
                (BinaryOp::Sub, Ty::Int) => fused!(AddIntConstant, right.wrapping_neg()),
                (BinaryOp::Mul, Ty::Int) => fused!(MulIntConstant, right),
                (BinaryOp::Rem, Ty::Int) if right > 0 => fused!(RemIntConstant, right),
                (BinaryOp::Add, Ty::Long) => fused!(AddLongConstant, right),
                (BinaryOp::Sub, Ty::Long) => fused!(AddLongConstant, right.checked_neg()?),
                (BinaryOp::Mul, Ty::Long) => fused!(MulLongConstant, right),
                (BinaryOp::Rem, Ty::Long) if right > 0 => fused!(RemLongConstant, right),
                _ => None,
            },
            ExprKind::Compare { relation, .. } => match relation {
                Relation::Eq => fused!(EqConstant, right),
                Relation::Ne => fused!(NeConstant, right),
                Relation::Lt => fused!(LtConstant, right),
                Relation::Le => fused!(LtConstant, right.checked_add(1)?),
                Relation::Gt => fused!(GtConstant, right),
                Relation::Ge => fused!(GtConstant, right.checked_sub(1)?),
            },
            _ => None,
        }
    }
}

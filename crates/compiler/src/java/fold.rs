//! Arithmetic on constants, with the results that it would have at run time.

use std::borrow::Cow;

use enabl_program::{Conversion, Relation, real_word};
use enabl_syntax::ast::BinaryOp;

use crate::{hir::Expr, ty::Ty};

/// Nothing for a division by zero, which must throw when it runs.
pub(super) fn arithmetic(op: BinaryOp, ty: Ty, a: u64, b: u64) -> Option<u64> {
    match ty {
        Ty::Double => real(op, a, b),
        Ty::Float => real(op, a, b).map(|it| Conversion::DoubleToFloat.apply(it)),
        Ty::Long => integer(op, 64, a as i64, b as i64),
        _ => integer(op, 32, a as i64, b as i64).map(|it| Conversion::ToInt.apply(it)),
    }
}

fn real(op: BinaryOp, a: u64, b: u64) -> Option<u64> {
    let (a, b) = (f64::from_bits(a), f64::from_bits(b));
    Some(real_word(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div => a / b,
        BinaryOp::Rem => a % b,
        _ => return None,
    }))
}

fn integer(op: BinaryOp, bits: u32, a: i64, b: i64) -> Option<u64> {
    let distance = b as u32 % bits;
    let result = match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Sub => a.wrapping_sub(b),
        BinaryOp::Mul => a.wrapping_mul(b),
        BinaryOp::Div if b != 0 => a.wrapping_div(b),
        BinaryOp::Rem if b != 0 => a.wrapping_rem(b),
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        BinaryOp::Shl => a << distance,
        BinaryOp::Shr => a >> distance,
        BinaryOp::Ushr => return Some((a as u64 & (u64::MAX >> (64 - bits))) >> distance),
        _ => return None,
    };
    Some(result as u64)
}

pub(super) fn compare(relation: Relation, is_real: bool, a: u64, b: u64) -> bool {
    let order = match is_real {
        true => f64::from_bits(a).partial_cmp(&f64::from_bits(b)),
        false => Some((a as i64).cmp(&(b as i64))),
    };
    order.map_or(relation == Relation::Ne, |order| match relation {
        Relation::Eq => order.is_eq(),
        Relation::Ne => order.is_ne(),
        Relation::Lt => order.is_lt(),
        Relation::Le => order.is_le(),
        Relation::Gt => order.is_gt(),
        Relation::Ge => order.is_ge(),
    })
}

/// How a constant prints. Floats and doubles are left to the runtime, which knows their format.
pub(super) fn text(expr: &Expr) -> Option<Cow<'_, str>> {
    let Some(word) = expr.as_word() else { return expr.as_text().map(Cow::from) };
    Some(Cow::from(match expr.ty {
        Ty::Boolean => (word != 0).to_string(),
        Ty::Char => char::from_u32(word as u32)?.to_string(),
        Ty::Float | Ty::Double => return None,
        _ => (word as i64).to_string(),
    }))
}

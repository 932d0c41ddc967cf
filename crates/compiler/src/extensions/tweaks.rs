//! Tweaks: variables that can be adjusted from outside.

use enabl_program::Tweak;
use enabl_syntax::ast;

use crate::{compiler::Compiler, hir::Expr, java::to_primitive, ty::Ty};

impl Compiler<'_> {
    /// Checks a tweak whose default has been converted to its type.
    pub(crate) fn tweak(&mut self, node: &ast::Tweak, default: &Expr) -> Tweak {
        let ty = default.ty;
        if ty.is_primitive() || ty == Ty::STRING || self.is_enum(ty) {
            self.require_constant(default, "a tweak's default");
        } else if let Some(written) = node.ty().filter(|_| !ty.is_unknown()) {
            self.error(
                "bad-tweak",
                self.span(&written),
                format!("`{}` cannot be tweaked", self.show(ty)),
            )
            .help("a tweak is a boolean, a number, a `String` or an enum");
        }
        Tweak { range: node.bounds().and_then(|bounds| self.tweak_range(&bounds, default)) }
    }

    fn tweak_range(&mut self, node: &ast::ValueRange, default: &Expr) -> Option<(f64, f64)> {
        let (ty, span) = (default.ty, self.span(node));
        if !ty.is_numeric() {
            if !ty.is_unknown() {
                self.error("bad-tweak", span, "only a number has a range").help("remove the range");
            }
            return None;
        }
        let (low, high) = self.constant_range(node, ty)?;
        if !(low..=high).contains(&as_f64(default)?) {
            self.error("out-of-range", default.span, "this default lies outside the tweak's range")
                .related(span, "the range");
        }
        Some((low, high))
    }

    /// The ends of `low .. high`, which must be constants of a number type, in order.
    pub(super) fn constant_range(&mut self, node: &ast::ValueRange, ty: Ty) -> Option<(f64, f64)> {
        let [low, high] = [node.low(), node.high()].map(|end| {
            let end = self.abl_value(end, ty);
            self.require_constant(&end, "the end of a range").and(as_f64(&end))
        });
        let (low, high) = (low?, high?);
        if low <= high {
            return Some((low, high));
        }
        self.error("out-of-range", self.span(node), "this range is empty")
            .help("write the lower end first");
        None
    }
}

fn as_f64(number: &Expr) -> Option<f64> {
    let copy = Expr::word(number.as_word()?, number.ty, number.span);
    to_primitive(copy, Ty::Double).as_word().map(f64::from_bits)
}

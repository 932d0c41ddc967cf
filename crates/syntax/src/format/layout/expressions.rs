//! Operators. A wrapped line starts with its operator.

use super::*;

impl Layout<'_> {
    /// `a + b - c`, with as many operands on each line as fit.
    pub(super) fn chain(&mut self, parts: &Parts) {
        let [left, operator, _] = parts else { return self.row(BinaryExpr, parts) };
        let is_comparison = spacing::is_comparison(operator.kind());
        self.part(left);
        self.group(if is_comparison { Fit::MoveOrHug } else { Fit::Break }, true, |it| {
            it.gap(Gap::Line);
            it.head_ends_here();
            it.row(BinaryExpr, &parts[1..]);
        });
    }

    /// `a ? b : c`. In a ladder of them, each `:` starts a line.
    pub(super) fn conditional(&mut self, parts: &Parts) {
        self.group(Fit::Break, true, |it| it.rungs(parts));
    }

    fn rungs(&mut self, parts: &Parts) {
        let [condition, _, _, _, otherwise] = parts else {
            return self.row(ConditionalExpr, parts);
        };
        self.part(condition);
        self.group(Fit::Break, false, |it| {
            it.gap(Gap::Line);
            it.row(ConditionalExpr, &parts[1..3]);
        });
        self.gap(Gap::Line);
        self.writer.token();
        self.gap(Gap::Space);
        match otherwise.as_node().filter(|it| it.kind() == ConditionalExpr) {
            Some(next) => self.rungs(&parts_of(next)),
            None => self.part(otherwise),
        }
    }
}

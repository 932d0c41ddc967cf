//! `prefer`: weights for the draw among equally specific behaviors.

use enabl_program::{BehaviorId, Preference};
use enabl_syntax::ast;

use crate::{compiler::Compiler, conditions::Role, ty::Ty};

impl Compiler<'_> {
    /// The precondition's registers must be in scope.
    pub(crate) fn define_preferences(&mut self, id: BehaviorId, clauses: &[ast::Clause]) {
        for clause in clauses {
            let ast::Clause::Prefer(node) = clause else { continue };
            let preference = self.scoped(|this| {
                let condition = node.test().map(|it| this.open_condition(Some(it), Role::Plain));
                // A behavior that loses the draw must leave nothing behind.
                condition.inspect(|&it| this.out.conditions[it].commits.clear());
                let weight = this.expr_as(node.weight(), Ty::Double);
                Preference { condition, weight: this.code_returning(weight), span: this.span(node) }
            });
            self.out.behaviors[id].preferences.push(preference);
        }
    }
}

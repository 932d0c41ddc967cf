//! `about`: what a behavior says of itself, for those who choose among goals.

use enabl_program::{Aspect, BehaviorId, Type};
use enabl_syntax::ast;

use crate::{compiler::Compiler, ty::Ty};

impl Compiler<'_> {
    /// The behavior's variables must be in scope.
    pub(crate) fn define_about(&mut self, id: BehaviorId, node: &ast::About) {
        let (mut aspects, mut seen) = (Vec::new(), Vec::new());
        for written in node.aspects() {
            let Some(name) = written.name() else { continue };
            let (span, names) = (self.span(&name), Aspect::ALL.map(|it| it.0));
            let Some(&(word, aspect)) = Aspect::ALL.iter().find(|it| it.0 == name.text()) else {
                let near = self.closest(name.text(), names);
                self.error(
                    "unknown-name",
                    span,
                    format!("`about` has no aspect `{}`", name.text()),
                )
                .suggest(near)
                .help(format!("it has {}", names.join(", ")));
                continue;
            };
            let ty = match aspect.ty() {
                Type::Boolean => Ty::Boolean,
                Type::Double => Ty::Double,
                _ => Ty::STRING,
            };
            let value = self.expr_as(written.value(), ty);
            let code = self.code_returning(value);
            let impurities = Vec::from_iter(self.impurity(code));
            self.report_impurities(
                "impure-aspect",
                impurities,
                "a character weighs goals that it never takes, so this may only read",
            );
            aspects.push((aspect, code));
            seen.push((format!("`{word}`"), span));
        }
        self.check_unique(seen);
        self.out.behaviors[id].about = Some(aspects);
    }
}

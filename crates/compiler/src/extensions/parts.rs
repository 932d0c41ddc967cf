//! `name: step`, which has another character perform the step.

use enabl_program::{ClassKind, EntityId, PART_OF, Place, Purpose, StepKind};
use enabl_syntax::ast::{self, AstNode};

use super::captures::Captures;
use crate::{
    behaviors::Owner,
    compiler::Compiler,
    hir::{Expr, Target},
    ty::Ty,
};

impl Compiler<'_> {
    /// The step is compiled once for each entity that could be asked to perform it.
    pub(crate) fn performer_step(
        &mut self,
        owner: &Owner,
        node: &ast::PerformerStep,
    ) -> Option<StepKind> {
        let (performer, step) = (self.expr(node.performer()), node.step()?);
        if self.can_skip_node(&step) {
            return None;
        }
        let span = self.span(&step);
        let Captures { parameters, positions } = self.captures([step.syntax()].into_iter());
        let mut parts = Vec::new();
        for entity in self.performers(&performer) {
            let part = self.parts.get(&(span, entity)).copied().or_else(|| {
                let steps = std::slice::from_ref(&step);
                self.for_entity(entity, |this| {
                    this.detach(owner, (PART_OF, Purpose::Part), &parameters, steps)
                })
            })?;
            self.parts.insert((span, entity), part);
            parts.push(part);
        }
        let copies = (positions.into_iter().zip(&parameters))
            .map(|(at, it)| Expr::read(Target::Place(Place::Local(at)), it.ty, span));
        let arguments = self.arguments_code(copies.collect());
        Some(StepKind::Perform { performer: self.code_returning(performer), arguments, parts })
    }

    fn performers(&mut self, performer: &Expr) -> Vec<EntityId> {
        match performer.ty.class().map(|it| &self.out.classes[it].kind) {
            Some(&ClassKind::Entity(entity)) => vec![entity],
            _ if performer.ty == Ty::CHARACTER => {
                let entities = self.entities.iter().skip(1);
                let able = entities
                    .filter(|(_, it)| self.home().is_none_or(|home| it.modules.contains(&home)));
                able.map(|(id, _)| id).collect()
            }
            _ => {
                if let Some(error) = self.expected("a character", performer) {
                    error.help("only a character has a tree to perform a step in");
                }
                Vec::new()
            }
        }
    }
}

//! What need not be compiled when a tool asks about one part of the source.

use enabl_program::{EntityId, Span};
use enabl_syntax::{SyntaxKind, ast::AstNode};

use super::Errand;
use crate::{
    compiler::{Compiler, span_in},
    declare::Items,
};

impl Compiler<'_> {
    pub(crate) fn can_skip(&self, span: Span) -> bool {
        match self.errand {
            Errand::Complete(_, offers) if !offers.borrow().is_empty() => true,
            errand => errand.focus().is_some_and(|it| !overlaps(it, span)),
        }
    }

    pub(crate) fn can_skip_node(&self, node: &impl AstNode) -> bool {
        self.can_skip(self.span(node))
    }

    /// The only entity that matters, if there is just one.
    pub(crate) fn entity_in_focus(&self, items: &Items) -> Option<EntityId> {
        let focus = self.errand.focus()?;
        let entity = items.entities.iter().find(|it| {
            let Span { file, start, end } = span_in(it.file, it.node.range());
            file == focus.file && start <= focus.start && focus.end <= end
        })?;
        let members = entity.node.syntax().children();
        let mut nodes = members
            .filter(|it| overlaps(focus, span_in(entity.file, it.text_range())))
            .flat_map(|it| it.descendants());
        // These two can mean what only another entity declares.
        let is_own =
            |it: SyntaxKind| !matches!(it, SyntaxKind::PerformerStep | SyntaxKind::Occasion);
        nodes.all(|it| is_own(it.kind())).then_some(entity.id)
    }
}

fn overlaps(a: Span, b: Span) -> bool {
    a.file == b.file && a.start < b.end && b.start < a.end
}

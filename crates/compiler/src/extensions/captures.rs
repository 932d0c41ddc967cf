//! Steps that run apart from their behavior, and so get copies of its variables.

use enabl_program::{GoalId, Place, Purpose};
use enabl_syntax::{SyntaxKind, SyntaxNode, ast};
use rustc_hash::FxHashSet;

use crate::{behaviors::Owner, compiler::Compiler, declare::Parameter};

/// Why a captured variable cannot be assigned.
pub(super) const COPY: &str = "here it is a copy of the behavior's variable";

/// The variables that a step mentions, as parameters, and their positions in the frame.
#[derive(Default)]
pub(super) struct Captures {
    pub(super) parameters: Vec<Parameter>,
    pub(super) positions: Vec<u16>,
}

impl Compiler<'_> {
    pub(super) fn captures<'n>(&mut self, nodes: impl Iterator<Item = &'n SyntaxNode>) -> Captures {
        let mut words: FxHashSet<_> = nodes.flat_map(mentioned_words).collect();
        let mut captures = Captures::default();
        // The innermost of two namesakes comes last.
        for (name, it) in self.scope.behavior_variables.iter().rev() {
            if let (true, Place::Local(position)) = (words.remove(name), it.home) {
                let (name, ty, span) = (name.clone(), it.ty, it.span);
                captures.parameters.insert(0, Parameter { name, ty, span, is_final: true });
                captures.positions.insert(0, position);
            }
        }
        self.check_parameter_count(&captures.parameters);
        captures
    }

    /// Makes a behavior of some steps, in the current entity and a fresh scope.
    pub(super) fn detach(
        &mut self,
        origin: &Owner,
        (title, purpose): (&str, Purpose),
        parameters: &[Parameter],
        steps: &[ast::Step],
    ) -> Option<GoalId> {
        let first = steps.first()?;
        let name = format!("{title}{}", origin.name.rsplit('.').next().unwrap_or_default());
        let (id, goal) = self.add_hidden(&name, purpose, parameters, Some(first), self.span(first));
        self.out.behaviors[id].level = self.out.behaviors[origin.id].level;
        self.enter(self.scope.file, self.scope.runner, |this| {
            this.open_frame(id, parameters, Some(COPY));
            let mut owner = Owner { overrides: origin.overrides.clone(), ..Owner::new(id, &name) };
            this.add_steps(&mut owner, id, steps.iter().cloned());
            this.close_frame(id);
        });
        Some(goal)
    }
}

/// The names in a node, and the words of its spoken lines, which may insert a variable.
fn mentioned_words(node: &SyntaxNode) -> Vec<String> {
    let mut words = Vec::new();
    for token in node.descendants_with_tokens().filter_map(|it| it.into_token()) {
        let is_line =
            || token.parent_ancestors().nth(1).is_some_and(|it| it.kind() == SyntaxKind::LineExpr);
        if token.kind() == SyntaxKind::Ident {
            words.push(token.text().to_owned());
        } else if token.kind() == SyntaxKind::StringLit && is_line() {
            words.extend(token.text().split(['{', '}', '.']).map(|it| it.trim().to_owned()));
        }
    }
    words
}

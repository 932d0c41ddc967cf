//! `setup` outside a scene or a behavior: code that a character runs before anything else.

use enabl_program::{Priority, StepKind};
use enabl_syntax::ast;

use crate::{behaviors::plain_step, compiler::Compiler, declare::Members};

/// Above all that an author or the library has.
const FIRST: i16 = 32_700;

impl Compiler<'_> {
    /// The modules' come first, then the top level's, and then the entity's own.
    pub(crate) fn define_setups(&mut self, members: &Members) {
        let mut setups = Vec::from_iter(members.iter().filter_map(|it| match &it.node {
            ast::Member::Setup(node) => Some((it.file, node)),
            _ => None,
        }));
        setups.sort_by_key(|&(file, node)| self.layer(file, node));
        let root = self.out.entities[self.repertoire.entity].root;
        for (priority, (file, node)) in (0..=FIRST).rev().zip(setups) {
            self.enter(file, self.scope.runner, |this| {
                if !this.can_skip_node(node) {
                    let kind = StepKind::Mental(this.block_code(node.body()));
                    let mut step = plain_step(root, kind, this.header(node));
                    step.priority = Priority::Fixed(priority);
                    this.add_to_root(step);
                }
            });
        }
    }
}

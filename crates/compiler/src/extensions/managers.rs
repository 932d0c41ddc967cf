//! A module's `manager`, which runs in every character that uses the module.

use enabl_program::{BehaviorKind, GoalId, MANAGER, Purpose, Span, Step, StepKind};
use enabl_syntax::ast;

use crate::{
    behaviors::{Owner, plain_step},
    compiler::Compiler,
    declare::Members,
};

impl Compiler<'_> {
    pub(crate) fn define_managers(&mut self, members: &Members) {
        let mut seen = Vec::new();
        for member in members {
            let ast::Member::Manager(node) = &member.node else { continue };
            self.enter(member.file, self.scope.runner, |this| {
                if this.can_skip_node(node) {
                    return;
                }
                let span = this.header(node);
                seen.push((format!("the manager of `{}`", this.module_name(member.file)), span));
                let (id, goal) = this.add_hidden(MANAGER, Purpose::Manager, &[], None, span);
                this.out.behaviors[id].kind = BehaviorKind::Collection;
                this.define_block(&mut Owner::new(id, MANAGER), id, node.body());
                this.close_frame(id);
                this.start_at_root(goal, span);
            });
        }
        self.check_unique(seen);
    }

    /// Adds a goal without arguments to the current entity's initial tree.
    pub(super) fn start_at_root(&mut self, goal: GoalId, span: Span) {
        let root = self.out.entities[self.repertoire.entity].root;
        self.add_to_root(plain_step(root, StepKind::Goal { goal, arguments: None }, span));
    }

    pub(super) fn add_to_root(&mut self, step: Step) {
        let root = &mut self.out.behaviors[step.behavior];
        root.steps.push(self.out.steps.push(step));
        root.needed += 1;
    }
}

//! What a directed goal would do to those that the character is at.

use enabl_program::{BehaviorKind, Purpose, StepId, Sway};

use super::Motive;
use crate::{
    machine::Machine,
    store::{Flags, NodeId, Ref},
};

impl Machine<'_> {
    /// Names a goal under way that it conflicts with, or whose context condition it could break.
    pub(super) fn contradicted_by(&self, goal: Ref, sway: &Sway) -> Option<String> {
        let (program, state, name) = (self.program, &*self.state, self.view().text(goal));
        let own =
            self.view().activities(self.context.who).into_iter().filter(|it| it.1 == Motive::Own);
        let mut around = own.flat_map(|it| state.lineage(it.0).skip(1).chain(state.subtree(it.0)));
        around.find_map(|id| {
            let node = &state.nodes[id];
            if node.is(Flags::BEHAVIOR) {
                let behavior = &program.behaviors[node.behavior()];
                let test =
                    behavior.context_condition.filter(|_| program.is_declared(node.behavior()))?;
                let clause = program.locate(sway.upsets(program, test)?);
                return Some(format!(
                    "{}, whose context condition it could break ({clause})",
                    self.task(id).title
                ));
            }
            let names = || {
                sway.steps
                    .iter()
                    .filter_map(|&it| program.conflict_name(&program.steps[it]))
                    .chain(name)
            };
            let conflicts = node.child.is_some()
                && self.analysis.rivals[node.step()]
                    .iter()
                    .any(|rival| names().any(|it| it == rival));
            conflicts.then(|| {
                format!("{}, with which it is in a declared conflict", self.task(id).title)
            })
        })
    }

    /// Names a step that the character's activity has yet to finish, and whose precondition it could undo.
    pub(super) fn undone_by(&self, sway: &Sway) -> Option<String> {
        let (program, activity) = (self.program, self.own_activity()?);
        let node = &self.state.nodes[activity];
        let behavior = &program.behaviors[node.behavior()];
        let done = if behavior.kind == BehaviorKind::Sequential {
            node.progress as usize
        } else {
            usize::MAX
        };
        let mut pending = Vec::from_iter(behavior.steps.iter().skip(done).rev().copied());
        while let Some(step) = pending.pop() {
            let kind = &program.steps[step].kind;
            let gates = kind.goal().map(|it| program.gates_of(it)).unwrap_or_default();
            if let Some(clause) = gates.into_iter().find_map(|it| sway.upsets(program, it)) {
                let name = enabl_program::goal_title(program.conflict_name(&program.steps[step])?);
                return Some(format!(
                    "the step {name} of {} ({})",
                    self.task(activity).title,
                    program.locate(clause)
                ));
            }
            let wrapping = kind
                .goal()
                .and_then(|it| program.stand_for(it))
                .filter(|&it| program.behaviors[it].purpose == Purpose::Wrapping);
            let inner = kind.blocks().into_iter().flatten().chain(wrapping);
            pending.extend(
                inner
                    .flat_map(|it| program.behaviors[it].steps.iter().rev().copied())
                    .collect::<Vec<StepId>>(),
            );
        }
        None
    }

    /// What the character is at of its own accord.
    pub(super) fn own_activity(&self) -> Option<NodeId> {
        self.view()
            .foremost_activity(self.context.who)
            .filter(|it| it.1 == Motive::Own)
            .map(|it| it.0)
    }
}

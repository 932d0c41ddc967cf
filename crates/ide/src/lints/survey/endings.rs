//! Which behaviors never end by themselves.

use enabl_program::*;

use super::Survey;

impl Survey<'_> {
    /// Whether a condition, a timeout, a race or a teammate can end a behavior before its steps do.
    pub(in crate::lints) fn is_watched(&self, behavior: &Behavior) -> bool {
        let is_race = behavior.kind != BehaviorKind::Sequential
            && (behavior.needed as usize) < self.counted(behavior).count();
        is_race
            || !behavior.team.is_empty()
            || behavior.context_condition.is_some()
            || behavior.success_condition.is_some()
    }

    fn counted(&self, behavior: &Behavior) -> impl Iterator<Item = StepId> {
        let is_counted =
            |it: &StepId| !self.program.steps[*it].modifiers.intersects(Modifiers::UNCOUNTED);
        behavior.steps.iter().copied().filter(is_counted)
    }

    /// A step that keeps the behavior from ever succeeding.
    pub(in crate::lints) fn endless_step(&self, id: BehaviorId) -> Option<StepId> {
        let behavior = &self.program.behaviors[id];
        let step = self.counted(behavior).find(|&it| self.step_never_ends(it));
        step.filter(|_| !self.is_watched(behavior))
    }

    fn never_ends(&self, id: BehaviorId) -> bool {
        self.endless.behavior(id, || self.endless_step(id).is_some())
    }

    fn step_never_ends(&self, id: StepId) -> bool {
        let step = &self.program.steps[id];
        match step.kind {
            StepKind::Spawn { .. } => false,
            _ if step.modifiers.contains(Modifiers::PERSISTENT) => true,
            _ if step.success_test.is_some() => false,
            StepKind::Wait => true,
            StepKind::Block(block) => self.never_ends(block),
            StepKind::If { test, then, .. } => {
                let round = &self.program.behaviors[then];
                round.purpose == Purpose::Round && self.is_always_true(test)
            }
            StepKind::Goal { goal, .. } => self.endless.goal(goal, || {
                let goal = &self.program.goals[goal];
                !goal.joint && goal.candidates.iter().all(|&it| self.never_ends(it))
            }),
            _ => false,
        }
    }

    fn is_always_true(&self, test: ConditionId) -> bool {
        self.program.conditions[test].clauses.iter().all(|it| {
            matches!(it.kind, ClauseKind::Test(code)
                if matches!(*self.program.code[code].ops, [Op::Int { value: 1, .. }, Op::Return { .. }, ..]))
        })
    }
}

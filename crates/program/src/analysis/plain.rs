//! Finds the steps and behaviors that nothing watches, and that so behave like function calls.

use super::Analysis;
use crate::{
    Behavior, BehaviorId, BehaviorKind, Definitions, Modifiers, Priority, Purpose, Step, StepId,
    StepKind, Table,
};

/// The most candidates that a plain goal can have: its failures fit one word.
const MAX_CANDIDATES: usize = 32;

impl Analysis {
    pub(super) fn find_plain_steps(&self, program: &Definitions) -> Table<StepId, bool> {
        let is_plain = |(id, step): (StepId, &Step)| {
            let runs_at_once = match step.kind {
                StepKind::Mental(_) | StepKind::Succeed | StepKind::Fail => true,
                StepKind::Goal { goal, .. } => {
                    let goal = &program.goals[goal];
                    // Whether a wrap-on applies depends on the nodes above it.
                    let wraps = |&it: &BehaviorId| {
                        matches!(program.behaviors[it].purpose, Purpose::WrapOn(_))
                    };
                    !goal.joint
                        && goal.candidates.len() <= MAX_CANDIDATES
                        && !goal.candidates.iter().any(wraps)
                }
                _ => false,
            };
            runs_at_once
                && step.priority == Priority::Relative(0)
                && (step.modifiers - Modifiers::IGNORE_FAILURE - Modifiers::TEAM_NEEDED).is_empty()
                && step.success_test.is_none()
                && step.post.is_none()
                && self.rivals[id].is_empty()
        };
        program.steps.iter().map(is_plain).collect()
    }

    pub(super) fn find_plain_behaviors(&self, program: &Definitions) -> Table<BehaviorId, bool> {
        let is_plain = |(id, behavior): (BehaviorId, &Behavior)| {
            let entity = &program.entities[behavior.entity];
            behavior.kind == BehaviorKind::Sequential
                && behavior.steps.first().is_some_and(|&first| self.plain_steps[first])
                && behavior.context_condition.or(behavior.success_condition).is_none()
                && behavior.entry.is_none()
                && behavior.purpose == Purpose::Written
                && !behavior.is_extended()
                && !(behavior.atomic || self.reflects || self.frame_escapes[id])
                && entity.sensors.is_empty()
                && entity.cycle_call.is_none()
        };
        program.behaviors.iter().map(is_plain).collect()
    }
}

//! What wrap-ons need beyond the goals and blocks that the compiler makes of them.

use enabl_program::{BehaviorId, GoalId, Position, Purpose, WrapOn};

use super::Eligible;
use crate::{
    Outcome,
    fault::Run,
    machine::{Machine, Registers},
    store::{Flags, NodeId},
};

impl Machine<'_> {
    /// Whether the running step lies below a wrap-on that keeps this one from applying. Below one,
    /// its target is not wrapped again, but an `instead of` hands on to those after it.
    pub(crate) fn is_shielded(&self, wrap_on: WrapOn) -> bool {
        let above = self.context.node.into_iter().flat_map(|it| self.state.lineage(it));
        let mut behaviors =
            above.map(|it| &self.state.nodes[it]).filter(|it| it.is(Flags::BEHAVIOR));
        behaviors.any(|node| match self.program.behaviors[node.behavior()].purpose {
            Purpose::WrapOn(outer) if outer.target == wrap_on.target => {
                [outer.position, wrap_on.position] != [Position::Instead; 2]
                    || outer.rank >= wrap_on.rank
            }
            _ => false,
        })
    }

    /// Takes an `instead of` if it applies, or else the step that it would replace.
    pub(super) fn replace(
        &mut self,
        step: NodeId,
        goal: GoalId,
        otherwise: BehaviorId,
        registers: &mut Registers,
    ) -> Run<Option<Outcome>> {
        let eligible = Eligible { step: Some(step), ..Eligible::default() };
        let behavior = match self.select(goal, eligible, registers)? {
            Some(position) => self.program.goals[goal].candidates[position as usize],
            None => otherwise,
        };
        if behavior != otherwise && self.is_observed() {
            self.trace_replacement(step, behavior);
        }
        // Both count as the first candidate, as the failure of either is the step's.
        self.adopt(step, behavior, 0, registers).map(|()| None)
    }
}

//! Says why steps are left out: by an `if`, a `choose`, or a test that holds already.

use std::sync::Arc;

use enabl_program::{BehaviorId, ConditionId, Purpose, RuleId};

use super::{Detour, DetourKind, Reason, Score, Task};
use crate::{
    machine::Machine,
    store::{Flags, NodeId},
};

impl Machine<'_> {
    fn detour(&mut self, node: NodeId, kind: DetourKind) {
        let detour = Detour { task: self.task(node), kind };
        self.give_reason(self.state.nodes[node].owner, Reason::Detour(Arc::new(detour)));
    }

    /// An `if` has just run its test.
    #[cold]
    pub(crate) fn trace_if(&mut self, step: NodeId, test: ConditionId) {
        let Some(probe) = self.finding(test).filter(|_| self.observer().explains) else { return };
        let owner = self.view().behavior_of(step);
        if self.program.behaviors[owner].purpose == Purpose::Counting && !probe.holds {
            return self.detour(step, DetourKind::Counted);
        }
        let verdict = (!probe.holds).then(|| self.verdict(test, owner, probe).into());
        let test = self.site_of(self.program.conditions[test].span);
        self.detour(step, DetourKind::If { test, verdict });
    }

    /// An `instead of` takes a step's place.
    #[cold]
    pub(crate) fn trace_replacement(&mut self, step: NodeId, by: BehaviorId) {
        let by = Task { title: self.labelled(by, String::new()), ..self.behavior_task(by, &[]) };
        self.detour(step, DetourKind::Replaced { by });
    }

    /// A success test or success condition holds.
    pub(super) fn trace_met(&mut self, id: NodeId, test: ConditionId) {
        let node = &self.state.nodes[id];
        let has_begun =
            node.child.is_some() || node.failed != 0 || node.is(Flags::RUNNING | Flags::WAITS);
        if self.observer().explains && (node.is(Flags::BEHAVIOR) || !has_begun) {
            let test = self.site_of(self.program.conditions[test].span);
            self.detour(id, DetourKind::Met { test });
        }
    }

    /// A `choose` has scored its options, and its policy has left some of them.
    #[cold]
    pub(crate) fn trace_scores(
        &mut self,
        step: NodeId,
        policy: &[RuleId],
        [options, left]: [&[NodeId]; 2],
        chosen: Option<NodeId>,
    ) {
        let score = |&option: &NodeId| Score {
            goal: self.task(option),
            score: left
                .contains(&option)
                .then(|| self.state.extra(option).map_or(0, |it| it.score)),
            is_chosen: chosen == Some(option),
        };
        let options = options.iter().map(score).collect();
        let policy = policy.iter().map(|&it| self.program.rules[it].name.clone()).collect();
        self.detour(step, DetourKind::Choose { policy, options });
    }
}

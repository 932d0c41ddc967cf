//! Says how each of a goal's behaviors fared.

use std::sync::Arc;

use enabl_program::{BehaviorId, GoalId, Purpose};

use super::{CauseKind, Contender, Reason, Selection, Standing, Task, TaskKind};
use crate::{Alert, AlertKind, EventKind, machine::Machine, tree::Eligible};

/// The winner's position among the candidates, and whether an order made it so.
type Winner = Option<(u32, bool)>;

impl Machine<'_> {
    pub(crate) fn forget_findings(&mut self) {
        self.observer_mut().findings.clear();
        self.observer_mut().weights.clear();
    }

    /// Reports a selection, whose preconditions have left their findings.
    #[cold]
    pub(crate) fn trace_selection(
        &mut self,
        id: GoalId,
        eligible: Eligible<'_>,
        arguments: &[u64],
        winner: Winner,
    ) {
        let (goal, who, cause) = (&self.program.goals[id], self.context.who, self.cause());
        let task = Task {
            kind: TaskKind::Goal,
            name: goal.name.clone(),
            title: self.call_title(&goal.name, arguments, &goal.parameters),
            site: self.site_of(self.site()),
        };
        let candidates = (0..).zip(&goal.candidates).map(|(position, &behavior)| Contender {
            weight: self.observer_mut().weights.remove(&behavior),
            standing: match winner {
                Some((won, forced)) if won == position => self.win(behavior, arguments, forced),
                _ if self.has_failed(eligible, position) => {
                    let failure = |goal| self.observer().failures.get(&(goal, behavior)).cloned();
                    Standing::Spent(eligible.step.and_then(failure))
                }
                _ => {
                    let winner =
                        winner.map(|(won, forced)| (goal.candidates[won as usize], forced));
                    self.loss(behavior, arguments, winner, eligible.team.is_some())
                }
            },
            behavior: self.behavior_task(behavior, arguments),
            specificity: self.program.behaviors[behavior].specificity,
        });
        let candidates = candidates.collect();
        let is_wrap_on = goal
            .candidates
            .first()
            .is_some_and(|&it| matches!(self.program.behaviors[it].purpose, Purpose::WrapOn(_)));
        let bid = eligible.step.filter(|_| !is_wrap_on).and_then(|it| self.bid_for(it));
        let selection = Arc::new(Selection { goal: task, candidates, is_wrap_on, bid, cause });
        for (contender, &behavior) in selection.candidates.iter().zip(&goal.candidates) {
            if let Some(winner) = selection.winner().filter(|_| self.is_watched(behavior)) {
                self.alert_if_passed_over(contender, winner);
            }
        }
        self.observer_mut().selection = Some((who, self.context.node, Arc::clone(&selection)));
        self.give_reason(who, Reason::Choice(selection));
    }

    fn win(&mut self, behavior: BehaviorId, arguments: &[u64], forced: bool) -> Standing {
        let own = self.context.node.filter(|&it| self.state.nodes[it].owner == self.context.who);
        if let (Some(goal), Some(precondition)) =
            (own, self.program.behaviors[behavior].precondition)
            && let Some(probe) = self.finding(precondition).filter(|probe| probe.holds)
        {
            let kind = CauseKind::Chose(self.behavior_task(behavior, arguments).title);
            let span = self.program.conditions[precondition].span;
            self.decide(goal, kind, span, self.deciding_change(&probe));
        }
        if forced { Standing::Forced } else { Standing::Chosen }
    }

    fn loss(
        &mut self,
        id: BehaviorId,
        arguments: &[u64],
        winner: Option<(BehaviorId, bool)>,
        needs_team: bool,
    ) -> Standing {
        let behavior = &self.program.behaviors[id];
        if matches!(behavior.purpose, Purpose::WrapOn(it) if self.is_shielded(it)) {
            return Standing::Shielded;
        }
        // The search stops at the most specific that applies, but an author asks about the rest too.
        if let Some(precondition) = behavior.precondition
            && let Some(probe) =
                self.finding(precondition).or_else(|| self.try_out(precondition, arguments))
            && !probe.holds
        {
            return Standing::Unmet(self.verdict(precondition, id, probe).into());
        }
        let margin = |winner| self.program.behaviors[winner].specificity.cmp(&behavior.specificity);
        match winner {
            Some((_, true)) => Standing::Overruled,
            Some((winner, _)) if margin(winner).is_gt() => Standing::Outranked,
            Some((winner, _)) if margin(winner).is_eq() => Standing::LostDraw,
            _ if needs_team => Standing::OtherTeam,
            _ => Standing::Untested,
        }
    }

    fn alert_if_passed_over(&mut self, loser: &Contender, winner: &Contender) {
        let rule = match loser.standing {
            Standing::Outranked => "which is more specific",
            Standing::LostDraw => "which won the draw",
            Standing::Overruled => "which was forced",
            _ => return,
        };
        let (who, by) = (self.context.who, &winner.behavior);
        let message = format!(
            "{} passed over {} for {} ({}), {rule}",
            self.name_of(who),
            loser.behavior.title,
            by.title,
            by.site
        );
        let (span, stack) = (loser.behavior.site.span, self.stack(self.context.node));
        let alert = Alert { kind: AlertKind::Interrupted, message, span, stack };
        self.emit(who, EventKind::Alert(Box::new(alert)));
    }
}

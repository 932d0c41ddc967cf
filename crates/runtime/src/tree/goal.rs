//! Chooses a behavior for a goal.

use enabl_program::{BehaviorId, Candidate, Gate, GoalId, Place, Purpose, Reg};
use smallvec::SmallVec;

use crate::{
    Alternatives, Order, OrderKind, Outcome,
    fault::Run,
    machine::{Machine, Registers},
    store::{CharacterId, NodeId},
};

/// Which of a goal's behaviors may be chosen, besides that their precondition must hold.
#[derive(Clone, Copy, Default)]
pub(crate) struct Eligible<'t> {
    /// Not those that have failed for this step.
    pub(crate) step: Option<NodeId>,
    /// Nor those that have a bit here, for a step that has no node.
    pub(crate) failed: u32,
    /// Only those with exactly this team.
    pub(crate) team: Option<&'t [CharacterId]>,
}

impl Machine<'_> {
    /// Gives a goal step a behavior, with the arguments in the registers. It fails if there is none.
    #[inline]
    pub(super) fn pursue(
        &mut self,
        step: NodeId,
        goal: GoalId,
        registers: &mut Registers,
    ) -> Run<Option<Outcome>> {
        let definition = &self.program.goals[goal];
        if definition.joint {
            return self.pursue_jointly(step, goal, registers);
        }
        let eligible = Eligible { step: Some(step), ..Eligible::default() };
        let Some(position) = self.select(goal, eligible, registers)? else {
            return Ok(Some(Outcome::Failed));
        };
        let behavior = definition.candidates[position as usize];
        if self.can_sprint(step, behavior) {
            self.sprint(step, behavior, position, registers);
        } else {
            self.adopt(step, behavior, position, registers)?;
        }
        Ok(None)
    }

    /// Picks one of the most specific applicable behaviors, and returns its position among the
    /// goal's candidates. Its bindings are left in the registers.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        goal: GoalId,
        eligible: Eligible<'_>,
        registers: &mut Registers,
    ) -> Run<Option<u32>> {
        if self.is_observed() || !self.state.orders.is_empty() {
            return self.select_closely(goal, eligible, registers);
        }
        self.select_freely(goal, eligible, registers)
    }

    /// Selects with regard to orders, and to whoever wants to know why.
    #[cold]
    fn select_closely(
        &mut self,
        goal: GoalId,
        eligible: Eligible<'_>,
        registers: &mut Registers,
    ) -> Run<Option<u32>> {
        let arguments = registers.0[..self.program.goals[goal].parameters.len()].to_vec();
        if self.is_observed() {
            self.forget_findings();
        }
        let winner = self.obey_order(goal, eligible, registers).and_then(|forced| match forced {
            Some(position) => Ok(Some((position, true))),
            None => Ok(self.select_freely(goal, eligible, registers)?.map(|it| (it, false))),
        });
        if self.is_observed() {
            self.trace_selection(goal, eligible, &arguments, *winner.as_ref().unwrap_or(&None));
        }
        Ok(winner?.map(|(position, _)| position))
    }

    /// Uses up the oldest order that this goal can obey, and returns its behavior's position.
    fn obey_order(
        &mut self,
        goal: GoalId,
        eligible: Eligible<'_>,
        registers: &mut Registers,
    ) -> Run<Option<u32>> {
        let (program, candidates) = (self.program, &self.analysis.candidates[goal]);
        for at in 0..self.state.orders.len() {
            let Order { who, kind: OrderKind::Choose(name) } = &self.state.orders[at] else {
                continue;
            };
            let named =
                |(_, it): &(u32, &Candidate)| *program.behaviors[it.behavior].name == **name;
            let found = (0..).zip(candidates).find(named).filter(|_| *who == self.context.who);
            let Some((position, candidate)) = found else { continue };
            let precondition = program.behaviors[candidate.behavior].precondition;
            let binds = precondition.is_some_and(|it| !program.conditions[it].commits.is_empty());
            let gate = if binds { candidate.gate } else { Gate::Open };
            if self.applies(&Candidate { gate, ..*candidate }, position, eligible, registers)? {
                self.state.orders.remove(at);
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn select_freely(
        &mut self,
        goal: GoalId,
        eligible: Eligible<'_>,
        registers: &mut Registers,
    ) -> Run<Option<u32>> {
        let candidates = &self.analysis.candidates[goal];
        for (position, candidate) in (0..).zip(candidates) {
            if !self.applies(candidate, position, eligible, registers)? {
                continue;
            }
            if candidate.rivals == 0 {
                return Ok(Some(position));
            }
            let rivals = &candidates[position as usize..][..=candidate.rivals as usize];
            return self.select_among(rivals, position, eligible, registers).map(Some);
        }
        Ok(None)
    }

    /// Chooses among an applicable candidate, at the position `first`, and its equals that apply too.
    fn select_among(
        &mut self,
        candidates: &[Candidate],
        first: u32,
        eligible: Eligible<'_>,
        registers: &mut Registers,
    ) -> Run<u32> {
        let mut behaviors = SmallVec::<[BehaviorId; 8]>::new();
        // Each applicable behavior's position, and where its bindings start in `bindings`.
        let mut applicable = SmallVec::<[(u32, usize); 8]>::new();
        let mut bindings = SmallVec::<[u64; 16]>::new();
        let program = self.program;
        let commits = |id: BehaviorId| -> &[(Reg, Place)] {
            program.behaviors[id].precondition.map_or(&[], |it| &program.conditions[it].commits)
        };
        let best = program.behaviors[candidates[0].behavior].specificity;
        for (position, candidate) in (first..).zip(candidates) {
            let id = candidate.behavior;
            let applies =
                position == first || self.applies(candidate, position, eligible, registers)?;
            if applies && program.behaviors[id].specificity == best {
                behaviors.push(id);
                applicable.push((position, bindings.len()));
                bindings.extend(commits(id).iter().map(|&(register, _)| registers[register]));
            }
        }
        let restore = |registers: &mut Registers, at: usize| {
            let words = &bindings[applicable[at].1..];
            for (&(register, _), &word) in commits(behaviors[at]).iter().zip(words) {
                registers[register] = word;
            }
        };
        let chosen = if behaviors.len() == 1 {
            0
        } else if behaviors.iter().all(|&it| program.behaviors[it].preferences.is_empty()) {
            self.draw(Alternatives::Behaviors(&behaviors)) as usize
        } else {
            let weights = (0..behaviors.len()).map(|at| {
                restore(registers, at);
                self.weigh(behaviors[at], registers)
            });
            let weights = weights.collect::<Run<Vec<_>>>()?;
            self.draw_by_weight(&behaviors, &weights)
        };
        restore(registers, chosen);
        Ok(applicable[chosen].0)
    }

    #[inline(always)]
    pub(crate) fn applies(
        &mut self,
        candidate: &Candidate,
        position: u32,
        eligible: Eligible<'_>,
        registers: &mut Registers,
    ) -> Run<bool> {
        if self.has_failed(eligible, position) {
            return Ok(false);
        }
        let holds = match candidate.gate {
            Gate::Open => true,
            Gate::Test(code) if !self.is_scrutinised() => self.run(code, registers)? != 0,
            Gate::Test(_) | Gate::Search => {
                self.precondition_holds(candidate.behavior, registers)?
            }
        };
        match eligible.team.filter(|_| holds) {
            Some(team) => {
                let own = self.team_of(&self.program.behaviors[candidate.behavior], registers)?;
                Ok(own.is_some_and(|own| own == team))
            }
            None => Ok(holds),
        }
    }

    #[inline(always)]
    pub(crate) fn has_failed(&self, eligible: Eligible<'_>, position: u32) -> bool {
        eligible.failed.unbounded_shr(position) & 1 == 1
            || eligible.step.is_some_and(|step| self.state.has_failed(step, position))
    }

    fn precondition_holds(&mut self, behavior: BehaviorId, registers: &mut Registers) -> Run<bool> {
        let behavior = &self.program.behaviors[behavior];
        if matches!(behavior.purpose, Purpose::WrapOn(it) if self.is_shielded(it)) {
            return Ok(false);
        }
        let Some(precondition) = behavior.precondition else { return Ok(true) };
        self.sense_for(precondition);
        self.holds(precondition, registers)
    }
}

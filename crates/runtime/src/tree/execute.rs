//! What each kind of step does on its turn.

use enabl_program::{BehaviorId, StepKind};

use crate::{
    Account, Outcome,
    fault::Run,
    machine::Machine,
    store::{Arguments, CharacterId, Flags, NodeId, View},
};

impl Machine<'_> {
    /// Executes one ready step, and returns whether there was one.
    #[inline]
    pub(crate) fn execute_next(
        &mut self,
        who: CharacterId,
        heed: &mut impl FnMut(View<'_>, NodeId),
    ) -> bool {
        let Some(step) = self.take_next_step(who) else { return false };
        heed(self.view(), step);
        if self.is_metered() {
            let account = Account::Step(self.state.nodes[step].step());
            self.metering(account, |machine| machine.take_turn(step));
        } else {
            self.take_turn(step);
        }
        true
    }

    #[inline(always)]
    pub(super) fn take_turn(&mut self, step: NodeId) {
        match self.execute(step) {
            Ok(None) => {}
            Ok(Some(outcome)) => self.end_step(step, outcome),
            Err(fault) => {
                self.report(fault);
                self.end_step(step, Outcome::Failed);
            }
        }
    }

    /// Returns the step's outcome, if it has one already.
    #[inline]
    fn execute(&mut self, step: NodeId) -> Run<Option<Outcome>> {
        let node = &self.state.nodes[step];
        let (flags, definition) = (node.flags, &self.program.steps[node.step()]);
        if let Some(call) = self.program.entities[self.program.entity_of(definition)].cycle_call {
            self.outside_round(|machine| machine.call(call, &[]))?;
        }
        let spawns =
            matches!(definition.kind, StepKind::Spawn { .. }) && !flags.contains(Flags::SPAWNED);
        if flags.contains(Flags::CONTENDS) && self.yields_to_rival(step) {
            return Ok(None);
        }
        match definition.kind {
            StepKind::Spawn { goal, arguments, at } if spawns => {
                self.spawn_goal(step, goal, arguments, at).map(|()| None)
            }
            StepKind::Goal { goal, arguments } => self.with_registers(|machine, registers| {
                arguments.map(|code| machine.run(code, registers)).transpose()?;
                machine.pursue(step, goal, registers)
            }),
            StepKind::Spawn { goal, .. } | StepKind::Given(goal) => {
                self.with_registers(|machine, registers| {
                    registers.load(machine.state.extra(step).map_or(&[], |extra| &extra.arguments));
                    machine.pursue(step, goal, registers)
                })
            }
            StepKind::Act { act, arguments, .. } => {
                let arguments =
                    self.arguments(arguments, self.program.acts[act].parameters.len())?;
                if flags.contains(Flags::CONTENDS) {
                    self.suspend_lesser_rivals(step);
                }
                // Its arguments may have ended it, and it may just have suspended its own ancestor.
                let node = &self.state.nodes[step];
                if node.is(Flags::IN_TREE) && !node.is(Flags::SUSPENDED | Flags::READY) {
                    self.start_act(step, act, Arguments::from_slice(&arguments));
                }
                Ok(None)
            }
            StepKind::Mental(code) => self.call(code, &[]).map(|_| Some(Outcome::Succeeded)),
            StepKind::RunRules { ref rules, ref memories } => {
                self.run_rule_step(rules, memories).map(|()| Some(Outcome::Succeeded))
            }
            StepKind::Succeed => Ok(Some(Outcome::Succeeded)),
            StepKind::Fail => Ok(Some(Outcome::Failed)),
            StepKind::Wait | StepKind::Deliberate(_) => Ok(None),
            StepKind::Perform { performer, arguments, ref parts } => {
                self.delegate(step, performer, arguments, parts)
            }

            // The rest are goals with a single behavior, so they fail once that has.
            _ if self.state.has_failed(step, 0) => Ok(Some(Outcome::Failed)),
            StepKind::Block(block) => self.run_block(step, block),
            StepKind::Instead { goal, arguments, otherwise } => {
                self.with_registers(|machine, registers| {
                    arguments.map(|code| machine.run(code, registers)).transpose()?;
                    machine.replace(step, goal, otherwise, registers)
                })
            }
            StepKind::If { test, then, otherwise } => {
                let holds =
                    self.with_registers(|machine, registers| machine.test(test, registers))?;
                if self.is_observed() {
                    self.trace_if(step, test);
                }
                match if holds { Some(then) } else { otherwise } {
                    Some(branch) => self.run_block(step, branch),
                    None => Ok(Some(Outcome::Succeeded)),
                }
            }
            StepKind::Choose { ref policy, options } => {
                self.choose_goal(step, policy, options).map(|()| None)
            }
            StepKind::ExecuteParallel { ref memories, body } => {
                self.execute_memories(step, memories, body).map(|()| None)
            }
        }
    }

    fn run_block(&mut self, step: NodeId, block: BehaviorId) -> Run<Option<Outcome>> {
        self.with_registers(|machine, registers| machine.adopt(step, block, 0, registers))
            .map(|()| None)
    }
}

//! Runs plain behaviors like function calls, without making nodes for them.
//!
//! While one step outranks all others and nothing wakes, the next cycles are known in advance. A
//! *sprint* takes them on a light stack, and turns what is left of that stack into nodes as soon as
//! anything else could happen. The state is then exactly what single cycles would have left, down
//! to the counters; the tests compare the two.

use enabl_program::{BehaviorId, Modifiers, StepKind};

use super::Eligible;
use crate::{
    MAX_TREE_DEPTH, MAX_TREE_SIZE, Outcome,
    fault::Run,
    machine::{Machine, Registers},
    store::{CharacterId, Flags, NodeId, Slots},
};

/// How many calls deep a sprint goes.
const MAX_CALLS: usize = 1024;

/// A sequential behavior with its current step.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Call {
    behavior: BehaviorId,
    /// Its position among its goal's candidates.
    position: u32,
    frame: Slots,
    serial: u32,
    progress: u32,
    step_serial: u32,
    /// The candidates that have failed for the current step.
    failed: u32,
}

/// Why a sprint stops.
enum Stop {
    /// The innermost step is ready, and must wait for the scheduler.
    Paused,
    /// The innermost step has chosen a behavior that is not plain.
    Chose(BehaviorId, u32),
    /// The goal that it started from has succeeded.
    Succeeded,
}

impl Machine<'_> {
    #[inline]
    pub(super) fn can_sprint(&self, goal: NodeId, behavior: BehaviorId) -> bool {
        if !(self.sprints && self.analysis.plain_behaviors[behavior]) {
            return false;
        }
        let goal = &self.state.nodes[goal];
        let character = &self.state.characters[goal.owner];
        !goal.is(Flags::ATOMIC | Flags::CONTENDS)
            && character.ready.last().is_none_or(|rival| rival.rank < goal.priority.into())
            && usize::from(goal.depth) + MAX_CALLS < MAX_TREE_DEPTH.into()
            && character.tree_size + 2 * (MAX_CALLS as u32) < MAX_TREE_SIZE
    }

    /// Gives a goal a plain behavior, and runs on from there for as long as it can.
    pub(super) fn sprint(
        &mut self,
        goal: NodeId,
        behavior: BehaviorId,
        position: u32,
        registers: &mut Registers,
    ) {
        self.state.remember(goal);
        let mut calls = std::mem::take(&mut self.scratch.calls);
        let stop = self.run_calls(goal, &mut calls, (behavior, position), registers);
        let step = calls.drain(..).fold(goal, |goal, call| self.make_nodes(goal, call));
        self.scratch.calls = calls;
        self.context = self.context_of(step);
        let stopped = stop.and_then(|stop| {
            match stop {
                Stop::Paused => self.refresh(step),
                Stop::Chose(behavior, position) => {
                    self.adopt(step, behavior, position, registers)?
                }
                Stop::Succeeded => self.end_step(step, Outcome::Succeeded),
            }
            Ok(())
        });
        if self.or_report(stopped).is_none() {
            self.end_step(step, Outcome::Failed);
        }
    }

    fn run_calls(
        &mut self,
        base: NodeId,
        calls: &mut Vec<Call>,
        (behavior, position): (BehaviorId, u32),
        registers: &mut Registers,
    ) -> Run<Stop> {
        let (program, analysis, who) = (self.program, self.analysis, self.context.who);
        let rivals = self.state.characters[who].ready.len();
        calls.push(self.begin_call(behavior, position, registers)?);
        while let Some(&call) = calls.last() {
            let id = program.behaviors[call.behavior].steps[call.progress as usize];
            if !(analysis.plain_steps[id]
                && self.is_undisturbed(who, rivals)
                && self.begin_next_cycle(who))
            {
                break;
            }
            (self.context.frame, self.context.step) = (call.frame, Some(id));
            let step = &program.steps[id];
            let succeeded = match step.kind {
                StepKind::Goal { goal, arguments } => {
                    arguments.map(|code| self.run(code, registers)).transpose()?;
                    let eligible = Eligible { failed: call.failed, ..Eligible::default() };
                    if let Some(position) = self.select(goal, eligible, registers)? {
                        let behavior = program.goals[goal].candidates[position as usize];
                        if !analysis.plain_behaviors[behavior] || calls.len() == MAX_CALLS {
                            return Ok(Stop::Chose(behavior, position));
                        }
                        calls.push(self.begin_call(behavior, position, registers)?);
                        continue;
                    }
                    false
                }
                StepKind::Mental(code) => self.run(code, registers).map(|_| true)?,
                ref kind => matches!(kind, StepKind::Succeed),
            };
            if succeeded || step.modifiers.contains(Modifiers::IGNORE_FAILURE) {
                if self.return_from_step(calls) {
                    return Ok(Stop::Succeeded);
                }
            } else {
                self.end_call(calls);
                match calls.last_mut() {
                    Some(caller) => caller.failed |= 1 << call.position,
                    None => self.state.record_failure(base, call.position),
                }
            }
        }
        Ok(Stop::Paused)
    }

    /// Whether the scheduler would have nothing else to see to.
    #[inline(always)]
    fn is_undisturbed(&self, who: CharacterId, rivals: usize) -> bool {
        let character = &self.state.characters[who];
        character.ready.len() == rivals
            && character.stale.is_empty()
            && !character.has_transients
            && !self.state.awake.contains(CharacterId::WORLD)
            && self.state.garbage.allowance >= 0
    }

    #[inline(always)]
    fn begin_call(
        &mut self,
        behavior: BehaviorId,
        position: u32,
        registers: &mut Registers,
    ) -> Run<Call> {
        let (definition, who) = (&self.program.behaviors[behavior], self.context.who);
        let frame = self.state.slots.allocate(who.shard(), definition.variables.len());
        let serial = self.state.next_serial(who);
        if let Err(fault) = self.fill_frame(definition, frame, registers) {
            self.state.slots.free(frame, definition.variables.len(), &mut self.state.topics);
            return Err(fault);
        }
        let step_serial = self.state.next_serial(who);
        Ok(Call { behavior, position, frame, serial, progress: 0, step_serial, failed: 0 })
    }

    /// Moves on from a step that has succeeded. Returns whether that ends the outermost call.
    #[inline(always)]
    fn return_from_step(&mut self, calls: &mut Vec<Call>) -> bool {
        while let Some(call) = calls.last_mut() {
            call.progress += 1;
            if (call.progress as usize) < self.program.behaviors[call.behavior].steps.len() {
                (call.step_serial, call.failed) = (self.state.next_serial(self.context.who), 0);
                return false;
            }
            self.end_call(calls);
        }
        true
    }

    #[inline(always)]
    fn end_call(&mut self, calls: &mut Vec<Call>) {
        if let Some(call) = calls.pop() {
            let length = self.program.behaviors[call.behavior].variables.len();
            self.state.slots.free(call.frame, length, &mut self.state.topics);
        }
    }

    /// Puts a call into the tree under its goal, and returns its current step, not yet ready.
    fn make_nodes(&mut self, goal: NodeId, call: Call) -> NodeId {
        let who = self.context.who;
        let rewind = |machine: &mut Self, serial: u32| {
            std::mem::replace(
                &mut machine.state.characters[who].counters.nodes,
                serial.wrapping_sub(1),
            )
        };
        let latest = rewind(self, call.serial);
        let behavior = self.add_behavior(call.behavior, Some(goal), call.frame);
        let node = &mut self.state.nodes[behavior];
        (node.failed, node.progress) = (call.position, call.progress);
        rewind(self, call.step_serial);
        let step = self.add_step(
            behavior,
            self.program.behaviors[call.behavior].steps[call.progress as usize],
        );
        self.state.nodes[step].failed = call.failed;
        if self.state.nodes[step].is(Flags::READY) {
            self.state.make_unready(step);
        }
        self.state.characters[who].counters.nodes = latest;
        step
    }
}

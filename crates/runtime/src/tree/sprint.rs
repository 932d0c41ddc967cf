//! Runs plain behaviors like function calls, without making nodes for them.
//!
//! While one step outranks all others and nothing wakes, the next cycles are known in advance. A
//! *sprint* takes them on a light stack, and turns what is left of that stack into nodes as soon as
//! anything else could happen. The state is then exactly what single cycles would have left, down
//! to the counters; the tests compare the two.

use enabl_program::{BehaviorId, Modifiers, StepId, StepKind};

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
    step: StepId,
    variables: u32,
    /// Its position among its goal's candidates.
    position: u32,
    frame: Slots,
    serial: u32,
    progress: u32,
    step_serial: u32,
    /// The candidates that have failed for the current step.
    failed: u32,
}

/// The stack, and the character's counters while it runs.
struct Sprint {
    calls: Vec<Call>,
    serial: u32,
    spent: u64,
}

impl Sprint {
    #[inline(always)]
    fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }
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
            && character.stale.is_empty()
            && !character.has_transients
            && !self.state.awake.contains(CharacterId::WORLD)
            && character.ready.last().is_none_or(|rival| rival.rank < goal.priority.into())
            && usize::from(goal.depth) + 2 * MAX_CALLS < MAX_TREE_DEPTH.into()
            && character.tree_size + 2 * (MAX_CALLS as u32) < MAX_TREE_SIZE
    }

    /// Gives a goal a plain behavior, and runs on from there for as long as it can.
    #[inline(never)]
    pub(super) fn sprint(
        &mut self,
        goal: NodeId,
        behavior: BehaviorId,
        position: u32,
        registers: &mut Registers,
    ) {
        self.state.remember(goal);
        self.state.awake.stirred = false;
        let who = self.context.who;
        let counters = &self.state.characters[who].counters;
        let calls = std::mem::take(&mut self.scratch.calls);
        let mut sprint = Sprint { calls, serial: counters.nodes, spent: counters.spent };
        let stop = (self.begin_call(&mut sprint, behavior, position, registers))
            .and_then(|()| self.run_calls(goal, &mut sprint, registers));
        let step = sprint.calls.drain(..).fold(goal, |goal, call| self.make_nodes(goal, call));
        self.scratch.calls = sprint.calls;
        let counters = &mut self.state.characters[who].counters;
        (counters.nodes, counters.spent) = (sprint.serial, sprint.spent);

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

    #[inline(always)]
    fn run_calls(
        &mut self,
        base: NodeId,
        sprint: &mut Sprint,
        registers: &mut Registers,
    ) -> Run<Stop> {
        let (program, analysis) = (self.program, self.analysis);
        while let Some(&Call { step: id, frame, failed, position, .. }) = sprint.calls.last() {
            let disturbed = self.state.awake.stirred || self.state.garbage.allowance < 0;
            if disturbed || !analysis.plain_steps[id] || !self.begin_next_cycle(&mut sprint.spent) {
                break;
            }
            (self.context.frame, self.context.step) = (frame, Some(id));
            let step = &program.steps[id];
            let succeeded = match step.kind {
                StepKind::Goal { goal, arguments } => {
                    arguments.map(|code| self.run(code, registers)).transpose()?;
                    let eligible = Eligible { failed, ..Eligible::default() };
                    if let Some(position) = self.select(goal, eligible, registers)? {
                        let behavior = analysis.candidates[goal][position as usize].behavior;
                        if !analysis.plain_behaviors[behavior] || sprint.calls.len() == MAX_CALLS {
                            return Ok(Stop::Chose(behavior, position));
                        }
                        self.begin_call(sprint, behavior, position, registers)?;
                        continue;
                    }
                    false
                }
                StepKind::Mental(code) => self.run(code, registers).map(|_| true)?,
                ref kind => matches!(kind, StepKind::Succeed),
            };
            if !succeeded && !step.modifiers.contains(Modifiers::IGNORE_FAILURE) {
                self.end_call(sprint);
                match sprint.calls.last_mut() {
                    Some(caller) => caller.failed |= 1 << position,
                    None => self.state.record_failure(base, position),
                }
            } else if self.return_from_step(sprint) {
                return Ok(Stop::Succeeded);
            }
        }
        Ok(Stop::Paused)
    }

    #[inline(always)]
    fn begin_call(
        &mut self,
        sprint: &mut Sprint,
        behavior: BehaviorId,
        position: u32,
        registers: &mut Registers,
    ) -> Run<()> {
        let definition = &self.program.behaviors[behavior];
        let frame = self.state.slots.allocate(self.context.who.shard(), definition.variables.len());
        self.record_choice(self.context.who, behavior);
        let serial = sprint.next_serial();
        if let Err(fault) = self.fill_frame(definition, frame, registers) {
            self.state.slots.free(frame, definition.variables.len(), &mut self.state.topics);
            return Err(fault);
        }
        let step_serial = sprint.next_serial();
        sprint.calls.push(Call {
            behavior,
            step: definition.steps[0],
            variables: definition.variables.len() as u32,
            position,
            frame,
            serial,
            progress: 0,
            step_serial,
            failed: 0,
        });
        Ok(())
    }

    /// Moves on from a step that has succeeded. Returns whether that ends the outermost call.
    #[inline(always)]
    fn return_from_step(&mut self, sprint: &mut Sprint) -> bool {
        while let Some(call) = sprint.calls.last_mut() {
            call.progress += 1;
            let steps = &self.program.behaviors[call.behavior].steps;
            if let Some(&next) = steps.get(call.progress as usize) {
                sprint.serial = sprint.serial.wrapping_add(1);
                (call.step, call.step_serial, call.failed) = (next, sprint.serial, 0);
                return false;
            }
            self.end_call(sprint);
        }
        true
    }

    #[inline(always)]
    fn end_call(&mut self, sprint: &mut Sprint) {
        if let Some(call) = sprint.calls.pop() {
            self.state.slots.free(call.frame, call.variables as usize, &mut self.state.topics);
        }
    }

    /// Puts a call into the tree under its goal, and returns its current step, not yet ready.
    fn make_nodes(&mut self, goal: NodeId, call: Call) -> NodeId {
        let who = self.context.who;
        self.state.characters[who].counters.nodes = call.serial.wrapping_sub(1);
        let behavior = self.add_behavior(call.behavior, Some(goal), call.frame);
        let node = &mut self.state.nodes[behavior];
        (node.failed, node.progress) = (call.position, call.progress);

        self.state.characters[who].counters.nodes = call.step_serial.wrapping_sub(1);
        let step = self.add_step(behavior, call.step);
        self.state.nodes[step].failed = call.failed;
        if self.state.nodes[step].is(Flags::READY) {
            self.state.make_unready(step);
        }
        step
    }
}

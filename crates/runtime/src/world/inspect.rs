//! Looking into a world, and having it say why. None of this changes the run.

use std::sync::Arc;

use enabl_program::{BehaviorId, ConditionId, Program, Purpose, Type};
use serde::Serialize;

use super::World;
use crate::{
    CharacterId, Halt, NoHost, Nominee, Pursuit, Task, Value, Verdict, WorldError,
    explain::Observer,
    machine::Machine,
    store::{Flags, NodeId},
};

/// A behavior or step in a character's tree.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Branch {
    /// How many behaviors and steps are above it.
    pub depth: usize,
    /// What it is.
    pub task: Task,
    /// Its priority.
    pub priority: i16,
    /// What it is doing.
    pub activity: Activity,
    /// The tick since which a step has been so, or at which a behavior was chosen or began to wait
    /// for a resource.
    pub since: u64,
}

/// What a [`Branch`] is doing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activity {
    /// It is under way: an act, a behavior, or a goal that has one.
    Running,
    /// It is waiting for its turn.
    Ready,
    /// It is a `wait`, or a joint goal that waits for its team.
    Waiting,
    /// It is persistent, and will try again when something that it read changes.
    Asleep,
    /// It is held by this, and will go on from where it is.
    Suspended(Option<Box<Halt>>),
}

/// A step that waits for its success test, or a bare `wait`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Wait {
    /// The step.
    pub step: Branch,
    /// The behaviors above it, innermost first.
    pub goals: Vec<Pursuit>,
    /// Whether it has a success test at all.
    pub has_test: bool,
    /// Why that does not hold. For a test that draws a number or asks the host, this is the last
    /// result, which only a world that [explains](World::explain) has.
    pub verdict: Option<Verdict>,
    /// The behaviors above it whose success condition would end it, and why that does not hold.
    pub conditions: Vec<(Task, Verdict)>,
    /// The tick at which a `timeout` around it ends it.
    pub timeout: Option<u64>,
}

impl World {
    /// Turns on or off the [`Reason`](crate::EventKind::Reason) events. Causes reach back only to
    /// when they were turned on, so see [`Setup::explain`](crate::Setup::explain).
    pub fn explain(&mut self, on: bool) {
        self.instruct_observer(|it| it.explains = on);
    }

    /// Sets the behaviors whose being aborted, suspended or passed over raises an `interrupted`
    /// alert. Forks and reloads keep them; saves do not.
    pub fn watch(&mut self, behaviors: &[BehaviorId]) -> Result<(), WorldError> {
        let name = |&id| Some(self.program.behaviors.get(id)?.name.clone());
        let names = behaviors.iter().map(name).collect::<Option<_>>().ok_or(WorldError::Foreign)?;
        self.instruct_observer(|it| it.watched = names);
        Ok(())
    }

    /// There is one only while it has something to do.
    fn instruct_observer(&mut self, instruct: impl FnOnce(&mut Observer)) {
        let mut observer = self.scratch.observer.get_mut().map(std::mem::take).unwrap_or_default();
        instruct(&mut observer);
        self.scratch
            .observer
            .set(Some(observer).filter(|it| it.explains || !it.watched.is_empty()));
    }

    /// Raises a `hang` alert for each wait that would get one if its patience ran out now. It is
    /// for the end of a run that is [waiting](crate::Status::Waiting).
    pub fn raise_pending_hangs(&mut self) {
        let (last_tick, told) = (self.now().saturating_sub(1), self.scratch.events.len());
        self.look(|machine| machine.raise_pending_hangs());
        self.scratch.events[told..].iter_mut().for_each(|event| event.tick = last_tick);
    }

    /// A character's tree from the root down, parents before children.
    pub fn tree(&mut self, who: CharacterId) -> Result<Vec<Branch>, WorldError> {
        self.require_present(who)?;
        Ok(self.look(|machine| machine.branches(who).into_iter().map(|(_, it)| it).collect()))
    }

    /// The steps of a character that wait, and what for.
    pub fn waits(&mut self, who: CharacterId) -> Result<Vec<Wait>, WorldError> {
        self.require_present(who)?;
        Ok(self.observed_fork().look(|machine| {
            let branches = machine.branches(who);
            branches.into_iter().filter_map(|(node, step)| machine.wait(node, step)).collect()
        }))
    }

    /// A character's nominations, and why each would propose nothing in a round that was held now.
    pub fn nominations(&mut self, who: CharacterId) -> Result<Vec<Nominee>, WorldError> {
        self.require_present(who)?;
        Ok(self.observed_fork().look(|machine| machine.try_nominations(who)))
    }

    /// Whether a condition holds now for a character, or for the world. `program` is the world's
    /// own or one that only adds to it, as the compiler makes for a query. It is tested on a
    /// fork, with stand-ins for the host. An `Err` is the message of its error.
    pub fn holds(
        &mut self,
        who: CharacterId,
        program: &Arc<Program>,
        condition: ConditionId,
    ) -> Result<Result<bool, String>, WorldError> {
        self.require_query(who, program, condition)?;
        Ok(self.fork().for_query(program).look(|machine| {
            machine.enter_character(who);
            let holds = machine.holds_with(condition, &[]);
            holds.map_err(|fault| machine.fault_message(fault.0.cause))
        }))
    }

    /// Why a pure condition does not [hold](Self::holds), if it does not.
    pub fn why_not(
        &mut self,
        who: CharacterId,
        program: &Arc<Program>,
        condition: ConditionId,
    ) -> Result<Option<Verdict>, WorldError> {
        self.require_query(who, program, condition)?;
        Ok(self.observed_fork().for_query(program).look(|machine| {
            machine.enter_character(who);
            machine.refute(condition)
        }))
    }

    /// Whether an input could give this value where the program wants that type.
    pub fn accepts(&mut self, value: &Value, ty: Type) -> Result<(), WorldError> {
        if matches!(ty, Type::Ref(class) if self.program.classes.get(class).is_none()) {
            return Err(WorldError::Foreign);
        }
        self.fork().look(|machine| machine.import(value, ty).map(drop))
    }

    /// To keep an index, a fork must copy its heap. That costs more than scanning this many WMEs.
    pub(super) fn for_query(mut self, program: &Arc<Program>) -> Self {
        (self.program, self.scratch.scan_allowance) = (Arc::clone(program), 4096);
        self
    }

    fn require_query(
        &self,
        who: CharacterId,
        program: &Program,
        condition: ConditionId,
    ) -> Result<(), WorldError> {
        self.require_present(who)?;
        let extends = self.is_extended_by(program);
        program.conditions.get(condition).filter(|_| extends).map(drop).ok_or(WorldError::Foreign)
    }

    pub(super) fn is_extended_by(&self, program: &Program) -> bool {
        let own = &self.program;
        program.steps.len() == own.steps.len()
            && program.behaviors.len() == own.behaviors.len()
            && program.classes.len() >= own.classes.len()
            && program.texts.len() >= own.texts.len()
    }

    pub(super) fn observed_fork(&mut self) -> Self {
        let mut fork = self.fork();
        fork.explain(true);
        fork
    }

    /// Runs something of which no system and no recording hears.
    pub(super) fn look<T>(&mut self, run: impl FnOnce(&mut Machine<'_>) -> T) -> T {
        let (journal, all_heard) =
            (self.scratch.journal.take(), self.heard == self.scratch.events.len());
        let mut host = NoHost;
        let mut machine =
            Machine::new(&self.program, &mut self.state, &mut self.scratch, &mut host);
        machine.systems = &mut self.systems;
        let result = run(&mut machine);
        self.scratch.journal = journal;
        if all_heard {
            self.heard = self.scratch.events.len();
        }
        result
    }
}

impl Machine<'_> {
    fn branches(&self, who: CharacterId) -> Vec<(NodeId, Branch)> {
        let state = &*self.state;
        let mut path = Vec::new();
        let describe = |id: NodeId| {
            let node = &state.nodes[id];
            path.truncate(
                path.iter().rposition(|&it| Some(it) == node.parent).map_or(0, |it| it + 1),
            );
            // A behavior's goal counts its wait for a resource.
            let waiter = node.parent.filter(|&it| state.awaits_resource(it).is_some());
            let (depth, priority, since) =
                (path.len(), node.priority, state.since(waiter.unwrap_or(id)));
            path.push(id);
            (
                id,
                Branch { depth, task: self.task(id), priority, activity: self.activity(id), since },
            )
        };
        state.nodes_of(who).map(describe).collect()
    }

    pub(super) fn activity(&self, id: NodeId) -> Activity {
        match &self.state.nodes[id] {
            it if it.is(Flags::SUSPENDED) => {
                Activity::Suspended(self.holder(id, false).map(Box::new))
            }
            it if it.is(Flags::ASLEEP) => Activity::Asleep,
            it if it.is(Flags::WAITS | Flags::THROUGH) => Activity::Waiting,
            it if it.is(Flags::READY) => Activity::Ready,
            _ => Activity::Running,
        }
    }

    fn wait(&mut self, id: NodeId, step: Branch) -> Option<Wait> {
        let node = self.state.nodes[id];
        let has_test = node.is(Flags::WATCHED);
        let owner = self.program.frame_owner(self.view().behavior_of(id));
        let is_written = self.program.behaviors[owner].purpose != Purpose::Volition;
        (is_written && !node.is(Flags::BEHAVIOR) && node.is(Flags::WAITS | Flags::WATCHED)).then(
            || Wait {
                step,
                goals: self.pursuits(id),
                has_test,
                verdict: self.waiting_for(id),
                conditions: self.conditions_above(id),
                timeout: self.timeout_around(id),
            },
        )
    }

    fn conditions_above(&mut self, step: NodeId) -> Vec<(Task, Verdict)> {
        let state = &*self.state;
        let above: Vec<_> =
            state.lineage(step).filter(|&it| state.nodes[it].is(Flags::BEHAVIOR)).collect();
        above
            .into_iter()
            .filter_map(|it| self.waiting_for(it).map(|why| (self.task(it), why)))
            .collect()
    }
}

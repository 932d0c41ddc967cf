//! Runs a program on a state. A [`Machine`] lasts for one call into the world, and holds nothing
//! that matters between two decision cycles.

mod acts;
mod apart;
mod barrier;
mod budget;
mod candidates;
mod cast;
mod convert;
mod facts;
mod fields;
mod heap;
mod listener;
mod matcher;
mod rota;
mod rounds;
mod rules;
mod schedule;
mod sensors;
mod sequel;
mod sieves;
mod stand_in;
mod vm;
mod watch;

use std::collections::VecDeque;

use enabl_program::{ActId, Analysis, CodeId, ModuleId, Program, REGISTERS, Span, StepId};
use rand_core::Rng;

pub(crate) use self::{
    apart::Write, budget::RESTING, cast::Override, convert::primitive, facts::Wake,
    matcher::Matched, sequel::Entrance,
};
use self::{listener::Listener, matcher::Scope};
use crate::{
    Alternatives, Choice, Event, EventKind, FUEL_PER_STEP, Host, Outcome, RunError, System,
    explain::Observer,
    fault::{Cause, Fault, Run},
    image::Collector,
    record::Journal,
    store::{Arguments, CharacterId, Flags, NodeId, Read, Ref, Slots, State, View, Watcher, Words},
    tree::{Call, Departure, Findings},
    world::{Meter, Survey},
};

pub(crate) struct Machine<'a> {
    pub(crate) program: &'a Program,
    pub(crate) analysis: &'a Analysis,
    pub(crate) state: &'a mut State,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) host: &'a mut dyn Host,
    pub(crate) systems: &'a mut [Box<dyn System>],
    pub(crate) context: Context,
    /// Whether several cycles may be run as one.
    pub(crate) sprints: bool,
    /// The fuel that a step starts with, which is also a character's for a whole tick.
    budget: u64,
    /// How many more loop rounds, calls and matches the current step may take.
    fuel: u64,
    /// How many more WMEs the current step may look at. It depends on the indexes, so unlike fuel
    /// it is only a guard against a freeze, and never charged to the budget.
    probes: u64,
    /// Whether reads go to [`Scratch::reads`].
    noting: bool,
    /// Where those of a waiting condition begin. They are wanted whatever happens to the round.
    watching: Option<usize>,
    /// Whose that condition is, and the frame that it has.
    watched: (CharacterId, Slots),
    /// Whether the waiting condition that is running has changed something.
    has_written: bool,
    /// Whether it has compared the clock with a time that is yet to come.
    pub(crate) has_deadline: bool,
    /// The innermost round that the reads in [`Scratch::reads`] belong to.
    round: Option<NodeId>,
}

/// On whose behalf code runs.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Context {
    pub(crate) who: CharacterId,
    pub(crate) variables: Slots,
    pub(crate) frame: Slots,
    /// The step or behavior whose code it is.
    pub(crate) node: Option<NodeId>,
    /// In a sprint, the step below that node whose code it is.
    pub(crate) step: Option<StepId>,
}

/// Buffers that outlive a [`Machine`] only to save allocating them again, the outbox, and those
/// who listen.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) events: Vec<Event>,
    pub(crate) tracing: bool,
    /// Whether a system is running. What it does happens again on replay, and is not recorded.
    pub(crate) in_system: bool,
    pub(crate) journal: Option<Box<Journal>>,
    /// The end of a recording that a restored save has broken off.
    pub(crate) last_lines: String,
    pub(crate) observer: Listener<Observer>,
    pub(crate) survey: Listener<Survey>,
    pub(crate) meter: Listener<Meter>,
    /// Whether code has run that may tell one character or tick from another, or that may reach a
    /// WME without a pattern. What it leads to cannot become a [crowd](crate::Crowd)'s habit.
    pub(crate) is_peculiar: bool,
    /// How many cycles of this tick have been run one by one.
    pub(crate) cycle: u32,
    /// How many more WMEs may be scanned rather than have an index built for them.
    pub(crate) scan_allowance: usize,
    pub(crate) aftermath: VecDeque<Consequence>,
    /// The nodes whose causes for suspension have changed.
    pub(crate) unsettled: Vec<NodeId>,
    pub(crate) rivals: Vec<NodeId>,
    pub(crate) alternatives: Vec<StepId>,
    pub(crate) overdue: Vec<NodeId>,
    /// The stack of a sprint.
    pub(crate) calls: Vec<Call>,
    pub(crate) findings: Findings,
    pub(crate) collector: Collector,

    reads: Vec<Read>,
    /// The candidates of the searches under way that may change them.
    snapshots: Vec<Ref>,
    places: Vec<u32>,
    woken: Vec<Watcher>,
    /// Where a string is put together.
    pub(crate) text: String,
    registers: Vec<Registers>,
}

/// What follows from a change to a tree, and waits for the end of the cycle because it runs code
/// or changes another tree.
#[derive(Debug)]
pub(crate) enum Consequence {
    StandInStarts { who: CharacterId, number: u32 },
    StandInAborted { who: CharacterId, step: StepId, arguments: Arguments },
    TeamEnded { goal: NodeId, by: CharacterId, outcome: Outcome },
    CleanUp(Departure),
    Witnessed { who: CharacterId, act: ActId, arguments: Arguments },
}

/// A stack of register windows. Indexing reaches the first.
#[derive(Debug)]
pub(crate) struct Registers(pub(crate) Vec<u64>);

impl Registers {
    #[inline]
    pub(crate) fn load(&mut self, arguments: &[u64]) {
        self.0.iter_mut().zip(arguments).for_each(|(register, &word)| *register = word);
    }
}

impl std::ops::Index<u8> for Registers {
    type Output = u64;

    #[inline]
    fn index(&self, register: u8) -> &u64 {
        &self.0[usize::from(register)]
    }
}

impl std::ops::IndexMut<u8> for Registers {
    #[inline]
    fn index_mut(&mut self, register: u8) -> &mut u64 {
        &mut self.0[usize::from(register)]
    }
}

/// How many WMEs a step may look at for each unit of its fuel.
const PROBES_PER_FUEL: u64 = 20;

impl<'a> Machine<'a> {
    pub(crate) fn new(
        program: &'a Program,
        state: &'a mut State,
        scratch: &'a mut Scratch,
        host: &'a mut dyn Host,
    ) -> Self {
        Self::starting_as(CharacterId::WORLD, program, state, scratch, host)
    }

    #[inline]
    pub(crate) fn starting_as(
        who: CharacterId,
        program: &'a Program,
        state: &'a mut State,
        scratch: &'a mut Scratch,
        host: &'a mut dyn Host,
    ) -> Self {
        let variables = state.characters.get(who).map_or(Slots::EMPTY, |it| it.variables);
        let mut machine = Self {
            budget: state.settings.fuel(),
            program,
            analysis: program.analysis(),
            state,
            scratch,
            host,
            systems: &mut [],
            context: Context { who, variables, frame: Slots::EMPTY, node: None, step: None },
            sprints: false,
            fuel: 0,
            probes: 0,
            noting: false,
            watching: None,
            watched: (who, Slots::EMPTY),
            has_written: false,
            has_deadline: false,
            round: None,
        };
        machine.refuel();
        machine
    }

    #[inline]
    pub(crate) fn view(&self) -> View<'_> {
        View { program: self.program, state: self.state }
    }

    /// Whether anyone wants to hear of each condition and cycle, which rules out the shortcuts.
    #[inline(always)]
    pub(crate) fn is_scrutinised(&self) -> bool {
        self.is_observed() | self.is_surveyed() | self.is_metered()
    }

    /// Starts running code for a node, as part of the rounds around it.
    #[inline(always)]
    pub(crate) fn enter(&mut self, id: NodeId) {
        self.context = self.context_of(id);
        self.follow_round(self.innermost_idle_round(id));
        self.refuel();
    }

    /// Starts running code for a character, outside its tree.
    pub(crate) fn enter_character(&mut self, who: CharacterId) {
        let variables = self.state.characters[who].variables;
        self.context = Context { who, variables, frame: Slots::EMPTY, node: None, step: None };
        self.follow_round(None);
        self.refuel();
    }

    #[inline]
    pub(crate) fn context_of(&self, id: NodeId) -> Context {
        let node = &self.state.nodes[id];
        let variables = self.state.characters[node.owner].variables;
        Context { who: node.owner, variables, frame: node.frame, node: Some(id), step: None }
    }

    /// Runs something for another node or character, within the current step.
    pub(crate) fn within<T>(&mut self, context: Context, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = run(self);
        self.context = outer;
        result
    }

    /// Runs pure code that is no part of the run: it is charged to nobody, and nobody depends on
    /// what it reads.
    pub(crate) fn aside<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let (fuel, probes, noting) = (self.fuel, self.probes, std::mem::take(&mut self.noting));
        let (watching, round, has_deadline) =
            (self.watching.take(), self.round.take(), self.has_deadline);
        (self.fuel, self.probes) = (self.budget, self.budget * PROBES_PER_FUEL);
        let result = run(self);
        (self.fuel, self.probes, self.noting) = (fuel, probes, noting);
        (self.watching, self.round, self.has_deadline) = (watching, round, has_deadline);
        result
    }

    #[inline]
    fn refuel(&mut self) {
        self.fuel = self.budget;
        self.probes = self.fuel * PROBES_PER_FUEL;
        self.state.epoch += 1;
    }

    #[inline]
    pub(crate) fn burn(&mut self, fuel: usize) -> Run<()> {
        match self.fuel.checked_sub(fuel as u64) {
            Some(left) => {
                self.fuel = left;
                Ok(())
            }
            None => Err(self.out_of_fuel()),
        }
    }

    #[cold]
    fn out_of_fuel(&self) -> Fault {
        let fuel = self.budget;
        Fault::limit(format!(
            "this code ran too long, and may be an endless loop: \
             one step may do the work of {fuel} loop rounds"
        ))
    }

    #[inline(always)]
    pub(crate) fn with_registers<T>(
        &mut self,
        run: impl FnOnce(&mut Self, &mut Registers) -> T,
    ) -> T {
        let mut registers = self.take_registers();
        let result = run(self, &mut registers);
        self.return_registers(registers);
        result
    }

    #[inline(always)]
    pub(crate) fn take_registers(&mut self) -> Registers {
        self.scratch.registers.pop().unwrap_or_else(|| Registers(vec![0; REGISTERS]))
    }

    #[inline(always)]
    pub(crate) fn return_registers(&mut self, registers: Registers) {
        self.scratch.registers.push(registers);
    }

    /// Runs code with arguments in the first registers.
    #[inline(always)]
    pub(crate) fn call(&mut self, code: CodeId, arguments: &[u64]) -> Run<u64> {
        self.with_registers(|machine, registers| {
            registers.load(arguments);
            machine.run(code, registers)
        })
    }

    /// Runs code that leaves its results in the first registers.
    pub(crate) fn arguments(&mut self, code: Option<CodeId>, count: usize) -> Run<Words> {
        self.with_registers(|machine, registers| {
            code.map(|code| machine.run(code, registers)).transpose()?;
            Ok(Words::from_slice(&registers.0[..count]))
        })
    }

    #[inline]
    pub(crate) fn emit(&mut self, who: CharacterId, kind: EventKind) {
        self.emit_for(None, who, kind);
    }

    /// Emits an event that comes from an act's step, which need not be the running one.
    #[inline]
    pub(crate) fn emit_for(&mut self, act: Option<NodeId>, who: CharacterId, kind: EventKind) {
        if self.scratch.journal.is_some() {
            self.record_event(who, &kind);
        }
        let has_modules = !self.program.modules.is_empty();
        let step = act.map(|it| self.state.nodes[it].step());
        if self.notes_sites() {
            self.note_site(self.origin(step, &kind), act.or(self.context.node));
        }
        let origin = has_modules.then(|| self.origin(step, &kind)).flatten();
        let module = origin.and_then(|it| self.program.module_of(it));
        let serving = match act {
            Some(act) if self.program.modules.len() > 1 => self.modules_above(act, module),
            _ => Box::default(),
        };
        self.scratch.events.push(Event { tick: self.state.tick, who, module, serving, kind });
    }

    fn modules_above(&self, act: NodeId, own: Option<ModuleId>) -> Box<[ModuleId]> {
        let mut modules = Vec::new();
        for step in self.callers(Some(act)) {
            let module = self.program.module_of(self.program.steps[step].span);
            modules.extend(module.filter(|it| module != own && !modules.contains(it)));
        }
        modules.into()
    }

    /// Where the code that gives rise to an event is written.
    fn origin(&self, step: Option<StepId>, event: &EventKind) -> Option<Span> {
        let program = self.program;
        match *event {
            EventKind::Error(ref error) => Some(error.span),
            EventKind::Alert(ref alert) => Some(alert.span),
            EventKind::Chose(behavior) => Some(program.behaviors[behavior].span),
            EventKind::StepEnded(step, _) => Some(program.steps[step].span),
            EventKind::Cue(cue, _) => Some(program.cues[cue].span),
            EventKind::Ending(it) => Some(program.conditions[program.endings[it].condition].span),
            _ => (step.map(|it| program.steps[it].span))
                .or_else(|| self.context.node.map(|_| self.site())),
        }
    }

    #[inline]
    pub(crate) fn choose(&mut self, site: Span, alternatives: Alternatives<'_>) -> u64 {
        self.choose_by(site, alternatives, &[])
    }

    /// Makes a choice, which is even if it has no `weights`. Every tie and every random draw comes
    /// through here.
    pub(crate) fn choose_by(
        &mut self,
        site: Span,
        alternatives: Alternatives<'_>,
        weights: &[f64],
    ) -> u64 {
        let (who, count) = (self.context.who, alternatives.count());
        let bits = self.state.characters[who].counters.random.next_u64();
        let drawn = match alternatives {
            Alternatives::Failure(chance) => u64::from((bits as f64) < chance * u64::MAX as f64),
            _ if !weights.is_empty() => {
                let mut left = bits as f64 / u64::MAX as f64 * weights.iter().sum::<f64>();
                let passed = weights.iter().take_while(|&weight| {
                    left -= weight;
                    left >= 0.0
                });
                (passed.count() as u64).min(count - 1)
            }
            _ => ((u128::from(bits) * u128::from(count)) >> 64) as u64,
        };
        let chosen = self.host.choose(&Choice { who, site, alternatives }, drawn);
        let chosen = if chosen < count { chosen } else { drawn };
        if self.scratch.journal.is_some() {
            self.record_draw(drawn, chosen);
        }
        chosen
    }

    /// Makes a choice that the running code depends on, so that it is made again next tick if
    /// the code then waits or sleeps.
    pub(crate) fn draw(&mut self, alternatives: Alternatives<'_>) -> u64 {
        self.note_next_tick();
        self.choose(self.site(), alternatives)
    }

    /// Where the running step or behavior is written.
    pub(crate) fn site(&self) -> Span {
        if let Some(step) = self.context.step {
            return self.program.steps[step].span;
        }
        let Some(node) = self.context.node else {
            let entity = self.state.characters[self.context.who].entity;
            return self.program.behaviors[self.program.entities[entity].root].span;
        };
        self.view().span_of(node)
    }

    /// The steps from a node up to the root, as an author would list them.
    pub(crate) fn stack(&self, node: Option<NodeId>) -> Vec<StepId> {
        self.callers(node).collect()
    }

    fn callers(&self, node: Option<NodeId>) -> impl Iterator<Item = StepId> {
        let above = |&id: &NodeId| self.view().delegator(id).or(self.state.nodes[id].parent);
        let nodes = std::iter::successors(node, above);
        let steps =
            nodes.map(|node| &self.state.nodes[node]).filter(|node| !node.is(Flags::BEHAVIOR));
        (steps.map(|node| node.step()))
            .filter(|&step| self.analysis.written_steps[step])
            .take(RunError::STACK_LIMIT)
    }

    /// Turns a fault that nothing caught into an event.
    #[cold]
    pub(crate) fn report(&mut self, fault: Fault) {
        // A loop that keeps failing must not bury its host in events.
        self.fuel = self.fuel.saturating_sub(10 * FUEL_PER_STEP);
        let details = *fault.0;
        if let Cause::Limit(_) = details.cause {
            self.rest(self.context.who);
        }
        let message = self.fault_message(details.cause);
        self.trace_error(&message);
        let span = details.span.unwrap_or_else(|| self.site());
        let error = RunError { message, span, stack: self.stack(self.context.node) };
        self.emit(self.context.who, EventKind::Error(Box::new(error)));
    }

    pub(crate) fn fault_message(&mut self, cause: Cause) -> String {
        match cause {
            Cause::Raised(class, message) => format!("{}: {message}", class.names()[0]),
            Cause::Thrown(exception) => self.describe_exception(exception),
            Cause::Limit(message) => message,
        }
    }

    /// The result of code that has no step to fail, or nothing once its fault has been reported.
    #[inline]
    pub(crate) fn or_report<T>(&mut self, result: Run<T>) -> Option<T> {
        result.map_err(|fault| self.report(fault)).ok()
    }

    /// Carries out the consequences of a cycle or an input, and leaves the state complete.
    #[inline(always)]
    pub(crate) fn conclude(&mut self) {
        if !self.scratch.aftermath.is_empty() {
            self.carry_out_aftermath();
        }
    }

    fn carry_out_aftermath(&mut self) {
        while let Some(consequence) = self.scratch.aftermath.pop_front() {
            match consequence {
                Consequence::StandInStarts { who, number } => self.start_stand_in(who, number),
                Consequence::StandInAborted { who, step, arguments } => {
                    self.abort_stand_in(who, step, &arguments);
                }
                Consequence::TeamEnded { goal, by, outcome } => self.follow_team(goal, by, outcome),
                Consequence::CleanUp(departure) => self.clean_up(departure),
                Consequence::Witnessed { who, act, arguments } => {
                    self.witness_act(who, act, &arguments);
                }
            }
        }
    }

    /// Ends a call into the world. Taking `self` would copy all of it.
    #[inline(always)]
    pub(crate) fn finish(&mut self) {
        self.conclude();
        self.follow_round(None);
    }
}

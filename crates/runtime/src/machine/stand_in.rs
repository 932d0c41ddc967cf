//! Performs the acts that no host or system has claimed.

use enabl_program::{Builtin, CodeId, StandIn, StepId, StepKind, TimeUnit};

use super::Machine;
use crate::{
    ActHandle, Alternatives, EventKind, OrderKind, Outcome,
    fault::{Fault, Run},
    store::{Arguments, CharacterId, Ref},
};

/// No duration reaches this, in any unit.
const LONGEST: f64 = 1e15;

/// What stands in for an act that has no stand-in: it takes one tick, and succeeds.
static PLAIN: StandIn = StandIn {
    duration: None,
    narration: None,
    fail_condition: None,
    fail_chance: None,
    effects: Vec::new(),
    on_start: None,
    on_success: None,
    on_failure: None,
    on_abort: None,
};

impl<'a> Machine<'a> {
    fn stand_in_of(&self, step: StepId) -> &'a StandIn {
        match self.program.steps[step].kind {
            StepKind::Act { stand_in: Some(stand_in), .. } => &self.program.stand_ins[stand_in],
            _ => &PLAIN,
        }
    }

    /// Starts running code for an act's stand-in, if the act is still running.
    fn enter_act(&mut self, act: ActHandle) -> Option<(&'a StandIn, Arguments)> {
        let running = &self.state.characters[act.who].acts[self.view().running_act(act)?];
        let (step, arguments) = (running.step, running.arguments.clone());
        self.enter_character(act.who);
        self.context.node = Some(step);
        Some((self.stand_in_of(self.state.nodes[step].step()), arguments))
    }

    pub(crate) fn start_stand_in(&mut self, who: CharacterId, number: u32) {
        let act = ActHandle { who, number };
        let Some((stand_in, arguments)) = self.enter_act(act) else { return };
        let started = self.narrate(stand_in.narration, &arguments).and_then(|()| {
            let ticks = self.duration_ticks(stand_in, &arguments)?;
            self.hook(stand_in.on_start, &arguments).map(|()| ticks)
        });
        let ticks = self.or_report(started);
        self.charge_fuel(who);
        let Some(position) = self.view().running_act(act) else { return };
        match ticks {
            None => self.end_act(who, position, Outcome::Failed),
            Some(0) => self.end_stand_in(act),
            Some(ticks) => {
                let due = self.state.tick.saturating_add(ticks);
                self.state.characters[who].acts[position].due = Some(due);
                self.state.due_acts.insert((due, who, number));
            }
        }
    }

    /// Returns whether the act's stand-in has a narration.
    pub(crate) fn narrate_act(&mut self, act: ActHandle) -> bool {
        let Some((stand_in, arguments)) = self.enter_act(act) else { return false };
        let told = self.narrate(stand_in.narration, &arguments);
        self.or_report(told);
        stand_in.narration.is_some()
    }

    /// Ends the first stand-in act that is due, and returns whether there was one.
    pub(super) fn end_due_act(&mut self) -> bool {
        match self.state.due_acts.first() {
            Some((due, who, number)) if due <= self.state.tick => {
                self.end_stand_in(ActHandle { who, number });
                true
            }
            _ => false,
        }
    }

    fn end_stand_in(&mut self, act: ActHandle) {
        let Some((stand_in, arguments)) = self.enter_act(act) else { return };
        let forced = self.forced_outcome(act).map(Ok);
        let outcome = forced.unwrap_or_else(|| self.decide_outcome(stand_in, &arguments));
        let outcome = outcome.and_then(|outcome| {
            if outcome == Outcome::Failed {
                return self.hook(stand_in.on_failure, &arguments).map(|()| outcome);
            }
            self.with_registers(|machine, registers| {
                registers.load(&arguments);
                let memory = machine.own_memory();
                machine.apply_effects(&stand_in.effects, memory, &[], registers)
            })?;
            self.hook(stand_in.on_success, &arguments).map(|()| outcome)
        });
        let outcome = self.or_report(outcome).unwrap_or(Outcome::Failed);
        self.charge_fuel(act.who);
        if let Some(position) = self.view().running_act(act) {
            self.end_act(act.who, position, outcome);
        }
    }

    pub(super) fn abort_stand_in(&mut self, who: CharacterId, step: StepId, arguments: &[u64]) {
        self.enter_character(who);
        let aborted = self.hook(self.stand_in_of(step).on_abort, arguments);
        self.or_report(aborted);
        self.charge_fuel(who);
    }

    /// Uses up the order that decides how an act ends, if there is one.
    fn forced_outcome(&mut self, act: ActHandle) -> Option<Outcome> {
        let step = &self.program.steps[self.state.nodes[self.context.node?].step()];
        let (position, outcome) =
            self.state.orders.iter().enumerate().find_map(|(at, order)| match &order.kind {
                OrderKind::Outcome(name, outcome)
                    if order.who == act.who && self.program.conflict_name(step) == Some(name) =>
                {
                    Some((at, *outcome))
                }
                _ => None,
            })?;
        self.state.orders.remove(position);
        Some(outcome)
    }

    fn decide_outcome(&mut self, stand_in: &StandIn, arguments: &[u64]) -> Run<Outcome> {
        if let Some(condition) = stand_in.fail_condition
            && self.with_registers(|machine, registers| {
                registers.load(arguments);
                machine.test(condition, registers)
            })?
        {
            return Ok(Outcome::Failed);
        }
        let chance = stand_in.fail_chance.map(|code| self.call(code, arguments)).transpose()?;
        let chance = chance.map_or(0.0, f64::from_bits);
        let fails =
            chance >= 1.0 || (chance > 0.0 && self.draw(Alternatives::Failure(chance)) == 1);
        Ok(if fails { Outcome::Failed } else { Outcome::Succeeded })
    }

    /// An act ends on the first tick at or after its duration.
    fn duration_ticks(&mut self, stand_in: &StandIn, arguments: &[u64]) -> Run<u64> {
        let Some((code, unit)) = stand_in.duration else { return Ok(1) };
        let amount = f64::from_bits(self.call(code, arguments)?);
        if !(0.0..LONGEST).contains(&amount) {
            let message = format!("an act cannot have the duration {amount}");
            let fault = Fault::raise(Builtin::IllegalArgument, message);
            return Err(self.program.code[code]
                .spans
                .last()
                .into_iter()
                .fold(fault, |it, &span| it.at(span)));
        }
        let tick_ms = f64::from(self.state.settings.tick_ms.get());
        let ticks = match unit {
            TimeUnit::Ticks => amount,
            TimeUnit::Seconds => amount * 1000.0 / tick_ms,
            TimeUnit::Milliseconds => amount / tick_ms,
        };
        // The float 0.3 is a little more than 0.3, which must not cost a tick.
        const ROUNDING: f64 = 1e-4;
        Ok(if ticks == 0.0 { 0 } else { ((ticks - ROUNDING).ceil() as u64).max(1) })
    }

    fn hook(&mut self, code: Option<CodeId>, arguments: &[u64]) -> Run<()> {
        code.map_or(Ok(()), |code| self.call(code, arguments).map(drop))
    }

    /// Tells the player what the code returns.
    pub(crate) fn narrate(&mut self, code: Option<CodeId>, arguments: &[u64]) -> Run<()> {
        let Some(code) = code else { return Ok(()) };
        let text = Ref(self.call(code, arguments)?);
        let text = self.display(text)?;
        self.emit(self.context.who, EventKind::Narration(text));
        Ok(())
    }
}

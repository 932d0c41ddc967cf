//! The steps of a plan as they are taken: by the character, or by another whom it waits for.

use enabl_planner::Step;
use enabl_program::{Action, BehaviorId, Builtin, ClauseKind, Place, Type, short_name};

use super::{Happening, Held, Psyche, odds::RETENTION, oracle::Licence};
use crate::{
    Alternatives,
    fault::{Fault, Run},
    machine::{Machine, Registers},
    store::Ref,
};

/// A harm that is at least this likely is accepted. A lesser one may be wished away.
const INEVITABLE: f64 = 0.7;

/// By how much fear may exceed hope for a harm to be wished away.
const WISHFUL: std::ops::RangeInclusive<f64> = 0.0..=2.0;

impl<'a> Machine<'a> {
    /// Drops a move that the plan no longer has, and makes the next if there is none.
    pub(super) fn update_move(&mut self, psyche: Psyche<'a>, it: &mut Held<'_>) -> Run<()> {
        let (words, domain) = (psyche.words.intention, &psyche.faculties.domain);
        let current = self.reference(it.fact, words.r#move)?;
        let is_begun = !current.is_null() && self.flag(current, psyche.words.r#move.is_begun)?;
        let is_concluded =
            !current.is_null() && self.flag(current, psyche.words.r#move.is_concluded)?;
        let is_known =
            !it.thought.is_stale && !it.thought.awaits_repair() && it.thought.worth > 0.0;
        let plan = it.thought.plan.as_ref().filter(|_| is_known);
        let ready: Vec<_> =
            plan.iter().flat_map(|plan| plan.ready().map(|at| &plan.steps[at])).collect();
        let is_own = |step: &Step| psyche.mind.actions[step.action as usize].goal.is_some();
        let stays = match &it.thought.taken {
            _ if current.is_null() => false,
            None => is_begun,
            Some(taken) if is_begun || !is_own(taken) => {
                is_concluded || !is_known || ready.iter().any(|it| it.is_like(domain, taken))
            }
            Some(taken) => {
                ready.iter().any(|it| (it.action, &it.values) == (taken.action, &taken.values))
            }
        };
        if stays || !self.flag(it.fact, words.is_pursued)? {
            return Ok(());
        } else if !current.is_null() {
            return self.drop_move(psyche, it);
        }
        let Some(step) = ready.into_iter().min_by_key(|it| !is_own(it)).cloned() else {
            return Ok(());
        };
        let fresh = self.new_move(psyche, it, &step)?;
        self.set_field(it.fact, words.r#move, fresh.0)?;
        self.set_field(it.fact, words.is_committed, 1)?;
        it.thought.taken = Some(step);
        self.keep(psyche, it.fact, &it.thought)
    }

    fn new_move(&mut self, psyche: Psyche<'_>, it: &Held<'_>, step: &Step) -> Run<Ref> {
        let (words, action) = (psyche.words.r#move, &psyche.mind.actions[step.action as usize]);
        let named = psyche.faculties.named_variables[step.action as usize].iter();
        let (types, values): (Vec<_>, Vec<_>) = named
            .map(|&(at, ty)| (ty, it.thought.things.word(step.values[usize::from(at)])))
            .unzip();
        let behavior = &self.program.behaviors[action.behavior];
        let doer = match action.goal {
            Some(_) => Ref::from(self.context.who).0,
            None => values[usize::from(behavior.parameters) - 1],
        };
        let fields = [
            (words.action, self.intern(&behavior.name).0),
            (words.values, self.box_all(&types, &values)?.0),
            (words.doer, doer),
        ];
        self.make_fact(words.class, &fields)
    }

    /// Starts the goal of an intention or the action of a move, beside the running step.
    pub(super) fn enact(&mut self, psyche: Psyche<'a>, fact: Ref) -> Run<()> {
        let gone =
            || Fault::raise(Builtin::IllegalState, "the program no longer has what was planned");
        let parent = self.context.node.and_then(|it| self.state.nodes[it].parent);
        let parent = self.spawn_target(Some(parent.into()))?;
        let (goal, arguments) = match self.view().is_instance(fact, psyche.words.r#move.class) {
            true => self.begin_move(psyche, fact)?.ok_or_else(gone)?,
            false => {
                self.held(psyche, fact)?.map(|it| (it.aim.goal, it.arguments)).ok_or_else(gone)?
            }
        };
        let step = self.add_goal(parent, goal, &arguments)?;
        self.start_at_once(step);
        Ok(())
    }

    fn begin_move(
        &mut self,
        psyche: Psyche<'a>,
        fact: Ref,
    ) -> Run<Option<(enabl_program::GoalId, Vec<u64>)>> {
        let words = psyche.words.r#move;
        let (name, values) =
            (self.reference(fact, words.action)?, self.elements(fact, words.values)?);
        let is_its = |it: &&Action| {
            self.view().text(name) == Some(&self.program.behaviors[it.behavior].name)
        };
        let Some(action) = psyche.mind.actions.iter().find(is_its) else { return Ok(None) };
        self.set_field(fact, words.is_begun, 1)?;
        for it in self.intentions(psyche)? {
            if self.reference(it.fact, psyche.words.intention.r#move)? == fact {
                self.cope(psyche, &it)?;
            }
        }
        Ok(action.goal.zip(self.unbox_all(&self.program.parameter_types(action.behavior), &values)))
    }

    /// Having chosen a step that may do harm, it accepts that or wishes it away.
    fn cope(&mut self, psyche: Psyche<'_>, it: &Held<'_>) -> Run<()> {
        let (thought, domain) = (&it.thought, &psyche.faculties.domain);
        let Some((step, plan)) = thought.taken.as_ref().zip(thought.plan.as_ref()) else {
            return Ok(());
        };
        let (action, arguments) = (
            &psyche.mind.actions[step.action as usize],
            thought.things.words(step.arguments(domain)),
        );
        let is_its =
            |harm: &&enabl_planner::Harm| plan.steps[usize::from(harm.step)].is_like(domain, step);
        for harm in plan.harms.iter().filter(is_its).filter(|_| !thought.awaits_repair()) {
            let interest = &thought.stakes.interests[harm.interest];
            if harm.chance >= INEVITABLE {
                let name = short_name(&psyche.mind.interests[interest.schema as usize].name);
                self.resign(psyche, name, interest.importance)?;
                continue;
            }
            let about = self.intern(&self.interest_title(psyche, it, harm.interest));
            if WISHFUL.contains(
                &(self.hope_and_fear(psyche, about)?[1] - self.hope_and_fear(psyche, it.fact)?[0]),
            ) {
                let (lessons, matter) =
                    (self.lessons(psyche)?, (action, Some(harm.outcome.into())));
                self.set_odds(psyche, &lessons, matter, Some(&arguments), RETENTION * harm.chance)?;
            }
        }
        Ok(())
    }

    /// The moves that are open for an action with these arguments, each with the boxes of its bindings.
    fn moves_for(
        &mut self,
        psyche: Psyche<'_>,
        behavior: BehaviorId,
        arguments: Option<&[u64]>,
    ) -> Run<Vec<(Ref, Vec<u64>)>> {
        let (words, types, mut found) =
            (psyche.words.r#move, self.program.parameter_types(behavior), Vec::new());
        for intention in self.own_facts(psyche.words.intention.class)? {
            let it = self.reference(intention, psyche.words.intention.r#move)?;
            if it.is_null()
                || self.flag(it, words.is_concluded)?
                || !self.has_text(it, words.action, &self.program.behaviors[behavior].name)?
            {
                continue;
            }
            let values = self.elements(it, words.values)?;
            let own = self.unbox_all(&types, &values);
            if own.is_some_and(|own| {
                arguments.is_none_or(|it| self.view().are_same(&types, &own, it))
            }) {
                found.push((it, values[types.len()..].to_vec()));
            }
        }
        Ok(found)
    }

    /// An action that a behavior starts takes any match.
    pub(super) fn fits_plan(
        &mut self,
        psyche: Psyche<'_>,
        behavior: BehaviorId,
        bindings: Ref,
    ) -> Run<bool> {
        if !self.is_enacted() || self.program.behaviors.get(behavior).is_none() {
            return Ok(true);
        }
        let bindings = self.array(bindings)?.0.to_vec();
        let types = vec![Type::from(Builtin::Object); bindings.len()];
        let moves = self.moves_for(psyche, behavior, None)?;
        Ok(moves.is_empty()
            || moves.iter().any(|it| self.view().are_same(&types, &it.1, &bindings)))
    }

    /// The last step of the running action.
    pub(super) fn conclude_action(&mut self, psyche: Psyche<'a>) -> Run<()> {
        let (behavior, arguments) = self.running_behavior()?;
        let Some(action) = psyche.mind.actions.iter().find(|it| it.behavior == behavior) else {
            return Ok(());
        };
        let condition = self.program.behaviors[behavior].precondition;
        self.with_registers(|machine, registers| {
            registers.load(&arguments);
            for &(register, place) in
                condition.iter().flat_map(|&it| &machine.program.conditions[it].commits)
            {
                if let Place::Local(_) = place {
                    registers[register] = machine.load(place);
                }
            }
            machine.bring_about(action, registers)
        })?;
        for (it, _) in self.moves_for(psyche, behavior, Some(&arguments))? {
            if self.flag(it, psyche.words.r#move.is_begun)? {
                self.set_field(it, psyche.words.r#move.is_concluded, 1)?;
            }
        }
        match action.is_act {
            true => Ok(()),
            false => self.announce_deed(
                action.event,
                &self.program.parameter_types(behavior),
                &arguments,
            ),
        }
    }

    /// If an event is another's action that it knows of, the first whose precondition holds has its effects.
    pub(super) fn observe_action(&mut self, psyche: Psyche<'a>, event: &Happening) -> Run<()> {
        let Some((&doer, rest)) = event.parts.split_first() else { return Ok(()) };
        let (boxes, mut has_effects) = ([rest, &[doer]].concat(), true);
        for action in psyche.mind.actions.iter().filter(|it| it.goal.is_none()) {
            let behavior = &self.program.behaviors[action.behavior];
            let is_its = self.view().matches(action.event.into(), event.action)
                && usize::from(behavior.parameters) == boxes.len()
                && ![Ref::NULL, self.context.who.into()].contains(&Ref(doer));
            let arguments = is_its
                .then(|| self.unbox_all(&self.program.parameter_types(action.behavior), &boxes));
            let Some(arguments) = arguments.flatten() else { continue };
            let result = self.with_registers(|machine, registers| {
                registers.load(&arguments);
                if has_effects
                    && behavior.precondition.map_or(Ok(true), |it| machine.holds(it, registers))?
                {
                    has_effects = false;
                    machine.bring_about(action, registers)?;
                }
                Ok(())
            });
            self.or_report(result);
            for (it, _) in self.moves_for(psyche, action.behavior, Some(&arguments))? {
                self.set_field(it, psyche.words.r#move.is_concluded, 1)?;
            }
        }
        Ok(())
    }

    /// Applies each of an action's `effects`, by its chance. The registers are the precondition's.
    fn bring_about(&mut self, action: &Action, registers: &mut Registers) -> Run<()> {
        let (program, mut matched) = (self.program, Vec::new());
        let behavior = &program.behaviors[action.behavior];
        for clause in behavior.precondition.iter().flat_map(|&it| &program.conditions[it].clauses) {
            if let ClauseKind::Match(pattern) = clause.kind
                && let Some(register) = program.patterns[pattern].bind
                && let Some(memory) =
                    self.resolve_memory(program.patterns[pattern].memory, registers)?
            {
                matched.push((Ref(registers[register]), memory));
            }
        }
        let arguments = registers.0[..behavior.parameters.into()].to_vec();
        for outcome in action.outcomes.iter().filter(|it| it.is_caused) {
            let chance = outcome.chance.map_or(1.0, |it| self.amount(it, &arguments));
            if chance >= 1.0
                || (chance > 0.0
                    && self.choose(behavior.span, Alternatives::Failure(1.0 - chance)) == 0)
            {
                let memory = self.step_memory(outcome.memory)?;
                self.apply_effects(&outcome.effects, memory, &matched, registers)?;
            }
        }
        Ok(())
    }

    /// Whether there is nothing more to look out for after an intention's move.
    pub(super) fn is_as_expected(&mut self, psyche: Psyche<'a>, intention: Ref) -> Run<bool> {
        let mut thought = self.recall(psyche, intention)?;
        let Some(step) = &thought.taken else { return Ok(true) };
        let outcomes = psyche.mind.actions[step.action as usize].outcomes.iter().enumerate();
        let oracle = &mut self.oracle(psyche, &mut thought.things, Licence::Nothing);
        let mut expected = outcomes.filter(|it| !it.1.is_caused);
        Ok(expected.all(|(at, _)| step.has_brought_about(&psyche.faculties.domain, at, oracle)))
    }

    /// An intention's move is over, whether it was done or not.
    pub(super) fn learn(&mut self, psyche: Psyche<'a>, intention: Ref) -> Run<()> {
        let current = self.reference(intention, psyche.words.intention.r#move)?;
        let Some(mut it) = self.held(psyche, intention)?.filter(|_| !current.is_null()) else {
            return Ok(());
        };
        if let Some(step) = it.thought.taken.take() {
            let (action, domain) =
                (&psyche.mind.actions[step.action as usize], &psyche.faculties.domain);
            let arguments = it.thought.things.words(step.arguments(domain));
            let is_done = self.flag(current, psyche.words.r#move.is_concluded)?;
            self.experience(psyche, (action, None), &arguments, is_done)?;
            for (at, _) in
                action.outcomes.iter().enumerate().filter(|it| is_done && !it.1.is_certain())
            {
                let oracle = &mut self.oracle(psyche, &mut it.thought.things, Licence::Sense);
                let has_happened = step.has_brought_about(domain, at, oracle);
                self.experience(psyche, (action, Some(at)), &arguments, has_happened)?;
            }
        }
        self.drop_move(psyche, &mut it)
    }
}

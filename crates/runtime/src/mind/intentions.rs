//! How an intention begins and ends.

use enabl_program::{Aim, Builtin, StepKind, Type, real_word, vocabulary::Turn};

use super::{
    Psyche,
    thought::{Phase, Thought},
};
use crate::{
    fault::{Fault, Run},
    machine::Machine,
    store::{Ref, Target},
};

/// For how many seconds a goal is left alone whose behavior has ended before its intention.
const REST: f64 = 1.0;

/// An `Intention`, as it has been read.
pub(crate) struct Held<'a> {
    pub(crate) fact: Ref,
    pub(crate) aim: &'a Aim,
    /// The aim's, in its mind.
    pub(crate) position: usize,
    pub(crate) arguments: Vec<u64>,
    pub(crate) is_handed: bool,
    pub(crate) is_in_focus: bool,
    pub(crate) thought: Thought,
}

impl Held<'_> {
    /// Whether its plan is carried out.
    pub(crate) fn is_acted_on(&self) -> bool {
        self.is_handed || self.is_in_focus
    }
}

/// How things stand for a goal or an interest.
pub(super) struct Prospect<'n> {
    pub(super) name: &'n str,
    pub(super) about: Ref,
    pub(super) turn: Turn,
    /// The chance, and the importances of success and of failure.
    pub(super) numbers: [f64; 3],
}

impl<'a> Machine<'a> {
    /// Absent if a reload has taken its goal away.
    pub(super) fn held(&mut self, psyche: Psyche<'a>, fact: Ref) -> Run<Option<Held<'a>>> {
        let (words, program) = (psyche.words.intention, self.program);
        let (name, boxes) =
            (self.reference(fact, words.behavior)?, self.elements(fact, words.arguments)?);
        let is_its =
            |it: &Aim| self.view().text(name) == Some(&program.behaviors[it.behavior].name);
        let Some(position) = psyche.mind.aims.iter().position(is_its) else { return Ok(None) };
        let aim = &psyche.mind.aims[position];
        let Some(arguments) = self.unbox_all(&program.parameter_types(aim.behavior), &boxes) else {
            return Ok(None);
        };
        let (is_handed, is_in_focus) =
            (self.flag(fact, words.is_handed)?, self.flag(fact, words.is_in_focus)?);
        let thought = self.recall(psyche, fact)?;
        Ok(Some(Held { fact, aim, position, arguments, is_handed, is_in_focus, thought }))
    }

    /// The running character's, oldest first.
    pub(crate) fn intentions(&mut self, psyche: Psyche<'a>) -> Run<Vec<Held<'a>>> {
        let facts = self.own_facts(psyche.words.intention.class)?;
        facts.into_iter().filter_map(|it| self.held(psyche, it).transpose()).collect()
    }

    pub(super) fn is_for(&self, it: &Held<'_>, position: usize, arguments: &[u64]) -> bool {
        it.position == position
            && self.view().are_same(
                &self.program.parameter_types(it.aim.behavior),
                &it.arguments,
                arguments,
            )
    }

    pub(super) fn add_intention(
        &mut self,
        psyche: Psyche<'a>,
        position: usize,
        arguments: Vec<u64>,
        is_handed: bool,
    ) -> Run<Held<'a>> {
        let (words, aim) = (psyche.words.intention, &psyche.mind.aims[position]);
        let types = self.program.parameter_types(aim.behavior);
        let is_character = |&(ty, &word): &(&Type, &u64)| {
            matches!((ty, Ref(word).target()), (Type::Ref(_), Target::Character(_)))
        };
        let fields = [
            (words.goal, self.intern(&self.program.behavior_title(aim.behavior)).0),
            (words.target, types.iter().zip(&arguments).find(is_character).map_or(0, |it| *it.1)),
            (words.behavior, self.intern(&self.program.behaviors[aim.behavior].name).0),
            (words.arguments, self.box_all(&types, &arguments)?.0),
            (words.is_handed, is_handed.into()),
        ];
        let (fact, thought) = (self.add_own_fact(words.class, &fields)?, Thought::default());
        Ok(Held { fact, aim, position, arguments, is_handed, is_in_focus: false, thought })
    }

    /// The intention of the goal's behavior that is running. Unless the mind has started that itself,
    /// it is a new one, which takes the place of the mind's own.
    pub(super) fn intend(&mut self, psyche: Psyche<'a>) -> Run<Ref> {
        let (behavior, arguments) = self.running_behavior()?;
        let position = psyche.mind.aims.iter().position(|it| it.behavior == behavior);
        let position =
            position.ok_or_else(|| Fault::raise(Builtin::IllegalState, "this is no goal"))?;
        let (words, mut all) = (psyche.words.intention, self.intentions(psyche)?);
        all.retain(|it| !it.is_handed && self.is_for(it, position, &arguments));
        let own = match all.pop() {
            Some(it)
                if it.is_in_focus
                    && self.is_enacted()
                    && !self.flag(it.fact, words.is_pursued)? =>
            {
                it
            }
            other => {
                other.map(|it| self.end_intention(psyche, &it, Turn::Dropped)).transpose()?;
                self.add_intention(psyche, position, arguments, true)?
            }
        };
        self.set_field(own.fact, words.is_pursued, 1).map(|()| own.fact)
    }

    /// The named behavior whose step is running, and its arguments.
    pub(super) fn running_behavior(&mut self) -> Run<(enabl_program::BehaviorId, Vec<u64>)> {
        let node = self
            .context
            .node
            .ok_or_else(|| Fault::raise(Builtin::IllegalState, "no behavior is running"))?;
        let behavior = self
            .context
            .step
            .map_or(self.view().behavior_of(node), |it| self.program.steps[it].behavior);
        let behavior = self.program.frame_owner(behavior);
        let count = self.program.behaviors[behavior].parameters;
        Ok((behavior, (0..count).map(|it| self.load(enabl_program::Place::Local(it))).collect()))
    }

    /// Whether the running goal, or that of the running behavior, is one that `enact` has given.
    pub(super) fn is_enacted(&self) -> bool {
        let nodes = self.context.node.into_iter().flat_map(|it| self.state.lineage(it));
        let mut steps = nodes
            .map(|it| &self.state.nodes[it])
            .filter(|it| !it.is(crate::store::Flags::BEHAVIOR));
        let is_shell = |behavior| {
            use enabl_program::Purpose::{Aim, Wrapping};
            matches!(self.program.behaviors[behavior].purpose, Aim | Wrapping)
        };
        let outer = steps.find(|it| !is_shell(self.program.steps[it.step()].behavior));
        outer.is_some_and(|it| {
            let is_given = matches!(self.program.steps[it.step()].kind, StepKind::Given(_));
            is_given && it.parent != self.state.characters[it.owner].root
        })
    }

    /// Only what it has hoped or feared for is felt as achieved or failed.
    pub(super) fn end_intention(
        &mut self,
        psyche: Psyche<'a>,
        it: &Held<'_>,
        turn: Turn,
    ) -> Run<()> {
        let words = psyche.words.intention;
        self.foresee_end(psyche, it, turn)?;
        if it.thought.felt.is_some() && turn == Turn::Failed {
            self.resign(psyche, &self.program.behavior_title(it.aim.behavior), it.thought.failure)?;
        }
        self.set_field(it.fact, words.is_achieved, (turn == Turn::Achieved).into())?;
        self.close_intention(psyche, it.fact)
    }

    pub(super) fn close_intention(&mut self, psyche: Psyche<'_>, fact: Ref) -> Run<()> {
        let words = psyche.words.intention;
        // A behavior that is in the middle of a move may be suspended, and must not keep the focus.
        if !self.reference(fact, words.r#move)?.is_null() || !self.flag(fact, words.is_pursued)? {
            self.set_field(fact, words.is_in_focus, 0)?;
        }
        self.delete_fact(self.own_memory(), fact);
        [(words.r#move, 0), (words.thought, 0), (words.is_over, 1)]
            .into_iter()
            .try_for_each(|(field, word)| self.set_field(fact, field, word))
    }

    pub(super) fn foresee_end(&mut self, psyche: Psyche<'_>, it: &Held<'_>, turn: Turn) -> Run<()> {
        let Some([chance, ..]) = it.thought.felt else { return Ok(()) };
        self.foresee_goal(psyche, it, turn, chance)
    }

    pub(super) fn foresee_goal(
        &mut self,
        psyche: Psyche<'_>,
        it: &Held<'_>,
        turn: Turn,
        chance: f64,
    ) -> Run<()> {
        let name = &self.program.behavior_title(it.aim.behavior);
        let numbers = [chance, it.thought.stakes.success, it.thought.failure];
        self.foresee(psyche, Prospect { name, about: it.fact, turn, numbers })
    }

    /// Leaves a prospect for the theory, which gets to it before the next choice.
    pub(super) fn foresee(&mut self, psyche: Psyche<'_>, it: Prospect<'_>) -> Run<()> {
        let (words, [chance, success, failure]) =
            (psyche.words.prospect, it.numbers.map(real_word));
        let fields = [
            (words.goal, self.intern(it.name).0),
            (words.turn, Ref::constant(psyche.words.turn, it.turn as u16).0),
            (words.chance, chance),
            (words.success, success),
            (words.failure, failure),
            (words.about, it.about.0),
        ];
        self.add_own_fact(words.class, &fields).map(drop)
    }

    /// A goal's behavior has ended, in whatever way.
    pub(super) fn release_intention(&mut self, psyche: Psyche<'a>, fact: Ref) -> Run<()> {
        let words = psyche.words.intention;
        self.set_field(fact, words.is_pursued, 0)?;
        match self.held(psyche, fact)? {
            _ if self.flag(fact, words.is_over)? => Ok(()),
            Some(it) if it.is_handed => self.end_intention(psyche, &it, Turn::Dropped),
            Some(mut it) => self.drop_move(psyche, &mut it),
            None => self.close_intention(psyche, fact),
        }
    }

    /// Has it plan again, without the step that it was at.
    pub(super) fn drop_move(&mut self, psyche: Psyche<'_>, it: &mut Held<'_>) -> Run<()> {
        (it.thought.taken, it.thought.phase, it.thought.is_stale) = (None, Phase::Unplanned, true);
        self.set_field(it.fact, psyche.words.intention.r#move, 0)?;
        self.keep(psyche, it.fact, &it.thought)
    }

    /// The goal in focus has come to an end, or could not start.
    pub(super) fn retire_intention(&mut self, psyche: Psyche<'a>, fact: Ref) -> Run<()> {
        let words = psyche.words.intention;
        self.set_field(fact, words.is_in_focus, 0)?;
        match self.held(psyche, fact)? {
            Some(mut it) if !self.flag(fact, words.is_over)? => {
                it.thought.rests_until = self.time_after(REST);
                self.keep(psyche, fact, &it.thought)
            }
            _ => Ok(()),
        }
    }
}

//! How likely a mind takes an action and its outcomes to be, and how that changes.

use enabl_program::{Action, CodeId, Operands, real_word};

use super::Psyche;
use crate::{fault::Run, machine::Machine, store::Ref};

/// How much of a chance survives one more experience.
pub(super) const RETENTION: f64 = 0.6;

/// An action's being done, or one of its outcomes.
pub(super) type Matter<'a> = (&'a Action, Option<usize>);

/// A character's `Odds`.
#[derive(Default)]
pub(super) struct Lessons(Vec<Lesson>);

struct Lesson {
    fact: Ref,
    action: Ref,
    outcome: i64,
    /// Absent if it is for all that have not been tried.
    arguments: Option<Vec<u64>>,
    chance: f64,
}

fn number(outcome: Option<usize>) -> i64 {
    outcome.map_or(-1, |it| it as i64)
}

fn authored((action, outcome): Matter<'_>) -> Option<CodeId> {
    outcome.map_or(action.chance, |it| action.outcomes[it].chance)
}

impl Machine<'_> {
    pub(super) fn lessons(&mut self, psyche: Psyche<'_>) -> Run<Lessons> {
        let words = psyche.words.odds;
        let facts = self.own_facts(words.class)?;
        let lesson = |fact| {
            let is_general = self.reference(fact, words.arguments)?.is_null();
            Ok(Lesson {
                fact,
                action: self.reference(fact, words.action)?,
                outcome: self.get_field(fact, words.outcome)? as i64,
                arguments: Some(self.elements(fact, words.arguments)?).filter(|_| !is_general),
                chance: self.real(fact, words.chance)?,
            })
        };
        facts.into_iter().map(lesson).collect::<Run<_>>().map(Lessons)
    }

    fn lesson<'l>(
        &self,
        lessons: &'l Lessons,
        (action, outcome): Matter<'_>,
        arguments: Option<&[u64]>,
    ) -> Option<&'l Lesson> {
        let (view, name) = (self.view(), &self.program.behaviors[action.behavior].name);
        let mut own = lessons
            .0
            .iter()
            .filter(|it| it.outcome == number(outcome) && view.text(it.action) == Some(name));
        own.find(|it| match (&it.arguments, arguments) {
            (Some(boxes), Some(wanted)) => {
                let types = self.program.parameter_types(action.behavior);
                self.unbox_all(&types, boxes).is_some_and(|it| view.are_same(&types, &it, wanted))
            }
            (known, wanted) => known.is_none() && wanted.is_none(),
        })
    }

    /// What it has learned for these arguments, or else for any, or else what its author has said.
    pub(super) fn odds(
        &mut self,
        lessons: &Lessons,
        matter: Matter<'_>,
        arguments: &[u64],
    ) -> Run<f64> {
        match self.lesson(lessons, matter, Some(arguments)) {
            Some(lesson) => Ok(lesson.chance),
            None => self.general_odds(lessons, matter, arguments),
        }
    }

    fn general_odds(
        &mut self,
        lessons: &Lessons,
        matter: Matter<'_>,
        arguments: &[u64],
    ) -> Run<f64> {
        let chance = match (self.lesson(lessons, matter, None), authored(matter)) {
            (Some(lesson), _) => lesson.chance,
            (None, Some(code)) => f64::from_bits(self.call(code, arguments)?),
            (None, None) if matter.0.goal.is_none() && matter.1.is_none() => {
                Action::CHANCE_OF_OTHERS
            }
            (None, None) => 1.0,
        };
        Ok(if chance.is_nan() { 0.0 } else { chance.clamp(0.0, 1.0) })
    }

    /// It generalises from that too, unless its author's chance depends on the arguments.
    pub(super) fn experience(
        &mut self,
        psyche: Psyche<'_>,
        matter: Matter<'_>,
        arguments: &[u64],
        has_happened: bool,
    ) -> Run<()> {
        let lessons = self.lessons(psyche)?;
        let revised = |it: f64| RETENTION * it + if has_happened { 1.0 - RETENTION } else { 0.0 };
        let own = self.odds(&lessons, matter, arguments)?;
        if has_happened && own >= 1.0 {
            return Ok(());
        }
        let ops = authored(matter).into_iter().flat_map(|it| &self.program.code[it].ops);
        let mut read = ops.flat_map(|&op| Operands::of(self.program, op).inputs);
        if !arguments.is_empty() && !read.any(|it| usize::from(it) < arguments.len()) {
            let general = self.general_odds(&lessons, matter, arguments)?;
            self.set_odds(psyche, &lessons, matter, None, revised(general))?;
        }
        self.set_odds(psyche, &lessons, matter, Some(arguments), revised(own))
    }

    pub(super) fn set_odds(
        &mut self,
        psyche: Psyche<'_>,
        lessons: &Lessons,
        matter @ (action, outcome): Matter<'_>,
        arguments: Option<&[u64]>,
        chance: f64,
    ) -> Run<()> {
        let words = psyche.words.odds;
        if let Some(known) = self.lesson(lessons, matter, arguments) {
            return self.set_field(known.fact, words.chance, real_word(chance));
        }
        let types = self.program.parameter_types(action.behavior);
        let fields = [
            (words.action, self.intern(&self.program.behaviors[action.behavior].name).0),
            (words.outcome, number(outcome) as u64),
            (
                words.arguments,
                Ref::from(arguments.map(|it| self.box_all(&types, it)).transpose()?).0,
            ),
            (words.chance, real_word(chance)),
        ];
        self.add_own_fact(words.class, &fields).map(drop)
    }

    /// An importance of failure, less what it has resigned itself to.
    pub(super) fn after_resignation(
        &mut self,
        psyche: Psyche<'_>,
        name: &str,
        importance: f64,
    ) -> Run<f64> {
        let amount = self
            .resignation(psyche, name)?
            .map(|it| self.real(it, psyche.words.resignation.amount));
        Ok((importance - amount.transpose()?.unwrap_or(0.0)).max(0.0))
    }

    fn resignation(&mut self, psyche: Psyche<'_>, name: &str) -> Run<Option<Ref>> {
        for fact in self.own_facts(psyche.words.resignation.class)? {
            if self.has_text(fact, psyche.words.resignation.goal, name)? {
                return Ok(Some(fact));
            }
        }
        Ok(None)
    }

    /// Has the failure of a goal or an interest, which is now this important, matter a little less.
    pub(super) fn resign(&mut self, psyche: Psyche<'_>, name: &str, importance: f64) -> Run<()> {
        const STEP: f64 = 0.5;
        let (words, step) = (psyche.words.resignation, STEP.min(importance));
        match self.resignation(psyche, name)? {
            _ if step <= 0.0 => Ok(()),
            Some(fact) => {
                let amount = self.real(fact, words.amount)? + step;
                self.set_field(fact, words.amount, real_word(amount))
            }
            None => {
                let fields = [(words.goal, self.intern(name).0), (words.amount, real_word(step))];
                self.add_own_fact(words.class, &fields).map(drop)
            }
        }
    }
}

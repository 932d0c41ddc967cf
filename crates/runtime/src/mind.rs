//! The part of a mind that `std.mind` cannot write in the language: applying an entity's
//! declarations, and planning.
//!
//! All of a mind's state is WMEs, and all of this runs as steps of that module's manager. So it is
//! saved, explained and explored like any other code, and sleeps until something that it has read changes.

mod choice;
mod events;
mod feelings;
mod intentions;
mod moves;
mod odds;
mod oracle;
mod reactions;
mod review;
mod thought;

use enabl_program::{
    BehaviorId, Builtin, ClassId, CodeId, Faculties, Mind, Native, Type, vocabulary::Vocabulary,
};

pub(crate) use self::{choice::Prospects, events::Happening, intentions::Held};
use crate::{
    fault::{Fault, Run},
    library::{Arguments, misrouted},
    machine::Machine,
    store::{CharacterId, Ref, View},
};

/// What a character's mind is made of.
#[derive(Clone, Copy)]
pub(crate) struct Psyche<'a> {
    pub(crate) mind: &'a Mind,
    pub(crate) faculties: &'a Faculties,
    pub(crate) words: &'a Vocabulary,
}

impl<'a> View<'a> {
    pub(crate) fn psyche(self, who: CharacterId) -> Option<Psyche<'a>> {
        let (entity, analysis) = (self.state.characters.get(who)?.entity, self.program.analysis());
        Psyche::of(self.program.entities[entity].mind.as_deref(), analysis, entity)
    }

    /// Whether two lists of arguments are equal as in a pattern.
    fn are_same(self, types: &[Type], a: &[u64], b: &[u64]) -> bool {
        let is_same = |((&a, &b), ty): ((&u64, &u64), &Type)| match ty {
            Type::Ref(_) => self.matches(Ref(a), Ref(b)),
            _ => a == b,
        };
        a.len() == b.len() && a.iter().zip(b).zip(types).all(is_same)
    }
}

impl<'a> Psyche<'a> {
    fn of(
        mind: Option<&'a Mind>,
        analysis: &'a enabl_program::Analysis,
        entity: enabl_program::EntityId,
    ) -> Option<Self> {
        Some(Self {
            mind: mind?,
            faculties: analysis.faculties[entity].as_ref()?,
            words: analysis.vocabulary.as_ref()?,
        })
    }
}

impl<'a> Machine<'a> {
    pub(crate) fn psyche(&self) -> Run<Psyche<'a>> {
        let entity = self.state.characters[self.context.who].entity;
        Psyche::of(self.program.entities[entity].mind.as_deref(), self.analysis, entity)
            .ok_or_else(|| Fault::raise(Builtin::IllegalState, "this character has no mind"))
    }

    pub(crate) fn mind_native(&mut self, native: Native, arguments: Arguments) -> Run<u64> {
        let (it, first) = (self.psyche()?, Ref(arguments[0]));
        let [a, b, c, d, _] = arguments.map(f64::from_bits);
        let done = match native {
            Native::Intend => return self.intend(it).map(|it| it.0),
            Native::FitsPlan => {
                return self
                    .fits_plan(it, BehaviorId(first.0 as u32), Ref(arguments[1]))
                    .map(u64::from);
            }
            Native::IsAsExpected => return self.is_as_expected(it, first).map(u64::from),
            Native::Threshold => {
                return self.disposition(it, first, |it| it.threshold, arguments[1]);
            }
            Native::Decay => return self.disposition(it, first, |it| it.decay, arguments[1]),
            Native::ExplainPotential => {
                self.trace_formula(first, [b, c, d]);
                Ok(())
            }
            Native::Conclude => self.conclude_action(it),
            Native::Appraise => self.appraise(it, first, arguments[1] != 0),
            Native::ReportEmotion => self.report_emotion(it, first, [b, c, d], arguments[4] != 0),
            Native::React => self.react(it, a),
            Native::Review => self.review_intentions(it, first.0 as i64),
            Native::Decide => self.make_choices(it, a, b),
            Native::Enact => self.enact(it, first),
            Native::Learn => self.learn(it, first),
            Native::Release => self.release_intention(it, first),
            Native::Retire => self.retire_intention(it, first),
            _ => misrouted(native),
        };
        done.map(|()| 0)
    }

    fn has_text(&mut self, fact: Ref, field: u16, text: &str) -> Run<bool> {
        self.reference(fact, field).map(|it| self.view().text(it) == Some(text))
    }

    /// The running character's WMEs of one of the mind's types.
    fn own_facts(&mut self, class: ClassId) -> Run<crate::store::Refs> {
        self.listed(self.own_memory(), class, 0)
    }

    fn add_own_fact(&mut self, class: ClassId, fields: &[(u16, u64)]) -> Run<Ref> {
        let fact = self.make_fact(class, fields)?;
        self.add_fact(self.own_memory(), fact).map(|()| fact)
    }

    /// Runs an author's code for a number. A fault is reported, and counts as 0.
    fn amount(&mut self, code: CodeId, arguments: &[u64]) -> f64 {
        let result = self.call(code, arguments);
        self.or_report(result).map(f64::from_bits).filter(|it| !it.is_nan()).unwrap_or(0.0)
    }

    /// The tick's time, plus some seconds.
    fn time_after(&self, seconds: f64) -> i64 {
        self.state.now_ms().saturating_add((seconds * 1000.0) as i64)
    }
}

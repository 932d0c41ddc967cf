//! Tendencies: the strongest emotion that has one starts it, once for each event.

use enabl_program::Tendency;

use super::Psyche;
use crate::{fault::Run, machine::Machine, sort, store::Ref};

/// A tendency that an emotion is strong enough for.
struct Impulse<'a> {
    tendency: &'a Tendency,
    intensity: f64,
    /// Who caused the emotion, or null.
    subject: u64,
    /// The emotion, and then the slots.
    arguments: Vec<u64>,
}

impl<'a> Machine<'a> {
    /// Starts one at most, and then holds it back for `restraint` seconds.
    pub(super) fn react(&mut self, psyche: Psyche<'a>, restraint: f64) -> Run<()> {
        if psyche.mind.tendencies.is_empty() {
            return Ok(());
        }
        let emotions = self.own_facts(psyche.words.emotion.class)?;
        let mut impulses = Vec::new();
        for tendency in &psyche.mind.tendencies {
            for &emotion in &emotions {
                impulses.extend(self.impulse(psyche, tendency, emotion)?);
            }
        }
        sort::by(&mut impulses, |a, b| b.intensity.total_cmp(&a.intensity));
        for impulse in impulses {
            if !self.is_held_back(psyche, &impulse)? && self.may_start(&impulse) {
                return self.give_in(psyche, impulse, &emotions, restraint);
            }
        }
        Ok(())
    }

    fn impulse(
        &mut self,
        psyche: Psyche<'_>,
        tendency: &'a Tendency,
        emotion: Ref,
    ) -> Run<Option<Impulse<'a>>> {
        let (words, (class, ordinal)) = (psyche.words.emotion, tendency.emotion);
        if self.reference(emotion, words.r#type)? != Ref::constant(class, ordinal)
            || self.flag(emotion, words.has_urged)?
        {
            return Ok(None);
        }
        let intensity = self.real(emotion, words.intensity)?;
        if tendency.least.is_some_and(|it| intensity < self.amount(it, &[])) {
            return Ok(None);
        }
        let cause = self.reference(emotion, words.cause)?;
        let event = (!cause.is_null()).then(|| self.happening(psyche, cause)).transpose()?;
        let slots = match &tendency.cause {
            Some(occasion) => event.as_ref().and_then(|it| self.slots(occasion, it)),
            None => Some(Vec::new()),
        };
        let subject = event.map_or(0, |it| it.parts[0]);
        let arguments = slots.map(|it| [emotion.0].into_iter().chain(it).collect());
        Ok(arguments.map(|arguments| Impulse { tendency, intensity, subject, arguments }))
    }

    /// Also drops the restraints that are over.
    fn is_held_back(&mut self, psyche: Psyche<'_>, impulse: &Impulse<'_>) -> Run<bool> {
        let (words, name) = (psyche.words.urge, self.program.goal_name(impulse.tendency.behavior));
        for urge in self.own_facts(words.class)? {
            let left =
                (self.get_field(urge, words.until)? as i64).saturating_sub(self.state.now_ms());
            if left <= 0 {
                self.delete_fact(self.own_memory(), urge);
            } else if self.has_text(urge, words.tendency, name)?
                && self.get_field(urge, words.subject)? == impulse.subject
            {
                self.note_deadline(left as f64);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn may_start(&mut self, impulse: &Impulse<'_>) -> bool {
        let condition = self.program.behaviors[impulse.tendency.behavior].precondition;
        condition.is_none_or(|it| self.holds_for(it, &impulse.arguments))
    }

    fn give_in(
        &mut self,
        psyche: Psyche<'_>,
        impulse: Impulse<'_>,
        emotions: &[Ref],
        restraint: f64,
    ) -> Run<()> {
        let Some(root) = self.state.characters[self.context.who].root else { return Ok(()) };
        let (words, urge, own) =
            (psyche.words.emotion, psyche.words.urge, Ref(impulse.arguments[0]));
        let cause = self.reference(own, words.cause)?;
        for &emotion in emotions {
            if emotion == own
                || (!cause.is_null() && self.reference(emotion, words.cause)? == cause)
            {
                self.set_field(emotion, words.has_urged, 1)?;
            }
        }
        let (name, until) = (
            self.intern(self.program.goal_name(impulse.tendency.behavior)),
            self.time_after(restraint),
        );
        self.add_own_fact(
            urge.class,
            &[(urge.tendency, name.0), (urge.subject, impulse.subject), (urge.until, until as u64)],
        )?;
        let step = self.add_goal(root, impulse.tendency.goal, &impulse.arguments)?;
        if self.is_observed() {
            self.trace_urge(psyche, impulse.tendency, own, step);
        }
        self.start_at_once(step);
        Ok(())
    }

    /// Tests a condition that starts with these arguments, and keeps no binding. A fault is reported,
    /// and counts as false.
    pub(super) fn holds_for(
        &mut self,
        condition: enabl_program::ConditionId,
        arguments: &[u64],
    ) -> bool {
        self.sense_for(condition);
        let result = self.holds_with(condition, arguments);
        self.or_report(result) == Some(true)
    }
}

//! Applies appraisals and dispositions, and tells of the emotions that a theory brings about.

use std::cmp::Reverse;

use enabl_program::{Appraisal, CodeId, Disposition, vocabulary};

use super::{Happening, Psyche};
use crate::{
    EventKind, Feeling, Mark,
    fault::Run,
    machine::Machine,
    sort,
    store::{Ref, Target, View},
};

impl View<'_> {
    /// What to call an emotion, an intention or a move, whose fields would bury a reader.
    pub(crate) fn mental_title(self, fact: Ref) -> Option<String> {
        let words = self.program.analysis().vocabulary.as_ref()?;
        let text = |field| self.text(Ref(self.stored_field(fact, field)));
        if self.is_instance(fact, words.emotion.class) {
            Some(self.feeling(words.emotion, fact).name)
        } else if self.is_instance(fact, words.intention.class) {
            text(words.intention.goal).map(str::to_owned)
        } else {
            let action =
                self.is_instance(fact, words.r#move.class).then(|| text(words.r#move.action))??;
            let (id, _) = self.program.behaviors.iter().find(|it| it.1.name == action)?;
            Some(self.program.behavior_title(id))
        }
    }

    pub(crate) fn feeling(self, words: vocabulary::Emotion, emotion: Ref) -> Feeling {
        let field = |it| self.stored_field(emotion, it);
        let name = match Ref(field(words.r#type)).target() {
            Target::Enum(class, ordinal) => self.constant_name(class, ordinal),
            _ => None,
        };
        Feeling {
            name: name.unwrap_or("null").to_owned(),
            intensity: f64::from_bits(field(words.intensity)),
            valence: field(words.valence) as i32,
            toward: Ref(field(words.toward)).character(),
            goal: self.text(Ref(field(words.goal))).map(str::to_owned),
        }
    }
}

impl<'a> Machine<'a> {
    /// Fills in an `Appraisal` by every rule that applies, or else by the most specific.
    pub(super) fn appraise(
        &mut self,
        psyche: Psyche<'a>,
        appraisal: Ref,
        takes_all: bool,
    ) -> Run<()> {
        let episode = self.reference(appraisal, psyche.words.appraisal.event)?;
        let event = self.happening(psyche, episode)?;
        let mut rules = self.rules_for(psyche, &event);
        if !takes_all {
            rules.reverse();
            sort::by_key(&mut rules, |it| Reverse(it.0.rank));
        }
        let mut applied = Vec::new();
        for (rule, slots) in &rules {
            let result =
                self.apply_appraisal(rule, &[&[appraisal.0], &slots[..]].concat(), takes_all);
            if self.or_report(result) == Some(true) {
                self.mark(self.context.who, Mark::Fired(rule.rule));
                applied.push(*rule);
                if !takes_all {
                    break;
                }
            }
        }
        if self.is_observed() {
            self.trace_appraisal(psyche, appraisal, &event, &applied);
        }
        self.observe_action(psyche, &event)
    }

    fn rules_for(&self, psyche: Psyche<'a>, event: &Happening) -> Vec<(&'a Appraisal, Vec<u64>)> {
        let rules = psyche.mind.appraisals.iter();
        rules.filter_map(|it| Some((it, self.slots(&it.occasion, event)?))).collect()
    }

    /// Returns whether its test held.
    fn apply_appraisal(&mut self, it: &Appraisal, arguments: &[u64], takes_all: bool) -> Run<bool> {
        let (rule, memory) = (&self.program.rules[it.rule], self.own_memory());
        if takes_all {
            let mut holds = false;
            self.for_each_match(rule.condition, arguments, |machine, registers| {
                holds = true;
                machine.apply_effects(&rule.effects, memory, &[], registers)
            })?;
            return Ok(holds);
        }
        self.with_registers(|machine, registers| {
            registers.load(arguments);
            let holds = machine.test(rule.condition, registers)?;
            let effects = if holds { &rule.effects[..] } else { &[] };
            machine.apply_effects(effects, memory, &[], registers).map(|()| holds)
        })
    }

    /// What the last disposition for an emotion says, or else the usual.
    pub(super) fn disposition(
        &mut self,
        psyche: Psyche<'_>,
        emotion: Ref,
        part: fn(&Disposition) -> Option<CodeId>,
        usual: u64,
    ) -> Run<u64> {
        let own = psyche
            .mind
            .dispositions
            .iter()
            .filter(|it| Ref::constant(it.emotion.0, it.emotion.1) == emotion);
        own.filter_map(part).next_back().map_or(Ok(usual), |code| self.call(code, &[]))
    }

    /// `numbers` are the base potential, the mood's share, and the potential of what it reinforces.
    pub(super) fn report_emotion(
        &mut self,
        psyche: Psyche<'_>,
        emotion: Ref,
        numbers: [f64; 3],
        has_arisen: bool,
    ) -> Run<()> {
        let (who, words) = (self.context.who, psyche.words.emotion);
        let kind = self.reference(emotion, words.r#type)?;
        if self.is_observed() {
            self.trace_stirring(psyche, emotion, numbers);
        }
        if let (true, Target::Enum(class, ordinal)) = (has_arisen, kind.target()) {
            self.mark(who, Mark::Felt(class, ordinal));
            self.emit(who, EventKind::Emotion(self.view().feeling(words, emotion).into()));
        }
        Ok(())
    }

    /// The intensities of the strongest pleasant and unpleasant emotions about something.
    pub(super) fn hope_and_fear(&mut self, psyche: Psyche<'_>, about: Ref) -> Run<[f64; 2]> {
        let (words, mut strongest) = (psyche.words.emotion, [0.0_f64; 2]);
        for emotion in self.own_facts(words.class)? {
            let own = self.reference(emotion, words.about)?;
            if self.view().matches(own, about) {
                let side = usize::from((self.get_field(emotion, words.valence)? as i64) < 0);
                strongest[side] = strongest[side].max(self.real(emotion, words.intensity)?);
            }
        }
        Ok(strongest)
    }

    pub(super) fn mood(&mut self, psyche: Psyche<'_>) -> Run<f64> {
        let mood = psyche.words.mood;
        self.own_facts(mood.class)?.first().map_or(Ok(0.0), |&it| self.real(it, mood.level))
    }
}

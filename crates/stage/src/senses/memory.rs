//! Short-term memory, and the WMEs that hold what is perceived or remembered.

use std::time::Duration;

use enabl_runtime::{CharacterId, FactId, FieldId, Value, World};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::percept::{Field, MOST_FIELDS, Percept, Subject};
use crate::vocabulary::Vocabulary;

/// Decides how long sights and sounds outlast their perception. Its answers must depend on its
/// arguments alone.
pub trait ShortTermMemory: Send + Sync {
    /// For how long a percept is kept once it has lapsed; [`Duration::MAX`] is for ever.
    /// `newer` counts the sounds in mind that are more recent, and is 0 for a sight.
    fn span(&self, percept: &Percept, newer: usize) -> Duration;
}

pub(crate) struct Forgetful;

impl ShortTermMemory for Forgetful {
    fn span(&self, _: &Percept, _: usize) -> Duration {
        Duration::ZERO
    }
}

/// Iconic memory for sights, and a phonological loop for sounds.
pub(crate) struct Brief;

impl Brief {
    const ICON: Duration = Duration::from_millis(500);
    const LOOP: Duration = Duration::from_secs(2);
    const LINES_IN_LOOP: usize = 4;
}

impl ShortTermMemory for Brief {
    fn span(&self, percept: &Percept, newer: usize) -> Duration {
        match percept {
            _ if percept.is_sight() => Self::ICON,
            _ if newer < Self::LINES_IN_LOOP => Self::LOOP,
            _ => Duration::ZERO,
        }
    }
}

/// A percept that is in a character's working memory.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Trace {
    pub(crate) subject: Subject,
    pub(crate) percept: Percept,
    /// For how long it has not been perceived, or 0.
    pub(crate) lapsed_ms: u32,
    pub(crate) fact: FactId,
}

impl Trace {
    pub(crate) fn rehearse(&mut self) {
        if self.percept.is_sound() {
            self.lapsed_ms = self.lapsed_ms.min(1);
        }
    }
}

/// One character's working memory, during one tick.
pub(super) struct Mind<'a> {
    pub(super) world: &'a mut World,
    pub(super) vocabulary: Vocabulary,
    pub(super) who: CharacterId,
    pub(super) memory: &'a dyn ShortTermMemory,
    pub(super) tick_ms: u32,
}

/// Brings a character's traces into line with its percepts, and writes only what differs.
pub(super) struct Update<'a> {
    mind: Mind<'a>,
    traces: &'a mut Vec<Trace>,
    /// The first trace that is yet to be renewed or to fade.
    next: usize,
    /// For how long each sound in mind has not been heard, if any is fading.
    sound_ages: SmallVec<[u32; 16]>,
    is_fading: bool,
}

impl<'a> Update<'a> {
    /// `sounds` are those that it hears now, in order.
    pub(super) fn begin(mind: Mind<'a>, traces: &'a mut Vec<Trace>, sounds: &[Subject]) -> Self {
        let fades =
            |it: &&Trace| it.percept.is_sound() && sounds.binary_search(&it.subject).is_err();
        let mut sound_ages = SmallVec::new();
        traces.iter().filter(fades).for_each(|it| sound_ages.push(it.lapsed_ms + 1));
        if !sound_ages.is_empty() {
            sound_ages.extend(sounds.iter().map(|_| 0));
        }
        Self { mind, traces, next: 0, sound_ages, is_fading: false }
    }

    /// Takes in a percept. They must come in the order of their subjects.
    pub(super) fn take(&mut self, subject: Subject, percept: Percept) {
        self.fade_before(subject);
        if let Some(trace) = self.traces.get_mut(self.next).filter(|it| it.subject == subject) {
            self.mind.renew(trace, percept);
        } else if let Some(fact) = self.mind.add(&percept) {
            self.traces.insert(self.next, Trace { subject, percept, lapsed_ms: 0, fact });
        } else {
            return;
        }
        self.next += 1;
    }

    /// The same, but the percept is not made if the one that it has is known to be the same.
    #[inline]
    pub(super) fn take_unless(
        &mut self,
        subject: Subject,
        is_same: impl FnOnce(&Percept) -> bool,
        percept: impl FnOnce() -> Percept,
    ) {
        self.fade_before(subject);
        match self.traces.get(self.next) {
            Some(it) if it.subject == subject && it.lapsed_ms == 0 && is_same(&it.percept) => {
                self.next += 1
            }
            _ => self.take(subject, percept()),
        }
    }

    /// Returns whether a trace is left that will fade.
    pub(super) fn finish(mut self) -> bool {
        while self.next < self.traces.len() {
            self.fade_next();
        }
        self.is_fading
    }

    #[inline]
    fn fade_before(&mut self, subject: Subject) {
        while self.traces.get(self.next).is_some_and(|it| it.subject < subject) {
            self.fade_next();
        }
    }

    fn fade_next(&mut self) {
        let (mind, trace) = (&mut self.mind, &mut self.traces[self.next]);
        let newer = || self.sound_ages.iter().filter(|&&it| it <= trace.lapsed_ms).count();
        let span = match &trace.percept {
            it if it.is_sight() => mind.memory.span(it, 0),
            it if it.is_sound() => mind.memory.span(it, newer()),
            _ => Duration::ZERO,
        };
        // What lasts for ever does not age, so that the world can come to rest.
        let is_lasting = span == Duration::MAX;
        let aged = trace.lapsed_ms.saturating_add(mind.tick_ms).min(u32::MAX - 1);
        let lapsed_ms = if is_lasting { 1 } else { aged };
        if Duration::from_millis(lapsed_ms.into()) > span {
            return self.forget_next();
        }
        if std::mem::replace(&mut trace.lapsed_ms, lapsed_ms) == 0 {
            mind.mark_remembered(trace);
        }
        self.is_fading |= !is_lasting;
        self.next += 1;
    }

    #[inline(never)]
    fn forget_next(&mut self) {
        _ = self.mind.world.remove_fact(self.traces.remove(self.next).fact);
    }
}

impl Mind<'_> {
    fn add(&mut self, percept: &Percept) -> Option<FactId> {
        percept.with_fields(false, |fields| {
            let mut values = [const { Value::Null }; MOST_FIELDS];
            values.iter_mut().zip(fields).for_each(|(value, &field)| *value = field.into());
            let class = percept.class(&self.vocabulary);
            self.world.add_fact(self.who, class, &values[..fields.len()]).ok()
        })
    }

    fn renew(&mut self, trace: &mut Trace, percept: Percept) {
        let class = percept.class(&self.vocabulary);
        trace.percept.with_fields(trace.lapsed_ms > 0, |old| {
            percept.with_fields(false, |new| {
                for (index, (old, new)) in (0..).zip(old.iter().zip(new)) {
                    if old != new {
                        self.set(trace.fact, FieldId::new(class, index), *new);
                    }
                }
            })
        });
        (trace.percept, trace.lapsed_ms) = (percept, 0);
    }

    /// Only sights and sounds outlast their perception, and their last field says that they do.
    #[inline(never)]
    fn mark_remembered(&mut self, trace: &Trace) {
        let last = trace.percept.with_fields(true, |fields| fields.len() as u16 - 1);
        let field = FieldId::new(trace.percept.class(&self.vocabulary), last);
        self.set(trace.fact, field, Field::Bool(true));
    }

    fn set(&mut self, fact: FactId, field: FieldId, value: Field<'_>) {
        // A value that the world refuses is a character who has gone, and is not worth a stop.
        _ = self.world.set(fact, field, value);
    }
}

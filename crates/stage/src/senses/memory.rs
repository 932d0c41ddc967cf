//! Short-term memory, and the WMEs that hold what is perceived or remembered.

use std::time::Duration;

use enabl_runtime::{CharacterId, FactId, FieldId, World};
use serde::{Deserialize, Serialize};

use super::{
    Percepts,
    percept::{Percept, Subject},
};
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

impl Mind<'_> {
    /// Brings the traces into line with the percepts, which it takes, and writes only what differs.
    /// Returns whether a trace is left that will fade.
    pub(super) fn update(
        &mut self,
        traces: &mut Vec<Trace>,
        percepts: &mut Percepts,
        spare: &mut Vec<Trace>,
    ) -> bool {
        let is_present = |subject| percepts.binary_search_by_key(&subject, |it| it.0).is_ok();
        let fading_sounds =
            traces.iter().filter(|it| it.percept.is_sound() && !is_present(it.subject));
        let mut sound_ages: Vec<_> = fading_sounds.map(|it| it.lapsed_ms + 1).collect();
        if !sound_ages.is_empty() {
            sound_ages.extend(percepts.iter().filter(|it| it.1.is_sound()).map(|_| 0));
        }

        std::mem::swap(spare, traces);
        let (mut old, mut is_fading) = (spare.drain(..).peekable(), false);
        for (subject, percept) in percepts.drain(..) {
            while let Some(trace) = old.next_if(|it| it.subject < subject) {
                traces.extend(self.fade(trace, &sound_ages, &mut is_fading));
            }
            match old.next_if(|it| it.subject == subject) {
                Some(trace) if trace.lapsed_ms == 0 && trace.percept == percept => {
                    traces.push(trace)
                }
                Some(trace) => traces.push(self.rewrite(trace, percept, 0)),
                None => {
                    let (class, fields) = percept.fact(&self.vocabulary, false);
                    let fact = self.world.add_fact(self.who, class, &fields).ok();
                    traces.extend(fact.map(|fact| Trace { subject, percept, lapsed_ms: 0, fact }));
                }
            }
        }
        traces.extend(old.filter_map(|trace| self.fade(trace, &sound_ages, &mut is_fading)));
        is_fading
    }

    fn fade(&mut self, trace: Trace, sound_ages: &[u32], is_fading: &mut bool) -> Option<Trace> {
        let span = match &trace.percept {
            it if it.is_sight() => self.memory.span(it, 0),
            it if it.is_sound() => {
                self.memory.span(it, sound_ages.iter().filter(|&&it| it <= trace.lapsed_ms).count())
            }
            _ => Duration::ZERO,
        };
        // What lasts for ever does not age, so that the world can come to rest.
        let is_lasting = span == Duration::MAX;
        let lapsed_ms = if is_lasting {
            1
        } else {
            trace.lapsed_ms.saturating_add(self.tick_ms).min(u32::MAX - 1)
        };
        if Duration::from_millis(lapsed_ms.into()) > span {
            _ = self.world.remove_fact(trace.fact);
            return None;
        }
        *is_fading |= !is_lasting;
        if trace.lapsed_ms > 0 {
            return Some(Trace { lapsed_ms, ..trace });
        }
        let percept = trace.percept.clone();
        Some(self.rewrite(trace, percept, lapsed_ms))
    }

    fn rewrite(&mut self, trace: Trace, percept: Percept, lapsed_ms: u32) -> Trace {
        let (_, old) = trace.percept.fact(&self.vocabulary, trace.lapsed_ms > 0);
        let (class, new) = percept.fact(&self.vocabulary, lapsed_ms > 0);
        for (index, (_, value)) in
            (0..).zip(old.into_iter().zip(new)).filter(|(_, it)| it.0 != it.1)
        {
            // A value that the world refuses is a character who has gone, and is not worth a stop.
            _ = self.world.set(trace.fact, FieldId::new(class, index), value);
        }
        Trace { percept, lapsed_ms, ..trace }
    }
}

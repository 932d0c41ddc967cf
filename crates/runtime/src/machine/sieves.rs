//! Lets a waiting condition sleep through changes to WMEs that its pattern turns down anyway.

use enabl_program::{FieldRef, PatternId, field_bit};

use super::{Machine, Registers};
use crate::store::{ALL_FIELDS, IndexKey, LinkId, ObjectId, Read, Ref, SieveId, Watcher};

/// What has happened to a WME under one key.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// It has come or gone.
    Listing(Ref),
    /// A field that is no part of the key had this word before.
    Field(Ref, u16, u64),
}

impl Machine<'_> {
    /// Has the running code depend on a search of one memory.
    #[inline(always)]
    pub(super) fn note_search(&mut self, pattern: PatternId, memory: ObjectId, key: IndexKey) {
        if !self.noting {
            return;
        }
        let plan = &self.analysis.plans[pattern];
        // The sieve will be run with the watcher's variables.
        let sifts = plan.sieve.is_some() && self.watched == (self.context.who, self.context.frame);
        self.note(match SieveId::of(pattern).filter(|_| sifts) {
            Some(sieve) => Read::Sifted { memory, key, fields: plan.reads, sieve },
            None => Read::Facts { memory, key, fields: plan.reads },
        });
    }

    /// Lists the watchers of a key to whom a change may matter.
    #[inline]
    pub(super) fn gather_sifting(&mut self, memory: ObjectId, key: IndexKey, change: Change) {
        if let Some(topic) = self.state.used_topic(memory, key) {
            self.sift(topic, change);
        }
    }

    #[inline(never)]
    fn sift(&mut self, topic: LinkId, change: Change) {
        let fields = match change {
            Change::Listing(fact) if fact.node().is_some() => {
                return self.gather(topic, ALL_FIELDS, fact.node());
            }
            Change::Listing(_) => ALL_FIELDS,
            Change::Field(_, field, _) => field_bit(FieldRef::Stored(field)),
        };
        let mut woken = std::mem::take(&mut self.scratch.woken);
        for (watcher, sieve) in self.state.topics.sifting_watchers(topic, fields) {
            if sieve.is_none_or(|it| self.matters(change, watcher, it)) {
                woken.push(watcher);
            }
        }
        self.scratch.woken = woken;
    }

    /// The variables are as the watcher read them, or it would have woken.
    fn matters(&self, change: Change, watcher: Watcher, sieve: SieveId) -> bool {
        let Some(sieve) = &self.analysis.plans[sieve.pattern()].sieve else { return true };
        let (Change::Listing(fact) | Change::Field(fact, ..)) = change;
        // Finding the watcher's is two cache misses.
        let context = if sieve.is_personal { self.context_of(watcher.node) } else { self.context };
        let slots =
            fact.object().map_or(&[][..], |it| self.view().slots_in(&self.state.objects[it]));
        let passes = |was: Option<(u16, u64)>| {
            let word = |field: u16| match was {
                Some((changed, word)) if changed == field => word,
                _ => slots.get(usize::from(field)).map_or(0, |it| it.word),
            };
            // Its checks use no register.
            self.passes_checks(&sieve.checks, word, &context, &mut Registers(Vec::new()))
        };
        match (change, passes(None)) {
            (Change::Listing(_), passes) => passes,
            (Change::Field(_, field, _), true)
                if sieve.other_reads & field_bit(FieldRef::Stored(field)) != 0 =>
            {
                true
            }
            (Change::Field(_, field, word), now) => passes(Some((field, word))) != now,
        }
    }
}

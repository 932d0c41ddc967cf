//! Lets a waiting condition sleep through changes to WMEs that its pattern turns down anyway.

use enabl_program::{FieldRef, PatternId, field_bit};

use super::{Machine, Registers, candidates::word_in};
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

    /// Lists the watchers of a key's topic to whom a change may matter.
    #[inline(always)]
    pub(super) fn gather_sifting(&mut self, topic: Option<LinkId>, change: Change) {
        if let Some(topic) = topic.filter(|&it| !self.state.topics.is_unused(it)) {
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
        for (watcher, sieve) in self.state.topics.sifting_watchers(topic, fields) {
            if sieve.is_none_or(|it| self.matters(change, watcher, it)) {
                self.scratch.woken.push(watcher);
            }
        }
    }

    /// The variables are as the watcher read them, or it would have woken.
    fn matters(&self, change: Change, watcher: Watcher, sieve: SieveId) -> bool {
        let Some(sieve) = &self.analysis.plans[sieve.pattern()].sieve else { return true };
        let (Change::Listing(fact) | Change::Field(fact, ..)) = change;
        // Finding the watcher's is two cache misses.
        let own = sieve.is_personal.then(|| self.context_of(watcher.node));
        let context = own.as_ref().unwrap_or(&self.context);
        let slots = self.view().slots_of(fact);
        // Its checks use no register.
        let registers = &mut Registers(Vec::new());
        let mut passes = |was| {
            self.passes_checks(&sieve.checks, |it| word_in(slots, it, was), context, registers)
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

//! The WMEs that a pattern tries, and the tests that try them without running the machine.

use std::ops::Range;

use enabl_program::{Check, Constant, IndexId, MatchPlan, Operand, Pattern, PatternId};

use super::{Context, Machine, Registers, matcher::relate};
use crate::{
    Matching,
    fault::Run,
    store::{IndexKey, Memory, Object, ObjectId, Ref, Slot, View},
};

/// The WMEs that a pattern has yet to try in one memory.
pub(super) struct Candidates {
    source: Source,
    places: Range<usize>,
}

enum Source {
    Memory,
    Bucket(IndexKey),
    /// The stack of snapshots from here on: those that were there when the search reached the pattern.
    Snapshot(usize),
}

impl<'a> View<'a> {
    /// A WME's fields, and whatever follows them.
    #[inline(always)]
    fn slots_in(self, object: &Object) -> &'a [Slot] {
        object.record().map_or(&[], |it| self.state.slots.starting_at(it.fields))
    }

    /// The same by reference. A tree node has none.
    #[inline(always)]
    pub(super) fn slots_of(self, fact: Ref) -> &'a [Slot] {
        let Some(object) = fact.object() else { return &[] };
        self.slots_in(&self.state.objects[object])
    }
}

/// A field's word, unless it is the one field for which there is an `other`.
#[inline(always)]
pub(super) fn word_in(slots: &[Slot], field: u16, other: Option<(u16, u64)>) -> u64 {
    match other {
        Some((at, word)) if at == field => word,
        _ => slots.get(usize::from(field)).map_or(0, |it| it.word),
    }
}

impl Machine<'_> {
    /// Whether a WME is of a pattern's class and passes its plan's checks, which may bind registers.
    #[inline(always)]
    pub(super) fn checks_out(
        &self,
        pattern: &Pattern,
        plan: &MatchPlan,
        fact: Ref,
        registers: &mut Registers,
    ) -> bool {
        let view = self.view();
        let slots = match fact.object().map(|it| &view.state.objects[it]) {
            Some(object) if view.descends(object.class, pattern.class) => view.slots_in(object),
            None if view.is_instance(fact, pattern.class) => &[],
            _ => return false,
        };
        if let Some(register) = pattern.bind {
            registers[register] = fact.0;
        }
        self.passes_checks(&plan.checks, |it| word_in(slots, it, None), &self.context, registers)
    }

    #[inline(always)]
    pub(super) fn passes_checks(
        &self,
        checks: &[Check],
        word: impl Fn(u16) -> u64,
        context: &Context,
        registers: &mut Registers,
    ) -> bool {
        for check in checks {
            let passes = match *check {
                Check::Within { field, least, span } => word(field).wrapping_sub(least) <= span,
                Check::Equals { field, register } => word(field) == registers[register],
                Check::Bind { field, register } => {
                    registers[register] = word(field);
                    true
                }
                Check::Relates { field, relation, operand } => {
                    let other = self.at_hand(operand, context, registers);
                    relate(relation, word(field) as i64, other as i64)
                }
                Check::Reads { field, is_equal, text } => {
                    self.view().reads(Ref(word(field)), text) == is_equal
                }
                Check::Refers { field, is_equal, operand } => {
                    let other = self.at_hand(operand, context, registers);
                    self.view().matches(Ref(word(field)), Ref(other)) == is_equal
                }
            };
            if !passes {
                return false;
            }
        }
        true
    }

    /// The value of an operand that runs no code and looks nobody up.
    #[inline(always)]
    pub(super) fn at_hand(
        &self,
        operand: Operand,
        context: &Context,
        registers: &Registers,
    ) -> u64 {
        match operand {
            Operand::Constant(Constant::Word(word)) => word,
            Operand::Constant(Constant::Text(text)) => Ref::from(text).0,
            Operand::Constant(Constant::Enum(class, ordinal)) => Ref::constant(class, ordinal).0,
            Operand::Register(register) => registers[register],
            Operand::Place(place) => self.peek_in(context, place),
            Operand::SelfCharacter => Ref::from(context.who).0,
            Operand::NamedCharacter(_) | Operand::Code(_) => 0,
        }
    }

    /// Whether a memory is searched by an index, which it then has.
    #[inline(always)]
    fn ensure_index(&mut self, id: ObjectId, index: IndexId) -> bool {
        let memory = self.state.memory(id);
        if memory.entries.len() <= Memory::SCAN_LIMIT
            || self.state.settings.matching == Matching::PlainScan
        {
            return false;
        }
        if memory.extent(index) < self.wanted_extent(index) {
            if let Some(left) = self.scratch.scan_allowance.checked_sub(memory.entries.len()) {
                self.scratch.scan_allowance = left;
                return false;
            }
            self.build_index(id, index);
        }
        true
    }

    #[inline(always)]
    pub(super) fn candidates(&mut self, id: ObjectId, index: IndexId, key: IndexKey) -> Candidates {
        let is_indexed = self.ensure_index(id, index);
        let memory = self.state.memory(id);
        let (source, places) = match is_indexed.then(|| memory.bucket(key)) {
            None => (Source::Memory, 0..memory.entries.len()),
            // These save looking the bucket up again.
            Some([]) => (Source::Memory, 0..0),
            Some(&[only]) => (Source::Memory, only as usize..only as usize + 1),
            Some(all) => (Source::Bucket(key), 0..all.len()),
        };
        Candidates { source, places }
    }

    /// The candidates of a search that may change them. Nothing runs until a WME has the key, so
    /// an index can rule out those before it; later ones may be given the key meanwhile. There is
    /// no `key` if code may have run since it was worked out.
    pub(super) fn snapshot(
        &mut self,
        id: ObjectId,
        pattern: PatternId,
        key: Option<IndexKey>,
    ) -> Run<Candidates> {
        let plan = &self.analysis.plans[pattern];
        let key = key.filter(|_| self.ensure_index(id, plan.index));
        let (memory, stack) = (self.state.memory(id), &mut self.scratch.snapshots);
        let start = stack.len();
        match key.map(|key| memory.bucket(key)) {
            Some(&[first, ..]) if !plan.key.is_empty() => {
                stack.extend_from_slice(&memory.entries[first as usize..])
            }
            Some(bucket) => stack.extend(bucket.iter().map(|&at| memory.entries[at as usize])),
            None => stack.extend_from_slice(&memory.entries),
        }
        let places = start..stack.len();
        self.probe(places.len()).inspect_err(|_| self.scratch.snapshots.truncate(start))?;
        Ok(Candidates { source: Source::Snapshot(start), places })
    }

    #[inline(always)]
    pub(super) fn put_away(&mut self, candidates: Candidates) {
        if let Source::Snapshot(start) = candidates.source {
            self.scratch.snapshots.truncate(start);
        }
    }

    /// The next one that `suits`, which may also be shown the nulls that deleted WMEs have left.
    #[inline(always)]
    pub(super) fn next_candidate(
        &mut self,
        Candidates { source, places }: &mut Candidates,
        memory: ObjectId,
        mut suits: impl FnMut(&Self, Ref) -> bool,
    ) -> Run<Option<Ref>> {
        if places.start == places.end {
            return Ok(None);
        }
        let (memory, first) = (self.state.memory(memory), places.start);
        let (facts, bucket) = match *source {
            Source::Memory => (memory.entries.as_slice(), None),
            Source::Bucket(key) => (memory.entries.as_slice(), Some(memory.bucket(key))),
            Source::Snapshot(_) => (self.scratch.snapshots.as_slice(), None),
        };
        let mut found = None;
        for place in &mut *places {
            let position = bucket.map_or(Some(place), |it| Some(*it.get(place)? as usize));
            let Some(&fact) = position.and_then(|it| facts.get(it)) else { break };
            if suits(self, fact) {
                found = Some(fact);
                break;
            }
        }
        self.probe(places.start - first).map(|()| found)
    }
}

//! The methods of characters and memories, and episodic search.

use std::ops::{Bound, RangeBounds};

use enabl_program::{Builtin, Native};

use super::{Arguments, misrouted};
use crate::{
    fault::Run,
    machine::Machine,
    sort,
    store::{CharacterId, Memory, ObjectId, Read, Ref, Refs, Target, refs},
};

impl Machine<'_> {
    pub(super) fn directory_native(&mut self, native: Native, first: Ref) -> Run<u64> {
        let result: Ref = match native {
            Native::CharacterByName => {
                let name = self.string(first)?;
                self.character_named(name.rsplit('.').next().unwrap_or_default()).into()
            }
            Native::EntityName => match first.target() {
                Target::Character(who) => {
                    self.intern(&self.program.entities[self.state.characters[who].entity].name)
                }
                _ => return Err(self.unusable(first, "ask for this character's entity")),
            },
            Native::CharacterName => match first.target() {
                Target::Character(who) => self.intern(&self.state.characters[who].name.clone()),
                _ => return Err(self.unusable(first, "ask for this character's name")),
            },
            Native::MemoryOf => self.require_memory(first)?.into(),
            Native::WorldMemory => self.state.characters[CharacterId::WORLD].memory.into(),
            Native::RegisteredMemory => self.find_memory(first).into(),
            Native::NewMemory => self.new_memory(Memory::default()).into(),
            Native::NewNamedMemory => {
                let (name, memory) = (self.string(first)?, self.new_memory(Memory::default()));
                self.register_memory(name, memory);
                memory.into()
            }
            Native::CloneFact => self.clone_fact(first)?,
            _ => misrouted(native),
        };
        Ok(result.0)
    }

    pub(super) fn memory_native(&mut self, native: Native, this: Ref, argument: Ref) -> Run<u64> {
        let memory = self.require_memory(this)?;
        match native {
            Native::AddFact => self.add_fact(memory, argument)?,
            Native::AddFacts => {
                self.items(argument)?.into_iter().try_for_each(|it| self.add_fact(memory, it))?
            }
            Native::DeleteFact | Native::ContainsFact => {
                // Deleting what is not there depends on its not being there.
                self.note_listing(memory, argument);
                self.probe(self.state.homes(argument).len())?;
                if native == Native::ContainsFact {
                    return Ok(self.is_listed(memory, argument).into());
                }
                self.delete_fact(memory, argument);
            }
            Native::LookupFacts => {
                return self
                    .facts_named(memory, argument)
                    .and_then(|it| self.new_list(&it))
                    .map(|it| it.0);
            }
            Native::DeleteFacts | Native::ClearMemory => {
                let mut facts = match native {
                    Native::DeleteFacts => self.facts_named(memory, argument)?,
                    _ => self.all_facts(memory)?,
                };
                // A character's memory lists its tree's nodes for as long as they are in the tree.
                if self.state.memory(memory).owner.is_some() {
                    facts.retain(|fact| fact.node().is_none());
                }
                for fact in facts {
                    self.probe(self.state.homes(fact).len())?;
                    self.delete_fact(memory, fact);
                }
            }
            _ => misrouted(native),
        }
        Ok(0)
    }

    /// Has the running code depend on whether a memory lists this very WME.
    fn note_listing(&mut self, memory: ObjectId, fact: Ref) {
        let is_record = self.view().fields_of(fact).is_some();
        self.contents(if is_record { fact } else { memory.into() });
        if is_record && self.is_observed() {
            // The trace keeps the last change by memory.
            self.probe_read(Read::Contents(memory));
        }
    }

    fn all_facts(&mut self, memory: ObjectId) -> Run<Refs> {
        self.contents(memory.into());
        let facts = refs(&mut self.state.memory(memory).facts());
        self.bulk(facts.len()).map(|()| facts)
    }

    /// The WMEs of the type with this name, which may be qualified. An unknown type has none.
    fn facts_named(&mut self, memory: ObjectId, name: Ref) -> Run<Refs> {
        let name = self.string(name)?;
        let last = || self.analysis.class(name.rsplit('.').next().unwrap_or_default());
        let class = self.analysis.class(&name).or_else(last);
        self.contents(memory.into());
        let facts = class.map_or_else(Refs::new, |it| self.view().facts_of(memory, it));
        let listed = self.state.memory(memory);
        self.bulk(listed.entries.len() - listed.holes as usize).map(|()| facts)
    }

    pub(super) fn episodic_native(&mut self, native: Native, arguments: Arguments) -> Run<u64> {
        let [this, name, from, to, _] = arguments;
        let (from, to) = (from as i64, to as i64);
        let period = match native {
            Native::FindNext | Native::CountAfter => (Bound::Excluded(from), Bound::Unbounded),
            Native::FindPrev | Native::CountBefore => (Bound::Unbounded, Bound::Excluded(from)),
            Native::FindAll | Native::CountBetween => (Bound::Included(from), Bound::Included(to)),
            _ => (Bound::Unbounded, Bound::Unbounded),
        };
        let memory = self.require_memory(Ref(this))?;
        let mut records = Vec::new();
        for fact in self.facts_named(memory, Ref(name))? {
            if self.view().is_instance(fact, Builtin::TimeStamped.id()) {
                records.push((self.get_field(fact, 0)? as i64, fact));
            }
        }
        records.retain(|(time, _)| period.contains(time));
        sort::by_key(&mut records, |&(time, _)| time);
        let mut records = records.into_iter().map(|(_, record)| record);
        Ok(match native {
            Native::FindFirst | Native::FindNext => Ref::from(records.next()).0,
            Native::FindLast | Native::FindPrev => Ref::from(records.next_back()).0,
            Native::FindAll => self.new_list(&refs(&mut records))?.0,
            _ => records.len() as u64,
        })
    }
}

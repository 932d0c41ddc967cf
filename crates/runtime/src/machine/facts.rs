//! Adds WMEs to memories and deletes them, keeping indexes and waiting patterns in step.

use enabl_program::{Builtin, ClassId, FieldRef, IndexId, field_bit};

use super::{Machine, candidates::word_in, sieves::Change};
use crate::{
    EventKind,
    fault::{Fault, Run},
    store::{
        ALL_FIELDS, Body, Extent, Home, IndexKey, Memory, NodeId, ObjectId, Read, Ref, Refs, Slots,
        Target, View,
    },
};

/// Builds an [`IndexKey`] from the values of an index's fields.
#[derive(Clone, Copy)]
pub(super) struct KeyBuilder(pub(super) IndexKey);

impl KeyBuilder {
    #[inline]
    pub(super) fn new(index: IndexId) -> Self {
        Self(0).mix(u64::from(index.0) + 1)
    }

    #[inline(always)]
    pub(super) fn push(self, view: View<'_>, word: u64, is_reference: bool) -> Self {
        self.mix(if is_reference { view.stable_hash(Ref(word)) } else { word })
    }

    #[inline]
    fn mix(self, word: u64) -> Self {
        let product = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(product ^ (product >> 32))
    }
}

/// Whose patterns a change to a listed WME wakes.
#[derive(Clone, Copy)]
pub(crate) struct Wake {
    /// Those that read any of these fields.
    pub(crate) fields: u32,
    /// The WME, if it is a tree node.
    pub(crate) node: Option<NodeId>,
}

#[derive(Clone, Copy)]
enum Filing {
    In,
    Out,
}

impl View<'_> {
    /// Where an index files a WME, unless no pattern would look there.
    #[inline(always)]
    fn index_key(self, index: IndexId, fact: Ref) -> Option<IndexKey> {
        self.key_with(index, fact, None)
    }

    /// The same, if one field had another word.
    #[inline(always)]
    fn key_with(self, index: IndexId, fact: Ref, other: Option<(u16, u64)>) -> Option<IndexKey> {
        let analysis = self.program.analysis();
        let (mut key, fields) = (KeyBuilder::new(index), &analysis.indexes[index].fields);
        if fields.is_empty() {
            return Some(key.0);
        }
        let slots = self.slots_of(fact);
        if let Some((field, text)) = analysis.index_filters[index]
            && !self.reads(Ref(word_in(slots, field, other)), text)
        {
            return None;
        }
        for &(field, is_reference) in fields {
            let word = match field {
                FieldRef::Stored(field) => word_in(slots, field, other),
                _ => Ref::from(fact.node().and_then(|node| self.signature(node))).0,
            };
            key = key.push(self, word, is_reference);
        }
        Some(key.0)
    }

    #[inline(always)]
    pub(crate) fn fields_of(self, fact: Ref) -> Option<Slots> {
        Some(self.state.objects[fact.object()?].record()?.fields)
    }

    #[inline(always)]
    pub(crate) fn stored_field(self, fact: Ref, field: u16) -> u64 {
        self.fields_of(fact).map_or(0, |fields| self.state.slots[fields.at(field)].word)
    }

    /// The WMEs of a class in a memory, oldest first.
    pub(crate) fn facts_of(self, memory: ObjectId, class: ClassId) -> Refs {
        let (mut facts, is_extended) = (Refs::new(), self.program.analysis().is_extended[class]);
        for &fact in &self.state.memory(memory).entries {
            let is_of_class = match fact.object() {
                Some(object) if !is_extended => self.state.objects[object].class == class,
                _ => !fact.is_null() && self.is_instance(fact, class),
            };
            if is_of_class {
                facts.push(fact);
            }
        }
        facts
    }
}

impl<'a> Machine<'a> {
    pub(crate) fn new_memory(&mut self, memory: Memory) -> ObjectId {
        self.allocate(Builtin::Memory.id(), Body::Memory(Box::new(memory)))
    }

    pub(crate) fn own_memory(&self) -> ObjectId {
        self.state.characters[self.context.who].memory
    }

    /// The memory registered under a name, or a character's own as its name followed by `Memory`.
    pub(crate) fn memory_named(&mut self, name: &str) -> Option<ObjectId> {
        self.note(Read::Names);
        let directory = &self.state.directory;
        directory.memories.get(name).copied().or_else(|| {
            let who = directory.characters.get(name.strip_suffix("Memory")?)?;
            Some(self.state.characters[*who].memory)
        })
    }

    /// The memory that a memory, character or name stands for.
    pub(crate) fn find_memory(&mut self, reference: Ref) -> Option<ObjectId> {
        match (reference.target(), self.view().body(reference)) {
            (Target::Character(who), _) => Some(self.state.characters[who].memory),
            (Target::Object(memory), Some(Body::Memory(_))) => Some(memory),
            (Target::Text(name), _) => self.memory_named(&self.program.texts[name]),
            _ => self.view().shared_text(reference).and_then(|name| self.memory_named(&name)),
        }
    }

    pub(crate) fn require_memory(&mut self, reference: Ref) -> Run<ObjectId> {
        self.find_memory(reference).ok_or_else(|| match self.view().text(reference) {
            Some(name) => Fault::raise(
                Builtin::IllegalArgument,
                format!("there is no memory called `{name}`"),
            ),
            None => self.unusable(reference, "use this memory"),
        })
    }

    pub(crate) fn add_fact(&mut self, memory: ObjectId, fact: Ref) -> Run<()> {
        if !self.view().is_instance(fact, Builtin::Wme.id()) {
            return Err(self.unusable(fact, "add this to a memory"));
        }
        let listed = self.state.memory(memory);
        self.grown(listed.entries.len() - listed.holes as usize + 1, 1)?;
        self.contents_mut(memory.into());
        self.list(memory, fact);
        if self.is_observed() {
            self.trace_listing(memory, fact, true);
        }
        Ok(())
    }

    pub(crate) fn is_listed(&self, memory: ObjectId, fact: Ref) -> bool {
        self.state.homes(fact).iter().any(|home| home.memory == memory)
    }

    /// Deletes the first occurrence of that very WME, if there is one.
    pub(crate) fn delete_fact(&mut self, memory: ObjectId, fact: Ref) {
        if self.is_listed(memory, fact) {
            self.contents_mut(memory.into());
            self.unlist(memory, fact);
            if self.is_observed() {
                self.trace_listing(memory, fact, false);
            }
        }
    }

    /// Appends a WME, without counting that as something that the running step did.
    pub(crate) fn list(&mut self, id: ObjectId, fact: Ref) {
        let memory = self.state.memory_mut(id);
        let (home, owner) =
            (Home { memory: id, position: memory.entries.len() as u32 }, memory.owner);
        memory.entries.push(fact);
        if let Some(homes) = self.state.homes_mut(fact) {
            homes.push(home);
        }
        self.file_everywhere(home, fact, Filing::In);
        self.membership_changed(id, fact);
        if let Some(owner) =
            owner.filter(|_| self.view().is_instance(fact, Builtin::Transient.id()))
        {
            self.state.characters[owner].has_transients = true;
            self.state.awake.insert(owner);
        }
    }

    pub(crate) fn unlist(&mut self, id: ObjectId, fact: Ref) {
        let Some(homes) = self.state.homes_mut(fact) else { return };
        let Some(first) = homes.iter().position(|home| home.memory == id) else { return };
        let home = homes.remove(first);
        self.file_everywhere(home, fact, Filing::Out);
        let memory = self.state.memory_mut(id);
        memory.entries[home.position as usize] = Ref::NULL;
        memory.holes += 1;
        while memory.entries.last().is_some_and(|last| last.is_null()) {
            memory.entries.pop();
            memory.holes -= 1;
        }
        if memory.holes as usize > memory.entries.len() / 2 + 2 {
            self.close_holes(id);
        }
        self.membership_changed(id, fact);
    }

    fn close_holes(&mut self, id: ObjectId) {
        let memory = self.state.memory_mut(id);
        if let Some(indexes) = &mut memory.indexes {
            // Where each entry is about to move to.
            let places = &mut self.scratch.places;
            places.clear();
            places.extend(memory.entries.iter().scan(0, |next, fact| {
                Some(std::mem::replace(next, *next + u32::from(!fact.is_null())))
            }));
            indexes.renumber(places);
        }
        memory.entries.retain(|fact| !fact.is_null());
        memory.holes = 0;
        let count = memory.entries.len();
        for at in 0..count {
            let fact = self.state.memory(id).entries[at];
            if let Some(homes) = self.state.homes_mut(fact) {
                homes.retain(|home| home.memory != id);
            }
        }
        for at in 0..count {
            let fact = self.state.memory(id).entries[at];
            if let Some(homes) = self.state.homes_mut(fact) {
                homes.push(Home { memory: id, position: at as u32 });
            }
        }
    }

    fn membership_changed(&mut self, memory: ObjectId, fact: Ref) {
        for object in [Some(memory), fact.object()].into_iter().flatten() {
            if let Some(readers) = self.state.objects[object].readers {
                self.gather(readers, ALL_FIELDS, fact.node());
            }
        }
        self.wake_gathered();
        if let Some(class) = self.view().class_of(fact) {
            self.announce(memory, class);
        }
    }

    /// Tells the outside of a change to a WME, if it observes the class.
    #[inline(always)]
    fn announce(&mut self, memory: ObjectId, class: ClassId) {
        if self.state.observed.iter().any(|&it| self.view().descends(class, it)) {
            self.announce_to_owner(memory, class);
        }
    }

    #[inline(never)]
    fn announce_to_owner(&mut self, memory: ObjectId, class: ClassId) {
        if let Some(owner) = self.state.memory(memory).owner {
            self.emit(owner, EventKind::FactChanged(class));
        }
    }

    /// Follows up a change to a field, which had the word `old`, in one of its WME's homes.
    #[inline(always)]
    pub(super) fn reindex(&mut self, fact: ObjectId, home: usize, at: u16, old: u64) {
        let (object, fact) = (&self.state.objects[fact], Ref::from(fact));
        let Some(&home) = object.record().and_then(|it| it.homes.get(home)) else { return };
        let (class, field) = (object.class, FieldRef::Stored(at));
        for &index in &self.analysis.class_indexes[class] {
            if self.analysis.index_reads[index] & field_bit(field) == 0 {
                continue;
            }
            let key = self.view().key_with(index, fact, Some((at, old)));
            if self.analysis.indexes[index].fields.iter().any(|it| it.0 == field) {
                self.move_in_index(home, index, key, fact);
            } else if let Some(key) = key {
                let topic = self.state.memory(home.memory).topics.get(key);
                self.gather_sifting(topic, Change::Field(fact, at, old));
            }
        }
        self.announce(home.memory, class);
    }

    /// No sieve looks at a key's fields, so to it the WME goes as it is now.
    #[inline(never)]
    fn move_in_index(&mut self, home: Home, index: IndexId, old: Option<IndexKey>, fact: Ref) {
        for (key, filing) in [(old, Filing::Out), (self.view().index_key(index, fact), Filing::In)]
        {
            self.file(home, index, key, fact, filing);
        }
    }

    /// Wakes the patterns that may see a change to a listed WME that leaves its keys alone.
    pub(crate) fn wake_patterns(&mut self, fact: Ref, wake: Wake) {
        for at in 0..self.state.homes(fact).len() {
            let memory = self.state.homes(fact)[at].memory;
            for &index in self.indexes_of(fact) {
                let key = self.view().index_key(index, fact);
                if let Some(topic) = key.and_then(|it| self.state.memory(memory).topics.get(it)) {
                    self.gather(topic, wake.fields, wake.node);
                }
            }
        }
        self.wake_gathered();
    }

    #[inline]
    fn indexes_of(&self, fact: Ref) -> &'a [IndexId] {
        self.view().class_of(fact).map_or(&[], |class| &self.analysis.class_indexes[class])
    }

    fn file_everywhere(&mut self, home: Home, fact: Ref, filing: Filing) {
        for &index in self.indexes_of(fact) {
            self.file(home, index, self.view().index_key(index, fact), fact, filing);
        }
    }

    #[inline(always)]
    fn file(
        &mut self,
        home: Home,
        index: IndexId,
        key: Option<IndexKey>,
        fact: Ref,
        filing: Filing,
    ) {
        let Some(key) = key else { return };
        let memory = self.state.memory_mut(home.memory);
        match (memory.indexes.as_mut().filter(|it| it.extent(index) != Extent::Absent), filing) {
            (Some(indexes), Filing::In) => indexes.insert(key, home.position),
            (Some(indexes), Filing::Out) => indexes.remove(key, home.position),
            (None, _) => {}
        }
        let topic = memory.topics.get(key);
        self.gather_sifting(topic, Change::Listing(fact));
    }

    /// A query may want more of an index than the program that has built it.
    #[inline(always)]
    pub(super) fn wanted_extent(&self, index: IndexId) -> Extent {
        if self.analysis.index_filters[index].is_some() { Extent::Filtered } else { Extent::Whole }
    }

    #[cold]
    pub(super) fn build_index(&mut self, id: ObjectId, index: IndexId) {
        let mut indexes = self.state.memory_mut(id).indexes.take().unwrap_or_default();
        let (view, class) = (self.view(), self.analysis.indexes[index].class);
        for (position, &fact) in (0..).zip(&view.state.memory(id).entries) {
            if view.is_instance(fact, class)
                && let Some(key) = view.index_key(index, fact)
            {
                indexes.insert(key, position);
            }
        }
        indexes.set_extent(index, self.wanted_extent(index));
        self.state.memory_mut(id).indexes = Some(indexes);
    }
}

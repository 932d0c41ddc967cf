//! Adds WMEs to memories and deletes them, keeping indexes and waiting patterns in step.

use enabl_program::{Builtin, ClassId, FieldRef, IndexId, field_bit};
use smallvec::SmallVec;

use super::{Machine, sieves::Change};
use crate::{
    EventKind,
    fault::{Fault, Run},
    store::{
        ALL_FIELDS, Body, Home, IndexKey, Memory, NodeId, ObjectId, Read, Ref, Refs, Slots, Target,
        View, refs,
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

    #[inline]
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

impl View<'_> {
    /// Where an index files a WME.
    #[inline]
    pub(super) fn index_key(self, index: IndexId, fact: Ref) -> IndexKey {
        let fields = &self.program.analysis().indexes[index].fields;
        let key = fields.iter().fold(KeyBuilder::new(index), |key, &(field, is_reference)| {
            let word = match (field, fact.node()) {
                (FieldRef::Stored(field), _) => self.stored_field(fact, field),
                (_, node) => Ref::from(node.and_then(|node| self.signature(node))).0,
            };
            key.push(self, word, is_reference)
        });
        key.0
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
        refs(&mut self.state.memory(memory).facts().filter(|&fact| self.is_instance(fact, class)))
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
        for &index in self.indexes_of(fact) {
            self.file(home, index, self.view().index_key(index, fact), fact);
        }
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
        for &index in self.indexes_of(fact) {
            self.unfile(home, index, self.view().index_key(index, fact), fact);
        }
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
        self.announce(memory, fact);
    }

    /// Tells the outside of a change to a WME that it observes.
    #[inline]
    fn announce(&mut self, memory: ObjectId, fact: Ref) {
        let view = self.view();
        if view.state.observed.iter().any(|&class| view.is_instance(fact, class))
            && let (Some(owner), Some(class)) =
                (view.state.memory(memory).owner, view.class_of(fact))
        {
            self.emit(owner, EventKind::FactChanged(class));
        }
    }

    /// Changes one field of a WME with `write`, and follows it up in each memory that lists it.
    #[inline]
    pub(super) fn reindex(
        &mut self,
        fact: Ref,
        (at, old): (u16, u64),
        write: impl FnOnce(&mut Self),
    ) {
        let (homes, field) = (self.state.homes(fact).len(), FieldRef::Stored(at));
        let indexes = if homes == 0 { &[] } else { self.indexes_of(fact) };
        let mut keys = SmallVec::<[(IndexId, IndexKey); 8]>::new();
        for &index in indexes {
            if self.analysis.index_reads[index] & field_bit(field) != 0 {
                keys.push((index, self.view().index_key(index, fact)));
            }
        }
        write(self);
        for home in 0..homes {
            let home = self.state.homes(fact)[home];
            for &(index, key) in &keys {
                if self.analysis.indexes[index].fields.iter().any(|it| it.0 == field) {
                    // No sieve looks at a key's fields, so to it the WME goes as it is now.
                    self.unfile(home, index, key, fact);
                    self.file(home, index, self.view().index_key(index, fact), fact);
                } else {
                    self.gather_sifting(home.memory, key, Change::Field(fact, at, old));
                }
            }
            self.announce(home.memory, fact);
        }
        self.wake_gathered();
    }

    /// Wakes the patterns that may see a change to a listed WME that leaves its keys alone.
    pub(crate) fn wake_patterns(&mut self, fact: Ref, wake: Wake) {
        for at in 0..self.state.homes(fact).len() {
            let memory = self.state.homes(fact)[at].memory;
            for &index in self.indexes_of(fact) {
                self.gather_key(memory, self.view().index_key(index, fact), wake);
            }
        }
        self.wake_gathered();
    }

    #[inline]
    fn indexes_of(&self, fact: Ref) -> &'a [IndexId] {
        self.view().class_of(fact).map_or(&[], |class| &self.analysis.class_indexes[class])
    }

    fn file(&mut self, home: Home, index: IndexId, key: IndexKey, fact: Ref) {
        if self.state.memory(home.memory).has_index(index)
            && let Some(indexes) = &mut self.state.memory_mut(home.memory).indexes
        {
            indexes.insert(key, home.position);
        }
        self.gather_sifting(home.memory, key, Change::Listing(fact));
    }

    fn unfile(&mut self, home: Home, index: IndexId, key: IndexKey, fact: Ref) {
        if self.state.memory(home.memory).has_index(index)
            && let Some(indexes) = &mut self.state.memory_mut(home.memory).indexes
        {
            indexes.remove(key, home.position);
        }
        self.gather_sifting(home.memory, key, Change::Listing(fact));
    }

    #[inline]
    fn gather_key(&mut self, memory: ObjectId, key: IndexKey, wake: Wake) {
        if let Some(topic) = self.state.memory(memory).topics.get(key)
            && !self.state.topics.is_unused(topic)
        {
            self.gather(topic, wake.fields, wake.node);
        }
    }

    #[cold]
    pub(super) fn build_index(&mut self, id: ObjectId, index: IndexId) {
        let mut indexes = self.state.memory_mut(id).indexes.take().unwrap_or_default();
        let (view, class) = (self.view(), self.analysis.indexes[index].class);
        for (position, &fact) in (0..).zip(&view.state.memory(id).entries) {
            if view.is_instance(fact, class) {
                indexes.insert(view.index_key(index, fact), position);
            }
        }
        indexes.built.push(index);
        self.state.memory_mut(id).indexes = Some(indexes);
    }
}

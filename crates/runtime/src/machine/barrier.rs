//! Every read and write of a variable, field or container. Reads are noted; writes wake readers.

use enabl_program::{Builtin, Place};

use super::{Context, Machine};
use crate::{
    fault::{Fault, Run},
    store::{Body, CharacterId, ObjectId, Read, Ref, SlotId, Target},
};

impl Machine<'_> {
    #[inline(always)]
    pub(crate) fn load(&mut self, place: Place) -> u64 {
        self.note(match place {
            Place::Local(index) => Read::Local(self.context.frame, index),
            Place::Variable(index) => Read::Variable(self.context.who, index),
            Place::Global(index) => Read::Variable(CharacterId::WORLD, index),
        });
        self.peek(place)
    }

    /// A variable's value, without depending on it.
    #[inline(always)]
    pub(crate) fn peek(&self, place: Place) -> u64 {
        self.peek_in(&self.context, place)
    }

    #[inline(always)]
    pub(super) fn peek_in(&self, context: &Context, place: Place) -> u64 {
        let slot = match place {
            Place::Local(index) => context.frame.at(index),
            Place::Variable(index) => context.variables.at(index),
            Place::Global(index) => self.state.characters[CharacterId::WORLD].variables.at(index),
        };
        self.state.slots[slot].word
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, place: Place, word: u64) {
        match place {
            Place::Local(index) if self.write(self.context.frame.at(index), word) => {
                self.changed_local(self.context.frame)
            }
            Place::Variable(index) if self.write(self.context.variables.at(index), word) => {
                self.changed_variable(self.context.who, index)
            }
            // A write that changes nothing depends on the value that is there.
            Place::Local(index) => self.note(Read::Local(self.context.frame, index)),
            Place::Variable(index) => self.note(Read::Variable(self.context.who, index)),
            Place::Global(index) => self.store_variable(CharacterId::WORLD, index, word),
        }
    }

    pub(crate) fn load_variable(&mut self, who: CharacterId, index: u16) -> u64 {
        self.note(Read::Variable(who, index));
        self.state.slots[self.state.characters[who].variables.at(index)].word
    }

    pub(crate) fn store_variable(&mut self, who: CharacterId, index: u16, word: u64) {
        if self.write(self.state.characters[who].variables.at(index), word) {
            self.changed_variable(who, index);
        } else {
            self.note(Read::Variable(who, index));
        }
    }

    #[inline(always)]
    fn changed_variable(&mut self, who: CharacterId, index: u16) {
        self.acted();
        if self.is_observed() {
            self.trace_variable(who, index);
        }
    }

    /// The character that a reference means, if it has such a variable.
    pub(super) fn member(&self, character: Ref, index: u16) -> Run<CharacterId> {
        let has = |who: CharacterId| {
            usize::from(index)
                < self.program.entities[self.state.characters[who].entity].variables.len()
        };
        match character.target() {
            Target::Character(who) if has(who) => Ok(who),
            _ => Err(self.unusable(character, "use a variable of this character")),
        }
    }

    /// Stores a word and wakes its readers. Returns whether that was a change.
    #[inline(always)]
    fn write(&mut self, slot: SlotId, word: u64) -> bool {
        let slot = &mut self.state.slots[slot];
        let changes = slot.word != word;
        if changes {
            slot.word = word;
            let readers = slot.readers;
            self.wake(readers);
        }
        changes
    }

    /// Whether the running code made the object itself, so that nobody else can have seen it.
    #[inline]
    fn is_scratch(&self, object: ObjectId) -> bool {
        self.state.objects[object].born == self.state.epoch
    }

    #[inline(always)]
    fn field(&self, fact: Ref, index: u16, action: &str) -> Run<(ObjectId, SlotId)> {
        let found = fact.object().and_then(|id| {
            let object = &self.state.objects[id];
            let exists = usize::from(index) < self.program.classes[object.class].fields.len();
            Some((id, object.record().filter(|_| exists)?.fields.at(index)))
        });
        found.ok_or_else(|| self.unusable(fact, action))
    }

    #[inline(always)]
    pub(crate) fn get_field(&mut self, fact: Ref, index: u16) -> Run<u64> {
        let (object, slot) = self.field(fact, index, "read a field of this WME")?;
        self.note_field(object, index);
        Ok(self.state.slots[slot].word)
    }

    #[inline(always)]
    fn note_field(&mut self, object: ObjectId, index: u16) {
        if self.noting && !self.is_scratch(object) {
            self.note(Read::Field(object, index));
        }
    }

    pub(crate) fn set_field(&mut self, fact: Ref, index: u16, word: u64) -> Run<()> {
        let (object, slot) = self.field(fact, index, "set a field of this WME")?;
        let old = self.state.slots[slot].word;
        if old == word {
            self.note_field(object, index);
            return Ok(());
        }
        if !self.is_scratch(object) {
            self.acted();
        }
        let homes = self.state.homes(fact).len();
        self.probe(homes)?;
        self.write(slot, word);
        for home in 0..homes {
            self.reindex(object, home, index, old);
        }
        self.wake_gathered();
        if self.is_observed() && !(self.is_scratch(object) && homes == 0) {
            self.trace_field(object, index);
        }
        Ok(())
    }

    /// A container's body, for reading.
    #[inline]
    pub(crate) fn contents(&mut self, container: Ref) -> Option<&Body> {
        let object = container.object()?;
        if self.noting && !self.is_scratch(object) {
            self.note(Read::Contents(object));
        }
        Some(&self.state.objects[object].body)
    }

    /// A container's body, for a change that is certain to be one.
    #[inline]
    pub(crate) fn contents_mut(&mut self, container: Ref) -> Option<&mut Body> {
        let object = container.object()?;
        if !self.is_scratch(object) {
            self.acted();
            if self.is_observed() {
                self.trace_contents(object);
            }
        }
        self.wake(self.state.objects[object].readers);
        Some(&mut self.state.objects[object].body)
    }

    /// The fault for a reference that is null, or not what the code takes it for.
    #[cold]
    pub(crate) fn unusable(&self, reference: Ref, action: &str) -> Fault {
        if reference.is_null() {
            return Fault::null(action);
        }
        let class = self.view().class_name(reference);
        Fault::raise(Builtin::ClassCast, format!("cannot {action}, because it is a {class}"))
    }
}

//! Changes to the facts of folded characters. Each is checked at once, but made a little later,
//! together with others, so that their waits for memory overlap.

use enabl_program::ClassId;

use super::{Crowd, pose::Position, stimulus::Stimulus};
use crate::{
    CharacterId, FactId, FieldId, Value,
    machine::Write,
    store::{SlotId, Slots},
};

/// So many stay in the fastest cache.
const MOST_WAITING: usize = 256;

/// The short way to a WME of a folded character. Only an unfolded one's memory can change.
#[derive(Clone, Copy)]
pub(super) struct Lever {
    /// That of the fact's handle.
    generation: u32,
    folding: u32,
    class: ClassId,
    position: Position,
    fields: Slots,
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    who: CharacterId,
    pin: u32,
    slot: SlotId,
    field: u16,
    fact: Position,
    is_coarse: bool,
    word: u64,
    sifted: u64,
}

impl Change {
    #[inline(always)]
    fn stimulus(&self) -> Stimulus {
        Stimulus::Set { fact: self.fact, field: self.field, word: self.word, sifted: self.sifted }
    }
}

impl Crowd {
    /// Takes a change if it is valid, needs no object, and is for a folded character.
    #[inline(always)]
    pub(super) fn note_write(&mut self, fact: FactId, field: FieldId, value: &Value) -> Option<()> {
        let (lever, view) = (self.lever(fact)?, self.world.view());
        if lever.class != field.class && field.type_in(view.program, lever.class).is_none() {
            return None;
        }
        let grain = self.habits.grains.of(lever.class).get(usize::from(field.index))?;
        let word = view.immediate(value, grain.ty)?;
        self.writes.push(Change {
            who: fact.who,
            pin: fact.number(),
            slot: lever.fields.at(field.index),
            field: field.index,
            fact: lever.position,
            is_coarse: grain.is_coarse(),
            word,
            sifted: grain.sift(word),
        });
        if self.writes.len() == MOST_WAITING {
            self.make_writes();
        }
        Some(())
    }

    /// It must come before anything else that is done to the world.
    #[inline]
    pub(super) fn make_writes(&mut self) {
        if !self.writes.is_empty() {
            self.make_waiting_writes();
        }
    }

    #[inline(never)]
    fn make_waiting_writes(&mut self) {
        let mut writes = std::mem::take(&mut self.writes);
        for write in &writes {
            if self.write_quietly(write).is_none() {
                self.write(*write);
            }
        }
        writes.clear();
        self.writes = writes;
    }

    /// The common case of a known habit that only leads to another pose.
    #[inline(always)]
    fn write_quietly(&mut self, write: &Change) -> Option<()> {
        // An earlier write may have unfolded it.
        let head = self.heads.get_mut(write.who.index()).filter(|it| it.folding != 0)?;
        let habit = self.habits.known(head.pose, write.stimulus());
        let slot = self.world.state.slots.get_aside(write.slot)?;
        if slot.word != write.word || !write.is_coarse {
            let habit = habit.filter(|it| it.effects.is_none())?;
            (slot.word, head.pose) = (write.word, habit.pose);
            self.world.state.awake.insert_if(write.who, habit.wakes);
        }
        Some(())
    }

    #[inline(never)]
    fn write(&mut self, write: Change) {
        let Change { who, pin, slot, field, word, is_coarse, .. } = write;
        if is_coarse && self.world.state.slots[slot].word == word {
            return;
        }
        if self.follow_input(who, write.stimulus()).is_some() {
            self.world.state.slots[slot].word = word;
            return;
        }
        self.unfold(who);
        let fact = self.world.state.pins.entries[pin as usize].fact.into();
        self.world.with_machine(|machine| machine.write_as(who, Write { fact, field, word }));
    }

    #[inline(always)]
    fn lever(&mut self, fact: FactId) -> Option<Lever> {
        let folding = self.head(fact.who)?.folding;
        match self.levers.get(fact.number() as usize) {
            Some(&it) if it.generation == fact.generation && it.folding == folding => Some(it),
            _ => self.make_lever(fact, folding).map(|()| self.levers[fact.number() as usize]),
        }
    }

    #[cold]
    #[inline(never)]
    fn make_lever(&mut self, fact: FactId, folding: u32) -> Option<()> {
        let (reference, view) = (self.world.pinned(fact).ok()?, self.world.view());
        let memory = view.state.memory(view.state.characters[fact.who].memory);
        let lever = Lever {
            generation: fact.generation,
            folding,
            class: view.class_of(reference)?,
            position: memory.facts().position(|it| it == reference)? as Position,
            fields: view.fields_of(reference)?,
        };
        self.levers.resize(view.state.pins.entries.len(), Lever { folding: 0, ..lever });
        self.levers[fact.number() as usize] = lever;
        Some(())
    }
}

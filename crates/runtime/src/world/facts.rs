//! WMEs that a host or system adds, changes and removes. Names are looked up once, for ids.

use std::{cmp::Reverse, sync::Arc};

use enabl_program::{Builtin, ClassId, ClassKind, Field, Program, Type};
use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    CharacterId, Value, WorldError,
    machine::primitive,
    record::Line,
    store::{Pin, Pins, Ref},
};

/// A WME that was added from outside. It survives saving, and never comes to mean another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FactId {
    pub(super) who: CharacterId,
    pin: u32,
    pub(super) generation: u32,
}

/// A field of a WME type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FieldId {
    pub(super) class: ClassId,
    pub(super) index: u16,
}

impl FieldId {
    /// The field at this position in a type, inherited ones first.
    pub fn new(class: ClassId, index: u16) -> Self {
        Self { class, index }
    }

    pub(crate) fn all(class: ClassId) -> impl Iterator<Item = Self> {
        (0..=u16::MAX).map(move |index| Self { class, index })
    }

    #[inline]
    pub(crate) fn declaration(self, program: &Program) -> Option<&Field> {
        program.classes.get(self.class)?.fields.get(usize::from(self.index))
    }

    /// Its type, if WMEs of a class have it.
    #[inline]
    pub(super) fn type_in(self, program: &Program, class: ClassId) -> Option<Type> {
        let field = self.declaration(program).filter(|_| program.is_subclass(class, self.class));
        field.map(|it| it.ty)
    }
}

impl FactId {
    /// What a take calls it, after `@`. Once the handle is given up, another may get the number.
    pub fn number(self) -> u32 {
        self.pin
    }

    /// As plain numbers, for another language to hold.
    pub fn to_raw(self) -> [u32; 3] {
        [self.who.0, self.pin, self.generation]
    }

    /// Undoes [`to_raw`](Self::to_raw). A world refuses numbers that mean nothing.
    pub fn from_raw([who, pin, generation]: [u32; 3]) -> Self {
        Self { who: CharacterId(who), pin, generation }
    }
}

impl World {
    /// The WME type with this name.
    pub fn fact_type(&self, name: &str) -> Result<ClassId, WorldError> {
        let classes = &self.program.classes;
        let found =
            self.program.analysis().class(name).filter(|&it| classes[it].kind == ClassKind::Fact);
        found.ok_or_else(|| {
            let declared = classes.values().skip(Builtin::ALL.len());
            WorldError::unknown(
                "WME type",
                name,
                declared.filter(|it| it.kind == ClassKind::Fact).map(|it| &it.name),
            )
        })
    }

    /// The field of a WME type with this name.
    pub fn field(&self, class: ClassId, name: &str) -> Result<FieldId, WorldError> {
        let fields = &self.program.classes.get(class).ok_or(WorldError::Foreign)?.fields;
        match (0..).zip(fields).find(|(_, field)| field.name == name) {
            Some((index, _)) => Ok(FieldId { class, index }),
            None => Err(WorldError::unknown("field", name, fields.iter().map(|field| &field.name))),
        }
    }

    /// Adds a WME with these fields, inherited ones first, to a character's memory or the world's.
    /// The world keeps it for the handle until [`remove_fact`](Self::remove_fact) or
    /// [`release_fact`](Self::release_fact), even if the program deletes it from memory.
    pub fn add_fact(
        &mut self,
        who: CharacterId,
        class: ClassId,
        fields: &[Value],
    ) -> Result<FactId, WorldError> {
        self.require_present(who)?;
        let words = |line: &mut Line<'_>| {
            let pin = line.view().state.pins.next();
            line.who(who).word("add").fact(class, fields).word("as").handle(pin);
        };
        self.input(words, |machine| {
            machine.enter_character(who);
            let fact = machine.import_fact(class, fields)?;
            let added = machine.add_fact(machine.own_memory(), fact);
            machine.or_report(added);

            let pins = &mut machine.state.pins;
            let pin = pins.next();
            let entries = Arc::make_mut(&mut pins.entries);
            if pins.free.pop().is_none() {
                entries.push(Pin { generation: 0, fact: None, class });
            }
            let entry = &mut entries[pin as usize];
            (entry.fact, entry.class) = (fact.object(), class);
            Ok(FactId { who, pin, generation: entry.generation })
        })
    }

    /// Changes a field. Setting the value that it has wakes nobody.
    #[inline]
    pub fn set(
        &mut self,
        fact: FactId,
        field: FieldId,
        value: impl Into<Value>,
    ) -> Result<(), WorldError> {
        self.set_value(fact, field, &value.into())
    }

    fn set_value(&mut self, fact: FactId, field: FieldId, value: &Value) -> Result<(), WorldError> {
        let (reference, ty) = self.locate(fact, field)?;
        // A game that sets every fact in every frame would otherwise fill its recording with them.
        if self.is_recording()
            && primitive(value, ty) == Some(self.view().stored_field(reference, field.index))
        {
            return Ok(());
        }
        let words = |line: &mut Line<'_>| {
            line.word("change").handle(fact.pin).new_values([(field, value)]);
        };
        self.input(words, |machine| {
            machine.context.who = fact.who;
            let word = machine.import(value, ty)?;
            if !machine.already_holds(reference, field.index, ty, word) {
                let set = machine.set_field(reference, field.index, word);
                machine.or_report(set);
            }
            Ok(())
        })
    }

    /// Reads a field.
    pub fn get(&self, fact: FactId, field: FieldId) -> Result<Value, WorldError> {
        let (reference, ty) = self.locate(fact, field)?;
        Ok(self.view().export(self.view().stored_field(reference, field.index), ty))
    }

    /// Deletes a WME from the memory that it was added to, and gives up its handle.
    pub fn remove_fact(&mut self, fact: FactId) -> Result<(), WorldError> {
        let reference = self.pinned(fact)?;
        self.input(
            |line| _ = line.word("remove").handle(fact.pin),
            |machine| {
                machine.state.pins.release(fact);
                machine.delete_fact(machine.state.characters[fact.who].memory, reference);
                Ok(())
            },
        )
    }

    /// Gives up a handle, and leaves its WME to the program.
    pub fn release_fact(&mut self, fact: FactId) -> Result<(), WorldError> {
        self.pinned(fact)?;
        self.input(
            |line| _ = line.word("release").handle(fact.pin),
            |machine| {
                machine.state.pins.release(fact);
                Ok(())
            },
        )
    }

    /// The handle that has this [`number`](FactId::number) now, with its fact's type.
    pub fn fact_handle(&self, number: u32) -> Result<(FactId, ClassId), WorldError> {
        let pin = self.state.pins.entries.get(number as usize);
        let held = pin.and_then(|pin| Some((pin.generation, pin.fact?)));
        let (generation, fact) = held.ok_or(WorldError::Stale("fact"))?;
        let mut homes = self.state.homes(fact.into()).iter();
        let who = homes.find_map(|home| self.state.memory(home.memory).owner);
        let handle = FactId { who: who.unwrap_or(CharacterId::WORLD), pin: number, generation };
        Ok((handle, self.state.objects[fact].class))
    }

    /// Copies of the WMEs of a type in a character's memory or the world's, oldest first.
    pub fn facts(&self, who: CharacterId, class: ClassId) -> Result<Vec<Value>, WorldError> {
        self.require_present(who)?;
        let facts = self.view().facts_of(self.state.characters[who].memory, class);
        Ok(facts.into_iter().map(|fact| self.view().export(fact.0, Type::Ref(class))).collect())
    }

    /// Asks for a [`FactChanged`](crate::EventKind::FactChanged) event whenever a WME of this type
    /// comes, goes or changes in a character's memory or the world's.
    pub fn observe(&mut self, class: ClassId) -> Result<(), WorldError> {
        self.program.classes.get(class).ok_or(WorldError::Foreign)?;
        self.input(
            |line| _ = line.word("observe").class(class),
            |machine| {
                if !machine.state.observed.contains(&class) {
                    machine.state.observed.push(class);
                }
                Ok(())
            },
        )
    }

    #[inline]
    pub(super) fn pinned(&self, fact: FactId) -> Result<Ref, WorldError> {
        let pin = self
            .state
            .pins
            .entries
            .get(fact.pin as usize)
            .filter(|pin| pin.generation == fact.generation);
        let known = pin.filter(|_| fact.who < self.state.characters.next_id());
        match known.and_then(|pin| pin.fact) {
            Some(object) => Ok(object.into()),
            None => Err(WorldError::Stale("fact")),
        }
    }

    #[inline]
    pub(super) fn locate(&self, fact: FactId, field: FieldId) -> Result<(Ref, Type), WorldError> {
        let reference = self.pinned(fact)?;
        let own = self.state.pins.entries[fact.pin as usize].class;
        let Some(ty) = field.type_in(&self.program, own) else { return Err(WorldError::Foreign) };
        Ok((reference, ty))
    }
}

impl Pins {
    fn next(&self) -> u32 {
        self.free.peek().map_or(self.entries.len() as u32, |lowest| lowest.0)
    }

    fn release(&mut self, fact: FactId) {
        let pin = &mut Arc::make_mut(&mut self.entries)[fact.pin as usize];
        (pin.generation, pin.fact) = (fact.generation.wrapping_add(1), None);
        self.free.push(Reverse(fact.pin));
    }
}

//! Adding, changing and removing facts by what they say, for those who hold no handle to them.

use enabl_program::{ClassId, ClassKind, Type};

use super::{FieldId, World};
use crate::{CharacterId, Host, Value, WorldError, machine::Machine, store::Ref};

/// Some of a fact's fields, each with a value.
pub type Fields<'a> = &'a [(FieldId, Value)];

fn listed(fields: Fields<'_>) -> impl Iterator<Item = (FieldId, &Value)> {
    fields.iter().map(|(field, value)| (*field, value))
}

impl World {
    /// Adds a fact as `new` would make it, but for these fields, and leaves it to the program.
    pub fn assert_fact(
        &mut self,
        who: CharacterId,
        class: ClassId,
        fields: Fields<'_>,
        host: &mut dyn Host,
    ) -> Result<(), WorldError> {
        self.require_present(who)?;
        self.input_with_host(
            host,
            |line| _ = line.who(who).word("add").class(class).fields(listed(fields)),
            |machine| {
                machine.enter_character(who);
                let words = machine.import_fields(class, fields)?;
                let added = machine.new_fact(class).and_then(|fact| {
                    words.iter().try_for_each(|it| machine.set_field(fact, it.index, it.word))?;
                    machine.add_fact(machine.own_memory(), fact)
                });
                machine.or_report(added);
                Ok(())
            },
        )
    }

    /// Gives new values to every fact of a type in a memory that has these. Returns how many did.
    pub fn change_facts(
        &mut self,
        who: CharacterId,
        class: ClassId,
        matching: Fields<'_>,
        to: Fields<'_>,
    ) -> Result<usize, WorldError> {
        self.require_present(who)?;
        self.input(
            |line| {
                line.who(who).word("change").class(class).fields(listed(matching));
                line.new_values(listed(to));
            },
            |machine| {
                let facts = machine.facts_with(who, class, matching)?;
                let words = machine.import_fields(class, to)?;
                for (&fact, it) in
                    facts.iter().flat_map(|fact| words.iter().map(move |it| (fact, it)))
                {
                    let set = machine.set_field(fact, it.index, it.word);
                    machine.or_report(set);
                }
                Ok(facts.len())
            },
        )
    }

    /// Deletes every fact of a type in a memory that has these values. Returns how many did.
    pub fn remove_facts(
        &mut self,
        who: CharacterId,
        class: ClassId,
        matching: Fields<'_>,
    ) -> Result<usize, WorldError> {
        self.require_present(who)?;
        self.input(
            |line| _ = line.who(who).word("remove").class(class).fields(listed(matching)),
            |machine| {
                let facts = machine.facts_with(who, class, matching)?;
                facts.iter().for_each(|&fact| machine.delete_fact(machine.own_memory(), fact));
                Ok(facts.len())
            },
        )
    }
}

/// A field's value, as it is stored.
struct Stored {
    index: u16,
    ty: Type,
    word: u64,
}

impl Machine<'_> {
    fn import_fields(
        &mut self,
        class: ClassId,
        fields: Fields<'_>,
    ) -> Result<Vec<Stored>, WorldError> {
        let program = self.program;
        program
            .classes
            .get(class)
            .filter(|it| it.kind == ClassKind::Fact)
            .ok_or(WorldError::Foreign)?;
        let import = |(field, value): &(FieldId, Value)| {
            let declared =
                field.declaration(program).filter(|_| program.is_subclass(class, field.class));
            let ty = declared.ok_or(WorldError::Foreign)?.ty;
            Ok(Stored { index: field.index, ty, word: self.import(value, ty)? })
        };
        fields.iter().map(import).collect()
    }

    fn facts_with(
        &mut self,
        who: CharacterId,
        class: ClassId,
        fields: Fields<'_>,
    ) -> Result<Vec<Ref>, WorldError> {
        self.enter_character(who);
        let wanted = self.import_fields(class, fields)?;
        let mut facts = self.view().facts_of(self.own_memory(), class);
        facts.retain(|&mut fact| {
            wanted.iter().all(|it| self.already_holds(fact, it.index, it.ty, it.word))
        });
        Ok(facts.into_vec())
    }
}

//! Who stays, leaves and joins, and the variables of those who stay.

use enabl_program::{EntityId, Namespace, Program, Type, Variable};

use super::{
    Migrator,
    layout::{NULL, Source, dropped, sources},
};
use crate::{
    CharacterId,
    image::{
        Change, ValueChange,
        records::{CharacterRecord, Datum},
        resolve::found,
        schema::{EntityEntry, Literal, billing},
    },
};

impl Migrator<'_> {
    /// A character whose entity is gone keeps its place and its name, as references to it remain.
    /// The world's entity stands in, which has no class of its own.
    pub(super) fn entity_of(&self, character: &CharacterRecord) -> EntityId {
        found(&self.names.entities, character.entity).unwrap_or(EntityId::WORLD)
    }

    pub(super) fn cast(&mut self) {
        let program = self.program;
        let old = self.schema.cast.iter().flatten().filter_map(|(name, entity)| {
            Some((
                program.current_name(Namespace::Characters, name),
                program.entity_once_named(entity)?,
            ))
        });
        let old: Vec<_> = old.collect();
        let lost_scene = self.repairs.changes.iter().any(|it| matches!(it, Change::SceneGone(_)));
        let new = billing(program, self.repairs.scene)
            .filter(|_| self.schema.cast.is_some() && !lost_scene)
            .unwrap_or_else(|| old.clone());

        for who in 1..self.records.characters.len() {
            self.rename(who);
            let character = &self.records.characters[who];
            let role = (&*character.name, self.entity_of(character));
            let leaves = role.1 == EntityId::WORLD || (old.contains(&role) && !new.contains(&role));
            if leaves && !character.removed {
                self.report(Change::Left(character.name.to_string()));
                let character = &mut self.records.characters[who];
                (character.removed, character.root) = (true, None);
            }
        }
        for (name, entity) in new.into_iter().filter(|it| !old.contains(it)) {
            if !self.is_present(name) && self.has_room() {
                self.report(Change::Joined(name.to_owned()));
                self.repairs.newcomers.push((name.into(), entity));
            }
        }
    }

    fn rename(&mut self, who: usize) {
        let old = &self.records.characters[who].name;
        let new = self.program.current_name(Namespace::Characters, old);
        if new != &**old && !self.is_present(new) {
            self.records.characters[who].name = new.into();
        }
    }

    fn is_present(&self, name: &str) -> bool {
        self.records.characters.iter().skip(1).any(|it| !it.removed && *it.name == *name)
    }

    fn has_room(&self) -> bool {
        self.records.characters.len() + self.repairs.newcomers.len() <= crate::MAX_CHARACTERS
    }

    pub(super) fn variables(&mut self) {
        let program = self.program;
        let layout = |(entry, entity): (&EntityEntry, &Option<EntityId>)| {
            let entity = (*entity)?;
            let fields = program.entities[entity].variables.iter().map(|it| &it.field);
            Some(sources(
                program,
                Some(Namespace::Variables(entity)),
                entry.variables.iter().enumerate(),
                fields,
            ))
        };
        let layouts: Vec<_> =
            self.schema.entities.iter().zip(&self.names.entities).map(layout).collect();
        for who in (0..self.records.characters.len() as u32).map(CharacterId) {
            let character = &self.records.characters[who.index()];
            let count = program.entities[self.entity_of(character)].variables.len();
            self.records.characters[who.index()].variables =
                match &layouts[character.entity as usize] {
                    Some(layout) => self.variables_of(who, layout),
                    None => vec![NULL; count],
                };
        }
    }

    fn variables_of(&mut self, who: CharacterId, layout: &[Option<Source>]) -> Vec<Datum> {
        let character = &self.records.characters[who.index()];
        let (entity, is_removed) = (self.entity_of(character), character.removed);
        let entry = &self.schema.entities[character.entity as usize];
        let old = std::mem::take(&mut self.records.characters[who.index()].variables);
        let mut values = Vec::new();
        for ((index, variable), source) in
            (0..).zip(&self.program.entities[entity].variables).zip(layout)
        {
            let kept = source.and_then(|it| self.carry(it, &old, variable.field.ty));
            let change = match (source, kept.filter(|&it| is_in_range(variable, it))) {
                (None, _) => Some(ValueChange::Added),
                (Some(it), _) if self.follows(variable, entry, &old, *it) => {
                    Some(ValueChange::Updated)
                }
                (_, None) => Some(ValueChange::Reset),
                (_, Some(_)) => None,
            };
            self.repairs
                .variables
                .extend(change.filter(|_| !is_removed).map(|it| (who, index, it)));
            values.push(kept.unwrap_or(NULL));
        }
        for name in dropped(&entry.variables, layout).filter(|_| !is_removed) {
            let name = variable_name(self.program, entity, name);
            self.report(Change::Variable(name, ValueChange::Dropped));
        }
        values
    }

    /// Whether a variable takes its declared value: a constant does, as code may hold a copy of
    /// that, and so does a tweak that nobody has moved from its default.
    fn follows(
        &self,
        variable: &Variable,
        entry: &EntityEntry,
        old: &[Datum],
        source: Source,
    ) -> bool {
        let default = entry.defaults.get(source.position).and_then(Option::as_ref);
        let is_at_default = match (default, old.get(source.position)) {
            (Some(Literal::Word(default)), Some(Datum::Word(word))) => default == word,
            (Some(Literal::Ordinal(default)), Some(Datum::Enum(_, ordinal))) => default == ordinal,
            (Some(Literal::Text(default)), Some(&Datum::Text(text))) => {
                self.schema.texts.get(text as usize) == Some(default)
            }
            _ => false,
        };
        variable.constant.is_some()
            && (variable.is_final || (variable.tweak.is_some() && is_at_default))
    }
}

fn is_in_range(variable: &Variable, value: Datum) -> bool {
    let (Some((least, greatest)), Datum::Word(word)) =
        (variable.tweak.and_then(|it| it.range), value)
    else {
        return true;
    };
    let is_real = matches!(variable.field.ty, Type::Float | Type::Double);
    (least..=greatest).contains(&if is_real { f64::from_bits(word as u64) } else { word as f64 })
}

/// `Entity.name`, or for the world's just `name`.
pub(super) fn variable_name(program: &Program, entity: EntityId, name: &str) -> String {
    match entity {
        EntityId::WORLD => name.to_owned(),
        _ => format!("{}.{name}", program.entities[entity].name),
    }
}

//! Values that the program declares as adjustable.

use enabl_program::{Tweak, Type, Variable, abbreviates};

use super::World;
use crate::{
    CharacterId, Value, WorldError,
    machine::{Machine, Override},
    store::View,
};

/// A tweak of one character, or of the world.
#[derive(Debug, Clone, PartialEq)]
pub struct TweakInfo {
    /// `Character.name`, or for the world's just `name`.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Its value now.
    pub value: Value,
    /// The least and greatest value of a number, if it declares them.
    pub range: Option<(f64, f64)>,
}

impl World {
    /// All tweaks: the world's, then each character's.
    pub fn tweaks(&self) -> Vec<TweakInfo> {
        let view = self.view();
        let describe = |(who, index, variable, tweak): Declared<'_>| TweakInfo {
            name: view.variable_name(who, &variable.field),
            ty: variable.field.ty,
            value: view.export(
                view.state.slots[view.state.characters[who].variables.at(index)].word,
                variable.field.ty,
            ),
            range: tweak.range,
        };
        view.tweaks().map(describe).collect()
    }

    /// Sets `Character.name`, `Entity.name` for all its characters, or the world's `name`.
    /// A [`Value::Text`] is read as the tweak's type.
    pub fn set_tweak(&mut self, name: &str, value: impl Into<Value>) -> Result<(), WorldError> {
        let value = value.into();
        self.input(
            |line| _ = line.word("set").tweak(name).word("=").value(&value),
            |machine| {
                for it in machine.resolve_tweak(name, &value)? {
                    machine.store_variable(it.who, it.variable, it.word);
                }
                Ok(())
            },
        )
    }
}

type Declared<'a> = (CharacterId, u16, &'a Variable, Tweak);

impl<'a> View<'a> {
    fn tweaks_of(self, who: CharacterId) -> impl Iterator<Item = Declared<'a>> {
        let variables =
            (0..).zip(&self.program.entities[self.state.characters[who].entity].variables);
        variables.filter_map(move |(index, variable)| Some((who, index, variable, variable.tweak?)))
    }

    fn tweaks(self) -> impl Iterator<Item = Declared<'a>> {
        let owners = std::iter::once(CharacterId::WORLD).chain(self.state.characters.present());
        owners.flat_map(move |who| self.tweaks_of(who))
    }

    fn owners_named(self, name: &str) -> Vec<CharacterId> {
        if let Some(&who) = self.state.directory.characters.get(name) {
            return vec![who];
        }
        let characters = &self.state.characters;
        characters
            .present()
            .filter(|&who| self.program.entities[characters[who].entity].name == name)
            .collect()
    }
}

impl Machine<'_> {
    pub(super) fn resolve_tweak(
        &mut self,
        name: &str,
        value: &Value,
    ) -> Result<Vec<Override>, WorldError> {
        let view = self.view();
        // A module's tweak has dots of its own, so any of them may end the owner's name.
        let owned = name.match_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]));
        let owned = owned.map(|(owner, own_name)| (view.owners_named(owner), own_name));
        let (owners, own_name) = (owned.rev().find(|(owners, _)| !owners.is_empty()))
            .unwrap_or_else(|| (vec![CharacterId::WORLD], name));
        let tweaks = owners.into_iter().flat_map(|who| view.tweaks_of(who));
        let is_meant = |full: &str| {
            full == own_name || (own_name.contains('.') && abbreviates(own_name, full))
        };
        let found: Vec<_> = (tweaks.filter(|it| is_meant(&it.2.field.name)))
            .map(|(who, index, variable, tweak)| (who, index, variable.field.ty, tweak))
            .collect();
        if found.is_empty() {
            let known =
                view.tweaks().map(|(who, _, variable, _)| view.variable_name(who, &variable.field));
            return Err(WorldError::unknown("tweak", name, known));
        }
        let resolve = |(who, variable, ty, tweak)| {
            let word = self.tweak_word(value, ty, tweak);
            Ok(Override {
                who,
                variable,
                word: word.map_err(|it| WorldError::Tweak(name.to_owned(), it.into()))?,
            })
        };
        found.into_iter().map(resolve).collect()
    }

    fn tweak_word(&mut self, value: &Value, ty: Type, tweak: Tweak) -> Result<u64, WorldError> {
        let parsed = value.as_text().map(str::trim).and_then(|text| match ty {
            Type::Boolean => text.parse().map(Value::Bool).ok(),
            Type::Float | Type::Double => {
                text.parse().ok().filter(|it: &f64| it.is_finite()).map(Value::Double)
            }
            Type::Char | Type::Ref(_) => None,
            _ => text.parse().map(Value::Int).ok(),
        });
        let value = parsed.as_ref().unwrap_or(value);
        let word = self.import(value, ty)?;
        if let (Some((least, greatest)), Some(value)) = (tweak.range, value.as_number()) {
            // The ends of a float's range are floats too, whichever way they were written.
            let round = |real: f64| if ty == Type::Float { f64::from(real as f32) } else { real };
            if !(round(least)..=round(greatest)).contains(&round(value)) {
                let shown = |real: f64| {
                    if ty == Type::Float {
                        (real as f32).to_string().parse().unwrap_or(real)
                    } else {
                        real
                    }
                };
                return Err(WorldError::OutOfRange {
                    value,
                    least: shown(least),
                    greatest: shown(greatest),
                });
            }
        }
        Ok(word)
    }
}

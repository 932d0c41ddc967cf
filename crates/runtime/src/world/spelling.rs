//! Names and values as a take has them, for a tool that writes a take's lines.

use super::World;
use crate::{CharacterId, Value, record::Line};

impl World {
    /// A value that a take reads back exactly.
    pub fn spell_value(&self, value: &Value) -> String {
        Line::spell(self.view(), |line| _ = line.value(value))
    }

    /// A character, or the world, at the head of an input or an expectation.
    pub fn spell_character(&self, who: CharacterId) -> String {
        Line::spell(self.view(), |line| _ = line.who(who))
    }

    /// A [tweak's name](crate::TweakInfo::name), after `set`.
    pub fn spell_tweak(&self, name: &str) -> String {
        Line::spell(self.view(), |line| _ = line.tweak(name))
    }
}

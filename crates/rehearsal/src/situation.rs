//! How things stand at one moment, as far as a rule can ask.

use std::collections::{BTreeMap, BTreeSet};

use enabl::{CharacterId, Value, World};
use enabl_lab::acting::{Deed, Quality, SETTING};

/// What one character knows at one moment.
#[derive(Debug, Default, Clone)]
pub struct Situation {
    /// Everybody's name, in cast order.
    pub cast: Vec<String>,
    /// By subject, and then by name.
    pub properties: BTreeMap<String, BTreeMap<String, Quality>>,
    /// What it remembers, the oldest first.
    pub deeds: Vec<Deed>,
    /// Each character's name with each of its emotions.
    pub feelings: BTreeSet<(String, String)>,
}

/// Whom and what the variables of a rule stand for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Binding {
    pub(crate) me: String,
    pub(crate) other: Option<String>,
    pub(crate) thing: Option<String>,
}

/// A character's name, or a string.
pub(crate) fn word(world: &World, value: &Value) -> Option<String> {
    match value {
        Value::Text(text) => Some(text.to_string()),
        &Value::Character(who) => Some(world.name(who).to_owned()),
        _ => None,
    }
}

/// The fields of each fact of a type of `std.acting`.
pub(crate) fn facts(world: &World, who: CharacterId, ty: &str) -> Vec<Vec<Value>> {
    let all = world.fact_type(&format!("std.acting.{ty}")).and_then(|it| world.facts(who, it));
    let fields =
        |fact| if let Value::Fact(_, fields) = fact { Some(fields.to_vec()) } else { None };
    all.into_iter().flatten().filter_map(fields).collect()
}

impl Situation {
    /// As a character has it. The world remembers no deeds.
    pub fn of(world: &World, who: CharacterId) -> Self {
        let mut it = Self::default();
        for who in world.characters() {
            it.cast.push(world.name(who).to_owned());
            it.feelings.extend(
                world.feelings(who).into_iter().map(|it| (world.name(who).to_owned(), it.name)),
            );
        }
        for fields in facts(world, CharacterId::WORLD, "Trait") {
            if let [who, thing, Value::Text(name), Value::Text(text), Value::Double(number)] =
                &fields[..]
                && let Some(subject) = word(world, who).or_else(|| word(world, thing))
            {
                it.properties
                    .entry(subject)
                    .or_default()
                    .insert(name.to_string(), Quality::of_fields(text, *number));
            }
        }
        for fields in facts(world, who, "Did") {
            if let [doer, Value::Text(act), target, thing, Value::Bool(true)] = &fields[..] {
                let arguments = [target, thing].into_iter().filter_map(|it| word(world, it));
                it.deeds
                    .extend(word(world, doer).and_then(|doer| Deed::new(&doer, act, arguments)));
            }
        }
        it
    }

    pub(crate) fn property(&self, subject: &str, name: &str) -> Option<&Quality> {
        self.properties.get(subject)?.get(name)
    }

    pub(crate) fn is_person(&self, name: &str) -> bool {
        self.cast.iter().any(|it| it == name)
    }

    /// Those that have a property, or have been used.
    pub fn props(&self) -> BTreeSet<&str> {
        let described = self
            .properties
            .keys()
            .map(String::as_str)
            .filter(|it| *it != SETTING && !self.is_person(it));
        described.chain(self.deeds.iter().filter_map(Deed::prop)).collect()
    }

    /// Whoever has last done anything to a character, or to nobody.
    pub(crate) fn last_partner(&self, me: &str) -> Option<&str> {
        let concerns_me =
            |it: &&Deed| it.doer != me && it.target.as_ref().is_none_or(|it| it == me);
        self.deeds.iter().rfind(concerns_me).map(|it| &*it.doer)
    }

    /// The prop that another has asked a character for, or else has last used toward it.
    pub(crate) fn prop_at_issue(&self, me: &str, other: &str) -> Option<&str> {
        let theirs = self
            .deeds
            .iter()
            .filter(|it| it.doer == other && it.target.as_ref().is_none_or(|it| it == me));
        theirs.filter(|it| it.prop().is_some()).max_by_key(|it| it.act.name == "ask")?.prop()
    }

    /// What a deed is about. A prop that nobody has described or brought up is not worth a variable.
    pub(crate) fn binding_of(&self, deed: &Deed) -> Binding {
        let other = deed.target.as_deref().or_else(|| self.last_partner(&deed.doer));
        let own = deed.prop().filter(|it| self.props().contains(it));
        let thing = own.or_else(|| self.prop_at_issue(&deed.doer, other?));
        Binding {
            me: deed.doer.clone(),
            other: other.map(str::to_owned),
            thing: thing.map(str::to_owned),
        }
    }
}

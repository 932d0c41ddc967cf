//! What a character can perceive, and the WME that stands for it.

use std::sync::Arc;

use enabl_program::ClassId;
use enabl_runtime::{CharacterId, Value};
use serde::{Deserialize, Serialize};

use crate::{
    Affordance,
    vocabulary::{Vocabulary, is_same, or_null},
};

/// What a percept is about. It stays the same while the percept changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Subject {
    Region(u32),
    Hand,
    Seat,
    Setback,
    Character(CharacterId),
    Prop(u32),
    /// By how many acts the character had begun before it.
    Act(CharacterId, u32),
    Affordance(u32),
}

/// An act, as others perceive it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    /// Its name.
    pub act: Arc<str>,
    /// The character that it is aimed at.
    pub target: Option<CharacterId>,
    /// The prop, place, gesture or line.
    pub thing: Option<Arc<str>>,
    /// Its adverbs.
    pub manner: Arc<str>,
}

/// One thing that a character perceives. Each kind is the WME of `std.stage` with these fields.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Percept {
    /// `Inside`: it stands in the region of this name.
    Inside(Arc<str>),
    /// `Holding`: it has a prop in hand.
    Holding {
        /// The prop's name.
        prop: Arc<str>,
        /// The character that it holds the prop out to.
        to: Option<CharacterId>,
    },
    /// `Seated`: it sits on the prop of this name.
    Seated(Arc<str>),
    /// `Setback`: its last act failed.
    Setback {
        /// The act's name.
        act: Arc<str>,
        /// What kept it from succeeding.
        reason: Arc<str>,
    },
    /// `Seen`: it sees another character.
    Character {
        /// The one that it sees.
        who: CharacterId,
        /// In whole metres, rounded up.
        distance: u16,
        /// Whether the other looks this way.
        is_watching: bool,
    },
    /// `SeenProp`: it sees a prop.
    Prop {
        /// What the scene calls the prop.
        name: Arc<str>,
        /// In whole metres, rounded up.
        distance: u16,
        /// The character that has it in hand.
        holder: Option<CharacterId>,
        /// The character that the holder holds it out to.
        to: Option<CharacterId>,
    },
    /// `SeenAct`: it sees what another character does.
    Act {
        /// The doer.
        who: CharacterId,
        /// The act, with its target and manner.
        deed: Arc<Deed>,
        /// Whether the act has succeeded.
        is_done: bool,
    },
    /// `Heard`: it hears what another character says.
    Speech {
        /// The speaker.
        who: CharacterId,
        /// The act of speaking, whose `thing` is the line.
        deed: Arc<Deed>,
        /// Whether the line has been spoken to its end.
        is_done: bool,
    },
    /// `Affordance`: it notices something that can be done at a spot.
    Affordance {
        /// What can be done, and where.
        affordance: Arc<Affordance>,
        /// In whole metres, rounded up.
        distance: u16,
        /// Whether the character is within its action radius.
        is_usable: bool,
    },
}

/// A distance that changed in every tick would wake its readers in every tick.
pub(crate) fn whole_metres(distance: f32) -> u16 {
    // `ceil` is a call on processors without SSE4.1.
    let whole = distance as u16;
    whole.saturating_add((f32::from(whole) < distance).into())
}

impl Percept {
    /// Whether it comes through the eyes.
    pub fn is_sight(&self) -> bool {
        matches!(self, Self::Character { .. } | Self::Prop { .. } | Self::Act { .. })
    }

    /// Whether it comes through the ears.
    pub fn is_sound(&self) -> bool {
        matches!(self, Self::Speech { .. })
    }

    /// The type of its WME.
    pub(super) fn class(&self, types: &Vocabulary) -> ClassId {
        match self {
            Self::Inside(_) => types.inside,
            Self::Holding { .. } => types.holding,
            Self::Seated(_) => types.seated,
            Self::Setback { .. } => types.setback,
            Self::Character { .. } => types.seen,
            Self::Prop { .. } => types.seen_prop,
            Self::Act { .. } => types.seen_act,
            Self::Speech { .. } => types.heard,
            Self::Affordance { .. } => types.affordance,
        }
    }

    /// Lends the fields of its WME.
    #[inline]
    pub(super) fn with_fields<T>(
        &self,
        is_remembered: bool,
        read: impl FnOnce(&[Field<'_>]) -> T,
    ) -> T {
        use Field::{Bool, Int, Real, Text, Who};
        let (text, remembered) = (|text| Text(Some(text)), Bool(is_remembered));
        let fields: &[Field<'_>] = match *self {
            Self::Inside(ref name) | Self::Seated(ref name) => &[text(name)],
            Self::Holding { ref prop, to } => &[text(prop), Who(to)],
            Self::Setback { ref act, ref reason } => &[text(act), text(reason)],
            Self::Character { who, distance, is_watching } => {
                &[Who(Some(who)), Int(distance.into()), Bool(is_watching), remembered]
            }
            Self::Prop { ref name, distance, holder, to } => {
                &[text(name), Int(distance.into()), Who(holder), Who(to), remembered]
            }
            Self::Act { who, ref deed, is_done } => &[
                Who(Some(who)),
                text(&deed.act),
                Who(deed.target),
                Text(deed.thing.as_ref()),
                text(&deed.manner),
                Bool(is_done),
                remembered,
            ],
            Self::Speech { who, ref deed, is_done } => &[
                Who(Some(who)),
                Text(deed.thing.as_ref()),
                text(&deed.manner),
                Bool(is_done),
                remembered,
            ],
            Self::Affordance { affordance: ref it, distance, is_usable } => &[
                Real(it.at.x),
                Real(it.at.y),
                Int(it.id),
                text(&it.kind),
                Text(it.prop.as_ref().map(|(_, name)| name)),
                Who(it.owner),
                Who(it.claimant),
                Int(distance.into()),
                Bool(is_usable),
            ],
        };
        read(fields)
    }
}

/// Those of an affordance.
pub(super) const MOST_FIELDS: usize = 9;

/// A field of a percept's WME, which is cheap to compare.
#[derive(Clone, Copy)]
pub(super) enum Field<'a> {
    Bool(bool),
    Int(u32),
    Real(f32),
    Text(Option<&'a Arc<str>>),
    Who(Option<CharacterId>),
}

impl PartialEq for Field<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Real(a), Self::Real(b)) => a == b,
            (Self::Text(Some(a)), Self::Text(Some(b))) => is_same(a, b),
            (Self::Text(None), Self::Text(None)) => true,
            (Self::Who(a), Self::Who(b)) => a == b,
            _ => false,
        }
    }
}

impl From<Field<'_>> for Value {
    fn from(field: Field<'_>) -> Self {
        match field {
            Field::Bool(truth) => truth.into(),
            Field::Int(number) => i64::from(number).into(),
            Field::Real(number) => number.into(),
            Field::Text(text) => or_null(text.cloned().map(Self::Text)),
            Field::Who(who) => or_null(who),
        }
    }
}

//! What a scene puts on the stage.

use enabl_floor::{Plan, Point};
use serde::{Deserialize, Serialize};

/// A scene's floor and props.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Set {
    /// The floor.
    pub plan: Plan,
    /// The props, in the order written.
    pub props: Vec<Prop>,
}

/// Where something stands at the start.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// Its place.
    pub at: Point,
    /// The way that it faces, in degrees clockwise from east, if the scene says.
    pub facing: Option<f32>,
}

impl Stance {
    /// The radius of a character's body, unless it asks for another.
    pub const RADIUS: f32 = 0.3;
}

/// How a character comes to be in a scene.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Billing {
    /// By name.
    #[default]
    Named,
    /// As the one that the player plays.
    Player,
    /// As one of a crowd.
    Extra,
    /// Without a body, as a director is.
    Offstage,
}

/// A thing that characters can see, carry or use.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    /// Its name, which no other prop or place of the scene has.
    pub name: String,
    /// Where it starts.
    pub stance: Stance,
    /// The character that starts with it in hand.
    pub holder: Option<String>,
    /// Its properties, by name.
    pub properties: Vec<(String, PropValue)>,
    /// What it affords.
    pub offers: Vec<Offer>,
}

/// The value of a property of a [`Prop`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum PropValue {
    /// `true` or `false`.
    Truth(bool),
    /// A number.
    Number(f32),
    /// A string, or the name of an enum's constant.
    Text(String),
}

/// What an affordance offers, and how far it reaches.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// What can be done there, such as `sit`.
    pub kind: String,
    /// From how far characters notice it.
    pub detection: f32,
    /// From how near they can use it.
    pub action: f32,
}

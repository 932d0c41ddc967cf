//! What an act asks of a body.

use std::sync::Arc;

use enabl_runtime::{CharacterId, Value};
use serde::{Deserialize, Serialize};

use crate::{Deed, Effector, Stage, places::Target};

/// The acts of `std.stage`.
pub(crate) const NAMES: &[&str] = &[
    "walkTo", "turnTo", "gazeAt", "pointAt", "gesture", "animate", "idle", "say", "pickUp",
    "putDown", "holdOut", "withdraw", "take", "sit", "stand", "open", "close",
];

/// An act lasts no longer than this many seconds, as its progress could not be counted.
const LONGEST: f32 = 36_000.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Intent {
    Walk(Target),
    Turn(Target),
    Gaze(Target),
    Point(Target),
    /// These three have their length in seconds.
    Gesture(f32),
    Idle(f32),
    Say(f32),
    PickUp(Arc<str>),
    PutDown,
    HoldOut(CharacterId),
    Take(CharacterId),
    Sit(Arc<str>),
    Stand,
    Open(Arc<str>),
    Close(Arc<str>),
    /// Its arguments make no sense, for this reason.
    Nonsense(String),
    Withdraw,
}

impl Intent {
    pub(super) fn effector(&self) -> Option<Effector> {
        match self {
            Self::Walk(_) | Self::Turn(_) | Self::Sit(_) | Self::Stand => Some(Effector::Legs),
            Self::Gaze(_) => Some(Effector::Head),
            Self::Say(_) => Some(Effector::Voice),
            Self::Idle(_) | Self::Nonsense(_) => None,
            _ => Some(Effector::Arms),
        }
    }

    /// How long it takes at least, at the plain pace.
    pub(super) fn seconds(&self) -> f32 {
        match *self {
            Self::Walk(_) | Self::Turn(_) | Self::Nonsense(_) => 0.0,
            Self::Gesture(seconds) | Self::Idle(seconds) | Self::Say(seconds) => seconds,
            Self::Point(_) => 1.5,
            Self::Withdraw => 0.5,
            _ => 1.0,
        }
    }
}

impl Stage {
    /// What a call means, unless its arguments are those of no act of the stage.
    pub(super) fn interpret(&self, name: &str, arguments: &[Value]) -> Option<(Intent, Deed)> {
        let count = match name {
            "putDown" | "withdraw" | "stand" => 0,
            "animate" => 2,
            _ => 1,
        };
        let (arguments, manner) = match arguments.split_at_checked(count)? {
            (arguments, [] | [Value::Null]) => (arguments, "".into()),
            (arguments, [Value::Text(manner)]) if name != "idle" => (arguments, Arc::clone(manner)),
            _ => return None,
        };
        let nonsense = |why: &str| Intent::Nonsense(why.to_owned());
        let timed =
            |intent: fn(f32) -> Intent, seconds: f32| match (0.0..=LONGEST).contains(&seconds) {
                true => intent(seconds),
                false => nonsense(&format!("an act cannot last {seconds} seconds")),
            };
        let aimed = |intent: fn(Target) -> Intent, value: &Value| match self.target(value) {
            None if matches!(value, Value::Fact(..)) => Some(nonsense("that is off the floor")),
            target => target.map(intent),
        };
        let intent = match (name, arguments) {
            (_, [Value::Null, ..]) => nonsense("its first argument is null"),
            ("walkTo", [target]) => aimed(Intent::Walk, target)?,
            ("turnTo", [target]) => aimed(Intent::Turn, target)?,
            ("gazeAt", [target]) => aimed(Intent::Gaze, target)?,
            ("pointAt", [target]) => aimed(Intent::Point, target)?,
            ("gesture", [Value::Text(_)]) => Intent::Gesture(1.5),
            ("animate", &[Value::Text(_), Value::Float(seconds)]) => {
                timed(Intent::Gesture, seconds)
            }
            ("idle", &[Value::Float(seconds)]) => timed(Intent::Idle, seconds),
            ("say", [Value::Text(line)]) => {
                timed(Intent::Say, 0.6 + 0.05 * line.chars().count() as f32)
            }
            ("pickUp", [Value::Text(prop)]) => Intent::PickUp(Arc::clone(prop)),
            ("putDown", []) => Intent::PutDown,
            ("holdOut", &[Value::Character(to)]) => Intent::HoldOut(to),
            ("withdraw", []) => Intent::Withdraw,
            ("take", &[Value::Character(from)]) => Intent::Take(from),
            ("sit", [Value::Text(seat)]) => Intent::Sit(Arc::clone(seat)),
            ("stand", []) => Intent::Stand,
            ("open", [Value::Text(door)]) => Intent::Open(Arc::clone(door)),
            ("close", [Value::Text(door)]) => Intent::Close(Arc::clone(door)),
            _ => return None,
        };
        let (target, thing) = match arguments.first().and_then(|it| self.target(it)) {
            Some(Target::Character(who)) => (Some(who), None),
            Some(Target::Named(name)) => (None, Some(name)),
            Some(Target::Affordance(id)) => {
                let affordance =
                    self.state.affordance(id).ok().map(|it| &self.state.affordances[it]);
                (None, affordance.and_then(|it| it.prop()).map(Arc::from))
            }
            _ => (None, None),
        };
        Some((intent, Deed { act: name.into(), target, thing, manner }))
    }
}

//! Layers: what each does to those below it.

use serde::{Deserialize, Serialize};

use crate::{BehaviorId, ConditionId, Definitions, Purpose, StepId, StepKind, TextId};

/// The most layers in one stack.
pub const MAX_LAYERS: usize = 99;

/// The variable that says how large a share of a cast's budget a character gets.
pub const IMPORTANCE: &str = "std.style.importance";

/// A part of the body that acts compete for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effector {
    /// Walking, turning, sitting and standing.
    Legs,
    /// Gazing.
    Head,
    /// Pointing, gestures, animations, and handling props and doors.
    Arms,
    /// Speaking.
    Voice,
}

impl Effector {
    /// All of them, in order.
    pub const ALL: [Self; 4] = [Self::Legs, Self::Head, Self::Arms, Self::Voice];

    /// What a layer calls it, which is the name of its resource.
    pub fn name(self) -> &'static str {
        ["legs", "gaze", "hands", "voice"][self as usize]
    }
}

/// One layer of a stack. It is a persistent block of three steps: a wait until it may act, its
/// [turn](Purpose::Turn), and a rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer {
    /// How many layers are above it.
    pub rank: u8,
    /// Holds if it would act, were it on top.
    pub readiness: ConditionId,
    /// What it does to those below while it is active.
    pub policy: Policy,
    /// The manner of every act in it.
    pub adverbs: Option<TextId>,
    /// Whether it holds a stack, and so is active only while one of that stack's layers is.
    pub is_transparent: bool,
    /// Whether the last clause of its readiness asks if its goal has a behavior that applies.
    pub is_guarded: bool,
    /// Whether it has been switched off.
    pub is_off: bool,
}

/// What an active [`Layer`] does to those below it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Policy {
    /// They stop.
    Suppress,
    /// They go on, with so many percent less of each [`Effector`].
    Throttle([u8; 4]),
}

impl Definitions {
    /// The layer that a block is.
    pub fn layer(&self, block: BehaviorId) -> Option<&Layer> {
        if let Purpose::Layer(layer) = &self.behaviors[block].purpose { Some(layer) } else { None }
    }

    /// The layer that a step of a stack is.
    pub fn layer_of_step(&self, step: StepId) -> Option<&Layer> {
        if let StepKind::Block(block) = self.steps[step].kind { self.layer(block) } else { None }
    }
}

//! The rules by which a character comes to want things.

use serde::{Deserialize, Serialize};

use crate::{CodeId, ConditionId, GoalId, PatternId, Place, RuleId, Span};

/// One round of deliberation.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Volition {
    /// They run first, in order. Each finds all its matches before it applies its effects.
    pub triggers: Vec<RuleId>,
    /// In the order written.
    pub nominations: Vec<Nomination>,
    /// The variable that is set when an interaction ends, if there are triggers. A round clears it.
    pub has_interacted: Option<Place>,
}

/// A rule that proposes a goal for each match of its condition.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Nomination {
    /// Its name, after that of its module.
    pub name: String,
    /// Its clauses also use up the signal or the interval.
    pub condition: ConditionId,
    /// Absent if it goes by an interval.
    pub signal: Option<Signal>,
    /// What it proposes.
    pub goal: GoalId,
    /// Each returns an argument, and sees the condition's bindings.
    pub arguments: Vec<CodeId>,
    /// Returns the double that the score must exceed, which is otherwise 0. It sees the bindings.
    pub threshold: Option<CodeId>,
    /// Those that bear on its goal.
    pub influences: Vec<Influence>,
    /// Its header.
    pub span: Span,
}

/// The facts that a nomination takes for new.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Signal {
    /// The first of its condition.
    pub pattern: PatternId,
    /// The set of those that matched in the last round.
    pub known: Place,
}

impl Nomination {
    /// What a goal scores before any influence.
    pub const SCORE: f64 = 1.0;
}

/// A rule that adds to a proposal's score once for each match of its condition.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Influence {
    /// Its name, after that of its module.
    pub name: String,
    /// It starts with the goal's arguments in the first registers.
    pub condition: ConditionId,
    /// Returns a double, and sees the condition's registers.
    pub amount: CodeId,
    /// Its header.
    pub span: Span,
}

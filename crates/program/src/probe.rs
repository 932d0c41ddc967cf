//! What a debugger asks of a running world.

use std::sync::Arc;

use crate::{BehaviorId, CodeId, ConditionId, EntityId, Field, Program, Reg, Type};

/// A test or an expression that was compiled beside a program. It only reads.
#[derive(Debug, Clone)]
pub struct Probe {
    /// The ordinary program with the probe appended, so that each of its ids means the same here.
    pub program: Arc<Program>,
    /// Whose variables it sees.
    pub entity: EntityId,
    /// The behavior or block whose variables it sees too.
    pub behavior: Option<BehaviorId>,
    /// What it asks.
    pub kind: ProbeKind,
    /// The text that its spans refer to.
    pub text: String,
}

/// The two kinds of [`Probe`].
#[derive(Debug, Clone)]
pub enum ProbeKind {
    /// A test, and the names that it leaves in registers.
    Test(ConditionId, Vec<(Reg, Field)>),
    /// Code that returns a value of this type.
    Expression(CodeId, Type),
}

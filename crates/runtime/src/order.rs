//! Decisions that are made for a character ahead of time, to test what follows from them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{CharacterId, Outcome};

/// A forced decision. It takes effect once, at the first occasion.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// Whose decision it is.
    pub who: CharacterId,
    /// What is decided.
    pub kind: OrderKind,
}

/// What an [`Order`] decides. It goes by names, so that it outlasts a reload.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum OrderKind {
    /// A goal chooses the behavior with this stable name.
    Choose(Arc<str>),
    /// The stand-in of an act with this name ends so.
    Outcome(Arc<str>, Outcome),
}

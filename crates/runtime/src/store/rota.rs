//! How far the cast has got with its budget.

use serde::{Deserialize, Serialize};

/// Who may think next, under a [budget for the cast](crate::Settings::cast_budget). Each turn puts
/// a character back by a stride that is shorter the more important it is.
#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rota {
    /// The fuel that all have used in this tick.
    pub(crate) spent: u64,
    /// The latest place that has had its turn. One who was idle comes back no earlier than this.
    pub(crate) reached: u64,
}

//! Points where something can be done.

use std::sync::Arc;

use enabl_floor::Point;
use enabl_runtime::CharacterId;
use serde::{Deserialize, Serialize};

use crate::state::State;

/// Something that can be done at a point. Its radii are measured round walls, never through them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Affordance {
    /// What the program calls it. No other ever has this id.
    pub id: u32,
    /// What can be done, such as `sit`.
    pub kind: Arc<str>,
    /// Where.
    pub at: Point,
    /// The id and name of the prop that it moves with.
    pub(crate) prop: Option<(u32, Arc<str>)>,
    /// From how far characters notice it.
    pub detection: f32,
    /// From how near they can use it.
    pub action: f32,
    /// Who added it. It goes when they do.
    pub owner: Option<CharacterId>,
    /// Who has claimed it.
    pub claimant: Option<CharacterId>,
}

impl Affordance {
    /// The name of the prop that it moves with.
    pub fn prop(&self) -> Option<&str> {
        self.prop.as_ref().map(|(_, name)| &**name)
    }
}

impl State {
    /// The position of the affordance with this id.
    pub(crate) fn affordance(&self, id: u32) -> Result<usize, String> {
        let found = self.affordances.binary_search_by_key(&id, |it| it.id);
        found.map_err(|_| "there is no such affordance, or it has been withdrawn".to_owned())
    }

    /// Returns whether the character has it now.
    pub(crate) fn claim(&mut self, id: u32, who: CharacterId) -> bool {
        self.affordance(id).is_ok_and(|it| *self.affordances[it].claimant.get_or_insert(who) == who)
    }

    pub(crate) fn release(&mut self, id: u32, who: CharacterId) {
        if let Ok(index) = self.affordance(id) {
            self.affordances[index].claimant.take_if(|it| *it == who);
        }
    }
}

//! Breakpoints for a [live run](crate::live), which has no debugger.

use std::sync::Arc;

use enabl::{
    Inspector, Passage,
    program::{FileId, Span},
};

use super::{
    Breakpoint, Position,
    breakpoints::{Armed, Reaction},
    places,
    probes::Probes,
};
use crate::Edition;

/// Breakpoints in one edition. They have conditions, but neither hit counts nor messages.
#[derive(Debug)]
pub struct Tripwires {
    armed: Vec<Armed>,
    probes: Probes,
}

impl Tripwires {
    /// None yet.
    pub fn new(edition: &Arc<Edition>) -> Self {
        Self { armed: Vec::new(), probes: Probes::new(Arc::clone(edition)) }
    }

    /// The only edition in which they stop a run.
    pub fn edition(&self) -> &Arc<Edition> {
        &self.probes.edition
    }

    /// Adds one at the step nearest to a byte. Returns that step, or why it would never stop.
    pub fn add(
        &mut self,
        id: u32,
        file: FileId,
        offset: u32,
        condition: &str,
    ) -> Result<Span, String> {
        let edition = Arc::clone(self.edition());
        let wish =
            Breakpoint { offset, condition: Some(condition.into()), ..Breakpoint::default() };
        let armed = Armed::new(id, &wish, &places(&edition, file), &mut self.probes)?;
        Ok(self.armed.push_mut(armed).span)
    }

    pub(crate) fn apply_to(&self, edition: &Arc<Edition>) -> bool {
        !self.armed.is_empty() && Arc::ptr_eq(edition, self.edition())
    }

    /// The first that stops at this step, with the error of its condition if that is why.
    pub(crate) fn tripped_by(
        &mut self,
        passage: &Passage,
        mut inspector: impl FnMut() -> Inspector,
    ) -> Option<(u32, Option<String>)> {
        self.armed.iter_mut().find_map(|it| {
            match it.react(passage, Position(0, 0), true, &mut inspector) {
                Reaction::Stop => Some((it.id, None)),
                Reaction::Fault(error) => Some((it.id, Some(error))),
                Reaction::Pass | Reaction::Log(_) => None,
            }
        })
    }
}

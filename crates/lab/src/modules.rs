//! Tells what a module has to do with a run.

use std::sync::Arc;

use enabl::{Event, EventKind, Program, program::Purpose};

use crate::{
    Options, Replay, StartError, Take,
    bind::{Binder, loose_name},
    roster::Roster,
};

/// Picks the events that come from one module. It goes by name, so it outlasts a reload.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ModuleFilter(String);

impl ModuleFilter {
    /// For the module with this name, or with a name that ends so.
    pub fn new(program: &Program, name: &str) -> Result<Self, StartError> {
        let module = Binder::new(program, &Roster::default()).module(&loose_name(name))?;
        Ok(Self(program.modules[module].name.clone()))
    }

    /// Whether the event comes from it, or is an act for one of its goals.
    pub fn admits(&self, program: &Program, event: &Event) -> bool {
        event.modules().filter_map(|it| program.modules.get(it)).any(|it| it.name == self.0)
    }

    /// Whether it does anything in a take's run. A manager that only waits does not.
    pub fn is_active_in(&self, take: &Arc<Take>, options: &Options) -> Result<bool, StartError> {
        let mut replay = Replay::start_bounded(take, options)?;
        replay.world_mut().trace(true);
        loop {
            let (end, program) = (replay.advance(), replay.world().program());
            let is_active = |event: &Event| match event.kind {
                _ if !self.admits(program, event) => false,
                EventKind::Chose(behavior) => program.is_declared(behavior),
                EventKind::StepEnded(step, _) => {
                    let owner = program.frame_owner(program.steps[step].behavior);
                    program.behaviors[owner].purpose != Purpose::Volition
                }
                _ => true,
            };
            let has_acted = replay.events().iter().any(is_active);
            if has_acted || end.is_some() {
                return Ok(has_acted);
            }
        }
    }
}

//! Acts that a host or system performs.

use enabl_program::ActId;

use super::World;
use crate::{ActCall, ActHandle, Host, Outcome, WorldError};

impl World {
    /// Takes the acts with this name from their stand-ins, and returns each overload. From now on
    /// they run from their [`ActStarted`](crate::EventKind::ActStarted) event until
    /// [`end_act`](Self::end_act), unless they are aborted.
    pub fn claim_act(&mut self, name: &str) -> Result<Vec<ActId>, WorldError> {
        let names =
            || self.program.acts.iter().map(|(id, act)| (id, &self.program.texts[act.name]));
        let acts: Vec<_> = names().filter(|&(_, it)| it == name).map(|(id, _)| id).collect();
        if acts.is_empty() {
            return Err(WorldError::unknown("act", name, names().map(|(_, name)| name)));
        }
        self.state.claimed_acts.extend(&acts);
        Ok(acts)
    }

    /// Reports how an act ended. A report for an act that has already ended or been aborted is
    /// refused, and never credited to another.
    pub fn end_act(&mut self, act: ActHandle, outcome: Outcome) -> Result<(), WorldError> {
        let position = self.view().running_act(act).ok_or(WorldError::Stale("act"))?;
        self.with_machine(|machine| machine.end_act(act.who, position, outcome));
        Ok(())
    }

    /// Leaves one performance of a claimed act to its stand-in after all.
    pub fn pass_to_stand_in(
        &mut self,
        act: ActHandle,
        host: &mut dyn Host,
    ) -> Result<(), WorldError> {
        let position = self.view().running_act(act).ok_or(WorldError::Stale("act"))?;
        if self.state.characters[act.who].acts[position].due.is_none() {
            self.with_host(host, |machine| machine.start_stand_in(act.who, act.number));
        }
        Ok(())
    }

    /// An act with its arguments, as an author would write it.
    pub fn describe_act(&self, call: &ActCall) -> String {
        let name = self.program.acts.get(call.act).map_or("?", |act| &self.program.texts[act.name]);
        self.view().describe_call(name, &call.arguments)
    }

    /// The acts that are under way, in cast order and then in the order of their starts.
    /// After loading, the claimed ones are for the host to resume.
    pub fn running_acts(&self) -> impl Iterator<Item = ActCall> {
        self.characters().flat_map(move |who| {
            self.state.characters[who].acts.iter().map(move |act| self.view().act_call(who, act))
        })
    }
}

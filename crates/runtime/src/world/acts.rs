//! Acts that a host or system performs.

use enabl_program::ActId;

use super::World;
use crate::{
    ActCall, ActHandle, CharacterId, EventKind, Host, Outcome, WorldError,
    record::Line,
    store::{RunningAct, View},
};

impl World {
    /// Takes the acts with this name from their stand-ins, and returns each overload. From now on
    /// they run from their [`ActStarted`](crate::EventKind::ActStarted) event until
    /// [`end_act`](Self::end_act), unless they are aborted.
    pub fn claim_act(&mut self, name: &str) -> Result<Vec<ActId>, WorldError> {
        let acts = self.acts_named(name)?;
        self.input(
            |line| _ = line.word("claim").word(name),
            |machine| {
                machine.state.claimed_acts.extend(&acts);
                Ok(acts)
            },
        )
    }

    pub(super) fn acts_named(&self, name: &str) -> Result<Vec<ActId>, WorldError> {
        let names =
            || self.program.acts.iter().map(|(id, act)| (id, &self.program.texts[act.name]));
        let acts: Vec<_> = names().filter(|&(_, it)| it == name).map(|(id, _)| id).collect();
        if acts.is_empty() {
            return Err(WorldError::unknown("act", name, names().map(|(_, name)| name)));
        }
        Ok(acts)
    }

    /// Reports how an act ended. A report for an act that has already ended or been aborted is
    /// refused, shown as a [`LateEnd`](EventKind::LateEnd), and never credited to another.
    pub fn end_act(&mut self, act: ActHandle, outcome: Outcome) -> Result<(), WorldError> {
        let Some(position) = self.view().running_act(act) else {
            self.note_late_end(act, outcome);
            return Err(WorldError::Stale("act"));
        };
        let words =
            |line: &mut Line<'_>| _ = name_act(line, "end", act.who, position).outcome(outcome);
        self.input(words, |machine| {
            machine.end_act(act.who, position, outcome);
            Ok(())
        })
    }

    #[cold]
    fn note_late_end(&mut self, act: ActHandle, outcome: Outcome) {
        if self.require_character(act.who).is_ok() {
            self.with_machine(|machine| {
                machine.record_input(|line| {
                    line.who(act.who).word("late").handle(act.number).outcome(outcome);
                });
                machine.emit(act.who, EventKind::LateEnd(act, outcome));
            });
        }
    }

    /// Leaves one performance of a claimed act to its stand-in after all.
    pub fn pass_to_stand_in(
        &mut self,
        act: ActHandle,
        host: &mut dyn Host,
    ) -> Result<(), WorldError> {
        let position = self.view().running_act(act).ok_or(WorldError::Stale("act"))?;
        if self.state.characters[act.who].acts[position].due.is_some() {
            return Ok(());
        }
        self.input_with_host(
            host,
            |line| _ = name_act(line, "pass", act.who, position),
            |machine| {
                machine.start_stand_in(act.who, act.number);
                Ok(())
            },
        )
    }

    /// Tells the player something, as a stand-in would. It is for systems, and is not recorded.
    pub fn narrate(&mut self, who: CharacterId, text: String) {
        self.with_machine(|machine| machine.emit(who, EventKind::Narration(text)));
    }

    /// The same with the narration of a claimed act's stand-in. Returns whether that has one.
    pub fn narrate_as_stand_in(&mut self, act: ActHandle) -> bool {
        self.with_machine(|machine| machine.narrate_act(act))
    }

    /// An act's name, or `?` if a reload has taken the act away.
    pub fn act_name(&self, call: &ActCall) -> &str {
        self.program.acts.get(call.act).map_or("?", |act| &self.program.texts[act.name])
    }

    /// An act with its arguments, as an author would write it.
    pub fn describe_act(&self, call: &ActCall) -> String {
        self.view().describe_call(self.act_name(call), &call.arguments)
    }

    /// The acts that are under way, in cast order and then in the order of their starts.
    /// After loading, the claimed ones are for the host to resume.
    pub fn running_acts(&self) -> impl Iterator<Item = ActCall> {
        self.characters().flat_map(|who| self.running_acts_of(who))
    }

    /// The acts that one character has under way, in the order of their starts.
    pub fn running_acts_of(&self, who: CharacterId) -> impl Iterator<Item = ActCall> {
        let acts = self.state.characters.get(who).into_iter().flat_map(|it| &it.acts);
        acts.map(move |act| self.view().act_call(who, act))
    }
}

/// An act goes by its name, and its place among those of that name that are running. Unlike its
/// number, that outlasts most edits.
fn name_act<'l, 'v>(
    line: &'l mut Line<'v>,
    verb: &str,
    who: CharacterId,
    position: usize,
) -> &'l mut Line<'v> {
    let View { program, state } = line.view();
    let acts = &state.characters[who].acts;
    let name =
        |act: &RunningAct| program.conflict_name(&program.steps[state.nodes[act.step].step()]);
    let namesakes = acts[..position].iter().filter(|it| name(it) == name(&acts[position])).count();
    line.who(who).word(verb).word(name(&acts[position]).unwrap_or_default());
    if namesakes > 0 { line.number(namesakes + 1) } else { line }
}

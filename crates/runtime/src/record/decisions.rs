//! The lines that say what came of a run, against which a replay is checked.

use enabl_program::BehaviorId;

use super::Line;
use crate::{ActCall, CharacterId, EventKind, Outcome, machine::Machine};

/// How many decisions of one tick are kept for each character, so that a busy loop cannot fill
/// a disk. The state hashes cover the rest.
const DECISIONS_PER_CHARACTER: usize = 200;

impl Machine<'_> {
    #[inline(always)]
    pub(crate) fn record_choice(&mut self, who: CharacterId, behavior: BehaviorId) {
        if self.scratch.journal.is_some() {
            self.write_choice(who, behavior);
        }
    }

    #[inline(never)]
    fn write_choice(&mut self, who: CharacterId, behavior: BehaviorId) {
        if self.program.is_declared(behavior) {
            let name = &self.program.behaviors[behavior].name;
            self.write_decision(who, |line| _ = line.word("chose").quoted(name));
        }
    }

    #[inline(never)]
    pub(crate) fn record_event(&mut self, who: CharacterId, event: &EventKind) {
        let program = self.program;
        let name = |call: &ActCall| &program.texts[program.acts[call.act].name];
        match event {
            EventKind::ActStarted(call) => self.write_decision(who, |line| {
                line.word("began").word(name(call)).arguments(&call.arguments);
            }),
            EventKind::ActEnded(call, outcome) => self.write_decision(who, |line| {
                let verb = if *outcome == Outcome::Succeeded { "finished" } else { "failed" };
                line.word(verb).word(name(call));
            }),
            EventKind::ActAborted(call) => {
                self.write_decision(who, |line| _ = line.word("aborted").word(name(call)));
            }
            EventKind::Print(text) => {
                self.write_decision(who, |line| _ = line.word("printed").quoted(text));
            }
            EventKind::Emotion(feeling) => {
                self.write_decision(who, |line| _ = line.word("felt").word(&feeling.name));
            }
            EventKind::Error(error) => {
                self.write_decision(who, |line| _ = line.word("erred").quoted(&error.message));
            }
            &EventKind::Ending(ending) => self.write_decision(who, |line| {
                line.word("reached").word(&program.endings[ending].name);
            }),
            _ => {}
        }
    }

    #[inline]
    fn write_decision(&mut self, who: CharacterId, words: impl FnOnce(&mut Line<'_>)) {
        let Some((journal, view)) = self.journal() else { return };
        let room = DECISIONS_PER_CHARACTER * view.state.characters.next_id().index();
        if journal.this_tick.decisions < room {
            journal.this_tick.decisions += 1;
            journal.write_about(view, who, words);
        }
    }
}

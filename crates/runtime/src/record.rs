//! Writes a run down as a take: what came from outside, the decisions made, and states.
//!
//! The text is made as things happen, while the program and the cast that it names are at hand.

mod answers;
mod decisions;
mod keyframes;
mod line;

use rustc_hash::{FxHashMap, FxHashSet};

use self::keyframes::Keyframes;
pub(crate) use self::line::Line;
use crate::{
    machine::Machine,
    store::{CharacterId, View},
};

/// The version of the take format that a recording is written in.
pub const TAKE_VERSION: u32 = 1;

/// What a tick in which something happened earns toward the next state hash. A line earns 1.
const TICK_CREDIT: usize = 16;

/// What hashing an empty world costs, in items.
const BASE_ITEMS: usize = 100;

#[derive(Debug, Default, Clone)]
pub(crate) struct Journal {
    /// The lines that the host has not taken yet.
    pub(crate) text: String,
    /// The functions and sensors that the host has ever answered.
    hosted: FxHashSet<String>,
    this_tick: TickNotes,
    /// The tick and the character of the last decision, and the words for those.
    subject: Option<(u64, CharacterId)>,
    opening: String,
    /// Hashes are spaced by the size of the world, so that they add little to a line's cost.
    credit: usize,
    next_hash: usize,
    /// Absent if the lines have no opening, and so are no take.
    keyframes: Option<Keyframes>,
    /// How much of the text those have heard.
    heard: usize,
}

#[derive(Debug, Default, Clone)]
struct TickNotes {
    lines: usize,
    decisions: usize,
    /// How many choices each character has made.
    choices: FxHashMap<CharacterId, u32>,
    /// The lines for the questions that fell to a stand-in, in case the host answers one later.
    unanswered: Vec<(String, String)>,
}

impl Journal {
    pub(crate) fn new(header: String) -> Self {
        let keyframes = (!header.is_empty()).then(Keyframes::new);
        Self { text: header, next_hash: BASE_ITEMS * TICK_CREDIT, keyframes, ..Self::default() }
    }

    pub(crate) fn drain_into(&mut self, text: &mut String) {
        self.keyframes();
        text.push_str(&self.text);
        self.text.clear();
        self.heard = 0;
    }

    /// The keyframes, once they have heard every line.
    fn keyframes(&mut self) -> Option<&mut Keyframes> {
        let keyframes = self.keyframes.as_mut()?;
        keyframes.hear(&self.text[std::mem::replace(&mut self.heard, self.text.len())..]);
        Some(keyframes)
    }

    pub(crate) fn wants_save(&mut self) -> bool {
        self.keyframes().is_some_and(|it| it.is_due())
    }

    /// Adds a line for this tick, or for a moment some cycles into it.
    #[inline]
    pub(crate) fn write(&mut self, view: View<'_>, cycle: u32, words: impl FnOnce(&mut Line<'_>)) {
        Line::write(&mut self.text, view, |line| words(line.at(view.state.tick, cycle)));
        self.this_tick.lines += 1;
        // It may be a reload, which renames characters.
        self.subject = None;
    }

    /// Adds a line about a character. It is most often the one that the last was about.
    #[inline]
    fn write_about(&mut self, view: View<'_>, who: CharacterId, words: impl FnOnce(&mut Line<'_>)) {
        let tick = view.state.tick;
        if self.subject.replace((tick, who)) != Some((tick, who)) {
            self.opening.clear();
            Line::begin(&mut self.opening, view).at(tick, 0).who(who);
        }
        Line::write(&mut self.text, view, |line| words(line.word(&self.opening)));
        self.this_tick.lines += 1;
    }

    /// Takes back an input that came to nothing, and whose line began there.
    pub(crate) fn retract(&mut self, start: usize) {
        self.text.truncate(start);
        self.this_tick.lines -= 1;
    }

    /// Closes the tick that has just ended. Returns whether its state hash is due.
    pub(crate) fn end_tick(&mut self, view: View<'_>, had_work: bool) -> bool {
        let notes = &mut self.this_tick;
        if notes.lines == 0 && had_work {
            // A take that is cut off must still reach this tick.
            Line::write(&mut self.text, view, |line| _ = line.at(view.state.tick - 1, 0));
        }
        if notes.lines > 0 || had_work {
            self.credit += TICK_CREDIT + notes.lines;
        }
        (notes.lines, notes.decisions) = (0, 0);
        notes.choices.clear();
        notes.unanswered.clear();
        self.credit >= self.next_hash
    }

    /// With a save, if it [wants](Self::wants_save) one, the line may become a keyframe.
    pub(crate) fn write_state(&mut self, view: View<'_>, checksum: u64, save: Option<&[u8]>) {
        let state = view.state;
        Line::write(&mut self.text, view, |line| {
            line.at(state.tick - 1, 0).word("state").hash(checksum);
            if let Some((keyframes, save)) = self.keyframes.as_mut().zip(save)
                && keyframes.admit(save)
            {
                line.word("after").hash(keyframes.chain).data(save);
            }
        });
        let items = state.characters.ids().map(|who| {
            let character = &state.characters[who];
            character.tree_size as usize + state.memory(character.memory).entries.len()
        });
        (self.credit, self.next_hash) = (0, (BASE_ITEMS + items.sum::<usize>()) * TICK_CREDIT);
    }
}

impl Machine<'_> {
    fn journal(&mut self) -> Option<(&mut Journal, View<'_>)> {
        Some((self.scratch.journal.as_mut()?, View { program: self.program, state: self.state }))
    }
}

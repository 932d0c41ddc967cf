//! Those who decide a run by dice: a player who gives cues, and a meddler who overrules choices.

use std::sync::Arc;

use enabl::{Alternatives, Choice, Value};

use crate::{
    dice::Dice,
    plan::{Cue, Turn},
    run::{Course, Run, Steering},
};

/// A take has a line for each, and a busy loop has no end of choices.
const MOST_PICKS: u32 = 200;

/// A draw from more than this many is a fraction, whose very ends no run would ever see.
const FINE: u64 = 1 << 20;

const LONGEST_WORDS: usize = 40;

pub(crate) struct Meddler {
    dice: Dice,
    chance: f64,
    picks: u32,
}

impl Meddler {
    /// It overrules the first choice, and others with this chance.
    pub(crate) fn new(dice: Dice, chance: f64) -> Self {
        Self { dice, chance, picks: 0 }
    }
}

impl Steering for Meddler {
    fn pick(&mut self, _: u64, _: Turn, choice: &Choice<'_>, drawn: u64) -> u64 {
        let is_due = self.chance > 0.0 && (self.picks == 0 || self.dice.chance(self.chance));
        if !is_due || self.picks == MOST_PICKS {
            return drawn;
        }
        self.picks += 1;
        match choice.alternatives {
            Alternatives::Below(bound) if bound > 8 && self.dice.chance(0.3) => {
                let margin = if bound > FINE { bound / 1000 } else { 0 };
                *self.dice.pick(&[margin, bound - 1 - margin])
            }
            alternatives => self.dice.below(alternatives.count()),
        }
    }
}

pub(crate) struct Player {
    dice: Dice,
    cues_left: u64,
    /// The most ticks between two cues.
    longest_gap: u64,
    /// The tick of its next cue.
    due: u64,
    /// The kinds of cue whose position has its bit here are given only for want of others.
    shunned: u64,
}

impl Player {
    /// Plays on until the end, and favours no cue.
    pub(crate) fn casual(mut dice: Dice, now: u64) -> Self {
        let longest_gap = *dice.pick(&[40, 120, 400]);
        Self { due: now + dice.below(longest_gap), dice, cues_left: 60, longest_gap, shunned: 0 }
    }

    /// Each has a pace, a stamina and some dislikes of its own. It may well give a cue at once.
    pub(crate) fn quirky(mut dice: Dice, now: u64) -> Self {
        let longest_gap = *dice.pick(&[2, 10, 30, 100, 300]);
        let cues_left = *dice.pick(&[0, 1, 1, 2, 3, 5, 12]);
        let due = if dice.chance(0.4) { now } else { now + dice.below(longest_gap) };
        let shunned = if dice.chance(0.5) { dice.below(u64::MAX) } else { 0 };
        Self { dice, cues_left, longest_gap, due, shunned }
    }

    /// Gives no cue.
    pub(crate) fn absent() -> Self {
        Self { dice: Dice::new(0, 0), cues_left: 0, longest_gap: 1, due: 0, shunned: 0 }
    }

    pub(crate) fn due(&self) -> Option<u64> {
        (self.cues_left > 0).then_some(self.due)
    }

    pub(crate) fn leave(&mut self) {
        self.cues_left = 0;
    }

    /// Picks a kind of cue and then its arguments, so that one with many does not crowd others out.
    pub(crate) fn choose(&mut self, course: Course<'_>, run: &mut Run) -> Option<Arc<Cue>> {
        self.due = run.world.now() + 1 + self.dice.below(self.longest_gap);
        let mut offers = run.offers(course);
        let kinds = run.world.scene_cues().zip(0..);
        let (shunned, liked): (Vec<_>, Vec<_>) = kinds
            .filter(|(kind, _)| kind.is_free_text() || offers.iter().any(|it| it.name == kind.name))
            .partition(|&(_, position)| self.shunned >> (position % 64) & 1 == 1);
        let Some(kinds) = [liked, shunned].into_iter().find(|it| !it.is_empty()) else {
            if run.is_at_rest(course) {
                self.cues_left /= 2;
            }
            return None;
        };
        let (kind, _) = *self.dice.pick(&kinds);
        self.cues_left -= 1;
        if kind.is_free_text() {
            let arguments = vec![self.words(course)];
            return Some(Arc::new(Cue { name: kind.name.clone(), arguments }));
        }
        offers.retain(|it| it.name == kind.name);
        Some(Arc::new(self.dice.pick(&offers).clone()))
    }

    /// The program's own strings are the likeliest to mean something to it.
    fn words(&mut self, course: Course<'_>) -> Value {
        let texts = course.origin.edition().program.texts.values();
        let short: Vec<_> = texts
            .map(String::as_str)
            .filter(|it| it.len() <= LONGEST_WORDS && !it.contains('('))
            .chain([""])
            .collect();
        (*self.dice.pick(&short)).into()
    }
}

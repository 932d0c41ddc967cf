//! All that has happened in a live run, for a timeline.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    happening::{Closing, Happening, HappeningKind, Note, Stock, Tag},
    tempers::{Temper, Tempers},
};
use crate::Replay;

/// With more than this many, the older half is forgotten.
const MOST: usize = 200_000;

/// The happenings of a run, in order.
#[derive(Debug, Default)]
pub struct Chronicle {
    /// Those of the ticks before `until`.
    past: Vec<(Happening, Option<Tag>)>,
    until: u64,
    /// Those of tick `until` so far.
    present: Vec<Happening>,
    /// Where in the past each act and hold that has not ended is.
    open: FxHashMap<Tag, usize>,
    stocks: BTreeSet<Stock>,
    tempers: Tempers,
    known_from: u64,
}

impl Chronicle {
    /// Oldest first.
    pub fn happenings(&self) -> impl DoubleEndedIterator<Item = &Happening> + Clone {
        self.past.iter().map(|it| &it.0).chain(&self.present)
    }

    /// The resources that have been held.
    pub fn stocks(&self) -> &BTreeSet<Stock> {
        &self.stocks
    }

    /// How a character has felt, with an entry for each change. It is empty for one without a mind.
    pub fn tempers(&self, who: &str) -> &[Temper] {
        self.tempers.of(who)
    }

    /// The first tick of which nothing has been forgotten.
    pub fn known_from(&self) -> u64 {
        self.known_from
    }

    /// Takes in a tick that is over, unless it has been played before.
    pub(super) fn close_tick(&mut self, notes: Vec<Note>, replay: &Replay) {
        let now = replay.world().now();
        if now <= self.until {
            return;
        }
        for note in notes {
            match note {
                Note::Began(it, tag) if it.tick >= self.until => self.add(it, tag),
                Note::Ended(tag, tick, how) if tick >= self.until => self.end(&tag, tick, how),
                _ => {}
            }
        }
        self.note_holds(now - 1, replay);
        self.tempers.note(now - 1, replay.world());
        (self.until, self.present) = (now, Vec::new());
        if self.past.len() > MOST {
            self.forget_before(self.past[MOST / 2].0.tick + 1);
        }
    }

    /// Shows a tick that is not over yet, if it is the latest.
    pub(super) fn foresee(&mut self, tick: u64, notes: &[Note]) {
        let began = |note: &Note| match note {
            Note::Began(it, _) => Some(it.clone()),
            Note::Ended(..) => None,
        };
        if tick >= self.until {
            self.present = notes.iter().filter_map(began).collect();
        }
    }

    pub(super) fn forget_from(&mut self, tick: u64) {
        if tick < self.until {
            self.until = tick;
            self.tempers.forget_from(tick);
            self.past.truncate(self.past.partition_point(|it| it.0.tick < tick));
            self.past.iter_mut().for_each(|it| _ = it.0.end.take_if(|end| end.0 >= tick));
            self.index();
        }
    }

    /// What is still going on stays.
    pub(super) fn forget_before(&mut self, tick: u64) {
        self.known_from = self.known_from.max(tick);
        self.past.retain(|(it, tag)| it.tick >= tick || (tag.is_some() && it.end.is_none()));
        self.index();
    }

    fn index(&mut self) {
        (self.open, self.stocks) = Default::default();
        for (happening, tag) in std::mem::take(&mut self.past) {
            self.add(happening, tag);
        }
    }

    fn add(&mut self, happening: Happening, tag: Option<Tag>) {
        if let HappeningKind::Hold(stock) = &happening.kind
            && !self.stocks.contains(stock)
        {
            self.stocks.insert(stock.clone());
        }
        self.open
            .extend(tag.clone().filter(|_| happening.end.is_none()).zip(Some(self.past.len())));
        self.past.push((happening, tag));
    }

    fn end(&mut self, tag: &Tag, tick: u64, how: Closing) {
        if let Some(at) = self.open.remove(tag) {
            self.past[at].0.end = Some((tick, how));
        }
    }

    /// Holds are read off the world between ticks, so one that lasts no time leaves no mark.
    fn note_holds(&mut self, tick: u64, replay: &Replay) {
        let (world, mut held) = (replay.world(), FxHashSet::default());
        for who in world.characters() {
            for (place, stake) in world
                .stakes(who)
                .chunk_by(|a, b| a.node == b.node)
                .flat_map(|it| it.iter().enumerate())
            {
                let tag = Tag::Hold(who, stake.node, place);
                if stake.is_held && held.insert(tag.clone()) && !self.open.contains_key(&tag) {
                    self.add(Happening::hold(tick, who, stake, replay), Some(tag));
                }
            }
        }
        let past = &mut self.past;
        self.open.retain(|tag, &mut at| {
            let goes_on = matches!(tag, Tag::Act(_)) || held.contains(tag);
            past[at].0.end = (!goes_on).then_some((tick, Closing::Done));
            goes_on
        });
    }
}

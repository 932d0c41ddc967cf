//! One instance's run, and what has come of it so far.

use enabl::{Moment, Status};
use enabl_lab::live::{Happening, HappeningKind, Live};
use serde::Serialize;
use ts_rs::TS;

use super::flags::Flags;

/// A tick that cuts a character off takes a whole step budget, while the other instances wait. A
/// run is stopped after this many in a row, or this many in all.
const CUT_OFFS_IN_A_ROW: u64 = 5;
const CUT_OFFS_IN_ALL: u64 = 30;

pub(super) struct Playback {
    pub(super) live: Live,
    pub(super) flags: Flags,
    pub(super) ending: Option<InstanceEnding>,
    /// How many ticks it is held to, if it seems to loop for ever.
    pub(super) stop: Option<u64>,
    /// After how many ticks nothing more has been seen to happen.
    pub(super) length: u64,
    /// The first tick that has never been played.
    unseen: u64,
    cut_offs_in_a_row: u64,
    cut_offs_in_all: u64,
    /// Whether it has been flagged or has ended since the page was told.
    pub(super) has_news: bool,
}

#[derive(Clone, Serialize, TS)]
pub(super) struct InstanceEnding {
    name: String,
    tick: u64,
}

impl Playback {
    pub(super) fn new(live: Live) -> Self {
        let start = live.moment().tick;
        Self {
            live,
            flags: Flags::default(),
            ending: None,
            stop: None,
            length: start,
            unseen: start,
            cut_offs_in_a_row: 0,
            cut_offs_in_all: 0,
            has_news: false,
        }
    }

    /// How many ticks it has in all, if it ends or has been stopped.
    pub(super) fn limit(&self) -> Option<u64> {
        self.stop.or(self.ending.as_ref().map(|it| it.tick + 1))
    }

    /// Where it stands when the clock shows this.
    fn moment_for(&self, ticks: u64) -> Moment {
        Moment::before(self.limit().map_or(ticks, |it| it.min(ticks))).max(self.live.start())
    }

    pub(super) fn is_at(&self, ticks: u64) -> bool {
        let (now, wanted) = (self.live.moment(), self.moment_for(ticks));
        now == wanted || (now < wanted && self.live.is_over())
    }

    /// Plays one tick at most, on the way to where the clock stands.
    pub(super) fn approach(&mut self, ticks: u64) {
        let wanted = self.moment_for(ticks);
        self.live.wind_near(wanted);
        self.live.play_toward(wanted);
        if self.live.moment().tick > self.unseen {
            self.take_stock();
        }
    }

    /// Looks at a tick that has been played for the first time.
    fn take_stock(&mut self) {
        let (world, now) = (self.live.world(), self.live.moment().tick);
        let unseen = std::mem::replace(&mut self.unseen, now);
        let recent = self.live.chronicle().happenings().rev().take_while(|it| it.tick >= unseen);
        let fresh: Vec<_> = recent.filter(|it| it.tick < now).collect();
        for happening in fresh.into_iter().rev() {
            self.has_news |= self.flags.note(happening);
            self.length = self.length.max(happening.tick + 1);
        }
        if world.status() == Status::Running {
            self.length = now;
        }
        if let Some(ending) = world.ending() {
            let name = world.program().endings[ending].name.clone();
            self.ending = Some(InstanceEnding { name, tick: now - 1 });
            (self.length, self.has_news) = (now, true);
        } else {
            self.watch_for_loop(now);
        }
    }

    fn watch_for_loop(&mut self, now: u64) {
        if !self.live.world().was_cut_off() {
            self.cut_offs_in_a_row = 0;
            return;
        }
        self.cut_offs_in_a_row += 1;
        self.cut_offs_in_all += 1;
        if self.cut_offs_in_a_row == CUT_OFFS_IN_A_ROW || self.cut_offs_in_all == CUT_OFFS_IN_ALL {
            let tick = now - self.cut_offs_in_a_row;
            let is_alert = |it: &&Happening| it.kind == HappeningKind::Alert("busy_loop");
            self.flags.note_loop(tick, self.live.chronicle().happenings().rfind(is_alert));
            (self.stop, self.length, self.has_news) = (Some(tick + 1), tick + 1, true);
        }
    }
}

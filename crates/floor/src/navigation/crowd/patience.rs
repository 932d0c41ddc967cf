//! How long a walker has been held up, which decides who gives way.

use serde::{Deserialize, Serialize};

use super::Turn;
use crate::Point;

/// Times are in seconds.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Patience {
    /// Since it was first held up. All such times grow alike, so the right of way stays with one
    /// walker until it is through.
    pub(super) waited: f32,
    /// The share of its wish that it has lately failed to make good.
    pub(super) lag: f32,
    /// Whether it has given up on getting round those who stand.
    pub(super) insists: bool,
    /// Since it was last held up.
    unhindered: f32,
    /// Spent getting nowhere, less what it has since made up.
    lost: f32,
    /// Spent pushing with the right of way, to no effect.
    stalled: f32,
}

impl Patience {
    /// So short a wait is only brushing past somebody.
    pub(super) const BRUSH_SECONDS: f32 = 0.25;
    /// After this long unhindered, it is through.
    const THROUGH_SECONDS: f32 = 0.6;
    /// How long it bears with somebody standing when it sees no way round, and when it does.
    const CORNERED_SECONDS: f32 = 1.0;
    const DETOUR_SECONDS: f32 = 6.0;
    /// When pushing has not helped for this long, the others may have nowhere to go but past it.
    const STALL_SECONDS: f32 = 1.5;
    /// Making good less of its wish than this is getting nowhere.
    const CRAWL: f32 = 0.25;

    pub(super) fn update(&mut self, turn: &Turn, wished: Point, seconds: f32) {
        let progress = turn.taken.dot(wished) / wished.dot(wished).max(f32::MIN_POSITIVE);
        let progress = progress.clamp(-1.0, 1.0);
        self.lag += (1.0 - progress.max(0.0) - self.lag) * (seconds * 4.0).min(1.0);

        let is_obstructed = turn.taken.distance(turn.wanted) > 0.3 * turn.wanted.length();
        let is_hindered = is_obstructed || turn.was_pushed || turn.has_pushed;
        self.unhindered =
            if is_hindered { 0.0 } else { (self.unhindered + seconds).min(Self::THROUGH_SECONDS) };
        let is_through = self.unhindered >= Self::THROUGH_SECONDS;
        if is_through {
            self.waited = 0.0;
        } else if is_hindered || self.waited > 0.0 {
            self.waited += seconds;
        }

        let lost = self.lost + seconds * (1.0 - progress.max(-Self::CRAWL) / Self::CRAWL);
        self.lost = lost.clamp(0.0, Self::DETOUR_SECONDS);
        let bearable = if turn.is_cornered { Self::CORNERED_SECONDS } else { Self::DETOUR_SECONDS };
        self.insists = self.lost >= bearable || (self.insists && (self.lost > 0.0 || !is_through));

        let is_stalled = progress < Self::CRAWL && !turn.is_outranked && !turn.was_pushed;
        self.stalled = (self.stalled + if is_stalled { seconds } else { -seconds }).max(0.0);
        if self.stalled > Self::STALL_SECONDS {
            (self.stalled, self.waited) = (0.0, self.waited.min(2.0 * Self::BRUSH_SECONDS));
        }
    }
}

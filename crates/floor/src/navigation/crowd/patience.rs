//! How long a walker has been held up, which decides who gives way.

use serde::{Deserialize, Serialize};

use super::{Turn, detour::Course};
use crate::Point;

/// Making good less of its wish than this is getting nowhere.
const CRAWL: f32 = 0.25;

/// How much faster a claim grows with progress. Those who follow somebody through a door thereby
/// outrank those who face them, and do not each have to win the door anew.
const MOMENTUM: f32 = 50.0;

/// After this long unhindered, a walker is through.
const THROUGH_SECONDS: f32 = 1.5;

/// How long it bears with somebody standing when it sees no way round, and when it does.
const CORNERED_SECONDS: f32 = 1.0;
const DETOUR_SECONDS: f32 = 6.0;

/// When pushing has not helped for this long, the others may have nowhere to go but past it.
const STALL_SECONDS: f32 = 1.5;

/// Times are in seconds.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Patience {
    /// The greatest has the right of way. It grows from the first hindrance until the walker is
    /// through, and fastest for one who is getting on, so the right stays with that one.
    pub(super) claim: f32,
    /// The share of its wish that it has lately failed to make good.
    pub(super) lag: f32,
    /// Whether it has given up on getting round those who stand.
    pub(super) insists: bool,
    /// How much longer it counts as hindered.
    hindered: f32,
    /// Spent getting nowhere, less what it has since made up.
    lost: f32,
    /// Spent with the right of way, to no effect.
    stalled: f32,
}

impl Patience {
    /// So short a wait is only brushing past somebody.
    pub(super) const BRUSH_SECONDS: f32 = 0.25;

    pub(super) fn update(&mut self, turn: &Turn, wished: Point, seconds: f32) {
        let progress = turn.taken.dot(wished) / wished.dot(wished).max(f32::MIN_POSITIVE);
        // Its own steps back count against it, so that dithering gets nowhere.
        let progress = progress.clamp(if turn.was_pushed { 0.0 } else { -1.0 }, 1.0);
        self.lag += (1.0 - progress.max(0.0) - self.lag) * (seconds * 4.0).min(1.0);

        // Circling looks like progress when the wish turns too, so no detour makes up for anything.
        let enough = if turn.course == Course::Clear { CRAWL } else { 1.0 };
        self.lost = (self.lost + seconds * (1.0 - progress / enough)).clamp(0.0, DETOUR_SECONDS);

        let bearable =
            if turn.course == Course::Cornered { CORNERED_SECONDS } else { DETOUR_SECONDS };
        let is_still_stuck = self.lost > 0.0 || turn.has_pushed;
        self.insists = self.lost >= bearable || (self.insists && is_still_stuck);

        self.press_claim(turn, progress, seconds);
        self.drop_fruitless_claim(turn, progress, seconds);
    }

    fn press_claim(&mut self, turn: &Turn, progress: f32, seconds: f32) {
        let is_obstructed = turn.taken.distance(turn.wanted) > 0.3 * turn.wanted.length();
        let is_stuck = self.lost > Self::BRUSH_SECONDS && progress < CRAWL;
        let is_hindered = is_obstructed || is_stuck || turn.was_pushed || turn.has_pushed;
        self.hindered =
            if is_hindered { THROUGH_SECONDS } else { (self.hindered - seconds).max(0.0) };
        if self.hindered == 0.0 {
            self.claim = 0.0;
        } else if self.claim > Self::BRUSH_SECONDS {
            self.claim += seconds * (1.0 + MOMENTUM * progress.max(0.0));
        } else if is_hindered {
            self.claim += seconds;
        }
    }

    fn drop_fruitless_claim(&mut self, turn: &Turn, progress: f32, seconds: f32) {
        let is_stalled = progress < CRAWL && !turn.is_outranked && !turn.was_pushed;
        self.stalled = (self.stalled + if is_stalled { seconds } else { -seconds }).max(0.0);
        if self.stalled > STALL_SECONDS {
            (self.stalled, self.claim) = (0.0, self.claim.min(2.0 * Self::BRUSH_SECONDS));
        }
    }
}

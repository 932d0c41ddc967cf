//! One member of a crowd.

use serde::{Deserialize, Serialize};

use super::{TOLERANCE, Turn, detour::Hand, patience::Patience, shortened};
use crate::{Floor, Point, navigation::floor::walking_radius};

/// In metres a second. A faster wish is slowed to this.
const TOP_SPEED: f32 = 100.0;

/// A disc that a [`Crowd`](super::Crowd) moves.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    /// Its middle.
    pub at: Point,
    /// Its radius.
    pub radius: f32,
    /// How it moved in the last step, in metres a second.
    pub velocity: Point,
    /// How it would like to move. With no wish it stands, and gives way only if it has to.
    pub wish: Point,
    /// Whether it is never moved, because it is seated or a game moves it.
    pub is_pinned: bool,
    /// How much further it means to walk, if that is known. It does not swerve for those beyond.
    pub remaining: Option<f32>,
    /// The side on which it is passing somebody.
    pub(super) hand: Option<Hand>,
    patience: Patience,
}

/// What is asked of a walker again and again in one substep.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gait {
    pub(super) size: f32,
    /// The speed that it intends.
    pub(super) speed: f32,
    pub(super) forecast: Point,
    pub(super) is_walking: bool,
    pub(super) is_pinned: bool,
    pub(super) is_present: bool,
    pub(super) is_held_up: bool,
    pub(super) insists: bool,
}

impl Walker {
    /// One that stands here.
    pub fn new(at: Point, radius: f32) -> Self {
        Self {
            at,
            radius,
            velocity: Point::ZERO,
            wish: Point::ZERO,
            is_pinned: false,
            remaining: None,
            hand: None,
            patience: Patience::default(),
        }
    }

    /// One that is nowhere neither moves nor gets in the way.
    pub(super) fn is_present(&self) -> bool {
        self.at.is_in_range()
    }

    pub(super) fn is_movable(&self) -> bool {
        self.is_present() && !self.is_pinned
    }

    /// Its radius, within bounds.
    pub(super) fn size(&self) -> f32 {
        walking_radius(self.radius)
    }

    pub(super) fn is_walking(&self) -> bool {
        self.is_movable() && (1e-12..f32::INFINITY).contains(&self.wish.dot(self.wish))
    }

    /// Its wish, within bounds.
    pub(super) fn intent(&self) -> Point {
        if self.is_walking() { shortened(self.wish, TOP_SPEED) } else { Point::ZERO }
    }

    /// The velocity that others expect of it. Leaving out its swerves keeps them from echoing.
    fn forecast(&self) -> Point {
        self.intent() * (1.0 - self.patience.lag)
    }

    pub(super) fn gait(&self) -> Gait {
        Gait {
            size: self.size(),
            speed: self.intent().length(),
            forecast: self.forecast(),
            is_walking: self.is_walking(),
            is_pinned: self.is_pinned,
            is_present: self.is_present(),
            is_held_up: self.is_held_up(),
            insists: self.insists(),
        }
    }

    /// Whether it is already getting away in this direction.
    pub(super) fn is_leaving(&self, direction: Point) -> bool {
        self.forecast().dot(direction) > 0.3 * self.intent().length()
    }

    /// Its claim to the right of way.
    pub(super) fn claim(&self) -> f32 {
        if self.is_walking() { self.patience.claim } else { 0.0 }
    }

    /// Whether it has waited long enough to push those who are walking.
    pub(super) fn is_held_up(&self) -> bool {
        self.claim() > Patience::BRUSH_SECONDS
    }

    /// Whether it has given up on getting round those who stand.
    pub(super) fn insists(&self) -> bool {
        self.patience.insists && self.is_walking()
    }

    pub(super) fn remember(&mut self, turn: &Turn, seconds: f32) {
        let wished = self.intent() * seconds;
        if wished != Point::ZERO {
            self.hand = turn.hand;
            self.patience.update(turn, wished, seconds);
        }
    }

    pub(super) fn leave_solids(&mut self, floor: &Floor) {
        if !self.is_movable() || floor.is_free(self.at, self.size() - TOLERANCE) {
            return;
        }
        // One that is merely wedged stays so, rather than jump a wall.
        let is_in_reach = |&to: &Point| floor.all.cover(self.at) || !floor.all.cut(self.at, to);
        self.at = floor.nearest_free(self.at, self.size()).filter(is_in_reach).unwrap_or(self.at);
    }
}

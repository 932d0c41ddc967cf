//! Picks a heading that passes the walkers ahead without touching them.

use serde::{Deserialize, Serialize};

use super::Walker;
use crate::{Floor, Point};

/// How wide a gap a walker looks across.
pub(super) const SIGHT: f32 = 2.5;

/// How far ahead it foresees a meeting.
const HORIZON_SECONDS: f32 = 1.5;

/// How much room it likes to leave.
const MARGIN: f32 = 0.12;

/// How far to its right somebody can be, as a share of the room needed, and still be passed by
/// keeping right.
const KEEP_RIGHT: f32 = 0.25;

/// How many walkers in a row it looks past.
const MOST_TURNS: usize = 6;

/// The cosine of the sharpest turn away from its wish.
const SHARPEST: f32 = -0.35;

/// The way to turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Hand {
    Left,
    Right,
}

impl Hand {
    fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }
}

/// How a walker sets off.
pub(super) struct Heading {
    pub(super) velocity: Point,
    pub(super) hand: Option<Hand>,
    /// Somebody is in the way, and there is no way round.
    pub(super) is_cornered: bool,
}

/// Somebody to keep clear of, as one walker sees it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Neighbour {
    offset: Point,
    velocity: Point,
    /// The least distance to keep between their middles.
    room: f32,
}

impl Neighbour {
    /// Nothing if the walker would rather push.
    pub(super) fn new(walker: &Walker, other: &Walker, toward: Point, gap: f32) -> Option<Self> {
        let is_standing = other.intent() == Point::ZERO;
        let is_pushed = match is_standing {
            true => walker.insists() && !other.is_pinned,
            false => walker.is_held_up(),
        };
        let touching = walker.size() + other.size();
        // The margin shrinks with the gap, so that the walker is never already inside it.
        let room = touching + MARGIN.min(gap * 0.5).min(gap - 1e-4);
        let offset = toward * (touching + gap);
        (!is_pushed && room > 0.0).then(|| Self { offset, velocity: other.forecast(), room })
    }

    /// In how many seconds a walker with this velocity would come too close.
    fn meeting(&self, velocity: Point) -> Option<f32> {
        let closing = velocity - self.velocity;
        let approach = closing.dot(self.offset);
        // Narrowed, so that a heading along the tangent counts as clear.
        let room = self.room * 0.995;
        let beyond = self.offset.dot(self.offset) - room * room;
        let discriminant = approach * approach - closing.dot(closing) * beyond;
        (approach > 0.0 && discriminant > 0.0).then(|| beyond / (approach + discriminant.sqrt()))
    }

    /// The velocity with this speed that just passes it, and how far it is until then.
    fn tangent(&self, speed: f32, hand: Hand) -> Option<(Point, f32)> {
        let squared = self.offset.dot(self.offset);
        let length = (squared - self.room * self.room).max(0.0).sqrt();
        let aside = self.offset.right() * (self.room * hand.sign());
        let along = (self.offset * length + aside) * (1.0 / squared);
        let (with, across) = (self.velocity.dot(along), self.velocity.cross(along));
        let closing = (speed * speed - across * across).sqrt() - with;
        (closing > 1e-3).then(|| (self.velocity + along * closing, speed * length / closing))
    }

    /// The side to pass it on. Two who meet come to the same answer.
    fn natural_hand(&self, velocity: Point) -> Hand {
        let closing = (velocity - self.velocity).direction().unwrap_or_default();
        if closing.cross(self.offset) > KEEP_RIGHT * self.room { Hand::Left } else { Hand::Right }
    }

    fn is_still(&self) -> bool {
        self.velocity == Point::ZERO
    }
}

pub(super) fn choose(floor: &Floor, walker: &Walker, neighbours: &[Neighbour]) -> Heading {
    let wish = walker.intent();
    let speed = wish.length();
    let horizon = walker.remaining.map_or(HORIZON_SECONDS, |it| HORIZON_SECONDS.min(it / speed));
    let outlook = Outlook { floor, walker, neighbours, wish, speed, horizon };
    let Some(first) = outlook.first_met(wish) else {
        return Heading { velocity: wish, hand: None, is_cornered: false };
    };
    // Keeping to one side takes it round a group, whose members would each send it back.
    let kept = walker.hand.filter(|_| first.is_still());
    let preferred = kept.unwrap_or_else(|| first.natural_hand(wish));
    let detour = |hand| Some((outlook.round(first, hand)?, Some(hand)));
    let found = detour(preferred).or_else(|| detour(preferred.other()));
    let (velocity, hand) = found.unwrap_or((wish, kept));
    Heading { velocity, hand, is_cornered: found.is_none() }
}

struct Outlook<'a> {
    floor: &'a Floor,
    walker: &'a Walker,
    neighbours: &'a [Neighbour],
    wish: Point,
    speed: f32,
    horizon: f32,
}

impl Outlook<'_> {
    fn first_met(&self, velocity: Point) -> Option<&Neighbour> {
        let meetings = self.neighbours.iter().filter_map(|it| Some((it.meeting(velocity)?, it)));
        let soon = meetings.filter(|&(seconds, _)| seconds < self.horizon);
        soon.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, neighbour)| neighbour)
    }

    /// Turns one way until nobody is ahead, unless that leads backward or into a solid.
    fn round(&self, first: &Neighbour, hand: Hand) -> Option<Point> {
        let mut ahead = first;
        for _ in 0..MOST_TURNS {
            let (velocity, distance) = ahead.tangent(self.speed, hand)?;
            if velocity.dot(self.wish) < SHARPEST * self.speed * self.speed {
                return None;
            }
            match self.first_met(velocity) {
                Some(next) => ahead = next,
                None => return self.has_room(velocity, distance).then_some(velocity),
            }
        }
        None
    }

    fn has_room(&self, velocity: Point, distance: f32) -> bool {
        let (at, radius) = (self.walker.at, self.walker.size());
        let end = at + velocity * (distance.min(SIGHT).max(radius) / self.speed);
        self.floor.all.let_pass(at, end, radius * 0.7)
    }
}

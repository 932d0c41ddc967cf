//! Picks a heading that passes the walkers ahead without touching them.

use serde::{Deserialize, Serialize};

use super::{Bearing, Gait, Walker};
use crate::{Floor, Point};

/// How wide a gap a walker looks across.
pub(super) const SIGHT: f32 = 2.5;

/// How far ahead it foresees a meeting.
const HORIZON_SECONDS: f32 = 1.5;

/// How far ahead it looks once it has lost patience. It then feels its way along those who cannot
/// be moved, and finds gaps that no straight line leads through.
const FEELER: f32 = 0.3;

/// How much room it likes to leave.
const MARGIN: f32 = 0.12;

/// How far to its right somebody can be, as a share of the room needed, and still be passed by
/// keeping right.
const KEEP_RIGHT: f32 = 0.25;

/// How many walkers in a row it looks past.
const MOST_TURNS: usize = 6;

/// The cosine of the sharpest turn away from its wish.
const SHARPEST: f32 = -0.5;
const SHARPEST_ONCE_BEGUN: f32 = -0.9;

/// The same, for a walker that is still [`CLOSE`] metres or more from whoever is in its way.
const GENTLE: f32 = 0.7;
const CLOSE: f32 = 0.35;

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
    pub(super) course: Course,
}

/// What a walker is doing about those who stand.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) enum Course {
    /// None of them is next in its way.
    #[default]
    Clear,
    /// It is going round one.
    Detour,
    /// It sees no way round one.
    Cornered,
}

/// Somebody to keep clear of, as one walker sees it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Neighbour {
    offset: Point,
    velocity: Point,
    /// The distance between their middles when they touch, and the least that it would keep.
    touching: f32,
    room: f32,
    is_standing: bool,
}

impl Neighbour {
    /// Nothing if it is too far off, or the walker would rather push it.
    pub(super) fn new(own: Gait, other: Gait, bearing: Bearing) -> Option<Self> {
        let Bearing { toward, gap, .. } = bearing;
        if gap > SIGHT {
            return None;
        }
        let is_pushed =
            if other.is_walking { own.is_held_up } else { own.insists && !other.is_pinned };
        let touching = own.size + other.size;
        let margin = if own.insists { 0.0 } else { MARGIN };
        // The margin shrinks with the gap, so that the walker is never already inside it.
        let room = touching + margin.min(gap * 0.5).min(gap - 1e-4);
        let offset = toward * (touching + gap);
        (!is_pushed && room > 0.0).then_some(Self {
            offset,
            velocity: other.forecast,
            touching,
            room,
            is_standing: !other.is_walking,
        })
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
}

pub(super) fn choose(floor: &Floor, walker: &Walker, neighbours: &[Neighbour]) -> Heading {
    let wish = walker.intent();
    let unhindered = Heading { velocity: wish, hand: None, course: Course::Clear };
    if neighbours.is_empty() {
        return unhindered;
    }
    let speed = wish.length();
    let horizon = if walker.insists() { FEELER / speed } else { HORIZON_SECONDS };
    let horizon = walker.remaining.map_or(horizon, |it| horizon.min(it / speed));
    let outlook = Outlook { floor, walker, neighbours, wish, speed, horizon };
    let Some(first) = outlook.first_met(wish) else { return unhindered };
    // Keeping to one side takes it round a group, whose members would each send it back.
    let kept = walker.hand.filter(|_| first.is_standing);
    let preferred = kept.unwrap_or_else(|| first.natural_hand(wish));
    let detour = |hand| Some((outlook.round(first, hand)?, Some(hand)));
    // Somebody oncoming counts on the natural side. To try the other would start a dance.
    let has_choice = first.velocity.dot(wish) >= 0.0;
    let found = detour(preferred).or_else(|| has_choice.then(|| detour(preferred.other()))?);
    let (velocity, hand) = found.unwrap_or((wish, kept));
    let course = match found {
        _ if !first.is_standing => Course::Clear,
        Some(_) => Course::Detour,
        None => Course::Cornered,
    };
    Heading { velocity, hand, course }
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
        let sharpest = if self.walker.hand == Some(hand) { SHARPEST_ONCE_BEGUN } else { SHARPEST };
        let (insists, mut ahead) = (self.walker.insists(), first);
        for _ in 0..MOST_TURNS {
            let (velocity, distance) = ahead.tangent(self.speed, hand)?;
            if !insists && velocity.dot(self.wish) < sharpest * self.speed * self.speed {
                return None;
            }
            match self.first_met(velocity) {
                Some(next) => ahead = next,
                None => {
                    let has_room = self.has_room(velocity, distance) && self.fits_past(ahead, hand);
                    return has_room
                        .then(|| if insists { velocity } else { self.eased(velocity, first) });
                }
            }
        }
        None
    }

    /// Whether there is room between somebody who stands and the solids beside him.
    fn fits_past(&self, neighbour: &Neighbour, hand: Hand) -> bool {
        let (middle, radius) = (self.walker.at + neighbour.offset, self.walker.size());
        let aside = self.wish.right() * (hand.sign() * neighbour.touching / self.speed);
        !neighbour.is_standing
            || self.floor.all.let_pass(middle + aside * 0.9, middle + aside, radius * 0.9)
    }

    /// Puts off a sharp turn until it is needed, since the walk may end before that.
    fn eased(&self, velocity: Point, first: &Neighbour) -> Point {
        let leeway = (first.offset.length() - first.touching).max(0.0);
        let least = SHARPEST + (GENTLE - SHARPEST) * (leeway / CLOSE).min(1.0);
        if velocity.dot(self.wish) >= least * self.speed * self.speed {
            return velocity;
        }
        let sine = (1.0 - least * least).sqrt().copysign(self.wish.cross(velocity));
        self.wish * least + self.wish.right() * sine
    }

    fn has_room(&self, velocity: Point, distance: f32) -> bool {
        let (at, radius) = (self.walker.at, self.walker.size());
        let end = at + velocity * (distance.min(SIGHT).max(radius) / self.speed);
        self.floor.all.let_pass(at, end, radius * 0.7)
    }
}

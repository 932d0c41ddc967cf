//! Moves walkers past each other.
//!
//! Each first [picks a heading](detour) round those ahead. Then they move one at a time, each
//! [sliding](super::slide) along whatever it meets, so that nothing comes to overlap. Whoever has
//! been [held up](patience) longest moves first and has those in its way step aside, as they in
//! turn do with others. One walker thus always gets through a door, and then the next.

mod detour;
mod patience;
mod walker;

pub use self::walker::Walker;

use self::detour::{Hand, Neighbour};
use super::{Floor, slide::Limits};
use crate::{Grid, Point};

/// A longer tick is split, so that walkers react as well as in a short one.
const LONGEST_SUBSTEP_SECONDS: f32 = 0.1;
const MOST_SUBSTEPS: f32 = 600.0;

/// How many walkers in a row one can push.
const LONGEST_CHAIN: u32 = 24;

/// A smaller overlap is left alone.
const TOLERANCE: f32 = 0.005;

/// How fast overlapping walkers drift apart, in metres a second.
const DRIFT_SPEED: f32 = 0.6;

/// Scratch space for moving walkers. It keeps nothing from one step to the next.
#[derive(Debug, Default, Clone)]
pub struct Crowd {
    grid: Grid,
    starts: Vec<Point>,
    turns: Vec<Turn>,
    /// For each walker in a row, those whom it could touch in this substep.
    contacts: Vec<u32>,
    neighbours: Vec<Neighbour>,
    queue: Vec<u32>,
    limits: Limits,
}

/// One walker's part in a substep.
#[derive(Debug, Default, Clone, Copy)]
struct Turn {
    /// The step that it would take by itself.
    wanted: Point,
    taken: Point,
    contacts: (u32, u32),
    has_moved: bool,
    overlaps: bool,
    is_cornered: bool,
    hand: Option<Hand>,
    was_pushed: bool,
    has_pushed: bool,
    /// Somebody with the right of way is in its way.
    is_outranked: bool,
}

impl Crowd {
    /// Moves every walker by its wish, as far as the floor and the others allow.
    ///
    /// One that overlaps a solid, as when a door has closed on it, is first put beside it.
    pub fn step(&mut self, floor: &Floor, walkers: &mut [Walker], seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) {
            walkers.iter_mut().for_each(|it| it.velocity = Point::ZERO);
            return;
        }
        walkers.iter_mut().for_each(|it| it.leave_solids(floor));
        self.starts.clear();
        self.starts.extend(walkers.iter().map(|it| it.at));

        let count = libm::ceilf(seconds / LONGEST_SUBSTEP_SECONDS - 0.01).clamp(1.0, MOST_SUBSTEPS);
        let substep = (seconds / count).min(2.0 * LONGEST_SUBSTEP_SECONDS);
        for _ in 0..count as u32 {
            self.choose_steps(floor, walkers, substep);
            self.take_steps(floor, walkers, substep);
        }
        for (walker, &start) in walkers.iter_mut().zip(&self.starts) {
            let has_moved = walker.is_movable() && walker.at != start;
            walker.velocity =
                if has_moved { (walker.at - start) * (1.0 / seconds) } else { Point::ZERO };
        }
    }

    fn choose_steps(&mut self, floor: &Floor, walkers: &mut [Walker], seconds: f32) {
        let greatest = |of: fn(&Walker) -> f32| walkers.iter().map(of).fold(0.0, f32::max);
        let widest = greatest(Walker::size);
        let longest_step = (greatest(|it| it.intent().length()) + DRIFT_SPEED) * seconds;
        let contact_gap = 2.0 * longest_step + TOLERANCE;
        let place = |it: &Walker| if it.is_present() { it.at } else { Point::ZERO };
        self.grid.rebuild(walkers.iter().map(place), 2.0);
        self.turns.clear();
        self.contacts.clear();

        for (index, walker) in walkers.iter().enumerate() {
            let mut turn = Turn { has_moved: !walker.is_movable(), ..Turn::default() };
            let intent = walker.intent();
            let sight = if intent == Point::ZERO { 0.0 } else { detour::SIGHT };
            let reach = walker.size() + widest + contact_gap.max(sight);
            let mut drift = Point::ZERO;
            turn.contacts.0 = self.contacts.len() as u32;
            self.neighbours.clear();
            self.grid.near(place(walker), reach, |other, _| {
                if other == index || turn.has_moved || !walkers[other].is_present() {
                    return;
                }
                let (toward, gap) = bearing(walkers, index, other);
                if gap < contact_gap {
                    self.contacts.push(other as u32);
                }
                if gap < -TOLERANCE {
                    // Slanted, so that one who is backed against a wall slips out along it.
                    drift += (toward + toward.right() * 0.25) * gap;
                    turn.overlaps = true;
                }
                if gap < sight {
                    self.neighbours.extend(Neighbour::new(walker, &walkers[other], toward, gap));
                }
            });
            turn.contacts.1 = self.contacts.len() as u32;
            let heading = detour::choose(floor, walker, &self.neighbours);
            turn.wanted = heading.velocity * seconds + shortened(drift, DRIFT_SPEED * seconds);
            turn.is_cornered = heading.is_cornered;
            turn.hand = heading.hand;
            self.turns.push(turn);
        }
    }

    fn take_steps(&mut self, floor: &Floor, walkers: &mut [Walker], seconds: f32) {
        let mut queue = std::mem::take(&mut self.queue);
        let waited = |index: u32| walkers[index as usize].waited();
        queue.clear();
        queue.extend((0..walkers.len() as u32).filter(|&it| waited(it) > 0.0));
        queue.sort_by(|&a, &b| waited(b).total_cmp(&waited(a)));
        for index in queue.iter().map(|&it| it as usize).chain(0..walkers.len()) {
            let turn = self.turns[index];
            if !turn.has_moved && turn.wanted != Point::ZERO {
                let licence = Licence::of(&walkers[index], turn.overlaps);
                self.take_step(floor, walkers, index, turn.wanted, licence);
            }
        }
        self.queue = queue;
        for (walker, turn) in walkers.iter_mut().zip(&self.turns) {
            walker.remember(turn, seconds);
        }
    }

    fn take_step(
        &mut self,
        floor: &Floor,
        walkers: &mut [Walker],
        index: usize,
        wanted: Point,
        licence: Licence,
    ) {
        self.turns[index].has_moved = true;
        let (at, radius, reach) = (walkers[index].at, walkers[index].size(), wanted.length());
        let (first, last) = self.turns[index].contacts;
        let contacts = first as usize..last as usize;

        if licence.chain > 0 && !contacts.is_empty() {
            self.limits.reset(&floor.all, at, radius, reach);
            let along_walls = self.limits.allow(wanted);
            for contact in contacts.clone() {
                let other = self.contacts[contact] as usize;
                self.clear_the_way(floor, walkers, (index, other), along_walls, licence);
            }
        }
        self.limits.reset(&floor.all, at, radius, reach);
        for &other in &self.contacts[contacts] {
            let (toward, gap) = bearing(walkers, index, other as usize);
            self.limits.add(toward, gap);
        }
        let taken = self.limits.allow(wanted);
        walkers[index].at += taken;
        self.turns[index].taken = taken;
    }

    /// Has another walker move first if it is in the way of a step, and aside if need be.
    fn clear_the_way(
        &mut self,
        floor: &Floor,
        walkers: &mut [Walker],
        (index, other): (usize, usize),
        step: Point,
        licence: Licence,
    ) {
        let (toward, gap) = bearing(walkers, index, other);
        let shortfall = step.dot(toward) - gap.max(0.0);
        let is_standing = walkers[other].intent() == Point::ZERO;
        if shortfall <= 0.0 || !walkers[other].is_movable() {
            return;
        }
        if self.turns[other].has_moved {
            self.turns[index].is_outranked |= !self.turns[other].was_pushed;
            return;
        }
        if is_standing && !licence.moves_standers {
            return;
        }
        let mut wanted = self.turns[other].wanted;
        if !walkers[other].is_leaving(toward) {
            let off_line = if step.cross(toward) > 0.0 { 1.0 } else { -1.0 };
            let aside = toward.right() * (off_line * shortfall * 0.5);
            let lacking = (shortfall - wanted.dot(toward)).max(0.0);
            let fastest = wanted.length().max(step.length());
            wanted = shortened(wanted + toward * lacking + aside, fastest);
            self.turns[other].was_pushed = true;
            self.turns[index].has_pushed = true;
        }
        let inherited = Licence { chain: licence.chain - 1, ..licence };
        self.take_step(floor, walkers, other, wanted, inherited);
    }
}

/// Whom a walker may push. It lends this to those that it pushes.
#[derive(Debug, Clone, Copy)]
struct Licence {
    chain: u32,
    moves_standers: bool,
}

impl Licence {
    fn of(walker: &Walker, overlaps: bool) -> Self {
        let chain = if overlaps || walker.is_held_up() { LONGEST_CHAIN } else { 0 };
        Self { chain, moves_standers: overlaps || walker.insists() }
    }
}

/// The direction from one walker to another, and the gap between their discs.
fn bearing(walkers: &[Walker], from: usize, to: usize) -> (Point, f32) {
    let offset = walkers[to].at - walkers[from].at;
    let distance = offset.length();
    let toward = if distance > 1e-6 { offset * (1.0 / distance) } else { parting(from, to) };
    (toward, distance - (walkers[from].size() + walkers[to].size()))
}

/// A direction between two walkers on one spot: as if all stood on a tiny ring, which each can leave.
#[cold]
fn parting(from: usize, to: usize) -> Point {
    const GOLDEN_ANGLE: f32 = 137.507_77;
    let on_ring = |index: usize| Point::toward(index as f32 * GOLDEN_ANGLE);
    let fallback = Point::new(if from < to { 1.0 } else { -1.0 }, 0.0);
    (on_ring(to) - on_ring(from)).direction().unwrap_or(fallback)
}

fn shortened(step: Point, longest: f32) -> Point {
    let length = step.length();
    if length > longest { step * (longest / length) } else { step }
}

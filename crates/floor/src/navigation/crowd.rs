//! Moves walkers past each other.
//!
//! Each first [picks a heading](detour) round those ahead. Then they move one at a time, each
//! [sliding](super::slide) along whatever it meets, so that nothing comes to overlap. Whoever has
//! the [right of way](patience) moves first and has those in its way step aside, as they in turn
//! do with others, while the rest [hang back](spacing). One gets through a door, and then the next.

mod bearing;
mod detour;
mod patience;
mod round;
mod spacing;
mod walker;

pub use self::walker::Walker;

use self::{
    bearing::Bearing,
    detour::Neighbour,
    round::{Round, Turn},
    walker::Gait,
};
use super::{Floor, slide::Limits};
use crate::{Grid, Point};

/// A longer tick is split, so that walkers react as well as in a short one.
const LONGEST_SUBSTEP_SECONDS: f32 = 0.1;
const MOST_SUBSTEPS: f32 = 600.0;

/// A smaller overlap is left alone.
const TOLERANCE: f32 = 0.005;

/// Scratch space for moving walkers. It keeps nothing from one step to the next.
#[derive(Debug, Default, Clone)]
pub struct Crowd {
    grid: Grid,
    starts: Vec<Point>,
    gaits: Vec<Gait>,
    turns: Vec<Turn>,
    /// For each walker in a row, those whom it could touch in this substep.
    contacts: Vec<usize>,
    near: Vec<Bearing>,
    neighbours: Vec<Neighbour>,
    queue: Vec<usize>,
    limits: Limits,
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

    fn choose_steps(&mut self, floor: &Floor, walkers: &[Walker], seconds: f32) {
        self.gaits.clear();
        self.gaits.extend(walkers.iter().map(Walker::gait));
        let greatest = |of: fn(&Gait) -> f32| self.gaits.iter().map(of).fold(0.0, f32::max);
        let widest = greatest(|it| it.size);
        let longest_step = (greatest(|it| it.speed) + spacing::DRIFT_SPEED) * seconds;
        let contact_gap = 2.0 * longest_step + TOLERANCE;
        let place = |it: &Walker| if it.is_present() { it.at } else { Point::ZERO };
        self.grid.rebuild(walkers.iter().map(place), 2.0);
        self.turns.clear();
        self.contacts.clear();

        for (index, (walker, &own)) in walkers.iter().zip(&self.gaits).enumerate() {
            self.near.clear();
            self.neighbours.clear();
            let first_contact = self.contacts.len();
            let sight = if own.is_walking { detour::SIGHT } else { 0.0 };
            if walker.is_movable() {
                self.grid.near(walker.at, own.size + widest + contact_gap.max(sight), |to, at| {
                    let other = self.gaits[to];
                    if to == index || !other.is_present {
                        return;
                    }
                    let bearing = Bearing::along(at - walker.at, own.size + other.size, index, to);
                    self.near.push(bearing);
                    if bearing.gap < contact_gap {
                        self.contacts.push(to);
                    }
                    if own.is_walking
                        && let Some(it) = Neighbour::new(own, other, bearing)
                    {
                        self.neighbours.push(it);
                    }
                });
            }
            let heading = detour::choose(floor, walker, &self.neighbours);
            let velocity = spacing::hang_back(walkers, index, heading.velocity, &self.near);
            let drift = spacing::drift(&self.near, seconds);
            self.turns.push(Turn {
                wanted: velocity * seconds + drift,
                contacts: (first_contact, self.contacts.len()),
                hand: heading.hand,
                course: heading.course,
                has_moved: !walker.is_movable(),
                overlaps: drift != Point::ZERO,
                ..Turn::default()
            });
        }
    }

    fn take_steps(&mut self, floor: &Floor, walkers: &mut [Walker], seconds: f32) {
        let claim = |index: usize| walkers[index].claim();
        self.queue.clear();
        self.queue.extend((0..walkers.len()).filter(|&it| claim(it) > 0.0));
        self.queue.sort_by(|&a, &b| claim(b).total_cmp(&claim(a)));

        let Self { turns, contacts, limits, .. } = self;
        let mut round = Round { floor, walkers, turns, contacts, limits };
        for index in self.queue.iter().copied().chain(0..round.walkers.len()) {
            round.call(index);
        }
        for (walker, turn) in walkers.iter_mut().zip(&self.turns) {
            walker.remember(turn, seconds);
        }
    }
}

fn shortened(step: Point, longest: f32) -> Point {
    let length = step.length();
    if length > longest { step * (longest / length) } else { step }
}

//! One substep, in which each walker moves at most once.

use super::{
    Bearing, Walker,
    detour::{Course, Hand},
    shortened,
};
use crate::{Floor, Point, navigation::slide::Limits};

/// How many walkers in a row one can push.
const LONGEST_CHAIN: u32 = 24;

/// One walker's part in a round.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Turn {
    /// The step that it would take by itself.
    pub(super) wanted: Point,
    pub(super) taken: Point,
    /// Where its part of [`Round::contacts`] starts and ends.
    pub(super) contacts: (usize, usize),
    pub(super) hand: Option<Hand>,
    pub(super) has_moved: bool,
    pub(super) overlaps: bool,
    pub(super) course: Course,
    pub(super) was_pushed: bool,
    pub(super) has_pushed: bool,
    /// Somebody with the right of way is in its way.
    pub(super) is_outranked: bool,
}

pub(super) struct Round<'a> {
    pub(super) floor: &'a Floor,
    pub(super) walkers: &'a mut [Walker],
    pub(super) turns: &'a mut [Turn],
    /// For each walker in a row, those whom it could touch.
    pub(super) contacts: &'a [usize],
    pub(super) limits: &'a mut Limits,
}

/// Whom a walker may push. It lends this to those that it pushes.
#[derive(Debug, Clone, Copy)]
struct Licence {
    chain: u32,
    moves_standers: bool,
}

impl<'a> Round<'a> {
    /// Gives a walker its turn, unless it has had it.
    pub(super) fn call(&mut self, index: usize) {
        let (walker, turn) = (&self.walkers[index], self.turns[index]);
        if !turn.has_moved && turn.wanted != Point::ZERO {
            let licence = Licence {
                chain: if turn.overlaps || walker.is_held_up() { LONGEST_CHAIN } else { 0 },
                moves_standers: turn.overlaps || walker.insists(),
            };
            self.take_step(index, turn.wanted, licence);
        }
    }

    fn take_step(&mut self, index: usize, wanted: Point, licence: Licence) {
        self.turns[index].has_moved = true;
        if licence.chain > 0 {
            self.limit_by_the_unyielding(index, wanted.length(), licence);
            let step = self.limits.allow(wanted);
            for other in self.contacts_of(index) {
                self.clear_the_way(index, other, (wanted, step), licence);
            }
        }
        self.limit(index, wanted.length(), |_, _| true);
        let taken = self.limits.allow(wanted);
        self.walkers[index].at += taken;
        self.turns[index].taken = taken;
    }

    /// Has another walker move first if it is in the way of a step, and aside if need be.
    fn clear_the_way(
        &mut self,
        index: usize,
        other: usize,
        (wanted, step): (Point, Point),
        licence: Licence,
    ) {
        let Bearing { toward, gap, .. } = Bearing::between(self.walkers, index, other);
        if !self.yields(other, licence) {
            let is_ahead = self.walkers[other].is_walking() && wanted.dot(toward) > gap;
            self.turns[index].is_outranked |= is_ahead && !self.turns[other].was_pushed;
            return;
        }
        let shortfall = step.dot(toward) - gap.max(0.0);
        if shortfall <= 0.0 {
            return;
        }
        let licence = Licence { chain: licence.chain - 1, ..licence };
        let mut wanted = self.turns[other].wanted;
        if !self.walkers[other].is_leaving(toward) {
            wanted = self.retreat(other, step, toward, shortfall, licence);
            (self.turns[index].has_pushed, self.turns[other].was_pushed) = (true, true);
        }
        self.take_step(other, wanted, licence);
    }

    /// A step that takes a walker `needed` further `away` from one who is taking `push`.
    fn retreat(
        &mut self,
        index: usize,
        push: Point,
        away: Point,
        needed: f32,
        licence: Licence,
    ) -> Point {
        let wanted = self.turns[index].wanted;
        let reach = wanted.length().max(push.length());
        self.limit_by_the_unyielding(index, reach, licence);

        let off_its_line = if push.cross(away) > 0.0 { away.right() } else { -away.right() };
        let lacking = (needed - wanted.dot(away)).max(0.0);
        let aside = shortened(wanted + away * lacking + off_its_line * (needed * 0.5), reach);
        let aside = self.limits.allow(aside);
        if aside.dot(away) >= needed * 0.5 {
            return aside;
        }
        // With no room beside it, holding to its wish would wedge them both, so it backs off.
        let back = self.limits.allow(away * reach);
        let gain = back.dot(away);
        if gain > 1e-6 { shortened(back * (needed / gain), reach) } else { aside }
    }

    fn yields(&self, index: usize, licence: Licence) -> bool {
        let is_walking = self.walkers[index].is_walking();
        !self.turns[index].has_moved && (is_walking || licence.moves_standers)
    }

    fn limit_by_the_unyielding(&mut self, index: usize, reach: f32, licence: Licence) {
        self.limit(index, reach, |round, other| !round.yields(other, licence));
    }

    /// Sets the limits of a walker's step by the solids, and by the walkers that count.
    fn limit(&mut self, index: usize, reach: f32, counts: impl Fn(&Self, usize) -> bool) {
        let walker = &self.walkers[index];
        self.limits.reset(&self.floor.all, walker.at, walker.size(), reach);
        for other in self.contacts_of(index) {
            if counts(self, other) {
                let Bearing { toward, gap, .. } = Bearing::between(self.walkers, index, other);
                self.limits.add(toward, gap);
            }
        }
    }

    fn contacts_of(&self, index: usize) -> impl Iterator<Item = usize> + use<'a> {
        let (start, end) = self.turns[index].contacts;
        self.contacts[start..end].iter().copied()
    }
}

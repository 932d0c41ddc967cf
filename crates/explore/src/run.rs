//! A world together with the plan that has led to it.

use std::sync::Arc;

use enabl::{CharacterId, Choice, Event, EventKind, Host, Mark, Status, World};
use enabl_lab::Lookout;
use smallvec::SmallVec;

use crate::{
    Kind, Origin,
    fault::Fault,
    plan::{Cue, Move, MoveKind, Plan, Turn},
    rival::Rival,
};

/// How far one jump over idle ticks may go. An act that a game has claimed never ends.
const LONGEST_LULL: u64 = 1 << 32;

/// What all runs of one search share.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Course<'a> {
    pub(crate) origin: &'a Origin,
    pub(crate) lookouts: &'a [Lookout],
}

/// Decides the choices of a run.
pub(crate) trait Steering {
    fn pick(&mut self, tick: u64, turn: Turn, choice: &Choice<'_>, drawn: u64) -> u64;
}

/// Leaves every choice as it was drawn.
pub(crate) struct AsDrawn;

impl Steering for AsDrawn {
    fn pick(&mut self, _: u64, _: Turn, _: &Choice<'_>, drawn: u64) -> u64 {
        drawn
    }
}

pub(crate) struct Run {
    pub(crate) world: World,
    pub(crate) trail: Trail,
    /// How many of its events each lookout has seen.
    pub(crate) sightings: SmallVec<[usize; 2]>,
    /// What has happened since the caller last cleared it.
    pub(crate) news: News,
    rival: Option<Box<Rival>>,
}

#[derive(Clone)]
pub(crate) struct Trail {
    pub(crate) plan: Plan,
    /// How many choices and cues it has had, as drawn or not.
    pub(crate) depth: u32,
    tick: u64,
    /// How many choices each character has made in that tick.
    counts: SmallVec<[Turn; 4]>,
}

#[derive(Default)]
pub(crate) struct News {
    pub(crate) events: Vec<Event>,
    pub(crate) marks: Vec<(CharacterId, Mark)>,
    pub(crate) faults: Vec<Fault>,
    /// A measure of the time that it took, which is the same on every machine.
    pub(crate) work: u64,
}

struct Pilot<'a, S> {
    trail: &'a mut Trail,
    steering: &'a mut S,
}

impl<S: Steering> Host for Pilot<'_, S> {
    fn choose(&mut self, choice: &Choice<'_>, drawn: u64) -> u64 {
        let Trail { plan, depth, tick, counts } = self.trail;
        let at = counts.iter().position(|it| it.who == choice.who).unwrap_or_else(|| {
            counts.push(Turn { who: choice.who, number: 0 });
            counts.len() - 1
        });
        counts[at].number += 1;
        *depth = depth.saturating_add(1);
        let chosen = self.steering.pick(*tick, counts[at], choice, drawn);
        if chosen == drawn || chosen >= choice.alternatives.count() {
            return drawn;
        }
        plan.moves.push(Move { tick: *tick, kind: MoveKind::Pick(counts[at], chosen) });
        chosen
    }
}

impl Trail {
    fn pilot<'a, S>(&'a mut self, tick: u64, steering: &'a mut S) -> Pilot<'a, S> {
        if std::mem::replace(&mut self.tick, tick) != tick {
            self.counts.clear();
        }
        Pilot { trail: self, steering }
    }
}

impl Run {
    pub(crate) fn start(course: Course<'_>, seed: u64, steering: &mut impl Steering) -> Self {
        let Course { origin, lookouts } = course;
        let seed = if origin.is_start() { seed } else { origin.seed };
        let plan = Plan { seed, moves: Vec::new() };
        let mut trail = Trail { plan, depth: 0, tick: origin.tick, counts: SmallVec::new() };
        let mut world = origin.begin(seed, &mut trail.pilot(origin.tick, steering));
        world.survey(true);
        world.trace(lookouts.iter().any(Lookout::needs_trace));
        let sightings = SmallVec::from_elem(0, lookouts.len());
        let start = |other| Box::new(Rival::start(other, origin, &mut world, &trail.plan));
        let rival = origin.other.as_ref().map(start);
        let mut run = Self { world, trail, sightings, news: News::default(), rival };
        run.take_in(course);
        run.compare();
        run
    }

    /// It has no news.
    pub(crate) fn fork(&mut self) -> Self {
        let (trail, sightings) = (self.trail.clone(), self.sightings.clone());
        let rival = self.rival.as_mut().map(|it| Box::new(it.fork()));
        Self { world: self.world.fork(), trail, sightings, news: News::default(), rival }
    }

    /// Runs one decision cycle, or ends the tick.
    pub(crate) fn step(&mut self, course: Course<'_>, steering: &mut impl Steering) {
        self.world.step(&mut self.trail.pilot(self.world.now(), steering));
        self.after_playing(course);
    }

    /// Runs the rest of the tick.
    pub(crate) fn tick(&mut self, course: Course<'_>, steering: &mut impl Steering) {
        self.world.tick(&mut self.trail.pilot(self.world.now(), steering));
        self.after_playing(course);
    }

    /// Passes over the ticks in which nothing happens, but not over `latest`.
    pub(crate) fn idle_until(&mut self, course: Course<'_>, latest: u64) {
        let mut latest = latest.min(self.world.now().saturating_add(LONGEST_LULL));
        if let Some(rival) = &mut self.rival {
            latest = rival.idle_until(self.world.next_busy_tick(latest));
        }
        self.world.skip_idle_ticks(latest);
        self.take_in(course);
    }

    /// The cues on offer, without those that take free text.
    pub(crate) fn offers(&mut self, course: Course<'_>) -> Vec<Cue> {
        let offers = self.world.cues();
        self.news.work += offers.len() as u64;
        if let Some(rival) = self.rival.as_mut().filter(|it| !it.has_parted) {
            self.news.faults.extend(rival.compare_offers(&self.world, &offers));
        }
        self.take_in(course);
        offers.into_iter().map(|it| Cue { name: it.name, arguments: it.arguments }).collect()
    }

    /// Returns whether it was on offer.
    pub(crate) fn give(
        &mut self,
        course: Course<'_>,
        cue: &Arc<Cue>,
        steering: &mut impl Steering,
    ) -> bool {
        let (tick, position) = (self.world.now(), self.trail.plan.moves.len());
        let given =
            self.world.give_cue(&cue.name, &cue.arguments, &mut self.trail.pilot(tick, steering));
        if given.is_ok() {
            self.trail
                .plan
                .moves
                .insert(position, Move { tick, kind: MoveKind::Cue(Arc::clone(cue)) });
            self.trail.depth = self.trail.depth.saturating_add(1);
            if let Some(rival) = &mut self.rival {
                rival.give(&self.world, &self.trail.plan, cue);
            }
        }
        self.take_in(course);
        given.is_ok()
    }

    /// Between ticks, whether only an input could make anything happen.
    pub(crate) fn is_at_rest(&self, course: Course<'_>) -> bool {
        self.world.now() > course.origin.tick
            && matches!(self.world.status(), Status::Waiting | Status::Finished)
            && self.rival.as_ref().is_none_or(|it| it.is_at_rest())
    }

    /// A character that is cut off would make every further tick take a whole step budget.
    pub(crate) fn is_over(&self) -> bool {
        let has_parted = self.rival.as_ref().is_some_and(|it| it.has_parted);
        self.world.is_between_ticks()
            && (self.world.ending().is_some() || self.world.was_cut_off() || has_parted)
    }

    pub(crate) fn has_met(&self, course: Course<'_>, lookout: usize) -> bool {
        course.lookouts[lookout].is_met(self.sightings[lookout])
    }

    fn after_playing(&mut self, course: Course<'_>) {
        self.take_in(course);
        self.news.work += 1;
        if self.world.is_between_ticks() {
            if self.world.system::<enabl::stage::Stage>().is_some() {
                self.news.work += 8 * self.world.characters().count() as u64;
            }
            for (lookout, count) in course.lookouts.iter().zip(&mut self.sightings) {
                lookout.test(count, &mut self.world);
            }
            self.compare();
        }
    }

    fn compare(&mut self) {
        if let Some(rival) = &mut self.rival {
            self.news.faults.extend(rival.catch_up(&self.world, &self.trail.plan));
        }
    }

    fn take_in(&mut self, course: Course<'_>) {
        let News { events, marks, faults, work } = &mut self.news;
        let (told, marked) = (events.len(), marks.len());
        events.extend(self.world.drain_events());
        self.world.drain_marks().for_each(|it| marks.push(it));
        *work += (marks.len() - marked) as u64;
        if let Some(rival) = &mut self.rival {
            rival.hear(&mut self.world, &events[told..]);
        }
        for event in &events[told..] {
            if matches!(event.kind, EventKind::Error(_) | EventKind::Alert(_)) {
                // A player who keeps interrupting holds things up for just as long as that goes on.
                let is_players_doing = |it: &Fault| {
                    let last_cue = self.trail.plan.moves.iter().rfind(|it| it.cue().is_some());
                    it.place.kind == Kind::Starved
                        && last_cue.is_some_and(|cue| cue.tick + course.origin.patience > it.tick)
                };
                let fault = Fault::of(&self.world, event).filter(|it| !is_players_doing(it));
                faults.extend(fault.filter(|new| faults.iter().all(|it| it.place != new.place)));
            }
            for (lookout, count) in course.lookouts.iter().zip(&mut self.sightings) {
                lookout.hear(count, &self.world, event);
            }
        }
    }
}

//! Runs a take.

mod answers;
mod by_hand;
mod compare;
mod directions;
mod end;
mod inputs;
mod loose_ends;
mod nudge;
mod recording;
mod start;

use std::sync::Arc;

use enabl::{Event, LoadError, Migration, Moment, World, compiler::Diagnostic};
use enabl_syntax::take::Input;

use self::compare::Referee;
pub(crate) use self::{
    answers::check_answer,
    compare::is_same,
    inputs::{Stagehand, check_type},
};
pub use self::{
    compare::Divergence,
    end::End,
    start::{Options, StartError},
};
use crate::{
    Edition, Take,
    bind::Binder,
    mistake::Mistake,
    take::{Order, Placed},
    transcript::describe_call,
};

/// How many of the cues on offer are listed when one is refused.
const MOST_OFFERS: usize = 12;

/// A world that is given a take's inputs and answers, and is checked against its decisions.
///
/// With [`Take::blank`] it is a plain run. Inputs can also be given to [`world_mut`](Self::world_mut).
#[derive(Debug)]
pub struct Replay {
    world: World,
    events: Vec<Event>,
    /// What had happened but not been reported when it was forked, as the set-up's events have.
    unreported: Vec<Event>,
    /// What has been recorded and not taken yet, if a recording is wanted.
    recording: Option<String>,
    /// Room for the lines that only the referee hears.
    unwanted: String,
    progress: Progress,
}

/// All that a fork copies, besides the world.
#[derive(Debug, Clone)]
struct Progress {
    take: Arc<Take>,
    stagehand: Stagehand,
    referee: Referee,
    next_input: usize,
    stop: Option<Moment>,
    /// How near it is to giving up on an endless loop, unless it has been told where to stop.
    exasperation: Option<u32>,
    faults: Vec<Diagnostic>,
    has_advanced: bool,
    /// The report on the save that it started from.
    migration: Option<Arc<Migration>>,
}

impl Replay {
    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to look into or to give inputs.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The world, for a game to go on with. It is still recording if it was.
    pub fn into_world(self) -> World {
        self.world
    }

    /// The take that it runs.
    pub fn take(&self) -> &Arc<Take> {
        &self.progress.take
    }

    /// The version of the program that is running now.
    pub fn edition(&self) -> &Arc<Edition> {
        &self.progress.stagehand.edition
    }

    /// What happened in the last call that ran anything.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The lines that could not be carried out so far. The run goes on without them.
    pub fn faults(&self) -> &[Diagnostic] {
        &self.progress.faults
    }

    /// Where the run has parted from its recording. It goes on from there with the same inputs.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.progress.referee.divergence.as_ref()
    }

    /// The first way in which the run has not gone as its take says, in a few words.
    pub(crate) fn first_stray(&self) -> Option<String> {
        let divergence = self.divergence().map(|it| &it.diagnostic);
        divergence.or(self.faults().first()).map(|it| it.message.clone())
    }

    /// The first tick by which an edit has changed the state, though not yet a decision.
    pub fn drift(&self) -> Option<u64> {
        self.progress.referee.drift
    }

    /// What had to change in the save that it started from.
    pub fn migration(&self) -> Option<&Migration> {
        self.progress.migration.as_deref()
    }

    pub(crate) fn decisions(&self) -> usize {
        self.progress.referee.decisions
    }

    pub(crate) fn binder(&self) -> Binder<'_> {
        Binder::new(self.world.program(), &self.progress.stagehand.host.roster)
    }

    /// Runs the next tick in which anything can happen. Returns why the run is over, if it is.
    pub fn advance(&mut self) -> Option<End> {
        self.advance_within(None)
    }

    /// Runs the very next tick, for a run in real time. Only an ending or its last tick ends it.
    pub fn advance_live(&mut self) -> Option<End> {
        self.progress.has_advanced = false;
        self.advance_within(Some(u64::MAX))
    }

    /// An [`advance`](Self::advance) that runs `checkpoint` even if nothing happens there, and does
    /// not end before.
    pub(crate) fn advance_within(&mut self, checkpoint: Option<u64>) -> Option<End> {
        self.events.clear();
        let stop = self.progress.stop.unwrap_or(Moment::before(u64::MAX));
        if std::mem::replace(&mut self.progress.has_advanced, true) {
            self.skip_to(checkpoint.unwrap_or(u64::MAX).min(stop.tick.saturating_sub(1)));
        }
        self.play_until(Moment::after(self.world.now()).min(stop));
        let is_awaited = checkpoint.is_some_and(|it| it >= self.world.now());
        let end = self.end(self.world.moment() >= stop, is_awaited)?;
        self.wind_up(end);
        Some(end)
    }

    /// Runs the rest of this tick, whether or not anything can happen.
    pub fn tick(&mut self) {
        self.run_to(Moment::after(self.world.now()));
    }

    /// Runs one decision cycle, or ends the tick if it has none left.
    pub fn step(&mut self) {
        let now = self.world.moment();
        self.run_to(Moment { cycle: now.cycle.saturating_add(1), ..now });
    }

    /// Runs up to a moment, and stops before that moment's inputs. A cycle that its tick does not
    /// have means the end of that tick. An ending stops it earlier.
    pub fn run_to(&mut self, moment: Moment) {
        self.events.clear();
        while self.world.moment() < moment && !self.is_over() {
            self.play_toward(moment);
        }
    }

    /// Runs the next tick before a moment in which anything can happen, or else the last.
    pub fn run_next_tick(&mut self, moment: Moment) {
        self.events.clear();
        if self.world.moment() < moment {
            self.play_toward(moment);
        }
    }

    fn play_toward(&mut self, moment: Moment) {
        self.skip_to(if moment.cycle == 0 { moment.tick - 1 } else { moment.tick });
        self.play_until(Moment::after(self.world.now()).min(moment));
    }

    pub(crate) fn is_over(&self) -> bool {
        self.world.ending().is_some() && self.world.moment().cycle == 0
    }

    /// When the take's next input is due.
    fn next_input(&self) -> Option<Moment> {
        self.progress.take.inputs.get(self.progress.next_input).map(|it| it.0)
    }

    /// The next tick for which the take has a line.
    fn next_line(&self) -> Option<u64> {
        let Progress { take, stagehand, referee, .. } = &self.progress;
        let input = self.next_input().map(|it| it.tick);
        let answer = take.answers.get(stagehand.host.next).map(|it| it.0);
        [input, answer, referee.next_tick(take)].into_iter().flatten().min()
    }

    fn skip_to(&mut self, latest: u64) {
        self.world.skip_idle_ticks(self.next_line().map_or(latest, |it| it.min(latest)));
    }

    /// Runs within one tick.
    fn play_until(&mut self, until: Moment) {
        let tick = self.world.now();
        while self.world.moment() < until && !self.is_over() {
            self.give_due_inputs();
            let stops_within =
                until.tick == tick || self.next_input().is_some_and(|it| it.tick == tick);
            let host = &mut self.progress.stagehand.host;
            host.catch_up(&self.world);
            if stops_within {
                self.world.step(host);
            } else {
                self.world.tick(host);
            }
        }
        self.close(tick);
    }

    /// Takes in what has happened, and checks the tick against the recording if it is over.
    fn close(&mut self, tick: u64) {
        self.take_in();
        if self.world.now() > tick {
            let Progress { take, stagehand: Stagehand { host, .. }, referee, .. } =
                &mut self.progress;
            let skipped = host
                .skipped_effect()
                .map(|it| Mistake::new("diverged", it, "").label("this call is no longer made"));
            referee.close_tick(take, &self.world, host.surprise.take().or(skipped));
        }
    }

    fn take_in(&mut self) {
        self.events.append(&mut self.unreported);
        self.events.extend(self.world.drain_events());
        self.take_in_recording();
    }

    fn give_due_inputs(&mut self) {
        while self.next_input().is_some_and(|it| it <= self.world.moment()) {
            let take = Arc::clone(self.take());
            let (_, Placed { range, it }) = &take.inputs[self.progress.next_input];
            self.progress.next_input += 1;
            match it {
                Order::Cut(checksum) => {
                    self.take_in_recording();
                    let referee = &mut self.progress.referee;
                    referee.check_state(
                        &take,
                        &self.world,
                        &Placed { range: *range, it: *checksum },
                    );
                    referee.until = None;
                }
                Order::Input(input) => self.give(input, *range),
            }
        }
    }

    fn give(&mut self, input: &Input, range: enabl_syntax::TextRange) {
        let outgoing = matches!(input, Input::Reload(_)).then(|| {
            self.take_in_recording();
            Arc::clone(self.edition())
        });
        let Err(mistake) = self.progress.stagehand.carry_out(&mut self.world, input, range) else {
            let outgoing = outgoing.filter(|it| !Arc::ptr_eq(it, self.edition()));
            return outgoing.into_iter().for_each(|it| self.record_sources(&it));
        };
        self.take_in_recording();
        let (tick, referee) = (self.world.now(), &mut self.progress.referee);
        if referee.until.is_some() {
            let label = mistake.0.message.clone();
            referee.diverge(tick, mistake.label(label));
        } else {
            let offers = matches!(input, Input::Cue(_)).then(|| self.offers());
            let mut fault = mistake;
            fault.0.message = format!("at tick {tick}, {}", fault.0.message);
            fault.0.help = fault.0.help.or(offers);
            self.progress.faults.push(fault.into());
        }
    }

    fn offers(&mut self) -> String {
        let mut world = self.world.fork();
        let offers = world.cues();
        let calls = offers.iter().take(MOST_OFFERS);
        let calls = calls.map(|it| format!("`{}`", describe_call(&world, &it.name, &it.arguments)));
        match calls.collect::<Vec<_>>().join(", ") {
            calls if calls.is_empty() => "no cue was on offer then".to_owned(),
            calls => format!("on offer then: {calls}"),
        }
    }

    /// Swaps in an edited program, as [`World::reload`] does. A recording keeps the old source.
    pub fn reload(&mut self, edition: Arc<Edition>) -> Result<Migration, LoadError> {
        self.take_in_recording();
        let outgoing = Arc::clone(self.edition());
        let migration = self.progress.stagehand.reload(&mut self.world, edition)?;
        self.progress.referee.until = None;
        self.record_sources(&outgoing);
        Ok(migration)
    }

    /// Drops the rest of the take, so that the run goes on with other inputs, and on stand-ins.
    pub fn leave_take(&mut self) {
        let blank = Take::blank(self.edition());
        let progress = &mut self.progress;
        progress.stagehand.leave_take(&blank, &self.world);
        (progress.take, progress.next_input) = (blank, 0);
        (progress.stop, progress.exasperation) = (None, Some(0));
        progress.referee.until = None;
    }

    /// An independent copy, whose recording goes on from the lines drained so far.
    pub fn fork(&mut self) -> Self {
        self.take_in_recording();
        self.unreported.extend(self.world.drain_events());
        Self {
            world: self.world.fork_recording(),
            events: Vec::new(),
            unreported: self.unreported.clone(),
            recording: self.recording.clone(),
            unwanted: String::new(),
            progress: self.progress.clone(),
        }
    }
}

/// The tick that is under way at a moment, or else the one that has just ended.
pub(crate) fn last_played(moment: Moment) -> u64 {
    if moment.cycle > 0 { moment.tick } else { moment.tick.saturating_sub(1) }
}

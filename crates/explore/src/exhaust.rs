//! Visits every state that a run can reach, for as long as that looks possible.
//!
//! A state is a world after a cycle that made a choice, or between two ticks. Two with one
//! fingerprint have the same runs ahead of them, so only the first is followed.

use std::{collections::VecDeque, sync::Arc};

use enabl::{Choice, stage::Stage};
use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    hang,
    plan::{Cue, Move, Plan, Turn},
    rollout::{Harvest, hash},
    run::{Course, Run, Steering},
    usage::Usage,
};

/// Each costs about a hundred bytes.
const MOST_STATES: usize = 1_000_000;

/// The most ways that one cycle can go, and still be tried in all of them.
const MOST_WAYS: usize = 1024;

/// How many states are followed in one round.
const BATCH: usize = 128;

/// Why a search cannot try everything, as the end of a sentence.
pub(crate) type Gap = &'static str;

/// Answers the first choices from a list, and any further ones with 0.
struct Script {
    answers: Vec<u64>,
    /// How many alternatives each choice had.
    counts: Vec<u64>,
}

impl Steering for Script {
    fn pick(&mut self, _: u64, _: Turn, choice: &Choice<'_>, drawn: u64) -> u64 {
        let count = choice.alternatives.count();
        self.counts.push(count);
        match self.answers.get(self.counts.len() - 1) {
            _ if count > MOST_WAYS as u64 => drawn,
            answer => answer.copied().unwrap_or(0),
        }
    }
}

/// Plays something once for each way that its choices can go.
fn every_way(mut play: impl FnMut(&mut Script) -> Run) -> (Vec<Run>, Option<Gap>) {
    let (mut scripts, mut runs) = (vec![Vec::new()], Vec::new());
    while let Some(answers) = scripts.pop() {
        let mut script = Script { answers, counts: Vec::new() };
        runs.push(play(&mut script));
        let Script { mut answers, counts } = script;
        for (at, &count) in counts.iter().enumerate().skip(answers.len()) {
            if runs.len() + scripts.len() + count as usize > MOST_WAYS + 1 {
                return (runs, Some("a random draw has too many results to try them all"));
            }
            answers.resize(at, 0);
            scripts.extend((1..count).rev().map(|it| [&answers[..], &[it]].concat()));
        }
    }
    (runs, None)
}

/// The states that follow one, for each of some things that the player does first. Each comes with
/// whether a cue led to it.
pub(crate) fn successors(
    course: Course<'_>,
    state: &mut Run,
    cues: &[Option<Arc<Cue>>],
) -> (Vec<(bool, Run)>, Option<Gap>) {
    let (mut all, mut gap) = (Vec::new(), None);
    for cue in cues {
        let (runs, cut) = every_way(|script| {
            let mut run = state.fork();
            match cue {
                Some(cue) => _ = run.give(course, cue, script),
                None if cues.len() == 1 && !tells_time_to_cues(&run) => {
                    run.idle_until(course, u64::MAX)
                }
                None => {}
            }
            loop {
                run.step(course, script);
                if run.world.is_between_ticks() || !script.counts.is_empty() {
                    return run;
                }
            }
        });
        all.extend(runs.into_iter().map(|it| (cue.is_some(), it)));
        gap = gap.or(cut);
    }
    (all, gap)
}

fn tells_time_to_cues(run: &Run) -> bool {
    run.world.program().analysis().tells_time && run.world.scene_cues().next().is_some()
}

/// What the player can do between two ticks.
pub(crate) struct Outlook {
    offers: Vec<Cue>,
    takes_free_text: bool,
    /// Whether a cue is on offer, or may come to be as time passes.
    pub(crate) has_cues_ahead: bool,
}

impl Outlook {
    pub(crate) fn of(course: Course<'_>, run: &mut Run) -> Self {
        let takes_free_text = run.world.scene_cues().any(|it| it.is_free_text());
        let offers = run.offers(course);
        let has_cues_ahead = takes_free_text || !offers.is_empty() || tells_time_to_cues(run);
        Self { offers, takes_free_text, has_cues_ahead }
    }
}

/// What following one state has shown.
struct Expansion {
    /// Each with its key, and whether the player had no part in it.
    nexts: Vec<(u128, bool, Run)>,
    harvest: Harvest,
    gap: Option<Gap>,
}

impl Expansion {
    fn of(course: Course<'_>, state: &mut Run) -> Self {
        let (mut harvest, mut gap, mut cues) = (Harvest::default(), None, vec![None]);
        let is_at_rest = state.world.is_between_ticks() && state.is_at_rest(course);
        if state.world.is_between_ticks() {
            if is_at_rest {
                harvest.note(hang::at_rest(course, state), state);
            }
            let outlook = Outlook::of(course, state);
            let is_staged = state.world.system::<Stage>().is_some() && !outlook.offers.is_empty();
            gap = (outlook.takes_free_text.then_some("a cue takes free text")).or(is_staged
                .then_some("on the stage, each tick at which a cue may come makes another run"));
            if is_at_rest && !tells_time_to_cues(state) {
                cues.clear();
            }
            cues.extend(outlook.offers.into_iter().map(|it| Some(Arc::new(it))));
            harvest.glean(course, state);
        }
        let (nexts, cut) = successors(course, state, &cues);
        let nexts = nexts.into_iter().map(|(is_cued, run)| (!is_cued && !is_at_rest, run));
        Self::new(course, nexts, harvest, gap.or(cut))
    }

    fn new(
        course: Course<'_>,
        nexts: impl Iterator<Item = (bool, Run)>,
        mut harvest: Harvest,
        mut gap: Option<Gap>,
    ) -> Self {
        let keyed = nexts.map(|(is_silent, mut run)| {
            harvest.glean(course, &mut run);
            harvest.work += 30 * (1 + run.world.characters().count() as u64);
            gap = gap.or(run.world.was_cut_off().then_some("a run was cut off in a busy loop"));
            let is_first_tick = run.world.now() == course.origin.tick;
            (
                run.world.fingerprint() ^ u128::from(hash((&run.sightings, is_first_tick))),
                is_silent,
                run,
            )
        });
        Self { nexts: keyed.collect(), harvest, gap }
    }
}

pub(crate) struct Exhauster {
    numbers: FxHashMap<u128, u32>,
    /// For each state, the one that first led to it, the moves on the way, and its tick.
    steps: Vec<(Option<u32>, Box<[Move]>, u64)>,
    /// The ways from state to state that the player has no part in.
    silent: DiGraph<(), ()>,
    frontier: VecDeque<(u32, Run)>,
    /// The most worlds that it may hold.
    capacity: usize,
    pub(crate) gap: Option<Gap>,
}

/// What a round has shown.
#[derive(Default)]
pub(crate) struct Round {
    pub(crate) harvests: Vec<Harvest>,
    /// How many runs have been followed to their end, or to a state that was known.
    pub(crate) takes: u64,
}

impl Exhauster {
    pub(crate) fn new(course: Course<'_>, capacity: usize, usage: &mut Usage) -> (Self, Round) {
        let (numbers, steps, silent, frontier) = Default::default();
        let is_timed = course.lookouts.iter().any(|it| it.is_timed());
        let gap = is_timed.then_some("what is looked for depends on the tick");
        let mut exhauster = Self { numbers, steps, silent, frontier, capacity, gap };
        let (starts, gap) = every_way(|script| Run::start(course, course.origin.seed, script));
        let starts = Expansion::new(
            course,
            starts.into_iter().map(|it| (false, it)),
            Harvest::default(),
            gap,
        );
        let mut round = Round::default();
        exhauster.absorb(None, starts, usage, &mut round);
        (exhauster, round)
    }

    pub(crate) fn states(&self) -> u64 {
        self.steps.len() as u64
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.frontier.is_empty() && self.gap.is_none()
    }

    /// Breadth comes first, as it gives short takes, until that would hold too many worlds.
    pub(crate) fn round(
        &mut self,
        course: Course<'_>,
        most_takes: u64,
        usage: &mut Usage,
    ) -> Round {
        let (length, count) =
            (self.frontier.len(), self.frontier.len().min(BATCH).min(self.capacity.div_ceil(32)));
        let range = if length > self.capacity / 4 { length - count..length } else { 0..count };
        let mut batch: Vec<_> = self.frontier.drain(range).collect();
        let expansions: Vec<_> =
            batch.par_iter_mut().map(|(_, state)| Expansion::of(course, state)).collect();
        let mut round = Round::default();
        for ((number, mut state), expansion) in batch.into_iter().zip(expansions) {
            if round.takes >= most_takes {
                self.frontier.push_back((number, state));
                continue;
            }
            usage.hear(&mut state.news);
            round.takes += u64::from(expansion.nexts.is_empty());
            self.absorb(Some((number, state.trail.plan.moves.len())), expansion, usage, &mut round);
        }
        if round.takes > most_takes {
            (round.takes, self.gap) = (most_takes, self.gap.or(Some("the takes ran out")));
        } else if self.frontier.len() > self.capacity || self.steps.len() > MOST_STATES {
            self.gap.get_or_insert("there are too many states");
        }
        if self.gap.is_some() {
            (self.numbers, self.silent, self.frontier) = Default::default();
        }
        round
    }

    /// `from` is a state, and how many moves had led to it.
    fn absorb(
        &mut self,
        from: Option<(u32, usize)>,
        expansion: Expansion,
        usage: &mut Usage,
        round: &mut Round,
    ) {
        self.gap = self.gap.or(expansion.gap);
        round.harvests.push(expansion.harvest);
        for (key, is_silent, mut run) in expansion.nexts {
            usage.hear(&mut run.news);
            let fresh = self.steps.len() as u32;
            let number = *self.numbers.entry(key).or_insert(fresh);
            if number == fresh {
                let moves = &run.trail.plan.moves[from.map_or(0, |it| it.1)..];
                self.steps.push((from.map(|it| it.0), moves.into(), run.world.now()));
                self.silent.add_node(());
            }
            if let Some((from, _)) = from.filter(|_| is_silent) {
                self.silent.add_edge(from.into(), number.into(), ());
            }
            match number == fresh && !run.is_over() {
                true => self.frontier.push_back((number, run)),
                false => round.takes += 1,
            }
        }
    }

    /// For each circle of states that no run leaves unless the player acts, a plan that leads into
    /// it, and the tick by which it does. What only time would show is still to be looked for there.
    pub(crate) fn circles(&self, seed: u64) -> Vec<(Plan, u64)> {
        let (groups, mut group_of) = (kosaraju_scc(&self.silent), vec![0; self.steps.len()]);
        for (group, states) in groups.iter().enumerate() {
            states.iter().for_each(|it| group_of[it.index()] = group);
        }
        let closed = groups.iter().enumerate().filter(|(group, states)| {
            let mut nexts = states.iter().flat_map(|&it| self.silent.neighbors(it)).peekable();
            nexts.peek().is_some() && nexts.all(|it| group_of[it.index()] == *group)
        });
        let way_to = |state: usize| {
            let path = std::iter::successors(Some(&self.steps[state]), |it| {
                Some(&self.steps[it.0? as usize])
            });
            let moves = Vec::from_iter(path).into_iter().rev().flat_map(|it| it.1.iter().cloned());
            (Plan { seed, moves: moves.collect() }, self.steps[state].2)
        };
        closed.filter_map(|(_, states)| states.iter().min()).map(|it| way_to(it.index())).collect()
    }
}

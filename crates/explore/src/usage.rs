//! How often each part of a program has been used.

use std::sync::Arc;

use enabl::{
    EventKind, Mark, Program,
    program::{BehaviorId, ClassId, ConditionId, CueId, EndingId, Id, RuleId, StepId},
};
use enabl_lab::{Options, Replay, StartError, Take};
use serde::{Deserialize, Serialize};

use crate::{rollout::HORIZON, run::News};

/// Counts for the parts of one program.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Where each kind of part starts among the counts, and then each condition.
    #[serde(skip)]
    layout: Layout,
    counts: Vec<u64>,
}

#[derive(Debug, Default, Clone, PartialEq, Eq)]
struct Layout {
    steps: usize,
    rules: usize,
    cues: usize,
    endings: usize,
    /// The enum of each theory, and where its emotions start.
    theories: Arc<[(ClassId, usize)]>,
    /// A condition has a count of the times that it held, and then one for each clause.
    conditions: Arc<[usize]>,
}

impl Layout {
    fn emotion(&self, class: ClassId, ordinal: u16) -> Option<usize> {
        self.theories.iter().find(|it| it.0 == class).map(|it| it.1 + usize::from(ordinal))
    }
}

/// How a condition has fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ConditionUsage<'a> {
    /// How often it held.
    pub held: u64,
    /// For each clause, how often it was the furthest that a failing search reached.
    pub blocked: &'a [u64],
}

impl ConditionUsage<'_> {
    /// How often it was tested.
    pub fn tests(&self) -> u64 {
        self.held + self.blocked.iter().sum::<u64>()
    }
}

impl Usage {
    /// Nothing has been used yet.
    pub fn new(program: &Program) -> Self {
        let steps = program.behaviors.len();
        let rules = steps + program.steps.len();
        let cues = rules + program.rules.len();
        let endings = cues + program.cues.len();
        let first = endings + program.endings.len();
        let theories = program.emotions().zip(first..).filter(|it| it.0.0.1 == 0);
        let theories = theories.map(|(((class, _), _), start)| (class, start)).collect();
        let mut end = first + program.emotions().count();
        let sizes = program.conditions.values().map(|it| 1 + it.clauses.len());
        let starts = [0].into_iter().chain(sizes).map(|size| {
            end += size;
            end
        });
        let conditions = starts.collect();
        Self {
            layout: Layout { steps, rules, cues, endings, theories, conditions },
            counts: vec![0; end],
        }
    }

    /// Gives back what is not stored. Returns false if the counts are not of this program.
    pub(crate) fn fit_to(&mut self, program: &Program) -> bool {
        let blank = Self::new(program);
        self.layout = blank.layout;
        self.counts.len() == blank.counts.len()
    }

    /// How often a behavior or block was chosen.
    pub fn behavior(&self, id: BehaviorId) -> u64 {
        self.counts[id.index()]
    }

    /// How often a step was reached.
    pub fn step(&self, id: StepId) -> u64 {
        self.counts[self.layout.steps + id.index()]
    }

    /// For how many matches a rule has fired.
    pub fn rule(&self, id: RuleId) -> u64 {
        self.counts[self.layout.rules + id.index()]
    }

    /// How often a cue was given.
    pub fn cue(&self, id: CueId) -> u64 {
        self.counts[self.layout.cues + id.index()]
    }

    /// How often an ending was reached.
    pub fn ending(&self, id: EndingId) -> u64 {
        self.counts[self.layout.endings + id.index()]
    }

    /// How often the emotion with this enum and ordinal arose.
    pub fn emotion(&self, (class, ordinal): (ClassId, u16)) -> u64 {
        self.layout.emotion(class, ordinal).map_or(0, |it| self.counts[it])
    }

    /// How a condition has fared.
    pub fn condition(&self, id: ConditionId) -> ConditionUsage<'_> {
        let [start, end] = [0, 1].map(|it| self.layout.conditions[id.index() + it]);
        ConditionUsage { held: self.counts[start], blocked: &self.counts[start + 1..end] }
    }

    /// Counts something that a [surveyed](enabl::World::survey) world has used.
    #[inline]
    pub(crate) fn mark(&mut self, mark: Mark) {
        let layout = &self.layout;
        let position = match mark {
            Mark::Chose(it) => it.index(),
            Mark::Reached(it) => layout.steps + it.index(),
            Mark::Fired(it) => layout.rules + it.index(),
            Mark::Felt(class, ordinal) if let Some(it) = layout.emotion(class, ordinal) => it,
            Mark::Tested(it, clause) => {
                layout.conditions[it.index()] + clause.map_or(0, |it| 1 + usize::from(it))
            }
            _ => return,
        };
        self.counts[position] += 1;
    }

    /// Counts an event, if it is a cue or an ending.
    fn event(&mut self, kind: &EventKind) {
        match *kind {
            EventKind::Cue(it, _) => self.counts[self.layout.cues + it.index()] += 1,
            EventKind::Ending(it) => self.counts[self.layout.endings + it.index()] += 1,
            _ => {}
        }
    }

    /// Plays a take as a test would, and counts what it uses. One with a reload is of several
    /// programs, and is left out.
    pub fn add_take(&mut self, take: &Arc<Take>, options: &Options) -> Result<(), StartError> {
        if take.editions().len() > 1 {
            return Ok(());
        }
        let last_tick =
            take.end().is_none().then(|| take.last_moment().tick.saturating_add(HORIZON));
        let mut replay = Replay::start(take, &Options { last_tick, ..options.clone() })?;
        replay.world_mut().survey(true);
        loop {
            let end = replay.advance();
            replay.events().iter().for_each(|it| self.event(&it.kind));
            replay.world_mut().drain_marks().for_each(|(_, mark)| self.mark(mark));
            if end.is_some() || replay.world().was_cut_off() {
                return Ok(());
            }
        }
    }

    /// Adds the counts of other runs of the same program.
    pub fn add(&mut self, other: &Self) {
        self.counts
            .iter_mut()
            .zip(&other.counts)
            .for_each(|(own, other)| *own = own.saturating_add(*other));
    }

    pub(crate) fn hear(&mut self, news: &mut News) {
        news.marks.iter().for_each(|&(_, mark)| self.mark(mark));
        news.events.iter().for_each(|event| self.event(&event.kind));
        news.marks.clear();
        news.events.clear();
    }
}

//! All that a search has found out. It can be stored, and merged with those of other shards.

use std::collections::BTreeMap;

use enabl::Program;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Finding, Origin, Story, Usage, dead::unreached, fault::Place};

/// How many different performances are told apart.
const MOST_PERFORMANCES: usize = 100_000;

/// The result of a search. Its places and counts are those of one program.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    format: u32,
    /// Tells the program and the origin from others.
    subject: String,
    /// The shards that it is made of, each as its seed and its number.
    shards: Vec<(u64, u32)>,
    /// How many runs were followed to their end, or to a state that was known.
    pub takes: u64,
    /// How many different states the attempt to try everything has seen.
    pub states: u64,
    /// Whether every run from the origin has been tried.
    pub exhaustive: bool,
    /// If not, what kept it from that, unless it was stopped first.
    pub gap: Option<String>,
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// Of all runs. The search favours what is rare, so this says what can be, and not how often.
    pub coverage: Usage,
    /// Of the runs that were left to chance.
    pub sample: Sample,
}

/// Runs with a player who gives cues at random, and with every choice as it is drawn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    /// What they used.
    pub usage: Usage,
    /// How many they are, how they end, and how they get there.
    pub story: Story,
    /// How many had each sequence of acts, by its hash.
    pub(crate) performances: BTreeMap<u64, u64>,
}

/// Why a stored report or sweep cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    /// It is damaged, or something else.
    #[error("it is no result of this command: {0}")]
    Unreadable(#[from] serde_json::Error),
    /// A later release wrote it.
    #[error("its format, {0}, needs a newer release of ENABL")]
    Newer(u64),
    /// Its places would mean something else.
    #[error("it is of another program, or was made with other settings")]
    Foreign,
    /// Its runs would count twice.
    #[error("it has the same seed and shard as another")]
    Repeated,
}

impl Report {
    const FORMAT: u32 = 1;

    pub(crate) fn new(program: &Program, subject: String, shard: (u64, u32)) -> Self {
        let usage = Usage::new(program);
        Self {
            format: Self::FORMAT,
            subject,
            shards: vec![shard],
            takes: 0,
            states: 0,
            exhaustive: false,
            gap: None,
            findings: Vec::new(),
            coverage: usage.clone(),
            sample: Sample { usage, story: Story::default(), performances: BTreeMap::new() },
        }
    }

    /// As it is stored.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report is plain data")
    }

    /// Reads one that was made from the same origin.
    pub fn from_json(json: &[u8], origin: &Origin) -> Result<Self, MergeError> {
        let (mut report, program) =
            (Self::deserialize(versioned(json, Self::FORMAT)?)?, &origin.edition().program);
        let spans =
            report.findings.iter().flat_map(|it| it.related.iter().map(|it| it.0).chain([it.span]));
        let is_own = { spans }.all(|it| program.files.get(it.file).is_some())
            && report.subject == origin.subject()
            && report.coverage.fit_to(program)
            && report.sample.usage.fit_to(program);
        is_own.then_some(report).ok_or(MergeError::Foreign)
    }

    /// Takes in another shard's. Of two takes for one fault, the shorter stays.
    pub fn merge(&mut self, other: Self, program: &Program) -> Result<(), MergeError> {
        if other.shards.iter().any(|it| self.shards.contains(it)) {
            return Err(MergeError::Repeated);
        }
        self.shards.extend(other.shards);
        self.takes = self.takes.saturating_add(other.takes);
        self.states = self.states.max(other.states);
        self.exhaustive |= other.exhaustive;
        self.gap = self.gap.take().or(other.gap).filter(|_| !self.exhaustive);
        self.coverage.add(&other.coverage);
        self.sample.usage.add(&other.sample.usage);
        self.sample.story.merge(other.sample.story);
        other.sample.performances.into_iter().for_each(|(it, count)| self.sample.count(it, count));
        other.findings.into_iter().for_each(|it| self.add(it, program));
        Ok(())
    }

    /// What would be dead content if every run had been tried, each with its name. Once they have
    /// been, it is among the findings instead; and a search for a `wanted` run, or for changes, says
    /// nothing of it.
    pub fn not_reached_yet(&self, origin: &Origin, wanted: Option<&str>) -> Vec<(String, Finding)> {
        let is_settled = self.exhaustive && origin.is_start();
        if is_settled || self.takes == 0 || wanted.is_some() || origin.other.is_some() {
            return Vec::new();
        }
        unreached(origin, &self.coverage)
    }

    pub(crate) fn add(&mut self, finding: Finding, program: &Program) {
        let place = |it: &Finding| Place::new(program, it.kind, it.span);
        match self.findings.binary_search_by_key(&place(&finding), place) {
            Ok(at)
                if (finding.moves, finding.tick)
                    < (self.findings[at].moves, self.findings[at].tick) =>
            {
                self.findings[at] = finding;
            }
            Ok(_) => {}
            Err(at) => self.findings.insert(at, finding),
        }
    }
}

/// A hash that is the same on every machine. Reports and sweeps store it, so a change here disowns them.
pub(crate) fn digest(value: &impl Serialize) -> u64 {
    // Each act of each run is hashed, and most fit.
    match postcard::to_slice(value, &mut [0; 256]) {
        Ok(bytes) => xxh3_64(bytes),
        Err(_) => xxh3_64(&postcard::to_allocvec(value).expect("it is plain data")),
    }
}

/// The version is read first, as a later format may differ in anything else.
pub(crate) fn versioned(json: &[u8], known: u32) -> Result<serde_json::Value, MergeError> {
    let value: serde_json::Value = serde_json::from_slice(json)?;
    match value["format"].as_u64().filter(|&it| it > known.into()) {
        Some(format) => Err(MergeError::Newer(format)),
        None => Ok(value),
    }
}

impl Sample {
    /// How many different sequences of acts the runs had, without those of a crowd.
    pub fn distinct_performances(&self) -> usize {
        self.performances.len()
    }

    /// The entropy of those, in bits. It cannot exceed the logarithm of the number of runs.
    pub fn entropy(&self) -> f64 {
        let total = self.performances.values().map(|&it| it as f64).sum::<f64>();
        self.performances
            .values()
            .map(|&it| it as f64 / total * (total / it as f64).log2())
            .sum::<f64>()
            + 0.0
    }

    pub(crate) fn count(&mut self, performance: u64, runs: u64) {
        if self.performances.len() < MOST_PERFORMANCES
            || self.performances.contains_key(&performance)
        {
            let count = self.performances.entry(performance).or_default();
            *count = count.saturating_add(runs);
        }
    }
}

//! The outcomes of a trial over many values of its tweaks.

use serde::{Deserialize, Serialize};

use crate::{Axis, MergeError, OriginError, Shard, Share, Trial};

/// A table with a row for each combination of values. It can be stored, and merged with those of
/// other shards.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    format: u32,
    subject: String,
    shards: Vec<(u32, u32)>,
    /// The names of the tweaks.
    pub tweaks: Vec<String>,
    /// The names of the outcomes.
    pub outcomes: Vec<String>,
    /// In the order in which they were added.
    pub rows: Vec<Row>,
}

/// The runs under one combination of values.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// One for each tweak.
    pub values: Vec<String>,
    /// How many runs there were.
    pub runs: u64,
    /// How many of them had each outcome.
    pub counts: Vec<u64>,
}

impl Row {
    /// One for each outcome.
    pub fn shares(&self) -> impl Iterator<Item = Share> {
        self.counts.iter().map(|&count| Share::new(count, self.runs))
    }
}

/// How far the values of a sweep move one outcome.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Leverage {
    /// The outcome.
    pub outcome: String,
    /// The values under which it is rarest, and its share there.
    pub least: (Vec<String>, Share),
    /// Those under which it is commonest.
    pub most: (Vec<String>, Share),
}

impl Leverage {
    /// From 0 to 1.
    pub fn swing(&self) -> f64 {
        self.most.1.value - self.least.1.value
    }

    /// Whether the two intervals lie apart, so that it is hardly chance.
    pub fn is_clear(&self) -> bool {
        self.most.1.low > self.least.1.high
    }
}

impl Sweep {
    const FORMAT: u32 = 1;

    /// It has no rows yet.
    pub fn new(trial: &Trial, axes: &[Axis], shard: Shard) -> Self {
        Self {
            format: Self::FORMAT,
            subject: trial.subject(),
            shards: vec![(shard.index, shard.count)],
            tweaks: axes.iter().map(|it| it.name.clone()).collect(),
            outcomes: trial.outcomes(),
            rows: Vec::new(),
        }
    }

    /// Makes its shard's part of so many runs, on the threads of the current `rayon` pool.
    pub fn add_row(
        &mut self,
        trial: &Trial,
        values: Vec<String>,
        runs: u64,
    ) -> Result<(), OriginError> {
        let (index, count) = self.shards[0];
        let numbers = Vec::from_iter((index.into()..runs).step_by(count as usize));
        let tweaks: Vec<_> =
            self.tweaks.iter().zip(&values).map(|(name, value)| (&**name, &**value)).collect();
        let counts = trial.count(&tweaks, &numbers)?;
        self.rows.push(Row { values, runs: numbers.len() as u64, counts });
        Ok(())
    }

    /// One for each outcome, if it has a row.
    pub fn leverages(&self) -> Vec<Leverage> {
        let leverage = |(at, outcome): (usize, &String)| {
            let shares = || {
                self.rows.iter().map(|it| (it.values.clone(), Share::new(it.counts[at], it.runs)))
            };
            let least = shares().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
            let most = shares().rev().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
            Some(Leverage { outcome: outcome.clone(), least, most })
        };
        self.outcomes.iter().enumerate().filter_map(leverage).collect()
    }

    /// Reads one as `serde` has written it.
    pub fn from_json(json: &[u8]) -> Result<Self, MergeError> {
        let sweep = Self::deserialize(crate::report::versioned(json, Self::FORMAT)?)?;
        let is_whole = |it: &Row| {
            (it.values.len(), it.counts.len()) == (sweep.tweaks.len(), sweep.outcomes.len())
                && it.counts.iter().all(|&count| count <= it.runs)
        };
        let is_sound = !sweep.tweaks.is_empty() && sweep.rows.iter().all(is_whole);
        is_sound.then_some(sweep).ok_or(MergeError::Foreign)
    }

    /// Takes in another shard's runs. All shards together give what one sweep would have.
    pub fn merge(&mut self, other: Self) -> Result<(), MergeError> {
        let design = |it: &Self| {
            let points = Vec::from_iter(it.rows.iter().map(|it| it.values.clone()));
            (
                it.subject.clone(),
                it.tweaks.clone(),
                it.outcomes.clone(),
                it.shards.first().map(|it| it.1),
                points,
            )
        };
        if design(self) != design(&other) {
            return Err(MergeError::Foreign);
        } else if other.shards.iter().any(|it| self.shards.contains(it)) {
            return Err(MergeError::Repeated);
        }
        self.shards.extend(other.shards);
        for (own, other) in self.rows.iter_mut().zip(other.rows) {
            own.runs = own.runs.saturating_add(other.runs);
            own.counts
                .iter_mut()
                .zip(other.counts)
                .for_each(|(own, other)| *own = own.saturating_add(other));
        }
        Ok(())
    }
}

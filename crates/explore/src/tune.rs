//! Looks for the values of some tweaks under which a scene turns out as its author wants.

use std::{collections::BTreeSet, sync::Arc};

use enabl_lab::{Options, Take, Transcript};
use rayon::prelude::*;

use crate::{Axis, OriginError, Share, Trial, axis, dice::Dice};

/// How many candidates are tried before the search narrows.
const GENERATION: usize = 12;

/// What the values should bring about.
#[derive(Debug)]
pub enum Aim {
    /// Each outcome at these positions among a trial's has its share, within a tolerance.
    Mix {
        /// The scene and its player.
        trial: Box<Trial>,
        /// The positions, and the shares from 0 to 1.
        shares: Vec<(usize, f64)>,
        /// How many runs judge a candidate.
        runs: u64,
        /// How far a share may be off.
        tolerance: f64,
    },
    /// All of these takes pass, with these options.
    Pass(Vec<Arc<Take>>, Box<Options>),
}

/// The best values that were found.
#[derive(Debug, Clone, PartialEq)]
pub struct Tuning {
    /// One for each axis.
    pub values: Vec<String>,
    /// Whether they reach the aim.
    pub is_reached: bool,
    /// For a mix, its shares in runs that had no part in picking the values.
    pub shares: Vec<Share>,
    /// For takes, whether each passes.
    pub passes: Vec<bool>,
    /// How many combinations were tried.
    pub tried: usize,
}

impl Aim {
    /// How far some values are from it. At 0 they are as good as can be told.
    fn loss(&self, tweaks: &[(&str, &str)]) -> Result<f64, OriginError> {
        Ok(match self {
            Self::Mix { shares, runs, tolerance, .. } => {
                let found = self.shares(tweaks, 0..*runs)?;
                // Aiming at the middle of the tolerance leaves room for the luck of other runs.
                let misses = shares
                    .iter()
                    .zip(found)
                    .map(|(wanted, it)| (wanted.1 - it.value).abs() - tolerance / 4.0);
                misses.map(|it| it.max(0.0).powi(2)).sum()
            }
            // A take that fails on one line is nearer than one that fails on three.
            Self::Pass(..) => self
                .failures(tweaks)?
                .into_iter()
                .filter(|&it| it > 0)
                .map(|it| 2.0 - 1.0 / it as f64)
                .sum(),
        })
    }

    fn shares(
        &self,
        tweaks: &[(&str, &str)],
        numbers: std::ops::Range<u64>,
    ) -> Result<Vec<Share>, OriginError> {
        let Self::Mix { trial, shares, .. } = self else { return Ok(Vec::new()) };
        let numbers = Vec::from_iter(numbers);
        let counts = trial.count(tweaks, &numbers)?;
        Ok(shares.iter().map(|it| Share::new(counts[it.0], numbers.len() as u64)).collect())
    }

    fn failures(&self, tweaks: &[(&str, &str)]) -> Result<Vec<usize>, OriginError> {
        let Self::Pass(takes, options) = self else { return Ok(Vec::new()) };
        let mut options = Options::clone(options);
        options.tweaks.extend(tweaks.iter().map(|&(name, value)| (name.to_owned(), value.into())));
        takes
            .par_iter()
            .map(|it| Ok(enabl_lab::test(it, &options, Transcript::Unchecked)?.failures.len()))
            .collect()
    }
}

/// Tries the present values and a spread of others, and then ever nearer neighbours of the best. Of
/// equally good values, those nearest to the present ones win. It tries one at least, and stops at
/// `most` or when `must_stop` says so.
pub fn tune(
    axes: &[Axis],
    aim: &Aim,
    (most, seed): (usize, u64),
    must_stop: &dyn Fn() -> bool,
) -> Result<Tuning, OriginError> {
    let named = |values: &'_ [String]| -> Vec<(String, String)> {
        axes.iter().map(|it| it.name.clone()).zip(values.iter().cloned()).collect()
    };
    let present: Vec<_> = axes.iter().map(|it| it.present.clone()).collect();
    let distance = |values: &[String]| -> f64 {
        axes.iter()
            .zip(values)
            .map(|(axis, value)| (axis.position(value) - axis.position(&axis.present)).abs())
            .sum()
    };
    let spread = axis::grid(axes, most / 2).unwrap_or_else(|| axis::sample(axes, most / 2, seed));
    let mut candidates = [vec![present.clone()], spread].concat();
    let (mut best, mut tried, mut dice) =
        (((f64::INFINITY, 0.0), present), BTreeSet::new(), Dice::new(seed, 0));
    for generation in 0..most {
        for values in candidates {
            if (tried.len() >= most || must_stop() || best.0 == (0.0, 0.0)) && !tried.is_empty() {
                break;
            } else if tried.insert(values.clone()) {
                let score = (aim.loss(&borrowed(&named(&values)))?, distance(&values));
                best = if score < best.0 { (score, values) } else { best };
            }
        }
        // With nothing to lead the way, it is better to go on looking everywhere.
        let reach = if generation % 2 == 1 && best.0.0 > 0.0 {
            1.0
        } else {
            0.3 * 0.8f64.powi(generation as i32 % 16)
        };
        let mut neighbour = || -> Vec<_> {
            let moved = axes.iter().zip(&best.1).map(|(axis, value)| {
                match axes.len() == 1 || dice.chance(0.7) {
                    true => axis.at((axis.position(value) + reach * (2.0 * dice.fraction() - 1.0))
                        .clamp(0.0, 1.0)),
                    false => value.clone(),
                }
            });
            moved.collect()
        };
        candidates = (0..GENERATION).map(|_| neighbour()).collect();
        if best.0.0 == 0.0 && generation >= 2 {
            break;
        }
    }
    verify(aim, named(&best.1), tried.len())
}

fn borrowed(tweaks: &[(String, String)]) -> Vec<(&str, &str)> {
    tweaks.iter().map(|(name, value)| (&**name, &**value)).collect()
}

fn verify(aim: &Aim, tweaks: Vec<(String, String)>, tried: usize) -> Result<Tuning, OriginError> {
    let passes: Vec<_> = aim.failures(&borrowed(&tweaks))?.into_iter().map(|it| it == 0).collect();
    let (shares, is_reached) = match aim {
        Aim::Mix { shares: wanted, runs, tolerance, .. } => {
            let shares = aim.shares(&borrowed(&tweaks), *runs..runs * 5)?;
            let is_reached = wanted
                .iter()
                .zip(&shares)
                .all(|(wanted, it)| (wanted.1 - it.value).abs() <= *tolerance);
            (shares, is_reached)
        }
        Aim::Pass(..) => (Vec::new(), passes.iter().all(|&it| it)),
    };
    Ok(Tuning {
        values: tweaks.into_iter().map(|it| it.1).collect(),
        is_reached,
        shares,
        passes,
        tried,
    })
}

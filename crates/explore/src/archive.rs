//! The states that are worth going on from: for each feature, the one that had it after the fewest
//! choices. A fault behind twenty particular choices is then twenty short searches, not one long one.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::{dice::Dice, run::Run};

/// A hash of something that a run can have: a step, a clause that fails, a variable's value.
pub(crate) type Feature = u64;

const MOST_FEATURES: usize = 1 << 20;

/// Beyond this depth a shorter way must save a tenth, or crowds would keep finding one.
const SHALLOW: u32 = 128;

/// Of this many states, the one that has been tried least is picked.
const TOURNAMENT: usize = 4;

pub(crate) struct Archive {
    /// The depth at which each was had, and the cell that has it.
    features: FxHashMap<Feature, (u32, u64)>,
    /// In the order of their ids.
    cells: Vec<Cell>,
    capacity: usize,
    last_id: u64,
}

struct Cell {
    id: u64,
    run: Mutex<Run>,
    features: usize,
    tries: u32,
}

impl Archive {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { features: FxHashMap::default(), cells: Vec::new(), capacity, last_id: 0 }
    }

    #[inline]
    pub(crate) fn wants(&self, feature: Feature, depth: u32) -> bool {
        match self.features.get(&feature) {
            Some(&(best, _)) => depth < if best > SHALLOW { best - best / 10 } else { best },
            None => self.features.len() < MOST_FEATURES,
        }
    }

    pub(crate) fn offer(&mut self, run: Run, mut features: Vec<Feature>) {
        let depth = run.trail.depth;
        features.retain(|&it| self.wants(it, depth));
        if features.is_empty() {
            return;
        }
        self.last_id += 1;
        for &feature in &features {
            if let Some((_, rival)) = self.features.insert(feature, (depth, self.last_id))
                && let Ok(at) = self.cells.binary_search_by_key(&rival, |it| it.id)
            {
                self.cells[at].features -= 1;
            }
        }
        self.cells.push(Cell {
            id: self.last_id,
            run: Mutex::new(run),
            features: features.len(),
            tries: 0,
        });
    }

    /// Drops the cells that have lost all their features, and then the most tried.
    pub(crate) fn tidy(&mut self) {
        self.cells.retain(|it| it.features > 0);
        if self.cells.len() > self.capacity {
            self.cells.sort_by_key(|it| (it.tries, it.features == 1));
            self.cells.truncate(self.capacity);
            self.cells.sort_by_key(|it| it.id);
        }
    }

    /// The position of a cell to try next, until the next [`tidy`](Self::tidy).
    pub(crate) fn pick(&mut self, dice: &mut Dice) -> Option<usize> {
        let count = self.cells.len() as u64;
        let entrants = (0..TOURNAMENT).filter(|_| count > 0).map(|_| dice.below(count) as usize);
        let winner = entrants.min_by_key(|&it| self.cells[it].tries)?;
        self.cells[winner].tries += 1;
        Some(winner)
    }

    pub(crate) fn fork(&self, position: usize) -> Run {
        self.cells[position].run.lock().unwrap_or_else(PoisonError::into_inner).fork()
    }
}

//! The floor: a state machine that visits every guard in every tick.

use super::{BRANCHES, Branch, Case, Crowd, Guard, Tally, Weather};
use crate::Fallible;

/// Guards in plain Rust, with no tree and no history.
pub struct HandCodedCrowd {
    guards: Vec<Guard>,
    weather: Weather,
    tally: Tally,
}

impl HandCodedCrowd {
    /// Makes the guards.
    pub fn new(case: Case) -> Self {
        let guards = vec![Guard::FIRST; case.guards as usize];
        Self { guards, weather: Weather::new(case), tally: Tally::default() }
    }
}

impl Crowd for HandCodedCrowd {
    fn tick(&mut self, tick: u64) -> Fallible {
        for (number, draw) in self.weather.changes() {
            self.guards[number].status.change(draw);
        }
        for (number, guard) in (0..).zip(&mut self.guards) {
            guard.complete_if_due(tick, &mut self.tally);
            let branch = BRANCHES.into_iter().find(|&it| guard.wants(it)).unwrap_or(Branch::Patrol);
            guard.pursue(branch, number, tick, &mut self.tally);
        }
        Ok(())
    }

    fn tally(&self) -> Tally {
        self.tally
    }
}

//! A run that is played once, with forks along the way.

use enabl::Moment;

use crate::{Replay, thinning::thin_out};

/// How many ticks in which something happens lie between two forks, at first.
const SPACING: u32 = 128;

/// With more than this many, every other one is dropped and the spacing doubles.
const MOST_FORKS: usize = 1024;

#[derive(Debug)]
pub(super) struct Stretch {
    /// Each with how much had been recorded by then.
    forks: Vec<(Replay, usize)>,
    /// The run as far as it has been played, with all its recording.
    frontier: Replay,
    spacing: u32,
    since_fork: u32,
}

impl Stretch {
    pub(super) fn new(frontier: Replay) -> Self {
        let mut stretch = Self { forks: Vec::new(), frontier, spacing: SPACING, since_fork: 0 };
        stretch.add_fork();
        stretch
    }

    pub(super) fn frontier(&self) -> &Replay {
        &self.frontier
    }

    /// The run at a moment, and the lines that come before those in its own recording.
    pub(super) fn open(&mut self, moment: Moment) -> (Replay, &str) {
        self.play_up_to(moment.tick);
        let after = self.forks.partition_point(|it| it.0.world().moment() <= moment);
        let (earlier, recorded) = &mut self.forks[after.saturating_sub(1)];
        let mut replay = earlier.fork();
        replay.run_to(moment);
        (replay, &self.frontier.recording_mut()[..*recorded])
    }

    pub(super) fn play_up_to(&mut self, tick: u64) {
        while self.frontier.world().now() < tick && self.frontier.world().ending().is_none() {
            self.frontier.run_next_tick(Moment::before(tick));
            self.since_fork += 1;
            if self.since_fork >= self.spacing {
                self.add_fork();
            }
        }
    }

    fn add_fork(&mut self) {
        if self.forks.len() == MOST_FORKS {
            thin_out(&mut self.forks);
            self.spacing = self.spacing.saturating_mul(2);
        }
        // The fork is not to have a copy of it.
        let recording = self.frontier.drain_recording();
        self.forks.push((self.frontier.fork(), recording.len()));
        *self.frontier.recording_mut() = recording;
        self.since_fork = 0;
    }
}

//! Seeking and branching, by keyframes and replay.

use std::sync::Arc;

use enabl::Moment;

use crate::{Options, Replay, StartError, Take, thinning::thin_out};

/// How many ticks in which something happens lie between two keyframes, at first.
const SPACING: u32 = 128;

/// With more than this many, every other one is dropped and the spacing doubles.
const MOST_KEYFRAMES: usize = 1024;

/// A take that can be opened at any moment.
///
/// It plays each tick once, when a seek first passes it, and keeps forks along the way. Seeking
/// changes nothing in the take, and gives a world of its own.
#[derive(Debug)]
pub struct Timeline {
    keyframes: Vec<Keyframe>,
    /// The run as far as it has been played, with the recording that a branch begins with.
    frontier: Replay,
    spacing: u32,
    since_keyframe: u32,
}

#[derive(Debug)]
struct Keyframe {
    replay: Replay,
    /// How much had been recorded by then.
    recorded: usize,
}

impl Timeline {
    /// Starts the take. Nothing is played yet.
    pub fn new(take: &Arc<Take>, options: &Options) -> Result<Self, StartError> {
        let mut frontier = Replay::start(take, &Options { record: true, ..options.clone() })?;
        frontier.recording_mut().reserve(take.source().text.len());
        let mut timeline =
            Self { keyframes: Vec::new(), frontier, spacing: SPACING, since_keyframe: 0 };
        timeline.add_keyframe();
        Ok(timeline)
    }

    /// The run at a moment, before that moment's inputs. It goes on as the take says, and its
    /// recording starts there.
    pub fn seek(&mut self, moment: Moment) -> Replay {
        let (mut replay, _) = self.open(moment);
        replay.drain_recording();
        replay
    }

    /// The run at a moment, without the rest of the take. Its recording is a new take, which
    /// begins with all that came before.
    pub fn branch(&mut self, moment: Moment) -> Replay {
        let (mut replay, recorded) = self.open(moment);
        replay.leave_take();
        replay.recording_mut().insert_str(0, &self.frontier.recording_mut()[..recorded]);
        replay
    }

    fn open(&mut self, moment: Moment) -> (Replay, usize) {
        while self.frontier.world().now() < moment.tick && self.frontier.world().ending().is_none()
        {
            self.frontier.run_next_tick(Moment::before(moment.tick));
            self.since_keyframe += 1;
            if self.since_keyframe >= self.spacing {
                self.add_keyframe();
            }
        }
        let after = self.keyframes.partition_point(|it| it.replay.world().moment() <= moment);
        let keyframe = &mut self.keyframes[after.saturating_sub(1)];
        let mut replay = keyframe.replay.fork();
        replay.run_to(moment);
        (replay, keyframe.recorded)
    }

    fn add_keyframe(&mut self) {
        if self.keyframes.len() == MOST_KEYFRAMES {
            thin_out(&mut self.keyframes);
            self.spacing = self.spacing.saturating_mul(2);
        }
        // The fork is not to have a copy of it.
        let recording = self.frontier.drain_recording();
        self.keyframes.push(Keyframe { replay: self.frontier.fork(), recorded: recording.len() });
        *self.frontier.recording_mut() = recording;
        self.since_keyframe = 0;
    }
}

//! Seeking and branching, by keyframes and replay.

mod stretch;

use std::{collections::BTreeMap, sync::Arc};

use enabl::Moment;

use self::stretch::Stretch;
use crate::{Options, Replay, StartError, Take};

/// A take that can be opened at any moment.
///
/// A seek starts from the last of a recording's keyframes before it, or else from the beginning. It
/// keeps forks along the way for later seeks. Seeking changes nothing in the take, and gives a world
/// of its own.
#[derive(Debug)]
pub struct Timeline {
    options: Options,
    from_start: Stretch,
    /// By the position of the take's keyframe. One whose save is damaged has none.
    from_keyframes: BTreeMap<usize, Option<Stretch>>,
}

impl Timeline {
    /// Starts the take. Nothing is played yet.
    pub fn new(take: &Arc<Take>, options: &Options) -> Result<Self, StartError> {
        let options = Options { record: true, ..options.clone() };
        let from_start = Stretch::new(Replay::start(take, &options)?);
        Ok(Self { options, from_start, from_keyframes: BTreeMap::new() })
    }

    /// The run at a moment, before that moment's inputs. It goes on as the take says, and its
    /// recording starts there.
    pub fn seek(&mut self, moment: Moment) -> Replay {
        let (mut replay, _) = match self.stretch_from_keyframe(moment) {
            Some(stretch) => stretch.open(moment),
            None => self.from_start.open(moment),
        };
        replay.drain_recording();
        replay
    }

    /// The run at a moment, without the rest of the take. Its recording is a new take, which
    /// begins with all that came before. So it is always played from the beginning.
    pub fn branch(&mut self, moment: Moment) -> Replay {
        let (mut replay, before) = self.from_start.open(moment);
        replay.leave_take();
        replay.recording_mut().insert_str(0, before);
        replay
    }

    fn stretch_from_keyframe(&mut self, moment: Moment) -> Option<&mut Stretch> {
        let take = Arc::clone(self.from_start.frontier().take());
        let position = take.keyframes.partition_point(|it| it.moment <= moment).checked_sub(1)?;
        let keyframe = &take.keyframes[position];
        let is_ahead = keyframe.moment > self.from_start.frontier().world().moment();
        if !(is_ahead && self.runs_as_recorded(&take)) {
            return None;
        }
        let resume = || Replay::resume(&take, &self.options, keyframe).map(Stretch::new);
        self.from_keyframes.entry(position).or_insert_with(resume).as_mut()
    }

    /// Whether the keyframes are of this run. Other settings, tweaks or systems show in the first
    /// state hash. Explanations need the causes of all that has happened, which no save holds.
    fn runs_as_recorded(&mut self, take: &Take) -> bool {
        if self.options.explain || !self.options.is_faithful_to(take) {
            return false;
        }
        self.from_start.play_up_to(take.states.first().map_or(0, |it| it.0 + 1));
        self.from_start.frontier().first_stray().is_none()
    }
}

//! Seeking and branching, by keyframes and replay.

mod stretch;

use std::sync::Arc;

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
    /// From the keyframe that was last used. To keep all would leave the forks without a bound.
    from_keyframe: Option<(Moment, Stretch)>,
}

impl Timeline {
    /// Starts the take. Nothing is played yet.
    pub fn new(take: &Arc<Take>, options: &Options) -> Result<Self, StartError> {
        let options = Options { record: true, ..options.clone() };
        let from_start = Stretch::new(Replay::start(take, &options)?);
        Ok(Self { options, from_start, from_keyframe: None })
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
        let keyframe = take.keyframes.iter().rfind(|it| it.moment <= moment)?;
        let is_ahead = keyframe.moment > self.from_start.frontier().world().moment();
        if !(is_ahead && self.runs_as_recorded(&take)) {
            return None;
        }
        if self.from_keyframe.as_ref().is_none_or(|it| it.0 != keyframe.moment) {
            let replay = Replay::resume(&take, &self.options, keyframe)?;
            self.from_keyframe = Some((keyframe.moment, Stretch::new(replay)));
        }
        self.from_keyframe.as_mut().map(|it| &mut it.1)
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

//! What a replay records of its own run.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::{Progress, Replay};
use crate::Edition;

impl Replay {
    /// Takes the lines that have been recorded since this was last called; see
    /// [`Options::record`](crate::Options::record).
    pub fn drain_recording(&mut self) -> String {
        self.take_in_recording();
        self.recording.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Ends the recording, and returns the rest of its lines.
    pub fn stop_recording(&mut self) -> String {
        let (lines, cut) = (self.drain_recording(), self.world.stop_recording());
        self.progress.referee.until = None;
        if self.recording.take().is_some() { lines + &cut } else { lines }
    }

    /// The lines that have been taken in, and not drained yet.
    pub(crate) fn recording_mut(&mut self) -> &mut String {
        self.recording.get_or_insert_default()
    }

    /// The referee hears every line, whether or not a recording is wanted.
    pub(super) fn take_in_recording(&mut self) {
        self.unwanted.clear();
        let recording = self.recording.as_mut().unwrap_or(&mut self.unwanted);
        let start = recording.len();
        self.world.drain_recording_into(recording);
        let Progress { take, referee, next_input, .. } = &mut self.progress;
        referee.hear(take, self.world.program(), *next_input, &recording[start..]);
    }

    pub(super) fn record_sources(&mut self, outgoing: &Edition) {
        self.take_in_recording();
        let (Some(recording), tick) = (&mut self.recording, self.world.now()) else { return };
        for source in &outgoing.sources {
            let [path, text] = [&source.path, &source.text].map(|it| BASE64_STANDARD.encode(it));
            recording.push_str(&format!("at {tick} source \"{path}\" \"{text}\"\n"));
        }
    }
}

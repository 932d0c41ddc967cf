//! One file as the author has it, and how that stands to the disk.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::jail::Stamp;
use crate::source::version_of;

/// A file is saved after this pause in the typing.
const PAUSE: Duration = Duration::from_millis(700);

/// It is saved after this long even if the typing goes on, and a failed save is tried again.
const PATIENCE: Duration = Duration::from_secs(4);

pub(super) struct Document {
    text: String,
    version: String,
    /// The version that the disk was last seen to have, if it has the file.
    pub(super) on_disk: Option<String>,
    pub(super) stamp: Option<Stamp>,
    /// While there are any, nothing is saved.
    pub(super) rivals: Vec<RivalText>,
    /// Why the last save failed.
    pub(super) failure: Option<String>,
    /// The first and the last edit since it was saved.
    edited: (Instant, Instant),
}

/// Another text for a file, which was written without knowing of the studio's.
#[derive(Clone, Serialize, Deserialize, TS)]
pub(super) struct RivalText {
    /// The browser tab that wrote it, or null for the disk.
    pub(super) tab: Option<String>,
    pub(super) text: String,
    pub(super) version: String,
}

impl Document {
    /// A text that the disk is not known to have.
    pub(super) fn new(text: String) -> Self {
        Self {
            version: version_of(&text),
            text,
            on_disk: None,
            stamp: None,
            rivals: Vec::new(),
            failure: None,
            edited: (Instant::now(), Instant::now()),
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn version(&self) -> &str {
        &self.version
    }

    pub(super) fn is_saved(&self) -> bool {
        self.on_disk.as_ref() == Some(&self.version) && self.rivals.is_empty()
    }

    pub(super) fn set_text(&mut self, text: String) {
        let now = Instant::now();
        self.edited = (if self.is_saved() { now } else { self.edited.0 }, now);
        self.version = version_of(&text);
        self.text = text;
        self.rivals.retain(|it| it.version != self.version);
        if self.is_saved() {
            self.failure = None;
        }
    }

    /// Takes in what the disk has now, unless that would lose an edit.
    pub(super) fn see_on_disk(&mut self, text: String) {
        let version = Some(version_of(&text));
        if version != self.on_disk {
            let was_saved = self.is_saved();
            self.on_disk = version;
            if was_saved { self.set_text(text) } else { self.add_rival(None, text) }
        }
    }

    /// A writer's later text stands for its earlier ones.
    pub(super) fn add_rival(&mut self, tab: Option<String>, text: String) {
        self.rivals.retain(|it| it.tab != tab);
        if text != self.text {
            self.rivals.push(RivalText { tab, version: version_of(&text), text });
        }
    }

    pub(super) fn note_save(&mut self, outcome: Result<(), String>) {
        let now = Instant::now();
        self.edited = (now, now + PATIENCE);
        self.failure = outcome.err();
    }

    /// When it should be saved, if it should.
    pub(super) fn due(&self) -> Option<Instant> {
        let (first, last) = self.edited;
        (!self.is_saved() && self.rivals.is_empty()).then(|| (first + PATIENCE).min(last + PAUSE))
    }
}

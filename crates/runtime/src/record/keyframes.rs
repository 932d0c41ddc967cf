//! When a recording holds a save that a seek can start from, and which lines that save follows.

use enabl_program::chain_line;

/// The least length of the lines between two keyframes, in bytes.
const LEAST_SPACING: usize = 128 << 10;

/// The lines are at least so many times as long as the save that follows them.
const LINES_PER_SAVE: usize = 32;

#[derive(Debug, Clone)]
pub(super) struct Keyframes {
    /// The [chain](chain_line) of all `at` lines so far.
    pub(super) chain: u64,
    /// The length of the lines since the last keyframe, and what it must come to.
    length: usize,
    spacing: usize,
}

impl Keyframes {
    pub(super) fn new() -> Self {
        Self { chain: 0, length: 0, spacing: LEAST_SPACING }
    }

    pub(super) fn hear(&mut self, mut lines: &str) {
        self.length += lines.len();
        while let Some((line, rest)) = lines.split_once('\n') {
            if line.starts_with("at ") {
                self.chain = chain_line(self.chain, line);
            }
            lines = rest;
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.length >= self.spacing
    }

    /// Whether a save is small enough to be written now. If not, the next is due when it would be.
    pub(super) fn admit(&mut self, save: &[u8]) -> bool {
        self.spacing = save.len().saturating_mul(LINES_PER_SAVE).max(LEAST_SPACING);
        let fits = self.is_due();
        if fits {
            self.length = 0;
        }
        fits
    }
}

//! The saves in a recording that still follow from its lines.

use enabl::{Moment, program::chain_line};
use enabl_syntax::{TextRange, take::Step};

use super::{Take, decode};
use crate::mistake::Checked;

/// A world as it was after a tick.
#[derive(Debug)]
pub(crate) struct Keyframe {
    pub(crate) moment: Moment,
    pub(crate) checksum: u64,
    pub(crate) save: Vec<u8>,
}

/// Goes along a take's `at` lines. A keyframe is left out if a line has been added, changed or
/// removed before it, or has been added after it for a tick that it is past.
#[derive(Default)]
pub(super) struct Keyframes {
    chain: u64,
    pub(super) sound: Vec<Keyframe>,
}

impl Keyframes {
    pub(super) fn hear(&mut self, take: &Take, line: TextRange, tick: u64, step: &Step) -> Checked {
        while self.sound.pop_if(|it| it.moment.tick > tick).is_some() {}
        if let &Step::State(checksum, Some(ref keyframe)) = step {
            let (chain, save) = (keyframe.0, decode(&keyframe.1, line)?);
            let keyframe = Keyframe { moment: Moment::after(tick), checksum, save };
            self.sound.extend((chain == self.chain).then_some(keyframe));
        }
        self.chain = chain_line(self.chain, take.text(line));
        Ok(())
    }
}

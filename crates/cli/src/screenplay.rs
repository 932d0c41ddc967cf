//! `enabl run --screenplay`: who says and does what, with the time.

use std::io::{self, Write};

use enabl::{Event, World};

use crate::{
    failure::printable,
    play::narrator::{Narrator, Telling},
};

/// Lines are wrapped at this column.
const WIDTH: usize = 78;

#[derive(Default)]
pub(crate) struct Screenplay {
    narrator: Narrator,
}

impl Screenplay {
    pub(crate) fn write(
        &mut self,
        out: &mut impl Write,
        world: &World,
        events: &[Event],
    ) -> io::Result<()> {
        for at in 0..events.len() {
            let text = match self.narrator.tell(world, events, at) {
                Some(Telling::Paragraph(text) | Telling::Aside(text) | Telling::Closing(text)) => {
                    text
                }
                None => continue,
            };
            let ms = u128::from(events[at].tick) * u128::from(world.settings().tick_ms.get());
            let time = format!("{:>2}:{:02}.{}  ", ms / 60_000, ms / 1000 % 60, ms / 100 % 10);
            let indent = " ".repeat(time.len());
            let layout =
                textwrap::Options::new(WIDTH).initial_indent(&time).subsequent_indent(&indent);
            writeln!(out, "{}", textwrap::fill(&printable(&text), layout))?;
        }
        Ok(())
    }
}

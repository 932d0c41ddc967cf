//! What a player reads.

use std::io::{self, Stdout, Write};

use anstream::AutoStream;
use clap::builder::styling::Style;
use enabl::{CueOffer, Event, EventKind, World};

use super::narrator::{Narrator, Telling};
use crate::failure::printable;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Narration is wrapped at this column.
const WIDTH: usize = 78;

pub(super) struct Story {
    out: AutoStream<Stdout>,
    narrator: Narrator,
    /// Whether the last line is empty, or there is none.
    is_blank: bool,
    /// The labels in the last menu, if the player has only waited since.
    listed: Option<Vec<String>>,
}

impl Story {
    pub(super) fn new() -> Self {
        Self {
            out: anstream::stdout(),
            narrator: Narrator::default(),
            is_blank: true,
            listed: None,
        }
    }

    pub(super) fn heading(&mut self, text: &str) -> io::Result<()> {
        self.gap()?;
        self.is_blank = false;
        writeln!(self.out, "{BOLD}{}{BOLD:#}", printable(text))
    }

    /// Leaves one empty line.
    pub(super) fn gap(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_blank, true) { Ok(()) } else { writeln!(self.out) }
    }

    pub(super) fn aside(&mut self, text: &str) -> io::Result<()> {
        self.is_blank = false;
        writeln!(self.out, "{DIM}{}{DIM:#}", printable(text))
    }

    pub(super) fn forget_menu(&mut self) {
        self.listed = None;
    }

    /// A player who is only watching is not shown the same menu again and again.
    pub(super) fn menu(&mut self, offers: &[CueOffer], is_listening: bool) -> io::Result<()> {
        let labels: Vec<_> = offers.iter().map(|it| it.label.clone()).collect();
        if self.listed.replace(labels) == self.listed {
            return Ok(());
        }
        self.gap()?;
        for (number, offer) in (1..).zip(offers) {
            writeln!(self.out, "{BOLD}{number:>3}{BOLD:#}  {}", printable(&offer.label))?;
        }
        let invitation = if is_listening { "Type what you say or do; " } else { "" };
        self.aside(&format!("     {invitation}Enter waits, q quits"))
    }

    pub(super) fn prompt(&mut self) -> io::Result<()> {
        write!(self.out, "{BOLD}>{BOLD:#} ")?;
        self.out.flush()
    }

    /// Shows an answer that no terminal has shown already.
    pub(super) fn echo(&mut self, answer: &str) -> io::Result<()> {
        writeln!(self.out, "{}", printable(answer))
    }

    /// Shows one tick's events, and returns whether any was worth showing.
    pub(super) fn tell(&mut self, world: &World, events: &[Event]) -> io::Result<bool> {
        let mut told = false;
        for (at, event) in events.iter().enumerate() {
            match (&event.kind, self.narrator.tell(world, events, at)) {
                (EventKind::Print(text), _) => write!(self.out, "{}", printable(text))?,
                (_, Some(Telling::Paragraph(text))) => self.paragraph(&text)?,
                (_, Some(Telling::Aside(text))) => self.aside(&text)?,
                (_, Some(Telling::Closing(text))) => {
                    self.gap().and_then(|()| self.paragraph(&text))?
                }
                (EventKind::Ending(_), None) => {}
                (_, None) => continue,
            }
            (told, self.is_blank) = (true, false);
        }
        self.out.flush().map(|()| told)
    }

    fn paragraph(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}", textwrap::fill(&printable(text), WIDTH))
    }
}

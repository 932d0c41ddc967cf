//! What a player reads.

use std::io::{self, Stdout, Write};

use anstream::AutoStream;
use clap::builder::styling::Style;
use enabl::{ActCall, ActHandle, CueOffer, Event, EventKind, Outcome, World};

use crate::failure::printable;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// Narration is wrapped at this column.
const WIDTH: usize = 78;

pub(super) struct Story {
    out: AutoStream<Stdout>,
    /// The running acts that the player has read about.
    seen: Vec<ActHandle>,
    /// Whether the last line is empty, or there is none.
    is_blank: bool,
}

impl Story {
    pub(super) fn new() -> Self {
        Self { out: anstream::stdout(), seen: Vec::new(), is_blank: true }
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

    pub(super) fn menu(&mut self, offers: &[CueOffer]) -> io::Result<()> {
        self.gap()?;
        for (number, offer) in (1..).zip(offers) {
            writeln!(self.out, "{BOLD}{number:>3}{BOLD:#}  {}", printable(&offer.label))?;
        }
        self.aside("     Enter waits, q quits")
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
            let who = world.name(event.who);
            match &event.kind {
                EventKind::Print(text) => write!(self.out, "{}", printable(text))?,
                EventKind::Narration(text) if !text.is_empty() => self.paragraph(text)?,
                EventKind::Ending(ending) => {
                    if let Some(text) = &world.program().endings[*ending].narration {
                        self.gap()?;
                        self.paragraph(text)?;
                    }
                }
                EventKind::ActStarted(call) => {
                    let narration = narration_of(event, &events[at + 1..]);
                    self.seen.extend((narration != Some("")).then_some(call.handle));
                    if narration.is_some() {
                        continue;
                    }
                    self.paragraph(&format!("{who}: {}", world.describe_act(call)))?;
                }
                EventKind::ActEnded(call, outcome)
                    if self.forget(call) && *outcome == Outcome::Failed =>
                {
                    self.aside(&format!("({who} does not manage it.)"))?;
                }
                EventKind::ActAborted(call) if self.forget(call) && !ends_scene(&events[at..]) => {
                    self.aside(&format!("({who} breaks off.)"))?;
                }
                _ => continue,
            }
            (told, self.is_blank) = (true, false);
        }
        self.out.flush().map(|()| told)
    }

    /// Returns whether the player has read about the act.
    fn forget(&mut self, call: &ActCall) -> bool {
        let position = self.seen.iter().position(|&handle| handle == call.handle);
        position.map(|at| self.seen.swap_remove(at)).is_some()
    }

    fn paragraph(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "{}", textwrap::fill(&printable(text), WIDTH))
    }
}

/// What an act's stand-in tells of it, among the events that follow its start.
fn narration_of<'e>(start: &Event, later: &'e [Event]) -> Option<&'e str> {
    let own = later.iter().filter(|event| event.who == start.who);
    let mut before_next_act =
        own.take_while(|event| !matches!(event.kind, EventKind::ActStarted(_)));
    before_next_act.find_map(|event| match &event.kind {
        EventKind::Narration(text) => Some(text.as_str()),
        _ => None,
    })
}

/// Whether only aborts stand before an ending, which cuts short every act.
fn ends_scene(events: &[Event]) -> bool {
    let next = events.iter().find(|event| !matches!(event.kind, EventKind::ActAborted(_)));
    next.is_some_and(|event| matches!(event.kind, EventKind::Ending(_)))
}

//! What a debugger's console shows of a run.

use std::sync::Arc;

use enabl::{Event, EventKind, compiler::Source, program::Span};

use crate::{Edition, Replay, transcribe};

/// A place in the source of the edition that ran at the time.
#[derive(Debug, Clone)]
pub struct Place {
    /// The edition.
    pub edition: Arc<Edition>,
    /// The place.
    pub span: Span,
}

impl Place {
    /// Its file, which a game's recording may lack.
    pub fn source(&self) -> Option<&Source> {
        enabl::compiler::source_of(&self.edition.sources, self.span.file)
    }
}

/// Some text for the console.
#[derive(Debug, Clone)]
pub struct Output {
    /// What it is.
    pub kind: OutputKind,
    /// The text, with its line end.
    pub text: String,
    /// Where it comes from.
    pub place: Option<Place>,
}

/// The kinds of [`Output`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    /// What the program prints or narrates.
    Story,
    /// A line of the transcript, for an act or a cue.
    Transcript,
    /// An error, an alert, or a line of the take that went wrong.
    Problem,
    /// A log point's message.
    Log,
}

impl Output {
    pub(super) fn problem(text: String) -> Self {
        Self { kind: OutputKind::Problem, text: text + "\n", place: None }
    }

    pub(super) fn of(replay: &Replay, event: &Event) -> Option<Self> {
        let world = replay.world();
        let story = |text| Some(Self { kind: OutputKind::Story, text, place: None });
        let problem = |title: &str, message: &str, span| {
            let (who, tick) = (world.name(event.who), event.tick);
            let place = Some(Place { edition: Arc::clone(replay.edition()), span });
            Some(Self {
                place,
                ..Self::problem(format!("{title}: {message} ({who}, at tick {tick})"))
            })
        };
        match &event.kind {
            EventKind::Print(text) => story(text.clone()),
            EventKind::Narration(text) if text.is_empty() => None,
            EventKind::Narration(text) => story(format!("{text}\n")),
            &EventKind::Ending(it) => story(world.program().endings[it].narration.clone()? + "\n"),
            EventKind::Error(it) => problem("error", &it.message, it.span),
            EventKind::Alert(it) => {
                problem(&format!("alert[{}]", it.kind.name()), &it.message, it.span)
            }
            _ => Some(Self {
                kind: OutputKind::Transcript,
                text: transcribe(world, event)?,
                place: None,
            }),
        }
    }
}

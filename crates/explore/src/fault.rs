//! What can be wrong with a program, as one run shows it and as a report tells of it.

use enabl::{
    AlertKind, Event, EventKind, Program, World,
    program::{FileId, Span},
};
use serde::{Deserialize, Serialize};

/// The kinds of [`Finding`], the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Code goes wrong.
    Error,
    /// An `invariant` stops holding.
    BrokenInvariant,
    /// A character uses up its step budget.
    BusyLoop,
    /// Nothing in the program can end a wait any more.
    Hang,
    /// A step is held up beyond the patience.
    Starved,
    /// No run reaches an ending.
    UnreachedEnding,
    /// No run chooses a behavior.
    NeverChosen,
    /// It is no fault, but the run that was asked for.
    Found,
    /// The version that the search is [against](crate::Origin::against) does something else.
    Changed,
    /// No run has an event that an appraisal applies to.
    NeverApplied,
    /// No run has an emotion that the program asks about.
    NeverFelt,
}

impl Kind {
    /// Its name in machine-readable output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::BrokenInvariant => "broken_invariant",
            Self::BusyLoop => "busy_loop",
            Self::Hang => "hang",
            Self::Starved => "starved",
            Self::UnreachedEnding => "unreached_ending",
            Self::NeverChosen => "never_chosen",
            Self::Found => "found",
            Self::Changed => "changed",
            Self::NeverApplied => "never_applied",
            Self::NeverFelt => "never_felt",
        }
    }
}

/// A fault, of which a report has one for each kind and line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// What is wrong.
    pub kind: Kind,
    /// Where.
    pub span: Span,
    /// The same in a sentence, without a full stop.
    pub message: String,
    /// The character, unless it is the world's or nobody's.
    pub who: Option<String>,
    /// The tick of the take in which it shows.
    pub tick: Option<u64>,
    /// The text of a take that shows it, if one can.
    pub take: Option<String>,
    /// How many cues and choices that take has of its own.
    pub moves: usize,
    /// Another place that bears on it, with a few words.
    pub related: Option<(Span, String)>,
}

/// What tells one finding from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub(crate) kind: Kind,
    file: FileId,
    line: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub(crate) place: Place,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) who: Option<String>,
    pub(crate) tick: u64,
    /// A hang that other activity goes on around.
    pub(crate) is_restless: bool,
    /// Whether a plain run tells of it too, by an error or an alert.
    pub(crate) is_alerted: bool,
}

impl Place {
    pub(crate) fn new(program: &Program, kind: Kind, span: Span) -> Self {
        Self { kind, file: span.file, line: program.locate(span).line }
    }
}

impl Fault {
    /// A `hang` alert is none, as a long wait may still end.
    pub(crate) fn of(world: &World, event: &Event) -> Option<Self> {
        let (kind, span, message) = match &event.kind {
            EventKind::Error(error) => (Kind::Error, error.span, &error.message),
            EventKind::Alert(alert) => {
                let kind = match alert.kind {
                    AlertKind::BusyLoop => Kind::BusyLoop,
                    AlertKind::Starved => Kind::Starved,
                    AlertKind::BrokenInvariant => Kind::BrokenInvariant,
                    _ => return None,
                };
                (kind, alert.span, &alert.message)
            }
            _ => return None,
        };
        let who =
            (event.who != enabl::CharacterId::WORLD).then(|| world.name(event.who).to_owned());
        Some(Self { who, tick: event.tick, ..Self::new(world, kind, span, message.clone()) })
    }

    /// One of the tick that has just ended.
    pub(crate) fn new(world: &World, kind: Kind, span: Span, message: String) -> Self {
        let (place, tick) =
            (Place::new(world.program(), kind, span), world.now().saturating_sub(1));
        Self { place, span, message, who: None, tick, is_restless: false, is_alerted: true }
    }
}

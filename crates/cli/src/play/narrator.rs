//! Which events are worth telling, and in what words.

use std::collections::HashSet;

use enabl::{ActHandle, CharacterId, Event, EventKind, Outcome, World};

pub(crate) enum Telling {
    Paragraph(String),
    /// A remark on an act that has been told of.
    Aside(String),
    /// The text of an ending, or the break before the next scene.
    Closing(String),
}

#[derive(Default)]
pub(crate) struct Narrator {
    /// The running acts that the reader has been told of.
    told: HashSet<ActHandle>,
    /// One who drops several acts at once breaks off only once.
    last_break: Option<(u64, CharacterId)>,
}

impl Narrator {
    /// The words for one of a tick's events.
    pub(crate) fn tell(&mut self, world: &World, events: &[Event], at: usize) -> Option<Telling> {
        let (event, later) = (&events[at], &events[at + 1..]);
        let who = world.name(event.who);
        match &event.kind {
            EventKind::Narration(text) if !text.is_empty() => {
                Some(Telling::Paragraph(text.clone()))
            }
            &EventKind::Ending(ending) => {
                world.program().endings[ending].narration.clone().map(Telling::Closing)
            }
            EventKind::SceneBegan(_) => Some(Telling::Closing("* * *".to_owned())),
            EventKind::ActStarted(call) => {
                let narration = narration_of(event, later);
                self.told.extend((narration != Some("")).then_some(call.handle));
                narration
                    .is_none()
                    .then(|| Telling::Paragraph(format!("{who}: {}", world.describe_act(call))))
            }
            EventKind::ActEnded(call, outcome) => {
                let is_news = self.told.remove(&call.handle)
                    && *outcome == Outcome::Failed
                    && !has_reason(event, &events[..at]);
                is_news.then(|| Telling::Aside(format!("({who} does not manage it.)")))
            }
            EventKind::ActAborted(call) => {
                let is_news = self.told.remove(&call.handle)
                    && !ends_scene(later)
                    && self.last_break.replace((event.tick, event.who)) != self.last_break;
                is_news.then(|| Telling::Aside(format!("({who} breaks off.)")))
            }
            _ => None,
        }
    }
}

/// Whether the character's last event was a narration, and not that of an act's start.
fn has_reason(end: &Event, earlier: &[Event]) -> bool {
    let mut own = earlier.iter().rev().filter(|it| it.who == end.who).map(|it| &it.kind);
    matches!(own.next(), Some(EventKind::Narration(_)))
        && !matches!(own.next(), Some(EventKind::ActStarted(_)))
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

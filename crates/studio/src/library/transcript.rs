//! A demo in words.

use enabl_lab::live::{Closing, Happening, HappeningKind};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(super) struct DemoLine {
    tick: u64,
    /// When the act that it tells of ended, or else its own tick.
    pub(super) until: u64,
    kind: DemoLineKind,
    text: String,
    /// How its act ended, unless that went well.
    mishap: Option<&'static str>,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum DemoLineKind {
    /// What a player would read.
    Story,
    /// An act of which a player is told nothing, or a print.
    Detail,
    /// What the take does.
    Input,
    Trouble,
    Ending,
}

/// An act and its narration are one line.
pub(super) fn transcript<'a>(happenings: impl Iterator<Item = &'a Happening>) -> Vec<DemoLine> {
    use HappeningKind::*;
    let mut happenings = happenings.filter(|it| !matches!(it.kind, Choice | Hold(_))).peekable();
    let mut lines = Vec::new();
    while let Some(happening) = happenings.next() {
        let Happening { tick, who, title, end, .. } = happening;
        let is_its_own = |it: &&Happening| {
            happening.kind == Act && (&it.kind, it.tick, &it.who) == (&Narration, *tick, who)
        };
        let signed = who.as_ref().map_or(title.clone(), |who| format!("{who}: {title}"));
        let (kind, text) = match (happenings.next_if(is_its_own), &happening.kind) {
            (Some(narration), _) => (DemoLineKind::Story, narration.title.clone()),
            (_, Narration) => (DemoLineKind::Story, title.clone()),
            (_, Cue) => (DemoLineKind::Input, format!("cue {title}")),
            (_, Input | Reload) => (DemoLineKind::Input, title.clone()),
            (_, Error | Refusal | Alert(_)) => (DemoLineKind::Trouble, signed),
            (_, Ending) => (DemoLineKind::Ending, format!("Ending: {title}")),
            _ => (DemoLineKind::Detail, signed),
        };
        let mishap = end.and_then(|(_, how)| match (how, kind) {
            (Closing::Failed, _) => Some("fails"),
            (Closing::Aborted, DemoLineKind::Story) => Some("cut short"),
            _ => None,
        });
        lines.push(DemoLine {
            tick: *tick,
            until: end.map_or(*tick, |it| it.0),
            kind,
            text,
            mishap,
        });
    }
    lines
}

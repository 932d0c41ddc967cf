//! What happened in a run, a line for each event.

use enabl::{
    Compliance, Directive, Event, EventKind, Feeling, Outcome, World, program::StableName,
};

/// The line that an event adds to a transcript, if it is one that an onlooker would notice.
pub fn transcribe(world: &World, event: &Event) -> Option<String> {
    let is_routine =
        matches!(event.kind, EventKind::ActEnded(_, Outcome::Succeeded) | EventKind::Chose(_));
    let what = describe(world, event, false).filter(|_| !is_routine)?;
    Some(format!("{:>5}  {what}\n", event.tick))
}

/// An event in one line. A transcript has no places, as any edit moves them.
pub(crate) fn describe(world: &World, event: &Event, with_places: bool) -> Option<String> {
    let (program, who) = (world.program(), world.name(event.who));
    let place =
        |span| if with_places { format!(" ({})", program.locate(span)) } else { String::new() };
    let line = match &event.kind {
        EventKind::Print(text) => format!("{who} printed {:?}", text.trim_end_matches('\n')),
        EventKind::Narration(text) if !text.is_empty() => format!("| {text}"),
        EventKind::ActStarted(call) => format!("{who} began {}", world.describe_act(call)),
        EventKind::ActEnded(call, Outcome::Succeeded) => {
            format!("{who} finished {}", world.describe_act(call))
        }
        EventKind::ActEnded(call, Outcome::Failed) => {
            format!("{who} failed {}", world.describe_act(call))
        }
        EventKind::ActAborted(call) => format!("{who} aborted {}", world.describe_act(call)),
        EventKind::Emotion(feeling) => format!("{who} felt {}", describe_feeling(world, feeling)),
        EventKind::Direction(it) => format!("{who}'s direction {}", describe_direction(it)),
        EventKind::Cue(cue, arguments) => {
            let arguments: Vec<_> = arguments.iter().map(|it| world.describe(it)).collect();
            format!("cue {}({})", program.cues[*cue].name, arguments.join(", "))
        }
        &EventKind::Chose(id) if program.is_declared(id) => {
            let behavior = &program.behaviors[id];
            let label = StableName::parse(&behavior.name).label();
            let label = label.map(|it| format!(":{it}")).unwrap_or_default();
            format!("{who} chose {}{label}{}", program.written_goal(id), place(behavior.span))
        }
        EventKind::Error(error) => {
            format!("{who} had an error{}: {}", place(error.span), error.message)
        }
        EventKind::Alert(alert) if with_places => {
            format!("alert {}{}: {}", alert.kind.name(), place(alert.span), alert.message)
        }
        EventKind::Alert(alert) => format!("{who} had the alert {}", alert.kind.name()),
        &EventKind::SceneBegan(scene) => format!("scene {}", program.scenes[scene].name),
        &EventKind::Ending(ending) => format!("ending {}", program.endings[ending].name),
        _ => return None,
    };
    Some(line.replace(char::is_control, " "))
}

/// `Anger 3.4 toward Bob`, `Hope 5.0 for settle`
pub fn describe_feeling(world: &World, it: &Feeling) -> String {
    let toward = it.toward.map(|it| format!(" toward {}", world.name(it))).unwrap_or_default();
    let goal = it.goal.as_ref().map(|it| format!(" for {it}")).unwrap_or_default();
    format!("{} {:.1}{toward}{goal}", it.name, it.intensity)
}

/// `fetch("wine") is under way`, `doze() is refused: it is out of character`
pub fn describe_direction(it: &Directive) -> String {
    let verb = if it.status == Compliance::Failed { "has" } else { "is" };
    let late = if it.is_late && it.status == Compliance::Done { ", late" } else { "" };
    let note = if it.note.is_empty() { String::new() } else { format!(": {}", it.note) };
    format!("{} {verb} {}{late}{note}", it.title, it.status.name().replace('_', " "))
}

//! What happened in a run, a line for each event.

use enabl::{
    Compliance, Directive, Event, EventKind, Feeling, Outcome, Program, Value, World,
    program::{BehaviorId, StableName},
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
            format!("cue {}", describe_call(world, &program.cues[*cue].name, arguments))
        }
        &EventKind::Chose(id) if program.is_declared(id) => {
            format!(
                "{who} chose {}{}",
                labelled_goal(program, id),
                place(program.behaviors[id].span)
            )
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
    let is_plain = line.bytes().all(|it| matches!(it, b' '..=b'~'));
    Some(if is_plain { line } else { line.replace(char::is_control, " ") })
}

/// `greet(Farid)`
pub(crate) fn describe_call(world: &World, name: &str, arguments: &[Value]) -> String {
    let arguments: Vec<_> = arguments.iter().map(|it| world.describe(it)).collect();
    format!("{name}({})", arguments.join(", "))
}

/// `answer`, or `answer:refuse` for a behavior with a label.
pub(crate) fn labelled_goal(program: &Program, id: BehaviorId) -> String {
    let label = StableName::parse(&program.behaviors[id].name).label().map(|it| format!(":{it}"));
    format!("{}{}", program.written_goal(id), label.unwrap_or_default())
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

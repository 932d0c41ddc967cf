//! The machine-readable forms of diagnostics and events.

use enabl::{
    ActCall, CharacterId, Event, EventKind, Outcome, Value, World,
    compiler::{Diagnostic, Severity, Source},
    program::{Span, StepId},
};
use enabl_lab::End;
use serde_json::{Map, Value as Json, json};

pub(crate) fn diagnostics(diagnostics: &[Diagnostic], sources: &[Source]) -> Vec<Json> {
    let describe = |diagnostic: &Diagnostic| {
        let (line, column) = diagnostic.position(sources);
        json!({
            "severity": if diagnostic.severity == Severity::Error { "error" } else { "warning" },
            "code": diagnostic.code,
            "message": diagnostic.message,
            "file": sources.get(diagnostic.span.file.0 as usize).map(|source| &source.path),
            "line": line,
            "column": column,
            "help": diagnostic.help,
        })
    };
    diagnostics.iter().map(describe).collect()
}

pub(crate) fn event(world: &World, event: &Event) -> Option<Json> {
    let ended = |call, outcome| merge(act(world, call), json!({ "outcome": outcome }));
    let (name, fields) = match &event.kind {
        EventKind::Print(text) => ("print", json!({ "text": text })),
        EventKind::Narration(text) => ("narration", json!({ "text": text })),
        EventKind::ActStarted(call) => {
            ("act", merge(merge(act(world, call), style(world, call)), voice(world, call)))
        }
        &EventKind::SceneBegan(scene) => {
            ("scene", json!({ "name": world.program().scenes[scene].name }))
        }
        EventKind::ActEnded(call, Outcome::Succeeded) => ("act_end", ended(call, "succeeded")),
        EventKind::ActEnded(call, Outcome::Failed) => ("act_end", ended(call, "failed")),
        EventKind::ActAborted(call) => ("act_end", ended(call, "aborted")),
        EventKind::Emotion(it) => {
            let toward = it.toward.map(|it| world.name(it));
            (
                "emotion",
                json!({ "type": it.name, "intensity": it.intensity, "toward": toward, "goal": it.goal }),
            )
        }
        EventKind::Direction(it) => (
            "direction",
            json!({ "goal": it.title, "status": it.status, "note": it.note, "late": it.is_late, "conflicts": it.conflicts }),
        ),
        EventKind::LateEnd(..) => ("late_end", json!({})),
        EventKind::Error(error) => {
            let details = json!({ "message": error.message, "stack": stack(world, &error.stack) });
            ("error", merge(place(world, error.span), details))
        }
        EventKind::Alert(alert) => {
            let head = merge(json!({ "kind": alert.kind.name() }), place(world, alert.span));
            ("alert", merge(head, json!({ "message": alert.message })))
        }
        _ => return None,
    };
    let mut head = json!({ "tick": event.tick, "event": name });
    if event.who != CharacterId::WORLD {
        head["who"] = world.name(event.who).into();
    }
    if let Some(module) = event.module.and_then(|it| world.program().modules.get(it)) {
        head["module"] = module.name.as_str().into();
    }
    Some(merge(head, fields))
}

pub(crate) fn end(world: &World, end: End, tick: u64) -> Json {
    let reason = match end {
        End::Ticks | End::GaveUp => json!({ "reason": "ticks" }),
        End::Waiting => json!({ "reason": "waiting" }),
        End::Finished => json!({ "reason": "finished" }),
        End::Ending(ending) => {
            json!({ "reason": "ending", "name": world.program().endings[ending].name })
        }
    };
    merge(json!({ "tick": tick, "event": "end" }), reason)
}

/// What a game needs to voice a `say`, as far as that is known.
fn voice(world: &World, call: &ActCall) -> Json {
    let Some(speech) = world.speech(call) else { return Json::Null };
    let line = speech.line.map(|id| json!({ "line_id": id, "language": speech.language }));
    let feeling = speech
        .feeling
        .map(|it| json!({ "feeling": { "type": it.name, "intensity": it.intensity } }));
    line.into_iter().chain(feeling).fold(json!({}), merge)
}

fn merge(mut object: Json, more: Json) -> Json {
    if let (Json::Object(object), Json::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

fn place(world: &World, span: Span) -> Json {
    let location = world.program().locate(span);
    json!({ "file": location.file, "line": location.line })
}

fn stack(world: &World, steps: &[StepId]) -> Json {
    let program = world.program();
    let describe = |&step: &StepId| {
        let step = &program.steps[step];
        let owner = program.frame_owner(step.behavior);
        let name = match program.goal_name(owner).contains(' ') {
            true => program.behavior_title(owner),
            false => program.behaviors[step.behavior].name.clone(),
        };
        merge(json!({ "behavior": name }), place(world, step.span))
    };
    steps.iter().map(describe).collect()
}

fn act(world: &World, call: &ActCall) -> Json {
    let arguments: Json = call.arguments.iter().map(|it| value(world, it)).collect();
    json!({ "name": world.act_name(call), "args": arguments })
}

/// Each key is left out if it would be empty.
fn style(world: &World, call: &ActCall) -> Json {
    let mut style = json!({});
    let adverbs = world.adverbs(call.handle);
    if !adverbs.is_empty() {
        style["adverbs"] = adverbs.iter().map(|it| &**it).collect();
    }
    for (name, level) in world.parameters(call.handle.who()) {
        style["parameters"][&*name] = level.into();
    }
    style
}

fn value(world: &World, it: &Value) -> Json {
    match it {
        Value::Null => Json::Null,
        &Value::Bool(truth) => truth.into(),
        &Value::Int(integer) => integer.into(),
        // By way of its text, so that 0.1f does not become 0.10000000149.
        Value::Float(real) if real.is_finite() => {
            real.to_string().parse::<f64>().map_or(Json::Null, Json::from)
        }
        &Value::Double(real) if real.is_finite() => real.into(),
        Value::Text(text) => (**text).into(),
        Value::List(items) => items.iter().map(|item| value(world, item)).collect(),
        Value::Fact(class, values) => {
            let class = &world.program().classes[*class];
            let fields = class.fields.iter().zip(values.iter());
            let fields: Map<_, _> =
                fields.map(|(field, it)| (field.name.clone(), value(world, it))).collect();
            json!({ "type": class.written_name(), "fields": fields })
        }
        other => world.describe(other).into(),
    }
}

//! Carries the events that are pending at a reload into the new program.

use enabl_program::{ActId, ClassId, ClassKind, Namespace, Program};

use super::{
    migrate::ordinal_once_named,
    names::act_signature,
    resolve::{act_once_named, class_once_named},
};
use crate::{ActCall, EventKind, Value};

/// The same event in the ids of the new program. An act's always has a counterpart, so that each
/// still ends once; one that points into the old text or its behaviors never has.
pub(crate) fn translate(event: &EventKind, old: &Program, new: &Program) -> Option<EventKind> {
    let versions = Versions { old, new };
    Some(match event {
        EventKind::Print(_)
        | EventKind::Narration(_)
        | EventKind::Emotion(_)
        | EventKind::Direction(_) => event.clone(),
        EventKind::ActStarted(call) => EventKind::ActStarted(versions.call(call)),
        EventKind::ActEnded(call, outcome) => EventKind::ActEnded(versions.call(call), *outcome),
        EventKind::ActAborted(call) => EventKind::ActAborted(versions.call(call)),
        EventKind::FactChanged(class) => EventKind::FactChanged(versions.class(*class)?),
        EventKind::Cue(cue, arguments) => {
            let name = new.current_name(Namespace::Cues, &old.cues[*cue].name);
            let cue = new.cues.find(|it| it.name == name)?;
            EventKind::Cue(cue, versions.values(arguments))
        }
        EventKind::Ending(ending) => {
            let name = new.current_name(Namespace::Endings, &old.endings[*ending].name);
            EventKind::Ending(new.endings.find(|it| it.name == name)?)
        }
        EventKind::SceneBegan(scene) => {
            let name = new.current_name(Namespace::Scenes, &old.scenes[*scene].name);
            EventKind::SceneBegan(new.scenes.find(|it| it.name == name)?)
        }
        _ => return None,
    })
}

struct Versions<'a> {
    old: &'a Program,
    new: &'a Program,
}

impl Versions<'_> {
    fn call(&self, call: &ActCall) -> ActCall {
        let known = self.old.acts.get(call.act).map(|_| act_signature(self.old, call.act));
        let act = known.and_then(|it| act_once_named(self.new, &it)).unwrap_or(ActId::GONE);
        ActCall { handle: call.handle, act, arguments: self.values(&call.arguments) }
    }

    fn class(&self, class: ClassId) -> Option<ClassId> {
        class_once_named(self.new, &self.old.classes.get(class)?.name)
    }

    fn values<C: FromIterator<Value>>(&self, values: &[Value]) -> C {
        values.iter().map(|it| self.value(it).unwrap_or(Value::Null)).collect()
    }

    fn value(&self, value: &Value) -> Option<Value> {
        Some(match *value {
            Value::Enum(old, ordinal) => {
                let class = self.class(old)?;
                let ClassKind::Enum(constants) = &self.old.classes[old].kind else { return None };
                Value::Enum(
                    class,
                    ordinal_once_named(self.new, class, constants.get(usize::from(ordinal))?)?,
                )
            }
            Value::Host(class, handle) => Value::Host(self.class(class)?, handle),
            Value::Fact(old, ref values) => {
                let class = self.class(old)?;
                let field = |name: &str| {
                    let mut fields = self.old.classes[old].fields.iter().zip(values.iter());
                    let is_source =
                        |old: &str| self.new.current_name(Namespace::Members(class), old) == name;
                    self.value(fields.find(|(it, _)| is_source(&it.name))?.1)
                };
                let fields = self.new.classes[class].fields.iter();
                Value::Fact(
                    class,
                    fields.map(|it| field(&it.name).unwrap_or(Value::Null)).collect(),
                )
            }
            Value::List(ref items) => Value::List(self.values(items)),
            _ => value.clone(),
        })
    }
}

//! Looking into a run that has stopped.

use std::sync::Arc;

use enabl::{
    CharacterId, Contents, Inspector, Item, NodeNumber, Reply, StackFrame, Verdict, World,
    compiler::Vantage, program::Span,
};

use super::{Place, probes::Probes};
use crate::{Edition, why::describe_miss};

/// The world where the debugger has stopped. It is a copy, so nothing here changes the run.
#[derive(Debug)]
pub struct Pause<'a> {
    pub(super) frozen: &'a mut Frozen,
    pub(super) probes: &'a mut Probes,
}

#[derive(Debug)]
pub(super) struct Frozen {
    pub(super) inspector: Inspector,
    pub(super) edition: Arc<Edition>,
    pub(super) focus: Option<Focus>,
}

/// The step that a stop is about.
#[derive(Debug, Clone, Copy)]
pub(super) struct Focus {
    pub(super) who: CharacterId,
    pub(super) node: Option<NodeNumber>,
    /// The place of an error, which is finer than its step's.
    pub(super) span: Option<Span>,
}

/// A heading among the variables.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scope {
    /// The heading.
    pub name: String,
    /// What is under it.
    pub contents: Contents,
}

/// The result of a test or an expression.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evaluation {
    /// The value. For a test, `true` with what it binds, or `false` with the clause that fails.
    pub text: String,
    /// The name of its type.
    pub ty: String,
    /// What is inside the value.
    pub contents: Option<Contents>,
    /// What the test binds.
    pub bindings: Vec<Item>,
}

impl Pause<'_> {
    /// The world.
    pub fn world(&self) -> &World {
        self.frozen.inspector.world()
    }

    /// A span of the edition that is running.
    pub fn place(&self, span: Span) -> Place {
        Place { edition: Arc::clone(&self.frozen.edition), span }
    }

    /// A character's behaviors, from its current step up to its root.
    pub fn stack(&mut self, who: CharacterId) -> Vec<StackFrame> {
        let focus = self.frozen.focus.filter(|it| it.who == who);
        let mut stack = self.frozen.inspector.stack(who, focus.and_then(|it| it.node));
        if let (Some(top), Some(span)) = (stack.first_mut(), focus.and_then(|it| it.span)) {
            top.span = span;
        }
        stack
    }

    /// All that can be seen from a frame, nearest first.
    pub fn scopes(&mut self, frame: &StackFrame) -> Vec<Scope> {
        let (name, inspector) =
            (self.world().name(frame.who).to_owned(), &mut self.frozen.inspector);
        let (who, is_character) = (frame.who, frame.who != CharacterId::WORLD);
        let own = [
            ("Behavior".to_owned(), Some(frame.variables)),
            (name.clone(), inspector.variables(who).ok()),
            (format!("{name}'s memory"), inspector.memory(who).ok()),
            (format!("{name}'s tree"), inspector.tree(who)),
        ];
        let shared = [
            ("World".to_owned(), inspector.variables(CharacterId::WORLD).ok()),
            ("World's memory".to_owned(), inspector.memory(CharacterId::WORLD).ok()),
        ];
        let all = own.into_iter().filter(|_| is_character).chain(shared);
        all.filter_map(|(name, contents)| Some(Scope { name, contents: contents? })).collect()
    }

    /// Up to `count` items from `start` on. A waiting step's value ends in what it waits for.
    pub fn items(
        &mut self,
        contents: Contents,
        start: usize,
        count: usize,
    ) -> Result<Vec<Item>, String> {
        let mut items =
            self.frozen.inspector.items(contents, start, count).map_err(|it| it.to_string())?;
        for item in &mut items {
            if let Some(verdict) = &item.verdict {
                let place = self.place(verdict.clause.span);
                let text = place.source().map_or("", |it| &it.text);
                item.value = format!("{}: {}", item.value, explain(verdict, text));
            }
        }
        Ok(items)
    }

    /// Evaluates a test or an expression in a frame, or else in the world. `Err` says why it has no
    /// result.
    pub fn evaluate(
        &mut self,
        frame: Option<&StackFrame>,
        text: &str,
    ) -> Result<Evaluation, String> {
        if !Arc::ptr_eq(&self.frozen.edition, &self.probes.edition) {
            return Err("nothing can be evaluated before the take's last reload".to_owned());
        }
        let probe = self
            .probes
            .compile(frame.map_or(Vantage::World, |it| Vantage::Behavior(it.scope)), text)?;
        let reply = self.frozen.inspector.ask(&probe, frame.map(|it| (it.who, it.node)));
        let verdict = |text, bindings| Evaluation {
            text,
            ty: "boolean".to_owned(),
            contents: None,
            bindings,
        };
        match reply.map_err(|it| it.to_string())? {
            Reply::Value(Item { value, ty, contents, .. }) => {
                Ok(Evaluation { text: value, ty, contents, bindings: Vec::new() })
            }
            Reply::Holds(bindings) if bindings.is_empty() => {
                Ok(verdict("true".to_owned(), bindings))
            }
            Reply::Holds(bindings) => {
                let bound: Vec<_> =
                    bindings.iter().map(|it| format!("{} = {}", it.name, it.value)).collect();
                Ok(verdict(format!("true: {}", bound.join(", ")), bindings))
            }
            Reply::Fails(None) => Ok(verdict("false".to_owned(), Vec::new())),
            Reply::Fails(Some(it)) => {
                Ok(verdict(format!("false: {}", explain(&it, &probe.text)), Vec::new()))
            }
            Reply::Error(message) => Err(message),
        }
    }
}

/// The clause of this text that fails, and why, on one line.
fn explain(verdict: &Verdict, text: &str) -> String {
    if let enabl::Miss::Early(tick) = verdict.miss {
        return format!("until tick {tick}");
    }
    let span = verdict.clause.span;
    let clause = text.get(span.start as usize..span.end as usize).unwrap_or("the test");
    let sentences = format!("`{clause}` fails. {}", describe_miss(verdict));
    sentences.split_whitespace().collect::<Vec<_>>().join(" ")
}

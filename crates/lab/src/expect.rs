//! What a take expects, and how far a run has met it.

mod judge;
mod lookout;

use std::sync::Arc;

use enabl::{
    AlertKind, CharacterId, Program,
    compiler::{self, Query, Severity},
    program::{ConditionId, EntityId, Namespace},
};
use enabl_syntax::{
    TextRange,
    take::{self as syntax, ActPhase, Call, EventPattern, Quantifier, Window},
};

pub(crate) use self::judge::Judge;
pub use self::lookout::Lookout;
use crate::{
    Take,
    bind::Binder,
    mistake::{Checked, Mistake},
    take::Placed,
};

#[derive(Debug, Default)]
pub(crate) struct Expectations {
    pub(crate) all: Vec<Expectation>,
    /// The line that asks for a stored transcript.
    pub(crate) transcript: Option<TextRange>,
    /// The program with the conditions of `holds` added to it, and those in order.
    queries: Option<(Arc<Program>, Vec<ConditionId>)>,
}

#[derive(Debug)]
pub(crate) struct Expectation {
    range: TextRange,
    quantifier: Quantifier,
    /// They must happen in this order.
    patterns: Vec<Pattern>,
    window: Window,
}

#[derive(Debug)]
struct Pattern {
    range: TextRange,
    who: Option<CharacterId>,
    event: Happening,
    /// The full name of the module that it must come from.
    module: Option<String>,
}

/// It goes by names, as a reload changes ids.
#[derive(Debug)]
enum Happening {
    Act(String, Call, ActPhase),
    /// One of the behaviors with these stable names.
    Choose(Vec<String>),
    Feel(String),
    Direction(Option<String>),
    Print(String),
    /// Any alert or error, or one of this kind.
    Alert(Option<String>),
    Ending(Option<String>),
    /// The query at this position.
    Holds(usize),
}

impl Expectation {
    /// Whether it speaks of one event, at any time.
    fn is_total(&self) -> bool {
        self.patterns.len() == 1 && self.window == Window::Ticks(0, None)
    }
}

impl Expectations {
    pub(crate) fn bind(
        take: &Take,
        binder: &Binder<'_>,
        written: Vec<Placed<syntax::Expectation>>,
        mistakes: &mut Vec<Mistake>,
    ) -> Self {
        let (mut expectations, mut conditions) = (Self::default(), Vec::new());
        for Placed { range, it } in written {
            let syntax::Expectation::Events(quantifier, patterns, window) = it else {
                expectations.transcript = Some(range);
                continue;
            };
            match patterns.into_iter().map(|it| bind(binder, it, &mut conditions)).collect() {
                Ok(patterns) => {
                    expectations.all.push(Expectation { range, quantifier, patterns, window })
                }
                Err(mistake) => mistakes.push(mistake),
            }
        }
        if !conditions.is_empty() {
            expectations.queries = compile(take, &conditions, mistakes);
        }
        expectations
    }

    /// The last tick that any of them names.
    pub(crate) fn last_tick(&self) -> Option<u64> {
        let named = self.all.iter().filter_map(|it| match it.window {
            Window::Ticks(first, last) => Some(last.unwrap_or(first)),
            Window::End => None,
        });
        named.max()
    }

    fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.all.iter().flat_map(|it| &it.patterns)
    }

    pub(crate) fn has_conditions(&self) -> bool {
        self.queries.is_some()
    }

    pub(crate) fn needs_trace(&self) -> bool {
        self.patterns().any(|it| matches!(it.event, Happening::Choose(_)))
    }

    /// Whether the take itself forbids all alerts of this kind.
    pub(crate) fn forbids(&self, kind: &str) -> bool {
        let total = self.all.iter().filter(|it| it.quantifier != Quantifier::Once && it.is_total());
        total.map(|it| &it.patterns[0]).any(|it| match &it.event {
            Happening::Alert(named) => {
                it.who.is_none()
                    && it.module.is_none()
                    && named.as_deref().is_none_or(|it| it == kind)
            }
            _ => false,
        })
    }

    /// A warning for each mention of the alert that only a watched behavior raises.
    pub(crate) fn unwatched(&self) -> impl Iterator<Item = Mistake> {
        let interrupted = AlertKind::Interrupted.name();
        let names_it = move |it: &&Pattern| matches!(&it.event, Happening::Alert(Some(it)) if it == interrupted);
        self.patterns().filter(names_it).map(|it| {
            let message = "this alert cannot be raised, as the take watches no behavior";
            let mut warning = Mistake::new("unwatched", it.range, message)
                .help("name the behavior in a line such as `watch answer:refuse`");
            warning.0.severity = Severity::Warning;
            warning
        })
    }
}

fn bind(
    binder: &Binder<'_>,
    pattern: syntax::Pattern,
    conditions: &mut Vec<(EntityId, TextRange)>,
) -> Checked<Pattern> {
    let program = binder.program;
    let who = pattern.who.as_ref().map(|it| binder.owner(it)).transpose()?;
    let known = |kind, name: Option<syntax::Name>, names: Vec<&str>| match name {
        Some(name) if !names.contains(&name.text.as_str()) => {
            Err(Mistake::unknown(kind, &name, names))
        }
        name => Ok(name.map(|it| it.text)),
    };
    let event = match pattern.event {
        EventPattern::Act(call, phase) => {
            let (name, overloads) = binder.act(&call.name)?;
            let overloads: Vec<_> =
                overloads.iter().map(|&it| program.acts[it].parameters.clone()).collect();
            binder.check_pattern(&call, &overloads)?;
            Happening::Act(name.to_owned(), call, phase)
        }
        EventPattern::Choose(name) => {
            let behaviors = binder.behaviors(who, &name)?.into_iter();
            Happening::Choose(behaviors.map(|it| program.behaviors[it].name.clone()).collect())
        }
        EventPattern::Feel(name) => {
            let emotions = program.emotions().map(|it| it.1).collect();
            Happening::Feel(known("emotion", Some(name), emotions)?.unwrap_or_default())
        }
        EventPattern::Direction(status) => {
            let all = enabl::Compliance::ALL[1..].iter().map(|it| it.name());
            Happening::Direction(known("status of a direction", status, all.collect())?)
        }
        EventPattern::Print(text) => Happening::Print(text),
        EventPattern::Alert(kind) => {
            let kinds = AlertKind::ALL.iter().map(|it| it.name()).chain(["error"]);
            Happening::Alert(known("kind of alert", kind, kinds.collect())?)
        }
        EventPattern::Ending(_) if pattern.who.is_some() => {
            return Err(Mistake::new(
                "misplaced",
                pattern.range,
                "an ending is the scene's, not a character's",
            ));
        }
        EventPattern::Ending(name) => {
            let name = name.map(|it| syntax::Name {
                text: program.current_name(Namespace::Endings, &it.text).to_owned(),
                ..it
            });
            let endings = program.endings.values().map(|it| it.name.as_str());
            Happening::Ending(known("ending", name, endings.collect())?)
        }
        EventPattern::Holds(range) => {
            conditions.push((binder.roster.entity(who.unwrap_or(CharacterId::WORLD)), range));
            Happening::Holds(conditions.len() - 1)
        }
    };
    let module = pattern.module.map(|it| binder.module(&it)).transpose()?;
    let module = module.map(|it| program.modules[it].name.clone());
    Ok(Pattern { range: pattern.range, who, event, module })
}

fn compile(
    take: &Take,
    conditions: &[(EntityId, TextRange)],
    mistakes: &mut Vec<Mistake>,
) -> Option<(Arc<Program>, Vec<ConditionId>)> {
    let edition = take.edition();
    let query = |&(entity, range): &(EntityId, TextRange)| Query {
        entity: edition
            .program
            .entities
            .get(entity)
            .filter(|_| entity != EntityId::WORLD)
            .map(|it| it.name.clone()),
        text: take.text(range).to_owned(),
    };
    let queries: Vec<_> = conditions.iter().map(query).collect();
    match compiler::compile_queries(&edition.sources, &queries) {
        Ok(queries) => Some((Arc::new(queries.program), queries.conditions)),
        Err(diagnostics) => {
            for (position, mut diagnostic) in diagnostics {
                let start = conditions.get(position).map_or(0, |it| it.1.start().into());
                diagnostic.span.start += start;
                diagnostic.span.end += start;
                mistakes.push(Mistake(Box::new(diagnostic)));
            }
            None
        }
    }
}

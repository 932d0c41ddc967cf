//! Shows run-time errors and alerts on standard error, each place once.

use std::collections::{BTreeMap, BTreeSet};

use annotate_snippets::{AnnotationKind, Group, Level, Snippet};
use enabl::{
    AlertKind, CharacterId, Event, EventKind, RunError, World,
    program::{Span, StepId, StepKind},
};
use enabl_lab::Replay;

use crate::failure::{count, tell, tell_group};

const MOST_INTERRUPTIONS: usize = 100;

#[derive(Default)]
pub(crate) struct Problems {
    /// How often each kind of problem has come up again at each place.
    repeats: BTreeMap<(Span, String, &'static str), usize>,
    /// An interruption is news as long as it has another cause.
    interruptions: BTreeSet<String>,
}

impl Problems {
    /// Shows the event if it is a problem, and a new one.
    pub(crate) fn hear(&mut self, replay: &Replay, event: &Event) {
        let world = replay.world();
        let (kind, span, stack) = match &event.kind {
            EventKind::Error(error) => ("error", error.span, &error.stack),
            EventKind::Alert(alert) => (alert.kind.name(), alert.span, &alert.stack),
            _ => return,
        };
        let is_news = matches!(&event.kind, EventKind::Alert(it) if it.kind == AlertKind::Interrupted
            && self.interruptions.len() < MOST_INTERRUPTIONS
            && self.interruptions.insert(it.message.clone()));
        let key = (span, world.program().locate(span).to_string(), kind);
        let is_first = !self.repeats.contains_key(&key);
        let repeats = self.repeats.entry(key).or_default();
        if !is_first && !is_news {
            *repeats += 1;
            return;
        }
        let who = world.name(event.who);
        let title = match &event.kind {
            EventKind::Error(error) => Level::ERROR.primary_title(error.message.clone()),
            EventKind::Alert(alert) => {
                Level::WARNING.with_name("alert").primary_title(alert.message.clone()).id(kind)
            }
            _ => return,
        };
        let mut group = Group::with_title(title);
        let source = replay.edition().sources.get(span.file.0 as usize);
        if let Some(source) =
            source.filter(|it| it.text.get(span.start as usize..span.end as usize).is_some())
        {
            // A whole behavior or mental act would bury the message, so its first line stands for it.
            let (start, end) = (span.start as usize, span.end as usize);
            let end =
                source.text[start..end].find(['\r', '\n']).map_or(end, |length| start + length);
            let label = match event.who {
                CharacterId::WORLD => format!("at tick {}", event.tick),
                _ => format!("{who}, at tick {}", event.tick),
            };
            let mark = AnnotationKind::Primary.span(start..end).label(label);
            group =
                group.element(Snippet::source(&source.text).path(&source.path).annotation(mark));
        } else {
            let place = world.program().locate(span);
            group = group
                .element(Level::NOTE.message(format!("{who}, at {place} at tick {}", event.tick)));
        }
        if !stack.is_empty() {
            group = group.element(Level::NOTE.message(describe_stack(world, stack)));
        }
        tell_group(group);
        tell("");
    }

    pub(crate) fn sum_up(&self) {
        for ((_, place, kind), &repeats) in self.repeats.iter().filter(|&(_, &repeats)| repeats > 0)
        {
            tell(format!("The {kind} at {place} came up {}.", count(repeats, "more time")));
        }
    }
}

fn describe_stack(world: &World, stack: &[StepId]) -> String {
    let program = world.program();
    let describe = |same: &[StepId]| {
        let step = &program.steps[same[0]];
        let owner = program.frame_owner(step.behavior);
        let name = match program.family(owner) {
            _ if program.goal_name(owner).contains(' ') => program.behavior_title(owner),
            signature => signature.to_owned(),
        };
        let again = if same.len() > 1 { ", again and again" } else { "" };
        format!("in {name} at {}{again}", program.locate(step.span))
    };
    // A step in a block says more than the block's own step, which is in the same behavior.
    let is_block = |&step: &StepId| {
        let kind = &program.steps[step].kind;
        kind.goal().is_none() && !matches!(kind, StepKind::Perform { .. })
    };
    let steps: Vec<_> =
        stack[..1].iter().chain(stack[1..].iter().filter(|it| !is_block(it))).copied().collect();
    let mut lines: Vec<_> = steps.chunk_by(|a, b| a == b).map(describe).collect();
    // A step has one more around it for each `instead of` that has passed it by.
    lines.dedup();
    lines.extend((stack.len() == RunError::STACK_LIMIT).then(|| "…".to_owned()));
    lines.join("\n")
}

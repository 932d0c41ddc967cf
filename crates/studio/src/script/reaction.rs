//! How a character would take an event: the scene is played from its start with the event in place
//! of its first beat, and again with nothing there.

use std::collections::BTreeSet;

use enabl::{EventKind, Project, compiler::Source};
use enabl_lab::{Edition, Options, Replay, Take};
use enabl_syntax::ast::{self, AstNode};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::compile;
use crate::{
    project::ProjectService,
    stage::first_mistake,
    wire::{Answer, Job, Routes},
};

const TRIAL: &str = "the event on trial";
const CONTROL: &str = "no event on trial";

/// For how long it is watched.
const WATCH_MS: u32 = 3000;

#[derive(Deserialize, TS)]
struct TryEvent {
    scene: String,
    who: String,
    /// As in a script's square brackets.
    event: String,
}

#[derive(Default, Serialize, TS)]
struct Reaction {
    feelings: Vec<Felt>,
    mood: f64,
    /// What it begins to do that it would not have done otherwise.
    acts: Vec<String>,
}

#[derive(Serialize, TS)]
struct Felt {
    name: String,
    intensity: f64,
    valence: i32,
    toward: Option<String>,
}

pub(super) fn routes(routes: &mut Routes<'_, ProjectService>) {
    routes.later(try_event);
}

fn try_event(
    service: &mut ProjectService,
    TryEvent { scene, who, event }: TryEvent,
) -> Answer<Job<Reaction>> {
    let project = service.project()?;
    Ok(Box::new(move || {
        let edition = compile(with_trial(project, &scene, &event.replace(['\n', '\r'], " ")))?;
        let [trial, control] = [TRIAL, CONTROL].map(|beat| watch(&edition, &scene, &who, beat));
        let (mut reaction, usual) = (trial?, BTreeSet::from_iter(control?.acts));
        reaction.acts.retain(|it| !usual.contains(it));
        reaction.feelings.sort_by(|a, b| b.intensity.total_cmp(&a.intensity));
        Ok(reaction)
    }))
}

fn with_trial(mut project: Project, scene: &str, event: &str) -> Project {
    let beats = format!(
        "\n== {TRIAL} ==\n[{event}]\n[wait 3600 seconds]\n== {CONTROL} ==\n[wait 3600 seconds]\n"
    );
    let has_script = |source: &&mut Source| {
        let script =
            enabl_syntax::parse(&source.text).syntax().children().find_map(ast::Script::cast);
        script.and_then(|it| it.name()).is_some_and(|it| it.text() == scene)
    };
    match project.sources.iter_mut().find(has_script) {
        Some(source) => source.text.push_str(&beats),
        None => project
            .sources
            .push(Source { path: "trial.abl".to_owned(), text: format!("script {scene}:{beats}") }),
    }
    project
}

fn watch(
    edition: &std::sync::Arc<Edition>,
    scene: &str,
    who: &str,
    beat: &str,
) -> Answer<Reaction> {
    let take = Take::parse(edition, &format!("scene {scene}\nset drama.next = \"{beat}\""))
        .map_err(|it| first_mistake(&it))?;
    let mut replay = Replay::start(&take, &Options::default())?;
    let (who, mut reaction) = (replay.world().character(who)?, Reaction::default());
    for tick in 0..WATCH_MS.div_ceil(replay.world().settings().tick_ms.get()) {
        replay.tick();
        let world = replay.world();
        for event in replay.events().iter().filter(|it| it.who == who) {
            match &event.kind {
                EventKind::Emotion(it) => reaction.feelings.push(Felt {
                    name: it.name.clone(),
                    intensity: it.intensity,
                    valence: it.valence,
                    toward: it.toward.map(|it| world.name(it).to_owned()),
                }),
                EventKind::ActStarted(call) => reaction.acts.push(world.describe_act(call)),
                _ => {}
            }
        }
        if tick == 0 {
            reaction.mood = world.mood(who).unwrap_or_default();
        }
    }
    Ok(reaction)
}

//! The news of the instances that does not change from tick to tick.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;

use super::{
    CompareService,
    flags::InstanceFlag,
    instances::Instance,
    pins::LATEST,
    playback::InstanceEnding,
    recipe::{InstanceSettings, InstanceTake, STAGED},
};
use crate::{fields::Control, wire::Routes};

#[derive(Serialize, TS)]
struct CompareBoard {
    instances: Vec<InstanceCard>,
    baseline: u32,
    /// The names of the pinned versions of the code.
    pins: Vec<String>,
    /// When it changes, `RefreshInstances` may have something to do.
    edits: u64,
    /// Whether the code has errors, so that the latest is the last that had none.
    has_errors: bool,
}

#[derive(Serialize, TS)]
struct InstanceCard {
    id: u32,
    /// It changes when the instance is restarted, and is null if it cannot start.
    run: Option<u32>,
    /// What sets it apart from the others.
    title: String,
    settings: InstanceSettings,
    seed: Option<String>,
    /// Those of the whole run, as far as that is known.
    flags: Vec<InstanceFlag>,
    ending: Option<InstanceEnding>,
    /// Whether it has been held to `expect` lines of its take.
    is_tested: bool,
    /// Whether all has been found out about its own run.
    is_appraised: bool,
    /// Whether it has been set against the baseline.
    is_contrasted: bool,
    /// The tick in which it first decides otherwise than the baseline.
    parts_at: Option<u64>,
}

pub(super) fn routes(routes: &mut Routes<'_, CompareService>) {
    routes.news::<CompareBoard>();
}

impl CompareService {
    pub(super) fn publish(&mut self) {
        let mut is_stale = std::mem::take(&mut self.is_board_stale);
        self.runs_mut().for_each(|it| is_stale |= std::mem::take(&mut it.playback.has_news));
        if is_stale {
            let cards = self.instances.iter().zip(titles(&self.instances));
            self.links.news.publish(&CompareBoard {
                instances: cards.map(|(it, title)| InstanceCard::new(it, title)).collect(),
                baseline: self.baseline,
                pins: self.pins.names(),
                edits: self.edits,
                has_errors: self.build.as_ref().is_some_and(|it| it.edition.is_err()),
            });
        }
        self.links.news.publish(&self.lockstep());
    }
}

impl InstanceCard {
    fn new(instance: &Instance, title: String) -> Self {
        let run = instance.run.as_ref().ok();
        let tested = run.and_then(|it| it.findings.unmet.answer());
        let unmet = tested.and_then(|it| it.as_ref().ok()?.as_ref());
        let divergence = run.and_then(|it| it.findings.divergence.answer());
        let flags = match &instance.run {
            Ok(run) => {
                run.playback.flags.0.iter().chain(unmet.into_iter().flatten()).cloned().collect()
            }
            Err(refusal) => vec![InstanceFlag::no_start(&refusal.0)],
        };
        Self {
            id: instance.id,
            run: run.map(|it| it.recipe.id),
            title,
            settings: instance.settings.clone(),
            seed: instance.seed(),
            flags,
            ending: run.and_then(|it| it.playback.ending.clone()),
            is_tested: unmet.is_some(),
            is_appraised: run.is_none() || tested.is_some(),
            is_contrasted: divergence.is_some(),
            parts_at: divergence.and_then(|it| it.as_ref().ok()?.tick()),
        }
    }
}

/// For each instance, the settings in which they are not all alike, or else its take.
fn titles(instances: &[Instance]) -> Vec<String> {
    let column = |label: &dyn Fn(&Instance) -> Option<String>| -> Vec<_> {
        instances.iter().map(label).collect()
    };
    let tweaks: BTreeSet<_> = instances.iter().flat_map(|it| it.settings.tweaks.keys()).collect();
    let mut columns: Vec<_> =
        tweaks.iter().map(|name| column(&|it| it.tweak_label(name))).collect();
    columns.push(column(&|it| Some(it.take_label())));
    columns.push(column(&|it| Some(it.settings.code.as_deref().unwrap_or(LATEST).to_owned())));
    if instances.iter().any(|it| it.settings.seed.is_some()) {
        columns.push(column(&|it| Some(format!("seed {}", it.seed()?))));
    }
    columns.retain(|labels| labels.iter().any(|it| *it != labels[0]));
    let title = |(at, instance): (usize, &Instance)| {
        let labels: Vec<_> = columns.iter().filter_map(|it| it[at].as_deref()).collect();
        if labels.is_empty() { instance.take_label() } else { labels.join(" · ") }
    };
    instances.iter().enumerate().map(title).collect()
}

impl Instance {
    fn seed(&self) -> Option<String> {
        let world = self.run.as_ref().ok().map(|it| it.playback.live.world());
        world.map(|it| it.settings().seed.to_string()).or_else(|| self.settings.seed.clone())
    }

    fn take_label(&self) -> String {
        match &self.settings.take {
            InstanceTake::None => "No take",
            InstanceTake::Stage => STAGED,
            InstanceTake::File { path } => {
                path.trim_start_matches("takes/").trim_end_matches(".take")
            }
        }
        .to_owned()
    }

    fn tweak_label(&self, name: &str) -> Option<String> {
        let field = self.run.iter().flat_map(|it| &it.tweaks).find(|it| it.name == name);
        let value = field.map(|it| &it.value).or(self.settings.tweaks.get(name))?;
        let value = match field.map(|it| &it.control) {
            Some(Control::Text) => format!("{value:?}"),
            // A take has a constant after the name of its enum.
            Some(Control::Choice { .. }) => value.rsplit('.').next()?.to_owned(),
            _ => value.clone(),
        };
        Some(format!("{} = {value}", super::variations::tweak_title(name)))
    }
}

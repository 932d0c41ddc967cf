//! From what the author has picked for an instance to all that decides its run.

use std::{collections::BTreeMap, sync::Arc};

use enabl::{Moment, World, compiler::Source};
use enabl_lab::{
    Edition, Options, Take,
    live::{Live, Script},
};
use enabl_syntax::take::{self as syntax, Input, Statement, Step};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::CompareService;
use crate::{
    fields::{Control, Field},
    stage::{first_mistake, read_seed},
    wire::{Answer, Refusal},
};

/// How far a run is followed past its take's last line. It outlasts the default patience, so that
/// a hang comes to light.
pub(super) const HORIZON_TICKS: u64 = 900;

/// What the stage's run is called in messages.
pub(super) const STAGED: &str = "The stage's run";

/// What the author has picked for an instance. What is null or left out comes from the take or
/// the project.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub(super) struct InstanceSettings {
    pub(super) take: InstanceTake,
    pub(super) seed: Option<String>,
    /// The name of a pinned version, or null for the latest code.
    pub(super) code: Option<String>,
    /// From a tweak's name to its value, both as in a `Field`.
    pub(super) tweaks: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind")]
pub(super) enum InstanceTake {
    None,
    File {
        path: String,
    },
    /// The run that `CaptureStage` last wrote down.
    Stage,
}

/// The texts that some settings stand for at present.
#[derive(Clone)]
pub(super) struct Ingredients {
    edition: Arc<Edition>,
    take: Source,
}

/// All that decides an instance's run.
pub(super) struct Recipe {
    /// Tells it from every other, also from the same instance's earlier ones.
    pub(super) id: u32,
    pub(super) script: Script,
    /// What makes the script's take play as the script does.
    pub(super) options: Options,
    /// How many ticks of it are looked at before they are played.
    pub(super) horizon: u64,
}

impl InstanceSettings {
    pub(super) fn seed(&self) -> Answer<Option<u64>> {
        read_seed(self.seed.as_deref())
    }
}

impl PartialEq for Ingredients {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.edition, &other.edition) && self.take.text == other.take.text
    }
}

impl CompareService {
    pub(super) fn gather(&self, settings: &InstanceSettings) -> Answer<Ingredients> {
        let edition = Arc::clone(self.pins.edition(settings.code.as_deref())?);
        let (path, text) = match &settings.take {
            InstanceTake::None => Default::default(),
            InstanceTake::File { path } => {
                let wanted = path.clone();
                (path.clone(), self.links.project.ask(move |project| project.read(&wanted))??)
            }
            InstanceTake::Stage => {
                let missing = || Refusal::new("the stage's run has not been captured");
                (STAGED.to_owned(), self.staged.clone().ok_or_else(missing)?)
            }
        };
        Ok(Ingredients { edition, take: Source { path, text } })
    }
}

impl Ingredients {
    /// The run before its first tick, with none of the instance's own tweaks.
    pub(super) fn start_plain(&self, seed: Option<u64>) -> Answer<Live> {
        let take = match self.take.path.is_empty() {
            true => Take::blank(&self.edition),
            false => {
                Take::load(&self.edition, self.take.clone()).map_err(|it| first_mistake(&it))?
            }
        };
        Ok(Live::new(Script::new(take, Options { seed, ..Options::default() }))?)
    }

    /// The run before its first tick, and its recipe.
    pub(super) fn start(&self, settings: &InstanceSettings, id: u32) -> Answer<(Live, Recipe)> {
        let (seed, is_staged) = (settings.seed()?, settings.take == InstanceTake::Stage);
        let mut live = self.start_plain(seed)?;
        if is_staged && !settings.tweaks.is_empty() {
            let names: Vec<_> =
                settings.tweaks.keys().map(|it| live.world().spell_tweak(it)).collect();
            live = self.without_changes_to(&names).start_plain(seed)?;
        }
        for (name, value) in &settings.tweaks {
            let line = setting(live.world(), name, value)?;
            live.give(&line).map_err(|cause| Refusal(format!("`{line}`: {cause}")))?;
        }

        let own = live.world().tweaks().into_iter();
        let tweaks = own.filter(|it| settings.tweaks.contains_key(&it.name));
        let tweaks = tweaks.map(|it| (it.name, it.value)).collect();
        let script = live.script().clone();
        let open_end = script.take().last_moment().max(live.moment());
        let open_end = Moment::before(open_end.tick.saturating_add(HORIZON_TICKS));
        // Where the stage happened to stand is no place to stop.
        let end = script.take().end().map(|it| if is_staged { it.max(open_end) } else { it });
        let horizon = end.map_or(open_end.tick, |it| it.tick.saturating_add((it.cycle > 0).into()));
        let options = Options { seed, tweaks, ..Options::default() };
        Ok((live, Recipe { id, script, options, horizon }))
    }

    /// A slider that was moved on the stage would otherwise bring every instance to one value.
    fn without_changes_to(&self, tweaks: &[String]) -> Self {
        let is_change = |line: &syntax::Line| match &line.statement {
            Statement::At(_, _, Step::Input(input)) => {
                matches!(&**input, Input::Set(name, _) if tweaks.contains(&name.text))
            }
            _ => false,
        };
        let mut rest = self.clone();
        for line in syntax::parse(&self.take.text).lines.into_iter().rev().filter(is_change) {
            rest.take.text.replace_range(std::ops::Range::<usize>::from(line.range), "");
        }
        rest
    }
}

pub(super) fn tweak_field(world: &World, name: &str) -> Answer<Field> {
    let tweak = world.tweaks().into_iter().find(|it| it.name == name);
    let tweak = tweak.ok_or_else(|| Refusal(format!("this run starts with no tweak `{name}`")))?;
    Ok(Field::of_tweak(world, &tweak))
}

/// The input that sets a tweak.
fn setting(world: &World, name: &str, value: &str) -> Answer<String> {
    let literal = match tweak_field(world, name)?.control {
        Control::Text => world.spell_value(&value.into()),
        _ => value.to_owned(),
    };
    Ok(format!("set {} = {literal}", world.spell_tweak(name)))
}

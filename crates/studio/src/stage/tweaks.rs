//! The tweaks of the world and of one character, beside what the source says.

use std::sync::Arc;

use enabl::{TweakInfo, World};
use enabl_lab::{Edition, Options, Replay, Take};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::StageService;
use crate::{
    fields::Field,
    wire::{Answer, Routes},
};

#[derive(Deserialize, TS)]
struct ListTweaks {
    who: Option<String>,
}

#[derive(Serialize, TS)]
struct Tweak {
    /// The character whose it is, unless it is the world's.
    owner: Option<String>,
    /// Its name without the owner's, such as `patience` or `gaze.glanceTime`.
    title: String,
    /// Its `name` is the one that `WriteBack` takes.
    field: Field,
    /// The start of a line that ends with a value.
    setting: String,
    /// Its value at the start of the scene, by the source alone.
    written: Option<String>,
}

/// The tweaks with which the source starts a scene.
pub(super) struct Written {
    edition: Arc<Edition>,
    scene: Option<String>,
    fields: Vec<Field>,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(StageService::list_tweaks);
}

pub(crate) fn scene_name(world: &World) -> Option<String> {
    world.scene().map(|it| world.program().scenes[it].name.clone())
}

/// Nothing if the scene cannot start.
pub(super) fn written_tweaks(edition: &Arc<Edition>, scene: Option<String>) -> Vec<Field> {
    let started = Replay::start(&Take::blank(edition), &Options { scene, ..Options::default() });
    let fields = |it: Replay| {
        it.world().tweaks().iter().map(|tweak| Field::of_tweak(it.world(), tweak)).collect()
    };
    started.map(fields).unwrap_or_default()
}

/// A tweak's owner, and its own name. A module's tweak has dots of its own.
pub(super) fn split_name<'a>(world: &World, name: &'a str) -> (Option<&'a str>, &'a str) {
    let mut splits = name.match_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]));
    splits.rfind(|it| world.character(it.0).is_ok()).map_or((None, name), |it| (Some(it.0), it.1))
}

impl StageService {
    fn list_tweaks(&mut self, ListTweaks { who }: ListTweaks) -> Answer<Vec<Tweak>> {
        let (edition, scene) = (Arc::clone(self.latest()?), scene_name(self.live()?.world()));
        self.written.take_if(|it| !Arc::ptr_eq(&it.edition, &edition) || it.scene != scene);
        let written = self.written.get_or_insert_with(|| Written {
            fields: written_tweaks(&edition, scene.clone()),
            edition,
            scene,
        });
        let Some(world) = self.run.as_ref().map(|it| it.live.world()) else {
            return Ok(Vec::new());
        };
        let tweak = |it: TweakInfo| {
            let (owner, own_name) = split_name(world, &it.name);
            (owner.is_none() || owner == who.as_deref()).then(|| Tweak {
                owner: owner.map(str::to_owned),
                title: enabl::program::short_name(own_name).to_owned(),
                field: Field::of_tweak(world, &it),
                setting: format!("set {} = ", world.spell_tweak(&it.name)),
                written: written
                    .fields
                    .iter()
                    .find(|field| field.name == it.name)
                    .map(|it| it.value.clone()),
            })
        };
        Ok(world.tweaks().into_iter().filter_map(tweak).collect())
    }
}

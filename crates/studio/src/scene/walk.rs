//! Sends the player somewhere, with an errand of the library's `locomotion`.

use enabl::program::Billing;
use serde::Deserialize;
use ts_rs::TS;

use super::{Xy, stage_of};
use crate::{
    stage::StageService,
    wire::{Answer, Refusal},
};

const MODULE: &str = "std.locomotion";
const ERRAND: &str = "locomotion.WantsToGo";

#[derive(Deserialize, TS)]
pub(super) struct Walk {
    to: Destination,
}

#[derive(Deserialize, TS)]
#[serde(untagged)]
enum Destination {
    /// A character or a prop.
    Named(String),
    Spot(Xy),
}

pub(super) fn walk(stage: &mut StageService, Walk { to }: Walk) -> Answer {
    let world = stage.live()?.world();
    let player =
        stage_of(world).and_then(|it| it.figures().find(|it| it.billing == Billing::Player));
    let player =
        player.map(|it| it.who).ok_or_else(|| Refusal::new("this scene has no `player`"))?;
    let (name, entity) = (world.name(player), world.entity(player));
    let mut variables = entity.iter().flat_map(|&it| &world.program().entities[it].variables);
    if !variables.any(|it| it.field.name.starts_with(MODULE)) {
        return Err(Refusal(format!("{name} can be sent somewhere once it has `use {MODULE};`")));
    }
    let target = match to {
        Destination::Named(name) => {
            world.spell_value(&world.character(&name).map_or_else(|_| (*name).into(), Into::into))
        }
        Destination::Spot([x, y]) => format!("Spot(x: {x:.1}, y: {y:.1})"),
    };
    let who = world.spell_value(&player.into());
    if !world.facts(player, world.fact_type(ERRAND)?)?.is_empty() {
        stage.give(&format!("{who} remove {ERRAND}()"))?;
    }
    stage.give(&format!("{who} add {ERRAND}(target: {target})"))
}

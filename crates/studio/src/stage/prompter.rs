//! Where the script of the running scene has got to.

use enabl::Activity;
use serde::Deserialize;
use ts_rs::TS;

use super::StageService;
use crate::{
    source::{Locator, Place},
    wire::{Answer, Routes},
};

/// Answers with the line that is being played, if there is one.
#[derive(Deserialize, TS)]
struct ShowScriptPlace {}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(show_place);
}

fn show_place(stage: &mut StageService, _: ShowScriptPlace) -> Answer<Option<Place>> {
    let live = stage.live()?;
    let Ok(prompter) = live.world().character("Prompter") else { return Ok(None) };
    let tree = live.world_mut().tree(prompter)?;
    let edition = live.edition();
    let is_scripted = |span| {
        edition
            .program
            .steps
            .values()
            .any(|it| it.span == span && edition.program.behaviors[it.behavior].is_scripted)
    };
    let going = tree.iter().rev().filter(|it| !matches!(it.activity, Activity::Suspended(_)));
    let span = going.map(|it| it.task.site.span).find(|&it| edition.owns(it) && is_scripted(it));
    Ok(span.and_then(|it| Locator::new(&edition.sources).place(it)))
}

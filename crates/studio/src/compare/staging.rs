//! Bringing the stage's run into the grid, and an instance's run onto the stage.

use enabl_lab::live::Live;
use serde::Deserialize;
use ts_rs::TS;

use super::{
    CompareService,
    playback::Playback,
    recipe::{InstanceTake, STAGED},
};
use crate::wire::{Answer, Job, Refusal, Routes};

/// Answers with a take that plays as the stage's run has. If that is still one of the project's
/// takes, it is that one, with its expectations.
#[derive(Deserialize, TS)]
struct CaptureStage {}

/// Puts a copy of an instance's run in place of the stage's, and answers with the tick that it
/// stands at. `StartRun` must come before it, to keep the old run as a branch, and `Seek` after.
#[derive(Deserialize, TS)]
struct StageInstance {
    id: u32,
}

pub(super) fn routes(routes: &mut Routes<'_, CompareService>) {
    routes.later(capture_stage);
    routes.later(stage_instance);
}

fn capture_stage(compare: &mut CompareService, _: CaptureStage) -> Answer<Job<InstanceTake>> {
    let links = compare.links.clone();
    Ok(Box::new(move || {
        let (script, write_down) = links.stage.ask(|stage| {
            Ok::<_, Refusal>((stage.live()?.script().clone(), stage.write_take(false)?))
        })??;
        let path = script.take().source().path.clone();
        if script.is_faithful() && !["", STAGED].contains(&path.as_str()) {
            return Ok(InstanceTake::File { path });
        }
        let text = write_down()?;
        links.compare.ask(|compare| {
            compare.staged = Some(text);
            compare.refresh();
            InstanceTake::Stage
        })
    }))
}

fn stage_instance(
    compare: &mut CompareService,
    StageInstance { id }: StageInstance,
) -> Answer<Job<u64>> {
    let (run, stage) = (compare.run(id)?, compare.links.stage.clone());
    let script = run.recipe.script.clone();
    let (ticks, length) = (compare.clock.ticks, run.playback.length);
    Ok(Box::new(move || {
        // All of it is played, as the stage would swap the latest code in for what is still to come.
        let mut playback = Playback::new(Live::new(script)?);
        for ticks in [length, ticks] {
            while !playback.is_at(ticks) {
                playback.approach(ticks);
            }
        }
        let ticks = playback.live.moment().tick;
        stage.ask(move |stage| stage.live().map(|live| *live = playback.live))??;
        Ok(ticks)
    }))
}

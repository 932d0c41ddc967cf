//! What each instance looks like at the present tick.

use enabl_lab::live::{Happening, HappeningKind, Live};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::CompareService;
use crate::{
    scene::{Picture, Scenery},
    wire::Routes,
};

#[derive(Deserialize, TS)]
struct ShowTiles {}

#[derive(Serialize, TS)]
struct TileView {
    id: u32,
    /// How many ticks it has played. That is fewer than the clock shows once it has ended.
    ticks: u64,
    /// The last line that a player has read or, if there is none, the last act.
    story: Option<String>,
    scenery: Scenery,
    picture: Picture,
}

pub(super) fn routes(routes: &mut Routes<'_, CompareService>) {
    routes.on(|compare, _: ShowTiles| {
        let tiles = compare.instances.iter().filter_map(|it| {
            let live = &it.run.as_ref().ok()?.playback.live;
            Some(TileView {
                id: it.id,
                ticks: live.moment().tick,
                story: story(live),
                scenery: Scenery::of(live.world()),
                picture: Picture::of(live.world()),
            })
        });
        Ok(Vec::from_iter(tiles))
    });
}

fn story(live: &Live) -> Option<String> {
    let now = live.moment().tick;
    let mut past = live.chronicle().happenings().rev().skip_while(|it| it.tick >= now);
    let is_told =
        |it: &&Happening| matches!(it.kind, HappeningKind::Narration | HappeningKind::Print);
    let told = past.clone().find(is_told).map(|it| it.title.clone());
    told.or_else(|| {
        let act = past.find(|it| it.kind == HappeningKind::Act)?;
        Some(format!("{} {}", act.who.as_deref()?, act.title))
    })
}

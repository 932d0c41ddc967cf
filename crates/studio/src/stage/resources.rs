//! Who holds which resource, and who wants it.

use std::collections::BTreeMap;

use enabl_lab::live::Stock;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{RowRange, StageService};
use crate::{
    source::{Locator, Place},
    wire::{Answer, Routes},
};

#[derive(Deserialize, TS)]
struct ListResources {
    rows: RowRange,
}

#[derive(Serialize, TS)]
struct ResourceList {
    count: usize,
    from: usize,
    rows: Vec<ResourceRow>,
}

#[derive(Serialize, TS)]
struct ResourceRow {
    /// The character whose it is, if it is one's.
    owner: Option<String>,
    name: String,
    /// The outermost behavior that has it. Those below that one share it.
    holder: Option<Claimant>,
    /// The first few that want it.
    waiting: Vec<Claimant>,
}

#[derive(Serialize, TS)]
struct Claimant {
    who: String,
    behavior: String,
    place: Option<Place>,
}

const MOST_WAITING: usize = 8;

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(list_resources);
}

fn list_resources(
    stage: &mut StageService,
    ListResources { rows }: ListResources,
) -> Answer<ResourceList> {
    let live = stage.live()?;
    let (world, program) = (live.world(), live.world().program());
    // A resource that has been held keeps its row, so that rows do not jump about.
    let mut stakes: BTreeMap<_, Vec<_>> =
        live.chronicle().stocks().iter().map(|it| (it.clone(), Vec::new())).collect();
    for who in world.characters() {
        for stake in world.stakes(who) {
            stakes.entry(Stock::of(&stake, world)).or_default().push((who, stake));
        }
    }
    let mut locator = Locator::new(&live.edition().sources);
    let row = |(stock, stakes): (&Stock, &Vec<(_, enabl::Stake)>)| {
        let mut claimant = |(who, stake): &(_, enabl::Stake)| Claimant {
            who: world.name(*who).to_owned(),
            behavior: program.behavior_title(stake.behavior),
            place: locator.place(program.behaviors[stake.behavior].span),
        };
        ResourceRow {
            owner: stock.owner.clone(),
            name: stock.name.clone(),
            holder: stakes.iter().find(|it| it.1.is_held).map(&mut claimant),
            waiting: stakes
                .iter()
                .filter(|it| !it.1.is_held)
                .take(MOST_WAITING)
                .map(claimant)
                .collect(),
        }
    };
    Ok(ResourceList {
        count: stakes.len(),
        from: rows.from,
        rows: rows.of(&stakes).map(row).collect(),
    })
}

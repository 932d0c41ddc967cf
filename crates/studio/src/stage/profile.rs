//! Which behaviors and conditions of the run cost most.

use std::sync::Arc;

use enabl_lab::Expense;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{StageService, first_mistake};
use crate::{
    source::{Locator, Place},
    wire::{Answer, Job, Routes},
};

const MOST_ROWS: usize = 50;

/// Plays the run's inputs again up to its frontier, with the latest program, and measures that.
#[derive(Deserialize, TS)]
struct ProfileRun {}

#[derive(Serialize, TS)]
struct RunProfile {
    ticks: u64,
    ms: f64,
    behaviors: Vec<ExpenseRow>,
    conditions: Vec<ExpenseRow>,
}

#[derive(Serialize, TS)]
struct ExpenseRow {
    title: String,
    place: Option<Place>,
    /// From 0 to 1.
    share: f64,
    ms: f64,
    runs: u64,
    facts: u64,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.later(profile_run);
}

fn profile_run(stage: &mut StageService, _: ProfileRun) -> Answer<Job<RunProfile>> {
    let edition = Arc::clone(stage.latest()?);
    let live = stage.live()?;
    let (script, until) = (live.script().clone(), live.frontier());
    Ok(Box::new(move || {
        let script = script.for_edition(&edition).map_err(|it| first_mistake(&it))?;
        let profile = script.profile(until)?;
        let mut locator = Locator::new(&edition.sources);
        let mut rows = |expenses: &[Expense]| {
            let row = |it: &Expense| ExpenseRow {
                title: it.title.clone(),
                place: locator.place(it.span),
                share: profile.share(it),
                ms: it.cost.time.as_secs_f64() * 1e3,
                runs: it.cost.runs,
                facts: it.cost.facts,
            };
            expenses.iter().take(MOST_ROWS).map(row).collect()
        };
        Ok(RunProfile {
            ticks: until.tick,
            ms: profile.total.as_secs_f64() * 1e3,
            behaviors: rows(&profile.behaviors),
            conditions: rows(&profile.conditions),
        })
    }))
}

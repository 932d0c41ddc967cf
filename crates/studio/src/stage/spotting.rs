//! Spot the direction: scores what a viewer has suspected. The page keeps the table as a file.

use enabl::Moment;
use enabl_director::{Estimate, QUESTIONS, Verdicts, Viewing, read_viewings, write_viewings};
use enabl_lab::{Options, Take};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{StageService, runs::first_mistake};
use crate::wire::{Answer, Job, Refusal, Routes};

#[derive(Deserialize, TS)]
struct ReportViewings {
    table: String,
}

#[derive(Serialize, TS)]
struct ViewingsReport {
    /// What a viewer is asked, each with a word for it.
    questions: Vec<(String, String)>,
    runs: Vec<ViewedRun>,
}

/// The figures are in words, each with its 95% interval.
#[derive(Serialize, TS)]
struct ViewedRun {
    name: String,
    viewings: usize,
    hits: String,
    false_alarms: String,
    answers: Vec<String>,
}

/// Adds a viewing of the run, up to a tick, to a table.
#[derive(Deserialize, TS)]
struct AddViewing {
    table: String,
    name: String,
    ticks: u64,
    presses: Vec<u64>,
    answers: Vec<u8>,
}

#[derive(Serialize, TS)]
struct AddedViewing {
    table: String,
    directions: u32,
    hits: u32,
    false_alarms: u32,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(|_, ReportViewings { table }| {
        let runs = Verdicts::of(&read_viewings(&table)?).into_iter().map(ViewedRun::new).collect();
        Ok(ViewingsReport {
            questions: QUESTIONS.map(|it| (it.0.to_owned(), it.1.to_owned())).to_vec(),
            runs,
        })
    });
    routes.later(add_viewing);
}

fn add_viewing(stage: &mut StageService, call: AddViewing) -> Answer<Job<AddedViewing>> {
    let live = stage.live()?;
    let (script, until) = (live.script().clone(), Moment::before(call.ticks).min(live.frontier()));
    let answers =
        call.answers.try_into().map_err(|_| Refusal::new("each question needs an answer"))?;
    Ok(Box::new(move || {
        let (recording, edition) = script.record(until)?;
        let take = Take::parse(&edition, &recording).map_err(|it| first_mistake(&it))?;
        let (world, measures) = enabl_director::measure(&take, &Options::default())?;
        let directions = Vec::from_iter(measures.into_values().flat_map(|it| it.directions));
        let length = (until.tick, world.settings().tick_ms.get().into());
        let own = Viewing::new(&call.name, length, &directions, &call.presses, answers)?;
        let (directions, hits, false_alarms) = (own.directions, own.hits, own.false_alarms);
        let table = write_viewings(&[read_viewings(&call.table)?, vec![own]].concat());
        Ok(AddedViewing { table, directions, hits, false_alarms })
    }))
}

impl ViewedRun {
    fn new(it: Verdicts) -> Self {
        let words = |it: Estimate| match it.margin {
            Some(margin) => format!("{:.1} ± {margin:.1}", it.mean),
            None => format!("{:.1}", it.mean),
        };
        Self {
            name: it.run,
            viewings: it.viewings,
            hits: it.hits.map_or_else(|| "no direction".to_owned(), |it| it.to_string()),
            false_alarms: words(it.false_alarms),
            answers: it.answers.map(words).to_vec(),
        }
    }
}

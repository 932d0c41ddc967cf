//! How often the search has reached each line.

use enabl::program::Id;
use enabl_explore::{Statistics, line_counts};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ExploreService;
use crate::{
    library::highlight::{SampleToken, highlight},
    source::version_of,
    wire::{Answer, Routes},
};

#[derive(Deserialize, TS)]
struct ShowCoverage {}

#[derive(Serialize, TS)]
struct FileCoverage {
    path: String,
    version: String,
    /// Each line that can be reached, and how often it was.
    lines: Vec<(u32, u64)>,
    /// Each line with a clause that has ruled a test out, and the share of the tests that it did.
    blocks: Vec<(u32, f64)>,
}

/// The labels of the beats that the search has played.
#[derive(Deserialize, TS)]
struct ListExploredBeats {}

/// A file as it was searched.
#[derive(Deserialize, TS)]
struct ColorSearched {
    path: String,
    version: String,
}

pub(super) fn routes(routes: &mut Routes<'_, ExploreService>) {
    routes.on(show);
    routes.on(|explore, _: ListExploredBeats| {
        let search = explore.search()?;
        Ok(crate::script::beats_played(search.edition(), &search.report.coverage))
    });
    routes.later(|explore, ColorSearched { path, version }| {
        let text = explore.links.versions.text(&crate::source::SourceText { path, version })?;
        Ok(Box::new(move || Ok::<Vec<SampleToken>, _>(highlight(&text))))
    });
}

fn show(explore: &mut ExploreService, _: ShowCoverage) -> Answer<Vec<FileCoverage>> {
    let search = explore.search()?;
    let (edition, usage) = (search.edition(), &search.report.coverage);
    let conditions = Statistics::of(edition, usage).conditions;
    let files = line_counts(edition, usage).into_iter().map(|(file, lines)| {
        let clauses =
            conditions.iter().flat_map(|it| it.clauses.iter().map(|clause| (clause, it.tests)));
        let blocking = clauses.filter(|(clause, _)| clause.0.file == file && clause.1 > 0);
        let blocks = blocking.map(|(clause, tests)| {
            (edition.program.locate(clause.0).line, clause.1 as f64 / tests as f64)
        });
        let source = &edition.sources[file.index()];
        FileCoverage {
            path: source.path.clone(),
            version: version_of(&source.text),
            lines: lines.into_iter().collect(),
            blocks: blocks.collect(),
        }
    });
    Ok(files.collect())
}

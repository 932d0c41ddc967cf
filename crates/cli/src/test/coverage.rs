//! `enabl test --lcov`

use std::{path::PathBuf, sync::Arc};

use enabl::Project;
use enabl_explore::Usage;
use enabl_lab::{Edition, Options, Take};
use rayon::prelude::*;

use crate::language;

/// A take that cannot run has failed already, and covers nothing.
pub(super) fn lcov(
    project: &Project,
    edition: &Arc<Edition>,
    takes: &[PathBuf],
    seeds: u64,
) -> String {
    let usage_of = |path: &PathBuf| {
        let source = Take::read(path).ok()?;
        let take =
            Take::load(&language::edition_for(project, edition, &source).ok()?, source).ok()?;
        let mut usage = Usage::new(&edition.program);
        for number in 0..if take.varies_with_seed() { seeds } else { 1 } {
            let seed = Some(take.seed().wrapping_add(number));
            usage.add_take(&take, &Options { seed, ..Options::default() }).ok()?;
        }
        Some(usage)
    };
    let mut all = Usage::new(&edition.program);
    takes.par_iter().filter_map(usage_of).collect::<Vec<_>>().iter().for_each(|it| all.add(it));
    enabl_explore::lcov(edition, &all)
}

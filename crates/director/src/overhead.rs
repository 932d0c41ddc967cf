//! What it costs to be able to take directions, while there is none.

use std::time::{Duration, Instant};

use enabl::{
    NoHost, Project,
    compiler::{Source, built_in_sources},
    program::DIRECTION,
};
use enabl_lab::{Edition, Options, Replay, Take};
use enabl_syntax::ast::{self, AstNode};

use crate::StudyError;

const TICKS: u64 = 6000;
const ROUNDS: usize = 7;

/// How much longer undirected runs take than with a `std.direction` that has no manager, as a share.
///
/// Each seed is played for 6,000 ticks, seven times in turns, and the fastest of those counts.
pub fn overhead(project: &Project, options: &Options, seeds: u64) -> Result<f64, StudyError> {
    let mut deaf = project.clone();
    deaf.sources.extend(
        built_in_sources()
            .iter()
            .filter(|it| it.text.contains(&format!("module {DIRECTION};")))
            .map(without_manager),
    );
    let takes = [Take::blank(&Edition::of(project)?), Take::blank(&Edition::of(&deaf)?)];
    let mut totals = [Duration::ZERO; 2];
    for seed in 0..seeds {
        let mut fastest = [Duration::MAX; 2];
        for side in (0..2 * ROUNDS).map(|it| it % 2) {
            let mut world =
                Replay::start(&takes[side], &Options { seed: Some(seed), ..options.clone() })?
                    .into_world();
            let start = Instant::now();
            for _ in 0..TICKS {
                world.tick(&mut NoHost);
                world.drain_events();
            }
            fastest[side] = fastest[side].min(start.elapsed());
        }
        totals = [totals[0] + fastest[0], totals[1] + fastest[1]];
    }
    Ok(totals[0].as_secs_f64() / totals[1].as_secs_f64() - 1.0)
}

fn without_manager(source: &Source) -> Source {
    let mut text = source.text.clone();
    if let Some(manager) =
        enabl_syntax::parse(&source.text).syntax().children().find_map(ast::Manager::cast)
    {
        text.replace_range(std::ops::Range::<usize>::from(manager.syntax().text_range()), "");
    }
    Source { path: source.path.clone(), text }
}

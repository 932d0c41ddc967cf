//! The workloads and helpers that the benchmarks share. `docs/performance.md` defines them.

pub mod cafe;
pub mod clerks;
pub mod guards;
pub mod scaling;
pub mod town;
pub mod village;

use std::{error::Error, path::Path};

use enabl::Project;

/// Whatever the API can refuse.
pub type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// The median of some measurements, with the least and the greatest.
pub fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [values[values.len() / 2], values[0], values[values.len() - 1]]
}

/// How many times to measure: the command's one argument, or else `default`.
pub fn runs(default: usize) -> Fallible<usize> {
    let runs = std::env::args().nth(1).map_or(Ok(default), |runs| runs.parse());
    Ok(runs.ok().filter(|&runs| runs > 0).ok_or("the argument is a number of runs, from 1 up")?)
}

/// Loads a project in `examples`.
pub fn example(name: &str) -> Fallible<Project> {
    Ok(Project::load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(name)])?)
}

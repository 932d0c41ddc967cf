//! Measures the targets for speed, and writes a table and a plot of them.
//!
//! `speed [RUNS [PART...]]`, where a part is one of [`PARTS`].

mod crowds;
mod processes;
mod report;

use std::{env, fs};

use enabl_benches::{Fallible, runs};

use self::report::Target;

/// Takes a number of runs, prints its own figures, and returns its targets.
type Part = fn(usize) -> Fallible<Vec<Target>>;

const PARTS: [(&str, Part); 5] = [
    ("programs", processes::programs),
    ("compile", processes::compile),
    ("guards", crowds::guards),
    ("scaling", crowds::scaling),
    ("cafe", crowds::cafe),
];

fn main() -> Fallible {
    let (runs, wanted) = (runs(3)?, Vec::from_iter(env::args().skip(2)));
    let names = PARTS.map(|it| it.0);
    if let Some(unknown) = wanted.iter().find(|it| !names.contains(&it.as_str())) {
        return Err(format!("there is no part `{unknown}`, only {}", names.join(", ")).into());
    }
    let mut targets = Vec::new();
    for (name, measure) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            targets.extend(measure(runs)?);
            println!();
        }
    }
    let (table, path) = (report::table(&targets), env::current_exe()?);
    fs::write(path.with_extension("md"), &table)?;
    fs::write(path.with_extension("svg"), report::plot(&targets))?;
    println!(
        "{table}\nThe table is in {}, and a plot beside it.",
        path.with_extension("md").display()
    );
    Ok(())
}

//! `enabl measure`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use enabl_director::Measures;
use serde_json::json;

use crate::{
    failure::{Done, Failure},
    files, session, table,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A take; or a project or .abl file, for its run with no inputs
    #[arg(value_name = "TAKE")]
    take: PathBuf,
    /// The take's program, if that is not the project that it lies in
    #[arg(long, value_name = "PATH")]
    program: Vec<PathBuf>,
    #[command(flatten)]
    start: session::Start,
    /// Print the measures as JSON, with each direction's decisions
    #[arg(long)]
    json: bool,
}

pub(crate) fn measure(arguments: &Arguments) -> Done {
    let take = files::open_run(&arguments.take, &arguments.program)?;
    let (world, all) =
        enabl_director::measure(&take, &arguments.start.options()).map_err(Failure::call)?;
    let tick_ms = world.settings().tick_ms.get();
    if arguments.json {
        return Ok(writeln!(io::stdout(), "{}", json!({ "tick_ms": tick_ms, "characters": all }))?);
    } else if all.is_empty() {
        return Ok(writeln!(io::stdout(), "Nobody was at any activity.")?);
    }
    let heading = ["who", "switches", "jumps", "imposed", "abrupt", "interrupted"]
        .map(str::to_owned)
        .to_vec();
    let counts = |(who, it): (&String, &Measures)| {
        let counts =
            [it.switches, it.jumps, it.imposed_switches, it.abrupt_jumps, it.interruptions];
        [who.clone()].into_iter().chain(counts.map(|it| it.to_string())).collect()
    };
    table::print([heading].into_iter().chain(all.iter().map(counts)).collect())?;

    let seconds = |ticks: u64| format!("{:.1}", ticks as f64 * f64::from(tick_ms) / 1000.0);
    let directions = all
        .iter()
        .flat_map(|(who, it)| it.directions.iter().map(move |it| (who, it)))
        .map(|(who, it)| {
            let after = |tick: Option<u64>| {
                tick.map(|tick| seconds(tick - it.directive.given)).unwrap_or_default()
            };
            vec![
                who.clone(),
                it.directive.given.to_string(),
                after(it.began),
                after(it.ended),
                enabl_lab::describe_direction(&it.directive),
            ]
        });
    table::section(
        "Directions, with the seconds until they began and ended",
        &["who", "tick", "began", "ended", "outcome"],
        directions,
    )?;

    let parts = all.iter().flat_map(|(who, it)| it.time.iter().map(move |it| (who, it))).map(
        |(who, (part, goals))| {
            let each = Vec::from_iter(
                goals.iter().map(|(goal, &ticks)| format!("{goal} {}", seconds(ticks))),
            );
            let part = if part.is_empty() { "the root" } else { part };
            vec![who.clone(), part.to_owned(), seconds(goals.values().sum()), each.join(", ")]
        },
    );
    table::section(
        "Seconds in each part of the hierarchy",
        &["who", "below", "in all", "activities"],
        parts,
    )
}

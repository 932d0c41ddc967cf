//! `enabl diff`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use enabl_lab::{Change, Comparison, Options};

use crate::{
    failure::{Done, Failure, printable},
    files,
};

/// How many lines of each list are shown, and how many characters of each line.
const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 160;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A take; or a project or .abl file, for its run with no inputs
    a: PathBuf,
    /// The one to compare it with, which may be of another project
    b: PathBuf,
    /// The takes' program, if that is not the project that each lies in
    #[arg(long, value_name = "PATH")]
    program: Vec<PathBuf>,
    /// Print the whole comparison as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn diff(arguments: &Arguments) -> Done {
    let a = files::open_run(&arguments.a, &arguments.program)?;
    let b = files::open_run(&arguments.b, &arguments.program)?;
    let comparison = enabl_lab::diff(&a, &b, [&Options::default(); 2]).map_err(Failure::call)?;
    let mut out = io::stdout().lock();
    let shown = match arguments.json {
        true => writeln!(out, "{}", serde_json::to_string(&comparison).map_err(Failure::call)?),
        false => show(&mut out, arguments, &comparison),
    };
    if comparison.is_same() { Ok(shown?) } else { Err(Failure::Program) }
}

fn show(out: &mut impl Write, arguments: &Arguments, comparison: &Comparison) -> io::Result<()> {
    let Comparison { programs_differ, causes, parting, afterwards, ends, state, .. } = comparison;
    for (side, path, end) in [("A", &arguments.a, &ends[0]), ("B", &arguments.b, &ends[1])] {
        writeln!(out, "{side}  {} {end}.", printable(&path.display().to_string()))?;
    }
    for note in &comparison.notes {
        writeln!(out, "{note}")?;
    }
    let Some(parting) = parting else {
        writeln!(out, "\nThe runs make the same decisions.")?;
        list(out, "They were given different things:", causes)?;
        return list(out, "They end in different states:", state);
    };
    writeln!(out, "\nThe runs part at tick {}:", parting.tick)?;
    for (side, decision) in ["A", "B"].iter().zip(&parting.decisions) {
        writeln!(
            out,
            "  {side}  {}",
            shortened(decision.as_deref().unwrap_or("(nothing more in this tick)"))
        )?;
    }
    if *programs_differ {
        writeln!(out, "\nTheir programs differ.")?;
    }
    list(out, "Up to there, they were given different things:", causes)?;
    if !parting.why.sentences.is_empty() {
        writeln!(out, "\nIn {:?}:", parting.explained)?;
        parting.why.to_string().lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    list(out, "From there on, only one of them has:", afterwards)?;
    list(out, "At the end, only one of them has:", state)
}

fn list(out: &mut impl Write, heading: &str, changes: &[Change]) -> io::Result<()> {
    if !changes.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    for Change { side, line } in changes.iter().take(MOST_LINES) {
        writeln!(out, "  {side:?}  {}", shortened(line))?;
    }
    if changes.len() > MOST_LINES {
        writeln!(out, "  and {} more, which --json lists", changes.len() - MOST_LINES)?;
    }
    Ok(())
}

fn shortened(line: &str) -> String {
    let cut = line.char_indices().nth(LONGEST_LINE);
    printable(&cut.map_or(line.to_owned(), |(at, _)| format!("{}…", &line[..at])))
}

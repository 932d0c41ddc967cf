//! `enabl check`

use std::{io::Write, path::PathBuf};

use enabl::{
    Cast, Project,
    compiler::{self, Diagnostic, Options, Severity, Source},
};

use crate::{
    failure::{Done, Failure, count, tell},
    json,
};

/// Past this many, the first ones would scroll out of reach.
const MOST_SHOWN: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, or .abl files that together form one program
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Take unknown Java types, constants and functions to be the host's
    #[arg(long)]
    assume_host: bool,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn check(arguments: &Arguments) -> Done {
    let project = Project::load(&arguments.paths).map_err(Failure::call)?;
    let compilation =
        compiler::compile(&project.sources, &Options { assume_host: arguments.assume_host });
    if let (Some(program), Cast::Scene(scene)) = (&compilation.program, project.setup().cast)
        && program.scenes.find(|it| it.name == scene).is_none()
    {
        return Err(Failure::call(format!(
            "enabl.toml names the scene `{scene}`, which the program lacks"
        )));
    }

    let diagnostics = &compilation.diagnostics;
    let errors = diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
    if arguments.json {
        writeln!(std::io::stdout(), "{}", json::diagnostics(diagnostics, &project.sources))?;
    } else {
        show(diagnostics, &project.sources);
        let files = count(project.sources.len(), "file");
        tell(format!(
            "Checked {files}: {}, {}.",
            count(errors, "error"),
            count(diagnostics.len() - errors, "warning")
        ));
    }
    if errors == 0 { Ok(()) } else { Err(Failure::Program) }
}

pub(crate) fn show(diagnostics: &[Diagnostic], sources: &[Source]) {
    // Warnings must not crowd out the errors.
    let mut shown: Vec<_> = diagnostics.iter().enumerate().collect();
    shown.sort_by_key(|(_, diagnostic)| diagnostic.severity != Severity::Error);
    shown.truncate(MOST_SHOWN);
    shown.sort_by_key(|&(position, _)| position);
    for (_, diagnostic) in &shown {
        tell(format!("{}\n", diagnostic.render(sources, true).trim_end()));
    }
    if diagnostics.len() > shown.len() {
        tell(format!(
            "{} more are not shown; `enabl check --json` lists all.",
            diagnostics.len() - shown.len()
        ));
    }
}

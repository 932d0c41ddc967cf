//! `enabl lines`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use enabl::{
    Project,
    lines::{Entry, Sheet},
};
use enabl_ide::LineInfo;

use crate::{
    failure::{Done, Failure, count, tell},
    files, language,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, or .abl files that together form one program
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Make or update translations/NAME.csv, instead of printing the lines
    #[arg(long, value_name = "NAME", value_parser = language::parse, group = "task")]
    language: Option<String>,
    /// Make or update this file instead
    #[arg(long, value_name = "FILE", group = "task")]
    out: Option<PathBuf>,
    /// Give ids to the strings that are passed to `say`, in the source files
    #[arg(long, group = "task")]
    tag: bool,
}

pub(crate) fn lines(arguments: &Arguments) -> Done {
    let project = files::load(&arguments.paths)?;
    let edition = files::compile(&project)?;
    if arguments.tag {
        return tag(&project);
    }
    let lines = enabl_ide::lines(&edition.program, &project.sources);
    if lines.is_empty() {
        tell("No string has an id yet. Write `\"Hello.\" as hello`, or run this with --tag.");
    }
    let of_language = arguments.language.as_ref().map(|it| language::path(&project, it));
    let path = of_language.or(arguments.out.clone());
    let mut sheet = match &path {
        Some(path) if path.is_file() => language::read(path)?,
        _ => Sheet::default(),
    };
    let tally = sheet.update(lines.iter().map(|it| entry(&project, it)));
    let Some(path) = path else { return Ok(io::stdout().write_all(sheet.to_csv().as_bytes())?) };

    files::write(&path, format!("\u{feff}{}", sheet.to_csv()).as_bytes())?;
    tell(format!(
        "Wrote {} to {}: {} to translate, {} changed, {} removed.",
        count(lines.len(), "line"),
        path.display(),
        tally.untranslated,
        tally.changed,
        tally.removed
    ));
    if let Err(error) = sheet.translate(&edition.program) {
        tell(format!(
            "It will not load until this is mended:\n{}",
            language::describe(&path, &error)
        ));
    }
    Ok(())
}

fn entry(project: &Project, line: &LineInfo<'_>) -> Entry {
    // The sheet must not change with the folder from which the command is run.
    let file = Path::new(line.location.file);
    let file = project.folder.as_ref().and_then(|it| file.strip_prefix(it).ok()).unwrap_or(file);
    Entry {
        id: line.id.to_owned(),
        speaker: line.speakers.join(", "),
        text: line.text.to_owned(),
        note: line.note.clone().unwrap_or_default(),
        place: format!("{}:{}", file.to_string_lossy().replace('\\', "/"), line.location.line),
    }
}

fn tag(project: &Project) -> Done {
    let own: Vec<_> = project.own_sources().collect();
    let (mut tagged, mut writes, mut total) = (project.sources.clone(), Vec::new(), 0);
    for (source, edits) in
        own.iter().zip(enabl_ide::tag_lines(&own)).filter(|(_, it)| !it.is_empty())
    {
        let mut text = source.text.clone();
        edits.iter().rev().for_each(|it| text.replace_range(it.range.clone(), &it.text));
        // Reading has dropped a byte order mark, which the file is to keep.
        let (path, stored) =
            (Path::new(&source.path), files::read_to_edit(Path::new(&source.path))?);
        let Some((before, after)) = stored.split_once(&source.text) else {
            return Err(Failure::call(format!(
                "{} is not in UTF-8, or has just changed",
                source.path
            )));
        };
        writes.push((path, [before, &text, after].concat()));
        tagged
            .iter_mut()
            .filter(|it| it.path == source.path)
            .for_each(|it| it.text.clone_from(&text));
        total += edits.len();
    }
    if let Err(error) = enabl::compile_sources(&tagged) {
        tell(format!("{error}\n\nNothing was changed, as the program would no longer compile."));
        return Err(Failure::Program);
    }
    writes.iter().try_for_each(|(path, text)| files::write(path, text.as_bytes()))?;
    tell(format!("Tagged {} in {}.", count(total, "string"), count(writes.len(), "file")));
    Ok(())
}

//! A project's translations, and `--language`.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use enabl::{
    Project,
    compiler::Source,
    lines::{Sheet, SheetError, Translation},
};
use enabl_lab::Edition;

use crate::{
    failure::{Done, Failure, count, printable, tell},
    files,
};

const FOLDER: &str = "translations";

const HEADING: &str = "# Recorded with --language ";

/// Room for some hundred thousand lines.
const MAX_BYTES: u64 = 64 << 20;

/// A sheet of the wrong program has a fault in every row.
const MOST_FAULTS: usize = 20;

/// The name becomes part of a path.
pub(crate) fn parse(name: &str) -> Result<String, &'static str> {
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_plain.then(|| name.to_owned()).ok_or("write a language's name, such as fr or pt-BR")
}

/// Loose files have their translations beside the first.
pub(crate) fn path(project: &Project, language: &str) -> PathBuf {
    let beside = || project.sources.first().and_then(|it| Path::new(&it.path).parent());
    let folder = project.folder.as_deref().or_else(beside).unwrap_or(Path::new(""));
    folder.strip_prefix(".").unwrap_or(folder).join(FOLDER).join(format!("{language}.csv"))
}

pub(crate) fn read(path: &Path) -> Done<Sheet> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| Failure::call(format!("{}: {error}", path.display())))? as u64 {
        ..=MAX_BYTES => Sheet::parse(&bytes).map_err(|it| Failure::call(describe(path, &it))),
        _ => {
            Err(Failure::call(format!("{} is larger than {} MB", path.display(), MAX_BYTES >> 20)))
        }
    }
}

pub(crate) fn describe(path: &Path, error: &SheetError) -> String {
    let faults = error.faults.iter().take(MOST_FAULTS);
    let mut lines: Vec<_> = faults.map(|it| format!("{}, {it}", path.display())).collect();
    if error.faults.len() > MOST_FAULTS {
        lines.push(format!("and {} more", error.faults.len() - MOST_FAULTS));
    }
    printable(&lines.join("\n"))
}

/// Compiles a project in a language, or else in the author's, and tells of gaps in the translation.
pub(crate) fn compile(project: &Project, language: Option<&str>) -> Done<Arc<Edition>> {
    let edition = files::compile(project)?;
    let Some(language) = language else { return Ok(edition) };
    let (translation, path) = (translate(project, &edition, language)?, path(project, language));
    for (ids, state) in [(&translation.missing, "no"), (&translation.outdated, "an outdated")] {
        if let Some(first) = ids.first() {
            let lines = count(ids.len(), "line");
            tell(format!(
                "{} has {state} translation for {lines}, such as `{first}`.",
                path.display()
            ));
        }
    }
    Ok(speaking(&edition, translation))
}

/// The first line of a recording. Its acts have the translated words, so it replays only with them.
pub(crate) fn heading(language: &str) -> String {
    format!("{HEADING}{language}\n")
}

/// The language in which a take was recorded, unless that is the author's.
pub(crate) fn of_take(take: &Source) -> Option<String> {
    parse(take.text.lines().next()?.strip_prefix(HEADING)?.trim()).ok()
}

/// The edition that a take was recorded with.
pub(crate) fn edition_for(
    project: &Project,
    edition: &Arc<Edition>,
    take: &Source,
) -> Done<Arc<Edition>> {
    let Some(language) = of_take(take) else { return Ok(Arc::clone(edition)) };
    Ok(speaking(edition, translate(project, edition, &language)?))
}

fn translate(project: &Project, edition: &Edition, language: &str) -> Done<Translation> {
    let path = path(project, language);
    if !path.exists() {
        let path = path.display();
        return Err(Failure::call(format!(
            "there is no {path}; `enabl lines --language {language}` makes it"
        )));
    }
    read(&path)?.translate(&edition.program).map_err(|it| Failure::call(describe(&path, &it)))
}

fn speaking(edition: &Edition, translation: Translation) -> Arc<Edition> {
    Arc::new(Edition { program: Arc::new(translation.program), ..edition.clone() })
}

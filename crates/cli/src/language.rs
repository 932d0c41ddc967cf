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
pub(crate) use enabl_lab::language::{heading, of_take, parse};

use crate::{
    failure::{Done, Failure, count, printable, tell},
    files,
};

/// Room for some hundred thousand lines.
const MAX_BYTES: u64 = 64 << 20;

/// A sheet of the wrong program has a fault in every row.
const MOST_FAULTS: usize = 20;

pub(crate) fn path(project: &Project, language: &str) -> PathBuf {
    folder(project).join(enabl_lab::language::sheet(language))
}

/// Loose files have their translations beside the first.
pub(crate) fn folder(project: &Project) -> &Path {
    let beside = || project.sources.first().and_then(|it| Path::new(&it.path).parent());
    let folder = project.folder.as_deref().or_else(beside).unwrap_or(Path::new(""));
    folder.strip_prefix(".").unwrap_or(folder)
}

pub(crate) fn read(path: &Path) -> Done<Sheet> {
    read_with(Sheet::parse, path)
}

pub(crate) fn read_with(parse: fn(&[u8]) -> Result<Sheet, SheetError>, path: &Path) -> Done<Sheet> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| Failure::call(format!("{}: {error}", path.display())))? as u64 {
        ..=MAX_BYTES => parse(&bytes).map_err(|it| Failure::call(describe(path, &it))),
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
    Ok(edition.speaking(translation))
}

/// The edition that a take was recorded with.
pub(crate) fn edition_for(
    project: &Project,
    edition: &Arc<Edition>,
    take: &Source,
) -> Done<Arc<Edition>> {
    let Some(language) = of_take(take) else { return Ok(Arc::clone(edition)) };
    Ok(edition.speaking(translate(project, edition, &language)?))
}

pub(crate) fn translate(project: &Project, edition: &Edition, language: &str) -> Done<Translation> {
    let path = path(project, language);
    if !path.exists() {
        let path = path.display();
        return Err(Failure::call(format!(
            "there is no {path}; `enabl lines --language {language}` makes it"
        )));
    }
    read(&path)?
        .translate_to(language, &edition.program)
        .map_err(|it| Failure::call(describe(&path, &it)))
}

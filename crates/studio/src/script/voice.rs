//! How the translations and the recordings stand, and their sheets brought up to date.

use std::path::Path;

use enabl::{
    Project,
    compiler::Source,
    lines::{Sheet, SheetError, Translation},
};
use enabl_lab::{Edition, language, voice};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::compile;
use crate::{
    project::ProjectService,
    wire::{Answer, Job, Refusal, Routes},
};

#[derive(Deserialize, TS)]
struct ReviewVoice {
    /// A language that has no sheet yet, to be listed too.
    language: Option<String>,
}

#[derive(Serialize, TS)]
struct VoiceReview {
    /// How many lines of scripts have no `#id`.
    untagged: usize,
    translations: Vec<VoiceSheet>,
    recordings: Vec<VoiceSheet>,
}

/// A sheet as it would be after an update.
#[derive(Serialize, TS)]
struct VoiceSheet {
    path: String,
    language: String,
    actor: Option<String>,
    lines: usize,
    missing: usize,
    stale: usize,
    text: String,
    /// Whether the file has that text already.
    is_current: bool,
}

/// Answers with the text of a script in which each line has its `#id`.
#[derive(Deserialize, TS)]
struct TagLines {
    text: String,
}

pub(super) fn routes(routes: &mut Routes<'_, ProjectService>) {
    routes.later(review);
    routes.on(|_, TagLines { text }| {
        let mut source = Source { path: String::new(), text };
        let edits = enabl_ide::tag_lines(&[&source]).concat();
        // The ids of strings in code must not clash with those of other files.
        edits
            .iter()
            .rev()
            .filter(|it| it.range.is_empty())
            .for_each(|it| source.text.replace_range(it.range.clone(), &it.text));
        Ok(source.text)
    });
}

fn refusal(path: &str) -> impl Fn(SheetError) -> Refusal {
    move |error| Refusal(format!("{path}: {error}"))
}

fn language_of(path: &str) -> Option<&str> {
    path.strip_prefix("translations/")?
        .strip_suffix(".csv")
        .filter(|it| language::parse(it).is_ok())
}

/// A program in the language of a sheet.
pub(crate) fn translation(
    edition: &Edition,
    Source { path, text }: &Source,
) -> Answer<Translation> {
    let language = language_of(path).unwrap_or_default();
    Sheet::parse(text.as_bytes())
        .and_then(|it| it.translate_to(language, &edition.program))
        .map_err(refusal(path))
}

fn review(service: &mut ProjectService, call: ReviewVoice) -> Answer<Job<VoiceReview>> {
    let (project, (mut sheets, folder)) = (service.project()?, service.files_of_kind("csv")?);
    if let Some(name) = call.language {
        let path = language::sheet(&language::parse(name.trim()).map_err(Refusal::new)?);
        sheets.extend(
            Some(Source { path, text: String::new() })
                .filter(|new| sheets.iter().all(|it| it.path != new.path)),
        );
    }
    Ok(Box::new(move || VoiceReview::of(project, &sheets, &folder)))
}

impl VoiceReview {
    fn of(project: Project, sheets: &[Source], folder: &Path) -> Answer<Self> {
        let edition = compile(project)?;
        let lines = enabl_ide::lines(&edition.program, &edition.sources);
        let untagged = lines.iter().filter(|it| it.is_untagged).count();
        let mut review = Self { untagged, translations: Vec::new(), recordings: Vec::new() };
        let mut roles = voice::roles(&edition.program, &edition.sources, &[], folder);
        for (Source { path, text: old }, language) in
            sheets.iter().filter_map(|it| Some((it, language_of(&it.path)?)))
        {
            let mut sheet = Sheet::parse(old.as_bytes()).map_err(refusal(path))?;
            let tally = sheet.update(lines.iter().map(|it| voice::entry(it, folder)));
            let translated =
                sheet.translate_to(language, &edition.program).map_err(refusal(path))?;
            roles.extend(voice::roles(
                &translated.program,
                &edition.sources,
                &translated.outdated,
                folder,
            ));
            review.translations.push(VoiceSheet::new(
                (path.clone(), old),
                language,
                &sheet,
                lines.len(),
                tally,
            ));
        }
        for role in roles {
            let (path, lines) = (role.path(), role.parts.len());
            let old = sheets.iter().find(|it| it.path == path).map_or("", |it| &it.text);
            let mut sheet = Sheet::parse_recordings(old.as_bytes()).map_err(refusal(&path))?;
            let tally = sheet.update_parts(role.parts);
            review.recordings.push(VoiceSheet {
                actor: Some(role.actor),
                ..VoiceSheet::new((path, old), &role.language, &sheet, lines, tally)
            });
        }
        Ok(review)
    }
}

impl VoiceSheet {
    fn new(
        (path, old): (String, &str),
        language: &str,
        sheet: &Sheet,
        lines: usize,
        tally: enabl::lines::Tally,
    ) -> Self {
        let text = sheet.to_csv();
        let (missing, stale) = (tally.untranslated, tally.changed);
        Self {
            path,
            language: language.to_owned(),
            actor: None,
            lines,
            missing,
            stale,
            is_current: text == old,
            text,
        }
    }
}

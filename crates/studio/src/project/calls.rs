//! What a page may ask about files.

use enabl::compiler::built_in_sources;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ProjectService, document::RivalText, stored::with_line_feeds};
use crate::{
    source::version_of,
    wire::{Answer, Refusal, Routes},
};

/// Reads one of the project's files, a built-in module or a file of a dependency.
#[derive(Deserialize, TS)]
struct ReadFile {
    path: String,
}

#[derive(Serialize, TS)]
struct DocumentText {
    /// Its lines end in `\n`.
    text: String,
    version: String,
    is_read_only: bool,
    rivals: Vec<RivalText>,
}

/// Replaces a file's text. It is saved a moment later.
#[derive(Deserialize, TS)]
struct EditFile {
    /// As in `ProjectFiles`, since another tab may have opened another project.
    project: String,
    /// Tells this browser tab from the others.
    tab: String,
    path: String,
    /// The version that was edited.
    base: String,
    text: String,
}

#[derive(Serialize, TS)]
struct EditReceipt {
    /// Null if the file had changed meanwhile, so that the text has become a rival.
    version: Option<String>,
    /// Whether the text would outlive the server.
    is_drafted: bool,
}

/// Ends the conflict with the rival of this version, and gives the file a text.
#[derive(Deserialize, TS)]
struct SettleConflict {
    path: String,
    rival: String,
    text: String,
}

#[derive(Deserialize, TS)]
struct CreateFile {
    path: String,
    text: String,
}

#[derive(Deserialize, TS)]
struct RenameFile {
    from: String,
    to: String,
}

/// Moves a file to the project's trash. The answer is its ticket there.
#[derive(Deserialize, TS)]
struct DeleteFile {
    path: String,
}

#[derive(Deserialize, TS)]
struct RestoreFile {
    path: String,
    ticket: String,
}

/// Saves every edit now.
#[derive(Deserialize, TS)]
struct SaveFiles {}

/// The author has been told of the recovered drafts.
#[derive(Deserialize, TS)]
struct DismissRecovery {}

/// Goes back to the welcome page.
#[derive(Deserialize, TS)]
struct CloseProject {}

pub(super) fn routes(routes: &mut Routes<'_, ProjectService>) {
    routes.on(read_file);
    routes.on(edit_file);
    routes.on(|service, SettleConflict { path, rival, text }| {
        service.change(|files| files.settle(&path, &rival, &text))
    });
    routes.on(|service, CreateFile { path, text }| service.create(&path, &text));
    routes.on(|service, RenameFile { from, to }| service.change(|files| files.rename(&from, &to)));
    routes.on(|service, DeleteFile { path }| service.change(|files| files.delete(&path)));
    routes.on(|service, RestoreFile { path, ticket }| {
        service.change(|files| files.restore(&path, &ticket))
    });
    routes.on(|service, SaveFiles {}| service.change(|files| files.save_all(|_| true)));
    routes.on(|service, DismissRecovery {}| {
        service.change(|files| {
            files.recovered.clear();
            Ok(())
        })
    });
    routes.on(|service, CloseProject {}| service.close());
}

fn read_file(service: &mut ProjectService, ReadFile { path }: ReadFile) -> Answer<DocumentText> {
    let open = service.current()?;
    let foreign = open.settings.project.packages.iter().flat_map(|it| &it.sources);
    let foreign = foreign.chain(built_in_sources()).find(|it| it.path == path);
    match (open.files.get(&path), foreign) {
        (Ok(document), _) => Ok(DocumentText {
            text: document.text().to_owned(),
            version: document.version().to_owned(),
            is_read_only: false,
            rivals: document.rivals.clone(),
        }),
        (Err(_), Some(source)) => Ok(DocumentText {
            text: with_line_feeds(&source.text),
            version: version_of(&source.text),
            is_read_only: true,
            rivals: Vec::new(),
        }),
        (Err(refusal), None) => Err(refusal),
    }
}

fn edit_file(service: &mut ProjectService, edit: EditFile) -> Answer<EditReceipt> {
    let EditFile { project, tab, path, base, text } = edit;
    if service.current()?.id != project {
        return Err(Refusal(format!("{path} is part of a project that is no longer open")));
    }
    service.change(|files| {
        let is_taken = files.edit(&path, &base, &text, tab)?;
        let version = files.get(&path)?.version().to_owned();
        let is_drafted = files.keep_draft(&path).is_ok();
        Ok(EditReceipt { version: is_taken.then_some(version), is_drafted })
    })
}

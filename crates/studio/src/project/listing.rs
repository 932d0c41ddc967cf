//! What the pages are told of the project's files.

use enabl::Manifest;
use serde::Serialize;
use ts_rs::TS;

use super::{files::Files, settings::Settings};

/// Which project is open.
#[derive(Serialize, TS)]
pub(super) struct Opened {
    /// The name of its folder, or null if none is open.
    pub(super) name: Option<String>,
}

/// The open project's files.
#[derive(Default, Serialize, TS)]
pub(super) struct ProjectFiles {
    /// Tells this project from every other. It is empty if none is open.
    project: String,
    /// In the order of their paths.
    files: Vec<ListedFile>,
    /// What is wrong outside the source.
    problems: Vec<FileProblem>,
    /// The files whose unsaved edits were found when the project was opened.
    recovered: Vec<String>,
    /// Changes with the manifest's settings and the dependencies.
    settings: u32,
}

#[derive(Serialize, TS)]
struct ListedFile {
    path: String,
    /// Of its text with unsaved edits, as in a `Place`.
    version: String,
    is_saved: bool,
    /// Why it could not be saved.
    failure: Option<String>,
    /// The versions of the texts that conflict with it.
    rivals: Vec<String>,
}

#[derive(Serialize, TS)]
struct FileProblem {
    path: String,
    message: String,
}

impl ProjectFiles {
    pub(super) fn new(project: &str, files: &Files, settings: &Settings) -> Self {
        let listed = files.documents.iter().map(|(path, document)| ListedFile {
            path: path.clone(),
            version: document.version().to_owned(),
            is_saved: document.is_saved(),
            failure: document.failure.clone(),
            rivals: document.rivals.iter().map(|it| it.version.clone()).collect(),
        });
        let problem = |path: &str, message: String| FileProblem { path: path.to_owned(), message };
        let mut problems = Vec::new();
        problems.extend(settings.problem.clone().map(|it| problem(Manifest::FILE, it)));
        if files.paths("abl").is_empty() {
            problems.push(problem(Manifest::FILE, "this project has no .abl files".to_owned()));
        }
        for (path, (_, cause)) in &files.unreadable {
            problems.push(problem(path, format!("this file is left out: {cause}")));
        }
        for (path, cause) in &files.spoilt_drafts {
            problems.push(problem(path, format!("this draft could not be recovered: {cause}")));
        }
        Self {
            project: project.to_owned(),
            files: listed.collect(),
            problems,
            recovered: files.recovered.clone(),
            settings: settings.revision,
        }
    }
}

//! Notices edits to a running program.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use enabl::{Project, ProjectError, compiler::Source};
use enabl_lab::Edition;

use crate::{failure::tell, files};

/// Reading the files again also finds new and renamed ones, and works on any file system.
const INTERVAL: Duration = Duration::from_millis(100);

/// How long a changed text must stay the same, so that a file is not taken half written.
const SETTLING: Duration = Duration::from_millis(30);

pub(super) struct Watcher<'a> {
    paths: &'a [PathBuf],
    seen: Result<Vec<Source>, ProjectError>,
    looked: Option<Instant>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(paths: &'a [PathBuf], project: &Project) -> Self {
        Self { paths, seen: Ok(project.sources.clone()), looked: None }
    }

    /// The program, if it has changed and compiles. Its mistakes are shown once. Nothing is
    /// downloaded here, as an address may be half typed.
    pub(super) fn edited(&mut self) -> Option<Arc<Edition>> {
        if self.looked.is_some_and(|it| it.elapsed() < INTERVAL) {
            return None;
        }
        self.looked = Some(Instant::now());
        let sources =
            |project: &Result<Project, ProjectError>| project.clone().map(|it| it.sources);
        let text = sources(&Project::load(self.paths));
        if text == self.seen {
            return None;
        }
        std::thread::sleep(SETTLING);
        let project = Some(Project::load(self.paths)).filter(|it| sources(it) == text)?;
        self.seen = text;
        let edition = project.map_err(tell).ok().and_then(|it| files::compile(&it).ok());
        if edition.is_none() {
            tell("The old program goes on.");
        }
        edition
    }
}

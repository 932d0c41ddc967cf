//! Notices edits to a running program.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use enabl::{Project, ProjectError, compiler::Source};
use enabl_lab::Edition;

use crate::{
    failure::{Failure, tell},
    language,
};

/// Reading the files again also finds new and renamed ones, and works on any file system.
const INTERVAL: Duration = Duration::from_millis(100);

/// How long a changed text must stay the same, so that a file is not taken half written.
const SETTLING: Duration = Duration::from_millis(30);

/// The files of a program, and when its translation was last written.
type Look = Result<(Vec<Source>, Option<SystemTime>), ProjectError>;

pub(super) struct Watcher<'a> {
    paths: &'a [PathBuf],
    language: Option<String>,
    seen: Look,
    looked: Option<Instant>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(paths: &'a [PathBuf], language: Option<String>, project: &Project) -> Self {
        Self { paths, seen: look(Ok(project), language.as_deref()), language, looked: None }
    }

    /// The program, if it has changed and compiles. Its mistakes are shown once. Nothing is
    /// downloaded here, as an address may be half typed.
    pub(super) fn edited(&mut self) -> Option<Arc<Edition>> {
        if self.looked.is_some_and(|it| it.elapsed() < INTERVAL) {
            return None;
        }
        self.looked = Some(Instant::now());
        let now = look(Project::load(self.paths).as_ref(), self.language.as_deref());
        if now == self.seen {
            return None;
        }
        std::thread::sleep(SETTLING);
        let project = Some(Project::load(self.paths))
            .filter(|it| look(it.as_ref(), self.language.as_deref()) == now)?;
        self.seen = now;
        let edition = project
            .map_err(Failure::call)
            .and_then(|it| language::compile(&it, self.language.as_deref()));
        if let Err(failure) = &edition {
            if let Failure::Call(message) = failure {
                tell(message);
            }
            tell("The old program goes on.");
        }
        edition.ok()
    }
}

fn look(project: Result<&Project, &ProjectError>, language: Option<&str>) -> Look {
    let project = project.map_err(Clone::clone)?;
    let written =
        language.and_then(|it| language::path(project, it).metadata().ok()?.modified().ok());
    Ok((project.sources.clone(), written))
}

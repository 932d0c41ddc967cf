//! Compiles on a thread of its own, so that no draft waits for the compiler.

use std::{io, path::PathBuf, time::Duration};

use enabl::Project;

use crate::{
    Links,
    build::Build,
    wire::{Mailbox, Routes, Service},
};

/// Of a burst of edits, it compiles only the last.
pub(super) struct Builder {
    links: Links,
    /// With only the project's own sources.
    wanted: Option<(PathBuf, Project)>,
}

impl Service for Builder {
    const NAME: &str = "builder";

    fn routes(_: &mut Routes<'_, Self>) {}

    fn pulse(&mut self) -> Option<Duration> {
        let (folder, mut project) = self.wanted.take()?;
        // If two dependencies offer a module, the compiler finds it missing and the editor says why.
        _ = project.replace_sources(project.sources.clone());
        self.links.announce(&Build::new(folder, project));
        None
    }
}

impl Builder {
    pub(super) fn start(links: Links) -> io::Result<Mailbox<Self>> {
        let (mailbox, inbox) = Mailbox::new();
        inbox.serve(Self { links, wanted: None })?;
        Ok(mailbox)
    }

    pub(super) fn want(&mut self, folder: PathBuf, project: Project) {
        self.wanted = Some((folder, project));
    }
}

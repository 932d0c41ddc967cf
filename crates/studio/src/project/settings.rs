//! The manifest, and the projects that it names.

use std::path::Path;

use enabl::{Manifest, Project};

use super::{files::Files, jail::has_extension};
use crate::wire::{Answer, Refusal};

const LOCK: &str = "enabl.lock";

#[derive(Default)]
pub(super) struct Settings {
    /// Without its own sources. While the manifest is broken, it has the last one that was not.
    pub(super) project: Project,
    pub(super) problem: Option<String>,
    /// The versions of the manifest, in the studio and on disk, that it was made from.
    versions: Option<(String, Option<String>)>,
    /// Counts the changes.
    pub(super) revision: u32,
}

impl Settings {
    /// Follows the manifest. With `is_thorough`, it also reads the dependencies again.
    pub(super) fn update(&mut self, files: &Files, is_thorough: bool) {
        let manifest = files.documents.get(Manifest::FILE);
        let versions = manifest.map(|it| (it.version().to_owned(), it.on_disk.clone()));
        if versions != self.versions || is_thorough {
            self.versions = versions;
            let before = (self.project.manifest.clone(), self.project.packages.clone());
            self.problem = self.read(files).err().map(|cause| cause.0);
            let Project { manifest, packages, .. } = &self.project;
            self.revision += u32::from((manifest, packages) != (&before.0, &before.1));
        }
    }

    fn read(&mut self, files: &Files) -> Answer {
        self.project.folder = Some(files.jail.root().to_owned());
        let parsed = Manifest::parse(Path::new(Manifest::FILE), files.get(Manifest::FILE)?.text());
        self.project.manifest = parsed.map_err(|error| Refusal(error.cause))?;
        if self.project.manifest.dependencies.is_empty() {
            self.project.packages.clear();
            return Ok(());
        }
        // Loading reads the project's own files too, and would follow a link.
        files.jail.descend(LOCK)?;
        if let Some(path) = files.unreadable.keys().find(|it| has_extension(it, "abl")) {
            return Err(Refusal(format!("the dependencies are not read until {path} can be")));
        }
        self.project.packages = Project::load(&[files.jail.root()])?.packages;
        Ok(())
    }
}

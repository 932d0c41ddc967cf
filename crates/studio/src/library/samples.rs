//! The projects that are built into the binary.

use std::path::Path;

use enabl::{Manifest, Project, compiler::Source};
use rust_embed::Embed;

use crate::wire::{Answer, Refusal};

#[derive(Embed)]
#[folder = "../../examples"]
struct Examples;

#[derive(Embed)]
#[folder = "../../library/tests"]
struct ModuleTests;

/// The files of a project, in the order of their paths from its folder.
pub(super) struct Sample {
    pub(super) files: Vec<Source>,
}

impl Sample {
    pub(super) fn example(folder: &str) -> Self {
        Self::within::<Examples>(folder)
    }

    pub(super) fn module_tests(folder: &str) -> Self {
        Self::within::<ModuleTests>(folder)
    }

    fn within<Folders: Embed>(folder: &str) -> Self {
        let read = |name: &str| {
            let path = name.strip_prefix(folder)?.strip_prefix('/')?.to_owned();
            let text = String::from_utf8(Folders::get(name)?.data.into_owned()).ok()?;
            // Tools leave hidden files in a project that has been worked on.
            (!name.contains("/.")).then_some(Source { path, text })
        };
        let mut files: Vec<_> = Folders::iter().filter_map(|name| read(&name)).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self { files }
    }

    pub(super) fn project(&self) -> Answer<Project> {
        let manifest = self.files.iter().find(|it| it.path == Manifest::FILE);
        let manifest = manifest.ok_or_else(|| Refusal::new("that sample is not built in"))?;
        Ok(Project {
            manifest: Manifest::parse(Path::new(Manifest::FILE), &manifest.text)?,
            sources: self.files.iter().filter(|it| it.path.ends_with(".abl")).cloned().collect(),
            ..Project::default()
        })
    }

    /// Each with its name.
    pub(super) fn takes(&self) -> impl Iterator<Item = (&str, &Source)> {
        let files = self.files.iter();
        files.filter_map(|it| Some((it.path.strip_prefix("takes/")?.strip_suffix(".take")?, it)))
    }
}

//! The project's files.

use std::path::Path;

use enabl::Project;
use serde::Serialize;
use ts_rs::TS;

use crate::{
    Links,
    build::Build,
    wire::{Answer, Routes, Service},
};

pub(crate) struct ProjectService {
    links: Links,
}

/// Which project is open.
#[derive(Serialize, TS)]
struct Opened {
    /// The name of its folder, or null if none is open.
    name: Option<String>,
}

impl Service for ProjectService {
    const NAME: &str = "project";

    fn routes(routes: &mut Routes<'_, Self>) {
        routes.news::<Opened>();
    }
}

impl ProjectService {
    pub(crate) fn new(links: Links) -> Self {
        Self { links }
    }

    /// Opens the project at `path`. If there is none, the page offers to make one there.
    pub(crate) fn launch(&mut self, path: &Path) -> Answer {
        let folder = path.canonicalize()?;
        if folder.join(enabl::Manifest::FILE).exists() {
            return self.open(&folder);
        }
        self.links.news.publish(&Opened { name: None });
        let home = folder;
        self.links.library.post(move |library| library.settle_in(home));
        Ok(())
    }

    /// Makes the project in this folder the open one.
    pub(crate) fn open(&mut self, folder: &Path) -> Answer {
        let mut project = Project::load(&[folder])?;
        for source in &mut project.sources {
            if let Ok(path) = Path::new(&source.path).strip_prefix(folder) {
                source.path = path.display().to_string();
            }
        }
        let name = folder.file_name().map(|it| it.to_string_lossy().into_owned());
        self.links.news.publish(&Opened { name });
        self.links.announce(&Build::new(folder.to_owned(), project));
        Ok(())
    }
}

//! Modules, idioms and the projects to start from.

use std::sync::Arc;

use crate::{
    Links,
    build::Build,
    wire::{Routes, Service},
};

pub(crate) struct LibraryService {
    links: Links,
    build: Option<Arc<Build>>,
}

impl Service for LibraryService {
    const NAME: &str = "library";

    fn routes(routes: &mut Routes<'_, Self>) {
        _ = routes;
    }
}

impl LibraryService {
    pub(crate) fn new(links: Links) -> Self {
        Self { links, build: None }
    }

    pub(crate) fn built(&mut self, build: Arc<Build>) {
        self.build = Some(build);
    }

    /// No project is open, and new ones go into this folder.
    pub(crate) fn settle_in(&mut self, home: std::path::PathBuf) {
        _ = home;
    }
}

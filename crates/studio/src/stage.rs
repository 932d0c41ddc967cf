//! The run that every workspace shares.

use std::sync::Arc;

use crate::{
    Links,
    build::Build,
    wire::{Routes, Service},
};

pub(crate) struct StageService {
    links: Links,
    build: Option<Arc<Build>>,
}

impl Service for StageService {
    const NAME: &str = "stage";

    fn routes(routes: &mut Routes<'_, Self>) {
        routes.on(Self::source_text);
        routes.news::<crate::source::Place>();
    }
}

impl StageService {
    pub(crate) fn new(links: Links) -> Self {
        Self { links, build: None }
    }

    pub(crate) fn built(&mut self, build: Arc<Build>) {
        self.build = Some(build);
    }

    fn source_text(&mut self, call: crate::source::SourceText) -> crate::wire::Answer<String> {
        self.links.versions.text(&call)
    }
}

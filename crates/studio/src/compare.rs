//! Runs that play side by side.

use std::sync::Arc;

use crate::{
    Links,
    build::Build,
    wire::{Routes, Service},
};

pub(crate) struct CompareService {
    links: Links,
    build: Option<Arc<Build>>,
}

impl Service for CompareService {
    const NAME: &str = "compare";

    fn routes(routes: &mut Routes<'_, Self>) {
        _ = routes;
    }
}

impl CompareService {
    pub(crate) fn new(links: Links) -> Self {
        Self { links, build: None }
    }

    pub(crate) fn built(&mut self, build: Arc<Build>) {
        self.build = Some(build);
    }
}

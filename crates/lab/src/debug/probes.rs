//! Compiles what is typed into the debugger, each text once.

use std::sync::Arc;

use enabl::{
    compiler::{Vantage, compile_probe},
    program::Probe,
};
use rustc_hash::FxHashMap;

use crate::Edition;

/// Each holds a whole program.
const MOST_KEPT: usize = 64;

#[derive(Debug)]
pub(super) struct Probes {
    pub(super) edition: Arc<Edition>,
    kept: FxHashMap<(Vantage, String), Result<Arc<Probe>, String>>,
}

impl Probes {
    pub(super) fn new(edition: Arc<Edition>) -> Self {
        Self { edition, kept: FxHashMap::default() }
    }

    pub(super) fn compile(&mut self, vantage: Vantage, text: &str) -> Result<Arc<Probe>, String> {
        if self.kept.len() >= MOST_KEPT {
            self.kept.clear();
        }
        let compile =
            || compile_probe(&self.edition.sources, vantage, text).map(Arc::new).map_err(|it| it.0);
        self.kept.entry((vantage, text.to_owned())).or_insert_with(compile).clone()
    }
}

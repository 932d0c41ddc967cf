//! One version of a program.

use std::sync::Arc;

use enabl::{
    CompileError, Program, Project, Setup, System,
    compiler::Source,
    program::{Id, Span},
    stage::Stage,
};

/// A program with the text that it was compiled from. A hot reload makes a run have several.
#[derive(Debug, Clone)]
pub struct Edition {
    /// The compiled program.
    pub program: Arc<Program>,
    /// Its files. A game's recording may lack them for the editions before its last.
    pub sources: Vec<Source>,
    /// How a world starts, where a take does not say.
    pub setup: Setup,
}

impl Edition {
    /// Compiles a project.
    pub fn of(project: &Project) -> Result<Arc<Self>, CompileError> {
        let program = enabl::compile_sources(&project.sources)?;
        Ok(Arc::new(Self { program, sources: project.sources.clone(), setup: project.setup() }))
    }

    /// Whether a span is in one of its files, and not in a built-in module.
    pub fn owns(&self, span: Span) -> bool {
        span.file.index() < self.sources.len()
    }

    /// The systems that a run has: its own, these, and the stage if the program needs one.
    pub(crate) fn systems(&self, given: &[Arc<dyn System>]) -> Vec<Arc<dyn System>> {
        let mut systems = [&self.setup.systems, given].concat();
        if Stage::is_used_by(&self.program) && systems.iter().all(|it| it.name() != Stage::NAME) {
            systems.push(Arc::new(Stage::default()));
        }
        systems
    }

    /// Compiles one text, which messages call `main.abl`.
    pub fn compile(text: &str) -> Result<Arc<Self>, CompileError> {
        let source = Source { path: "main.abl".to_owned(), text: text.to_owned() };
        Self::of(&Project { sources: vec![source], ..Project::default() })
    }
}

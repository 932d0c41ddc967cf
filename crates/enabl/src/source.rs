//! Compiling for a host that only wants the program or the errors.

use std::{fmt, sync::Arc};

use enabl_compiler::{Diagnostic, Options, Severity, Source};
use enabl_program::Program;

/// The errors that keep source text from being a program. It displays them as `enabl check` does.
#[derive(Clone)]
pub struct CompileError {
    /// The errors, without the warnings.
    pub diagnostics: Vec<Diagnostic>,
    rendered: String,
}

/// Compiles one text, which messages call `main.abl`.
pub fn compile(text: &str) -> Result<Arc<Program>, CompileError> {
    compile_sources(&[Source { path: "main.abl".to_owned(), text: text.to_owned() }])
}

/// Compiles files that together form one program.
pub fn compile_sources(sources: &[Source]) -> Result<Arc<Program>, CompileError> {
    let compilation = enabl_compiler::compile(sources, &Options::default());
    compilation.program.map(Arc::new).ok_or_else(|| {
        let mut diagnostics = compilation.diagnostics;
        diagnostics.retain(|diagnostic| diagnostic.severity == Severity::Error);
        let rendered: Vec<_> = diagnostics.iter().map(|it| it.render(sources, false)).collect();
        CompileError { rendered: rendered.join("\n\n"), diagnostics }
    })
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rendered)
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` show the errors readably.
impl fmt::Debug for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for CompileError {}

//! A project as an editor has it, with what has been worked out about it so far.

use std::sync::{Arc, OnceLock};

use enabl_compiler::{Analysis, Diagnostic, Options, Source, built_in_parse, built_in_sources};
use enabl_program::{FileId, Id, Program, Span};
use enabl_syntax::{Parse, SyntaxNode, SyntaxToken, TextRange, TextSize};

use crate::{Outside, diagnostics::Earlier, names::Names};

/// A place between two bytes of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// The file.
    pub file: FileId,
    /// How many bytes come before it.
    pub offset: u32,
}

/// A replacement for a part of a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// What to replace.
    pub span: Span,
    /// What replaces it.
    pub text: String,
}

/// A program's sources and takes. Every query works on broken text too.
///
/// The files are numbered: the sources, then all built-in modules, and then the takes.
pub struct Workspace {
    pub(crate) sources: Vec<Source>,
    pub(crate) parses: Vec<Parse>,
    /// How many of the sources are the author's, and not a dependency's.
    own: usize,
    pub(crate) takes: Vec<Source>,
    pub(crate) options: Options,
    analysis: OnceLock<(Analysis, Option<Arc<Program>>)>,
    names: OnceLock<Names>,
    /// What the takes do to the program.
    pub(crate) outside: OnceLock<Outside>,
    pub(crate) allowed: Vec<String>,
    pub(crate) diagnostics: OnceLock<Vec<Diagnostic>>,
    pub(crate) earlier: Option<Earlier>,
}

impl Workspace {
    /// The sources from `own` on are those of dependencies, which no query edits.
    pub fn new(sources: Vec<Source>, own: usize, takes: Vec<Source>, options: Options) -> Self {
        let parses = sources.iter().map(|it| enabl_syntax::parse(&it.text)).collect();
        let (analysis, names, outside, allowed, diagnostics, earlier) = Default::default();
        Self {
            sources,
            parses,
            own,
            takes,
            options,
            analysis,
            names,
            outside,
            allowed,
            diagnostics,
            earlier,
        }
    }

    /// Replaces the text of a source or a take. It returns what is now out of date, which takes
    /// long enough to free that a caller may want another thread to do so.
    pub fn set_text(&mut self, file: FileId, text: String) -> impl Send + use<> {
        let earlier = self.diagnostics.take().map(Earlier::new).or(self.earlier.take());
        let mut spent = None;
        if let Some(source) = self.sources.get_mut(file.index()) {
            let tree =
                std::mem::replace(&mut self.parses[file.index()], enabl_syntax::parse(&text));
            self.earlier = earlier.and_then(|it| it.after_edit(file, &source.text, &text));
            source.text = text;
            spent = Some((tree, self.analysis.take()));
        } else if let Some(take) = self.take_position(file) {
            self.takes[take].text = text;
            self.outside.take();
        }
        (spent, self.names.take())
    }

    /// Sets the codes of the warnings that the project allows everywhere.
    pub fn allow(&mut self, codes: Vec<String>) {
        self.allowed = codes;
        self.diagnostics.take();
    }

    /// All its files.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &Source)> {
        let all = self.sources.iter().chain(built_in_sources()).chain(&self.takes);
        all.enumerate().map(|(index, source)| (FileId::new(index), source))
    }

    /// One of its files.
    pub fn source(&self, file: FileId) -> Option<&Source> {
        self.sources.iter().chain(built_in_sources()).chain(&self.takes).nth(file.index())
    }

    /// The program's own sources and those of its dependencies.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Whether the file is a take.
    pub fn is_take(&self, file: FileId) -> bool {
        self.take_position(file).is_some()
    }

    /// Whether the file is a built-in module.
    pub fn is_built_in(&self, file: FileId) -> bool {
        file.index() >= self.sources.len() && !self.is_take(file)
    }

    /// Whether the file is the author's.
    pub fn is_own(&self, file: FileId) -> bool {
        file.index() < self.own || self.is_take(file)
    }

    /// The compiled program, unless there is an error.
    pub fn program(&self) -> Option<&Arc<Program>> {
        self.analysed().1.as_ref()
    }

    fn take_position(&self, file: FileId) -> Option<usize> {
        let position = file.index().checked_sub(self.sources.len() + built_in_sources().len());
        position.filter(|&it| it < self.takes.len())
    }

    fn analysed(&self) -> &(Analysis, Option<Arc<Program>>) {
        self.analysis.get_or_init(|| {
            let mut analysis = enabl_compiler::analyse(&self.sources, &self.parses, &self.options);
            let program = analysis.program.take().map(Arc::new);
            (analysis, program)
        })
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        &self.analysed().0
    }

    pub(crate) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(self))
    }

    /// The same files with some changes, none of which overlap.
    pub(crate) fn changed(&self, changes: &[Change]) -> Self {
        let mut files = [self.sources.clone(), self.takes.clone()];
        let mut sorted: Vec<_> = changes.iter().collect();
        sorted.sort_by_key(|it| std::cmp::Reverse(it.span));
        for Change { span, text } in sorted {
            let file = match self.take_position(span.file) {
                Some(take) => &mut files[1][take],
                None => &mut files[0][span.file.index()],
            };
            file.text.replace_range(span.start as usize..span.end as usize, text);
        }
        let [sources, takes] = files;
        Self::new(sources, self.own, takes, self.options.clone())
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        let range = span.start as usize..span.end as usize;
        self.source(span.file).and_then(|it| it.text.get(range)).unwrap_or_default()
    }

    /// The tree of a file that is no take.
    pub(crate) fn root(&self, file: FileId) -> Option<SyntaxNode> {
        let built_in = || {
            let position = file.index() - self.sources.len();
            (position < built_in_sources().len()).then(|| built_in_parse(position))
        };
        self.parses.get(file.index()).or_else(built_in).map(Parse::syntax)
    }

    /// The token that holds the first byte of a span.
    pub(crate) fn token(&self, span: Span) -> Option<SyntaxToken> {
        token_at(&self.root(span.file)?, span.start)
    }
}

/// The token that holds a byte.
pub(crate) fn token_at(root: &SyntaxNode, offset: u32) -> Option<SyntaxToken> {
    let byte = TextRange::at(offset.into(), TextSize::new(1));
    root.text_range().contains_range(byte).then(|| root.covering_element(byte).into_token())?
}

pub(crate) fn span_of(file: FileId, range: TextRange) -> Span {
    Span { file, start: range.start().into(), end: range.end().into() }
}

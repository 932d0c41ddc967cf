//! Errors and warnings, which stay data until they are rendered.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use enabl_program::{FileId, Id, SourceFile, Span};

use crate::Source;

/// Whether a [`Diagnostic`] keeps the program from running.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not, but the author probably meant something else.
    Warning,
}

/// Something to tell the author about a place in the source.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// Its kind, in kebab case. Parse errors, and only they, have the code `syntax`.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// Where it is.
    pub span: Span,
    /// A few words to show at the span, such as a name that may have been meant.
    pub label: Option<String>,
    /// Other places that bear on it, each with a few words.
    pub related: Vec<(Span, String)>,
    /// A way out.
    pub help: Option<String>,
}

impl Diagnostic {
    /// The line and the column, in characters, where it starts. Both count from 1.
    pub fn position(&self, sources: &[Source]) -> (u32, u32) {
        let Some(source) = sources.get(self.span.file.index()) else { return (1, 1) };
        let before = &source.text[..bytes(source, self.span).start];
        let lines = SourceFile::new(String::new(), before);
        let line = lines.line(self.span.start);
        let start = lines.line_start(line).unwrap_or(0) as usize;
        (line, before[start..].trim_start_matches('\u{feff}').chars().count() as u32 + 1)
    }

    /// The full message with its source lines, without a final line break.
    pub fn render(&self, sources: &[Source], color: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut files = vec![self.span.file];
        for (span, _) in &self.related {
            if !files.contains(&span.file) {
                files.push(span.file);
            }
        }
        let group = Group::with_title(level.primary_title(&self.message).id(self.code))
            .elements(files.into_iter().filter_map(|file| self.snippet(sources, file)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    fn snippet<'a>(
        &'a self,
        sources: &'a [Source],
        file: FileId,
    ) -> Option<Snippet<'a, annotate_snippets::Annotation<'a>>> {
        let source = sources.get(file.index())?;
        let primary = (self.span.file == file).then(|| {
            AnnotationKind::Primary.span(bytes(source, self.span)).label(self.label.as_deref())
        });
        let related = (self.related.iter().filter(|(span, _)| span.file == file))
            .map(|(span, label)| AnnotationKind::Context.span(bytes(source, *span)).label(label));
        Some(
            Snippet::source(&source.text)
                .path(&source.path)
                .annotations(primary)
                .annotations(related),
        )
    }

    pub(crate) fn label(&mut self, label: impl Into<String>) -> &mut Self {
        self.label = Some(label.into());
        self
    }

    pub(crate) fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn related(&mut self, span: Span, label: impl Into<String>) -> &mut Self {
        self.related.push((span, label.into()));
        self
    }

    pub(crate) fn suggest(&mut self, name: Option<String>) -> &mut Self {
        self.label = name.map(|name| format!("did you mean `{name}`?"));
        self
    }
}

/// The span as a range that can slice the text, even if the text has changed since.
fn bytes(source: &Source, span: Span) -> Range<usize> {
    let clamp = |offset: u32| source.text.floor_char_boundary(offset as usize);
    clamp(span.start)..clamp(span.end.max(span.start))
}

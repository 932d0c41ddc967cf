//! Errors and warnings, which stay data until they are rendered.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use enabl_program::{FileId, SourceFile, Span};

use crate::{Source, source_of};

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
        let Some(source) = source_of(sources, self.span.file) else { return (1, 1) };
        let offset = bytes(source, self.span).start;
        let (line, start) = line_at(source, offset);
        (line, source.text[start..offset].trim_start_matches('\u{feff}').chars().count() as u32 + 1)
    }

    /// The name that its label says may have been meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.label.as_deref()?.strip_prefix("did you mean `")?.strip_suffix("`?")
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

    /// The marked lines of one file. Only they are handed over, as the file may be huge.
    fn snippet<'a>(
        &'a self,
        sources: &'a [Source],
        file: FileId,
    ) -> Option<Snippet<'a, Annotation<'a>>> {
        let source = source_of(sources, file)?;
        let primary = (AnnotationKind::Primary, self.span, self.label.as_deref());
        let related = self
            .related
            .iter()
            .map(|(span, label)| (AnnotationKind::Context, *span, Some(label.as_str())));
        let marks: Vec<_> = std::iter::once(primary)
            .chain(related)
            .filter(|(_, span, _)| span.file == file)
            .map(|(kind, span, label)| (kind, bytes(source, span), label))
            .collect();
        let (line, start) = line_at(source, marks.iter().map(|(_, it, _)| it.start).min()?);
        let last = marks.iter().map(|(_, it, _)| it.end).max()?;
        let end = source.text[last..].find(['\n', '\r']).map_or(source.text.len(), |it| last + it);
        let annotations = marks
            .into_iter()
            .map(|(kind, it, label)| kind.span(it.start - start..it.end - start).label(label));
        let snippet = Snippet::source(&source.text[start..end]).line_start(line as usize);
        Some(snippet.path(&source.path).annotations(annotations))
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

/// The number of the line that holds a byte, and where that line starts.
fn line_at(source: &Source, offset: usize) -> (u32, usize) {
    let lines = SourceFile::new(String::new(), &source.text[..offset]);
    let line = lines.line(offset as u32);
    (line, lines.line_start(line).unwrap_or(0) as usize)
}

//! Spoken lines, which become calls of code that a translation can replace.

use enabl_program::{CodeId, Line, Span, Template, USUAL_LANGUAGE};
use enabl_syntax::ast::{self, AstNode, LiteralValue};

use super::boxed;
use crate::{
    compiler::Compiler,
    hir::{Callee, Expr},
    ty::Ty,
};

/// A line as it is written.
pub(crate) struct WrittenLine<'a> {
    /// With the name of its module or script.
    pub(crate) id: String,
    pub(crate) text: &'a str,
    pub(crate) language: &'a str,
    pub(crate) speaker: Option<String>,
    /// The text with its escapes, and where that is.
    pub(crate) source: (&'a str, Span),
    pub(crate) span: Span,
}

impl Compiler<'_> {
    pub(super) fn line(&mut self, node: &ast::LineExpr, span: Span) -> Option<Expr> {
        let (literal, name, root) =
            (node.literal()?, node.id()?, node.syntax().ancestors().last()?);
        let LiteralValue::String(text) = literal.value().ok()? else { return None };
        let id = match root.children().find_map(ast::Module::cast).and_then(|it| it.path()) {
            Some(module) => format!("{}.{}", module.text(), name.text()),
            None => name.text().to_owned(),
        };
        let (speaker, source) =
            (self.speaker(node), (&*literal.syntax().to_string(), self.span(&literal)));
        self.spoken_line(WrittenLine {
            id,
            text: &text,
            language: USUAL_LANGUAGE,
            speaker,
            source,
            span,
        })
    }

    pub(crate) fn spoken_line(&mut self, line: WrittenLine<'_>) -> Option<Expr> {
        let (source, span) = (line.source, line.span);
        let template =
            Template::parse(line.text).map_err(|it| self.error("bad-line", source.1, it)).ok()?;
        let code = self.declare_line(line, &template)?;
        let values: Vec<_> =
            template.names().into_iter().map(|it| self.placeholder(it, source)).collect();
        Some(Expr::call(
            Callee::Code(code),
            values.into_iter().collect::<Option<_>>()?,
            Ty::STRING,
            span,
        ))
    }

    /// A behavior may be compiled for several entities, so a line may have been seen before.
    fn declare_line(
        &mut self,
        written: WrittenLine<'_>,
        template: &Template<'_>,
    ) -> Option<CodeId> {
        let WrittenLine { id, text, language, speaker, span, .. } = written;
        let line = self.out.lines.entry(id.clone()).or_insert_with(|| Line {
            text: text.to_owned(),
            language: language.to_owned(),
            translation: None,
            code: self
                .out
                .code
                .push(template.code_in(language, &template.names(), span, |it| self.pool.text(it))),
            speakers: Vec::new(),
            span,
        });
        if line.text != text {
            let first = line.span;
            self.error("line-clash", span, format!("the line `{id}` has two texts"))
                .related(first, "the other one")
                .help("give one of them another id");
            return None;
        }
        line.speakers.extend(speaker.filter(|it| !line.speakers.contains(it)));
        line.span = line.span.min(span);
        Some(line.code)
    }

    /// The character who is named to perform the line, or else the entity that it is written in.
    fn speaker(&self, line: &ast::LineExpr) -> Option<String> {
        let around = || line.syntax().ancestors();
        let Some(part) = around().find_map(ast::PerformerStep::cast) else {
            return Some(around().find_map(ast::Entity::cast)?.name()?.text().to_owned());
        };
        let name = part.performer()?.syntax().to_string();
        self.cast.contains_key(&name).then_some(name)
    }

    fn placeholder(&mut self, path: &str, (text, whole): (&str, Span)) -> Option<Expr> {
        let mut starts = (text.match_indices(&format!("{{{path}")))
            .filter(|(at, it)| text[at + it.len()..].starts_with(['}', ',']))
            .map(|(at, _)| whole.start + at as u32 + 1)
            .collect::<Vec<_>>()
            .into_iter();
        let value = self.inserted(path, starts.next(), whole);
        if self.is_indexing() && value.is_some() {
            starts.for_each(|it| _ = self.inserted(path, Some(it), whole));
        }
        value
    }

    /// The value of a path that stands at `start`, unless escapes hide where that is.
    fn inserted(&mut self, path: &str, mut start: Option<u32>, whole: Span) -> Option<Expr> {
        let mut names = path.split('.').map(|name| {
            let span =
                start.map_or(whole, |it| Span { start: it, end: it + name.len() as u32, ..whole });
            start = start.map(|_| span.end + 1);
            (name, span)
        });
        let (first, span) = names.next()?;
        let Some(value) = self.variable(first, span) else {
            self.unknown_path(first, span);
            return None;
        };
        let value = self.settle(value);
        names.try_fold(value, |object, (name, span)| self.field(object, name, span)).map(boxed)
    }
}

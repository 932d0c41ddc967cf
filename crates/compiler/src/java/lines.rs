//! Spoken lines, which become calls of code that a translation can replace.

use enabl_program::{CodeId, Line, Span, Template};
use enabl_syntax::ast::{self, AstNode, LiteralValue};

use super::boxed;
use crate::{
    compiler::Compiler,
    hir::{Callee, Expr},
    ty::Ty,
};

impl Compiler<'_> {
    pub(super) fn line(&mut self, node: &ast::LineExpr, span: Span) -> Option<Expr> {
        let literal = node.literal()?;
        let LiteralValue::String(text) = literal.value().ok()? else { return None };
        let template = Template::parse(&text);
        let template =
            template.map_err(|it| self.error("bad-line", self.span(&literal), it)).ok()?;
        let code = self.declare_line(node, &text, &template, span)?;
        let values = template.names().into_iter().map(|it| self.placeholder(it, &literal));
        let values: Vec<_> = values.collect();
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
        node: &ast::LineExpr,
        text: &str,
        template: &Template<'_>,
        span: Span,
    ) -> Option<CodeId> {
        let (name, root) = (node.id()?, node.syntax().ancestors().last()?);
        let id = match root.children().find_map(ast::Module::cast).and_then(|it| it.path()) {
            Some(module) => format!("{}.{}", module.text(), name.text()),
            None => name.text().to_owned(),
        };
        let speaker = self.speaker(node);
        let line = self.out.lines.entry(id.clone()).or_insert_with(|| Line {
            text: text.to_owned(),
            translation: None,
            code: self.out.code.push(template.code(span, |it| self.pool.text(it))),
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

    fn placeholder(&mut self, path: &str, literal: &ast::Literal) -> Option<Expr> {
        let (whole, text) = (self.span(literal), literal.syntax().to_string());
        let mut starts = (text.match_indices(&format!("{{{path}}}")))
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

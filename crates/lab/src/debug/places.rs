//! The steps at which the debugger can stop, and which of them a place in the text means.

use enabl::{
    Program,
    program::{FileId, Purpose, Span, StepId, StepKind},
};
use enabl_syntax::{Parse, SyntaxKind, TextSize};

/// Whether an author would count this as a step. Of those that the compiler has made of one, just
/// one is.
pub(crate) fn is_stop(program: &Program, id: StepId) -> bool {
    let step = &program.steps[id];
    let purpose = |behavior| &program.behaviors[behavior].purpose;
    // A loop stops at its test, and not again at the blocks that hold its count and its steps.
    let is_part_of_loop = matches!(step.kind, StepKind::Block(it) if matches!(
        (purpose(step.behavior), purpose(it)),
        (_, Purpose::Counting) | (Purpose::Round, Purpose::Written)
    ));
    program.is_written(id)
        && !is_part_of_loop
        && !matches!(purpose(step.behavior), Purpose::Timeout | Purpose::Pause | Purpose::Wrapping)
        && *purpose(program.frame_owner(step.behavior)) != Purpose::Volition
        && step.span.start < step.span.end
}

/// The stops of one file.
pub(super) struct Places<'a> {
    program: &'a Program,
    /// In the order of the text. A shared behavior's are there once for each entity.
    stops: Vec<(Span, StepId)>,
    text: &'a str,
    parse: Parse,
}

impl<'a> Places<'a> {
    pub(super) fn new(program: &'a Program, file: FileId, text: &'a str) -> Self {
        let steps =
            program.steps.iter().filter(|(id, it)| it.span.file == file && is_stop(program, *id));
        let mut stops: Vec<_> = steps.map(|(id, it)| (it.span, id)).collect();
        stops.sort();
        Self { program, stops, text, parse: enabl_syntax::parse(text) }
    }

    pub(super) fn spans(&self) -> impl DoubleEndedIterator<Item = Span> {
        self.stops.iter().map(|it| it.0)
    }

    pub(super) fn steps_at(&self, span: Span) -> impl Iterator<Item = StepId> {
        self.stops.iter().filter(move |it| it.0 == span).map(|it| it.1)
    }

    /// The step that a breakpoint at this byte belongs on: one that begins on the rest of the line,
    /// or a plain one that it is in, or else the nearest in the innermost behavior or block.
    pub(super) fn nearest(&self, offset: u32) -> Option<Span> {
        let rest = self.text.get(offset as usize..)?;
        let line = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
        let (first, end) =
            (offset + (line.len() - line.trim_start().len()) as u32, offset + line.len() as u32);
        let is_plain = |step: StepId| {
            let kind = &self.program.steps[self.program.written_step(step)].kind;
            kind.blocks()[0].is_none() && !matches!(kind, StepKind::Perform { .. })
        };
        let around = self
            .stops
            .iter()
            .rfind(|(it, step)| (it.start..it.end).contains(&first) && is_plain(*step));
        let on_line = self.spans().find(|it| (first..end).contains(&it.start));
        let starts_on_line =
            |it: &Span| !self.text[it.start as usize..first as usize].contains(['\r', '\n']);
        let around = around.map(|it| it.0);
        (around.filter(starts_on_line).or(on_line).or(around))
            .or_else(|| self.nearest_in_body(first))
    }

    fn nearest_in_body(&self, offset: u32) -> Option<Span> {
        let token = self.parse.syntax().token_at_offset(TextSize::new(offset)).right_biased()?;
        let has_body = |node: &_| {
            enabl_syntax::SyntaxNode::children(node).any(|it| it.kind() == SyntaxKind::Body)
        };
        token.parent_ancestors().filter(has_body).find_map(|node| {
            let within = || self.spans().filter(|it| node.text_range().contains(it.start.into()));
            within().find(|it| it.start >= offset).or_else(|| within().next_back())
        })
    }
}

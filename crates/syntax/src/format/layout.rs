//! The style: which groups and gaps each kind of node has.
//!
//! A node writes the gaps between its parts, and its parent writes those around it.

mod expressions;
mod lists;
mod steps;

use super::{
    document::{Document, Fit},
    spacing,
    trivia::{Gap, Writer},
};
use crate::{NodeOrToken, SyntaxElement, SyntaxKind, SyntaxKind::*, SyntaxNode};

/// The children of a node, without trivia.
type Parts = [SyntaxElement];

struct Layout<'t> {
    writer: Writer<'t>,
    /// The position just inside the brackets that were closed last, where a hugging head ends.
    last_opening: usize,
}

pub(super) fn document<'t>(root: &SyntaxNode, text: &'t str) -> Document<'t> {
    let mut layout = Layout { writer: Writer::new(root, text), last_opening: 0 };
    for part in parts_of(root) {
        layout.gap(Gap::Declaration);
        layout.part(&part);
    }
    layout.gap(Gap::Declaration);
    layout.writer.document
}

pub(super) fn query<'t>(root: &SyntaxNode, text: &'t str) -> Document<'t> {
    let mut layout = Layout { writer: Writer::new(root, text), last_opening: 0 };
    layout.row(Condition, &parts_of(root));
    layout.writer.document
}

fn parts_of(node: &SyntaxNode) -> Vec<SyntaxElement> {
    node.children_with_tokens().filter(|it| !it.kind().is_trivia()).collect()
}

fn find(parts: &Parts, kind: SyntaxKind) -> Option<usize> {
    parts.iter().position(|it| it.kind() == kind)
}

impl Layout<'_> {
    fn gap(&mut self, gap: Gap) {
        self.writer.gap(gap);
    }

    fn group(&mut self, fit: Fit, indents: bool, inside: impl FnOnce(&mut Self)) {
        self.writer.document.open(fit, indents);
        inside(self);
        self.writer.document.close();
    }

    /// Ends the open group's head at the first break from here on.
    fn head_ends_here(&mut self) {
        let position = self.writer.document.position();
        self.writer.document.set_head(position);
    }

    fn head_ends_in_last_brackets(&mut self) {
        self.writer.document.set_head(self.last_opening);
    }

    fn part(&mut self, part: &SyntaxElement) {
        match part {
            NodeOrToken::Token(_) => self.writer.token(),
            NodeOrToken::Node(node) => self.node(node.kind(), &parts_of(node)),
        }
    }

    fn node(&mut self, kind: SyntaxKind, parts: &Parts) {
        match kind {
            _ if parts.len() > 1 && parts[0].kind() == ModifierList => self.modified(kind, parts),
            ModifierList => self.modifiers(parts),
            IfStep | IfStmt | TryStmt | DoStmt => {
                self.group(Fit::Break, false, |it| it.branches(kind, parts));
            }
            WhileStep | RepeatStep | ForStep | AddStep | Finally | WhileStmt | ForStmt
            | ForEachStmt => self.headed(kind, parts),
            SwitchCase => self.switch_case(parts),
            Test => self.items(parts),
            ArgList => self.arguments(parts),
            ParamList => self.parameters(parts),
            BinaryExpr => self.chain(parts),
            ConditionalExpr => self.conditional(parts),
            _ => self.row(kind, parts),
        }
    }

    /// Writes parts one after the other.
    fn row(&mut self, parent: SyntaxKind, parts: &Parts) {
        let mut done = self.unit(parent, parts);
        while done < parts.len() {
            done += self.next_in_row(parent, &parts[done - 1], &parts[done..]);
        }
    }

    /// Writes a part, or a pair of braces with what they hold, and returns how many parts that is.
    fn unit(&mut self, parent: SyntaxKind, parts: &Parts) -> usize {
        let Some(first) = parts.first() else { return 0 };
        if first.kind() == LBrace
            && let Some(end) = find(parts, RBrace)
        {
            self.braces(parent, &parts[1..end]);
            return end + 1;
        }
        self.part(first);
        1
    }

    /// Writes a gap and what goes with it, and returns how many parts that is.
    fn next_in_row(&mut self, parent: SyntaxKind, left: &SyntaxElement, rest: &Parts) -> usize {
        let is_value = match parent {
            Var | Tweak | PropValue => left.kind() == Eq,
            _ => parent == AssignExpr && left.as_token().is_some(),
        };
        let (count, fit, gap) = match rest[0].kind() {
            WhenKw => (find(rest, RBrace).map_or(1, |end| end + 1), Fit::MoveOrHug, Gap::Line),
            Arrow => (rest.len(), Fit::Break, Gap::Line),
            Dot if parent == CallExpr && left.kind() == CallExpr => {
                (rest.len(), Fit::MoveOrHug, Gap::Soft)
            }
            kind if is_value && kind != ArrayInit => (1, Fit::MoveOrHug, Gap::Line),
            _ => match spacing::between(parent, left, &rest[0]) {
                Gap::Line if rest[0].kind() == Colon => (rest.len(), Fit::Break, Gap::Line),
                Gap::Line => (1, Fit::Break, Gap::Line),
                gap => {
                    self.gap(gap);
                    return self.unit(parent, rest);
                }
            },
        };
        // Indented, a wrap-on's `when` would look like the first line of its body.
        self.group(fit, !matches!(parent, WrapOn | Appraisal | Tendency), |it| {
            it.gap(gap);
            it.head_ends_here();
            it.row(parent, &rest[..count]);
        });
        count
    }
}

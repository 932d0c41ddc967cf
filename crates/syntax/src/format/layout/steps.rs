//! Steps and statements that hold others.

use super::*;

/// A step or statement that ends in braces can open them on the line of its head.
fn fit_of(parts: &Parts) -> Fit {
    let ends_in_braces = match parts {
        [.., NodeOrToken::Node(last)] => last.last_token().is_some_and(|it| it.kind() == RBrace),
        [.., brace, last] => brace.kind() == RBrace || last.kind() == RBrace,
        _ => false,
    };
    // Hugged, its `else` would line up with the head.
    if ends_in_braces && find(parts, ElseKw).is_none() { Fit::MoveOrHug } else { Fit::Break }
}

impl Layout<'_> {
    /// `with (…) step`
    pub(super) fn modified(&mut self, kind: SyntaxKind, parts: &Parts) {
        self.part(&parts[0]);
        let step = &parts[1..];
        if kind == BlockStep || (kind == WaitStep && step.len() == 2) {
            self.gap(Gap::Space);
            return self.node(kind, step);
        }
        self.attached(fit_of(step), |it| it.node(kind, step));
    }

    /// A success test opens its braces on the line of the `with`.
    pub(super) fn modifiers(&mut self, parts: &Parts) {
        let [_, _, first, ..] = parts else { return self.row(ModifierList, parts) };
        self.row(ModifierList, &parts[..2]);
        self.gap(Gap::Glue);
        self.part(first);
        for part in &parts[3..] {
            if part.as_token().is_some() {
                self.gap(Gap::Glue);
                self.part(part);
            } else {
                let fit = if part.kind() == SuccessTest { Fit::Hug } else { Fit::Break };
                self.attached(fit, |it| it.part(part));
            }
        }
    }

    /// Goes on with the line if there is room, or room up to the last `{` for what may hug.
    fn attached(&mut self, fit: Fit, inside: impl FnOnce(&mut Self)) {
        self.group(fit, true, |it| {
            it.gap(Gap::Line);
            inside(it);
            it.head_ends_in_last_brackets();
        });
    }

    /// A loop or the like, whose last part is its body.
    pub(super) fn headed(&mut self, kind: SyntaxKind, parts: &Parts) {
        let Some((body, head)) = parts.split_last() else { return };
        self.row(kind, head);
        self.body(body);
    }

    fn body(&mut self, body: &SyntaxElement) {
        let parts = body.as_node().map(parts_of).unwrap_or_default();
        let is_bare_block = body.kind() == BlockStep && find(&parts, ModifierList).is_none();
        if is_bare_block || matches!(body.kind(), Block | EmptyStmt) {
            self.gap(Gap::Space);
            return self.part(body);
        }
        self.attached(fit_of(&parts), |it| it.node(body.kind(), &parts));
    }

    /// `if … else …`, `try … catch … finally …` or `do … while …`
    pub(super) fn branches(&mut self, kind: SyntaxKind, parts: &Parts) {
        let is_sequel =
            |it: &SyntaxElement| matches!(it.kind(), ElseKw | CatchClause | FinallyKw | WhileKw);
        for (index, branch) in parts.chunk_by(|_, next| !is_sequel(next)).enumerate() {
            if index > 0 {
                self.gap(Gap::Sequel);
            }
            let ladder = branch.get(1).and_then(SyntaxElement::as_node);
            let ladder = ladder.filter(|it| branch[0].kind() == ElseKw && it.kind() == kind);
            match ladder.map(parts_of).filter(|it| find(it, ModifierList).is_none()) {
                Some(rest) => {
                    self.writer.token();
                    self.gap(Gap::Space);
                    self.branches(kind, &rest);
                }
                None if matches!(branch[0].kind(), CatchClause | WhileKw) => self.row(kind, branch),
                None => self.headed(kind, branch),
            }
        }
    }

    pub(super) fn switch_case(&mut self, parts: &Parts) {
        let (label, statements) = parts.split_at(find(parts, Colon).map_or(0, |it| it + 1));
        self.row(SwitchCase, label);
        match statements {
            [] => {}
            [block] if block.kind() == Block => self.body(block),
            _ => self.group(Fit::Break, true, |it| {
                it.gap(Gap::First { is_spaced: true });
                it.separated(statements, Gap::Item);
            }),
        }
    }
}

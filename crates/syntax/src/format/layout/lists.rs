//! What stands in braces and brackets.

use super::*;

/// Arguments of at most this many bytes share lines. With a longer one, each has its own.
const SHORT_ARGUMENT: usize = 24;

/// Whether it is a call, a `new` or a parameter, with something in its last brackets.
fn ends_in_list(part: &SyntaxElement) -> bool {
    let list = part.as_node().and_then(SyntaxNode::last_child);
    list.is_some_and(|it| {
        matches!(it.kind(), ArgList | ArrayInit | ValueList) && it.first_child().is_some()
    })
}

impl Layout<'_> {
    /// Writes `{`, the parts and `}`.
    pub(super) fn braces(&mut self, parent: SyntaxKind, inside: &Parts) {
        let is_spaced = !matches!(parent, ArrayInit | MemoryModifier | ExecuteParallelStep);
        // A memory's name stays by its brace.
        let (name, inside) = inside.split_at(usize::from(parent == MemoryGroup).min(inside.len()));
        self.writer.token();
        let opening = self.writer.document.position();
        self.group(Fit::Break, true, |it| {
            for name in name {
                it.gap(Gap::Space);
                it.part(name);
            }
            if inside.is_empty() {
                return it.empty(is_spaced);
            }
            it.gap(Gap::First { is_spaced });
            match find(inside, Arrow) {
                // Constants and elements may be a table, so the author's rows are kept.
                _ if !is_spaced || matches!(parent, Enum | ValueList) => {
                    it.filled(inside, Gap::Item)
                }
                Some(arrow) => it.rule(&inside[..arrow], &inside[arrow + 1..]),
                None => it.separated(inside, Gap::Item),
            }
            it.gap(Gap::Last { is_spaced });
        });
        self.writer.token();
        self.last_opening = opening;
    }

    fn empty(&mut self, is_spaced: bool) {
        self.gap(match is_spaced {
            _ if self.writer.is_at_comment() => Gap::Last { is_spaced },
            true => Gap::Space,
            false => Gap::Glue,
        });
    }

    /// `test -> effects`
    fn rule(&mut self, test: &Parts, effects: &Parts) {
        self.separated(test, Gap::Item);
        self.gap(Gap::Item);
        self.writer.token();
        self.gap(Gap::Space);
        self.group(Fit::Break, effects.len() > 1, |it| it.separated(effects, Gap::Item));
    }

    /// Parts that share one line, or else have one each.
    pub(super) fn items(&mut self, parts: &Parts) {
        self.group(Fit::Break, false, |it| it.separated(parts, Gap::Item));
    }

    pub(super) fn separated(&mut self, parts: &Parts, gap: Gap) {
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.gap(if part.kind() == Comma { Gap::Glue } else { gap });
            }
            self.part(part);
        }
    }

    /// Puts as many parts on each line as fit.
    fn filled(&mut self, parts: &Parts, gap: Gap) {
        for (index, part) in parts.iter().enumerate() {
            if index == 0 {
                self.part(part);
            } else if part.kind() == Comma {
                self.gap(Gap::Glue);
                self.part(part);
            } else {
                self.group(Fit::Break, false, |it| {
                    it.gap(gap);
                    it.part(part);
                });
            }
        }
    }

    fn list(&mut self, parts: &Parts) {
        if parts.iter().all(|it| usize::from(it.text_range().len()) <= SHORT_ARGUMENT) {
            self.filled(parts, Gap::Line);
        } else {
            self.group(Fit::Break, false, |it| it.separated(parts, Gap::Line));
        }
    }

    /// A last argument that has brackets of its own may open them on the call's line.
    pub(super) fn arguments(&mut self, parts: &Parts) {
        let [_, inside @ .., last, _] = parts else { return self.row(ArgList, parts) };
        let can_hug = ends_in_list(last);
        self.writer.token();
        let opening = self.writer.document.position();
        self.group(if can_hug { Fit::MoveOrHug } else { Fit::Break }, true, |it| {
            it.gap(Gap::Soft);
            if !can_hug {
                return it.list(&parts[1..parts.len() - 1]);
            }
            it.group(Fit::Hug, false, |it| {
                it.separated(inside, Gap::Line);
                if !inside.is_empty() {
                    it.gap(Gap::Line);
                }
                it.part(last);
                it.head_ends_in_last_brackets();
            });
            it.head_ends_in_last_brackets();
        });
        self.gap(Gap::Glue);
        self.writer.token();
        self.last_opening = opening;
    }

    /// The `)` has a line of its own, which sets the parameters off from the body.
    pub(super) fn parameters(&mut self, parts: &Parts) {
        if parts.len() <= 2 {
            return self.row(ParamList, parts);
        }
        self.writer.token();
        let can_hug = parts.len() == 3 && ends_in_list(&parts[1]);
        self.group(if can_hug { Fit::Hug } else { Fit::Break }, true, |it| {
            it.gap(Gap::Soft);
            it.list(&parts[1..parts.len() - 1]);
            it.head_ends_in_last_brackets();
            it.gap(Gap::Last { is_spaced: false });
        });
        self.writer.token();
    }
}

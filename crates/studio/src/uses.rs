//! A file's `use` lines.

use enabl_syntax::{
    SyntaxNode,
    ast::{self, AstNode},
};

use crate::splice::start_with_comment;

pub(crate) fn uses_in(root: &SyntaxNode) -> impl Iterator<Item = ast::Use> {
    root.children().filter_map(ast::Use::cast)
}

/// It goes among the other `use` lines in the order of the alphabet, or else above the first
/// declaration and the comment that belongs to that.
pub(crate) fn add_use(text: &mut String, module: &str) {
    let root = enabl_syntax::parse(text).syntax();
    let name = |it: &ast::Use| it.path().map(|it| it.text()).unwrap_or_default();
    let uses: Vec<_> = uses_in(&root).collect();
    if uses.iter().any(|it| name(it) == module) {
        return;
    }
    let line = format!("use {module};");
    let (at, addition) = match (uses.iter().rfind(|it| *name(it) < *module), uses.first()) {
        (Some(before), _) => (end_of_line(before.syntax()), format!("\n{line}")),
        (None, Some(first)) => (first.range().start().into(), format!("{line}\n")),
        (None, None) => {
            let is_header = |it: &SyntaxNode| {
                ast::Package::can_cast(it.kind()) || ast::Import::can_cast(it.kind())
            };
            match root.children().find(|it| !is_header(it)) {
                Some(first) => (start_with_comment(&first), format!("{line}\n\n")),
                None if text.is_empty() || text.ends_with('\n') => (text.len(), line + "\n"),
                None => (text.len(), format!("\n{line}\n")),
            }
        }
    };
    text.insert_str(at, &addition);
}

/// The end of a node and of the comments beside it.
fn end_of_line(node: &SyntaxNode) -> usize {
    let after =
        std::iter::successors(node.next_sibling_or_token(), |it| it.next_sibling_or_token());
    let beside = after.map_while(|it| it.into_token()).take_while(|it| {
        it.kind().is_trivia() && !(it.text().trim().is_empty() && it.text().contains('\n'))
    });
    beside.last().map_or(node.text_range(), |it| it.text_range()).end().into()
}

//! What tools ask about ABL source. The answers are plain data, and nothing here touches a file.

mod lines;
mod lints;
mod markdown;
mod modules;
mod signature;
mod tags;

pub use crate::{
    lines::{LineInfo, lines},
    lints::{LINTS, Lint, Outside, WARNINGS, lints, lints_with, unknown_code, without_allowed},
    modules::{Declaration, Kind, ModuleDoc, modules},
    tags::{Edit, tag_lines},
};

/// Whether a word can never be a name. ABL's own keywords can; Java's cannot.
pub fn is_reserved(word: &str) -> bool {
    enabl_syntax::SyntaxKind::from_keyword(word).is_some_and(|it| it.is_reserved_keyword())
}

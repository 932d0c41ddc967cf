//! From a name to the other places that have it.

use enabl_compiler::{Mention, SymbolKind, Usage};
use enabl_program::Span;

use crate::workspace::{Position, Workspace};

/// A place that means a symbol.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reference {
    /// Its name, or for a field an argument of `new`.
    pub span: Span,
    /// What it does.
    pub usage: Usage,
}

impl Reference {
    /// Whether it assigns the symbol, or makes a fact of that type.
    pub fn is_write(&self) -> bool {
        matches!(self.usage, Usage::Write | Usage::Construct)
    }
}

impl Workspace {
    /// Where the name is declared. For a goal, those behaviors that its arguments fit.
    pub fn definitions(&self, at: Position) -> Vec<Span> {
        self.names().at(at).map(|it| self.definitions_of(it)).unwrap_or_default()
    }

    pub(crate) fn definitions_of(&self, mention: &Mention) -> Vec<Span> {
        match self.analysis().index.targets(mention.span) {
            [] => self.names().declarations(mention.symbol).collect(),
            targets => targets.to_vec(),
        }
    }

    /// Every place that means the same, in sources, modules and takes.
    pub fn references(&self, at: Position) -> Vec<Reference> {
        let mentions =
            self.names().at(at).into_iter().flat_map(|it| self.names().of_symbol(it.symbol));
        mentions.map(|it| Reference { span: it.span, usage: it.usage }).collect()
    }

    /// What stands behind the name: the writers of a field, variable or WME type, the behaviors
    /// of a goal, and the registrations and stand-ins of an act.
    pub fn providers(&self, at: Position) -> Vec<Span> {
        let Some(mention) = self.names().at(at) else { return Vec::new() };
        let is_provider = |it: &Reference| match self.kind(mention) {
            SymbolKind::Goal | SymbolKind::Act => {
                matches!(it.usage, Usage::Declare | Usage::Repeat)
            }
            _ => it.is_write(),
        };
        self.references(at).into_iter().filter(is_provider).map(|it| it.span).collect()
    }

    pub(crate) fn kind(&self, mention: &Mention) -> SymbolKind {
        self.analysis().index.symbols[mention.symbol].kind
    }
}

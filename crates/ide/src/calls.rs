//! Who starts a goal, an act or a function, and what that starts in turn.

use std::collections::BTreeMap;

use enabl_compiler::{Mention, SymbolKind, Usage};
use enabl_program::Span;

use crate::{
    outline::Heading,
    workspace::{Position, Workspace},
};

/// One end of some calls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Calls {
    /// The caller, or the one that is called.
    pub other: Heading,
    /// The names in the caller's text.
    pub sites: Vec<Span>,
}

impl Workspace {
    /// What a name calls, or else the declaration around the position.
    pub fn callables(&self, at: Position) -> Vec<Heading> {
        let call = self.names().at(at).filter(|it| self.is_call(it));
        let here = Span { file: at.file, start: at.offset, end: at.offset };
        let places = call.map_or(vec![here], |it| self.definitions_of(it));
        places.into_iter().filter_map(|it| self.heading_around(it)).collect()
    }

    /// The callers of the declaration whose name is at the position.
    pub fn callers(&self, at: Position) -> Vec<Calls> {
        let Some(declared) = self.names().at(at) else { return Vec::new() };
        // An act has one meaning, whichever of its declarations is asked about.
        let reaches = |it: &&Mention| {
            self.kind(it) == SymbolKind::Act || self.definitions_of(it).contains(&declared.span)
        };
        let calls = self.names().of_symbol(declared.symbol).filter(|it| self.is_call(it));
        self.grouped(calls.filter(reaches).map(|it| (it.span, it.span)))
    }

    /// What the declaration around the position calls.
    pub fn callees(&self, at: Position) -> Vec<Calls> {
        let caller = self.heading_around(Span { file: at.file, start: at.offset, end: at.offset });
        let calls = caller.iter().flat_map(|it| self.names().within(it.span));
        self.grouped(
            calls
                .filter(|it| self.is_call(it))
                .flat_map(|call| self.definitions_of(call).into_iter().map(|it| (it, call.span))),
        )
    }

    fn is_call(&self, mention: &Mention) -> bool {
        mention.usage == Usage::Read
            && matches!(
                self.kind(mention),
                SymbolKind::Goal | SymbolKind::Act | SymbolKind::Function
            )
    }

    /// Groups sites by the declaration around the first of each pair.
    fn grouped(&self, pairs: impl Iterator<Item = (Span, Span)>) -> Vec<Calls> {
        let mut groups = BTreeMap::new();
        for (place, site) in pairs {
            let Some(other) = self.heading_around(place) else { continue };
            groups.entry(other.span).or_insert(Calls { other, sites: Vec::new() }).sites.push(site);
        }
        groups.into_values().collect()
    }
}

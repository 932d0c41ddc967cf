//! Builds the green tree from the bottom up, and knows how tall each part of it is.

use rowan::{GreenNode, GreenToken, NodeOrToken};
use rustc_hash::FxHashMap;

use crate::SyntaxKind;

/// As tall as a type that is a plain name.
const MAX_SHARED_HEIGHT: usize = 3;

/// A place in the output; all that is added after it can be wrapped in a node.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark(usize);

struct Part {
    element: NodeOrToken<GreenNode, GreenToken>,
    /// How many nodes deep it is: 0 for a token.
    height: usize,
    is_trivia: bool,
}

#[derive(Default)]
pub(crate) struct Builder<'t> {
    /// The elements that have no parent yet.
    parts: Vec<Part>,
    shared_tokens: FxHashMap<(SyntaxKind, &'t str), GreenToken>,
    /// Nodes with one child, by that child's address. Names and their wrappers are most of a tree,
    /// and a tree that is smaller is quicker to walk.
    shared_nodes: FxHashMap<(SyntaxKind, usize), GreenNode>,
}

impl<'t> Builder<'t> {
    pub(crate) fn token(&mut self, kind: SyntaxKind, text: &'t str) {
        let shared = self.shared_tokens.entry((kind, text));
        let token = shared.or_insert_with(|| GreenToken::new(kind.to_raw(), text)).clone();
        self.parts.push(Part { element: token.into(), height: 0, is_trivia: kind.is_trivia() });
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark(self.parts.len())
    }

    pub(crate) fn height(&self) -> usize {
        self.height_since(Mark(0)) + 1
    }

    pub(crate) fn height_since(&self, mark: Mark) -> usize {
        self.parts[mark.0..].iter().map(|part| part.height).max().unwrap_or(0)
    }

    /// Wraps what was added since `mark`, except leading trivia. No node is ever empty.
    pub(crate) fn node(&mut self, mark: Mark, kind: SyntaxKind) {
        let Some(trivia) = self.parts[mark.0..].iter().position(|part| !part.is_trivia) else {
            return;
        };
        let height = self.height_since(mark) + 1;
        let only = match &self.parts[mark.0 + trivia..] {
            [only] if height <= MAX_SHARED_HEIGHT => Some(address(&only.element)),
            _ => None,
        };
        let children = self.parts.drain(mark.0 + trivia..).map(|part| part.element);
        let build = || GreenNode::new(kind.to_raw(), children);
        // The shared node keeps its child alive, so nothing else can come to have that address.
        let node = match only {
            Some(child) => self.shared_nodes.entry((kind, child)).or_insert_with(build).clone(),
            None => build(),
        };
        self.parts.push(Part { element: node.into(), height, is_trivia: false });
    }

    pub(crate) fn finish(self, root: SyntaxKind) -> GreenNode {
        GreenNode::new(root.to_raw(), self.parts.into_iter().map(|part| part.element))
    }
}

fn address(element: &NodeOrToken<GreenNode, GreenToken>) -> usize {
    match element {
        NodeOrToken::Node(it) => std::ptr::from_ref(&**it).addr(),
        NodeOrToken::Token(it) => std::ptr::from_ref(&**it).addr(),
    }
}

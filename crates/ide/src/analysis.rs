//! What a program's text says of its structure, without a run: what depends on what, how each goal
//! chooses, and how much interacts.
//!
//! Each function takes a program and the sources that it was compiled from. Those are the project's
//! own; all other files are the library's.

mod accesses;
mod complexity;
mod decisions;
mod declarations;
mod dot;
mod graph;
mod indented;
mod parts;

use enabl_compiler::Source;
use enabl_program::{Id, Program, Span};

pub use self::{
    complexity::{Complexity, Crossing, Interactions, ModuleComplexity, complexity},
    decisions::{Alternative, Decision, Leaf, Outcome, Test, Tree, decisions},
    graph::{Edge, EdgeKind, Graph, Node, NodeKind, Scope, graph},
};

fn is_own(sources: &[Source], span: Span) -> bool {
    span.file.index() < sources.len()
}

fn module_at(program: &Program, span: Span) -> Option<String> {
    program.module_of(span).map(|it| program.modules[it].name.clone())
}

//! What the source says of a program's spoken lines.

use std::collections::{BTreeMap, BTreeSet};

use enabl_compiler::{Source, source_of};
use enabl_program::{Line, Location, Program};
use enabl_syntax::{
    SyntaxKind, SyntaxNode,
    ast::{self, AstNode, HasDoc},
};

/// A spoken line, as a translator or an actor needs to know it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineInfo<'p> {
    /// Its id.
    pub id: &'p str,
    /// The author's text.
    pub text: &'p str,
    /// The entities that have it. One that only one character plays goes by that one's name.
    pub speakers: Vec<&'p str>,
    /// The comment above the step, statement or declaration that it is in.
    pub note: Option<String>,
    /// Where it is first written.
    pub location: Location<'p>,
}

/// The lines of the program that the sources compile to, in the order written.
pub fn lines<'p>(program: &'p Program, sources: &[Source]) -> Vec<LineInfo<'p>> {
    let mut lines: Vec<_> = program.lines.iter().collect();
    lines.sort_by_key(|(_, line)| line.span);
    let mut notes = BTreeMap::new();
    let describe = |(id, line): (&'p String, &'p Line)| {
        let notes = notes.entry(line.span.file).or_insert_with(|| {
            source_of(sources, line.span.file).map(notes_in).unwrap_or_default()
        });
        LineInfo {
            id,
            text: &line.text,
            speakers: line.speakers.iter().map(|it| billed_name(program, it)).collect(),
            note: notes.remove(&line.span.start),
            location: program.locate(line.span),
        }
    };
    lines.into_iter().map(describe).collect()
}

fn billed_name<'p>(program: &'p Program, entity: &'p str) -> &'p str {
    let cast = program.scenes.values().flat_map(|it| &it.cast);
    let players = cast.filter(|it| program.entities[it.entity].name == entity);
    let names: BTreeSet<_> = players.map(|it| it.name.as_str()).collect();
    names.first().filter(|_| names.len() == 1).unwrap_or(&entity)
}

/// The notes by where their lines start.
fn notes_in(source: &Source) -> BTreeMap<u32, String> {
    use SyntaxKind::{Block, Body, Entity, Scene, StandInBody};
    let lines =
        enabl_syntax::parse(&source.text).syntax().descendants().filter_map(ast::LineExpr::cast);
    let with_note = |line: ast::LineExpr| {
        let around = line.syntax().ancestors();
        let mut around = around
            .take_while(|it| !matches!(it.kind(), Block | Body | Entity | Scene | StandInBody));
        Some((line.range().start().into(), around.find_map(|it| Commented(it).doc())?))
    };
    lines.filter_map(with_note).collect()
}

/// Any node, for the comment above it.
struct Commented(SyntaxNode);

impl AstNode for Commented {
    fn can_cast(_: SyntaxKind) -> bool {
        true
    }

    fn cast(node: SyntaxNode) -> Option<Self> {
        Some(Self(node))
    }

    fn syntax(&self) -> &SyntaxNode {
        &self.0
    }
}

impl HasDoc for Commented {}

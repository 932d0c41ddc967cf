//! What the source says of a program's spoken lines.

use std::collections::{BTreeMap, BTreeSet};

use enabl_compiler::{Source, source_of};
use enabl_program::{Line, Location, Program};
use enabl_syntax::{
    SyntaxKind, SyntaxNode,
    ast::{self, AstNode, HasDoc},
    script::Directive,
};

/// Who reads the lines of a script that no character speaks.
const NARRATOR: &str = "Narrator";

/// A spoken line, as a translator or an actor needs to know it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LineInfo<'p> {
    /// Its id.
    pub id: &'p str,
    /// The author's text.
    pub text: &'p str,
    /// The entities that have it. One that only one character plays goes by that one's name.
    pub speakers: Vec<&'p str>,
    /// The comment above the step, statement or declaration that it is in; and in a script, to
    /// whom and how it is said.
    pub note: Option<String>,
    /// In a script, the line before it.
    pub cue: Option<String>,
    /// Whether it is heard, as a script's stage directions are not.
    pub is_voiced: bool,
    /// Whether its id is made from its words, and so changes with them.
    pub is_untagged: bool,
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
        let Context { note, cue, kind, is_untagged } =
            notes.remove(&line.span.start).unwrap_or_default();
        let speakers = line
            .speakers
            .iter()
            .map(|it| if kind == Kind::Code { billed_name(program, it) } else { it });
        LineInfo {
            id,
            text: &line.text,
            speakers: speakers.chain((kind == Kind::Telling).then_some(NARRATOR)).collect(),
            note,
            cue,
            is_voiced: kind == Kind::Code || kind == Kind::Telling || !line.speakers.is_empty(),
            is_untagged,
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

/// What the source says of a line, beyond its words.
#[derive(Default)]
struct Context {
    note: Option<String>,
    cue: Option<String>,
    kind: Kind,
    is_untagged: bool,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Kind {
    #[default]
    Code,
    /// A script's line that no character speaks.
    Telling,
    /// Any other of a script.
    Scripted,
}

/// By where their lines start.
fn notes_in(source: &Source) -> BTreeMap<u32, Context> {
    use SyntaxKind::{Block, Body, Entity, Scene, StandInBody};
    let root = enabl_syntax::parse(&source.text).syntax();
    let with_note = |line: ast::LineExpr| {
        let around = line.syntax().ancestors();
        let mut around = around
            .take_while(|it| !matches!(it.kind(), Block | Body | Entity | Scene | StandInBody));
        let note = around.find_map(|it| Commented(it).doc());
        (line.range().start().into(), Context { note, ..Context::default() })
    };
    let of_script = root
        .descendants()
        .filter_map(ast::Entry::cast)
        .filter_map(|it| Some((it.range().start().into(), in_script(&it)?)));
    root.descendants().filter_map(ast::LineExpr::cast).map(with_note).chain(of_script).collect()
}

fn in_script(entry: &ast::Entry) -> Option<Context> {
    let (kind, aside) = match entry.utterance()? {
        ast::Utterance::Speech(it) => (
            Kind::Scripted,
            vec![it.listener().map(|it| format!("to {}", it.text())), Some(it.manner())],
        ),
        ast::Utterance::Telling(_) if !entry.is_choice() => (Kind::Telling, Vec::new()),
        _ => (Kind::Scripted, Vec::new()),
    };
    let notes: Vec<_> =
        aside.into_iter().chain([entry.doc()]).flatten().filter(|it| !it.is_empty()).collect();
    // The line before is a sibling or a parent, and never part of another branch.
    let earlier = std::iter::successors(Some(entry.syntax().clone()), |it| {
        it.prev_sibling().filter(|_| !is_variant(it)).or_else(|| it.parent())
    });
    let earlier =
        earlier.skip(1).take_while(|it| it.kind() != SyntaxKind::Beat).filter_map(ast::Entry::cast);
    let is_rival = |it: &ast::Entry| it.is_choice() && !it.range().contains_range(entry.range());
    let cue = earlier
        .filter(|it| !is_rival(it))
        .find_map(|it| it.utterance())
        .map(|it| it.syntax().to_string());
    Some(Context {
        note: Some(notes.join("; ")).filter(|it| !it.is_empty()),
        cue,
        kind,
        is_untagged: entry.tag().is_none(),
    })
}

fn is_variant(node: &SyntaxNode) -> bool {
    let mut instructions =
        node.parent().and_then(ast::Entry::cast).into_iter().flat_map(|it| it.instructions());
    instructions.any(|it| matches!(Directive::of(&it), Some(Directive::Variants(..))))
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

//! The declarations of a file, as a tree.

use enabl_compiler::SymbolKind as Kind;
use enabl_program::{FileId, Span};
use enabl_syntax::{
    SyntaxKind as Syntax, SyntaxNode,
    ast::{self, AstNode},
};

use crate::{
    signature::signature,
    workspace::{Workspace, span_of},
};

/// A declaration.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// Its name, with a behavior's label; or its keyword, if it has no name.
    pub title: String,
    /// What it is.
    pub kind: Kind,
    /// Its header, on one line.
    pub detail: String,
    /// Its name, or else its first word.
    pub name: Span,
    /// All of it.
    pub span: Span,
    /// Those inside it. Only an outline has them.
    pub children: Vec<Heading>,
}

impl Workspace {
    /// The declarations of a source, in the order written. It needs no compiling.
    pub fn outline(&self, file: FileId) -> Vec<Heading> {
        self.root(file).map(|it| headings_in(file, &it)).unwrap_or_default()
    }

    /// The declarations of all sources whose titles have these letters, in this order.
    pub fn search(&self, letters: &str) -> Vec<Heading> {
        let files = self.files().filter(|it| !self.is_built_in(it.0));
        let mut pending: Vec<_> = files.flat_map(|it| self.outline(it.0)).collect();
        let mut found = Vec::new();
        while let Some(mut heading) = pending.pop() {
            pending.append(&mut heading.children);
            found.extend(has_letters(&heading.title, letters).then_some(heading));
        }
        found.sort_by_key(|it| it.span);
        found
    }

    /// The innermost declaration around a place.
    pub(crate) fn heading_around(&self, span: Span) -> Option<Heading> {
        let mut around = self.token(span)?.parent_ancestors();
        around.find_map(|it| heading(span.file, &it))
    }
}

/// Whether the name has these letters in this order, in either case.
pub(crate) fn has_letters(name: &str, letters: &str) -> bool {
    let mut rest = name.chars().flat_map(char::to_lowercase);
    letters.chars().flat_map(char::to_lowercase).all(|letter| rest.any(|it| it == letter))
}

fn headings_in(file: FileId, node: &SyntaxNode) -> Vec<Heading> {
    let of_child = |child: SyntaxNode| match heading(file, &child) {
        Some(it) => vec![Heading { children: headings_in(file, &child), ..it }],
        None if matches!(child.kind(), Syntax::VarDecl | Syntax::Floor | Syntax::NeedsWme) => {
            headings_in(file, &child)
        }
        None => Vec::new(),
    };
    node.children().flat_map(of_child).collect()
}

fn heading(file: FileId, node: &SyntaxNode) -> Option<Heading> {
    let kind = kind_of(node)?;
    let name = node.children().find_map(ast::Name::cast);
    let path = node.children().find_map(ast::Path::cast);
    let first = node.first_token()?;
    let (mut title, range) = match (node.kind(), name, path) {
        (Syntax::WrapOn, _, Some(path)) => {
            let word = if first.kind() == Syntax::InsteadKw { "instead of" } else { first.text() };
            (format!("{word} {}", path.text()), path.range())
        }
        (Syntax::Behavior, Some(name), Some(module)) => {
            (format!("{}.{}", module.text(), name.text()), name.range())
        }
        (Syntax::Beat, ..) => ast::Beat::cast(node.clone())?
            .title()
            .map(|it| (it.text().to_owned(), it.text_range()))?,
        (Syntax::Module, _, Some(path)) => (path.text(), path.range()),
        (_, Some(name), _) => (name.text().to_owned(), name.range()),
        (Syntax::InitialTree | Syntax::Manager | Syntax::Setup | Syntax::Layers, ..) => {
            (first.text().to_owned(), first.text_range())
        }
        _ => return None,
    };
    if let Some(label) = ast::Behavior::cast(node.clone()).and_then(|it| it.label()) {
        title = format!("{title} as {}", label.text());
    }
    let (name, span) = (span_of(file, range), span_of(file, node.text_range()));
    let detail = if matches!(node.kind(), Syntax::Script | Syntax::Beat) {
        title.clone()
    } else {
        signature(node)
    };
    Some(Heading { title, kind, detail, name, span, children: Vec::new() })
}

fn kind_of(node: &SyntaxNode) -> Option<Kind> {
    let above = |levels| node.ancestors().nth(levels).map(|it| it.kind());
    Some(match node.kind() {
        Syntax::Module => Kind::Module,
        Syntax::Entity => Kind::Entity,
        Syntax::Wme => Kind::Fact,
        Syntax::Enum => Kind::Enum,
        Syntax::EnumConstant => Kind::Constant,
        Syntax::HostClass => Kind::Class,
        Syntax::Function | Syntax::HostFunction | Syntax::HostConstructor | Syntax::Constructor => {
            Kind::Function
        }
        Syntax::Tweak => Kind::Tweak,
        Syntax::Var => match above(2)? {
            Syntax::Wme => Kind::Field,
            Syntax::HostClass => Kind::Constant,
            Syntax::Entity | Syntax::SourceFile => Kind::Variable,
            _ => return None,
        },
        Syntax::Behavior | Syntax::InitialTree | Syntax::Manager | Syntax::WrapOn => Kind::Goal,
        Syntax::Layers | Syntax::Beat => Kind::Goal,
        Syntax::RegisterAct | Syntax::StandInAct | Syntax::NeedsAct => Kind::Act,
        Syntax::Rule
        | Syntax::RuleGroup
        | Syntax::Nomination
        | Syntax::Influence
        | Syntax::Trigger
        | Syntax::Appraisal
        | Syntax::Interest
        | Syntax::Tendency
        | Syntax::Invariant => Kind::Rule,
        Syntax::RegisterWme | Syntax::StandInSensor => Kind::Function,
        Syntax::Setup if above(1)? != Syntax::Body => Kind::Function,
        Syntax::Resource => Kind::Resource,
        Syntax::Property => Kind::Property,
        Syntax::Scene | Syntax::Script => Kind::Scene,
        Syntax::CastMember | Syntax::CharacterSheet => Kind::Character,
        Syntax::Prop | Syntax::FloorPart => Kind::Place,
        Syntax::Cue => Kind::Cue,
        Syntax::Ending => Kind::Ending,
        _ => return None,
    })
}

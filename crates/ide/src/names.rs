//! The compiler's index, with the names that go by their spelling alone: those in takes, and a
//! few in the source.

mod takes;

use std::collections::BTreeMap;

use enabl_compiler::{Mention, Symbol, SymbolKind as Kind, Usage};
use enabl_program::{FileId, Span, abbreviates};
use enabl_syntax::{
    SyntaxKind,
    ast::{self, AstNode},
};

use crate::workspace::{Position, Workspace, span_of};

pub(crate) struct Names {
    /// By position.
    mentions: Vec<Mention>,
    /// For each symbol, the positions of its mentions.
    by_symbol: Vec<Vec<usize>>,
}

impl Names {
    pub(crate) fn of(workspace: &Workspace) -> Self {
        let index = &workspace.analysis().index;
        let known = Self::new(index.mentions.clone(), index.symbols.len());
        let mut finder = Finder::new(workspace, &known);
        for (file, source) in workspace.files() {
            if workspace.is_take(file) {
                finder.read_take(file, &source.text);
            } else if !workspace.is_built_in(file) {
                finder.read_source(file);
            }
        }
        let loose = finder.found;
        Self::new([known.mentions, loose].concat(), index.symbols.len())
    }

    fn new(mut mentions: Vec<Mention>, symbols: usize) -> Self {
        mentions.sort_by_key(|it| it.span);
        let mut by_symbol = vec![Vec::new(); symbols];
        mentions.iter().enumerate().for_each(|(at, it)| by_symbol[it.symbol].push(at));
        Self { mentions, by_symbol }
    }

    /// The names that start within a span.
    pub(crate) fn within(&self, span: Span) -> impl DoubleEndedIterator<Item = &Mention> {
        let from = |offset| {
            self.mentions.partition_point(|it| (it.span.file, it.span.start) < (span.file, offset))
        };
        self.mentions[from(span.start)..from(span.end)].iter().filter(|it| is_name(it))
    }

    /// The name that the position is in, or at the end of.
    pub(crate) fn at(&self, Position { file, offset }: Position) -> Option<&Mention> {
        let mut earlier = self.within(Span { file, start: 0, end: offset.saturating_add(1) });
        earlier.next_back().filter(|it| offset <= it.span.end)
    }

    pub(crate) fn of_symbol(&self, symbol: usize) -> impl Iterator<Item = &Mention> {
        self.by_symbol[symbol].iter().map(|&it| &self.mentions[it])
    }

    pub(crate) fn declarations(&self, symbol: usize) -> impl Iterator<Item = Span> {
        self.of_symbol(symbol).filter(|it| it.usage == Usage::Declare).map(|it| it.span)
    }
}

pub(crate) fn is_name(mention: &Mention) -> bool {
    mention.usage != Usage::Construct
}

/// What narrows down the symbols of one name.
#[derive(Default, Clone, Copy)]
struct Hint<'a> {
    /// The module or enum before the name.
    owner: Option<&'a str>,
    /// The entity of the character that it is said of.
    entity: Option<&'a str>,
}

struct Finder<'w> {
    workspace: &'w Workspace,
    known: &'w Names,
    by_name: BTreeMap<&'w str, Vec<usize>>,
    found: Vec<Mention>,
}

impl<'w> Finder<'w> {
    fn new(workspace: &'w Workspace, known: &'w Names) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (symbol, it) in workspace.analysis().index.symbols.iter().enumerate() {
            if let Some(span) = known.declarations(symbol).next().filter(|_| it.kind != Kind::Local)
            {
                by_name.entry(workspace.text(span)).or_default().push(symbol);
            }
        }
        Self { workspace, known, by_name, found: Vec::new() }
    }

    fn symbol(&self, symbol: usize) -> &'w Symbol {
        &self.workspace.analysis().index.symbols[symbol]
    }

    fn add(&mut self, span: Span, symbol: usize, usage: Usage) -> usize {
        self.found.push(Mention { span, symbol, usage });
        symbol
    }

    /// Adds a mention if only one symbol of these kinds can be meant.
    fn find(&mut self, name: &str, span: Span, kinds: &[Kind], hint: Hint) -> Option<usize> {
        let mut fitting = self.by_name.get(name)?.clone();
        fitting.retain(|&it| kinds.contains(&self.symbol(it).kind));
        let mut narrow = |keeps: &dyn Fn(usize) -> bool| {
            if fitting.len() > 1 && fitting.iter().any(|&it| keeps(it)) {
                fitting.retain(|&it| keeps(it));
            }
        };
        narrow(&|it| self.is_owned_by(it, hint.owner));
        if let Some(entity) = hint.entity {
            narrow(&|it| self.belongs_to(it, entity));
        }
        let [only] = fitting[..] else { return None };
        Some(self.add(span, only, Usage::Read))
    }

    /// With no owner, whether the symbol is the project's.
    fn is_owned_by(&self, symbol: usize, owner: Option<&str>) -> bool {
        self.known.declarations(symbol).filter_map(|it| self.workspace.token(it)).any(|token| {
            let around = || token.parent_ancestors();
            let module = around().last().and_then(|it| it.children().find_map(ast::Module::cast));
            let module = module.and_then(|it| it.path()).map(|it| it.text());
            let Some(owner) = owner else { return module.is_none() };
            let holder = around().find_map(ast::Enum::cast).and_then(|it| it.name());
            holder.is_some_and(|it| it.text() == owner)
                || module.is_some_and(|it| abbreviates(owner, &it))
        })
    }

    fn belongs_to(&self, symbol: usize, entity: &str) -> bool {
        self.symbol(symbol).owners.iter().any(|it| it == entity)
            || self
                .known
                .declarations(symbol)
                .any(|it| self.entity_at(it).as_deref() == Some(entity))
    }

    fn entity_at(&self, span: Span) -> Option<String> {
        let entity = self.workspace.token(span)?.parent_ancestors().find_map(ast::Entity::cast)?;
        Some(entity.name()?.text().to_owned())
    }

    /// The field of a WME type, which may have inherited it.
    fn field_of(&self, mut fact: usize, name: &str) -> Option<usize> {
        // The compiler has no longer chain of parents, but a broken program may have a circle.
        for _ in 0..100 {
            let origin = self.known.declarations(fact).next()?;
            let wme = self.workspace.token(origin)?.parent_ancestors().find_map(ast::Wme::cast)?;
            let symbol_of = |name: ast::Name| {
                let offset = name.range().start().into();
                self.known.at(Position { file: origin.file, offset }).map(|it| it.symbol)
            };
            let mut fields = wme.fields().flat_map(|it| it.vars()).filter_map(|it| it.name());
            if let Some(field) = fields.find(|it| it.text() == name) {
                return symbol_of(field);
            }
            fact = symbol_of(wme.parent()?.last()?)?;
        }
        None
    }

    fn read_source(&mut self, file: FileId) {
        let nodes = self.workspace.root(file).into_iter().flat_map(|it| it.descendants());
        for node in nodes {
            let kinds: &[Kind] = match node.kind() {
                SyntaxKind::Conflict => &[Kind::Goal, Kind::Act],
                SyntaxKind::Placement | SyntaxKind::Facing => &[Kind::Place, Kind::Character],
                SyntaxKind::RuleRef
                | SyntaxKind::RunRuleStep
                | SyntaxKind::RunRuleGroupStep
                | SyntaxKind::Policy => &[Kind::Rule],
                SyntaxKind::PropertyModifier => &[Kind::Property],
                SyntaxKind::StandInSensor => &[Kind::Fact],
                SyntaxKind::HostConstructor | SyntaxKind::Constructor => &[Kind::Class],
                SyntaxKind::Rename => RENAMABLE,
                _ => continue,
            };
            let paths = node.children().filter_map(ast::Path::cast).filter_map(|it| it.last());
            let names: Vec<_> = match ast::Rename::cast(node.clone()) {
                Some(it) => Vec::from_iter(it.new_name()),
                None => node.children().filter_map(ast::Name::cast).chain(paths).collect(),
            };
            for name in names {
                let span = span_of(file, name.range());
                let entity = self.entity_at(span);
                self.find(
                    name.text(),
                    span,
                    kinds,
                    Hint { owner: None, entity: entity.as_deref() },
                );
            }
        }
    }
}

/// What a `renamed` line can be about.
#[rustfmt::skip]
const RENAMABLE: &[Kind] = &[
    Kind::Fact, Kind::Enum, Kind::Entity, Kind::Field, Kind::Constant, Kind::Variable, Kind::Tweak,
    Kind::Goal, Kind::Label, Kind::Act, Kind::Character, Kind::Scene, Kind::Cue, Kind::Ending,
];

//! What depends on what: goals, facts and resources.

use std::collections::{BTreeMap, BTreeSet};

use enabl_compiler::Source;
use enabl_program::*;

use super::{
    accesses::{Subject, Verb},
    declarations::declarations,
    is_own, module_at,
    parts::{Part, Parts},
};

/// How much of the library a [`Graph`] shows.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Only what the project's code touches, and the goals that lead into that code.
    #[default]
    Project,
    /// Also the insides of the modules in use.
    Library,
}

/// The dependencies of a program.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Graph {
    /// By kind, then name.
    pub nodes: Vec<Node>,
    /// By source, kind and target, each once.
    pub edges: Vec<Edge>,
}

/// Something that acts, or is acted on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Node {
    /// As written. Goals of different entities that share only a name start with the entity's.
    pub name: String,
    /// What it is.
    pub kind: NodeKind,
    /// The full name of the module that it is declared in.
    pub module: Option<String>,
    /// Its first declaration, the project's before the library's. What is built in has none.
    pub span: Option<Span>,
    /// Whether that is in the project.
    pub is_own: bool,
}

/// What a [`Node`] is. Those up to `Rule` are entry points, which no step starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NodeKind {
    /// An entity's `initial_tree` and its own layers.
    Root,
    /// A module's `manager`.
    Manager,
    /// A player's input.
    Cue,
    /// A trigger or nomination of volition.
    Rule,
    /// A goal, with all its behaviors.
    Goal,
    /// A `before`, `after` or `instead of`.
    WrapOn,
    /// A WME type.
    Fact,
    /// What `uses` claims.
    Resource,
}

/// A dependency. Its ends are positions in [`Graph::nodes`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    /// What acts.
    pub from: usize,
    /// What it acts on.
    pub to: usize,
    /// How.
    pub kind: EdgeKind,
    /// The first place that makes it. For a claim, the header of the behavior or block.
    pub span: Span,
}

/// What an [`Edge`] stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeKind {
    /// `subgoal`, or a step that a wrap-on applies to.
    Pursues,
    /// `spawngoal`, or a nomination.
    Spawns,
    /// It matches or looks up such facts.
    Tests,
    /// It puts one into a memory.
    Adds,
    /// It takes one out.
    Removes,
    /// It assigns to a field of one.
    Changes,
    /// `uses`
    Claims,
}

impl NodeKind {
    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Root => "root",
            Self::Manager => "manager",
            Self::Cue => "cue",
            Self::Rule => "rule",
            Self::Goal => "goal",
            Self::WrapOn => "wrap-on",
            Self::Fact => "fact",
            Self::Resource => "resource",
        }
    }
}

impl EdgeKind {
    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pursues => "pursues",
            Self::Spawns => "spawns",
            Self::Tests => "tests",
            Self::Adds => "adds",
            Self::Removes => "removes",
            Self::Changes => "changes",
            Self::Claims => "claims",
        }
    }
}

/// The dependency graph of a program.
pub fn graph(program: &Program, sources: &[Source], scope: Scope) -> Graph {
    let parts = Parts::new(program, sources);
    let node = |kind, name: &str, span: Option<Span>| Node {
        name: name.to_owned(),
        kind,
        module: span.and_then(|it| module_at(program, it)),
        span,
        is_own: span.is_some_and(|it| is_own(sources, it)),
    };
    let (mut nodes, mut node_of) = (Vec::new(), vec![0; parts.all.len()]);
    for (name, members) in families(program, &parts) {
        members.iter().for_each(|&it| node_of[it] = nodes.len());
        let first = &parts.all[members[0]];
        let mut family = node(first.kind, &name, Some(first.span));
        // An `override` is the project's, but its goal stays the module's.
        if let Some((module, _)) = first.name.rsplit_once('.') {
            family.module = Some(module.to_owned());
        }
        nodes.push(family);
    }
    let declared = declarations(program, sources);
    let mut add = |kind, full: &str, title: &str| {
        nodes.push(node(kind, title, declared.get(&(kind, full.to_owned())).copied()));
        nodes.len() - 1
    };
    let is_fact = |it: &(ClassId, &Class)| matches!(it.1.kind, ClassKind::Fact | ClassKind::Node);
    let facts: BTreeMap<_, _> = (program.classes.iter().filter(is_fact))
        .map(|(id, it)| (id, add(NodeKind::Fact, &it.name, program.class_title(id))))
        .collect();
    let resources: Table<ResourceId, _> = program
        .resources
        .values()
        .map(|it| add(NodeKind::Resource, &it.name, short_name(&it.name)))
        .collect();

    let mut edges = Vec::new();
    for (part, &from) in parts.all.iter().zip(&node_of) {
        let mut link = |kind, to, span| edges.push(Edge { from, to, kind, span });
        for it in &part.pursuits {
            let kind = if it.is_spawned { EdgeKind::Spawns } else { EdgeKind::Pursues };
            let target = parts.serving(&program.goals[it.goal]).next();
            target.into_iter().for_each(|to| link(kind, node_of[to], it.span));
        }
        for it in &part.accesses {
            let Subject::Fact(class) = it.subject else { continue };
            let kind = match it.verb {
                Verb::Reads | Verb::Tests => EdgeKind::Tests,
                Verb::Adds => EdgeKind::Adds,
                Verb::Removes => EdgeKind::Removes,
                Verb::Changes => EdgeKind::Changes,
            };
            facts.get(&class).into_iter().for_each(|&to| link(kind, to, it.span));
        }
        part.claims.iter().for_each(|&(it, span)| link(EdgeKind::Claims, resources[it], span));
    }
    edges.retain(|it| scope == Scope::Library || is_own(sources, it.span) || nodes[it.to].is_own);
    arrange(nodes, edges, scope)
}

/// Drops the nodes that are out of scope, and sorts what is left.
fn arrange(nodes: Vec<Node>, mut edges: Vec<Edge>, scope: Scope) -> Graph {
    let linked: BTreeSet<_> = edges.iter().flat_map(|it| [it.from, it.to]).collect();
    let mut positions = vec![0; nodes.len()];
    let mut shown: Vec<_> = nodes.into_iter().enumerate().collect();
    shown.retain(|(at, it)| {
        it.is_own || linked.contains(at) || (scope == Scope::Library && it.span.is_some())
    });
    shown.sort_by(|(_, a), (_, b)| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
    shown.iter().enumerate().for_each(|(new, it)| positions[it.0] = new);
    edges.iter_mut().for_each(|it| (it.from, it.to) = (positions[it.from], positions[it.to]));
    edges.sort_by_key(|it| (it.from, it.kind, it.to, it.span));
    edges.dedup_by_key(|it| (it.from, it.kind, it.to));
    Graph { nodes: shown.into_iter().map(|it| it.1).collect(), edges }
}

/// The parts that form each node, with its name. Namesakes are one if an entity has both, or if they
/// are joint or a module's.
fn families(program: &Program, parts: &Parts) -> Vec<(String, Vec<usize>)> {
    let mut namesakes = BTreeMap::<_, Vec<(BTreeSet<EntityId>, Vec<usize>)>>::new();
    for (at, part) in parts.all.iter().enumerate() {
        let behaviors = || part.behaviors.iter().map(|&it| &program.behaviors[it]);
        let mut entities: BTreeSet<_> = behaviors().map(|it| it.entity).collect();
        if entities.is_empty()
            || part.name.contains('.')
            || behaviors().any(|it| !it.team.is_empty())
        {
            entities.insert(EntityId::WORLD);
        }
        let families = namesakes.entry((part.kind, &part.name)).or_default();
        let mut members = Vec::new();
        let own = entities.clone();
        for (others, earlier) in families.extract_if(.., |it| !it.0.is_disjoint(&own)) {
            entities.extend(others);
            members.extend(earlier);
        }
        members.push(at);
        families.push((entities, members));
    }
    let mut named = Vec::new();
    for families in namesakes.into_values() {
        let is_ambiguous = families.len() > 1;
        for (entities, mut members) in families {
            members.sort_unstable();
            let title = title(&parts.all[members[0]]);
            let owner = entities.into_iter().find(|&it| it != EntityId::WORLD && is_ambiguous);
            let prefix = owner.map(|it| format!("{}.", program.entities[it].name));
            named.push((prefix.unwrap_or_default() + &title, members));
        }
    }
    named
}

fn title(part: &Part) -> String {
    let name = short_name(&part.name);
    match part.kind {
        NodeKind::Manager => name.split('.').next().unwrap_or(name).to_owned(),
        _ => name.to_owned(),
    }
}

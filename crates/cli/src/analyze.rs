//! `enabl analyze`

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::PathBuf,
};

use enabl::program::{Program, Span, abbreviates};
use enabl_ide::analysis::{self, Decision, Graph, Outcome, Scope, Tree};
use serde_json::{Value as Json, json};

use crate::{
    failure::{Done, Failure, count, printable},
    files,
};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder, or .abl files that together form one program
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show only this goal's decision tree
    #[arg(long, value_name = "NAME", conflicts_with_all = ["graph", "dot", "library"])]
    goal: Option<String>,
    /// Show the dependency graph of goals, facts and resources instead
    #[arg(long)]
    graph: bool,
    /// Print the graph in Graphviz's DOT language
    #[arg(long, requires = "graph", conflicts_with = "json")]
    dot: bool,
    /// Include the insides of the built-in modules in the graph
    #[arg(long, requires = "graph")]
    library: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn analyze(arguments: &Arguments) -> Done {
    let project = files::load(&arguments.paths)?;
    let edition = files::compile(&project)?;
    let (program, sources) = (&*edition.program, &project.sources);
    let text = if arguments.graph {
        let scope = if arguments.library { Scope::Library } else { Scope::Project };
        let graph = analysis::graph(program, sources, scope);
        match (arguments.dot, arguments.json) {
            (true, _) => graph.to_dot(),
            (_, true) => format!("{}\n", graph_json(program, &graph)),
            _ => graph_text(program, &graph),
        }
    } else {
        let mut decisions = analysis::decisions(program, sources);
        if let Some(name) = &arguments.goal {
            decisions = of_goal(program, decisions, name)?;
        }
        match arguments.json {
            true => format!(
                "{}\n",
                Json::from_iter(decisions.iter().map(|it| decision_json(program, it)))
            ),
            false => decisions_text(program, &decisions),
        }
    };
    Ok(io::stdout().write_all(printable(&text).as_bytes())?)
}

fn of_goal(program: &Program, all: Vec<Decision>, name: &str) -> Done<Vec<Decision>> {
    let (named, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| abbreviates(name, &it.goal));
    if !named.is_empty() {
        return Ok(named);
    }
    let problem = match program.goals.values().any(|it| abbreviates(name, &it.name)) {
        true => format!("`{name}` has no tree, as the project's code gives it nothing to decide"),
        false => format!("no goal is called `{name}`"),
    };
    let names = Vec::from_iter(BTreeSet::from_iter(others.iter().map(|it| it.goal.as_str())));
    Err(Failure::call(printable(&match names.is_empty() {
        true => problem,
        false => format!("{problem}; the goals with a tree are {}", names.join(", ")),
    })))
}

fn decisions_text(program: &Program, decisions: &[Decision]) -> String {
    if decisions.is_empty() {
        return "No goal has several behaviors or a precondition.\n".to_owned();
    }
    let trees = String::from_iter(decisions.iter().map(|it| it.to_text(program) + "\n"));
    let outcomes: Vec<_> =
        decisions.iter().flat_map(Decision::leaves).map(|it| it.outcome).collect();
    let gaps = outcomes.iter().filter(|it| matches!(it, Outcome::Gap)).count();
    let overlaps = outcomes.iter().filter(|it| matches!(it, Outcome::Overlap { .. })).count();
    let cut = match decisions.iter().filter(|it| it.is_cut).count() {
        0 => String::new(),
        cut => format!("; {} cut short", count(cut, "tree")),
    };
    let (goals, gaps) = (count(decisions.len(), "tree"), count(gaps, "gap"));
    format!("{trees}{goals}: {gaps}, {}{cut}.\n", count(overlaps, "overlap"))
}

fn graph_text(program: &Program, graph: &Graph) -> String {
    let mut text = String::new();
    for edges in graph.edges.chunk_by(|a, b| a.from == b.from) {
        let node = &graph.nodes[edges[0].from];
        text += &format!("{} {}\n", node.kind.name(), node.name);
        for edge in edges {
            let (kind, target) = (edge.kind.name(), &graph.nodes[edge.to].name);
            text += &format!("  {kind} {target} ({})\n", program.locate(edge.span));
        }
    }
    let linked: BTreeSet<_> = graph.edges.iter().flat_map(|it| [it.from, it.to]).collect();
    for (_, node) in graph.nodes.iter().enumerate().filter(|it| !linked.contains(&it.0)) {
        text += &format!("{} {}, linked to nothing\n", node.kind.name(), node.name);
    }
    text + &format!("{}, {}.\n", count(graph.nodes.len(), "node"), count(graph.edges.len(), "edge"))
}

fn place(program: &Program, span: Span) -> Json {
    let location = program.locate(span);
    json!({ "file": location.file, "line": location.line, "start": span.start, "end": span.end })
}

fn graph_json(program: &Program, graph: &Graph) -> Json {
    let nodes = graph.nodes.iter().map(|it| {
        json!({
            "name": it.name,
            "kind": it.kind.name(),
            "module": it.module,
            "own": it.is_own,
            "place": it.span.map(|it| place(program, it)),
        })
    });
    let edges = graph.edges.iter().map(|it| {
        json!({ "from": it.from, "to": it.to, "kind": it.kind.name(), "place": place(program, it.span) })
    });
    json!({ "nodes": Json::from_iter(nodes), "edges": Json::from_iter(edges) })
}

fn decision_json(program: &Program, decision: &Decision) -> Json {
    let behaviors = decision.behaviors.iter().map(|it| {
        json!({
            "label": it.label,
            "specificity": it.specificity,
            "weighted": it.is_weighted,
            "place": place(program, it.span),
        })
    });
    json!({
        "goal": decision.goal,
        "signature": decision.signature,
        "entities": decision.entities,
        "behaviors": Json::from_iter(behaviors),
        "planned": decision.is_planned,
        "cut": decision.is_cut,
        "tree": tree_json(program, &decision.tree),
    })
}

fn tree_json(program: &Program, tree: &Tree) -> Json {
    match tree {
        Tree::Test(it) => json!({
            "kind": "test",
            "text": it.text,
            "place": place(program, it.span),
            "yes": tree_json(program, &it.yes),
            "no": tree_json(program, &it.no),
        }),
        Tree::Leaf(it) => json!({
            "kind": match it.outcome {
                Outcome::One => "one",
                Outcome::Overlap { .. } => "overlap",
                Outcome::Gap => "gap",
            },
            "weighted": it.outcome == Outcome::Overlap { is_weighted: true },
            "chosen": it.chosen,
            "outranked": it.outranked,
            "maybe_outranked": it.maybe_outranked,
        }),
        Tree::Cut => json!({ "kind": "cut" }),
    }
}

//! The graph of goals, facts and resources, and each goal's decision tree.

use enabl_ide::analysis::{self, Outcome, Scope, Tree};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ExploreService;
use crate::{
    source::{Locator, Place},
    wire::{Answer, Job, Routes},
};

#[derive(Deserialize, TS)]
struct ShowGraph {
    with_library: bool,
}

#[derive(Serialize, TS)]
struct DependencyGraph {
    nodes: Vec<GraphNode>,
    /// From a node's position to another's, and how.
    edges: Vec<(usize, usize, &'static str)>,
}

#[derive(Serialize, TS)]
struct GraphNode {
    name: String,
    kind: &'static str,
    is_own: bool,
    place: Option<Place>,
}

#[derive(Deserialize, TS)]
struct ListDecisions {}

#[derive(Serialize, TS)]
struct GoalDecision {
    signature: String,
    entities: Vec<String>,
    /// Leaves name them by position.
    behaviors: Vec<(String, Option<Place>)>,
    has_gap: bool,
    has_overlap: bool,
    /// Whether these are actions that share an effect.
    is_planned: bool,
    tree: DecisionTree,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind")]
enum DecisionTree {
    Test { text: String, place: Option<Place>, yes: Box<DecisionTree>, no: Box<DecisionTree> },
    Leaf { chosen: Vec<usize>, outranked: Vec<usize>, is_weighted: bool },
    Cut,
}

pub(super) fn routes(routes: &mut Routes<'_, ExploreService>) {
    routes.later(show_graph);
    routes.later(list_decisions);
}

fn show_graph(explore: &mut ExploreService, call: ShowGraph) -> Answer<Job<DependencyGraph>> {
    let (edition, scope) =
        (explore.edition()?, if call.with_library { Scope::Library } else { Scope::Project });
    Ok(Box::new(move || {
        let (graph, mut locator) = (
            analysis::graph(&edition.program, &edition.sources, scope),
            Locator::new(&edition.sources),
        );
        let node = |it: analysis::Node| {
            let place = it.span.and_then(|it| locator.place(it));
            GraphNode { name: it.name, kind: it.kind.name(), is_own: it.is_own, place }
        };
        let edges = graph.edges.iter().map(|it| (it.from, it.to, it.kind.name())).collect();
        Ok(DependencyGraph { nodes: graph.nodes.into_iter().map(node).collect(), edges })
    }))
}

fn list_decisions(
    explore: &mut ExploreService,
    _: ListDecisions,
) -> Answer<Job<Vec<GoalDecision>>> {
    let edition = explore.edition()?;
    Ok(Box::new(move || {
        let mut locator = Locator::new(&edition.sources);
        let decisions =
            analysis::decisions(&edition.program, &edition.sources).into_iter().map(|it| {
                let has = |is_it: fn(&Outcome) -> bool| {
                    it.leaves().iter().any(|leaf| is_it(&leaf.outcome))
                };
                let behavior = |behavior: &analysis::Alternative| {
                    let unlabelled =
                        || format!("line {}", edition.program.locate(behavior.span).line);
                    (
                        behavior.label.clone().unwrap_or_else(unlabelled),
                        locator.place(behavior.span),
                    )
                };
                GoalDecision {
                    behaviors: it.behaviors.iter().map(behavior).collect(),
                    has_gap: has(|it| matches!(it, Outcome::Gap)),
                    has_overlap: has(|it| matches!(it, Outcome::Overlap { .. })),
                    is_planned: it.is_planned,
                    tree: DecisionTree::new(it.tree, &mut locator),
                    signature: it.signature,
                    entities: it.entities,
                }
            });
        Ok(decisions.collect())
    }))
}

impl DecisionTree {
    fn new(tree: Tree, locator: &mut Locator<'_>) -> Self {
        match tree {
            Tree::Test(test) => {
                let [yes, no] = [test.yes, test.no].map(|it| Box::new(Self::new(it, locator)));
                Self::Test { text: test.text, place: locator.place(test.span), yes, no }
            }
            Tree::Leaf(leaf) => {
                let is_weighted = matches!(leaf.outcome, Outcome::Overlap { is_weighted: true });
                Self::Leaf { chosen: leaf.chosen, outranked: leaf.outranked, is_weighted }
            }
            Tree::Cut => Self::Cut,
        }
    }
}

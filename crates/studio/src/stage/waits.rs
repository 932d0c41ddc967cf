//! Every step that waits, the oldest first.

use std::collections::BTreeMap;

use enabl::{Activity, Branch, CharacterId, Miss, TaskKind, Wait};
use enabl_lab::describe_miss;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    RowRange, StageService,
    tree::{Node, StepState, behaviors_by_name, nodes},
};
use crate::{
    source::{Locator, Place},
    wire::{Answer, Routes},
};

#[derive(Deserialize, TS)]
struct ListWaits {
    /// Whether the library's managers count, of which dozens stand by at any time.
    includes_managers: bool,
    rows: RowRange,
}

#[derive(Serialize, TS)]
struct WaitList {
    count: usize,
    from: usize,
    rows: Vec<WaitRow>,
}

#[derive(Serialize, TS)]
struct WaitRow {
    who: String,
    /// The behavior that it is a step of.
    behavior: String,
    quote: String,
    state: StepState,
    since: u64,
    reason: String,
    /// The tick at which a timeout ends it.
    timeout: Option<u64>,
    place: Option<Place>,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(list_waits);
}

fn list_waits(stage: &mut StageService, call: ListWaits) -> Answer<WaitList> {
    let live = stage.live()?;
    let edition = live.edition().clone();
    let (world, behaviors) = (live.world_mut(), behaviors_by_name(&edition.program));
    let mut found = Vec::new();
    for who in world.characters().collect::<Vec<_>>() {
        let tree = world.tree(who)?;
        let nodes = nodes(&tree, &edition, &behaviors);
        let counts =
            |it: &&Node<'_>| is_waiting(it, &nodes) && (call.includes_managers || it.serves_author);
        found.extend(
            nodes.iter().filter(counts).map(|it| (who, it.branch.clone(), named_above(it, &nodes))),
        );
    }
    found.sort_by_key(|it| it.1.since);

    let (mut locator, mut waits) =
        (Locator::new(&edition.sources), BTreeMap::<CharacterId, Vec<Wait>>::new());
    let row = |(who, step, behavior): &(CharacterId, Branch, String)| {
        let waits = waits.entry(*who).or_insert_with(|| world.waits(*who).unwrap_or_default());
        let wait = waits.iter().find(|it| it.step == *step);
        WaitRow {
            who: world.name(*who).to_owned(),
            behavior: behavior.clone(),
            quote: match step.task.kind {
                TaskKind::Behavior | TaskKind::Goal | TaskKind::Act => step.task.title.clone(),
                _ => locator.quote(step.task.site.span),
            },
            state: StepState::of(step),
            since: step.since,
            reason: reason(step, wait, &locator),
            timeout: wait.and_then(|it| it.timeout),
            place: locator.place(step.task.site.span),
        }
    };
    Ok(WaitList {
        count: found.len(),
        from: call.rows.from,
        rows: call.rows.of(&found).map(row).collect(),
    })
}

/// Of a suspended part of the tree, only its top counts.
fn is_waiting(node: &Node<'_>, nodes: &[Node<'_>]) -> bool {
    let is_suspended = |it: &Node<'_>| StepState::of(it.branch) == StepState::Suspended;
    match node.parent {
        Some(parent) if is_suspended(node) => !is_suspended(&nodes[parent]),
        _ => StepState::of(node.branch) == StepState::Waiting,
    }
}

fn named_above(node: &Node<'_>, nodes: &[Node<'_>]) -> String {
    let mut above =
        std::iter::successors(node.parent, |&it| nodes[it].parent).map(|it| &nodes[it].branch.task);
    above.find(|it| it.kind == TaskKind::Behavior).map(|it| it.title.clone()).unwrap_or_default()
}

fn reason(step: &Branch, wait: Option<&Wait>, locator: &Locator<'_>) -> String {
    let verdict = wait.and_then(|it| it.verdict.as_ref().or(it.conditions.first().map(|it| &it.1)));
    match (&step.activity, verdict) {
        (Activity::Suspended(Some(halt)), _) => format!("Suspended, as {halt}."),
        (Activity::Suspended(None), _) => "Suspended.".to_owned(),
        (_, Some(it)) if matches!(it.miss, Miss::False(_)) => {
            format!("`{}` is false.", locator.quote(it.clause.span))
        }
        (_, Some(verdict)) => describe_miss(verdict).lines().next().unwrap_or_default().to_owned(),
        _ if step.task.kind == TaskKind::Goal => "Its team is not ready.".to_owned(),
        _ if wait.is_some_and(|it| it.has_test) => "Its test does not hold.".to_owned(),
        _ => "It has no test, so only something around it can end it.".to_owned(),
    }
}

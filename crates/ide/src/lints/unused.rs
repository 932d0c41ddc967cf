//! `unused-behavior`

use enabl_compiler::Diagnostic;
use enabl_program::{Behavior, BehaviorId, EntityId, Table};
use enabl_syntax::ast;
use rustc_hash::FxHashSet;

use super::{Lint, Survey, outside::bare};

pub(super) const LINT: Lint = Lint {
    code: "unused-behavior",
    summary: "Nothing pursues a behavior's goal.",
    explanation: "\
A behavior runs only when a step, a nomination, a take or the game pursues its goal with arguments \
that fit. Declaring it starts nothing.

Add a `subgoal` or `spawngoal` for it, or remove it. If the goal is pursued with other types, mind that \
arguments never widen. If only the game starts it, write a take that does so with `start`. A module's \
`setter` and `open` behaviors, amendments, goals that a string names, and entities without an \
`initial_tree` are not reported.",
};

pub(super) fn find(survey: &Survey<'_>) -> Vec<Diagnostic> {
    let program = survey.program;
    let used: FxHashSet<_> =
        survey.declared().filter(|it| survey.is_called[it.0]).map(|it| it.1.span).collect();
    // An entity that starts nothing itself is there to be given goals.
    let has_tree: Table<EntityId, _> = (program.entities.values())
        .map(|it| {
            it.mind.is_some()
                || program.behaviors[it.root].steps.iter().any(|&it| program.is_written(it))
        })
        .collect();
    // A `GoalStepDescWME` names its goal by a string, and so does a direction.
    let has_directions = program.analysis().direction.is_some();
    let texts = survey.code.texts.iter().map(|&it| &program.texts[it]);
    let described: FxHashSet<_> =
        texts.filter(|it| has_directions || it.contains('(')).map(|it| bare(it)).collect();

    let report = |(id, behavior): (BehaviorId, &Behavior)| {
        let name = bare(program.goal_name(id));
        if survey.started.contains(name) || described.contains(name) {
            return None;
        }
        let node: ast::Behavior = survey.node_at(behavior.span)?;
        if node.access().is_some() || node.amendment().is_some() {
            return None;
        }
        let signature = &program.texts[behavior.signature];
        let call = if node.is_joint() { "joint subgoal" } else { "subgoal" };
        let arguments = if behavior.parameters == 0 { "" } else { "..." };
        if node.is_action() {
            return Some(Diagnostic {
                help: Some("have a goal's `success` or an action's precondition test for one of its effects".into()),
                ..LINT.at(behavior.span, format!("no plan can have the action `{signature}`"))
            });
        }
        Some(Diagnostic {
            help: Some(format!(
                "pursue it with `{call} {name}({arguments});`, `start` it in a take, or remove it"
            )),
            ..LINT.at(behavior.span, format!("nothing pursues the goal `{signature}`"))
        })
    };
    let unused =
        survey.declared().filter(|(_, it)| has_tree[it.entity] && !used.contains(&it.span));
    unused.filter_map(report).collect()
}

//! Actions that share an effect compete like the behaviors of one goal.

use std::collections::BTreeMap;

use enabl_compiler::Source;
use enabl_program::*;

use super::{Decision, Quoter, decide};

/// One decision for each set of actions that can bring about the same pattern of a goal or an action.
pub(super) fn shared(program: &Program, sources: &[Source]) -> Vec<Decision> {
    let sets = program.entities.iter().flat_map(|(id, _)| rivals(program, id));
    sets.filter_map(|(actions, need)| among(Quoter { program, sources }, actions, need)).collect()
}

/// Each set, with the first pattern that it serves.
fn rivals(program: &Program, entity: EntityId) -> BTreeMap<Vec<BehaviorId>, Span> {
    let (mind, mut sets) = (program.entities[entity].mind.as_ref(), BTreeMap::new());
    let Some((mind, Faculties { domain, .. })) =
        mind.zip(program.analysis().faculties[entity].as_ref())
    else {
        return sets;
    };
    let of_goals =
        mind.aims.iter().enumerate().map(|(at, it)| (domain.owner_of_goal(at), it.success));
    let of_actions =
        (0..).zip(&mind.actions).map(|(at, it)| (at, program.behaviors[it.behavior].precondition));
    for (owner, condition) in of_goals.chain(of_actions) {
        let clauses = condition.into_iter().flat_map(|it| &program.conditions[it].clauses);
        let patterns = clauses.filter(|it| !matches!(it.kind, ClauseKind::Test(_)));
        for (clause, suppliers) in patterns.zip(domain.suppliers(owner)) {
            let mut actions: Vec<_> =
                suppliers.iter().map(|it| mind.actions[it.action as usize].behavior).collect();
            actions.dedup();
            if actions.len() > 1 {
                sets.entry(actions).or_insert(clause.span);
            }
        }
    }
    sets
}

fn among(quoter: Quoter<'_>, candidates: Vec<BehaviorId>, need: Span) -> Option<Decision> {
    let (program, first) = (quoter.program, &quoter.program.behaviors[candidates[0]]);
    // Only an action with a precondition asks anything about its parameters.
    let asking = candidates.iter().filter(|&&it| program.behaviors[it].precondition.is_some());
    let mut forms = asking.map(|&it| program.parameter_types(it));
    let parameters = forms.next().filter(|own| forms.all(|it| it == *own)).unwrap_or_default();
    let goal = Goal {
        name: String::new(),
        qualifier: String::new(),
        signature: first.signature,
        entity: first.entity,
        parameters,
        joint: false,
        candidates,
        given: StepId::default(),
        wrapper: None,
    };
    let (mut decision, effect) = (decide(program, quoter.sources, &goal)?, quoter.source(need));
    for (it, &action) in decision.behaviors.iter_mut().zip(&goal.candidates) {
        let label = it.label.take().map(|it| format!(":{it}")).unwrap_or_default();
        it.label = Some(program.behavior_title(action) + &label);
    }
    Some(Decision { signature: format!("bringing about {effect}"), goal: effect, ..decision })
}

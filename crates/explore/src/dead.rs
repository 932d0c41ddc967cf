//! What no run has reached. After a search of every run from the start, that is dead content.

mod mind;

use std::collections::BTreeMap;

use enabl::program::{BehaviorId, ConditionId, EntityId, Span};

use crate::{Finding, Kind, Origin, Usage};

/// The scene's endings, and the project's own behaviors, appraisals and emotions, that no run has had,
/// each with its name. What another scene may use is left out.
pub(crate) fn unreached(origin: &Origin, usage: &Usage) -> Vec<(String, Finding)> {
    let (edition, program) = (origin.edition(), &origin.edition().program);
    let own = program.scenes_from(origin.scene);
    let others = || program.scenes.iter().filter(|it| !own.contains(&it.0));
    let is_cast_elsewhere =
        |entity: EntityId| others().any(|it| it.1.cast.iter().any(|it| it.entity == entity));

    // A behavior that entities share is compiled for each.
    let mut copies = BTreeMap::<Span, Vec<BehaviorId>>::new();
    for (id, behavior) in
        program.behaviors.iter().filter(|it| program.is_declared(it.0) && edition.owns(it.1.span))
    {
        copies.entry(behavior.span).or_default().push(id);
    }
    copies.retain(|_, ids| {
        ids.iter()
            .all(|&it| usage.behavior(it) == 0 && !is_cast_elsewhere(program.behaviors[it].entity))
    });
    let behaviors = copies.into_iter().map(|(span, ids)| {
        let tests = ids
            .iter()
            .filter_map(|&it| program.behaviors[it].precondition.or(mind::activation(program, it)));
        let rivals =
            program.goals.values().filter(|it| it.candidates.iter().any(|it| ids.contains(it)));
        let related = blocker(origin, usage, tests);
        let why = match rivals.flat_map(|it| &it.candidates).any(|&it| usage.behavior(it) > 0) {
            _ if related.is_some() => "",
            _ if let Some(why) = mind::neglect(program, ids[0]) => why,
            true => ", as another is always chosen for its goal",
            false => ", as its goal never comes up",
        };
        let name = program.written_goal(ids[0]);
        let message = format!("no run chooses `{name}`{why}");
        (name.to_owned(), finding(Kind::NeverChosen, span, message, related))
    });

    let is_own = |scene: Option<_>| scene.map_or(others().next().is_none(), |it| own.contains(&it));
    let endings =
        program.endings.iter().filter(|&(id, it)| is_own(it.scene) && usage.ending(id) == 0);
    let endings = endings.map(|(_, ending)| {
        let message = format!("no run reaches the ending `{}`", ending.name);
        let related = blocker(origin, usage, [ending.condition].into_iter());
        let span = program.conditions[ending.condition].span;
        (ending.name.clone(), finding(Kind::UnreachedEnding, span, message, related))
    });
    let is_judged = |entity| !is_cast_elsewhere(entity);
    let of_minds =
        mind::appraisals(origin, usage, is_judged).chain(mind::emotions(origin, usage, is_judged));
    endings.chain(behaviors).chain(of_minds).collect()
}

fn finding(kind: Kind, span: Span, message: String, related: Option<(Span, String)>) -> Finding {
    Finding { kind, span, message, who: None, tick: None, take: None, moves: 0, related }
}

/// The clause that has most often ruled out the copies of one condition.
fn blocker(
    origin: &Origin,
    usage: &Usage,
    copies: impl Iterator<Item = ConditionId>,
) -> Option<(Span, String)> {
    let (mut blocked, mut tests) = (BTreeMap::<Span, u64>::new(), 0);
    for id in copies {
        let clauses = &origin.edition().program.conditions[id].clauses;
        tests += usage.condition(id).tests();
        for (clause, count) in clauses.iter().zip(usage.condition(id).blocked) {
            *blocked.entry(clause.span).or_default() += count;
        }
    }
    let (span, count) = blocked.into_iter().filter(|it| it.1 > 0).max_by_key(|it| it.1)?;
    Some((span, format!("this ruled it out in {count} of {tests} tests")))
}

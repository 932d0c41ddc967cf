//! The director's panel: what a character can be told to do, and what it has made of that.

use enabl::{Directive, Route, Transition, program::short_name};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{StageService, owner};
use crate::{
    fields::Field,
    wire::{Answer, Routes},
};

/// The answer is null for a character that takes no directions.
#[derive(Deserialize, TS)]
struct ListDirectable {
    who: String,
}

#[derive(Serialize, TS)]
struct Directable {
    /// The character, as a take spells it.
    who: String,
    goals: Vec<DirectableGoal>,
}

#[derive(PartialEq, Serialize, TS)]
struct DirectableGoal {
    /// The goal above it, or its module.
    group: String,
    name: String,
    parameters: Vec<Field>,
}

/// The latest first.
#[derive(Deserialize, TS)]
struct ListDirections {
    who: String,
}

#[derive(Serialize, TS)]
struct DirectionRow {
    title: String,
    given: u64,
    status: String,
    is_over: bool,
    is_late: bool,
    /// Why it was refused or has failed, and its conflicts.
    remarks: Vec<String>,
    transitions: Vec<TransitionRow>,
}

#[derive(Serialize, TS)]
struct TransitionRow {
    tick: u64,
    choice: String,
    to: String,
    why: String,
    heuristics: Vec<String>,
    /// The direct one first, and then the smoothest.
    routes: Vec<RouteRow>,
}

#[derive(Serialize, TS)]
struct RouteRow {
    via: Option<String>,
    is_taken: bool,
    score: f64,
    /// For each heuristic, its rating of each leg.
    ratings: Vec<Vec<f64>>,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(list_directable);
    routes.on(|stage, ListDirections { who }| {
        let world = stage.live()?.world();
        let all = world.directions(owner(world, Some(&who))?).unwrap_or_default();
        Ok(Vec::from_iter(all.into_iter().rev().map(DirectionRow::new)))
    });
}

fn list_directable(stage: &mut StageService, call: ListDirectable) -> Answer<Option<Directable>> {
    let world = stage.live()?.world();
    let (program, who) = (world.program(), owner(world, Some(&call.who))?);
    let Some(entity) = world.entity(who).filter(|_| world.directions(who).is_ok()) else {
        return Ok(None);
    };
    let hierarchy = program.hierarchy(entity);
    let own =
        program.goals.iter().filter(|&(id, it)| it.entity == entity && program.is_in_hierarchy(id));
    let mut goals = Vec::new();
    for (_, goal) in own.filter(|it| !it.1.name.starts_with("std.direction.")) {
        let (first, name) = (&program.behaviors[goal.candidates[0]], short_name(&goal.name));
        // Of a module's goals, only those that are something to do.
        let group = match name.split_once('.') {
            Some(_) if !goal.candidates.iter().any(|&it| hierarchy.is_activity(it)) => continue,
            Some((module, _)) => module,
            None => hierarchy.parent(&goal.name).map_or("", short_name),
        };
        let parameters = first.variables[..first.parameters.into()]
            .iter()
            .map(|it| Field::blank(world, &it.name, it.ty));
        let it = DirectableGoal {
            group: group.to_owned(),
            name: name.to_owned(),
            parameters: parameters.collect(),
        };
        if !goals.contains(&it) {
            goals.push(it);
        }
    }
    // What stands at the root is most often a loop that never ends, so it comes late.
    goals.sort_by_cached_key(|it| {
        (it.name.contains('.'), it.group.is_empty(), it.group.clone(), it.name.clone())
    });
    Ok(Some(Directable { who: world.spell_character(who), goals }))
}

impl DirectionRow {
    fn new(it: Directive) -> Self {
        let note = Some(format!("Why: {}.", it.note)).filter(|_| !it.note.is_empty());
        Self {
            title: it.title,
            given: it.given,
            status: it.status.name().replace('_', " "),
            is_over: it.status.is_over(),
            is_late: it.is_late,
            remarks: note.into_iter().chain(it.conflicts.into_iter().map(|it| it.text)).collect(),
            transitions: it.transitions.into_iter().map(TransitionRow::new).collect(),
        }
    }
}

impl TransitionRow {
    fn new(Transition { tick, choice, to, why, mut routes, .. }: Transition) -> Self {
        let first = routes.iter().flat_map(|it| &it.legs).take(1);
        let heuristics =
            Vec::from_iter(first.flat_map(|it| &it.ratings).map(|it| it.heuristic.clone()));
        routes.sort_by(|a, b| {
            a.via.is_some().cmp(&b.via.is_some()).then(b.score.total_cmp(&a.score))
        });
        let row = |it: Route| {
            let ratings = |name: &String| {
                it.legs
                    .iter()
                    .flat_map(|it| &it.ratings)
                    .filter(|it| it.heuristic == *name)
                    .map(|it| it.score)
                    .collect()
            };
            let is_taken = it.via.as_ref() == (choice == "Detour").then_some(&to);
            RouteRow {
                ratings: heuristics.iter().map(ratings).collect(),
                is_taken,
                score: it.score,
                via: it.via,
            }
        };
        let routes = routes.into_iter().map(row).collect();
        Self { tick, choice, to, why, heuristics, routes }
    }
}

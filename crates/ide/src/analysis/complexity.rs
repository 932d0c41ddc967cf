//! How much there is in each module, and at how many points behaviors interact.

use std::collections::{BTreeMap, BTreeSet};

use enabl_compiler::Source;
use enabl_program::*;
use serde::Serialize;

use super::{
    NodeKind,
    accesses::{Subject, Verb},
    is_own, module_at,
    parts::Parts,
};

/// The size of a program, and how tightly it is knit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Complexity {
    /// The project's code outside modules, its modules, and then the library's.
    pub modules: Vec<ModuleComplexity>,
    /// Each pair of modules that interact, the busiest first.
    pub crossings: Vec<Crossing>,
}

/// The counts of one module. What entities share counts once.
#[derive(Debug, Default, Clone, PartialEq, Eq, Serialize)]
pub struct ModuleComplexity {
    /// Its full name. The project's code outside modules has none.
    pub module: Option<String>,
    /// Whether it is the project's.
    pub is_own: bool,
    /// With wrap-ons, managers and initial trees.
    pub behaviors: usize,
    /// As written, a block and each step in it.
    pub steps: usize,
    /// The tests of its behaviors, steps, rules and cues.
    pub conditions: usize,
    /// The points with both ends in it.
    pub within: Interactions,
    /// The points with one end in it. The other module counts them too.
    pub across: Interactions,
}

/// The points between two modules, in either direction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Crossing {
    /// Positions in [`Complexity::modules`], the lesser first.
    pub modules: [usize; 2],
    /// How many there are.
    pub points: Interactions,
}

/// Points of interaction. Each is two different behaviors, and one thing that links them.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Interactions {
    /// One pursues a goal that the other serves.
    pub pursuits: usize,
    /// One adds, removes or changes facts of a type that the other tests.
    pub facts: usize,
    /// One assigns a variable that the other tests.
    pub variables: usize,
    /// Both claim a resource.
    pub resources: usize,
    /// A `conflict` names their goals, or acts of theirs.
    pub conflicts: usize,
    /// One is a wrap-on for a step of the other.
    pub wrap_ons: usize,
}

impl Interactions {
    /// Of all kinds.
    pub fn total(&self) -> usize {
        self.pursuits
            + self.facts
            + self.variables
            + self.resources
            + self.conflicts
            + self.wrap_ons
    }

    fn count_mut(&mut self, link: &Link<'_>) -> &mut usize {
        match link {
            Link::Goal(_) => &mut self.pursuits,
            Link::Fact(_) => &mut self.facts,
            Link::Variable(..) => &mut self.variables,
            Link::Resource(_) => &mut self.resources,
            Link::Conflict(..) => &mut self.conflicts,
            Link::WrapOn(_) => &mut self.wrap_ons,
        }
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Link<'p> {
    /// The behavior that serves it.
    Goal(usize),
    Fact(ClassId),
    /// A module's variable is the same in every entity.
    Variable(Option<EntityId>, &'p str),
    Resource(ResourceId),
    Conflict(&'p str, &'p str),
    WrapOn(usize),
}

/// For each link, the positions of the parts at its two ends.
type Links<'p> = BTreeMap<Link<'p>, [BTreeSet<usize>; 2]>;

/// Counts a program's behaviors, and the points where they interact.
pub fn complexity(program: &Program, sources: &[Source]) -> Complexity {
    let parts = Parts::new(program, sources);
    let home = |span| (!is_own(sources, span), module_at(program, span));
    let homes: BTreeSet<_> = parts.all.iter().map(|it| home(it.span)).collect();
    let homes = Vec::from_iter(homes);
    let row_at = |span| homes.binary_search(&home(span)).ok();
    let rows: Vec<_> = parts.all.iter().filter_map(|it| row_at(it.span)).collect();
    let empty = |(is_library, module): &(bool, Option<String>)| ModuleComplexity {
        module: module.clone(),
        is_own: !is_library,
        ..Default::default()
    };
    let mut modules: Vec<_> = homes.iter().map(empty).collect();
    for (part, &row) in parts.all.iter().zip(&rows) {
        modules[row].behaviors += usize::from(!part.behaviors.is_empty());
        modules[row].steps += part.steps.len();
    }
    let conditions: BTreeSet<_> = parts.all.iter().flat_map(|it| &it.conditions).collect();
    conditions
        .into_iter()
        .filter_map(|&it| row_at(it))
        .for_each(|row| modules[row].conditions += 1);

    let mut crossings = BTreeMap::<_, Interactions>::new();
    for (link, ends) in links(program, &parts) {
        let is_mutual = matches!(link, Link::Resource(_) | Link::Conflict(..));
        for ([a, b], count) in pairs(&ends, &rows, is_mutual) {
            if a == b {
                *modules[a].within.count_mut(&link) += count;
            } else {
                *crossings.entry([a, b]).or_default().count_mut(&link) += count;
                *modules[a].across.count_mut(&link) += count;
                *modules[b].across.count_mut(&link) += count;
            }
        }
    }
    let mut crossings: Vec<_> =
        crossings.into_iter().map(|(modules, points)| Crossing { modules, points }).collect();
    crossings.sort_by_key(|it| std::cmp::Reverse(it.points.total()));
    Complexity { modules, crossings }
}

/// How many pairs of different parts a link makes between each two rows. They are multiplied out, as
/// there may be too many to list.
fn pairs(
    ends: &[BTreeSet<usize>; 2],
    rows: &[usize],
    is_mutual: bool,
) -> BTreeMap<[usize; 2], usize> {
    let by_row = |parts: &mut dyn Iterator<Item = &usize>| {
        let mut counts = BTreeMap::<usize, usize>::new();
        parts.for_each(|&it| *counts.entry(rows[it]).or_default() += 1);
        counts
    };
    let [first, second] = ends.each_ref().map(|it| by_row(&mut it.iter()));
    let both = by_row(&mut ends[0].intersection(&ends[1]));
    let mut counts = BTreeMap::<_, usize>::new();
    for (&a, from) in &first {
        for (&b, to) in &second {
            let [at_a, at_b] = [a, b].map(|it| both.get(&it).copied().unwrap_or_default());
            // No part pairs with itself, and two that are at both ends of a mutual link pair once.
            let excess = match is_mutual {
                true if a == b => at_a * (at_a + 1) / 2,
                true if a > b => at_a * at_b,
                false if a == b => at_a,
                _ => 0,
            };
            *counts.entry([a.min(b), a.max(b)]).or_default() += from * to - excess;
        }
    }
    counts.retain(|_, count| *count > 0);
    counts
}

fn links<'p>(program: &'p Program, parts: &'p Parts) -> Links<'p> {
    let mut links = Links::new();
    let mut join = |link, end: usize, part| _ = links.entry(link).or_default()[end].insert(part);
    let tests = parts.all.iter().flat_map(|it| &it.accesses).filter(|it| it.verb == Verb::Tests);
    let tested: BTreeSet<_> = tests
        .filter_map(|it| match it.subject {
            Subject::Fact(class) => Some(class),
            Subject::Variable(..) => None,
        })
        .collect();
    let mut contenders = BTreeMap::<(EntityId, &str), Vec<usize>>::new();
    for (at, part) in parts.all.iter().enumerate().filter(|it| it.1.kind != NodeKind::Cue) {
        let goals: BTreeSet<_> = part.pursuits.iter().map(|it| it.goal).collect();
        for other in goals.into_iter().flat_map(|it| parts.serving(&program.goals[it])) {
            let link =
                if parts.all[other].kind == NodeKind::WrapOn { Link::WrapOn } else { Link::Goal };
            join(link(other), 0, at);
            join(link(other), 1, other);
        }
        for access in &part.accesses {
            match (access.subject, access.verb) {
                (Subject::Variable(entity, index), verb) => {
                    let name = &program.entities[entity].variables[usize::from(index)].field.name;
                    let owner = Some(entity).filter(|_| !name.contains('.'));
                    join(Link::Variable(owner, name), usize::from(verb == Verb::Tests), at);
                }
                (Subject::Fact(class), Verb::Tests) => join(Link::Fact(class), 1, at),
                (Subject::Fact(class), verb) => {
                    // What is removed or changed may be of a subtype of the one that the code names.
                    let is_affected = |it: &&ClassId| match verb {
                        Verb::Adds => program.is_subclass(class, **it),
                        _ => program.overlap(class, **it),
                    };
                    tested.iter().filter(is_affected).for_each(|&it| join(Link::Fact(it), 0, at));
                }
            }
        }
        for &(resource, _) in &part.claims {
            (0..2).for_each(|end| join(Link::Resource(resource), end, at));
        }
        let goals = part.behaviors.iter().map(|&it| (program.behaviors[it].entity, &*part.name));
        let acts =
            part.acts.iter().map(|&(entity, it)| (entity, &*program.texts[program.acts[it].name]));
        for name in goals.filter(|_| part.kind == NodeKind::Goal).chain(acts) {
            contenders.entry(name).or_default().push(at);
        }
    }
    for (id, entity) in program.entities.iter() {
        for names in &entity.conflicts {
            let pairs =
                (0..names.len()).flat_map(|b| (0..b).map(move |a| (&*names[a], &*names[b])));
            for (a, b) in pairs.map(|(a, b)| (a.min(b), a.max(b))) {
                for (end, name) in [a, b].into_iter().enumerate() {
                    let named = contenders.get(&(id, name)).into_iter().flatten();
                    named.for_each(|&it| join(Link::Conflict(a, b), end, it));
                }
            }
        }
    }
    links
}

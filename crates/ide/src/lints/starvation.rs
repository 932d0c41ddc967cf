//! `resource-starvation`

use std::collections::BTreeMap;

use enabl_compiler::Diagnostic;
use enabl_program::*;
use rustc_hash::FxHashSet;

use super::{Lint, Survey};

pub(super) const LINT: Lint = Lint {
    code: "resource-starvation",
    summary: "A behavior waits for a resource that another never gives up.",
    explanation: "\
A resource goes to the higher priority, and among equals stays with whoever has it. Here a behavior \
takes it when the character starts, and never ends or is started again at once. Another that needs it, \
and cannot outrank the first, waits for ever.

Give the lasting behavior the lower priority, usually a negative one, so that it gives way and then \
goes on. Or move its `uses` into a block around the steps that need the resource.",
};

/// These bound the search from each root.
const MOST_HOLDERS: usize = 8;
const MOST_PRIORITIES: usize = 8;

/// A behavior that has its resources from the start, and for good.
struct Holder {
    behavior: BehaviorId,
    priority: i16,
    /// Whether it never ends. If not, it is persistent, and an equal gets a turn between rounds.
    is_endless: bool,
    /// The steps from the root down to it.
    way: Vec<StepId>,
}

pub(super) fn find(survey: &Survey<'_>) -> Vec<Diagnostic> {
    let program = survey.program;
    if survey.code.steers || !program.behaviors.values().any(|it| it.uses.is_some()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for entity in program.entities.values() {
        let mut search =
            Search { survey, seen: FxHashSet::default(), way: Vec::new(), holders: Vec::new() };
        search.enter(entity.root, 0, false);
        for holder in search.holders {
            let rivals = rivals(program, entity.root, &holder);
            found.extend(rivals.into_iter().filter_map(|(id, it)| report(survey, &holder, id, it)));
        }
    }
    found
}

fn priority_of(step: &Step, inherited: i16) -> i16 {
    match step.priority {
        Priority::Relative(it) => inherited.saturating_add(it),
        Priority::Fixed(it) => it,
    }
}

/// Follows the steps that are sure to run as soon as a character starts.
struct Search<'a> {
    survey: &'a Survey<'a>,
    seen: FxHashSet<BehaviorId>,
    way: Vec<StepId>,
    holders: Vec<Holder>,
}

impl Search<'_> {
    const DEEPEST: usize = 50;

    fn enter(&mut self, id: BehaviorId, priority: i16, is_repeated: bool) {
        let program = self.survey.program;
        let behavior = &program.behaviors[id];
        let is_sure = behavior.precondition.is_none()
            && behavior.entry.is_none()
            && !self.survey.is_watched(behavior);
        if !is_sure || !self.seen.insert(id) || self.way.len() > Self::DEEPEST {
            return;
        }
        let priority = behavior.priority.unwrap_or(priority);
        if let Some(uses) = &behavior.uses {
            let is_endless = self.survey.endless_step(id).is_some();
            if (is_endless || is_repeated)
                && uses.loss != Loss::Fallback
                && self.holders.len() < MOST_HOLDERS
            {
                self.holders.push(Holder {
                    behavior: id,
                    priority,
                    is_endless,
                    way: self.way.clone(),
                });
            }
        }
        for &step_id in &behavior.steps {
            let step = &program.steps[step_id];
            let below = match step.kind {
                StepKind::Mental(_) | StepKind::Spawn { .. } => continue,
                StepKind::Block(block) => Some(block),
                StepKind::Goal { goal, .. } => match *program.goals[goal].candidates {
                    [only] => Some(only),
                    _ => None,
                },
                _ => None,
            };
            // A conflict can suspend it, which frees its resources.
            let can_be_stopped = step.success_test.is_some()
                || step.modifiers.intersects(Modifiers::UNCOUNTED)
                || !program.analysis().rivals[step_id].is_empty();
            if let Some(below) = below.filter(|_| !can_be_stopped) {
                self.way.push(step_id);
                self.enter(
                    below,
                    priority_of(step, priority),
                    step.modifiers.contains(Modifiers::PERSISTENT),
                );
                self.way.pop();
            }
            if behavior.kind == BehaviorKind::Sequential {
                break;
            }
        }
    }
}

/// The behaviors that can run beside a holder, each with the highest priority that it can have.
fn rivals(program: &Program, root: BehaviorId, holder: &Holder) -> BTreeMap<BehaviorId, i16> {
    let mut best = BTreeMap::<_, (i16, usize)>::new();
    let mut pending = vec![(root, 0)];
    while let Some((id, priority)) = pending.pop() {
        let behavior = &program.behaviors[id];
        let mut priority = behavior.priority.unwrap_or(priority);
        let (known, rises) = best.entry(id).or_default();
        if id == holder.behavior || (*rises > 0 && priority <= *known) {
            continue;
        }
        // Recursion can raise a priority without end.
        *rises += 1;
        if *rises > MOST_PRIORITIES {
            priority = i16::MAX;
        }
        *known = priority;
        for step_id in &behavior.steps {
            let step = &program.steps[*step_id];
            let nominated = match &step.kind {
                StepKind::Deliberate(it) => &*it.nominations,
                _ => &[],
            };
            let goals = step.kind.goal().into_iter().chain(nominated.iter().map(|it| it.goal));
            let candidates = goals.flat_map(|it| program.goals[it].candidates.iter().copied());
            let below = candidates.chain(step.kind.blocks().into_iter().flatten());
            pending.extend(below.map(|it| (it, priority_of(step, priority))));
            if behavior.kind == BehaviorKind::Sequential && holder.way.contains(step_id) {
                break;
            }
        }
    }
    // Those above it share its resources.
    let is_above =
        |id| id == holder.behavior || holder.way.iter().any(|&it| program.steps[it].behavior == id);
    best.into_iter().filter(|it| !is_above(it.0)).map(|(id, it)| (id, it.0)).collect()
}

fn report(
    survey: &Survey<'_>,
    holder: &Holder,
    id: BehaviorId,
    priority: i16,
) -> Option<Diagnostic> {
    let program = survey.program;
    let (victim, winner) = (&program.behaviors[id], &program.behaviors[holder.behavior]);
    let (wanted, held) = (victim.uses.as_ref()?, winner.uses.as_ref()?);
    let loses = priority < holder.priority || (priority == holder.priority && holder.is_endless);
    let gives_way = wanted.loss == Loss::Fallback || (wanted.loss == Loss::Restart && priority < 0);
    let is_held = |claim: &&Claim| {
        !matches!(claim.key, ClaimKey::Local(_))
            && held.claims.iter().any(|it| (it.resource, it.key) == (claim.resource, claim.key))
    };
    let claim = wanted.claims.iter().find(is_held).filter(|_| loses && !gives_way)?;
    let resource = short_name(&program.resources[claim.resource].name);
    let how = if holder.is_endless { "never ends" } else { "is persistent" };
    let reason = format!("this uses `{resource}` at priority {}, and {how}", holder.priority);
    Some(Diagnostic {
        label: Some(format!("its priority is at most {priority}")),
        related: vec![(survey.first_line(winner.span), reason)],
        help: Some("give the lasting behavior the lower priority, so that it gives way".into()),
        ..LINT
            .at(survey.first_line(victim.span), format!("this can wait for `{resource}` for ever"))
    })
}

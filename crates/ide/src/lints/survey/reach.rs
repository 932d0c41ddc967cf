//! Which behaviors a step can lead to.

use enabl_program::*;

use super::Survey;

/// The goals that a step pursues, wherever they then run.
fn goals_of(step: &Step) -> impl Iterator<Item = GoalId> {
    let (parts, nominations) = match &step.kind {
        StepKind::Perform { parts, .. } => (&**parts, &[][..]),
        StepKind::Deliberate(it) => (&[][..], &*it.nominations),
        _ => (&[][..], &[][..]),
    };
    step.kind
        .goal()
        .into_iter()
        .chain(parts.iter().copied())
        .chain(nominations.iter().map(|it| it.goal))
}

pub(super) fn called(program: &Program) -> Table<BehaviorId, bool> {
    let mut is_pursued: Table<GoalId, _> = program.goals.values().map(|_| false).collect();
    for step in program.steps.values().filter(|it| !matches!(it.kind, StepKind::Given(_))) {
        let owner = program.frame_owner(step.behavior);
        // A goal's wrapper is there whether or not anything pursues it.
        if program.behaviors[owner].purpose == Purpose::Wrapping {
            continue;
        }
        for id in goals_of(step) {
            let goal = &program.goals[id];
            is_pursued[id] = is_pursued[id] || goal.signature != program.behaviors[owner].signature;
        }
    }
    // A teammate answers a joint goal with its own behavior of that signature.
    let joint = program.goals.iter().filter(|&(id, it)| it.joint && is_pursued[id]);
    let joint: super::FxHashSet<_> = joint.map(|(_, it)| &*it.name).collect();
    let wrappers = program.goals.values().filter(|it| it.wrapper.is_some_and(|it| is_pursued[it]));
    let direct = program
        .goals
        .iter()
        .filter(|&(id, it)| is_pursued[id] || (it.joint && joint.contains(&*it.name)));

    let mut is_called: Table<_, _> = program.behaviors.values().map(|_| false).collect();
    for &id in direct.map(|it| it.1).chain(wrappers).flat_map(|it| &it.candidates) {
        is_called[id] = true;
    }
    program
        .entities
        .iter()
        .flat_map(|(id, _)| minded(program, id))
        .for_each(|it| is_called[it] = true);
    is_called
}

/// The behaviors that an entity's mind has a use for. A goal without `success` is there for appraisals.
fn minded(program: &Program, entity: EntityId) -> Vec<BehaviorId> {
    let mind = program.entities[entity].mind.as_ref();
    let Some((mind, it)) = mind.zip(program.analysis().faculties[entity].as_ref()) else {
        return Vec::new();
    };
    let goals = mind.aims.iter().filter(|it| it.activation.is_some() || it.success.is_none());
    let actions =
        (0..mind.aims.len()).flat_map(|goal| it.domain.serving(it.domain.owner_of_goal(goal)));
    (goals.map(|it| it.behavior))
        .chain(mind.tendencies.iter().map(|it| it.behavior))
        .chain(actions.map(|it| mind.actions[it as usize].behavior))
        .collect()
}

impl Survey<'_> {
    /// Visits each step that can run with nothing above it that would ever end it, once for each
    /// state that it is reached with.
    ///
    /// `visit` gets the state before the step and returns the states below and after it. Only
    /// whether a state is present counts as a difference.
    pub(in crate::lints) fn walk_unguarded<S: Copy>(
        &self,
        mut visit: impl FnMut(StepId, Option<S>) -> (Option<S>, Option<S>),
    ) {
        let program = self.program;
        // What nothing calls yet, or what is spawned or nominated, has only the root above it.
        let mut pending: Vec<_> = program.entities.values().map(|it| (it.root, None)).collect();
        let uncalled = self
            .declared()
            .filter(|&(id, it)| !self.is_called[id] || it.purpose == Purpose::Tendency);
        pending.extend(uncalled.map(|(id, _)| (id, None)));
        let mut seen_goals = vec![[false; 2]; program.goals.len()];
        let mut pursue = |goal: GoalId, state: Option<S>, pending: &mut Vec<_>| {
            let seen = &mut seen_goals[goal.index()][usize::from(state.is_some())];
            if !std::mem::replace(seen, true) {
                pending.extend(program.goals[goal].candidates.iter().map(|&it| (it, state)));
            }
        };
        let is_detached = |it: &Step| {
            matches!(it.kind, StepKind::Spawn { at: None, .. } | StepKind::Deliberate(_))
        };
        for step in program.steps.values().filter(|it| is_detached(it) && it.success_test.is_none())
        {
            goals_of(step).for_each(|goal| pursue(goal, None, &mut pending));
        }

        let mut seen = vec![[false; 2]; program.behaviors.len()];
        while let Some((id, mut state)) = pending.pop() {
            let behavior = &program.behaviors[id];
            let seen = &mut seen[id.index()][usize::from(state.is_some())];
            if std::mem::replace(seen, true) || self.is_watched(behavior) {
                continue;
            }
            for &step_id in &behavior.steps {
                let step = &program.steps[step_id];
                if step.modifiers.intersects(Modifiers::UNCOUNTED) && !self.is_lasting(id) {
                    continue;
                }
                let (below, after) = visit(step_id, state);
                if behavior.kind == BehaviorKind::Sequential {
                    state = after;
                }
                let is_spawned = matches!(step.kind, StepKind::Spawn { .. });
                if step.success_test.is_none() && !is_spawned && !is_detached(step) {
                    pending.extend(step.kind.blocks().into_iter().flatten().map(|it| (it, below)));
                    goals_of(step).for_each(|goal| pursue(goal, below, &mut pending));
                }
            }
        }
    }

    /// Whether it is a root or a manager, whose uncounted steps go on with the character.
    fn is_lasting(&self, id: BehaviorId) -> bool {
        let behavior = &self.program.behaviors[id];
        behavior.purpose == Purpose::Manager || self.program.entities[behavior.entity].root == id
    }
}

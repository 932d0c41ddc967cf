//! Which behaviors and conditions cost most.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    sync::LazyLock,
    time::{Duration, Instant},
};

use enabl::{
    Account, Cost, Program, World,
    program::{BehaviorId, ConditionId, Id, Span, StepKind},
};

/// What a run has spent since [`Profile::begin`], or since its last reload.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Profile {
    /// The dearest first. Each has its own steps and conditions, but not its subgoals' behaviors.
    /// Its runs are the turns of its steps.
    pub behaviors: Vec<Expense>,
    /// The dearest first.
    pub conditions: Vec<Expense>,
    /// The time of all steps and conditions.
    pub total: Duration,
}

/// What one place in the source has cost, in all characters together.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Expense {
    /// `greet`, or `greet: precondition`.
    pub title: String,
    /// Where it is written.
    pub span: Span,
    /// What it has cost.
    pub cost: Cost,
}

impl Profile {
    /// Has a world measure its costs from now on.
    pub fn begin(world: &mut World) {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        world.meter(Some(|| EPOCH.elapsed()));
    }

    /// Sums up what a world has measured.
    pub fn of(world: &World) -> Self {
        let program: &Program = world.program();
        let uses = uses(program);
        let (mut behaviors, mut conditions) = (Ledger::default(), Ledger::default());
        let mut total = Duration::ZERO;
        for (account, mut cost) in world.costs() {
            total += cost.time;
            let owner = match account {
                Account::Step(id) => Some(program.frame_owner(program.steps[id].behavior)),
                Account::Condition(id) => {
                    let (title, owner) = uses.get(&id).cloned().unwrap_or(("test".into(), None));
                    conditions.add(title, program.conditions[id].span, cost);
                    cost.runs = 0;
                    owner
                }
            };
            if let Some(owner) = owner {
                behaviors.add(title(program, owner), program.behaviors[owner].span, cost);
            }
        }
        Self { behaviors: behaviors.ranked(), conditions: conditions.ranked(), total }
    }

    /// An expense's part of the total, from 0 to 1.
    pub fn share(&self, expense: &Expense) -> f64 {
        expense.cost.time.div_duration_f64(self.total.max(Duration::from_nanos(1)))
    }
}

/// By place and title, because a shared behavior is compiled once for each entity.
#[derive(Default)]
struct Ledger(BTreeMap<(usize, u32, String), Expense>);

impl Ledger {
    fn add(&mut self, title: String, span: Span, cost: Cost) {
        let entry = self.0.entry((span.file.index(), span.start, title.clone()));
        entry.or_insert(Expense { title, span, cost: Cost::default() }).cost += cost;
    }

    fn ranked(self) -> Vec<Expense> {
        let mut expenses = Vec::from_iter(self.0.into_values());
        expenses.sort_by_key(|it| Reverse(it.cost.time));
        expenses
    }
}

fn title(program: &Program, id: BehaviorId) -> String {
    match &program.entities[program.behaviors[id].entity] {
        entity if entity.root == id => format!("the tree of {}", entity.name),
        _ => program.behavior_title(id),
    }
}

/// What each condition is for, and the behavior that it belongs to.
fn uses(program: &Program) -> BTreeMap<ConditionId, (String, Option<BehaviorId>)> {
    let mut uses = BTreeMap::new();
    let mut within = |behavior, role: &str, condition: Option<ConditionId>| {
        let owner = program.frame_owner(behavior);
        uses.extend(
            condition.map(|it| (it, (format!("{}: {role}", title(program, owner)), Some(owner)))),
        );
    };
    for (id, behavior) in program.behaviors.iter() {
        within(id, "precondition", behavior.precondition);
        within(id, "context condition", behavior.context_condition);
        within(id, "success condition", behavior.success_condition);
    }
    for step in program.steps.values() {
        within(step.behavior, "success test", step.success_test);
        if let StepKind::If { test, .. } = step.kind {
            within(step.behavior, "test", Some(test));
        }
    }
    let endings = program.endings.values().map(|it| (it.condition, "ending", &it.name));
    let invariants = program.invariants.values().map(|it| (it.condition, "invariant", &it.name));
    for (condition, kind, name) in endings.chain(invariants) {
        uses.insert(condition, (format!("{kind} {name}"), None));
    }
    uses
}

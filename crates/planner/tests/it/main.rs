//! The planner against a search of all states, on random domains.

use std::collections::{BTreeSet, VecDeque};

use enabl_planner::*;
use proptest::{prelude::*, test_runner::RngSeed};

/// A fact is its kind and its one column.
type State = BTreeSet<(u32, Value)>;

const KINDS: u32 = 4;
const OBJECTS: u32 = 2;

struct Present(State);

impl Oracle for Present {
    fn constant(&self, id: u32) -> Value {
        id.into()
    }

    fn answer(&mut self, question: &Question) -> Vec<Value> {
        match *question {
            Question::Facts(kind) => {
                self.0.iter().filter(|it| it.0 == kind).map(|it| it.1).collect()
            }
            Question::Chances(..) => vec![1f64.to_bits(); 2],
            Question::Choices(..) => (0..OBJECTS.into()).collect(),
            Question::Formula(..) => unreachable!(),
        }
    }
}

fn term() -> impl Strategy<Value = Term> {
    prop_oneof![(0..OBJECTS).prop_map(Term::Constant), Just(Term::Variable(0)), Just(Term::Any)]
}

fn schema(count: std::ops::Range<usize>) -> impl Strategy<Value = Schema> {
    let literal =
        (0..KINDS, prop::bool::weighted(0.3), term()).prop_map(|(kind, is_negated, term)| {
            Literal { kind, is_negated, terms: vec![term], filters: Vec::new() }
        });
    prop::collection::vec(literal, count).prop_map(|literals| Schema {
        parameters: 1,
        variables: 1,
        literals,
        checks: Vec::new(),
    })
}

fn action() -> impl Strategy<Value = Action> {
    let change = (0..KINDS, prop::bool::weighted(0.6), term()).prop_map(|(kind, adds, term)| {
        Change { kind, is_addition: adds && term != Term::Any, terms: vec![term] }
    });
    (schema(0..3), prop::collection::vec(change, 1..3)).prop_map(|(schema, mut changes)| {
        changes.sort_by_key(|it| it.is_addition);
        Action { schema, outcomes: vec![Outcome { is_certain: true, changes }] }
    })
}

fn fits(term: Term, argument: Value, value: Value) -> bool {
    match term {
        Term::Variable(_) => value == argument,
        Term::Constant(id) => value == id.into(),
        Term::Any => true,
    }
}

fn holds(schema: &Schema, argument: Value, state: &State) -> bool {
    schema.literals.iter().all(|it| {
        state.iter().any(|fact| fact.0 == it.kind && fits(it.terms[0], argument, fact.1))
            != it.is_negated
    })
}

fn after(action: &Action, argument: Value, state: &State) -> Option<State> {
    let mut state = holds(&action.schema, argument, state).then(|| state.clone())?;
    for change in &action.outcomes[0].changes {
        for value in (0..OBJECTS.into()).filter(|&it| fits(change.terms[0], argument, it)) {
            match change.is_addition {
                true => state.insert((change.kind, value)),
                false => state.remove(&(change.kind, value)),
            };
        }
    }
    Some(state)
}

fn shortest(actions: &[Action], goal: &Schema, start: &State) -> Option<usize> {
    let (mut seen, mut queue) =
        (BTreeSet::from([start.clone()]), VecDeque::from([(start.clone(), 0)]));
    while let Some((state, length)) = queue.pop_front() {
        if holds(goal, 0, &state) {
            return Some(length);
        }
        for (action, argument) in actions.iter().flat_map(|it| (0..OBJECTS).map(move |at| (it, at)))
        {
            let next = after(action, argument.into(), &state).filter(|it| seen.insert(it.clone()));
            queue.extend(next.map(|it| (it, length + 1)));
        }
    }
    None
}

/// Whether the rest of a plan reaches the goal in every order that it allows.
fn works(domain: &Domain, plan: &Plan, done: u64, state: &State) -> bool {
    let steps =
        (0..).zip(&plan.steps).filter(|(at, it)| done >> at & 1 == 0 && it.earlier & !done == 0);
    match done.count_ones() as usize == plan.steps.len() {
        true => holds(domain.schema(domain.owner_of_goal(0)), 0, state),
        false => Vec::from_iter(steps).into_iter().all(|(at, it)| {
            let next = after(&domain.actions()[it.action as usize], it.values[0], state);
            next.is_some_and(|next| works(domain, plan, done | 1 << at, &next))
        }),
    }
}

fn finish(domain: &Domain, mut search: Search, state: &State, slice: u32) -> Vec<Plan> {
    let (stakes, mut beliefs) =
        (Stakes { success: 1.0, interests: Vec::new() }, Beliefs::default());
    while !search.run((domain, &stakes), &mut beliefs, &mut Present(state.clone()), &mut { slice })
    {
    }
    assert!(beliefs.still_hold(&mut Present(state.clone())));
    search.into_plans()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn it_finds_a_plan_if_there_is_one_and_each_works_in_every_order(
        actions in prop::collection::vec(action(), 3..8),
        goal in schema(1..4),
        start in prop::collection::btree_set((0..KINDS, 0..Value::from(OBJECTS)), 0..4),
    ) {
        let length = shortest(&actions, &goal, &start);
        prop_assume!(length != Some(0));
        let domain = Domain::new(vec![1; KINDS as usize], actions, vec![goal], Vec::new());
        let search = || Search::new(&domain, (0, &[0]), None, None);
        let plans = finish(&domain, search(), &start, u32::MAX);
        prop_assert_eq!(plans.is_empty(), length.is_none());
        for plan in &plans {
            prop_assert!(works(&domain, plan, 0, &start), "{plan:?}");
        }
        let Some(plan) = plans.first() else { return Ok(()) };
        prop_assert_eq!(&finish(&domain, search(), &start, 3), &plans, "a pause changed the result");

        // Once its first step is done, the rest is a plan again.
        let first = &plan.steps[0];
        let next = after(&domain.actions()[first.action as usize], first.values[0], &start).unwrap();
        if !holds(domain.schema(domain.owner_of_goal(0)), 0, &next) {
            let repair = Search::repair(&domain, (0, &[0]), plan.steps.clone());
            let rest = finish(&domain, repair, &next, u32::MAX);
            prop_assert!(rest[0].steps.len() < plan.steps.len() && works(&domain, &rest[0], 0, &next));
        }
    }
}

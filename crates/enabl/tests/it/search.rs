//! Forks, fingerprints and the choice function are enough to search every run of a program.

use std::collections::HashSet;

use enabl::{Choice, Event, EventKind, Host, World};

use crate::support::world;

/// Gives a fixed answer to each choice of one cycle, and 0 to any further ones.
struct Script {
    answers: Vec<u64>,
    /// How many alternatives each choice had.
    counts: Vec<u64>,
}

impl Host for Script {
    fn choose(&mut self, choice: &Choice<'_>, _drawn: u64) -> u64 {
        self.counts.push(choice.alternatives.count());
        self.answers.get(self.counts.len() - 1).copied().unwrap_or(0)
    }
}

/// Visits every state that the world can reach. Returns how many there are, and all events.
fn exhaust(start: World) -> (usize, Vec<Event>) {
    let mut seen = HashSet::from([start.fingerprint()]);
    let (mut frontier, mut events) = (vec![start], Vec::new());
    while let Some(mut world) = frontier.pop() {
        let mut scripts = vec![Vec::new()];
        while let Some(answers) = scripts.pop() {
            let (mut next, mut script) = (world.fork(), Script { answers, counts: Vec::new() });
            next.step(&mut script);
            for at in script.answers.len()..script.counts.len() {
                script.answers.resize(at, 0);
                scripts
                    .extend((1..script.counts[at]).map(|it| [&script.answers[..], &[it]].concat()));
            }
            events.extend(next.drain_events());
            if seen.insert(next.fingerprint()) {
                frontier.push(next);
            }
        }
    }
    (seen.len(), events)
}

fn printed(events: &[Event]) -> Vec<&str> {
    let texts = events.iter().filter_map(|event| match &event.kind {
        EventKind::Print(text) => Some(text.trim_end()),
        _ => None,
    });
    let mut texts = Vec::from_iter(texts);
    texts.sort_by_key(|text| (text.len(), *text));
    texts
}

#[test]
fn the_combination_lock_is_exhausted() {
    let world = world(include_str!("../fixtures/combination-lock.abl"));
    let program = world.program().clone();
    let (states, events) = exhaust(world);

    // 3.5 billion runs pass through so few states only because equal ones are recognised.
    assert!(states < 5_000, "{states} states");
    let error_lines = events.iter().filter_map(|event| match &event.kind {
        EventKind::Error(error) => Some(program.locate(error.span).line),
        _ => None,
    });
    assert_eq!(Vec::from_iter(error_lines), [30]);
    let quotients: Vec<_> = (1..=20).rev().map(|wrong| (100 / wrong).to_string()).collect();
    assert_eq!(printed(&events), quotients);
}

#[test]
fn draws_step_ties_and_act_outcomes_are_all_choices() {
    let (_, events) = exhaust(world(
        r#"
        register act toss() { duration 3 ticks; fail_chance 0.001; }
        behaving_entity Gambler {
            String log = "";
            sequential behavior flip() { specificity 1; act toss(); mental_act { log += "H"; } }
            sequential behavior flip() { mental_act { log += "T"; } }
            initial_tree { sequential {
                mental_act { Random dice = new Random(); log += dice.nextInt(2) + dice.nextInt(2) * 2; }
                parallel { mental_act { log += "a"; } mental_act { log += "b"; } }
                subgoal flip();
                mental_act { System.out.println(log); }
            } }
        }"#,
    ));
    let logs =
        (0..4).flat_map(|roll| ["abH", "abT", "baH", "baT"].map(|rest| format!("{roll}{rest}")));
    assert_eq!(printed(&events), Vec::from_iter(logs));
}

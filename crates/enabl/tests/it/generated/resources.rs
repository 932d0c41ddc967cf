//! Programs that fight over resources. They have no loop and no endless wait, so each must finish.

use std::{collections::HashMap, num::NonZeroU32, sync::Arc};

use enabl::{Event, EventKind, Matching, NoHost, Program, Setup, Status, World};
use proptest::prelude::*;

use super::{
    harness::{agree, config},
    programs::{Source, Writer},
};
use crate::support::{Pace, lines, tick};

const GOALS: usize = 4;

/// Far more than any of them takes.
const MOST_TICKS: usize = 2000;

const CAST: [&str; 3] = ["Ann", "Bob", "Cy"];

/// Each claim, and an expression for the name of what it takes.
const CLAIMS: [(&str, &str); 5] = [
    ("hands", r#""hands:" + self"#),
    ("gaze", r#""gaze:" + self"#),
    ("hands(Ann)", r#""hands:Ann""#),
    ("piano", r#""piano""#),
    ("seat(1)", r#""seat""#),
];

fn programs() -> impl Strategy<Value = Source> {
    prop::collection::vec(prop::num::u8::ANY, 500..=500).prop_map(|numbers| {
        let writer = &mut Writer::new(numbers);
        let mut text = "shared resource piano; shared resource seat;
            register act work(String with, int n) { duration n ticks; }\n"
            .to_owned();
        for goal in 0..GOALS {
            text += &writer.several(2, "", |it| {
                format!("sequential behavior g{goal}() {{ {} }}\n", body(it, goal + 1, 1))
            });
        }
        for name in CAST {
            let steps = writer.several(3, "\n", |it| {
                let (priority, delay, goal) = (it.below(3), it.below(4), it.below(GOALS));
                format!("with (priority {priority}) {{ wait {delay} ticks; subgoal g{goal}(); }}")
            });
            text += &format!("behaving_entity {name} {{ initial_tree {{\n{steps} }} }}\n");
        }
        Source(text)
    })
}

/// Sequential steps under a `uses`. Its own acts name what it uses, and goals from `goal` on are below it.
fn body(writer: &mut Writer, goal: usize, depth: usize) -> String {
    let first = writer.below(CLAIMS.len());
    let claims = &CLAIMS[first..CLAIMS.len().min(first + 1 + writer.below(2))];
    let (written, names): (Vec<_>, Vec<_>) = claims.iter().copied().unzip();
    let (loss, label) = (writer.pick(&["resume", "restart", "fallback", "resume"]), writer.label());
    let work = format!("act work({}, {});", names.join(" + \" \" + "), writer.below(3));
    let steps = writer.several(3, " ", |it| step(it, goal, depth, &work));
    format!(
        r#"uses {} else {loss}; setup {{ System.out.print("+" + {label}); }}
        finally mental_act {{ System.out.print("-" + {label}); }} {steps}"#,
        written.join(", ")
    )
}

fn step(writer: &mut Writer, goal: usize, depth: usize, work: &str) -> String {
    let inner = |it: &mut Writer| match goal < GOALS && (depth == 0 || it.one_in(2)) {
        true => format!("subgoal g{}();", goal + it.below(GOALS - goal)),
        false if depth == 0 => "wait 1 tick;".to_owned(),
        false => format!("sequential {{ {} }}", body(it, goal, depth - 1)),
    };
    match writer.below(12) {
        0..=4 => work.to_owned(),
        5 | 6 => inner(writer),
        7 => format!("with (priority_modifier {}) {}", writer.pick(&["1", "-1"]), inner(writer)),
        8 => format!("with (timeout 2 ticks, ignore_failure) {}", inner(writer)),
        9 => format!("parallel {{ {} {} }}", inner(writer), inner(writer)),
        10 => format!("{}: {}", writer.pick(&CAST), inner(writer)),
        _ => writer.pick(&["wait 1 tick;", "wait 2 ticks;", "fail_step;"]).to_owned(),
    }
}

fn setup(matching: Matching) -> Setup {
    let mut setup = Setup::default();
    // Rivals that displace each other for ever must fail the test soon.
    (setup.settings.matching, setup.settings.step_budget) =
        (matching, NonZeroU32::new(5000).unwrap());
    setup
}

fn run(program: &Arc<Program>, matching: Matching, pace: Pace) -> (World, Vec<Event>) {
    let (mut world, mut events) =
        (World::start(Arc::clone(program), &setup(matching), &mut NoHost).unwrap(), Vec::new());
    for _ in 0..MOST_TICKS {
        events.extend(tick(&mut world, pace, &mut NoHost));
        if world.status() != Status::Running || world.was_cut_off() {
            break;
        }
    }
    (world, events)
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn resources_are_exclusive_never_deadlock_and_are_cleaned_up(source in programs()) {
        let (world, events) = run(&enabl::compile(&source.0).unwrap(), Matching::Indexed, Pace::Ticks);
        let (mut users, mut open) = (HashMap::new(), HashMap::<_, i32>::new());
        for event in &events {
            match &event.kind {
                EventKind::ActStarted(call) => {
                    for resource in call.arguments[0].as_text().unwrap().split(' ') {
                        let user = *users.entry(resource).or_insert(call.handle);
                        prop_assert_eq!(user, call.handle, "two have {} at tick {}", resource, event.tick);
                    }
                }
                EventKind::ActEnded(call, _) | EventKind::ActAborted(call) => users.retain(|_, it| *it != call.handle),
                EventKind::Print(text) => {
                    let count = open.entry((event.who, &text[1..])).or_default();
                    *count += if text.starts_with('+') { 1 } else { -1 };
                    prop_assert!(*count >= 0, "{} comes before its set-up", text);
                }
                EventKind::Error(error) => prop_assert!(false, "{}", error.message),
                _ => {}
            }
        }
        prop_assert_eq!(world.status(), Status::Finished);
        prop_assert!(open.values().all(|&it| it == 0), "{:?}", open);
    }
}

proptest! {
    #![proptest_config(config(25))]

    #[test]
    fn contests_go_the_same_way_when_saved_forked_or_scanned(source in programs()) {
        let program = enabl::compile(&source.0).unwrap();
        let (world, events) = run(&program, Matching::Indexed, Pace::Ticks);
        for (matching, pace) in [
            (Matching::Indexed, Pace::Reloading),
            (Matching::Indexed, Pace::Forking),
            (Matching::PlainScan, Pace::Ticks),
        ] {
            let (other, told) = run(&program, matching, pace);
            agree(&lines(&world, &events), &lines(&other, &told))?;
            prop_assert!(matching == Matching::PlainScan || other.checksum() == world.checksum());
        }
    }

    #[test]
    fn explaining_a_contest_changes_nothing(source in programs()) {
        let program = enabl::compile(&source.0).unwrap();
        let (plain, _) = run(&program, Matching::Indexed, Pace::Ticks);
        let mut world = World::start(program, &Setup { explain: true, ..setup(Matching::Indexed) }, &mut NoHost).unwrap();
        while world.now() < plain.now() {
            for event in tick(&mut world, Pace::Ticks, &mut NoHost) {
                prop_assert!(!format!("{event:?}").contains("resource: \"\""), "{:?}", event);
            }
        }
        prop_assert_eq!(world.checksum(), plain.checksum());
    }
}

#[test]
fn rare_programs_that_a_longer_search_has_found_finish() {
    for source in [
        include_str!("resources/hidden-circle.abl"),
        include_str!("resources/giving-way.abl"),
        include_str!("resources/two-circles.abl"),
    ] {
        let (world, _) = run(&enabl::compile(source).unwrap(), Matching::Indexed, Pace::Ticks);
        assert_eq!(world.status(), Status::Finished, "{source}");
    }
}

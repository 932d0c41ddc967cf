//! A wait that nothing can end, and those that only look like one.

use crate::support::{explore, explore_within};

const STUCK: &str = "with (success_test { (isRung) }) wait;";

fn hangs(members: &str, tree: &str) -> bool {
    hangs_within(members, tree, 3000)
}

fn hangs_within(members: &str, tree: &str, takes: u64) -> bool {
    let (found, _) = explore_within(
        &format!(
            "boolean isRung = false;
        int count = 0;
        behaving_entity A {{ {members} initial_tree {{ {tree} }} }}"
        )
        .replace("STUCK", &format!("\n{STUCK}\n")),
        takes,
    );
    assert!(found.iter().all(|it| *it == format!("hang: {STUCK}")), "{found:?}");
    !found.is_empty()
}

#[test]
fn only_a_daemons_opening_wait_may_last() {
    let listen = |steps: &str| format!("sequential behavior listen() {{ {steps} act hold(1); }}");
    let (once, always) = ("subgoal listen();", "with (persistent) subgoal listen();");
    let (print, earlier) =
        ("mental_act { System.out.println(1); }", "with (success_test { (count == 0) }) wait;");
    assert!(!hangs(&listen("STUCK"), always));
    assert!(!hangs(&listen("STUCK"), once));
    assert!(!hangs(&listen(&format!("{print} STUCK")), always));
    assert!(hangs(&listen(&format!("{print} STUCK")), once));
    assert!(hangs(&listen(&format!("{earlier} STUCK")), always));
    assert!(hangs(&listen("act hold(1); STUCK"), always));
}

const WAITER: &str = "sequential { act hold(1); STUCK }";

#[test]
fn a_wait_hangs_while_others_go_on_for_ever() {
    assert!(hangs("", &format!("{WAITER} with (persistent) act hold(3);")));
    assert!(hangs_within(
        "",
        &format!("{WAITER} with (persistent) {{ act hold(3); mental_act {{ count++; }} }}"),
        50
    ));
}

#[test]
fn a_wait_that_ends_late_or_by_luck_does_not_hang() {
    let ringers = [
        "sequential { act hold(100000); mental_act { isRung = true; } }",
        "sequential { wait 9000 seconds; mental_act { isRung = true; } }",
        "with (persistent) { act hold(9); mental_act { isRung = new Random().nextInt(1000) == 0; } }",
    ];
    for ringer in ringers {
        assert!(
            !hangs("", &format!("{WAITER} with (persistent) act hold(3); {ringer}")),
            "{ringer}"
        );
    }
}

#[test]
fn a_wait_that_only_the_player_can_end_hangs_if_it_leaves_something_unfinished() {
    let program = |first: &str| {
        format!(
            "boolean isRung = false;
            cue ring() {{ precondition {{ (!isRung) }} isRung = true; }}
            behaving_entity A {{ initial_tree {{ sequential {{ {first} {STUCK} }} }} }}"
        )
    };
    assert_eq!(explore(&program("act hold(1);")).0.len(), 1);
    assert_eq!(explore(&program("mental_act { System.out.println(1); }")), (vec![], true));
}

#[test]
fn timed_waits_and_timeouts_keep_a_space_finite() {
    let found = explore(
        "boolean isRung = false;
        behaving_entity A {
            sequential behavior rest() { wait 2 seconds; }
            sequential behavior rest() { with (timeout 3 seconds, ignore_failure) wait until { (isRung) }; }
            initial_tree { with (persistent) { subgoal rest(); act hold(1); } }
        }",
    );
    assert_eq!(found, (vec![], true));
}

#[test]
fn a_program_that_tells_the_time_is_not_taken_to_repeat() {
    let (found, is_exhaustive) = explore_within(
        "behaving_entity A { initial_tree { with (persistent) { wait 1 second;
            mental_act { int n = 1 / (int) (System.currentTimeMillis() - 77000); }
        } } }",
        50,
    );
    assert_eq!((found.len(), is_exhaustive), (1, false));
}

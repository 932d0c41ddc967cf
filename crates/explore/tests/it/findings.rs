//! Each kind of finding, and the sound programs that look like one.

use enabl_explore::Kind;

use crate::support::{compile, explore, moves, search, start, takes};

#[test]
fn every_kind_of_choice_is_tried() {
    let cases = [
        "parallel { mental_act { n = 1; } mental_act { n = 0; } }",
        "mental_act { n = new Random().nextInt(900) - 777; }",
        "with (ignore_failure) { act toss(); mental_act { n = 1; } }",
        "subgoal rarely();",
    ];
    for steps in cases {
        let program = format!(
            "register act toss() {{ fail_chance 0.000001; }}
            behaving_entity A {{
                int n = 0;
                sequential behavior rarely() {{ prefer 1000000; mental_act {{ n = 1; }} }}
                sequential behavior rarely() {{ }}
                initial_tree {{ sequential {{ {steps}
                    mental_act {{ n = 1 / n; }}
                }} }}
            }}"
        );
        let (found, is_exhaustive) = explore(&program);
        assert_eq!(
            (&*found[0], is_exhaustive),
            ("error: mental_act { n = 1 / n; }", true),
            "{steps}"
        );
    }
}

#[test]
fn a_draw_of_the_set_up_is_a_choice_too() {
    let found = explore(
        "behaving_entity A {
            int n = new Random().nextInt(500);
            initial_tree { mental_act { n = 1 / (n - 321); } }
        }",
    );
    assert_eq!(
        found,
        (vec!["error: initial_tree { mental_act { n = 1 / (n - 321); } }".into()], true)
    );
}

const TILL: &str = "
    int coins = 0;
    boolean isOpen = false;
    invariant solvent { (coins >= 0) }
    cue look() { }
    cue open() { precondition { (!isOpen) } isOpen = true; }
    cue pay() { precondition { (coins < 3) } coins++; }
    cue refund() { precondition { (isOpen && coins > 0) } coins -= 2; }
    behaving_entity A { initial_tree { act hold(5); } }";

#[test]
fn a_take_has_only_the_cues_that_it_needs() {
    let report = search(start(&compile(TILL)), takes(2000));
    let [finding] = &report.findings[..] else { panic!("{:?}", report.findings) };
    let mut cues: Vec<_> = moves(finding).iter().map(|it| it.rsplit(' ').next().unwrap()).collect();
    cues.sort_unstable();
    assert_eq!((finding.kind, cues), (Kind::BrokenInvariant, vec!["open()", "pay()", "refund()"]));
    assert!(report.exhaustive && finding.tick == Some(2), "{finding:?}");
}

#[test]
fn a_cue_is_tried_at_every_tick() {
    let edition = compile(
        "int stage = 0;
        cue nudge() { precondition { (stage < 3) } stage = 3 + 0 / (stage - 1); }
        behaving_entity A { initial_tree { sequential {
            act hold(137); mental_act { stage++; } act hold(1); mental_act { stage = 3; }
        } } }",
    );
    let report = search(start(&edition), takes(5000));
    assert_eq!(moves(&report.findings[0]), ["at 138 cue nudge()"]);
}

const KNITTER: &str = "behaving_entity Maud {
    register act knit() { duration 7 ticks; }
    register act lightLamp();
    conflict work lightLamp;
    sequential behavior work() { precondition { (true) } act knit(); }
    parallel behavior work() { with (persistent) act knit(); }
    initial_tree {
        with (priority 1) subgoal work();
        act lightLamp();
    }
}";

#[test]
fn what_starves_in_a_circle_of_states_is_found_with_a_short_take() {
    assert_eq!(explore(KNITTER), (vec!["starved: act lightLamp();".into()], true));
    let report = search(start(&compile(KNITTER)), takes(3000));
    assert_eq!(report.findings[0].tick, Some(50));
}

#[test]
fn what_only_an_insistent_player_holds_up_does_not_starve() {
    let (found, _) = explore(
        "int asked = 0;
        cue ask() { precondition { (asked < 2) } asked++; }
        behaving_entity Maud {
            register act answer() { duration 3 seconds; }
            register act knit() { duration 100 seconds; }
            conflict answering knit;
            sequential behavior answering() { while { (asked > 0) } { act answer(); mental_act { asked--; } } }
            initial_tree {
                with (persistent, priority 1) { wait until { (asked > 0) }; subgoal answering(); }
                act knit();
            }
        }",
    );
    assert_eq!(found, [""; 0]);
}

#[test]
fn a_loop_that_chance_ends_is_not_busy() {
    let found = explore(
        "behaving_entity A {
            sequential behavior again() { }
            sequential behavior again() { fail_step; }
            sequential behavior toss() { mental_act { if (new Random().nextBoolean()) done = true; } }
            boolean done = false;
            initial_tree { while { (!done) } { subgoal toss(); subgoal again(); } }
        }",
    );
    assert_eq!(found, (vec![], true));
}

const DEAD: &str = "int gloom = 0;
    ending grief { (gloom > 2) }
    ending calm { (gloom == 2) }
    behaving_entity A {
        sequential behavior news() { mental_act { gloom += STEP; } }
        sequential behavior news() { }
        sequential behavior weep() { precondition { (gloom >= 0) (gloom > 5) } }
        sequential behavior weep() { specificity -1; }
        sequential behavior weep() { specificity -2; }
        initial_tree { sequential { subgoal news(); subgoal weep(); subgoal news(); } }
    }";

#[test]
fn dead_content_is_a_finding_only_after_every_run() {
    let edition = compile(&DEAD.replace("STEP", "1"));
    let report = search(start(&edition), takes(3000));
    let messages: Vec<_> = report.findings.iter().map(|it| &*it.message).collect();
    assert_eq!(
        messages,
        [
            "no run reaches the ending `grief`",
            "no run chooses `weep`",
            "no run chooses `weep`, as another is always chosen for its goal"
        ]
    );
    let (clause, _) = report.findings[1].related.clone().unwrap();
    assert_eq!(&edition.sources[0].text[clause.start as usize..clause.end as usize], "(gloom > 5)");

    assert_eq!(explore(&DEAD.replace("STEP", "(int) (Math.random() * 1.5)")), (vec![], false));
    let cut_short = search(start(&edition), takes(2));
    assert_eq!((cut_short.takes, cut_short.exhaustive, cut_short.findings), (2, false, vec![]));
}

#[test]
fn what_another_scene_may_use_is_not_dead() {
    let found = explore(
        "behaving_entity A(boolean isLoud) {
            sequential behavior greet() { precondition { (isLoud) } }
            initial_tree { subgoal greet(); }
        }
        ending loud { (false) }
        scene quiet { cast Ann = A(false); }
        scene noisy { cast Ann = A(true); }",
    );
    assert_eq!(found, (vec![], true));
}

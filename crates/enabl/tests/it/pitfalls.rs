//! The kinds of fault that users report against other behavior tools.

use std::{num::NonZeroU32, sync::Arc};

use enabl::{
    Activity, Event, EventKind, LoadError, NoHost, Outcome, Program, Scope, Settings, Setup,
    System, World,
    compiler::{Options, Severity, Source},
};

use crate::support::{Pace, lines, run, story, tick, world};

/// What happens in the next tick.
fn next(world: &mut World) -> Vec<String> {
    let events = tick(world, Pace::Ticks, &mut NoHost);
    lines(world, &events)
}

/// What happens in the tick after a tweak is set.
fn after_setting(world: &mut World, tweak: &str, value: bool) -> Vec<String> {
    world.set_tweak(tweak, value).unwrap();
    next(world)
}

fn started_with(source: &str, adjust: impl FnOnce(&mut Settings)) -> World {
    let mut setup = Setup::default();
    adjust(&mut setup.settings);
    World::start(enabl::compile(source).unwrap(), &setup, &mut NoHost).unwrap()
}

#[test]
fn the_host_hears_of_an_abort_before_the_start_that_displaces_it_in_the_same_tick() {
    let mut world = world(
        "behaving_entity Guard {
            register act walk(); register act run();
            conflict patrol flee;
            tweak boolean alarm = false;
            sequential behavior patrol() { act walk(); }
            sequential behavior flee() { precondition { (alarm) } act run(); }
            initial_tree {
                subgoal patrol();
                with (priority 9, persistent when_fails) subgoal flee();
            }
        }",
    );
    ["walk", "run"].into_iter().for_each(|act| _ = world.claim_act(act).unwrap());
    assert_eq!(next(&mut world), ["0 Guard starts walk()"]);
    assert_eq!(
        after_setting(&mut world, "Guard.alarm", true),
        ["1 Guard aborts walk()", "1 Guard starts run()"]
    );
}

#[test]
fn a_context_condition_far_above_aborts_each_act_once_and_releases_its_conflicts() {
    for (kind, step, aborted) in [
        ("sequential", "subgoal", &["1 Ann aborts hold(1)"][..]),
        ("parallel", "subgoal", &["1 Ann aborts hold(1)", "1 Ann aborts hold(2)"]),
        ("collection", "subgoal", &["1 Ann aborts hold(1)", "1 Ann aborts hold(2)"]),
        ("joint sequential", "joint subgoal", &["1 Ann aborts hold(1)", "1 Bob aborts hold(3)"]),
    ] {
        let team = if kind.starts_with("joint") { "teammembers Ann Bob;" } else { "" };
        let mut world = world(&format!(
            "register act hold(int n) {{ duration 50 ticks; }} register act rest();
            behaving_entity Ann {{
                conflict fifth rest;
                tweak boolean safe = true;
                sequential behavior first() {{ context_condition {{ (safe) }} subgoal second(); }}
                sequential behavior second() {{ {step} third(); }}
                {kind} behavior third() {{ {team} subgoal fourth(); act hold(2); }}
                sequential behavior fourth() {{ subgoal fifth(); }}
                sequential behavior fifth() {{ act hold(1); }}
                initial_tree {{ with (priority 5) subgoal first(); act rest(); }}
            }}
            behaving_entity Bob {{
                joint sequential behavior third() {{ teammembers Ann Bob; act hold(3); }}
            }}"
        ));
        assert_eq!(next(&mut world).len(), aborted.len(), "{kind}");
        world.set_tweak("Ann.safe", false).unwrap();
        let released = ["1 Ann starts rest()", "2 Ann succeeded rest()"];
        assert_eq!(story(&mut world), [aborted, &released].concat(), "{kind}");
    }
}

#[test]
fn the_losers_of_a_race_are_aborted_and_clean_up_once() {
    let mut world = world(
        r#"behaving_entity A {
            register act run(int ticks) {
                duration ticks ticks;
                on_success { System.out.println("joy " + ticks); }
                on_abort { System.out.println("tidies " + ticks); }
            }
            initial_tree { sequential {
                parallel {
                    number_needed_for_success 1;
                    with (priority 3, post) act run(2);
                    with (priority 2, post) act run(1);
                    with (priority 1, post) act run(1 + 2);
                }
                mental_act { System.out.println(entityMem.lookupWME("CompletedActWME").size()); }
            } }
        }"#,
    );
    next(&mut world);
    assert_eq!(
        story(&mut world),
        [
            "1 A joy 1",
            "1 A succeeded run(1)",
            "1 A aborts run(2)",
            "1 A aborts run(3)",
            "1 A tidies 2",
            "1 A tidies 3",
            "1 A 1",
        ]
    );
}

#[test]
fn a_step_that_has_ended_stays_so_and_counts_once() {
    let mut world = world(
        r#"behaving_entity A {
            register act toil() { duration 100 ticks; }
            initial_tree { sequential {
                parallel {
                    with (success_test { (true) }) mental_act { System.out.println("never"); }
                    with (ignore_failure) sequential { mental_act { System.out.println("fails"); } fail_step; }
                    with (effect_only, priority 1) mental_act { System.out.println("aside"); }
                    with (priority -1) act toil();
                }
                mental_act { System.out.println("done"); }
            } }
        }"#,
    );
    assert_eq!(
        story(&mut world),
        ["0 A aside", "0 A fails", "0 A starts toil()", "100 A succeeded toil()", "100 A done"]
    );
}

/// ABL lets such a behavior stay for ever, so it is no error.
#[test]
fn a_number_of_successes_that_is_out_of_reach_draws_a_warning() {
    let findings = |needed| {
        let text = format!(
            "behaving_entity A {{ initial_tree {{ parallel {{
                number_needed_for_success {needed}; wait; wait; with (effect_only) wait;
            }} }} }}"
        );
        let sources = [Source { path: "a.abl".to_owned(), text }];
        let found = enabl::compiler::compile(&sources, &Options::default()).diagnostics;
        Vec::from_iter(found.iter().map(|it| (it.severity, it.code)))
    };
    assert_eq!(findings(2), []);
    assert_eq!(findings(3), [(Severity::Warning, "out-of-reach")]);
}

/// Returns it in the second of its three steps.
fn chores() -> World {
    let mut world = world(
        "behaving_entity A {
            register act step(int n) { duration n == 2 ? 9 : 1 ticks; }
            conflict chores eat; conflict chores chat;
            tweak boolean hungry = false; tweak boolean chatty = false; tweak boolean able = true;
            sequential behavior chores() {
                precondition { (able) } context_condition { (able) }
                act step(1); act step(2); act step(3);
            }
            sequential behavior eat() { precondition { (hungry) } with (success_test { (!hungry) }) wait; }
            sequential behavior chat() { precondition { (chatty) } with (success_test { (!chatty) }) wait; }
            parallel behavior day() { with (persistent when_fails) subgoal chores(); }
            initial_tree {
                subgoal day();
                with (priority 5) sequential { with (success_test { (hungry) }) wait; subgoal eat(); }
                with (priority 5) sequential { with (success_test { (chatty) }) wait; subgoal chat(); }
            }
        }",
    );
    next(&mut world);
    assert_eq!(next(&mut world), ["1 A succeeded step(1)", "1 A starts step(2)"]);
    world
}

/// The tree view's word on the goal `chores`.
fn activity(world: &mut World) -> Activity {
    let tree = world.tree(world.character("A").unwrap()).unwrap();
    tree.into_iter().find(|it| it.depth == 3).unwrap().activity
}

#[test]
fn a_suspended_behavior_resumes_at_its_step_once_the_last_cause_is_gone() {
    for [first, last] in [["A.hungry", "A.chatty"], ["A.chatty", "A.hungry"]] {
        let mut world = chores();
        assert_eq!(after_setting(&mut world, "A.hungry", true), ["2 A aborts step(2)"]);
        assert_eq!(after_setting(&mut world, "A.chatty", true), [""; 0]);
        assert_eq!(after_setting(&mut world, first, false), [""; 0], "{first}");
        assert!(matches!(activity(&mut world), Activity::Suspended(_)), "{first}");
        assert_eq!(after_setting(&mut world, last, false), ["5 A starts step(2)"], "{first}");
    }
}

#[test]
fn a_behavior_whose_context_has_failed_starts_afresh() {
    let mut world = chores();
    assert_eq!(after_setting(&mut world, "A.able", false), ["2 A aborts step(2)"]);
    assert_eq!(activity(&mut world), Activity::Asleep);
    assert_eq!(after_setting(&mut world, "A.able", true), ["3 A starts step(1)"]);
}

#[test]
fn a_count_of_steps_ends_an_endless_tick_and_names_the_loop_and_the_others_still_run() {
    for (members, steps, finding) in [
        ("", "with (persistent)\nmental_act { n++; }", "line 3: busy_loop"),
        (
            "sequential behavior flip(int from) { with (success_test { (n == from) }) wait; mental_act { n = 1 - from; } }",
            "\nwith (persistent) subgoal flip(0); with (persistent) subgoal flip(1);",
            "line 3: busy_loop",
        ),
        (
            "sequential behavior again() { subgoal again(); }",
            "subgoal again();",
            "line 1: busy_loop",
        ),
    ] {
        let source = format!(
            r#"behaving_entity A {{ int n; {members}
                initial_tree {{ {steps} }} }}
            behaving_entity B {{ initial_tree {{ mental_act {{ System.out.println("hello"); }} }} }}"#
        );
        let mut world = started_with(&source, |it| it.step_budget = NonZeroU32::new(100).unwrap());
        assert_eq!(next(&mut world), [&format!("0 A {finding}"), "0 B hello"], "{steps}");
    }
}

#[test]
fn conditions_are_tested_between_the_rounds_of_a_persistent_goal() {
    let mut world = world(
        "behaving_entity A { int n;
            initial_tree { sequential {
                with (success_test { (n == 3) }) parallel { with (persistent) mental_act { n++; } }
                mental_act { System.out.println(n); }
            } }
        }",
    );
    assert_eq!(story(&mut world), ["0 A 3"]);
}

#[test]
fn a_second_ends_on_the_first_tick_at_or_after_it_whatever_the_rate_and_a_pause_costs_nothing() {
    let source = "behaving_entity A {
        register act rest() { duration 1 seconds; }
        initial_tree {
            sequential { act rest(); mental_act { System.out.println(System.currentTimeMillis()); } }
            sequential {
                with (success_test { (System.currentTimeMillis() >= 1000) }) wait;
                mental_act { System.out.println(System.currentTimeMillis()); }
            }
        }
    }";
    // 10, 60 and 144 Hz, and every 20th frame at 60 Hz.
    for (tick_ms, ticks) in [(100, 10), (17, 59), (7, 143), (333, 4)] {
        let mut world = started_with(source, |it| it.tick_ms = NonZeroU32::new(tick_ms).unwrap());
        next(&mut world);
        let mut paused = World::load(Arc::clone(world.program()), &world.save()).unwrap();
        let time = format!("{ticks} A {}", ticks * tick_ms);
        let expected = [format!("{ticks} A succeeded rest()"), time.clone(), time];
        assert_eq!(story(&mut world), expected);
        assert_eq!(story(&mut paused), expected);
    }
}

#[test]
fn each_use_of_a_behavior_has_its_own_variables_and_a_failed_match_binds_nothing() {
    let mut world = world(
        r#"wme Coin { int value; }
        register act count(int ticks) { duration ticks ticks; }
        sequential behavior tally(int n) {
            int twice = 2 * n;
            act count(n);
            mental_act { System.out.println(n + " " + twice); }
        }
        behaving_entity Ann {
            int found = -1;
            sequential behavior look() { specificity 1; precondition { (Coin value :: found) (found > 9) } }
            sequential behavior look() { mental_act { System.out.println(found); } }
            initial_tree {
                subgoal tally(1); subgoal tally(3);
                sequential { mental_act { add(new Coin(5)); } subgoal look(); }
            }
        }
        behaving_entity Bob { initial_tree { subgoal tally(2); } }"#,
    );
    let mut printed = story(&mut world);
    printed.retain(|line| !line.contains("count"));
    assert_eq!(printed, ["0 Ann -1", "1 Ann 1 2", "2 Bob 2 4", "3 Ann 3 6"]);
}

#[test]
fn changing_a_list_or_tweak_in_a_fork_leaves_the_original_as_it_was() {
    let mut original = world(
        r#"behaving_entity A {
            tweak boolean greedy = false;
            List<String> bag = new ArrayList<>();
            initial_tree { sequential {
                mental_act { bag.add("fig"); }
                with (success_test { (System.currentTimeMillis() > 0) }) wait;
                mental_act { if (greedy) bag.add("gold"); System.out.println(bag); }
            } }
        }"#,
    );
    next(&mut original);
    let (before, mut fork) = ((original.save(), original.checksum()), original.fork());
    assert_eq!(after_setting(&mut fork, "A.greedy", true), ["1 A [fig, gold]"]);
    assert!((original.save(), original.checksum()) == before);
    assert_eq!(story(&mut original), ["1 A [fig]"]);
}

/// It has a joint behavior, a suspended act, a sleeping step and a timer.
const FERRY: &str = include_str!("../fixtures/ferry.abl");

#[test]
fn a_save_from_any_cycle_goes_on_like_the_unbroken_run_with_nothing_but_bytes() {
    let mut world = world(FERRY);
    let stored = world.program().to_bytes();
    world.trace(true);
    let (mut events, mut saves) = (Vec::new(), Vec::new());
    while world.now() < 9 {
        saves.push((events.len(), world.save()));
        world.step(&mut NoHost);
        events.extend(world.drain_events());
    }
    assert!(saves.len() > 20 && events.len() > 20);
    for (told, save) in saves {
        let mut loaded =
            World::load(Arc::new(Program::from_bytes(&stored).unwrap()), &save).unwrap();
        loaded.trace(true);
        while loaded.now() < 9 {
            loaded.tick(&mut NoHost);
        }
        assert_eq!(loaded.drain_events().collect::<Vec<_>>(), events[told..]);
        assert!(loaded.save() == world.save());
    }
}

#[test]
fn a_tie_after_a_save_falls_the_same_way_on_every_load_and_rewind() {
    let source = "behaving_entity A {
        register act go(int way) { duration way ticks; }
        sequential behavior pick() { act go(1); }
        sequential behavior pick() { act go(2); }
        sequential behavior pick() { act go(3); }
        initial_tree { sequential { act go(1); subgoal pick(); } }
    }";
    let rest = |world: &mut World| (run(world, &mut NoHost), world.checksum());
    let mut ways = Vec::new();
    for seed in 0..8 {
        let mut world = World::new(enabl::compile(source).unwrap(), seed);
        next(&mut world);
        let (save, expected) = (world.save(), rest(&mut world));
        for _ in 0..100 {
            assert_eq!(
                rest(&mut World::load(Arc::clone(world.program()), &save).unwrap()),
                expected
            );
            world.restore(&save).unwrap();
            assert_eq!(rest(&mut world), expected);
        }
        ways.push(world.now());
    }
    assert!(ways.iter().any(|&it| it != ways[0]), "it is a real tie");
}

const BAKER: &str = r#"
    wme Loaf { int weight; }
    behaving_entity Baker {
        register act knead() { duration 3 ticks; }
        register act sweep() { duration 3 ticks; }
        Loaf loaf = new Loaf();
        sequential behavior bake() { act knead(); mental_act { System.out.println(loaf); } }
        sequential behavior tidy() { act sweep(); }
        initial_tree { with (priority 1) subgoal bake(); subgoal tidy(); }
    }"#;

#[test]
fn a_save_from_before_an_edit_restarts_only_what_changed_and_says_so() {
    let mut world = world(BAKER);
    next(&mut world);
    let edited = BAKER
        .replace(
            "{ act knead();",
            r#"{ mental_act { System.out.println(loaf.seeds); } act knead();"#,
        )
        .replace(" mental_act { System.out.println(loaf); }", "")
        .replace("tidy", "clean")
        .replace("int weight; }", "int weight; int seeds = 12; } renamed tidy to clean;");
    let (mut loaded, report) =
        World::migrate(enabl::compile(&edited).unwrap(), &world.save()).unwrap();
    assert_eq!(
        Vec::from_iter(report.to_string().lines()),
        [
            "The field `Loaf.seeds` is new.",
            "Baker restarts `bake()`, as its structure has changed.",
            "Baker stops `knead()`.",
        ]
    );
    assert_eq!(
        story(&mut loaded),
        [
            "1 Baker aborts knead()",
            "1 Baker 12",
            "1 Baker starts knead()",
            "3 Baker succeeded sweep()",
            "4 Baker succeeded knead()",
        ]
    );
}

#[test]
fn a_save_that_is_cut_short_is_refused_and_the_world_stays_as_it_was() {
    let mut world = world(BAKER);
    let early = world.save();
    world.tick(&mut NoHost);
    let before = world.save();
    let refusal = world.restore(&early[..early.len() - 1]).unwrap_err();
    assert_eq!(refusal.to_string(), "this save is damaged or cut short");
    assert!(world.save() == before);
    assert_eq!(world.drain_events().len(), 2, "its events are still pending");
}

/// On hearing that an act has started, it tries to pull the world from under that act.
#[derive(Clone)]
struct Saboteur(Vec<u8>);

impl System for Saboteur {
    fn name(&self) -> &str {
        "saboteur"
    }

    fn hear(&mut self, world: &mut World, event: &Event) {
        if let EventKind::ActStarted(call) = &event.kind {
            assert_eq!(world.restore(&self.0), Err(LoadError::InSystem));
            assert_eq!(world.reload(Arc::clone(world.program())), Err(LoadError::InSystem));
            world.remove(event.who, &mut NoHost).unwrap();
            assert!(world.end_act(call.handle, Outcome::Succeeded).is_err());
        }
    }

    fn state(&self, _scope: Scope, _tick: u64) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _state: &[u8], _tick: u64) -> Result<(), String> {
        Ok(())
    }

    fn fork(&self) -> Box<dyn System> {
        Box::new(self.clone())
    }
}

#[test]
fn a_callback_cannot_load_or_reload_and_removes_a_character_only_between_cycles() {
    let mut world = world(BAKER);
    world.add_system(Box::new(Saboteur(world.save()))).unwrap();
    assert_eq!(story(&mut world), ["0 Baker starts knead()", "0 Baker aborts knead()"]);
    assert!(world.reload(Arc::clone(world.program())).unwrap().is_empty(), "the host still can");
}

#[test]
fn an_error_in_one_signal_leaves_the_other_nominations_alone() {
    let mut world = world(
        r#"wme Bell { int number; } wme Knock { }
        behaving_entity A {
            register act answer(String what);
            int share = 1;
            sequential behavior react(String to) { act answer(to); }
            nomination ring on { (Bell number == 4 / share) } -> react("bell");
            nomination knock on { (Knock) } -> react("knock");
            initial_tree { sequential {
                mental_act { share = 0; add(new Bell(4)); }
                wait 1 tick;
                mental_act { add(new Knock()); }
            } }
        }"#,
    );
    let told = story(&mut world);
    let count = |words: &str| told.iter().filter(|it| it.contains(words)).count();
    assert_eq!((count("/ by zero"), count(r#"1 A starts answer("knock")"#)), (1, 1), "{told:#?}");
}

//! Each alert, and what must not raise it.

use enabl_lab::{End, Options, Replay};

use crate::support::{finish, story, take};

/// The alerts of a character who has these members, under a patience of 10 ticks.
fn alerts(members: &str, script: &str) -> Vec<String> {
    let program = format!(
        "wme Go {{ }} wme Stop {{ }} register act work(int ticks) {{ duration ticks ticks; }} register act rush();
        behaving_entity A {{ int n; {members} }}"
    );
    let lines = story(&take(&program, &format!("patience 1 second\n{script}")));
    lines.into_iter().filter(|it| it.contains(" at line ")).collect()
}

const WAIT: &str = "with (success_test { (Go) }) wait;";

fn hangs(body: &str, others: &str) -> Vec<String> {
    let members = format!(
        "sequential behavior main() {{ {body} }} {others} initial_tree {{ subgoal main(); }}"
    );
    let alerts = alerts(&members.replace("WAIT", WAIT), "at 100 World add Stop()");
    alerts.iter().map(|it| it.replace(" at line 2", "")).collect()
}

#[test]
fn a_wait_after_an_act_hangs_once_when_its_patience_runs_out() {
    let hang = ["13 hang: A has waited 1 s here, after acting"];
    assert_eq!(hangs("act work(3); WAIT", ""), hang);
    assert_eq!(
        hangs(
            "subgoal offer(); subgoal await();",
            "sequential behavior offer() { act work(3); } sequential behavior await() { WAIT }"
        ),
        hang
    );
    assert_eq!(
        hangs(
            "act work(3); parallel { number_needed_for_success 1; WAIT with (effect_only) wait; }",
            ""
        ),
        hang
    );
    for body in ["mental_act { n++; } WAIT", "parallel { act work(50); WAIT }"] {
        assert_eq!(hangs(body, ""), ["10 hang: A has waited 1 s here, after acting"], "{body}");
    }
}

#[test]
fn an_opening_wait_hangs_if_it_holds_something() {
    let members = format!(
        "conflict hold work; sequential behavior hold() {{ {WAIT} }}
        initial_tree {{ with (priority 1) subgoal hold(); act work(1); }}"
    );
    assert_eq!(
        alerts(&members, ""),
        ["0 hang at line 2: A is left waiting here, holding up other steps"]
    );
    let pair = format!(
        "behaving_entity A {{ joint sequential behavior meet() {{ teammembers A B; wait; }} initial_tree {{ joint subgoal meet(); }} }}
        wme Go {{ }} behaving_entity B {{ joint sequential behavior meet() {{ teammembers A B; {WAIT} }} }}"
    );
    assert_eq!(
        story(&take(&pair, "")),
        ["0 hang at line 2: B is left waiting here, in a joint behavior"]
    );
}

#[test]
fn waits_that_are_idle_by_design_stay_quiet() {
    let daemon = "sequential behavior daemon() { WAIT act rush(); }";
    for (body, others) in [
        ("WAIT act rush();", ""),
        ("act work(3); wait;", ""),
        ("int local; mental_act { local = 1; System.out.println(\"listening\"); } WAIT", ""),
        ("act work(3); with (persistent) subgoal daemon();", daemon),
        ("act work(3); spawngoal daemon();", daemon),
        (
            "act work(3); subgoal all();",
            &format!("{daemon} parallel behavior all() {{ subgoal daemon(); act work(2); }}"),
        ),
        ("act work(3); with (success_test { (System.currentTimeMillis() >= 9000) }) wait;", ""),
        (
            "parallel { number_needed_for_success 1; subgoal patrol(); WAIT }",
            "sequential behavior patrol() { act work(60); }",
        ),
    ] {
        assert_eq!(hangs(body, others), [""; 0], "{body}");
    }
}

#[test]
fn a_timed_waits_patience_counts_from_its_deadline() {
    let body =
        "act work(3); with (success_test { (System.currentTimeMillis() >= 5000) (Go) }) wait;";
    assert_eq!(hangs(body, ""), ["61 hang: A has waited 1 s here, after acting"]);
}

#[test]
fn a_wait_that_ends_in_time_is_no_hang() {
    let members = format!("initial_tree {{ sequential {{ act work(3); {WAIT} }} }}");
    assert_eq!(alerts(&members, "at 13 A add Go()"), [""; 0]);
    assert_eq!(alerts(&members, "at 14 A add Go()").len(), 1);
}

#[test]
fn alerts_keep_no_run_alive() {
    let program = format!(
        "wme Go {{ }} invariant early {{ (System.currentTimeMillis() < 60000) }} invariant odd {{ (System.currentTimeMillis() % 2 == 0) }}
        behaving_entity A {{ register act rush(); initial_tree {{ sequential {{ act rush(); {WAIT} }} }} }}"
    );
    let mut replay = Replay::start(&take(&program, ""), &Options::default()).unwrap();
    assert_eq!(
        (replay.advance(), replay.advance(), replay.world().now()),
        (None, Some(End::Waiting), 2)
    );
    assert_eq!(
        story(&take(&program, "")),
        ["0 A began rush()", "1 hang at line 2: A is left waiting here, after acting"]
    );
    assert_eq!(
        story(&take(&program, "at 700 A add Go()"))[1..],
        [
            "301 hang at line 2: A has waited 30 s here, after acting",
            "600 broken_invariant at line 1: the invariant `early` does not hold"
        ]
    );
}

#[test]
fn a_suspended_step_starves_while_others_run() {
    let members =
        "conflict rush work; initial_tree { with (priority 1) act work(30); act rush(); }";
    assert_eq!(
        alerts(members, ""),
        ["10 starved at line 2: A's rush has been kept suspended by work(30) (main.abl:2) for 1 s"]
    );
    assert_eq!(alerts(&members.replace("30", "10"), ""), [""; 0]);
}

#[test]
fn a_ready_step_starves_behind_a_busy_loop() {
    let members =
        "initial_tree { with (priority 1, persistent) mental_act { n++; } \n act rush(); }";
    let alerts = alerts(members, "step_budget 20\nticks 15");
    let (loops, starved): (Vec<_>, Vec<_>) = alerts.iter().partition(|it| it.contains("busy_loop"));
    assert_eq!(loops.len(), 16);
    assert_eq!(
        starved,
        [
            "10 starved at line 3: A's rush has been ready, while more urgent steps took every turn, for 1 s"
        ]
    );
}

#[test]
fn a_behavior_that_is_merely_not_chosen_does_not_starve() {
    let members = "sequential behavior main() { specificity 1; act work(3); } sequential behavior main() { act rush(); }
        initial_tree { with (persistent) subgoal main(); }";
    assert_eq!(alerts(members, "ticks 100"), [""; 0]);
}

#[test]
fn a_watched_behavior_is_interrupted_and_by_whom() {
    let members = format!(
        "conflict toil hurry;
        sequential behavior toil() as slowly {{ context_condition {{ !(Stop) }} act work(8); }}
        sequential behavior toil() as briskly {{ specificity 1; precondition {{ (Go) }} act work(1); }}
        sequential behavior hurry() {{ act rush(); }}
        initial_tree {{ subgoal toil(); with (priority 1) sequential {{ {WAIT} subgoal hurry(); }} }}"
    );
    let script = "at 2 A add Go()\nat 5 A add Stop()\nat 9 A start toil()";
    assert_eq!(alerts(&members, script), [""; 0]);
    assert_eq!(
        alerts(&members, &format!("watch toil:slowly\n{script}")),
        [
            "2 interrupted at line 3: A's toil() as slowly was suspended, because toil conflicts with hurry (main.abl:6), which has priority 1 against 0",
            "5 interrupted at line 3: A's toil() as slowly was aborted, because its context condition stopped holding",
            "9 interrupted at line 3: A passed over toil() as slowly for toil() as briskly (main.abl:4), which is more specific",
        ]
    );
}

#[test]
fn an_invariant_raises_an_alert_each_time_that_it_breaks() {
    let members = "invariant low { (n < 1) } initial_tree { sequential {
        mental_act { n = 1; } mental_act { n = 2; } act work(2); mental_act { n = 0; } mental_act { n = 3; } mental_act { n = 0; }
        subgoal inOneGo(); } }
        atomic sequential behavior inOneGo() { mental_act { n = 1; } mental_act { n = 0; } }";
    let broken = |tick| {
        format!("{tick} broken_invariant at line 2: the invariant `low` does not hold for A")
    };
    assert_eq!(alerts(members, ""), [broken(0), broken(2)]);
}

#[test]
fn an_ending_does_not_hide_a_broken_invariant() {
    let program = "int n; ending over { (n == 1) }
        behaving_entity A { invariant low { (n < 1) } initial_tree { mental_act { n = 1; } } }";
    let mut replay = Replay::start(&take(program, ""), &Options::default()).unwrap();
    assert_eq!(finish(&mut replay).len(), 2);
    assert_eq!(
        story(&take(program, "")),
        ["0 broken_invariant at line 2: the invariant `low` does not hold for A", "0 ending over"]
    );
}

#[test]
fn a_character_who_is_cut_off_with_nothing_left_to_do_is_named_by_its_newest_step() {
    let alerts =
        alerts("initial_tree { sequential { mental_act { n++; } \n wait; } }", "step_budget 2");
    assert_eq!(
        alerts,
        ["0 busy_loop at line 3: A took 2 steps without pausing, and goes on in the next tick"]
    );
}

#[test]
fn a_hand_hangs_whatever_form_the_wait_takes() {
    let idle = "sequential behavior idle() { wait; }";
    for (body, others) in [
        (
            "act work(3); with (persistent when_fails) subgoal take();",
            "sequential behavior take() { precondition { (Go) } act rush(); }",
        ),
        ("act work(3); with (success_test { (Go) }) subgoal idle();", idle),
        ("success_condition { (Go) } act work(3); wait;", ""),
        ("success_condition { (Go) } act work(3); subgoal idle();", idle),
        ("if { (n == 0) } act work(3); WAIT", ""),
    ] {
        assert_eq!(hangs(body, others), ["13 hang: A has waited 1 s here, after acting"], "{body}");
    }
    assert_eq!(
        hangs("success_condition { (Go) } mental_act { n++; } wait;", ""),
        ["10 hang: A has waited 1 s here, after acting"]
    );
}

#[test]
fn those_forms_stay_quiet_before_any_act_and_when_time_will_end_them() {
    let idle = "sequential behavior idle() { wait; }";
    let take = "sequential behavior take() { precondition { (Go) } act rush(); }";
    let late = "(System.currentTimeMillis() / 1000 > 6)";
    for (body, others) in [
        ("with (persistent when_fails) subgoal take(); act rush();", take),
        ("act work(3); with (persistent) subgoal take();", take),
        ("with (success_test { (Go) }) subgoal idle(); act rush();", idle),
        ("success_condition { (Go) } wait;", ""),
        (
            "with (success_test { (Go) }) subgoal shop();",
            "sequential behavior shop() { act work(3); wait; }",
        ),
        ("if { (n > 5) } act work(3); WAIT", ""),
        ("parallel { if { (n > 5) } act work(3); WAIT }", ""),
        (
            "subgoal maybe(); WAIT",
            &format!("{} sequential behavior maybe() {{ }}", take.replace("take", "maybe")),
        ),
        ("act work(3); with (success_test { LATE }) wait;", ""),
        ("act work(3); with (success_test { LATE }) subgoal idle();", idle),
        ("success_condition { LATE } act work(3); wait;", ""),
        ("act work(3); with (persistent when_fails) subgoal take();", &take.replace("(Go)", late)),
        (
            "act work(3); with (persistent when_fails) subgoal take();",
            &take.replace("(Go)", "(System.currentTimeMillis() > 6000)"),
        ),
    ] {
        assert_eq!(hangs(&body.replace("LATE", late), others), [""; 0], "{body}");
    }
    let more_than_time = format!(
        "initial_tree {{ sequential {{ act work(3); with (success_test {{ {late} (Go) }}) wait; }} }}"
    );
    assert_eq!(
        alerts(&more_than_time, "ticks 100"),
        ["13 hang at line 2: A has waited 1 s here, after acting"]
    );
}

#[test]
fn steps_that_hold_each_other_are_a_deadlock() {
    let own = "conflict outer rush; sequential behavior outer() { act rush(); } initial_tree { subgoal outer(); }";
    let why = "in a deadlock: outer (main.abl:2) holds it, and cannot go on without it";
    assert_eq!(alerts(own, ""), [format!("0 hang at line 2: A is left waiting here, {why}")]);
    assert_eq!(
        alerts(own, "at 50 World add Stop()"),
        [format!("10 hang at line 2: A has waited 1 s here, {why}")]
    );
    let deadlocks = |members: &str| {
        alerts(members, "").iter().filter(|it| it.contains("in a deadlock")).count()
    };
    assert_eq!(deadlocks(&own.replace("act rush", "with (priority 1) act rush")), 1);
    let mutual = "conflict one other; conflict two rush; sequential behavior other() { }
        sequential behavior one() { act work(1); act rush(); } sequential behavior two() { act work(1); subgoal other(); }
        initial_tree { subgoal one(); subgoal two(); }";
    assert_eq!(deadlocks(mutual), 2);
    let parked = "conflict rest rush; sequential behavior rest() { wait; }
        initial_tree { with (priority 1) subgoal rest(); act rush(); }";
    assert_eq!(alerts(parked, ""), [""; 0]);
}

#[test]
fn a_bare_wait_hangs_a_team_that_needs_it() {
    let pair = "behaving_entity A { register act go(); joint sequential behavior meet() { teammembers A B; act go(); }
        initial_tree { with (team_needed_for_success) joint subgoal meet(); } }
        behaving_entity B { joint sequential behavior meet() { teammembers A B; wait; } }";
    assert_eq!(
        story(&take(pair, ""))[1..],
        ["1 hang at line 3: B is left waiting here, in a joint behavior"]
    );
}

#[test]
fn a_step_starves_although_it_is_released_between_its_rivals_acts() {
    let members = "conflict rush work; sequential behavior toil() { act work(3); }
        initial_tree { with (persistent, priority 2) subgoal toil(); act rush(); }";
    assert_eq!(
        alerts(members, "ticks 50"),
        ["10 starved at line 3: A's rush has been kept suspended by work(3) (main.abl:2) for 1 s"]
    );
    let pausing = "conflict toil rest; sequential behavior toil() { act work(6); } sequential behavior rest() { wait; }
        initial_tree { with (persistent, priority 2) sequential { subgoal toil(); act rush(); } subgoal rest(); }";
    assert_eq!(alerts(pausing, "ticks 50"), [""; 0]);
}

#[test]
fn a_long_wait_for_a_resource_is_starved_unless_it_gives_way_by_design() {
    let starved = |clauses: &str| {
        let members = format!(
            "sequential behavior idle() {{ {clauses} act work(99); }}
            sequential behavior busy() {{ priority 5; uses hands; act work(50); }}
            initial_tree {{ subgoal idle(); }}"
        );
        alerts(&members, "at 4 A start busy()")
    };
    let alert = "14 starved at line 4: A's idle() has waited 1 s for `hands`, which busy() (main.abl:3) has";
    for clauses in ["uses hands;", "uses hands else restart;", "priority -1; uses hands;"] {
        assert_eq!(starved(clauses), [alert], "{clauses}");
    }
    assert_eq!(starved("priority -1; uses hands else restart;"), [""; 0]);
}

#[test]
fn a_resource_that_goes_from_one_rival_to_the_next_does_not_restart_the_patience() {
    let members = "sequential behavior busy() { uses hands; act work(3); }
        initial_tree { with (priority 1) repeat 9 times subgoal busy(); sequential { uses hands; act work(1); } }";
    assert_eq!(alerts(members, "").len(), 1);
}

#[test]
fn a_wait_hangs_if_it_keeps_a_resource_that_another_needs() {
    let beside = |rival: &str| {
        let members =
            format!("initial_tree {{ with (priority 1) {{ uses hands; {WAIT} }} {rival} }}");
        alerts(&members, "")
    };
    let hang = "0 hang at line 2: A is left waiting here, keeping a resource from others";
    assert_eq!(beside("sequential { uses hands; }"), [hang]);
    assert_eq!(beside("with (priority -1) { uses hands else restart; }"), [""; 0]);
}

#[test]
fn a_timed_wait_never_hangs() {
    for wait in
        ["wait 5 seconds;", "wait 1e30 seconds;", "with (timeout 5 seconds) wait until { (Go) };"]
    {
        assert_eq!(hangs(&format!("act work(1); {wait}"), ""), [""; 0], "{wait}");
    }
}

#[test]
fn a_part_that_waits_for_ever_hangs() {
    let hangs = |body: &str| {
        let program = format!(
            "wme Go {{ }} register act work() {{ duration 5 seconds; }} behaving_entity B {{ }}
            interaction meet(Character a, Character b) {{ initiator a; responder b; {body} }}
            behaving_entity A {{ initial_tree {{ subgoal meet(A, B); }} }}"
        );
        let lines = story(&take(&program, "patience 1 second\nat 99 World add Go()"));
        Vec::from_iter(lines.into_iter().filter(|it| it.contains(" at line ")))
    };
    let hang = "10 hang at line 2: B has waited 1 s here, in a step that another waits for";
    for body in ["b: wait until { (Go) };", "b: wait;", "parallel { a: act work(); b: wait; }"] {
        assert_eq!(hangs(body), [hang], "{body}");
    }
    assert_eq!(
        hangs("b: act work(); wait until { (Go) };"),
        ["60 hang at line 2: A has waited 1 s here, after acting"]
    );
    for body in [
        "with (timeout 5 seconds) b: wait until { (Go) };",
        "b: wait 5 seconds;",
        "parallel { a: act work(); with (effect_only) b: wait; }",
        "parallel { number_needed_for_success 1; a: act work(); b: wait; }",
        "parallel { number_needed_for_success 1; a: act work(); b: wait until { (Go) }; }",
    ] {
        assert_eq!(hangs(body), [""; 0], "{body}");
    }
}

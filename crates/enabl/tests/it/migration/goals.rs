//! Which goals carry on, and which restart.

use super::check;

/// After 2 ticks it is in the middle of `file`, and waits for the bell.
const CLERK: &str = r#"
    behaving_entity Clerk {
        register act say(String line) { duration 1 ticks; }
        register act file() { duration 3 ticks; on_abort { System.out.println("drops it"); } }
        sequential behavior work() {
            act say("Next!");
            act file();
            act say("Done.");
        }
        sequential behavior listen() {
            with (success_test { (System.currentTimeMillis() >= 700) }) wait;
            mental_act { System.out.println("bell"); }
        }
        initial_tree {
            with (priority 2) mental_act { System.out.println("opens"); }
            with (priority 1) subgoal work();
            subgoal listen();
        }
    }"#;

const UNDISTURBED: &str = r#"4 Clerk succeeded file()
    4 Clerk starts say("Done.")
    5 Clerk succeeded say("done.")
    7 Clerk bell"#;

fn restarted(report: &str, steps: &str) -> String {
    format!("{report}\nClerk stops `file()`.\n2 Clerk aborts file()\n2 Clerk drops it\n{steps}")
}

#[test]
fn comments_new_siblings_labels_and_preconditions_restart_nothing() {
    let work = "sequential behavior work() {";
    for new in [
        "// The day's work.\n sequential behavior work() {",
        "sequential behavior work() { fail_step; } sequential behavior work() {",
        "sequential behavior work() as plain {",
        "sequential behavior work() { precondition { (self == null) }",
    ] {
        check(CLERK, 2, &[(work, new)], UNDISTURBED);
    }
}

#[test]
fn new_wording_and_numbers_take_effect_without_a_restart() {
    check(
        CLERK,
        2,
        &[
            ("Done.", "There."),
            ("700", "900"),
            ("1 ticks", "2 ticks"),
            ("priority 1", "priority -4"),
        ],
        r#"4 Clerk succeeded file()
        4 Clerk starts say("There.")
        6 Clerk succeeded say("there.")
        9 Clerk bell"#,
    );
}

#[test]
fn a_behavior_with_other_steps_restarts_and_its_neighbours_carry_on() {
    let report = "Clerk restarts `work()`, as its structure has changed.";
    let (next, done) = (r#"act say("Next!");"#, r#"act say("Done.");"#);
    let shortened = restarted(
        report,
        r#"2 Clerk starts file()
        5 Clerk succeeded file()
        5 Clerk starts say("Done.")
        6 Clerk succeeded say("done.")
        7 Clerk bell"#,
    );
    check(CLERK, 2, &[(next, "")], &shortened);
    check(CLERK, 2, &[(next, "succeed_step;")], &shortened);
    check(CLERK, 2, &[("act file();", ""), (next, "act file();")], &shortened);
    check(
        CLERK,
        2,
        &[(next, "FIRST"), (done, next), ("FIRST", done)],
        &restarted(
            report,
            r#"2 Clerk starts say("Done.")
            3 Clerk succeeded say("done.")
            3 Clerk starts file()
            6 Clerk succeeded file()
            6 Clerk starts say("Next!")
            7 Clerk succeeded say("next!")
            7 Clerk bell"#,
        ),
    );
}

#[test]
fn a_behavior_that_gains_a_variable_restarts() {
    check(
        CLERK,
        2,
        &[("listen() {", "listen() { int rings = 3;"), (r#""bell""#, "rings")],
        &format!(
            "Clerk restarts `listen()`, as its variables have changed.\n{}",
            UNDISTURBED.replace("bell", "3")
        ),
    );
}

#[test]
fn a_declared_rename_restarts_nothing_and_an_undeclared_one_replaces_the_goal() {
    let rename = [("behavior listen", "behavior hark"), ("subgoal listen", "subgoal hark")];
    check(
        CLERK,
        2,
        &rename,
        &format!(
            "Clerk drops `subgoal listen()`, as the program no longer has it.
            Clerk starts `subgoal hark()`, which is new.
            {UNDISTURBED}"
        ),
    );
    let declarations = "renamed listen to hark; renamed file to stow; renamed Clerk to Teller;";
    let others = [
        ("register act file", "register act stow"),
        ("act file", "act stow"),
        ("behaving_entity Clerk", &format!("{declarations} behaving_entity Teller")),
    ];
    let expected = UNDISTURBED.replace("Clerk", "Teller").replace("file", "stow");
    check(CLERK, 2, &[&rename[..], &others].concat(), &expected);
}

#[test]
fn an_edited_initial_tree_starts_only_its_new_steps() {
    check(
        CLERK,
        2,
        &[
            (
                "initial_tree {",
                "initial_tree { int day = 5; mental_act { System.out.println(day); }",
            ),
            ("with (priority 1) subgoal work();", ""),
        ],
        "Clerk drops `subgoal work()`, as the program no longer has it.
        Clerk starts `mental_act`, which is new.
        Clerk stops `file()`.
        2 Clerk aborts file()
        2 Clerk drops it
        2 Clerk 5
        7 Clerk bell",
    );
}

#[test]
fn a_twin_that_takes_over_a_running_behaviors_name_does_not_take_over_its_goal() {
    let twin = |topic| {
        format!(
            r#"sequential behavior answer(int topic) {{ precondition {{ (topic == {topic}) }}
            act think(); mental_act {{ System.out.println("about {topic}"); }} }}"#
        )
    };
    let source = format!(
        "behaving_entity A {{ register act think(); /**/ {} initial_tree {{ subgoal answer(1); }} }}",
        twin(1)
    );
    check(&source, 1, &[("/**/", &twin(2))], "1 A succeeded think()\n1 A about 1");
}

/// After 2 ticks it is in the second block, and has spawned `hum`.
const BLOCKS: &str = r#"
    behaving_entity A {
        register act go(int ticks) { duration ticks ticks; }
        sequential behavior hum() { act go(9); }
        sequential behavior tour() {
            int stops = 0;
            spawngoal hum();
            with (priority 1) sequential { int n = 1; mental_act { stops += n; } /*first*/ }
            with (priority 1) sequential { int n = 2; act go(3); mental_act { stops += n; } /*second*/ }
            mental_act { System.out.println(stops); }
        }
        initial_tree { subgoal tour(); }
    }"#;

#[test]
fn only_a_block_that_is_running_restarts() {
    check(
        BLOCKS,
        2,
        &[("int n = 1;", "String s; int n = 1;"), ("/*first*/", "succeed_step;")],
        "3 A succeeded go(3)
        3 A 3
        9 A succeeded go(9)",
    );
    check(
        BLOCKS,
        2,
        &[("/*second*/", "succeed_step;")],
        "A restarts a block in `tour()`, as its structure has changed.
        A stops `go(3)`.
        2 A aborts go(3)
        2 A starts go(3)
        5 A succeeded go(3)
        5 A 3
        9 A succeeded go(9)",
    );
}

#[test]
fn a_spawned_goal_lasts_as_long_as_the_step_that_spawned_it() {
    check(
        BLOCKS,
        4,
        &[("spawngoal hum();", "succeed_step; spawngoal hum();")],
        "9 A succeeded go(9)",
    );
    check(
        BLOCKS,
        4,
        &[("spawngoal hum();", "")],
        "A drops `spawngoal hum()`, as the program no longer has it.
        A stops `go(9)`.
        4 A aborts go(9)",
    );
}

#[test]
fn a_parallel_behavior_needs_its_new_number_of_successes() {
    let source = "behaving_entity A {
        register act go(int ticks) { duration ticks ticks; }
        parallel behavior race() {
            number_needed_for_success 2;
            with (priority 3) act go(1); with (priority 2) act go(5); act go(7);
        }
        initial_tree { subgoal race(); }
    }";
    check(source, 2, &[("success 2", "success 3")], "5 A succeeded go(5)\n7 A succeeded go(7)");
    check(
        source,
        2,
        &[("success 2", "success 1")],
        "A stops `go(5)`.
        A stops `go(7)`.
        2 A aborts go(5)
        2 A aborts go(7)",
    );
}

#[test]
fn new_modifiers_and_conditions_apply_to_what_is_running() {
    let cut_short = |tick| format!("{tick} Clerk aborts file()\n{tick} Clerk drops it\n");
    let at_300 = "{ (System.currentTimeMillis() < 300) }";
    check(
        CLERK,
        2,
        &[("work() {", &format!("work() {{ context_condition {at_300}"))],
        &(cut_short(3) + "7 Clerk bell"),
    );
    check(
        CLERK,
        2,
        &[("act file();", &format!("with (success_test {at_300}) act file();"))],
        &(cut_short(2)
            + "2 Clerk starts say(\"Done.\")\n3 Clerk succeeded say(\"done.\")\n7 Clerk bell"),
    );
}

/// After 1 tick `flee` runs, and holds `patrol`.
const GUARD: &str = "
    behaving_entity Guard {
        register act run() { duration 4 ticks; }
        register act walk() { duration 2 ticks; }
        conflict flee patrol;
        sequential behavior flee() { act run(); }
        sequential behavior patrol() { act walk(); }
        initial_tree { with (priority 5) subgoal flee(); with (priority 1) subgoal patrol(); }
    }";

#[test]
fn a_suspended_goal_stays_so_until_its_rival_or_the_conflict_is_gone() {
    check(
        GUARD,
        1,
        &[("2 ticks", "3 ticks")],
        "4 Guard succeeded run()
        4 Guard starts walk()
        7 Guard succeeded walk()",
    );
    check(
        GUARD,
        1,
        &[("conflict flee patrol;", "")],
        "1 Guard starts walk()
        3 Guard succeeded walk()
        4 Guard succeeded run()",
    );
    check(
        GUARD,
        1,
        &[("with (priority 5) subgoal flee();", "")],
        "Guard drops `subgoal flee()`, as the program no longer has it.
        Guard stops `run()`.
        1 Guard aborts run()
        1 Guard starts walk()
        3 Guard succeeded walk()",
    );
}

#[test]
fn a_new_priority_or_conflict_decides_between_running_goals() {
    check(
        GUARD,
        1,
        &[("priority 1", "priority 9")],
        "1 Guard aborts run()
        1 Guard starts walk()
        3 Guard succeeded walk()
        3 Guard starts run()
        7 Guard succeeded run()",
    );
    check(
        &GUARD.replace("conflict flee patrol;", "/**/"),
        1,
        &[("/**/", "conflict run walk;")],
        "1 Guard aborts walk()
        4 Guard succeeded run()
        4 Guard starts walk()
        6 Guard succeeded walk()",
    );
}

const DANCE: &str = "
    register act bow() { duration 3 ticks; }
    behaving_entity Ann {
        joint sequential behavior dance() { teammembers Ann Bob; act bow(); /*leads*/ }
        initial_tree { with (team_needed_for_success) joint subgoal dance(); }
    }
    behaving_entity Bob {
        joint sequential behavior dance() { teammembers Ann Bob; act bow(); /*follows*/ }
    }";

#[test]
fn a_team_carries_on_or_restarts_as_one() {
    check(DANCE, 1, &[("3 ticks", "4 ticks")], "3 Ann succeeded bow()\n3 Bob succeeded bow()");
    let again = "Ann stops `bow()`.
        Bob stops `bow()`.
        1 Ann aborts bow()
        1 Bob aborts bow()
        1 Ann starts bow()
        1 Bob starts bow()
        4 Ann succeeded bow()
        4 Bob succeeded bow()";
    for (step, ann, bob) in [
        ("/*leads*/", "its structure", "a teammate's part"),
        ("/*follows*/", "a teammate's part", "its structure"),
    ] {
        let expected = format!(
            "Ann restarts `dance()`, as {ann} has changed.
            Bob drops `joint subgoal dance()`, as {bob} has changed.
            {again}"
        );
        check(DANCE, 1, &[(step, "succeed_step;")], &expected);
    }
}

#[test]
fn a_team_breaks_up_when_a_members_entity_is_gone() {
    check(
        DANCE,
        1,
        &[("behaving_entity Bob", "behaving_entity Cy")],
        "Bob leaves the cast.
        Cy joins the cast.
        Ann restarts `dance()`, as a teammate's part has changed.
        Ann stops `bow()`.
        Bob stops `bow()`.
        1 Ann aborts bow()
        1 Bob aborts bow()",
    );
}

#[test]
fn a_program_that_begins_to_reflect_sees_the_goals_that_were_running() {
    let spy = r#"initial_tree { sequential { GoalStepWME goal;
        with (success_test { goal = (GoalStepWME signature == "work()") }) wait;
        mental_act { goal.fail(); } }"#;
    check(
        CLERK,
        2,
        &[("initial_tree {", spy)],
        "Clerk starts `{ ... }`, which is new.
        2 Clerk aborts file()
        2 Clerk drops it
        7 Clerk bell",
    );
}

#[test]
fn a_deep_tree_carries_on_when_every_level_gains_a_condition() {
    let source = "behaving_entity A {
        register act rest() { duration 2 ticks; }
        sequential behavior sink(int n) { precondition { (n > 0) } /**/ subgoal sink(n - 1); }
        sequential behavior sink(int n) { precondition { (n == 0) } act rest(); }
        initial_tree { subgoal sink(10000); }
    }";
    check(source, 1, &[("/**/", "context_condition { (n > 0) }")], "2 A succeeded rest()");
}

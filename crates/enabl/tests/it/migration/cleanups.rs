//! The `finally` of a behavior that an edit restarts or drops.

use super::check;

const LAMP: &str = r#"
    register act lower(String what);
    behaving_entity Maud {
        sequential behavior hail(String boat) {
            cooldown 99 seconds;
            setup { System.out.println("up for " + boat); }
            finally { mental_act { System.out.println("down for " + boat); } act lower(boat); }
            subgoal call(7);
        }
        sequential behavior call(int n) {
            sequential { finally mental_act { System.out.println("hush " + n); } wait 2 ticks; }
        }
        initial_tree { subgoal hail("Tern"); }
    }"#;

#[test]
fn a_restart_cleans_up_from_the_inside_out_and_starts_no_cooldown() {
    check(
        LAMP,
        1,
        &[("subgoal call(7);", "wait;"), ("down for", "DOWN for")],
        r#"Maud restarts `hail(String)`, as its structure has changed.
        1 Maud hush 7
        1 Maud DOWN for Tern
        1 Maud starts lower("Tern")
        1 Maud up for Tern
        2 Maud succeeded lower("tern")"#,
    );
}

#[test]
fn a_goal_that_is_dropped_is_cleaned_up() {
    check(
        LAMP,
        1,
        &[("subgoal hail(\"Tern\");", ""), (" act lower(boat);", "")],
        "Maud drops `subgoal hail(String)`, as the program no longer has it.
        1 Maud hush 7
        1 Maud down for Tern",
    );
}

#[test]
fn a_clean_up_that_needs_a_new_variable_is_left_out() {
    let edits = [
        ("subgoal call(7);", "wait;"),
        ("cooldown 99 seconds;", "String oar = \"x\";"),
        ("lower(boat)", "lower(oar)"),
    ];
    check(
        LAMP,
        1,
        &edits,
        "Maud restarts `hail(String)`, as its structure has changed.
        1 Maud hush 7
        1 Maud up for Tern",
    );
}

#[test]
fn the_report_names_a_running_clean_up_by_its_behavior() {
    let source = "behaving_entity Maud {
        sequential behavior hail() { finally { wait 1 tick; wait; } }
        initial_tree { subgoal hail(); }
    }";
    let mut world = super::after_ticks(source, 1);
    let edited = enabl::compile(&source.replace("finally { wait 1 tick; wait; }", "")).unwrap();
    let report = world.reload(edited).unwrap().to_string();
    assert_eq!(report, "Maud drops the `finally` of hail, as the program no longer has it.\n");
}

//! Quick fixes.

use crate::support::{apply, open};

/// Applies the fix with this title to the first diagnostic, which must then be gone.
#[track_caller]
fn fixed(text: &str, title: &str) -> String {
    let (workspace, _) = open(&[text]);
    let diagnostic = &workspace.diagnostics()[0];
    let fixes = workspace.fixes(diagnostic);
    let fix = fixes
        .iter()
        .find(|it| it.title == title)
        .unwrap_or_else(|| panic!("{diagnostic:?} {fixes:?}"));
    let text = apply(&workspace, vec![fix.change.clone()]).remove(0);
    let (after, _) = open(&[&text]);
    assert!(after.program().is_some(), "{text}\n{:?}", after.diagnostics());
    assert!(after.diagnostics().iter().all(|it| it.code != diagnostic.code), "{text}");
    text
}

fn in_tree(head: &str, steps: &str) -> String {
    format!(
        "{head}behaving_entity A {{\n    int oil;\n    // Starts.\n    initial_tree {{ {steps} }} // Ends.\n}}\n"
    )
}

#[test]
fn did_you_mean() {
    let head = "use std.stage; use std.gaze; wme Boat { int miles; }";
    for (wrong, title, right) in [
        ("mental_act { oli++; }", "oil", "mental_act { oil++; }"),
        ("if { (Boat mlies > 1) } wait;", "miles", "if { (Boat miles > 1) } wait;"),
        ("subgoal gaze.wacth(A, 1);", "watch", "subgoal gaze.watch(A, 1);"),
        (r#"mental_act { lookupWME("Baot"); }"#, "Boat", r#"mental_act { lookupWME("Boat"); }"#),
    ] {
        assert_eq!(
            fixed(&in_tree(head, wrong), &format!("Change to `{title}`")),
            in_tree(head, right)
        );
    }
}

#[test]
fn a_missing_behavior_gets_a_stub() {
    let text = in_tree("", r#"subgoal fill(oil, "lamp", 2.5);"#);
    let stub = "// Ends.\n\n    sequential behavior fill(int oil, String argument2, float argument3) {\n        succeed_step;\n    }";
    assert_eq!(fixed(&text, "Create the behavior `fill`"), text.replace("// Ends.", stub));
    assert!(
        fixed(&in_tree("", "joint subgoal fill();"), "Create the behavior `fill`")
            .contains("teammembers self;")
    );
}

#[test]
fn a_missing_act_or_type_is_declared_above() {
    let text = in_tree("", "act pour(oil);").replace('\n', "\r\n");
    let wanted = text.replace("// Starts.", "register act pour(int oil);\r\n\r\n    // Starts.");
    assert_eq!(fixed(&text, "Declare the act `pour`"), wanted);
    assert!(
        fixed(&in_tree("", "if { (Storm) } wait;"), "Declare the WME type `Storm`")
            .contains("wme Storm { }")
    );
}

#[test]
fn a_missing_use_is_added() {
    let text = in_tree("use std.stage; // Bodies.\n\n", "subgoal gaze.watch(A, 1);");
    assert_eq!(
        fixed(&text, "Add `use std.gaze;`"),
        text.replace("Bodies.", "Bodies.\nuse std.gaze;")
    );
    let text = in_tree("", "if { (Question) } wait;");
    assert_eq!(fixed(&text, "Add `use std.choice;`"), format!("use std.choice;\n\n{text}"));
    fixed(&in_tree("", r#"act say("Hi");"#), "Add `use std.stage;`");
}

#[test]
fn an_endless_wait_gets_a_timeout_or_an_allowance() {
    let head = "register act knock(); wme Answer { } cue answer() { A.add(new Answer()); }\n";
    let text =
        |wait: &str| in_tree(head, &format!("sequential {{ act knock();\n        {wait} }}"));
    for (before, after) in [
        ("wait until { (Answer) };", "with (timeout 10 seconds) wait until { (Answer) };"),
        (
            "with (success_test { (Answer) }) wait;",
            "with (timeout 10 seconds, success_test { (Answer) }) wait;",
        ),
    ] {
        assert_eq!(fixed(&text(before), "Add a timeout"), text(after));
        let allowed = format!("// allow(endless-wait)\n        {before}");
        assert_eq!(fixed(&text(before), "Allow `endless-wait` here"), text(&allowed));
    }
}

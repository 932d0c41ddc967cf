//! `enabl analyze`

use serde_json::json;

use crate::sandbox::Sandbox;

const HOST: &str = r#"wme Guest { String name; }
behaving_entity Host {
    initial_tree { subgoal greet(); }
    sequential behavior greet() { precondition { (Guest name == "Ann") } uses voice; }
    sequential behavior rest() { }
}
"#;

#[test]
fn shows_the_trees_and_counts_what_is_marked() {
    let expected = r#"greet() in Host
  #1 main.abl:4
  (Guest name == "Ann")?
    yes: #1
    no: GAP, the goal fails

1 tree: 1 gap, 0 overlaps.
"#;
    let sandbox = Sandbox::with(HOST);
    sandbox.enabl("analyze main.abl").prints(expected);
    sandbox.enabl("analyze main.abl --goal greet").prints(expected);
    Sandbox::with("behaving_entity A { }")
        .enabl("analyze main.abl")
        .prints("No goal has several behaviors or a precondition.\n");
}

#[test]
fn shows_the_graph() {
    let sandbox = Sandbox::with(HOST);
    sandbox.enabl("analyze main.abl --graph").prints(
        "root Host\n  pursues greet (main.abl:3)\n\
         goal greet\n  tests Guest (main.abl:4)\n  claims voice (main.abl:4)\n\
         goal rest, linked to nothing\n5 nodes, 3 edges.\n",
    );
    sandbox.enabl("analyze main.abl --graph --dot").exits(0).shows("n0 -> n1 [label=\"pursues\"");
}

#[test]
fn the_library_is_shown_on_request() {
    let sandbox = Sandbox::with("use std.stage; use std.gaze; behaving_entity A { }");
    sandbox.enabl("analyze main.abl --graph").exits(0).shows("0 nodes, 0 edges.");
    sandbox.enabl("analyze main.abl --graph --library").exits(0).shows("(std/gaze.abl:");
}

#[test]
fn prints_json() {
    let sandbox = Sandbox::with(HOST);
    let trees = sandbox.enabl("analyze main.abl --json").exits(0).json();
    let tree = &trees[0][0]["tree"];
    assert_eq!((&tree["yes"]["chosen"], &tree["no"]["kind"]), (&json!([0]), &json!("gap")));
    assert_eq!(tree["place"]["line"], 4);
    let graph = &sandbox.enabl("analyze main.abl --graph --json").exits(0).json()[0];
    assert_eq!(
        (&graph["nodes"][3]["name"], &graph["edges"][1]["to"]),
        (&json!("Guest"), &json!(3))
    );
}

#[test]
fn mistakes_are_named() {
    let sandbox = Sandbox::with(HOST);
    let with_goal = |name| sandbox.enabl(&format!("analyze main.abl --goal {name}")).exits(2);
    with_goal("gret").says("no goal is called `gret`; the goals with a tree are greet");
    with_goal("rest").says("`rest` has no tree");
    sandbox.enabl("analyze main.abl --dot").exits(2).says("--graph");
    sandbox.enabl("analyze main.abl --graph --goal greet").exits(2).says("cannot be used with");
    Sandbox::with("behaving_entity A {").enabl("analyze main.abl").exits(1).says("error");
}

#[test]
fn quoted_source_cannot_steer_the_terminal() {
    let sandbox = Sandbox::with(HOST.replace("Ann", "\u{1b}[2J"));
    sandbox.enabl("analyze main.abl").exits(0).shows("\u{fffd}[2J");
}

//! The dependency graph has what was written, once.

use enabl_ide::analysis::{Graph, NodeKind, Scope, graph};

use crate::support::{compiled, examples, program_of, quote};

fn edges(graph: &Graph) -> Vec<String> {
    let name = |at: usize| &graph.nodes[at].name;
    graph
        .edges
        .iter()
        .map(|it| format!("{} {} {}", name(it.from), it.kind.name(), name(it.to)))
        .collect()
}

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let (program, sources) = compiled(&[&format!("wme F {{ int n; }} wme G {{ int n; }} {text}")]);
    assert_eq!(edges(&graph(&program, &sources, Scope::Project)), expected);
}

#[test]
fn each_kind_of_edge_has_its_first_place() {
    let (program, sources) =
        compiled(&["wme F { int n; } resource pen; cue poke() { add(new F(1)); }
        behaving_entity A {
            initial_tree { subgoal g(1); subgoal g(2); spawngoal h(); }
            seq g(int n) { precondition { f = (F) } uses pen; mental_act { f.n = 2; remove(f); } }
            seq h() { }
        }"]);
    let graph = graph(&program, &sources, Scope::Project);
    assert_eq!(
        edges(&graph),
        [
            "A pursues g",
            "A spawns h",
            "poke adds F",
            "g tests F",
            "g removes F",
            "g changes F",
            "g claims pen"
        ]
    );
    let places: Vec<_> = graph.edges.iter().map(|it| quote(&sources, it.span)).collect();
    for (place, part) in
        places.iter().zip(["g(1)", "h()", "add", "(F)", "remove", "f.n", "g(int n)"])
    {
        assert!(place.contains(part), "{places:?}");
    }
    let declared = graph.nodes.iter().filter(|it| it.kind >= NodeKind::Fact);
    assert_eq!(Vec::from_iter(declared.map(|it| quote(&sources, it.span.unwrap()))), ["F", "pen"]);
}

#[test]
fn layers_belong_to_the_root_and_a_named_stack_is_a_goal() {
    check(
        "behaving_entity A {
            tactical when { (G) } { do hide(); }
            layers { when { (F) } do chores(); }
            stack chores() { do sweep(); }
            seq hide() { }
            seq sweep() { }
        }",
        &["A pursues chores", "A pursues hide", "A tests F", "A tests G", "chores pursues sweep"],
    );
}

#[test]
fn writes_in_functions_count() {
    check(
        r#"behaving_entity A {
            void put(WME it, int times) { if (times > 0) { add(it); put(it, times - 1); } }
            WME make(boolean b) { if (b) return new F(1); return new G(1); }
            seq a() { mental_act { put(new F(1), 2); } }
            seq b() { mental_act { put(make(true), 2); } }
            seq c() { mental_act { for (Object it : lookupWME("G")) remove((G) it); deleteAllWMEClass("F"); } }
        }"#,
        &["a adds F", "b adds F", "b adds G", "c tests G", "c removes F", "c removes G"],
    );
}

#[test]
fn a_long_chain_of_calls_is_followed() {
    let chain =
        String::from_iter((0..3000).map(|it| format!("void f{it}() {{ f{}(); }}\n", it + 1)));
    let rest = "void f3000() { add(new F(1)); } seq a() { mental_act { f0(); } }";
    check(&format!("behaving_entity A {{ {chain} {rest} }}"), &["a adds F"]);
}

#[test]
fn what_the_compiler_makes_up_counts_for_what_was_written() {
    check(
        "behaving_entity A {
            register act nod() { on_success { add(new G(1)); } }
            seq a(A other) {
                finally { subgoal c(); }
                repeat 2 times with (timeout 1 seconds) subgoal b();
                other: act nod();
            }
            seq b() { } seq c() { }
            seq d() { spawngoal b(); }
            before b when { (F) } { }
        }",
        &[
            "a pursues b",
            "a pursues c",
            "a pursues before b",
            "a adds G",
            "d spawns b",
            "d spawns before b",
            "before b tests F",
        ],
    );
}

#[test]
fn shared_goals_are_merged_and_namesakes_are_not() {
    check(
        "seq common() { subgoal own(); }
        behaving_entity A { seq own() { wait until { (F) }; } }
        behaving_entity B { seq own() { wait until { (G) }; } }",
        &["A.own tests F", "B.own tests G", "common pursues A.own", "common pursues B.own"],
    );
}

#[test]
fn the_scope_hides_the_insides_of_the_library() {
    for (sources, _) in examples() {
        let program = program_of(&sources);
        let [project, library] =
            [Scope::Project, Scope::Library].map(|it| graph(&program, &sources, it));
        let all = edges(&library);
        assert!(!project.edges.is_empty() && edges(&project).iter().all(|it| all.contains(it)));
        let has_manager = |it: &Graph| it.nodes.iter().any(|it| it.kind == NodeKind::Manager);
        if sources.iter().any(|it| it.text.contains("use std.speech")) {
            assert!(has_manager(&library) && library.edges.len() > project.edges.len());
        }
    }
}

#[test]
fn dot_escapes_names() {
    let (program, sources) =
        compiled(&["wme F { } behaving_entity A { seq g() { wait until { (F) }; } }"]);
    let mut graph = graph(&program, &sources, Scope::Project);
    graph.nodes[0].name = "a\"\\&\n".to_owned();
    let expected = r#"digraph dependencies {
  rankdir=LR;
  n0 [label="a\"\\&amp;�", shape=box];
  n1 [label="F", shape=ellipse];
  n0 -> n1 [label="tests", style=dashed];
}
"#;
    assert_eq!(graph.to_dot(), expected);
}

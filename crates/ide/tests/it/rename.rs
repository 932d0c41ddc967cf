//! Rename, in sources and takes.

use enabl_compiler::{Options, SymbolKind, Usage};
use enabl_ide::{Color, Position, Workspace};

use crate::support::{apply, examples, open};

/// `§` marks the namesakes that must stay. The rename is tried from each of the others.
#[track_caller]
fn check(old: &str, new: &str, marked: &[&str]) {
    let plain: Vec<_> = marked.iter().map(|it| it.replace('§', old)).collect();
    let wanted: Vec<_> = marked.iter().map(|it| it.replace(old, new).replace('§', old)).collect();
    for (file, text) in marked.iter().enumerate() {
        for (at, _) in text.match_indices(old) {
            let mut texts = plain.clone();
            texts[file] = format!("{}$0{}", &text[..at], &text[at..]).replace('§', old);
            let (workspace, at) = open(&Vec::from_iter(texts.iter().map(String::as_str)));
            assert!(workspace.program().is_some(), "{:?}", workspace.diagnostics());
            let changes =
                workspace.rename(at, new).unwrap_or_else(|it| panic!("{it}: {}", texts[file]));
            assert_eq!(apply(&workspace, changes), wanted);
        }
    }
}

fn refusal(texts: &[&str], name: &str) -> String {
    let (workspace, at) = open(texts);
    workspace.rename(at, name).unwrap_err()
}

#[test]
fn a_goal() {
    let program = "register act nod(); behaving_entity A {
            conflict hail nod;
            sequential behavior hail(int n) as loud { subgoal hail(); }
            sequential behavior hail() { }
            before hail { }
            nomination n every 1 -> hail();
            influence i on hail -> 1;
            renamed call to hail;
        }
        behaving_entity B { sequential behavior §() { } } // §
        scene s { cast Ann = A(); cast Bob = B(); }";
    let take = "take 1\nat 1 Ann start hail()\nat 2 Bob start §() # §\nexpect Ann choose hail:loud";
    check("hail", "greet", &[program, take]);
    check("loud", "shrill", &[&program.replace('§', "x"), &take.replace('§', "x")]);
}

#[test]
fn a_joint_goal_in_every_entity() {
    let entity = |name| {
        format!(
            "behaving_entity {name} {{ joint sequential behavior dance() {{ teammembers A B; }} }}"
        )
    };
    check("dance", "reel", &[&entity("A"), &entity("B")]);
}

#[test]
fn a_variable_that_a_shared_behavior_finds_in_each_entity() {
    let text = "sequential behavior burn() { mental_act { oil--; } }
        behaving_entity A { tweak int oil = 1; } behaving_entity B { int oil; }
        int f(int §) { return § + A.oil; }";
    check("oil", "fuel", &[text, "take 1\nset A.oil = 2\nexpect A holds { (oil > 0) }"]);
}

#[test]
fn a_type() {
    let text = r#"behaving_entity A {
            wme Boat { int n; }
            register wme Boat;
            sequential behavior f(Boat b) { precondition { (Boat) } mental_act { deleteAllWMEClass("Boat"); add(new Boat()); } }
        }
        behaving_entity B { wme Boat { int n; } String s = "§"; }
        wme Skiff extends Boat { List<Boat> others; }"#;
    check("Boat", "Ship", &[text, "take 1\nat 1 A add Boat(n: 1)\nexpect A holds { !(Boat) }"]);
}

#[test]
fn a_field_with_its_accessors() {
    let text = r#"wme Boat { int miles; } wme Car { int §; } behaving_entity A {
        sequential behavior f() { precondition { b = (Boat miles > 1) (Car § > 1) } mental_act { String s = "{b.miles}, {b.miles}" as far; } } }"#;
    let take = "take 1\nat 1 A change Boat(miles: 1) to (miles: 2)\nat 1 A add Car(§: 1)\nexpect A holds { (Boat miles == 2) (Car § == 1) }";
    check("miles", "knots", &[text, take]);

    let (workspace, at) = open(&[
        "wme B { int $0miles; } behaving_entity A { void f(B b) { b.setMiles(b.getMiles()); } }",
    ]);
    let renamed = apply(&workspace, workspace.rename(at, "knots").unwrap());
    assert!(renamed[0].contains("b.setKnots(b.getKnots())"), "{renamed:?}");
}

#[test]
fn a_variable_that_a_test_binds_and_others_copy() {
    let text = "wme Boat { int n; } behaving_entity A {
        sequential behavior f() {
            int far;
            finally mental_act { System.out.println(far); }
            wait until { (Boat n :: far) (far > 1) };
            A: mental_act { System.out.println(far); }
        }
        sequential behavior g() { precondition { (Boat n :: §) } mental_act { §++; } }
    }";
    check("far", "distance", &[text]);
}

#[test]
fn what_a_scene_has() {
    let text = r#"enum Mood { Calm } behaving_entity Guest { tweak Mood mood = Mood.Calm;
            initial_tree { sequential { act walkTo(gate); act turnTo(Maud); } } }
        stand_in act bow() { } register act bow();
        scene quay {
            floor { outline (0, 0) (9, 9); point gate (1, 1); }
            cast Maud = Guest() at gate; cast Finn = Guest() at (5, 5) facing Maud;
            cue ring(Guest whom) { phrases "call {whom}"; whom.mood = Calm; }
            ending over { Maud (Seen) }
        }"#;
    let take = r#"take 1
        scene quay
        set Maud.mood = Mood.Calm
        set Guest.mood = Calm
        at 1 cue ring(Maud)
        at 2 Maud began bow()
        at 2 Maud chose "Guest.initial_tree()"
        expect Maud act walkTo("gate") then act bow then ending over"#;
    for old in ["Maud", "gate", "quay", "ring", "over", "Calm", "Mood", "Guest", "bow", "whom"] {
        check(old, "Renamed", &[text, take]);
    }
}

#[test]
fn what_a_module_of_the_project_lets_out() {
    let module = "module bell; tweak int strokes = 1; open sequential behavior swing() { repeat strokes times wait 1; }";
    let user =
        "use bell; override sequential behavior bell.swing() { mental_act { bell.strokes++; } }
        behaving_entity A { sequential behavior §() { } }";
    let take = "take 1\nset A.bell.strokes = 2\nexpect A choose bell.swing\nexpect A choose §";
    check("swing", "sway", &[module, user, take]);
    check("strokes", "peals", &[module, &user.replace('§', "x"), &take.replace('§', "x")]);
}

#[test]
fn what_would_do_harm_is_refused() {
    let text = "behaving_entity A { int oil; int $0wax; void f(int n) { wax = n; } }";
    assert_eq!(refusal(&[text], "oil"), "that would be an error: the variable `oil` appears twice");
    assert_eq!(refusal(&[text], "n"), "`n` already means something else where this is used");
    assert_eq!(refusal(&[text], "while"), "`while` is a keyword");
    for name in ["", "a b", "a; int b", "1st"] {
        assert!(refusal(&[text], name).contains("is not a name"), "{name}");
    }
    assert_eq!(refusal(&[text, "int x = (wax"], "y"), "mend the syntax error in 1.abl first");

    let goals = "behaving_entity A { sequential behavior $0a() { } sequential behavior b() { } }";
    assert!(refusal(&[goals], "b").contains("already means"));
    let stage = "use std.stage; behaving_entity A { initial_tree { act sa$0y(\"\"); } }";
    assert_eq!(
        refusal(&[stage], "speak"),
        "`say` is also in std/stage.abl, which is not this project's"
    );
}

/// A rename checks itself by compiling, so this shows that the index misses no name.
#[test]
fn the_names_that_the_examples_declare_can_be_renamed() {
    for (sources, takes) in examples() {
        let own = sources.len();
        let workspace = Workspace::new(sources, own, takes, Options::default());
        let uses_library = workspace.sources().iter().any(|it| it.text.contains("use std."));
        let files = workspace.files().map(|it| it.0).take(own);
        let declared = files.flat_map(|it| workspace.colors(it)).filter(
            |it| matches!(it.1, Color::Name(kind, Usage::Declare) if kind != SymbolKind::Module),
        );
        // Compiling the library for each name would take minutes.
        for (span, _) in declared.step_by(if uses_library { 10 } else { 1 }) {
            let refusal =
                workspace.rename(Position { file: span.file, offset: span.start }, "Zed").err();
            let is_fine = refusal.as_ref().is_none_or(|it| it.contains("is also in std/"));
            assert!(is_fine, "{refusal:?}: {}", crate::support::show(&workspace, span));
        }
    }
}

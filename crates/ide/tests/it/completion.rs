//! Completion, and the signatures of a call.

use crate::support::open;

const WORLD: &str = r#"
    use std.stage;
    use std.gaze;
    enum Mood { Calm, Cross }
    enum Tide { Ebb, Flow }
    wme Boat { String name; int miles; Mood crew; }
    register act hail(String boat, int times);
    tweak int wind = 3;
    int twice(int n) { return 2 * n; }
    /// Says hello.
    sequential behavior greet(Character who) { }
    sequential behavior greet(Character who, Mood mood) { }
    scene harbour { cast Maud = Keeper(); }
    cue ring(int times in 1 .. 3) { }
"#;

fn offered(texts: &[&str]) -> Vec<String> {
    let (workspace, at) = open(texts);
    workspace.completions(at).items.iter().map(|it| it.signature()).collect()
}

/// In the steps of a behavior.
fn in_steps(steps: &str) -> Vec<String> {
    let entity = format!(
        "behaving_entity Keeper {{ tweak Mood mood = Calm; sequential behavior live(int day) {{ {steps} }} }}"
    );
    offered(&[WORLD, &entity])
}

#[track_caller]
fn check(found: Vec<String>, present: &[&str], absent: &[&str]) {
    for word in present {
        assert!(found.iter().any(|it| it == word), "no `{word}` in {found:?}");
    }
    for word in absent {
        assert!(found.iter().all(|it| !it.contains(word)), "`{word}` in {found:?}");
    }
}

#[test]
fn goals_come_with_their_signatures() {
    for steps in ["subgoal $0", "subgoal gr$0();", "with (priority 1) spawngoal g$0"] {
        let both = ["greet(Character who)", "greet(Character who, Mood mood)"];
        check(in_steps(steps), &both, &["hail", "twice", "attend"]);
    }
}

#[test]
fn a_module_offers_only_what_may_be_used_there() {
    let watch = "watch(Object target, int urgency)";
    check(in_steps("subgoal gaze.$0"), &[watch], &["aim", "attend", "greet"]);
    check(
        in_steps("mental_act { gaze.$0 }"),
        &["Object target()", "float glanceTime"],
        &["favorite", "current"],
    );
    let amend = |text| offered(&[WORLD, "behaving_entity Keeper { }", text]);
    check(amend("before gaze.$0"), &[watch, "aim(Object target)"], &["attend"]);
    check(amend("override sequential behavior gaze.$0"), &["aim(Object target)"], &["attend"]);
    check(amend("use std.$0"), &["drama", "speech"], &[]);
}

#[test]
fn acts() {
    check(in_steps("act $0"), &["hail(String boat, int times)", "say(String line)"], &["greet"]);
}

#[test]
fn wme_types_and_their_fields() {
    let boat = "Boat(String name, int miles, Mood crew)";
    check(in_steps("precondition { ($0) }"), &[boat, "int day"], &["Tide("]);
    check(in_steps("precondition { b = (B$0 }"), &[boat], &[]);
    for test in ["(Boat $0)", "(Boat miles > 2 $0)", "(Boat $0", "!(Boat m$0 == 3)"] {
        check(
            in_steps(&format!("precondition {{ {test} }}")),
            &["int miles"],
            &["day", "toString"],
        );
    }
    let after_dot = in_steps("precondition { b = (Boat) } mental_act { b.$0 }");
    check(after_dot, &["int miles", "String name"], &["day"]);
}

#[test]
fn values_in_scope() {
    let wanted =
        ["int day", "Mood mood", "int wind", "int twice(int n)", "Keeper Maud", "int near"];
    check(in_steps("mental_act { int near = 1; $0 }"), &wanted, &["greet"]);
    check(in_steps("mental_act { { int near = 1; } ne$0 }"), &[], &["int near"]);
    check(in_steps("mental_act { Math.ma$0 }"), &["int max(int, int)"], &["twice"]);
    check(in_steps("mental_act { Maud.$0 }"), &["Mood mood"], &["wind"]);
}

#[test]
fn the_values_of_the_expected_enum_come_first() {
    for steps in [
        "mental_act { mood = $0; }",
        "precondition { (mood == $0) }",
        "precondition { (Boat crew == $0) }",
    ] {
        assert_eq!(in_steps(steps)[..3], ["Mood mood", "Mood Calm", "Mood Cross"], "{steps}");
    }
    assert_eq!(in_steps("mental_act { Object o = Tide.$0; }"), ["Tide Ebb", "Tide Flow"]);
}

#[test]
fn keywords_go_by_the_place() {
    check(in_steps("$0"), &["subgoal", "precondition"], &["behaving_entity"]);
    check(in_steps("with (p$0) wait;"), &["priority", "persistent"], &["precondition"]);
    check(in_steps("wait 2 $0"), &["seconds"], &["subgoal"]);
    check(offered(&["$0"]), &["behaving_entity", "scene"], &["subgoal"]);
    check(offered(&["behaving_entity A { } scene s { $0 }"]), &["cast", "floor"], &["subgoal"]);
}

#[test]
fn nothing_in_comments_and_strings() {
    assert_eq!(in_steps("// subgoal $0\n"), [""; 0]);
    assert_eq!(in_steps(r#"act say("subgoal $0");"#), [""; 0]);
}

#[test]
fn in_a_module_that_nothing_uses_and_in_a_fragment() {
    let steps = "sequential behavior ring() { } sequential behavior peal() { subgoal r$0 }";
    check(offered(&[&format!("module bell; {steps}"), "behaving_entity A { }"]), &["ring()"], &[]);
    check(offered(&[steps]), &["ring()"], &[]);
}

#[test]
fn in_takes() {
    let keeper = "behaving_entity Keeper { tweak Mood mood = Calm; sequential behavior nap() as deeply { } }";
    let after = |line: &str| offered(&[WORLD, keeper, &format!("take 1\n{line}")]);
    assert_eq!(after("at 3 cue r$0"), ["ring(int times)"]);
    assert_eq!(after("scene $0"), ["harbour"]);
    assert_eq!(after("at 3 Maud choose nap:$0"), ["deeply"]);
    check(after("set Maud.$0"), &["mood", "wind"], &["Maud"]);
    check(after("set Maud.mood = $0"), &["Cross"], &[]);
    check(after("at 3 $0"), &["Maud", "cue"], &["Keeper"]);
    check(after("at 3 Maud add Boat($0"), &["miles"], &["distance"]);
    check(after("expect Maud act h$0"), &["hail(String boat, int times)"], &["greet"]);
    assert_eq!(after("# cue $0"), [""; 0]);
}

#[test]
fn a_completion_has_its_doc_comment_and_replaces_the_whole_word() {
    let (workspace, at) =
        open(&[WORLD, "behaving_entity Keeper { initial_tree { subgoal gre$0at } }"]);
    let found = workspace.completions(at);
    assert_eq!((found.span.start + 3, found.span.end - 2), (at.offset, at.offset));
    assert_eq!(found.items[0].doc.as_deref(), Some("Says hello."));
}

#[test]
fn the_signatures_of_the_call_around_the_cursor() {
    let active = |steps: &str| {
        let entity = format!("behaving_entity Keeper {{ initial_tree {{ {steps} }} }}");
        let (workspace, at) = open(&[WORLD, &entity]);
        workspace.call_at(at).map(|it| format!("{} {}", it.forms[it.form].signature(), it.argument))
    };
    assert_eq!(active("subgoal greet($0").unwrap(), "greet(Character who) 0");
    assert_eq!(active("subgoal greet(Maud, $0);").unwrap(), "greet(Character who, Mood mood) 1");
    assert_eq!(active(r#"act hail("a,b", twice($0"#).unwrap(), "int twice(int n) 0");
    assert_eq!(
        active(r#"act hail("a", twice(1) + ($0"#).unwrap(),
        "hail(String boat, int times) 1"
    );
    let boat = "Boat(String name, int miles, Mood crew) 1";
    assert_eq!(active(r#"mental_act { add(new Boat("a", $0)); }"#).unwrap(), boat);
    assert_eq!(active("subgoal greet(Maud);$0"), None);
}

#[test]
fn what_a_used_module_has_on_a_menu_is_offered_without_its_name() {
    let names = |layer: &str| {
        let text = format!(
            "use std.roaming; use std.triggers; behaving_entity A {{ layers {{ {layer} }} }}"
        );
        let (workspace, at) = open(&[&text]);
        Vec::from_iter(workspace.completions(at).items.into_iter().map(|it| it.signature()))
    };
    let has =
        |found: &[String], name: &str| found.iter().any(|it| it.contains(&format!("{name}(")));
    let goals = names("do pa$0();");
    assert!(has(&goals, "patrol") && !has(&goals, "sees"), "{goals:?}");
    let triggers = names("when se$0 do wander();");
    assert!(has(&triggers, "sees") && !has(&triggers, "patrol"), "{triggers:?}");
}

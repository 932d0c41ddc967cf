//! Takes and questions that name a module's things, and the alerts of its manager.

use std::sync::Arc;

use enabl::{Project, compiler::Source};
use enabl_lab::{Edition, ModuleFilter, Options, Take};

use crate::{
    support::{failures, record, story},
    why::ask,
};

const BELL: &str = r#"module church.bell;
needs act pull(String);
tweak int strokes = 1;
setter wme Request { String peal; }
renamed toll to swing;
manager {
    with (persistent) {
        wait until { request = (Request) };
        mental_act { remove(request); }
        repeat strokes times subgoal swing(request.peal);
    }
}
setter sequential behavior swing(String peal) as hard { specificity 1; uses hands; act pull(peal); }
setter sequential behavior swing(String peal) as soft { act pull("ting"); }
setter sequential behavior crack() { mental_act { int none = 0; none = 1 / none; } }"#;

const ANN: &str = "use church.bell; register act pull(String peal); behaving_entity Ann { }";

fn edition(files: &[&str]) -> Arc<Edition> {
    let source =
        |(at, text): (usize, &&str)| Source { path: format!("{at}.abl"), text: (*text).to_owned() };
    Edition::of(&Project {
        sources: files.iter().enumerate().map(source).collect(),
        ..Project::default()
    })
    .unwrap()
}

fn take(more: &str, script: &str) -> Arc<Take> {
    Take::parse(&edition(&[BELL, ANN, more]), script).unwrap()
}

fn refusal(files: &[&str], script: &str) -> String {
    Take::parse(&edition(files), script).unwrap_err().to_string()
}

#[test]
fn a_take_names_a_modules_tweaks_facts_and_behaviors() {
    let script = r#"set Ann.bell.strokes = 2
        at 0 Ann add Request("a")
        at 10 Ann add bell.Request("b")
        at 20 Ann choose bell.swing:soft
        at 20 Ann start bell.swing("c")
        at 30 Ann start church.bell.swing("d")
        at 40 Ann start bell.toll("e")
        expect Ann act pull("a") then Ann act pull("a") then Ann act pull("b") then Ann act pull("ting")
        expect Ann choose bell.swing:soft at 20
        expect Ann choose swing:hard at 30
        expect choose bell.toll at 40"#;
    assert_eq!(failures(&take("", script)), "");
}

#[test]
fn the_projects_own_names_come_first_also_in_a_recording() {
    let own = r#"wme Request { String peal; } sequential behavior swing(String peal) { act pull("own"); }"#;
    let script = r#"at 0 Ann add Request("a")
        at 1 Ann add bell.Request("b")
        at 5 Ann start swing("c")
        expect never Ann choose swing by 4
        expect never Ann choose bell.swing after 4"#;
    let written = take(own, script);
    assert_eq!(failures(&written), "");
    let (told, recording) = (story(&written), record(&written));
    assert_eq!(told, [r#"1 Ann began pull("b")"#, r#"5 Ann began pull("own")"#]);
    assert_eq!(story(&take(own, &recording)), told);
    assert!(!recording.contains("manager"), "{recording}");
}

#[test]
fn a_name_that_two_modules_have_is_ambiguous() {
    let files = [BELL, ANN, "use gate;", "module gate; setter sequential behavior swing() { }"];
    for script in ["at 0 Ann start swing()", "expect Ann choose swing"] {
        assert!(refusal(&files, script).contains("`church.bell.swing`, `gate.swing`"), "{script}");
    }
}

#[test]
fn an_expectation_can_be_for_one_module() {
    let own = r#"sequential behavior own() { act pull("own"); }"#;
    let script = "at 0 Ann start own()\nat 5 Ann start bell.swing(\"x\")\nat 9 Ann start bell.crack()\nexpect error in bell\n";
    let check = |line: &str| failures(&take(own, &format!("{script}{line}")));
    assert_eq!(
        check("expect never act pull in bell by 4\nexpect Ann act pull in church.bell at 5"),
        ""
    );
    assert!(check("expect Ann act pull in bell at 0").contains("it did at tick 5"));
    assert!(check("expect no alerts in bell").contains("this was never to happen"));
    assert!(refusal(&[BELL, ANN], "expect no alerts in bel").contains("no module called `bel`"));
    assert!(refusal(&[BELL, ANN], "expect holds { } in bell").contains("only an event comes from"));
}

#[test]
fn forbidding_a_modules_errors_does_not_excuse_the_projects() {
    let own = "sequential behavior own() { mental_act { String none = null; none.length(); } }";
    assert!(
        failures(&take(own, "at 0 Ann start own()\nexpect no errors in bell"))
            .contains("had an error")
    );
}

#[test]
fn a_manager_that_only_waits_is_not_active() {
    let is_active = |script: &str| {
        let take = take("", script);
        let bell = ModuleFilter::new(&take.edition().program, "bell").unwrap();
        bell.is_active_in(&take, &Options::default()).unwrap()
    };
    assert!(!is_active(""));
    assert!(is_active("at 50 Ann add Request(\"a\")"));
}

#[test]
fn questions_about_a_module() {
    let questions = [
        "- Ann did pull",
        "- Ann did bell.swing",
        "0 Ann not bell.swing:hard",
        "- Ann did bell.swng",
    ];
    insta::assert_snapshot!(ask(&take("", "at 3 Ann add Request(\"a\")"), &questions));
}

#[test]
fn a_manager_hangs_only_in_the_work_that_it_has_begun() {
    let alerts = |members: &str| {
        let module = format!("module desk; wme Request {{ }} int n; {members}");
        let edition = edition(&[&module, "use desk; behaving_entity Ann { }"]);
        story(&Take::parse(&edition, "").unwrap()).len()
    };
    let (begin, wait) = ("mental_act { n++; }", "wait until { (Request) };");
    assert_eq!(alerts(&format!("manager {{ with (persistent) {{ {begin} {wait} }} }}")), 0);
    let serve = |body: &str| {
        format!("manager {{ subgoal serve(); }} sequential behavior serve() {{ {body} }}")
    };
    assert_eq!(alerts(&serve(&format!("{begin} while {{ (true) }} {{ {wait} {begin} }}"))), 0);
    assert_eq!(alerts(&serve(&format!("while {{ (true) }} {{ {begin} {wait} }}"))), 1);
}

#[test]
fn a_managers_background_behavior_does_not_starve() {
    let starves = |priority: i32| {
        let module =
            format!("module idle; manager {{ with (priority {priority}) {{ uses gaze; wait; }} }}");
        let main = "use idle; behaving_entity Ann { initial_tree { with (priority 5) { uses gaze; wait 60 seconds; } } }";
        story(&Take::parse(&edition(&[&module, main]), "").unwrap())
    };
    assert_eq!(starves(-1), [""; 0]);
    let alert = "300 starved at line 1: Ann's block in the manager of idle has waited 30 s for `gaze`, \
        which the block in initial_tree (1.abl:1) has";
    assert_eq!(starves(0), [alert]);
}

#[test]
fn a_comparison_leaves_out_the_compilers_variables() {
    let own = "sequential behavior nap() { cooldown 9 seconds; }";
    let [a, b] = ["at 0 Ann start nap()", "at 5 Ann start nap()"].map(|it| take(own, it));
    assert_eq!(enabl_lab::diff(&a, &b, [&Options::default(); 2]).unwrap().state, []);
}

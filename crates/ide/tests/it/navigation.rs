//! Definitions, references, hover, the outline, calls and colors.

use enabl_compiler::{SymbolKind, Usage};
use enabl_ide::{Calls, Color, Heading, Position};

use crate::support::{open, show};

fn definitions(texts: &[&str]) -> Vec<String> {
    let (workspace, at) = open(texts);
    workspace.definitions(at).into_iter().map(|it| show(&workspace, it)).collect()
}

#[test]
fn a_goal_leads_to_the_behaviors_that_its_arguments_fit() {
    let text = "behaving_entity A {
        sequential behavior go(int n) as one { }
        sequential behavior go(int n) as two { }
        sequential behavior go(String s) { }
        initial_tree { subgoal g$0o(1); }
    }
    behaving_entity B { sequential behavior go(int n) { } }";
    let found =
        ["one", "two"].map(|it| format!("0.abl: sequential behavior «go»(int n) as {it} {{ }}"));
    assert_eq!(definitions(&[text]), found);
}

#[test]
fn definitions_reach_into_the_library() {
    let find = |code: &str| {
        let text = format!(
            "use std.stage; use std.gaze; behaving_entity A {{ initial_tree {{ {code} }} }}"
        );
        definitions(&[&text]).join("\n")
    };
    assert!(
        find("subgoal gaze.wat$0ch(A, 1);")
            .starts_with("std/gaze.abl: setter sequential behavior «watch»(")
    );
    assert_eq!(find("subgoal ga$0ze.watch(A, 1);"), "std/gaze.abl: module «std.gaze» level body;");
    assert_eq!(find("act sa$0y(\"Hi\");"), "std/stage.abl: register act «say»(String line);");
    assert!(
        find("wait until { (Seen wh$0o == A) };")
            .starts_with("std/stage.abl: wme Seen { Character «who»;")
    );
}

#[test]
fn a_take_leads_to_the_program() {
    let program = "behaving_entity A {\nsequential behavior go() { }\n}
        behaving_entity B {\nsequential behavior go() { wait; }\n}
        scene s { cast Ann = A(); cast Bob = B(); }";
    let found = definitions(&[program, "take 1\nat 1 Bob start g$0o()"]);
    assert_eq!(found, ["0.abl: sequential behavior «go»() { wait; }"]);
}

const RUMOURS: &str = r#"
    /// What is said in the market.
    wme Rumour { String about; int tru$0st; }
    wme Lie extends Rumour { }
    behaving_entity A {
        sequential behavior hear() {
            mental_act { add(new Rumour("rain", 2)); }
        }
        sequential behavior doubt() {
            precondition { r = (Lie trust > 1) }
            mental_act { r.trust--; }
            mental_act { r.setTrust(0); }
            mental_act { System.out.println(r.getTrust()); }
        }
        rule forget { (Rumour) -> (Rumour trust = 0) }
    }"#;

#[test]
fn who_reads_and_who_writes_a_field() {
    let (workspace, at) = open(&[RUMOURS, "take 1\nat 1 A add Lie(trust: 5)"]);
    let writers: Vec<_> =
        workspace.providers(at).into_iter().map(|it| show(&workspace, it)).collect();
    assert_eq!(
        writers,
        [
            r#"0.abl: mental_act { add(new Rumour("rain", «2»)); }"#,
            "0.abl: mental_act { r.«trust»--; }",
            "0.abl: mental_act { r.set«Trust»(0); }",
            "0.abl: rule forget { (Rumour) -> (Rumour «trust» = 0) }",
            "1.take: at 1 A add Lie(«trust»: 5)",
        ]
    );
    let references = workspace.references(at);
    assert_eq!(references.iter().filter(|it| it.usage == Usage::Read).count(), 2);

    let hover = workspace.hover(at).unwrap();
    let titles = [hover.writers, hover.readers]
        .map(|all| Vec::from_iter(all.into_iter().map(|it| it.title)));
    assert_eq!(titles, [vec!["hear", "doubt", "forget", "1.take"], vec!["doubt"]]);
    assert_eq!((hover.signatures, hover.owner), (vec!["int trust".into()], Some("Rumour".into())));
}

#[test]
fn hover_shows_declarations_and_comments() {
    let hover = |old: &str, new: &str| {
        let (workspace, at) = open(&[&RUMOURS.replace("$0", "").replace(old, new)]);
        let hover = workspace.hover(at).unwrap();
        [hover.signatures, hover.docs].concat().join(" | ")
    };
    let rumour = "wme Rumour { String about; int trust; } | What is said in the market.";
    assert_eq!(hover("new Rumour", "new Rum$0our"), rumour);
    assert_eq!(hover("r.trust--", "$0r.trust--"), "Lie r");
    assert!(hover("println", "print$0ln").starts_with("void println("));
}

#[test]
fn the_outline_nests_and_survives_broken_text() {
    fn titles(headings: &[Heading]) -> String {
        let title = |it: &Heading| match titles(&it.children) {
            inner if inner.is_empty() => it.title.clone(),
            inner => format!("{}[{inner}]", it.title),
        };
        headings.iter().map(title).collect::<Vec<_>>().join(", ")
    }
    let (workspace, at) = open(&["wme Boat { int miles; } enum Tide { Ebb }
        behaving_entity A { int oil; sequential behavior go() as fast { int local; act ( }
        instead of go { } initial_tree { } }
        scene s { cast Ann = A(); cue ring() { } }"]);
    assert_eq!(
        titles(&workspace.outline(at.file)),
        "Boat[miles], Tide[Ebb], A[oil, go as fast, instead of go, initial_tree], s[Ann, ring]"
    );
    assert_eq!(titles(&workspace.search("ntr")), "initial_tree");
}

#[test]
fn calls_lead_both_ways() {
    let (workspace, at) = open(&["register act wave(); int one() { return 1; }
        behaving_entity A {
            sequential behavior greet(int n) { act wave(); subgoal bow(one()); act wave(); }
            sequential behavior greet() { }
            sequential behavior bow(int n) { }
            sequential behavior other() { subgoal greet(); }
            initial_tree { subgoal gre$0et(1); }
        }"]);
    let [greet] = &workspace.callables(at)[..] else { panic!() };
    let at = Position { offset: greet.name.start, ..at };
    let list = |calls: Vec<Calls>| {
        Vec::from_iter(calls.iter().map(|it| format!("{} {}", it.other.title, it.sites.len())))
    };
    assert_eq!(list(workspace.callers(at)), ["initial_tree 1"]);
    assert_eq!(list(workspace.callees(at)), ["wave 2", "one 1", "bow 1"]);
}

#[test]
fn a_word_is_a_keyword_only_where_it_is_used_as_one() {
    let (workspace, at) = open(&["behaving_entity A { int wait; initial_tree { wait wait; } }"]);
    let colors: Vec<_> = workspace.colors(at.file).into_iter().map(|it| it.1).collect();
    let variable = |usage| Color::Name(SymbolKind::Variable, usage);
    assert_eq!(
        colors[3..],
        [variable(Usage::Declare), Color::Keyword, Color::Keyword, variable(Usage::Read)]
    );
}

#[test]
fn a_module_that_nothing_uses_is_mentioned_only_where_it_is_written() {
    let (workspace, at) = open(&["module be$0ll;", "behaving_entity A { }"]);
    let found = workspace.references(at).into_iter().map(|it| show(&workspace, it.span));
    assert_eq!(Vec::from_iter(found), ["0.abl: module «bell»;"]);
}

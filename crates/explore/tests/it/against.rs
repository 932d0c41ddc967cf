//! Searches for the runs in which two versions of a program differ.

use std::sync::Arc;

use enabl_explore::{Explorer, Finding, Kind, MergeError, Report, Strategy, Wishes};
use enabl_lab::{Edition, Options, Replay, Take, transcribe};

use crate::support::{compile, moves, start, takes};

const INN: &str = r#"
    enum Drink { Ale, Wine }
    wme Order { Drink drink; }
    wme Knock { }
    cue order(Drink drink) {
        precondition { Keeper !(Order) }
        Keeper.add(new Order(drink));
    }
    behaving_entity Keeper {
        int served = 0;
        sequential behavior pour(Drink drink) as briskly { act hold(1); }
        sequential behavior pour(Drink drink) as slowly { act hold(2); }
        initial_tree {
            with (persistent) {
                wait until { order = (Order) };
                subgoal pour(order.drink);
                mental_act { served++; remove(order); }
                if { (served == 3 && order.drink == Wine) }
                    mental_act { System.out.println("The last bottle."); }
            }
            sequential {
                with (ignore_failure, timeout 5 seconds) wait until { (Knock) };
                act hold(7);
            }
        }
    }"#;

fn edited(old: &str, new: &str) -> String {
    assert!(INN.contains(old), "{old}");
    INN.replace(old, new)
}

fn compare(new: &Arc<Edition>, old: &Arc<Edition>, wishes: Wishes) -> Report {
    let mut explorer = Explorer::new(start(new).against(start(old)).unwrap(), wishes);
    while !explorer.is_done() {
        explorer.round(&|_| false);
    }
    explorer.report().clone()
}

fn transcript(edition: &Arc<Edition>, finding: &Finding) -> String {
    let take = Take::parse(edition, finding.take.as_ref().unwrap()).unwrap();
    let (mut replay, mut text) =
        (Replay::start(&take, &Options::default()).unwrap(), String::new());
    loop {
        let end = replay.advance();
        text.extend(replay.events().iter().filter_map(|it| transcribe(replay.world(), it)));
        if end.is_some() {
            return text;
        }
    }
}

/// Each finding with the text of its line. Unless it is of an offer, its take must play differently.
fn changes(new: &str, old: &str) -> Vec<(String, Finding)> {
    let (new, old) = (compile(new), compile(old));
    let report = compare(&new, &old, takes(100));
    assert!(!report.exhaustive);
    let check = |it: Finding| {
        assert_eq!(it.kind, Kind::Changed);
        if !it.message.contains("on offer") {
            assert_ne!(transcript(&new, &it), transcript(&old, &it));
        }
        let line = new.program.locate(it.span).line as usize;
        (new.sources[0].text.lines().nth(line - 1).unwrap().trim().to_owned(), it)
    };
    report.findings.into_iter().map(check).collect()
}

fn only_change(new: &str, old: &str) -> (String, Finding) {
    let mut changes = changes(new, old);
    assert_eq!(changes.len(), 1, "{changes:#?}");
    changes.remove(0)
}

#[test]
fn edits_that_an_onlooker_cannot_notice_give_no_finding() {
    let renumbered = edited("enum Drink { Ale, Wine }", "wme Spare { } enum Drink { Wine, Ale }")
        .replace("served", "poured")
        .replace("int poured = 0;", "int poured = 0; sequential behavior idle() { act hold(9); }");
    let laid_out = format!("// The inn.\n\n{}", INN.replace("; ", ";\n\n /* so */ "));
    for version in [INN, &renumbered, &laid_out] {
        assert_eq!(changes(version, INN), []);
    }
}

#[test]
fn a_fault_that_both_versions_have_is_no_change() {
    let faulty = edited("remove(order);", "remove(order); served += 0 / (served - 1);");
    assert_eq!(changes(&faulty, &faulty), []);
    let (line, finding) = only_change(&faulty, INN);
    assert!(
        line.contains("0 / (served") && finding.message.contains("had an error"),
        "{finding:?}"
    );
}

#[test]
fn a_change_behind_several_cues_comes_with_the_fewest_that_show_it() {
    let (line, finding) = only_change(&edited("last bottle", "best bottle"), INN);
    assert!(line.contains("best bottle"), "{line}");
    assert_eq!(
        finding.message,
        "`Keeper printed \"The best bottle.\"`, where the other version has \
         `Keeper printed \"The last bottle.\"`"
    );
    let moves = moves(&finding);
    assert!(moves.len() == 3 && moves[2].ends_with("cue order(Drink.Wine)"), "{moves:?}");
}

#[test]
fn what_only_the_other_version_does_is_placed_where_its_line_is_now() {
    let new = format!("// Two more\n// lines.\n{}", edited("served == 3", "served == -3"));
    let (line, finding) = only_change(&new, INN);
    assert!(line.contains("The last bottle"), "{line}");
    assert!(finding.message.starts_with("only the other version has `Keeper printed"));
}

#[test]
fn a_run_goes_on_while_either_version_has_something_due() {
    let without_cues = |text: &str| text.replace("Keeper !(Order)", "(false)");
    let [patient, timed] = [&edited(", timeout 5 seconds", ""), INN].map(without_cues);
    for (new, old, whose) in [(&patient, &timed, "the other"), (&timed, &patient, "this")] {
        let (line, finding) = only_change(new, old);
        assert_eq!(finding.message, format!("only {whose} version has `Keeper began hold(7)`"));
        assert_eq!((line.as_str(), finding.tick, finding.moves), ("act hold(7);", Some(50), 0));
    }
}

#[test]
fn a_cue_that_is_no_longer_on_offer_is_a_change() {
    let new = edited("{ Keeper !(Order) }", "{ (drink == Ale) { Keeper !(Order) } }");
    let (line, finding) = only_change(&new, INN);
    assert_eq!(line, "cue order(Drink drink) {");
    assert_eq!(finding.message, "only the other version has `cue order(Wine) was on offer`");
}

#[test]
fn both_versions_are_given_the_picks_that_lead_to_a_rare_change() {
    let program = |length: u32| {
        format!(
            "behaving_entity Gambler {{
                int luck = 0;
                sequential behavior toss() as heads {{ mental_act {{ luck++; }} }}
                sequential behavior toss() as tails {{ mental_act {{ luck = -99; }} }}
                initial_tree {{ sequential {{
                    repeat 16 times subgoal toss();
                    if {{ (luck == 16) }} act hold({length});
                }} }}
            }}"
        )
    };
    let (new, old) = (compile(&program(2)), compile(&program(1)));
    let random = compare(&new, &old, Wishes { strategy: Strategy::Random, ..takes(6000) });
    assert_eq!(random.findings, []);
    let [finding] = &compare(&new, &old, takes(6000)).findings[..] else { panic!() };
    assert!(transcript(&new, finding).contains("hold(2)"));
    assert!(transcript(&old, finding).contains("hold(1)"));
}

#[test]
fn a_report_of_changes_merges_only_with_those_against_the_same_version() {
    let (new, old) = (compile(&edited("hold(7)", "hold(8)")), compile(INN));
    let json = compare(&new, &old, takes(16)).to_json();
    let against = |other| start(&new).against(start(other)).unwrap();
    assert!(Report::from_json(json.as_bytes(), &against(&old)).is_ok());
    for origin in [start(&new), against(&new)] {
        assert!(matches!(Report::from_json(json.as_bytes(), &origin), Err(MergeError::Foreign)));
    }
}

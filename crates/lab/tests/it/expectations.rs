//! Each kind of expectation, met and not met.

use enabl_lab::{End, Options, Transcript};

use crate::{
    scripts::SHOP,
    support::{failures, market, take},
};

const RUN: &str = r#"take 1
at 1 Keeper start answer()
at 2 Keeper add Rumour(about: "war", trust: 7)
at 4 Keeper start sell(2, Calm)
at 5 cue knock(3)
at 20 set price = 9
"#;

#[test]
fn those_that_are_met() {
    for line in [
        "Keeper act say",
        "act say(\"war...\") at 2",
        "anyone act wrap(_) succeeded after 6 by 7",
        "Keeper choose answer:kindly then Keeper act say(\"yes\") then act wrap then ending by 20",
        "print \"knock 3\"",
        "never Keeper act wrap then Keeper act say(\"yes\")",
        "never Keeper act wrap by 3",
        "never Keeper act wrap aborted",
        "Keeper holds { (Rumour trust == 7) (mood == Calm) } by 2",
        "Keeper holds { !(Sold) } at 6",
        "Keeper holds { (System.currentTimeMillis() == 1300) } by 15",
        "Keeper act wrap then Keeper holds { (Sold) }",
        "always holds { (price == 2) } by 19",
        "never holds { (Sold) }",
        "holds { (price == 9) } at end",
        "ending closed",
        "no alerts",
        "no errors",
    ] {
        assert_eq!(failures(&take(SHOP, &format!("{RUN}expect {line}"))), "", "{line}");
    }
}

#[test]
fn those_that_are_not_say_what_happened_instead() {
    let expectations = r#"expect Keeper act say("no")
expect Keeper act wrap by 3
expect Keeper act wrap failed
expect Keeper act wrap then Keeper act say("yes")
expect Keeper choose answer:refuse
expect never Keeper act say then Keeper act wrap
expect Keeper holds { (Rumour trust > 8) }
expect Keeper holds { (Sold) } by 5
expect always holds { (price < 5) }
expect never Keeper holds { (Sold) }
expect holds { (price == 2) } at 30
expect never holds { (1 / (price - 2) == 7) }
expect alert hang
expect transcript"#;
    insta::assert_snapshot!(failures(&take(SHOP, &format!("{RUN}{expectations}"))));
}

#[test]
fn the_wrong_ending_and_an_alert_are_named() {
    let failures =
        failures(&market("watch trade\nat 0 cue shout()\nexpect ending success\nexpect no alerts"));
    insta::assert_snapshot!(failures);
}

#[test]
fn an_error_or_a_broken_invariant_fails_a_take_that_does_not_expect_it() {
    let program = "int n = 0; invariant small { (n < 1) }
        behaving_entity A { initial_tree { mental_act { n++; n = n / (n - 1); } } }";
    let unexpected = failures(&take(program, "take 1"));
    assert!(
        unexpected.contains("A had an error (main.abl:2): ArithmeticException"),
        "{unexpected}"
    );
    assert!(unexpected.contains("the invariant `small` does not hold"), "{unexpected}");
    assert_eq!(failures(&take(program, "expect A error\nexpect alert broken_invariant")), "");
    assert_eq!(
        failures(&take(program, "expect no alerts after 5")).matches("error[unexpected]").count(),
        2
    );
}

#[test]
fn a_transcript_is_compared_only_under_the_takes_own_seed() {
    let take = take(SHOP, &format!("{RUN}expect transcript"));
    let test = |seed, stored| {
        enabl_lab::test(&take, &Options { seed, ..Options::default() }, stored).unwrap()
    };
    let text = test(None, Transcript::Unchecked).transcript.unwrap();
    let (windows, edited) = (text.replace('\n', "\r\n"), text.replace("yes", "aye"));
    assert_eq!(test(Some(0), Transcript::Stored(&windows)).failures, []);
    assert_eq!(test(Some(1), Transcript::Stored(&edited)).failures, []);
    let help = test(None, Transcript::Stored(&edited)).failures[0].help.clone().unwrap();
    assert!(
        help.ends_with("\n-    1  Keeper began say(\"aye\")\n+    1  Keeper began say(\"yes\")"),
        "{help}"
    );
}

#[test]
fn a_test_of_an_endless_program_ends() {
    let end = |program| {
        let report = enabl_lab::test(
            &take(program, "step_budget 50\nat 7"),
            &Options::default(),
            Transcript::Missing,
        )
        .unwrap();
        (report.end, report.last_tick, report.failures.len())
    };
    assert_eq!(
        end(
            "behaving_entity A { register act go(); initial_tree { with (persistent) act go(); } }"
        ),
        (End::Ticks, 6007, 0)
    );
    assert_eq!(
        end("behaving_entity A { int n; initial_tree { with (persistent) mental_act { n++; } } }"),
        (End::GaveUp, 299, 1)
    );
}

#[test]
fn never_is_untested_if_the_run_is_stopped_before_its_ticks() {
    let program = "wme Go { } register act bad(); register act go(); behaving_entity A { initial_tree { STEP } }";
    let verdict = |step, line| {
        failures(&take(&program.replace("STEP", step), &format!("ticks 100\nexpect {line}")))
    };
    let busy = "with (persistent) act go();";
    for (step, line) in [
        (busy, "never A act bad after 200"),
        (busy, "never A act bad after 100"),
        (busy, "no alerts at 101"),
        ("wait;", "never A holds { !(Go) } after 200"),
    ] {
        assert!(verdict(step, line).contains("this was never tested"), "{line}");
    }
    assert_eq!(verdict(busy, "never A act bad after 99"), "");
    assert_eq!(verdict("act go();", "never A act bad after 200"), "");
    assert_eq!(verdict("wait;", "never A act bad after 200"), "");
}

#[test]
fn an_expected_error_excuses_no_other() {
    let program = "int n; register act go(); behaving_entity B { } behaving_entity A { initial_tree { sequential {
        with (ignore_failure) mental_act { n = 1 / n; } act go();
        mental_act { n = 2 / n; } } } }";
    for (lines, unexpected) in [
        ("expect error at 0", &[1][..]),
        ("expect error after 0", &[0]),
        ("expect act go then error", &[0]),
        ("expect B error", &[0, 1]),
        ("expect error at 0\nexpect error at 1", &[]),
        ("expect error", &[]),
    ] {
        let failures = failures(&take(program, lines));
        let is_reported = |tick: &u64| failures.contains(&format!("[unexpected]: at tick {tick},"));
        assert_eq!(Vec::from_iter((0..2).filter(is_reported)), unexpected, "{lines}");
    }
}

#[test]
fn one_event_is_not_both_the_first_and_a_misplaced_second() {
    let failures = failures(&take(SHOP, &format!("{RUN}expect act wrap then act wrap")));
    assert!(failures.contains("^ the run reached the ending closed"), "{failures}");
}

#[test]
fn an_interruption_that_nothing_watches_for_is_warned_of() {
    let warnings = |text| take(SHOP, text).warnings().len();
    assert_eq!(warnings("expect no alert interrupted"), 1);
    assert_eq!(warnings("expect no alert interrupted\nwatch sell"), 0);
    assert_eq!(warnings("expect no alerts"), 0);
}

#[test]
fn a_condition_with_a_new_kind_of_pattern_reads_the_large_memory_of_a_mind() {
    let source = "wme Coin { int year; }
        behaving_entity Ann { use std.mind; initial_tree { mental_act { for (int n = 0; n < 20; n++) add(new Coin(n)); } }
            goal hoard() { activation { (Mood level > 5) } success { (Mood level > 9) } } }";
    let take = crate::support::take(
        source,
        "expect Ann holds { (Coin year == 7) (Coin) !(Emotion valence == 1) } at end",
    );
    let report =
        enabl_lab::test(&take, &enabl_lab::Options::default(), enabl_lab::Transcript::Unchecked);
    assert_eq!(report.unwrap().failures, []);
}

#[test]
fn a_condition_finds_the_facts_that_no_pattern_of_the_program_asks_for() {
    // The second size is too large for a query to scan.
    for size in [20, 5000] {
        let program = format!(
            r#"wme Jar {{ String label; }}
            behaving_entity Cook {{
                initial_tree {{
                    sequential {{
                        mental_act {{ for (int i = 0; i < {size}; i++) add(new Jar("no. " + i)); }}
                        wait until {{ (Jar label == "salt") }};
                        mental_act {{ System.out.println("found"); }}
                    }}
                }}
            }}"#
        );
        let lines = r#"
            at 3 Cook change Jar(label: "no. 7") to (label: "flour")
            at 5 Cook change Jar(label: "no. 8") to (label: "salt")
            expect Cook holds { (Jar label == "flour") (Jar label == "no. 19") !(Jar label == "no. 7") } at 4
            expect print "found" at 5"#;
        assert_eq!(failures(&take(&program, lines)), "");
    }
}

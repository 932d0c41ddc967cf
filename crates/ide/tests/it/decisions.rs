//! Decision trees show each gap and overlap, and none that cannot happen.

use enabl_ide::analysis::{Decision, Outcome, Tree, decisions};

use crate::support::{compiled, examples, program_of, quote};

const PRELUDE: &str = "wme Fact { int n; boolean b; } wme Sub extends Fact { } wme Other { int n; } \
    enum Mood { Calm, Sad, Glad } int x; int y; float f; boolean flag; String s; Mood mood; \
    int twice(int n) { return n * 2; }";

/// Each text is a precondition, or else a whole body in braces.
fn decision(behaviors: &[&str]) -> Decision {
    let behavior = |it: &&str| match it.starts_with('{') {
        true => format!("seq g(int p) {it}\n"),
        false => format!("seq g(int p) {{ precondition {{ {it} }} }}\n"),
    };
    let behaviors = String::from_iter(behaviors.iter().map(behavior));
    let (program, sources) = compiled(&[&format!("behaving_entity A {{ {PRELUDE} {behaviors} }}")]);
    let [decision] = decisions(&program, &sources).try_into().unwrap();
    decision
}

/// `[test yes no]`, where a leaf is the chosen, `>` the outranked, and `?` those that may be.
fn show(tree: &Tree) -> String {
    let list = |mark, all: &[usize]| String::from_iter(all.iter().map(|it| format!("{mark}{it}")));
    match tree {
        Tree::Test(it) => format!("[{} {} {}]", it.text, show(&it.yes), show(&it.no)),
        Tree::Leaf(it) if it.outcome == Outcome::Gap => "gap".to_owned(),
        Tree::Leaf(it) => {
            list("", &it.chosen) + &list(">", &it.outranked) + &list("?", &it.maybe_outranked)
        }
        Tree::Cut => "cut".to_owned(),
    }
}

#[track_caller]
fn check(behaviors: &[&str], expected: &str) {
    assert_eq!(show(&decision(behaviors).tree), expected);
}

#[track_caller]
fn are_opposites(a: &str, b: &str) {
    check(&[a, b], &format!("[{a} 0 1]"));
}

#[test]
fn unrelated_tests_overlap_and_leave_a_gap() {
    check(&["(x > 1)", "(y > 1)"], "[(x > 1) [(y > 1) 01 0] [(y > 1) 1 gap]]");
    check(&["(Fact)"], "[(Fact) 0 gap]");
}

#[test]
fn comparisons_rule_each_other_out() {
    check(&["(x > 10)", "(x == 10)"], "[(x > 10) 0 [(x == 10) 1 gap]]");
    check(&["(x > 10)", "(x == 10)", "(10 > x)"], "[(x > 10) 0 [(x == 10) 1 2]]");
    check(&["(x > 10)", "(x > 5)"], "[(x > 10) 01 [(x > 5) 1 gap]]");
    check(&["(x > y)", "(x == y)", "(y > x)"], "[(x > y) 0 [(x == y) 1 2]]");
    check(&["(f > 1f)", "(f < 2f)"], "[(f > 1f) [(f < 2f) 01 0] 1]");
    check(&["(x > 1) (x < 1)"], "gap");
    are_opposites("(p > 1)", "(p < 2)");
    are_opposites("(x > 0 && y > 0)", "(y <= 0 || x <= 0)");
    are_opposites("(flag == true)", "(!flag)");
}

#[test]
fn calls_and_arithmetic_are_values() {
    are_opposites("(twice(x) > y + 1)", "(twice(x) <= y + 1)");
    check(
        &["(twice(x) > 1)", "(twice(y) <= 1)"],
        "[(twice(x) > 1) [(twice(y) <= 1) 01 0] [(twice(y) <= 1) 1 gap]]",
    );
    check(
        &[r#"(s.equals("a"))"#, r#"(s.equals("b"))"#],
        r#"[(s.equals("a")) 0 [(s.equals("b")) 1 gap]]"#,
    );
}

#[test]
fn an_enum_is_one_of_its_constants_unless_a_test_expects_null() {
    let [calm, sad, glad] = ["(mood == Calm)", "(mood == Sad)", "(mood == Glad)"];
    check(&[calm, sad], "[(mood == Calm) 0 [(mood == Sad) 1 gap]]");
    check(&[calm, sad, glad], "[(mood == Calm) 0 [(mood == Sad) 1 2]]");
    check(
        &[calm, sad, glad, "(mood == null)"],
        "[(mood == Calm) 0 [(mood == Sad) 1 [(mood == Glad) 2 3]]]",
    );
}

#[test]
fn patterns_speak_of_some_fact() {
    are_opposites("(Fact n > 1)", "!(Fact n > 1)");
    check(&["(Sub n > 5)", "!(Fact n > 1)"], "[(Sub n > 5) 0 [!(Fact n > 1) 1 gap]]");
    check(
        &["(Fact n == 1)", "(Fact n == 2)"],
        "[(Fact n == 1) [(Fact n == 2) 01 0] [(Fact n == 2) 1 gap]]",
    );
    check(&["(Fact)", "!(Sub)"], "[(Fact) [!(Sub) 01 0] 1]");
    check(
        &["!(Fact)", "(Fact b == true)", "(Fact b == false)"],
        "[!(Fact) 0 [(Fact b == true) [(Fact b == false) 12 1] 2]]",
    );
}

#[test]
fn a_shared_clause_is_one_test() {
    check(&["(Fact n :: v) (x > 1)", "(x <= 1) (Fact)"], "[(Fact n :: v) [(x > 1) 0 1] gap]");
    let joined = "(Fact n :: v) (Other n == v)";
    check(&[joined, "(Fact n :: w) (Other n == w)"], &format!("[{joined} 01 gap]"));
}

#[test]
fn clauses_that_share_a_binding_are_one_test() {
    let [high, low] = ["(Fact n :: v) (v > 1)", "(Fact n :: v) (v <= 1)"];
    check(&[high, low], &format!("[{high} [{low} 01 0] [{low} 1 gap]]"));
    check(&["(Fact n :: v) (flag) (v > 1)"], &format!("[{high} [(flag) 0 gap] gap]"));
    are_opposites(high, "!(Fact n > 1)");
    let [with, without] = ["(Fact n :: v) (Other n == v)", "(Fact n :: v) !(Other n == v)"];
    check(&[with, without], &format!("[{with} [{without} 01 0] [{without} 1 gap]]"));
}

#[test]
fn draws_and_cooldowns_are_each_their_own() {
    let coin = "(Math.random() < 0.5)";
    check(&[coin, coin], &format!("[{coin} [{coin} 01 0] [{coin} 1 gap]]"));
    let (cooling, over) = ("{ cooldown 5 seconds; }", "cooldown 5 seconds is over");
    check(&[cooling, cooling], &format!("[{over} [{over} 01 0] [{over} 1 gap]]"));
}

#[test]
fn the_outranked_are_fallbacks() {
    let high = "{ precondition { (x > 10) } specificity 2; }";
    let middle = "{ precondition { (flag) } specificity 1; }";
    check(&[high, middle, "{ }"], "[(x > 10) 0>2?1 [(flag) 1>2 2]]");
}

#[test]
fn an_overlap_says_whether_it_is_weighed() {
    let outcome = |second| decision(&["{ }", second]).leaves()[0].outcome;
    assert_eq!(outcome("{ }"), Outcome::Overlap { is_weighted: false });
    assert_eq!(outcome("{ prefer 2; }"), Outcome::Overlap { is_weighted: true });
}

#[test]
fn entities_that_choose_alike_share_a_tree() {
    let (program, sources) =
        compiled(&["wme Fact { } seq g() { precondition { (Fact) } } seq plain() { }
        interaction meet(Character a, Character b) { initiator a; responder b; }
        behaving_entity A { } behaving_entity B { } behaving_entity C { seq g() { } }"]);
    let all = decisions(&program, &sources);
    let entities: Vec<_> = all.iter().map(|it| it.entities.join(" ")).collect();
    assert_eq!(entities, ["A B", "C"]);
    assert_eq!(
        all[0].to_text(&program),
        "g() in A, B\n  #1 0.abl:1\n  (Fact)?\n    yes: #1\n    no: GAP, the goal fails\n"
    );
    let Tree::Test(test) = &all[0].tree else { panic!("{all:?}") };
    assert_eq!(quote(&sources, test.span), "(Fact)");
}

#[test]
fn a_tree_that_would_be_huge_is_cut() {
    for count in [30, 1000] {
        let patterns: Vec<_> = (0..count).map(|it| format!("(Fact n == {it})")).collect();
        let decision = decision(&Vec::from_iter(patterns.iter().map(String::as_str)));
        assert!(decision.is_cut && show(&decision.tree).matches('[').count() <= 100);
        let has_gap = decision.leaves().iter().any(|it| it.outcome == Outcome::Gap);
        assert_eq!(has_gap, count == 30);
    }
    let cases: Vec<_> = (0..60).map(|it| format!("(x == {it})")).collect();
    let decision = decision(&Vec::from_iter(cases.iter().map(String::as_str)));
    assert_eq!((decision.is_cut, decision.leaves().len()), (false, 61));
}

#[test]
fn each_tree_of_the_examples_shows_some_choices() {
    let all = examples().into_iter().flat_map(|(it, _)| decisions(&program_of(&it), &it));
    let all: Vec<_> = all.collect();
    assert!(all.len() > 5);
    for it in all {
        assert!(!it.is_cut || it.behaviors.len() > 7, "{}", it.goal);
        assert!(it.leaves().iter().any(|it| it.outcome != Outcome::Gap), "{}", it.goal);
    }
}

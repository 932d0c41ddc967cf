//! Deep nesting and long chains give one error, and never overflow the stack.

use enabl_syntax::{MAX_DEPTH, SyntaxKind, SyntaxNode};

use crate::support::{parse, valid};

/// Each shape is a prefix, what opens a level, the core, what closes a level, and a suffix.
pub(crate) const SHAPES: &[[&str; 5]] = &[
    ["mental_act { x = ", "(", "1", ")", "; }"],
    ["mental_act { x = ", "f(", "1", ")", "; }"],
    ["mental_act { x = ", "new A(", "1", ")", "; }"],
    ["mental_act { x = ", "a[", "1", "]", "; }"],
    ["mental_act { x = ", "new int[", "1", "]", "; }"],
    ["mental_act { x = ", "- ", "1", "", "; }"],
    ["mental_act { x = ", "!", "a", "", "; }"],
    ["mental_act { x = ", "(A) ", "a", "", "; }"],
    ["mental_act { x = ", "a ? b : ", "c", "", "; }"],
    ["mental_act { x = ", "a = ", "1", "", "; }"],
    ["mental_act { x = ", "", "1", "+1", "; }"],
    ["mental_act { x = ", "(", "1", "+1+1)", "; }"],
    ["mental_act { ", "", "a", ".b()", "; }"],
    ["mental_act { ", "", "a", ".b", "++; }"],
    ["mental_act { ", "", "a", "[0]", "++; }"],
    ["mental_act { ", "{", "", "}", " }"],
    ["mental_act { ", "if (a) b(); else ", ";", "", " }"],
    ["mental_act { ", "switch (a) { case 1: ", "", "}", " }"],
    ["mental_act { ", "a: ", ";", "", " }"],
    ["mental_act { ", "List<", "A", ">", " x; }"],
    ["mental_act { x = (", "List<", "A", ">", ") y; }"],
    ["", "List<", "A", ">", " x;"],
    ["int[] x = ", "{", "1", "}", ";"],
    ["precondition { ", "(", "1", ")", " }"],
    ["", "parallel {", "wait;", "}", ""],
    ["", "if { (A) } wait; else ", "wait;", "", ""],
    ["", "add_step after 1 in b ", "wait;", "", ""],
];

pub(crate) fn program([before, open, core, close, after]: [&str; 5], levels: usize) -> String {
    let (open, close) = (open.repeat(levels), close.repeat(levels));
    format!(
        "behaving_entity E {{ sequential behavior deep() {{\n\
         {before}{open}{core}{close}{after}\n\
         }} sequential behavior next() {{ wait; }} }}"
    )
}

fn height(node: &SyntaxNode) -> usize {
    1 + node.children().map(|child| height(&child)).max().unwrap_or(0)
}

pub(crate) fn on_a_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[track_caller]
fn assert_too_deep(text: &str) {
    let parse = parse(text);
    let [error] = parse.errors() else { panic!("{:?} in {}", parse.errors(), &text[..100]) };
    assert_eq!(error.message, "this is nested more than 1000 levels deep");
    assert_eq!(text[..error.range.start().into()].matches('\n').count(), 1);
    assert!(height(&parse.syntax()) <= MAX_DEPTH);
    let behaviors = parse.syntax().descendants().filter(|n| n.kind() == SyntaxKind::Behavior);
    assert_eq!(behaviors.count(), 2);
}

#[test]
fn three_hundred_levels_are_fine() {
    on_a_small_stack(|| {
        for &shape in SHAPES {
            assert!(height(&valid(&program(shape, 300))) > 300);
        }
    });
}

#[test]
fn ten_thousand_levels_are_one_error() {
    on_a_small_stack(|| SHAPES.iter().for_each(|&shape| assert_too_deep(&program(shape, 10_000))));
}

#[test]
fn brackets_that_never_close_are_one_error() {
    on_a_small_stack(|| {
        for open in ["(", "{", "a["] {
            assert_too_deep(&program(["mental_act { ", open, "", "", " }"], 10_000));
        }
    });
}

#[test]
fn a_million_levels_are_one_error() {
    on_a_small_stack(|| assert_too_deep(&program(SHAPES[0], 1_000_000)));
}

#[test]
fn the_limit_is_exact() {
    on_a_small_stack(|| {
        for shape in [SHAPES[0], ["mental_act { x = ", "", "1", "+1", "; }"]] {
            let room = MAX_DEPTH - height(&valid(&program(shape, 10))) + 10;
            assert_eq!(height(&valid(&program(shape, room))), MAX_DEPTH);
            assert_too_deep(&program(shape, room + 1));
        }
    });
}

#[test]
fn long_lists_and_tokens_are_not_deep() {
    on_a_small_stack(|| {
        assert!(height(&valid(&program(["", "wait;", "", "", ""], 10_000))) < 10);
        assert!(height(&valid(&program(["act f(", "1, ", "1", "", ");"], 10_000))) < 10);
        assert!(height(&valid(&program(["int ", "aé", "", "", ";"], 500_000))) < 10);
    });
}

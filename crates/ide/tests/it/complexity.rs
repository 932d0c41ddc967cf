//! Counts of what was written, and of the points where it interacts.

use enabl_ide::analysis::{Complexity, Crossing, Interactions, complexity};

use crate::support::{compiled, examples, program_of};

fn measure(texts: &[&str]) -> Complexity {
    let (program, sources) = compiled(texts);
    complexity(&program, &sources)
}

fn within(members: &str) -> Interactions {
    measure(&[&format!("behaving_entity A {{ {members} }}")]).modules[0].within
}

#[test]
fn what_is_shared_or_made_up_counts_as_written() {
    let found = measure(&["int x;
        seq g() {
            precondition { (x > 0) } cooldown 1 seconds;
            wait 1 seconds;
            repeat 2 times with (timeout 1 seconds) wait until { (x > 1) };
        }
        seq h() { cooldown 1 seconds; if { (x > 2) } subgoal g(); }
        behaving_entity A { } behaving_entity B { }"]);
    let [row] = &found.modules[..] else { panic!("{found:?}") };
    assert_eq!((row.behaviors, row.steps, row.conditions, row.within.total()), (2, 5, 3, 1));
}

#[test]
fn each_kind_of_point_is_counted_once_for_a_pair() {
    let none = Interactions::default();
    assert_eq!(
        within("seq a() { subgoal b(); subgoal b(); subgoal a(); } seq b() { } seq b() { }"),
        Interactions { pursuits: 2, ..none }
    );
    assert_eq!(
        within(
            "wme F { } wme Sub extends F { } seq a() { precondition { (F) } mental_act { add(new Sub()); } }
            seq b() { precondition { (F) } } seq c() { precondition { (Sub) } mental_act { add(new F()); } }"
        ),
        Interactions { facts: 4, ..none }
    );
    assert_eq!(
        within(
            "int x; int y; int get() { return x; } seq a() { mental_act { x = y; } }
            seq b() { wait until { (get() > 0) }; } seq c() { mental_act { y = x; } }"
        ),
        Interactions { variables: 1, ..none }
    );
    assert_eq!(within(&"seq a() { uses hands; }".repeat(4)), Interactions { resources: 6, ..none });
    assert_eq!(
        within(
            "register act nod(); conflict a nod; seq a() { } seq a() { } seq b() { act nod(); }"
        ),
        Interactions { conflicts: 2, ..none }
    );
    assert_eq!(
        within("register act nod(); before nod { } seq a() { act nod(); act nod(); }"),
        Interactions { wrap_ons: 1, ..none }
    );
}

#[test]
fn points_between_modules_are_listed() {
    let found = measure(&[
        "module bell; wme Request { } setter void ask() { add(new Request()); }
        setter seq ring() { uses hands; wait until { (Request) }; } seq rest() { uses hands; }",
        "use bell; behaving_entity A { seq a() { uses hands; mental_act { bell.ask(); } subgoal bell.ring(); } }",
    ]);
    let points = Interactions { pursuits: 1, facts: 1, resources: 2, ..Interactions::default() };
    assert_eq!(found.crossings, [Crossing { modules: [0, 1], points }]);
    let rows = found.modules.iter().map(|it| (it.module.as_deref(), it.within.total(), it.across));
    assert_eq!(Vec::from_iter(rows), [(None, 0, points), (Some("bell"), 1, points)]);
}

#[test]
fn the_rows_of_each_example_add_up_to_its_crossings() {
    for (sources, _) in examples() {
        let Complexity { modules, crossings } = complexity(&program_of(&sources), &sources);
        assert!(modules[0].is_own && modules[0].within.total() > 0);
        let across: usize = modules.iter().map(|it| it.across.total()).sum();
        assert_eq!(across, crossings.iter().map(|it| 2 * it.points.total()).sum());
    }
}

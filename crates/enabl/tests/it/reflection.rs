//! Tree nodes that a program holds, among those that it never sees.

use enabl::NoHost;

use crate::support::{Pace, lines, tick, world};

/// It keeps nodes beyond their ends, while others come and go in the room that those would leave.
const KEEPER: &str = r#"behaving_entity A {
    register act go() { duration 1 tick; }
    BehaviorWME kept;
    StepWME sibling;
    sequential behavior outer() { subgoal inner(); act go(); }
    sequential behavior inner() { mental_act { kept = getCurrentBehaviorWME(); } act go(); }
    parallel behavior pair() {
        subgoal churn();
        mental_act { sibling = ((ParallelBehaviorWME) getCurrentBehaviorWME()).getChildren()[0]; }
    }
    sequential behavior churn() { act go(); subgoal rest(); }
    sequential behavior rest() { act go(); }
    sequential behavior tell() {
        mental_act {
            BehaviorWME above = kept.getParent().getParent();
            System.out.println(kept.getSignature() + " in " + above.getSignature() + " " + above.isValid());
            System.out.println(sibling.getParent().getSignature() + " " + sibling.isValid());
        }
    }
    sequential behavior live() { subgoal outer(); subgoal pair(); subgoal churn(); subgoal tell(); }
    sequential behavior watchNext() {
        wait until { (kept != null) };
        SequentialBehaviorWME outer;
        mental_act { outer = (SequentialBehaviorWME) kept.getParent().getParent(); }
        wait until { (outer.getChild() instanceof PrimitiveStepWME) };
        mental_act { System.out.println("moved on"); }
    }
    initial_tree { subgoal live(); subgoal watchNext(); }
}"#;

/// What is printed, and the checksum after each tick.
fn play(source: &str, pace: Pace) -> (Vec<String>, Vec<u64>) {
    let (mut world, mut story, mut checksums) = (world(source), Vec::new(), Vec::new());
    for _ in 0..8 {
        let events = tick(&mut world, pace, &mut NoHost);
        story.extend(lines(&world, &events).into_iter().filter(|it| !it.contains("go()")));
        checksums.push(world.checksum());
    }
    (story, checksums)
}

#[test]
fn a_node_that_is_held_outlives_its_end_with_all_above_it() {
    assert!(!world(KEEPER).program().analysis().exposes_all_nodes);
    let (story, _) = play(KEEPER, Pace::Ticks);
    assert_eq!(story, ["1 A moved on", "6 A inner() in outer() false", "6 A pair() false"]);
}

#[test]
fn it_makes_no_difference_which_nodes_are_freed_at_once() {
    let exposing =
        KEEPER.replace("StepWME sibling;", "StepWME sibling; void end() { sibling.fail(); }");
    assert!(world(&exposing).program().analysis().exposes_all_nodes);
    let expected = play(&exposing, Pace::Ticks);
    for pace in [Pace::Ticks, Pace::Cycles, Pace::Reloading, Pace::Forking] {
        assert_eq!(play(KEEPER, pace), expected, "{pace:?}");
    }
}

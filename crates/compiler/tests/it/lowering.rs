//! What accepted programs compile to. The runtime's tests cover what that code then does.

use enabl_program::{
    Constant, FieldAction, Modifiers, Native, Op, Operand, Place, Program, StepKind, real_word,
};

use crate::{JAVA, MARKET, mental_act, program};

/// The instructions of the program's first piece of code.
fn ops(text: &str) -> Vec<Op> {
    program(&[text]).code.values().next().unwrap().ops.clone()
}

/// The word that a constant expression folds to.
fn folded(ty: &str, value: &str) -> u64 {
    let program = program(&[&format!("behaving_entity A {{ {ty} x = {value}; }}")]);
    match program.code.values().next().unwrap().ops[..] {
        [Op::Int { value, .. }, Op::Return { .. }] => value as u64,
        [Op::Number { number, .. }, Op::Return { .. }] => program.numbers[number],
        ref ops => panic!("{value} is not folded: {ops:?}"),
    }
}

#[test]
fn constants_fold_as_in_java() {
    assert_eq!(folded("int", "Integer.MAX_VALUE + 1"), i32::MIN as u64);
    assert_eq!(folded("int", "-2147483648 / -1"), i32::MIN as u64);
    assert_eq!(folded("int", "-8 >>> 60"), 15);
    assert_eq!(folded("long", "1 << 33L"), 2);
    assert_eq!(folded("byte", "(byte) 200.7"), -56_i64 as u64);
    assert_eq!(folded("char", "'a' + 1"), 98);
    assert_eq!(folded("double", "0.1f + 0.2f"), real_word((0.1_f32 + 0.2).into()));
    assert_eq!(folded("double", "true ? 1 : 2.0"), real_word(1.0));
    assert_eq!(folded("boolean", "\"a\" + 1 + 'b' == \"a1b\" && !(0.0 / 0 >= 0)"), 1);
}

#[test]
fn locals_are_used_in_place() {
    assert_eq!(
        ops("int f(int a, int b) { a += b * b; return a; } behaving_entity A {}"),
        [
            Op::MulInt { dst: 2, a: 1, b: 1 },
            Op::AddInt { dst: 0, a: 0, b: 2 },
            Op::Return { src: 0 }
        ],
    );
}

#[test]
fn an_operand_is_copied_if_a_later_one_assigns() {
    assert_eq!(
        ops("int f(int a) { return a + (a = 5); } behaving_entity A {}")[..2],
        [Op::Move { dst: 1, src: 0 }, Op::Int { dst: 0, value: 5 }],
    );
}

#[test]
fn clock_comparisons_set_timers() {
    let timer = |test: &str| {
        let test = test.replace("now", "System.currentTimeMillis()");
        let ops = ops(&format!("boolean f(double t) {{ return {test}; }} behaving_entity A {{}}"));
        let timer = ops.iter().find_map(|op| match *op {
            Op::WakeWhen { rising, level } => Some((rising, level)),
            _ => None,
        });
        assert_eq!(ops.iter().any(|op| matches!(op, Op::Now { .. })), timer.is_none());
        timer
    };
    // Register 0 holds `t`, and register 1 the side with the clock.
    assert_eq!(timer("now - 5 > t"), Some((1, 0)));
    assert_eq!(timer("t <= now"), Some((1, 0)));
    assert_eq!(timer("t - now < t"), Some((0, 1)));
    assert_eq!(timer("now * 2 > t"), None);
    assert_eq!(timer("now - now > t"), None);
}

#[test]
fn overloads_go_by_phase() {
    let natives = |java: &str| -> Vec<Native> {
        let natives = ops(&mental_act(java)).into_iter().filter_map(|op| match op {
            Op::Native { native, .. } => Some(native),
            _ => None,
        });
        natives.collect()
    };
    assert_eq!(natives("List l; l.remove('a'); l.remove(2L);"), [Native::RemoveAt, Native::Remove]);
    assert_eq!(
        natives("Math.round(1); Math.round(1.0);"),
        [Native::RoundFloat, Native::RoundDouble]
    );
    assert_eq!(natives("new Stack(); new Vector();"), [Native::NewStack, Native::NewList]);
    assert_eq!(natives("new Random(System.nanoTime());"), [Native::NewRandom]);
}

#[test]
fn patterns_prefer_plain_operands() {
    let program = program(&["wme W { long n; Character who; }
        behaving_entity A {
            int limit;
            sequential behavior b(short k) {
                precondition { (W n == 1 + 1 n == k n == limit who == self who == A n == k + 1) }
            }
        }"]);
    let operand = |test: &enabl_program::FieldTest| match test.action {
        FieldAction::Compare { operand, promote: None, .. } => operand,
        action => panic!("{action:?}"),
    };
    let operands: Vec<_> =
        program.patterns.values().flat_map(|it| &it.tests).map(operand).collect();
    assert!(matches!(
        operands[..],
        [
            Operand::Constant(Constant::Word(2)),
            Operand::Register(0),
            Operand::Place(Place::Variable(0)),
            Operand::SelfCharacter,
            Operand::NamedCharacter(_),
            Operand::Code(_),
        ]
    ));
}

#[test]
fn the_last_binding_of_a_name_is_committed() {
    let program = program(&["wme W { int n; }
        behaving_entity A {
            sequential behavior b(int given) {
                precondition { (W n :: late) (W n :: fresh) !(W n :: gone) (W n :: late) }
                int late;
            }
        }"]);
    let behavior = program.behaviors.values().last().unwrap();
    let names: Vec<_> = behavior.variables.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["given", "late", "fresh"]);
    let commits = &program.conditions[behavior.precondition.unwrap()].commits;
    assert_eq!(commits, &[(2, Place::Local(2)), (3, Place::Local(1))]);
    assert_eq!(behavior.init, None);
}

#[test]
fn goals_list_their_candidates_by_specificity() {
    let program = program(&[
        "package std.talk; sequential behavior greet(WME w) as any {}",
        "wme Guest {}
        behaving_entity A {
            joint_goal_success_negotiation team_needed_for_success;
            sequential behavior greet(Guest g) as warm { specificity 2; }
            joint sequential behavior dance() { teammembers A; }
            initial_tree {
                subgoal greet(new Guest()); subgoal talk.greet(new Guest()); joint subgoal dance();
            }
        }",
    ]);
    let root = program.entities.values().last().unwrap().root;
    let step = |at: usize| &program.steps[program.behaviors[root].steps[at]];
    let candidates = |at| -> Vec<&str> {
        let StepKind::Goal { goal, .. } = step(at).kind else { panic!("not a goal") };
        program.goals[goal]
            .candidates
            .iter()
            .map(|&it| program.behaviors[it].name.as_str())
            .collect()
    };
    assert_eq!(candidates(0), ["A.greet(Guest):warm", "std.talk.A.greet(WME):any"]);
    assert_eq!(candidates(1), ["std.talk.A.greet(WME):any"]);
    assert_eq!(step(2).modifiers, Modifiers::TEAM_NEEDED);
}

#[test]
fn an_invariant_runs_as_its_entity_or_as_the_world() {
    let program = program(&["int coins; invariant sane { (coins >= 0) }
        behaving_entity A { int n; invariant sane { (n <= coins) } }
        scene one { invariant rich { (coins > 1) } }
        scene two { invariant rich { (coins > 2) } }"]);
    let found = program.invariants.values().map(|it| {
        let scene = it.scene.map(|scene| program.scenes[scene].name.as_str());
        (it.name.as_str(), program.entities[it.entity].name.as_str(), scene)
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            ("sane", "A", None),
            ("sane", "World", None),
            ("rich", "World", Some("one")),
            ("rich", "World", Some("two"))
        ]
    );
}

#[test]
fn an_entitys_own_stand_in_wins() {
    let program = program(&["register act go(); stand_in act go() {}
        behaving_entity A { stand_in act go() { fail_chance 1; } initial_tree { act go(); } }
        behaving_entity B { initial_tree { act go(); } }"]);
    let can_fail = program.steps.values().map(|step| match step.kind {
        StepKind::Act { stand_in: Some(it), .. } => program.stand_ins[it].fail_chance.is_some(),
        _ => panic!("not an act with a stand-in"),
    });
    assert_eq!(can_fail.collect::<Vec<_>>(), [true, false]);
    assert_eq!(program.acts.len(), 1);
}

#[test]
fn every_construct_compiles_and_can_be_stored() {
    for text in [MARKET, JAVA] {
        let bytes = program(&[text]).to_bytes();
        assert_eq!(Program::from_bytes(&bytes).unwrap().to_bytes(), bytes);
    }
}

#[test]
fn shared_code_may_ask_which_character_runs_it() {
    let text = "register act wave() { narration self == Bob ? \"b\" : \"a\"; }
        sequential behavior greet() { precondition { (self != Bob || self instanceof Bob) } }
        behaving_entity Ann {} behaving_entity Bob {}";
    assert_eq!(crate::codes(text), [""; 0]);
}

#[test]
fn a_repeated_wme_may_group_its_fields_differently() {
    let text = "behaving_entity Ann { wme Spot { int x, y; } }
        behaving_entity Bob { wme Spot { int x; int y; } }";
    assert_eq!(crate::codes(text), [""; 0]);
}

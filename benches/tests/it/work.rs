//! Speed is guarded by counts of steps, tests and WMEs looked at. A change that lowers a count
//! lowers it here too.

use std::{fs, path::Path, time::Duration};

use enabl::{Account, EventKind, NoHost, Status, World};
use enabl_benches::{
    example,
    guards::{Batches, Crowd, EnablCrowd, Engine, SMALL},
    scaling::{Clutter, Shop},
};
use enabl_lab::{Edition, Options, Replay, Take};

pub(crate) const CLUTTERS: [Clutter; 3] =
    [Clutter::IdleCharacters, Clutter::Facts, Clutter::Daemons];

fn start_counting(world: &mut World) {
    world.meter(Some(|| Duration::ZERO));
}

/// Steps, tests and WMEs.
fn work(world: &World) -> [u64; 3] {
    world.costs().fold([0; 3], |[steps, tests, facts], (account, cost)| match account {
        Account::Step(_) => [steps + cost.runs, tests, facts + cost.facts],
        Account::Condition(_) => [steps, tests + cost.runs, facts + cost.facts],
    })
}

#[test]
fn guards_go_by_habit_and_come_to_the_state_of_those_who_do_not() {
    for &case in &SMALL[..2] {
        let mut habitual = EnablCrowd::new(case, enabl::Crowd::new).unwrap();
        let mut plain = EnablCrowd::new(case, Batches::on(1)).unwrap();
        habitual.run(case).and(plain.run(case)).unwrap();
        assert_eq!(habitual.engine.turns().in_full, 0);
        assert_eq!(habitual.engine.world().checksum(), plain.engine.world().checksum());
    }
}

#[test]
fn clutter_adds_no_work() {
    for clutter in CLUTTERS {
        let [few, many] = [500, 2000].map(|count| {
            let mut shop = Shop::new(clutter, count).unwrap();
            start_counting(&mut shop.world);
            shop.serve(500).unwrap();
            work(&shop.world)
        });
        assert!(few[0] >= 500, "{clutter:?} did {few:?}");
        assert_eq!(few, many, "{clutter:?}");
    }
}

#[test]
fn the_guards_take_this_much_work() {
    let counts = [SMALL[0], SMALL[1]].map(|case| {
        let mut crowd = EnablCrowd::new(case, Batches::on(1)).unwrap();
        start_counting(crowd.engine.world());
        crowd.run(case).unwrap();
        work(crowd.engine.world())
    });
    assert_eq!(counts, [[28_465, 47_561, 47_561], [484_433, 999_830, 999_830]]);
}

#[test]
fn the_programs_that_match_take_this_much_work() {
    let counts = ["join", "daemons", "churn"].map(|name| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("programs/{name}.abl"));
        let mut world = World::new(enabl::compile(&fs::read_to_string(path).unwrap()).unwrap(), 0);
        start_counting(&mut world);
        while world.status() == Status::Running {
            world.tick(&mut NoHost);
        }
        work(&world)
    });
    assert_eq!(
        counts,
        [[120_004, 80_000, 191_235], [12_766, 11_760, 3_760], [60_893, 61_065, 28_082]]
    );
}

#[test]
fn a_shout_on_the_market_square_takes_this_much_work() {
    let project = example("lost-interpreter").unwrap();
    let path = project.takes().unwrap().into_iter().find(|it| it.ends_with("shout.take")).unwrap();
    let take = Take::load(&Edition::of(&project).unwrap(), Take::read(&path).unwrap()).unwrap();
    let mut replay = Replay::start(&take, &Options::default()).unwrap();
    start_counting(replay.world_mut());
    while replay.advance().is_none() {}
    assert_eq!(work(replay.world()), [5771, 5572, 38_384]);
}

#[test]
fn a_wait_sleeps_through_changes_that_its_pattern_turns_down() {
    let source = "wme Near { int metres; boolean hidden; }
        behaving_entity A {
            int range = 3;
            initial_tree { with (success_test { (Near metres < range hidden == false) }) wait; }
        }";
    let mut world = World::new(enabl::compile(source).unwrap(), 0);
    let (who, near) = (world.character("A").unwrap(), world.fact_type("Near").unwrap());
    let metres = world.field(near, "metres").unwrap();
    world.tick(&mut NoHost);
    start_counting(&mut world);
    let hidden = world.add_fact(who, near, &[1.into(), true.into()]).unwrap();
    let far = world.add_fact(who, near, &[50.into(), false.into()]).unwrap();
    for distance in (3..50).rev() {
        world.set(far, metres, distance).and(world.set(hidden, metres, distance % 4)).unwrap();
        world.tick(&mut NoHost);
    }
    assert_eq!((work(&world), world.status()), ([0, 0, 0], Status::Waiting));
    world.set(far, metres, 2).unwrap();
    world.tick(&mut NoHost);
    assert_eq!((work(&world), world.status()), ([0, 1, 2], Status::Finished));
}

#[test]
fn a_tree_with_many_waits_is_reviewed_once_in_each_patience() {
    let hang_is_told_at = |daemons: u32| {
        let source = format!(
            "wme Bell {{ }}
            behaving_entity A {{
                register act wave();
                parallel behavior listen(int count) {{
                    precondition {{ (count > 1) }}
                    subgoal listen(count / 2);
                    subgoal listen(count - count / 2);
                }}
                sequential behavior listen(int count) {{
                    precondition {{ (count == 1) }}
                    with (success_test {{ (Bell) }}) wait;
                }}
                sequential behavior greet() {{ act wave(); with (success_test {{ (Bell) }}) wait; }}
                initial_tree {{ subgoal listen({daemons}); subgoal greet(); }}
            }}"
        );
        let mut world = World::new(enabl::compile(&source).unwrap(), 0);
        (0..1000).for_each(|_| world.tick(&mut NoHost));
        let alerts = world.drain_events().filter(|it| matches!(it.kind, EventKind::Alert(_)));
        Vec::from_iter(alerts.map(|it| it.tick))
    };
    // The wave takes a tick, and the patience is 300.
    assert_eq!((hang_is_told_at(255), hang_is_told_at(256)), (vec![301], vec![600]));
}

#[test]
fn a_daemon_that_hangs_among_idle_ones_is_found_on_time() {
    let source = "wme Bell { int number; }
        behaving_entity A {
            register act wave();
            parallel behavior listen(int first, int count) {
                precondition { (count > 1) }
                subgoal listen(first, count / 2);
                subgoal listen(first + count / 2, count - count / 2);
            }
            sequential behavior listen(int first, int count) {
                precondition { (count == 1) }
                with (persistent) subgoal answer(first);
            }
            sequential behavior answer(int own) {
                with (success_test { (Bell number == own) }) wait;
                act wave();
                with (success_test { (Bell number < 0) }) wait;
            }
            initial_tree { subgoal listen(0, 1000); }
        }";
    let mut world = World::new(enabl::compile(source).unwrap(), 0);
    let (who, bell) = (world.character("A").unwrap(), world.fact_type("Bell").unwrap());
    for tick in 0..1500 {
        if tick % 400 == 0 && tick > 0 {
            world.add_fact(who, bell, &[(tick / 2).into()]).unwrap();
        }
        world.tick(&mut NoHost);
    }
    let alerts = world.drain_events().filter(|it| matches!(it.kind, EventKind::Alert(_)));
    assert_eq!(Vec::from_iter(alerts.map(|it| it.tick)), [701, 1101]);
}

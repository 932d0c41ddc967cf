//! A steady tick allocates nothing. `docs/performance.md` lists what is not steady.

use enabl::{Cast, EventKind, NoHost, Outcome, Setup, World};
use enabl_benches::{
    guards::{Batches, Crowd, EnablCrowd, SMALL},
    scaling::Shop,
    town, village,
};

use crate::work::CLUTTERS;

fn allocations(run: impl FnOnce()) -> u64 {
    allocation_counter::measure(run).count_total
}

/// Runs ticks. For each it gives the allocations, and how many of its events are of a kind.
fn ticks(world: &mut World, count: usize, is_of_kind: fn(&EventKind) -> bool) -> Vec<(u64, usize)> {
    let tick = |_| {
        let mut events = 0;
        let allocations = allocations(|| {
            world.tick(&mut NoHost);
            for event in world.drain_events() {
                assert!(!matches!(event.kind, EventKind::Error(_)), "{event:?}");
                events += usize::from(is_of_kind(&event.kind));
            }
        });
        (allocations, events)
    };
    (0..count).map(tick).collect()
}

fn totals(ticks: &[(u64, usize)]) -> (u64, usize) {
    (ticks.iter().map(|it| it.0).sum(), ticks.iter().map(|it| it.1).sum())
}

fn is_start(event: &EventKind) -> bool {
    matches!(event, EventKind::ActStarted(_))
}

#[test]
fn guards_in_a_steady_state_allocate_nothing() {
    for &case in &SMALL[..2] {
        let mut crowd = EnablCrowd::new(case, Batches::on(1)).unwrap();
        assert!(allocations(|| crowd.run(case).unwrap()) > 0, "warming up is counted");
        let later = case.ticks..case.ticks + 1000;
        assert_eq!(allocations(|| later.for_each(|tick| crowd.tick(tick).unwrap())), 0);
    }
}

#[test]
fn guards_who_go_by_habit_allocate_only_to_learn() {
    for &case in &SMALL[..2] {
        let mut crowd = EnablCrowd::new(case, enabl::Crowd::new).unwrap();
        crowd.run(case).unwrap();
        let steady = (case.ticks..case.ticks + 1000).filter_map(|tick| {
            let lessons = crowd.engine.turns().lessons;
            let count = allocations(|| crowd.tick(tick).unwrap());
            (crowd.engine.turns().lessons == lessons).then_some(count)
        });
        let counts = Vec::from_iter(steady);
        assert!(counts.len() > 800, "only {} ticks had no lesson", counts.len());
        assert_eq!(counts.iter().sum::<u64>(), 0);
    }
}

#[test]
fn looking_up_and_waking_allocate_nothing() {
    for clutter in CLUTTERS {
        let mut shop = Shop::new(clutter, 500).unwrap();
        assert_eq!(allocations(|| shop.serve(1000).unwrap()), 0, "{clutter:?}");
    }
}

#[test]
fn subgoals_and_function_calls_allocate_nothing() {
    let source = "behaving_entity A {
        register act hop();
        int hops = 0;
        int next(int number) { return number + 1; }
        sequential behavior count() { mental_act { hops = next(hops); } }
        initial_tree { with (persistent) { subgoal count(); act hop(); } }
    }";
    let mut world = World::new(enabl::compile(source).unwrap(), 0);
    world.claim_act("hop").unwrap();
    let mut hop = || {
        world.tick(&mut NoHost);
        let started = world.drain_events().find_map(|event| match event.kind {
            EventKind::ActStarted(call) => Some(call.handle),
            _ => None,
        });
        world.end_act(started.unwrap(), Outcome::Succeeded).unwrap();
    };
    (0..10).for_each(|_| hop());
    assert_eq!(allocations(|| (0..1000).for_each(|_| hop())), 0);
}

#[test]
fn timers_stand_ins_sleep_conflicts_and_claims_allocate_nothing() {
    let source = "resource hands;
        register act sweep(int ticks) { duration ticks ticks; }
        register act wave() { duration 2 ticks; }
        behaving_entity Porter(int pace) {
            conflict sweep wave;
            int swept = 0;
            sequential behavior work() {
                uses hands;
                with (timeout 6 ticks, ignore_failure) act sweep(pace);
                mental_act { swept = (swept + 1) % 3; }
            }
            sequential behavior greet() { precondition { (swept == 2) } cooldown 9 ticks; act wave(); }
            initial_tree {
                with (persistent) sequential { subgoal work(); wait 3 ticks; }
                with (persistent, priority 1) subgoal greet();
            }
        }";
    for cast_budget in [None, 400.try_into().ok()] {
        let mut setup = Setup { cast: Cast::Nobody, ..Setup::default() };
        setup.settings.cast_budget = cast_budget;
        let mut world = World::start(enabl::compile(source).unwrap(), &setup, &mut NoHost).unwrap();
        for number in 0..300 {
            let pace = [(1 + number % 8).into()];
            world.spawn(&format!("porter{number}"), "Porter", &pace, &mut NoHost).unwrap();
        }
        let mut aborts = |ticks| {
            let tick = |_| {
                world.tick(&mut NoHost);
                world
                    .drain_events()
                    .filter(|it| matches!(it.kind, EventKind::ActAborted(_)))
                    .count()
            };
            (0..ticks).map(tick).sum::<usize>()
        };
        aborts(3000);
        assert_eq!(allocations(|| assert!(aborts(1000) > 1000)), 0, "{cast_budget:?}");
    }
}

#[test]
fn volition_new_facts_lists_and_the_collector_allocate_nothing() {
    let source = r#"register act greet(int guest, int table) { duration 2 ticks; }
        wme Guest { int number; String mood; }
        wme Welcomed { int number; }
        behaving_entity Host {
            int next = 0;
            sequential behavior welcome(int guest, int table, int round) {
                setup { add(new Welcomed(guest)); }
                act greet(guest, table);
                spawngoal forget(guest, table, round);
            }
            sequential behavior forget(int guest, int table, int round) {
                mental_act {
                    for (Welcomed it : lookupWME("Welcomed")) if (it.number == guest) remove(it);
                    for (Guest it : lookupWME("Guest")) if (it.number == guest) remove(it);
                }
            }
            trigger cheer { guest = (Guest mood == "sullen") -> (guest mood = "glad") }
            nomination arrival on { (Guest mood != "cross" number :: it) } -> welcome(it, 1, 2);
            nomination sweep every 5 ticks when { (Guest mood == "cross" number :: it) } -> forget(it, 0, 0);
            influence busy on welcome when { (Welcomed) } -> 0.5;
            initial_tree {
                with (persistent) {
                    mental_act { add(new Guest(next, next % 3 == 0 ? "cross" : "sullen")); }
                    mental_act { next = (next + 1) % 30; }
                    wait 1 tick;
                }
            }
        }"#;
    let mut world = World::new(enabl::compile(source).unwrap(), 0);
    ticks(&mut world, 6000, is_start);
    assert_eq!(totals(&ticks(&mut world, 3000, is_start)), (0, 2000));
}

#[test]
fn testing_the_endings_and_recording_allocate_only_for_the_state_hashes() {
    let source = "register act hop() { duration 1 tick; }
        int hops = 0;
        behaving_entity A { initial_tree { with (persistent) { act hop(); mental_act { hops++; } } } }
        scene race { cast Hare = A(); }
        ending lost { (hops < 0) }
        ending won { (hops > 5000) }";
    let setup = Setup { record: true, ..Setup::default() };
    let mut world = World::start(enabl::compile(source).unwrap(), &setup, &mut NoHost).unwrap();
    let (mut lines, mut steady) = (String::with_capacity(1000), Vec::new());
    for _ in 0..2000 {
        lines.clear();
        let count = allocations(|| {
            world.tick(&mut NoHost);
            world.drain_events().for_each(drop);
            world.drain_recording_into(&mut lines);
        });
        assert!(lines.contains("Hare began hop()"), "{lines}");
        steady.extend((world.now() > 1000 && !lines.contains(" state ")).then_some(count));
    }
    assert!(steady.len() > 950, "only {} ticks had no hash", steady.len());
    assert_eq!(steady.iter().sum::<u64>(), 0);
}

#[test]
fn a_query_copies_the_heap_only_to_index_a_large_memory() {
    let source = "wme Coin { int number; }
        behaving_entity A {
            sequential behavior spend() { precondition { (Coin number == 50) } succeed_step; }
            initial_tree { wait; }
        }";
    let program = enabl::compile(source).unwrap();
    let condition = program.behaviors.values().find_map(|it| it.precondition).unwrap();
    let [few, more, many] = [50, 3000, 5000].map(|count| {
        let mut world = World::new(program.clone(), 0);
        let (who, coin) = (world.character("A").unwrap(), world.fact_type("Coin").unwrap());
        (0..count).for_each(|it| _ = world.add_fact(who, coin, &[it.into()]).unwrap());
        let ask = || assert_eq!(world.holds(who, &program, condition).unwrap(), Ok(count > 50));
        allocation_counter::measure(ask).bytes_total
    });
    assert_eq!(few, more);
    assert!(many > 10 * more, "{many} bytes against {more}");
}

#[test]
fn contests_for_resources_allocate_nothing() {
    let source = "resource hands;
        register act sweep() { duration 5 ticks; }
        register act wave() { duration 2 ticks; }
        behaving_entity Porter {
            sequential behavior work() { uses hands; act sweep(); }
            sequential behavior tidy() { uses hands else restart; act sweep(); }
            sequential behavior greet() { uses hands; act wave(); }
            initial_tree {
                with (persistent) subgoal work();
                with (persistent) subgoal tidy();
                with (persistent, priority 1) sequential { wait 7 ticks; subgoal greet(); }
            }
        }";
    let mut world = World::new(enabl::compile(source).unwrap(), 0);
    let is_abort = |it: &EventKind| matches!(it, EventKind::ActAborted(_));
    ticks(&mut world, 2000, is_abort);
    let (allocations, aborts) = totals(&ticks(&mut world, 1000, is_abort));
    assert!(aborts > 50, "only {aborts} acts were displaced");
    assert_eq!(allocations, 0);
}

#[test]
fn walking_and_perceiving_allocate_nothing() {
    let source = r#"
        behaving_entity Walker {
            int meetings = 0;
            initial_tree {
                with (persistent) { act walkTo("east"); act walkTo("west"); }
                with (persistent) {
                    wait until { seen = (Seen distance <= 3 remembered == false) };
                    mental_act { meetings++; }
                    with (timeout 5 seconds, ignore_failure) wait until { !(Seen who == seen.who) };
                }
            }
        }
        scene street {
            floor {
                outline (0, 0) (60, 8);
                region west (0, 0) (8, 8); region middle (20, 0) (40, 8); region east (52, 0) (60, 8);
            }
            prop bench at (30, 0.5) { fixed = true; affords sit from 6; }
            crowd 6 Walker() in middle;
        }"#;
    let mut world = town::on_stage(source).unwrap();
    ticks(&mut world, 60_000, is_start);
    let (seen, who) = (world.fact_type("Seen").unwrap(), world.characters().next().unwrap());
    let (mut steady, mut sights) = (Vec::new(), std::collections::BTreeSet::new());
    for _ in 0..100 {
        // An act finds its route in the tick after its start.
        let some = ticks(&mut world, 50, is_start);
        steady.extend(some.windows(2).filter(|it| totals(it).1 == 0).map(|it| it[1]));
        sights.insert(world.facts(who, seen).unwrap().len());
    }
    assert!(steady.len() > 4500 && sights.len() > 2, "{} ticks, {sights:?} seen", steady.len());
    assert_eq!(totals(&steady).0, 0);
}

#[test]
fn a_mind_allocates_nothing_while_its_emotions_fade() {
    let mut world = village::start(1).unwrap();
    let who = world.characters().next().unwrap();
    let is_news = |_: &EventKind| true;
    ticks(&mut world, 20_000, is_news);
    let mut steady = Vec::new();
    for _ in 0..2000 {
        let before = world.feelings(who);
        let [tick] = ticks(&mut world, 1, is_news)[..] else { unreachable!() };
        steady.extend((tick.1 == 0 && world.feelings(who) != before).then_some(tick));
    }
    assert!(steady.len() > 100, "they faded in only {} ticks", steady.len());
    assert_eq!(totals(&steady).0, 0);
}

//! Directions from a game: refusals, saves, recordings, and characters of other kinds.

use std::{num::NonZeroU32, sync::Arc};

use enabl::{Compliance, Direction, NoHost, Setup, World, WorldError};
use enabl_lab::{Edition, Options, Take, Transcript};

use crate::support::{acts, edition, play, start};

#[test]
fn a_wrong_direction_is_refused_at_once() {
    let mut world = start(&edition("examples/inn"), 0);
    let mara = world.character("Mara").unwrap();
    let mut too_urgent = Direction::new("doze", &[]);
    too_urgent.urgency = 11;
    assert!(matches!(world.direct(mara, &too_urgent), Err(WorldError::OutOfRange { .. })));
    assert!(matches!(
        world.direct(mara, &Direction::new("fly", &[])),
        Err(WorldError::Unknown { .. })
    ));
    assert!(matches!(
        world.direct(mara, &Direction::new("gossip", &[3.into()])),
        Err(WorldError::WrongType { .. })
    ));

    let mut deaf =
        start(&Edition::compile("behaving_entity A { sequential behavior go() { } }").unwrap(), 0);
    let error = deaf.direct(deaf.character("A").unwrap(), &Direction::new("go", &[])).unwrap_err();
    assert_eq!(error.to_string(), "A takes no directions; add `use std.direction;` to its entity");
}

#[test]
fn a_recording_replays_and_a_reload_in_any_tick_changes_nothing() {
    let inn = edition("examples/inn");
    for seed in 0..4 {
        let mut setup = Setup { record: true, ..inn.setup.clone() };
        setup.settings.seed = seed;
        let mut world = World::start(Arc::clone(&inn.program), &setup, &mut NoHost).unwrap();
        let mara = world.character("Mara").unwrap();
        play(&mut world, 50 + 20 * seed);
        let mut direction = Direction::new("gossip", &[world.character("Tobin").unwrap().into()]);
        (direction.urgency, direction.within_ms, direction.reason) =
            (3, NonZeroU32::new(40_000), Some("a \"word\"".to_owned()));
        world.direct(mara, &direction).unwrap();

        let mut reloaded = world.fork();
        for _ in 0..320 {
            reloaded.reload(Arc::clone(&inn.program)).unwrap();
            assert_eq!(acts(&mut world, 1), acts(&mut reloaded, 1));
        }
        assert_eq!(world.directions(mara).unwrap()[0].status, Compliance::Done);
        assert_eq!(world.directions(mara), reloaded.directions(mara));

        world.direct(mara, &Direction::new("doze", &[])).unwrap();
        play(&mut world, 5);
        world.withdraw(mara).unwrap();
        play(&mut world, 5);
        let take = Take::parse(
            &inn,
            &(world.drain_recording() + "expect Mara direction done then Mara direction withdrawn"),
        )
        .unwrap();
        assert_eq!(
            enabl_lab::test(&take, &Options::default(), Transcript::Unchecked).unwrap().failures,
            []
        );
    }
}

/// The improvisation set of the only character, in order, when it is sent to `far` at tick 5.
fn options(members: &str) -> Vec<String> {
    let text = format!(
        r#"use std.direction; wme Job {{ int n; }} wme Done {{ int n; }}
        register act work(String what) {{ duration 9 seconds; }}
        behaving_entity A {{ {members} seq far() {{ act work("far"); }} }}"#
    );
    let mut world =
        start(&Edition::compile(&text.replace("seq ", "sequential behavior ")).unwrap(), 0);
    let who = world.character("A").unwrap();
    world.set_tweak("A.direction.smoothEnough", 1.0).unwrap();
    play(&mut world, 5);
    world.direct(who, &Direction::new("far", &[])).unwrap();
    let told = acts(&mut world, 1);
    assert!(!told.contains("printed") && !told.contains("error"), "{told}");
    let routes = world.directions(who).unwrap().remove(0).transitions.remove(0).routes;
    routes.into_iter().filter_map(|it| it.via).collect()
}

#[test]
fn the_set_goes_by_priority_specificity_and_preference_with_its_bindings() {
    let members = r#"
        setup { add(new Job(7)); }
        initial_tree {
            with (persistent) subgoal live();
            with (priority 1) { wait until { (Job n :: n) }; subgoal busy(); subgoal then(n + 1); }
            with (priority 2) { wait until { (Done) }; subgoal never(); }
        }
        seq live() { specificity -1; subgoal last(); }
        seq live() { precondition { (Job n :: n) } int twice = 2 * n; subgoal job(twice); }
        seq live() { prefer 3; subgoal liked(); }
        seq live() { precondition { (Done) } subgoal never(); }
        seq live() { specificity 1; precondition { (Job n == 7) } subgoal first(); }
        seq live() { specificity -2; precondition { (Job n == 7) (System.currentTimeMillis() > 0 && truePrintln("seen")) } subgoal never(); }
        seq busy() { act work("busy"); } seq then(int n) { act work("then"); } seq first() { act work("first"); }
        seq last() { act work("last"); } seq job(int n) { act work("job"); }
        seq liked() { act work("liked"); } seq never() { act work("never"); }"#;
    assert_eq!(options(members), ["then(8)", "liked()", "job(14)", "last()"]);
}

#[test]
fn layers_and_intentions_are_in_the_set() {
    let layers = r#"
        layers { when { (Done) } do never(); do busy(); do spare(); }
        seq busy() { act work("busy"); } seq spare() { act work("spare"); } seq never() { act work("never"); }"#;
    assert_eq!(options(layers), ["spare()"]);
    let mind = r#"
        use std.mind;
        setup { add(new Job(2)); add(new Job(6)); add(new Job(4)); }
        goal finish(int n) { activation { (Job n :: n) } success { (Done n == n) } importance n; }
        action toil(int n) { effects { (Done n = n) } act work("toil"); }"#;
    assert_eq!(options(mind), ["finish(4)", "finish(2)"]);
}

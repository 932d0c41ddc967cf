//! Stacks of layers, and the budget for a cast. Each story is also played with a reload after every cycle.

use std::num::NonZeroU32;

use enabl::{EventKind, LayerState, NoHost, Setup, World};

use crate::support::{Pace, lines, tick, world};

const PRELUDE: &str = r#"
    stand_in act play(String what) { duration 2 seconds; }
    register act play(String);
    sequential behavior go(String what) { act play(what); }
    sequential behavior wave() { mental_act { System.out.println("wave"); } }
    boolean within(int from, int to) { return System.currentTimeMillis() >= 100 * from && System.currentTimeMillis() < 100 * to; }
"#;

fn ann(members: &str) -> World {
    world(&format!("{PRELUDE} behaving_entity Ann {{ {members} }}"))
}

/// What Ann starts, aborts and prints in so many ticks.
fn story(members: &str, ticks: u64) -> Vec<String> {
    let [plain, others @ ..] =
        [Pace::Ticks, Pace::Cycles, Pace::Reloading, Pace::Forking].map(|pace| {
            let mut world = ann(members);
            let mut events =
                Vec::from_iter((0..ticks).flat_map(|_| tick(&mut world, pace, &mut NoHost)));
            events.retain(|it| {
                !matches!(it.kind, EventKind::ActEnded(..) | EventKind::LayersChanged)
            });
            let tidy =
                |it: &String| it.replace(" Ann", "").replace("play(\"", "").replace("\")", "");
            Vec::from_iter(lines(&world, &events).iter().map(tidy))
        });
    assert!(others.iter().all(|it| *it == plain), "{plain:?} and {others:?}");
    plain
}

#[test]
fn a_higher_layer_takes_over_on_the_tick_of_its_trigger_and_gives_back_when_that_lapses() {
    let layers = r#"layers { when within(5, 8) do go("flee"); do go("walk"); }"#;
    assert_eq!(
        story(layers, 10),
        ["0 starts walk", "5 aborts walk", "5 starts flee", "8 aborts flee", "8 starts walk"]
    );
}

#[test]
fn a_lower_layer_never_begins_in_a_tick_in_which_a_higher_one_does() {
    let layers = r#"layers { when within(3, 9) do go("high"); when within(3, 9) do wave(); }"#;
    assert_eq!(story(layers, 12), ["3 starts high", "9 aborts high"]);
}

#[test]
fn finish_outlasts_the_trigger_but_not_a_higher_layer() {
    let layers = r#"layers { when within(30, 31) do go("duck"); when within(0, 1) || within(25, 26) finish go("bow"); }"#;
    assert_eq!(
        story(layers, 40),
        ["0 starts bow", "25 starts bow", "30 aborts bow", "30 starts duck", "31 aborts duck"]
    );
}

#[test]
fn a_layer_that_rests_lets_those_below_act() {
    let layers = r#"layers { do go("check") every 1 second; do go("walk"); }"#;
    assert_eq!(
        story(layers, 31),
        ["0 starts check", "20 starts walk", "30 aborts walk", "30 starts check"]
    );
    assert_eq!(story("layers { do wave(); }", 25), ["0 wave", "10 wave", "20 wave"]);
}

#[test]
fn a_layer_that_is_off_or_has_no_behavior_that_applies_suppresses_nobody() {
    let members = r#"
        sequential behavior late() { precondition { (within(4, 5)) } act play("late"); }
        layers { off do go("never"); do late(); do go("walk"); }"#;
    assert_eq!(story(members, 6), ["0 starts walk", "4 aborts walk", "4 starts late"]);
}

#[test]
fn a_stack_in_a_layer_suppresses_only_while_one_of_its_layers_acts() {
    let expected =
        ["0 starts walk", "3 aborts walk", "3 starts inner", "6 aborts inner", "6 starts walk"];
    let nested = r#"layers { when !within(6, 99) do layers { when within(3, 9) do go("inner"); } do go("walk"); }"#;
    let named = r#"stack errand(String what) { when within(3, 6) do go(what); } layers { do errand("inner"); do go("walk"); }"#;
    assert_eq!(story(nested, 10), expected);
    assert_eq!(story(named, 10), expected);
}

#[test]
fn a_tactical_stack_replaces_the_ordinary_one_even_while_it_has_nothing_to_do() {
    let members = r#"layers { do go("walk"); } tactical when within(2, 8) { when within(5, 99) do go("hide"); }"#;
    assert_eq!(
        story(members, 10),
        ["0 starts walk", "2 aborts walk", "5 starts hide", "8 aborts hide", "8 starts walk"]
    );
}

#[test]
fn a_layer_starts_afresh_when_its_trigger_finds_something_else() {
    let members = r#"
        String news() { return within(1, 3) ? "rain" : within(3, 5) ? "snow" : null; }
        layers { when news() do go(it); }"#;
    assert_eq!(
        story(members, 7),
        ["1 starts rain", "3 aborts rain", "3 starts snow", "5 aborts snow"]
    );
}

#[test]
fn a_host_hears_of_each_layers_state_share_and_style() {
    let mut world = ann(r#"use std.style;
        setup { addAdverb("sadly"); setLevel("haste", 0.25); }
        layers {
            off do wave();
            when within(50, 60) do wave();
            when within(1, 9) do go("drift") throttling legs by 0.3;
            do layers "slowly" { do go("walk") "quietly"; }
            do wave();
        }"#);
    let who = world.character("Ann").unwrap();
    let next = |world: &mut World| {
        let events = tick(world, Pace::Ticks, &mut NoHost);
        let started = events.iter().find_map(|it| {
            if let EventKind::ActStarted(it) = &it.kind { Some(it.handle) } else { None }
        });
        (started.unwrap(), events.iter().any(|it| matches!(it.kind, EventKind::LayersChanged)))
    };
    let (walk, _) = next(&mut world);
    assert_eq!(world.layering(walk).unwrap().allowance, [1.0; 4]);
    assert_eq!(world.adverbs(walk), ["quietly", "slowly", "sadly"].map(Into::into));
    assert_eq!(world.parameters(who), [("haste".into(), 0.25)]);

    let (drift, has_changed) = next(&mut world);
    let [above, below] = [drift, walk].map(|it| world.layering(it).unwrap());
    assert!(has_changed && above.order < below.order);
    assert_eq!((above.portion[0], below.allowance), (0.3, [0.7, 1.0, 1.0, 1.0]));

    let layers = world.layers(who);
    let (throttled, suppressed) =
        (LayerState::Throttled(layers[2].span), LayerState::Suppressed(layers[3].span));
    let expected =
        [LayerState::Off, LayerState::Idle, LayerState::Active, throttled, throttled, suppressed];
    assert_eq!(Vec::from_iter(layers.iter().map(|it| it.state)), expected);
}

/// How often each of a busy cast thinks in 120 ticks, under a budget.
fn thoughts(budget: u32, pace: Pace) -> (Vec<usize>, Vec<String>) {
    let source = r#"
        use std.style;
        behaving_entity Busy {
            initial_tree { with (persistent) { mental_act { System.out.println("thinks"); } wait 1 tick; } }
        }
        scene load { cast Star = Busy() { setImportance(3); } crowd 9 Busy(); }"#;
    let mut setup = Setup::default();
    setup.settings.cast_budget = NonZeroU32::new(budget);
    let mut world = World::start(enabl::compile(source).unwrap(), &setup, &mut NoHost).unwrap();
    let events = Vec::from_iter((0..120).flat_map(|_| tick(&mut world, pace, &mut NoHost)));
    let count = |who| {
        events.iter().filter(|it| it.who == who && matches!(it.kind, EventKind::Print(_))).count()
    };
    (world.characters().map(count).collect(), lines(&world, &events))
}

#[test]
fn under_load_characters_take_turns_by_importance() {
    assert_eq!(thoughts(0, Pace::Ticks).0, [120; 10]);
    assert_eq!(thoughts(10_000, Pace::Ticks).0, [120; 10]);

    let (counts, story) = thoughts(8, Pace::Ticks);
    let (star, least, most) =
        (counts[0], counts[1..].iter().min().unwrap(), counts[1..].iter().max().unwrap());
    assert!(*least > 0 && *most < 60 && most - least <= 1, "{counts:?}");
    assert!(star.abs_diff(3 * least) <= 3, "{counts:?}");
    for pace in [Pace::Cycles, Pace::Reloading, Pace::Forking] {
        assert_eq!(thoughts(8, pace).1, story, "{pace:?}");
    }
}

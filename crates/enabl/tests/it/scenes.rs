//! Scenes, cues, endings, tweaks and stand-ins.

use std::num::NonZeroU32;

use enabl::{Cast, NoHost, Setup, Status, Value, World, WorldError};

use crate::support::{lines, story, world};

const STALLS: &str = r#"
    enum Mood { Calm, Cross }
    wme Sold { Seller by; int count; }
    tweak int tax = 1 in 0 .. 5;
    behaving_entity Seller(String wares, int price) {
        tweak Mood mood = Calm;
        tweak float markup = 1.5 in 0.1 .. 2.0;
        float asking = price * markup + tax;
        initial_tree { mental_act { System.out.println(wares + " " + asking + " " + mood); } }
    }
    scene empty { cast Alone = Seller("air", 0); }
    scene market {
        cast Ann = Seller("figs", 2);
        cast Bob = Seller("nuts", 4) { mood = Cross; }
        cue buy(Seller from, int count in 1 .. 2) {
            label "Buy " + count + " " + from.wares;
            precondition { (from.mood == Calm) !(Sold by == from) }
            World.add(new Sold(from, count));
        }
        ending fed { (Sold count == 2) }
    }"#;

fn market(tweaks: &[(&str, &str)]) -> Result<World, WorldError> {
    let tweaks = tweaks.iter().map(|&(name, value)| (name.to_owned(), value.into())).collect();
    let setup = Setup { cast: Cast::Scene("market".to_owned()), tweaks, ..Setup::default() };
    World::start(enabl::compile(STALLS).unwrap(), &setup, &mut NoHost)
}

fn labels(world: &mut World) -> Vec<String> {
    world.cues().into_iter().map(|offer| offer.label).collect()
}

#[test]
fn a_scene_casts_many_characters_of_one_entity() {
    assert_eq!(story(&mut world(STALLS)), ["0 Alone air 1.0 Calm"]);
    assert_eq!(story(&mut market(&[]).unwrap()), ["0 Ann figs 4.0 Calm", "0 Bob nuts 7.0 Cross"]);
}

#[test]
fn tweaks_from_outside_reach_initialisers_and_win_over_the_scene() {
    let mut world = market(&[
        ("Bob.mood", "Calm"),
        ("Seller.markup", "0.1"),
        ("Ann.markup", "2"),
        ("tax", "0"),
    ])
    .unwrap();
    assert_eq!(story(&mut world), ["0 Ann figs 4.0 Calm", "0 Bob nuts 0.4 Calm"]);
    let names: Vec<_> = world.tweaks().into_iter().map(|tweak| tweak.name).collect();
    assert_eq!(names, ["tax", "Ann.mood", "Ann.markup", "Bob.mood", "Bob.markup"]);
}

#[test]
fn a_tweak_refuses_what_it_cannot_be() {
    let refusal = |name, value| market(&[(name, value)]).unwrap_err().to_string();
    assert_eq!(
        refusal("Ann.markup", "2.5"),
        "cannot set `Ann.markup`: 2.5 is outside the range 0.1 .. 2"
    );
    assert_eq!(
        refusal("Ann.markup", "NaN"),
        "cannot set `Ann.markup`: expected float, found \"NaN\""
    );
    assert_eq!(
        refusal("Ann.mood", "Sad"),
        "cannot set `Ann.mood`: expected Mood (Calm, Cross), found \"Sad\""
    );
    assert!(
        refusal("Ann.asking", "1").starts_with("there is no tweak called `Ann.asking`; try `tax`")
    );
}

#[test]
fn cues_are_on_offer_while_their_conditions_hold() {
    let mut world = market(&[]).unwrap();
    story(&mut world);
    let before = world.checksum();
    assert_eq!(labels(&mut world), ["Buy 1 figs", "Buy 2 figs"]);
    assert_eq!(world.checksum(), before);

    for (seller, count) in [("Bob", 1), ("Ann", 3)] {
        let refused = world.give_cue("buy", &[seller.into(), count.into()], &mut NoHost);
        assert!(matches!(refused, Err(WorldError::NotOnOffer(_))), "{refused:?}");
    }
    world.give_cue("buy", &["Ann".into(), 1.into()], &mut NoHost).unwrap();
    world.set_tweak("Bob.mood", "Calm").unwrap();
    assert_eq!(labels(&mut world), ["Buy 1 nuts", "Buy 2 nuts"]);

    world.give_cue("buy", &["Bob".into(), 2.into()], &mut NoHost).unwrap();
    assert_eq!(story(&mut world), ["1 World cue buy", "1 World cue buy", "1 World ending fed"]);
    world.tick(&mut NoHost);
    assert!(matches!(world.status(), Status::Ended(_)));
    assert_eq!((world.now(), labels(&mut world)), (2, vec![]));
}

#[test]
fn an_ending_stops_the_scene_between_two_steps_and_aborts_its_acts() {
    let mut world = world(
        r#"wme Done { }
        ending over { (Done) }
        behaving_entity A {
            register act hum() { duration 9 ticks; on_abort { System.out.println("hushes"); } }
            sequential behavior finish() { mental_act { World.add(new Done()); } mental_act { System.out.println("never"); } }
            initial_tree { with (priority 1) act hum(); subgoal finish(); }
        }"#,
    );
    assert_eq!(
        story(&mut world),
        ["0 A starts hum()", "0 A aborts hum()", "0 A hushes", "0 World ending over"]
    );
}

#[test]
fn a_stand_in_has_a_duration_an_outcome_and_effects() {
    let mut world = world(
        r#"wme Holding { String item; }
        register act grab(String item) {
            duration 0.3f seconds;
            narration self + " reaches for the " + item;
            fail_condition { (Holding) }
            effects { (Holding item = item) }
            on_failure { System.out.println("hands full"); }
        }
        register act blink();
        behaving_entity A { initial_tree { sequential { act blink(); act grab("cup"); act grab("pot"); } } }"#,
    );
    assert_eq!(
        story(&mut world),
        [
            "0 A starts blink()",
            "1 A succeeded blink()",
            "1 A starts grab(\"cup\")",
            "1 A tells A reaches for the cup",
            "4 A succeeded grab(\"cup\")",
            "4 A starts grab(\"pot\")",
            "4 A tells A reaches for the pot",
            "7 A hands full",
            "7 A failed grab(\"pot\")",
        ]
    );
    let holding = world.fact_type("Holding").unwrap();
    let facts = world.facts(world.character("A").unwrap(), holding).unwrap();
    assert_eq!(facts, [Value::Fact(holding, ["cup".into()].into())]);
}

#[test]
fn deadlines_follow_simulated_time_at_any_tick_length() {
    let program = enabl::compile(
        r#"register act nap() { duration 1 second; }
        behaving_entity A { initial_tree { sequential {
            with (success_test { (System.currentTimeMillis() >= 1000) }) wait;
            act nap();
        } } }"#,
    )
    .unwrap();
    for (tick_ms, ticks) in [(100, 10), (17, 59), (400, 3)] {
        let mut setup = Setup::default();
        setup.settings.tick_ms = NonZeroU32::new(tick_ms).unwrap();
        let mut world = World::start(program.clone(), &setup, &mut NoHost).unwrap();
        assert_eq!(
            story(&mut world),
            [format!("{ticks} A starts nap()"), format!("{} A succeeded nap()", 2 * ticks)]
        );
    }
}

#[test]
fn adding_a_character_changes_no_other_characters_choices() {
    let rolls = |cast: &str| {
        let mut world = world(&format!(
            "behaving_entity Roller {{ initial_tree {{ mental_act {{ System.out.println(Math.random()); }} }} }}
             scene table {{ {cast} }}"
        ));
        world.tick(&mut NoHost);
        let events: Vec<_> = world.drain_events().collect();
        lines(&world, &events)
    };
    let (alone, together) =
        (rolls("cast Bob = Roller();"), rolls("cast Ann = Roller(); cast Bob = Roller();"));
    assert_eq!(alone[0], together[1]);
    assert_ne!(together[0].replace("Ann", "Bob"), together[1]);
}

#[test]
fn skipping_idle_ticks_stops_at_each_timer_and_due_act() {
    let mut world = world(
        "register act sleep() { duration 28800 seconds; }
        behaving_entity A { initial_tree { sequential {
            with (success_test { (System.currentTimeMillis() >= 86400000L * 365) }) wait;
            act sleep();
        } } }",
    );
    let mut ticks = Vec::new();
    for latest in [50, 50, u64::MAX, u64::MAX] {
        world.skip_idle_ticks(latest);
        ticks.push(world.now());
        world.tick(&mut NoHost);
    }
    assert_eq!((ticks, world.status()), (vec![0, 50, 315_360_000, 315_648_000], Status::Finished));
}

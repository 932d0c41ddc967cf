//! Seeded property tests: busy crowds on random floors.

#[expect(clippy::disallowed_methods, reason = "a test may read its environment")]
#[path = "../../../enabl/tests/it/generated/harness.rs"]
mod harness;

use std::sync::Arc;

use enabl_runtime::{NoHost, Value, World};
use enabl_stage::{
    Stage,
    floor::{Plan, Point},
};
use proptest::prelude::*;

use self::harness::{agree, config};
use crate::support::Run;

/// Everybody does all that a body can. A wall at x = 12 parts the floor in two.
const BUSYBODY: &str = r#"
behaving_entity Busy {
    sequential behavior fuss() { act walkTo(anywhereIn(all), "urgently"); }
    sequential behavior fuss() { precondition { (Seen who :: who) } act walkTo(who); act holdOut(who); }
    sequential behavior fuss() { precondition { (SeenProp prop :: it) } act walkTo(it); act pickUp(it); }
    sequential behavior fuss() { precondition { (SeenProp to == self holder :: who) } act take(who); }
    sequential behavior fuss() { precondition { (Holding) } act putDown(); }
    sequential behavior fuss() { act walkTo(gate); act close(gate); act open(gate); }
    sequential behavior fuss() { act walkTo(Stage.weakest("din", 4)); }
    sequential behavior fuss() {
        precondition { seat = (Affordance claimant == null) (Stage.claim(seat.id)) }
        act walkTo(seat); act sit(seat.prop); act stand(); mental_act { Stage.release(seat.id); }
    }
    sequential behavior call() {
        act idle((float) Math.random() * 3);
        mental_act { Stage.spread("din", Stage.here(), 1, 6, 2); }
        act say("Ho", "shouting");
    }
    initial_tree { with (persistent) subgoal fuss(); with (persistent) subgoal call(); }
}"#;

fn scenes() -> impl Strategy<Value = String> {
    let point = || (0..96u8, 0..48u8).prop_map(|(x, y)| (f32::from(x) / 4.0, f32::from(y) / 4.0));
    let wall = (point(), point()).prop_filter("it has no length", |(a, b)| a != b);
    let wall = wall.prop_map(|(a, b)| format!("wall {a:?} {b:?};"));
    let obstacle = (point(), 1..6u8, any::<bool>()).prop_map(|((x, y), size, is_low)| {
        let size = f32::from(size) / 2.0;
        format!(
            "obstacle {:?} {:?} {:?}{};",
            (x, y),
            (x + size, y + 0.5),
            (x, y + size),
            if is_low { " low" } else { "" }
        )
    });
    prop::collection::vec(prop_oneof![wall, obstacle], 0..7).prop_map(|parts| {
        format!(
            "{BUSYBODY} scene s {{
                floor {{
                    outline (0, 0) (24, 12); region all (0, 0) (24, 12); wall (12, 0) (12, 12);
                    wall (0, 6) (12, 6); door gate (5, 6) (6.2, 6); {}
                }}
                crowd 14 Busy() in all; prop cup with Busy1; prop stool in all {{ affords sit; }}
            }}",
            parts.concat()
        )
    })
}

/// Whether the straight line passes well inside something tall, by looking at every centimetre.
fn is_blocked(plan: &Plan, from: Point, to: Point) -> bool {
    let (solids, steps) = (plan.solids(), (from.distance(to) * 100.0) as u16);
    let points = (0..steps).map(|it| from + (to - from) * (f32::from(it) / f32::from(steps)));
    let is_inside = |at| {
        solids
            .iter()
            .any(|it| !it.is_low && it.shape.contains(at) && it.shape.distance_to_side(at) > 0.002)
    };
    points.into_iter().any(is_inside)
}

/// Where the characters are that are perceived now, by the WMEs of a type.
fn perceived(run: &Run, who: enabl_runtime::CharacterId, class: &str) -> Vec<Point> {
    let facts = run.world.facts(who, run.world.fact_type(class).unwrap()).unwrap();
    let place = |fact: &Value| match fact {
        Value::Fact(_, fields) => match fields[..] {
            [Value::Character(other), .., Value::Bool(false)] => {
                Some(run.stage().figure(other)?.at)
            }
            _ => None,
        },
        _ => None,
    };
    facts.iter().filter_map(place).collect()
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn nobody_is_inside_a_wall_or_another_and_nothing_is_perceived_through_one(text in scenes()) {
        let (mut run, mut percepts) = (Run::new(&text), 0);
        let starts: Vec<_> = run.stage().figures().map(|it| it.at).collect();
        for tick in 0..200 {
            let stage = run.to(tick).world.system::<Stage>().unwrap();
            let (plan, figures) = (stage.floor().plan().clone(), Vec::from_iter(stage.figures().map(|it| (it.who, it.at))));
            let solids = plan.solids();
            for (&(who, at), start) in figures.iter().zip(&starts) {
                prop_assert_eq!(plan.obstruction(&solids, at, 0.27), None, "tick {}", tick);
                prop_assert_eq!(at.x < 12.0, start.x < 12.0);
                prop_assert!(figures.iter().all(|it| it.0 == who || it.1.distance(at) > 0.55), "tick {}", tick);
                for other in perceived(&run, who, "Heard") {
                    prop_assert_eq!(at.x < 12.0, other.x < 12.0);
                }
                for other in ["Seen", "SeenAct"].iter().filter(|_| tick % 10 == 0).flat_map(|it| perceived(&run, who, it)) {
                    prop_assert!(!is_blocked(&plan, at, other), "{:?} sees {:?} at tick {}", at, other, tick);
                    percepts += 1;
                }
            }
        }
        prop_assert!(percepts > 0 && run.stage().figures().zip(&starts).any(|(it, start)| it.at.distance(*start) > 1.0));
    }

    #[test]
    fn saving_and_loading_in_every_tick_changes_nothing(text in scenes(), cycles in 0..4usize) {
        let (mut plain, mut resumed) = (Run::new(&text).world, Run::new(&text).world);
        for _ in 0..80 {
            let is_over = (0..cycles).any(|_| !resumed.step(&mut NoHost));
            let mut events: Vec<_> = resumed.drain_events().collect();
            resumed = World::load(Arc::clone(plain.program()), &resumed.save()).unwrap();
            resumed.add_system(Box::new(Stage::default())).unwrap();
            if !is_over {
                resumed.tick(&mut NoHost);
            }
            events.extend(resumed.drain_events());
            plain.tick(&mut NoHost);
            agree(&Vec::from_iter(plain.drain_events()), &events)?;
            prop_assert_eq!((plain.checksum(), plain.fingerprint()), (resumed.checksum(), resumed.fingerprint()));
            plain = plain.fork();
        }
    }
}

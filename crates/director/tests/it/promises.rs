//! What holds for any seed and moment.

use std::num::NonZeroU32;

use enabl::{Compliance, Direction, EventKind, World, compiler::Source};
use enabl_director::{Study, variants};
use enabl_lab::{Edition, Options};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::{acts, edition, play, project, start};

const GOALS: [&str; 6] = ["searchCellar", "doze", "fetchWine", "sweep", "singAlong", "tendGuests"];

/// Its manager only waits. It is there because a manager's start is a tie, which uses up a draw.
const NO_DIRECTION: &str = "
    module std.direction;
    setter wme Direction { }
    setter static Direction to(String goal, List arguments) { return null; }
    setter static void give(Character who, Direction it) { }
    getter Direction current() { return null; }
    open sequential behavior rejoin(Direction it) { }
    manager { wait; }";

/// The innkeeper without the module, who is interrupted by an ordinary conflict.
fn plain_inn() -> std::sync::Arc<Edition> {
    let mut inn = project("examples/inn");
    let orders = String::from_iter(GOALS.map(|it| format!("sequential behavior obey() {{ precondition {{ (order.equals({it:?})) }} subgoal {it}(); }}")));
    let dropping = format!(
        r#"tweak String order = ""; conflict obey keepInn; {orders}
        initial_tree {{ with (priority 5) {{ wait until {{ (!order.isEmpty()) }}; subgoal obey(); }}"#
    );
    for it in &mut inn.sources {
        it.text = it.text.replace("use std.excuses;", "").replace("initial_tree {\n", &dropping);
    }
    inn.sources.push(Source { path: "none.abl".to_owned(), text: NO_DIRECTION.to_owned() });
    Edition::of(&inn).unwrap()
}

fn make_plain(world: &mut World) {
    for (name, value) in &variants()[0].tweaks {
        world.set_tweak(&format!("Mara.direction.{name}"), *value).unwrap();
    }
}

#[test]
fn with_a_set_of_one_and_no_advocate_she_is_the_plain_character() {
    let (inn, plain_inn, mut dice) =
        (edition("examples/inn"), plain_inn(), Pcg64Mcg::seed_from_u64(1));
    for seed in 0..150 {
        let (moment, goal) =
            (1 + dice.next_u64() % 900, GOALS[dice.next_u64() as usize % GOALS.len()]);
        let (mut directed, mut plain) = (start(&inn, seed), start(&plain_inn, seed));
        make_plain(&mut directed);
        assert_eq!(acts(&mut directed, moment), acts(&mut plain, moment));

        directed.direct(directed.character("Mara").unwrap(), &Direction::new(goal, &[])).unwrap();
        plain.set_tweak("Mara.order", goal).unwrap();
        assert_eq!(
            acts(&mut directed, 500),
            acts(&mut plain, 500),
            "seed {seed}: {goal} at {moment}"
        );
    }
}

#[test]
fn a_deadline_is_met_whenever_the_plain_character_meets_it() {
    let (inn, mut dice) = (edition("examples/inn"), Pcg64Mcg::seed_from_u64(2));
    let (mut met, mut missed, mut later) = (0, 0, 0);
    for seed in 0..300 {
        let mut world = start(&inn, seed);
        world.set_tweak("Mara.isStrict", seed % 2 == 0).unwrap();
        play(&mut world, dice.next_u64() % 900);
        let mut direction = Direction::new(GOALS[dice.next_u64() as usize % GOALS.len()], &[]);
        direction.urgency = (dice.next_u64() % 11) as u8;
        direction.within_ms = NonZeroU32::new(2000 + dice.next_u32() % 28_000);
        let done_at = |world: &mut World| {
            world.direct(world.character("Mara").unwrap(), &direction).unwrap();
            let is_met = |kind: &EventKind| matches!(kind, EventKind::Direction(it) if it.status == Compliance::Done && !it.is_late);
            play(world, 320).into_iter().find(|it| is_met(&it.kind)).map(|it| it.tick)
        };
        let mut plain = world.fork();
        make_plain(&mut plain);
        let (plain, own) = (done_at(&mut plain), done_at(&mut world));
        assert!(plain.is_none() || own.is_some(), "seed {seed}: {direction:?}");
        (met, missed) = (met + u32::from(plain.is_some()), missed + u32::from(plain.is_none()));
        later += u32::from(plain.is_some() && own > plain);
    }
    assert!(
        met > 150 && missed > 20 && later > 60,
        "{met} met, {later} of them later, and {missed} missed"
    );
}

#[test]
fn looking_at_her_options_leaves_no_trace() {
    let inn = edition("examples/inn");
    for seed in 0..40 {
        let (mut asked, mut alone) = (start(&inn, seed), start(&inn, seed));
        asked.set_tweak("Mara.direction.refusesOutOfCharacter", true).unwrap();
        let mara = asked.character("Mara").unwrap();
        for _ in 0..12 {
            asked.direct(mara, &Direction::new("doze", &[])).unwrap();
            assert_eq!(acts(&mut asked, 37), acts(&mut alone, 37));
        }
        let all = asked.directions(mara).unwrap();
        assert!(all.len() == 8 && all.iter().all(|it| it.status == Compliance::Refused));
    }
}

#[test]
fn she_jumps_half_as_often_as_the_plain_character_at_most() {
    let mut study =
        Study::new(&edition("examples/inn"), Options::default(), None, variants()[..2].to_vec())
            .unwrap();
    (0..100).for_each(|seed| study.add(seed).unwrap());
    let [(_, plain), (_, own)] = &study.outcomes[..] else { panic!() };
    assert_eq!((plain.imposed_switches, plain.done, own.done, own.met), (100, 100, 100, plain.met));
    assert!(
        plain.abrupt_jumps > 30 && 2 * own.abrupt_jumps <= plain.abrupt_jumps,
        "{plain:?} {own:?}"
    );
}

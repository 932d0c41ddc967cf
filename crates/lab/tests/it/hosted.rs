//! Runs with a host, and their replays without one.

use std::sync::Arc;

use enabl::{
    CharacterId, Event, EventKind, Host, HostCall, NoHost, Scope, Setup, System, Value, World,
    program::ClassId,
};
use enabl_lab::{Edition, Options, Question, Replay, Take, Timeline};

use crate::support::{failures, finish, lines, recording, story, take};

pub(crate) const FARM: &str = r#"
    host class Gate { Gate(String name); void shut(); }
    host query int hour() { return 12; }
    host pure double weigh(String what, float scale);
    host long tally(long base);
    enum Mood { Calm, Cross }
    wme Seen { String what; Mood mood; Character by; }
    behaving_entity Farmer {
        register wme Seen;
        Gate gate = new Gate("north");
        sequential behavior watch() {
            String what;
            with (success_test { (hour() > 20) (Seen what :: what) }) wait;
            mental_act {
                gate.shut();
                System.out.println(what + " " + weigh(what, 0.1f) / 0 + " " + tally(Long.MAX_VALUE) * 3);
                try { weigh("air", Float.NaN); } catch (Exception e) { System.out.println(e.getMessage()); }
            }
        }
        initial_tree { subgoal watch(); }
    }"#;

#[derive(Default)]
struct Game {
    hour: i64,
    calls: usize,
}

impl Host for Game {
    fn call(&mut self, call: HostCall<'_>) -> Option<Result<Value, String>> {
        self.calls += 1;
        Some(match (call.name, call.arguments) {
            ("Gate.new", _) => return None,
            ("hour", _) => Ok(self.hour.into()),
            ("weigh", [what, _]) if what.as_text() == Some("air") => {
                Err("too \"light\"".to_owned())
            }
            ("weigh", _) => Ok((-1e-300).into()),
            ("tally", _) => Ok((i64::MAX - 1).into()),
            _ => Ok(Value::Null),
        })
    }

    fn sense(&mut self, who: CharacterId, _: ClassId) -> Option<Vec<Vec<Value>>> {
        self.calls += 1;
        Some(Vec::from_iter(
            (self.hour > 19).then(|| vec!["fox".into(), "Cross".into(), who.into()]),
        ))
    }
}

const STORY: [&str; 2] = [
    r#"3 Farmer printed "fox -Infinity 9223372036854775802""#,
    r#"3 Farmer printed "too \"light\"""#,
];

fn play(game: &mut Game, observe: impl Fn(&mut World)) -> (String, Vec<u64>) {
    let setup = Setup { record: true, ..Setup::default() };
    let mut world = World::start(enabl::compile(FARM).unwrap(), &setup, game).unwrap();
    let (mut events, mut checksums) = (Vec::new(), Vec::new());
    for hour in 18..23 {
        game.hour = hour;
        observe(&mut world);
        world.tick(game);
        events.extend(world.drain_events());
        checksums.push(world.checksum());
    }
    assert_eq!(lines(&world, &events), STORY);
    (world.stop_recording(), checksums)
}

#[test]
fn a_recording_holds_the_hosts_answers() {
    let (text, _) = play(&mut Game::default(), |_| {});
    let is_hash = |line: &&str| line.starts_with("program") || line.contains(" cut ");
    insta::assert_snapshot!(text.lines().filter(|it| !is_hash(it)).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_replay_has_the_same_state_at_every_tick_with_no_host() {
    let (text, checksums) = play(&mut Game::default(), |_| {});
    let take = take(FARM, &text);
    assert_eq!(story(&take), STORY);
    let mut timeline = Timeline::new(&take, &Options::default()).unwrap();
    for (tick, checksum) in checksums.into_iter().enumerate().rev() {
        assert_eq!(timeline.seek(enabl::Moment::after(tick as u64)).world().checksum(), checksum);
    }
}

#[test]
fn observing_a_live_world_never_calls_its_host() {
    let (mut plain, mut observed) = (Game::default(), Game::default());
    let unobserved = play(&mut plain, |_| {});
    let run = play(&mut observed, |world| {
        let who = world.character("Farmer").unwrap();
        world.explain(true);
        world.trace(true);
        world.waits(who).unwrap();
        world.tree(who).unwrap();
        world.applicable(who, "watch", &[]).unwrap();
        world.fork().tick(&mut NoHost);
    });
    assert_eq!((run, observed.calls), (unobserved, plain.calls));
}

#[test]
fn why_shows_what_the_host_had_answered() {
    let take = take(FARM, &play(&mut Game::default(), |_| {}).0);
    let answer =
        enabl_lab::why(&take, &Options::default(), Some(2), "Farmer", &Question::Waiting(None));
    assert_eq!(
        answer.unwrap().to_string(),
        "Farmer has waited at main.abl:13 since tick 0, in watch().\n  `(hour() > 20)` (main.abl:13) was false.\n    hour() was 20.\n"
    );
}

#[test]
fn a_question_that_the_recording_cannot_answer_is_a_divergence() {
    let (text, _) = play(&mut Game::default(), |_| {});
    for (old, new, label) in [
        (
            "weigh(what, 0.1f) / 0",
            "(weigh(what, 0.1f) + 0 * tally(1)) / 0",
            "Farmer now asks the host for `tally`",
        ),
        ("gate.shut();", "", "is now called before this"),
        ("gate.shut();", "gate.shut(); gate.shut();", "Farmer now asks the host for `Gate.shut`"),
    ] {
        let mut replay =
            Replay::start(&take(&FARM.replace(old, new), &text), &Options::default()).unwrap();
        finish(&mut replay);
        let divergence = replay.divergence().unwrap();
        assert_eq!(divergence.tick, 3);
        assert!(
            replay.take().render(&divergence.diagnostic, false).contains(label),
            "{divergence:?}"
        );
    }
}

#[test]
fn asking_a_query_more_often_is_no_divergence() {
    let (text, _) = play(&mut Game::default(), |_| {});
    assert_eq!(
        story(&take(&FARM.replace("(hour() > 20)", "(hour() > 0) (hour() > 20)"), &text)),
        STORY
    );
}

#[test]
fn a_hand_written_answer_holds_until_the_next() {
    let script = r#"
        at 0 Farmer ask hour() = 9
        at 0 Farmer sense Seen = [Seen(what: "owl")]
        at 0 Farmer ask weigh("owl", _) = 2
        at 0 Farmer ask weigh("a...", _) throws "no"
        at 0 Farmer call tally = 5
        at 7 Farmer ask hour() = 21"#;
    assert_eq!(
        story(&take(FARM, script)),
        [r#"7 Farmer printed "owl Infinity 15""#, r#"7 Farmer printed "no""#]
    );
    assert!(
        failures(&take(FARM, "at 7 Farmer ask hour() = 21\nexpect Farmer holds { (true) } at 9"))
            .contains("nobody asked this")
    );
}

/// Rings a bell every third tick.
#[derive(Clone)]
struct Belfry;

impl System for Belfry {
    fn name(&self) -> &str {
        "belfry"
    }

    fn begin_tick(&mut self, world: &mut World) {
        if world.now() % 3 == 2 {
            world
                .assert_fact(CharacterId::WORLD, world.fact_type("Bell").unwrap(), &[], &mut NoHost)
                .unwrap();
        }
    }

    fn state(&self, _: Scope, _: u64) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _: &[u8], _: u64) -> Result<(), String> {
        Ok(())
    }

    fn fork(&self) -> Box<dyn System> {
        Box::new(Self)
    }
}

#[test]
fn a_system_runs_again_instead_of_being_recorded() {
    let edition = Edition::compile(
        "wme Bell { } behaving_entity Monk { register act pray(); initial_tree { with (persistent) sequential {
            Bell bell; with (success_test { World bell = (Bell) }) wait; mental_act { World.remove(bell); } act pray();
        } } }",
    )
    .unwrap();
    let options = Options { systems: vec![Arc::new(Belfry)], ..recording() };
    let mut first = Replay::start(&Take::blank(&edition), &options).unwrap();
    first.run_to(enabl::Moment::before(9));
    let (events, text): (Vec<Event>, _) = (first.events().to_vec(), first.stop_recording());
    assert_eq!(events.iter().filter(|it| matches!(it.kind, EventKind::ActStarted(_))).count(), 3);
    assert!(!text.contains("Bell"), "{text}");

    let take = Take::parse(&edition, &text).unwrap();
    let mut again = Replay::start(&take, &options).unwrap();
    assert_eq!((finish(&mut again), again.divergence()), (events, None));
    let mut without = Replay::start(&take, &Options::default()).unwrap();
    finish(&mut without);
    assert_eq!(without.divergence().unwrap().tick, 2);
}

//! Seeks that start from the saves in a long recording.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicU64, Ordering},
};

use enabl::{Host, HostCall, Moment, Scope, Setup, System, Value, World};
use enabl_lab::{Edition, Options, Replay, Take, Timeline};

use crate::support::{finish, recording};

const TICKS: u64 = 6000;

const MILL: &str = r#"
    host pure int yieldOf(String grain);
    wme Sack { int weight; }
    behaving_entity Miller {
        tweak int pace = 1;
        int flour;
        register act grind(String grain, int sofar);
        initial_tree {
            with (persistent) sequential {
                mental_act { flour += pace * yieldOf("rye"); }
                act grind("a measure of the darkest rye that the valley has", flour);
            }
            with (persistent) sequential {
                wait until { sack = (Sack) !(Sack weight < 0) { World !(Sack) } };
                mental_act { remove(sack); World.add(sack); }
            }
        }
    }"#;

struct Scales;

impl Host for Scales {
    fn call(&mut self, _: HostCall<'_>) -> Option<Result<Value, String>> {
        Some(Ok(3.into()))
    }
}

/// Counts the ticks that it and its forks have seen.
#[derive(Clone, Default)]
struct Odometer(Arc<AtomicU64>);

impl System for Odometer {
    fn name(&self) -> &str {
        "odometer"
    }

    fn begin_tick(&mut self, _: &mut World) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    fn state(&self, _: Scope, _: u64) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _: &[u8], _: u64) -> Result<(), String> {
        Ok(())
    }

    fn fork(&self) -> Box<dyn System> {
        Box::new(self.clone())
    }
}

impl Odometer {
    fn options(&self) -> Options {
        Options { systems: vec![Arc::new(self.clone())], ..Options::default() }
    }
}

/// The recording, and the checksum before each tick.
fn record(program: &str) -> (String, Vec<u64>) {
    let setup =
        Setup { record: true, systems: Odometer::default().options().systems, ..Setup::default() };
    let mut world = World::start(enabl::compile(program).unwrap(), &setup, &mut Scales).unwrap();
    let (miller, class) = (world.character("Miller").unwrap(), world.fact_type("Sack").unwrap());
    let (sack, mut text, mut checksums) =
        (world.add_fact(miller, class, &[9.into()]).unwrap(), String::new(), Vec::new());
    for tick in 0..TICKS {
        checksums.push(world.checksum());
        match tick {
            500 => world.set_tweak("Miller.pace", 2).unwrap(),
            // The program has moved it to the world's memory, where this leaves it.
            5900 => world.remove_fact(sack).unwrap(),
            _ => {}
        }
        world.tick(&mut Scales);
        world.drain_recording_into(&mut text);
    }
    (text + &world.stop_recording(), checksums)
}

static RECORDED: LazyLock<(String, Vec<u64>)> = LazyLock::new(|| record(MILL));

fn parse(text: &str) -> Arc<Take> {
    Take::parse(&Edition::compile(MILL).unwrap(), text).unwrap()
}

fn keyframes(text: &str) -> Vec<u64> {
    parse(text).keyframes().map(|it| it.tick).collect()
}

/// Checks a first seek to the last tick against plain play. Returns how many ticks it has not played.
fn skipped_in_seeking(take: &Arc<Take>, options: Options) -> u64 {
    let (odometer, last) = (Odometer::default(), Moment::before(TICKS - 1));
    let options = Options { systems: odometer.options().systems, ..options };
    let found = Timeline::new(take, &options).unwrap().seek(last);
    let ticks = odometer.0.load(Ordering::Relaxed);
    let mut played = Replay::start(take, &options).unwrap();
    played.run_to(last);
    assert_eq!(found.world().checksum(), played.world().checksum());
    assert_eq!((found.divergence(), found.drift()), (played.divergence(), played.drift()));
    last.tick.saturating_sub(ticks)
}

#[test]
fn a_first_seek_plays_only_from_the_last_keyframe() {
    let (text, _) = &*RECORDED;
    let [.., _, _, last] = keyframes(text)[..] else { panic!("too few in {} bytes", text.len()) };
    let first_state = text.lines().find(|it| it.contains(" state ")).unwrap();
    let checked: u64 = first_state.split(' ').nth(1).unwrap().parse().unwrap();
    // It also plays up to the first state hash, and once more from its own last fork.
    let (most, skipped) = (last - checked, skipped_in_seeking(&parse(text), Options::default()));
    assert!((most - 128..most).contains(&skipped), "{skipped} of {most}");
}

#[test]
fn a_seek_around_each_keyframe_finds_the_recorded_state_and_goes_on_as_recorded() {
    let (text, checksums) = &*RECORDED;
    let mut timeline = Timeline::new(&parse(text), &Odometer::default().options()).unwrap();
    for keyframe in keyframes(text).into_iter().rev() {
        for tick in [keyframe + 1, keyframe, keyframe - 1] {
            let found = timeline.seek(Moment::before(tick));
            assert_eq!(found.world().checksum(), checksums[tick as usize], "{tick}");
        }
        let mut rest = timeline.seek(Moment::before(keyframe));
        finish(&mut rest);
        assert_eq!((rest.divergence(), rest.faults(), rest.world().now()), (None, &[][..], TICKS));
    }
}

#[test]
fn a_replay_and_a_branch_write_the_same_keyframes() {
    let (text, _) = &*RECORDED;
    let (take, options) = (parse(text), Options { record: true, ..Odometer::default().options() });
    let mut replay = Replay::start(&take, &options).unwrap();
    finish(&mut replay);
    assert!(replay.stop_recording() == *text);

    let mut timeline = Timeline::new(&take, &options).unwrap();
    timeline.seek(Moment::before(TICKS));
    let branch = timeline.branch(Moment::before(TICKS - 1)).drain_recording();
    assert!(text.starts_with(&branch));
    assert_eq!(keyframes(&branch), keyframes(text));
}

#[test]
fn an_edit_voids_the_keyframes_of_later_ticks_and_no_others() {
    let (text, _) = &*RECORDED;
    let all = keyframes(text);
    let (kept, tick) = (&all[..1], all[0] + 10);
    let (input, decision) =
        (format!("at {tick} set Miller.pace = 7\n"), format!("at {tick} Miller began"));
    for edited in [
        format!("{text}{input}"),
        text.replacen(&decision, &format!("{input}{decision}"), 1),
        text.replacen(&decision, &format!("# {decision}"), 1),
        text.replacen(&format!("{decision} grind(\"a"), &format!("{decision} grind(\"no"), 1),
    ] {
        assert_eq!(keyframes(&edited), kept);
        skipped_in_seeking(&parse(&edited), Options::default());
    }
    let commented = text.replacen(&decision, &format!("# Look here.\n{decision}"), 1);
    assert_eq!(keyframes(&(commented + "expect no alerts\n").replace('\n', "\r\n")), all);
}

#[test]
fn a_run_that_is_not_the_recorded_one_is_played_from_its_start() {
    let (text, _) = &*RECORDED;
    let edited = Edition::compile(&MILL.replace("pace * ", "pace + ")).unwrap();
    let tweaks = vec![("Miller.pace".to_owned(), 5.into())];
    for (take, options) in [
        (Take::parse(&edited, text).unwrap(), Options::default()),
        (parse(&text.replacen("seed 0", "seed 4", 1)), Options::default()),
        (parse(&text.replacen("step_budget ", "step_budget 1", 1)), Options::default()),
        (parse(&format!("{text}set Miller.pace = 5\n")), Options::default()),
        (parse(text), Options { tweaks, ..Options::default() }),
        (parse(text), Options { explain: true, ..recording() }),
    ] {
        assert_eq!(skipped_in_seeking(&take, options), 0);
    }
}

#[test]
fn a_damaged_keyframe_is_done_without_and_an_unreadable_one_is_named() {
    let (text, _) = &*RECORDED;
    let line = text.lines().rfind(|it| it.contains(" after ")).unwrap();
    let damaged =
        |new: &str| text.replacen(line, &format!("{}{new}{}", &line[..99], &line[103..]), 1);
    assert_eq!(skipped_in_seeking(&parse(&damaged("Oops")), Options::default()), 0);
    let error = Take::parse(&Edition::compile(MILL).unwrap(), &damaged("!!!!")).unwrap_err();
    assert_eq!(error.diagnostics[0].message, "the data in this line is damaged");
}

#[test]
fn the_saves_of_a_large_world_stay_a_small_part_of_its_recording() {
    let share = |hoard: usize| {
        let (text, _) =
            record(&MILL.replace(
                "int flour;",
                &format!("int flour; String hoard = \"x\".repeat({hoard});"),
            ));
        let saves = text.lines().filter(|it| it.contains(" after "));
        saves.map(str::len).sum::<usize>() as f64 / text.len() as f64
    };
    assert!((0.01..0.05).contains(&share(8000)), "{}", share(8000));
    assert_eq!(share(50_000), 0.0);
}

#[test]
fn the_hash_of_lines_is_that_of_stored_recordings() {
    let chain = ["at 0 cue ring()", "at 7"].into_iter().fold(0, enabl::program::chain_line);
    assert_eq!(chain, 0x79ab_a75b_9ebc_e58d);
}

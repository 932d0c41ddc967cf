//! Times recording, seeking and forking.

use std::{hint::black_box, io::Write, sync::Arc, time::Instant};

use enabl::{Cast, Moment, NoHost, Setup, World};
use enabl_benches::{Fallible, example, runs, spread};
use enabl_lab::{Edition, Options, Replay, Take, Timeline};
use tempfile::NamedTempFile;

// The same as the command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const TICKS: u64 = 100_000;
const TURNS: u64 = 100;

/// Chooses a behavior and performs an act in every tick.
const PACER: &str = r#"behaving_entity Pacer {
    register act stride(int foot, String manner);
    int steps = 0;
    sequential behavior pace() { act stride(steps++ % 2, "briskly"); }
    initial_tree { with (persistent) subgoal pace(); }
}"#;

/// A run to record.
struct Workload {
    name: &'static str,
    edition: Arc<Edition>,
    /// How many pacers to spawn, if it is not the market.
    pacers: Option<usize>,
    ticks: u64,
}

/// A workload under way. If it records, it writes to a file after every tick.
struct Run<'a> {
    workload: &'a Workload,
    world: World,
    file: NamedTempFile,
}

impl<'a> Run<'a> {
    fn start(workload: &'a Workload, record: bool) -> Fallible<Self> {
        let cast = if workload.pacers.is_some() { Cast::Nobody } else { Cast::Default };
        let setup = Setup { cast, record, ..Setup::default() };
        let mut world = World::start(Arc::clone(&workload.edition.program), &setup, &mut NoHost)?;
        for number in 0..workload.pacers.unwrap_or(0) {
            world.spawn(&format!("Pacer{number}"), "Pacer", &[], &mut NoHost)?;
        }
        Ok(Self { workload, world, file: NamedTempFile::new()? })
    }

    fn run_to(&mut self, end: u64) -> Fallible {
        for tick in self.world.now()..end {
            if self.workload.pacers.is_none() {
                visit_market(&mut self.world, tick)?;
            }
            self.world.tick(&mut NoHost);
            black_box(self.world.drain_events().count());
            self.file.write_all(self.world.drain_recording().as_bytes())?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Fallible<String> {
        self.file.write_all(self.world.stop_recording().as_bytes())?;
        Ok(std::fs::read_to_string(&self.file)?)
    }
}

/// A player who keeps all three characters busy, and never ends the scene.
fn visit_market(world: &mut World, tick: u64) -> Fallible {
    let (cue, who) = match (tick, tick % 50) {
        (0, _) => ("greet", "Farid"),
        (1, _) => ("greet", "Omar"),
        (_, 10) => ("plead", "Farid"),
        (_, 20) => ("show", "Omar"),
        (_, 25) if tick % 200 == 25 => ("makeWay", "Omar"),
        _ => return Ok(()),
    };
    Ok(world.give_cue(cue, &[world.character(who)?.into()], &mut NoHost)?)
}

fn show(label: &str, samples: Vec<f64>, unit: &str) {
    let [median, least, greatest] = spread(samples);
    println!("| {label} | {median:.2} {unit} ({least:.2}–{greatest:.2}) |");
}

fn recording(workloads: &[Workload], runs: usize) -> Fallible {
    println!("| Run | Ticks | Lines | Extra ms when recording | Allowed ms |");
    println!("|---|--:|--:|--:|--:|");
    for workload in workloads {
        let (mut extra_ms, mut lines) = (Vec::new(), 0);
        for _ in 0..runs {
            let (mut plain, mut recorded) =
                (Run::start(workload, false)?, Run::start(workload, true)?);
            // They take turns, so that a change in the machine's speed hits both.
            let mut extra = 0.0;
            for end in (1..=TURNS).map(|turn| workload.ticks * turn / TURNS) {
                let ((a, without), (b, with)) =
                    (timed(|| plain.run_to(end)), timed(|| recorded.run_to(end)));
                extra += a.and(b).map(|()| with - without)?;
            }
            if plain.world.checksum() != recorded.world.checksum() {
                return Err(format!("recording has changed {}", workload.name).into());
            }
            extra_ms.push(extra);
            lines = recorded.finish()?.lines().count();
        }
        let ([median, least, greatest], Workload { name, ticks, .. }) =
            (spread(extra_ms), workload);
        let allowed_ms = *ticks as f64 * 2e-3 + lines as f64 * 2e-4;
        println!(
            "| {name} | {ticks} | {lines} | {median:.1} ({least:.1}–{greatest:.1}) | {allowed_ms:.0} |"
        );
    }
    Ok(())
}

fn seeking(market: &Workload, runs: usize) -> Fallible {
    // A stride that shares no factor with the keyframes' spacing meets every distance from one.
    let (mut run, mut checksums) = (Run::start(market, true)?, Vec::new());
    for tick in (0..TICKS).step_by(97).chain([TICKS]) {
        run.run_to(tick)?;
        checksums.push((tick, run.world.checksum()));
    }
    let (text, mut world) = (run.finish()?, run.world);
    let mut samples = [const { Vec::new() }; 7];
    for _ in 0..runs {
        let (take, reading) = timed(|| Take::parse(&market.edition, &text));
        let take = take?;
        // The tick before a keyframe is the furthest from the last.
        let mut first = 0.0;
        for tick in take.keyframes().map(|it| it.tick - 1).chain([TICKS]) {
            let (found, ms) = timed(|| {
                Timeline::new(&take, &Options::default())
                    .map(|mut it| it.seek(Moment::before(tick)))
            });
            first = agreed(found?).map(|()| ms.max(first))?;
        }
        let mut timeline = Timeline::new(&take, &Options::default())?;
        let (end, whole) = timed(|| timeline.branch(Moment::before(TICKS)));
        agreed(end)?;
        let mut seeks = Vec::new();
        for &(tick, checksum) in checksums.iter().rev() {
            let (found, ms) = timed(|| timeline.seek(Moment::before(tick)));
            if found.world().checksum() != checksum {
                return Err(format!("seeking to tick {tick} finds another state").into());
            }
            seeks.push(ms);
        }
        let [median, _, slowest] = spread(seeks);
        let ((), forks) = timed(|| (0..1000).for_each(|_| drop(black_box(world.fork()))));
        let (given, used) = timed(|| {
            (0..1000).try_for_each(|_| {
                let mut fork = world.fork();
                visit_market(&mut fork, 10).map(|()| fork.tick(&mut NoHost))
            })
        });
        given?;
        samples
            .iter_mut()
            .zip([reading, first, whole, median, slowest, forks, used])
            .for_each(|(all, it)| all.push(it));
    }

    println!("\n| In the market's take | Time |\n|---|--:|");
    let labels = [
        ("Reading and checking it", "ms"),
        ("A first seek: the slowest", "ms"),
        ("A first branch at its end, which plays all of it", "ms"),
        ("Any seek after that: the median", "ms"),
        ("The slowest of those", "ms"),
        ("Forking the world", "µs"),
        ("Forking it, and a cue and a tick in the fork", "µs"),
    ];
    labels.into_iter().zip(samples).for_each(|((label, unit), samples)| show(label, samples, unit));
    Ok(())
}

fn agreed(replay: Replay) -> Fallible {
    match replay.divergence() {
        Some(divergence) => Err(format!("the replay parts at tick {}", divergence.tick).into()),
        None => Ok(()),
    }
}

/// The result, and the time in ms.
fn timed<T>(run: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (run(), began.elapsed().as_secs_f64() * 1e3)
}

fn main() -> Fallible {
    let (market, pacer) =
        (Edition::of(&example("lost-interpreter-plain")?)?, Edition::compile(PACER)?);
    let workloads = [
        Workload { name: "The market", edition: market, pacers: None, ticks: TICKS },
        Workload { name: "One pacer", edition: Arc::clone(&pacer), pacers: Some(1), ticks: TICKS },
        Workload { name: "500 pacers", edition: pacer, pacers: Some(500), ticks: 1000 },
    ];
    let runs = runs(7)?;
    recording(&workloads, runs)?;
    seeking(&workloads[0], runs)
}

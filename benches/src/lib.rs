//! The guards benchmark: a host that drives a crowd through the public API.
//! `docs/performance.md` defines it.

use std::{error::Error, path::Path};

use enabl::{
    ActCall, ActHandle, Cast, EventKind, FactId, FieldId, NoHost, Outcome, Project, Setup, World,
    program::ActId,
};

/// Whatever the API can refuse.
pub type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// What a run must come to.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    /// A sum with a term for each action started.
    pub checksum: u64,
    /// How many actions started.
    pub started: u64,
    /// How many were aborted.
    pub aborted: u64,
    /// How many completed.
    pub completed: u64,
}

/// One size of the benchmark, with its known result.
#[derive(Debug, Clone, Copy)]
pub struct Case {
    /// How many guards there are.
    pub guards: u64,
    /// The share of them that the host changes in each tick.
    pub percent: u64,
    /// How many ticks it runs.
    pub ticks: u64,
    /// The right result.
    pub expected: Tally,
}

const fn case(guards: u64, percent: u64, ticks: u64, checksum: u64, counts: [u64; 3]) -> Case {
    let [started, aborted, completed] = counts;
    Case { guards, percent, ticks, expected: Tally { checksum, started, aborted, completed } }
}

/// The sizes that are timed.
pub const FULL: [Case; 2] = [
    case(10_000, 1, 2_000, 0x3439_95b5_ebbd_7051, [639_675, 102_499, 527_176]),
    case(10_000, 100, 2_000, 0xf438_033f_155b_f59d, [10_167_069, 10_150_878, 6_191]),
];

/// The sizes that are quick enough for tests.
pub const SMALL: [Case; 3] = [
    case(200, 1, 2_000, 0x881e_582c_9238_8870, [12_795, 2_043, 10_552]),
    case(200, 100, 2_000, 0x7da4_b787_663b_0a96, [203_257, 202_930, 127]),
    case(2, 100, 3, 0x0f8a_2751_9df1_5197, [4, 2, 0]),
];

/// More ticks than any action takes.
const WHEEL: usize = 64;

struct Guard {
    status: FactId,
    health: i32,
    enemy: bool,
    noise: bool,
}

/// The host's side of a run.
pub struct Crowd {
    case: Case,
    world: World,
    guards: Vec<Guard>,
    /// Health, enemy and noise.
    fields: [FieldId; 3],
    /// In the order of their codes.
    acts: Vec<ActId>,
    /// The actions that end in each of the coming ticks, unless they are aborted first.
    endings: [Vec<ActHandle>; WHEEL],
    generator: u64,
    tally: Tally,
}

impl Crowd {
    /// Compiles the program and spawns the guards.
    pub fn new(case: Case) -> Fallible<Self> {
        let program = enabl::compile(include_str!("../guards.abl"))?;
        let mut world =
            World::start(program, &Setup { cast: Cast::Nobody, ..Setup::default() }, &mut NoHost)?;
        let mut acts = Vec::new();
        for name in ["flee", "attack", "investigate", "patrol"] {
            acts.extend(world.claim_act(name)?);
        }
        let status = world.fact_type("Status")?;
        let fields = [
            world.field(status, "health")?,
            world.field(status, "enemy")?,
            world.field(status, "noise")?,
        ];
        let mut guards = Vec::with_capacity(case.guards as usize);
        for number in 0..case.guards {
            let who = world.spawn(&format!("guard{number}"), "Guard", &[], &mut NoHost)?;
            let status = world.add_fact(who, status, &[99.into(), false.into(), false.into()])?;
            guards.push(Guard { status, health: 99, enemy: false, noise: false });
        }
        let endings = [const { Vec::new() }; WHEEL];
        Ok(Self {
            case,
            world,
            guards,
            fields,
            acts,
            endings,
            generator: 1,
            tally: Tally::default(),
        })
    }

    /// Runs all the ticks.
    pub fn run(&mut self) -> Fallible<Tally> {
        for tick in 0..self.case.ticks {
            self.complete_actions(tick);
            self.change_guards()?;
            self.world.tick(&mut NoHost);
            self.hear_decisions(tick)?;
        }
        Ok(self.tally)
    }

    /// Drops the host's own lists, so that what stays allocated is the world.
    pub fn into_world(self) -> World {
        self.world
    }

    fn complete_actions(&mut self, tick: u64) {
        for action in self.endings[tick as usize % WHEEL].drain(..) {
            // The world refuses the end of an action that it has aborted.
            self.tally.completed +=
                u64::from(self.world.end_act(action, Outcome::Succeeded).is_ok());
        }
    }

    fn draw(&mut self) -> u64 {
        self.generator = self
            .generator
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        self.generator >> 33
    }

    fn change_guards(&mut self) -> Fallible {
        let (first, [health, enemy, noise]) = (self.draw(), self.fields);
        for nth in 0..self.case.guards * self.case.percent / 100 {
            let change = self.draw();
            let guard = &mut self.guards[((first + 7919 * nth) % self.case.guards) as usize];
            match change % 3 {
                0 => {
                    guard.health = (guard.health + 1 + (change / 3 % 99) as i32) % 100;
                    self.world.set(guard.status, health, guard.health)?;
                }
                1 => {
                    guard.enemy = !guard.enemy;
                    self.world.set(guard.status, enemy, guard.enemy)?;
                }
                _ => {
                    guard.noise = !guard.noise;
                    self.world.set(guard.status, noise, guard.noise)?;
                }
            }
        }
        Ok(())
    }

    fn hear_decisions(&mut self, tick: u64) -> Fallible {
        for event in self.world.drain_events() {
            match event.kind {
                EventKind::ActStarted(call) => {
                    let (guard, code) = (event.who.index() as u64 - 1, code(&self.acts, &call)?);
                    let end = tick + 10 + (7 * guard + 13 * tick + 17 * code) % 51;
                    self.endings[end as usize % WHEEL].push(call.handle);
                    self.tally.checksum = self.tally.checksum.wrapping_add(term(tick, guard, code));
                    self.tally.started += 1;
                }
                EventKind::ActAborted(_) => self.tally.aborted += 1,
                EventKind::ActEnded(..) | EventKind::LateEnd(..) => {}
                other => return Err(format!("unexpected event: {other:?}").into()),
            }
        }
        Ok(())
    }
}

fn code(acts: &[ActId], call: &ActCall) -> Fallible<u64> {
    let branch = acts.iter().position(|&act| act == call.act).ok_or("an unknown act")?;
    let waypoint = call.arguments.first().and_then(|argument| argument.as_int()).unwrap_or(0);
    Ok(branch as u64 + waypoint as u64)
}

fn term(tick: u64, guard: u64, code: u64) -> u64 {
    let z = (tick << 32) + guard * 256 + code;
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The median of some measurements, with the least and the greatest.
pub fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [values[values.len() / 2], values[0], values[values.len() - 1]]
}

/// How many times to measure: the command's one argument, or else `default`.
pub fn runs(default: usize) -> Fallible<usize> {
    let runs = std::env::args().nth(1).map_or(Ok(default), |runs| runs.parse());
    Ok(runs.ok().filter(|&runs| runs > 0).ok_or("the argument is a number of runs, from 1 up")?)
}

/// Loads a project in `examples`.
pub fn example(name: &str) -> Fallible<Project> {
    Ok(Project::load(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples").join(name)])?)
}

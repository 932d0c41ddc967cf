//! Starts the world of a take.

use std::{fmt, num::NonZeroU32, sync::Arc};

use enabl::{
    Cast, LoadError, Matching, Migration, Moment, Setup, System, Value, World, WorldError,
    program::Namespace,
};
use enabl_syntax::take::{self as syntax, Setting};

use super::{Progress, Referee, Replay, Stagehand, answers::Understudy};
use crate::{
    Take,
    bind::Binder,
    mistake::{Checked, Mistake},
    roster::Roster,
    take::Keyframe,
};

/// How long a test or a question follows a run past the last tick that its take names.
const HORIZON_TICKS: u64 = 6000;

/// How to run a take. What is set here wins over what the take says.
#[derive(Default, Clone)]
pub struct Options {
    /// The seed.
    pub seed: Option<u64>,
    /// The scene.
    pub scene: Option<String>,
    /// Tweaks to set after the take's own.
    pub tweaks: Vec<(String, Value)>,
    /// How long a step may wait or be held up before that raises an alert.
    pub patience_ms: Option<NonZeroU32>,
    /// A save to start from. It has its own seed, scene and patience, and earlier inputs are skipped.
    pub save: Option<Arc<[u8]>>,
    /// More behaviors to watch, named as in a take.
    pub watch: Vec<String>,
    /// The tick after which to stop, also if it is past the end of the take.
    pub last_tick: Option<u64>,
    /// Whether to record the run, for [`Replay::drain_recording`].
    pub record: bool,
    /// Whether the world [explains](World::explain).
    pub explain: bool,
    /// The systems that the world had. Each run gets forks of them, and a plain stage if the
    /// program uses one and none is here.
    pub systems: Vec<Arc<dyn System>>,
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("seed", &self.seed)
            .field("last_tick", &self.last_tick)
            .finish_non_exhaustive()
    }
}

impl Options {
    /// Whether the run is still the one that the take describes.
    pub(crate) fn is_faithful_to(&self, take: &Take) -> bool {
        (take.save.is_some() || self.seed.is_none_or(|seed| seed == take.seed()))
            && (self.scene.is_none() && self.patience_ms.is_none())
            && (self.tweaks.is_empty() && self.save.is_none())
    }
}

/// Why a take cannot start with these [`Options`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum StartError {
    /// A scene or tweak is wrong.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The save cannot be loaded.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A question is about a tick that its run does not have.
    #[error("the run starts from a save, at tick {start}, so nothing is known of tick {tick}")]
    BeforeSave {
        /// The tick that was asked about.
        tick: u64,
        /// The run's first.
        start: u64,
    },
    /// A name means nothing.
    #[error("{0}")]
    Name(String),
}

impl From<Mistake> for StartError {
    fn from(mistake: Mistake) -> Self {
        Self::Name(mistake.sentence())
    }
}

impl Replay {
    /// Sets up the take's world. No tick has run yet.
    pub fn start(take: &Arc<Take>, options: &Options) -> Result<Self, StartError> {
        let is_checked = options.is_faithful_to(take);
        let until = take.recorded_until().filter(|_| is_checked);
        let (world, host, migration) =
            start_world(take, options, options.record || until.is_some())?;
        let mut replay = Self::around(world, host, take, options)?;
        let progress = &mut replay.progress;
        (progress.referee, progress.migration) = (Referee::until(until), migration.map(Arc::new));
        if options.save.is_some() {
            progress.next_input = take.first_input_from(replay.world.moment())?;
        }
        Ok(replay)
    }

    /// The run at one of the take's keyframes, as if it had been played up to there. There is none
    /// if the save is damaged. The options must be [faithful](Options::is_faithful_to).
    pub(crate) fn resume(take: &Arc<Take>, options: &Options, keyframe: &Keyframe) -> Option<Self> {
        let (mut world, _) = load_world(take, options, &keyframe.save).ok()?;
        if (world.moment(), world.checksum()) != (keyframe.moment, keyframe.checksum) {
            return None;
        }
        world.record_lines(true);
        let host =
            Understudy::new(Arc::clone(take), Arc::clone(world.program()), Roster::of(&world));
        let mut replay = Self::around(world, host, take, options).ok()?;
        let progress = &mut replay.progress;
        progress.referee = Referee::resume(take, keyframe.moment.tick);
        progress.next_input = take.first_input_from(keyframe.moment).ok()?;
        progress.stagehand.resume(&replay.world, &take.inputs[..progress.next_input]);
        Some(replay)
    }

    /// One that has been given no input, and that is not checked.
    fn around(
        mut world: World,
        host: Understudy,
        take: &Arc<Take>,
        options: &Options,
    ) -> Result<Self, StartError> {
        let binder = Binder::new(world.program(), &host.roster);
        let mut watched = Vec::new();
        for setting in &take.settings {
            if let Setting::Watch(name) = &setting.it {
                watched.extend(binder.behaviors(None, name)?);
            }
        }
        for name in &options.watch {
            watched.extend(
                binder.behaviors(None, &syntax::parse_behavior(name).map_err(Mistake::from)?)?,
            );
        }
        world.watch(&watched)?;

        let stop = options.last_tick.map(Moment::after).or(take.end());
        let progress = Progress {
            take: Arc::clone(take),
            stagehand: Stagehand::new(take, host),
            referee: Referee::default(),
            next_input: 0,
            stop,
            exasperation: stop.is_none().then_some(0),
            faults: Vec::new(),
            has_advanced: false,
            migration: None,
        };
        Ok(Self {
            world,
            events: Vec::new(),
            unreported: Vec::new(),
            unwanted: String::new(),
            recording: options.record.then(String::new),
            progress,
        })
    }

    /// The same for a tool that must come to an end, whatever the program does.
    pub fn start_bounded(take: &Arc<Take>, options: &Options) -> Result<Self, StartError> {
        let mut replay = Self::start(take, options)?;
        let named = take.last_line.max(take.expectations.last_tick()).unwrap_or(0);
        let horizon = named.max(replay.world.now()).saturating_add(HORIZON_TICKS);
        replay.progress.stop.get_or_insert(Moment::after(horizon));
        Ok(replay)
    }
}

impl Take {
    /// How its world starts, unless that is from a save.
    pub fn setup(&self, options: &Options) -> Result<Setup, StartError> {
        let (edition, explain) = (&self.editions[0], options.explain);
        let mut setup =
            Setup { explain, systems: edition.systems(&options.systems), ..setup(self, options) };
        let roster = Roster::expected(&edition.program, &setup.cast);
        setup.tweaks = tweaks(self, options, &Binder::new(&edition.program, &roster))?;
        Ok(setup)
    }
}

fn start_world(
    take: &Arc<Take>,
    options: &Options,
    record: bool,
) -> Result<(World, Understudy, Option<Migration>), StartError> {
    let program = Arc::clone(&take.editions[0].program);
    let Some(save) = options.save.as_deref().or(take.save.as_deref()) else {
        let setup = Setup { record, ..take.setup(options)? };
        let roster = Roster::expected(&program, &setup.cast);
        let mut host = Understudy::new(Arc::clone(take), Arc::clone(&program), roster);
        return Ok((World::start(program, &setup, &mut host)?, host, None));
    };
    let (mut world, migration) = load_world(take, options, save)?;
    world.explain(options.explain);
    if record {
        world.record();
    }
    let roster = Roster::of(&world);
    for (name, value) in tweaks(take, options, &Binder::new(&program, &roster))? {
        world.set_tweak(&name, value)?;
    }
    Ok((world, Understudy::new(Arc::clone(take), program, roster), Some(migration)))
}

fn load_world(
    take: &Take,
    options: &Options,
    save: &[u8],
) -> Result<(World, Migration), StartError> {
    let edition = &take.editions[0];
    let (mut world, migration) = World::migrate(Arc::clone(&edition.program), save)?;
    edition.systems(&options.systems).iter().try_for_each(|it| world.add_system(it.fork()))?;
    Ok((world, migration))
}

fn setup(take: &Take, options: &Options) -> Setup {
    let edition = &take.editions[0];
    let mut setup = edition.setup.clone();
    let (settings, cast) = (&mut setup.settings, &mut setup.cast);
    for setting in &take.settings {
        match &setting.it {
            Setting::Scene(name) => {
                *cast =
                    Cast::Scene(edition.program.current_name(Namespace::Scenes, &name.text).into());
            }
            Setting::Nobody => *cast = Cast::Nobody,
            &Setting::TickMs(it) => settings.tick_ms = it,
            &Setting::CastBudget(it) => settings.cast_budget = Some(it),
            &Setting::StepBudget(it) => settings.step_budget = it,
            &Setting::PatienceMs(it) => settings.patience_ms = it,
            Setting::PlainScan => settings.matching = Matching::PlainScan,
            _ => {}
        }
    }
    settings.seed = options.seed.unwrap_or(take.seed());
    settings.patience_ms = options.patience_ms.unwrap_or(settings.patience_ms);
    setup.cast = options.scene.clone().map_or(setup.cast, Cast::Scene);
    setup
}

fn tweaks(take: &Take, options: &Options, binder: &Binder<'_>) -> Checked<Vec<(String, Value)>> {
    let mut tweaks = take.editions[0].setup.tweaks.clone();
    for setting in &take.settings {
        if let Setting::Set(name, value) = &setting.it {
            tweaks.push((binder.tweak(name), binder.tweak_value(value)?));
        }
    }
    tweaks.extend(options.tweaks.iter().cloned());
    Ok(tweaks)
}

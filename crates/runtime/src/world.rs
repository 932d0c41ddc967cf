//! The world, as a host or tool sees it.

mod acts;
mod batch;
mod cast;
mod crowd;
mod cues;
mod directions;
mod facts;
mod follow;
mod inspect;
mod inspector;
mod layers;
mod lines;
mod meter;
mod minds;
mod orders;
mod patterns;
mod recording;
mod reload;
mod snapshot;
mod spelling;
mod stakes;
mod start;
mod survey;
mod tweaks;

use std::{any::Any, fmt, sync::Arc};

use enabl_program::{EndingId, Program, SceneId};
use serde::{Deserialize, Serialize};

pub use self::{
    batch::{Batch, Job, NoWorkers, Workers},
    crowd::{Crowd, Turns},
    cues::{CueOffer, Understanding},
    directions::Direction,
    facts::{FactId, FieldId},
    follow::{Census, NodeNumber, Passage},
    inspect::{Activity, Branch, Wait},
    inspector::{Contents, Inspector, Item, Reply, StackFrame},
    layers::{LayerState, LayerStatus, Layering},
    lines::Speech,
    meter::{Account, Cost},
    minds::{Intention, Need, Plan, PlanStep},
    patterns::Fields,
    stakes::Stake,
    start::{Cast, Setup},
    survey::{Mark, Stall, Trait},
    tweaks::TweakInfo,
};
pub(crate) use self::{meter::Meter, survey::Survey};
use crate::{
    Event, Host, NoHost, Settings, System, Value, WorldError,
    image::SystemStates,
    machine::{Machine, Scratch},
    store::{Phase, State, View},
};

/// A running program: characters, their memories and trees, and simulated time.
///
/// What it does depends only on its program, its [`Setup`], and the inputs and host answers that
/// it is given. Inputs take effect at once, and characters react to them in the next tick.
pub struct World {
    program: Arc<Program>,
    state: State,
    scratch: Scratch,
    systems: Vec<Box<dyn System>>,
    /// The saved states of the systems that have not been added since loading.
    dormant: SystemStates,
    /// How many of the pending events the systems have heard.
    heard: usize,
}

/// Whether a world has more to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// A step is ready, an act is running, or a timer is set.
    Running,
    /// Steps remain, but only an input can move them.
    Waiting,
    /// Every tree is empty.
    Finished,
    /// An ending has stopped the scene, and no more ticks pass.
    Ended(EndingId),
}

/// A point between two decision cycles.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Moment {
    /// The tick that is under way, or next.
    pub tick: u64,
    /// How many of its cycles have run. At 0 it has not begun.
    pub cycle: u32,
}

impl Moment {
    /// The moment just before a tick.
    pub fn before(tick: u64) -> Self {
        Self { tick, cycle: 0 }
    }

    /// The moment just after a tick.
    pub fn after(tick: u64) -> Self {
        Self::before(tick.saturating_add(1))
    }
}

impl World {
    fn from_state(program: Arc<Program>, state: State, dormant: SystemStates) -> Self {
        Self { program, state, scratch: Scratch::default(), systems: Vec::new(), dormant, heard: 0 }
    }

    /// The program that it runs.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// The settings that it was started with.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// The scene that it plays.
    pub fn scene(&self) -> Option<SceneId> {
        self.state.scene
    }

    /// A scene that the run may have begun with, to judge by its cast. It is the one that it plays,
    /// unless an ending has led there from one with another cast.
    pub fn first_scene(&self) -> Option<SceneId> {
        let (now, scenes) = (self.state.scene?, &self.program.scenes);
        let fits = |&scene: &SceneId| {
            let mut cast = (1..).map(crate::CharacterId::at).zip(&scenes[scene].cast);
            cast.all(|(who, member)| self.name(who) == member.name)
                && self.program.scenes_from(Some(scene)).contains(&now)
        };
        [now].into_iter().chain(scenes.iter().map(|it| it.0)).find(fits).or(Some(now))
    }

    /// The ending that has stopped the run. One that leads to another scene does not.
    pub fn ending(&self) -> Option<EndingId> {
        self.state.ending.filter(|&it| self.program.endings[it].sequel.is_none())
    }

    /// The number of the tick under way, or between ticks of the next one. The first is 0.
    pub fn now(&self) -> u64 {
        self.state.tick
    }

    /// Where it is in time. A world that was loaded within a tick counts its cycles from there.
    pub fn moment(&self) -> Moment {
        Moment { tick: self.state.tick, cycle: self.scratch.cycle }
    }

    /// Runs a tick, or the rest of one that [`step`](Self::step) began.
    pub fn tick(&mut self, host: &mut dyn Host) {
        if !self.systems.is_empty() {
            while self.step_by(host, |machine| machine.advance_until_event()) {}
        } else if self.begin(host) {
            let had_work = self.with_host(host, |machine| machine.complete_tick());
            self.end_tick(had_work);
        }
    }

    /// Runs one decision cycle, beginning a tick if need be. Returns false instead once the tick
    /// is over. Between any two steps the world can be forked, hashed or saved.
    pub fn step(&mut self, host: &mut dyn Host) -> bool {
        self.step_by(host, |machine| machine.advance())
    }

    #[inline]
    fn step_by(
        &mut self,
        host: &mut dyn Host,
        advance: impl FnOnce(&mut Machine<'_>) -> bool,
    ) -> bool {
        if !self.begin(host) {
            return false;
        }
        let advanced = self.with_host(host, advance);
        if advanced {
            self.scratch.cycle = self.scratch.cycle.saturating_add(1);
        } else {
            self.end_tick(false);
        }
        advanced
    }

    #[inline]
    fn end_tick(&mut self, had_work: bool) {
        let cycles = std::mem::take(&mut self.scratch.cycle);
        if self.is_recording() {
            self.record_end_of_tick(had_work || cycles > 0);
        }
    }

    /// Begins a tick unless one is under way. Returns false if the scene is over.
    fn begin(&mut self, host: &mut dyn Host) -> bool {
        if self.state.phase == Phase::Between {
            if self.state.ending.is_some() && !self.begin_sequel(host) {
                return false;
            }
            self.with_host(host, |machine| machine.begin_tick());
            self.each_system(|system, world| system.begin_tick(world));
            self.tell_systems();
        }
        true
    }

    /// Between ticks, passes over those in which nothing would happen without an input, so that
    /// the next is the first with a timer or a due act, or else `latest`.
    pub fn skip_idle_ticks(&mut self, latest: u64) {
        if self.can_skip() {
            self.with_machine(|machine| machine.skip_idle_ticks(latest));
        }
    }

    /// The tick that [`skip_idle_ticks`](Self::skip_idle_ticks) would go on to.
    pub fn next_busy_tick(&self, latest: u64) -> u64 {
        let next = self.can_skip().then(|| self.view().next_busy_tick(latest)).flatten();
        next.unwrap_or(0).max(self.now())
    }

    fn can_skip(&self) -> bool {
        self.state.phase == Phase::Between && self.state.ending.is_none() && self.systems.is_empty()
    }

    /// Whether more ticks would change anything. It may look at every character.
    pub fn status(&self) -> Status {
        if self.state.ending.is_some() {
            return self.ending().map_or(Status::Running, Status::Ended);
        }
        if self.view().is_lively() || self.systems.iter().any(|system| system.has_timers()) {
            return Status::Running;
        }
        let cast = || self.state.characters.present().map(|who| &self.state.characters[who]);
        if cast().any(|character| !character.acts.is_empty()) {
            Status::Running
        } else if cast().any(|character| character.tree_size > 1) {
            Status::Waiting
        } else {
            Status::Finished
        }
    }

    /// Whether the last tick cut a character off, for using up its step budget or reaching a limit.
    pub fn was_cut_off(&self) -> bool {
        !self.state.resting.is_empty()
    }

    /// Takes the events that have happened since this was last called, oldest first.
    pub fn drain_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.heard = 0;
        self.scratch.events.drain(..)
    }

    /// Turns on or off the events that say which behaviors are chosen and how steps end.
    pub fn trace(&mut self, on: bool) {
        self.scratch.tracing = on;
    }

    /// A value as an author would write it.
    pub fn describe(&self, value: &Value) -> String {
        self.view().describe(value)
    }

    /// Makes a system part of the world. In a loaded world it gets back the state that it saved.
    pub fn add_system(&mut self, mut system: Box<dyn System>) -> Result<(), WorldError> {
        if let Some(at) = self.dormant.iter().position(|(name, _)| name == system.name()) {
            let (name, state) = &self.dormant[at];
            system
                .restore(state, self.now())
                .map_err(|why| WorldError::System(name.clone(), why))?;
            self.dormant.remove(at);
        }
        self.heard = self.scratch.events.len();
        let was_in_system = std::mem::replace(&mut self.scratch.in_system, true);
        system.joined(self);
        self.scratch.in_system = was_in_system;
        self.systems.push(system);
        self.tell_systems();
        Ok(())
    }

    /// The system of this type. While systems run, the world has none.
    pub fn system<S: System>(&self) -> Option<&S> {
        self.systems.iter().find_map(|it| (it.as_ref() as &dyn Any).downcast_ref())
    }

    /// Has a fork listened to as this world is.
    fn share_listeners(&self, fork: &mut Self) {
        (fork.scratch.tracing, fork.scratch.cycle) = (self.scratch.tracing, self.scratch.cycle);
        fork.scratch.survey.set(self.scratch.survey.get().map(Survey::fork));
        fork.scratch.observer.set(self.scratch.observer.get().cloned());
    }

    fn view(&self) -> View<'_> {
        View { program: &self.program, state: &self.state }
    }

    #[inline]
    fn with_host<T>(&mut self, host: &mut dyn Host, run: impl FnOnce(&mut Machine<'_>) -> T) -> T {
        let mut machine = Machine::new(&self.program, &mut self.state, &mut self.scratch, host);
        machine.systems = &mut self.systems;
        let result = run(&mut machine);
        machine.finish();
        self.tell_systems();
        result
    }

    /// For what runs none of the program's code, or only what stand-ins can answer.
    #[inline]
    fn with_machine<T>(&mut self, run: impl FnOnce(&mut Machine<'_>) -> T) -> T {
        self.with_host(&mut NoHost, run)
    }

    /// While a system runs, the world has none, so that its own calls do not come back to it.
    fn each_system(&mut self, mut run: impl FnMut(&mut dyn System, &mut Self)) {
        let mut systems = std::mem::take(&mut self.systems);
        if systems.is_empty() {
            return;
        }
        let was_in_system = std::mem::replace(&mut self.scratch.in_system, true);
        for system in &mut systems {
            run(system.as_mut(), self);
        }
        self.scratch.in_system = was_in_system;
        systems.append(&mut self.systems);
        self.systems = systems;
    }

    #[inline(always)]
    fn tell_systems(&mut self) {
        if !self.systems.is_empty() {
            self.tell_unheard_events();
        }
    }

    fn tell_unheard_events(&mut self) {
        while let Some(event) = self.scratch.events.get(self.heard).cloned() {
            self.heard += 1;
            self.each_system(|system, world| system.hear(world, &event));
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("tick", &self.now())
            .field("status", &self.status())
            .finish_non_exhaustive()
    }
}

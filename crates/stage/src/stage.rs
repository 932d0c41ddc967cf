//! The stage as a system of a world.

use std::{fmt, sync::Arc};

use enabl_floor::{Crowd, Floor, Plan, Point};
use enabl_program::Program;
use enabl_runtime::{
    ActHandle, CharacterId, Event, EventKind, HostCall, Outcome, Scope, System, Value, World,
};

use crate::{
    Action, Affordance, Figure, Influence, Perception, Prop, ShortTermMemory, floors::Floors,
    models::Models, senses::Buffers, state::State, vocabulary::Vocabulary,
};

/// The built-in world. It goes in [`Setup::systems`](enabl_runtime::Setup::systems), or after a
/// load through [`World::add_system`]; [`World::system`] finds it again.
pub struct Stage {
    pub(crate) state: State,
    pub(crate) models: Models,
    /// A game's plan, in place of the scene's.
    pub(crate) own_plan: Option<Arc<Plan>>,
    /// The plan with its doors as they are now.
    pub(crate) floor: Arc<Floor>,
    pub(crate) floors: Floors,
    /// The characters that the scene casts without a body.
    pub(crate) offstage: Vec<CharacterId>,
    /// Absent until it has joined a world whose program uses it.
    pub(crate) vocabulary: Option<Vocabulary>,
    pub(crate) crowd: Crowd,
    pub(crate) buffers: Buffers,
    /// Room for the acts that end in a tick.
    ended: Vec<(ActHandle, Outcome)>,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            state: State::default(),
            models: Models::default(),
            own_plan: None,
            floor: Arc::new(Floor::new(crate::scenery::bare_plan())),
            floors: Floors::default(),
            offstage: Vec::new(),
            vocabulary: None,
            crowd: Crowd::default(),
            buffers: Buffers::default(),
            ended: Vec::new(),
        }
    }
}

impl Stage {
    /// Its [name](System::name) in a save.
    pub const NAME: &str = "stage";

    /// Whether a program has a `floor`, or `use std.stage;`.
    pub fn is_used_by(program: &Program) -> bool {
        program.modules.values().any(|module| module.name == "std.stage")
    }

    /// Plays on a game's floor plan, whatever the scene has.
    pub fn with_plan(mut self, plan: Plan) -> Self {
        self.own_plan = Some(Arc::new(plan));
        self
    }

    /// Adds a model for `Stage.setPerception`, or replaces the one with this name.
    pub fn with_perception(mut self, name: &str, model: impl Perception + 'static) -> Self {
        self.models.perception.add(name, Arc::new(model));
        self
    }

    /// Adds a model for `Stage.setMemory`, or replaces the one with this name.
    pub fn with_memory(mut self, name: &str, model: impl ShortTermMemory + 'static) -> Self {
        self.models.memory.add(name, Arc::new(model));
        self
    }

    /// Adds a model for `Stage.setAction`, or replaces the one with this name.
    pub fn with_action(mut self, name: &str, model: impl Action + 'static) -> Self {
        self.models.action.add(name, Arc::new(model));
        self
    }

    /// The floor, with its doors as they are now.
    pub fn floor(&self) -> &Floor {
        &self.floor
    }

    /// Everybody, in cast order. One who is spawned has a body from the next tick.
    pub fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        (0..self.state.actors.len()).map(|index| self.state.figure(index))
    }

    /// One character's body.
    pub fn figure(&self, who: CharacterId) -> Option<Figure<'_>> {
        Some(self.state.figure(self.state.find(who)?))
    }

    /// The props, oldest first.
    pub fn props(&self) -> &[Prop] {
        &self.state.props
    }

    /// The affordances, oldest first.
    pub fn affordances(&self) -> &[Affordance] {
        &self.state.affordances
    }

    /// The influences that have not faded, oldest first.
    pub fn influences(&self) -> &[Influence] {
        &self.state.influences
    }
}

impl System for Stage {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn joined(&mut self, world: &mut World) {
        self.vocabulary =
            Self::is_used_by(world.program()).then(|| Vocabulary::of(world)).flatten();
        if let Some(vocabulary) = self.vocabulary {
            self.set_the_scene(world, vocabulary);
            (0..self.state.actors.len()).for_each(|index| self.read_layers(world, index));
        }
    }

    fn reloaded(&mut self, world: &mut World) {
        self.joined(world);
    }

    fn scene_changed(&mut self, world: &mut World, kept: &[CharacterId]) {
        if let Some(vocabulary) = self.vocabulary {
            self.change_the_scene(world, vocabulary, kept);
        }
    }

    fn begin_tick(&mut self, world: &mut World) {
        let Some(vocabulary) = self.vocabulary else { return };
        let tick_ms = world.settings().tick_ms.get();
        self.call_the_roll(world);
        self.state.influences.retain_mut(|it| it.fade(tick_ms));
        let mut ended = std::mem::take(&mut self.ended);
        self.perform(world, tick_ms as f32 / 1000.0, &mut ended);
        if std::mem::take(&mut self.state.is_stirred) {
            self.state.carry();
            self.perceive(world, vocabulary, tick_ms);
            self.forget_ended_acts();
            self.state.is_stirred |= self.state.walkers.iter().any(|it| it.velocity != Point::ZERO);
        }
        // Last, so that a character which goes on knows the world as its act has left it.
        for (act, outcome) in ended.drain(..) {
            _ = world.end_act(act, outcome);
        }
        self.ended = ended;
    }

    fn hear(&mut self, world: &mut World, event: &Event) {
        let Some(vocabulary) = self.vocabulary else { return };
        match &event.kind {
            EventKind::ActStarted(call) => self.begin_act(world, call),
            EventKind::ActEnded(call, outcome) => self.host_ended(world, call.handle, *outcome),
            EventKind::ActAborted(call) => self.abort_act(call.handle),
            EventKind::LayersChanged if let Some(index) = self.state.find(event.who) => {
                self.read_layers(world, index);
                self.share_out(index);
            }
            &EventKind::FactChanged(class) if class == vocabulary.pose => {
                self.read_pose(world, event.who, vocabulary)
            }
            &EventKind::FactChanged(class) if class == vocabulary.hosted => {
                self.read_hosted(world, vocabulary)
            }
            _ => {}
        }
    }

    fn answer(&mut self, call: HostCall<'_>) -> Option<Result<Value, String>> {
        let (name, vocabulary) = (call.name.strip_prefix("Stage.")?, self.vocabulary?);
        let answer = self.call(vocabulary, call.who, name, call.arguments);
        Some(answer.map_err(|why| format!("`{}`: {why}", call.name)))
    }

    fn has_timers(&self) -> bool {
        let mut acts = self.state.actors.iter().flat_map(|it| &it.performances);
        self.state.is_stirred || acts.next().is_some()
    }

    fn state(&self, scope: Scope, _tick: u64) -> Vec<u8> {
        if scope == Scope::Meaning { self.state.meaning() } else { self.state.to_bytes() }
    }

    fn restore(&mut self, state: &[u8], _tick: u64) -> Result<(), String> {
        let state = State::from_bytes(state)?;
        state.actors.iter().try_for_each(|it| self.models.check(&it.outfit))?;
        self.state = state;
        Ok(())
    }

    fn fork(&self) -> Box<dyn System> {
        Box::new(Self {
            state: self.state.clone(),
            models: self.models.clone(),
            own_plan: self.own_plan.clone(),
            floor: Arc::clone(&self.floor),
            floors: self.floors.clone(),
            offstage: self.offstage.clone(),
            vocabulary: self.vocabulary,
            crowd: Crowd::default(),
            buffers: Buffers::default(),
            ended: Vec::new(),
        })
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage").field("figures", &self.state.actors.len()).finish_non_exhaustive()
    }
}

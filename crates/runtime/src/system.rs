//! Parts of a simulation that are written in Rust and live inside a world.

use std::{any::Any, fmt};

use crate::{CharacterId, Event, HostCall, Scope, Value, World};

/// Unlike a [`Host`](crate::Host), whose answers are inputs, a system belongs to the world: it is
/// forked, saved and hashed with it, and so must be deterministic too.
///
/// It is called between cycles, and works through the world's ordinary methods. It writes facts,
/// [observes](World::observe) them, [claims](World::claim_act) acts and then ends them or
/// [passes them on](World::pass_to_stand_in), and asks [what a goal could do](World::applicable).
/// The handles that these give survive saving, so its state is plain bytes.
pub trait System: Any + Send + Sync {
    /// Finds its state again in a save.
    fn name(&self) -> &str;

    /// Runs when it joins a world or the world is [restored](World::restore), once it has its saved
    /// state back. For one of the [`Setup::systems`](crate::Setup::systems), the cast exists but
    /// none of its code has run.
    fn joined(&mut self, _world: &mut World) {}

    /// Answers a call of a `host` function that the host has left unanswered. It is in the middle
    /// of a cycle, so it does not get the world. An `Err` is thrown in the program.
    fn answer(&mut self, _call: HostCall<'_>) -> Option<Result<Value, String>> {
        None
    }

    /// Runs at the start of each tick, after the inputs.
    fn begin_tick(&mut self, _world: &mut World) {}

    /// Hears of each event, after the cycle or input that caused it.
    fn hear(&mut self, _world: &mut World, _event: &Event) {}

    /// Runs after a [reload](World::reload), which may have changed what any id means.
    fn reloaded(&mut self, _world: &mut World) {}

    /// Runs when an ending has led to another scene, whose cast exists but has run none of its code.
    /// The `kept` characters have the memories that they had.
    fn scene_changed(&mut self, _world: &mut World, _kept: &[CharacterId]) {}

    /// Whether it waits for a later tick, which keeps the run going.
    fn has_timers(&self) -> bool {
        false
    }

    /// Its state at this tick. For [`Scope::Meaning`], deadlines should be counted from the tick.
    fn state(&self, scope: Scope, tick: u64) -> Vec<u8>;

    /// Takes back what [`state`](Self::state) gave for [`Scope::Everything`], or says why it cannot.
    fn restore(&mut self, state: &[u8], tick: u64) -> Result<(), String>;

    /// A copy, for a fork of the world.
    fn fork(&self) -> Box<dyn System>;
}

impl fmt::Debug for dyn System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("System").field(&self.name()).finish()
    }
}

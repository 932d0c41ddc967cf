//! Parts of a simulation that are written in Rust and live inside a world.

use crate::{Event, Scope, World};

/// Unlike a [`Host`](crate::Host), whose answers are inputs, a system belongs to the world: it is
/// forked, saved and hashed with it, and so must be deterministic too.
///
/// It is called between cycles, and works through the world's ordinary methods. It writes facts,
/// [observes](World::observe) them, [claims](World::claim_act) acts and then ends them or
/// [passes them on](World::pass_to_stand_in), and asks [what a goal could do](World::applicable).
/// The handles that these give survive saving, so its state is plain bytes.
pub trait System: Send + Sync {
    /// Finds its state again in a save.
    fn name(&self) -> &str;

    /// Runs at the start of each tick, after the inputs.
    fn begin_tick(&mut self, _world: &mut World) {}

    /// Hears of each event, after the cycle or input that caused it.
    fn hear(&mut self, _world: &mut World, _event: &Event) {}

    /// Runs after a [reload](World::reload), which may have changed what any id means.
    fn reloaded(&mut self, _world: &mut World) {}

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

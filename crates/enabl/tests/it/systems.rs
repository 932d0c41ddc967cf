//! A system lives inside a world, and is forked, saved and hashed with it.

use std::sync::Arc;

use enabl::{Event, EventKind, NoHost, Outcome, Scope, System, World};

use crate::support::{Pace, story, tick, world};

/// Lets a stand-in perform each `fire` while there is ammunition, refuses the others, and
/// reloads two ticks after a request.
#[derive(Clone, Default)]
struct Armoury {
    rounds: u8,
    ticks_to_reload: u8,
}

impl System for Armoury {
    fn name(&self) -> &str {
        "armoury"
    }

    fn begin_tick(&mut self, world: &mut World) {
        if self.ticks_to_reload == 1 {
            self.rounds = 1;
            let (who, loaded) =
                (world.character("Gunner").unwrap(), world.fact_type("Loaded").unwrap());
            world.add_fact(who, loaded, &[]).unwrap();
        }
        self.ticks_to_reload = self.ticks_to_reload.saturating_sub(1);
    }

    fn hear(&mut self, world: &mut World, event: &Event) {
        match &event.kind {
            EventKind::ActStarted(call) if self.rounds == 0 => {
                world.end_act(call.handle, Outcome::Failed).unwrap()
            }
            EventKind::ActStarted(call) => {
                self.rounds -= 1;
                world.pass_to_stand_in(call.handle, &mut NoHost).unwrap();
            }
            EventKind::FactChanged(_) => self.ticks_to_reload = 2,
            _ => {}
        }
    }

    fn has_timers(&self) -> bool {
        self.ticks_to_reload > 0
    }

    fn state(&self, _scope: Scope, _tick: u64) -> Vec<u8> {
        vec![self.rounds, self.ticks_to_reload]
    }

    fn restore(&mut self, state: &[u8], _tick: u64) -> Result<(), String> {
        [self.rounds, self.ticks_to_reload] =
            state.try_into().map_err(|_| "two bytes are needed")?;
        Ok(())
    }

    fn fork(&self) -> Box<dyn System> {
        Box::new(self.clone())
    }
}

fn gunner(rounds: u8) -> World {
    let mut world = world(
        "wme Request { } wme Loaded { }
        behaving_entity Gunner {
            register act fire();
            initial_tree { sequential {
                with (ignore_failure) act fire();
                mental_act { add(new Request()); }
                with (success_test { (Loaded) }) wait;
                act fire();
            } }
        }",
    );
    world.claim_act("fire").unwrap();
    world.observe(world.fact_type("Request").unwrap()).unwrap();
    world.add_system(Box::new(Armoury { rounds, ticks_to_reload: 0 })).unwrap();
    world
}

#[test]
fn a_system_filters_acts_hears_of_facts_keeps_time_and_writes_facts() {
    let mut told = story(&mut gunner(0));
    assert!(told.remove(2).starts_with("0 Gunner FactChanged"));
    assert_eq!(
        told,
        [
            "0 Gunner starts fire()",
            "0 Gunner failed fire()",
            "2 Gunner starts fire()",
            "3 Gunner succeeded fire()"
        ]
    );
}

#[test]
fn a_systems_state_is_part_of_forks_saves_and_hashes() {
    assert_ne!(gunner(0).fingerprint(), gunner(1).fingerprint());
    let mut world = gunner(0);
    tick(&mut world, Pace::Ticks, &mut NoHost);
    let mut loaded = World::load(Arc::clone(world.program()), &world.save()).unwrap();
    assert_eq!(loaded.save(), world.save(), "the state is kept until its system is added");
    loaded.add_system(Box::<Armoury>::default()).unwrap();
    for mut world in [world.fork(), loaded] {
        assert_eq!(story(&mut world), ["2 Gunner starts fire()", "3 Gunner succeeded fire()"]);
    }
}

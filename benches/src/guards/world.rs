//! ENABL's guards: `guards.abl`, driven through the public API.

use enabl::{
    ActCall, ActHandle, Cast, EventKind, FactId, FieldId, NoHost, Outcome, Setup, World,
    program::ActId,
};

use super::{Case, Changed, Crowd, Status, Tally, Weather};
use crate::Fallible;

/// More ticks than any action takes.
const WHEEL: usize = 64;

/// A world of guards, and the host's side of it.
pub struct EnablCrowd {
    /// The world.
    pub world: World,
    guards: Vec<(FactId, Status)>,
    /// Health, enemy and noise.
    fields: [FieldId; 3],
    /// In the order of their codes.
    acts: Vec<ActId>,
    /// The actions that end in each of the coming ticks, unless they are aborted first.
    endings: [Vec<ActHandle>; WHEEL],
    weather: Weather,
    tally: Tally,
}

impl EnablCrowd {
    /// Compiles the program and spawns the guards.
    pub fn new(case: Case) -> Fallible<Self> {
        let program = enabl::compile(include_str!("../../guards.abl"))?;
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
            guards.push((status, Status::FIRST));
        }
        let endings = std::array::from_fn(|_| Vec::with_capacity(guards.len()));
        let (weather, tally) = (Weather::new(case), Tally::default());
        Ok(Self { world, guards, fields, acts, endings, weather, tally })
    }

    fn complete_actions(&mut self, tick: u64) {
        for action in self.endings[tick as usize % WHEEL].drain(..) {
            // The world refuses the end of an action that it has aborted.
            self.tally.completed +=
                u64::from(self.world.end_act(action, Outcome::Succeeded).is_ok());
        }
    }

    fn change_guards(&mut self) -> Fallible {
        let [health, enemy, noise] = self.fields;
        for (number, draw) in self.weather.changes() {
            let (fact, status) = &mut self.guards[number];
            match status.change(draw) {
                Changed::Health => self.world.set(*fact, health, i32::from(status.health))?,
                Changed::Enemy => self.world.set(*fact, enemy, status.enemy)?,
                Changed::Noise => self.world.set(*fact, noise, status.noise)?,
            }
        }
        Ok(())
    }

    fn hear_decisions(&mut self, tick: u64) -> Fallible {
        for event in self.world.drain_events() {
            match event.kind {
                EventKind::ActStarted(call) => {
                    let guard = event.who.index() as u64 - 1;
                    let end = self.tally.start(tick, guard, code(&self.acts, &call)?);
                    self.endings[end as usize % WHEEL].push(call.handle);
                }
                EventKind::ActAborted(_) => self.tally.aborted += 1,
                EventKind::ActEnded(..) | EventKind::LateEnd(..) => {}
                other => return Err(format!("unexpected event: {other:?}").into()),
            }
        }
        Ok(())
    }
}

impl Crowd for EnablCrowd {
    fn tick(&mut self, tick: u64) -> Fallible {
        self.complete_actions(tick);
        self.change_guards()?;
        self.world.tick(&mut NoHost);
        self.hear_decisions(tick)
    }

    fn tally(&self) -> Tally {
        self.tally
    }
}

fn code(acts: &[ActId], call: &ActCall) -> Fallible<u64> {
    let branch = acts.iter().position(|&act| act == call.act).ok_or("an unknown act")?;
    let waypoint = call.arguments.first().and_then(|argument| argument.as_int()).unwrap_or(0);
    Ok(branch as u64 + waypoint as u64)
}

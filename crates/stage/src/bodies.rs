//! Performs acts: each begins, takes its time, and ends or is aborted.

pub(crate) mod action;
pub(crate) mod brief;
mod handling;
pub(crate) mod intent;
pub(crate) mod manner;
mod motion;
mod narration;

use std::sync::Arc;

use enabl_floor::Point;
use enabl_runtime::{ActCall, ActHandle, Layering, NoHost, Outcome, World};
use serde::{Deserialize, Serialize};

use self::{
    intent::Intent,
    manner::Manner,
    motion::{Bearing, Walk},
};
use crate::{Deed, Stage};

/// One act of one character.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Performance {
    pub(crate) handle: ActHandle,
    /// How many acts the character had begun before it.
    pub(crate) number: u32,
    pub(crate) deed: Arc<Deed>,
    pub(crate) manner: Manner,
    intent: Intent,
    /// How much of its effector the action model gives it.
    share: f32,
    /// A cache of the world's answer.
    #[serde(skip)]
    layering: Option<Layering>,
    /// How many seconds of it have been done, at the plain pace.
    progress: f32,
    pub(crate) walk: Option<Walk>,
    /// Whether a game performs it. The stage then only lets it be perceived, and applies its effects.
    is_hosted: bool,
    /// An act that has ended stays until others have perceived that.
    pub(crate) outcome: Option<Outcome>,
}

impl Performance {
    pub(crate) fn is_speech(&self) -> bool {
        matches!(self.intent, Intent::Say(_))
    }

    /// Whether there is anything to perceive.
    pub(crate) fn shows(&self) -> bool {
        (self.share > 0.0 || self.outcome == Some(Outcome::Succeeded))
            && !matches!(self.intent, Intent::Idle(_))
    }

    pub(crate) fn route(&self) -> Option<&[Point]> {
        self.walk.as_ref().map(Walk::waypoints)
    }

    pub(crate) fn meaning(&self) -> impl Serialize {
        (
            &self.deed,
            &self.intent,
            self.share,
            self.progress,
            &self.walk,
            self.is_hosted,
            self.outcome,
        )
    }
}

impl Stage {
    pub(crate) fn begin_act(&mut self, world: &mut World, call: &ActCall) {
        let Some(&name) = intent::NAMES.iter().find(|it| **it == world.act_name(call)) else {
            return;
        };
        let (meaning, body) =
            (self.interpret(name, &call.arguments), self.body_of(call.handle.who()));
        let Some(((intent, mut deed), index)) = meaning.zip(body) else {
            // The program has an act of its own by this name, or the character is offstage.
            _ = world.pass_to_stand_in(call.handle, &mut NoHost);
            return;
        };
        if matches!(
            intent,
            Intent::PutDown | Intent::HoldOut(_) | Intent::Withdraw | Intent::Take(_)
        ) {
            let giver =
                if let Intent::Take(from) = intent { self.state.find(from) } else { Some(index) };
            deed.thing = giver.and_then(|it| self.state.actors[it].holding.clone());
        }
        if !matches!(intent, Intent::Idle(_)) {
            deed.manner = manner::with_adverbs(deed.manner, &world.adverbs(call.handle));
        }
        self.tell_of_start(world, index, call.handle, &intent, &deed);
        let actor = &mut self.state.actors[index];
        actor.performances.push(Performance {
            handle: call.handle,
            number: actor.acts_begun,
            manner: Manner::of(&deed.manner),
            is_hosted: self.state.hosted.contains(&deed.act),
            deed: Arc::new(deed),
            intent,
            share: 1.0,
            layering: world.layering(call.handle),
            progress: 0.0,
            walk: None,
            outcome: None,
        });
        actor.acts_begun = actor.acts_begun.wrapping_add(1);
        self.share_out(index);
        self.state.is_stirred = true;
    }

    pub(crate) fn abort_act(&mut self, act: ActHandle) {
        if let Some((index, position)) = self.running(act) {
            self.state.actors[index].performances.remove(position);
            self.share_out(index);
            self.state.is_stirred = true;
        }
    }

    /// Hears the end of an act. The stage's own have been concluded by then.
    pub(crate) fn host_ended(&mut self, world: &mut World, act: ActHandle, outcome: Outcome) {
        if let Some((index, position)) = self.running(act) {
            let result = (outcome == Outcome::Succeeded).then_some(());
            self.conclude(
                world,
                index,
                position,
                result.ok_or_else(|| "the game says so".to_owned()),
            );
            self.share_out(index);
        }
    }

    fn running(&self, act: ActHandle) -> Option<(usize, usize)> {
        let index = self.state.find(act.who())?;
        let mut acts = self.state.actors[index].performances.iter();
        Some((index, acts.position(|it| it.handle == act && it.outcome.is_none())?))
    }

    /// Gives every act a tick's time, moves the bodies, and lists the acts that have ended.
    pub(crate) fn perform(
        &mut self,
        world: &mut World,
        seconds: f32,
        ended: &mut Vec<(ActHandle, Outcome)>,
    ) {
        for index in 0..self.state.actors.len() {
            let mut bearing = Bearing::default();
            let has_shares = self.state.actors[index].has_shares;
            let refusals = if has_shares { Vec::new() } else { self.share_out(index) };
            let mut refusals = refusals.into_iter().peekable();
            for position in 0..self.state.actors[index].performances.len() {
                let act = &self.state.actors[index].performances[position];
                let handle = act.handle;
                let result = match refusals.next_if(|it| it.0 == handle) {
                    Some((_, reason)) => Err(reason),
                    None if act.outcome.is_some() || act.is_hosted || act.share == 0.0 => continue,
                    None => self.advance(index, position, seconds, &mut bearing),
                };
                if result != Ok(false) {
                    ended.push((handle, self.conclude(world, index, position, result.map(drop))));
                }
            }
            self.bear(index, &bearing, seconds);
        }
        if self.state.is_stirred {
            self.crowd.step(&self.floor, &mut self.state.walkers, seconds);
        }
    }

    /// Returns whether the act is complete, or why it fails.
    fn advance(
        &mut self,
        index: usize,
        position: usize,
        seconds: f32,
        bearing: &mut Bearing,
    ) -> Result<bool, String> {
        /// Ten ticks of 0.1 seconds add up to a little less than one.
        const ROUNDING: f32 = 1e-3;
        let act = &mut self.state.actors[index].performances[position];
        let (intent, share, pace) = (act.intent.clone(), act.share, act.manner.pace);
        if let Intent::Walk(target) = &intent {
            return self.walk(index, position, target, seconds, bearing);
        }
        let rate = if matches!(intent, Intent::Idle(_)) { 1.0 } else { share * pace };
        act.progress += seconds * rate;
        let is_due = act.progress + ROUNDING >= intent.seconds();
        self.check(index, &intent)?;
        let is_aimed = self.aim(index, &intent, share, pace, bearing)?;
        Ok(is_due && is_aimed)
    }

    fn conclude(
        &mut self,
        world: &mut World,
        index: usize,
        position: usize,
        result: Result<(), String>,
    ) -> Outcome {
        let act = &mut self.state.actors[index].performances[position];
        let outcome = if result.is_ok() { Outcome::Succeeded } else { Outcome::Failed };
        (act.outcome, act.walk) = (Some(outcome), None);
        let (intent, deed) = (act.intent.clone(), Arc::clone(&act.deed));
        (self.state.is_stirred, self.state.actors[index].has_shares) = (true, false);
        self.state.actors[index].setback = match result {
            Ok(()) => {
                self.take_effect(world, index, &intent);
                None
            }
            Err(reason) => {
                self.tell_of_failure(world, index, &intent, &deed, &reason);
                Some((Arc::clone(&deed.act), reason.into()))
            }
        };
        outcome
    }

    pub(crate) fn forget_ended_acts(&mut self) {
        for actor in &mut self.state.actors {
            if actor.performances.iter().any(|it| it.outcome.is_some()) {
                actor.performances.retain(|it| it.outcome.is_none());
                self.state.is_stirred = true;
            }
        }
    }
}

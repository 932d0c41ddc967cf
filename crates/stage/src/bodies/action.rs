//! Models of how a character's acts share its body.

use enabl_runtime::{ActHandle, CharacterId};
use smallvec::SmallVec;

use super::Performance;
use crate::{Deed, Stage};

/// A part of the body that acts compete for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effector {
    /// Walking, turning, sitting and standing.
    Legs,
    /// Gazing.
    Head,
    /// Pointing, gestures, animations, and handling props and doors.
    Arms,
    /// Speaking.
    Voice,
}

/// A running act's claim on an effector.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The act.
    pub handle: ActHandle,
    /// What it is.
    pub deed: &'a Deed,
    /// What it needs.
    pub effector: Effector,
    /// How much of that it gets, from 0 to 1. An act takes longer with less, and waits with none.
    /// The velocities of walks, and the directions of gazes, are added in these shares.
    pub share: f32,
    /// If this is set, the act fails with it as the reason.
    pub refusal: Option<String>,
}

/// Filters and blends a character's requests. Its answers must depend on its arguments alone.
pub trait Action: Send + Sync {
    /// Sets shares and refusals. The requests come oldest first, each with a whole share.
    fn resolve(&self, requests: &mut [Request<'_>]);
}

/// The newest act has the effector, and the older ones wait.
pub(crate) struct Latest;

impl Action for Latest {
    fn resolve(&self, requests: &mut [Request<'_>]) {
        first_come(requests.iter_mut().rev());
    }
}

/// Acts queue for an effector.
pub(crate) struct First;

impl Action for First {
    fn resolve(&self, requests: &mut [Request<'_>]) {
        first_come(requests.iter_mut());
    }
}

fn first_come<'r, 'a: 'r>(requests: impl Iterator<Item = &'r mut Request<'a>>) {
    let mut is_taken = [false; 4];
    for request in requests {
        if std::mem::replace(&mut is_taken[request.effector as usize], true) {
            request.share = 0.0;
        }
    }
}

/// As [`Latest`], but walks mix in equal shares, and so do gazes.
pub(crate) struct Blend;

impl Action for Blend {
    fn resolve(&self, requests: &mut [Request<'_>]) {
        Latest.resolve(requests);
        for name in ["walkTo", "gazeAt"] {
            let is_mixed = |it: &Request<'_>| *it.deed.act == *name;
            let total: f32 = requests.iter().filter(|it| is_mixed(it)).map(|it| it.share).sum();
            let count = requests.iter().filter(|it| is_mixed(it)).count();
            requests
                .iter_mut()
                .filter(|it| is_mixed(it))
                .for_each(|it| it.share = total / count as f32);
        }
    }
}

fn request(act: &Performance) -> Option<Request<'_>> {
    let effector = act.intent.effector().filter(|_| act.outcome.is_none())?;
    Some(Request { handle: act.handle, deed: &act.deed, effector, share: act.share, refusal: None })
}

impl Stage {
    /// What a character's body should be doing now, as its action model has resolved it.
    /// A game that performs acts itself follows this.
    pub fn requests(&self, who: CharacterId) -> impl Iterator<Item = Request<'_>> {
        let actor = self.state.find(who).map(|it| &self.state.actors[it]);
        actor.into_iter().flat_map(|it| &it.performances).filter_map(request)
    }

    /// Asks an actor's model for the shares, and returns its refusals in the order of the acts.
    pub(super) fn share_out(&mut self, index: usize) -> Vec<(ActHandle, String)> {
        let actor = &mut self.state.actors[index];
        if actor.performances.is_empty() {
            return Vec::new();
        }
        let whole =
            actor.performances.iter().filter_map(request).map(|it| Request { share: 1.0, ..it });
        let mut requests: SmallVec<[_; 4]> = whole.collect();
        self.models.action.get(&actor.outfit.action).resolve(&mut requests);
        let answers: SmallVec<[_; 4]> =
            requests.into_iter().map(|it| (it.handle, it.share, it.refusal)).collect();

        let mut refusals = Vec::new();
        for act in &mut actor.performances {
            let Some((_, share, refusal)) = answers.iter().find(|it| it.0 == act.handle) else {
                continue;
            };
            let share = if refusal.is_none() && *share > 0.0 { share.min(1.0) } else { 0.0 };
            self.state.is_stirred |= std::mem::replace(&mut act.share, share) != share;
            refusals.extend(refusal.clone().map(|it| (act.handle, it)));
        }
        refusals
    }
}

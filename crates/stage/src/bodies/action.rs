//! Models of how a character's acts share its body.

pub use enabl_program::Effector;
use enabl_runtime::{ActHandle, CharacterId, Layering, World};
use smallvec::SmallVec;

use super::Performance;
use crate::{Deed, Stage};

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

/// The model decides within each layer. Then each layer, from the top, gets what is left to it. Acts
/// that are in none count as the top.
fn resolve_by_layer<'a>(model: &dyn Action, acts: &'a [Performance]) -> SmallVec<[Request<'a>; 4]> {
    let order = |it: &Option<Layering>| it.map_or(0, |it| it.order);
    let whole =
        acts.iter().filter_map(|it| Some((it.layering, Request { share: 1.0, ..request(it)? })));
    let mut all: SmallVec<[_; 4]> = whole.collect();
    all.sort_by_key(|it| order(&it.0));
    let (layerings, mut requests): (SmallVec<[_; 4]>, SmallVec<[_; 4]>) = all.into_iter().unzip();
    let (mut start, mut left) = (0, [1.0_f32; 4]);
    for layer in layerings.chunk_by(|a, b| order(a) == order(b)) {
        let (own, below) = requests[start..].split_at_mut(layer.len());
        start += layer.len();
        model.resolve(own);
        let before = left;
        for request in own {
            let at = request.effector as usize;
            let is_shared = below.iter().any(|it| it.effector == request.effector);
            let most = layer[0]
                .map_or(1.0, |it| it.allowance[at] * if is_shared { it.portion[at] } else { 1.0 });
            request.share *= most.min(before[at]);
            left[at] = (left[at] - request.share).max(0.0);
        }
    }
    requests
}

impl Stage {
    /// Asks again what the layers leave to an actor's acts.
    pub(crate) fn read_layers(&mut self, world: &World, index: usize) {
        let actor = &mut self.state.actors[index];
        actor.performances.iter_mut().for_each(|it| it.layering = world.layering(it.handle));
        actor.has_shares = false;
    }

    /// What a character's body should be doing now, as its action model has resolved it.
    /// A game that performs acts itself follows this.
    pub fn requests(&self, who: CharacterId) -> impl Iterator<Item = Request<'_>> {
        let actor = self.state.find(who).map(|it| &self.state.actors[it]);
        actor.into_iter().flat_map(|it| &it.performances).filter_map(request)
    }

    /// Asks an actor's model for the shares, and returns its refusals in the order of the acts.
    pub(crate) fn share_out(&mut self, index: usize) -> Vec<(ActHandle, String)> {
        let actor = &mut self.state.actors[index];
        if actor.performances.is_empty() {
            actor.has_shares = true;
            return Vec::new();
        }
        let model = self.models.action.get(&actor.outfit.action);
        let requests = resolve_by_layer(model, &actor.performances);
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
        actor.has_shares = refusals.is_empty();
        refusals
    }
}

//! All that the stage saves.

use std::sync::Arc;

use enabl_floor::{Point, Walker};
use enabl_program::{Billing, Stance};
use enabl_runtime::{CharacterId, FactId};
use serde::{Deserialize, Serialize};

use crate::{
    Affordance, Influence, Senses, bodies::Performance, models::Outfit, senses::memory::Trace,
};

/// The version of the layout of [`State`].
const VERSION: u32 = 1;

/// In metres a second.
const WALKING_SPEED: f32 = 1.3;

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(crate) struct State {
    /// In cast order.
    pub(crate) actors: Vec<Actor>,
    /// The body of each actor.
    pub(crate) walkers: Vec<Walker>,
    /// These three are in the order of their ids.
    pub(crate) props: Vec<Prop>,
    pub(crate) affordances: Vec<Affordance>,
    pub(crate) influences: Vec<Influence>,
    pub(crate) last_id: u32,
    pub(crate) doors: Vec<Door>,
    /// The scene's props that have been put out, so that a reload adds only new ones.
    pub(crate) unpacked: Vec<String>,
    /// Tells whether the floor is still the one that the bodies stood on.
    pub(crate) plan_hash: u64,
    /// The names of the acts that a game performs.
    pub(crate) hosted: Vec<Arc<str>>,
    /// Whether the next tick may change what somebody perceives or remembers.
    pub(crate) is_stirred: bool,
}

/// A character on the stage. Angles are in degrees clockwise from east.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Actor {
    pub(crate) who: CharacterId,
    pub(crate) billing: Billing,
    pub(crate) facing: f32,
    pub(crate) gaze: f32,
    pub(crate) speed: f32,
    pub(crate) senses: Senses,
    pub(crate) outfit: Outfit,
    pub(crate) seat: Option<Arc<str>>,
    /// The prop in its hand.
    pub(crate) holding: Option<Arc<str>>,
    pub(crate) offering_to: Option<CharacterId>,
    /// The act that failed last, and why.
    pub(crate) setback: Option<(Arc<str>, Arc<str>)>,
    /// Whether a game says where it is.
    pub(crate) is_puppet: bool,
    /// Oldest first.
    pub(crate) performances: Vec<Performance>,
    pub(crate) acts_begun: u32,
    /// Whether its action model has had its say on the acts as they are, and has refused none.
    #[serde(skip)]
    pub(crate) has_shares: bool,
    /// In the order of their subjects.
    pub(crate) traces: Vec<Trace>,
}

/// A thing on the stage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub(crate) id: u32,
    /// Its name.
    pub name: Arc<str>,
    /// Where it lies, or where its holder stands.
    pub at: Point,
    /// The way that someone who sits on it faces.
    pub facing: Option<f32>,
    /// Who has it in hand.
    pub holder: Option<CharacterId>,
    /// Whether it cannot be picked up.
    pub is_fixed: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Door {
    pub(crate) name: String,
    pub(crate) is_open: bool,
    pub(crate) fact: Option<FactId>,
}

/// A character's body, as a model or a viewer sees it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// Whose it is.
    pub who: CharacterId,
    /// How it comes to be in the scene.
    pub billing: Billing,
    /// Where it stands.
    pub at: Point,
    /// Its radius.
    pub radius: f32,
    /// The way that it faces, in degrees clockwise from east.
    pub facing: f32,
    /// The way that it looks, as a unit step.
    pub gaze: Point,
    /// How far it sees and hears.
    pub senses: Senses,
    /// The prop in its hand.
    pub holding: Option<&'a str>,
    /// Whether it sits.
    pub is_seated: bool,
    /// The corners that are left of its walk.
    pub route: &'a [Point],
}

impl Actor {
    pub(crate) fn new(who: CharacterId, billing: Billing, stance: Stance, outfit: Outfit) -> Self {
        let facing = stance.facing.unwrap_or_default();
        Self {
            who,
            billing,
            facing,
            gaze: facing,
            speed: WALKING_SPEED,
            senses: Senses::default(),
            outfit,
            seat: None,
            holding: None,
            offering_to: None,
            setback: None,
            is_puppet: false,
            performances: Vec::new(),
            acts_begun: 0,
            has_shares: false,
            traces: Vec::new(),
        }
    }
}

impl State {
    /// A character's position among the actors and walkers.
    pub(crate) fn find(&self, who: CharacterId) -> Option<usize> {
        let usual = who.index().wrapping_sub(1);
        match self.actors.get(usual) {
            Some(actor) if actor.who == who => Some(usual),
            _ => self.actors.binary_search_by_key(&who, |it| it.who).ok(),
        }
    }

    pub(crate) fn figure(&self, index: usize) -> Figure<'_> {
        self.figure_gazing(index, Point::toward(self.actors[index].gaze))
    }

    /// For a caller who has worked out the gaze already.
    pub(crate) fn figure_gazing(&self, index: usize, gaze: Point) -> Figure<'_> {
        let (actor, walker) = (&self.actors[index], &self.walkers[index]);
        Figure {
            who: actor.who,
            billing: actor.billing,
            at: walker.at,
            radius: walker.radius,
            facing: actor.facing,
            gaze,
            senses: actor.senses,
            holding: actor.holding.as_deref(),
            is_seated: actor.seat.is_some(),
            route: actor.performances.iter().rev().find_map(Performance::route).unwrap_or_default(),
        }
    }

    pub(crate) fn prop(&self, name: &str) -> Option<&Prop> {
        self.props.iter().find(|it| *it.name == *name)
    }

    pub(crate) fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Puts a prop in an actor's hand, or with `None` empties the hand.
    pub(crate) fn grasp(&mut self, index: usize, name: Option<Arc<str>>) {
        let (actor, at) = (&mut self.actors[index], self.walkers[index].at);
        for prop in &mut self.props {
            if Some(&prop.name) == name.as_ref() {
                (prop.holder, prop.at) = (Some(actor.who), at);
            } else if prop.holder == Some(actor.who) {
                prop.holder = None;
            }
        }
        (actor.holding, actor.offering_to) = (name, None);
    }

    /// Brings held props to their holders, and affordances to their props.
    pub(crate) fn carry(&mut self) {
        for index in 0..self.props.len() {
            if let Some(holder) = self.props[index].holder.and_then(|it| self.find(it)) {
                self.props[index].at = self.walkers[holder].at;
            }
        }
        for affordance in &mut self.affordances {
            let prop = affordance
                .prop
                .as_ref()
                .map(|(id, _)| self.props.binary_search_by_key(id, |it| it.id));
            if let Some(Ok(prop)) = prop {
                affordance.at = self.props[prop].at;
            }
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        bytes(&(VERSION, self))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |_| "its state is damaged".to_owned();
        let (version, rest) = postcard::take_from_bytes::<u32>(bytes).map_err(damaged)?;
        if version != VERSION {
            return Err(format!(
                "its state has format {version}, which needs a newer release of ENABL"
            ));
        }
        let state: Self = postcard::from_bytes(rest).map_err(damaged)?;
        let is_whole = state.actors.len() == state.walkers.len();
        if is_whole { Ok(state) } else { Err("its state is damaged".to_owned()) }
    }

    /// The state without its handles and counters, which do not bear on what happens next.
    pub(crate) fn meaning(&self) -> Vec<u8> {
        let actors: Vec<_> = (self.actors.iter())
            .map(|it| {
                let body =
                    (it.who, it.facing, it.gaze, it.speed, it.senses, &it.outfit, it.is_puppet);
                let acts: Vec<_> = it.performances.iter().map(Performance::meaning).collect();
                let traces: Vec<_> =
                    it.traces.iter().map(|it| (&it.percept, it.lapsed_ms)).collect();
                (body, (&it.seat, &it.holding, it.offering_to, &it.setback), acts, traces)
            })
            .collect();
        let doors: Vec<_> = self.doors.iter().map(|it| it.is_open).collect();
        let things = (&self.props, &self.affordances, &self.influences, doors);
        bytes(&(actors, &self.walkers, things, &self.hosted, self.is_stirred))
    }
}

pub(crate) fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always serialises")
}

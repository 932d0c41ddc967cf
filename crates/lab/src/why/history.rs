//! The last that has happened to each of one character's acts and behaviors.

use std::sync::Arc;

use enabl::{
    Bid, Branch, Deed, Detour, DetourKind, EventKind, Halt, Nominee, Reason, Selection, Stop,
    Verdict,
    program::{Namespace, Span},
};
use rustc_hash::FxHashMap;

use super::{Question, mind::Recollection};
use crate::{Replay, bind::loose_name};

/// How many proposals of one goal are kept.
const MOST_BIDS: usize = 6;

#[derive(Debug)]
pub(super) struct Dated<T> {
    pub(super) tick: u64,
    /// Its place among all that was heard.
    pub(super) order: u64,
    pub(super) it: Arc<T>,
}

impl<T> Clone for Dated<T> {
    fn clone(&self) -> Self {
        Self { it: Arc::clone(&self.it), ..*self }
    }
}

pub(super) type ByName<T> = FxHashMap<String, Dated<T>>;

#[derive(Debug, Default)]
pub(super) struct History {
    who: String,
    heard: u64,
    pub(super) deeds: ByName<Deed>,
    /// By behavior, the last selection that it was in, and the last that it won.
    pub(super) selections: ByName<Selection>,
    pub(super) wins: ByName<Selection>,
    /// By the step that posed the goal.
    pub(super) goals: FxHashMap<Span, Dated<Selection>>,
    pub(super) stops: ByName<Stop>,
    pub(super) breaches: ByName<Verdict>,
    /// By its step or behavior, the last time that a success test or condition cut it short.
    pub(super) shortcuts: FxHashMap<Span, Dated<Detour>>,
    /// By its step, the last turn of each `if` and `choose`.
    pub(super) forks: FxHashMap<Span, Dated<Detour>>,
    /// By the name of their goal, the last few proposals that differ, the latest last.
    pub(super) bids: FxHashMap<String, Vec<Dated<Bid>>>,
    /// By nomination, the last time that it was due and proposed nothing.
    pub(super) misses: ByName<Nominee>,
    pub(super) mind: Recollection,
    /// The first tick of a run that starts from a save, and the character's tree in that save.
    pub(super) save: Option<(u64, Vec<Branch>)>,
}

pub(super) fn latest<'h, T>(table: &'h ByName<T>, names: &[String]) -> Option<&'h Dated<T>> {
    names.iter().filter_map(|name| table.get(name)).max_by_key(|it| it.order)
}

impl History {
    pub(super) fn of(who: &str, replay: &mut Replay) -> Self {
        let save = replay.migration().is_some().then(|| {
            let id = replay.binder().owner(&loose_name(who)).ok();
            let tree = id.and_then(|it| replay.world_mut().tree(it).ok());
            (replay.world().now(), tree.unwrap_or_default())
        });
        Self { who: who.to_owned(), save, ..Self::default() }
    }

    pub(super) fn hear(&mut self, replay: &Replay) {
        for event in replay.events() {
            let EventKind::Reason(reason) = &event.kind else { continue };
            let (name, program) =
                (replay.world().name(event.who), &replay.take().edition().program);
            let [name, own] =
                [name, &self.who].map(|it| program.current_name(Namespace::Characters, it));
            if name != own {
                continue;
            }
            self.heard += 1;
            let (tick, order) = (event.tick, self.heard);
            self.mind.hear(reason, tick, order);
            match reason.clone() {
                Reason::Act(it) => {
                    _ = self.deeds.insert(it.act.name.clone(), Dated { tick, order, it })
                }
                Reason::Stop(it) if self.only_follows_restart(&it, tick) => {}
                Reason::Stop(it) => {
                    _ = self.stops.insert(it.task.name.clone(), Dated { tick, order, it })
                }
                Reason::Breach(name, it) => {
                    _ = self.breaches.insert(name, Dated { tick, order, it })
                }
                Reason::Detour(it) => {
                    let is_met = matches!(it.kind, DetourKind::Met { .. });
                    let table = if is_met { &mut self.shortcuts } else { &mut self.forks };
                    table.insert(it.task.site.span, Dated { tick, order, it });
                }
                Reason::Bid(it) => {
                    let bids = self.bids.entry(it.goal.name.clone()).or_default();
                    bids.retain(|old| old.it.goal != it.goal);
                    bids.push(Dated { tick, order, it });
                    bids.drain(..bids.len().saturating_sub(MOST_BIDS));
                }
                Reason::NoBid(it) => {
                    _ = self.misses.insert(it.nomination.clone(), Dated { tick, order, it })
                }
                Reason::Choice(it) => {
                    let dated = Dated { tick, order, it };
                    let entry = |name: &String| (name.clone(), dated.clone());
                    self.selections
                        .extend(dated.it.candidates.iter().map(|it| entry(&it.behavior.name)));
                    self.wins.extend(dated.it.winner().map(|it| entry(&it.behavior.name)));
                    self.goals.insert(dated.it.goal.site.span, dated);
                }
                _ => {}
            }
        }
    }

    /// Whether a behavior waits for the resource that it has just lost. The loss says more.
    fn only_follows_restart(&self, stop: &Stop, tick: u64) -> bool {
        let has_begun = |stop: &Stop| match &stop.halt {
            Halt::Resource(contest) if contest.loser == stop.task => Some(contest.has_begun),
            _ => None,
        };
        let last = self.stops.get(&stop.task.name).filter(|it| it.tick == tick);
        has_begun(stop) == Some(false) && last.is_some_and(|it| has_begun(&it.it) == Some(true))
    }

    /// The `choose` that posed the goal of a selection.
    pub(super) fn choose_before(&self, selection: &Dated<Selection>) -> Option<&Dated<Detour>> {
        let posed_it = |it: &&Dated<Detour>| match &it.it.kind {
            DetourKind::Choose { options, .. } => {
                it.order < selection.order
                    && options
                        .iter()
                        .any(|it| it.is_chosen && it.goal.site == selection.it.goal.site)
            }
            _ => false,
        };
        self.forks.values().find(posed_it)
    }

    /// For a question about why something did not happen in this very tick, earlier times are beside the point.
    pub(super) fn forget_before(&mut self, tick: u64, question: &Question) {
        if let Question::Not(_) = question {
            self.deeds.retain(|_, it| it.tick >= tick);
            self.selections.retain(|_, it| it.tick >= tick);
            self.wins.retain(|_, it| it.tick >= tick);
            self.shortcuts.retain(|_, it| it.tick >= tick);
            self.forks.retain(|_, it| it.tick >= tick);
            self.misses.retain(|_, it| it.tick >= tick);
            self.bids.values_mut().for_each(|bids| bids.retain(|it| it.tick >= tick));
        }
    }
}

//! The last that has happened to each of one character's acts and behaviors.

use std::sync::Arc;

use enabl::{Deed, EventKind, Reason, Selection, Stop, Verdict, program::Span};
use rustc_hash::FxHashMap;

use super::Question;
use crate::Replay;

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
}

pub(super) fn latest<'h, T>(table: &'h ByName<T>, names: &[String]) -> Option<&'h Dated<T>> {
    names.iter().filter_map(|name| table.get(name)).max_by_key(|it| it.order)
}

impl History {
    pub(super) fn of(who: &str) -> Self {
        Self { who: who.to_owned(), ..Self::default() }
    }

    pub(super) fn hear(&mut self, replay: &Replay) {
        for event in replay.events() {
            let EventKind::Reason(reason) = &event.kind else { continue };
            if replay.world().name(event.who) != self.who {
                continue;
            }
            self.heard += 1;
            let (tick, order) = (event.tick, self.heard);
            match reason.clone() {
                Reason::Act(it) => {
                    _ = self.deeds.insert(it.act.name.clone(), Dated { tick, order, it })
                }
                Reason::Stop(it) => {
                    _ = self.stops.insert(it.task.name.clone(), Dated { tick, order, it })
                }
                Reason::Breach(name, it) => {
                    _ = self.breaches.insert(name, Dated { tick, order, it })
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

    /// For a question about why something did not happen in this very tick, earlier times are beside the point.
    pub(super) fn forget_before(&mut self, tick: u64, question: &Question) {
        if let Question::Not(_) = question {
            self.deeds.retain(|_, it| it.tick >= tick);
            self.selections.retain(|_, it| it.tick >= tick);
            self.wins.retain(|_, it| it.tick >= tick);
        }
    }
}

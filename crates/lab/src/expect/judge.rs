//! Follows a run, and says of each expectation whether it was met, and what happened instead.

use std::{collections::VecDeque, sync::Arc};

use enabl::{CharacterId, Event, EventKind, Outcome, World};
use enabl_syntax::take::{ActPhase, Quantifier, Window};

use super::{Expectation, Happening, Pattern};
use crate::{
    End, Replay, Take,
    bind::{Binder, Strictness},
    mistake::Mistake,
    transcript::describe,
    why::describe_miss,
};

/// How many of the things that happened instead are listed.
const MOST_INSTEAD: usize = 6;

pub(crate) struct Judge<'t> {
    take: &'t Take,
    cases: Vec<Case<'t>>,
}

struct Case<'t> {
    expectation: &'t Expectation,
    /// When each of the first patterns was met, and by what.
    met: Vec<(u64, String)>,
    /// For each pattern, the first time that it was met out of turn or out of time.
    misplaced: Vec<Option<u64>>,
    /// For each pattern, the last events of its sort that did not fit it.
    instead: Vec<VecDeque<String>>,
    /// The last tick in time at which a condition did not hold, and why not.
    refuted: Option<(u64, String)>,
    /// Whether a condition has been tested in time at all.
    was_tested: bool,
}

impl<'t> Judge<'t> {
    pub(crate) fn new(take: &'t Take) -> Self {
        let case = |expectation: &'t Expectation| Case {
            expectation,
            met: Vec::new(),
            misplaced: vec![None; expectation.patterns.len()],
            instead: vec![VecDeque::new(); expectation.patterns.len()],
            refuted: None,
            was_tested: false,
        };
        Self { take, cases: take.expectations.all.iter().map(case).collect() }
    }

    /// The next tick after which a condition must be tested, even if nothing happens in it.
    pub(crate) fn checkpoint(&self, now: u64) -> Option<u64> {
        let (program, _) = self.take.expectations.queries.as_ref()?;
        let open = self.cases.iter().filter(|it| it.is_open() && it.awaited_query().is_some());
        let ticks = open.filter_map(|case| match case.expectation.window {
            Window::Ticks(first, _) if now <= first => Some(first),
            Window::Ticks(_, Some(last)) if now <= last && program.analysis().reads_clock => {
                Some(now)
            }
            _ => None,
        });
        ticks.min()
    }

    /// Takes in the tick that the replay has just run. Returns the positions among its events of
    /// the alerts and errors that the take asks for.
    pub(crate) fn hear(&mut self, replay: &mut Replay, is_last: bool) -> Vec<usize> {
        let mut asked_for = Vec::new();
        for case in &mut self.cases {
            for (position, event) in replay.events().iter().enumerate() {
                asked_for.extend(case.asks_for(replay, event).then_some(position));
                case.hear(replay, event);
            }
            case.test_conditions(self.take, replay, is_last);
        }
        asked_for
    }

    pub(crate) fn failures(
        self,
        end: End,
        replay: &Replay,
    ) -> impl Iterator<Item = (u64, Mistake)> {
        let (take, close) = (self.take, format!("the run {}", end.describe(replay.world())));
        let last_tick = replay.world().now().saturating_sub(1);
        self.cases.into_iter().filter_map(move |case| {
            let is_untested = case.is_untested(end, last_tick);
            let tick = case.telling_tick().map_or(last_tick, |it| it.min(last_tick));
            Some((tick, case.failure(take, &close, is_untested)?))
        })
    }
}

impl Case<'_> {
    fn is_open(&self) -> bool {
        match self.expectation.quantifier {
            Quantifier::Always => self.refuted.is_none(),
            Quantifier::Never if self.refuted.is_some() => false,
            _ => self.met.len() < self.expectation.patterns.len(),
        }
    }

    /// Where to look if it has failed: when it was refuted, came out of time, or was due.
    fn telling_tick(&self) -> Option<u64> {
        let due = match self.expectation.window {
            Window::Ticks(_, last) => last,
            Window::End => None,
        };
        match self.misplaced.get(self.met.len()) {
            None => self.met.last().map(|it| it.0),
            Some(misplaced) => self.refuted.as_ref().map(|it| it.0).or(*misplaced).or(due),
        }
    }

    fn is_in_time(&self, tick: u64, is_last: bool) -> bool {
        match self.expectation.window {
            Window::Ticks(first, last) => first <= tick && last.is_none_or(|last| tick <= last),
            Window::End => is_last,
        }
    }

    fn awaited_query(&self) -> Option<(CharacterId, usize)> {
        match self.expectation.patterns.get(self.met.len())? {
            &Pattern { who, event: Happening::Holds(query), .. } => {
                Some((who.unwrap_or(CharacterId::WORLD), query))
            }
            _ => None,
        }
    }

    /// Whether it names the kind of this alert, at a time and in a turn that the alert has come in.
    fn asks_for(&self, replay: &Replay, event: &Event) -> bool {
        let names_it = |it: &Pattern| {
            matches!(it.event, Happening::Alert(Some(_))) && it.fits(replay, event) == Some(true)
        };
        self.expectation.quantifier == Quantifier::Once
            && self.is_in_time(event.tick, false)
            && self.expectation.patterns.iter().take(self.met.len() + 1).any(names_it)
    }

    /// Whether `never` or `always` is unrefuted only because the run did not get to its ticks.
    fn is_untested(&self, end: End, last_tick: u64) -> bool {
        let Expectation { quantifier, ref patterns, window, .. } = *self.expectation;
        match (quantifier, end) {
            (Quantifier::Always, _) => !self.was_tested,
            (Quantifier::Once, _) | (_, End::Ending(_)) => false,
            // A condition can hold in a world at rest, where no event can happen.
            _ if matches!(patterns[0].event, Happening::Holds(_)) => !self.was_tested,
            (_, End::Finished | End::Waiting) => false,
            _ => matches!(window, Window::Ticks(first, _) if first > last_tick),
        }
    }

    fn hear(&mut self, replay: &Replay, event: &Event) {
        let (turn, is_in_time) = (self.met.len(), self.is_in_time(event.tick, false));
        let description = || describe(replay.world(), event, true).unwrap_or_default();
        for (position, pattern) in self.expectation.patterns.iter().enumerate().skip(turn) {
            match pattern.fits(replay, event) {
                Some(true) if position == turn && is_in_time => {
                    self.met.push((event.tick, description()))
                }
                // The event has just been used up.
                Some(true) if self.met.len() > turn => {}
                Some(true) => _ = self.misplaced[position].get_or_insert(event.tick),
                Some(false) if self.expectation.quantifier == Quantifier::Once => {
                    let instead = &mut self.instead[position];
                    instead.push_back(format!("at tick {}, {}", event.tick, description()));
                    instead.drain(..instead.len().saturating_sub(MOST_INSTEAD));
                }
                _ => {}
            }
        }
    }

    fn test_conditions(&mut self, take: &Take, replay: &mut Replay, is_last: bool) {
        let (Some((program, conditions)), tick) =
            (&take.expectations.queries, replay.world().now().saturating_sub(1))
        else {
            return;
        };
        // A condition is compiled against the program as it is now.
        let can_test = Arc::ptr_eq(replay.edition(), take.edition());
        let is_in_time = self.is_in_time(tick, is_last);
        let is_late =
            matches!(self.expectation.window, Window::Ticks(_, Some(last)) if tick > last);
        let notes_lateness = is_late && self.expectation.quantifier == Quantifier::Once;
        while let Some((who, query)) = self.awaited_query().filter(|_| can_test && self.is_open())
            && (is_in_time || (notes_lateness && self.misplaced[self.met.len()].is_none()))
        {
            let world = replay.world_mut();
            let holds = world.holds(who, program, conditions[query]);
            self.was_tested |= is_in_time;
            match (holds, self.expectation.quantifier) {
                (Ok(Ok(true)), Quantifier::Always) => return,
                (Ok(Ok(true)), _) if is_in_time => self.met.push((tick, "it holds".to_owned())),
                (Ok(Ok(true)), _) => return self.misplaced[self.met.len()] = Some(tick),
                _ if !is_in_time => return,
                (Ok(Ok(false)), Quantifier::Never) => return,
                (Ok(Ok(false)), _) => {
                    let verdict = world.why_not(who, program, conditions[query]).ok().flatten();
                    let why = verdict.map(|it| describe_miss(&it)).unwrap_or_default();
                    return self.refuted = Some((tick, why));
                }
                (Ok(Err(error)), _) => {
                    return self.refuted = Some((tick, format!("It raised an error: {error}")));
                }
                (Err(error), _) => {
                    return self.refuted = Some((tick, format!("It cannot be tested: {error}.")));
                }
            }
        }
    }

    fn failure(mut self, take: &Take, close: &str, is_untested: bool) -> Option<Mistake> {
        let Expectation { range, quantifier, ref patterns, window } = *self.expectation;
        let failed = |range, message: String| Mistake::new("unmet", range, message);
        let is_complete = self.met.len() == patterns.len();
        if quantifier == Quantifier::Never && is_complete {
            let events: Vec<_> =
                self.met.iter().map(|(tick, what)| format!("at tick {tick}, {what}")).collect();
            return Some(
                failed(range, "this was never to happen".to_owned()).label(events.join("; then ")),
            );
        } else if quantifier != Quantifier::Once {
            let Some((tick, why)) = self.refuted else {
                return is_untested
                    .then(|| failed(range, "this was never tested".to_owned()).label(close));
            };
            let (message, label) = match quantifier {
                Quantifier::Always => ("this does not always hold", "it first failed"),
                _ => ("this cannot be tested", "it went wrong"),
            };
            let label = format!("{label} at the end of tick {tick}");
            return Some(failed(range, message.to_owned()).label(label).help(why));
        }

        let turn = self.met.len();
        let pattern = patterns.get(turn)?;
        let time = match window {
            Window::Ticks(first, Some(last)) if first == last => format!(" at tick {last}"),
            Window::Ticks(0, Some(last)) => format!(" by tick {last}"),
            Window::Ticks(0, None) => String::new(),
            Window::Ticks(first, None) => format!(" after tick {}", first - 1),
            Window::Ticks(first, Some(last)) => format!(" in ticks {first} to {last}"),
            Window::End => " at the end".to_owned(),
        };
        let order = self.met.last().map(|(tick, _)| {
            format!(" after `{}`, which came at tick {tick}", take.text(patterns[turn - 1].range))
        });
        let verb = if matches!(pattern.event, Happening::Holds(_)) { "hold" } else { "happen" };
        let mistake = failed(
            pattern.range,
            format!("this did not {verb}{time}{}", order.unwrap_or_default()),
        );
        let mistake = mistake.label(match (self.misplaced[turn], self.met.last()) {
            (Some(tick), Some(&(last, _))) if tick <= last => {
                format!("it did before that, at tick {tick}")
            }
            (Some(tick), _) => format!("it did at tick {tick}"),
            (None, _) => close.to_owned(),
        });
        let instead = Vec::from(std::mem::take(&mut self.instead[turn]));
        Some(match self.refuted.filter(|_| verb == "hold") {
            Some((tick, why)) => mistake.help(format!("after tick {tick}: {why}")),
            None if instead.is_empty() || self.misplaced[turn].is_some() => mistake,
            None => mistake.help(format!("instead:\n{}", instead.join("\n"))),
        })
    }
}

impl Pattern {
    /// Whether an event fits, if it is of the right sort and character.
    fn fits(&self, replay: &Replay, event: &Event) -> Option<bool> {
        self.fits_in(replay.world(), &replay.binder(), event)
    }

    pub(super) fn fits_in(
        &self,
        world: &World,
        binder: &Binder<'_>,
        event: &Event,
    ) -> Option<bool> {
        let program = world.program();
        if self.who.is_some_and(|who| who != event.who) {
            return None;
        }
        let modules = || event.modules().filter_map(|it| program.modules.get(it));
        let is_elsewhere =
            self.module.as_ref().is_some_and(|name| modules().all(|it| it.name != *name));
        let is =
            |wanted: &Option<String>, name: &str| wanted.as_deref().is_none_or(|it| it == name);
        let fits = match (&self.event, &event.kind) {
            (Happening::Act(name, written, wanted), kind) => {
                let (call, phase) = match kind {
                    EventKind::ActStarted(call) => (call, ActPhase::Starts),
                    EventKind::ActEnded(call, Outcome::Succeeded) => (call, ActPhase::Succeeded),
                    EventKind::ActEnded(call, Outcome::Failed) => (call, ActPhase::Failed),
                    EventKind::ActAborted(call) => (call, ActPhase::Aborted),
                    _ => return None,
                };
                let is_named = world.act_name(call) == name;
                if phase != *wanted && (!is_named || *wanted == ActPhase::Starts) {
                    return None;
                }
                is_named
                    && phase == *wanted
                    && binder.matches_call(written, &call.arguments, Strictness::Loose)
            }
            (Happening::Choose(names), &EventKind::Chose(behavior)) => {
                let name = &program.behaviors[behavior].name;
                program.is_declared(behavior).then(|| names.contains(name))?
            }
            (Happening::Direction(status), EventKind::Direction(it)) => {
                is(status, it.status.name())
            }
            (Happening::Feel(name), EventKind::Emotion(it)) => it.name == *name,
            (Happening::Print(part), EventKind::Print(text)) => text.contains(part),
            (Happening::Alert(kind), EventKind::Alert(alert)) => is(kind, alert.kind.name()),
            (Happening::Alert(kind), EventKind::Error(_)) => is(kind, "error"),
            (Happening::Ending(name), &EventKind::Ending(it)) => {
                is(name, &program.endings[it].name)
            }
            _ => return None,
        };
        Some(fits && !is_elsewhere)
    }
}

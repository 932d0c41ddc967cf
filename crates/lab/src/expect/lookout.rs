//! Watches any number of runs for something that a take could expect.

use std::sync::Arc;

use enabl::{CharacterId, Event, World};
use enabl_syntax::take::{Quantifier, Window};

use super::{Expectation, Happening};
use crate::{Edition, Take, bind::Binder, roster::Roster};

/// The words after `expect`, such as `Farid act leave then ending failure`. It has no state: each
/// run counts for itself how many of the events it has had.
#[derive(Debug)]
pub struct Lookout {
    words: String,
    take: Arc<Take>,
    roster: Roster,
}

impl Lookout {
    /// Checks the words against the scene and cast of a world. An `Err` says what is wrong.
    pub fn new(edition: &Arc<Edition>, world: &World, words: &str) -> Result<Self, String> {
        let scene =
            world.first_scene().map(|it| format!("scene {}", world.program().scenes[it].name));
        let words = words.split(['\r', '\n']).collect::<Vec<_>>().join(" ").trim().to_owned();
        let take = Take::parse(edition, &format!("{}\nexpect {words}", scene.unwrap_or_default()));
        let take = take.map_err(|error| match error.diagnostics.first() {
            Some(first) => [&first.message]
                .into_iter()
                .chain(&first.help)
                .cloned()
                .collect::<Vec<_>>()
                .join("; "),
            None => error.to_string(),
        })?;
        match &take.expectations.all[..] {
            [Expectation { quantifier: Quantifier::Once, window: Window::Ticks(..), .. }] => {
                Ok(Self { words, take, roster: Roster::of(world) })
            }
            _ => {
                Err("name something that happens, without `never`, `always` or `at end`".to_owned())
            }
        }
    }

    /// What it looks for.
    pub fn words(&self) -> &str {
        &self.words
    }

    /// Whether worlds must [trace](World::trace) for it.
    pub fn needs_trace(&self) -> bool {
        self.take.expectations.needs_trace()
    }

    /// Whether it counts only in some ticks.
    pub fn is_timed(&self) -> bool {
        self.expectation().window != Window::Ticks(0, None)
    }

    /// Whether a run that has had this many of the events has had all.
    pub fn is_met(&self, count: usize) -> bool {
        count == self.expectation().patterns.len()
    }

    /// Counts an event, if it is the next that is wanted.
    pub fn hear(&self, count: &mut usize, world: &World, event: &Event) {
        let Some(next) = self.expectation().patterns.get(*count) else { return };
        let binder = Binder::new(world.program(), &self.roster);
        *count += usize::from(
            self.is_in_time(event.tick) && next.fits_in(world, &binder, event) == Some(true),
        );
    }

    /// Counts the conditions that are wanted next and hold, at the end of a tick.
    pub fn test(&self, count: &mut usize, world: &mut World) {
        while let Some((program, conditions)) = &self.take.expectations.queries
            && let Some(next) = self.expectation().patterns.get(*count)
            && let Happening::Holds(query) = next.event
            && self.is_in_time(world.now().saturating_sub(1))
            && world.holds(next.who.unwrap_or(CharacterId::WORLD), program, conditions[query])
                == Ok(Ok(true))
        {
            *count += 1;
        }
    }

    fn expectation(&self) -> &Expectation {
        &self.take.expectations.all[0]
    }

    fn is_in_time(&self, tick: u64) -> bool {
        matches!(self.expectation().window, Window::Ticks(first, last)
            if first <= tick && last.is_none_or(|last| tick <= last))
    }
}

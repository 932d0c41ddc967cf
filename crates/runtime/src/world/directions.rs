//! Telling a character what to do, and hearing back.

use std::num::NonZeroU32;

use enabl_program::{direction_words::Vocabulary, real_word};

use super::World;
use crate::{
    CharacterId, Directive, Occupation, Value, WorldError, fault::Run, machine::Machine,
    record::Line, store::Ref,
};

/// What a character is to do.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Direction {
    /// The full name of one of its goals.
    pub goal: String,
    /// The goal's arguments.
    pub arguments: Vec<Value>,
    /// From 0 to 10. The goal has this priority, and at 10 the character drops everything.
    pub urgency: u8,
    /// In how many milliseconds the goal is to have succeeded.
    pub within_ms: Option<NonZeroU32>,
    /// What the character can give as its reason.
    pub reason: Option<String>,
}

impl Direction {
    /// The urgency of a direction that gives none.
    pub const USUAL_URGENCY: u8 = 5;

    /// One with no deadline and no reason.
    pub fn new(goal: &str, arguments: &[Value]) -> Self {
        Self {
            goal: goal.to_owned(),
            arguments: arguments.to_vec(),
            urgency: Self::USUAL_URGENCY,
            within_ms: None,
            reason: None,
        }
    }

    fn write(&self, who: CharacterId, line: &mut Line<'_>) {
        line.who(who).word("direct").word(&self.goal).arguments(&self.arguments);
        if self.urgency != Self::USUAL_URGENCY {
            line.word("urgency").number(self.urgency);
        }
        if let Some(ms) = self.within_ms {
            line.word("within").number(ms.get()).word("ms");
        }
        if let Some(reason) = &self.reason {
            line.word("because").quoted(reason);
        }
    }
}

impl World {
    /// Directs a character that uses `std.direction`. If it accepts, this replaces the direction that
    /// it has. It answers with [`EventKind::Direction`](crate::EventKind::Direction).
    pub fn direct(&mut self, who: CharacterId, direction: &Direction) -> Result<(), WorldError> {
        let words = self.direction_words(who)?.direction;
        if direction.urgency > 10 {
            return Err(WorldError::OutOfRange {
                value: direction.urgency.into(),
                least: 0.0,
                greatest: 10.0,
            });
        }
        self.input(
            |line| direction.write(who, line),
            |machine| {
                let (goal, arguments) =
                    machine.resolve_goal(who, &direction.goal, &direction.arguments)?;
                let goal = &machine.program.goals[goal];
                let seconds =
                    direction.within_ms.map_or(f64::INFINITY, |it| f64::from(it.get()) / 1000.0);
                machine.on_behalf_of(who, |machine| {
                    let fields = [
                        (words.goal, machine.intern(&goal.name).0),
                        (words.arguments, machine.box_all(&goal.parameters, &arguments)?.0),
                        (words.urgency, direction.urgency.into()),
                        (words.within, real_word(seconds)),
                        (
                            words.reason,
                            machine.intern(direction.reason.as_deref().unwrap_or_default()).0,
                        ),
                    ];
                    let fact = machine.make_fact(words.class, &fields)?;
                    machine.add_fact(machine.own_memory(), fact)
                });
                Ok(())
            },
        )
    }

    /// Takes back the direction that a character has, if it has one.
    pub fn withdraw(&mut self, who: CharacterId) -> Result<(), WorldError> {
        let words = self.direction_words(who)?.clone();
        let facts = self.direction_facts(who, &words);
        let open = Vec::from_iter(
            facts.into_iter().filter(|&it| !self.view().directive(&words, it).status.is_over()),
        );
        self.input(
            |line| _ = line.who(who).word("withdraw"),
            |machine| {
                machine.on_behalf_of(who, |machine| {
                    open.iter()
                        .try_for_each(|&it| machine.set_field(it, words.direction.is_withdrawn, 1))
                });
                Ok(())
            },
        )
    }

    /// The last few directions that a character has had, the oldest first. It is an error if it takes none.
    pub fn directions(&self, who: CharacterId) -> Result<Vec<Directive>, WorldError> {
        let words = self.direction_words(who)?;
        Ok(self
            .direction_facts(who, words)
            .into_iter()
            .map(|it| self.view().directive(words, it))
            .collect())
    }

    /// The activity that a character is at. It need not take directions.
    pub fn occupation(&self, who: CharacterId) -> Option<Occupation> {
        self.require_character(who).ok().and_then(|()| self.view().occupation(who))
    }

    fn direction_words(&self, who: CharacterId) -> Result<&Vocabulary, WorldError> {
        self.require_character(who)?;
        self.view()
            .direction_words(who)
            .ok_or_else(|| WorldError::NotDirectable(self.name(who).to_owned()))
    }

    fn direction_facts(&self, who: CharacterId, words: &Vocabulary) -> Vec<Ref> {
        self.view().facts_of(self.state.characters[who].memory, words.direction.class).into_vec()
    }
}

impl Machine<'_> {
    fn on_behalf_of(&mut self, who: CharacterId, run: impl FnOnce(&mut Self) -> Run<()>) {
        self.enter_character(who);
        let result = run(self);
        self.or_report(result);
    }
}

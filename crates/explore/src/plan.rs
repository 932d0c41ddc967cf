//! What decides a run besides its origin, and how a take says that.

use std::{fmt::Write, sync::Arc};

use enabl::{CharacterId, Choice, Value, World};

use crate::{Origin, run::Steering};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Plan {
    pub(crate) seed: u64,
    /// In the order in which they are made.
    pub(crate) moves: Vec<Move>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Move {
    pub(crate) tick: u64,
    pub(crate) kind: MoveKind,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum MoveKind {
    /// It is given before its tick.
    Cue(Arc<Cue>),
    /// A choice that goes otherwise than it was drawn.
    Pick(Turn, u64),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cue {
    pub(crate) name: String,
    pub(crate) arguments: Vec<Value>,
}

/// One of a character's choices within a tick, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) who: CharacterId,
    pub(crate) number: u32,
}

/// Makes the picks of a plan.
pub(crate) struct Following<'a>(pub(crate) &'a [Move]);

impl Steering for Following<'_> {
    fn pick(&mut self, tick: u64, turn: Turn, _: &Choice<'_>, drawn: u64) -> u64 {
        self.0 = &self.0[self.0.partition_point(|it| it.tick < tick)..];
        let mut now = self.0.iter().take_while(|it| it.tick == tick);
        now.find_map(|it| match it.kind {
            MoveKind::Pick(picked, value) if picked == turn => Some(value),
            _ => None,
        })
        .unwrap_or(drawn)
    }
}

impl Move {
    pub(crate) fn cue(&self) -> Option<&Arc<Cue>> {
        match &self.kind {
            MoveKind::Cue(cue) => Some(cue),
            MoveKind::Pick(..) => None,
        }
    }
}

impl Cue {
    pub(crate) fn spell(&self, world: &World) -> String {
        let arguments: Vec<_> = self.arguments.iter().map(|it| world.spell_value(it)).collect();
        format!("{}({})", self.name, arguments.join(", "))
    }
}

impl Plan {
    /// The text of a take. `settings` replace those of the origin that begin with the same word.
    pub(crate) fn write(&self, origin: &Origin, world: &World, settings: &[String]) -> String {
        let (mut lines, inputs) = origin.opening();
        lines.retain(|old| {
            settings.iter().all(|new| new.split(' ').next() != old.split(' ').next())
        });
        let seed = format!("seed {}", self.seed);
        let has_own_seed = lines.iter().any(|it| it.starts_with("from "));
        lines.extend((!has_own_seed).then_some(seed.as_str()));
        lines.extend(settings.iter().map(String::as_str));
        lines.extend((!inputs.is_empty() || !self.moves.is_empty()).then_some(""));
        let mut text: String = lines.into_iter().chain(inputs).flat_map(|it| [it, "\n"]).collect();
        for Move { tick, kind } in &self.moves {
            _ = match kind {
                MoveKind::Cue(cue) => writeln!(text, "at {tick} cue {}", cue.spell(world)),
                MoveKind::Pick(Turn { who, number }, value) => {
                    writeln!(
                        text,
                        "at {tick} {} pick {number} = {value}",
                        world.spell_character(*who)
                    )
                }
            };
        }
        text
    }
}

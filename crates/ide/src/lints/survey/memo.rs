//! Remembers a yes or no for each behavior and goal.

use std::cell::Cell;

use enabl_program::{BehaviorId, GoalId, Id, Program};

/// Calls that go deeper than this are not followed, so that no program can overflow the stack.
const DEEPEST: u32 = 100;

/// A question that leads back to itself, or too deep, gets a no.
pub(in crate::lints) struct Memo {
    behaviors: Vec<Cell<Option<bool>>>,
    goals: Vec<Cell<Option<bool>>>,
    depth: Cell<u32>,
}

impl Memo {
    pub(in crate::lints) fn new(program: &Program) -> Self {
        Self {
            behaviors: vec![Cell::new(None); program.behaviors.len()],
            goals: vec![Cell::new(None); program.goals.len()],
            depth: Cell::new(0),
        }
    }

    pub(in crate::lints) fn behavior(&self, id: BehaviorId, ask: impl FnOnce() -> bool) -> bool {
        self.answer(&self.behaviors[id.index()], ask)
    }

    pub(in crate::lints) fn goal(&self, id: GoalId, ask: impl FnOnce() -> bool) -> bool {
        self.answer(&self.goals[id.index()], ask)
    }

    fn answer(&self, known: &Cell<Option<bool>>, ask: impl FnOnce() -> bool) -> bool {
        if known.get().is_none() && self.depth.get() < DEEPEST {
            known.set(Some(false));
            self.depth.update(|it| it + 1);
            known.set(Some(ask()));
            self.depth.update(|it| it - 1);
        }
        known.get() == Some(true)
    }
}

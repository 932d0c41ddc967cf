//! What a search has asked about the world, and been told.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Domain, Formula, Value, is_unborn};

/// What the planner may want to know. Each answer is a list of values.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Question {
    /// The columns of each present fact of this kind, one fact after the other.
    Facts(u32),
    /// The value of this formula for these inputs, or nothing if it has none.
    Formula(u32, Vec<Value>),
    /// The bits of the chance that this action succeeds with these arguments, and then of each
    /// outcome's.
    Chances(u32, Vec<Value>),
    /// What this parameter of this action can be, if nothing else decides it.
    Choices(u32, u16),
}

/// Knows the present.
pub trait Oracle {
    /// The value of a [`Term::Constant`](crate::Term::Constant), which never changes.
    fn constant(&self, id: u32) -> Value;

    /// Answers a question.
    fn answer(&mut self, question: &Question) -> Vec<Value>;
}

/// The answers that a search has had. It asks nothing twice, so it sees one unchanging world.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Beliefs(BTreeMap<Question, Arc<[Value]>>);

impl Beliefs {
    /// Whether every answer would still be the same.
    pub fn still_hold(&self, oracle: &mut dyn Oracle) -> bool {
        self.0.iter().all(|(question, answer)| oracle.answer(question) == **answer)
    }
}

/// A domain, and the world as a search sees it.
pub(crate) struct Setting<'a> {
    pub(crate) domain: &'a Domain,
    pub(crate) beliefs: &'a mut Beliefs,
    pub(crate) oracle: &'a mut dyn Oracle,
}

impl Setting<'_> {
    pub(crate) fn ask(&mut self, question: Question) -> Arc<[Value]> {
        let known = self.beliefs.0.entry(question);
        Arc::clone(known.or_insert_with_key(|it| self.oracle.answer(it).into()))
    }

    pub(crate) fn facts(&mut self, kind: u32) -> Facts {
        Facts { values: self.ask(Question::Facts(kind)), width: self.domain.widths[kind as usize] }
    }

    /// Nothing can be worked out about a fact that does not exist yet.
    pub(crate) fn work_out(&mut self, formula: &Formula, inputs: Vec<Value>) -> Option<Value> {
        if inputs.iter().copied().any(is_unborn) {
            return None;
        }
        self.ask(Question::Formula(formula.id, inputs)).first().copied()
    }
}

/// The present facts of one kind.
pub(crate) struct Facts {
    values: Arc<[Value]>,
    width: usize,
}

impl Facts {
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Value]> {
        self.values.chunks_exact(self.width)
    }

    pub(crate) fn row(&self, position: u32) -> &[Value] {
        &self.values[position as usize * self.width..][..self.width]
    }
}

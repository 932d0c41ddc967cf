//! Lays out each goal's candidates so that choosing among them follows few pointers.

use super::Analysis;
use crate::{Behavior, BehaviorId, Clause, ClauseKind, CodeId, Definitions, Goal, Purity, Purpose};

/// A behavior that can pursue a goal.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    /// The behavior.
    pub behavior: BehaviorId,
    /// Its precondition.
    pub gate: Gate,
    /// How many of the next candidates must be tested too if this one applies: its equals, and
    /// all the less specific ones if testing any of them could show.
    pub rivals: u32,
}

/// The form of a precondition.
#[derive(Debug, Clone, Copy)]
pub enum Gate {
    /// There is none.
    Open,
    /// It is this one Java test.
    Test(CodeId),
    /// It needs the matcher.
    Search,
}

impl Analysis {
    pub(super) fn lay_out(&self, program: &Definitions, goal: &Goal) -> Vec<Candidate> {
        let behaviors: Vec<_> = goal.candidates.iter().map(|&id| &program.behaviors[id]).collect();
        let mut preconditions = behaviors.iter().filter_map(|behavior| behavior.precondition);
        let is_pure = preconditions.all(|it| self.condition_purity[it] == Purity::Pure);
        let wraps = |it: &Behavior| matches!(it.purpose, Purpose::WrapOn(_));
        let groups = behaviors.chunk_by(|a, b| !is_pure || a.specificity == b.specificity);
        let with_rivals = groups.flat_map(|group| group.iter().zip((0..group.len() as u32).rev()));
        let candidate = |(&behavior, (definition, rivals)): (_, (&&Behavior, _))| {
            let gate = match definition.precondition.map(|it| &program.conditions[it].clauses[..]) {
                _ if wraps(definition) => Gate::Search,
                None => Gate::Open,
                Some(&[Clause { kind: ClauseKind::Test(code), .. }]) => Gate::Test(code),
                Some(_) => Gate::Search,
            };
            Candidate { behavior, gate, rivals }
        };
        goal.candidates.iter().zip(with_rivals).map(candidate).collect()
    }
}

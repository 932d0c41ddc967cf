//! Whether some answers to questions can all be right at once.

use enabl_program::Program;
use rustc_hash::FxHashSet;

use super::{
    ANY, Atom, EQUAL, GREATER, LESS, Question, Term, Value, question::Cases, reader::enum_around,
};

/// How many atoms one solver looks at in all.
const MOST_WORK: usize = 4_000_000;

/// The search recurses once for each open choice.
const MOST_CHOICES: usize = 500;

pub(crate) struct Solver<'p> {
    program: &'p Program,
    /// An enum is taken to be one of its constants, unless some question compares it with null.
    nullable: FxHashSet<Term>,
    work_left: usize,
}

impl<'p> Solver<'p> {
    pub(crate) fn new<'q>(program: &'p Program, all: impl Iterator<Item = &'q Question>) -> Self {
        let atoms = all.flat_map(|it| it.cases.iter().flatten());
        let nullable = atoms.filter(|it| it.right == Value::Known(0)).map(|it| it.left).collect();
        Self { program, nullable, work_left: MOST_WORK }
    }

    /// `false` is a proof, and `true` the lack of one. There is no answer once the work is used up.
    pub(crate) fn allows(&mut self, answers: &[(&Question, bool)]) -> Option<bool> {
        let (mut plain, mut found, mut denied) = (Vec::new(), Vec::new(), Vec::new());
        // A conflict is most likely with the latest answer, so that is tried first.
        for &(question, answer) in answers.iter().rev() {
            self.spend(1)?;
            match (question.search, answer != question.is_negated) {
                (None, true) => plain.push(question.cases.clone()),
                (None, false) => plain.extend(denial(&question.cases)),
                (Some(search), true) => found.push((search, &question.cases)),
                (Some(search), false) => denied.push((search, &question.cases)),
            }
        }
        if found.is_empty() {
            return self.can_meet(plain.iter());
        }
        // Each search may have found another fact, of which all that was denied must be false.
        for (search, cases) in found {
            let covering = denied.iter().filter(|(other, _)| {
                other.memory == search.memory && self.program.is_subclass(search.class, other.class)
            });
            let denials: Vec<_> = covering.flat_map(|it| denial(it.1)).collect();
            if !self.can_meet([cases].into_iter().chain(&denials).chain(&plain))? {
                return Some(false);
            }
        }
        Some(true)
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(work);
        (self.work_left > 0).then_some(())
    }

    fn can_meet<'c>(&mut self, demands: impl Iterator<Item = &'c Cases>) -> Option<bool> {
        let (fixed, mut open): (Vec<_>, Vec<_>) = demands.partition(|it| it.len() == 1);
        open.sort_by_key(|it| !it.is_empty());
        if open.len() > MOST_CHOICES {
            return None;
        }
        self.choose(&mut fixed.into_iter().flatten().flatten().copied().collect(), &open)
    }

    fn choose(&mut self, assumed: &mut Vec<Atom>, open: &[&Cases]) -> Option<bool> {
        self.spend(assumed.len() + 1)?;
        let mut sorted = assumed.clone();
        sorted.sort_unstable_by_key(|it| (it.left, it.right));
        if !sorted.chunk_by(|a, b| a.left == b.left).all(|it| self.has_value(it)) {
            return Some(false);
        }
        let Some((cases, rest)) = open.split_first() else { return Some(true) };
        let before = assumed.len();
        for case in *cases {
            assumed.extend(case);
            if self.choose(assumed, rest)? {
                return Some(true);
            }
            assumed.truncate(before);
        }
        Some(false)
    }

    /// Whether some value suits all the atoms about one term, which are sorted by their right sides.
    fn has_value(&self, atoms: &[Atom]) -> bool {
        let (mut least, mut most) = (i128::from(i64::MIN), i128::from(i64::MAX));
        let (mut excluded, mut constants) = (Vec::new(), None);
        for alike in atoms.chunk_by(|a, b| a.right == b.right) {
            let outcomes = alike.iter().fold(ANY, |all, it| all & it.outcomes);
            let value = match alike[0].right {
                _ if outcomes == 0 => return false,
                Value::Term(other) if other == alike[0].left && outcomes & EQUAL == 0 => {
                    return false;
                }
                Value::Term(_) => continue,
                Value::Known(value) => value,
            };
            constants = constants.or_else(|| enum_around(self.program, value));
            let value = i128::from(value);
            if outcomes & LESS == 0 {
                least = least.max(value);
            }
            if outcomes & GREATER == 0 {
                most = most.min(value);
            }
            if outcomes & EQUAL == 0 {
                excluded.push(value);
            }
        }
        let has_one_in = |from: i128, to: i128| {
            let range = from.max(least)..=to.min(most);
            range.end() - range.start()
                >= excluded.iter().filter(|it| range.contains(it)).count() as i128
        };
        match constants {
            Some(it) => {
                has_one_in((*it.start()).into(), (*it.end()).into())
                    || (self.nullable.contains(&atoms[0].left) && has_one_in(0, 0))
            }
            None => has_one_in(least, most),
        }
    }
}

/// What it takes for no case to hold: for each, that one of its atoms is false.
fn denial(cases: &Cases) -> impl Iterator<Item = Cases> {
    cases.iter().map(|case| case.iter().map(|it| vec![it.negated()]).collect())
}

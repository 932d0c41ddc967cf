//! Preconditions as formulas: whether one can hold, and whether one follows from another.
//!
//! It knows comparisons, `&&`, `||`, `!` and patterns. Any other code is a truth value that only
//! the same code shares. So it misses some contradictions and implications, and invents none.

mod question;
mod reader;
mod solver;
mod symbolic;

use enabl_program::{BehaviorId, Program, Span};
use rustc_hash::FxHashMap;

use self::reader::Reader;
pub(crate) use self::{question::Question, solver::Solver};

/// Of a goal's behaviors, only so many are compared with all the others.
pub(crate) const MOST_COMPARED: usize = 24;

/// Stands for a value. Terms that are read alike have the same number.
type Term = u32;

/// The outcomes of a comparison that an [`Atom`] accepts.
type Outcomes = u8;
const LESS: Outcomes = 1;
const EQUAL: Outcomes = 2;
const GREATER: Outcomes = 4;
const ANY: Outcomes = LESS | EQUAL | GREATER;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Value {
    /// A number, or what stands for a string or an enum's constant.
    Known(i64),
    Term(Term),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Atom {
    left: Term,
    outcomes: Outcomes,
    right: Value,
}

/// Atoms that all hold, each with the check that it comes from.
type Case = Vec<(Atom, Span)>;

/// Holds if one of its cases does.
pub(crate) struct Formula {
    cases: Vec<Case>,
}

pub(crate) struct Preconditions {
    /// Those that are impure or too intricate are absent.
    formulas: FxHashMap<BehaviorId, Formula>,
}

impl Preconditions {
    pub(crate) fn new(program: &Program, behaviors: impl Iterator<Item = BehaviorId>) -> Self {
        let mut reader = Reader::new(program);
        let formulas = behaviors.filter_map(|id| Some((id, reader.read(&program.behaviors[id])?)));
        Self { formulas: formulas.collect() }
    }

    pub(crate) fn of(&self, id: BehaviorId) -> Option<&Formula> {
        self.formulas.get(&id)
    }

    /// The formulas of those behaviors that have one, and that it does not rule out.
    pub(crate) fn possible(&self, ids: &[BehaviorId]) -> Vec<(BehaviorId, &Formula)> {
        let formulas = ids.iter().filter_map(|&id| Some((id, self.of(id)?)));
        formulas.filter(|it| it.1.cases.iter().any(|case| clash(case).is_none())).collect()
    }
}

impl Formula {
    /// Two checks that cannot both hold, if every case has such. They may be one and the same.
    ///
    /// A plain `(false)` has no case at all, and is taken to be meant.
    pub(crate) fn contradiction(&self) -> Option<(Span, Span)> {
        let mut clashes = self.cases.iter().map(clash);
        let first = clashes.next()?;
        first.filter(|_| clashes.all(|it| it.is_some()))
    }

    pub(crate) fn implies(&self, other: &Self) -> bool {
        let follows = |known: &Case, case: &Case| case.iter().all(|it| entails(known, it.0));
        self.cases.iter().all(|known| other.cases.iter().any(|case| follows(known, case)))
    }

    /// The fewer, the more general it tends to be.
    pub(crate) fn size(&self) -> usize {
        self.cases.iter().map(Vec::len).min().unwrap_or_default()
    }
}

fn entails(known: &Case, atom: Atom) -> bool {
    known.iter().any(|it| it.0.excludes(atom.negated()))
}

fn clash(case: &Case) -> Option<(Span, Span)> {
    case.iter().enumerate().find_map(|(at, (later, span))| {
        case[..at].iter().find(|it| it.0.excludes(*later)).map(|it| (it.1, *span))
    })
}

impl Atom {
    fn truth(term: Term) -> Self {
        Self { left: term, outcomes: EQUAL, right: Value::Known(0) }.negated()
    }

    fn negated(self) -> Self {
        Self { outcomes: ANY ^ self.outcomes, ..self }
    }

    fn excludes(self, other: Self) -> bool {
        match (self.right, other.right) {
            _ if self.left != other.left => false,
            (Value::Known(a), Value::Known(b)) => {
                let (a, b) = (i128::from(a), i128::from(b));
                // If any value suits both, one that is next to a constant does.
                let suits = |it: &i128| self.accepts(it.cmp(&a)) && other.accepts(it.cmp(&b));
                ![a - 1, a, a + 1, b - 1, b, b + 1].iter().any(suits)
            }
            (a, b) => a == b && self.outcomes & other.outcomes == 0,
        }
    }

    fn accepts(self, ordering: std::cmp::Ordering) -> bool {
        self.outcomes & [LESS, EQUAL, GREATER][(ordering as i8 + 1) as usize] != 0
    }
}

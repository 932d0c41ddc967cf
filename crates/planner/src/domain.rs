//! What can be done, wanted and protected.

use std::cmp::Ordering;

/// A field's or a variable's value. The planner compares them, and otherwise passes them on.
pub type Value = u64;

/// What stands for a fact that a step has yet to add. No number that anybody uses looks like this.
pub(crate) const UNBORN: Value = 0xfe5a << 48;

/// Whether a value stands for a fact that a step has yet to add.
pub fn is_unborn(value: Value) -> bool {
    value >> 48 == UNBORN >> 48
}

/// What stands in one column of a fact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Term {
    /// One of the [`Schema`]'s.
    Variable(u16),
    /// One of the [`Oracle`](crate::Oracle)'s. Different constants have different values.
    Constant(u32),
    /// Whatever is there.
    Any,
}

/// That there is such a fact, or none.
#[derive(Debug, Clone)]
pub struct Literal {
    /// The kind of fact.
    pub kind: u32,
    /// Whether there must be none.
    pub is_negated: bool,
    /// One for each column.
    pub terms: Vec<Term>,
    /// What else a fact must pass to be meant. One that a step needs has checks instead.
    pub filters: Vec<(usize, Comparison, Term)>,
}

/// A test of two values.
#[derive(Debug, Clone, Copy)]
pub struct Comparison {
    /// Whether it holds if the first is less, equal, or greater.
    pub holds_if: [bool; 3],
    /// Whether each is a real number. If neither is, they are compared as integers.
    pub are_real: [bool; 2],
}

impl Comparison {
    pub(crate) fn holds(self, a: Value, b: Value) -> bool {
        let real = |it, is_real| if is_real { f64::from_bits(it) } else { it as i64 as f64 };
        let order = match self.are_real {
            [false, false] => Some((a as i64).cmp(&(b as i64))),
            [first, second] => real(a, first).partial_cmp(&real(b, second)),
        };
        let [less, equal, greater] = self.holds_if;
        match order {
            Some(Ordering::Less) => less,
            Some(Ordering::Equal) => equal,
            Some(Ordering::Greater) => greater,
            None => less && greater,
        }
    }
}

/// Something that only the [`Oracle`](crate::Oracle) can work out.
#[derive(Debug, Clone)]
pub struct Formula {
    /// Which one.
    pub id: u32,
    /// The variables that it reads.
    pub inputs: Vec<u16>,
}

/// A constraint on variables, which is tested once they have values.
#[derive(Debug, Clone)]
pub enum Check {
    /// The terms compare so.
    Compare(Term, Comparison, Term),
    /// The formula is not 0.
    Test(Formula),
    /// The variable has the formula's value.
    Compute(Formula, u16),
    /// The variable stands for a fact that the step adds, unlike any other.
    New(u16),
}

/// A condition with variables.
#[derive(Debug, Default, Clone)]
pub struct Schema {
    /// How many of the first variables are parameters.
    pub parameters: u16,
    /// How many variables it has.
    pub variables: u16,
    /// All must hold.
    pub literals: Vec<Literal>,
    /// And so must these.
    pub checks: Vec<Check>,
}

/// Adds a fact, or removes all that match.
#[derive(Debug, Clone)]
pub struct Change {
    /// The kind of fact.
    pub kind: u32,
    /// Whether it adds. No term is then [`Term::Any`].
    pub is_addition: bool,
    /// One for each column.
    pub terms: Vec<Term>,
}

/// Changes that happen together or not at all.
#[derive(Debug, Clone)]
pub struct Outcome {
    /// Whether it always follows its action.
    pub is_certain: bool,
    /// Its changes.
    pub changes: Vec<Change>,
}

/// Something that can be done.
#[derive(Debug, Clone)]
pub struct Action {
    /// Its precondition, whose variables the outcomes share.
    pub schema: Schema,
    /// What may come of it.
    pub outcomes: Vec<Outcome>,
}

/// One change of one action.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Supplier {
    /// The action's position.
    pub action: u32,
    /// The outcome's, in the action.
    pub outcome: u16,
    /// The change's, in the outcome.
    pub change: u16,
}

/// All that one sort of character can plan with.
#[derive(Debug, Clone)]
pub struct Domain {
    pub(crate) widths: Vec<usize>,
    pub(crate) actions: Vec<Action>,
    pub(crate) goals: Vec<Schema>,
    pub(crate) interests: Vec<Schema>,
    /// For each action and then each goal, what may bring about each literal.
    suppliers: Vec<Vec<Vec<Supplier>>>,
}

impl Domain {
    /// `widths` has the number of columns of each kind of fact, which is at least 1.
    pub fn new(
        widths: Vec<usize>,
        actions: Vec<Action>,
        goals: Vec<Schema>,
        interests: Vec<Schema>,
    ) -> Self {
        let mut changes = vec![Vec::new(); widths.len()];
        for (action, it) in (0..).zip(&actions) {
            for (outcome, it) in (0..).zip(&it.outcomes) {
                for (change, it) in (0..).zip(&it.changes) {
                    changes[it.kind as usize].push((Supplier { action, outcome, change }, it));
                }
            }
        }
        let of_literal = |literal: &Literal| {
            let serving = changes[literal.kind as usize].iter().filter(|it| it.1.serves(literal));
            serving.map(|it| it.0).collect()
        };
        let schemas = actions.iter().map(|it| &it.schema).chain(&goals);
        let suppliers = schemas.map(|it| it.literals.iter().map(of_literal).collect()).collect();
        Self { widths, actions, goals, interests, suppliers }
    }

    /// Its actions.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The number by which a goal's schema follows those of the actions.
    pub fn owner_of_goal(&self, goal: usize) -> u32 {
        (self.actions.len() + goal) as u32
    }

    /// An action's precondition, or a [goal's](Self::owner_of_goal) condition of success.
    pub fn schema(&self, owner: u32) -> &Schema {
        let owner = owner as usize;
        self.actions
            .get(owner)
            .map_or_else(|| &self.goals[owner - self.actions.len()], |it| &it.schema)
    }

    /// For each literal of a [schema](Self::schema), the changes that may make it hold.
    pub fn suppliers(&self, owner: u32) -> &[Vec<Supplier>] {
        &self.suppliers[owner as usize]
    }

    /// The change that a supplier means.
    pub fn change(&self, it: Supplier) -> &Change {
        &self.actions[it.action as usize].outcomes[usize::from(it.outcome)].changes
            [usize::from(it.change)]
    }

    /// The actions that may serve a schema at any remove, the nearest first.
    pub fn serving(&self, owner: u32) -> Vec<u32> {
        let (mut found, mut is_found) = (vec![owner], vec![false; self.actions.len()]);
        let mut done = 0;
        while let Some(&next) = found.get(done) {
            let actions = self.suppliers(next).iter().flatten().map(|it| it.action);
            found
                .extend(actions.filter(|&it| !std::mem::replace(&mut is_found[it as usize], true)));
            done += 1;
        }
        found.split_off(1)
    }
}

impl Change {
    /// Whether it may make a literal hold, going by their constants alone.
    pub fn serves(&self, literal: &Literal) -> bool {
        let differ = |pair| matches!(pair, (&Term::Constant(a), &Term::Constant(b)) if a != b);
        (self.kind, self.is_addition) == (literal.kind, !literal.is_negated)
            && !self.terms.iter().zip(&literal.terms).any(differ)
    }
}

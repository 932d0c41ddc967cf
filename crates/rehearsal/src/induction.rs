//! Finds the shortest formulas that tell two sets of examples apart. An example is a bit.

use std::collections::BTreeSet;

pub(crate) type Examples = u128;

/// Literal `n ^ 1` is the negation of literal `n`.
pub(crate) type Term = BTreeSet<usize>;

/// A formula of more literals than this is found greedily, and need not be the shortest.
const LONGEST: usize = 5;
const MOST_STEPS: usize = 300_000;
const MOST_TIES: usize = 128;

/// Any of its terms, each of which is all of its literals; or the negation of that.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Formula {
    pub(crate) is_negated: bool,
    pub(crate) terms: BTreeSet<Term>,
}

struct Search<'a> {
    /// The examples of which each literal holds.
    literals: &'a [Examples],
    excluded: Examples,
    is_negated: bool,
    steps: usize,
    found: BTreeSet<Formula>,
}

/// All that are equally short. Some literal must tell each positive example from each negative one.
pub(crate) fn shortest(
    literals: &[Examples],
    positive: Examples,
    negative: Examples,
) -> Vec<Formula> {
    let mut search =
        Search { literals, excluded: 0, is_negated: false, steps: 0, found: BTreeSet::new() };
    for length in 0..=LONGEST {
        for (is_negated, wanted, excluded) in
            [(false, positive, negative), (true, negative, positive)]
        {
            (search.is_negated, search.excluded) = (is_negated, excluded);
            search.cover(&mut Vec::new(), wanted, length);
        }
        if !search.found.is_empty() {
            return search.found.into_iter().collect();
        }
    }
    vec![greedily(literals, positive, negative)]
}

fn first(examples: Examples) -> Examples {
    examples & examples.wrapping_neg()
}

impl Search<'_> {
    /// Some term must cover the first example that is still wanted.
    fn cover(&mut self, terms: &mut Vec<Vec<usize>>, wanted: Examples, room: usize) {
        if wanted != 0 {
            terms.push(Vec::new());
            self.narrow(terms, wanted, Examples::MAX, room);
            terms.pop();
        } else if self.found.len() < MOST_TIES {
            let formula = Formula {
                is_negated: self.is_negated,
                terms: terms.iter().map(|it| it.iter().copied().collect()).collect(),
            };
            self.found.insert(formula.normalised());
        }
    }

    /// Some literal of the last term must rule out the first wrong example that this still covers.
    fn narrow(
        &mut self,
        terms: &mut Vec<Vec<usize>>,
        wanted: Examples,
        covered: Examples,
        room: usize,
    ) {
        let (seed, wrong) = (first(wanted), first(covered & self.excluded));
        if wrong == 0 {
            return self.cover(terms, wanted & !covered, room);
        }
        self.steps += 1;
        if room == 0 || self.steps > MOST_STEPS {
            return;
        }
        for (number, &literal) in self.literals.iter().enumerate() {
            let covered = covered & literal;
            let is_last_in_vain =
                room == 1 && (covered & self.excluded != 0 || wanted & !covered != 0);
            if literal & (seed | wrong) == seed && !is_last_in_vain {
                let last = terms.len() - 1;
                terms[last].push(number);
                self.narrow(terms, wanted, covered, room - 1);
                terms[last].pop();
            }
        }
    }
}

impl Formula {
    /// Without the negation, where that makes it no longer.
    fn normalised(self) -> Self {
        let flipped = self.terms.iter().flatten().map(|it| it ^ 1);
        let terms = match self.is_negated {
            true if self.terms.iter().all(|it| it.len() == 1) => {
                BTreeSet::from([flipped.collect()])
            }
            true if self.terms.len() == 1 => flipped.map(|it| Term::from([it])).collect(),
            _ => return self,
        };
        Self { is_negated: false, terms }
    }
}

fn greedily(literals: &[Examples], mut wanted: Examples, excluded: Examples) -> Formula {
    let mut terms = BTreeSet::new();
    while wanted != 0 {
        let (seed, mut covered, mut term) = (first(wanted), Examples::MAX, Term::new());
        while covered & excluded != 0 {
            let helps =
                |it: &(usize, &Examples)| it.1 & seed != 0 && covered & excluded & !it.1 != 0;
            let gain = |it: &(usize, &Examples)| {
                (covered & wanted & it.1).count_ones() + (covered & excluded & !it.1).count_ones()
            };
            let Some((number, literal)) =
                literals.iter().enumerate().filter(helps).max_by_key(gain)
            else {
                break;
            };
            term.insert(number);
            covered &= literal;
        }
        wanted &= !covered;
        terms.insert(term);
    }
    Formula { is_negated: false, terms }
}

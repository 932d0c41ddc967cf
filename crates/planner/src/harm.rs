//! What a plan stands to gain, and what it endangers.

use serde::{Deserialize, Serialize};

use crate::{
    Change, Check, Harm, Literal, Term, Value,
    beliefs::Setting,
    flaws::known,
    partial::{Deed, GOAL, Meaning, Partial},
};

/// How much a goal matters, and all that must not come to harm on the way to it.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stakes {
    /// The importance of the goal's success.
    pub success: f64,
    /// What is protected.
    pub interests: Vec<Interest>,
}

/// A condition that is protected.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Interest {
    /// Its position among the domain's. Its literals bind nothing.
    pub schema: u32,
    /// The values of its parameters.
    pub arguments: Vec<Value>,
    /// The importance of its failure.
    pub importance: f64,
}

impl Stakes {
    /// The chance of success times its importance, less the same for each harm.
    pub fn worth(&self, chance: f64, harms: &[Harm]) -> f64 {
        let loss = |it: &Harm| it.chance * self.interests[it.interest].importance;
        chance * self.success - harms.iter().map(loss).sum::<f64>()
    }
}

/// The literals of the interests, with values for their variables.
pub(crate) struct Guards<'d>(Vec<(usize, &'d Literal, Vec<Option<Value>>)>);

impl<'d> Guards<'d> {
    pub(crate) fn new(setting: &mut Setting<'d>, stakes: &Stakes) -> Self {
        let mut guards = Vec::new();
        for (position, interest) in stakes.interests.iter().enumerate() {
            let schema = &setting.domain.interests[interest.schema as usize];
            let mut values: Vec<_> = interest.arguments.iter().copied().map(Some).collect();
            values.resize(schema.variables.into(), None);
            for check in &schema.checks {
                if let Check::Compute(formula, variable) = check {
                    let inputs = formula.inputs.iter().map(|&it| values[usize::from(it)]);
                    values[usize::from(*variable)] =
                        inputs.collect::<Option<_>>().and_then(|it| setting.work_out(formula, it));
                }
            }
            guards.extend(schema.literals.iter().map(|it| (position, it, values.clone())));
        }
        Self(guards)
    }

    /// The likeliest way in which a plan harms each interest, as far as its values are known.
    pub(crate) fn harms(&self, setting: &mut Setting<'_>, plan: &Partial) -> Vec<Harm> {
        let mut harms = Vec::<Harm>::new();
        for (interest, literal, values) in &self.0 {
            let guard = Guard { literal, values, plan };
            for (deed, change) in plan.deeds(setting.domain, literal.kind, literal.is_negated) {
                let chance = plan.chance_of(deed.step, Some(deed.outcome)).unwrap_or(0.0);
                if chance <= 0.0 || !guard.is_broken_by(setting, deed, change) {
                    continue;
                }
                let harm =
                    Harm { interest: *interest, step: deed.step, outcome: deed.outcome, chance };
                match harms.iter_mut().find(|it| it.interest == harm.interest) {
                    Some(known) if known.chance < chance => *known = harm,
                    Some(_) => {}
                    None => harms.push(harm),
                }
            }
        }
        harms
    }
}

struct Guard<'a> {
    literal: &'a Literal,
    values: &'a [Option<Value>],
    plan: &'a Partial,
}

impl Guard<'_> {
    /// Whether a change adds what must not be, or removes what must be and puts nothing in its place.
    fn is_broken_by(&self, setting: &mut Setting<'_>, deed: Deed, change: &Change) -> bool {
        let fact = self.plan.meanings(setting, deed.step, &change.terms);
        if change.is_addition {
            return self.means(setting, &fact) == Some(true);
        }
        let is_taken = |row: &&[Value]| {
            let takes =
                |(it, &value): (&Meaning, _)| [Meaning::Any, Meaning::Known(value)].contains(it);
            fact.iter().zip(*row).all(takes)
        };
        let facts = setting.facts(change.kind);
        let is_lost = self.means(setting, &fact) == Some(true) && !fact.contains(&Meaning::Any)
            || facts
                .rows()
                .filter(is_taken)
                .any(|it| self.means(setting, &known(it)) == Some(true));
        let replaces = |(other, change): (Deed, &Change)| {
            (other.step, other.outcome) == (deed.step, deed.outcome)
                && self.means(setting, &self.plan.meanings(setting, deed.step, &change.terms))
                    != Some(false)
        };
        is_lost && !self.plan.deeds(setting.domain, change.kind, true).any(replaces)
    }

    fn means(&self, setting: &Setting<'_>, fact: &[Meaning]) -> Option<bool> {
        self.literal.means(fact, |term| match term {
            Term::Variable(it) => {
                self.values[usize::from(it)].map_or(Meaning::Free(u32::MAX), Meaning::Known)
            }
            term => self.plan.meaning(setting, GOAL, term),
        })
    }
}

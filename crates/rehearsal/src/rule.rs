//! Conditions with variables: what they mean, and how names become variables.

use enabl_lab::acting::{BasicAct, Deed, Quality, SETTING};
use enabl_syntax::take::{Claim, Comparison};

use crate::situation::{Binding, Situation};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Slot {
    Me,
    Other,
    Thing,
    Person(String),
    /// A prop, words, or the setting.
    Text(String),
}

/// A deed with slots.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Form {
    pub(crate) doer: Slot,
    pub(crate) act: &'static BasicAct,
    pub(crate) target: Option<Slot>,
    pub(crate) thing: Option<Slot>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Test {
    Is(Quality),
    Below(f64),
    AtLeast(f64),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Rule {
    All(Vec<Rule>),
    Any(Vec<Rule>),
    Not(Box<Rule>),
    Has(Slot, String, Test),
    Did(Form),
    Feels(Slot, String),
}

impl Slot {
    pub(crate) fn setting() -> Self {
        Self::Text(SETTING.to_owned())
    }

    pub(crate) fn of(name: &str, situation: &Situation) -> Self {
        if situation.is_person(name) {
            Self::Person(name.to_owned())
        } else {
            Self::Text(name.to_owned())
        }
    }

    pub(crate) fn name<'a>(&'a self, binding: &'a Binding) -> Option<&'a str> {
        match self {
            Self::Me => Some(&binding.me),
            Self::Other => binding.other.as_deref(),
            Self::Thing => binding.thing.as_deref(),
            Self::Person(name) | Self::Text(name) => Some(name),
        }
    }

    pub(crate) fn generalised(&self, binding: &Binding) -> Self {
        let variables: &[_] =
            if matches!(self, Self::Person(_)) { &[Self::Me, Self::Other] } else { &[Self::Thing] };
        variables.iter().find(|it| it.name(binding) == self.name(binding)).unwrap_or(self).clone()
    }
}

impl Form {
    pub(crate) fn exactly(deed: &Deed) -> Self {
        let (target, thing) =
            (deed.target.clone().map(Slot::Person), deed.thing.clone().map(Slot::Text));
        Self { doer: Slot::Person(deed.doer.clone()), act: deed.act, target, thing }
    }

    pub(crate) fn of(deed: &Deed, binding: &Binding) -> Self {
        Self::exactly(deed).generalised(binding)
    }

    /// Words stay as they are.
    fn generalised(&self, binding: &Binding) -> Self {
        let is_prop = self.act.object == Some(enabl_lab::acting::Object::Prop);
        Self {
            doer: self.doer.generalised(binding),
            act: self.act,
            target: self.target.as_ref().map(|it| it.generalised(binding)),
            thing: self
                .thing
                .as_ref()
                .map(|it| if is_prop { it.generalised(binding) } else { it.clone() }),
        }
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = &Slot> {
        std::iter::once(&self.doer).chain(&self.target).chain(&self.thing)
    }

    /// Whether no third person is in it.
    pub(crate) fn is_between_us(&self) -> bool {
        self.slots().all(|it| !matches!(it, Slot::Person(_)))
    }

    pub(crate) fn matches(&self, deed: &Deed, binding: &Binding) -> bool {
        let fits = |slot: &Option<Slot>, name: &Option<String>| {
            slot.as_ref().and_then(|it| it.name(binding)) == name.as_deref()
        };
        self.act == deed.act
            && self.doer.name(binding) == Some(&deed.doer)
            && fits(&self.target, &deed.target)
            && fits(&self.thing, &deed.thing)
    }

    pub(crate) fn has_happened(&self, situation: &Situation, binding: &Binding) -> bool {
        situation.deeds.iter().any(|it| self.matches(it, binding))
    }
}

impl Rule {
    pub(crate) const ALWAYS: Self = Self::All(Vec::new());

    /// With names, and no variables yet.
    pub(crate) fn of_claim(claim: &Claim, situation: &Situation) -> Self {
        let all = |parts: &[Claim]| parts.iter().map(|it| Self::of_claim(it, situation)).collect();
        match claim {
            Claim::All(parts) => Self::All(all(parts)),
            Claim::Any(parts) => Self::Any(all(parts)),
            Claim::Not(part) => Self::of_claim(part, situation).negated(),
            Claim::Has(subject, property, comparison) => {
                let test = match comparison {
                    Some(Comparison::Equals(value)) if let Some(it) = Quality::of_term(value) => {
                        Test::Is(it)
                    }
                    &Some(Comparison::Below(bound)) => Test::Below(bound),
                    &Some(Comparison::AtLeast(bound)) => Test::AtLeast(bound),
                    _ => Test::Is(Quality::Truth(true)),
                };
                Self::Has(Slot::of(&subject.text, situation), property.text.clone(), test)
            }
            Claim::Did(doer, call) => Deed::of_call(&doer.text, call)
                .map_or(Self::Any(Vec::new()), |it| Self::Did(Form::exactly(&it))),
            Claim::Feels(who, emotion) => {
                Self::Feels(Slot::Person(who.text.clone()), emotion.text.clone())
            }
        }
    }

    /// Flat, and without repeats.
    pub(crate) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = distinct(parts.into_iter().flat_map(|it| it.conjuncts().to_vec()));
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    pub(crate) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts
            .into_iter()
            .flat_map(|it| if let Self::Any(parts) = it { parts } else { vec![it] });
        let mut parts = distinct(flat);
        if parts.len() == 1 { parts.remove(0) } else { Self::Any(parts) }
    }

    /// Only single tests are ever under a `Not`.
    pub(crate) fn negated(&self) -> Self {
        match self {
            Self::All(parts) => Self::any(parts.iter().map(Self::negated)),
            Self::Any(parts) => Self::all(parts.iter().map(Self::negated)),
            Self::Not(part) => (**part).clone(),
            atom => Self::Not(atom.clone().into()),
        }
    }

    pub(crate) fn conjuncts(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Its single tests, in order.
    pub(crate) fn atoms(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::atoms).collect(),
            Self::Not(part) => part.atoms(),
            atom => vec![atom],
        }
    }

    pub(crate) fn map_atoms(&self, change: &impl Fn(&Self) -> Self) -> Self {
        match self {
            Self::All(parts) => Self::All(parts.iter().map(|it| it.map_atoms(change)).collect()),
            Self::Any(parts) => Self::Any(parts.iter().map(|it| it.map_atoms(change)).collect()),
            Self::Not(part) => Self::Not(part.map_atoms(change).into()),
            atom => change(atom),
        }
    }

    pub(crate) fn slots(&self) -> Vec<&Slot> {
        let of_atom = |atom| match atom {
            &Self::Has(ref slot, ..) | &Self::Feels(ref slot, _) => vec![slot],
            Self::Did(form) => form.slots().collect(),
            _ => Vec::new(),
        };
        self.atoms().into_iter().flat_map(of_atom).collect()
    }

    pub(crate) fn generalised(&self, binding: &Binding) -> Self {
        self.map_atoms(&|atom| match atom {
            Self::Has(slot, name, test) => {
                Self::Has(slot.generalised(binding), name.clone(), test.clone())
            }
            Self::Did(form) => Self::Did(form.generalised(binding)),
            Self::Feels(slot, emotion) => Self::Feels(slot.generalised(binding), emotion.clone()),
            other => other.clone(),
        })
    }

    /// As its code does.
    pub(crate) fn holds(&self, situation: &Situation, binding: &Binding) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|it| it.holds(situation, binding)),
            Self::Any(parts) => parts.iter().any(|it| it.holds(situation, binding)),
            Self::Not(part) => !part.holds(situation, binding),
            Self::Has(slot, name, test) => slot
                .name(binding)
                .and_then(|it| situation.property(it, name))
                .is_some_and(|it| test.passes(it)),
            Self::Did(form) => form.has_happened(situation, binding),
            Self::Feels(slot, emotion) => situation
                .feelings
                .iter()
                .any(|it| Some(&*it.0) == slot.name(binding) && it.1 == *emotion),
        }
    }
}

impl Test {
    fn passes(&self, value: &Quality) -> bool {
        match self {
            Self::Is(wanted) => wanted == value,
            Self::Below(bound) => value.number().is_some_and(|it| it < *bound),
            Self::AtLeast(bound) => value.number().is_some_and(|it| it >= *bound),
        }
    }
}

/// The first of each that are equal.
pub(crate) fn distinct<T: PartialEq>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for it in all {
        if !kept.contains(&it) {
            kept.push(it);
        }
    }
    kept
}

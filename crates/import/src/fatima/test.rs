//! Builds an ABL test, and keeps track of what each of FAtiMA's variables has become in it.

use std::{
    collections::BTreeMap,
    fmt::{self, Display},
};

use super::{SELF, Term, number};
use crate::code::{Names, quoted};

/// Why something cannot be written.
pub(crate) enum Stuck {
    Unbound(String),
    Unsupported(String),
}

pub(crate) type Outcome<T = ()> = Result<T, Stuck>;

impl From<String> for Stuck {
    fn from(why: String) -> Self {
        Self::Unsupported(why)
    }
}

impl Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unbound(name) => write!(f, "nothing gives `[{name}]` a value"),
            Self::Unsupported(why) => f.write_str(why),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    /// With its operator.
    Order(&'static str),
}

#[derive(Clone)]
pub(crate) struct Test {
    checks: Vec<String>,
    /// The expression for each variable, by its name in lower case.
    values: BTreeMap<String, String>,
    /// The names that patterns have bound.
    pub(crate) bindings: Vec<String>,
    names: Names,
}

impl Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.checks.is_empty() {
            "(true)".to_owned()
        } else {
            self.checks.join("\n")
        })
    }
}

impl Test {
    pub(crate) fn new() -> Self {
        let values = [(SELF.to_lowercase(), "me".to_owned())].into();
        Self { checks: Vec::new(), values, bindings: Vec::new(), names: Names::default() }
    }

    /// An empty test that sees what this one has bound.
    pub(crate) fn sequel(&self) -> Self {
        Self { checks: Vec::new(), ..self.clone() }
    }

    /// `keyword { … }`, unless there is nothing to check.
    pub(crate) fn clause(&self, keyword: &str) -> String {
        if self.checks.is_empty() { String::new() } else { format!("{keyword} {{ {self} }}\n") }
    }

    pub(crate) fn check(&mut self, code: impl Display) {
        self.checks.push(format!("({code})"));
    }

    pub(crate) fn assign(&mut self, variable: &str, code: String) {
        self.values.insert(variable.to_lowercase(), code);
    }

    /// Gives a variable a name of its own.
    pub(crate) fn declare(&mut self, variable: &str) -> String {
        let name = self.names.lower(variable.rsplit(' ').next().unwrap_or(variable));
        self.assign(variable, name.clone());
        name
    }

    /// A variable that no source can have. It gets a name like the hint.
    pub(crate) fn temporary(&mut self, hint: &str) -> Term {
        Term::Variable(format!("{} {} {hint}", self.values.len(), self.checks.len()))
    }

    /// A variable that stands for this code.
    pub(crate) fn computed(&mut self, code: String) -> Term {
        let name = format!("= {}", self.values.len());
        self.assign(&name, code);
        Term::Variable(name)
    }

    pub(crate) fn is_unbound(&self, term: &Term) -> bool {
        matches!(term, Term::Variable(it) if !self.values.contains_key(&it.to_lowercase()))
    }

    /// The code for a term's text.
    pub(crate) fn value(&self, term: &Term) -> Outcome<String> {
        match term.variables().into_iter().find(|it| self.is_unbound(&Term::variable(it))) {
            Some(name) => Err(Stuck::Unbound(name.to_owned())),
            None => Ok(self.template(term)),
        }
    }

    /// The same, with `*` for what has no value.
    pub(crate) fn template(&self, term: &Term) -> String {
        let (mut parts, mut text) = (Vec::new(), String::new());
        self.spell(term, &mut parts, &mut text);
        parts.extend((!text.is_empty() || parts.is_empty()).then(|| quoted(&text)));
        parts.join(" + ")
    }

    fn spell(&self, term: &Term, parts: &mut Vec<String>, text: &mut String) {
        match term {
            Term::Variable(name) if let Some(code) = self.values.get(&name.to_lowercase()) => {
                parts.extend((!text.is_empty()).then(|| quoted(&std::mem::take(text))));
                parts.push(code.clone());
            }
            Term::Variable(_) | Term::Any => text.push('*'),
            Term::Symbol(symbol) => *text += symbol,
            Term::Compound(head, arguments) => {
                self.spell(head, parts, text);
                text.push('(');
                for (at, argument) in arguments.iter().enumerate() {
                    text.extend((at > 0).then_some(','));
                    self.spell(argument, parts, text);
                }
                text.push(')');
            }
        }
    }

    /// The code for a term as a number.
    pub(crate) fn amount(&self, term: &Term) -> Outcome<String> {
        if let Term::Symbol(text) = term {
            let value = number(text).ok_or_else(|| format!("`{text}` is not a number"))?;
            return Ok(value.to_string());
        }
        let code = self.value(term)?;
        let number = code.strip_prefix("fatima.text(").and_then(|it| it.strip_suffix(')'));
        Ok(number.map_or_else(|| format!("fatima.number({code})"), str::to_owned))
    }

    fn is_open(&self, term: &Term) -> bool {
        let (head, arguments) = term.parts();
        *head == Term::Any || self.is_unbound(head) || arguments.iter().any(|it| self.is_open(it))
    }

    /// There is such a fact. `more` is added to the pattern as it is.
    pub(crate) fn pattern(&mut self, ty: &str, fields: &[(&str, Term)], more: &str) {
        let (mut text, mut nested) = (ty.to_owned(), Vec::new());
        for (field, term) in fields.iter().filter(|it| it.1 != Term::Any) {
            let variable = match term {
                _ if !self.is_open(term) => {
                    text += &format!(" {field} == {}", self.template(term));
                    continue;
                }
                Term::Compound(..) => &nested.push_mut((self.temporary(field), term)).0,
                _ => term,
            };
            let name = self.declare(variable.variables()[0]);
            text += &format!(" {field} :: {name}");
            self.bindings.push(name);
        }
        let (memory, text) = in_memory(&text);
        self.checks.push(memory(format!("({})", format!("{text} {more}").trim_end())));
        for (whole, term) in nested {
            let whole = self.template(&whole);
            self.check(format!("fatima.matches({whole}, {})", self.template(term)));
            self.take_apart(&whole, term, &self.clone());
        }
    }

    /// Gives values to the variables that had none `before`.
    fn take_apart(&mut self, whole: &str, term: &Term, before: &Self) {
        match term {
            Term::Variable(name) if self.is_unbound(term) => self.assign(name, whole.to_owned()),
            Term::Variable(_) if before.is_unbound(term) => {
                self.check(format!("fatima.same({whole}, {})", self.template(term)));
            }
            Term::Compound(head, arguments) => {
                for (at, part) in [&**head].into_iter().chain(arguments).enumerate() {
                    self.take_apart(&format!("fatima.part({whole}, {at})"), part, before);
                }
            }
            _ => {}
        }
    }

    /// There is no such fact, whatever the variables that have no value.
    pub(crate) fn absence(&mut self, ty: &str, fields: &[(&str, Term)], more: &str) {
        let (mut text, mut names) = (ty.to_owned(), self.names.clone());
        for (field, term) in fields {
            let template = self.template(term);
            if !self.is_open(term) {
                text += &format!(" {field} == {template}");
            } else if term.is_compound() {
                let it = names.fresh("it");
                text += &format!(" {field} :: {it} {field} == fatima.ifMatches({it}, {template})");
            }
        }
        let (memory, text) = in_memory(&text);
        self.checks.push(memory(format!("!({})", format!("{text} {more}").trim_end())));
    }

    /// Compares two terms that are no properties. `=` gives a value to a variable that has none.
    pub(crate) fn compare(&mut self, a: &Term, comparison: Comparison, b: &Term) -> Outcome {
        match (comparison, a, b) {
            (Comparison::Equal, Term::Any, _) | (Comparison::Equal, _, Term::Any) => {}
            (Comparison::Equal, it @ Term::Variable(name), other)
            | (Comparison::Equal, other, it @ Term::Variable(name))
                if self.is_unbound(it) =>
            {
                self.assign(name, self.value(other)?);
            }
            (Comparison::Order(sign), ..) => {
                self.check(format!("{} {sign} {}", self.amount(a)?, self.amount(b)?));
            }
            _ => {
                let not = if comparison == Comparison::Unequal { "!" } else { "" };
                self.check(format!("{not}fatima.same({}, {})", self.value(a)?, self.value(b)?));
            }
        }
        Ok(())
    }

    /// Adds conditions in order, but puts off each until its variables have values. Returns the first
    /// that cannot be added, and those that wait with it.
    pub(crate) fn all<'c, C>(
        &mut self,
        conditions: impl IntoIterator<Item = &'c C>,
        add: impl Fn(&mut Self, &C) -> Outcome,
    ) -> Result<(), (Stuck, Vec<&'c C>)> {
        let (mut waiting, mut at, mut first) = (Vec::from_iter(conditions), 0, None);
        while let Some(&condition) = waiting.get(at) {
            let mut trial = self.clone();
            match add(&mut trial, condition) {
                Ok(()) => {
                    waiting.remove(at);
                    (*self, at, first) = (trial, 0, None);
                }
                Err(stuck @ Stuck::Unbound(_)) => (first, at) = (first.or(Some(stuck)), at + 1),
                Err(stuck) => return Err((stuck, vec![condition])),
            }
        }
        first.map_or(Ok(()), |it| Err((it, waiting)))
    }
}

/// A type that is written `World Line` is looked for in the world's memory.
fn in_memory(text: &str) -> (fn(String) -> String, &str) {
    match text.strip_prefix("World ") {
        Some(rest) => (|it| format!("{{ World {it} }}"), rest),
        None => (|it| it, text),
    }
}

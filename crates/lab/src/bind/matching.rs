//! Compares what a take writes with the values of a run.

use enabl::{Value, program::Type};
use enabl_syntax::take::{Argument, Call, Name, Term, TermKind};

use super::Binder;
use crate::mistake::Checked;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// As a recording needs it.
    Exact,
    /// In a string, `...` stands for any text.
    Loose,
}

impl Binder<'_> {
    /// A call without brackets matches any arguments.
    pub(crate) fn matches_call(&self, call: &Call, values: &[Value], how: Strictness) -> bool {
        call.arguments.as_ref().is_none_or(|arguments| {
            arguments.len() == values.len()
                && arguments
                    .iter()
                    .zip(values)
                    .all(|(it, value)| self.matches(&it.value, value, how))
        })
    }

    fn matches(&self, term: &Term, value: &Value, how: Strictness) -> bool {
        let same = |a: f64, b: f64| a == b || (a.is_nan() && b.is_nan());
        match (&term.kind, value) {
            (TermKind::Any, _) | (TermKind::Null, Value::Null) => true,
            (TermKind::Bool(a), Value::Bool(b)) => a == b,
            (&TermKind::Int(a), &Value::Int(b)) => a == b.into(),
            (&TermKind::Int(a), _) => value.as_number() == Some(a as f64),
            (&TermKind::Double(a), &Value::Float(b)) => same((a as f32).into(), b.into()),
            (&TermKind::Double(a), _) => value.as_number().is_some_and(|b| same(a, b)),
            (&TermKind::Float(a), _) => value.as_number().is_some_and(|b| same(a.into(), b)),
            (TermKind::Text(a), Value::Text(b)) => {
                **a == **b || (how == Strictness::Loose && fits_around_gaps(a, b))
            }
            (TermKind::Name(name), &Value::Enum(class, _)) => {
                let text = name.text.rsplit('.').next().unwrap_or_default().to_owned();
                self.constant(class, &Name { text, ..*name }).is_ok_and(|it| it == *value)
            }
            (TermKind::Name(name), &Value::Character(who)) => {
                self.find_character(&name.text) == Some(who)
            }
            (TermKind::Call(call), &Value::Character(who)) => {
                self.odd_character(call).is_ok_and(|it| it == who)
            }
            (TermKind::Handle(name, a), &Value::Host(class, b)) => {
                *a == b && self.find_class(&name.text) == Some(class)
            }
            (TermKind::Call(call), Value::Fact(own, values)) => {
                let class = self
                    .find_class(&call.name.text)
                    .filter(|&it| self.program.is_subclass(*own, it));
                class.is_some_and(|class| {
                    call.arguments().iter().enumerate().all(|(position, it)| {
                        let value =
                            self.field(class, position, it).ok().and_then(|at| values.get(at));
                        value.is_some_and(|value| self.matches(&it.value, value, how))
                    })
                })
            }
            (TermKind::List(terms), Value::List(values)) => {
                terms.len() == values.len()
                    && terms.iter().zip(values.iter()).all(|(a, b)| self.matches(a, b, how))
            }
            _ => false,
        }
    }

    /// Checks that a call could match one of these overloads.
    pub(crate) fn check_pattern(&self, call: &Call, overloads: &[Vec<Type>]) -> Checked {
        if call.arguments.is_none() {
            return Ok(());
        }
        let is_given = |(it, _): &(&Argument, _)| it.value.kind != TermKind::Any;
        let mut given =
            call.arguments().iter().zip(self.parameter_types(call, overloads)?).filter(is_given);
        given.try_for_each(|(it, ty)| self.value(&it.value, ty).map(drop))
    }
}

fn fits_around_gaps(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return false };
    let (middle, end) = rest.rsplit_once("...").unwrap_or(("", rest));
    let inside = text.strip_prefix(start).and_then(|it| it.strip_suffix(end));
    let after = |text: &'_ str, part: &str| text.find(part).map(|at| at + part.len());
    inside
        .and_then(|text| {
            middle.split("...").try_fold(text, |text, part| Some(&text[after(text, part)?..]))
        })
        .is_some()
}

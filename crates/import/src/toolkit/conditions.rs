//! The Toolkit's conditions as the checks of a test.

use std::cell::RefCell;

use super::{Writer, json::Json};
use crate::{
    fatima::{self, Comparison, Outcome, Stuck, Term, Test},
    report::Place,
};

/// More would pass the limit on the checks of a test.
const MOST_CONDITIONS: usize = 50;

/// What the conditions of one module's rules have in common.
pub(super) struct Setting<'m> {
    pub(super) module: &'m str,
    /// An appraisal may only read.
    pub(super) is_appraisal: bool,
    /// The rules that count a variable's values, for the rule that is being written.
    pub(super) tallies: RefCell<String>,
    pub(super) tally_count: std::cell::Cell<usize>,
}

impl<'m> Setting<'m> {
    pub(super) fn new(module: &'m str) -> Self {
        Self {
            module,
            is_appraisal: false,
            tallies: RefCell::default(),
            tally_count: Default::default(),
        }
    }
}

/// A condition that is being added to a test.
pub(super) struct Query<'q, 'f> {
    pub(super) writer: &'q Writer<'f>,
    pub(super) setting: &'q Setting<'q>,
    pub(super) test: &'q mut Test,
    pub(super) place: &'q Place,
}

impl Writer<'_> {
    /// Adds the set of conditions under a key.
    pub(super) fn conditions(
        &self,
        setting: &Setting<'_>,
        test: &mut Test,
        owner: &Json,
        key: &str,
    ) -> Outcome {
        let Some(set) = owner.get(key) else { return Ok(()) };
        let conditions = set.list(&["Set"]);
        if set
            .text("Quantifier")
            .is_some_and(|it| !it.eq_ignore_ascii_case("Existential") && it != "0")
        {
            return Err("only existential conditions have a counterpart".to_owned().into());
        } else if conditions.len() > MOST_CONDITIONS {
            return Err(format!("it has more than {MOST_CONDITIONS} conditions").into());
        }
        let add = |test: &mut Test, it: &Json| {
            Query { writer: self, setting, test, place: &it.place }
                .condition(it.as_text().unwrap_or_default())
        };
        test.all(conditions, add).map_err(|it| it.0)
    }

    /// Adds a pattern for the event that is being perceived.
    pub(super) fn perceived(&self, test: &mut Test, event: &Term) -> Outcome {
        let (fields, size) = match event.parts() {
            (Term::Any, []) => (Vec::new(), String::new()),
            (head, parts) if head.is("Event") => self.event_fields(parts)?,
            _ => {
                return Err(format!(
                    "`{event}` is not an event such as `Event(Action-End, *, Smile, SELF)`"
                )
                .into());
            }
        };
        test.pattern("Perceived", &fields, &size);
        Ok(())
    }

    /// The fields for an event's kind, subject, action and target, and the test of the action's size.
    pub(super) fn event_fields(
        &self,
        parts: &[Term],
    ) -> Outcome<(Vec<(&'static str, Term)>, String)> {
        let [kind, subject, action, target] = parts else {
            return Err("an event has a kind, a subject, an action and a target".to_owned().into());
        };
        if kind.is("Action-Start") {
            self.switches.borrow_mut().insert("tellsOfStarts");
        }
        let (head, arguments) = action.parts();
        let mut fields = vec![("kind", kind.clone()), ("subject", subject.clone())];
        fields.extend(if action.is_compound() {
            fatima::columns(action, false)?
        } else {
            vec![("action", action.clone())]
        });
        fields.push(("target", target.clone()));
        let is_plain = !action.is_compound() || (head.is("Speak") && arguments.len() == 4);
        Ok((fields, if is_plain { String::new() } else { format!("size == {}", arguments.len()) }))
    }
}

impl Query<'_, '_> {
    fn condition(&mut self, text: &str) -> Outcome {
        let at =
            text.find(['=', '!', '<', '>']).ok_or_else(|| format!("`{text}` compares nothing"))?;
        let (left, rest) = text.split_at(at);
        let signs = [
            ("!=", Comparison::Unequal),
            ("<=", Comparison::Order("<=")),
            (">=", Comparison::Order(">=")),
            ("<", Comparison::Order("<")),
            (">", Comparison::Order(">")),
            ("=", Comparison::Equal),
        ];
        let found = signs.into_iter().find_map(|(sign, it)| Some((it, rest.strip_prefix(sign)?)));
        let (comparison, right) = found
            .filter(|it| !it.1.starts_with('='))
            .ok_or_else(|| format!("`{text}` has no operator that is known"))?;
        let side = |it: &str| {
            self.writer.term(
                &it.trim().strip_prefix('#').map_or(it.to_owned(), |it| format!("CountSubs({it})")),
            )
        };
        let (left, right) = (side(left)?, side(right)?);
        if left == right || matches!((&left, &right), (Term::Symbol(_), Term::Symbol(_))) {
            return Err(Stuck::Unsupported(format!(
                "`{text}` compares two constants, or a term with itself"
            )));
        }
        let (left, right) = match comparison {
            Comparison::Equal | Comparison::Unequal if !left.is_compound() => (right, left),
            _ => (left, right),
        };
        if let Some(outcome) = self.existence(&left, comparison, &right) {
            return outcome;
        }
        let right = self.operand(&right)?;
        if comparison == Comparison::Equal && left.is_compound() {
            return self.property(&left, &right);
        }
        let left = self.operand(&left)?;
        self.test.compare(&left, comparison, &right)
    }

    /// A property's value, or any other term as it is.
    pub(super) fn operand(&mut self, term: &Term) -> Outcome<Term> {
        if !term.is_compound() {
            return Ok(term.clone());
        }
        let value = self.test.temporary(&term.parts().0.to_string());
        self.property(term, &value).map(|()| value)
    }
}

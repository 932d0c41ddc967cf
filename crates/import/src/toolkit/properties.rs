//! Beliefs, and the dynamic properties that the Toolkit works out.

use super::conditions::Query;
use crate::{
    code::{self, quoted},
    fatima::{Comparison, Outcome, SELF, Term},
    report::suggestion,
};

/// The properties that a function works out: the sorts of its arguments, and its code. An argument is
/// an `a`gent, a `n`umber, a `t`ext or a `p`attern. `#` stands for the arguments.
const FUNCTIONS: &[(&str, &str, &str)] = &[
    ("Mood", "a", "fatima.text(fatima.mood(#))"),
    ("SI", "a", "fatima.text(fatima.importance(#))"),
    ("Tick", "a", "fatima.text(fatima.ticks(#))"),
    ("GoalLikelihood", "t", "fatima.text(fatima.likelihood(#))"),
    ("EmotionIntensity", "at", "fatima.text(fatima.intensity(#))"),
    ("StrongestEmotion", "a", "fatima.strongest(#, Joy, Disappointment)"),
    ("StrongestWellBeingEmotion", "a", "fatima.strongest(#, Joy, Distress)"),
    ("StrongestAttributionEmotion", "a", "fatima.strongest(#, Pride, Reproach)"),
    ("StrongestCompoundEmotion", "a", "fatima.strongest(#, Gratification, Anger)"),
    ("StrongestEmotionForEvent", "ap", "fatima.strongestFor(#)"),
    ("EventElapsedTime", "t", "fatima.text(fatima.age(#))"),
    ("Math", "ntn", "fatima.text(fatima.calculate(#))"),
    ("SquareDistance", "nnnn", "fatima.text(fatima.squareDistance(#))"),
    ("RoundMethod", "nn", "fatima.text(fatima.round(#))"),
    ("RoundtoTensMethod", "nn", "fatima.text(fatima.roundToTens(#))"),
    ("Random", "nn", "fatima.text(fatima.random(#))"),
    ("HasLiteral", "tt", "fatima.hasLiteral(#)"),
    ("Tell", "pt", "fatima.tellSelf(#)"),
];

/// The others, with their numbers of arguments.
const RELATIONS: &[(&str, usize)] = &[
    ("IsAgent", 1),
    ("Exists", 1),
    ("Ask", 1),
    ("CountSubs", 1),
    ("ToM", 2),
    ("ValidDialogue", 4),
    ("EventId", 4),
    ("LastEventId", 4),
    ("Volition", 4),
];

fn dynamic() -> impl Iterator<Item = (&'static str, usize)> {
    FUNCTIONS.iter().map(|it| (it.0, it.1.len())).chain(RELATIONS.iter().copied())
}

pub(super) fn is_dynamic(term: &Term) -> bool {
    term.is_compound() && dynamic().any(|it| term.parts().0.is(it.0))
}

/// A type, its fields, and what else its pattern has.
type Pattern = (&'static str, Vec<(&'static str, Term)>, String);

impl Query<'_, '_> {
    /// A condition that only asks whether there is some fact.
    pub(super) fn existence(
        &mut self,
        left: &Term,
        comparison: Comparison,
        right: &Term,
    ) -> Option<Outcome> {
        let head = left.parts().0;
        let is_event = head.is("EventId") || head.is("LastEventId");
        let is_there = match comparison {
            Comparison::Equal | Comparison::Unequal if is_event && right.is("-1") => {
                comparison == Comparison::Unequal
            }
            Comparison::Order("<") if is_event && right.is("0") => false,
            _ if is_event && (right.is("True") || right.is("False")) => {
                return Some(Err(format!(
                    "`{head}` is a number, and never `{right}`; compare it with -1"
                )
                .into()));
            }
            Comparison::Equal | Comparison::Unequal
                if !is_event && (right.is("True") || right.is("False")) =>
            {
                right.is("True") == (comparison == Comparison::Equal)
            }
            _ => return None,
        };
        let pattern = self.fact(left).transpose()?;
        Some(pattern.map(|(ty, fields, more)| match is_there {
            true => self.test.pattern(ty, &fields, &more),
            false => self.test.absence(ty, &fields, &more),
        }))
    }

    /// The fact whose being there a property is about.
    fn fact(&mut self, property: &Term) -> Outcome<Option<Pattern>> {
        let named = |names: &[&'static str], terms: &[Term]| {
            names.iter().copied().zip(terms.iter().cloned()).collect()
        };
        Ok(Some(match property.parts() {
            (head, terms @ [_]) if head.is("IsAgent") => {
                ("Agent", named(&["name"], terms), String::new())
            }
            (head, [name]) if head.is("Exists") => ("Belief", self.belief(name)?, String::new()),
            (head, terms @ [_, _, _, _]) if head.is("ValidDialogue") => {
                ("World Line", named(&["state", "next", "meaning", "style"], terms), String::new())
            }
            (head, terms @ [_, _, _, _]) if head.is("EventId") || head.is("LastEventId") => {
                let (fields, size) = self.writer.event_fields(terms)?;
                ("Record", fields, size + if head.is("EventId") { "" } else { " isLast == true" })
            }
            _ => return Ok(None),
        }))
    }

    /// Adds that a property has this value, which may be a variable that has none yet.
    pub(super) fn property(&mut self, property: &Term, value: &Term) -> Outcome {
        let (head, arguments) = property.parts();
        if let Some((name, count)) = dynamic().find(|it| head.is(it.0) && it.1 != arguments.len()) {
            return Err(format!(
                "`{name}` takes {count} arguments in the current Toolkit, and `{property}` has {}",
                arguments.len()
            )
            .into());
        }
        let (ty, mut fields, more) = match (self.fact(property)?, arguments) {
            (Some(fact @ ("Record", ..)), _) => fact,
            (Some((ty, fields, more)), _) => {
                self.test.pattern(ty, &fields, &more);
                return self.test.compare(&Term::symbol("True"), Comparison::Equal, value);
            }
            (_, [name]) if head.is("Ask") => return self.property(name, value),
            (_, [who, name]) if head.is("ToM") && who.is_variable(SELF) => {
                return self.property(name, value);
            }
            (_, [who, name]) if head.is("ToM") => (
                "Ascribed",
                [vec![("holder", who.clone())], self.belief(name)?].concat(),
                String::new(),
            ),
            (_, [exchange, step, target, mode]) if head.is("Volition") => {
                let mode = if *mode == Term::Any { Term::symbol("*") } else { mode.clone() };
                let terms = [exchange.clone(), step.clone(), target.clone(), mode];
                (
                    "Volition",
                    ["exchange", "step", "target", "mode"].into_iter().zip(terms).collect(),
                    String::new(),
                )
            }
            _ if is_dynamic(property) => {
                let code = if head.is("CountSubs") {
                    self.tally(&arguments[0])
                } else {
                    self.call(head, arguments)
                }?;
                let result = self.test.computed(code);
                return self.test.compare(&result, Comparison::Equal, value);
            }
            _ => ("Belief", self.belief(property)?, String::new()),
        };
        fields.push((if ty == "Record" { "id" } else { "value" }, value.clone()));
        if ty == "Belief" && self.writer.has_doubts {
            fields.push(("certainty", self.test.temporary("certainty")));
        }
        self.test.pattern(ty, &fields, &more);
        Ok(())
    }

    /// An argument that is itself a known property stands for its value.
    fn belief(&mut self, name: &Term) -> Outcome<Vec<(&'static str, Term)>> {
        let (properties, (head, arguments)) = (&self.writer.properties, name.parts());
        let mut value = |it: &Term| {
            if is_dynamic(it) || (it.is_compound() && properties.may_set(it)) {
                self.operand(it)
            } else {
                Ok(it.clone())
            }
        };
        let name = Term::Compound(
            head.clone().into(),
            arguments.iter().map(&mut value).collect::<Outcome<_>>()?,
        );
        if !properties.may_set(&name) {
            let heads =
                properties.0.iter().map(|it| it.parts().0.to_string()).filter(|it| !head.is(it));
            let near =
                suggestion(&head.to_string(), heads.chain(dynamic().map(|it| it.0.to_owned())));
            let message =
                format!("no belief or effect sets `{name}`, so this waits for the game to{near}");
            self.writer.report.warn(self.place, "never-set", message);
        }
        properties.columns(&name)
    }

    fn call(&mut self, head: &Term, arguments: &[Term]) -> Outcome<String> {
        let &(name, sorts, code) = FUNCTIONS
            .iter()
            .find(|it| head.is(it.0))
            .ok_or_else(|| format!("`{head}` has no value"))?;
        if self.setting.is_appraisal && ["Random", "Tell"].contains(&name) {
            return Err(format!("an appraisal may only read, and cannot use `{name}`").into());
        } else if ["Random", "Tick", "EventElapsedTime"].contains(&name) {
            self.writer.switches.borrow_mut().insert("decidesByTime");
        }
        let mut values = Vec::new();
        for (sort, argument) in sorts.chars().zip(arguments) {
            if sort == 'a' && self.test.is_unbound(argument) {
                self.test.pattern("Agent", &[("name", argument.clone())], "");
            }
            let term = if sort == 'p' { argument.clone() } else { self.operand(argument)? };
            values.push(match sort {
                'n' => self.test.amount(&term)?,
                'p' => self.test.template(&term),
                _ => self.test.value(&term)?,
            });
        }
        Ok(code.replace('#', &code::list(values)))
    }

    /// A rule of its own gathers the values that the conditions so far give.
    fn tally(&mut self, variable: &Term) -> Outcome<String> {
        let (value, setting) = (self.test.value(variable)?, self.setting);
        setting.tally_count.update(|it| it + 1);
        let name = format!("tally{}", setting.tally_count.get());
        let key = quoted(&format!("{}.{name}", setting.module));
        *setting.tallies.borrow_mut() += &format!(
            "rule {name} {{ {} -> ({{ fatima.tally({key}, {value}); }}) }}\n\n",
            self.test
        );
        Ok(format!("fatima.text(fatima.tallied({key}))"))
    }
}

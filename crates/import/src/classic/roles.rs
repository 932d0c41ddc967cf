//! A role as an entity: its dispositions, drives, relations, wants, appraisals and tendencies.

use super::{
    File, Writer,
    conditions::PARTS,
    scenes::Part,
    xml::{self, Tag},
};
use crate::{
    code::{self, Names, quoted},
    fatima::{self, ME, Outcome, SELF, Term, Test},
};

/// What a cause's target and parameters are called in a tendency or a reaction.
const VARIABLES: [&str; 6] = ["Target", "P1", "P2", "P3", "P4", "P5"];

impl<'f> Writer<'f> {
    pub(super) fn entity(&self, name: &str, part: Part, culture: Option<&str>) -> String {
        let file = |at: Option<usize>| at.map(|it| &self.files.all[it]);
        let tags = file(part.role).map_or(&[][..], |it| &it.tags);
        let modules =
            [part.actions, part.goals].into_iter().filter_map(|it| Some(&*file(it)?.module));
        let uses: String = modules.chain(culture).map(|it| format!("use {it};\n")).collect();
        _ = tags.first().map(|it| it.get("role"));
        let settings = [
            self.each(tags, "MotivationalParameter", Self::drive),
            self.each(tags, "Relation", Self::relation),
        ];
        let settings = [&settings[..], &[self.wants(tags, file(part.goals))]].concat().join("\n");
        let setup = if settings.trim().is_empty() {
            String::new()
        } else {
            format!("setup {{\n{settings}}}\n")
        };
        let parts = [
            uses,
            format!("{ME}\n"),
            setup,
            self.dispositions(tags),
            self.reactions(tags),
            self.tendencies(tags, file(part.actions)),
        ];
        format!("behaving_entity {name} {{\n{}}}\n", parts.join("\n"))
    }

    fn each(
        &self,
        tags: &[Tag],
        name: &str,
        write: impl Fn(&Self, &Tag) -> Result<String, String>,
    ) -> String {
        let skip = |tag, why| self.skip(std::slice::from_ref(tag), &format!("this `{name}`"), why);
        xml::all(tags, name)
            .map(|tag| write(self, tag).unwrap_or_else(|why| skip(tag, why)))
            .collect()
    }

    fn drive(&self, tag: &Tag) -> Result<String, String> {
        let numbers = ["intensity", "weight", "decayFactor"]
            .map(|it| self.number(tag, it).unwrap_or(0.0).to_string());
        Ok(format!("fatima.need({}, {});\n", quoted(tag.need("motivator")?), code::list(numbers)))
    }

    fn relation(&self, tag: &Tag) -> Result<String, String> {
        let target = quoted(&self.spellings.apply(&self.attribute(tag, "target")?).to_string());
        let call = |name| Some(format!("fatima.{name}({target}, {});\n", self.number(tag, name)?));
        Ok(["like", "respect"].into_iter().filter_map(call).collect())
    }

    /// Of two for one emotion, the later counts.
    fn dispositions(&self, tags: &[Tag]) -> String {
        let emotion = |tag: &Tag| fatima::emotion(tag.need("emotion")?);
        self.each(tags, "EmotionalThreshold", |this, tag| {
            let name = emotion(tag)?;
            let last =
                xml::all(tags, "EmotionalThreshold").filter(|it| emotion(it) == Ok(name)).last();
            if last.is_some_and(|it| !std::ptr::eq(it, tag)) {
                return Err(format!("a later one for `{name}` replaces it"));
            }
            let clause = |name| Some(format!("{name} {}; ", this.number(tag, name)?));
            let clauses: String = ["threshold", "decay"].into_iter().filter_map(clause).collect();
            Ok(format!("disposition {name} {{ {clauses}}}\n"))
        })
    }

    /// `"SpeechAct"(me, "insult") by self`. The variables in `wanted` get what the event has for them.
    pub(super) fn occasion(
        &self,
        test: &mut Test,
        event: &[Term],
        wanted: &[&str],
    ) -> Outcome<String> {
        let is_wanted = |name: &str| wanted.iter().any(|it| it.eq_ignore_ascii_case(name));
        let given = |at: usize| {
            event.get(at).filter(|it| matches!(it, Term::Symbol(_)) || it.is_variable(SELF))
        };
        super::conditions::event_fields(event)?;
        let mut slots = Vec::new();
        for (at, variable) in VARIABLES.into_iter().enumerate() {
            slots.push(match given(at + 2) {
                Some(term) => {
                    test.assign(variable, test.value(term)?);
                    test.value(term)?
                }
                None if is_wanted(variable) => {
                    test.declare(PARTS[at]);
                    format!("String {}", test.value(&Term::variable(variable))?)
                }
                None => "_".to_owned(),
            });
        }
        while slots.pop_if(|it| it == "_").is_some() {}
        let doer = match given(0) {
            Some(term) => {
                test.assign("Subject", test.value(term)?);
                format!(" by {}", character(test, term)?)
            }
            None if is_wanted("Subject") => {
                let name = test.declare("Subject");
                test.assign("Subject", format!("{name}.getName()"));
                format!(" by Character {name}")
            }
            None => String::new(),
        };
        let action = given(1).map_or(Ok("_".to_owned()), |it| test.value(it))?;
        let slots =
            if slots.is_empty() { String::new() } else { format!("({})", code::list(slots)) };
        Ok(format!("{action}{slots}{doer}"))
    }

    fn reactions(&self, tags: &[Tag]) -> String {
        let mut titles = Names::default();
        let runs = xml::runs(tags, &["EmotionalReaction"]).into_iter().map(until_section);
        runs.map(|run| {
            self.reaction(run, &mut titles).unwrap_or_else(|why| self.skip(run, "a reaction", why))
        })
        .collect()
    }

    fn reaction(&self, run: &[Tag], titles: &mut Names) -> Outcome<String> {
        let event =
            self.event(xml::all(run, "Event").next().ok_or("it has no `Event`".to_owned())?)?;
        let other = run[0].get("other").map(|it| self.term(&run[0], it)).transpose()?;
        let mut test = Test::new();
        let occasion = self.occasion(
            &mut test,
            &event,
            &other.iter().flat_map(Term::variables).collect::<Vec<_>>(),
        )?;
        let other = other.map_or(Ok("fatima.target()".to_owned()), |it| character(&test, &it))?;
        let clause = |attribute, keyword, end: &str| {
            Some(format!("{keyword} {}{end};\n", self.number(&run[0], attribute)?))
        };
        let clauses = [
            clause("desirability", "desirability", ""),
            clause("desirabilityForOther", "desirability", &format!(" for {other}")),
            clause("praiseworthiness", "praiseworthiness", ""),
        ];
        let clauses: String = clauses.into_iter().flatten().collect();
        Ok(format!(
            "appraisal {} on {occasion} {{ {} }}\n",
            title(titles, &event[1..]),
            clauses.replace('\n', " ")
        ))
    }

    fn tendencies(&self, tags: &[Tag], actions: Option<&'f File>) -> String {
        let mut titles = Names::default();
        let is_inside = |it: &Tag| !it.is_section() || it.is("PreConditions");
        let runs = xml::runs(tags, &["ActionTendency"]).into_iter();
        let runs = runs.map(|run| &run[..run.iter().take_while(|it| is_inside(it)).count()]);
        let tendency = |run| {
            self.tendency(run, actions, &mut titles)
                .unwrap_or_else(|why| self.skip(run, "a tendency", why))
        };
        runs.map(tendency).collect()
    }

    fn tendency(
        &self,
        run: &[Tag],
        actions: Option<&'f File>,
        titles: &mut Names,
    ) -> Outcome<String> {
        let action = self.attribute(&run[0], "action")?;
        let eliciting = xml::all(run, "ElicitingEmotion")
            .next()
            .ok_or("it has no `ElicitingEmotion`".to_owned())?;
        let (emotion, least) =
            (fatima::emotion(eliciting.need("type")?)?, self.number(eliciting, "minIntensity"));
        let cause = xml::all(run, "CauseEvent")
            .next()
            .map(|it| self.event(it))
            .transpose()?
            .unwrap_or_default();
        let mut conditions = xml::section(run, "PreConditions");
        conditions.retain(|it| !it.is("ElicitingEmotion") && !it.is("CauseEvent"));
        let mut terms = vec![action.clone()];
        for tag in &conditions {
            let is_event = tag.name.ends_with("Event");
            terms.extend(if is_event {
                self.event(tag)?
            } else {
                self.claim(tag).into_iter().flat_map(|it| [it.name, it.value]).collect()
            });
        }
        let mut test = Test::new();
        let occasion = self.occasion(
            &mut test,
            &cause,
            &terms.iter().flat_map(Term::variables).collect::<Vec<_>>(),
        )?;
        test.assign("Action", "emotion.cause.action".to_owned());
        self.conditions(&mut test, &conditions)?;
        let (head, arguments) = action.parts();
        Ok(format!(
            "tendency {} on {emotion}{}{} {} {{\n{}}}\n\n",
            title(titles, &[std::slice::from_ref(head), arguments].concat()),
            least.map(|it| format!(" >= {it}")).unwrap_or_default(),
            if occasion == "_" { String::new() } else { format!(" from {occasion}") },
            test.clause("when").trim_end(),
            self.doing(actions, &test, &action)?
        ))
    }
}

fn until_section(run: &[Tag]) -> &[Tag] {
    &run[..run.iter().take_while(|it| !it.is_section()).count()]
}

fn character(test: &Test, name: &Term) -> Outcome<String> {
    Ok(if name.is_variable(SELF) {
        "self".to_owned()
    } else {
        format!("fatima.character({})", test.value(name)?)
    })
}

/// A name from the symbols of an action or event.
pub(super) fn title(titles: &mut Names, parts: &[Term]) -> String {
    let words =
        code::list(parts.iter().filter(|it| matches!(it, Term::Symbol(_))).map(Term::to_string));
    titles.lower(if words.is_empty() { "anything" } else { &words })
}

//! A world model as a module: what each event has whom believe.

use super::{
    File, Writer,
    conditions::{Query, Setting},
    json::Json,
    properties::is_dynamic,
    rules::{header, title},
};
use crate::{
    code::{self, Names},
    fatima::{Outcome, Term, Test, number},
};

/// Each event's template, with its effects.
fn rules(model: &Json) -> Vec<(&str, &Json)> {
    model.get("Effects").map(Json::entries).unwrap_or_default()
}

impl File {
    pub(super) fn has_world(&self) -> bool {
        self.parts().any(|it| !rules(it).is_empty())
    }
}

impl Writer<'_> {
    pub(super) fn changed_properties(&self) -> Vec<Term> {
        let effects = self.files.parts().flat_map(rules).flat_map(|it| it.1.items());
        effects.filter_map(|it| self.field(it, "PropertyName").ok()).collect()
    }

    pub(super) fn world(&self, file: &File) -> Option<String> {
        let (mut text, mut titles) =
            (header("What events have whom believe.", &file.module), Names::default());
        for model in file.parts() {
            let priorities = model.get("Priorities").map(Json::entries).unwrap_or_default();
            let priority = |template: &str| {
                let found = priorities.iter().find(|it| self.term(it.0) == self.term(template));
                found.and_then(|it| number(it.1.as_text()?)).unwrap_or(1.0)
            };
            let mut rules = rules(model);
            rules.sort_by(|a, b| priority(a.0).total_cmp(&priority(b.0)));
            for (rank, &(template, effects)) in rules.iter().enumerate() {
                let overlaps = |it: &&(&str, &Json)| {
                    priority(it.0) == priority(template)
                        && self.term(it.0).and_then(|it| Ok(it.may_match(&self.term(template)?)))
                            == Ok(true)
                };
                if let Some((rival, _)) = rules[..rank].iter().find(overlaps) {
                    let message = format!(
                        "`{rival}` has the same priority and fits the same events; here this later one wins"
                    );
                    self.report.warn(&effects.place, "ambiguous", message);
                }
                let rule = self.world_rule(
                    &Setting::new(&file.module),
                    &mut titles,
                    rank,
                    template,
                    effects,
                );
                text +=
                    &rule.unwrap_or_else(|why| self.skip(effects, &format!("`{template}`"), why));
            }
        }
        file.has_world().then_some(text)
    }

    fn world_rule(
        &self,
        setting: &Setting<'_>,
        titles: &mut Names,
        rank: usize,
        template: &str,
        effects: &Json,
    ) -> Outcome<String> {
        let (event, mut test) = (self.term(template)?, Test::new());
        self.perceived(&mut test, &event)?;
        let calls = self.each(effects.items(), "an effect", |effect| {
            let (name, mut value) =
                (self.term(effect.need("PropertyName")?)?, self.field(effect, "NewValue")?);
            if is_dynamic(&value) {
                value = Query { writer: self, setting, test: &mut test, place: &effect.place }
                    .operand(&value)?;
            }
            let observer = self.term(effect.text("ObserverAgent").unwrap_or("*"))?;
            Outcome::Ok(format!(
                "fatima.tell({}, {}, {});\n",
                test.value(&observer)?,
                test.value(&name)?,
                test.value(&value)?
            ))
        });
        Ok(format!(
            "{}extend sequential behavior fatima.affect() as {} {{\nspecificity {rank};\nprecondition {{ {test} }}\nmental_act {{\n{calls}}}\n}}\n\n",
            code::comment(template),
            title(titles, event.parts().1.get(2).unwrap_or(&Term::Any))
        ))
    }
}

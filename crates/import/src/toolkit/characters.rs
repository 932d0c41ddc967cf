//! A character as an entity, and the state with which it starts.

use super::{Kind, Writer, json::Json};
use crate::{
    code::{self, Names, quoted},
    fatima::{ME, Outcome, SELF, Test, number},
};

/// The constants of an emotional state, which a mind here has too.
const CONSTANTS: [(&str, f64); 6] = [
    ("HalfLifeDecayConstant", 0.5),
    ("EmotionInfluenceOnMoodFactor", 0.3),
    ("MoodInfluenceOnEmotionFactor", 0.3),
    ("MinimumMoodValueForInfluencingEmotions", 0.5),
    ("EmotionalHalfLifeDecayTime", 15.0),
    ("MoodHalfLifeDecayTime", 60.0),
];

/// Each belief's perspective, name and value.
pub(super) fn knowledge(part: &Json) -> impl Iterator<Item = (&str, &str, &Json)> {
    let perspectives = part.list(&["KnowledgeBase", "Knowledge"]).iter().flat_map(Json::entries);
    perspectives.flat_map(|(whose, beliefs)| {
        beliefs.entries().into_iter().map(move |it| (whose, it.0, it.1))
    })
}

pub(super) fn perspective(part: &Json) -> Option<&str> {
    part.get("KnowledgeBase")?.text("Perspective").map(str::trim)
}

/// `Charlie, 0.5` is a value and its certainty.
fn with_certainty(value: &Json) -> (&str, f64) {
    let text = value.as_text().unwrap_or("-");
    text.rsplit_once(',')
        .and_then(|(value, rest)| Some((value, number(rest)?)))
        .unwrap_or((text, 1.0))
}

impl Writer<'_> {
    /// Names and beliefs come first, so that rules are spelt as they are.
    pub(super) fn learn_characters(&mut self) {
        let characters =
            self.files.all.iter().filter(|it| matches!(it.kind, Kind::Scenario | Kind::Character));
        for name in characters.flat_map(|it| it.parts()).filter_map(perspective) {
            self.agents.insert(self.spellings.prefer(name, &code::identifier(name)));
        }
        let mut titles = Names::default();
        for part in self.files.parts() {
            for (_, name, value) in knowledge(part) {
                self.properties
                    .0
                    .extend(self.own_term(name, perspective(part).unwrap_or_default()));
                self.has_doubts |= with_certainty(value).1 != 1.0;
            }
            for name in part
                .list(&["Goals"])
                .iter()
                .filter_map(|it| self.field(it, "Name").ok())
                .collect::<Vec<_>>()
            {
                self.goals
                    .entry(name.to_string())
                    .or_insert_with_key(|it| titles.lower(&format!("{it} goal")));
            }
        }
    }

    /// What a character is called in a scene.
    pub(super) fn cast_name(&self, character: &Json) -> String {
        let name = perspective(character).unwrap_or("Nameless");
        code::identifier(&self.spellings.prefer(name, name))
    }

    pub(super) fn entity(&self, name: &str, character: Option<&Json>, modules: &[&str]) -> String {
        let uses: String = modules.iter().map(|it| format!("use {it};\n")).collect();
        let looks = ["BodyName", "VoiceName"].into_iter().filter_map(|key| {
            Some(format!(
                "final String {} = {};\n",
                code::uncapitalised(key),
                quoted(character?.text(key)?)
            ))
        });
        let state = character.map(|it| self.state(it)).filter(|it| !it.is_empty());
        let setup = state.map(|it| format!("\nsetup {{\n{it}}}\n")).unwrap_or_default();
        format!("behaving_entity {name} {{\n{uses}\n{ME}\n{}{setup}}}\n", looks.collect::<String>())
    }

    /// The calls that set up beliefs, mood and goals. Older files have them beside the appraisal rules.
    pub(super) fn state(&self, part: &Json) -> String {
        let (own_name, mut text) = (perspective(part).unwrap_or_default(), String::new());
        for (whose, name, value) in knowledge(part) {
            text += &self
                .belief(own_name, whose, name, value)
                .unwrap_or_else(|why| self.skip(value, &format!("`{name}`"), why));
        }
        let state = part.get("EmotionalState");
        let mood = state.and_then(|it| number(it.text("Mood")?)).filter(|&it| it != 0.0);
        text.extend(mood.map(|it| format!("mind.setMood({it});\n")));
        text += &self.each(part.list(&["Goals"]), "a goal", |goal| {
            let amount =
                |key, default| Test::new().amount(&self.term(goal.text(key).unwrap_or(default))?);
            let name = quoted(&self.field(goal, "Name")?.to_string());
            Outcome::Ok(format!(
                "fatima.careFor({name}, {}, {});\n",
                amount("Significance", "1")?,
                amount("Likelihood", "0.5")?
            ))
        });
        for (name, other) in part.get("OtherAgents").map(Json::entries).unwrap_or_default() {
            other.get("Name");
            other
                .list(&["EmotionalState", "AppraisalConfiguration"])
                .iter()
                .for_each(Json::dismiss);
            text += &format!("fatima.meet({});\n", quoted(&self.spellings.prefer(name, name)));
        }
        for holder in [Some(part), state, state.and_then(|it| it.get("AppraisalConfiguration"))]
            .into_iter()
            .flatten()
        {
            self.report_constants(holder);
        }
        text
    }

    fn belief(&self, own_name: &str, whose: &str, name: &str, value: &Json) -> Outcome<String> {
        let ((value, certainty), test) = (with_certainty(value), Test::new());
        let claim = format!(
            "{}, {}",
            test.value(&self.own_term(name, own_name)?)?,
            test.value(&self.own_term(value, own_name)?)?
        );
        Ok(match self.own_term(whose, own_name)? {
            whose if !whose.is_variable(SELF) => {
                format!("fatima.ascribe({}, {claim});\n", test.value(&whose)?)
            }
            _ if certainty == 1.0 => format!("fatima.believe({claim});\n"),
            _ => format!("fatima.believe({claim}, {certainty});\n"),
        })
    }

    fn report_constants(&self, holder: &Json) {
        for (key, usual) in CONSTANTS {
            if let Some(it) = holder.get(key).filter(|it| {
                it.as_text().and_then(number).is_none_or(|it| (it - usual).abs() > 1e-4)
            }) {
                self.report.left_out(
                    &it.place,
                    format!("`{key}`"),
                    format!(
                        "it is {usual} for every mind; a `disposition` sets one emotion's decay"
                    ),
                );
            }
        }
        if let Some(it) = holder.get("EmotionDispositions").filter(|it| !it.items().is_empty()) {
            self.skip(
                it,
                "`EmotionDispositions`",
                "the Toolkit no longer loads them; a `disposition` has their effect",
            );
        }
    }
}

//! XML as FAtiMA's loaders see it: a row of start tags, whatever their nesting.

use std::{cell::Cell, collections::BTreeMap};

use quick_xml::{Reader, events::Event};
use regex_lite::Regex;

use crate::{
    report::{Place, Report, suggestion},
    sources::Document,
};

/// How much text all the entities of a file may stand for.
const MAX_EXPANSION: usize = 4 << 20;
const MAX_ENTITY_DEPTH: usize = 16;

/// The elements that only hold others.
const SECTIONS: &str = "Scenarios Objects Properties Character EmotionalThresholds Goals EventReactions \
    ActionTendencies InterpersonalRelations MotivationalParameters GoalLibrary PreConditions \
    SuccessConditions FailureConditions CancelingConditions ExpectedEffects ProtectionConstraints \
    DomainActions Effects EffectsOnDrives Culture CulturalGoals Rituals Symbols Praiseworthiness Roles \
    Context Steps OrderingConstraints";

const ELEMENTS: &str = "Scenario WorldSimulator Object Agent Property EmotionalThreshold Goal \
    EmotionalReaction Event ActionTendency ElicitingEmotion CauseEvent Relation MotivationalParameter \
    ActivePursuitGoal InterestGoal OnSelect OnIgnore Action Effect Motivator CulturalDimension Symbol \
    Ritual Role Step Link Predicate PastEvent RecentEvent NewEvent EmotionCondition MoodCondition \
    LikeRelation Social Time RitualCondition SACondition SAKnown EmotionalEpisodeCondition";

/// These say how to start the original's processes, or repeat a name.
const IRRELEVANT: [&str; 5] = ["host", "port", "platform", "displayMode", "xmlns"];

pub(super) struct Tag {
    /// In its usual spelling, if it is known.
    pub(super) name: String,
    pub(super) place: Place,
    attributes: Vec<(String, String, Cell<bool>)>,
    /// The attributes that were looked for.
    asked: std::cell::RefCell<Vec<&'static str>>,
}

/// Both `Success` and `Sucess` are in use.
fn key(name: &str) -> String {
    name.to_lowercase().replace("sucess", "success")
}

fn known_names() -> impl Iterator<Item = &'static str> {
    SECTIONS.split_whitespace().chain(ELEMENTS.split_whitespace())
}

impl Tag {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name == name
    }

    pub(super) fn is_section(&self) -> bool {
        SECTIONS.split_whitespace().any(|it| self.is(it))
    }

    pub(super) fn is_known(&self) -> bool {
        known_names().any(|it| self.is(it))
    }

    /// An attribute that is not empty.
    pub(super) fn get(&self, name: &'static str) -> Option<&str> {
        if !self.asked.borrow().contains(&name) {
            self.asked.borrow_mut().push(name);
        }
        let (_, value, is_read) = self.attributes.iter().find(|it| key(&it.0) == key(name))?;
        is_read.set(true);
        Some(value.trim()).filter(|it| !it.is_empty())
    }

    pub(super) fn need(&self, name: &'static str) -> Result<&str, String> {
        self.get(name).ok_or_else(|| format!("`{}` has no `{name}`", self.name))
    }

    /// Its fate has been reported.
    pub(super) fn dismiss(&self) {
        self.get("");
        self.attributes.iter().for_each(|it| it.2.set(true));
    }

    /// Reports what the import has not looked at.
    pub(super) fn report_unread(&self, report: &Report) {
        let (Self { name, place, .. }, asked) = (self, self.asked.borrow());
        if !self.is_known() {
            let near = suggestion(name, known_names());
            let message = format!(
                "FAtiMA knows no `{name}`, and takes what is in it as part of what comes before{near}"
            );
            return report.warn(place, "unknown-element", message);
        } else if asked.is_empty() && !self.is_section() {
            return report.left_out(place, format!("this `{name}`"), "it has no meaning here");
        }
        let is_relevant =
            |it: &str| !it.contains(':') && IRRELEVANT.iter().all(|known| key(known) != key(it));
        for (attribute, ..) in self.attributes.iter().filter(|it| !it.2.get() && is_relevant(&it.0))
        {
            let why = format!("it has no meaning here{}", suggestion(attribute, &*asked));
            report.left_out(place, format!("the attribute `{attribute}`"), why);
        }
    }
}

/// The runs that each start with a tag of one of these names.
pub(super) fn runs<'t>(tags: &'t [Tag], heads: &[&str]) -> Vec<&'t [Tag]> {
    let is_head = |it: &Tag| heads.contains(&&*it.name);
    tags.chunk_by(|_, next| !is_head(next)).filter(|it| is_head(&it[0])).collect()
}

/// The known tags that follow one of a section's name, up to the next section.
pub(super) fn section<'t>(tags: &'t [Tag], name: &str) -> Vec<&'t Tag> {
    let runs = tags.chunk_by(|_, next| !next.is_section()).filter(|it| it[0].is(name));
    runs.flat_map(|it| &it[1..]).filter(|it| it.is_known()).collect()
}

pub(super) fn all<'t>(tags: &'t [Tag], name: &'t str) -> impl Iterator<Item = &'t Tag> {
    tags.iter().filter(move |it| it.is(name))
}

pub(super) fn read(document: &Document) -> Result<Vec<Tag>, (Place, String)> {
    let document = &expanded(document)?;
    let mut reader = Reader::from_str(&document.text);
    reader.config_mut().check_end_names = false;
    let (mut tags, mut open) = (Vec::new(), Vec::<(String, Place)>::new());
    loop {
        let place = document.place(reader.buffer_position() as usize);
        let failed = |error: &dyn std::error::Error| (place.clone(), error.to_string());
        let (start, is_open) = match reader.read_event().map_err(|it| failed(&it))? {
            Event::Start(it) => (it, true),
            Event::Empty(it) => (it, false),
            Event::End(it) => {
                let (name, wanted) = (String::from_utf8_lossy(&it), open.pop().map(|it| it.0));
                match wanted.filter(|it| key(it) != key(&name)) {
                    Some(wanted) => {
                        return Err((place, format!("`</{name}>` closes `<{wanted}>`")));
                    }
                    None => continue,
                }
            }
            Event::GeneralRef(it)
                if !it.is_char_ref() && !is_predefined(&String::from_utf8_lossy(&it)) =>
            {
                return Err((
                    place,
                    format!("there is no entity `{}`", String::from_utf8_lossy(&it)),
                ));
            }
            Event::Eof => break,
            _ => continue,
        };
        let written = String::from_utf8_lossy(start.name().into_inner()).into_owned();
        let mut attributes = Vec::new();
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|it| failed(&it))?;
            let raw = String::from_utf8_lossy(&attribute.value);
            let value = quick_xml::escape::unescape(&raw).map_err(|it| failed(&it))?.into_owned();
            let name = String::from_utf8_lossy(attribute.key.into_inner()).into_owned();
            attributes.push((name, value, Cell::new(false)));
        }
        let known = known_names().find(|it| key(it) == key(&written));
        let name = known.map_or(written.clone(), str::to_owned);
        open.extend(is_open.then(|| (written, place.clone())));
        tags.push(Tag { name, place, attributes, asked: Default::default() });
    }
    open.pop().map_or(Ok(tags), |(name, place)| Err((place, format!("`<{name}>` is never closed"))))
}

fn is_predefined(entity: &str) -> bool {
    quick_xml::escape::resolve_predefined_entity(entity).is_some()
}

/// The text with its own entities put in, each on one line.
fn expanded(document: &Document) -> Result<Document, (Place, String)> {
    let declaration =
        Regex::new(r#"(?s)<!--.*?-->|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')?"#);
    let (mut values, mut start) = (BTreeMap::new(), 0);
    if document.text.contains("<!ENTITY") {
        for found in declaration.expect("the pattern is valid").captures_iter(&document.text) {
            let Some(name) = found.get(1) else { continue };
            let value = found.get(2).or(found.get(3));
            values.entry(name.as_str()).or_insert(value.map(|it| it.as_str()));
            start = value.unwrap_or(name).end();
        }
    }
    let mut expansion = Expansion { values, text: document.text[..start].to_owned(), spent: 0 };
    let mut offset = start;
    for line in document.text[start..].split_inclusive('\n') {
        expansion.add(line, 0).map_err(|it| (document.place(offset), it))?;
        offset += line.len();
    }
    Ok(Document::new(document.path.clone(), expansion.text))
}

struct Expansion<'t> {
    /// An entity without a value names another file.
    values: BTreeMap<&'t str, Option<&'t str>>,
    text: String,
    spent: usize,
}

impl Expansion<'_> {
    fn add(&mut self, text: &str, depth: usize) -> Result<(), String> {
        for (at, piece) in text.split('&').enumerate() {
            let reference = piece.split_once(';').filter(|_| at > 0);
            match reference.and_then(|(name, rest)| Some((name, *self.values.get(name)?, rest))) {
                Some((name, None, _)) => {
                    return Err(format!(
                        "the entity `{name}` names another file, which is not read"
                    ));
                }
                Some((name, Some(value), rest)) => {
                    self.spent += value.len() + 1;
                    if self.spent > MAX_EXPANSION || depth == MAX_ENTITY_DEPTH {
                        return Err(format!("the entity `{name}` grows past 4 MB, or 16 levels"));
                    }
                    self.add(&value.replace(['\n', '\r'], " "), depth + 1)?;
                    self.text += rest;
                }
                None => self.text.extend([if at > 0 { "&" } else { "" }, piece]),
            }
        }
        Ok(())
    }
}

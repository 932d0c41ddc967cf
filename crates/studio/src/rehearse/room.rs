//! The end of the rehearsal that is being directed, and all that can be said there.

use enabl::{CharacterId, compiler::Source};
use enabl_lab::acting::{BASIC_ACTS, Object, PERFORM, SETTING, spell_name};
use enabl_rehearsal::{Present, Situation};
use serde::Serialize;
use ts_rs::TS;

use super::lessons::RehearsalMoment;

#[derive(Serialize, TS)]
#[ts(rename = "RehearsalRoom")]
pub(super) struct Room {
    path: String,
    /// That of the next line.
    tick: u64,
    moments: Vec<RehearsalMoment>,
    cast: Vec<Player>,
    /// The setting, and then the props.
    things: Vec<Subject>,
    /// The acts that have been done, the oldest first.
    deeds: Vec<DoneDeed>,
    acts: Vec<ActOffer>,
    emotions: Vec<String>,
}

#[derive(Serialize, TS)]
#[ts(rename = "RehearsalSubject")]
struct Subject {
    name: String,
    /// As a take has it.
    code: String,
    /// Each name with a literal.
    properties: Vec<(String, String)>,
}

#[derive(Serialize, TS)]
#[ts(rename = "RehearsalPlayer")]
struct Player {
    subject: Subject,
    role: String,
    can_be_directed: bool,
    /// Whether it has last been told to perform, if it has been told anything.
    is_puppet: Option<bool>,
    /// Each emotion with its intensity, the strongest first.
    feelings: Vec<(String, f64)>,
    /// The desirability and the praiseworthiness of the latest act.
    reaction: Option<[f64; 2]>,
    intent: Option<PlayerIntent>,
}

#[derive(Serialize, TS)]
struct PlayerIntent {
    voice: String,
    /// Null if that is no basic act.
    call: Option<String>,
    goal: Option<String>,
    emotion: Option<String>,
}

#[derive(Serialize, TS)]
struct DoneDeed {
    doer: String,
    call: String,
    text: String,
    /// What is said or shown.
    words: Option<String>,
}

#[derive(Serialize, TS)]
struct ActOffer {
    name: &'static str,
    phrase: &'static str,
    has_target: bool,
    object: Option<&'static str>,
}

impl Subject {
    fn of(name: &str, situation: &Situation) -> Self {
        let properties = situation.properties.get(name).into_iter().flatten();
        let is_bare = name == SETTING
            || situation.cast.iter().any(|it| it == name)
            || !name.starts_with(char::is_uppercase);
        let code = if is_bare { spell_name(name) } else { enabl_lab::acting::quoted(name) };
        Self {
            name: name.to_owned(),
            code,
            properties: properties.map(|it| (it.0.clone(), it.1.to_string())).collect(),
        }
    }
}

impl Room {
    pub(super) fn of(source: &Source, mut present: Present) -> Self {
        let situation = Situation::of(&present.world, CharacterId::WORLD);
        let cast = Vec::from_iter(present.world.characters())
            .into_iter()
            .map(|it| player(&mut present, it, &situation))
            .collect();
        let mut props = situation.props();
        props.extend(present.story.deeds().filter_map(|it| it.prop()));
        let deeds = present.story.deeds().map(|it| DoneDeed {
            doer: spell_name(&it.doer),
            call: it.to_string(),
            text: enabl_rehearsal::told(it),
            words: it.thing.clone().filter(|_| it.prop().is_none()),
        });
        let acts = BASIC_ACTS.iter().map(|it| ActOffer {
            name: it.name,
            phrase: it.phrase,
            has_target: it.has_target,
            object: it.object.map(|it| if it == Object::Prop { "prop" } else { "words" }),
        });
        Self {
            path: source.path.clone(),
            tick: present.world.now(),
            moments: present.story.moments().map(RehearsalMoment::of).collect(),
            cast,
            things: [SETTING]
                .into_iter()
                .chain(props)
                .map(|it| Subject::of(it, &situation))
                .collect(),
            deeds: deeds.collect(),
            acts: acts.collect(),
            emotions: present.world.program().emotions().map(|it| it.1.to_owned()).collect(),
        }
    }
}

fn player(present: &mut Present, who: CharacterId, situation: &Situation) -> Player {
    let intent = present.intent(who).map(|it| PlayerIntent {
        voice: it.voice,
        call: it.deed.map(|it| it.to_string()),
        goal: it.goal,
        emotion: it.emotion,
    });
    let (world, entity) = (&present.world, present.world.entity(who));
    Player {
        subject: Subject::of(world.name(who), situation),
        role: entity.map(|it| world.program().entities[it].name.clone()).unwrap_or_default(),
        can_be_directed: world
            .program()
            .goals
            .values()
            .any(|it| Some(it.entity) == entity && it.name == PERFORM),
        is_puppet: present.is_puppet(world.name(who)),
        feelings: world.feelings(who).into_iter().map(|it| (it.name, it.intensity)).collect(),
        reaction: present.reaction(who),
        intent,
    }
}

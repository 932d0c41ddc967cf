//! What characters do when nobody directs them.

use std::sync::Arc;

use enabl::{ActCall, CharacterId, EventKind, NoHost, World, compiler::Source};
use enabl_lab::{Edition, acting::Deed};

use crate::{
    LearnError,
    story::{Beat, Cite, Kind, Present, deed_of},
    words::to_do,
};

/// A mind that has anything to do starts on it within so many ticks.
const PATIENCE: usize = 2;

/// What a character would do next.
#[derive(Debug, Clone)]
pub struct Intent {
    /// Absent if that is no basic act.
    pub deed: Option<Deed>,
    /// What and why, in its own voice.
    pub voice: String,
    /// The goal that it is for.
    pub goal: Option<String>,
    /// Or else the emotion that it comes of.
    pub emotion: Option<String>,
    infinitive: String,
    /// The titles of the other instances of that goal which a draw could have picked.
    equals: Vec<String>,
}

/// A moment at which a character, left to itself, does otherwise than it was directed to.
#[derive(Debug, Clone, PartialEq)]
pub struct Departure {
    /// The direction.
    pub moment: Cite,
    /// What it does instead.
    pub instead: String,
}

impl Intent {
    /// Lets its mind act on a fork.
    pub(crate) fn of(world: &mut World, who: CharacterId) -> Option<Self> {
        let mut world = world.fork();
        world
            .remove_facts(who, world.fact_type("std.mind.Directed").ok()?, &[])
            .ok()
            .filter(|&it| it > 0)?;
        world.trace(true);
        let (call, emotion) = (0..PATIENCE).find_map(|_| first_act(&mut world, who))?;
        let (deed, intentions) = (deed_of(&world, who, &call), world.intentions(who));
        let is_busy = |it: &&enabl::Intention| {
            it.plan.iter().flat_map(|it| &it.steps).any(|it| it.is_under_way && !it.is_hoped_for)
        };
        let focus =
            intentions.iter().filter(|it| it.is_acted_on && emotion.is_none()).find(is_busy);
        let name =
            |it: &enabl::Intention| it.goal.title.split('(').next().unwrap_or_default().to_owned();
        let worth = |it: &enabl::Intention| it.plan.as_ref().map(|it| it.worth);
        let equals = intentions.iter().filter(|it| {
            focus.is_some_and(|focus| (name(it), worth(it)) == (name(focus), worth(focus)))
        });

        let infinitive =
            deed.as_ref().map_or_else(|| format!("do {}", world.describe_act(&call)), to_do);
        let voice = match (focus, &emotion) {
            (Some(it), _) => format!("I am about to {infinitive}, since my goal is {}.", name(it)),
            (_, Some(emotion)) => format!("I am about to {infinitive}, since I feel {emotion}."),
            _ => format!("I am about to {infinitive}."),
        };
        Some(Self {
            deed,
            voice,
            goal: focus.map(name),
            emotion,
            infinitive,
            equals: equals.map(|it| it.goal.title.clone()).collect(),
        })
    }

    /// Whether it is this, or would be after another draw.
    fn allows(&self, wanted: &Deed) -> bool {
        let Some(own) = self.deed.as_ref().filter(|it| it.act == wanted.act) else { return false };
        let is_named = |title: &str, name: &Option<String>| {
            title
                .split(['(', ',', ')'])
                .any(|it| Some(it.trim().trim_matches('"')) == name.as_deref())
        };
        let fits = |title: &String| {
            [(&own.target, &wanted.target), (&own.thing, &wanted.thing)]
                .iter()
                .all(|(own, wanted)| own == wanted || is_named(title, wanted))
        };
        own == wanted || self.equals.iter().any(fits)
    }
}

/// Plays a tick. If a tendency has begun before the act, the act comes of that one's emotion.
fn first_act(world: &mut World, who: CharacterId) -> Option<(ActCall, Option<String>)> {
    world.tick(&mut NoHost);
    let (program, mut emotion) = (Arc::clone(world.program()), None);
    let tendencies = &program.entities[world.entity(who)?].mind.as_ref()?.tendencies;
    for event in world.drain_events().filter(|it| it.who == who) {
        match event.kind {
            EventKind::Chose(behavior)
                if let Some(it) = tendencies.iter().find(|it| it.behavior == behavior) =>
            {
                emotion = emotion.or(program
                    .emotions()
                    .find(|own| own.0 == it.emotion)
                    .map(|it| it.1.to_owned()));
            }
            EventKind::ActStarted(call) => return Some((call, emotion)),
            _ => {}
        }
    }
    None
}

/// Plays a rehearsal as a test. At each of the author's decisions the character decides for itself,
/// and then the rehearsal goes on as it is written, so one departure does not hide the next.
pub fn audition(edition: &Arc<Edition>, rehearsal: Source) -> Result<Vec<Departure>, LearnError> {
    let departure = |beat: &Beat| {
        let intent = beat.intent.as_ref();
        let agrees = match &beat.kind {
            Kind::Act(_, deed, _) => intent.is_some_and(|it| it.allows(deed)),
            Kind::Cancel(deed, _) => intent.is_none_or(|it| !it.allows(deed)),
            _ => intent.is_none(),
        };
        let instead =
            format!("{} would {}", beat.who, intent.map_or("do nothing", |it| &it.infinitive));
        (!agrees).then(|| Departure { moment: beat.cite.clone(), instead })
    };
    let story = Present::play(edition, rehearsal, true)?.story;
    Ok(story.beats.iter().filter(|it| it.is_decision()).filter_map(departure).collect())
}

//! One moment of a scene.

use enabl::{
    CharacterId, Value, World,
    program::{Billing, Stance},
    stage::{Figure, Stage, floor::Point},
};
use serde::Serialize;
use ts_rs::TS;

use super::{
    Xy,
    bare::{DOWNSTAGE, Lineup},
    bearing::{Bearing, FigureArms, Surroundings},
    stage_of, xy,
};

const MOST_FIGURES: usize = 2000;
const MOST_PROPS: usize = 2000;
const MOST_OFFSTAGE: usize = 24;

/// Everybody and everything that can move, at one tick. Angles are degrees clockwise from east.
#[derive(Debug, Default, Clone, PartialEq, Serialize, TS)]
pub(crate) struct Picture {
    /// The scene's time.
    ms: u64,
    figures: Vec<PictureFigure>,
    /// How many more there are than one picture holds.
    omitted: usize,
    /// Those that nobody holds.
    props: Vec<PictureProp>,
    closed_doors: Vec<String>,
    offstage: Vec<OffstageVoice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(optional_fields)]
struct PictureFigure {
    name: String,
    /// Its place in the cast, which picks its colour.
    number: usize,
    role: FigureRole,
    at: Xy,
    radius: f32,
    facing: f32,
    gaze: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    posture: Option<FigurePosture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    holding: Option<String>,
    #[serde(flatten)]
    bearing: Bearing,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
enum FigureRole {
    Player,
    Named,
    Extra,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, TS)]
enum FigurePosture {
    Walking,
    Seated,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct PictureProp {
    name: String,
    at: Xy,
    facing: Option<f32>,
    is_fixed: bool,
    is_seat: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct OffstageVoice {
    name: String,
    #[serde(flatten)]
    bearing: Bearing,
}

impl Picture {
    pub(crate) fn of(world: &World) -> Self {
        Self::around(world, Point::ZERO)
    }

    /// Of a cast too large for one picture, this has those nearest to a place.
    pub(super) fn around(world: &World, middle: Point) -> Self {
        let picture = match stage_of(world) {
            Some(stage) => Self::of_stage(world, stage, middle),
            None => Self::of_lineup(world, middle),
        };
        let tick_ms = u64::from(world.settings().tick_ms.get());
        Self { ms: world.moment().tick.saturating_mul(tick_ms), ..picture }
    }

    fn of_stage(world: &World, stage: &Stage, middle: Point) -> Self {
        let (figures, omitted) = nearest(stage.figures(), MOST_FIGURES, |it| match it.billing {
            Billing::Player => 0.0,
            _ => it.at.distance(middle),
        });
        let loose = stage.props().iter().filter(|it| it.holder.is_none());
        let (props, _) = nearest(loose, MOST_PROPS, |it| it.at.distance(middle));
        let seats = stage.affordances().iter().filter(|it| &*it.kind == "sit");
        let mut seats: Vec<_> = seats.filter_map(|it| it.prop()).collect();
        seats.sort_unstable();
        let props = props.into_iter().map(|it| PictureProp {
            name: it.name.to_string(),
            at: xy(it.at),
            facing: it.facing,
            is_fixed: it.is_fixed,
            is_seat: seats.binary_search(&&*it.name).is_ok(),
        });
        let closed_doors = stage.floor().plan().doors.iter().filter(|it| it.is_closed);
        Self {
            ms: 0,
            figures: figures.iter().map(|it| PictureFigure::of(world, stage, it)).collect(),
            omitted,
            props: props.collect(),
            closed_doors: closed_doors.map(|it| it.name.clone()).collect(),
            offstage: offstage(world).take(MOST_OFFSTAGE).collect(),
        }
    }

    fn of_lineup(world: &World, middle: Point) -> Self {
        let cast: Vec<_> = world.characters().collect();
        let lineup = Lineup::of(cast.len());
        let locate = |target: &Value| match target {
            Value::Character(who) => Some(lineup.place(cast.binary_search(who).ok()?)),
            _ => None,
        };
        let places = cast.iter().enumerate().map(|(index, &who)| (who, lineup.place(index)));
        let (places, omitted) = nearest(places, MOST_FIGURES, |it| it.1.distance(middle));
        let figures = places.into_iter().map(|(who, at)| {
            let around = Surroundings { at, has_body: false, locate: &locate };
            let arguments = world.running_acts_of(who).flat_map(|it| it.arguments);
            let attention = arguments.filter_map(|it| around.angle_to(&it)).last();
            PictureFigure {
                name: world.name(who).to_owned(),
                number: who.index(),
                role: FigureRole::Named,
                at: xy(at),
                radius: Stance::RADIUS,
                facing: attention.unwrap_or(DOWNSTAGE),
                gaze: attention.unwrap_or(DOWNSTAGE),
                posture: None,
                holding: None,
                bearing: Bearing::of(world, who, &around),
            }
        });
        Self { figures: figures.collect(), omitted, ..Self::default() }
    }
}

impl PictureFigure {
    fn of(world: &World, stage: &Stage, figure: &Figure<'_>) -> Self {
        let locate = |target: &Value| locate(stage, target);
        let around = Surroundings { at: figure.at, has_body: true, locate: &locate };
        let mut bearing = Bearing::of(world, figure.who, &around);
        if let Some(taker) = figure.holding.and_then(|_| offered_to(world, figure.who)) {
            bearing.arms.get_or_insert(FigureArms::Reaching { toward: around.angle_to(&taker) });
        }
        let is_walking = !figure.route.is_empty();
        Self {
            name: world.name(figure.who).to_owned(),
            number: figure.who.index(),
            role: match figure.billing {
                Billing::Player => FigureRole::Player,
                Billing::Extra => FigureRole::Extra,
                Billing::Named | Billing::Offstage => FigureRole::Named,
            },
            at: xy(figure.at),
            radius: figure.radius,
            facing: figure.facing.round(),
            gaze: figure.gaze.degrees().round(),
            posture: (figure.is_seated.then_some(FigurePosture::Seated))
                .or(is_walking.then_some(FigurePosture::Walking)),
            holding: figure.holding.map(str::to_owned),
            bearing,
        }
    }
}

/// Those that are kept stay in their order. Also says how many are left out.
fn nearest<T>(
    all: impl Iterator<Item = T>,
    most: usize,
    distance: impl Fn(&T) -> f32,
) -> (Vec<T>, usize) {
    let mut all: Vec<_> = all.collect();
    let omitted = all.len().saturating_sub(most);
    if omitted > 0 {
        let mut distances: Vec<_> = all.iter().map(&distance).collect();
        let furthest = *distances.select_nth_unstable_by(most - 1, f32::total_cmp).1;
        all.retain(|it| distance(it) <= furthest);
        all.truncate(most);
    }
    (all, omitted)
}

fn locate(stage: &Stage, target: &Value) -> Option<Point> {
    match target {
        &Value::Character(who) => Some(stage.figure(who)?.at),
        Value::Text(name) => (stage.props().iter().find(|it| it.name == *name).map(|it| it.at))
            .or_else(|| stage.floor().plan().locate(name)),
        Value::Fact(_, fields) => {
            let [x, y] = [0, 1].map(|it| Some(fields.get(it)?.as_number()? as f32));
            Some(Point::new(x?, y?))
        }
        _ => None,
    }
}

/// The character that a prop is being held out to.
fn offered_to(world: &World, who: CharacterId) -> Option<Value> {
    let holding = world.facts(who, world.fact_type("Holding").ok()?).ok()?;
    let Value::Fact(_, fields) = holding.first()? else { return None };
    fields.iter().find(|it| matches!(it, Value::Character(_))).cloned()
}

fn offstage(world: &World) -> impl Iterator<Item = OffstageVoice> {
    let cast = world.scene().into_iter().flat_map(|it| &world.program().scenes[it].cast);
    cast.filter(|it| it.billing == Billing::Offstage).filter_map(|member| {
        let nowhere = Surroundings { at: Point::ZERO, has_body: false, locate: &|_| None };
        let bearing = Bearing::of(world, world.character(&member.name).ok()?, &nowhere);
        Some(OffstageVoice { name: member.name.clone(), bearing })
    })
}

//! The shared run's scene, with the overlays that are on.

use enabl::{
    World,
    program::Billing,
    stage::{
        Influence, Stage,
        floor::{Point, Polygon},
    },
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Picture, Scenery, Xy, point, stage_of, xy};
use crate::{source::version_of, stage::StageService, wire::Answer};

const MOST_SIGHTS: usize = 8;
const MOST_PATHS: usize = 500;
const MOST_AFFORDANCES: usize = 300;
const MOST_INFLUENCE_KINDS: usize = 4;
/// How many times one picture may measure the way from a source of influence to a place.
const INFLUENCE_BUDGET: usize = 4000;

#[derive(Deserialize, TS)]
pub(super) struct ViewScene {
    /// The version of the scenery that the page has already.
    known_scenery: Option<String>,
    overlays: Vec<OverlayKind>,
    /// Whose sight to show. Without one, it is that of the named cast.
    selected: Option<String>,
    /// What matters most, if the cast is too large for one picture.
    middle: Option<Xy>,
}

#[derive(PartialEq, Deserialize, TS)]
enum OverlayKind {
    Sight,
    Paths,
    Affordances,
    Influence,
}

#[derive(Serialize, TS)]
pub(super) struct SceneFrame {
    scenery_version: String,
    /// Null if the page has it.
    scenery: Option<Scenery>,
    picture: Picture,
    overlays: SceneOverlays,
}

#[derive(Default, Serialize, TS)]
struct SceneOverlays {
    sights: Vec<SightOverlay>,
    paths: Vec<PathOverlay>,
    affordances: Vec<AffordanceOverlay>,
    influences: Vec<InfluenceOverlay>,
}

#[derive(Serialize, TS)]
struct SightOverlay {
    who: String,
    degrees: f32,
    reach: f32,
}

#[derive(Serialize, TS)]
struct PathOverlay {
    who: String,
    corners: Vec<Xy>,
}

#[derive(Serialize, TS)]
struct AffordanceOverlay {
    kind: String,
    at: Xy,
    detection: f32,
    action: f32,
    claimant: Option<String>,
}

/// One kind of influence, measured in the middle of each cell of a grid.
#[derive(Serialize, TS)]
struct InfluenceOverlay {
    kind: String,
    bounds: [Xy; 2],
    columns: usize,
    /// Row by row.
    values: Vec<f32>,
    /// The greatest strength that a source began with.
    strength: f32,
}

pub(super) fn view_scene(stage: &mut StageService, call: ViewScene) -> Answer<SceneFrame> {
    let world = stage.live()?.world();
    let scenery = Scenery::of(world);
    let scenery_version = version_of(&serde_json::to_string(&scenery)?);
    Ok(SceneFrame {
        scenery: (call.known_scenery.as_ref() != Some(&scenery_version)).then_some(scenery),
        scenery_version,
        picture: Picture::around(world, call.middle.map_or(Point::ZERO, point)),
        overlays: stage_of(world).map(|it| overlays(world, it, &call)).unwrap_or_default(),
    })
}

fn overlays(world: &World, stage: &Stage, call: &ViewScene) -> SceneOverlays {
    let mut overlays = SceneOverlays::default();
    if call.overlays.contains(&OverlayKind::Sight) {
        overlays.sights = sights(world, stage, call.selected.as_deref());
    }
    if call.overlays.contains(&OverlayKind::Paths) {
        let walkers = stage.figures().filter(|it| !it.route.is_empty()).take(MOST_PATHS);
        overlays.paths.extend(walkers.map(|it| PathOverlay {
            who: world.name(it.who).to_owned(),
            corners: it.route.iter().copied().map(xy).collect(),
        }));
    }
    if call.overlays.contains(&OverlayKind::Affordances) {
        let shown = stage.affordances().iter().take(MOST_AFFORDANCES);
        overlays.affordances.extend(shown.map(|it| AffordanceOverlay {
            kind: it.kind.to_string(),
            at: xy(it.at),
            detection: it.detection,
            action: it.action,
            claimant: it.claimant.map(|who| world.name(who).to_owned()),
        }));
    }
    if call.overlays.contains(&OverlayKind::Influence) {
        overlays.influences = influences(stage);
    }
    overlays
}

fn sights(world: &World, stage: &Stage, selected: Option<&str>) -> Vec<SightOverlay> {
    let selected = selected.and_then(|name| stage.figure(world.character(name).ok()?));
    let named = stage.figures().filter(|it| selected.is_none() && it.billing != Billing::Extra);
    let seers = selected.into_iter().chain(named).take(MOST_SIGHTS);
    seers
        .map(|it| SightOverlay {
            who: world.name(it.who).to_owned(),
            degrees: it.senses.degrees,
            reach: it.senses.sight,
        })
        .collect()
}

fn influences(stage: &Stage) -> Vec<InfluenceOverlay> {
    let mut kinds: Vec<_> = stage.influences().iter().map(|it| &*it.kind).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let cells = (INFLUENCE_BUDGET / stage.influences().len().max(1)).clamp(100, 1600);
    let shown = kinds.into_iter().take(MOST_INFLUENCE_KINDS);
    shown.filter_map(|kind| InfluenceOverlay::of(stage, kind, cells)).collect()
}

impl InfluenceOverlay {
    fn of(stage: &Stage, kind: &str, cells: usize) -> Option<Self> {
        let sources = || stage.influences().iter().filter(|it| *it.kind == *kind);
        let (floor_low, floor_high) = stage.floor().plan().outline.bounds();
        let corner = |it: &Influence, sign: f32| {
            let at = it.at + Point::new(it.radius, it.radius) * sign;
            Point::new(at.x.clamp(floor_low.x, floor_high.x), at.y.clamp(floor_low.y, floor_high.y))
        };
        let corners = sources().flat_map(|it| [corner(it, -1.0), corner(it, 1.0)]);
        let (low, high) = Polygon(corners.collect()).bounds();
        let size = Some(high - low).filter(|it| it.x > 0.0 && it.y > 0.0)?;
        let columns = ((cells as f32 * size.x / size.y).sqrt() as usize).clamp(1, cells);
        let rows = cells / columns;
        let values = (0..rows * columns).map(|cell| {
            let across = ((cell % columns) as f32 + 0.5) / columns as f32;
            let down = ((cell / columns) as f32 + 0.5) / rows as f32;
            stage.influence(kind, low + Point::new(size.x * across, size.y * down))
        });
        Some(Self {
            kind: kind.to_owned(),
            bounds: [xy(low), xy(high)],
            columns,
            values: values.collect(),
            strength: sources().fold(0.0, |most, it| it.strength.abs().max(most)),
        })
    }
}

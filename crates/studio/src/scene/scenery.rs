//! What seldom changes in a scene.

use enabl::{
    World,
    stage::{
        Stage,
        floor::{Floor, Obstruction, Point, Polygon},
    },
};
use serde::Serialize;
use ts_rs::TS;

use super::{Xy, bare::Lineup, stage_of, xy};

/// The ground that a [`Picture`](super::Picture) is drawn on.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub(crate) struct Scenery {
    /// The corners of what a view should fit.
    bounds: [Xy; 2],
    /// Whether places mean anything. Otherwise the cast is only lined up to be seen.
    has_bodies: bool,
    floor: Option<FloorPlan>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct FloorPlan {
    outline: Vec<Xy>,
    /// What is left of the walls between the doors.
    walls: Vec<Vec<Xy>>,
    doors: Vec<FloorDoor>,
    obstacles: Vec<FloorObstacle>,
    regions: Vec<FloorRegion>,
    points: Vec<FloorPoint>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct FloorDoor {
    name: String,
    from: Xy,
    to: Xy,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct FloorObstacle {
    name: String,
    shape: Vec<Xy>,
    is_low: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct FloorRegion {
    name: String,
    shape: Vec<Xy>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct FloorPoint {
    name: String,
    at: Xy,
}

impl Scenery {
    pub(crate) fn of(world: &World) -> Self {
        let stage = stage_of(world);
        let set = world.scene().and_then(|it| world.program().scenes[it].set.as_ref());
        let floor = stage.map(Stage::floor).filter(|_| set.is_some());
        let (low, high) = match (stage, floor) {
            (_, Some(floor)) => floor.plan().outline.bounds(),
            (Some(stage), None) => ground_in_use(stage),
            (None, None) => Lineup::of(world.characters().count()).bounds(),
        };
        Self {
            bounds: [xy(low), xy(high)],
            has_bodies: stage.is_some(),
            floor: floor.map(FloorPlan::of),
        }
    }
}

/// It grows in wide steps, so that the view is not always on the move.
fn ground_in_use(stage: &Stage) -> (Point, Point) {
    const STEP: f32 = 4.0;
    let places = stage.figures().map(|it| it.at).chain(stage.props().iter().map(|it| it.at));
    let reach = places.fold(0.0_f32, |reach, at| reach.max(at.x.abs()).max(at.y.abs()));
    let reach = ((reach + 1.0) / STEP).ceil() * STEP;
    (Point::new(-reach, -reach), Point::new(reach, reach))
}

impl FloorPlan {
    fn of(floor: &Floor) -> Self {
        let plan = floor.plan();
        let corners = |shape: &Polygon| shape.0.iter().copied().map(xy).collect();
        let walls = floor.solids().iter().filter(|it| matches!(it.source, Obstruction::Wall(_)));
        Self {
            outline: corners(&plan.outline),
            walls: walls.map(|it| corners(&it.shape)).collect(),
            doors: (plan.doors.iter())
                .map(|it| FloorDoor { name: it.name.clone(), from: xy(it.from), to: xy(it.to) })
                .collect(),
            obstacles: (plan.obstacles.iter())
                .map(|it| FloorObstacle {
                    name: it.name.clone(),
                    shape: corners(&it.shape),
                    is_low: it.is_low,
                })
                .collect(),
            regions: (plan.regions.iter())
                .map(|it| FloorRegion { name: it.name.clone(), shape: corners(&it.shape) })
                .collect(),
            points: (plan.points.iter())
                .map(|it| FloorPoint { name: it.name.clone(), at: xy(it.at) })
                .collect(),
        }
    }
}

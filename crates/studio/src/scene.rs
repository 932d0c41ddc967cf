//! The scene as the page draws it, and the ways to play it and edit it by pointing.

mod bare;
mod bearing;
mod drafting;
mod picture;
mod plan;
mod scenery;
mod view;
mod walk;

use enabl::{
    World,
    stage::{Stage, floor::Point},
};

pub(crate) use self::{drafting::checked_name, picture::Picture, plan::scene_in, scenery::Scenery};
use crate::{stage::StageService, wire::Routes};

/// A place on the floor, in metres east and south.
type Xy = [f32; 2];

pub(crate) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(view::view_scene);
    routes.on(walk::walk);
    routes.later(plan::read_plan);
    routes.later(drafting::edit_plan);
}

/// To the millimetre, which keeps messages short.
fn xy(point: Point) -> Xy {
    [point.x, point.y].map(|it| (it * 1000.0).round() / 1000.0)
}

fn point([x, y]: Xy) -> Point {
    Point::new(x, y)
}

/// The stage, if the program plays on it.
fn stage_of(world: &World) -> Option<&Stage> {
    world.system::<Stage>().filter(|_| Stage::is_used_by(world.program()))
}

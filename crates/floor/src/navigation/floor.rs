//! A plan made ready for questions.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use super::{
    barriers::Barriers,
    clearance::Brush,
    mesh::{self, Mesh},
    slide::Limits,
};
use crate::{MAX_COORDINATE, Plan, Point, Solid};

/// The radius of the largest disc that can walk. A larger one is taken to be this large.
pub const MAX_RADIUS: f32 = 2.0;

const MIN_RADIUS: f32 = 0.01;

/// Radii are rounded up to a multiple of this, so that similar ones share a mesh.
const RADIUS_STEP: f32 = 0.05;
const MESH_COUNT: usize = (MAX_RADIUS / RADIUS_STEP + 0.5) as usize;

/// How far sound keeps from a solid. It does not pass a crack less than twice as wide.
const SOUND_CLEARANCE: f32 = 0.02;

/// A plan, indexed. It is cheap to make, because each mesh is built when it is first needed.
pub struct Floor {
    plan: Plan,
    solids: Vec<Solid>,
    /// The name and the bounds of each region.
    regions: Vec<(Arc<str>, (Point, Point))>,
    /// What stops feet.
    pub(super) all: Barriers,
    /// What stops sight and sound.
    pub(super) tall: Barriers,
    walking_meshes: Box<[OnceLock<Mesh>]>,
    sound_mesh: OnceLock<Mesh>,
}

impl Floor {
    /// Indexes a plan, however flawed.
    pub fn new(plan: Plan) -> Self {
        let solids = plan.solids();
        let tall = solids.iter().filter(|it| !it.is_low);
        Self {
            all: Barriers::new(&plan.outline, solids.iter().map(|it| &it.shape)),
            tall: Barriers::new(&plan.outline, tall.map(|it| &it.shape)),
            walking_meshes: (0..MESH_COUNT).map(|_| OnceLock::new()).collect(),
            sound_mesh: OnceLock::new(),
            regions: plan
                .regions
                .iter()
                .map(|it| (it.name[..].into(), it.shape.bounds()))
                .collect(),
            plan,
            solids,
        }
    }

    /// The plan that it was made from.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The plan's [solids](Plan::solids).
    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    /// Whether the straight line stays on the floor and out of every tall solid.
    #[inline]
    pub fn is_visible(&self, from: Point, to: Point) -> bool {
        self.tall.leave_clear(from, to)
    }

    /// [`is_visible`](Self::is_visible) from one point, which is quicker for many others.
    #[inline]
    pub fn sight_from(&self, from: Point) -> impl Fn(Point) -> bool {
        let is_open = !self.tall.cover(from);
        #[inline(always)]
        move |to| is_open && self.tall.leave_clear_onward(from, to)
    }

    /// The regions that a point is in: the position of each in the plan, and its name.
    pub fn regions_at(&self, at: Point) -> impl Iterator<Item = (usize, &Arc<str>)> {
        let holds = move |&(number, (_, (low, high))): &(usize, &(_, (Point, Point)))| {
            (low.x..=high.x).contains(&at.x)
                && (low.y..=high.y).contains(&at.y)
                && self.plan.regions[number].shape.contains(at)
        };
        self.regions.iter().enumerate().filter(holds).map(|(number, (name, _))| (number, name))
    }

    /// Whether a disc fits here.
    pub fn is_free(&self, at: Point, radius: f32) -> bool {
        self.all.admit(at, radius.max(0.0))
    }

    /// The nearest point where a disc fits, which is `at` itself if it fits there. Otherwise a nook
    /// with less than a few centimetres to spare may be passed over.
    pub fn nearest_free(&self, at: Point, radius: f32) -> Option<Point> {
        if self.is_free(at, radius) {
            return Some(at);
        }
        if !at.length().is_finite() || radius > MAX_RADIUS {
            return None;
        }
        let radius = walking_radius(radius);
        let everywhere = at.length() + 4.0 * MAX_COORDINATE;
        let on_mesh = self.mesh(radius).nearest(at, everywhere, |_| true)?.at;

        // The mesh keeps further from the solids than the disc has to.
        let mut limits = Limits::default();
        let closer = (0..4).fold(on_mesh, |from, _| {
            let reach = from.distance(at).min(radius);
            limits.reset(&self.all, from, radius, reach);
            from + limits.allow((at - from).direction().unwrap_or_default() * reach)
        });
        [closer, on_mesh].into_iter().find(|&it| self.is_free(it, radius))
    }

    /// How far sound travels between two points, round tall solids and over low ones, unless
    /// there is no way or it is longer than `limit`.
    pub fn spread(&self, from: Point, to: Point, limit: f32) -> Option<f32> {
        let within_limit = |distance: f32| (distance <= limit).then_some(distance);
        let straight = within_limit(from.distance(to))?;
        if self.is_visible(from, to) {
            return Some(straight);
        }
        if self.tall.cover(from) || self.tall.cover(to) {
            return None;
        }
        let build = || Mesh::new(&self.tall, &Brush::square(SOUND_CLEARANCE));
        let mesh = self.sound_mesh.get_or_init(build);
        let spot = |at: Point| mesh.nearest(at, 0.5, |it| !self.tall.cut(at, it));
        let (start, end) = (spot(from)?, spot(to)?);
        let between = mesh::length(start.at, &mesh.path(start, end)?);
        within_limit(from.distance(start.at) + between + end.at.distance(to))
    }

    pub(super) fn mesh(&self, radius: f32) -> &Mesh {
        // The allowance keeps 0.3, which is a hair over six steps, from being rounded up to seven.
        let index = ((radius / RADIUS_STEP - 1e-3) as usize).min(MESH_COUNT - 1);
        let build = || Mesh::new(&self.all, &Brush::round((index + 1) as f32 * RADIUS_STEP));
        self.walking_meshes[index].get_or_init(build)
    }
}

impl fmt::Debug for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Floor").field("plan", &self.plan).finish_non_exhaustive()
    }
}

/// The nearest radius that can walk.
pub(super) fn walking_radius(radius: f32) -> f32 {
    if radius >= MIN_RADIUS { radius.min(MAX_RADIUS) } else { MIN_RADIUS }
}

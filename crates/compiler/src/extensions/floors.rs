//! Floor plans: read from a scene, and checked.

mod places;
mod props;

use enabl_floor::{
    Door, Flaw, Landmark, MAX_COORDINATE, Obstacle, Obstruction, Plan, Point, Polygon, Region, Wall,
};
use enabl_program::Span;
use enabl_syntax::ast::{self, PartKind, SceneMember};

pub(super) use self::places::Entrance;
use crate::{compiler::Compiler, declare::Items, hir::Const, modules, ty::Ty};

/// Checking a shape compares each side with every other.
const MAX_CORNERS: usize = 2000;

/// A plan, with where each part of it is written.
#[derive(Default)]
struct Drawing {
    plan: Plan,
    outline: Option<Span>,
    walls: Vec<Span>,
    doors: Vec<Span>,
    obstacles: Vec<Span>,
    regions: Vec<Span>,
    points: Vec<Span>,
    /// Whether a part was left out for a mistake, so that nothing can be checked against the rest.
    is_spoilt: bool,
}

impl Drawing {
    /// What is in the way, in words that follow "is", and where it is written.
    fn describe(&self, obstruction: Obstruction) -> (&'static str, Span) {
        match obstruction {
            Obstruction::Outline => ("not inside the outline", self.outline.unwrap_or_default()),
            Obstruction::Wall(it) => ("inside a wall", self.walls[it]),
            Obstruction::Door(it) => ("inside a closed door", self.doors[it]),
            Obstruction::Obstacle(it) => ("inside an obstacle", self.obstacles[it]),
        }
    }
}

/// The names of a scene's props and places.
pub(crate) fn place_names(scene: &ast::Scene) -> impl Iterator<Item = ast::Name> {
    scene.members().flat_map(|member| match member {
        SceneMember::Floor(it) => it.parts().filter_map(|it| it.name()).collect(),
        SceneMember::Prop(it) => Vec::from_iter(it.name()),
        _ => Vec::new(),
    })
}

impl Compiler<'_> {
    /// Makes the name of each prop and place a constant of `Stage`, which the project sees.
    pub(crate) fn declare_stage_names(&mut self, items: &Items) {
        let has_stage = self.out.modules.values().any(|it| it.name == modules::STAGE);
        let Some(&stage) = self.classes.declared.get("Stage").filter(|_| has_stage) else { return };
        for name in items.scenes.iter().flat_map(|it| place_names(&it.node)) {
            let constant = (Const::Text(name.text().into()), Ty::STRING);
            self.classes.info[stage].constants.insert(name.text().to_owned(), constant);
        }
        self.stage = Some(stage);
        let of_project = self.files.values_mut().filter(|file| file.home.is_none());
        of_project.for_each(|file| file.constants.push(stage));
    }

    fn draw(&mut self, floor: &ast::Floor) -> Drawing {
        let mut drawing = Drawing::default();
        for part in floor.parts() {
            drawing.is_spoilt |= self.draw_part(&mut drawing, &part).is_none();
        }
        if drawing.outline.is_none() {
            drawing.is_spoilt = true;
            self.error("bad-floor", self.header(floor), "this floor has no outline")
                .help("give its corners, or two opposite ones: `outline (0, 0) (12, 8);`");
        }
        if !drawing.is_spoilt {
            self.check_parts_fit(&drawing);
        }
        drawing
    }

    fn draw_part(&mut self, drawing: &mut Drawing, part: &ast::FloorPart) -> Option<()> {
        let (span, plan) = (self.span(part), &mut drawing.plan);
        let name = part.name().map(|it| it.text().to_owned()).unwrap_or_default();
        let kind = part.kind()?;
        if kind == PartKind::Outline
            && let Some(first) = drawing.outline.replace(span)
        {
            self.duplicate("the outline", span, first);
        }
        let corners: Vec<_> =
            part.corners().map(|it| Some((self.point(&it)?, self.span(&it)))).collect();
        let corners: Vec<_> = corners.into_iter().collect::<Option<_>>()?;
        match (kind, corners.as_slice()) {
            (_, []) => return None,
            (PartKind::Point, &[(at, _)]) => {
                plan.points.push(Landmark { name, at });
                drawing.points.push(span);
            }
            (PartKind::Door, &[(from, _), (to, _)]) if from != to => {
                plan.doors.push(Door { name, from, to, is_closed: part.is_closed() });
                drawing.doors.push(span);
            }
            (PartKind::Wall, [_, _, ..]) if corners.windows(2).all(|it| it[0].0 != it[1].0) => {
                plan.walls.extend(corners.windows(2).map(|it| Wall { from: it[0].0, to: it[1].0 }));
                drawing.walls.resize(plan.walls.len(), span);
            }
            (PartKind::Point | PartKind::Door | PartKind::Wall, _) => {
                let message = match kind {
                    PartKind::Point => "a point has one pair of coordinates",
                    PartKind::Door => "a door runs between two different points",
                    _ => "a wall needs two or more points, each different from the one before",
                };
                self.error("bad-floor", span, message);
                return None;
            }
            (PartKind::Outline, _) => plan.outline = self.shape("outline", &corners, span)?,
            (PartKind::Obstacle, _) => {
                let shape = self.shape("obstacle", &corners, span)?;
                plan.obstacles.push(Obstacle { name, shape, is_low: part.is_low() });
                drawing.obstacles.push(span);
            }
            (PartKind::Region, _) => {
                plan.regions.push(Region { name, shape: self.shape("region", &corners, span)? });
                drawing.regions.push(span);
            }
        }
        Some(())
    }

    /// Two corners are those of a rectangle.
    fn shape(&mut self, what: &str, corners: &[(Point, Span)], span: Span) -> Option<Polygon> {
        if corners.len() > MAX_CORNERS {
            self.too_many("corners", MAX_CORNERS, span);
            return None;
        }
        let (shape, flaw) = match *corners {
            [(a, _), (b, _)] => {
                let shape = Polygon::rectangle(a, b);
                (shape.clone(), shape.flaw().map(|_| Flaw::Flat))
            }
            _ => {
                let shape = Polygon(corners.iter().map(|it| it.0).collect());
                (shape.clone(), shape.flaw())
            }
        };
        match flaw {
            None => return Some(shape),
            Some(Flaw::Flat) => self
                .error("bad-floor", span, format!("this {what} encloses no ground"))
                .help("give three or more corners, or two opposite corners of a rectangle"),
            Some(Flaw::Repeats(it)) => self
                .error("bad-floor", corners[it].1, format!("this {what} repeats a corner"))
                .help("write each corner once; the last is joined to the first"),
            Some(Flaw::Crosses(first, second)) => self
                .error("bad-floor", corners[second].1, format!("this {what} crosses itself"))
                .label("the side that starts here")
                .related(corners[first].1, "meets the side that starts here")
                .help("list the corners in the order in which one would walk round them"),
        };
        None
    }

    fn point(&mut self, node: &ast::Coordinates) -> Option<Point> {
        let [x, y] = [node.x(), node.y()].map(|it| self.length(it, "a coordinate"));
        let point = Point::new(x?, y?);
        if !point.is_in_range() {
            let message =
                format!("a coordinate lies between -{MAX_COORDINATE} and {MAX_COORDINATE}");
            self.error("out-of-range", self.span(node), message).help("the unit is the metre");
            return None;
        }
        Some(point)
    }

    fn length(&mut self, node: Option<ast::Expr>, what: &str) -> Option<f32> {
        let value = self.expr_as(node, Ty::Double);
        self.require_constant(&value, what)?;
        value.as_word().map(|it| f64::from_bits(it) as f32)
    }

    fn check_parts_fit(&mut self, drawing: &Drawing) {
        let plan = &drawing.plan;
        for (door, &span) in plan.doors.iter().zip(&drawing.doors) {
            if plan.walls.iter().all(|wall| wall.opening(door).is_none()) {
                self.error("bad-floor", span, format!("the door `{}` is in no wall", door.name))
                    .help("both of its ends must lie on one straight stretch of a `wall`");
            }
        }
        for (point, &span) in plan.points.iter().zip(&drawing.points) {
            if !plan.outline.contains(point.at) && plan.outline.distance_to_side(point.at) > 0.01 {
                let message = format!("the point `{}` is not inside the outline", point.name);
                self.error("bad-floor", span, message);
            }
        }
        let (low, high) = plan.outline.bounds();
        for (region, &span) in plan.regions.iter().zip(&drawing.regions) {
            let (from, to) = region.shape.bounds();
            if from.x >= high.x || from.y >= high.y || to.x <= low.x || to.y <= low.y {
                let message = format!("the region `{}` is not inside the outline", region.name);
                self.error("bad-floor", span, message);
            }
        }
    }
}

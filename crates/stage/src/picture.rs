//! Draws the floor with everyone's paths, as SVG.

use std::{collections::BTreeMap, fmt};

use enabl_floor::{Obstruction, Point};
use enabl_program::Billing;
use enabl_runtime::{CharacterId, World};

use crate::{Figure, Stage};

/// The longer side of the floor, and the margin round it, in pixels.
const SIZE: f32 = 1000.0;
const MARGIN: f32 = 36.0;

/// Colours that readers with any common colour blindness can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#56b4e9"];
const EXTRA: &str = "#a3a9b1";

const STYLE: &str = "text{font:13px sans-serif;text-anchor:middle;fill:#454b54;\
    paint-order:stroke;stroke:#fbf9f4;stroke-width:3px;stroke-linejoin:round}\
    polyline{fill:none;stroke-linejoin:round;stroke-linecap:round}\
    .floor{fill:#fbf9f4;stroke:#3d434b;stroke-width:3}.wall{fill:#3d434b}.tall{fill:#c9c4b8;stroke:#6f6a60}\
    .low{fill:#e9dfc8;stroke:#a8996f}.door{fill:#b0793d}.way{stroke:#b0793d;stroke-dasharray:3 4}\
    .region{fill:#0072b2;fill-opacity:.04;stroke:#9db8cc;stroke-dasharray:6 5}\
    .area{fill:#64839b;font-style:italic;text-anchor:start}.name{font-weight:bold}";

/// Follows the characters of a stage, tick by tick.
#[derive(Debug, Default, Clone)]
pub struct Picture {
    paths: BTreeMap<CharacterId, Vec<Point>>,
}

impl Picture {
    /// Adds where everybody is now to their paths.
    pub fn follow(&mut self, stage: &Stage) {
        for figure in stage.figures() {
            let path = self.paths.entry(figure.who).or_default();
            match *path.as_mut_slice() {
                [.., last] if last.distance(figure.at) < 0.05 => {}
                // A straight stretch needs only its ends.
                [.., before, ref mut last]
                    if last.distance(last.nearest_on(before, figure.at)) < 0.002 =>
                {
                    *last = figure.at
                }
                _ => path.push(figure.at),
            }
        }
    }

    /// The picture, with everybody as they stand now. A world without a stage has none.
    pub fn svg(&self, world: &World) -> Option<String> {
        let stage = world.system::<Stage>()?;
        let (low, high) = stage.floor().plan().outline.bounds();
        let scale = SIZE / (high.x - low.x).max(high.y - low.y).max(1.0);
        Some(Drawing { picture: self, world, stage, low, scale }.to_string())
    }
}

struct Drawing<'a> {
    picture: &'a Picture,
    world: &'a World,
    stage: &'a Stage,
    low: Point,
    /// Pixels to the metre.
    scale: f32,
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let corner = self.pixel(self.stage.floor().plan().outline.bounds().1);
        let (width, height) = ((corner.x + MARGIN).max(240.0), corner.y + MARGIN + 16.0);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" role="img" class="enabl-stage">"#
        )?;
        let scene = self.world.scene().map_or("stage", |it| &self.world.program().scenes[it].name);
        writeln!(f, "<title>{}</title>\n<style>{STYLE}</style>", Text(scene))?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        self.floor(f)?;
        self.people(f)?;
        self.names(f)?;
        self.ruler(f, height - 18.0)?;
        writeln!(f, "</svg>")
    }
}

impl Drawing<'_> {
    fn floor(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plan = self.stage.floor().plan();
        let mut shape = |class: &str, corners: &[Point]| {
            writeln!(f, r#"<polygon class="{class}" points="{}"/>"#, self.points(corners))
        };
        shape("floor", &plan.outline.0)?;
        plan.regions.iter().try_for_each(|it| shape("region", &it.shape.0))?;
        plan.doors.iter().try_for_each(|it| shape("way", &[it.from, it.to]))?;
        for solid in self.stage.floor().solids() {
            let class = match solid.source {
                Obstruction::Door(_) => "door",
                Obstruction::Obstacle(_) if solid.is_low => "low",
                Obstruction::Obstacle(_) => "tall",
                _ => "wall",
            };
            shape(class, &solid.shape.0)?;
        }
        for Point { x, y } in plan.points.iter().map(|it| self.pixel(it.at)) {
            writeln!(f, r##"<path d="M{x:.1} {y:.1}m-4 0h8m-4-4v8" stroke="#454b54"/>"##)?;
        }
        for Point { x, y } in self.loose_props().map(|it| self.pixel(it.at)) {
            writeln!(f, r##"<path d="M{x:.1} {y:.1}m0-6l6 6l-6 6l-6-6z" fill="#8a5a2b"/>"##)?;
        }
        Ok(())
    }

    /// The crowd goes underneath.
    fn people(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extras =
            self.stage.figures().filter(|it| it.billing == Billing::Extra).map(|it| (it, EXTRA));
        for (figure, colour) in extras.chain(self.principals()) {
            let (Point { x, y }, radius) =
                (self.pixel(figure.at), (figure.radius * self.scale).max(2.0));
            writeln!(
                f,
                r#"<g stroke="{colour}"><title>{}</title>"#,
                Text(self.world.name(figure.who))
            )?;
            if let Some(path @ [start, _, ..]) =
                self.picture.paths.get(&figure.who).map(Vec::as_slice)
            {
                let look =
                    if colour == EXTRA { r#"opacity=".45""# } else { r#"stroke-width="2.5""# };
                writeln!(f, r#"<polyline {look} points="{}"/>"#, self.points(path))?;
                let Point { x, y } = self.pixel(*start);
                writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="white" {look}/>"#)?;
            }
            let nose = figure.gaze * radius;
            writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#)?;
            writeln!(
                f,
                r#"<path d="M{x:.1} {y:.1}l{:.1} {:.1}" stroke="white" stroke-width="2"/></g>"#,
                nose.x, nose.y
            )?;
        }
        Ok(())
    }

    /// Each name goes above its thing, or below if another is there already.
    fn names(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plan = self.stage.floor().plan();
        for region in &plan.regions {
            let Point { x, y } = self.pixel(region.shape.bounds().0) + Point::new(8.0, 18.0);
            writeln!(
                f,
                r#"<text class="area" x="{x:.1}" y="{y:.1}">{}</text>"#,
                Text(&region.name)
            )?;
        }
        let mut taken: Vec<(Point, f32)> = Vec::new();
        let mut label = |at: Point, clearance: f32, name: &str, style: &str| {
            let half_width = 3.8 * name.chars().count() as f32;
            let choices = [-clearance, clearance + 10.0, -clearance - 15.0, clearance + 25.0];
            let choices = choices.map(|it| self.pixel(at) + Point::new(0.0, it));
            let is_clear = |at: &Point| {
                taken.iter().all(|(it, half)| {
                    (it.x - at.x).abs() > half + half_width || (it.y - at.y).abs() > 14.0
                })
            };
            let at = choices.into_iter().find(is_clear).unwrap_or(choices[0]);
            taken.push((at, half_width));
            writeln!(f, r#"<text x="{:.1}" y="{:.1}"{style}>{}</text>"#, at.x, at.y, Text(name))
        };
        for obstacle in plan.obstacles.iter().filter(|it| !it.name.is_empty()) {
            label(obstacle.shape.middle(), -4.0, &obstacle.name, "")?;
        }
        for (figure, colour) in self.principals() {
            let style = format!(r#" class="name" style="fill:{colour}""#);
            label(
                figure.at,
                figure.radius * self.scale + 6.0,
                self.world.name(figure.who),
                &style,
            )?;
        }
        plan.doors.iter().try_for_each(|it| label(it.middle(), 9.0, &it.name, ""))?;
        plan.points.iter().try_for_each(|it| label(it.at, 9.0, &it.name, ""))?;
        self.loose_props().try_for_each(|it| label(it.at, 10.0, &it.name, ""))
    }

    fn ruler(&self, f: &mut fmt::Formatter<'_>, y: f32) -> fmt::Result {
        let lengths = [500.0, 100.0, 50.0, 10.0, 5.0];
        let metres = lengths.into_iter().find(|it| it * self.scale <= 160.0).unwrap_or(1.0_f32);
        let length = metres * self.scale;
        writeln!(
            f,
            r##"<path d="M{MARGIN} {y:.1}m0-5v5h{length:.1}v-5" fill="none" stroke="#454b54"/>"##
        )?;
        writeln!(f, r#"<text x="{:.1}" y="{y:.1}">{metres} m</text>"#, MARGIN + length + 24.0)
    }

    fn principals(&self) -> impl Iterator<Item = (Figure<'_>, &'static str)> {
        self.stage
            .figures()
            .filter(|it| it.billing != Billing::Extra)
            .zip(COLOURS.into_iter().cycle())
    }

    fn loose_props(&self) -> impl Iterator<Item = &crate::Prop> {
        self.stage.props().iter().filter(|it| it.holder.is_none())
    }

    fn pixel(&self, at: Point) -> Point {
        (at - self.low) * self.scale + Point::new(MARGIN, MARGIN)
    }

    fn points(&self, points: &[Point]) -> String {
        let pairs =
            points.iter().map(|&it| self.pixel(it)).map(|it| format!("{:.1},{:.1}", it.x, it.y));
        pairs.collect::<Vec<_>>().join(" ")
    }
}

/// Somebody's text, which stays text.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            _ if letter.is_control() || letter == '\u{fffe}' || letter == '\u{ffff}' => {
                f.write_str("\u{fffd}")
            }
            _ => write!(f, "{letter}"),
        })
    }
}

//! Gives each character and prop of a scene its place on the floor.

use std::ops::Range;

use enabl_floor::{Obstruction, Point, Seating};
use enabl_program::{Scene, Set, Span, Stance};
use enabl_syntax::ast::{self, Preposition};

use super::Drawing;
use crate::{
    compiler::{Compiler, IndexMap},
    report::listing,
};

/// A `cast`, `player` or `crowd` line.
pub(in crate::extensions) struct Entrance {
    /// The positions of its characters in the cast.
    pub(in crate::extensions) members: Range<usize>,
    pub(in crate::extensions) span: Span,
    pub(in crate::extensions) placement: Option<ast::Placement>,
    pub(in crate::extensions) facing: Option<ast::Facing>,
}

pub(super) struct Layout<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) seating: Seating<'a>,
    /// Where the characters and props are that have been placed so far.
    pub(super) placed: IndexMap<String, Point>,
    /// The characters that hold a prop, and where that is said.
    pub(super) hands: IndexMap<String, Span>,
    /// The name and line of each disc in the seating.
    seated: Vec<(String, Span)>,
}

impl Compiler<'_> {
    pub(in crate::extensions) fn dress(
        &mut self,
        scene: &mut Scene,
        floor: Option<&ast::Floor>,
        entrances: &[Entrance],
        props: &[ast::Prop],
    ) {
        let Some(floor) = floor else { return self.refuse_places(entrances, props) };
        let drawing = self.draw(floor);
        if drawing.is_spoilt {
            return;
        }
        let mut layout = Layout {
            drawing: &drawing,
            seating: Seating::new(&drawing.plan, Stance::RADIUS),
            placed: IndexMap::default(),
            hands: IndexMap::default(),
            seated: Vec::new(),
        };
        // Those with a place of their own go first, and the others find room around them.
        let is_exact = |it: &&Entrance| {
            it.placement.as_ref().and_then(|it| it.preposition()) == Some(Preposition::At)
        };
        let (exact, loose): (Vec<_>, Vec<_>) = entrances.iter().partition(is_exact);
        let errors = self.diagnostics.len();
        for entrance in exact.into_iter().chain(loose) {
            self.place_characters(&mut layout, scene, entrance);
        }
        let mut props: Vec<_> = (props.iter())
            .filter_map(|node| Some((node, self.prop(&mut layout, scene, node)?)))
            .collect();
        if self.diagnostics.len() > errors {
            return;
        }
        for entrance in entrances {
            let target = entrance.facing.as_ref().and_then(|it| self.faced(&layout, it));
            let members = scene.cast[entrance.members.clone()].iter_mut();
            members.filter_map(|it| it.stance.as_mut()).for_each(|it| face(it, target));
        }
        for (node, prop) in &mut props {
            face(&mut prop.stance, node.facing().and_then(|it| self.faced(&layout, &it)));
        }
        let props = props.into_iter().map(|(_, prop)| prop).collect();
        scene.set = Some(Set { plan: drawing.plan, props });
    }

    fn refuse_places(&mut self, entrances: &[Entrance], props: &[ast::Prop]) {
        let placed = entrances.iter().filter(|it| it.placement.is_some() || it.facing.is_some());
        let spans = placed.map(|it| it.span).chain(props.iter().map(|it| self.header(it)));
        if let Some(span) = spans.min() {
            self.error("no-floor", span, "this needs a floor, and the scene has none")
                .help("add one, as in `floor { outline (0, 0) (12, 8); }`");
        }
    }

    fn place_characters(
        &mut self,
        layout: &mut Layout<'_>,
        scene: &mut Scene,
        entrance: &Entrance,
    ) -> Option<()> {
        let Some(placement) =
            entrance.placement.as_ref().filter(|it| it.preposition() != Some(Preposition::With))
        else {
            self.error("no-place", entrance.span, "on a floor, a character needs a place")
                .help("add `at (3, 4)`, `at` and a point's name, or `in` and a region's; one without a body is `offstage`");
            return None;
        };
        let (span, count) = (self.span(placement), entrance.members.len());
        if count > 1 && placement.preposition() == Some(Preposition::At) {
            self.error("no-place", span, "a crowd cannot stand at one point")
                .help("put it `in` a region");
            return None;
        }
        for (fitted, member) in scene.cast[entrance.members.clone()].iter_mut().enumerate() {
            let at = self.place(layout, placement, || match count {
                1 => format!("there is no room for `{}` in this region", member.name),
                _ => format!("only {fitted} of these {count} characters find room in this region"),
            })?;
            if let Some(obstruction) = layout.seating.obstruction(at, Stance::RADIUS) {
                self.obstructed(layout, &member.name, obstruction, span)
                    .help(format!("a body needs {} m on every side of its place", Stance::RADIUS));
            } else if let Some(neighbour) = layout.seating.neighbour(at) {
                let (other, there) = &layout.seated[neighbour];
                self.error("no-room", span, format!("`{}` stands inside `{other}`", member.name))
                    .related(*there, "who is placed here")
                    .help(format!("keep them {} m apart", 2.0 * Stance::RADIUS));
            }
            layout.seating.take(at);
            layout.seated.push((member.name.clone(), span));
            layout.placed.insert(member.name.clone(), at);
            member.stance = Some(Stance { at, facing: None });
        }
        Some(())
    }

    pub(super) fn obstructed(
        &mut self,
        layout: &Layout<'_>,
        name: &str,
        obstruction: Obstruction,
        span: Span,
    ) -> &mut crate::Diagnostic {
        let (what, part) = layout.drawing.describe(obstruction);
        self.error("no-room", span, format!("`{name}` is {what}"))
            .related(part, "which is drawn here")
    }

    /// The point that `at` names, or one with room in the region that `in` names.
    pub(super) fn place(
        &mut self,
        layout: &mut Layout<'_>,
        node: &ast::Placement,
        when_full: impl FnOnce() -> String,
    ) -> Option<Point> {
        let plan = &layout.drawing.plan;
        if node.preposition() == Some(Preposition::At) {
            let Some((name, span)) = self.name(node.name()) else {
                return self.point(&node.coordinates()?);
            };
            let others = plan
                .doors
                .iter()
                .map(|it| &it.name)
                .chain(plan.obstacles.iter().map(|it| &it.name));
            let known = plan.points.iter().map(|it| &it.name).chain(others);
            return plan.locate(&name).or_else(|| self.unknown_place("point", &name, span, known));
        }
        let Some((name, span)) = self.name(node.name()) else {
            self.error("no-place", self.span(node), "`in` takes the name of a region")
                .help("coordinates go after `at`");
            return None;
        };
        let Some(region) = plan.region(&name) else {
            return self.unknown_place(
                "region",
                &name,
                span,
                plan.regions.iter().map(|it| &it.name),
            );
        };
        let found = layout.seating.find(&region.shape);
        if found.is_none() {
            self.error("no-room", span, when_full())
                .help("allow each character a square metre of free floor");
        }
        found
    }

    fn faced(&mut self, layout: &Layout<'_>, node: &ast::Facing) -> Option<Point> {
        let Some((name, span)) = self.name(node.name()) else {
            return self.point(&node.coordinates()?);
        };
        let plan = &layout.drawing.plan;
        let found = layout.placed.get(&name).copied().or_else(|| plan.locate(&name));
        let known = plan.points.iter().map(|it| &it.name).chain(layout.placed.keys());
        found.or_else(|| self.unknown_place("character, prop or place", &name, span, known))
    }

    pub(super) fn unknown_place<'n>(
        &mut self,
        what: &str,
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'n String>,
    ) -> Option<Point> {
        let known: Vec<_> = known.filter(|it| !it.is_empty()).collect();
        let near = self.closest(name, &known);
        let error = self.error("unknown-place", span, format!("this scene has no {what} `{name}`"));
        if error.suggest(near).label.is_none() && !known.is_empty() {
            error.help(format!("it has {}", listing(known)));
        }
        None
    }
}

fn face(stance: &mut Stance, target: Option<Point>) {
    stance.facing = target.map(|it| (it - stance.at).degrees());
}

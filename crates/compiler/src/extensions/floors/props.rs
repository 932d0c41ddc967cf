//! Props, with their properties and affordances.

use enabl_floor::{Obstruction, Point};
use enabl_program::{ClassKind, Offer, Prop, PropValue, Scene, Stance};
use enabl_syntax::ast::{self, Preposition};

use super::places::Layout;
use crate::{compiler::Compiler, hir::Const, ty::Ty};

/// The radii of an affordance that gives none.
const DETECTION: f32 = 8.0;
const ACTION: f32 = 1.0;

impl Compiler<'_> {
    pub(super) fn prop(
        &mut self,
        layout: &mut Layout<'_>,
        scene: &Scene,
        node: &ast::Prop,
    ) -> Option<Prop> {
        let (name, span) = self.name(node.name())?;
        let properties = node.values().filter_map(|it| self.prop_value(&it)).collect();
        let names = node.values().filter_map(|it| self.name(it.name()));
        self.check_unique(
            names.map(|(name, span)| (format!("the property `{name}`"), span)).collect::<Vec<_>>(),
        );
        let offers = node.affordances().filter_map(|it| self.offer(&it)).collect();

        let Some(placement) = node.placement() else {
            self.error("no-place", span, "a prop needs a place")
                .help("add `at (3, 4)`, `in` and a region's name, or `with` and a character's");
            return None;
        };
        let (at, holder) = match (placement.preposition(), self.name(placement.name())) {
            (Some(Preposition::With), Some((holder, span))) => {
                if scene.cast.iter().all(|it| it.name != holder) {
                    self.unknown_place(
                        "character",
                        &holder,
                        span,
                        scene.cast.iter().map(|it| &it.name),
                    );
                } else if let Some(other) = layout.hands.insert(holder.clone(), span) {
                    self.error("no-room", span, format!("`{holder}` can hold only one prop"))
                        .related(other, "and holds this one");
                }
                (*layout.placed.get(&holder)?, Some(holder))
            }
            _ => (self.resting_place(layout, &name, &placement)?, None),
        };
        layout.placed.insert(name.clone(), at);
        Some(Prop { name, stance: Stance { at, facing: None }, holder, properties, offers })
    }

    /// A prop may lie on a low obstacle, but in nothing else.
    fn resting_place(
        &mut self,
        layout: &mut Layout<'_>,
        name: &str,
        node: &ast::Placement,
    ) -> Option<Point> {
        let at =
            self.place(layout, node, || format!("there is no room for `{name}` in this region"))?;
        let is_low = |it: &Obstruction| matches!(*it, Obstruction::Obstacle(it) if layout.drawing.plan.obstacles[it].is_low);
        if let Some(obstruction) = layout.seating.obstruction(at, 0.0).filter(|it| !is_low(it)) {
            self.obstructed(layout, name, obstruction, self.span(node))
                .help("a prop lies on the floor, or on a `low` obstacle");
        }
        Some(at)
    }

    fn prop_value(&mut self, node: &ast::PropValue) -> Option<(String, PropValue)> {
        let value = self.expr(node.value());
        let value = match (self.require_constant(&value, "a prop's property")?, value.ty) {
            (Const::Word(word), Ty::Boolean) => PropValue::Truth(word != 0),
            (Const::Word(word), Ty::Float | Ty::Double) => {
                PropValue::Number(f64::from_bits(word) as f32)
            }
            (Const::Word(word), Ty::Byte | Ty::Short | Ty::Int | Ty::Long) => {
                PropValue::Number(word as i64 as f32)
            }
            (Const::Text(text), _) => PropValue::Text(text.to_string()),
            (Const::Enum(class, ordinal), _) => match &self.out.classes[class].kind {
                ClassKind::Enum(names) => PropValue::Text(names[usize::from(ordinal)].clone()),
                _ => return None,
            },
            _ => {
                self.expected("a boolean, a number, a string or an enum's constant", &value);
                return None;
            }
        };
        Some((node.name()?.text().to_owned(), value))
    }

    fn offer(&mut self, node: &ast::Affords) -> Option<Offer> {
        let mut radius = |node: Option<ast::Expr>, default| match node {
            Some(_) => self.length(node, "a radius"),
            None => Some(default),
        };
        let (detection, action) =
            (radius(node.detection(), DETECTION)?, radius(node.action(), ACTION)?);
        Some(Offer { kind: node.name()?.text().to_owned(), detection, action })
    }
}

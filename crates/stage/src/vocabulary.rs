//! The types of `std.stage`, as one program numbers them.

use std::sync::Arc;

use enabl_floor::Point;
use enabl_program::ClassId;
use enabl_runtime::{Value, World};

macro_rules! vocabulary {
    ($($field:ident: $name:literal),* $(,)?) => {
        #[derive(Debug, Clone, Copy)]
        pub(crate) struct Vocabulary {
            $(pub(crate) $field: ClassId,)*
        }

        impl Vocabulary {
            pub(crate) fn of(world: &World) -> Option<Self> {
                Some(Self { $($field: world.fact_type($name).ok()?,)* })
            }
        }
    };
}

vocabulary! {
    spot: "Spot", inside: "Inside", holding: "Holding", seated: "Seated", setback: "Setback",
    seen: "Seen", seen_prop: "SeenProp", seen_act: "SeenAct", heard: "Heard",
    affordance: "Affordance", property: "Property", door: "Door", pose: "Pose", hosted: "Hosted",
}

impl Vocabulary {
    pub(crate) fn spot(&self, at: Point) -> Value {
        Value::Fact(self.spot, [at.x.into(), at.y.into()].into())
    }
}

/// The place in the first two fields of a `Spot` or a `Pose`, if a floor could have it.
pub(crate) fn point_of(value: &Value) -> Option<Point> {
    let Value::Fact(_, fields) = value else { return None };
    let [x, y] = [0, 1].map(|it| Some(fields.get(it)?.as_number()? as f32));
    Some(Point::new(x?, y?)).filter(|it| it.is_in_range())
}

pub(crate) fn or_null(value: Option<impl Into<Value>>) -> Value {
    value.map_or(Value::Null, Into::into)
}

/// Equal texts are mostly the very same, which `==` does not look for.
#[inline]
pub(crate) fn is_same(a: &Arc<str>, b: &Arc<str>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

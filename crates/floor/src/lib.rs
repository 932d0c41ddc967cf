//! Floor plans, and the geometry of seeing and walking in them.
//!
//! Lengths are in metres. `x` runs east and `y` south, as on a screen. Every result is the same on
//! every platform: only basic arithmetic and `libm` are used.

mod grid;
#[cfg(feature = "navigation")]
mod navigation;
mod plan;
mod point;
mod polygon;
mod seating;

#[cfg(feature = "navigation")]
pub use crate::navigation::{Crowd, Floor, MAX_RADIUS, NoWay, Route, Walker};
pub use crate::{
    grid::Grid,
    plan::{Door, Landmark, Obstacle, Obstruction, Plan, Region, Solid, Wall},
    point::Point,
    polygon::{Flaw, Polygon},
    seating::Seating,
};

/// No coordinate is further from zero than this, so that a millimetre can still be told apart.
pub const MAX_COORDINATE: f32 = 2000.0;

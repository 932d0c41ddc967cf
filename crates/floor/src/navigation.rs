//! Seeing, hearing and walking on a plan.
//!
//! What is near is worked out exactly, from the sides of the solids. The mesh only finds the way
//! round them, so a floor on which every walk is straight never builds one.

mod bands;
mod barriers;
mod clearance;
mod crowd;
mod floor;
mod mesh;
mod route;
mod sides;
mod slide;
mod way;

pub use self::{
    crowd::{Crowd, Walker},
    floor::{Floor, MAX_RADIUS},
    route::Route,
    way::NoWay,
};

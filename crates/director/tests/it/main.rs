//! Directions on the inn and on small programs, and what is measured of them.

mod hosting;
mod measures;
mod mistakes;
mod promises;
mod support;
mod viewings;

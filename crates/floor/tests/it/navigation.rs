//! Seeing, hearing and walking.

mod crowds;
mod doorways;
mod properties;
mod routes;
mod senses;
mod support;

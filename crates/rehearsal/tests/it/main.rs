//! What characters learn, judged by what their minds then do.

mod doubts;
mod examples;
mod lessons;
mod reasons;
mod support;

//! Tests of takes, through the API that the command and the studio use.

mod alerts;
mod debug;
mod diff;
mod expectations;
mod games;
mod hosted;
mod keyframes;
mod live;
mod mistakes;
mod modules;
mod properties;
mod replay;
mod scripts;
mod stored;
mod support;
mod timeline;
mod why;
mod why_extensions;

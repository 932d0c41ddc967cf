//! Tests of searches, through the API that the command and the studio use.

mod against;
mod findings;
mod hangs;
mod measures;
mod search;
mod support;

//! The benchmarks give the right answers, with no more work than they need. Time is not tested.

mod answers;
mod work;

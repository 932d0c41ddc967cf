//! The benchmarks give the right answers, with no more work than they need. Time is not tested.

mod allocations;
mod answers;
mod work;

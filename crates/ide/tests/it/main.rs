//! The tests of the queries, all through the public interface.

mod allow;
mod lints;

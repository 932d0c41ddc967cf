//! The tests of the queries, all through the public interface.
//! `$0` in a text marks the cursor.

mod allow;
mod completion;
mod complexity;
mod cuts;
mod decisions;
mod fixes;
mod graph;
mod lints;
mod navigation;
mod rename;
mod scripts;
mod support;

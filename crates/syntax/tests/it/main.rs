//! The parser's tests, all through its public interface.

mod ast;
mod depth;
mod errors;
mod keywords;
mod literals;
mod robustness;
mod support;
mod trees;

//! What tools ask about ABL source. The answers are plain data, and nothing here touches a file.

mod lines;
mod tags;

pub use crate::{
    lines::{LineInfo, lines},
    tags::{Edit, tag_lines},
};

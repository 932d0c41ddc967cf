//! The source map: enough to name a file and line without the text.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{FileId, ModuleId};

/// A range of bytes in a source file.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// The byte after the last.
    pub end: u32,
}

/// A source file's name and line breaks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SourceFile {
    /// The path as the author gave it.
    pub path: String,
    /// What its `module` or `package` line names.
    pub module: Option<ModuleId>,
    line_starts: Vec<u32>,
}

impl SourceFile {
    /// Finds the lines of `text`, which may end in LF, CRLF or CR.
    pub fn new(path: String, text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let later_lines = (0..bytes.len()).filter(ends_line).map(|at| at as u32 + 1);
        Self { path, module: None, line_starts: std::iter::once(0).chain(later_lines).collect() }
    }

    /// The line of a byte, counted from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The first byte of a line, if there is such a line.
    pub fn line_start(&self, line: u32) -> Option<u32> {
        self.line_starts.get(line.checked_sub(1)? as usize).copied()
    }
}

/// A place to show to an author, as `file:line`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file's path.
    pub file: &'a str,
    /// The line, counted from 1.
    pub line: u32,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

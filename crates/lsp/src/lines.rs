//! Byte offsets, and the protocol's lines and UTF-16 columns.

use enabl::program::SourceFile;
use gen_lsp_types::{Position, Range};

pub(crate) struct Lines<'t> {
    text: &'t str,
    starts: SourceFile,
}

impl<'t> Lines<'t> {
    pub(crate) fn of(text: &'t str) -> Self {
        Self { text, starts: SourceFile::new(String::new(), text) }
    }

    /// A position past the end of its line or of the text is at that end.
    pub(crate) fn offset(&self, Position { line, character }: Position) -> u32 {
        let start = line.checked_add(1).and_then(|it| self.starts.line_start(it));
        let Some(start) = start else { return self.text.len() as u32 };
        let mut units = 0;
        let is_before = |it: &char| {
            units += it.len_utf16() as u32;
            units <= character && !matches!(it, '\n' | '\r')
        };
        let passed = self.text[start as usize..].chars().take_while(is_before);
        start + passed.map(|it| it.len_utf8() as u32).sum::<u32>()
    }

    pub(crate) fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let line = self.starts.line(offset as u32);
        let start = self.starts.line_start(line).unwrap_or(0) as usize;
        Position { line: line - 1, character: width(&self.text[start..offset]) }
    }

    pub(crate) fn range(&self, start: u32, end: u32) -> Range {
        Range { start: self.position(start), end: self.position(end) }
    }
}

/// In UTF-16 units.
pub(crate) fn width(text: &str) -> u32 {
    if text.is_ascii() { text.len() as u32 } else { text.encode_utf16().count() as u32 }
}

//! Fits a document to lines, in time proportional to its length.

use unicode_width::UnicodeWidthStr;

use super::document::{Break, Document, Fit, Group, Piece, When};

const INDENT: usize = 4;

/// Deeper nesting is not indented further, or a small file could become a huge one.
const DEEPEST_LEVEL: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Flat,
    /// The group's own breaks are not taken, but those inside it may be.
    Hugged,
    Broken,
}

/// What is known of the pieces from one position on.
#[derive(Clone, Copy)]
struct Ahead {
    /// Their width on one line.
    width: usize,
    next_break: usize,
    next_forced_break: usize,
}

struct Printer {
    ahead: Vec<Ahead>,
    width: usize,
    out: String,
    column: usize,
    /// The level of the line being written.
    line_level: usize,
}

pub(super) fn print(document: &Document<'_>, width: usize) -> String {
    let ahead = measure(&document.pieces);
    let mut printer = Printer { ahead, width, out: String::new(), column: 0, line_level: 0 };
    let (mut mode, mut level, mut outer) = (Mode::Broken, 0_usize, Vec::new());
    for (position, piece) in document.pieces.iter().enumerate() {
        match piece {
            Piece::Text(text) | Piece::Remark(text) => printer.text(text),
            Piece::Lines(comment) => printer.comment(comment),
            Piece::Break(it) if printer.takes(it, mode) => {
                printer.new_line(level.saturating_add_signed(it.shift), it.is_blank);
            }
            Piece::Break(it) => printer.text(if it.is_spaced { " " } else { "" }),
            Piece::Open(group) => {
                outer.push((mode, level));
                if mode != Mode::Flat {
                    mode = printer.choose(position, group, level);
                }
                level += usize::from(mode == Mode::Broken && group.indents);
            }
            Piece::Close => (mode, level) = outer.pop().unwrap_or((mode, level)),
        }
    }
    printer.out
}

fn measure(pieces: &[Piece<'_>]) -> Vec<Ahead> {
    let end = pieces.len();
    let mut ahead = vec![Ahead { width: 0, next_break: end, next_forced_break: end }; end + 1];
    for (position, piece) in pieces.iter().enumerate().rev() {
        let mut here = ahead[position + 1];
        match piece {
            Piece::Text(text) => here.width += text.width(),
            Piece::Lines(_)
            | Piece::Break(Break {
                when: When::Always | When::UnlessAfterBrace { is_wanted: true },
                ..
            }) => {
                (here.next_break, here.next_forced_break) = (position, position);
            }
            Piece::Break(it) => {
                here.width += usize::from(it.is_spaced);
                here.next_break = position;
            }
            Piece::Remark(_) | Piece::Open(_) | Piece::Close => {}
        }
        ahead[position] = here;
    }
    ahead
}

fn indentation(level: usize) -> usize {
    level.min(DEEPEST_LEVEL) * INDENT
}

impl Printer {
    fn choose(&self, start: usize, group: &Group, level: usize) -> Mode {
        let forced = self.ahead[start].next_forced_break;
        let width_to = |end: usize| {
            self.ahead[start].width - self.ahead[self.ahead[end].next_break.min(forced)].width
        };
        let fits_from = |column| forced > group.end && column + width_to(group.end) <= self.width;
        // At the start of a line, the group's opening space is not written.
        let opening_space = (self.ahead[start].width - self.ahead[start + 2].width).min(1);
        let next_line = indentation(level + usize::from(group.indents));
        match group.fit {
            _ if fits_from(self.column) => Mode::Flat,
            Fit::MoveOrHug if fits_from(next_line.saturating_sub(opening_space)) => Mode::Broken,
            Fit::MoveOrHug | Fit::Hug if self.column + width_to(group.head) <= self.width => {
                Mode::Hugged
            }
            _ => Mode::Broken,
        }
    }

    fn takes(&self, place: &Break, mode: Mode) -> bool {
        let is_after_brace =
            || self.column == indentation(self.line_level) + 1 && self.out.ends_with('}');
        match place.when {
            When::Always => true,
            When::WithGroup => mode == Mode::Broken,
            When::UnlessAfterBrace { .. } => mode == Mode::Broken && !is_after_brace(),
        }
    }

    fn text(&mut self, text: &str) {
        self.out += text;
        self.column += text.width();
    }

    fn new_line(&mut self, level: usize, is_blank: bool) {
        if !self.out.is_empty() {
            self.out += if is_blank { "\n\n" } else { "\n" };
        }
        (self.line_level, self.column) = (level, indentation(level));
        self.out.extend(std::iter::repeat_n(' ', self.column));
    }

    /// A column of stars moves with the comment. Other text may be a drawing, and stays.
    fn comment(&mut self, comment: &str) {
        let mut lines = comment.lines().flat_map(|it| it.split('\r')).map(str::trim_end);
        self.text(lines.next().unwrap_or_default());
        let is_starred = lines.clone().all(|it| it.trim_start().starts_with('*'));
        for line in lines {
            if is_starred {
                self.new_line(self.line_level, false);
                self.text(" ");
                self.text(line.trim_start());
            } else {
                self.out.push('\n');
                self.column = 0;
                self.text(line);
            }
        }
    }
}

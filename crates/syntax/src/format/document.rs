//! Texts and possible breaks in nested groups, after Oppen and Wadler. It is a flat list, so that
//! printing and dropping it take no stack.

pub(super) enum Piece<'t> {
    Text(&'t str),
    /// A comment that ends its line. It has no width, as moving code cannot make room for it.
    Remark(&'t str),
    /// A block comment of several lines.
    Lines(&'t str),
    Break(Break),
    Open(Group),
    Close,
}

/// A place where a line can end.
#[derive(Clone, Copy)]
pub(super) struct Break {
    pub(super) when: When,
    /// Whether a space stands here if the line goes on.
    pub(super) is_spaced: bool,
    /// Whether a blank line follows if it ends.
    pub(super) is_blank: bool,
    /// The next line's level of indentation, counted from the group's.
    pub(super) shift: isize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum When {
    /// If its group is broken.
    WithGroup,
    /// Likewise, or if the author broke here; but not if the line so far is a lone `}`.
    UnlessAfterBrace {
        is_wanted: bool,
    },
    Always,
}

/// A stretch that is printed on one line if it fits.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub(super) fit: Fit,
    /// Whether its lines are indented once it is broken.
    pub(super) indents: bool,
    /// The end of the part that must fit on the line for the group to hug.
    pub(super) head: usize,
    /// The position of its `Close`.
    pub(super) end: usize,
}

/// What a group does if it does not fit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// It takes all its own breaks.
    Break,
    /// If its head fits, it leaves the breaking to the groups inside it.
    Hug,
    /// It moves to the next line if it fits there whole, and otherwise hugs.
    MoveOrHug,
}

#[derive(Default)]
pub(super) struct Document<'t> {
    pub(super) pieces: Vec<Piece<'t>>,
    open_groups: Vec<usize>,
}

impl<'t> Document<'t> {
    pub(super) fn push(&mut self, piece: Piece<'t>) {
        if matches!(piece, Piece::Break(Break { when: When::Always, .. }))
            && let Some(group) = self.innermost()
        {
            group.fit = Fit::Break;
        }
        self.pieces.push(piece);
    }

    pub(super) fn position(&self) -> usize {
        self.pieces.len()
    }

    pub(super) fn open(&mut self, fit: Fit, indents: bool) {
        let head = self.position();
        self.open_groups.push(head);
        self.pieces.push(Piece::Open(Group { fit, indents, head, end: head }));
    }

    /// Says that the open group's head goes on to the first break from `position`.
    pub(super) fn set_head(&mut self, position: usize) {
        if let Some(group) = self.innermost() {
            group.head = group.head.max(position);
        }
    }

    pub(super) fn close(&mut self) {
        let end = self.position();
        if let Some(group) = self.innermost() {
            group.end = end;
        }
        self.open_groups.pop();
        self.pieces.push(Piece::Close);
    }

    fn innermost(&mut self) -> Option<&mut Group> {
        match &mut self.pieces[*self.open_groups.last()?] {
            Piece::Open(group) => Some(group),
            _ => None,
        }
    }
}

//! Entities that are split over several files, which the original's users joined by concatenation.

use enabl_program::{FileId, Id};
use enabl_syntax::{Parse, Piece, ast};

use crate::{
    compiler::{Compiler, IndexMap},
    declare::Items,
};

/// The head of each file that is part of a split entity, in the order in which they are joined.
pub(crate) type Heads = IndexMap<FileId, FileId>;

/// A head takes the files up to the next tail. Where the only tail comes first, as it may in a
/// folder's order, it takes all that hold nothing but members.
pub(crate) fn heads(parses: &[&Parse]) -> Heads {
    let ends: Vec<_> =
        parses.iter().enumerate().filter_map(|(at, it)| Some((at, it.piece()?))).collect();
    let has_only_members =
        |&at: &usize| parses[at].tree().items().all(|it| matches!(it, ast::Item::Member(_)));
    let mut heads = Heads::default();
    for pair in ends.windows(2) {
        let (head, between, tail) = match *pair {
            [(head, Piece::Head), (tail, Piece::Tail)] => (head, head..tail, tail),
            [(tail, Piece::Tail), (head, Piece::Head)] if ends.len() == 2 => {
                (head, 0..parses.len(), tail)
            }
            _ => continue,
        };
        let between = between.filter(|&it| it != tail).filter(has_only_members);
        let files = [head].into_iter().chain(between).chain([tail]);
        heads.extend(files.map(|it| (FileId::new(it), FileId::new(head))));
    }
    heads
}

impl Compiler<'_> {
    /// Moves the members of each piece into the entity that its head has opened.
    pub(crate) fn join_pieces(&mut self, items: &mut Items) {
        for (&file, &head) in items.heads.iter().filter(|it| it.0 != it.1) {
            let Some(entity) = items.entities.iter_mut().rfind(|it| it.file == head) else {
                continue;
            };
            entity.members.extend(items.shared.extract_if(.., |it| it.file == file));
            self.out.files[file].module = self.out.files[head].module;
            self.files[file].java_character = self.files[head].java_character;
        }
    }

    /// Lets each piece see the `constants` of its head.
    pub(crate) fn share_constants(&mut self, heads: &Heads) {
        for (&file, &head) in heads {
            self.files[file].constants = self.files[head].constants.clone();
            self.files[file].unknown_constants = self.files[head].unknown_constants;
        }
    }
}

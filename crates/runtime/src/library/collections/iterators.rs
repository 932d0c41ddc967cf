//! Iterators over lists and sets.

use enabl_program::{Builtin, Native};

use super::{misrouted, no_element};
use crate::{
    fault::{Fault, Run},
    machine::Machine,
    store::{Body, Cursor, Ref},
};

impl Machine<'_> {
    /// An iterator over a list or set, or over a map's keys.
    fn iterate(&mut self, collection: Ref) -> Run<Ref> {
        let size = self.size(self.walked(collection).1)? as u32;
        let cursor = Cursor { collection, next: 0, size, can_remove: false };
        Ok(self.allocate(Builtin::Iterator.id(), Body::Cursor(cursor)).into())
    }

    /// An iterator over a copy of a map's values or entries, whose `remove()` reaches the map.
    pub(super) fn iterate_copy(&mut self, copy: Ref, map: Ref) -> Run<Ref> {
        let pair = self.allocate(Builtin::MapEntry.id(), Body::Entry(copy, map));
        self.iterate(pair.into())
    }

    /// Where a cursor's items come from, and the collection that they stand for.
    fn walked(&self, collection: Ref) -> (Ref, Ref) {
        match self.view().body(collection) {
            Some(&Body::Entry(copy, map)) => (copy, map),
            _ => (collection, collection),
        }
    }

    pub(in crate::library) fn iterator_native(
        &mut self,
        native: Native,
        this: Ref,
        item: Ref,
    ) -> Run<u64> {
        if native == Native::Iterate {
            return self.iterate(this).map(|iterator| iterator.0);
        }
        let Some(&Body::Cursor(cursor)) = self.contents(this) else {
            return Err(self.unusable(this, "use this iterator"));
        };
        let (items, original) = self.walked(cursor.collection);
        let size = self.size(original)? as u32;
        match native {
            Native::HasNext => return Ok((cursor.next != size).into()),
            Native::NextIndex => return Ok(cursor.next.into()),
            _ => {}
        }
        if size != cursor.size {
            return Err(Fault::raise(
                Builtin::ConcurrentModification,
                "the collection changed during a loop over it",
            ));
        }
        let (result, moved) = match native {
            Native::Next => {
                let item = self.item(items, cursor.next as usize).ok_or_else(no_element)?;
                (item, Cursor { next: cursor.next + 1, can_remove: true, ..cursor })
            }
            Native::RemoveCurrent | Native::SetCurrent if !cursor.can_remove => {
                return Err(Fault::raise(Builtin::IllegalState, "this must follow `next()`"));
            }
            Native::SetCurrent => {
                let position = u64::from(cursor.next).wrapping_sub(1);
                return self.list_native(Native::Set, original, position, item);
            }
            Native::RemoveCurrent => {
                self.remove_at(items, cursor.next as usize - 1)?;
                if original != items {
                    self.remove_at(original, cursor.next as usize - 1)?;
                }
                (
                    Ref::NULL,
                    Cursor { next: cursor.next - 1, size: size - 1, can_remove: false, ..cursor },
                )
            }
            _ => misrouted(native),
        };
        if let Some(body) = self.contents_mut(this) {
            *body = Body::Cursor(moved);
        }
        Ok(result.0)
    }
}

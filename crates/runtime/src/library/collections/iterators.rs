//! Iterators over lists and sets.

use enabl_program::{Builtin, Native};

use super::{misrouted, no_element};
use crate::{
    fault::{Fault, Run},
    machine::Machine,
    store::{Body, Cursor, Ref},
};

impl Machine<'_> {
    pub(in crate::library) fn iterator_native(&mut self, native: Native, this: Ref) -> Run<u64> {
        if native == Native::Iterate {
            let cursor = Cursor {
                collection: this,
                next: 0,
                size: self.size(this)? as u32,
                can_remove: false,
            };
            return Ok(Ref::from(self.allocate(Builtin::Iterator.id(), Body::Cursor(cursor))).0);
        }
        let Some(&Body::Cursor(cursor)) = self.contents(this) else {
            return Err(self.unusable(this, "use this iterator"));
        };
        let size = self.size(cursor.collection)? as u32;
        if native == Native::HasNext {
            return Ok((cursor.next != size).into());
        }
        if size != cursor.size {
            return Err(Fault::raise(
                Builtin::ConcurrentModification,
                "the collection changed during a loop over it",
            ));
        }
        let (result, moved) = match native {
            Native::Next => {
                let item =
                    self.item(cursor.collection, cursor.next as usize).ok_or_else(no_element)?;
                (item, Cursor { next: cursor.next + 1, can_remove: true, ..cursor })
            }
            Native::RemoveCurrent if !cursor.can_remove => {
                return Err(Fault::raise(Builtin::IllegalState, "`remove()` must follow `next()`"));
            }
            Native::RemoveCurrent => {
                self.remove_at(cursor.collection, cursor.next as usize - 1)?;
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

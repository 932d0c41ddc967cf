//! The methods that only lists have. One type serves as `ArrayList`, `LinkedList` and `Stack`.

use enabl_program::{Builtin, Native};

use super::{misrouted, no_element, span};
use crate::{
    fault::{Fault, Run, within},
    machine::Machine,
    store::{Body, Ref, refs},
};

impl Machine<'_> {
    pub(in crate::library) fn list_native(
        &mut self,
        native: Native,
        this: Ref,
        first: u64,
        second: Ref,
    ) -> Run<u64> {
        let (size, is_stack) = match self.contents(this) {
            Some(Body::List(list)) => (list.items.len(), list.is_stack),
            _ => return Err(self.unusable(this, "use this list")),
        };
        let index = |size| within(Builtin::IndexOutOfBounds, first, size);
        let gap = || {
            let message = || format!("Index: {}, Size: {size}", first as i64);
            index(size + 1).map_err(|_| Fault::raise(Builtin::IndexOutOfBounds, message()))
        };
        let (front, back) = ((size > 0).then_some(0), size.checked_sub(1));
        let top = if is_stack { back } else { front };
        let at = |machine: &Self, position: Option<usize>| {
            position.and_then(|it| machine.item(this, it))
        };
        let result = match native {
            Native::Get => at(self, Some(index(size)?)).into(),
            Native::GetFirst => at(self, front).ok_or_else(no_element)?,
            Native::GetLast => at(self, back).ok_or_else(no_element)?,
            Native::Peek if is_stack => at(self, back).ok_or_else(no_element)?,
            Native::Peek | Native::PeekFirst => at(self, front).into(),
            Native::PeekLast => at(self, back).into(),
            Native::Set => {
                let position = index(size)?;
                let old = Ref::from(at(self, Some(position)));
                if old != second
                    && let Some(Body::List(list)) = self.contents_mut(this)
                {
                    list.items[position] = second;
                }
                old
            }
            Native::AddAt => self.insert(this, gap()?, second).map(|()| Ref::NULL)?,
            Native::AddAllAt => {
                let (position, added, mut items) = (gap()?, self.items(second)?, self.items(this)?);
                self.grown(size + added.len(), added.len())?;
                items.insert_from_slice(position, &added);
                return self.replace_items(this, &items).map(u64::from);
            }
            Native::SubList => {
                let range = span(Builtin::IndexOutOfBounds, first, second.0, size)?;
                let items = refs(&mut range.filter_map(|it| self.item(this, it)));
                self.new_list(&items)?
            }
            Native::Swap => {
                let other = self.list_native(Native::Get, this, second.0, Ref::NULL)?;
                let old = self.list_native(Native::Set, this, first, Ref(other))?;
                return self.list_native(Native::Set, this, second.0, Ref(old));
            }
            Native::AddFirst | Native::Push => {
                let position = if native == Native::Push && is_stack { size } else { 0 };
                self.insert(this, position, Ref(first)).map(|()| Ref(first))?
            }
            Native::RemoveAt => self.remove_at(this, index(size)?)?,
            Native::RemoveFirst => self.remove_at(this, front.ok_or_else(no_element)?)?,
            Native::RemoveLast => self.remove_at(this, back.ok_or_else(no_element)?)?,
            Native::Pop => self.remove_at(this, top.ok_or_else(no_element)?)?,
            Native::Poll => front.map(|front| self.remove_at(this, front)).transpose()?.into(),
            Native::PollLast => back.map(|back| self.remove_at(this, back)).transpose()?.into(),
            Native::IndexOf => return self.search(this, Ref(first), 0..size, 0).map(position_word),
            Native::LastIndexOf => {
                return self.search(this, Ref(first), (0..size).rev(), 0).map(position_word);
            }
            Native::Sort | Native::Reverse => {
                let items = self.items(this)?;
                let items = if native == Native::Sort {
                    self.sorted(items)?
                } else {
                    refs(&mut items.iter().rev().copied())
                };
                self.replace_items(this, &items).map(|_| Ref::NULL)?
            }
            _ => misrouted(native),
        };
        Ok(result.0)
    }

    pub(super) fn insert(&mut self, list: Ref, position: usize, item: Ref) -> Run<()> {
        let size = self.size(list)?;
        self.grown(size + 1, 1)?;
        self.bulk(position.min(size - position))?;
        if let Some(Body::List(list)) = self.contents_mut(list) {
            list.items.insert(position, item);
        }
        Ok(())
    }
}

fn position_word(position: Option<usize>) -> u64 {
    position.map_or(-1, |position| position as i64) as u64
}

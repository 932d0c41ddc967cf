//! What lists, sets and maps have in common. Sets and maps keep their order of insertion.

mod arrays;
mod iterators;
mod lists;
mod maps;

use enabl_program::{Builtin, Native};

use super::misrouted;
use crate::{
    fault::{Fault, Run},
    machine::Machine,
    sort,
    store::{Body, Key, List, Ref, Refs, refs},
};

impl Machine<'_> {
    pub(super) fn collection_native(&mut self, native: Native, this: Ref, other: Ref) -> Run<u64> {
        Ok(match native {
            Native::NewList => self.new_list(&[])?.0,
            Native::NewStack => {
                let stack = List { is_stack: true, ..List::default() };
                Ref::from(self.allocate(Builtin::List.id(), Body::List(Box::new(stack)))).0
            }
            Native::NewListFrom => self.items(this).and_then(|items| self.new_list(&items))?.0,
            Native::AsList => {
                let items = refs(&mut self.array(this)?.0.iter().copied().map(Ref));
                self.new_list(&items)?.0
            }
            Native::NewSet => self.new_set(Vec::new())?.0,
            Native::NewSetFrom => {
                let set = self.new_set(Vec::new())?;
                self.collection_native(Native::AddAll, set, this).map(|_| set.0)?
            }
            Native::NewMap => self.new_map(Builtin::Map, Vec::new())?.0,
            Native::NewMapFrom => {
                self.entries(this).and_then(|it| self.new_map(Builtin::Map, it))?.0
            }
            Native::Duplicate => match (self.view().class_of(this), self.contents(this)) {
                (Some(class), Some(body @ (Body::List(_) | Body::Map(_) | Body::Array(_)))) => {
                    let body = body.clone();
                    self.burn(body.weight())?;
                    Ref::from(self.allocate(class, body)).0
                }
                _ => return Err(self.unusable(this, "copy this")),
            },
            Native::Frequency => {
                let items = self.items(this)?;
                self.burn(items.len())?;
                let count = |count, item| Ok(count + u64::from(self.equals(other, item, 0)?));
                items.into_iter().try_fold(0, count)?
            }
            Native::Size => self.size(this)? as u64,
            Native::IsEmpty => (self.size(this)? == 0).into(),
            Native::Clear => self.replace_items(this, &[])?.into(),
            Native::Contains => self.position(this, other)?.is_some().into(),
            Native::ContainsAll => {
                let mut items = self.items(other)?.into_iter();
                items
                    .try_fold(true, |all, it| {
                        self.position(this, it).map(|at| all && at.is_some())
                    })?
                    .into()
            }
            Native::Add => self.add(this, other)?.into(),
            Native::AddAll => {
                let mut items = self.items(other)?.into_iter();
                items
                    .try_fold(false, |changed, item| {
                        self.add(this, item).map(|added| changed | added)
                    })?
                    .into()
            }
            Native::Remove => {
                let position = self.position(this, other)?;
                position.map(|at| self.remove_at(this, at)).transpose()?.is_some().into()
            }
            Native::RemoveAll | Native::RetainAll => {
                let items = self.items(this)?;
                let mut kept = Refs::new();
                for item in items {
                    if self.position(other, item)?.is_some() == (native == Native::RetainAll) {
                        kept.push(item);
                    }
                }
                self.replace_items(this, &kept)?.into()
            }
            Native::ToArray => {
                let words = self.items(this)?.into_iter().map(|item| item.0).collect();
                self.array_of(Builtin::ObjectArray.id(), words)?.0
            }
            Native::Least | Native::Greatest => {
                let items = self.items(this).and_then(|items| self.sorted(items))?;
                if native == Native::Least { items.first() } else { items.last() }
                    .ok_or_else(no_element)?
                    .0
            }
            _ => misrouted(native),
        })
    }

    fn size(&mut self, collection: Ref) -> Run<usize> {
        match self.contents(collection) {
            Some(Body::List(list)) => Ok(list.items.len()),
            Some(Body::Map(map)) => Ok(map.len()),
            _ => Err(self.unusable(collection, "use this collection")),
        }
    }

    /// The item of a list or set at a position, or a map's key.
    fn item(&self, collection: Ref, position: usize) -> Option<Ref> {
        match self.view().body(collection)? {
            Body::List(list) => list.items.get(position).copied(),
            Body::Map(map) => map.get_index(position).map(|(_, &(key, _))| key),
            _ => None,
        }
    }

    /// A copy of the items of a collection or an array of references, or of a map's keys.
    pub(crate) fn items(&mut self, collection: Ref) -> Run<Refs> {
        let items = match self.contents(collection) {
            Some(Body::List(list)) => refs(&mut list.items.iter().copied()),
            Some(Body::Map(map)) => refs(&mut map.values().map(|&(key, _)| key)),
            Some(Body::Array(words)) => refs(&mut words.iter().copied().map(Ref)),
            _ => return Err(self.unusable(collection, "use this collection")),
        };
        self.bulk(items.len()).map(|()| items)
    }

    /// Reorders or thins out a collection. Returns whether that was a change.
    pub(super) fn replace_items(&mut self, collection: Ref, items: &[Ref]) -> Run<bool> {
        if *self.items(collection)? == *items {
            return Ok(false);
        }
        match self.contents_mut(collection) {
            Some(Body::List(list)) => {
                list.items.clear();
                list.items.extend(items);
            }
            Some(Body::Array(words)) => *words = items.iter().map(|item| item.0).collect(),
            Some(Body::Map(map)) => {
                let mut kept = items.iter().copied().peekable();
                map.retain(|_, (key, _)| kept.next_if_eq(key).is_some());
            }
            _ => {}
        }
        Ok(true)
    }

    /// Where the first equal item or key is.
    fn position(&mut self, collection: Ref, wanted: Ref) -> Run<Option<usize>> {
        self.nested_position(collection, wanted, 0)
    }

    /// `depth` counts the collections that are being compared around this search.
    fn nested_position(
        &mut self,
        collection: Ref,
        wanted: Ref,
        depth: usize,
    ) -> Run<Option<usize>> {
        // A WME equals only itself, so no item need be looked into. A list costs a search's fuel.
        if let Some(Body::Record(_)) = self.view().body(wanted) {
            match self.contents(collection) {
                Some(Body::Map(map)) => return Ok(map.get_index_of(&Key::Identity(wanted))),
                Some(Body::List(list)) => {
                    let found = list.items.iter().position(|&it| it == wanted);
                    let tried = found.map_or(list.items.len(), |it| it + 1);
                    return self.burn(tried / 4).map(|()| found);
                }
                _ => {}
            }
        }
        let size = self.size(collection)?;
        if let Some(Body::Map(map)) = self.view().body(collection) {
            let found = map.get_index_of(&self.view().key(wanted));
            // A collection can change, so it is hashed by identity, and an equal one is searched for.
            let has_parts = matches!(
                self.view().body(wanted),
                Some(Body::List(_) | Body::Map(_) | Body::Entry(..))
            );
            if found.is_some() || !has_parts {
                return self.bulk(self.view().text(wanted).map_or(0, str::len)).map(|()| found);
            }
        }
        self.search(collection, wanted, 0..size, depth)
    }

    fn search(
        &mut self,
        collection: Ref,
        wanted: Ref,
        positions: impl Iterator<Item = usize>,
        depth: usize,
    ) -> Run<Option<usize>> {
        for (tried, position) in positions.enumerate() {
            self.burn(usize::from(tried % 4 == 3))?;
            if self.equals(wanted, self.item(collection, position).unwrap_or(Ref::NULL), depth)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn add(&mut self, collection: Ref, item: Ref) -> Run<bool> {
        if let Some(Body::List(list)) = self.view().body(collection) {
            return self.insert(collection, list.items.len(), item).map(|()| true);
        }
        if self.position(collection, item)?.is_some() {
            return Ok(false);
        }
        self.store_entry(collection, item, Ref::NULL).map(|()| true)
    }

    /// Removes what is at a position within the collection, and returns the item or a map's value.
    fn remove_at(&mut self, collection: Ref, position: usize) -> Run<Ref> {
        let (removed, moved) = match self.contents_mut(collection) {
            Some(Body::List(list)) => (
                list.items.remove(position),
                position.min(list.items.len().saturating_sub(position)),
            ),
            Some(Body::Map(map)) => (
                map.shift_remove_index(position).map(|it| it.1.1),
                map.len().saturating_sub(position),
            ),
            _ => (None, 0),
        };
        self.bulk(moved)?;
        removed.ok_or_else(no_element)
    }

    fn sorted(&mut self, mut items: Refs) -> Run<Refs> {
        self.burn(items.len())?;
        if items.len() > 1 {
            self.comparable(&items)?;
        }
        sort::by(&mut items, |&a, &b| self.view().compare(a, b).unwrap_or(0).cmp(&0));
        Ok(items)
    }
}

/// Checks a range against a length.
fn span(class: Builtin, from: u64, to: u64, length: usize) -> Run<std::ops::Range<usize>> {
    let (from, to) = (from as i64, to as i64);
    let is_inside = from >= 0 && to <= length as i64;
    if is_inside && from <= to {
        return Ok(from as usize..to as usize);
    }
    let class = if is_inside { Builtin::IllegalArgument } else { class };
    Err(Fault::raise(class, format!("Range [{from}, {to}) out of bounds for length {length}")))
}

fn no_element() -> Fault {
    Fault::raise(Builtin::NoSuchElement, "the collection has no such element")
}

//! Maps, and the sets that are stored as maps. `keySet`, `values` and `entrySet` give copies.

use enabl_program::{Builtin, Native};

use super::misrouted;
use crate::{
    fault::Run,
    machine::Machine,
    store::{Body, Map, Ref},
};

impl Machine<'_> {
    pub(in crate::library) fn map_native(
        &mut self,
        native: Native,
        this: Ref,
        key: Ref,
        value: Ref,
    ) -> Run<u64> {
        let result = match native {
            Native::Put => self.put(this, key, value)?,
            Native::PutIfAbsent => match self.lookup(this, key, 0)? {
                Some(old) if !old.is_null() => old,
                _ => self.put(this, key, value)?,
            },
            Native::PutIfPresent => match self.lookup(this, key, 0)? {
                Some(_) => self.put(this, key, value)?,
                None => Ref::NULL,
            },
            Native::PutAll => {
                for (key, value) in self.entries(key)? {
                    self.put(this, key, value)?;
                }
                Ref::NULL
            }
            Native::Lookup => self.lookup(this, key, 0)?.unwrap_or(Ref::NULL),
            Native::LookupOr => self.lookup(this, key, 0)?.unwrap_or(value),
            Native::RemoveKey => {
                self.position(this, key)?.map(|at| self.remove_at(this, at)).transpose()?.into()
            }
            Native::Keys => self.items(this).and_then(|keys| self.new_set(keys.into_vec()))?,
            Native::Values | Native::IterateValues | Native::ContainsValue => {
                let values =
                    self.entries(this)?.into_iter().map(|(_, value)| value).collect::<Vec<_>>();
                let values = self.new_list(&values)?;
                match native {
                    Native::ContainsValue => {
                        return Ok(self.position(values, key)?.is_some().into());
                    }
                    Native::IterateValues => self.iterate_copy(values, this)?,
                    _ => values,
                }
            }
            Native::Entries | Native::IterateEntries => {
                let entries = self.entries(this)?.into_iter();
                let entry = |(key, value)| {
                    self.allocate(Builtin::MapEntry.id(), Body::Entry(key, value)).into()
                };
                let entries = entries.map(entry).collect();
                let entries = self.new_set(entries)?;
                if native == Native::Entries { entries } else { self.iterate_copy(entries, this)? }
            }
            Native::EntryKey | Native::EntryValue => match self.view().body(this) {
                Some(&Body::Entry(key, _)) if native == Native::EntryKey => key,
                Some(&Body::Entry(_, value)) => value,
                _ => return Err(self.unusable(this, "read this entry")),
            },
            _ => misrouted(native),
        };
        Ok(result.0)
    }

    pub(super) fn new_set(&mut self, items: Vec<Ref>) -> Run<Ref> {
        self.new_map(Builtin::Set, items.into_iter().map(|item| (item, Ref::NULL)).collect())
    }

    pub(super) fn new_map(&mut self, class: Builtin, entries: Vec<(Ref, Ref)>) -> Run<Ref> {
        self.burn(entries.len())?;
        let mut map = Map::default();
        for (key, value) in entries {
            map.entry(self.view().key(key)).or_insert((key, value));
        }
        Ok(self.allocate(class.id(), Body::Map(Box::new(map))).into())
    }

    pub(in crate::library) fn entries(&mut self, map: Ref) -> Run<Vec<(Ref, Ref)>> {
        let entries: Vec<_> = match self.contents(map) {
            Some(Body::Map(map)) => map.values().copied().collect(),
            _ => return Err(self.unusable(map, "use this map")),
        };
        self.bulk(entries.len()).map(|()| entries)
    }

    pub(in crate::library) fn lookup(
        &mut self,
        map: Ref,
        key: Ref,
        depth: usize,
    ) -> Run<Option<Ref>> {
        let position = self.nested_position(map, key, depth)?;
        Ok(match (position, self.view().body(map)) {
            (Some(position), Some(Body::Map(map))) => Some(map[position].1),
            _ => None,
        })
    }

    /// Returns the value that the key had.
    pub(super) fn put(&mut self, map: Ref, key: Ref, value: Ref) -> Run<Ref> {
        let position = self.position(map, key)?;
        let (key, old) = match (position, self.view().body(map)) {
            (Some(position), Some(Body::Map(map))) => (map[position].0, Some(map[position].1)),
            _ => (key, None),
        };
        if old != Some(value) {
            self.store_entry(map, key, value)?;
        }
        Ok(old.into())
    }

    /// The key is new, or else the very one that the map has.
    pub(super) fn store_entry(&mut self, map: Ref, key: Ref, value: Ref) -> Run<()> {
        let size = self.size(map)?;
        self.grown(size + 1, 1)?;
        let hashed = self.view().key(key);
        if let Some(Body::Map(map)) = self.contents_mut(map) {
            map.insert(hashed, (key, value));
        }
        Ok(())
    }
}

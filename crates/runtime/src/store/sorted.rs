//! A sorted map that keeps its memory, where a B-tree allocates as entries come and go.

use std::collections::VecDeque;

/// A full run is halved before it gets another entry.
const LONGEST_RUN: usize = 64;

#[derive(Debug, Clone)]
pub(crate) struct Sorted<K, V = ()> {
    /// None is empty.
    runs: VecDeque<Vec<(K, V)>>,
    spare: Vec<Vec<(K, V)>>,
}

impl<K, V> Default for Sorted<K, V> {
    fn default() -> Self {
        Self { runs: VecDeque::new(), spare: Vec::new() }
    }
}

impl<K: Ord + Copy, V> Sorted<K, V> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<K> {
        self.runs.front().map(|run| run[0].0)
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &(K, V)> {
        self.runs.iter().flatten()
    }

    pub(crate) fn get(&self, key: K) -> Option<&V> {
        let (run, place) = self.locate(key);
        Some(&self.runs.get(run)?[place.ok()?].1)
    }

    /// The key's value, which is made if there is none.
    pub(crate) fn entry(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let (run, place) = match self.locate(key) {
            (run, Ok(place)) => (run, place),
            (run, Err(place)) => {
                let (run, place) = self.make_room(run, place);
                self.runs[run].insert(place, (key, make()));
                (run, place)
            }
        };
        &mut self.runs[run][place].1
    }

    pub(crate) fn remove(&mut self, key: K) -> Option<V> {
        let (run, place) = self.locate(key);
        Some(self.take(run, place.ok()?).1)
    }

    #[inline]
    pub(crate) fn pop_first(&mut self) -> Option<(K, V)> {
        (!self.is_empty()).then(|| self.take(0, 0))
    }

    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&(K, V)) -> bool) {
        self.runs.iter_mut().for_each(|run| run.retain(&mut keep));
        self.runs.retain(|run| !run.is_empty());
    }

    /// Takes out the entries that are picked.
    pub(crate) fn extract(&mut self, mut pick: impl FnMut(&(K, V)) -> bool) -> Self {
        let mut picked = Self::default();
        for run in &mut self.runs {
            for (key, value) in run.extract_if(.., |it| pick(it)) {
                picked.entry(key, || value);
            }
        }
        self.runs.retain(|run| !run.is_empty());
        picked
    }

    /// The other must have none of its keys.
    pub(crate) fn append(&mut self, other: Self) {
        for (key, value) in other.runs.into_iter().flatten() {
            self.entry(key, || value);
        }
    }

    /// The run, and the place in it, where a key is or belongs.
    fn locate(&self, key: K) -> (usize, Result<usize, usize>) {
        let run = self.runs.partition_point(|run| run[0].0 <= key).saturating_sub(1);
        (run, self.runs.get(run).map_or(Err(0), |it| it.binary_search_by_key(&key, |it| it.0)))
    }

    /// Returns where the place then is.
    fn make_room(&mut self, run: usize, place: usize) -> (usize, usize) {
        const HALF: usize = LONGEST_RUN / 2;
        match self.runs.get_mut(run) {
            None => self.runs.push_back(self.spare.pop().unwrap_or_default()),
            Some(full) if full.len() == LONGEST_RUN => {
                let mut rest = self.spare.pop().unwrap_or_else(|| Vec::with_capacity(LONGEST_RUN));
                rest.extend(full.drain(HALF..));
                self.runs.insert(run + 1, rest);
                if place > HALF {
                    return (run + 1, place - HALF);
                }
            }
            Some(_) => {}
        }
        (run, place)
    }

    fn take(&mut self, run: usize, place: usize) -> (K, V) {
        let entry = self.runs[run].remove(place);
        if self.runs[run].is_empty() {
            self.spare.extend(self.runs.remove(run));
        }
        entry
    }
}

impl<K: Ord + Copy> Sorted<K> {
    pub(crate) fn insert(&mut self, key: K) {
        self.entry(key, || ());
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand_core::Rng;

    use super::Sorted;

    #[test]
    fn it_does_what_a_b_tree_does() {
        let (mut sorted, mut tree) = (Sorted::default(), BTreeMap::new());
        let mut random = rand_pcg::Pcg32::new(1, 1);
        for round in 0..8000 {
            let (key, roll) = (random.next_u32() % 500, random.next_u32() % 100);
            // It fills and empties by turns.
            let inserts = if round / 1000 % 2 == 0 { 85 } else { 10 };
            match roll {
                0 => {
                    let picked = sorted.extract(|it| it.0 < key);
                    assert!(picked.iter().map(|it| &it.0).eq(tree.range(..key).map(|it| it.0)));
                    sorted.append(picked);
                }
                _ if roll < inserts => {
                    assert_eq!(sorted.entry(key, || round), tree.entry(key).or_insert(round));
                }
                _ if roll.is_multiple_of(2) => assert_eq!(sorted.remove(key), tree.remove(&key)),
                _ => assert_eq!(sorted.pop_first(), tree.pop_first()),
            }
            assert_eq!(
                (sorted.get(key), sorted.first()),
                (tree.get(&key), tree.keys().next().copied())
            );
            assert!(sorted.iter().map(|(key, value)| (key, value)).eq(&tree));
        }
    }
}

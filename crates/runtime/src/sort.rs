//! Stable sorts that share one instance of the standard library's, which otherwise adds several
//! kilobytes of WebAssembly for each call. Only the hot paths call that directly.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// For each place in a sorted list, where its item is in the unsorted one.
type Sources = SmallVec<[usize; 32]>;

pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        let sources = sources(items.len(), &|a, b| compare(&items[a], &items[b]));
        rearrange(sources, &mut |a, b| items.swap(a, b));
    }
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Works out each item's key once, and that of a lone item not at all.
pub(crate) fn by_cached_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() > 1 {
        let keys: Vec<K> = items.iter().map(key).collect();
        let sources = sources(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
        rearrange(sources, &mut |a, b| items.swap(a, b));
    }
}

#[inline(never)]
fn sources(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Sources {
    let mut sources: Sources = (0..count).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    sources
}

/// Follows each cycle of the permutation. A place that has its item becomes its own source.
#[inline(never)]
fn rearrange(mut sources: Sources, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::Rng;

    #[test]
    fn equal_items_keep_their_order() {
        let mut random = rand_pcg::Pcg32::new(1, 1);
        for length in 0..100 {
            let items: Vec<(u32, u32)> =
                (0..length).map(|at| (random.next_u32() % 8, at)).collect();
            let (mut expected, mut plain, mut cached) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|it| it.0);
            super::by_key(&mut plain, |it| it.0);
            super::by_cached_key(&mut cached, |it| it.0);
            assert_eq!(plain, expected);
            assert_eq!(cached, expected);
        }
    }
}

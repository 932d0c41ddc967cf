//! A set of characters that finds its next member without visiting the others.

use std::ops::Range;

use super::CharacterId;

#[derive(Debug, Default, Clone)]
pub(crate) struct Agenda {
    /// A bit for each character.
    members: Vec<u64>,
    /// A bit for each word of `members` that is not zero.
    summary: Vec<u64>,
    /// Whether anyone has been given something to do since this was last cleared.
    pub(crate) stirred: bool,
}

impl Agenda {
    #[inline(always)]
    pub(crate) fn insert(&mut self, character: CharacterId) {
        self.stirred = true;
        if !self.contains(character) {
            self.add(character);
        }
    }

    /// The same if `holds`, with no branch on that.
    #[inline(always)]
    pub(crate) fn insert_if(&mut self, character: CharacterId, holds: bool) {
        let (index, word) = (character.index(), character.index() / 64);
        self.stirred |= holds;
        match self.members.get_mut(word).zip(self.summary.get_mut(word / 64)) {
            Some((members, summary)) => {
                *members |= u64::from(holds) << (index % 64);
                *summary |= u64::from(holds) << (word % 64);
            }
            None if holds => self.add(character),
            None => {}
        }
    }

    fn add(&mut self, character: CharacterId) {
        let (index, word) = (character.index(), character.index() / 64);
        if word >= self.members.len() {
            self.members.resize(word + 1, 0);
            self.summary.resize(word / 64 + 1, 0);
        }
        self.members[word] |= 1 << (index % 64);
        self.summary[word / 64] |= 1 << (word % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, character: CharacterId) {
        let (index, word) = (character.index(), character.index() / 64);
        if let Some(members) = self.members.get_mut(word) {
            *members &= !(1 << (index % 64));
            if *members == 0 {
                self.summary[word / 64] &= !(1 << (word % 64));
            }
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, character: CharacterId) -> bool {
        let index = character.index();
        self.members.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// The first member from `start` on, going round to the beginning if there is none.
    #[inline(always)]
    pub(crate) fn next_from(&self, start: CharacterId) -> Option<CharacterId> {
        if self.contains(start) {
            return Some(start);
        }
        self.first_from(start.index())
            .or_else(|| self.first_from(0))
            .map(|it| CharacterId(it as u32))
    }

    #[inline]
    pub(crate) fn first_in(&self, range: Range<CharacterId>) -> Option<CharacterId> {
        let first = self.first_from(range.start.index());
        first.map(|it| CharacterId(it as u32)).filter(|&it| it < range.end)
    }

    /// Takes out the first member from `next` on, and up to 63 who follow it closely. `next` must
    /// be the world, or as the last call has left it.
    #[inline]
    pub(crate) fn take_group(
        &mut self,
        next: &mut CharacterId,
    ) -> Option<impl Iterator<Item = CharacterId> + use<>> {
        let word = self.first_from(next.index())? / 64;
        self.summary[word / 64] &= !(1 << (word % 64));
        let (first, members) = (word as u32 * 64, std::mem::take(&mut self.members[word]));
        *next = CharacterId(first + 64);
        Some(set_bits(members).map(move |bit| CharacterId(first + bit)))
    }

    pub(crate) fn count(&self) -> usize {
        self.members.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = CharacterId> {
        let members = std::iter::successors(self.first_from(0), |&it| self.first_from(it + 1));
        members.map(|it| CharacterId(it as u32))
    }

    #[inline]
    fn first_from(&self, start: usize) -> Option<usize> {
        first_bit(&self.members, start).or_else(|| {
            let from = start / 64 + 1;
            let later = (from / 64 + 1..self.summary.len()).map(|word| word * 64);
            let word =
                std::iter::once(from).chain(later).find_map(|at| first_bit(&self.summary, at))?;
            first_bit(&self.members, word * 64)
        })
    }
}

/// The lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = word.trailing_zeros();
        word &= word.checked_sub(1)?;
        Some(bit)
    })
}

/// The first set bit from `start` on, within the word that holds `start`.
#[inline]
fn first_bit(words: &[u64], start: usize) -> Option<usize> {
    let rest = words.get(start / 64)? >> (start % 64);
    (rest != 0).then(|| start + rest.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_next_member_across_words_and_goes_round() {
        let members = [3, 63, 64, 4095, 4096, 100_000];
        let mut agenda = Agenda::default();
        members.iter().for_each(|&member| agenda.insert(CharacterId(member)));
        agenda.insert(CharacterId(9000));
        agenda.remove(CharacterId(9000));
        for start in 0..100_100 {
            let expected = members.into_iter().find(|&member| member >= start).unwrap_or(3);
            assert_eq!(agenda.next_from(CharacterId(start)), Some(CharacterId(expected)));
        }
    }
}

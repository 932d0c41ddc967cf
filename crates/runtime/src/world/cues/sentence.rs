//! Matches a sentence against a phrase.
//!
//! All readings advance together, as the best one for each number of words used up. So nothing
//! backtracks, and the time is bounded by the phrase's size and the sentence's length.

use std::ops::Range;

use enabl_program::{Phrase, Word};

/// A longer sentence matches no phrase.
const MAX_WORDS: usize = 100;

pub(super) struct Sentence<'a> {
    text: &'a str,
    words: Vec<Word>,
}

/// What a `{parameter}` can stand for.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Mention {
    /// These runs of words, which each name its argument.
    At(Vec<Range<usize>>),
    /// One or more words of any kind.
    Free,
}

/// One way in which a phrase fits.
#[derive(Debug, Default, Clone, Copy)]
pub(super) struct Reading {
    /// How many words it names, rather than lets pass.
    pub(super) score: usize,
    /// The first word that a free parameter takes, and the one after its last.
    free: Option<(usize, usize)>,
}

type Readings = Vec<Option<Reading>>;

impl<'a> Sentence<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let words = Some(Word::all(text)).filter(|it| it.len() <= MAX_WORDS);
        Self { text, words: words.unwrap_or_default() }
    }

    /// Whether it is this text, but for case and punctuation.
    pub(super) fn says(&self, text: &str) -> bool {
        let other = Word::all(text);
        !other.is_empty()
            && other.iter().map(|it| &it.text).eq(self.words.iter().map(|it| &it.text))
    }

    /// Where it names a value. Spaces do not count, so that "red wine" names `RedWine`.
    pub(super) fn mentions(&self, name: &str) -> impl Iterator<Item = Range<usize>> + use<'_> {
        let letters: String = Word::all(name).into_iter().map(|it| it.text).collect();
        let is_number = !letters.contains(char::is_alphabetic) && !name.contains('.');
        (0..self.words.len()).filter_map(move |start| {
            let mut rest = letters.as_str();
            // "1 2" is not 12.
            for (word, end) in self.words[start..].iter().zip(start + 1..).take(if is_number {
                1
            } else {
                MAX_WORDS
            }) {
                rest = rest.strip_prefix(&word.text)?;
                if rest.is_empty() {
                    return Some(start..end);
                }
            }
            None
        })
    }

    /// The best way in which the phrase covers the whole sentence.
    pub(super) fn read(&self, phrase: &Phrase, mentions: &[Mention]) -> Option<Reading> {
        let mut start = vec![None; self.words.len() + 1];
        start[0] = Some(Reading::default());
        self.advance(phrase, mentions, &start)[self.words.len()]
    }

    /// What a free-text cue gets, as it was typed: its parameter's words, or else everything.
    pub(super) fn free_text(&self, reading: Reading) -> &'a str {
        reading.free.map_or(self.text.trim(), |(first, end)| {
            &self.text[self.words[first].range.start..self.words[end - 1].range.end]
        })
    }

    fn advance(&self, phrase: &Phrase, mentions: &[Mention], from: &Readings) -> Readings {
        let mut to: Readings = vec![None; from.len()];
        let mut reach = |end: usize, reading: Reading| {
            if to[end].is_none_or(|best| reading.score > best.score) {
                to[end] = Some(reading);
            }
        };
        match phrase {
            Phrase::Sequence(parts) => {
                return parts
                    .iter()
                    .fold(from.clone(), |from, it| self.advance(it, mentions, &from));
            }
            Phrase::Choice(alternatives) => {
                for alternative in alternatives {
                    let readings = self.advance(alternative, mentions, from);
                    alive(&readings).for_each(|(end, it)| reach(end, it));
                }
            }
            Phrase::Word(word) => {
                for (at, it) in alive(from) {
                    if self.words.get(at).is_some_and(|it| it.text == *word) {
                        reach(at + 1, Reading { score: it.score + 1, ..it });
                    }
                }
            }
            Phrase::Anything => {
                for (at, it) in alive(from) {
                    (at..from.len()).for_each(|end| reach(end, it));
                }
            }
            &Phrase::Parameter(position) => match &mentions[position] {
                Mention::At(runs) => {
                    for (run, it) in runs.iter().filter_map(|run| Some((run, from[run.start]?))) {
                        reach(run.end, Reading { score: it.score + run.len(), ..it });
                    }
                }
                Mention::Free => {
                    for (at, it) in alive(from) {
                        for end in at + 1..from.len() {
                            reach(end, Reading { free: Some((at, end)), ..it });
                        }
                    }
                }
            },
        }
        to
    }
}

/// The readings, each with the number of words that it has used up.
fn alive(readings: &Readings) -> impl Iterator<Item = (usize, Reading)> {
    readings.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)))
}

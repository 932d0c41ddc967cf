//! The patterns by which a typed sentence means a cue.

use std::ops::Range;

/// How many brackets may be open at once.
const MAX_DEPTH: usize = 16;

/// Keeps the time that a match takes small.
const MAX_BYTES: usize = 2000;

/// The characters that mean something in a phrase.
const MARKS: [char; 8] = ['(', ')', '[', ']', '{', '}', '|', '*'];

/// A pattern for sentences, or a part of one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Phrase {
    /// This [`Word`].
    Word(String),
    /// `*`: any words, or none.
    Anything,
    /// `{name}`: the argument for the cue's parameter at this position.
    Parameter(usize),
    /// These, one after the other.
    Sequence(Vec<Self>),
    /// `(a|b)`. The last alternative of `[a|b]` is an empty sequence.
    Choice(Vec<Self>),
}

/// A word of a sentence or phrase.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    /// In lower case, and without apostrophes.
    pub text: String,
    /// Where it is written.
    pub range: Range<usize>,
}

impl Word {
    /// The words of a text. Punctuation only separates them, but for the sign of a number.
    pub fn all(text: &str) -> Vec<Self> {
        let (mut words, mut is_open) = (Vec::<Self>::new(), false);
        for (at, c) in text.char_indices() {
            let end = at + c.len_utf8();
            let is_sign =
                c == '-' && !is_open && text[end..].starts_with(|c: char| c.is_ascii_digit());
            match words.last_mut() {
                _ if is_apostrophe(c) => continue,
                Some(word) if is_open && continues_word(c) => {
                    word.text.extend(c.to_lowercase());
                    word.range.end = end;
                }
                _ if c.is_alphanumeric() || is_sign => {
                    words.push(Self { text: c.to_lowercase().collect(), range: at..end });
                }
                _ => {}
            }
            is_open = continues_word(c) || is_sign;
        }
        words
    }
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | 'ʼ')
}

/// Chinese and Japanese have no spaces, so each of their characters is a word.
fn continues_word(c: char) -> bool {
    c.is_alphanumeric() && !matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

impl Phrase {
    /// Reads a phrase of a cue whose parameters have these names. An error says what is wrong.
    pub fn parse(text: &str, parameters: &[&str]) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("a phrase can have at most {MAX_BYTES} bytes"));
        }
        let mut parser = Parser { text, at: 0, parameters };
        let phrase = Self::Choice(parser.alternatives(None, 0)?);
        match phrase.needs_a_word() {
            true => Ok(phrase),
            false => Err("this phrase must need at least one word or parameter".to_owned()),
        }
    }

    fn needs_a_word(&self) -> bool {
        match self {
            Self::Word(_) | Self::Parameter(_) => true,
            Self::Anything => false,
            Self::Sequence(parts) => parts.iter().any(Self::needs_a_word),
            Self::Choice(alternatives) => alternatives.iter().all(Self::needs_a_word),
        }
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    parameters: &'a [&'a str],
}

impl Parser<'_> {
    /// Reads up to the closing bracket, or else to the end.
    fn alternatives(&mut self, closer: Option<char>, depth: usize) -> Result<Vec<Phrase>, String> {
        if depth > MAX_DEPTH {
            return Err(format!("a phrase can have at most {MAX_DEPTH} levels of brackets"));
        }
        let (mut alternatives, mut parts) = (Vec::new(), Vec::new());
        loop {
            let mark = self.words(&mut parts)?;
            match (mark, closer) {
                (Some('*'), _) => parts.push(Phrase::Anything),
                (Some('{'), _) => parts.push(self.parameter()?),
                (Some('('), _) => {
                    parts.push(Phrase::Choice(self.alternatives(Some(')'), depth + 1)?))
                }
                (Some('['), _) => {
                    let mut optional = self.alternatives(Some(']'), depth + 1)?;
                    optional.push(Phrase::Sequence(Vec::new()));
                    parts.push(Phrase::Choice(optional));
                }
                (None, Some(closer)) => return Err(format!("this phrase lacks a `{closer}`")),
                (Some(mark), _) if mark != '|' && Some(mark) != closer => {
                    return Err(format!("the `{mark}` in this phrase closes nothing"));
                }
                _ if parts.is_empty() => {
                    return Err("this phrase, or an alternative in it, has no words".to_owned());
                }
                _ => {
                    alternatives.push(Phrase::Sequence(std::mem::take(&mut parts)));
                    if mark == closer {
                        return Ok(alternatives);
                    }
                }
            }
        }
    }

    /// Reads the words before the next mark, and returns that mark.
    fn words(&mut self, parts: &mut Vec<Phrase>) -> Result<Option<char>, String> {
        let (before, rest) = self.text.split_at(self.at);
        let (plain, after) = rest.split_at(rest.find(MARKS).unwrap_or(rest.len()));
        let bare = plain.trim_matches(is_apostrophe);
        if (before.ends_with([')', ']', '}', '*']) && bare.starts_with(continues_word))
            || (after.starts_with(['(', '[', '{', '*']) && bare.ends_with(continues_word))
        {
            return Err("brackets and `*` stand for whole words, so they need a space beside them"
                .to_owned());
        }
        parts.extend(Word::all(plain).into_iter().map(|it| Phrase::Word(it.text)));
        let mark = after.chars().next();
        self.at += plain.len() + usize::from(mark.is_some());
        Ok(mark)
    }

    fn parameter(&mut self) -> Result<Phrase, String> {
        let (name, _) = self.text[self.at..].split_once('}').ok_or("this phrase lacks a `}`")?;
        self.at += name.len() + 1;
        let position = self.parameters.iter().position(|it| *it == name.trim());
        position.map(Phrase::Parameter).ok_or_else(|| format!("this cue has no parameter `{name}`"))
    }
}

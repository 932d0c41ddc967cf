//! `@phrase`: a sentence by which a script can call a behavior or a function.

use std::ops::Range;

use crate::{
    ast::{self, LiteralValue},
    menu::{self, Blank, Part},
};

/// No phrase has more, which bounds the search for its blanks.
const MOST_WORDS: usize = 24;
const MOST_BLANKS: usize = 4;

/// A declaration that scripts can use, and its sentence.
#[derive(Debug, Clone)]
pub struct Phrase {
    /// The sentence.
    pub pieces: Vec<Piece>,
    /// The behavior or function.
    pub subject: ast::Member,
}

/// A word of a sentence, or a place for some.
#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    /// A word, perhaps with a comma, which need not be typed.
    Word(String),
    /// One or more words that give a parameter its value.
    Blank(Blank),
}

impl Piece {
    /// Reads a sentence, or says what is wrong with it.
    pub fn all(sentence: &str) -> Result<Vec<Self>, String> {
        let split = |part| match part {
            Part::Words(text) => {
                text.split_whitespace().map(|it| Self::Word(it.to_owned())).collect()
            }
            Part::Blank(it) => vec![Self::Blank(it)],
        };
        let pieces: Vec<_> = menu::parts(sentence)?.into_iter().flat_map(split).collect();
        match pieces.iter().filter(|it| matches!(it, Self::Blank(_))).count() {
            blanks if blanks > MOST_BLANKS => {
                Err(format!("a phrase has at most {MOST_BLANKS} blanks"))
            }
            blanks if blanks == pieces.len() => Err("a phrase needs a word of its own".to_owned()),
            _ => Ok(pieces),
        }
    }

    /// A sentence, with each blank's name in braces.
    pub fn show(pieces: &[Self]) -> String {
        let show = |it: &Self| match it {
            Self::Word(word) => word.clone(),
            Self::Blank(it) => format!("{{{}}}", it.name),
        };
        pieces.iter().map(show).collect::<Vec<_>>().join(" ")
    }

    /// Whether it is this word, in any case.
    pub fn is(&self, word: &str) -> bool {
        matches!(self, Self::Word(own) if own.trim_end_matches(',').to_lowercase() == word.to_lowercase())
    }
}

impl Phrase {
    /// Reads a `@phrase`, or says what is wrong with it.
    pub fn of(node: &ast::Annotation) -> Result<Self, String> {
        let sentence = match &node.args().collect::<Vec<_>>()[..] {
            [ast::Expr::Literal(it)] if let Ok(LiteralValue::String(text)) = it.value() => text,
            _ => return Err("`@phrase` takes a sentence in quotes".to_owned()),
        };
        let is_callable = |it: &ast::Member| match it {
            ast::Member::Behavior(it) => !it.is_joint() && it.module().is_none(),
            it => matches!(it, ast::Member::Function(_)),
        };
        let subject = node
            .subject()
            .filter(is_callable)
            .ok_or("only a behavior or a function can have a phrase")?;
        Ok(Self { pieces: Piece::all(&sentence)?, subject })
    }

    /// Whether it asks something, and so stands after `if`.
    pub fn is_condition(&self) -> bool {
        let ast::Member::Function(it) = &self.subject else { return false };
        it.result().is_some_and(|it| it.primitive() == Some(ast::Primitive::Boolean))
    }

    /// The parameters of its subject.
    pub fn params(&self) -> Vec<ast::Param> {
        match &self.subject {
            ast::Member::Behavior(it) => it.params().collect(),
            ast::Member::Function(it) => it.params().collect(),
            _ => Vec::new(),
        }
    }

    /// Its blanks, in order.
    pub fn blanks(&self) -> impl Iterator<Item = &Blank> {
        self.pieces.iter().filter_map(|it| if let Piece::Blank(it) = it { Some(it) } else { None })
    }
}

/// Which of the words each blank takes, if they make the sentence. A blank takes as few as it
/// can, of those that it `accepts`.
pub fn fit(
    pieces: &[Piece],
    words: &[&str],
    accepts: &mut dyn FnMut(&Blank, Range<usize>) -> bool,
) -> Option<Vec<Range<usize>>> {
    let mut blanks = Vec::new();
    (words.len() <= MOST_WORDS && fit_from(pieces, words, 0, accepts, &mut blanks))
        .then_some(blanks)
}

fn fit_from(
    pieces: &[Piece],
    words: &[&str],
    at: usize,
    accepts: &mut dyn FnMut(&Blank, Range<usize>) -> bool,
    blanks: &mut Vec<Range<usize>>,
) -> bool {
    match pieces.split_first() {
        None => at == words.len(),
        Some((Piece::Blank(blank), rest)) => (at + 1..=words.len()).any(|end| {
            blanks.push(at..end);
            let fits = accepts(blank, at..end) && fit_from(rest, words, end, accepts, blanks);
            blanks.truncate(blanks.len() - usize::from(!fits));
            fits
        }),
        Some((word, rest)) => {
            words.get(at).is_some_and(|it| word.is(it))
                && fit_from(rest, words, at + 1, accepts, blanks)
        }
    }
}

//! Reads one line of a take, token by token.

use std::str::FromStr;

use super::Name;
use crate::{
    SyntaxError, SyntaxKind, TextRange, TextSize, literal,
    literal::LiteralValue,
    typography::{is_blank, is_curly_quote, is_dash, is_invisible},
};

pub(super) type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    line: &'a str,
    /// Where the line starts in its file.
    base: usize,
    /// The end of the last token taken.
    taken: usize,
}

fn is_word_part(c: char) -> bool {
    let is_punctuation = ('\u{2000}'..='\u{2bff}').contains(&c);
    c.is_ascii_alphanumeric()
        || matches!(c, '_' | '$' | '.')
        || !(c.is_ascii() || is_blank(c) || is_punctuation)
}

fn word_length(text: &str) -> usize {
    let plain = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    text[plain..].find(|c| !is_word_part(c)).map_or(text.len(), |it| plain + it)
}

/// The length of the literal that opens the text, or of all that is left if it is never closed.
fn quoted_length(text: &str) -> usize {
    let (quote, mut escaped) = (text.as_bytes()[0], false);
    let closes = |&byte: &u8| {
        let closes = !escaped && byte == quote;
        escaped = !escaped && byte == b'\\';
        closes
    };
    text.as_bytes()[1..].iter().position(closes).map_or(text.len(), |at| at + 2)
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let goes_on = |&at: &usize| match bytes[at] {
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E'),
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    1 + (1..bytes.len()).take_while(goes_on).count()
}

impl<'a> Cursor<'a> {
    pub(super) fn new(line: &'a str, base: usize) -> Self {
        Self { line: line.trim_end_matches(is_blank), base, taken: 0 }
    }

    /// Where the next token starts.
    pub(super) fn start(&self) -> usize {
        match self.line.as_bytes()[self.taken..] {
            [b' ', b'!'..=b'~', ..] => self.taken + 1,
            [b'!'..=b'~', ..] | [] => self.taken,
            _ => self.line.len() - self.line[self.taken..].trim_start_matches(is_blank).len(),
        }
    }

    /// The next token, which is empty at a comment and at the end.
    pub(super) fn peek(&self) -> &'a str {
        let rest = &self.line[self.start()..];
        let length = match rest.as_bytes() {
            [] | [b'#', ..] | [b'/', b'/', ..] => 0,
            [b'"' | b'\'', ..] => quoted_length(rest),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9' | b'.', ..] => number_length(rest),
            _ => word_length(rest).max(rest.ceil_char_boundary(1)),
        };
        &rest[..length]
    }

    pub(super) fn token(&mut self) -> &'a str {
        let token = self.peek();
        if !token.is_empty() {
            self.taken = self.start() + token.len();
        }
        token
    }

    /// The token after the next.
    pub(super) fn peek_second(mut self) -> &'a str {
        self.token();
        self.peek()
    }

    /// All that is left, as it stands.
    pub(super) fn rest(&mut self) -> &'a str {
        let start = self.start();
        self.taken = self.line.len();
        &self.line[start..]
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.token() == token && !token.is_empty();
        if is_next {
            *self = ahead;
        }
        is_next
    }

    fn range(&self, start: usize, end: usize) -> TextRange {
        let offset = |at: usize| TextSize::new((self.base + at) as u32);
        TextRange::new(offset(start), offset(end.max(start)))
    }

    /// From a start to the last token taken.
    pub(super) fn since(&self, start: usize) -> TextRange {
        self.range(start, self.taken)
    }

    /// An error at the next token.
    pub(super) fn error(&self, message: impl Into<String>) -> SyntaxError {
        let start = if self.peek().is_empty() { self.taken } else { self.start() };
        SyntaxError::new(self.range(start, start + self.peek().len()), message)
    }

    pub(super) fn expected(&self, what: &str) -> SyntaxError {
        match self.peek() {
            "" => self.error(format!("expected {what}")),
            // The cause is in the message, as a caller may add help of its own.
            found if found.starts_with(is_curly_quote) => {
                self.error("a string is written with straight quotes, `\"`")
            }
            found if found.starts_with(is_dash) => {
                self.error(format!("expected {what}, found a dash; a minus sign is written `-`"))
            }
            found if found.starts_with(is_invisible) => {
                self.error(format!("expected {what}, found an invisible character"))
            }
            long if long.len() > 40 => self.error(format!("expected {what}")),
            found => self.error(format!("expected {what}, found `{found}`")),
        }
    }

    /// The error for a token that is none of the words that can stand here.
    pub(super) fn unknown(&self, what: &str, words: &[&str]) -> SyntaxError {
        let found = self.peek().to_lowercase();
        let distance = |word: &&&str| strsim::osa_distance(&found, word);
        let near = |it: &&&str| found.len() < 20 && distance(it) <= it.len().div_ceil(4);
        let help = match words.iter().filter(near).min_by_key(distance) {
            Some(word) => format!("did you mean `{word}`?"),
            None => format!("it can be `{}`", words.join("`, `")),
        };
        self.expected(what).with_help(help)
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    /// Takes the token if it is one of these, and returns what goes with it.
    pub(super) fn one_of<T: Copy>(&mut self, what: &str, words: &[(&str, T)]) -> Parsed<T> {
        match words.iter().find(|(word, _)| self.eat(word)) {
            Some(&(_, meaning)) => Ok(meaning),
            None => Err(self.unknown(what, &Vec::from_iter(words.iter().map(|it| it.0)))),
        }
    }

    pub(super) fn end(&self) -> Parsed<()> {
        match self.peek() {
            "" => Ok(()),
            ";" => Err(self.error("a take's lines do not end in `;`").with_help("remove it")),
            _ => Err(self.expected("the end of the line")),
        }
    }

    pub(super) fn at_number(&self) -> bool {
        self.peek()
            .trim_start_matches(['-', '+'])
            .trim_start_matches('.')
            .starts_with(|c: char| c.is_ascii_digit())
    }

    pub(super) fn number<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        let number = self.peek().parse().map_err(|_| self.expected(what))?;
        self.token();
        Ok(number)
    }

    pub(super) fn string(&mut self, what: &str) -> Parsed<String> {
        let kind = match self.peek().as_bytes().first() {
            Some(b'"') => SyntaxKind::StringLit,
            Some(b'\'') => SyntaxKind::CharLit,
            _ => return Err(self.expected(what)),
        };
        let text = match literal::decode(kind, self.peek(), false) {
            Ok(LiteralValue::String(text)) => text,
            Ok(LiteralValue::Char(unit)) => String::from_utf16_lossy(&[unit]),
            Ok(_) => return Err(self.expected(what)),
            Err(it) => {
                return Err(SyntaxError {
                    help: it.help.map(Into::into),
                    ..self.error(it.message)
                });
            }
        };
        self.token();
        Ok(text)
    }

    pub(super) fn at_word(&self) -> bool {
        self.peek().starts_with(|c: char| is_word_part(c) && !c.is_ascii_digit() && c != '.')
    }

    pub(super) fn word(&mut self, what: &str) -> Parsed<Name> {
        if self.at_word() { Ok(self.any_word()) } else { Err(self.expected(what)) }
    }

    pub(super) fn any_word(&mut self) -> Name {
        let start = self.start();
        Name { text: self.token().to_owned(), is_quoted: false, range: self.since(start) }
    }

    /// A word, or a string for a name that is not one.
    pub(super) fn name(&mut self, what: &str) -> Parsed<Name> {
        if !self.peek().starts_with('"') {
            return self.word(what);
        }
        let start = self.start();
        Ok(Name { text: self.string(what)?, is_quoted: true, range: self.since(start) })
    }

    /// Passes over `{ … }`, whose inside is ABL, and returns its range.
    pub(super) fn braces(&mut self) -> Parsed<TextRange> {
        let (opening, start, mut depth) = (*self, self.start(), 1_usize);
        self.expect("{")
            .map_err(|it| it.with_help("a condition stands in braces: `{ (Lead) }`"))?;
        while depth > 0 {
            match self.token() {
                "" => return Err(opening.error("this `{` is not closed on its line")),
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
        }
        Ok(self.since(start))
    }
}

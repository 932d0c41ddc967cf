//! `String` and `char`. Text is stored as UTF-8, but positions count UTF-16 units, as in Java.
//! Half of a surrogate pair, taken alone into a string, becomes U+FFFD.

use std::sync::Arc;

use enabl_program::{Builtin, Native};

use super::{misrouted, numbers::RADIXES};
use crate::{
    fault::{Fault, Run},
    machine::Machine,
    store::{Body, Ref},
};

fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

pub(super) fn units(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// The first byte at or after a position.
fn byte_offset(text: &str, position: usize) -> usize {
    let mut before = 0;
    let reached = |&(_, c): &(usize, char)| {
        before += c.len_utf16();
        before - c.len_utf16() >= position
    };
    text.char_indices().find(reached).map_or(text.len(), |(offset, _)| offset)
}

fn position_word(text: &str, offset: Option<usize>) -> u64 {
    offset.map_or(-1, |offset| length(&text[..offset]) as i64) as u64
}

fn character(code: u64) -> String {
    char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER).into()
}

pub(super) fn range(start: u64, end: u64, length: usize) -> Run<std::ops::Range<usize>> {
    if start <= end && end <= length as u64 {
        return Ok(start as usize..end as usize);
    }
    let message = format!("begin {}, end {}, length {length}", start as i64, end as i64);
    Err(Fault::raise(Builtin::StringIndexOutOfBounds, message))
}

pub(super) fn compare(a: &str, b: &str) -> i32 {
    let differing = a.encode_utf16().zip(b.encode_utf16()).find(|(a, b)| a != b);
    differing
        .map_or_else(|| length(a) as i32 - length(b) as i32, |(a, b)| i32::from(a) - i32::from(b))
}

/// The value of an ASCII digit or letter in a radix, or -1.
pub(super) fn digit(unit: u64, radix: u64) -> u64 {
    let c = char::from_u32(unit as u32).filter(|_| RADIXES.contains(&radix));
    c.and_then(|c| c.to_digit(radix as u32)).map_or(u64::MAX, u64::from)
}

pub(super) fn classify(native: Native, unit: u16) -> u64 {
    let c = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
    let single = |text: String| if let [changed] = units(&text)[..] { changed } else { unit };
    match native {
        Native::IsDigit => c.is_ascii_digit().into(),
        Native::IsLetter => c.is_alphabetic().into(),
        Native::IsLetterOrDigit => c.is_alphanumeric().into(),
        Native::IsWhitespace => match c {
            '\u{1c}'..='\u{1f}' => 1,
            '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}' => 0,
            _ => c.is_whitespace().into(),
        },
        Native::IsUpperCase => c.is_uppercase().into(),
        Native::IsLowerCase => c.is_lowercase().into(),
        Native::CharToUpperCase if c.is_alphabetic() => single(c.to_uppercase().collect()).into(),
        Native::CharToLowerCase if c.is_alphabetic() => single(c.to_lowercase().collect()).into(),
        Native::CharToUpperCase | Native::CharToLowerCase => unit.into(),
        _ => misrouted(native),
    }
}

impl Machine<'_> {
    /// The text of a string or builder, paid for.
    pub(crate) fn string(&mut self, text: Ref) -> Run<Arc<str>> {
        let found = self.view().shared_text(text).or_else(|| match self.contents(text) {
            Some(Body::Builder(text)) => Some(text.as_str().into()),
            _ => None,
        });
        let found = found.ok_or_else(|| self.unusable(text, "use this string"))?;
        // Reading is cheaper than copying, and a loop over a string reads it in every round.
        self.bulk(found.len() / 16).map(|()| found)
    }

    pub(super) fn string_native(
        &mut self,
        native: Native,
        this: Ref,
        first: u64,
        second: u64,
    ) -> Run<u64> {
        if let (Native::Length, Some(text)) = (native, self.view().text(this))
            && text.len() < 256
        {
            return Ok(length(text) as u64);
        }
        let short = |it| self.view().text(it).filter(|it| it.len() < 256);
        if native == Native::ContainsText
            && let (Some(text), Some(needle)) = (short(this), short(Ref(first)))
        {
            return Ok((needle.len() <= text.len() && text.contains(needle)).into());
        }
        let text = self.string(this)?;
        let needle = match native {
            Native::EqualsIgnoreCase if first == 0 => return Ok(0),
            Native::IndexOfChar
            | Native::IndexOfCharFrom
            | Native::LastIndexOfChar
            | Native::LastIndexOfCharFrom
            | Native::ReplaceChar => character(first).into(),
            Native::IndexOfText
            | Native::IndexOfTextFrom
            | Native::LastIndexOfText
            | Native::ContainsText
            | Native::StartsWith
            | Native::EndsWith
            | Native::EqualsIgnoreCase
            | Native::CompareToIgnoreCase
            | Native::ConcatText
            | Native::LastIndexOfTextFrom
            | Native::StartsWithAt
            | Native::ReplaceText => self.string(Ref(first))?,
            _ => return self.plain_string_native(native, this, &text, first, second),
        };
        let needle = &*needle;
        Ok(match native {
            Native::IndexOfText | Native::IndexOfChar => position_word(&text, text.find(needle)),
            Native::IndexOfTextFrom | Native::IndexOfCharFrom => {
                let start = byte_offset(&text, (second as i64).max(0) as usize);
                position_word(&text, text[start..].find(needle).map(|found| start + found))
            }
            Native::LastIndexOfText | Native::LastIndexOfChar => {
                position_word(&text, text.rfind(needle))
            }
            Native::LastIndexOfTextFrom | Native::LastIndexOfCharFrom => {
                let last_start = usize::try_from(second as i64).map(|it| byte_offset(&text, it));
                let end = last_start.map(|it| text.floor_char_boundary(it + needle.len()));
                position_word(&text, end.ok().and_then(|end| text[..end].rfind(needle)))
            }
            Native::StartsWithAt => (second <= length(&text) as u64
                && text[byte_offset(&text, second as usize)..].starts_with(needle))
            .into(),
            Native::ContainsText => text.contains(needle).into(),
            Native::StartsWith => text.starts_with(needle).into(),
            Native::EndsWith => text.ends_with(needle).into(),
            Native::EqualsIgnoreCase => (text.to_lowercase() == needle.to_lowercase()).into(),
            Native::CompareToIgnoreCase => {
                compare(&text.to_lowercase(), &needle.to_lowercase()) as u64
            }
            Native::ConcatText if needle.is_empty() => this.0,
            Native::ConcatText => self.text_word([&*text, needle].concat())?,
            Native::ReplaceChar => self.text_word(text.replace(needle, &character(second)))?,
            Native::ReplaceText => {
                let replacement = self.string(Ref(second))?;
                self.bulk(text.matches(needle).count().saturating_mul(replacement.len()))?;
                self.text_word(text.replace(needle, &replacement))?
            }
            _ => misrouted(native),
        })
    }

    /// The methods that take no second string.
    fn plain_string_native(
        &mut self,
        native: Native,
        this: Ref,
        text: &str,
        first: u64,
        second: u64,
    ) -> Run<u64> {
        let result = match native {
            Native::Length => return Ok(length(text) as u64),
            Native::TextIsEmpty => return Ok(text.is_empty().into()),
            Native::CharAt => {
                let unit = match usize::try_from(first) {
                    Ok(at) if text.is_ascii() => text.as_bytes().get(at).copied().map(u16::from),
                    Ok(at) => text.encode_utf16().nth(at),
                    Err(_) => None,
                };
                let fault = || {
                    Fault::out_of_bounds(
                        Builtin::StringIndexOutOfBounds,
                        first as i64,
                        length(text),
                    )
                };
                return unit.map(u64::from).ok_or_else(fault);
            }
            Native::ToCharArray => {
                let units = text.encode_utf16().map(u64::from).collect();
                return self.array_of(Builtin::CharArray.id(), units).map(|array| array.0);
            }
            Native::Intern => return Ok(self.analysis.text(text).map_or(this, Ref::from).0),
            Native::NewString => return self.text_word(text),
            Native::SubstringFrom | Native::Substring => {
                let length = length(text);
                let range = range(
                    first,
                    if native == Native::Substring { second } else { length as u64 },
                    length,
                )?;
                if text.is_ascii() {
                    text[range].to_owned()
                } else {
                    String::from_utf16_lossy(&units(text)[range])
                }
            }
            Native::Trim => text.trim_matches(|c| c <= ' ').to_owned(),
            Native::ToUpperCase => text.to_uppercase(),
            Native::ToLowerCase => text.to_lowercase(),
            Native::Repeat => {
                let count = usize::try_from(first as i64);
                let count = count
                    .map_err(|_| Fault::raise(Builtin::IllegalArgument, "count is negative"))?;
                self.bulk(text.len().saturating_mul(count))?;
                text.repeat(count)
            }
            _ => misrouted(native),
        };
        // Java returns the very string when there is nothing to change.
        if self.view().text(this) == Some(&result) { Ok(this.0) } else { self.text_word(result) }
    }
}

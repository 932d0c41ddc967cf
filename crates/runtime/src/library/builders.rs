//! `StringBuilder`, and the functions that put a string together.

use enabl_program::{Builtin, Native};

use super::{
    Arguments, misrouted,
    strings::{range, units},
};
use crate::{
    fault::Run,
    machine::Machine,
    store::{Body, Ref},
};

impl Machine<'_> {
    pub(super) fn building_native(&mut self, native: Native, arguments: Arguments) -> Run<u64> {
        let [first, second, third, ..] = arguments;
        let this = Ref(first);
        match native {
            Native::StringOfChars | Native::StringOfSomeChars => {
                let mut words = self.array(this)?.0;
                if native == Native::StringOfSomeChars {
                    words = &words[range(second, second.wrapping_add(third), words.len())?];
                }
                let units: Vec<u16> = words.iter().map(|&unit| unit as u16).collect();
                self.text_word(String::from_utf16_lossy(&units))
            }
            Native::Join => {
                let (separator, items) = (self.string(this)?, self.items(Ref(second))?);
                self.bulk(separator.len().saturating_mul(items.len()))?;
                let parts =
                    items.into_iter().map(|item| self.display(item)).collect::<Run<Vec<_>>>()?;
                self.text_word(parts.join(&separator))
            }
            Native::NewBuilder => self.new_builder(String::new()),
            Native::NewBuilderWith => {
                self.string(this).and_then(|text| self.new_builder(text.to_string()))
            }
            Native::Append => {
                let more = self.display(Ref(second))?;
                let builder = self.builder(this)?;
                builder.push_str(&more);
                let length = builder.len();
                self.grown(length, more.len()).map(|()| first)
            }
            _ => self.edit(native, arguments).map(|()| first),
        }
    }

    fn new_builder(&mut self, text: String) -> Run<u64> {
        self.bulk(text.len())?;
        Ok(Ref::from(self.allocate(Builtin::StringBuilder.id(), Body::Builder(text))).0)
    }

    /// The changes that go by position.
    fn edit(&mut self, native: Native, [this, at, second, third, _]: Arguments) -> Run<()> {
        let old = self.string(Ref(this))?;
        let mut text = units(&old);
        let length = text.len();
        let one = || range(at, at.wrapping_add(1), length);
        let clipped = || range(at, (second as i64).min(length as i64) as u64, length);
        match native {
            Native::Insert => {
                text.splice(range(at, at, length)?, units(&self.display(Ref(second))?));
            }
            Native::DeleteCharAt => drop(text.drain(one()?)),
            Native::DeleteText => drop(text.drain(clipped()?)),
            Native::Splice => drop(text.splice(clipped()?, units(&self.string(Ref(third))?))),
            Native::SetCharAt => text[one()?.start] = second as u16,
            Native::ReverseText => text = units(&old.chars().rev().collect::<String>()),
            Native::SetLength => {
                let length = range(0, at, i32::MAX as usize)?.end;
                self.bulk(length)?;
                text.resize(length, 0);
            }
            _ => misrouted(native),
        }
        self.bulk(text.len())?;
        *self.builder(Ref(this))? = String::from_utf16_lossy(&text);
        Ok(())
    }

    fn builder(&mut self, builder: Ref) -> Run<&mut String> {
        if !matches!(self.view().body(builder), Some(Body::Builder(_))) {
            return Err(self.unusable(builder, "change this StringBuilder"));
        }
        match self.contents_mut(builder) {
            Some(Body::Builder(text)) => Ok(text),
            _ => unreachable!("it is a builder"),
        }
    }
}

//! `Arrays` and `System.arraycopy`.

use std::cmp::Ordering;

use enabl_program::{Builtin, Native, Type};

use super::{misrouted, span};
use crate::{
    fault::{Fault, Run},
    library::{Arguments, objects::order},
    machine::Machine,
    sort,
    store::Ref,
};

impl Machine<'_> {
    pub(in crate::library) fn array_native(
        &mut self,
        native: Native,
        arguments: Arguments,
    ) -> Run<u64> {
        let this = Ref(arguments[0]);
        match native {
            Native::ArrayToString if this.is_null() => self.text_word("null"),
            Native::ArrayToString => {
                let (words, ty) = self.array(this).map(|(words, ty)| (words.to_vec(), ty))?;
                let mut text = String::new();
                self.write_items(&mut text, &words, ty, &mut Vec::new())?;
                self.text_word(text)
            }
            Native::DeepToString => {
                let mut text = String::new();
                self.write_array(&mut text, this, &mut Vec::new())?;
                self.text_word(text)
            }
            Native::ArraysEqual => self.arrays_equal(this, Ref(arguments[1])).map(u64::from),
            Native::SearchArray => self.binary_search(this, arguments[1]).map(|at| at as u64),
            Native::Fill | Native::FillRange => {
                let length = self.array(this)?.0.len();
                let [from, to, word] = match arguments {
                    [_, word, ..] if native == Native::Fill => [0, length as u64, word],
                    [_, from, to, word, _] => [from, to, word],
                };
                let count = span(Builtin::ArrayIndexOutOfBounds, from, to, length)?.len();
                self.bulk(count)?;
                self.store_elements(this, from, vec![word; count])
            }
            Native::CopyOf if (arguments[1] as i64) < 0 => {
                Err(Fault::raise(Builtin::NegativeArraySize, (arguments[1] as i64).to_string()))
            }
            Native::CopyOf => self.copy_of(this, 0, arguments[1]),
            Native::CopyOfRange => self.copy_of(this, arguments[1], arguments[2]),
            Native::SortArray => {
                let (mut words, ty) = self.array(this).map(|(words, ty)| (words.to_vec(), ty))?;
                self.burn(words.len())?;
                if !matches!(ty, Type::Ref(_)) {
                    sort::by(&mut words, |&a, &b| order(ty, a, b));
                    return self.store_elements(this, 0, words);
                }
                let items = self.sorted(words.into_iter().map(Ref).collect())?;
                self.replace_items(this, &items).map(u64::from)
            }
            Native::CopyArray => {
                let [_, from, target, to, count] = arguments;
                let (room, target_type) =
                    self.array(Ref(target)).map(|(words, ty)| (words.len(), ty))?;
                let (words, ty) = self.array(this)?;
                if ty != target_type && !matches!((ty, target_type), (Type::Ref(_), Type::Ref(_))) {
                    return Err(Fault::raise(
                        Builtin::ArrayStore,
                        "the arrays have different types",
                    ));
                }
                let fits = |start: u64, length: usize| {
                    start.checked_add(count).is_some_and(|end| end <= length as u64)
                };
                if !fits(from, words.len()) || !fits(to, room) {
                    return Err(Fault::raise(
                        Builtin::ArrayIndexOutOfBounds,
                        "the range is not within both arrays",
                    ));
                }
                let words = words[from as usize..][..count as usize].to_vec();
                self.burn(words.len())?;
                self.store_elements(Ref(target), to, words)
            }
            _ => misrouted(native),
        }
    }

    fn arrays_equal(&mut self, a: Ref, b: Ref) -> Run<bool> {
        if a.is_null() || b.is_null() {
            return Ok(a == b);
        }
        let (ours, ty) = self.array(a).map(|(words, ty)| (words.to_vec(), ty))?;
        let theirs = self.array(b)?.0.to_vec();
        self.burn(ours.len())?;
        if !matches!(ty, Type::Ref(_)) || ours.len() != theirs.len() {
            return Ok(ours == theirs);
        }
        let mut pairs = ours.into_iter().zip(theirs);
        pairs.try_fold(true, |same, (a, b)| Ok(same && self.equals(Ref(a), Ref(b), 0)?))
    }

    /// Where the word is, or else `-1 -` where it belongs. It probes as Java does, which shows
    /// among equal elements.
    fn binary_search(&mut self, array: Ref, wanted: u64) -> Run<i64> {
        let (words, ty) = self.array(array)?;
        let (mut low, mut high) = (0, words.len() as i64 - 1);
        while low <= high {
            let middle = (low + high) / 2;
            let word = self.get_element(array, middle as u64)?;
            let ordering = match ty {
                Type::Ref(_) => {
                    (self.object_native(Native::CompareTo, Ref(word), Ref(wanted))? as i64).cmp(&0)
                }
                _ => order(ty, word, wanted),
            };
            match ordering {
                Ordering::Less => low = middle + 1,
                Ordering::Equal => return Ok(middle),
                Ordering::Greater => high = middle - 1,
            }
        }
        Ok(-1 - low)
    }

    /// A new array of the elements in a range, with zeros for those past the end.
    fn copy_of(&mut self, array: Ref, from: u64, to: u64) -> Run<u64> {
        let count = span(Builtin::ArrayIndexOutOfBounds, from, to, i32::MAX as usize)?.len();
        self.bulk(count)?;
        let class = self.view().class_of(array).unwrap_or_default();
        let (words, _) = self.array(array)?;
        let rest = words.get(from as usize..).ok_or_else(|| {
            Fault::out_of_bounds(Builtin::ArrayIndexOutOfBounds, from as i64, words.len())
        })?;
        let copy = rest.iter().copied().chain(std::iter::repeat(0)).take(count).collect();
        self.array_of(class, copy).map(|array| array.0)
    }

    fn store_elements(&mut self, array: Ref, start: u64, words: Vec<u64>) -> Run<u64> {
        (start..)
            .zip(words)
            .try_for_each(|(index, word)| self.set_element(array, index, word))
            .map(|()| 0)
    }
}

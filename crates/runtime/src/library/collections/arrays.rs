//! `Arrays` and `System.arraycopy`.

use enabl_program::{Builtin, Native, Type};

use super::misrouted;
use crate::{
    fault::{Fault, Run},
    library::{Arguments, objects::order},
    machine::Machine,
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
            Native::SortArray => {
                let (mut words, ty) = self.array(this).map(|(words, ty)| (words.to_vec(), ty))?;
                self.burn(words.len())?;
                if !matches!(ty, Type::Ref(_)) {
                    words.sort_by(|&a, &b| order(ty, a, b));
                    return self.store_elements(this, 0, words);
                }
                let items = self.sorted(words.into_iter().map(Ref).collect())?;
                self.replace_items(this, items).map(u64::from)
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

    fn store_elements(&mut self, array: Ref, start: u64, words: Vec<u64>) -> Run<u64> {
        (start..)
            .zip(words)
            .try_for_each(|(index, word)| self.set_element(array, index, word))
            .map(|()| 0)
    }
}

//! Making objects, and the operations that the bytecode has for them.

use std::sync::Arc;

use enabl_program::{Builtin, ClassId, ClassKind, Type};

use super::Machine;
use crate::{
    MAX_LENGTH, MAX_MEMORY,
    fault::{Cause, Fault, Run, within},
    store::{Body, Homes, Object, ObjectId, Record, Ref},
};

/// How many bytes or items can be copied for the fuel of one loop round.
const BULK_PER_FUEL: usize = 16;

/// Where a `TimeStampedWME` has its time, and an exception its message.
const FIRST_FIELD: u16 = 0;

impl Machine<'_> {
    /// Fails if one object may not hold this many bytes or items, or the character may have no more.
    #[inline]
    pub(crate) fn check_room(&mut self, length: usize) -> Run<()> {
        if length <= MAX_LENGTH && self.state.garbage.hoards.is_empty() {
            return Ok(());
        }
        self.look_for_room(length)
    }

    #[cold]
    fn look_for_room(&mut self, length: usize) -> Run<()> {
        if length > MAX_LENGTH {
            let why = format!("a string, collection or memory has grown past {MAX_LENGTH} items");
            return Err(Fault::limit(why));
        }
        let mut hoards = self.state.garbage.hoards.iter();
        let Some(hoard) = hoards.find(|it| it.stops_all || it.who == self.context.who) else {
            return Ok(());
        };
        let (name, most) = (self.name_of(hoard.who), MAX_MEMORY >> 20);
        // The collector looks again at once, in case it has let go of something.
        self.state.garbage.allowance = -1;
        Err(Fault::limit(format!("{name} holds more than {most} MiB of facts and collections")))
    }

    #[inline]
    pub(crate) fn allocate(&mut self, class: ClassId, body: Body) -> ObjectId {
        self.state.garbage.allowance -= body.weight() as isize;
        let object = Object { class, readers: None, born: self.state.epoch, body };
        self.state.objects.insert(self.context.who.shard(), object)
    }

    /// Pays for work on this many bytes or items, which must not be more than one object may hold.
    pub(crate) fn bulk(&mut self, length: usize) -> Run<()> {
        self.check_room(length)?;
        self.burn(length / BULK_PER_FUEL)
    }

    /// Accounts for an object that has grown in place to this length.
    pub(crate) fn grown(&mut self, length: usize, added: usize) -> Run<()> {
        self.state.garbage.allowance -= (length / 64 - length.saturating_sub(added) / 64) as isize;
        self.check_room(length)
    }

    pub(crate) fn new_text(&mut self, text: impl Into<Arc<str>>) -> Run<Ref> {
        let text = text.into();
        self.bulk(text.len())?;
        Ok(self.allocate(Builtin::String.id(), Body::Text(text)).into())
    }

    /// The program's own constant if it has this text, so that `==` with a literal holds.
    pub(crate) fn intern(&mut self, text: &str) -> Ref {
        self.analysis.text(text).map_or_else(|| self.intern_shared(&text.into()), Ref::from)
    }

    /// The same, without a copy.
    pub(super) fn intern_shared(&mut self, text: &Arc<str>) -> Ref {
        match self.analysis.text(text) {
            Some(constant) => constant.into(),
            None => self.allocate(Builtin::String.id(), Body::Text(Arc::clone(text))).into(),
        }
    }

    pub(crate) fn new_list(&mut self, items: &[Ref]) -> Run<Ref> {
        self.bulk(items.len())?;
        let mut list = self.scratch.collector.spare_lists.pop().unwrap_or_default();
        list.items.extend(items);
        list.is_stack = false;
        Ok(self.allocate(Builtin::List.id(), Body::List(list)).into())
    }

    pub(crate) fn array_of(&mut self, class: ClassId, words: Box<[u64]>) -> Run<Ref> {
        self.bulk(words.len())?;
        Ok(self.allocate(class, Body::Array(words)).into())
    }

    pub(super) fn new_array(&mut self, class: ClassId, length: u64) -> Run<Ref> {
        let length = usize::try_from(length as i64)
            .map_err(|_| Fault::raise(Builtin::NegativeArraySize, (length as i64).to_string()))?;
        self.bulk(length)?;
        self.array_of(class, vec![0; length].into())
    }

    /// A WME or exception with zeroed fields.
    pub(crate) fn new_record(&mut self, class: ClassId) -> Ref {
        let who = self.context.who;
        let length = self.program.classes[class].fields.len();
        let fields = self.state.slots.allocate(who.shard(), length);
        if self.view().descends(class, Builtin::TimeStamped.id()) {
            self.note_next_tick();
            self.state.slots[fields.at(FIRST_FIELD)].word = self.state.now_ms() as u64;
        }
        let count = &mut self.state.characters[who].counters.records;
        *count = count.wrapping_add(1);
        let identity = count.wrapping_add(who.0.wrapping_mul(0x9e37_79b9));
        self.allocate(class, Body::Record(Record { fields, identity, homes: Homes::new() })).into()
    }

    /// A WME with its declared initial values.
    pub(crate) fn new_fact(&mut self, class: ClassId) -> Run<Ref> {
        self.check_room(0)?;
        let fact = self.new_record(class);
        if let Some(init) = self.program.classes[class].init {
            self.call(init, &[fact.0])?;
        }
        Ok(fact)
    }

    pub(crate) fn clone_fact(&mut self, fact: Ref) -> Run<Ref> {
        let object = fact.object().map(|object| &self.state.objects[object]);
        let Some(class) = object.filter(|it| it.record().is_some()).map(|it| it.class) else {
            return Err(self.unusable(fact, "copy this WME"));
        };
        let copy = self.new_record(class);
        for field in 0..self.program.classes[class].fields.len() as u16 {
            let word = self.get_field(fact, field)?;
            self.set_field(copy, field, word)?;
        }
        Ok(copy)
    }

    #[inline]
    pub(crate) fn boxed(&mut self, ty: Type, word: u64) -> Ref {
        match Builtin::boxing(ty) {
            None => Ref(word),
            Some(class) => Ref::small(ty, word)
                .unwrap_or_else(|| self.allocate(class.id(), Body::Wide(ty, word)).into()),
        }
    }

    pub(crate) fn unbox(&self, reference: Ref, ty: Type) -> Run<u64> {
        match (self.view().unboxed(reference), Builtin::boxing(ty)) {
            (Some((found, word)), _) if found == ty => Ok(word),
            (_, Some(class)) if !reference.is_null() => Err(self.bad_cast(reference, class.id())),
            _ => Err(Fault::null(&format!("use this as a {}", self.program.type_name(ty)))),
        }
    }

    #[cold]
    pub(crate) fn bad_cast(&self, reference: Ref, class: ClassId) -> Fault {
        let (from, to) = (self.view().class_name(reference), &self.program.classes[class].name);
        Fault::raise(Builtin::ClassCast, format!("class {from} cannot be cast to class {to}"))
    }

    /// The elements of an array, and their type.
    pub(crate) fn array(&mut self, array: Ref) -> Run<(&[u64], Type)> {
        self.contents(array);
        let class = self.view().class_of(array).map(|class| &self.program.classes[class].kind);
        match (class, self.view().body(array)) {
            (Some(&ClassKind::Array(element)), Some(Body::Array(words))) => Ok((words, element)),
            _ => Err(self.unusable(array, "use this array")),
        }
    }

    pub(crate) fn get_element(&mut self, array: Ref, index: u64) -> Run<u64> {
        let (words, _) = self.array(array)?;
        Ok(words[within(Builtin::ArrayIndexOutOfBounds, index, words.len())?])
    }

    pub(crate) fn set_element(&mut self, array: Ref, index: u64, word: u64) -> Run<()> {
        let (words, element) = self.array(array)?;
        let index = within(Builtin::ArrayIndexOutOfBounds, index, words.len())?;
        if words[index] == word {
            return Ok(());
        }
        if let Type::Ref(class) = element
            && !Ref(word).is_null()
            && !self.view().is_instance(Ref(word), class)
        {
            return Err(Fault::raise(Builtin::ArrayStore, self.view().class_name(Ref(word))));
        }
        if let Some(Body::Array(words)) = self.contents_mut(array) {
            words[index] = word;
        }
        Ok(())
    }

    /// The class by which a `catch` can take the fault, if one can.
    pub(super) fn exception_class(&self, fault: &Fault) -> Option<ClassId> {
        match fault.0.cause {
            Cause::Raised(class, _) => Some(class.id()),
            Cause::Thrown(exception) => self.view().class_of(exception),
            Cause::Limit(_) => None,
        }
    }

    /// The fault as an object, for the `catch` that takes it.
    pub(super) fn exception(&mut self, fault: Fault) -> Run<Ref> {
        match fault.0.cause {
            Cause::Raised(class, ref message) => {
                let (exception, message) =
                    (self.new_record(class.id()), self.new_text(&**message)?);
                self.set_field(exception, FIRST_FIELD, message.0)?;
                Ok(exception)
            }
            Cause::Thrown(exception) => Ok(exception),
            Cause::Limit(_) => Err(fault),
        }
    }

    pub(crate) fn describe_exception(&mut self, exception: Ref) -> String {
        let message = self.get_field(exception, FIRST_FIELD).map_or(Ref::NULL, Ref);
        let class = self.view().class_name(exception);
        self.view()
            .text(message)
            .map_or_else(|| class.to_owned(), |text| format!("{class}: {text}"))
    }
}

//! Carries values across the boundary: words in the world, [`Value`]s outside.

use enabl_program::{Builtin, ClassId, ClassKind, Type, real_word};

use super::Machine;
use crate::{
    CharacterId, Value, WorldError,
    store::{Body, Ref, Target, View, Words, refs},
};

/// How deep a copy goes into WMEs and collections, which may contain themselves.
const EXPORT_DEPTH: u32 = 4;

/// How many items a copy holds before the rest are only described.
const EXPORT_ITEMS: usize = 100_000;

impl View<'_> {
    #[inline]
    pub(crate) fn export(self, word: u64, ty: Type) -> Value {
        self.export_within(word, ty, EXPORT_DEPTH, &mut { EXPORT_ITEMS })
    }

    #[inline]
    pub(crate) fn export_all<C: FromIterator<Value>>(self, words: &[u64], types: &[Type]) -> C {
        words.iter().zip(types).map(|(&word, &ty)| self.export(word, ty)).collect()
    }

    /// The word for a value of this type, if it is a primitive or an enum's constant.
    #[inline(always)]
    pub(crate) fn immediate(self, value: &Value, ty: Type) -> Option<u64> {
        match (value, ty) {
            (&Value::Enum(class, at), Type::Ref(wanted)) if class == wanted => {
                self.constant_name(class, at).map(|_| Ref::constant(class, at).0)
            }
            _ => primitive(value, ty),
        }
    }

    fn export_within(self, word: u64, ty: Type, depth: u32, room: &mut usize) -> Value {
        match ty {
            Type::Boolean => Value::Bool(word != 0),
            Type::Char => String::from_utf16_lossy(&[word as u16]).into(),
            Type::Byte | Type::Short | Type::Int | Type::Long => Value::Int(word as i64),
            Type::Float => Value::Float(f64::from_bits(word) as f32),
            Type::Double => Value::Double(f64::from_bits(word)),
            Type::Ref(_) => self.export_reference(Ref(word), depth, room),
        }
    }

    fn export_reference(self, reference: Ref, depth: u32, room: &mut usize) -> Value {
        if let Some((ty, word)) = self.unboxed(reference) {
            return self.export(word, ty);
        }
        if let Some(text) = self.shared_text(reference) {
            return Value::Text(text);
        }
        let described = || self.class_name(reference).into();
        let object = match reference.target() {
            Target::Null => return Value::Null,
            Target::Character(who) => return Value::Character(who),
            Target::Enum(class, ordinal) => return Value::Enum(class, ordinal),
            Target::Host(class, handle) => return Value::Host(class, handle),
            Target::Object(object) if depth > 0 && *room > 0 => &self.state.objects[object],
            _ => return described(),
        };
        let class = &self.program.classes[object.class];
        let any = Type::from(Builtin::Object);
        let parts: Vec<(u64, Type)> = match (&object.body, &class.kind) {
            (Body::Builder(text), _) => return text.as_str().into(),
            (Body::Record(record), _) => {
                let words = self.state.slots.words(record.fields, class.fields.len());
                words.zip(class.fields.iter().map(|field| field.ty)).collect()
            }
            (Body::Array(words), &ClassKind::Array(ty)) => {
                words.iter().map(|&it| (it, ty)).collect()
            }
            (Body::List(list), _) => list.items.iter().map(|item| (item.0, any)).collect(),
            (Body::Map(set), _) if object.class == Builtin::Set.id() => {
                set.values().map(|(item, _)| (item.0, any)).collect()
            }
            _ => return described(),
        };
        *room = room.saturating_sub(parts.len());
        let parts =
            parts.into_iter().map(|(word, ty)| self.export_within(word, ty, depth - 1, room));
        match object.body {
            Body::Record(_) => Value::Fact(object.class, parts.collect()),
            _ => Value::List(parts.collect()),
        }
    }

    /// A call as an author would write it.
    pub(crate) fn describe_call(self, name: &str, arguments: &[Value]) -> String {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.describe(argument)).collect();
        format!("{name}({})", arguments.join(", "))
    }

    /// The value as an author would write it.
    pub(crate) fn describe(self, value: &Value) -> String {
        let class_name = |id| self.program.classes.get(id).map_or("?", |class| &class.name);
        let list = |items: &[Value]| {
            items.iter().map(|it| self.describe(it)).collect::<Vec<_>>().join(", ")
        };
        match value {
            Value::Null => "null".to_owned(),
            Value::Bool(truth) => truth.to_string(),
            Value::Int(integer) => integer.to_string(),
            Value::Float(real) => crate::library::real_text((*real).into(), Type::Float),
            Value::Double(real) => crate::library::real_text(*real, Type::Double),
            Value::Text(text) => format!("{text:?}"),
            Value::Enum(id, ordinal) => self.constant_name(*id, *ordinal).unwrap_or("?").to_owned(),
            Value::Character(who) => {
                self.state.characters.get(*who).map_or("?", |it| &it.name).to_owned()
            }
            Value::Host(class, handle) => format!("{}#{handle}", class_name(*class)),
            Value::Fact(class, fields) => format!("{}({})", class_name(*class), list(fields)),
            Value::List(items) => format!("[{}]", list(items)),
        }
    }
}

impl Machine<'_> {
    /// The word for a value of a given type, if it is one.
    #[inline]
    pub(crate) fn import(&mut self, value: &Value, ty: Type) -> Result<u64, WorldError> {
        match (value, ty) {
            (Value::Null, Type::Ref(_)) => Ok(0),
            (Value::Text(text), _) if ty == Builtin::String.into() => {
                let text = self.intern_shared(text);
                self.note_import(text);
                Ok(text.0)
            }
            (&Value::Character(who), _)
                if ty == Builtin::Character.into() && self.state.characters.is_present(who) =>
            {
                self.note_import(who.into());
                Ok(Ref::from(who).0)
            }
            (_, Type::Ref(class)) => self.import_instance(value, class),
            _ => primitive(value, ty).ok_or_else(|| self.mismatch(value, ty)),
        }
    }

    #[inline(never)]
    fn import_instance(&mut self, value: &Value, class: ClassId) -> Result<u64, WorldError> {
        let reference = self.import_reference(value, class)?;
        self.note_import(reference.unwrap_or(Ref::NULL));
        let word = reference.filter(|&it| self.view().is_instance(it, class)).map(|it| it.0);
        word.ok_or_else(|| self.mismatch(value, Type::Ref(class)))
    }

    /// What is made for the world may be handed on to a character in any shard.
    pub(super) fn note_import(&mut self, reference: Ref) {
        let crosses = match reference.target() {
            Target::Character(_) => true,
            Target::Object(_) => self.context.who == CharacterId::WORLD,
            _ => false,
        };
        if crosses {
            self.state.is_mingled = Some(true);
        }
    }

    #[cold]
    fn mismatch(&self, value: &Value, ty: Type) -> WorldError {
        let mut expected = self.program.type_name(ty).to_owned();
        if let Type::Ref(class) = ty
            && let ClassKind::Enum(names) = &self.program.classes[class].kind
        {
            expected = format!("{expected} ({})", names.join(", "));
        }
        WorldError::WrongType { expected, found: self.view().describe(value) }
    }

    /// The words for as many values as there must be, each of the type for its position.
    pub(crate) fn import_all(
        &mut self,
        values: &[Value],
        expected: usize,
        type_at: &dyn Fn(usize) -> Type,
    ) -> Result<Words, WorldError> {
        if values.len() != expected {
            return Err(WorldError::WrongCount { expected, found: values.len() });
        }
        let (made, mut words) =
            (self.state.characters[self.context.who].counters.records, Words::new());
        let result = values.iter().enumerate().try_for_each(|(at, value)| {
            self.import(value, type_at(at)).map(|word| words.push(word))
        });
        if result.is_err() {
            // The WMEs among the values before the wrong one must leave no trace.
            self.state.characters[self.context.who].counters.records = made;
        }
        result.map(|()| words)
    }

    /// A new WME with these fields, inherited ones first.
    pub(crate) fn import_fact(
        &mut self,
        class: ClassId,
        values: &[Value],
    ) -> Result<Ref, WorldError> {
        let definition = self.program.classes.get(class).filter(|it| it.kind == ClassKind::Fact);
        let fields = &definition.ok_or(WorldError::Foreign)?.fields;
        let words = self.import_all(values, fields.len(), &|at| fields[at].ty)?;
        let fact = self.new_record(class);
        // Nobody has read it yet, and no memory lists it.
        if let Some(slots) = self.view().fields_of(fact) {
            self.state.slots.fill(slots, &words);
        }
        Ok(fact)
    }

    fn import_reference(
        &mut self,
        value: &Value,
        wanted: ClassId,
    ) -> Result<Option<Ref>, WorldError> {
        let program = self.program;
        let kind = |class| program.classes.get(class).map(|class| &class.kind);
        let is_boxed = |&ty: &Type| Builtin::boxing(ty).map(Builtin::id) == Some(wanted);
        if let Some(ty) = PRIMITIVES.into_iter().find(is_boxed) {
            return Ok(primitive(value, ty).map(|word| self.boxed(ty, word)));
        }
        Ok(match *value {
            Value::Null => None,
            Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::Double(_) => {
                let natural: &[Type] = match value {
                    Value::Float(_) => &[Type::Float],
                    _ => &[Type::Boolean, Type::Int, Type::Long, Type::Double],
                };
                let found = natural.iter().find_map(|&ty| Some((ty, primitive(value, ty)?)));
                found.map(|(ty, word)| self.boxed(ty, word))
            }
            Value::Text(ref text) => match kind(wanted) {
                Some(ClassKind::Enum(names)) => names
                    .iter()
                    .position(|name| **name == **text)
                    .map(|at| Ref::constant(wanted, at as u16)),
                _ if program.is_subclass(wanted, Builtin::Character.id()) => {
                    self.character_named(text).map(Ref::from)
                }
                _ => Some(self.intern_shared(text)),
            },
            Value::Enum(class, at) => {
                self.view().constant_name(class, at).map(|_| Ref::constant(class, at))
            }
            Value::Character(who) => self.state.characters.get(who).map(|_| who.into()),
            Value::Host(class, handle) => {
                (kind(class) == Some(&ClassKind::Host)).then(|| Ref::host(class, handle))
            }
            Value::Fact(class, ref fields) => Some(self.import_fact(class, fields)?),
            Value::List(ref items) => match kind(wanted) {
                Some(&ClassKind::Array(element)) => {
                    let words = self.import_all(items, items.len(), &|_| element)?;
                    self.array_of(wanted, words[..].into()).ok()
                }
                _ => {
                    let words = self.import_all(items, items.len(), &|_| Builtin::Object.into())?;
                    self.new_list(&refs(&mut words.iter().copied().map(Ref))).ok()
                }
            },
        })
    }
}

const PRIMITIVES: [Type; 8] = [
    Type::Boolean,
    Type::Char,
    Type::Byte,
    Type::Short,
    Type::Int,
    Type::Long,
    Type::Float,
    Type::Double,
];

/// The word for a value of a primitive type, if it is one.
#[inline(always)]
pub(crate) fn primitive(value: &Value, ty: Type) -> Option<u64> {
    match (ty, value) {
        (Type::Boolean, &Value::Bool(truth)) => Some(truth.into()),
        (Type::Byte, &Value::Int(integer)) => i8::try_from(integer).ok().map(|it| it as u64),
        (Type::Short, &Value::Int(integer)) => i16::try_from(integer).ok().map(|it| it as u64),
        (Type::Int, &Value::Int(integer)) => i32::try_from(integer).ok().map(|it| it as u64),
        (Type::Long, &Value::Int(integer)) => Some(integer as u64),
        (Type::Float, _) => value.as_number().map(|real| real_word((real as f32).into())),
        (Type::Double, _) => value.as_number().map(real_word),
        (Type::Char, Value::Text(text)) => {
            let mut units = text.encode_utf16();
            units.next().filter(|_| units.next().is_none()).map(u64::from)
        }
        _ => None,
    }
}

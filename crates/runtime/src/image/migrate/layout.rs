//! Carries single values, and the fields or variables that hold them, into the new program.

use enabl_program::{Builtin, ClassId, ClassKind, Field, Namespace, Program, Type, real_word};

use super::{Fate, Migrator};
use crate::image::{
    records::{BodyRecord, Datum, Number},
    resolve::found,
    schema::Member,
};

pub(super) const NULL: Datum = Datum::Word(0);

/// Where a field or variable gets its value from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) position: usize,
    /// For a reference, `Object`.
    ty: Type,
    pub(super) is_retyped: bool,
}

/// The source of each new field or variable, found by name. The old ones come with their positions.
pub(super) fn sources<'f, 'm>(
    program: &Program,
    renames: Option<Namespace>,
    old: impl Iterator<Item = (usize, &'m Member)> + Clone,
    new: impl IntoIterator<Item = &'f Field>,
) -> Vec<Option<Source>> {
    let source = |field: &Field| {
        let is_heir = |(_, it): &(usize, &Member)| {
            renames.map_or(&*it.name, |names| program.current_name(names, &it.name)) == field.name
        };
        let (position, old) = old.clone().find(is_heir)?;
        Some(Source {
            position,
            ty: erased_type(program, &old.ty),
            is_retyped: program.current_type_name(&old.ty) != program.type_name(field.ty),
        })
    };
    new.into_iter().map(source).collect()
}

/// The old fields or variables that are the source of none.
pub(super) fn dropped<'m>(
    old: &'m [Member],
    sources: &[Option<Source>],
) -> impl Iterator<Item = &'m str> {
    let is_used = |at| sources.iter().flatten().any(|it| it.position == at);
    old.iter().enumerate().filter(move |&(at, _)| !is_used(at)).map(|(_, it)| &*it.name)
}

/// The primitive type with this name, or else `Object`.
pub(super) fn erased_type(program: &Program, name: &str) -> Type {
    use Type::*;
    let mut primitives = [Boolean, Char, Byte, Short, Int, Long, Float, Double].into_iter();
    primitives.find(|&it| program.type_name(it) == name).unwrap_or(Builtin::Object.into())
}

impl Migrator<'_> {
    /// The value for a field or variable of the type `ty`, unless it must be reset.
    pub(super) fn carry(&self, source: Source, old: &[Datum], ty: Type) -> Option<Datum> {
        let datum = *old.get(source.position)?;
        match (source.ty, ty, datum) {
            (Type::Ref(_), Type::Ref(_), Datum::Word(_)) => (!source.is_retyped).then_some(NULL),
            (Type::Ref(_), Type::Ref(class), _) => match self.reference(datum) {
                Some(it) => self.fits(it, class, source.is_retyped).then_some(it),
                None if source.is_retyped || matches!(datum, Datum::Enum(..)) => None,
                None => Some(NULL),
            },
            (from, _, Datum::Word(word)) => convert(word, from, ty).map(Datum::Word),
            _ => None,
        }
    }

    /// An argument or element whose declared type is the same, or null if it has no place there.
    pub(super) fn carry_as(&self, datum: Datum, ty: Type) -> Datum {
        match ty {
            Type::Ref(class) => {
                self.reference(datum).filter(|&it| self.fits(it, class, false)).unwrap_or(NULL)
            }
            _ => datum,
        }
    }

    /// A reference, unless what it refers to is gone.
    pub(super) fn reference(&self, datum: Datum) -> Option<Datum> {
        let survives = match datum {
            Datum::Object(object) => self.object_class(object).is_some(),
            Datum::Node(node) => {
                self.program.analysis().reflects && self.fate(node) != Fate::Vanishes
            }
            Datum::Host(class, _) => {
                self.program.classes[found(&self.names.classes, class)?].kind == ClassKind::Host
            }
            Datum::Enum(class, ordinal) => {
                let old =
                    self.schema.classes.get(class as usize)?.constants.get(usize::from(ordinal));
                let ordinal =
                    ordinal_once_named(self.program, found(&self.names.classes, class)?, old?);
                return ordinal.map(|ordinal| Datum::Enum(class, ordinal));
            }
            Datum::Word(_) | Datum::Text(_) | Datum::Character(_) | Datum::Small(..) => true,
        };
        survives.then_some(datum)
    }

    /// An object's class, if the program still has it and for the same kind of thing.
    pub(super) fn object_class(&self, object: Number) -> Option<ClassId> {
        let record = self.records.objects.get(object as usize)?;
        found(&self.names.classes, record.class).filter(|&class| {
            match self.program.classes[class].kind {
                ClassKind::Fact | ClassKind::Exception => {
                    matches!(record.body, BodyRecord::Record { .. })
                }
                ClassKind::Array(_) => matches!(record.body, BodyRecord::Array(_)),
                ClassKind::Library => !matches!(record.body, BodyRecord::Record { .. }),
                _ => false,
            }
        })
    }

    fn fits(&self, datum: Datum, class: ClassId, is_retyped: bool) -> bool {
        let own = match datum {
            Datum::Word(_) => return true,
            // A node keeps its class, which is built in.
            Datum::Node(_) if !is_retyped => return true,
            Datum::Node(_) => Some(Builtin::Wme.id()),
            Datum::Object(object) => self.object_class(object),
            Datum::Text(_) => Some(Builtin::String.id()),
            Datum::Character(who) => (self.records.characters.get(who.index()))
                .map(|it| self.program.entities[self.entity_of(it)].class),
            Datum::Enum(class, _) | Datum::Host(class, _) => found(&self.names.classes, class),
            Datum::Small(ty, _) => Builtin::boxing(ty).map(Builtin::id),
        };
        own.is_some_and(|own| self.program.is_subclass(own, class))
    }
}

pub(in crate::image) fn ordinal_once_named(
    program: &Program,
    class: ClassId,
    old: &str,
) -> Option<u16> {
    let ClassKind::Enum(constants) = &program.classes[class].kind else { return None };
    let name = program.current_name(Namespace::Members(class), old);
    constants.iter().position(|it| it == name).map(|it| it as u16)
}

/// A primitive value as one of another type, if that loses nothing.
fn convert(word: i64, from: Type, to: Type) -> Option<i64> {
    use Type::*;
    let real = f64::from_bits(word as u64);
    match (from, to) {
        _ if from == to => Some(word),
        (Byte | Short | Int | Long, Byte) => i8::try_from(word).ok().map(i64::from),
        (Byte | Short | Int | Long, Short) => i16::try_from(word).ok().map(i64::from),
        (Byte | Short | Int | Long, Int) => i32::try_from(word).ok().map(i64::from),
        (Byte | Short | Int, Long) | (Float, Double) => Some(word),
        (Byte | Short | Int | Long, Float | Double) if word as f64 as i128 == word.into() => {
            convert(real_word(word as f64) as i64, Double, to)
        }
        (Double, Float) => (real_word(f64::from(real as f32)) == word as u64).then_some(word),
        (Float | Double, Byte | Short | Int | Long) if real.fract() == 0.0 => {
            convert(i64::try_from(real as i128).ok()?, Long, to)
        }
        _ => None,
    }
}

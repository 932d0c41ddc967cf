//! Static types. Unlike the runtime's, they have type arguments and a type for mistakes.

use enabl_program::{Builtin, ClassId, Type};

/// The static type of an expression or variable.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Ty {
    Boolean,
    Char,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    /// An array's type arguments are those of its elements.
    Class(ClassId, Arguments),
    Null,
    /// A bare constant that several enums have, by its position among all constants' names.
    EnumName(u32),
    #[default]
    Void,
    /// Wrong, or assumed to be the host's. It fits everything, so nothing more is reported.
    Unknown,
}

/// An interned list of type arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Arguments(pub(crate) u32);

impl Arguments {
    pub(crate) const NONE: Self = Self(0);
}

impl Ty {
    pub(crate) const OBJECT: Self = Self::of(Builtin::Object);
    pub(crate) const STRING: Self = Self::of(Builtin::String);
    pub(crate) const MEMORY: Self = Self::of(Builtin::Memory);
    pub(crate) const CHARACTER: Self = Self::of(Builtin::Character);

    pub(crate) const PRIMITIVES: [Self; 8] = [
        Self::Boolean,
        Self::Char,
        Self::Byte,
        Self::Short,
        Self::Int,
        Self::Long,
        Self::Float,
        Self::Double,
    ];

    pub(crate) const fn of(builtin: Builtin) -> Self {
        Self::raw(builtin.id())
    }

    pub(crate) const fn raw(class: ClassId) -> Self {
        Self::Class(class, Arguments::NONE)
    }

    pub(crate) fn erase(self) -> Type {
        match self {
            Self::Boolean => Type::Boolean,
            Self::Char => Type::Char,
            Self::Byte => Type::Byte,
            Self::Short => Type::Short,
            Self::Int => Type::Int,
            Self::Long => Type::Long,
            Self::Float => Type::Float,
            Self::Double => Type::Double,
            Self::Class(class, _) => Type::Ref(class),
            Self::Null | Self::EnumName(_) | Self::Void | Self::Unknown => Builtin::Object.into(),
        }
    }

    pub(crate) fn class(self) -> Option<ClassId> {
        match self {
            Self::Class(class, _) => Some(class),
            _ => None,
        }
    }

    pub(crate) fn is_unknown(self) -> bool {
        self == Self::Unknown
    }

    pub(crate) fn is_integral(self) -> bool {
        matches!(self, Self::Char | Self::Byte | Self::Short | Self::Int | Self::Long)
    }

    pub(crate) fn is_real(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    pub(crate) fn is_numeric(self) -> bool {
        self.is_integral() || self.is_real()
    }

    pub(crate) fn is_primitive(self) -> bool {
        self.is_numeric() || self == Self::Boolean
    }

    /// The box of a primitive type; any other type itself.
    pub(crate) fn boxed(self) -> Self {
        Builtin::boxing(self.erase()).map_or(self, Self::of)
    }

    /// The primitive type in a box; any other type itself.
    pub(crate) fn unboxed(self) -> Self {
        let Self::Class(..) = self else { return self };
        Self::PRIMITIVES.into_iter().find(|it| it.boxed() == self).unwrap_or(self)
    }

    /// Whether Java turns this primitive type into the other without a cast.
    pub(crate) fn widens_to(self, other: Self) -> bool {
        let rank = |ty| Self::PRIMITIVES.iter().position(|&it| it == ty);
        match (self, other) {
            _ if self == other => self.is_primitive(),
            (Self::Char, Self::Byte | Self::Short) => false,
            _ => self.is_numeric() && other.is_numeric() && rank(self) < rank(other),
        }
    }

    /// The type in which Java computes with two numbers.
    pub(crate) fn promote(self, other: Self) -> Self {
        let mut wide = [Self::Double, Self::Float, Self::Long].into_iter();
        wide.find(|&it| it == self || it == other).unwrap_or(Self::Int)
    }
}

impl From<Type> for Ty {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Boolean => Self::Boolean,
            Type::Char => Self::Char,
            Type::Byte => Self::Byte,
            Type::Short => Self::Short,
            Type::Int => Self::Int,
            Type::Long => Self::Long,
            Type::Float => Self::Float,
            Type::Double => Self::Double,
            Type::Ref(class) => Self::raw(class),
        }
    }
}

pub(crate) fn erase_all(types: &[Ty]) -> Vec<Type> {
    types.iter().map(|ty| ty.erase()).collect()
}

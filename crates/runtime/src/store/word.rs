//! How a reference fits in a word: a tag in the top byte, and its payload below.

use std::num::NonZeroU32;

use enabl_program::{ClassId, TextId, Type, real_word};

use super::{CharacterId, Handle, NodeId, ObjectId};

/// A reference. Two are the same object exactly if their words are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ref(pub(crate) u64);

/// A list for the moment, which is seldom long enough to allocate.
pub(crate) type Refs = smallvec::SmallVec<[Ref; 16]>;

/// One loop serves all that is collected so, for the size of the WebAssembly.
pub(crate) fn refs(items: &mut dyn Iterator<Item = Ref>) -> Refs {
    let mut refs = Refs::new();
    items.for_each(|item| refs.push(item));
    refs
}

/// Like [`Refs`], for arguments and fields. Each other size would add to the WebAssembly.
pub(crate) type Words = smallvec::SmallVec<[u64; 12]>;

/// What a [`Ref`] refers to.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Target {
    Null,
    Object(ObjectId),
    Node(NodeId),
    Text(TextId),
    Character(CharacterId),
    Enum(ClassId, u16),
    Host(ClassId, u32),
    /// A boxed value of at most 32 bits, with its stored word.
    Small(Type, u64),
}

const OBJECT: u8 = 1;
const NODE: u8 = 2;
const TEXT: u8 = 3;
const CHARACTER: u8 = 4;
const ENUM: u8 = 5;
const HOST: u8 = 6;
const SMALL: u8 = 7;

const SMALL_TYPES: [Type; 6] =
    [Type::Boolean, Type::Char, Type::Byte, Type::Short, Type::Int, Type::Float];

impl Ref {
    pub(crate) const NULL: Self = Self(0);

    #[inline]
    const fn pack(tag: u8, middle: u16, low: u32) -> Self {
        Self((tag as u64) << 56 | (middle as u64) << 32 | low as u64)
    }

    #[inline]
    pub(crate) fn constant(class: ClassId, ordinal: u16) -> Self {
        Self::pack(ENUM, class.0, ordinal.into())
    }

    pub(crate) fn host(class: ClassId, handle: u32) -> Self {
        Self::pack(HOST, class.0, handle)
    }

    /// Boxes a value without the heap, if its type is small enough.
    #[inline]
    pub(crate) fn small(ty: Type, word: u64) -> Option<Self> {
        let position = SMALL_TYPES.iter().position(|&small| small == ty)?;
        let bits =
            if ty == Type::Float { (f64::from_bits(word) as f32).to_bits() } else { word as u32 };
        Some(Self::pack(SMALL, position as u16, bits))
    }

    #[inline]
    pub(crate) fn is_null(self) -> bool {
        self == Self::NULL
    }

    /// Whether it may be a string or a box, which another reference can equal.
    #[inline]
    pub(crate) fn may_have_content(self) -> bool {
        matches!((self.0 >> 56) as u8, OBJECT | TEXT | SMALL)
    }

    #[inline]
    fn handle<H: Handle>(self, tag: u8) -> Option<H> {
        NonZeroU32::new(self.0 as u32).filter(|_| (self.0 >> 56) as u8 == tag).map(H::new)
    }

    #[inline]
    pub(crate) fn object(self) -> Option<ObjectId> {
        self.handle(OBJECT)
    }

    #[inline]
    pub(crate) fn node(self) -> Option<NodeId> {
        self.handle(NODE)
    }

    #[inline]
    pub(crate) fn constant_text(self) -> Option<TextId> {
        ((self.0 >> 56) as u8 == TEXT).then_some(TextId(self.0 as u32))
    }

    pub(crate) fn character(self) -> Option<CharacterId> {
        if let Target::Character(who) = self.target() { Some(who) } else { None }
    }

    #[inline]
    pub(crate) fn target(self) -> Target {
        let (middle, low) = ((self.0 >> 32) as u16, self.0 as u32);
        match (self.0 >> 56) as u8 {
            OBJECT => self.object().map_or(Target::Null, Target::Object),
            NODE => self.node().map_or(Target::Null, Target::Node),
            TEXT => Target::Text(TextId(low)),
            CHARACTER => Target::Character(CharacterId(low)),
            ENUM => Target::Enum(ClassId(middle), low as u16),
            HOST => Target::Host(ClassId(middle), low),
            SMALL => match SMALL_TYPES.get(usize::from(middle)) {
                Some(Type::Float) => {
                    Target::Small(Type::Float, real_word(f32::from_bits(low).into()))
                }
                Some(&ty) => Target::Small(ty, low as i32 as u64),
                None => Target::Null,
            },
            _ => Target::Null,
        }
    }
}

impl From<ObjectId> for Ref {
    #[inline]
    fn from(object: ObjectId) -> Self {
        Self::pack(OBJECT, 0, object.address())
    }
}

impl From<NodeId> for Ref {
    #[inline]
    fn from(node: NodeId) -> Self {
        Self::pack(NODE, 0, node.address())
    }
}

impl From<TextId> for Ref {
    #[inline]
    fn from(text: TextId) -> Self {
        Self::pack(TEXT, 0, text.0)
    }
}

impl From<CharacterId> for Ref {
    #[inline]
    fn from(character: CharacterId) -> Self {
        Self::pack(CHARACTER, 0, character.0)
    }
}

impl<T: Into<Self>> From<Option<T>> for Ref {
    #[inline]
    fn from(target: Option<T>) -> Self {
        target.map_or(Self::NULL, Into::into)
    }
}

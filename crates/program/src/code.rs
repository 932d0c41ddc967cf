//! Register bytecode, for mental acts, functions, arguments and the Java inside tests.
//!
//! Code sees a window of 256 untagged registers; see [`Type`] for how values are stored. Each use
//! of a [`CodeId`] says what the registers hold on entry and where the result goes. The others
//! hold garbage.

use serde::{Deserialize, Serialize};

use crate::{ClassId, CodeId, HostFunctionId, Native, NodeField, NumberId, Span, TextId, Type};

/// A register of the current window.
pub type Reg = u8;

/// How many registers a window has.
pub const REGISTERS: usize = 256;

/// A run of instructions that ends in a return, a throw or a loop.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Code {
    /// The instructions.
    pub ops: Vec<Op>,
    /// Where each instruction comes from, for errors.
    pub spans: Vec<Span>,
    /// The `catch` clauses, innermost first.
    pub handlers: Vec<Handler>,
}

/// Where an exception thrown in `start..end` goes.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Handler {
    /// The first instruction covered.
    pub start: u32,
    /// The instruction after the last one covered.
    pub end: u32,
    /// The exceptions caught, subclasses included.
    pub class: ClassId,
    /// Receives the exception.
    pub dst: Reg,
    /// Where to go on, at or after `end`.
    pub target: u32,
}

/// One instruction. `dst` receives the result, and may be one of the operands.
///
/// Float arithmetic is double arithmetic followed by [`Conversion::DoubleToFloat`], which gives
/// the same result. Integer comparisons also serve booleans, and `Eq` and `Ne` references.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the plain instructions and their operands explain themselves")]
#[rustfmt::skip]
pub enum Op {
    Move { dst: Reg, src: Reg },
    /// Also `false`, `true`, `null` and `0.0`.
    Int { dst: Reg, value: i32 },
    Number { dst: Reg, number: NumberId },
    Text { dst: Reg, text: TextId },
    Enum { dst: Reg, class: ClassId, ordinal: u16 },

    /// Reads a variable of the running behavior.
    LoadLocal { dst: Reg, index: u16 },
    StoreLocal { src: Reg, index: u16 },
    /// Reads a variable of the running character.
    LoadVariable { dst: Reg, index: u16 },
    StoreVariable { src: Reg, index: u16 },
    /// Reads a variable of the world.
    LoadGlobal { dst: Reg, index: u16 },
    StoreGlobal { src: Reg, index: u16 },
    /// Reads a variable of any character.
    LoadMember { dst: Reg, character: Reg, index: u16 },
    StoreMember { src: Reg, character: Reg, index: u16 },

    /// Makes a WME or exception with zeroed fields, and stamps a `TimeStampedWME` with the time.
    /// Calling [`Class::init`](crate::Class::init) is up to the code.
    New { dst: Reg, class: ClassId },
    GetField { dst: Reg, object: Reg, field: u16 },
    SetField { src: Reg, object: Reg, field: u16 },
    GetNodeField { dst: Reg, node: Reg, field: NodeField },
    /// `class` is the array's, not the element's.
    NewArray { dst: Reg, length: Reg, class: ClassId },
    ArrayLength { dst: Reg, array: Reg },
    GetElement { dst: Reg, array: Reg, index: Reg },
    SetElement { src: Reg, array: Reg, index: Reg },

    AddInt { dst: Reg, a: Reg, b: Reg },
    SubInt { dst: Reg, a: Reg, b: Reg },
    MulInt { dst: Reg, a: Reg, b: Reg },
    DivInt { dst: Reg, a: Reg, b: Reg },
    RemInt { dst: Reg, a: Reg, b: Reg },
    ShlInt { dst: Reg, a: Reg, b: Reg },
    ShrInt { dst: Reg, a: Reg, b: Reg },
    UshrInt { dst: Reg, a: Reg, b: Reg },
    AddLong { dst: Reg, a: Reg, b: Reg },
    SubLong { dst: Reg, a: Reg, b: Reg },
    MulLong { dst: Reg, a: Reg, b: Reg },
    DivLong { dst: Reg, a: Reg, b: Reg },
    RemLong { dst: Reg, a: Reg, b: Reg },
    ShlLong { dst: Reg, a: Reg, b: Reg },
    ShrLong { dst: Reg, a: Reg, b: Reg },
    UshrLong { dst: Reg, a: Reg, b: Reg },
    AddDouble { dst: Reg, a: Reg, b: Reg },
    SubDouble { dst: Reg, a: Reg, b: Reg },
    MulDouble { dst: Reg, a: Reg, b: Reg },
    DivDouble { dst: Reg, a: Reg, b: Reg },
    RemDouble { dst: Reg, a: Reg, b: Reg },
    NegDouble { dst: Reg, src: Reg },
    And { dst: Reg, a: Reg, b: Reg },
    Or { dst: Reg, a: Reg, b: Reg },
    Xor { dst: Reg, a: Reg, b: Reg },
    /// Negates a boolean.
    Not { dst: Reg, src: Reg },
    Convert { dst: Reg, src: Reg, conversion: Conversion },

    Eq { dst: Reg, a: Reg, b: Reg },
    Ne { dst: Reg, a: Reg, b: Reg },
    Lt { dst: Reg, a: Reg, b: Reg },
    Le { dst: Reg, a: Reg, b: Reg },
    EqDouble { dst: Reg, a: Reg, b: Reg },
    NeDouble { dst: Reg, a: Reg, b: Reg },
    LtDouble { dst: Reg, a: Reg, b: Reg },
    LeDouble { dst: Reg, a: Reg, b: Reg },

    // The commonest operations with a constant on the right, which saves loading it.
    AddIntConstant { dst: Reg, a: Reg, b: i32 },
    MulIntConstant { dst: Reg, a: Reg, b: i32 },
    RemIntConstant { dst: Reg, a: Reg, b: i32 },
    AddLongConstant { dst: Reg, a: Reg, b: i32 },
    MulLongConstant { dst: Reg, a: Reg, b: i32 },
    RemLongConstant { dst: Reg, a: Reg, b: i32 },
    EqConstant { dst: Reg, a: Reg, b: i32 },
    NeConstant { dst: Reg, a: Reg, b: i32 },
    LtConstant { dst: Reg, a: Reg, b: i32 },
    GtConstant { dst: Reg, a: Reg, b: i32 },

    /// Boxes a value of the primitive type `ty`.
    Box { dst: Reg, src: Reg, ty: Type },
    /// Throws on null, and on anything but a box of the primitive type `ty`.
    Unbox { dst: Reg, src: Reg, ty: Type },
    InstanceOf { dst: Reg, src: Reg, class: ClassId },
    /// Throws unless `src` is null or an instance of the class.
    CheckCast { src: Reg, class: ClassId },
    /// Joins the texts of `count` references, starting at `base`, into a new string.
    Concat { dst: Reg, base: Reg, count: u8 },

    /// Jumps forward.
    Jump { target: u32 },
    JumpIf { condition: Reg, target: u32 },
    JumpUnless { condition: Reg, target: u32 },
    /// Jumps backward. Each round of a loop runs exactly one, as budgets count them.
    Loop { target: u32 },
    /// Calls a function whose window starts at `base`, where the result arrives too.
    /// Every register from `base` up is lost.
    Call { code: CodeId, base: Reg },
    /// The arguments start at `base`, the receiver first. `dst` is written even by a `void` call.
    Native { dst: Reg, base: Reg, native: Native },
    /// Registers are used as by `Call`.
    Host { function: HostFunctionId, base: Reg },
    Throw { src: Reg },
    Return { src: Reg },
    ReturnNothing,

    /// The running character.
    SelfCharacter { dst: Reg },
    /// The character of that name, or null.
    NamedCharacter { dst: Reg, name: TextId },
    /// The time in ms. A waiting condition that reads it is tested again at every tick.
    Now { dst: Reg },
    /// The time in ms, for a comparison that is followed by a `WakeWhen`.
    NowForDeadline { dst: Reg },
    /// Sets a timer for a comparison of two doubles, where `level - rising` falls by one each ms.
    WakeWhen { rising: Reg, level: Reg },
}

/// A change of number type that alters the stored word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "Java's casts")]
pub enum Conversion {
    ToByte,
    ToShort,
    ToChar,
    /// From any integer type.
    ToInt,
    /// From any integer type.
    IntegerToFloat,
    /// From any integer type.
    IntegerToDouble,
    DoubleToFloat,
    /// From a float too.
    DoubleToInt,
    /// From a float too.
    DoubleToLong,
}

impl Conversion {
    /// Converts a stored word, as Java does.
    #[inline]
    pub fn apply(self, word: u64) -> u64 {
        let (integer, real) = (word as i64, f64::from_bits(word));
        match self {
            Self::ToByte => integer as i8 as u64,
            Self::ToShort => integer as i16 as u64,
            Self::ToChar => u64::from(integer as u16),
            Self::ToInt => integer as i32 as u64,
            Self::IntegerToFloat => real_word(f64::from(integer as f32)),
            Self::IntegerToDouble => real_word(integer as f64),
            Self::DoubleToFloat => real_word(f64::from(real as f32)),
            Self::DoubleToInt => real as i32 as u64,
            Self::DoubleToLong => real as i64 as u64,
        }
    }
}

/// The word that stores a float or double. Processors disagree on the bits of a NaN, so only one
/// is ever stored.
#[inline]
pub fn real_word(real: f64) -> u64 {
    if real.is_nan() { 0x7ff8_0000_0000_0000 } else { real.to_bits() }
}

/// What running something can do besides giving a result.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Purity {
    /// Nothing: it can be run again, or not at all, and nobody can tell.
    #[default]
    Pure,
    /// It may draw a random number or ask the host.
    Query,
    /// It may change something, or print.
    Effect,
}

/// A function or method that the host supplies.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HostFunction {
    /// `distance`, `Unit.attack`, or `Unit.new` for a constructor.
    pub name: String,
    /// The receiver first, if there is one.
    pub parameters: Vec<Type>,
    /// Absent for `void`.
    pub result: Option<Type>,
    /// As declared.
    pub purity: Purity,
    /// Called like a function when the host does not answer.
    pub stand_in: Option<CodeId>,
    /// Whether it is a constructor, whose stand-in is to make a fresh handle.
    pub constructs: bool,
}

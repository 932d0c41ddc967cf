//! Checks Java by Java's rules, and lowers it to the typed tree.

mod assignments;
mod calls;
mod control;
mod conversions;
mod creation;
mod expressions;
mod fold;
mod helpers;
mod library_calls;
mod lines;
mod methods;
mod names;
mod operators;
mod overloads;
mod statements;

pub(crate) use self::{
    calls::Call,
    control::JumpTarget,
    conversions::{boxed, conversions, to_primitive},
    helpers::Helper,
    helpers::length,
    library_calls::NAMESPACES,
    lines::WrittenLine,
    names::library_constants,
    operators::{arithmetic, compare, logical, not},
    overloads::{Selection, Signature},
};

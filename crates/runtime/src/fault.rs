//! What interrupts running code.

use enabl_program::{Builtin, Span};

use crate::store::Ref;

pub(crate) type Run<T> = Result<T, Fault>;

/// An exception on its way to a handler, or to failing its step.
#[derive(Debug)]
pub(crate) struct Fault(pub(crate) Box<Details>);

#[derive(Debug)]
pub(crate) struct Details {
    pub(crate) cause: Cause,
    /// The innermost place that it has passed.
    pub(crate) span: Option<Span>,
}

#[derive(Debug, Clone)]
pub(crate) enum Cause {
    /// The runtime raised an exception, with the message that Java would give it.
    Raised(Builtin, String),
    /// The program threw this object.
    Thrown(Ref),
    /// A bound was reached. Nothing catches this, and the character rests until the next tick.
    Limit(String),
}

impl Fault {
    #[cold]
    pub(crate) fn new(cause: Cause) -> Self {
        Self(Box::new(Details { cause, span: None }))
    }

    #[cold]
    pub(crate) fn raise(class: Builtin, message: impl Into<String>) -> Self {
        Self::new(Cause::Raised(class, message.into()))
    }

    #[cold]
    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(Cause::Limit(message.into()))
    }

    /// `action` completes "cannot …".
    #[cold]
    pub(crate) fn null(action: &str) -> Self {
        Self::raise(Builtin::NullPointer, format!("cannot {action}, because it is null"))
    }

    #[cold]
    pub(crate) fn out_of_bounds(class: Builtin, index: i64, length: usize) -> Self {
        Self::raise(class, format!("Index {index} out of bounds for length {length}"))
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }
}

/// Checks an index against a length.
#[inline]
pub(crate) fn within(class: Builtin, index: u64, length: usize) -> Run<usize> {
    if index < length as u64 {
        Ok(index as usize)
    } else {
        Err(Fault::out_of_bounds(class, index as i64, length))
    }
}

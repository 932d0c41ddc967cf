//! How characters take directions: the [measures](measure) of one take, a [study](Study) over many
//! seeds and settings, and what [viewers](Viewing) notice.
//!
//! Taking directions is the library's `std.direction`. This crate only watches.

mod measures;
mod overhead;
mod study;
mod variants;
mod viewings;

pub use crate::{
    measures::{Compliant, Measures, Meter, NEAR, measure},
    overhead::overhead,
    study::{Outcome, Study, StudyError},
    variants::{Variant, variants},
    viewings::{
        Estimate, QUESTIONS, Verdicts, Viewing, ViewingsError, read_viewings, write_viewings,
    },
};

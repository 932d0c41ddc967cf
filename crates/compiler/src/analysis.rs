//! Compiling for an editor, which keeps its trees and wants more than a program.

use std::{cell::RefCell, sync::LazyLock};

use enabl_program::{Program, Span};
use enabl_syntax::Parse;

use crate::{
    Diagnostic, Options, Source, compiler,
    index::{Errand, Index, Notes, Offer},
    modules, with_stack_for,
};

/// The outcome of [`analyse`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Absent if there is an error.
    pub program: Option<Program>,
    /// The errors and warnings, by position.
    pub diagnostics: Vec<Diagnostic>,
    /// It covers whatever could be understood, errors or not. It is sorted on first use.
    pub index: LazyLock<Index, Box<dyn FnOnce() -> Index + Send>>,
}

/// Like [`compile`](crate::compile), for sources that have been parsed.
pub fn analyse(sources: &[Source], parses: &[Parse], options: &Options) -> Analysis {
    let (files, parses) = modules::gather_parsed(sources, parses.to_vec());
    let (compilation, notes) = with_stack_for(&parses, || {
        let notes = RefCell::new(Notes::default());
        let compilation = compiler::run(&files, &parses, options, Errand::Index(&notes));
        (compilation, notes.into_inner())
    });
    let index = LazyLock::new(Box::new(|| notes.finish()) as Box<_>);
    Analysis { program: compilation.program, diagnostics: compilation.diagnostics, index }
}

/// What could stand in place of the [`CURSOR`](crate::CURSOR) that is written at `cursor`. Only
/// the declarations and the code around it are compiled.
pub fn offers(sources: &[Source], parses: &[Parse], cursor: Span) -> Vec<Offer> {
    let (files, parses) = modules::gather_parsed(sources, parses.to_vec());
    with_stack_for(&parses, || {
        let offers = RefCell::default();
        compiler::run(&files, &parses, &Options::default(), Errand::Complete(cursor, &offers));
        offers.into_inner().finish()
    })
}

/// The diagnostics within a part of a file, for which only the declarations and that part are
/// compiled. It lacks the few that take the whole program to find, such as a cue that is impure.
pub fn check_part(
    sources: &[Source],
    parses: &[Parse],
    options: &Options,
    part: Span,
) -> Vec<Diagnostic> {
    let (files, parses) = modules::gather_parsed(sources, parses.to_vec());
    let run = || compiler::run(&files, &parses, options, Errand::Check(part)).diagnostics;
    let mut found = with_stack_for(&parses, run);
    found
        .retain(|it| it.span.file == part.file && (part.start..=part.end).contains(&it.span.start));
    found
}

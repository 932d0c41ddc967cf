//! What an import has counted and found.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fmt::{self, Display},
    path::{Path, PathBuf},
    rc::Rc,
};

use enabl::compiler::Severity;

/// Something that the author should know about a line of a source.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    /// The file.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: u32,
    /// An error means that there is no project, or that it does not check.
    pub severity: Severity,
    /// Its kind, in kebab case.
    pub code: &'static str,
    /// What is the matter.
    pub message: String,
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, severity, code, message } = self;
        let severity = if *severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{}:{line}: {severity}[{code}]: {message}", file.display())
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Place {
    pub(crate) file: Rc<Path>,
    pub(crate) line: u32,
}

/// What is used in several places is reported once.
#[derive(Default)]
pub(crate) struct Report {
    findings: RefCell<BTreeSet<Finding>>,
    counts: RefCell<BTreeMap<&'static str, usize>>,
}

impl Report {
    pub(crate) fn count(&self, what: &'static str, amount: usize) {
        if amount > 0 {
            *self.counts.borrow_mut().entry(what).or_default() += amount;
        }
    }

    pub(crate) fn error(&self, place: &Place, code: &'static str, message: impl Display) {
        self.add(place, Severity::Error, code, message);
    }

    pub(crate) fn warn(&self, place: &Place, code: &'static str, message: impl Display) {
        self.add(place, Severity::Warning, code, message);
    }

    /// Something in the source has no counterpart in the project.
    pub(crate) fn left_out(&self, place: &Place, what: impl Display, why: impl Display) {
        self.warn(place, "left-out", format!("{what} is left out: {why}"));
    }

    fn add(&self, place: &Place, severity: Severity, code: &'static str, message: impl Display) {
        let (file, message) =
            (place.file.to_path_buf(), crate::code::one_line(&message.to_string()));
        self.findings.borrow_mut().insert(Finding {
            file,
            line: place.line,
            severity,
            code,
            message,
        });
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.findings.borrow().iter().any(|it| it.severity == Severity::Error)
    }

    pub(crate) fn finish(self) -> (BTreeMap<&'static str, usize>, Vec<Finding>) {
        (self.counts.into_inner(), self.findings.into_inner().into_iter().collect())
    }
}

/// "; did you mean `x`?", or nothing.
pub(crate) fn suggestion<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    let word = word.to_lowercase();
    let distance = |it: &S| strsim::damerau_levenshtein(&word, &it.as_ref().to_lowercase());
    let nearest =
        known.into_iter().min_by_key(distance).filter(|it| distance(it) <= word.len() / 4 + 1);
    nearest.map(|it| format!("; did you mean `{}`?", it.as_ref())).unwrap_or_default()
}

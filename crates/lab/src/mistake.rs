//! Diagnostics about the lines of a take, which is their file 0.

use enabl::{
    WorldError,
    compiler::{Diagnostic, Severity},
    program::{FileId, Span},
};
use enabl_syntax::{SyntaxError, TextRange, take::Name};

pub(crate) type Checked<T = ()> = Result<T, Mistake>;

/// A diagnostic under construction.
#[derive(Debug, Clone)]
pub(crate) struct Mistake(pub(crate) Box<Diagnostic>);

pub(crate) fn span(range: TextRange) -> Span {
    Span { file: FileId(0), start: range.start().into(), end: range.end().into() }
}

impl Mistake {
    pub(crate) fn new(code: &'static str, range: TextRange, message: impl Into<String>) -> Self {
        Self(Box::new(Diagnostic {
            severity: Severity::Error,
            code,
            message: message.into(),
            span: span(range),
            label: None,
            related: Vec::new(),
            help: None,
        }))
    }

    /// Nothing of that kind has that name.
    pub(crate) fn unknown<S: AsRef<str>>(
        kind: &str,
        name: &Name,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        const SHOWN: usize = 12;
        let mut names: Vec<String> = Vec::new();
        for it in known.into_iter().take(1000) {
            if !names.iter().any(|other| other == it.as_ref()) {
                names.push(it.as_ref().to_owned());
            }
        }
        let message = format!("there is no {kind} called `{}`", name.text);
        let mistake = Self::new("unknown-name", name.range, message);
        let written = name.text.to_lowercase();
        let distance = |it: &&String| strsim::osa_distance(&written, &it.to_lowercase());
        let near = names.iter().filter(|_| written.len() < 100).min_by_key(distance);
        match near.filter(|it| distance(it) <= (written.len() / 3).clamp(1, 3)) {
            Some(near) => mistake.label(format!("did you mean `{near}`?")),
            None if names.is_empty() => mistake.label("there are none at all"),
            None => {
                let more = if names.len() > SHOWN { ", …" } else { "" };
                names.truncate(SHOWN);
                mistake.help(format!("it can be `{}`{more}", names.join("`, `")))
            }
        }
    }

    /// The world has refused a line. An unknown name is taken to be this one.
    pub(crate) fn refusal(error: WorldError, range: TextRange, name: Option<&Name>) -> Self {
        match (error, name) {
            (WorldError::Unknown { kind, known, .. }, Some(name)) => {
                Self::unknown(kind, name, known)
            }
            (error @ (WorldError::NotOnOffer(_) | WorldError::Stale(_)), _) => {
                Self::new(Self::UNTIMELY, range, error.to_string())
            }
            (error, _) => Self::new("bad-input", range, error.to_string()),
        }
    }

    /// The code of a line that is sound, but does not fit the state of the run.
    pub(crate) const UNTIMELY: &'static str = "refused";

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// For where there is no line to point at.
    pub(crate) fn sentence(&self) -> String {
        let parts = [Some(&self.0.message), self.0.label.as_ref(), self.0.help.as_ref()];
        parts.into_iter().flatten().cloned().collect::<Vec<_>>().join("; ")
    }
}

impl From<SyntaxError> for Mistake {
    fn from(error: SyntaxError) -> Self {
        let mut mistake = Self::new("syntax", error.range, error.message);
        mistake.0.help = error.help;
        mistake
    }
}

impl From<Mistake> for Diagnostic {
    fn from(mistake: Mistake) -> Self {
        *mistake.0
    }
}

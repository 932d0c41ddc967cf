//! Raising diagnostics, and putting them in order at the end.

use std::fmt::Display;

use enabl_program::Span;
use rustc_hash::FxHashSet;

use crate::{CURSOR, Diagnostic, Severity, compiler::Compiler};

/// The way out for anything that a game might supply.
pub(crate) const HOST_HELP: &str = "if the host supplies it, describe it in a `host` declaration, \
    have `enabl import` read its Java, or check the rest with `--assume-host`";

/// Each suggestion scans all names, so a flood of errors goes without them.
const MAX_SUGGESTIONS: usize = 500;

/// How many items a message lists before it counts the rest.
const MAX_LISTED: usize = 8;

impl Compiler<'_> {
    pub(crate) fn error(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.diagnostics.push_mut(Diagnostic {
            severity: Severity::Error,
            code,
            message: message.into(),
            span,
            label: None,
            related: Vec::new(),
            help: None,
        })
    }

    pub(crate) fn warning(
        &mut self,
        code: &'static str,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        let diagnostic = self.error(code, span, message);
        diagnostic.severity = Severity::Warning;
        diagnostic
    }

    /// Reports that `what`, such as "the variable `x`", is given a second time.
    pub(crate) fn duplicate(&mut self, what: impl Display, span: Span, first: Span) {
        self.error("duplicate", span, format!("{what} appears twice"))
            .related(first, "first here")
            .help("remove one, or tell them apart");
    }

    /// Reports that a bound of the compiled form has been passed.
    pub(crate) fn too_many(&mut self, what: &str, limit: usize, span: Span) {
        self.error("limit", span, format!("there are more than {limit} {what}"))
            .help("split this into smaller parts");
    }

    /// Takes an unknown name to be the host's, if the options allow that.
    pub(crate) fn assume(&mut self, name: &str, span: Span) -> bool {
        if self.options.assume_host {
            let first = self.assumed.entry(name.to_owned()).or_insert(span);
            *first = span.min(*first);
        }
        self.options.assume_host
    }

    /// The candidate that `name` is most likely a misspelling of.
    pub(crate) fn closest<S: AsRef<str>>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> Option<String> {
        if name.ends_with(CURSOR) {
            self.offer_names(name, candidates.into_iter());
            return None;
        }
        if self.diagnostics.len() > MAX_SUGGESTIONS || name.len() > 100 {
            return None;
        }
        let lower = name.to_lowercase();
        let tolerance = (name.len() / 3).min(3);
        let rate = |candidate: S| {
            let text = candidate.as_ref();
            if text == name || text.len().abs_diff(name.len()) > tolerance {
                return None;
            }
            let distance = strsim::osa_distance(&lower, &text.to_lowercase());
            (distance <= tolerance)
                .then(|| (distance, strsim::osa_distance(name, text), text.to_owned()))
        };
        candidates.into_iter().filter_map(rate).min().map(|(.., text)| text)
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|it| it.severity == Severity::Error)
    }

    /// The diagnostics by position, each once, without those that follow from a syntax error.
    pub(crate) fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.summarise_assumptions();
        let Self { mut diagnostics, damage, sources, .. } = self;
        // A shared behavior fails alike in every entity, though the wording may name each.
        let mut seen = FxHashSet::default();
        diagnostics.retain(|it| {
            // One `use` may have several unmet needs.
            let need = it.related.first().filter(|_| it.code == "unmet-need").map(|it| it.0);
            it.code == "syntax"
                || (!damage.explains(it, sources) && seen.insert((it.span, it.code, need)))
        });
        diagnostics.sort_by_key(|it| (it.span, it.severity));
        diagnostics
    }

    fn summarise_assumptions(&mut self) {
        self.assumed.sort_by(|_, a, _, b| a.cmp(b));
        let Some((_, &first)) = self.assumed.first() else { return };
        let message = format!("assumed that the host supplies {}", listing(self.assumed.keys()));
        self.warning("assumed-host", first, message)
            .help("their uses are not checked, and the program cannot run until they are declared");
    }
}

/// "`a`, `b` and `c`", each once, and cut short if there are many.
pub(crate) fn listing<S: Display>(items: impl IntoIterator<Item = S>) -> String {
    let mut seen = FxHashSet::default();
    let quoted = items.into_iter().map(|item| format!("`{item}`"));
    let mut items: Vec<_> = quoted.filter(|item| seen.insert(item.clone())).collect();
    if items.len() > MAX_LISTED + 1 {
        let rest = items.len() - MAX_LISTED;
        items.truncate(MAX_LISTED);
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => "nothing".to_owned(),
    }
}

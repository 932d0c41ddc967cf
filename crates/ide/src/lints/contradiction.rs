//! `contradictory-precondition`

use enabl_compiler::Diagnostic;

use super::{Lint, Survey};
use crate::logic::Preconditions;

pub(super) const LINT: Lint = Lint {
    code: "contradictory-precondition",
    summary: "A precondition can never hold.",
    explanation: "\
All the checks of a test must hold at once, and so must all the comparisons in a pattern. If two of \
them rule each other out, the behavior is never chosen, and nothing at run time says so.

Often either was meant to be enough. Join them with `||` in one pair of brackets, or write a \
behavior for each. To switch a behavior off on purpose, write `(false)`.",
};

pub(super) fn find(survey: &Survey<'_>, preconditions: &Preconditions) -> Vec<Diagnostic> {
    let report = |(id, _)| {
        let (first, second) = preconditions.of(id)?.contradiction()?;
        let message = format!("this precondition of `{}` can never hold", survey.title(id));
        let label = if first == second { "this rules itself out" } else { "this cannot hold" };
        let earlier = (first != second).then(|| (first, "if this does".to_owned()));
        Some(Diagnostic {
            label: Some(label.into()),
            related: earlier.into_iter().collect(),
            help: Some(
                "all checks must hold at once; for either, use `||` or a second behavior".into(),
            ),
            ..LINT.at(second, message)
        })
    };
    survey.declared().filter_map(report).collect()
}

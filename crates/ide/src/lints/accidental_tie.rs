//! `accidental-tie`

use enabl_compiler::Diagnostic;
use enabl_program::{Behavior, BehaviorId};

use super::{Lint, Survey};
use crate::logic::{Formula, MOST_COMPARED, Preconditions};

pub(super) const LINT: Lint = Lint {
    code: "accidental-tie",
    summary: "A special case has the same specificity as the general one.",
    explanation: "\
A precondition does not make a behavior more specific; only `specificity` does. Whenever the special \
case applies, the general one does too, so the goal picks between them at random, and the special \
case is passed over half the time.

Give the special case a higher `specificity`. If the draw is meant, say so with `prefer` on either. \
Behaviors with the same precondition are taken to be variations, and are not reported; nor is one \
that has a `cooldown`.",
};

pub(super) fn find(survey: &Survey<'_>, preconditions: &Preconditions) -> Vec<Diagnostic> {
    let program = survey.program;
    let is_equal = |a: &BehaviorId, b: &BehaviorId| {
        program.behaviors[*a].specificity == program.behaviors[*b].specificity
    };
    let ties = program.goals.values().flat_map(|it| it.candidates.chunk_by(is_equal));
    let is_open = |tie: &&[BehaviorId]| {
        tie.len() > 1 && !tie.iter().any(|&it| expects_a_draw(&program.behaviors[it]))
    };
    ties.filter(is_open).flat_map(|tie| special_cases(survey, preconditions, tie)).collect()
}

fn expects_a_draw(behavior: &Behavior) -> bool {
    !behavior.preferences.is_empty()
        || behavior.purpose == enabl_program::Purpose::Action
        || behavior.cleanup.as_ref().is_some_and(|it| it.cooldown.is_some())
}

fn special_cases(
    survey: &Survey<'_>,
    preconditions: &Preconditions,
    tie: &[BehaviorId],
) -> Vec<Diagnostic> {
    let behaviors = &survey.program.behaviors;
    let mut rivals = preconditions.possible(tie);
    rivals.sort_by_key(|it| it.1.size());
    let simplest = &rivals[..rivals.len().min(MOST_COMPARED)];
    let has_variation = |id, formula: &Formula| {
        simplest.iter().any(|it| it.0 != id && it.1.implies(formula) && formula.implies(it.1))
    };
    let report = |&(id, special): &(BehaviorId, &Formula)| {
        let &(general, formula) =
            simplest.iter().find(|it| special.implies(it.1) && !it.1.implies(special))?;
        // The members of different teams, and the forms for different types, are not cases of each other.
        let (own, other) = (&behaviors[id], &behaviors[general]);
        if has_variation(general, formula)
            || !own.team.is_empty()
            || own.signature != other.signature
        {
            return None;
        }
        let message =
            format!("this special case of `{}` ties with the general one", survey.title(id));
        let higher = i32::from(own.specificity) + 1;
        Some(Diagnostic {
            label: Some("when this applies, it is chosen only by chance".into()),
            related: vec![(other.span, "this applies then too, and is as specific".into())],
            help: Some(format!(
                "give it `specificity {higher};`, or add a `prefer` if the draw is meant"
            )),
            ..LINT.at(own.span, message)
        })
    };
    rivals.iter().filter_map(report).collect()
}

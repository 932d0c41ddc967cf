//! `shadowed-behavior`

use enabl_compiler::Diagnostic;
use enabl_program::*;
use enabl_syntax::ast;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lint, Survey, outside::bare, survey::Memo};
use crate::logic::{Formula, MOST_COMPARED, Preconditions};

pub(super) const LINT: Lint = Lint {
    code: "shadowed-behavior",
    summary: "A more specific behavior is always chosen instead.",
    explanation: "\
A goal takes the most specific behavior that applies, and tries a less specific one only after that \
has failed. Here the more specific one applies whenever the other does, and has no way to fail, so \
the other is never chosen.

Give the narrower case the higher `specificity`, or the other a precondition. If it is a fallback for \
an act that the game can fail, give the act's stand-in a `fail_chance` or `fail_condition`, or make \
it fail in a take.",
};

pub(super) fn find(survey: &Survey<'_>, preconditions: &Preconditions) -> Vec<Diagnostic> {
    if survey.code.steers {
        return Vec::new();
    }
    let behaviors = &survey.program.behaviors;
    let [careful, trusting] = [false, true].map(|it| Certainty::new(survey, it));
    let (mut shadows, mut chosen) = (FxHashMap::default(), FxHashSet::default());
    for goal in survey.program.goals.values() {
        let is_forced = survey.forced.contains(bare(&goal.name));
        let rivals = preconditions.possible(&goal.candidates);
        for &(id, formula) in &rivals {
            let outranks = |it: &&(BehaviorId, &Formula)| {
                behaviors[it.0].specificity > behaviors[id].specificity
            };
            // A narrower case that ranks lower is hardly meant as a fallback.
            let always_wins = |it: &&(BehaviorId, &Formula)| {
                let certainty = if it.1.implies(formula) { &careful } else { &trusting };
                formula.implies(it.1) && certainty.never_fails(it.0)
            };
            match rivals.iter().take(MOST_COMPARED).take_while(outranks).find(always_wins) {
                Some(winner) if !is_forced => _ = shadows.insert(id, winner.0),
                _ => _ = chosen.insert(behaviors[id].span),
            }
        }
    }
    let report = |(id, behavior): (BehaviorId, &Behavior)| {
        let winner = &behaviors[*shadows.get(&id).filter(|_| !chosen.contains(&behavior.span))?];
        // A module's default is there to be outranked by an `extend`.
        if survey.program.module_of(winner.span) != survey.program.module_of(behavior.span)
            && survey.node_at::<ast::Behavior>(winner.span)?.amendment().is_some()
        {
            return None;
        }
        let reason = format!(
            "this has specificity {}, applies whenever it does, and does not fail",
            winner.specificity
        );
        Some(Diagnostic {
            label: Some(format!("this has specificity {}", behavior.specificity)),
            related: vec![(winner.span, reason)],
            help: Some("the higher specificity wins, so give it to the narrower case".into()),
            ..LINT.at(
                behavior.span,
                format!("this behavior for `{}` is never chosen", survey.title(id)),
            )
        })
    };
    survey.declared().filter_map(report).collect()
}

/// Tells which behaviors cannot fail, but by a run-time error.
struct Certainty<'a> {
    survey: &'a Survey<'a>,
    /// Whether an act that only a game or the stage could fail counts as succeeding.
    trusts_the_host: bool,
    has_stage: bool,
    memo: Memo,
}

impl<'a> Certainty<'a> {
    fn new(survey: &'a Survey<'a>, trusts_the_host: bool) -> Self {
        let has_stage = survey.program.scenes.values().any(|it| it.set.is_some());
        Self { survey, trusts_the_host, has_stage, memo: Memo::new(survey.program) }
    }

    fn never_fails(&self, id: BehaviorId) -> bool {
        let it = &self.survey.program.behaviors[id];
        self.memo.behavior(id, || {
            it.context_condition.is_none()
                && it.team.is_empty()
                && !(it.kind == BehaviorKind::Parallel && self.survey.code.adopts)
                && it.uses.as_ref().is_none_or(|it| it.loss != Loss::Fallback)
                && !matches!(it.purpose, Purpose::Interaction(_))
                && (it.kind == BehaviorKind::Collection
                    || it.steps.iter().all(|&it| self.step_never_fails(it)))
        })
    }

    fn step_never_fails(&self, id: StepId) -> bool {
        let program = self.survey.program;
        let step = &program.steps[id];
        let harmless = Modifiers::IGNORE_FAILURE
            | Modifiers::PERSISTENT
            | Modifiers::WHEN_FAILS
            | Modifiers::UNCOUNTED;
        match step.kind {
            _ if step.modifiers.intersects(harmless) => true,
            StepKind::Wait
            | StepKind::Succeed
            | StepKind::Spawn { .. }
            | StepKind::RunRules { .. } => true,
            StepKind::Mental(code) => {
                !program.code[code].ops.iter().any(|it| matches!(it, Op::Throw { .. }))
            }
            StepKind::Block(_) | StepKind::If { .. } => {
                step.kind.blocks().into_iter().flatten().all(|it| self.never_fails(it))
            }
            StepKind::Goal { goal, .. } => self.memo.goal(goal, || {
                let is_sure = |&it: &BehaviorId| {
                    program.behaviors[it].precondition.is_none() && self.never_fails(it)
                };
                program.goals[goal].candidates.iter().any(is_sure)
            }),
            StepKind::Act { act, stand_in, .. } => {
                let stand_in = stand_in.map(|it| &program.stand_ins[it]);
                (self.trusts_the_host || (stand_in.is_some() && !self.has_stage))
                    && stand_in
                        .is_none_or(|it| it.fail_chance.is_none() && it.fail_condition.is_none())
                    && !self.survey.failing.contains(&*program.texts[program.acts[act].name])
            }
            _ => false,
        }
    }
}

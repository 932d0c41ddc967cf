//! Notices a behavior that calls on one of a higher level.

use enabl_program::{BehaviorId, Level, Purpose, StepKind, Table};
use enabl_syntax::ast;

use crate::compiler::Compiler;

pub(crate) fn level(clause: &ast::LevelClause) -> Option<Level> {
    Some(match clause.level()? {
        ast::Level::Performance => Level::Performance,
        ast::Level::Beat => Level::Beat,
        ast::Level::Body => Level::Body,
    })
}

impl Compiler<'_> {
    pub(crate) fn check_levels(&mut self) {
        if self.out.behaviors.values().all(|it| it.level.is_none()) {
            return;
        }
        let (out, highest) = (&self.out, self.highest_reached());
        let level = |id: BehaviorId| out.behaviors[id].level;
        let mut faults = Vec::new();
        for step in out.steps.values() {
            let Some(own) = level(out.frame_owner(step.behavior)) else { continue };
            let reached = self.callees(&step.kind).filter_map(|it| highest[it]);
            let above = reached.filter_map(|it| Some((level(it)?, it))).filter(|it| it.0 > own);
            faults.extend(
                above.min().map(|(level, it)| (step.span, own, level, out.behaviors[it].span)),
            );
        }
        for (span, own, level, target) in faults {
            let (own, level) = (own.name(), level.name());
            self.warning("upward-call", span, format!("this calls up from `{own}` to `{level}`"))
                .related(target, format!("its level is `{level}`"))
                .help("let the lower level leave a fact, which the higher one waits for");
        }
    }

    /// The behaviors that a step may start by its author's will, which wrap-ons are not.
    fn callees(&self, step: &StepKind) -> impl Iterator<Item = BehaviorId> {
        let goal = step.goal().filter(|_| !matches!(step, StepKind::Given(_)));
        let candidates = goal.into_iter().flat_map(|it| &self.out.goals[it].candidates).copied();
        candidates.filter(|&it| !matches!(self.out.behaviors[it].purpose, Purpose::WrapOn(_)))
    }

    /// For a behavior with a level, itself. For one without, the highest that it leads to.
    fn highest_reached(&self) -> Table<BehaviorId, Option<BehaviorId>> {
        let out = &self.out;
        let mut callers: Table<BehaviorId, _> =
            out.behaviors.values().map(|_| Vec::new()).collect();
        for step in out.steps.values() {
            self.callees(&step.kind)
                .for_each(|it| callers[it].push(out.frame_owner(step.behavior)));
        }
        let mut highest: Table<_, _> =
            out.behaviors.iter().map(|(id, it)| it.level.map(|_| id)).collect();
        let mut pending: Vec<_> = highest.values().flatten().copied().collect();
        pending.sort_by_key(|&it| out.behaviors[it].level);
        while let Some(callee) = pending.pop() {
            for &caller in &callers[callee] {
                if highest[caller].is_none() {
                    highest[caller] = highest[callee];
                    pending.push(caller);
                }
            }
        }
        highest
    }
}

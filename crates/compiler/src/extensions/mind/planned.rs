//! What a test must be like for the planner to reason about it.

use enabl_program::{
    ClassKind, ClauseKind, ConditionId, FieldAction, FieldRef, MemoryRef, Pattern, Place, Program,
    Span,
};

use crate::{
    compiler::{Compiler, IndexMap},
    purity::Impurity,
};

fn binds(pattern: &Pattern) -> bool {
    pattern.bind.is_some()
        || pattern.tests.iter().any(|it| matches!(it.action, FieldAction::Bind(_)))
}

impl Compiler<'_> {
    pub(super) fn require_pure(&mut self, impurities: Vec<Impurity>) {
        let help = "a mind works this out whenever it thinks, so it may only read";
        self.report_impurities("impure-mind", impurities, help);
    }

    pub(super) fn require_pure_test(&mut self, id: ConditionId) {
        self.require_pure(self.impurities_but(id, |it| matches!(it, Place::Local(_))).collect());
    }

    /// A precondition, a condition of success, or what an interest protects.
    pub(super) fn check_planned(&mut self, id: ConditionId, is_protected: bool) {
        self.require_pure_test(id);
        for clause in self.out.conditions[id].clauses.clone() {
            if let Some((problem, help)) = self.unplannable(clause.kind, is_protected) {
                self.error("unplannable", clause.span, problem).help(help);
            }
        }
    }

    fn unplannable(
        &self,
        clause: ClauseKind,
        is_protected: bool,
    ) -> Option<(&'static str, &'static str)> {
        let pattern = match clause {
            ClauseKind::Match(it) | ClauseKind::NoMatch(it) => &self.out.patterns[it],
            ClauseKind::Test(_) => {
                let help = "write a pattern, or move this to the `activation`";
                return is_protected.then_some(("an interest can protect only facts", help));
            }
        };
        let is_descriptive = is_protected || matches!(clause, ClauseKind::NoMatch(_));
        Some(match pattern.memory {
            MemoryRef::Code(_) => (
                "a plan cannot look into this memory",
                "test the character's own memory, or one with a name such as `World`",
            ),
            _ if self.out.classes[pattern.class].kind == ClassKind::Node => {
                ("a plan cannot depend on steps and behaviors", "have the behavior leave a fact")
            }
            _ if pattern.tests.iter().any(|it| matches!(it.field, FieldRef::Computed(_))) => {
                ("a plan cannot foresee what a method works out", "test the fields that it reads")
            }
            _ if is_descriptive && binds(pattern) => {
                ("this pattern cannot bind a name", "compare the field with a value or a parameter")
            }
            _ => return None,
        })
    }

    /// A goal that entities share is reported only if none of them can achieve it.
    pub(crate) fn check_goals_achievable(&mut self, program: &Program) {
        let mut goals = IndexMap::<Span, (String, Span, bool)>::default();
        for (id, entity) in program.entities.iter() {
            let Some((mind, faculties)) =
                entity.mind.as_ref().zip(program.analysis().faculties[id].as_ref())
            else {
                continue;
            };
            for (position, aim) in mind.aims.iter().enumerate() {
                let Some(success) = aim.success else { continue };
                let suppliers =
                    faculties.domain.suppliers(faculties.domain.owner_of_goal(position));
                let known =
                    (program.behavior_title(aim.behavior), program.conditions[success].span, false);
                goals.entry(program.behaviors[aim.behavior].span).or_insert(known).2 |=
                    suppliers.iter().any(|it| !it.is_empty());
            }
        }
        for (span, (name, success, _)) in goals.into_iter().filter(|it| !it.1.2) {
            self.warning("unachievable-goal", span, format!("no action can achieve `{name}`"))
                .related(success, "no action brings any of this about")
                .help("give an action `effects` or `expects` that add or remove such a fact");
        }
    }
}

//! Invariants: conditions that must always hold.

use enabl_program::{EntityId, Invariant, SceneId};
use enabl_syntax::ast;
use rustc_hash::FxHashMap;

use crate::{compiler::Compiler, conditions::Role, declare::Members, scope::Runner};

impl Compiler<'_> {
    pub(crate) fn define_invariants(&mut self, members: &Members, runner: Runner) {
        for member in members {
            if let ast::Member::Invariant(node) = &member.node {
                self.enter(member.file, runner, |this| this.invariant(node, None));
            }
        }
    }

    pub(super) fn invariant(&mut self, node: &ast::Invariant, scene: Option<SceneId>) {
        let Some((name, _)) = self.name(node.name()) else { return };
        let name = self.own_name(&name);
        let (entity, span) = (self.entity().unwrap_or(EntityId::WORLD), self.header(node));
        let condition = self.condition(node.test(), Role::Plain);
        self.out.invariants.push(Invariant { name, entity, scene, condition, span });
    }

    /// The invariants for all scenes must have been compiled before those of any one.
    pub(crate) fn check_invariants(&mut self) {
        let (mut seen, mut repeats, mut faults) = (FxHashMap::default(), Vec::new(), Vec::new());
        for &Invariant { ref name, entity, scene, condition, span } in self.out.invariants.values()
        {
            let shared = seen.get(&(name, entity, None)).copied();
            let first = shared.or_else(|| seen.insert((name, entity, scene), span));
            repeats.extend(first.map(|first| (format!("the invariant `{name}`"), span, first)));
            faults.extend(self.sensings(condition).chain(self.impurities(condition)));
        }
        for (what, span, first) in repeats {
            self.duplicate(what, span, first);
        }
        let help = "watching an invariant must not change a run, so it may only read";
        self.report_impurities("impure-invariant", faults, help);
    }
}

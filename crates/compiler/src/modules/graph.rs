//! Follows the `use` lines.

use enabl_program::{MIND, ModuleId, Span, THEORY, abbreviates};
use enabl_syntax::ast;

use super::built_in::{NAMES, USUAL_THEORY};
use crate::{
    compiler::{Compiler, InFile, IndexSet},
    declare::Items,
    report::listing,
};

impl Compiler<'_> {
    /// Returns the modules in use, each after those that it uses, and tells each entity its own.
    pub(super) fn link_modules(&mut self, items: &mut Items) -> Vec<ModuleId> {
        for module in self.modules.info.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            let members: Vec<_> = self.modules.info[module].members().collect();
            self.modules.info[module].uses = self.uses_among(&members);
        }
        let shared = self.uses_among(&items.shared);
        let has_theory = items.all_members().any(|it| is_theory(&it.node));
        let mut order = IndexSet::default();
        for entity in &mut items.entities {
            let mut own = IndexSet::default();
            for (module, span) in shared.iter().copied().chain(self.uses_among(&entity.members)) {
                self.modules.used.push(module);
                self.visit_module(module, span, &mut own);
            }
            self.complete_mind(&mut own, has_theory);
            order.extend(own.iter().copied());
            entity.modules = own.into_iter().collect();
        }
        for (rank, &module) in order.iter().enumerate() {
            self.modules.info[module].rank = rank;
        }
        order.into_iter().collect()
    }

    /// Whoever uses a part of the mind can see `std.mind`, and has a theory of emotions.
    fn complete_mind(&mut self, modules: &mut IndexSet<ModuleId>, has_theory: bool) {
        let named = |name| self.out.modules.find(|it| it.name == name);
        let Some(mind) = named(MIND).filter(|it| modules.contains(it)) else { return };
        let is_one = |&it: &ModuleId| self.modules.info[it].members().any(|it| is_theory(&it.node));
        let theory = modules.iter().copied().find(is_one);
        let theory = theory.or(named(USUAL_THEORY).filter(|_| !has_theory));
        self.modules.used.extend([mind].into_iter().chain(theory));
        if let Some((theory, reason)) = theory.zip(self.modules.info[mind].reason) {
            self.visit_module(theory, reason, modules);
        }
    }

    fn uses_among(&mut self, members: &[InFile<ast::Member>]) -> Vec<(ModuleId, Span)> {
        let used = |member: &InFile<ast::Member>| {
            let ast::Member::Use(node) = &member.node else { return None };
            self.scope.file = member.file;
            let (name, span) = self.path(node.path())?;
            self.note_module(&name, span, crate::index::Usage::Read);
            let module = self.out.modules.find(|it| it.name == name);
            if module.is_none() {
                self.unknown_module(&name, span);
            }
            Some((module?, span))
        };
        members.iter().filter_map(used).collect()
    }

    fn unknown_module(&mut self, name: &str, span: Span) {
        let built_in = || NAMES.iter().map(|it| -> &str { it });
        let known = || self.out.modules.values().map(|it| &*it.name).chain(built_in());
        let longer = known().find(|it| abbreviates(name, it)).map(str::to_owned);
        let near = longer.or_else(|| self.closest(name, known()));
        let help = match name.starts_with("std.") {
            true => format!("`enabl doc` describes the built-in ones: {}", listing(built_in())),
            false => format!(
                "start a file with `module {name};`, or name the project that has it under \
                 `[dependencies]` in enabl.toml"
            ),
        };
        self.error("unknown-module", span, format!("there is no module `{name}`"))
            .suggest(near)
            .help(help);
    }

    /// Adds a module to `done`, after all that it uses. `reason` is the project's `use`.
    fn visit_module(&mut self, first: ModuleId, reason: Span, done: &mut IndexSet<ModuleId>) {
        // Each module on the way down, with how many of its `use` lines have been followed.
        let mut path = vec![(first, 0)];
        while let Some((module, followed)) = path.last_mut() {
            let info = &mut self.modules.info[*module];
            info.reason.get_or_insert(reason);
            let Some(&(next, span)) = info.uses.get(*followed) else {
                done.insert(*module);
                path.pop();
                continue;
            };
            *followed += 1;
            if let Some(start) = path.iter().position(|&(it, _)| it == next) {
                self.report_cycle(path[start..].iter().map(|it| it.0).chain([next]), span);
            } else if !done.contains(&next) {
                path.push((next, 0));
            }
        }
    }

    fn report_cycle(&mut self, cycle: impl Iterator<Item = ModuleId>, span: Span) {
        let names: Vec<_> = cycle.map(|it| format!("`{}`", self.out.modules[it].name)).collect();
        let label = format!("{} uses {}", names[0], names[1..].join(", which uses "));
        self.error("cycle", span, "this makes a module depend on itself").label(label).help(
            "move what they share into a module of its own, or give the lower one an `open` \
             behavior for the upper one to extend",
        );
    }
}

fn is_theory(member: &ast::Member) -> bool {
    matches!(member, ast::Member::Enum(it) if it.name().is_some_and(|it| it.text() == THEORY))
}

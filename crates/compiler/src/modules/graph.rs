//! Follows the `use` lines.

use enabl_program::{ModuleId, Span, abbreviates};
use enabl_syntax::ast;

use super::built_in::NAMES;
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
        let mut order = IndexSet::default();
        for entity in &mut items.entities {
            let mut own = IndexSet::default();
            for (module, span) in shared.iter().copied().chain(self.uses_among(&entity.members)) {
                self.modules.used.push(module);
                self.visit_module(module, span, &mut own);
            }
            order.extend(own.iter().copied());
            entity.modules = own.into_iter().collect();
        }
        for (rank, &module) in order.iter().enumerate() {
            self.modules.info[module].rank = rank;
        }
        order.into_iter().collect()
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

//! Checks the modules that nothing uses, by compiling them for an entity that does.

use enabl_program::{FileId, ModuleId};
use enabl_syntax::{Parse, ast};

use super::built_in::USUAL_THEORY;
use crate::{Diagnostic, Source, compiler::Compiler, index::Errand};

impl Compiler<'_> {
    pub(crate) fn has_modules(&self) -> bool {
        self.modules.info.values().any(|it| it.header.is_some())
    }

    /// A tool also wants the names in a fragment, which has no entity to compile them for.
    pub(crate) fn check_unused_modules(&mut self, parses: &[Parse], is_fragment: bool) {
        let all = self.modules.info.iter();
        let unused = all.filter(|(_, it)| it.header.is_some() && it.reason.is_none());
        let is_spare = |&it: &ModuleId| self.out.modules[it].name == USUAL_THEORY;
        let unused: Vec<_> = unused.map(|(id, _)| id).filter(|it| !is_spare(it)).collect();
        let is_needed = match self.errand {
            Errand::None => !unused.is_empty(),
            Errand::Index(_) => is_fragment || !unused.is_empty(),
            Errand::Complete(at, _) | Errand::Check(at) => {
                is_fragment || self.out.module_of(at).is_some_and(|it| unused.contains(&it))
            }
        };
        if !is_needed {
            return;
        }
        let uses: String =
            unused.iter().map(|&it| format!("use {};", self.out.modules[it].name)).collect();
        let user =
            Source { path: String::new(), text: format!("behaving_entity User {{ {uses} }}") };
        let parse = enabl_syntax::parse(&user.text);
        let sources = [self.sources, &[user]].concat();

        let mut trial = Compiler { errand: self.errand, ..Compiler::new(&sources, self.options) };
        let is_wanted = |file: FileId, item: &ast::Item| {
            matches!(item, ast::Item::Member(_)) || self.files.get(file).is_none()
        };
        let items = trial.read_some(parses.iter().chain([&parse]), is_wanted);
        trial.declare(&items);
        trial.define(&items);
        // Their needs are reported at the `use`, which is in no file of theirs.
        let is_theirs = |it: &Diagnostic| {
            it.code != "syntax"
                && self.out.module_of(it.span).is_some_and(|it| unused.contains(&it))
        };
        let found: Vec<_> = trial.diagnostics.into_iter().filter(is_theirs).collect();
        self.diagnostics.extend(found);
    }
}

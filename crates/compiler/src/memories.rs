//! The names by which tests and steps reach memories.

use enabl_program::{Builtin, MemoryRef, Span};
use enabl_syntax::ast;

use crate::{
    compiler::{Compiler, IndexSet},
    hir::Expr,
    ty::Ty,
};

/// The memory names that the program uses, and those that it creates.
#[derive(Default)]
pub(crate) struct MemoryNames {
    used: Vec<(String, Span)>,
    created: IndexSet<String>,
    creates_any: bool,
}

impl MemoryNames {
    /// Without a name, it is computed at run time.
    pub(crate) fn note_creation(&mut self, name: Option<&str>) {
        self.creates_any |= name.is_none();
        self.created.extend(name.map(str::to_owned));
    }
}

impl Compiler<'_> {
    /// A variable that holds a memory or a character, or else a registered name.
    pub(crate) fn memory_named(&mut self, name: &ast::Name) -> MemoryRef {
        let (name, span) = (name.text(), self.span(name));
        if self.local(name).is_none() && self.stored_variable(name).is_none() {
            match name {
                "entityMem" => return MemoryRef::Own,
                "World" => return self.registered_memory(name, span),
                _ => {}
            }
        }
        self.offer_values(name);
        match self.variable(name, span).filter(|it| self.has_memory(it)) {
            Some(value) => MemoryRef::Code(self.code_returning(value)),
            None => self.registered_memory(name, span),
        }
    }

    /// A memory as a rule step names it: also by a string.
    pub(crate) fn memory(&mut self, node: ast::Expr) -> MemoryRef {
        if let ast::Expr::Name(it) = &node
            && let Some(name) = it.name()
            && self.stored_variable(name.text()).is_none()
        {
            return self.memory_named(&name);
        }
        let value = self.expr(Some(node));
        if let Some(name) = value.as_text() {
            return self.registered_memory(name, value.span);
        }
        if !self.has_memory(&value) && value.ty != Ty::STRING {
            self.expected("a memory, a character or a memory's name", &value);
        }
        MemoryRef::Code(self.code_returning(value))
    }

    fn has_memory(&self, value: &Expr) -> bool {
        matches!(value.ty, Ty::MEMORY | Ty::Unknown) || self.is_a(value.ty, Builtin::Character)
    }

    fn registered_memory(&mut self, name: &str, span: Span) -> MemoryRef {
        self.memories.used.push((name.to_owned(), span));
        MemoryRef::Named(self.pool.text(name))
    }

    pub(crate) fn check_memory_names(&mut self) {
        let MemoryNames { used, mut created, creates_any } = std::mem::take(&mut self.memories);
        if creates_any || self.options.assume_host {
            return;
        }
        created.insert("World".to_owned());
        created.extend(self.cast.keys().map(|name| format!("{name}Memory")));
        for (name, span) in used.into_iter().filter(|(name, _)| !created.contains(name)) {
            let near = self.closest(&name, created.iter().chain(self.cast.keys()));
            self.warning(
                "unknown-memory",
                span,
                format!("nothing creates a memory called `{name}`"),
            )
            .suggest(near)
            .help(format!("unless the host does, write `new WorkingMemory(\"{name}\")` first"));
        }
    }
}

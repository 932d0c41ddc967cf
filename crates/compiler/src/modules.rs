//! Modules: which there are, what each depends on, and who uses which.
//!
//! A module's declarations go into the same tables as the project's, under names that start with
//! the module's. So code reaches them only by way of `access`, which is what keeps them private.

mod access;
mod built_in;
mod graph;
mod levels;
mod needs;
mod shape;
mod unused;

use enabl_program::{FileId, Level, Module, ModuleId, Span, Table};
use enabl_syntax::ast::{self, Access};
use rustc_hash::FxHashMap;

pub use self::built_in::{built_in_parse, built_in_sources, source_of};
pub(crate) use self::{
    access::Kind,
    built_in::{STAGE, gather, gather_parsed},
    levels::level,
    shape::is_static,
};
use crate::{
    compiler::{Compiler, InFile, IndexMap},
    declare::{Items, Members},
    index::Usage,
};

#[derive(Default)]
pub(crate) struct Modules {
    pub(crate) info: Table<ModuleId, ModuleInfo>,
    /// The modules that the project names in a `use`.
    used: Vec<ModuleId>,
    /// What they declare, by its name within the module.
    declarations: IndexMap<String, Vec<access::Declaration>>,
    /// How each declaration that is not private is marked, by the place of its name.
    exports: FxHashMap<Span, Access>,
}

/// A module or a package.
#[derive(Default)]
pub(crate) struct ModuleInfo {
    /// Its first `module` line. A package has none: its declarations are the project's.
    header: Option<Span>,
    items: Vec<InFile<ast::Item>>,
    /// Those that it names in a `use`.
    uses: Vec<(ModuleId, Span)>,
    /// The project's `use` that brings it in.
    reason: Option<Span>,
    /// The names of the WME types that it needs.
    needed_types: Vec<String>,
    /// Its place in an order in which each comes after those that it uses.
    pub(crate) rank: usize,
}

impl ModuleInfo {
    pub(crate) fn members(&self) -> impl Iterator<Item = InFile<ast::Member>> {
        self.items.iter().filter_map(|it| match &it.node {
            ast::Item::Member(node) => Some(InFile { file: it.file, node: node.clone() }),
            _ => None,
        })
    }
}

impl Compiler<'_> {
    /// Reads a file's `module` or `package` line. A module's items are kept aside, and any other
    /// file's are returned.
    pub(crate) fn sort_file(&mut self, file: FileId, tree: &ast::SourceFile) -> Vec<ast::Item> {
        self.scope.file = file;
        let items: Vec<_> = tree.items().collect();
        let header = items.iter().find_map(|item| match item {
            ast::Item::Module(it) => Some(it),
            _ => None,
        });
        let package = items.iter().rev().find_map(|item| match item {
            ast::Item::Package(it) => it.path(),
            _ => None,
        });
        let Some((name, span)) = self.path(header.map_or(package, ast::Module::path)) else {
            return items;
        };
        self.note_module(&name, span, Usage::Declare);
        let known = self.out.modules.find(|it| it.name == name);
        let id = known.unwrap_or_else(|| {
            let header = header.map(|_| span);
            self.modules.info.push(ModuleInfo { header, ..ModuleInfo::default() });
            self.out.modules.push(Module { name: name.clone(), level: None })
        });
        self.out.files[file].module = Some(id);
        if self.modules.info[id].header.is_some() != header.is_some() {
            self.error("duplicate", span, format!("`{name}` is both a module and a package"))
                .help("start all its files in the same way");
            self.modules.info[id].header.get_or_insert(span);
        }
        let Some(header) = header else { return items };
        self.declare_level(id, header.level().and_then(|it| level(&it)), span);
        self.files[file].home = Some(id);
        self.modules.info[id].items.extend(items.into_iter().map(|node| InFile { file, node }));
        Vec::new()
    }

    fn declare_level(&mut self, module: ModuleId, level: Option<Level>, span: Span) {
        let Module { name, level: known } = &mut self.out.modules[module];
        if level.is_some_and(|level| *known.get_or_insert(level) != level) {
            let message = format!("another file gives `{name}` a different level");
            self.error("duplicate", span, message).help("say it once, or alike in each file");
        }
    }

    /// Gives the items what the modules in use declare, and each entity the modules that it uses.
    pub(crate) fn adopt_modules(&mut self, items: &mut Items) {
        for module in self.link_modules(items) {
            for item in self.modules.info[module].items.clone() {
                self.scope.file = item.file;
                if self.fits_module(&item.node) {
                    items.add(item, &mut self.files[self.scope.file]);
                }
            }
            self.note_declarations(module);
        }
        for entity in &mut items.entities {
            let members = entity.modules.iter().flat_map(|&it| self.modules.info[it].members());
            entity.adopted = members.filter(|it| !is_static(&it.node)).collect();
        }
        let members: Members = items.all_members().cloned().collect();
        members.iter().for_each(|it| self.check_member(it));
    }

    /// The module whose code is being compiled.
    pub(crate) fn home(&self) -> Option<ModuleId> {
        self.files[self.scope.file].home
    }

    /// The name of a file's module or package, or nothing.
    pub(crate) fn module_name(&self, file: FileId) -> &str {
        self.out.files[file].module.map_or("", |it| &self.out.modules[it].name)
    }
}

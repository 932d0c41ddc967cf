//! What code can see of modules, and what to say when it reaches for more.

use enabl_program::{ClassId, ModuleId, Place, Span, abbreviates};
use enabl_syntax::ast::{self, Access};

use super::{STAGE, built_in::NAMES, shape};
use crate::{Lack, compiler::Compiler, report::listing, scope::Variable};

/// A set of names in which each means one thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Type,
    Variable,
    Function,
    Goal,
    Resource,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Variable => "tweak or constant",
            Self::Function => "function",
            Self::Goal => "behavior",
            Self::Resource => "resource",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Declaration {
    module: ModuleId,
    kind: Kind,
    span: Span,
    is_on_menu: bool,
}

impl Compiler<'_> {
    pub(super) fn note_declarations(&mut self, module: ModuleId) {
        for member in self.modules.info[module].members().collect::<Vec<_>>() {
            self.scope.file = member.file;
            if let ast::Member::NeedsWme(it) = &member.node {
                let name = self.name(it.wme().and_then(|it| it.name()));
                self.modules.info[module].needed_types.extend(name.map(|it| it.0));
            }
            let Some((kind, access, names)) = shape::declared(&member.node) else { continue };
            for name in names {
                let span = self.span(&name);
                let namesakes =
                    self.modules.declarations.entry(name.text().to_owned()).or_default();
                let is_on_menu = ast::Annotation::of(ast::AstNode::syntax(&member.node))
                    .is_some_and(|it| !it.is_phrase());
                namesakes.push(Declaration { module, kind, span, is_on_menu });
                self.modules.exports.extend(access.map(|it| (span, it)));
            }
        }
    }

    /// The name in the tables of what the current file declares as `name`.
    pub(crate) fn own_name(&self, name: &str) -> String {
        self.home().map_or_else(|| name.to_owned(), |home| self.name_in(home, name))
    }

    pub(crate) fn name_in(&self, module: ModuleId, name: &str) -> String {
        format!("{}.{name}", self.out.modules[module].name)
    }

    /// The modules and packages that the current code has asked for.
    pub(crate) fn in_sight(&self) -> impl Iterator<Item = ModuleId> {
        let of_module = self.home().into_iter().flat_map(|it| &self.modules.info[it].uses);
        let of_project = self.modules.used.iter().filter(|_| self.home().is_none());
        of_module.map(|it| it.0).chain(of_project.copied())
    }

    /// Whether the current module may start the acts that this one, or this package, knows.
    pub(crate) fn shares_acts(&self, other: ModuleId) -> bool {
        let is_package = self.modules.info[other].header.is_none();
        self.home() == Some(other) || (is_package && self.in_sight().any(|it| it == other))
    }

    /// The module that the word before a dot means here. Of several, the first that is used wins.
    pub(crate) fn module_here(&self, qualifier: &str) -> Option<ModuleId> {
        let modules = || self.home().into_iter().chain(self.in_sight());
        let sealed = || modules().filter(|&it| self.modules.info[it].header.is_some());
        let name = |it: ModuleId| &self.out.modules[it].name;
        (sealed().find(|&it| name(it) == qualifier))
            .or_else(|| sealed().find(|&it| abbreviates(qualifier, name(it))))
    }

    /// How the declaration whose name stands at `span` is let out of its module.
    pub(crate) fn access_of(&self, span: Span) -> Option<Access> {
        self.modules.exports.get(&span).copied()
    }

    /// Whether the current code may mention the declaration whose name stands at `span`.
    pub(crate) fn can_see(&self, span: Span) -> bool {
        let is_used = |module| self.in_sight().any(|it| it == module);
        match self.files[span.file].home {
            home if home == self.home() => true,
            Some(module) => self.access_of(span).is_some() && is_used(module),
            None => self.out.module_of(span).is_some_and(is_used),
        }
    }

    /// Whether the current code may mention a type.
    pub(crate) fn can_see_class(&self, class: ClassId) -> bool {
        let name = &self.out.classes[class].name;
        self.classes.info[class].origin.is_none_or(|it| self.can_see(it))
            || self.home().is_some_and(|it| self.modules.info[it].needed_types.contains(name))
    }

    /// What a name, which may follow a module's, means in a table. A bare one is looked for in
    /// the current module, in the project, and then in the modules in sight.
    pub(crate) fn look_up<T>(&self, path: &str, find: impl Fn(&str) -> Option<T>) -> Option<T> {
        if let Some((qualifier, name)) = path.rsplit_once('.') {
            return find(&self.name_in(self.module_here(qualifier)?, name));
        }
        (self.home().and_then(|home| find(&self.name_in(home, path))))
            .or_else(|| find(path))
            .or_else(|| self.in_sight().find_map(|it| find(&self.name_in(it, path))))
    }

    /// The full name of what a module in sight has on a menu, which needs no module before it.
    pub(crate) fn on_menu(&self, kind: Kind, name: &str) -> Option<String> {
        let all = self.modules.declarations.get(name)?;
        let has_it = |&module: &ModuleId| {
            all.iter().any(|it| it.is_on_menu && (it.module, it.kind) == (module, kind))
        };
        self.in_sight().find(has_it).map(|it| self.name_in(it, name))
    }

    /// A tweak or constant of a module, or any of the current one's variables.
    pub(crate) fn module_variable(&self, qualifier: &str, name: &str) -> Option<&Variable<Place>> {
        let variable = self.variable_in_tables(&self.name_in(self.module_here(qualifier)?, name));
        variable.filter(|it| self.can_see(it.span))
    }

    /// Reports code that would make or change a fact that it may only read.
    pub(crate) fn check_writable(&mut self, class: ClassId, span: Span) {
        let origins =
            self.out.ancestry(class).filter_map(|it| Some((it, self.classes.info[it].origin?)));
        let is_guarded = |&(_, origin): &(_, Span)| {
            self.access_of(origin) == Some(Access::Getter)
                && self.files[origin.file].home != self.home()
        };
        let Some((class, origin)) = origins.into_iter().find(is_guarded) else { return };
        let (name, module) =
            (self.out.classes[class].written_name(), self.module_name(origin.file));
        let message = format!("only `{module}` can add, change or remove a `{name}`");
        self.error("private", span, message)
            .related(origin, "a `getter` type, which others only read")
            .help("ask the module through one of its setters");
    }

    /// Reports a name that a module has, or that a module may not see. Returns whether it was one.
    pub(crate) fn report_hidden(&mut self, kind: Kind, path: &str, span: Span) -> bool {
        let Some((qualifier, name)) = path.rsplit_once('.') else {
            return self.report_bare_name(kind, path, span);
        };
        let Some(module) = self.module_here(qualifier) else {
            let Some(name) = self.any_module(qualifier) else { return false };
            let (message, help) =
                (format!("`{name}` is not used here"), format!("add `use {name};`"));
            self.note_lack(span, Lack::Use(name));
            self.error("unknown-module", span, message).help(help);
            return true;
        };
        match self.declarations(kind, name).find(|it| it.module == module) {
            Some(declaration) => self.report_declaration(declaration, name, span),
            None => {
                let offered = self.offered(module, kind);
                let (module, noun) = (&self.out.modules[module].name, kind.noun());
                let message = format!("`{module}` has no {noun} `{name}`");
                let help = match offered.is_empty() {
                    true => format!("`enabl doc {module}` shows what it offers"),
                    false => format!("it offers {}", listing(&offered)),
                };
                let near = self.closest(name, offered);
                self.error("unknown-member", span, message).suggest(near).help(help);
            }
        }
        true
    }

    /// A module that a qualifier would mean if the current code used it.
    fn any_module(&self, qualifier: &str) -> Option<String> {
        let own = self.modules.info.iter().filter(|(_, it)| it.header.is_some());
        let own = own.map(|(id, _)| &*self.out.modules[id].name);
        let built_in = NAMES.iter().copied().filter(|&it| it != STAGE);
        own.chain(built_in.map(|it| -> &str { it }))
            .find(|it| abbreviates(qualifier, it))
            .map(str::to_owned)
    }

    fn declarations(&self, kind: Kind, name: &str) -> std::vec::IntoIter<Declaration> {
        let namesakes = self.modules.declarations.get(name).into_iter().flatten().copied();
        let mut found: Vec<_> = namesakes.filter(|it| it.kind == kind).collect();
        found.sort_by_key(|it| (Some(it.module) != self.home(), self.access_of(it.span).is_none()));
        found.into_iter()
    }

    fn offered(&self, module: ModuleId, kind: Kind) -> Vec<String> {
        let is_offered =
            |it: &Declaration| (it.module, it.kind) == (module, kind) && self.can_see(it.span);
        let names = self.modules.declarations.iter().filter(|(_, all)| all.iter().any(is_offered));
        names.map(|(name, _)| name.clone()).collect()
    }

    fn report_bare_name(&mut self, kind: Kind, name: &str, span: Span) -> bool {
        let declaration = self.declarations(kind, name).next();
        let is_own = declaration.is_some_and(|it| Some(it.module) == self.home());
        if self.home().is_some() && !is_own && self.project_has(kind, name) {
            let help = match kind {
                Kind::Type => format!("if the host supplies it, add `needs wme {name} {{ ... }}`"),
                Kind::Goal => "declare an `open` behavior here, for the project to extend".into(),
                _ => "have the project pass it to a `setter`".to_owned(),
            };
            let message = format!("`{name}` is the project's, which a module cannot see");
            self.error("private", span, message).help(help);
            return true;
        }
        let Some(declaration) = declaration else {
            return self.report_unused_menu(kind, name, span);
        };
        if is_own || !self.can_see(declaration.span) {
            self.report_declaration(declaration, name, span);
            return true;
        }
        let module = &self.out.modules[declaration.module].name;
        let short = module.rsplit('.').next().unwrap_or(module);
        let (message, near) =
            (format!("`{name}` belongs to `{module}`"), format!("{short}.{name}"));
        self.error("unknown-name", span, message).suggest(Some(near));
        true
    }

    fn report_unused_menu(&mut self, kind: Kind, name: &str, span: Span) -> bool {
        let Some(module) = super::built_in::with_on_menu(kind, name) else { return false };
        self.note_lack(span, Lack::Use(module.to_owned()));
        self.error(
            "unknown-module",
            span,
            format!("`{name}` belongs to `{module}`, which is not used here"),
        )
        .help(format!("add `use {module};`"));
        true
    }

    fn project_has(&self, kind: Kind, name: &str) -> bool {
        let own = self.entity().map(|it| &self.entities[it]);
        match kind {
            Kind::Type => self.classes.declared.contains_key(name),
            Kind::Variable => {
                self.variable_in_tables(name).is_some() || self.cast.contains_key(name)
            }
            Kind::Function => {
                self.functions.contains_key(name)
                    || own.is_some_and(|it| it.functions.contains_key(name))
            }
            Kind::Goal => self.repertoire.has_goal(name),
            Kind::Resource => self.resources.contains_key(name),
        }
    }

    fn report_declaration(&mut self, declaration: Declaration, name: &str, span: Span) {
        let Declaration { module, kind, span: origin, .. } = declaration;
        let module_name = self.out.modules[module].name.clone();
        let is_adopted =
            self.entity().is_some_and(|it| self.entities[it].modules.contains(&module));
        let (code, message, help) = match (self.access_of(origin), self.entity()) {
            (None, _) if Some(module) != self.home() => (
                "private",
                format!("`{name}` is private to `{module_name}`"),
                format!("`enabl doc {module_name}` shows its setters and getters"),
            ),
            _ if !self.can_see(origin) => (
                "unknown-module",
                format!("`{name}` belongs to `{module_name}`, which is not used here"),
                format!("add `use {module_name};`"),
            ),
            (_, Some(entity)) if !is_adopted => (
                "unknown-module",
                format!("`{}` does not use `{module_name}`", self.out.entities[entity].name),
                format!("add `use {module_name};` to that entity, or to the top level"),
            ),
            (_, None) => (
                "no-self",
                format!("each character has its own `{name}`, and this code is no entity's"),
                "use it in an entity or a behavior, or make it `static`".to_owned(),
            ),
            (Some(Access::Open), _) if kind == Kind::Goal => (
                "private",
                format!("only `{module_name}` can start `{name}`"),
                "an `open` behavior can be overridden, extended and wrapped".to_owned(),
            ),
            _ => (
                "private",
                format!("this form of `{name}` is private to `{module_name}`"),
                format!("`enabl doc {module_name}` shows its setters and getters"),
            ),
        };
        if code == "unknown-module" {
            self.note_lack(span, Lack::Use(module_name));
        }
        self.error(code, span, message).related(origin, "declared here").help(help);
    }
}

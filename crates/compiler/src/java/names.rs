//! What names and dotted paths mean.

use enabl_program::{
    ClassId, ClassKind, EntityId, FieldRef, LIBRARY_CONSTANTS, Native, Place, Span,
};
use enabl_syntax::ast;

use super::boxed;
use crate::{
    SymbolKind, Usage,
    classes::without_package,
    compiler::Compiler,
    hints,
    hir::{Expr, ExprKind, Target, Unary},
    modules::Kind,
    report::{HOST_HELP, listing},
    scope::{FINAL, Runner, Variable},
    ty::Ty,
};

/// What stands before a dot.
pub(super) enum Qualifier {
    Value(Expr),
    /// A package, a class, or something unknown.
    Path(String, Span),
}

impl Compiler<'_> {
    /// The value of a name or a field access.
    pub(super) fn named_value(&mut self, node: &ast::Expr) -> Option<Expr> {
        match self.qualifier(node)? {
            Qualifier::Value(value) => Some(value),
            Qualifier::Path(path, span) => {
                self.unknown_path(&path, span);
                None
            }
        }
    }

    pub(super) fn qualifier(&mut self, node: &ast::Expr) -> Option<Qualifier> {
        let span = self.span(node);
        Some(match node {
            ast::Expr::Name(it) => {
                let name = it.name()?;
                let value = self.variable(name.text(), span);
                value
                    .map_or_else(|| Qualifier::Path(name.text().to_owned(), span), Qualifier::Value)
            }
            ast::Expr::Field(it) => {
                let (owner, name) = (self.qualifier(&it.receiver()?)?, it.name()?);
                match owner {
                    Qualifier::Value(object) => {
                        let object = self.settle(object);
                        let value = self.field(object, name.text(), self.span(&name));
                        Qualifier::Value(value?.at(span))
                    }
                    Qualifier::Path(path, owner) => {
                        self.note_owner(&path, owner);
                        match self.qualified(&path, name.text(), span) {
                            Some(value) => Qualifier::Value(value),
                            None => Qualifier::Path(format!("{path}.{}", name.text()), span),
                        }
                    }
                }
            }
            _ => Qualifier::Value(self.expr(Some(node.clone()))),
        })
    }

    /// The value that a bare name has here, if it has one.
    pub(crate) fn variable(&mut self, name: &str, span: Span) -> Option<Expr> {
        if let Some(local) = self.local(name) {
            if name != "this" {
                self.note_declared(SymbolKind::Local, local.span, name, span);
            }
            return Some(read(local, Target::Register(local.home), span));
        }
        if let Some(member) = self.own_member(name, span) {
            return Some(member);
        }
        if let Some(variable) = self.stored_variable(name).cloned() {
            return Some(self.read_stored(name, &variable, span));
        }
        let mut imported = self.files[self.scope.file].constants.clone().into_iter();
        if let Some(constant) = imported.find_map(|class| self.static_member(class, name, span)) {
            return Some(constant);
        }
        match name {
            "self" | "this" | "__$thisEntity" => return Some(self.self_character(span)),
            "World" => return Some(world(span)),
            "entityMem" if self.scope.runner == Runner::World => return Some(world(span)),
            "entityMem" => {
                let character = self.self_character(span);
                return Some(Expr::native(Native::MemoryOf, vec![character], Ty::MEMORY, span));
            }
            _ => {}
        }
        if let Some(&entity) = self.cast.get(name).filter(|_| self.home().is_none()) {
            self.note_character(name, span);
            let ty = entity.map_or(Ty::CHARACTER, |it| self.entities[it].ty);
            return Some(Expr::new(ExprKind::NamedCharacter(name.into()), ty, span));
        }
        let (index, _, enums) = self.classes.enum_names.get_full(name)?;
        let mut visible = enums.iter().filter(|&&it| self.can_see_class(it));
        match (*visible.next()?, visible.next()) {
            (only, None) => self.class_constant(only, name, span),
            _ => Some(Expr::hole(Ty::EnumName(index as u32), span)),
        }
    }

    pub(super) fn read_stored(
        &mut self,
        name: &str,
        variable: &Variable<Place>,
        span: Span,
    ) -> Expr {
        self.note_variable(variable, name, span);
        match (variable.home, self.scope.initialising) {
            _ if variable.constant.is_some() => {}
            (Place::Local(_), _) if self.scope.in_precondition => {
                let message = format!("`{name}` has no value until this behavior is chosen");
                self.error("not-yet-set", span, message)
                    .related(variable.span, "declared here")
                    .help("a precondition sees parameters, entity variables and what it has bound");
                return Expr::unknown(span);
            }
            (Place::Variable(used), Some(Place::Variable(current)))
            | (Place::Global(used), Some(Place::Global(current)))
                if used >= current =>
            {
                self.error("not-yet-set", span, format!("`{name}` has no value yet"))
                    .related(variable.span, "declared here")
                    .help("variables are initialised in order, so declare that one first");
            }
            _ => {}
        }
        read(variable, Target::Place(variable.home), span)
    }

    pub(super) fn self_character(&mut self, span: Span) -> Expr {
        let ty = match self.scope.runner {
            Runner::Entity(entity) => self.entities[entity].ty,
            Runner::AnyCharacter => Ty::CHARACTER,
            Runner::World => {
                self.error("no-self", span, "this code runs as the world, not as a character")
                    .help("name a character of the cast, or use `World` for the world's memory");
                return Expr::unknown(span);
            }
        };
        Expr::new(ExprKind::SelfCharacter, ty, span)
    }

    /// A constant of an enum or a host class.
    pub(crate) fn class_constant(&self, class: ClassId, name: &str, span: Span) -> Option<Expr> {
        let declared = |it| Some((it, self.classes.info[it].constants.get(name)?));
        let (owner, (value, ty)) = self.out.ancestry(class).find_map(declared)?;
        self.note_constant(owner, name, span, Usage::Read);
        Some(Expr::constant(value.clone(), *ty, span))
    }

    /// What follows the name of a module or a class.
    fn qualified(&mut self, owner: &str, name: &str, span: Span) -> Option<Expr> {
        match self.module_variable(owner, name).cloned() {
            Some(variable) => Some(self.read_stored(name, &variable, span)),
            None => self.static_field(owner, name, span),
        }
    }

    fn static_field(&mut self, owner: &str, name: &str, span: Span) -> Option<Expr> {
        let declared = self.find_class(owner).and_then(|it| self.static_member(it, name, span));
        declared.or_else(|| {
            let (_, ty, word) = library_constants(owner).find(|&(it, ..)| it == name)?;
            let value = Expr::word(word, ty, span);
            Some(if ty == Ty::Boolean { boxed(value) } else { value })
        })
    }

    pub(super) fn field(&mut self, object: Expr, name: &str, span: Span) -> Option<Expr> {
        if name == "length" && self.element(object.ty).is_some() {
            return Some(object.apply(Unary::ArrayLength, Ty::Int));
        }
        let Some(class) = object.ty.class() else {
            self.expected("something with fields", &object);
            return None;
        };
        if let ClassKind::Entity(entity) = self.out.classes[class].kind
            && let Some(variable) = self.entities[entity].variables.get(&self.own_name(name))
            && let Place::Variable(index) = variable.home
        {
            self.note_variable(variable, name, span);
            let target = match object.kind {
                ExprKind::SelfCharacter => Target::Place(variable.home),
                _ => Target::Member(object.into(), index),
            };
            return Some(read(variable, target, span));
        }
        if let Some((field, ty)) = self.find_field(class, name) {
            self.note_field(class, field, name, span);
            return Some(self.read_field(object, field, ty));
        } else if let Some(value) = self.static_member(class, name, span) {
            return Some(value);
        }
        self.unknown_field(class, name, span);
        None
    }

    pub(crate) fn read_field(&self, object: Expr, field: FieldRef, ty: Ty) -> Expr {
        let span = object.span;
        match (field, object.ty.class()) {
            (FieldRef::Stored(at), Some(class)) => {
                let is_final = self.classes.info[class].fields[usize::from(at)].is_final
                    && !(self.scope.is_constructing && self.scope.class == Some(class));
                let target = Target::Field(object.into(), at);
                Expr::new(ExprKind::Read(target, is_final.then_some(FINAL)), ty, span)
            }
            (FieldRef::Node(field), _) => object.apply(Unary::NodeField(field), ty),
            _ => Expr::unknown(span),
        }
    }

    /// Whether a member that the class lacks is excused, or assumed to be the host's.
    pub(super) fn assume_member(&mut self, class: ClassId, name: &str, span: Span) -> bool {
        self.classes.info[class].is_open
            || (self.is_foreign(class)
                && self.assume(&format!("{}.{name}", self.out.classes[class].name), span))
    }

    /// Whether Java, not ABL, has the last word on the class's members.
    pub(super) fn is_foreign(&self, class: ClassId) -> bool {
        self.classes.info[class].origin.is_none()
            || matches!(self.out.classes[class].kind, ClassKind::Host)
    }

    pub(crate) fn unknown_field(&mut self, class: ClassId, name: &str, span: Span) {
        self.offer_members(class, name);
        if self.assume_member(class, name, span) {
            return;
        }
        let mut names: Vec<&str> = self.fields(class).map(|(name, ..)| name).collect();
        match self.out.classes[class].kind {
            ClassKind::Entity(it) => {
                let variables = self.entities[it].variables.keys();
                names.extend(variables.map(String::as_str).filter(|it| !it.contains('.')))
            }
            ClassKind::Node => names.extend(self.repertoire.properties.keys().map(String::as_str)),
            ClassKind::Array(_) => names.push("length"),
            _ => {}
        }
        let help = match names.as_slice() {
            [] if Ty::raw(class) == Ty::CHARACTER => {
                "only an entity's type has variables; cast the character to it".to_owned()
            }
            [] => self.size_hint(class, name).unwrap_or("it has no fields").to_owned(),
            names => format!("it has {}", listing(names)),
        };
        let near = self.closest(name, names);
        let message = format!("`{}` has no field `{name}`", self.out.classes[class].written_name());
        self.error("unknown-field", span, message).suggest(near).help(help);
    }

    /// Reports or assumes a path that should have been a value.
    pub(crate) fn unknown_path(&mut self, path: &str, span: Span) {
        self.offer_values(path);
        if self.find_class(path).is_some() {
            self.error("not-a-value", span, format!("`{path}` is a type, not a value"));
            return;
        }
        match path.rsplit_once('.') {
            Some((owner, name)) if self.is_static_owner(owner) => {
                self.unknown_constant(owner, name, span);
            }
            _ if !self.options.assume_host && self.report_hidden(Kind::Variable, path, span) => {}
            _ => self.unknown_name(path, span),
        }
    }

    fn unknown_constant(&mut self, owner: &str, name: &str, span: Span) {
        let class = self.find_class(owner);
        let excused = match class {
            Some(class) => self.assume_member(class, name, span),
            None => self.assume(&format!("{owner}.{name}"), span),
        };
        if excused {
            return;
        }
        let declared = class.iter().flat_map(|&it| self.classes.info[it].constants.keys());
        let mut names: Vec<&str> = declared.map(String::as_str).collect();
        names.extend(
            class.iter().flat_map(|&it| self.classes.info[it].statics.keys()).map(|it| &**it),
        );
        names.extend(library_constants(owner).map(|(name, ..)| -> &str { name }));
        let help = match class {
            Some(class) if !self.is_foreign(class) => format!("it has {}", listing(&names)),
            _ => HOST_HELP.to_owned(),
        };
        let near = self.closest(name, names);
        self.error("unknown-constant", span, format!("`{owner}` has no constant `{name}`"))
            .suggest(near)
            .help(help);
    }

    /// Reports or assumes a path whose start means nothing.
    fn unknown_name(&mut self, path: &str, span: Span) {
        // Java's classes and constants start with capitals, so any other name is a slip.
        let class = without_package(path).split('.').next().unwrap_or(path);
        let is_foreign = class.starts_with(char::is_uppercase);
        let name = if is_foreign { class } else { path.split('.').next().unwrap_or(path) };
        let may_be_hosts = is_foreign || self.files[self.scope.file].unknown_constants;
        if may_be_hosts && self.assume(name, span) {
            return;
        }
        let span = match path.starts_with(name) {
            true => Span { end: span.end.min(span.start + name.len() as u32), ..span },
            false => span,
        };
        let near = self.closest(name, self.visible_names());
        let expired = self.scope.expired.iter().rfind(|(it, _)| it == name).map(|&(_, span)| span);
        let error = self.error("unknown-name", span, format!("nothing is called `{name}` here"));
        match expired {
            Some(binding) => error
                .related(binding, "this binding is local to its test")
                .help(format!("to keep the value, declare `{name}` as a variable of the behavior")),
            None if may_be_hosts => error.suggest(near).help(hints::for_type(name)),
            None => {
                error.suggest(near).help("declare it, pass it as an argument, or bind it in a test")
            }
        };
    }

    fn visible_names(&self) -> impl Iterator<Item = &str> {
        let owners = self.entity().into_iter().chain([EntityId::WORLD]);
        let (stored, own) =
            (owners.flat_map(|it| self.entities[it].variables.keys()), self.own_name(""));
        let imported = self.files[self.scope.file].constants.iter();
        (self.scope.locals.iter().map(|(name, _)| name))
            .chain(self.scope.behavior_variables.iter().map(|(name, _)| name))
            .chain(imported.flat_map(|&it| self.classes.info[it].constants.keys()))
            .chain(self.cast.keys())
            .chain(self.classes.enum_names.keys())
            .map(String::as_str)
            .chain(
                stored.filter_map(move |it| it.strip_prefix(&own)).filter(|it| !it.contains('.')),
            )
            .chain(self.class_names())
            .chain(["self", "World", "entityMem", "System", "Math", "Collections", "Arrays"])
    }
}

/// The world's memory.
pub(super) fn world(span: Span) -> Expr {
    Expr::native(Native::WorldMemory, Vec::new(), Ty::MEMORY, span)
}

fn read<Home>(variable: &Variable<Home>, target: Target, span: Span) -> Expr {
    match &variable.constant {
        Some(value) => Expr::constant(value.clone(), variable.ty, span),
        None => Expr::new(ExprKind::Read(target, variable.fixed), variable.ty, span),
    }
}

pub(crate) fn library_constants(owner: &str) -> impl Iterator<Item = (&'static str, Ty, u64)> {
    let owner = without_package(owner);
    LIBRARY_CONSTANTS.iter().filter_map(move |&(path, ty, word)| {
        Some((path.strip_prefix(owner)?.strip_prefix('.')?, ty.into(), word))
    })
}

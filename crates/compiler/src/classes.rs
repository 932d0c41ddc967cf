//! The classes of a program: their names, members and relations.

use enabl_program::{
    Builtin, Class, ClassId, ClassKind, Definitions, FieldRef, Id, NodeField, Span, Table, Type,
};
use enabl_syntax::ast;
use rustc_hash::FxHashMap;

use crate::{
    compiler::{Compiler, IndexMap, IndexSet},
    declare::Functions,
    hints,
    hir::Const,
    library,
    modules::Kind,
    ty::{Arguments, Ty},
};

const MAX_DIMENSIONS: usize = 32;

/// What the compiler knows about classes beyond what the program keeps.
pub(crate) struct Classes {
    pub(crate) info: Table<ClassId, ClassInfo>,
    /// The classes that the source declares.
    pub(crate) declared: IndexMap<String, ClassId>,
    /// The enums that have a constant of each name.
    pub(crate) enum_names: IndexMap<String, Vec<ClassId>>,
    /// For the code that picks among a method's overrides: the method itself, which `super` means.
    pub(crate) overridden: FxHashMap<enabl_program::CodeId, crate::hir::Callee>,
    arrays: FxHashMap<Type, ClassId>,
    arguments: IndexSet<Vec<Ty>>,
    is_full: bool,
}

#[derive(Default)]
pub(crate) struct ClassInfo {
    /// Where the source declares it.
    pub(crate) origin: Option<Span>,
    /// Whether it has members that we cannot see, as its parent is unknown or its text broken.
    pub(crate) is_open: bool,
    /// In step with the class's fields.
    pub(crate) fields: Vec<FieldInfo>,
    /// The fields that its own declaration lists, with their initial values.
    pub(crate) own_fields: Vec<(u16, Option<ast::Expr>)>,
    pub(crate) constants: IndexMap<String, (Const, Ty)>,
    /// The positions of its static variables among the world's.
    pub(crate) statics: IndexMap<String, usize>,
    /// Its methods. Its constructors are named `new`.
    pub(crate) methods: Functions,
}

#[derive(Clone, Copy)]
pub(crate) struct FieldInfo {
    pub(crate) ty: Ty,
    pub(crate) is_final: bool,
    /// Where the source declares it.
    pub(crate) origin: Option<Span>,
}

impl Classes {
    pub(crate) fn new(builtins: &Definitions) -> Self {
        let info = |class: &Class| {
            let is_final = class.kind == ClassKind::Exception;
            let fields = class.fields.iter().map(|it| FieldInfo {
                ty: it.ty.into(),
                is_final,
                origin: None,
            });
            ClassInfo { fields: fields.collect(), ..ClassInfo::default() }
        };
        let arrays = builtins.classes.iter().filter_map(|(id, class)| match class.kind {
            ClassKind::Array(element) => Some((element, id)),
            _ => None,
        });
        Self {
            info: builtins.classes.values().map(info).collect(),
            declared: IndexMap::default(),
            enum_names: IndexMap::default(),
            overridden: FxHashMap::default(),
            arrays: arrays.collect(),
            arguments: IndexSet::from_iter([Vec::new()]),
            is_full: false,
        }
    }

    pub(crate) fn generic(&mut self, class: ClassId, arguments: Vec<Ty>) -> Ty {
        Ty::Class(class, Arguments(self.arguments.insert_full(arguments).0 as u32))
    }

    pub(crate) fn arguments(&self, ty: Ty) -> &[Ty] {
        match ty {
            Ty::Class(_, Arguments(index)) => &self.arguments[index as usize],
            _ => &[],
        }
    }
}

impl Compiler<'_> {
    pub(crate) fn add_class(
        &mut self,
        name: String,
        parent: ClassId,
        kind: ClassKind,
        span: Span,
    ) -> Option<ClassId> {
        if self.out.classes.len() >= ClassId::LIMIT {
            if !std::mem::replace(&mut self.classes.is_full, true) {
                self.too_many("types", ClassId::LIMIT, span);
            }
            return None;
        }
        self.classes.info.push(ClassInfo::default());
        let class = Class { name, parent: Some(parent), kind, fields: Vec::new(), init: None };
        Some(self.out.classes.push(class))
    }

    /// The class that a name, which may be qualified, means in the current file.
    pub(crate) fn find_class(&self, path: &str) -> Option<ClassId> {
        let name = without_package(path);
        let find = |name: &str| {
            self.classes.declared.get(name).copied().filter(|&it| self.can_see_class(it))
        };
        if path.rsplit_once('.').is_some_and(|(module, _)| self.module_here(module).is_some()) {
            return self.look_up(path, find);
        }
        let declared = || self.look_up(name, find);
        let builtin = |name| library::builtin(name).map(Builtin::id);
        match name {
            "Character" if path == name && self.files[self.scope.file].java_character => {
                declared().or(Some(Builtin::Char.id()))
            }
            _ if path.starts_with("java.") => builtin(path).or_else(|| builtin(name)),
            _ => declared().or_else(|| builtin(name)).or_else(|| self.nested_class(name)),
        }
    }

    /// Java's nested types stand on their own here, so `Unit.Task` is `Task`.
    fn nested_class(&self, path: &str) -> Option<ClassId> {
        let (outer, inner) = path.rsplit_once('.')?;
        self.classes.declared.get(outer.rsplit('.').next()?)?;
        self.classes.declared.get(inner).copied().filter(|&it| self.can_see_class(it))
    }

    /// Like [`find_class`](Self::find_class), but an unknown name is reported or assumed.
    pub(crate) fn class_named(&mut self, path: &str, span: Span) -> Option<ClassId> {
        self.offer_types(path);
        let class = self.find_class(path).inspect(|&it| self.note_class(it, path, span));
        if class.is_none()
            && !self.assume(path, span)
            && !self.report_hidden(Kind::Type, path, span)
        {
            let near = self.closest(path, self.class_names());
            self.error("unknown-type", span, format!("there is no type `{path}`"))
                .suggest(near)
                .help(hints::for_type(without_package(path)));
        }
        class
    }

    /// The WME type of that name. Anything else is reported or assumed.
    pub(crate) fn wme_named(&mut self, path: &str, span: Span) -> Option<ClassId> {
        self.offer_types(path);
        match self.find_class(path).inspect(|&it| self.note_class(it, path, span)) {
            Some(class) if self.is_wme(class) => return Some(class),
            Some(_) => {
                self.error("not-a-wme", span, format!("`{path}` is not a WME type"))
                    .help("memory holds only the types that `wme` declares, and the built-in ones");
            }
            None if self.assume(path, span) || self.report_hidden(Kind::Type, path, span) => {}
            None => {
                let near = self.closest(path, self.wme_names());
                self.error("unknown-type", span, format!("there is no WME type `{path}`"))
                    .suggest(near)
                    .help(format!(
                        "declare it as `wme {path} {{ ... }}`; if it is the host's, have `enabl import` \
                         read its Java, or check the rest with `--assume-host`"
                    ));
            }
        }
        None
    }

    pub(crate) fn class_names(&self) -> impl Iterator<Item = &str> {
        let builtin = Builtin::ALL.iter().flat_map(|it| it.names()).copied();
        let visible = self.classes.declared.values().filter(|&&it| self.can_see_class(it));
        visible
            .map(|&it| self.out.classes[it].written_name())
            .chain(builtin.map(|it| -> &str { it }))
    }

    pub(crate) fn wme_names(&self) -> impl Iterator<Item = &str> {
        let wmes =
            self.out.classes.iter().filter(|&(id, _)| self.is_wme(id) && self.can_see_class(id));
        wmes.map(|(_, it)| it.written_name())
    }

    pub(crate) fn is_wme(&self, class: ClassId) -> bool {
        matches!(self.out.classes[class].kind, ClassKind::Fact | ClassKind::Node)
    }

    pub(crate) fn is_enum(&self, ty: Ty) -> bool {
        ty.class().is_some_and(|it| matches!(self.out.classes[it].kind, ClassKind::Enum(_)))
    }

    /// Whether the type is known to be the built-in class or a subclass.
    pub(crate) fn is_a(&self, ty: Ty, builtin: Builtin) -> bool {
        ty.class().is_some_and(|class| self.out.is_subclass(class, builtin.id()))
    }

    /// The type that the syntax names.
    pub(crate) fn ty(&mut self, node: Option<ast::Type>) -> Ty {
        let Some(node) = node else { return Ty::Unknown };
        let element = match node.primitive() {
            Some(ast::Primitive::Boolean) => Ty::Boolean,
            Some(ast::Primitive::Byte) => Ty::Byte,
            Some(ast::Primitive::Short) => Ty::Short,
            Some(ast::Primitive::Char) => Ty::Char,
            Some(ast::Primitive::Int) => Ty::Int,
            Some(ast::Primitive::Long) => Ty::Long,
            Some(ast::Primitive::Float) => Ty::Float,
            Some(ast::Primitive::Double) => Ty::Double,
            Some(ast::Primitive::Void) => Ty::Void,
            None => self.class_type(&node).unwrap_or(Ty::Unknown),
        };
        self.array_of(element, node.dimensions(), self.span(&node))
    }

    fn class_type(&mut self, node: &ast::Type) -> Option<Ty> {
        let (path, span) = self.path(node.path())?;
        let written = node.type_args().into_iter().flat_map(|it| it.args());
        let arguments: Vec<Ty> = written.map(|it| self.type_argument(it)).collect();
        let class = self.class_named(&path, span)?;
        let wanted = library::type_parameters(class);
        if !arguments.is_empty() && arguments.len() != wanted {
            let wanted = ["no type arguments", "one type argument", "two type arguments"][wanted];
            self.error("type-arguments", self.span(node), format!("`{path}` takes {wanted}"));
            return None;
        }
        Some(self.classes.generic(class, arguments))
    }

    fn type_argument(&mut self, argument: ast::TypeArg) -> Ty {
        let span = self.span(&argument);
        let ty = match argument {
            ast::TypeArg::Type(ty) => self.ty(Some(ty)),
            ast::TypeArg::Wildcard(it) if it.bound().is_none() || it.is_lower_bound() => Ty::OBJECT,
            ast::TypeArg::Wildcard(it) => self.ty(it.bound()),
        };
        if ty.is_primitive() {
            let (name, boxed) = (self.show(ty), self.show(ty.boxed()));
            self.error("type-arguments", span, format!("`{name}` cannot be a type argument"))
                .help(format!("write `{boxed}`; values are boxed and unboxed for you"));
        }
        ty.boxed()
    }

    pub(crate) fn array_of(&mut self, element: Ty, dimensions: usize, span: Span) -> Ty {
        if dimensions > MAX_DIMENSIONS {
            self.too_many("dimensions in one array", MAX_DIMENSIONS, span);
            return Ty::Unknown;
        }
        (0..dimensions).fold(element, |element, _| {
            let arguments = match element {
                Ty::Class(_, arguments) => arguments,
                _ if element.is_primitive() => Arguments::NONE,
                _ => return Ty::Unknown,
            };
            self.array_class(element.erase(), span)
                .map_or(Ty::Unknown, |it| Ty::Class(it, arguments))
        })
    }

    fn array_class(&mut self, element: Type, span: Span) -> Option<ClassId> {
        if let Some(&class) = self.classes.arrays.get(&element) {
            return Some(class);
        }
        let parent = match Ty::from(element).class().and_then(|it| self.out.classes[it].parent) {
            Some(parent) => self.array_class(Type::Ref(parent), span)?,
            None => Builtin::Object.id(),
        };
        let name = format!("{}[]", self.out.type_name(element));
        let class = self.add_class(name, parent, ClassKind::Array(element), span)?;
        self.classes.arrays.insert(element, class);
        Some(class)
    }

    /// The type of an array's elements.
    pub(crate) fn element(&self, ty: Ty) -> Option<Ty> {
        let Ty::Class(class, arguments) = ty else { return None };
        match self.out.classes[class].kind {
            ClassKind::Array(Type::Ref(element)) => Some(Ty::Class(element, arguments)),
            ClassKind::Array(primitive) => Some(primitive.into()),
            _ => None,
        }
    }

    /// Whether a value of one type serves as the other without boxing or a cast.
    pub(crate) fn is_subtype(&self, from: Ty, to: Ty) -> bool {
        match (from, to) {
            (Ty::Unknown, _) | (_, Ty::Unknown) | (Ty::Null, Ty::Class(..) | Ty::Null) => true,
            (Ty::EnumName(name), Ty::Class(class, _)) => {
                self.classes.enum_names[name as usize].contains(&class)
            }
            // Arguments may be covariant, as elements are checked when they are taken out.
            (Ty::Class(class, _), Ty::Class(ancestor, _)) => {
                let mut pairs = self.classes.arguments(from).iter().zip(self.classes.arguments(to));
                self.out.is_subclass(class, ancestor) && pairs.all(|(&a, &b)| self.is_subtype(a, b))
            }
            _ => from.widens_to(to),
        }
    }

    /// Whether a goal's argument, or a bound field, fits: primitives must match exactly.
    pub(crate) fn fits_exactly(&self, from: Ty, to: Ty) -> bool {
        if from.is_primitive() && to.is_primitive() {
            from == to
        } else {
            self.is_subtype(from, to)
        }
    }

    /// Whether one reference can be of both types.
    pub(crate) fn overlaps(&self, a: Ty, b: Ty) -> bool {
        match (a, b) {
            (Ty::Class(a, _), Ty::Class(b, _)) => self.out.overlap(a, b),
            _ => self.is_subtype(a, b) || self.is_subtype(b, a),
        }
    }

    /// The closest type that two reference types share.
    pub(crate) fn common_type(&self, a: Ty, b: Ty) -> Ty {
        match (a, b) {
            (Ty::Unknown, _) | (_, Ty::Unknown) => Ty::Unknown,
            _ if self.is_subtype(a, b) => b,
            _ if self.is_subtype(b, a) => a,
            (Ty::Class(a, _), Ty::Class(b, _)) => {
                let mut ancestors = self.out.ancestry(a);
                ancestors.find(|&it| self.out.is_subclass(b, it)).map_or(Ty::OBJECT, Ty::raw)
            }
            _ => Ty::OBJECT,
        }
    }

    /// All the fields of a class, stored or computed, with their names and types.
    pub(crate) fn fields(&self, class: ClassId) -> impl Iterator<Item = (&str, FieldRef, Ty)> {
        let stored = self.out.classes[class].fields.iter().zip(&self.classes.info[class].fields);
        let stored = (0..)
            .zip(stored)
            .map(|(at, (field, info))| (field.name.as_str(), FieldRef::Stored(at), info.ty));
        let is_node = self.out.classes[class].kind == ClassKind::Node;
        let computed = (if is_node { NodeField::ALL } else { &[] }.iter())
            .filter(move |field| field.classes().iter().any(|&it| self.is_a(Ty::raw(class), it)))
            .map(|&field| (field.name(), FieldRef::Node(field), field.ty().into()));
        stored.chain(computed)
    }

    /// The field of that name, whose first letter may be in either case.
    pub(crate) fn find_field(&self, class: ClassId, name: &str) -> Option<(FieldRef, Ty)> {
        let exact = self.fields(class).find(|&(it, ..)| it == name);
        let found = exact.or_else(|| self.fields(class).find(|&(it, ..)| same_field(it, name)));
        found.map(|(_, field, ty)| (field, ty))
    }

    /// The type as an author writes it.
    pub(crate) fn show(&self, ty: Ty) -> String {
        match ty {
            Ty::Null => "null".to_owned(),
            Ty::Void => "void".to_owned(),
            Ty::Unknown => "?".to_owned(),
            Ty::EnumName(_) => "enum".to_owned(),
            _ => match (self.element(ty), self.classes.arguments(ty)) {
                (Some(element), _) => format!("{}[]", self.show(element)),
                (None, []) => self.out.type_name(ty.erase()).to_owned(),
                (None, arguments) => {
                    format!("{}<{}>", self.out.type_name(ty.erase()), self.show_all(arguments))
                }
            },
        }
    }

    pub(crate) fn show_all(&self, types: &[Ty]) -> String {
        types.iter().map(|&ty| self.show(ty)).collect::<Vec<_>>().join(", ")
    }
}

/// Drops the leading segments that start in lower case, as Java's packages do.
pub(crate) fn without_package(mut path: &str) -> &str {
    while let Some((package, rest)) = path.split_once('.')
        && package.starts_with(char::is_lowercase)
    {
        path = rest;
    }
    path
}

/// Whether two names differ at most in the case of their first letters.
pub(crate) fn same_field(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.chars(), b.chars());
    let firsts = a.next().zip(b.next());
    a.as_str() == b.as_str() && firsts.is_some_and(|(a, b)| a.to_lowercase().eq(b.to_lowercase()))
}

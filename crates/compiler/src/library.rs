//! The Java library's signatures, read once from the program crate's table.

use std::sync::LazyLock;

use enabl_program::{Builtin, ClassId, Native};

use crate::{compiler::IndexMap, ty::Ty};

/// One way to call a [`Native`].
pub(crate) struct Method {
    pub(crate) native: Native,
    /// `new` for a constructor.
    pub(crate) name: &'static str,
    /// As the table writes it: `Math`, `System.out`, `List`.
    pub(crate) owner: &'static str,
    /// The class of its receiver, unless it is static or a constructor.
    pub(crate) receiver: Option<Builtin>,
    pub(crate) parameters: Vec<Shape>,
    /// Whether the last parameter, an `Object[]`, takes any number of arguments.
    pub(crate) is_variadic: bool,
    pub(crate) result: Shape,
    signature: &'static str,
}

impl Method {
    /// Its result and its parameters, as the table spells them.
    pub(crate) fn written(&self) -> (&'static str, impl Iterator<Item = &'static str>) {
        let (head, list) = self.signature.split_once('(').unwrap_or_default();
        let result = head.rsplit_once(' ').unwrap_or_default().0.trim_start_matches("static ");
        (result, split_list(list.trim_end_matches(')')))
    }
}

/// A type that may mention type variables.
pub(crate) enum Shape {
    Plain(Ty),
    /// A position in the receiver's type arguments, or in those inferred for a static method:
    /// `T`, and then `T[]`.
    Variable(usize),
    Generic(Builtin, Vec<Shape>),
}

static BUILTINS: LazyLock<IndexMap<&str, Builtin>> = LazyLock::new(|| {
    Builtin::ALL.iter().flat_map(|&it| it.names().iter().map(move |&name| (name, it))).collect()
});

static METHODS: LazyLock<IndexMap<&str, Vec<Method>>> = LazyLock::new(|| {
    let mut methods = IndexMap::<_, Vec<_>>::default();
    for &native in Native::ALL {
        for signature in native.signatures() {
            let method = parse(native, signature).expect("the library's table is well formed");
            methods.entry(method.name).or_default().push(method);
        }
    }
    methods
});

pub(crate) fn builtin(name: &str) -> Option<Builtin> {
    BUILTINS.get(name).copied()
}

/// The methods of that name, in all classes.
pub(crate) fn methods(name: &str) -> &'static [Method] {
    METHODS.get(name).map_or(&[], Vec::as_slice)
}

pub(crate) fn all_methods() -> impl Iterator<Item = &'static Method> {
    METHODS.values().flatten().filter(|it| !it.name.starts_with('#'))
}

/// How many type arguments a class takes.
pub(crate) fn type_parameters(class: ClassId) -> usize {
    match Builtin::ALL.get(usize::from(class.0)) {
        Some(Builtin::Collection | Builtin::List | Builtin::Set | Builtin::Iterator) => 1,
        Some(Builtin::Map | Builtin::MapEntry) => 2,
        _ => 0,
    }
}

fn parse(native: Native, signature: &'static str) -> Option<Method> {
    let (head, parameters) = signature.strip_suffix(')')?.split_once('(')?;
    let (result, path) = head.rsplit_once(' ')?;
    let (owner, name) = path.rsplit_once('.').unwrap_or((path, "new"));
    let (receiver, result) = match result.strip_prefix("static ") {
        Some(result) => (None, result),
        None if name == "new" => (None, owner),
        None => (Some(builtin(owner)?), result),
    };
    let is_variadic = parameters.ends_with("...");
    let (parameters, result) = (shapes(parameters)?, shape(result)?);
    Some(Method { native, name, owner, receiver, parameters, is_variadic, result, signature })
}

fn shapes(list: &str) -> Option<Vec<Shape>> {
    split_list(list).map(shape).collect()
}

fn split_list(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let separates = move |c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        c == ',' && depth == 0
    };
    list.split_terminator(separates).map(str::trim)
}

fn shape(text: &str) -> Option<Shape> {
    if let Some((class, arguments)) = text.split_once('<') {
        return Some(Shape::Generic(builtin(class)?, shapes(arguments.strip_suffix('>')?)?));
    }
    Some(Shape::Plain(match text {
        "E" | "K" | "T" => return Some(Shape::Variable(0)),
        "V" | "T[]" => return Some(Shape::Variable(1)),
        "T..." | "Object..." => Ty::of(Builtin::ObjectArray),
        "void" => Ty::Void,
        "boolean" => Ty::Boolean,
        "char" => Ty::Char,
        "byte" => Ty::Byte,
        "short" => Ty::Short,
        "int" => Ty::Int,
        "long" => Ty::Long,
        "float" => Ty::Float,
        "double" => Ty::Double,
        class => Ty::of(builtin(class)?),
    }))
}

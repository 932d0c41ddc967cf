//! Calls into the Java library, and the few that need no native function.

use enabl_program::{Builtin, ClassId, Native, Purity, Span};
use enabl_syntax::ast::BinaryOp;

use super::{Call, Signature, boxed, calls::with_receiver, operators::arithmetic, to_primitive};
use crate::{
    classes::without_package,
    compiler::Compiler,
    hir::{Callee, Expr, ExprKind, Unary},
    library::{self, Method, Shape},
    modules::Kind,
    ty::Ty,
};

/// The holders of static members that are not types.
pub(crate) const NAMESPACES: [&str; 7] =
    ["Math", "System", "System.out", "System.err", "Collections", "Arrays", "Objects"];

const NANOSECONDS_PER_MS: u64 = 1_000_000;

impl Compiler<'_> {
    pub(super) fn is_static_owner(&self, path: &str) -> bool {
        NAMESPACES.contains(&without_package(path)) || self.find_class(path).is_some()
    }

    /// The library's methods that an instance of the class has, static ones included.
    pub(super) fn library_methods(&self, class: ClassId, name: &str) -> Vec<&'static Method> {
        library::methods(name).iter().filter(|it| self.has_library_method(class, it)).collect()
    }

    pub(crate) fn has_library_method(&self, class: ClassId, method: &Method) -> bool {
        let owner = method.receiver.or_else(|| library::builtin(method.owner));
        method.name != "new" && owner.is_some_and(|it| self.is_a(Ty::raw(class), it))
    }

    pub(super) fn call_library_static(&mut self, path: &str, call: Call) -> Option<Expr> {
        let owner = without_package(path);
        let owner = library::builtin(owner).map_or(owner, |it| it.names()[0]);
        let span = call.span;
        let now = || Expr::new(ExprKind::Now { for_deadline: false }, Ty::Long, span);
        let class =
            if owner == "Character" { Some(Builtin::Char) } else { library::builtin(owner) };
        let primitive = class.map(|it| Ty::of(it).unboxed()).filter(|it| it.is_primitive());
        match (owner, call.name.as_str(), call.arguments.len(), primitive) {
            ("System", "currentTimeMillis", 0, _) => return Some(now()),
            ("System", "nanoTime", 0, _) => {
                let scale = Expr::word(NANOSECONDS_PER_MS, Ty::Long, span);
                return Some(arithmetic(BinaryOp::Mul, Ty::Long, now(), scale, span));
            }
            ("Character", "getBehavingEntity", 0, _) => return Some(self.self_character(span)),
            ("Integer" | "Long", "valueOf", 2, _) => {
                let name = if owner == "Long" { "parseLong" } else { "parseInt" }.to_owned();
                return self.call_library_static(path, Call { name, ..call }).map(boxed);
            }
            (_, "valueOf", _, Some(primitive)) => return self.new_box(primitive, call),
            _ => {}
        }
        // Both kinds of `Character` keep their static methods, whichever the name means.
        let is_static = |it: &&Method| {
            it.receiver.is_none() && it.name != "new" && without_package(it.owner) == owner
        };
        let methods: Vec<_> = library::methods(&call.name).iter().filter(is_static).collect();
        if !methods.is_empty() {
            return self.call_library(&methods, None, call);
        }
        if !self.assume(&format!("{owner}.{}", call.name), call.name_span) {
            let inline = (owner == "System").then_some(["currentTimeMillis", "nanoTime"]);
            let names = library::all_methods().filter(is_static).map(|it| it.name);
            let near = self.closest(&call.name, names.chain(inline.into_iter().flatten()));
            self.unknown_static_method(path, &call, near);
        }
        None
    }

    /// `new Integer(3)`, `Integer.valueOf("3")` and their like.
    pub(super) fn new_box(&mut self, primitive: Ty, call: Call) -> Option<Expr> {
        let parser = match primitive {
            Ty::Boolean => Some((Native::ParseBoolean, primitive)),
            Ty::Long => Some((Native::ParseLong, primitive)),
            Ty::Float => Some((Native::ParseFloat, primitive)),
            Ty::Double => Some((Native::ParseDouble, primitive)),
            Ty::Short => Some((Native::ParseShort, primitive)),
            Ty::Byte => Some((Native::ParseByte, primitive)),
            Ty::Char => None,
            _ => Some((Native::ParseInt, Ty::Int)),
        };
        let accepted = [
            Some(primitive),
            parser.map(|_| Ty::STRING),
            (primitive == Ty::Float).then_some(Ty::Double),
        ];
        let signatures: Vec<_> =
            accepted.iter().flatten().map(|&it| Signature::new(vec![it])).collect();
        let span = call.span;
        let value = match (self.resolve(call, &signatures)?, parser) {
            ((1, text), Some((parser, ty))) => Expr::native(parser, text, ty, span),
            ((_, mut value), _) => value.pop()?,
        };
        Some(boxed(to_primitive(value, primitive)))
    }

    pub(super) fn call_library(
        &mut self,
        methods: &[&'static Method],
        receiver: Option<Expr>,
        mut call: Call,
    ) -> Option<Expr> {
        let variables = match &receiver {
            Some(receiver) => self.classes.arguments(receiver.ty).to_vec(),
            None => self.infer_variables(methods[0], &call.arguments),
        };
        let signatures: Vec<_> =
            methods.iter().map(|it| self.instantiate_all(it, &variables)).collect();
        let span = call.span;
        spell_out_chars(methods[0].native, &mut call.arguments);
        let given: Vec<_> = call.arguments.iter().map(|it| (it.ty, it.span)).collect();
        let (index, mut arguments) = self.resolve(call, &signatures)?;
        let method = methods[index];
        if let Native::AddFact | Native::AddFacts | Native::DeleteFact = method.native {
            let classes = given.into_iter().filter_map(|(ty, span)| Some((ty.class()?, span)));
            classes.for_each(|(class, span)| self.check_writable(class, span));
        }
        if let Some(receiver) =
            receiver.as_ref().filter(|_| method.native.purity() == Purity::Effect)
        {
            self.check_not_a_copy(receiver);
        }
        for (at, shape) in method.parameters.iter().enumerate() {
            if takes_primitive_boxed(method, shape) {
                arguments[at] = boxed(std::mem::replace(&mut arguments[at], Expr::unknown(span)));
            }
        }
        let result = self.instantiate(&method.result, &variables);
        Some(with_receiver(receiver, method.receiver.is_some(), arguments, |mut arguments| {
            let narrowed = match method.result {
                Shape::Variable(_) => result.class().filter(|_| result != Ty::OBJECT),
                _ => self.note_library_call(method.native, &mut arguments),
            };
            let value = native(method.native, arguments, result, span);
            match narrowed {
                Some(class) if result.class() == Some(class) => {
                    value.apply(Unary::CheckCast(class), result)
                }
                Some(class) => value.apply(Unary::CheckCast(class), Ty::raw(class)),
                None => value,
            }
        }))
    }

    /// Warns of a change to what Java would give as a view of a map or list.
    fn check_not_a_copy(&mut self, receiver: &Expr) {
        use Native::{Entries, Keys, SubList, Values};
        if let ExprKind::Call(Callee::Native(Keys | Values | Entries | SubList), _) = receiver.kind
        {
            self.warning(
                "changes-a-copy",
                receiver.span,
                "this is a copy, so changing it does nothing",
            )
            .help("unlike Java's, it is not a view; change the map or list itself");
        }
    }

    /// What `T` and `T[]` are in a call of a static method.
    fn infer_variables(&self, method: &Method, arguments: &[Expr]) -> Vec<Ty> {
        let (Some(Shape::Variable(1)), Some(array)) =
            (method.parameters.first(), arguments.first())
        else {
            return Vec::from_iter(self.infer_element(method, arguments));
        };
        match self.element(array.ty) {
            Some(element) => vec![element, array.ty],
            None if array.ty.is_unknown() => vec![Ty::Unknown; 2],
            None => vec![Ty::OBJECT, Ty::of(Builtin::ObjectArray)],
        }
    }

    /// What `T` is in a call such as `Arrays.asList(a, b)` or `Collections.max(list)`.
    fn infer_element(&self, method: &Method, arguments: &[Expr]) -> Option<Ty> {
        if let Shape::Plain(_) = method.result {
            return None;
        }
        let first = arguments.first()?.ty;
        if !method.is_variadic {
            let known = self.classes.arguments(first).first().copied();
            return known.or(first.is_unknown().then_some(first));
        }
        let spread = self.element(first).filter(|it| arguments.len() == 1 && !it.is_primitive());
        let types = arguments.iter().map(|it| it.ty.boxed());
        spread
            .or_else(|| types.reduce(|a, b| self.common_type(a, b)))
            .filter(|it| it.class().is_some())
    }

    fn instantiate_all(&mut self, method: &Method, variables: &[Ty]) -> Signature {
        let parameters = method.parameters.iter().map(|shape| {
            let ty = self.instantiate(shape, variables);
            if takes_primitive_boxed(method, shape) { ty.unboxed() } else { ty }
        });
        Signature { is_variadic: method.is_variadic, ..Signature::new(parameters.collect()) }
    }

    /// With no `variables`, as for a raw type, the result is erased.
    fn instantiate(&mut self, shape: &Shape, variables: &[Ty]) -> Ty {
        match shape {
            Shape::Plain(ty) => *ty,
            Shape::Variable(at) => variables.get(*at).copied().unwrap_or(Ty::OBJECT),
            Shape::Generic(class, _) if variables.is_empty() => Ty::of(*class),
            Shape::Generic(class, shapes) => {
                let arguments = shapes.iter().map(|it| self.instantiate(it, variables)).collect();
                self.classes.generic(class.id(), arguments)
            }
        }
    }

    /// Looks at the names of types and memories that a call is given. Returns the class of the
    /// result, if they tell more than the signature does.
    fn note_library_call(&mut self, native: Native, arguments: &mut [Expr]) -> Option<ClassId> {
        use Native::*;
        match (native, arguments) {
            (NewNamedMemory, [name]) => self.memories.note_creation(name.as_text()),
            (FindFirst | FindLast | FindNext | FindPrev, [_, name, ..]) => {
                return self.wme_in_string(name);
            }
            (DeleteFacts, [_, name]) => {
                let class = self.wme_in_string(name)?;
                self.check_writable(class, name.span);
            }
            (LookupFacts | FindAll | CountBefore | CountAfter | CountBetween, [_, name, ..]) => {
                _ = self.wme_in_string(name)
            }
            _ => {}
        }
        None
    }

    /// The name of a module's type is spelt out, as the runtime knows nothing of who is asking.
    fn wme_in_string(&mut self, argument: &mut Expr) -> Option<ClassId> {
        let name = &argument.as_text()?.to_owned();
        let class = self.find_class(name).filter(|&it| self.is_wme(it));
        let unquoted =
            Span { start: argument.span.start + 1, end: argument.span.end - 1, ..argument.span };
        class.inspect(|&it| self.note_class(it, name, unquoted));
        if let Some(class) = class.map(|it| &self.out.classes[it]).filter(|it| it.is_of_module()) {
            *argument = Expr::text(&class.name, argument.span);
        }
        if class.is_none()
            && !self.assume(name, argument.span)
            && !self.report_hidden(Kind::Type, name, argument.span)
        {
            let near = self.closest(name, self.wme_names());
            self.warning(
                "unknown-type-name",
                argument.span,
                format!("there is no WME type `{name}`"),
            )
            .suggest(near)
            .help("this call will never find anything");
        }
        class
    }
}

/// Whether Java declares the parameter as a primitive, though the native function wants its box.
fn takes_primitive_boxed(method: &Method, shape: &Shape) -> bool {
    method.receiver.is_none() && matches!(shape, Shape::Plain(ty) if ty.unboxed() != *ty)
}

/// Java prints and appends a `char[]` as its text.
fn spell_out_chars(native: Native, arguments: &mut Vec<Expr>) {
    use Native::{Append, Insert, Print, PrintLine};
    let is_chars = |it: &mut Expr| it.ty == Ty::of(Builtin::CharArray);
    if matches!(native, Print | PrintLine | Append | Insert)
        && let Some(chars) = arguments.pop_if(is_chars)
    {
        let span = chars.span;
        arguments.push(Expr::native(Native::StringOfChars, vec![chars], Ty::STRING, span));
    }
}

fn native(native: Native, mut arguments: Vec<Expr>, ty: Ty, span: Span) -> Expr {
    use Native::{Entries, Keys, Values};
    match (native, arguments.as_mut_slice()) {
        // Walks the map itself, not a copy, so that `remove()` reaches it.
        (
            Native::Iterate,
            [
                Expr {
                    kind: ExprKind::Call(Callee::Native(view @ (Keys | Values | Entries)), map),
                    ..
                },
            ],
        ) => {
            let walk = match view {
                Keys => Native::IterateKeys,
                Values => Native::IterateValues,
                _ => Native::IterateEntries,
            };
            Expr::native(walk, std::mem::take(map), ty, span)
        }
        // A seed from the clock asks for an unpredictable stream, and simulated time is not that.
        (Native::NewSeededRandom, [seed]) if seed.clocks > 0 => {
            Expr::native(Native::NewRandom, Vec::new(), ty, span)
        }
        _ => Expr::native(native, arguments, ty, span),
    }
}

//! Finds what a call means: a function, a host's method, an accessor or the library.

use enabl_program::{Builtin, ClassId, ClassKind, DIRECTION, FieldRef, MIND, Native, Span};
use enabl_syntax::ast;

use super::{
    Selection, Signature,
    names::{Qualifier, world},
};
use crate::{
    CURSOR, SymbolKind, Usage,
    compiler::Compiler,
    declare::Function,
    hints,
    hir::{Expr, ExprKind},
    library,
    modules::Kind,
    report::HOST_HELP,
    scope::Runner,
    ty::Ty,
};

/// The parts of the runtime that only one module can call, and the names that it knows them by.
const RESERVED: [(&str, &str); 2] = [(MIND, "Faculty"), (DIRECTION, "Director")];

/// A call whose arguments have been checked, but not yet converted.
pub(crate) struct Call {
    pub(crate) name: String,
    pub(crate) name_span: Span,
    pub(crate) arguments: Vec<Expr>,
    pub(crate) span: Span,
}

impl Call {
    pub(crate) fn types(&self) -> Vec<Ty> {
        self.arguments.iter().map(|it| it.ty).collect()
    }
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, node: &ast::CallExpr, span: Span) -> Option<Expr> {
        if super::methods::chained(node).is_some() {
            self.error("misplaced", span, "only a constructor's first statement can call another");
            return None;
        } else if let Some(ast::Expr::This(it)) = node.receiver()
            && it.is_super()
        {
            let call = self.call_site(self.name(node.name()), node.args(), span)?;
            return self.call_super(self.span(&it), call);
        }
        let receiver = node.receiver().map(|it| self.qualifier(&it));
        let call = self.call_site(self.name(node.name()), node.args(), span)?;
        match receiver {
            None => self.call_unqualified(call),
            Some(qualifier) => match qualifier? {
                Qualifier::Path(owner, span) => self.call_static(&owner, span, call),
                Qualifier::Value(receiver) => {
                    let receiver = self.settle(receiver);
                    self.call_method(receiver, call)
                }
            },
        }
    }

    pub(crate) fn call_site(
        &mut self,
        name: Option<(String, Span)>,
        arguments: impl Iterator<Item = ast::Expr>,
        span: Span,
    ) -> Option<Call> {
        let arguments = arguments.map(|it| self.open_expr(Some(it))).collect();
        name.map(|(name, name_span)| Call { name, name_span, arguments, span })
    }

    pub(crate) fn call_unqualified(&mut self, call: Call) -> Option<Expr> {
        self.offer_values(&call.name);
        if self.is_own_method(&call.name) {
            return self.call_own_method(call);
        }
        let mut functions = self.functions_named(&self.own_name(&call.name));
        if functions.is_empty() && self.home().is_some() {
            functions = self.functions_named(&call.name);
        }
        if functions.is_empty()
            && let Some(name) = self.on_menu(Kind::Function, &call.name)
        {
            functions = self.functions_named(&name);
        }
        let is_world = self.scope.runner == Runner::World;
        let own_class = if is_world { Builtin::Memory } else { Builtin::Character }.id();
        let is_own_method = !self.library_methods(own_class, &call.name).is_empty();
        let fits_function = || {
            let signatures: Vec<_> = functions.iter().map(|it| it.signature.clone()).collect();
            !matches!(self.select(&signatures, &call.types()), Selection::None)
        };
        if is_own_method && !fits_function() {
            let receiver = if is_world { world(call.span) } else { self.self_character(call.span) };
            return self.call_method(receiver, call);
        }
        if !functions.is_empty() {
            return self.call_function(&functions, None, call);
        }
        if !self.assume(&format!("{}()", call.name), call.name_span)
            && !self.report_hidden(Kind::Function, &call.name, call.name_span)
        {
            let own = self.entity().into_iter().flat_map(|it| self.entities[it].functions.keys());
            let prefix = self.own_name("");
            let names = own.chain(self.functions.keys()).filter_map(|it| it.strip_prefix(&prefix));
            let names = names.map(str::to_owned);
            let near = self.closest(&call.name, names.chain(self.method_names(own_class)));
            let help = self.repertoire.explain(&call.name).unwrap_or_else(|| {
                match self.find_class(&call.name) {
                    Some(_) => format!("to make one, write `new {}(...)`", call.name),
                    None => hints::for_function(&call.name).to_owned(),
                }
            });
            let message = format!("there is no function `{}`", call.name);
            self.error("unknown-function", call.name_span, message).suggest(near).help(help);
        }
        None
    }

    /// The overloads with this full name that the current code may call.
    fn functions_named(&self, name: &str) -> Vec<Function> {
        let tables = self.entity().map(|it| &self.entities[it].functions).into_iter();
        let overloads = tables.chain([&self.functions]).filter_map(|table| table.get(name));
        overloads.flatten().filter(|it| self.can_see(it.span)).cloned().collect()
    }

    pub(super) fn call_function(
        &mut self,
        functions: &[Function],
        receiver: Option<Expr>,
        call: Call,
    ) -> Option<Expr> {
        let span = call.span;
        let signatures: Vec<_> = functions.iter().map(|it| it.signature.clone()).collect();
        let (name, name_span) = (call.name.clone(), call.name_span);
        let resolved = self.resolve(call, &signatures);
        let meant = &functions[resolved.as_ref().map_or(0, |it| it.0)];
        // A constructor is named after its class.
        if meant.result.class().is_none_or(|it| self.find_class(&name) != Some(it)) {
            self.note_declared(SymbolKind::Function, meant.span, &name, name_span);
        }
        let (index, arguments) = resolved?;
        let Function { callee, result, has_receiver, .. } = functions[index];
        Some(with_receiver(receiver, has_receiver, arguments, |arguments| {
            Expr::call(callee, arguments, result, span)
        }))
    }

    pub(crate) fn call_static(
        &mut self,
        owner: &str,
        owner_span: Span,
        call: Call,
    ) -> Option<Expr> {
        if RESERVED.iter().any(|it| it.1 == owner && self.module_name(self.scope.file) == it.0) {
            let mut methods = Vec::from_iter(library::methods(&format!("#{}", call.name)));
            methods.retain(|it| it.owner == owner);
            if !methods.is_empty() {
                return self.call_library(&methods, None, call);
            }
        }
        self.note_owner(owner, owner_span);
        if call.name == CURSOR {
            self.offer_values(&format!("{owner}.{CURSOR}"));
        }
        let of_module = self.module_here(owner).map(|it| self.name_in(it, &call.name));
        let functions = of_module.map(|it| self.functions_named(&it)).unwrap_or_default();
        if !functions.is_empty() {
            return self.call_function(&functions, None, call);
        }
        if !self.is_static_owner(owner) {
            let (path, span) = (format!("{owner}.{}", call.name), call.name_span);
            let span = Span { start: owner_span.start, ..span };
            if self.options.assume_host || !self.report_hidden(Kind::Function, &path, span) {
                self.unknown_path(owner, owner_span);
            }
            return None;
        }
        let class = self.find_class(owner);
        let Some(class) = class.filter(|&it| self.classes.info[it].origin.is_some()) else {
            return self.call_library_static(owner, call);
        };
        if self.is_enum(Ty::raw(class)) && matches!(call.name.as_str(), "values" | "valueOf") {
            return self.call_enum_static(class, call);
        }
        let mut methods = self.methods(class, &call.name);
        methods.retain(|it| !it.has_receiver);
        if !methods.is_empty() {
            return self.call_function(&methods, None, call);
        }
        if !self.assume_member(class, &call.name, call.name_span) {
            let declared = self.classes.info[class].methods.keys().map(String::as_str);
            let near = self.closest(&call.name, declared.chain(["values", "valueOf"]));
            self.unknown_static_method(owner, &call, near);
        }
        None
    }

    pub(super) fn unknown_static_method(&mut self, owner: &str, call: &Call, near: Option<String>) {
        let message = format!("`{owner}` has no static method `{}`", call.name);
        self.error("unknown-method", call.name_span, message).suggest(near).help(HOST_HELP);
    }

    pub(super) fn call_method(&mut self, receiver: Expr, call: Call) -> Option<Expr> {
        let Some(class) = receiver.ty.class() else {
            self.expected("something with methods", &receiver);
            return None;
        };
        let methods = self.methods(class, &call.name);
        let signatures: Vec<_> = methods.iter().map(|it| it.signature.clone()).collect();
        let is_accessor = || {
            self.getter(class, &call.name).or(self.setter(class, &call.name)).is_some()
                && matches!(self.select(&signatures, &call.types()), Selection::None)
        };
        if !methods.is_empty() && !is_accessor() {
            return self.call_function(&methods, Some(receiver), call);
        }
        if let (ExprKind::SelfCharacter, Some(entity)) = (&receiver.kind, self.entity())
            && self.library_methods(class, &call.name).is_empty()
            && let Some(functions) = self.entities[entity].functions.get(&self.own_name(&call.name))
        {
            return self.call_function(&functions.clone(), None, call);
        }
        if call.name == "toArray"
            && call.arguments.len() == 1
            && self.is_a(receiver.ty, Builtin::Collection)
        {
            return self.collection_to_array(receiver, call);
        }
        if call.name == "clone" && call.arguments.is_empty() && self.element(receiver.ty).is_some()
        {
            let ty = receiver.ty;
            return Some(Expr::native(Native::Duplicate, vec![receiver], ty, call.span));
        }
        let methods = self.library_methods(class, &call.name);
        if !methods.is_empty() {
            return self.call_library(&methods, Some(receiver), call);
        }
        if let Some((field, ty)) = self.getter(class, &call.name) {
            self.note_accessor(class, field, call.name_span);
            self.resolve(call, &[Signature::new(Vec::new())])?;
            return Some(self.read_field(receiver, field, ty));
        }
        if let Some((field, ty)) = self.setter(class, &call.name)
            && let ExprKind::Read(target, None) = self.read_field(receiver, field, ty).kind
        {
            let span = call.span;
            self.note_accessor(class, field, call.name_span);
            self.note_usage(call.name_span, Usage::Write);
            self.check_writable(class, span);
            let value = self.resolve(call, &[Signature::new(vec![ty])])?.1.pop()?;
            return Some(Expr::new(ExprKind::Assign(target, value.into()), Ty::Void, span));
        }
        self.unknown_method(class, &call);
        None
    }

    pub(super) fn setter(&self, class: ClassId, name: &str) -> Option<(FieldRef, Ty)> {
        self.find_field(class, name.strip_prefix("set")?)
    }

    pub(super) fn getter(&self, class: ClassId, name: &str) -> Option<(FieldRef, Ty)> {
        if let Some(field) = name.strip_prefix("get") {
            return self.find_field(class, field);
        }
        let field = self.find_field(class, name.strip_prefix("is")?);
        field.or_else(|| self.find_field(class, name)).filter(|&(_, ty)| ty == Ty::Boolean)
    }

    fn unknown_method(&mut self, class: ClassId, call: &Call) {
        self.offer_members(class, &call.name);
        if self.assume_member(class, &call.name, call.name_span) {
            return;
        }
        let near = self.closest(&call.name, self.method_names(class));
        let help = match &self.out.classes[class].kind {
            ClassKind::Fact => {
                "a WME has a getter and, unless it is `final`, a setter for each field"
            }
            ClassKind::Entity(_) => "an entity's functions can be called only from inside it",
            _ if class == Builtin::Object.id() => "cast the value to its own type first",
            _ => self.size_hint(class, &call.name).unwrap_or(HOST_HELP),
        };
        let message =
            format!("`{}` has no method `{}`", self.out.classes[class].written_name(), call.name);
        self.error("unknown-method", call.name_span, message).suggest(near).help(help);
    }

    /// How to ask for the size of an instance, if `name` is a wrong guess at that.
    pub(super) fn size_hint(&self, class: ClassId, name: &str) -> Option<&'static str> {
        let has = |method| !self.library_methods(class, method).is_empty();
        match self.out.classes[class].kind {
            _ if !hints::asks_for_size(name) => None,
            ClassKind::Array(_) => Some("an array has `length`, without brackets"),
            _ if has("length") => Some("write `length()`"),
            _ => has("size").then_some("write `size()`"),
        }
    }

    fn method_names(&self, class: ClassId) -> impl Iterator<Item = String> {
        let library = library::all_methods().filter(move |it| self.has_library_method(class, it));
        let declared = self.out.ancestry(class).flat_map(|it| self.classes.info[it].methods.keys());
        let accessors = self.fields(class).flat_map(|(name, ..)| {
            let (first, rest) = name.split_at(name.ceil_char_boundary(1));
            ["get", "set"].map(|verb| format!("{verb}{}{rest}", first.to_uppercase()))
        });
        library.map(|it| it.name.to_owned()).chain(declared.cloned()).chain(accessors)
    }
}

/// Builds a call that gets the receiver as its first argument, or else only evaluates it.
pub(super) fn with_receiver(
    receiver: Option<Expr>,
    is_passed: bool,
    mut arguments: Vec<Expr>,
    call: impl FnOnce(Vec<Expr>) -> Expr,
) -> Expr {
    let Some(receiver) = receiver else { return call(arguments) };
    if is_passed {
        arguments.insert(0, receiver);
        return call(arguments);
    }
    let call = call(arguments);
    let (ty, span) = (call.ty, call.span);
    Expr::new(ExprKind::Sequence([receiver, call].into()), ty, span)
}

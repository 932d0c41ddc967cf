//! What code means inside a WME type: its members by their bare names, `super`, and constructors.

use enabl_program::{ClassId, EntityId, Span};
use enabl_syntax::ast;

use super::Call;
use crate::{
    compiler::Compiler,
    declare::{CONSTRUCTOR, Function},
    hir::{Callee, Expr, Stmt},
    ty::Ty,
};

/// The `this` or `super` of a call to another constructor.
pub(super) fn chained(call: &ast::CallExpr) -> Option<ast::ThisExpr> {
    let ast::Expr::This(this) = call.receiver()? else { return None };
    call.name().is_none().then_some(this)
}

impl Compiler<'_> {
    pub(super) fn this(&self, span: Span) -> Option<Expr> {
        self.local("this").map(|it| Expr::register(it.home, it.ty, span))
    }

    /// A field, static variable or constant of the type in which the code is written.
    pub(super) fn own_member(&mut self, name: &str, span: Span) -> Option<Expr> {
        let class = self.scope.class?;
        let field = self.fields(class).find(|it| it.0 == name).map(|it| (it.1, it.2));
        if let Some((this, (field, ty))) = self.this(span).zip(field) {
            self.note_field(class, field, name, span);
            return Some(self.read_field(this, field, ty));
        }
        self.static_member(class, name, span)
    }

    pub(super) fn static_member(&mut self, class: ClassId, name: &str, span: Span) -> Option<Expr> {
        let index = self.out.ancestry(class).find_map(|it| self.classes.info[it].statics.get(name));
        let world = &self.entities[EntityId::WORLD].variables;
        match index.and_then(|&it| world.get_index(it)).map(|it| it.1.clone()) {
            Some(variable) => Some(self.read_stored(name, &variable, span)),
            None => self.class_constant(class, name, span),
        }
    }

    /// The methods of a class, without those that it overrides.
    pub(super) fn methods(&self, class: ClassId, name: &str) -> Vec<Function> {
        let tables = self.out.ancestry(class).map(|it| &self.classes.info[it].methods);
        let mut methods = Vec::<Function>::new();
        for method in tables.filter_map(|table| table.get(name)).flatten() {
            if !methods.iter().any(|it| it.takes(&method.signature.parameters)) {
                methods.push(method.clone());
            }
        }
        methods
    }

    /// The method that works out a property, such as `getSpeed` for `speed`.
    pub(crate) fn property_method(&self, class: ClassId, property: &str) -> Option<Function> {
        let (first, rest) = property.split_at(property.ceil_char_boundary(1));
        let names = ["get", "is"].map(|verb| format!("{verb}{}{rest}", first.to_uppercase()));
        let mut methods = names.iter().flat_map(|it| self.methods(class, it));
        methods.find(|it| it.has_receiver && it.takes(&[]) && it.result != Ty::Void)
    }

    /// Whether a call without a receiver is for the type in which the code is written.
    pub(super) fn is_own_method(&self, name: &str) -> bool {
        self.scope.class.is_some_and(|class| {
            let is_accessor = || self.getter(class, name).or(self.setter(class, name)).is_some();
            !self.methods(class, name).is_empty() || (self.local("this").is_some() && is_accessor())
        })
    }

    pub(super) fn call_own_method(&mut self, call: Call) -> Option<Expr> {
        if let Some(this) = self.this(call.name_span) {
            return self.call_method(this, call);
        }
        let mut methods = self.methods(self.scope.class?, &call.name);
        methods.retain(|it| !it.has_receiver);
        if methods.is_empty() {
            let message = format!("`{}` needs an object, and this code is `static`", call.name);
            self.error("no-self", call.name_span, message);
            return None;
        }
        self.call_function(&methods, None, call)
    }

    /// `this`, seen as the type above its own.
    pub(super) fn this_as_parent(&mut self, span: Span) -> Option<Expr> {
        let parent = self.scope.class.and_then(|it| self.out.classes[it].parent);
        let this = self.this(span).zip(parent).map(|(it, parent)| it.typed(Ty::raw(parent)));
        if this.is_none() {
            self.error("misplaced", span, "`super` has a meaning only in a method or constructor")
                .help("entities and functions do not inherit");
        }
        this
    }

    pub(super) fn call_super(&mut self, span: Span, call: Call) -> Option<Expr> {
        let this = self.this_as_parent(span)?;
        let mut methods = self.methods(this.ty.class()?, &call.name);
        for method in &mut methods {
            if let Callee::Code(code) = method.callee {
                method.callee = *self.classes.overridden.get(&code).unwrap_or(&method.callee);
            }
        }
        match methods.is_empty() {
            true => self.call_method(this, call),
            false => self.call_function(&methods, Some(this), call),
        }
    }

    /// It starts with another constructor: the one that it names, or the one above without parameters.
    pub(crate) fn constructor_body(&mut self, block: Option<ast::Block>, span: Span) -> Stmt {
        let mut statements = block.into_iter().flat_map(|it| it.statements()).peekable();
        let opening = statements.peek().and_then(|it| match it {
            ast::Stmt::Expr(it) if let ast::Expr::Call(call) = it.expr()? => {
                Some((chained(&call)?.is_super(), call))
            }
            _ => None,
        });
        let first = match &opening {
            Some((is_super, call)) => {
                statements.next();
                let arguments = call.args().map(|it| self.open_expr(Some(it))).collect();
                self.chain(*is_super, arguments, self.span(call))
            }
            None => self.chain(true, Vec::new(), span),
        };
        let rest = self.scoped(|this| this.statements(statements));
        Stmt::Block(first.map(Stmt::Expr).into_iter().chain(rest).collect())
    }

    fn chain(&mut self, is_super: bool, arguments: Vec<Expr>, span: Span) -> Option<Expr> {
        let class = self.scope.class?;
        let constructors = match is_super {
            true => self.inherited_constructors(class),
            false => self.classes.info[class].methods.get(CONSTRUCTOR)?.clone(),
        };
        let signatures: Vec<_> = constructors.iter().map(|it| it.signature.clone()).collect();
        // Any WME can be made from its initial values alone.
        if is_super && arguments.is_empty() && !constructors.iter().any(|it| it.takes(&[])) {
            return None;
        } else if constructors.is_empty() {
            self.error("no-constructor", span, "no type above this one has a constructor")
                .help("assign the inherited fields here");
            return None;
        }
        let name = if is_super { "super" } else { "this" }.to_owned();
        let (index, mut arguments) =
            self.resolve(Call { name, name_span: span, arguments, span }, &signatures)?;
        arguments.insert(0, self.this(span)?);
        Some(Expr::call(constructors[index].callee, arguments, Ty::Void, span))
    }
}

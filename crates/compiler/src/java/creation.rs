//! `new`, for objects and arrays.

use enabl_program::{Builtin, ClassId, ClassKind, Native, Span};
use enabl_syntax::ast;

use super::{Call, Signature};
use crate::{
    Usage,
    classes::without_package,
    compiler::Compiler,
    hir::{Expr, ExprKind},
    library,
    ty::Ty,
};

impl Compiler<'_> {
    pub(super) fn new_object(&mut self, node: &ast::NewExpr, span: Span) -> Option<Expr> {
        let ty = self.ty(node.ty());
        let name = self.path(node.ty().and_then(|it| it.path()));
        name.iter().for_each(|it| self.note_usage(it.1, Usage::Write));
        let call = self.call_site(name, node.args(), span)?;
        let class = ty.class()?;
        self.check_writable(class, span);
        let value = match self.out.classes[class].kind {
            ClassKind::Fact if !self.has_constructor_for(class, &call) => {
                self.new_record(class, call)
            }
            ClassKind::Exception => self.new_record(class, self.without_cause(call)),
            _ if ty.unboxed() != ty => self.new_box(ty.unboxed(), call),
            _ => self.construct(class, call),
        };
        Some(value.map_or_else(|| Expr::hole(ty, span), |it| it.typed(ty)))
    }

    /// A WME can always be made without arguments, from its initial values.
    fn has_constructor_for(&self, class: ClassId, call: &Call) -> bool {
        let own = self.classes.info[class].methods.get("new");
        own.is_some_and(|own| !call.arguments.is_empty() || own.iter().any(|it| it.takes(&[])))
    }

    /// Calls a constructor of the program, the host or the library.
    fn construct(&mut self, class: ClassId, call: Call) -> Option<Expr> {
        if let Some(constructors) = self.classes.info[class].methods.get("new") {
            return self.call_function(&constructors.clone(), None, call);
        }
        let of = |name: &str| -> Vec<_> {
            library::methods("new").iter().filter(|it| it.owner == name).collect()
        };
        let mut constructors = of(without_package(&call.name));
        if constructors.is_empty() {
            constructors = of(&self.out.classes[class].name);
        }
        if !constructors.is_empty() && self.classes.info[class].origin.is_none() {
            return self.call_library(&constructors, None, call);
        }
        let help = match self.out.classes[class].kind {
            ClassKind::Enum(_) => "use one of its constants",
            ClassKind::Entity(_) => "a scene's `cast` makes characters",
            ClassKind::Host => "declare a constructor in its `host class`",
            ClassKind::Node => "steps and behaviors get their WMEs as they enter the tree",
            _ => "the library has no constructor for it",
        };
        if !self.assume_member(class, "new", call.span) {
            let message = format!("`{}` cannot be made with `new`", call.name);
            self.error("no-constructor", call.span, message).help(help);
        }
        None
    }

    /// An exception keeps only a message, which is its cause's text if it is given nothing else.
    fn without_cause(&self, mut call: Call) -> Call {
        let Some(cause) = call.arguments.pop_if(|it| self.is_a(it.ty, Builtin::Throwable)) else {
            return call;
        };
        let message = match call.arguments.pop() {
            Some(message) => {
                let (ty, span) = (message.ty, message.span);
                Expr::new(ExprKind::Sequence([cause, message].into()), ty, span)
            }
            None => Expr::native(Native::ValueOf, vec![cause], Ty::STRING, call.span),
        };
        call.arguments.push(message);
        call
    }

    /// Makes a WME or exception, whose arguments are its fields.
    fn new_record(&mut self, class: ClassId, call: Call) -> Option<Expr> {
        let info = &self.classes.info[class];
        let mut orders = vec![Vec::new()];
        match Builtin::ALL.get(usize::from(class.0)) {
            Some(builtin) => orders.extend(builtin.constructors().iter().map(|it| it.to_vec())),
            None => {
                orders.push(info.own_fields.iter().map(|&(field, _)| field).collect());
                orders.push((0..info.fields.len() as u16).collect());
                orders.dedup();
            }
        }
        let signature = |order: &Vec<u16>| Signature {
            parameters: order.iter().map(|&it| info.fields[usize::from(it)].ty).collect(),
            is_variadic: class == Builtin::GoalStepDesc.id() && order.len() == 2,
            is_damaged: info.is_open,
        };
        let signatures: Vec<_> = orders.iter().map(signature).collect();
        let span = call.span;
        let spans: Vec<_> = call.arguments.iter().map(|it| it.span).collect();
        let (index, arguments) = self.resolve(call, &signatures)?;
        orders[index].iter().zip(spans).for_each(|(&it, span)| self.note_argument(class, it, span));
        Some(self.record(
            class,
            orders.swap_remove(index).into_iter().zip(arguments).collect(),
            span,
        ))
    }

    pub(crate) fn record(&self, class: ClassId, fields: Vec<(u16, Expr)>, span: Span) -> Expr {
        let init = self.out.classes[class].init;
        Expr::new(ExprKind::New { class, init, fields }, Ty::raw(class), span)
    }

    pub(super) fn new_array(&mut self, node: &ast::NewArrayExpr, span: Span) -> Option<Expr> {
        let element = self.ty(node.element());
        let ty = self.array_of(element, node.dimensions(), span);
        let lengths: Vec<_> = node.lengths().map(|it| self.expr_as(Some(it), Ty::Int)).collect();
        match node.initializer() {
            Some(initialiser) => Some(self.array_initialiser(&initialiser, ty)),
            None => self.empty_array(ty, lengths, span),
        }
    }

    pub(super) fn array_initialiser(&mut self, node: &ast::ArrayInit, ty: Ty) -> Expr {
        let span = self.span(node);
        let element = self.element(ty);
        if element.is_none() && !ty.is_unknown() {
            let message = format!("expected `{}`, but this is an array", self.show(ty));
            self.error("type-mismatch", span, message);
        }
        let element_ty = element.unwrap_or(Ty::Unknown);
        let elements = node.elements().map(|it| self.expr_as(Some(it), element_ty)).collect();
        match element.and(ty.class()) {
            Some(class) => Expr::new(ExprKind::Array(class, elements), ty, span),
            None => Expr::unknown(span),
        }
    }
}

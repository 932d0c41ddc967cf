//! The methods and constructors of WME types.

use enabl_program::{ClassId, Code, CodeId, Span};
use enabl_syntax::ast;

use super::{Function, Parameter, PendingBody, WmeItem};
use crate::{
    compiler::Compiler,
    hir::{Callee, Expr, Stmt, Unary},
    java::Signature,
    scope::Runner,
    ty::Ty,
};

/// What a constructor's body is called among the methods. `new` makes the object, and calls that.
pub(crate) const CONSTRUCTOR: &str = "<constructor>";

fn this(class: ClassId, span: Span) -> Parameter {
    Parameter { name: "this".to_owned(), ty: Ty::raw(class), span, is_final: true }
}

/// The values of the parameters, from this register on.
fn passed(types: &[Ty], first: u8, span: Span) -> impl Iterator<Item = Expr> {
    (first..=u8::MAX).zip(types).map(move |(at, &ty)| Expr::register(at, ty, span))
}

impl Compiler<'_> {
    /// Each type comes after its parent.
    pub(super) fn declare_methods(&mut self, wmes: &[WmeItem]) {
        for &(class, ref wme) in wmes {
            self.scope.file = wme.file;
            wme.node.methods().for_each(|it| _ = self.declare_method(class, &it));
            wme.node.host_methods().for_each(|it| self.host_function(&it, Some(class)));
            wme.node.constructors().for_each(|it| _ = self.declare_constructor(class, &it));
            let is_implied = wme.node.constructors().next().is_none()
                && self.inherited_constructors(class).iter().any(|it| it.takes(&[]));
            if let Some(span) = self.classes.info[class].origin.filter(|_| is_implied) {
                self.add_constructor(class, Signature::new(Vec::new()), Vec::new(), None, span);
            }
        }
        wmes.iter().for_each(|it| self.dispatch_overridden(it.0, wmes));
    }

    fn declare_method(&mut self, class: ClassId, node: &ast::Function) -> Option<()> {
        let (name, span) = self.name(node.name())?;
        let (result, mut parameters) = (self.ty(node.result()), self.parameters(node.params()));
        let (signature, has_receiver) = (self.signature(node, &parameters), !node.is_static());
        parameters.splice(..0, has_receiver.then(|| this(class, span)));
        let code = self.out.code.push(Code::default());
        let callee = Callee::Code(code);
        let function = Function { signature, result, has_receiver, callee, span };
        self.add_function(&name, function, |it| &mut it.classes.info[class].methods);
        self.pending_bodies.push(PendingBody {
            code,
            runner: Runner::AnyCharacter,
            class: Some(class),
            is_constructor: false,
            parameters,
            result,
            block: node.body(),
            span,
        });
        Some(())
    }

    fn declare_constructor(&mut self, class: ClassId, node: &ast::Constructor) -> Option<()> {
        let (name, span) = self.name(node.name())?;
        let class_name = self.out.classes[class].written_name();
        if name != class_name {
            let help = format!("write one, such as `void`; a constructor is called `{class_name}`");
            self.error("missing-type", span, format!("`{name}` has no result type")).help(help);
        }
        let parameters = self.parameters(node.params());
        self.add_constructor(
            class,
            self.signature(node, &parameters),
            parameters,
            node.body(),
            span,
        );
        Some(())
    }

    fn add_constructor(
        &mut self,
        class: ClassId,
        signature: Signature,
        mut parameters: Vec<Parameter>,
        block: Option<ast::Block>,
        span: Span,
    ) {
        let (ty, code) = (Ty::raw(class), self.out.code.push(Code::default()));
        let maker = self.generated(&signature.parameters, span, |it, types| {
            let register = it.register(span);
            let made = || Expr::register(register, ty, span);
            let arguments = [made()].into_iter().chain(passed(types, 0, span)).collect();
            vec![
                Stmt::Let(register, it.record(class, Vec::new(), span)),
                Stmt::Expr(Expr::call(Callee::Code(code), arguments, Ty::Void, span)),
                Stmt::Return(Some(made())),
            ]
        });
        let callee = Callee::Code(maker);
        let new = Function { signature, result: ty, has_receiver: false, callee, span };
        let body = Function {
            result: Ty::Void,
            has_receiver: true,
            callee: Callee::Code(code),
            ..new.clone()
        };
        self.add_function("new", new, |it| &mut it.classes.info[class].methods);
        self.classes.info[class].methods.entry(CONSTRUCTOR.to_owned()).or_default().push(body);
        parameters.insert(0, this(class, span));
        self.pending_bodies.push(PendingBody {
            code,
            runner: Runner::AnyCharacter,
            class: Some(class),
            is_constructor: true,
            parameters,
            result: Ty::Void,
            block,
            span,
        });
    }

    /// Those of the nearest type above that has any.
    pub(crate) fn inherited_constructors(&self, class: ClassId) -> Vec<Function> {
        let mut above = self.out.ancestry(class).skip(1);
        let found = above.find_map(|it| self.classes.info[it].methods.get(CONSTRUCTOR));
        found.cloned().unwrap_or_default()
    }

    /// Has a call of a method that types below override go by the object's own type.
    fn dispatch_overridden(&mut self, class: ClassId, wmes: &[WmeItem]) {
        let mut methods = self.classes.info[class].methods.clone();
        for (name, overloads) in methods.iter_mut().filter(|it| it.0 != CONSTRUCTOR) {
            for method in overloads.iter_mut().filter(|it| it.has_receiver) {
                let below = wmes.iter().map(|it| it.0).rev();
                let below = below.filter(|&it| it != class && self.out.is_subclass(it, class));
                let own = |it| {
                    let all = self.classes.info[it].methods.get(name)?;
                    let is_same = |it: &&Function| it.takes(&method.signature.parameters);
                    Some((it, all.iter().find(is_same)?.clone()))
                };
                let overrides: Vec<_> = below.filter_map(own).collect();
                if !overrides.is_empty() {
                    let dispatcher = self.dispatcher(class, method, &overrides);
                    self.classes.overridden.insert(dispatcher, method.callee);
                    method.callee = Callee::Code(dispatcher);
                }
            }
        }
        self.classes.info[class].methods = methods;
    }

    /// The overrides come before those of the types above them.
    fn dispatcher(
        &mut self,
        class: ClassId,
        method: &Function,
        overrides: &[(ClassId, Function)],
    ) -> CodeId {
        let Function { result, span, .. } = *method;
        for (_, it) in overrides {
            if !it.has_receiver || !self.fits_exactly(it.result, result) {
                let help = "an override is not `static`, and gives what the method above gives";
                self.error(
                    "bad-override",
                    it.span,
                    "this does not fit the method that it overrides",
                )
                .related(span, "declared here")
                .help(help);
            }
        }
        let types = [&[Ty::raw(class)], &method.signature.parameters[..]].concat();
        self.generated(&types, span, |_, types| {
            let go_on = |callee| {
                let call = Expr::call(callee, passed(types, 0, span).collect(), result, span);
                match result {
                    Ty::Void => Stmt::Block(vec![Stmt::Expr(call), Stmt::Return(None)]),
                    _ => Stmt::Return(Some(call)),
                }
            };
            let case = |(class, it): &(ClassId, Function)| {
                let object = Expr::register(0, types[0], span);
                let test = object.apply(Unary::InstanceOf(*class), Ty::Boolean);
                Stmt::If(test, go_on(it.callee).into(), None)
            };
            overrides.iter().map(case).chain([go_on(method.callee)]).collect()
        })
    }

    /// A function that the compiler writes.
    fn generated(
        &mut self,
        parameters: &[Ty],
        span: Span,
        body: impl FnOnce(&mut Self, &[Ty]) -> Vec<Stmt>,
    ) -> CodeId {
        self.enter(span.file, Runner::AnyCharacter, |it| {
            parameters.iter().for_each(|_| _ = it.register(span));
            let body = body(it, parameters);
            it.code(&body, span)
        })
    }
}

impl Function {
    /// Whether its parameters have just these types.
    pub(crate) fn takes(&self, types: &[Ty]) -> bool {
        self.signature.parameters == types
    }
}

//! `host` declarations: the functions, classes and constants that a game supplies.

use enabl_program::{ClassId, Code, HostFunction, Purity, Span};
use enabl_syntax::ast::{self, AstNode};
use rustc_hash::FxHashSet;

use crate::{
    compiler::Compiler,
    declare::{Function, Items, Parameter, PendingBody},
    hir::{Callee, Const},
    scope::Runner,
    ty::Ty,
    wording::fingerprint,
};

impl Compiler<'_> {
    pub(crate) fn declare_hosts(&mut self, items: &Items) {
        // Several entities may each declare what they need, as long as they agree.
        let mut seen = FxHashSet::default();
        for member in items.all_members() {
            self.scope.file = member.file;
            let home = self.home();
            let mut is_new = || seen.insert((home, fingerprint(member.node.syntax())));
            match &member.node {
                ast::Member::HostFunction(node) if is_new() => self.host_function(node, None),
                ast::Member::HostClass(node) => self.host_class(node),
                _ => {}
            }
        }
    }

    fn host_class(&mut self, node: &ast::HostClass) {
        let Some((name, span)) = self.name(node.name()) else { return };
        let Some(&class) = self.classes.declared.get(&self.own_name(&name)) else { return };
        if self.classes.info[class].origin != Some(span) {
            return;
        }
        for member in node.members() {
            match member {
                ast::HostMember::Function(it) => self.host_function(&it, Some(class)),
                ast::HostMember::Constructor(it) => self.host_constructor(&it, class),
                ast::HostMember::Vars(it) => self.host_constants(&it, class),
            }
        }
    }

    pub(crate) fn host_function(&mut self, node: &ast::HostFunction, class: Option<ClassId>) {
        let Some((name, span)) = self.name(node.name()) else { return };
        let (result, mut parameters) = (self.ty(node.result()), self.parameters(node.params()));
        let signature = self.signature(node, &parameters);
        let receiver = class.filter(|_| !node.is_static()).map(Ty::raw);
        if let Some(ty) = receiver {
            parameters.insert(0, Parameter { name: "this".to_owned(), ty, span, is_final: true });
        }
        let stand_in = node.stand_in().map(|_| self.out.code.push(Code::default()));
        let callee = Callee::Host(self.out.host_functions.push(HostFunction {
            name: class.map_or(name.clone(), |it| {
                format!("{}.{name}", self.out.classes[it].written_name())
            }),
            parameters: parameters.iter().map(|it| it.ty.erase()).collect(),
            result: (result != Ty::Void).then(|| result.erase()),
            purity: match node.purity() {
                Some(ast::Purity::Pure) => Purity::Pure,
                Some(ast::Purity::Query) => Purity::Query,
                Some(ast::Purity::Effect) | None => Purity::Effect,
            },
            stand_in,
            constructs: false,
        }));
        let function =
            Function { signature, result, has_receiver: receiver.is_some(), callee, span };
        let name = if class.is_some() { name } else { self.own_name(&name) };
        self.add_function(&name, function, |this| match class {
            Some(class) => &mut this.classes.info[class].methods,
            None => &mut this.functions,
        });
        let (runner, block) = (Runner::AnyCharacter, node.stand_in());
        self.pending_bodies.extend(stand_in.map(|code| PendingBody {
            code,
            runner,
            class,
            is_constructor: false,
            parameters,
            result,
            block,
            span,
        }));
    }

    fn host_constructor(&mut self, node: &ast::HostConstructor, class: ClassId) {
        let Some((name, span)) = self.name(node.name()) else { return };
        let class_name = self.out.classes[class].written_name().to_owned();
        if name != class_name {
            self.error("bad-host", span, format!("`{name}` has no result type"))
                .help(format!("write one, such as `void`; a constructor is called `{class_name}`"));
        }
        let (result, parameters) = (Ty::raw(class), self.parameters(node.params()));
        let callee = Callee::Host(self.out.host_functions.push(HostFunction {
            name: format!("{class_name}.new"),
            parameters: parameters.iter().map(|it| it.ty.erase()).collect(),
            result: Some(result.erase()),
            purity: Purity::Effect,
            stand_in: None,
            constructs: true,
        }));
        let signature = self.signature(node, &parameters);
        let function = Function { signature, result, has_receiver: false, callee, span };
        self.add_function("new", function, |this| &mut this.classes.info[class].methods);
    }

    fn host_constants(&mut self, node: &ast::VarDecl, class: ClassId) {
        for it in self.declared_variables(node) {
            let value = self.host_constant(it.initialiser, it.ty, it.span, class);
            let constant = value.map_or((Const::Word(0), Ty::Unknown), |value| (value, it.ty));
            if self.classes.info[class].constants.insert(it.name.clone(), constant).is_some() {
                self.error(
                    "duplicate",
                    it.span,
                    format!("the constant `{}` appears twice", it.name),
                );
            }
        }
    }

    fn host_constant(
        &mut self,
        value: Option<ast::Expr>,
        ty: Ty,
        span: Span,
        class: ClassId,
    ) -> Option<Const> {
        if value.is_none() {
            self.error("bad-host", span, "a host class has constants, but no fields")
                .help("give it a value, or declare a `query` method that reads it");
            return None;
        }
        // The class's earlier constants are in scope.
        self.files[span.file].constants.insert(0, class);
        let value = self.expr_as(value, ty);
        self.files[span.file].constants.remove(0);
        self.require_constant(&value, "a host class's value")
    }
}

//! Functions, and the parameter lists that behaviors, acts and cues share with them.

use enabl_program::{ClassId, Code, CodeId, Field, REGISTERS, Span};
use enabl_syntax::ast::{self, AstNode};

use super::Members;
use crate::{
    SymbolKind,
    compiler::{Compiler, IndexMap, span_in},
    hir::Callee,
    java::Signature,
    scope::{FINAL, Runner},
    ty::Ty,
};

/// The overloads of each name.
pub(crate) type Functions = IndexMap<String, Vec<Function>>;

/// A function of the program or of the host.
#[derive(Clone)]
pub(crate) struct Function {
    /// Without the receiver.
    pub(crate) signature: Signature,
    pub(crate) result: Ty,
    pub(crate) has_receiver: bool,
    pub(crate) callee: Callee,
    pub(crate) span: Span,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    /// Empty if it has none.
    pub(crate) name: String,
    pub(crate) ty: Ty,
    pub(crate) span: Span,
    pub(crate) is_final: bool,
}

impl Parameter {
    pub(crate) fn field(&self) -> Field {
        Field { name: self.name.clone(), ty: self.ty.erase() }
    }
}

/// A function's body, which waits until everything has been declared.
pub(crate) struct PendingBody {
    pub(crate) code: CodeId,
    pub(crate) runner: Runner,
    pub(crate) class: Option<ClassId>,
    pub(crate) is_constructor: bool,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) result: Ty,
    pub(crate) block: Option<ast::Block>,
    pub(crate) span: Span,
}

impl Compiler<'_> {
    pub(crate) fn parameter(&mut self, node: &ast::Param) -> Parameter {
        let (name, span) = self.name(node.name()).unwrap_or((String::new(), self.span(node)));
        let ty = self.ty(node.ty());
        Parameter {
            name,
            ty: self.array_of(ty, node.dimensions(), span),
            span,
            is_final: node.is_final(),
        }
    }

    pub(crate) fn parameters(&mut self, nodes: ast::Children<ast::Param>) -> Vec<Parameter> {
        let parameters: Vec<_> = nodes.map(|it| self.parameter(&it)).collect();
        let named = parameters.iter().filter(|it| !it.name.is_empty());
        self.check_unique(named.map(|it| (format!("the parameter `{}`", it.name), it.span)));
        self.check_parameter_count(&parameters);
        parameters
    }

    pub(crate) fn check_parameter_count(&mut self, parameters: &[Parameter]) {
        // One register is left for a receiver.
        if let Some(excess) = parameters.get(REGISTERS - 1) {
            self.too_many("parameters", REGISTERS - 1, excess.span);
        }
    }

    /// The signature of a declaration with these parameters.
    pub(crate) fn signature(&self, node: &impl AstNode, parameters: &[Parameter]) -> Signature {
        let is_damaged = self.damage.touches(self.header(node));
        Signature { is_damaged, ..Signature::new(parameters.iter().map(|it| it.ty).collect()) }
    }

    /// Puts parameters in the next registers. `fixed` says why they cannot be assigned.
    pub(crate) fn add_parameters(&mut self, parameters: &[Parameter], fixed: Option<&'static str>) {
        for Parameter { name, ty, span, is_final } in parameters {
            self.add_local(name.clone(), *ty, *span).fixed = fixed.or(is_final.then_some(FINAL));
        }
    }

    pub(super) fn declare_functions(&mut self, runner: Runner, members: &Members) {
        for member in members {
            self.scope.file = member.file;
            let ast::Member::Function(node) = &member.node else { continue };
            let Some((name, span)) = self.name(node.name()) else { continue };
            let (result, parameters) = (self.ty(node.result()), self.parameters(node.params()));
            let code = self.out.code.push(Code::default());
            let signature = self.signature(node, &parameters);
            let function = Function {
                signature,
                result,
                has_receiver: false,
                callee: Callee::Code(code),
                span,
            };
            self.getters
                .extend((self.access_of(span) == Some(ast::Access::Getter)).then_some(code));
            self.add_function(&self.own_name(&name), function, |this| match runner {
                Runner::Entity(entity) => &mut this.entities[entity].functions,
                Runner::World | Runner::AnyCharacter => &mut this.functions,
            });
            let block = node.body();
            self.pending_bodies.push(PendingBody {
                code,
                runner,
                class: None,
                is_constructor: false,
                parameters,
                result,
                block,
                span,
            });
        }
    }

    pub(crate) fn add_function(
        &mut self,
        name: &str,
        function: Function,
        table: impl FnOnce(&mut Self) -> &mut Functions,
    ) {
        if name != "new" {
            self.note_declared(SymbolKind::Function, function.span, name, function.span);
        }
        let overloads = table(self).entry(name.to_owned()).or_default();
        let types = &function.signature.parameters;
        let same =
            |it: &&Function| it.signature.parameters == *types && !types.contains(&Ty::Unknown);
        match overloads.iter().find(same).map(|it| it.span) {
            Some(first) => {
                let what = format!("the function `{name}({})`", self.show_all(types));
                self.duplicate(what, function.span, first);
            }
            None => overloads.push(function),
        }
    }

    pub(crate) fn define_functions(&mut self) {
        for body in std::mem::take(&mut self.pending_bodies) {
            let code = body.code;
            let extent = body.block.as_ref().map(|it| span_in(body.span.file, it.range()));
            if extent.is_some_and(|it| self.can_skip(it)) {
                continue;
            }
            self.out.code[code] =
                self.enter(body.span.file, body.runner, |this| this.function_body(body));
        }
    }

    fn function_body(&mut self, body: PendingBody) -> Code {
        let PendingBody { code, parameters, result, block, span, class, is_constructor, .. } = body;
        let is_sound = block.as_ref().is_some_and(|it| !self.damage.touches(self.span(it)));
        self.add_parameters(&parameters, None);
        self.scope.result = result;
        self.scope.class = class;
        self.scope.is_constructing = is_constructor;
        let block = match is_constructor {
            true => self.constructor_body(block, span),
            false => self.block(block),
        };
        if is_sound && result != Ty::Void && block.completes() {
            self.error("missing-return", span, "this function can end without giving a value")
                .help("end every path through it with `return` and a value");
        }
        let body = [block];
        self.note_conduct(code, &body);
        self.emit(&body, span)
    }
}

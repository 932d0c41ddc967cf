//! Blocks, declarations, exceptions and the other statements that `break` does not concern.

use enabl_program::{Builtin, CodeId, Native, Reg, Span};
use enabl_syntax::ast;

use super::{boxed, not};
use crate::{
    compiler::Compiler,
    hir::{Catch, Expr, Stmt},
    scope::{FINAL, Variable},
    ty::Ty,
};

impl Compiler<'_> {
    /// The code of a block that gives no value.
    pub(crate) fn block_code(&mut self, node: Option<ast::Block>) -> CodeId {
        let span = node.as_ref().map(|it| self.span(it)).unwrap_or_default();
        let body = self.block(node);
        self.code(&[body], span)
    }

    pub(crate) fn block(&mut self, node: Option<ast::Block>) -> Stmt {
        let statements = node.into_iter().flat_map(|it| it.statements());
        Stmt::Block(self.scoped(|this| this.statements(statements)))
    }

    /// Statements whose variables stay in scope.
    pub(crate) fn statements(&mut self, nodes: impl Iterator<Item = ast::Stmt>) -> Vec<Stmt> {
        let mut body = Vec::new();
        for node in nodes {
            match node {
                ast::Stmt::Vars(declaration) => self.local_variables(&declaration, &mut body),
                _ => body.extend(self.statement(&node)),
            }
        }
        body
    }

    /// A statement that is part of another.
    pub(super) fn substatement(&mut self, node: Option<ast::Stmt>) -> Stmt {
        Stmt::Block(self.scoped(|this| this.statements(node.into_iter())))
    }

    fn statement(&mut self, node: &ast::Stmt) -> Option<Stmt> {
        let span = self.span(node);
        Some(match node {
            ast::Stmt::Vars(_) | ast::Stmt::Empty(_) => return None,
            ast::Stmt::Block(it) => self.block(Some(it.clone())),
            ast::Stmt::Expr(it) => self.expression_statement(it.expr()?),
            ast::Stmt::If(it) => Stmt::If(
                self.expr_as(it.condition(), Ty::Boolean),
                self.substatement(it.then_branch()).into(),
                it.else_branch().map(|it| self.substatement(Some(it)).into()),
            ),
            ast::Stmt::While(it) => {
                self.while_loop(it.condition(), it.body(), true, self.header(it))
            }
            ast::Stmt::Do(it) => self.while_loop(it.condition(), it.body(), false, span),
            ast::Stmt::For(it) => Stmt::Block(self.scoped(|this| this.for_loop(it))),
            ast::Stmt::ForEach(it) => Stmt::Block(self.scoped(|this| this.for_each(it))),
            ast::Stmt::Switch(it) => Stmt::Block(self.scoped(|this| this.switch(it))),
            ast::Stmt::Labeled(it) => self.labeled(it),
            ast::Stmt::Break(it) => self.break_to(it.label(), span)?,
            ast::Stmt::Continue(it) => self.continue_to(it.label(), span)?,
            ast::Stmt::Return(it) => self.return_value(it.value(), span),
            ast::Stmt::Throw(it) => {
                Stmt::Throw(self.expr_as(it.value(), Ty::of(Builtin::Throwable)))
            }
            ast::Stmt::Try(it) => self.scoped(|this| this.try_finally(it, span)),
            ast::Stmt::Assert(it) => self.assertion(it, span),
            ast::Stmt::Synchronized(it) => {
                let lock = self.expr(it.lock());
                if lock.ty.is_primitive() {
                    self.expected("an object", &lock);
                }
                Stmt::Block(vec![Stmt::Expr(lock), self.block(it.body())])
            }
        })
    }

    pub(crate) fn expression_statement(&mut self, node: ast::Expr) -> Stmt {
        use ast::{Expr::*, PrefixOp};
        let has_effect = match &node {
            Assign(_) | Postfix(_) | Call(_) | New(_) => true,
            Prefix(it) => matches!(it.op(), Some(PrefixOp::Increment | PrefixOp::Decrement)),
            _ => false,
        };
        let value = self.any_expr(Some(node));
        if !has_effect && !value.ty.is_unknown() {
            self.error("not-a-statement", value.span, "this computes a value and drops it")
                .help("a statement assigns with `=`, or calls something");
        }
        Stmt::Expr(value)
    }

    pub(crate) fn local_variables(&mut self, node: &ast::VarDecl, body: &mut Vec<Stmt>) {
        for declared in self.declared_variables(node) {
            let is_final = declared.is_final && declared.initialiser.is_some();
            let value = match declared.initialiser {
                Some(value) => self.expr_as(Some(value), declared.ty),
                None => Expr::word(0, declared.ty, declared.span),
            };
            let local = self.declare_local(declared.name, declared.ty, declared.span);
            if is_final {
                local.fix(&value);
            }
            body.push(Stmt::Let(local.home, value));
        }
    }

    fn declare_local(&mut self, name: String, ty: Ty, span: Span) -> &mut Variable<Reg> {
        if let Some(first) = self.local(&name).map(|it| it.span) {
            self.duplicate(format!("the variable `{name}`"), span, first);
        }
        self.add_local(name, ty, span)
    }

    /// Declares the variable of a for-each loop or a `catch`.
    pub(super) fn declare_parameter(&mut self, node: Option<ast::Param>) -> Option<(Reg, Ty)> {
        let parameter = self.parameter(&node?);
        let local = self.declare_local(parameter.name, parameter.ty, parameter.span);
        local.fixed = parameter.is_final.then_some(FINAL);
        Some((local.home, local.ty))
    }

    fn return_value(&mut self, value: Option<ast::Expr>, span: Span) -> Stmt {
        match (value, self.scope.result) {
            (None, Ty::Void | Ty::Unknown) => {}
            (None, ty) => {
                let message = format!("this `return` needs a value of type `{}`", self.show(ty));
                self.error("bad-return", span, message);
            }
            (Some(value), Ty::Void) => {
                self.error("bad-return", self.span(&value), "there is nobody to return a value to")
                    .help("write `return;`, as only a function with a result type gives a value");
            }
            (value, ty) => return Stmt::Return(Some(self.expr_as(value, ty))),
        }
        Stmt::Return(None)
    }

    fn assertion(&mut self, node: &ast::AssertStmt, span: Span) -> Stmt {
        let condition = self.expr_as(node.condition(), Ty::Boolean);
        let message = node.message().map(|message| {
            let value = boxed(self.expr(Some(message)));
            (0, Expr::native(Native::ValueOf, vec![value], Ty::STRING, span))
        });
        let error = self.record(Builtin::AssertionError.id(), Vec::from_iter(message), span);
        Stmt::If(not(condition), Stmt::Throw(error).into(), None)
    }

    fn try_finally(&mut self, node: &ast::TryStmt, span: Span) -> Stmt {
        let Some(cleanup) = node.finally() else { return self.try_catch(node) };
        let (action, pending) = (self.register(span), self.register(span));
        let body = self.try_catch(node).into();
        Stmt::Finally { body, cleanup: self.block(Some(cleanup)).into(), action, pending }
    }

    fn try_catch(&mut self, node: &ast::TryStmt) -> Stmt {
        let body = self.block(node.body());
        let catches = node.catches().filter_map(|it| self.scoped(|this| this.catch(&it)));
        Stmt::Try(body.into(), catches.collect())
    }

    fn catch(&mut self, node: &ast::CatchClause) -> Option<Catch> {
        let span = self.span(&node.param()?);
        let (exception, ty) = self.declare_parameter(node.param())?;
        if !self.is_a(ty, Builtin::Throwable) {
            self.expected("an exception", &Expr::hole(ty, span));
        }
        let class = ty.class().unwrap_or(Builtin::Throwable.id());
        Some(Catch { class, exception, body: self.block(node.body()) })
    }
}

//! Bytecode for statements.

use std::ops::Range;

use enabl_program::{Builtin, Handler, Op, Reg};

use super::{Emitter, Label};
use crate::hir::{Case, Catch, Expr, JumpId, Loop, Stmt};

/// A statement around the current one that a jump must take into account.
pub(super) enum Enclosing {
    /// Where this exit leads.
    Destination(Exit, Label),
    /// Every exit goes through `cleanup`, with its position in `exits`, from 1, in `action`.
    Finally { cleanup: Label, action: Reg, pending: Reg, exits: Vec<Exit> },
}

/// A way to leave a statement early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Break(JumpId),
    Continue(JumpId),
    Return(Option<Reg>),
    Throw(Reg),
}

impl Emitter<'_> {
    pub(super) fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(expr) => self.effect(expr),
            Stmt::Let(register, value) => {
                self.top = usize::from(*register);
                self.evaluate(value, *register);
                self.top += 1;
            }
            Stmt::Block(body) => self.scoped(|this| body.iter().for_each(|it| this.statement(it))),
            Stmt::If(condition, then, otherwise) => {
                self.if_else(condition, then, otherwise.as_deref())
            }
            Stmt::Loop(it) => self.repeat(it),
            Stmt::Breakable { id, body, .. } => self.exit_after(Exit::Break(*id), body),
            Stmt::Switch { locals, cases } => self.scoped(|this| this.switch(locals, cases)),
            Stmt::Break(id) => self.leave(Exit::Break(*id)),
            Stmt::Continue(id) => self.leave(Exit::Continue(*id)),
            Stmt::Return(value) => self.scoped(|this| {
                let value = value.as_ref().map(|value| this.value(value));
                this.leave(Exit::Return(value));
            }),
            Stmt::Throw(exception) => self.scoped(|this| {
                let src = this.value(exception);
                this.put_at(exception.span, Op::Throw { src });
            }),
            Stmt::Try(body, catches) => self.try_catch(body, catches),
            Stmt::Finally { body, cleanup, action, pending } => {
                self.scoped(|this| this.finally(body, cleanup, *action, *pending));
            }
        }
    }

    fn if_else(&mut self, condition: &Expr, then: &Stmt, otherwise: Option<&Stmt>) {
        let (other, end) = (self.label(), self.label());
        self.branch(condition, false, other);
        self.statement(then);
        if otherwise.is_some() {
            self.jump(end);
        }
        self.place(other);
        otherwise.into_iter().for_each(|it| self.statement(it));
        self.place(end);
    }

    /// Emits a statement that `exit` jumps to the end of.
    fn exit_after(&mut self, exit: Exit, body: &Stmt) {
        let end = self.label();
        self.enclosing.push(Enclosing::Destination(exit, end));
        self.statement(body);
        self.enclosing.pop();
        self.place(end);
    }

    fn repeat(&mut self, it: &Loop) {
        let (start, end) = (self.here(), self.label());
        if it.tests_first {
            self.branch(&it.condition, false, end);
        }
        self.exit_after(Exit::Continue(it.id), &it.body);
        it.update.iter().for_each(|update| self.statement(update));
        if !it.tests_first {
            self.branch(&it.condition, false, end);
        }
        self.put_at(it.span, Op::Loop { target: start });
        self.place(end);
    }

    fn switch(&mut self, locals: &Range<usize>, cases: &[Case]) {
        for register in locals.clone() {
            self.put(Op::Int { dst: register as Reg, value: 0 });
        }
        self.top = locals.end;
        let end = self.label();
        let mut default = end;
        let labels: Vec<_> = cases.iter().map(|_| self.label()).collect();
        for (case, &label) in cases.iter().zip(&labels) {
            match &case.test {
                Some(test) => self.branch(test, true, label),
                None => default = label,
            }
        }
        self.jump(default);
        for (case, label) in cases.iter().zip(labels) {
            self.place(label);
            case.body.iter().for_each(|it| self.statement(it));
        }
        self.place(end);
    }

    fn leave(&mut self, exit: Exit) {
        let stop = self.enclosing.iter_mut().rfind(|it| match it {
            Enclosing::Destination(destination, _) => *destination == exit,
            Enclosing::Finally { .. } => true,
        });
        match (stop, exit) {
            (_, Exit::Throw(src)) => self.put(Op::Throw { src }),
            (Some(&mut Enclosing::Destination(_, label)), _) => self.jump(label),
            (Some(&mut Enclosing::Finally { cleanup, action, pending, ref mut exits }), _) => {
                let returned = if let Exit::Return(value) = exit { value } else { None };
                exits.push(returned.map_or(exit, |_| Exit::Return(Some(pending))));
                let value = exits.len() as i32;
                self.copy(pending, returned.unwrap_or(pending));
                self.put(Op::Int { dst: action, value });
                self.jump(cleanup);
            }
            (None, Exit::Return(Some(src))) => self.put(Op::Return { src }),
            (None, _) => self.put(Op::ReturnNothing),
        }
    }

    fn try_catch(&mut self, body: &Stmt, catches: &[Catch]) {
        let (start, done) = (self.here(), self.label());
        self.statement(body);
        let end = self.here();
        for catch in catches {
            self.jump(done);
            let (class, dst, target) = (catch.class, catch.exception, self.here());
            self.out.code.handlers.push(Handler { start, end, class, dst, target });
            self.scoped(|this| {
                this.top = usize::from(dst) + 1;
                this.statement(&catch.body);
            });
        }
        self.place(done);
    }

    /// The cleanup is emitted once, so nesting cannot multiply the code.
    fn finally(&mut self, body: &Stmt, cleanup: &Stmt, action: Reg, pending: Reg) {
        self.top = usize::from(pending) + 1;
        let (start, label) = (self.here(), self.label());
        let exits = vec![Exit::Throw(pending)];
        self.enclosing.push(Enclosing::Finally { cleanup: label, action, pending, exits });
        self.statement(body);
        let Some(Enclosing::Finally { exits, .. }) = self.enclosing.pop() else { return };
        self.put(Op::Int { dst: action, value: 0 });
        self.jump(label);

        let (end, class) = (self.here(), Builtin::Throwable.id());
        self.out.code.handlers.push(Handler { start, end, class, dst: pending, target: end });
        self.put(Op::Int { dst: action, value: 1 });

        self.place(label);
        self.statement(cleanup);
        for (value, exit) in (1..).zip(exits) {
            let (test, next) = (self.scratch(), self.label());
            self.put(Op::Int { dst: test, value });
            self.put(Op::Eq { dst: test, a: action, b: test });
            self.jump_when(test, false, next);
            self.leave(exit);
            self.place(next);
        }
    }
}

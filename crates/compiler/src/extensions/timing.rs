//! `wait` for a duration, `timeout` and `cooldown`: each a deadline in a hidden variable.

use enabl_program::{
    BehaviorId, BehaviorKind, CodeId, Field, Native, Purpose, Relation, Span, StepKind, TimeUnit,
};
use enabl_syntax::ast::{self, BinaryOp};

use crate::{
    behaviors::{Owner, Position, plain_step},
    compiler::Compiler,
    hir::{Expr, ExprKind, Slot},
    java::{arithmetic, compare},
    scope::Runner,
    ty::Ty,
};

fn now(span: Span) -> Expr {
    Expr::new(ExprKind::Now { for_deadline: false }, Ty::Long, span)
}

/// Whether the time has come that a variable holds.
pub(super) fn has_come(deadline: Slot) -> Expr {
    compare(Relation::Ge, now(deadline.span), deadline.get(), deadline.span)
}

/// The time so many milliseconds from now.
pub(super) fn after(period: Expr) -> Expr {
    let span = period.span;
    arithmetic(BinaryOp::Add, Ty::Long, now(span), period, span)
}

impl Compiler<'_> {
    /// A period in milliseconds.
    pub(super) fn period(&mut self, node: Option<ast::Period>, span: Span) -> Expr {
        let amount = self.expr_as(node.as_ref().and_then(ast::Period::amount), Ty::Double);
        if amount.as_word().is_some_and(|it| f64::from_bits(it) < 0.0) {
            self.error("out-of-range", amount.span, "a duration cannot be negative");
        }
        let unit = match node.and_then(|it| it.unit()) {
            Some(ast::TimeUnit::Ticks) => TimeUnit::Ticks,
            Some(ast::TimeUnit::Milliseconds) => TimeUnit::Milliseconds,
            Some(ast::TimeUnit::Seconds) | None => TimeUnit::Seconds,
        };
        let unit = Expr::word(unit as u64, Ty::Int, span);
        Expr::native(Native::Milliseconds, vec![amount, unit], Ty::Long, span)
    }

    /// A block that notes when a period from its start will be over.
    fn timed_block(
        &mut self,
        owner: &mut Owner,
        at: Position,
        purpose: Purpose,
        period: Expr,
    ) -> (BehaviorId, Slot) {
        let block = self.add_block(owner, at, "", BehaviorKind::Sequential);
        self.out.behaviors[block].purpose = purpose;
        let deadline = self.add_slot(block, Field::DEADLINE.to_owned(), Ty::Long, period.span);
        self.set_init(block, &[deadline.set(after(period))]);
        (block, deadline)
    }

    pub(crate) fn pause(
        &mut self,
        owner: &mut Owner,
        at: Position,
        node: &ast::Period,
    ) -> StepKind {
        let period = self.period(Some(node.clone()), at.span);
        let (block, deadline) = self.timed_block(owner, at, Purpose::Pause, period);
        self.wait_out(block, deadline)
    }

    /// Has an empty block wait for a deadline.
    pub(super) fn wait_out(&mut self, block: BehaviorId, deadline: Slot) -> StepKind {
        let mut wait = plain_step(block, StepKind::Wait, self.out.behaviors[block].span);
        wait.success_test = Some(self.code_condition(has_come(deadline)));
        let wait = self.out.steps.push(wait);
        self.set_steps(block, vec![wait]);
        StepKind::Block(block)
    }

    /// An empty block that fails when its time is up.
    pub(crate) fn timeout_block(
        &mut self,
        owner: &mut Owner,
        at: Position,
        node: &ast::Timeout,
    ) -> BehaviorId {
        let span = self.span(node);
        let period = self.period(node.period(), span);
        let (block, deadline) = self.timed_block(owner, at, Purpose::Timeout, period);
        let has_time = compare(Relation::Lt, now(span), deadline.get(), span);
        self.out.behaviors[block].context_condition = Some(self.code_condition(has_time));
        block
    }

    /// Keeps a behavior from being chosen while it cools down. Returns the code that starts that.
    pub(super) fn cooldown(&mut self, id: BehaviorId, node: &ast::Cooldown) -> CodeId {
        let (span, behavior) = (self.span(node), &self.out.behaviors[id]);
        let (name, taken) = (behavior.name.replace('.', " "), behavior.parameters.into());
        let end =
            self.add_hidden_variable(format!("the end of the cooldown of {name}"), Ty::Long, span);
        self.enter(span.file, Runner::World, |this| {
            this.scope.registers = taken;
            this.require_first(id, has_come(end));
        });
        let period = self.period(node.period(), span);
        self.code(&[end.set(after(period))], span)
    }
}

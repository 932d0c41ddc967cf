//! `while`, `repeat` and `for`: each an `if` that runs again when its block succeeds.

use enabl_program::{
    BehaviorId, BehaviorKind, Builtin, ConditionId, Native, Purpose, Relation, StepKind,
};
use enabl_syntax::ast::{self, BinaryOp};

use crate::{
    behaviors::{Owner, Position, plain_step},
    compiler::Compiler,
    conditions::Role,
    hir::{Expr, Slot, Stmt, Target, Unary},
    java::{arithmetic, compare, length},
    ty::Ty,
};

impl Compiler<'_> {
    pub(super) fn add_round(&mut self, owner: &mut Owner, at: Position) -> BehaviorId {
        let round = self.add_block(owner, at, "", BehaviorKind::Sequential);
        self.out.behaviors[round].purpose = Purpose::Round;
        round
    }

    /// What the test binds stays in scope, as after `wait until`.
    pub(crate) fn while_step(
        &mut self,
        owner: &mut Owner,
        at: Position,
        node: &ast::WhileStep,
    ) -> Option<StepKind> {
        let test = self.condition(node.test(), Role::Declaring);
        let (round, step) = (self.add_round(owner, at), node.step()?);
        self.in_block(round, |this| this.add_steps(owner, round, [step].into_iter()));
        Some(StepKind::If { test, then: round, otherwise: None })
    }

    pub(crate) fn repeat_step(
        &mut self,
        owner: &mut Owner,
        at: Position,
        node: &ast::RepeatStep,
    ) -> Option<StepKind> {
        let (count, step) = (self.expr_as(node.count(), Ty::Int), node.step()?);
        let (counting, done) = self.counting_block(owner, at);
        let limit = self.add_slot(counting, "the count".to_owned(), Ty::Int, count.span);
        self.set_init(counting, &[limit.set(count), restart(done)]);

        let round = self.add_round(owner, at.inside(counting));
        self.set_init(round, &[advance(done)]);
        self.in_block(round, |this| this.add_steps(owner, round, [step].into_iter()));
        Some(self.count_up(counting, round, done, limit.get()))
    }

    /// It goes through a copy, as the collection may change while a step runs.
    pub(crate) fn for_step(
        &mut self,
        owner: &mut Owner,
        at: Position,
        node: &ast::ForStep,
    ) -> Option<StepKind> {
        let (source, step) = (self.expr(node.items()), node.step()?);
        let (span, variable) = (source.span, self.parameter(&node.variable()?));
        let (counting, done) = self.counting_block(owner, at);
        let (copier, ty, element) = match self.element(source.ty) {
            Some(element) => (Native::Duplicate, source.ty, element),
            None => {
                (Native::ToArray, Ty::of(Builtin::ObjectArray), self.collection_element(&source))
            }
        };
        let items = self.add_slot(counting, "the items".to_owned(), ty, span);
        let copy = Expr::native(copier, vec![source], ty, span);
        self.set_init(counting, &[items.set(copy), restart(done)]);

        let mut item = Expr::read(Target::Element([items.get(), done.get()].into()), element, span);
        if let Some(class) = element.class().filter(|_| copier == Native::ToArray) {
            item = item.apply(Unary::CheckCast(class), element);
        }
        let item = self.loop_item(item, variable.ty);
        let round = self.add_round(owner, at.inside(counting));
        self.in_block(round, |this| {
            let place = this.add_behavior_variable(variable.name, variable.ty, variable.span).home;
            this.set_init(round, &[Target::Place(place).set(item), advance(done)]);
            this.add_steps(owner, round, [step].into_iter());
        });
        Some(self.count_up(counting, round, done, length(items.get())))
    }

    /// A block for a loop, with a variable that counts the rounds that have begun.
    fn counting_block(&mut self, owner: &mut Owner, at: Position) -> (BehaviorId, Slot) {
        let block = self.add_block(owner, at, "", BehaviorKind::Sequential);
        self.out.behaviors[block].purpose = Purpose::Counting;
        (block, self.add_slot(block, "the round".to_owned(), Ty::Int, at.span))
    }

    fn count_up(
        &mut self,
        counting: BehaviorId,
        round: BehaviorId,
        done: Slot,
        limit: Expr,
    ) -> StepKind {
        let span = limit.span;
        let test = self.code_condition(compare(Relation::Lt, done.get(), limit, span));
        self.set_loop(counting, test, round);
        StepKind::Block(counting)
    }

    /// Makes a loop the only step of a behavior.
    pub(super) fn set_loop(&mut self, parent: BehaviorId, test: ConditionId, round: BehaviorId) {
        let kind = StepKind::If { test, then: round, otherwise: None };
        let step = self.out.steps.push(plain_step(parent, kind, self.out.behaviors[round].span));
        self.set_steps(parent, vec![step]);
    }
}

fn restart(counter: Slot) -> Stmt {
    counter.set(Expr::word(0, Ty::Int, counter.span))
}

fn advance(counter: Slot) -> Stmt {
    let one = Expr::word(1, Ty::Int, counter.span);
    counter.set(arithmetic(BinaryOp::Add, Ty::Int, counter.get(), one, counter.span))
}

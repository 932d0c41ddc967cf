//! Stacks of layers.
//!
//! A stack is a collection of persistent blocks. Each waits until it is ready and no layer above
//! suppresses it, and then has a turn, whose context condition is much the same.

mod triggers;

use enabl_program::{
    BehaviorId, BehaviorKind, Clause, Effector, Field, LAYERS, Layer, MAX_LAYERS, Modifiers,
    Native, Policy, Priority, Purpose, Span, Step, StepId, StepKind,
};
use enabl_syntax::ast::{self, AstNode, LiteralValue, PolicyKind};

use super::timing::after;
use crate::{
    behaviors::{Core, Owner, Position, plain_step},
    compiler::Compiler,
    declare::Members,
    hir::Expr,
    report::listing,
    ty::Ty,
    wording::wording,
};

/// A layer's own steps outrank its behavior's by this, so that it is settled which layers are
/// active before any of them acts.
const HEAD_START: i16 = MAX_LAYERS as i16 + 1;

/// While its trigger holds, a layer starts its behavior no oftener than this.
const LEAST_ROUND_MS: u64 = 1000;

/// A layer as it is written, or one of the two that a `tactical` stack makes.
#[derive(Default)]
struct Draft {
    trigger: Option<ast::LayerTrigger>,
    /// Absent for those two.
    node: Option<ast::Layer>,
    nested: Option<ast::LayerList>,
    span: Span,
}

impl Compiler<'_> {
    /// An entity's `layers`, below its `tactical` stack if it has one.
    pub(crate) fn define_own_stacks(&mut self, members: &Members) {
        let mut stacks = Vec::from_iter(members.iter().filter_map(|it| match &it.node {
            ast::Member::Layers(node) => Some((it.file, node)),
            _ => None,
        }));
        stacks.sort_by_key(|it| !it.1.is_tactical());
        let Some(&(file, last)) = stacks.last() else { return };
        self.enter(file, self.scope.runner, |this| {
            let word = |it: &ast::Layers| if it.is_tactical() { "`tactical`" } else { "`layers`" };
            this.check_unique(Vec::from_iter(
                stacks.iter().map(|it| (word(it.1).to_owned(), this.header(it.1))),
            ));
            let span = this.header(last);
            let (id, goal) = this.add_hidden(LAYERS, Purpose::Stack, &[], None, span);
            let owner = &mut Owner::new(id, LAYERS);
            this.open_frame(id, &[], None);
            if stacks[0].1.is_tactical() {
                let draft = |(_, it): &(_, &ast::Layers)| Draft {
                    trigger: it.trigger(),
                    nested: it.list(),
                    span: this.header(*it),
                    ..Draft::default()
                };
                let drafts = stacks.iter().map(draft).collect();
                this.add_layers(owner, id, drafts);
            } else {
                this.define_stack(owner, id, last.list());
            }
            this.close_frame(id);
            this.start_at_root(goal, span);
        });
    }

    pub(crate) fn define_stack(
        &mut self,
        owner: &mut Owner,
        id: BehaviorId,
        list: Option<ast::LayerList>,
    ) {
        let draft = |it: ast::Layer| Draft {
            trigger: it.trigger(),
            nested: it.nested(),
            span: self.header(&it),
            node: Some(it),
        };
        let drafts = list.iter().flat_map(|it| it.layers()).map(draft).collect();
        self.add_layers(owner, id, drafts);
    }

    fn add_layers(&mut self, owner: &mut Owner, id: BehaviorId, drafts: Vec<Draft>) {
        if let Some(excess) = drafts.get(MAX_LAYERS) {
            self.too_many("layers in one stack", MAX_LAYERS, excess.span);
        }
        let layer = |(rank, it): (u8, &Draft)| {
            self.add_layer(
                owner,
                Position { parent: id, number: u32::from(rank) + 1, span: it.span },
                it,
            )
        };
        let steps = (0..MAX_LAYERS as u8).zip(&drafts).map(layer).collect();
        self.set_steps(id, steps);
        let stack = &mut self.out.behaviors[id];
        (stack.kind, stack.purpose) = (BehaviorKind::Collection, Purpose::Stack);
    }

    fn add_layer(&mut self, owner: &mut Owner, at: Position, draft: &Draft) -> StepId {
        let round = self.add_block(owner, at, "", BehaviorKind::Sequential);
        self.in_block(round, |this| this.define_layer(owner, at, round, draft));
        let mut step = plain_step(at.parent, StepKind::Block(round), at.span);
        step.modifiers = Modifiers::PERSISTENT;
        step.priority = Priority::Relative(HEAD_START + 1 - at.number as i16);
        step.wording = draft.node.as_ref().map(|it| wording(it.syntax())).unwrap_or_default();
        self.out.steps.push(step)
    }

    fn define_layer(&mut self, owner: &mut Owner, at: Position, round: BehaviorId, draft: &Draft) {
        let (node, span, rank) = (draft.node.as_ref(), at.span, (at.number - 1) as u8);
        let nth = |number| Position { number, ..at.inside(round) };
        let (gate, unsuppressed) = self.scoped(|this| {
            let mut gate = this.gate(draft.trigger.as_ref(), span);
            gate.applicability = node.and_then(|it| this.applicability(it));
            let test = Expr::native(Native::IsUnsuppressed, Vec::new(), Ty::Boolean, span);
            (gate, Vec::from_iter((rank > 0).then(|| this.code_clause(test))))
        });
        let is_off = node.is_some_and(ast::Layer::is_off);
        let off =
            Vec::from_iter(is_off.then(|| self.code_clause(Expr::word(0, Ty::Boolean, span))));
        let ready = [&off[..], &gate.trigger, gate.applicability.as_slice()].concat();
        let lasting = [&off[..], &gate.trigger, &gate.constancy].concat();

        let mut wait = plain_step(round, StepKind::Wait, span);
        let test = self.condition_of([&unsuppressed[..], &ready].concat(), span);
        (self.out.conditions[test].commits, wait.success_test) = (gate.commits, Some(test));

        let turn = self.add_block(owner, nth(2), "", BehaviorKind::Sequential);
        let is_transparent = self.define_turn(owner, at.inside(turn), draft);
        let kept = if node.is_some_and(ast::Layer::finishes) { &off } else { &lasting };
        self.set_context(turn, [&unsuppressed[..], kept].concat());

        let rest = match node.and_then(ast::Layer::rest) {
            Some(period) => self.pause(owner, nth(3), &period),
            None => self.breather(owner, nth(3), turn, lasting),
        };
        let steps =
            [wait, plain_step(round, StepKind::Block(turn), span), plain_step(round, rest, span)];
        let steps = steps.into_iter().map(|it| self.out.steps.push(it)).collect();
        self.set_steps(round, steps);
        self.out.behaviors[round].purpose = Purpose::Layer(Layer {
            rank,
            readiness: self.condition_of(ready, span),
            policy: node
                .and_then(ast::Layer::policy)
                .map_or(Policy::Suppress, |it| self.policy(&it)),
            adverbs: node.and_then(|it| match it.adverbs()?.value() {
                Ok(LiteralValue::String(text)) => Some(self.pool.text(&text)),
                _ => None,
            }),
            is_transparent,
            is_guarded: gate.applicability.is_some(),
            is_off,
        });
    }

    /// Returns whether the layer is transparent. A `tactical` stack is not, so it has the character
    /// to itself even while none of its layers is active.
    fn define_turn(&mut self, owner: &mut Owner, at: Position, draft: &Draft) -> bool {
        let (kind, is_stack) = match &draft.node {
            Some(node) if draft.nested.is_none() => self.layers_goal(owner, at, node),
            node => {
                let stack = self.add_block(owner, at, "", BehaviorKind::Collection);
                self.define_stack(owner, stack, draft.nested.clone());
                (StepKind::Block(stack), node.is_some())
            }
        };
        if is_stack && draft.node.as_ref().is_some_and(ast::Layer::finishes) {
            self.error("misplaced", at.span, "a stack has no end, so it cannot be finished")
                .help("write `do`");
        }
        let step = Step {
            modifiers: Modifiers::IGNORE_FAILURE,
            priority: Priority::Relative(-HEAD_START),
            ..plain_step(at.parent, kind, at.span)
        };
        let step = self.out.steps.push(step);
        self.set_steps(at.parent, vec![step]);
        self.out.behaviors[at.parent].purpose = Purpose::Turn;
        is_stack
    }

    /// The step, and whether its goal is a stack.
    fn layers_goal(
        &mut self,
        owner: &mut Owner,
        at: Position,
        node: &ast::Layer,
    ) -> (StepKind, bool) {
        let arguments = self.goal_arguments(node.args());
        let Some(call) = self.invoke_goal(node.path(), arguments, false, at.span) else {
            return (StepKind::Fail, false);
        };
        let is_stack = |&it: &BehaviorId| self.out.behaviors[it].purpose == Purpose::Stack;
        let holds_stack = matches!(call.core, Core::Goal(it) if self.out.goals[it].candidates.iter().all(is_stack));
        (self.wrap(owner, at, call).0, holds_stack)
    }

    /// Waits out the least round, unless the trigger lapses.
    fn breather(
        &mut self,
        owner: &mut Owner,
        at: Position,
        turn: BehaviorId,
        lasting: Vec<Clause>,
    ) -> StepKind {
        let deadline = self.add_slot(at.parent, Field::DEADLINE.to_owned(), Ty::Long, at.span);
        self.set_init(turn, &[deadline.set(after(Expr::word(LEAST_ROUND_MS, Ty::Long, at.span)))]);
        let block = self.add_block(owner, at, "", BehaviorKind::Sequential);
        self.out.behaviors[block].purpose = Purpose::Pause;
        self.set_context(block, lasting);
        self.wait_out(block, deadline)
    }

    fn set_context(&mut self, block: BehaviorId, clauses: Vec<Clause>) {
        let span = self.out.behaviors[block].span;
        self.out.behaviors[block].context_condition =
            (!clauses.is_empty()).then(|| self.condition_of(clauses, span));
    }

    fn policy(&mut self, node: &ast::LayerPolicy) -> Policy {
        let percent = match node.kind() {
            Some(PolicyKind::Throttling) => self.percentage(node.share()),
            Some(PolicyKind::Suppressing) => 100,
            Some(PolicyKind::Alongside) | None => 0,
        };
        let (names, all) = (Vec::from_iter(node.effectors()), Effector::ALL.map(Effector::name));
        for name in names.iter().filter(|it| !all.contains(&it.text())) {
            let near = self.closest(name.text(), all);
            self.error(
                "unknown-resource",
                self.span(name),
                format!("`{}` is no part of the body", name.text()),
            )
            .suggest(near)
            .help(format!("those are {}", listing(all)));
        }
        let is_meant = |own: &str| names.is_empty() || names.iter().any(|it| it.text() == own);
        Policy::Throttle(all.map(|it| if is_meant(it) { percent } else { 0 }))
    }

    fn percentage(&mut self, node: Option<ast::Expr>) -> u8 {
        let value = self.expr_as(node, Ty::Double);
        let share = self
            .require_constant(&value, "a share")
            .and(value.as_word())
            .map_or(0.0, f64::from_bits);
        if !(0.0..=1.0).contains(&share) {
            self.error("out-of-range", value.span, "a share lies between 0 and 1");
        }
        (share * 100.0).round().clamp(0.0, 100.0) as u8
    }
}

//! Steps, and the blocks inside them.

use enabl_program::{BehaviorId, BehaviorKind, RuleId, Span, StepId, StepKind};
use enabl_syntax::{
    SyntaxKind,
    ast::{self, AstNode, LiteralValue},
};

use super::{bodies::Owner, modifiers::plain_step, naming::kind};
use crate::{compiler::Compiler, conditions::Role, wording::wording};

/// Where a step stands.
#[derive(Clone, Copy)]
struct Position {
    parent: BehaviorId,
    /// Counted from 1.
    number: u32,
    span: Span,
}

impl Compiler<'_> {
    pub(super) fn step(
        &mut self,
        owner: &mut Owner,
        parent: BehaviorId,
        number: u32,
        node: &ast::Step,
    ) -> StepId {
        let span = self.span_without_modifiers(node);
        // A step in error has been reported, and any kind can stand for it.
        let kind = self.step_kind(owner, Position { parent, number, span }, node);
        let mut step = plain_step(parent, kind.unwrap_or(StepKind::Fail), span);
        step.wording = wording(node.syntax());
        self.apply_modifiers(&mut step, node, owner.is_joint);
        self.out.steps.push(step)
    }

    fn span_without_modifiers(&self, node: &ast::Step) -> Span {
        let mut parts = node.syntax().children_with_tokens();
        let first =
            parts.find(|it| !it.kind().is_trivia() && it.kind() != SyntaxKind::ModifierList);
        let whole = self.span(node);
        Span { start: first.map_or(whole.start, |it| it.text_range().start().into()), ..whole }
    }

    fn step_kind(&mut self, owner: &mut Owner, at: Position, node: &ast::Step) -> Option<StepKind> {
        let run = |rules| StepKind::RunRules { rules, memories: Box::default() };
        Some(match node {
            ast::Step::Goal(it) => self.goal_step(it, at.span)?,
            ast::Step::Act(it) => self.act_step(it, at.span)?,
            ast::Step::MentalAct(it) => StepKind::Mental(self.block_code(it.body())),
            ast::Step::Wait(_) => StepKind::Wait,
            ast::Step::Fail(_) => StepKind::Fail,
            ast::Step::Succeed(_) => StepKind::Succeed,
            ast::Step::Block(it) => StepKind::Block(self.block_step(owner, at, "", it)),
            ast::Step::If(it) => StepKind::If {
                test: self.condition(it.test(), Role::Plain),
                then: self.branch(owner, at, "", it.then_branch()?),
                otherwise: it.else_branch().map(|it| self.branch(owner, at, "e", it)),
            },
            ast::Step::RunRule(it) => {
                let (name, span) = self.name(it.path()?.last())?;
                run(Vec::from_iter(self.rule_named(&name, span)))
            }
            ast::Step::RunRuleGroup(it) => run(self.group_of(it)?),
            ast::Step::Choose(it) => self.choice(owner, at, node, it),
            ast::Step::ExecuteParallel(it) => StepKind::ExecuteParallel {
                memories: it.memories().map(|it| self.memory(it)).collect(),
                body: self.add_block(owner, at, "", BehaviorKind::Parallel),
            },
            ast::Step::While(_)
            | ast::Step::Repeat(_)
            | ast::Step::For(_)
            | ast::Step::Performer(_)
            | ast::Step::Move(_)
            | ast::Step::Delete(_)
            | ast::Step::Add(_) => {
                self.error("unsupported", at.span, "editing a behavior's steps is not supported")
                    .help(
                        "write each order as a behavior of its own, and let preconditions choose",
                    );
                return None;
            }
        })
    }

    fn add_block(
        &mut self,
        owner: &mut Owner,
        at: Position,
        suffix: &str,
        kind: BehaviorKind,
    ) -> BehaviorId {
        owner.blocks += 1;
        let name = format!("{}/{}{suffix}", self.out.behaviors[at.parent].name, at.number);
        let signature = format!("{}_AnonymousStep{}()", owner.name, owner.blocks);
        let block = self.add_behavior(name, &signature, kind, at.span);
        self.out.behaviors[block].frame_owner = Some(owner.id);
        block
    }

    fn block_step(
        &mut self,
        owner: &mut Owner,
        at: Position,
        suffix: &str,
        node: &ast::BlockStep,
    ) -> BehaviorId {
        let block = self.add_block(owner, at, suffix, kind(node.kind()));
        self.define_block(owner, block, node.body());
        block
    }

    fn branch(
        &mut self,
        owner: &mut Owner,
        at: Position,
        suffix: &str,
        node: ast::Step,
    ) -> BehaviorId {
        let at = Position { span: self.span(&node), ..at };
        if let (ast::Step::Block(block), None) = (&node, node.modifier_list()) {
            return self.block_step(owner, at, suffix, block);
        }
        let block = self.add_block(owner, at, suffix, BehaviorKind::Sequential);
        self.add_steps(owner, block, std::iter::once(node));
        block
    }

    fn group_of(&mut self, node: &ast::RunRuleGroupStep) -> Option<Vec<RuleId>> {
        let (name, span) = match node.literal().map(|it| (it.value(), self.span(&it))) {
            Some((Ok(LiteralValue::String(name)), span)) => (name, span),
            Some((_, span)) => (String::new(), span),
            None => self.name(node.path()?.last())?,
        };
        Some(self.group_named(&name, span))
    }

    fn choice(
        &mut self,
        owner: &mut Owner,
        at: Position,
        step: &ast::Step,
        node: &ast::ChooseStep,
    ) -> StepKind {
        let name = step.modifiers().find_map(|modifier| match modifier {
            ast::Modifier::Policy(it) => self.name(it.path()?.last()),
            _ => None,
        });
        if name.is_none() {
            self.error(
                "missing-policy",
                self.header(node),
                "`choose` needs a policy to score its goals",
            )
            .help("write `with (policy name)` before it, naming a rule group");
        }
        let policy = name.map(|(name, span)| self.policy_named(&name, span)).unwrap_or_default();
        let options = self.add_block(owner, at, "", BehaviorKind::Parallel);
        self.add_steps(owner, options, node.goals().map(ast::Step::Goal));
        self.out.behaviors[options].needed = 1;
        StepKind::Choose { policy, options }
    }
}

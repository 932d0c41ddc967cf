//! Steps, and the blocks inside them.

use enabl_program::{
    ActId, BehaviorId, BehaviorKind, CodeId, GoalId, Modifiers, Priority, RuleId, Span, StandInId,
    Step, StepId, StepKind,
};
use enabl_syntax::{
    SyntaxKind,
    ast::{self, AstNode, LiteralValue},
};

use super::{bodies::Owner, modifiers::plain_step, naming::kind};
use crate::{compiler::Compiler, conditions::Role, hir::Expr, ty::Ty, wording::wording};

/// Where a step stands.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) parent: BehaviorId,
    /// Counted from 1.
    pub(crate) number: u32,
    pub(crate) span: Span,
}

impl Position {
    /// The place of the first step of a block that stands here.
    pub(crate) fn inside(self, block: BehaviorId) -> Self {
        Self { parent: block, number: 1, ..self }
    }
}

/// An act or a goal with its arguments, before wrap-ons have had their say.
pub(crate) struct Invocation {
    pub(crate) core: Core,
    pub(crate) name: String,
    pub(crate) types: Vec<Ty>,
    pub(crate) arguments: Vec<Expr>,
}

#[derive(Clone, Copy)]
pub(crate) enum Core {
    Act { act: ActId, stand_in: Option<StandInId> },
    Goal(GoalId),
}

impl Core {
    pub(crate) fn step(self, arguments: Option<CodeId>) -> StepKind {
        match self {
            Self::Act { act, stand_in } => StepKind::Act { act, arguments, stand_in },
            Self::Goal(goal) => StepKind::Goal { goal, arguments },
        }
    }
}

impl Compiler<'_> {
    pub(crate) fn step(&mut self, owner: &mut Owner, at: Position, node: &ast::Step) -> StepId {
        let at = Position { span: self.span_without_modifiers(node), ..at };
        let timeout = node.modifiers().find_map(|modifier| match modifier {
            ast::Modifier::Timeout(it) => Some(self.timeout_block(owner, at, &it)),
            _ => None,
        });
        let mut step = self.bare_step(owner, timeout.map_or(at, |it| at.inside(it)), node);
        if let Some(block) = timeout {
            // What concerns the step's place in its behavior goes to the block around it.
            let mut shell = plain_step(at.parent, StepKind::Block(block), at.span);
            shell.priority = std::mem::replace(&mut step.priority, Priority::Relative(0));
            shell.modifiers = step.modifiers - Modifiers::TEAM_NEEDED;
            step.modifiers &= Modifiers::TEAM_NEEDED;
            shell.wording = step.wording;
            let inner = self.out.steps.push(step);
            self.set_steps(block, vec![inner]);
            step = shell;
        }
        self.out.steps.push(step)
    }

    /// A step without regard to its `timeout`.
    fn bare_step(&mut self, owner: &mut Owner, at: Position, node: &ast::Step) -> Step {
        // A step in error has been reported, and any kind can stand for it.
        let mut step = plain_step(at.parent, StepKind::Fail, at.span);
        let invocation = match node {
            ast::Step::Act(it) => self.act_step(it, at.span),
            ast::Step::Goal(it) if !it.is_spawn() => {
                self.goal_step(owner, it, at.span).map(|it| it.0)
            }
            ast::Step::Wait(it) if it.test().is_some() => {
                step.kind = StepKind::Wait;
                step.success_test = Some(self.condition(it.test(), Role::Declaring));
                None
            }
            _ => {
                step.kind = self.step_kind(owner, at, node).unwrap_or(StepKind::Fail);
                None
            }
        };
        let mut core = None;
        if let Some(invocation) = invocation {
            (step.kind, core) = self.wrap(owner, at, invocation);
        }
        step.wording = wording(node.syntax());
        self.apply_modifiers(&mut step, node, owner.is_joint);
        if let Some(core) = core.map(|it| &mut self.out.steps[it]) {
            (core.post, core.properties) = (step.post.take(), std::mem::take(&mut step.properties));
        }
        step
    }

    /// A goal that is no step of its behavior, and so has no room for wrap-ons around it.
    fn free_goal(&mut self, owner: &Owner, node: &ast::GoalStep, span: Span) -> Option<StepKind> {
        let (invocation, at) = self.goal_step(owner, node, span)?;
        let Core::Goal(goal) = invocation.core else { return None };
        let goal = self.wrapper(goal, &invocation.types).unwrap_or(goal);
        let arguments = self.arguments_code(invocation.arguments);
        Some(match node.is_spawn() {
            true => StepKind::Spawn { goal, arguments, at },
            false => StepKind::Goal { goal, arguments },
        })
    }

    fn option(&mut self, owner: &mut Owner, options: BehaviorId, goal: ast::GoalStep) -> StepId {
        let node = ast::Step::Goal(goal.clone());
        let span = self.span_without_modifiers(&node);
        let kind = self.free_goal(owner, &goal, span).unwrap_or(StepKind::Fail);
        let mut step = Step { wording: wording(node.syntax()), ..plain_step(options, kind, span) };
        self.apply_modifiers(&mut step, &node, owner.is_joint);
        for timeout in node.modifiers().filter(|it| matches!(it, ast::Modifier::Timeout(_))) {
            self.error("misplaced", self.span(&timeout), "an option cannot have a `timeout`")
                .help("put it on the `choose`");
        }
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
            ast::Step::Goal(it) => self.free_goal(owner, it, at.span)?,
            ast::Step::Act(_) => return None,
            ast::Step::MentalAct(it) => StepKind::Mental(self.block_code(it.body())),
            ast::Step::Wait(it) => {
                it.period().map_or(StepKind::Wait, |it| self.pause(owner, at, &it))
            }
            ast::Step::While(it) => self.while_step(owner, at, it)?,
            ast::Step::Repeat(it) => self.repeat_step(owner, at, it)?,
            ast::Step::For(it) => self.for_step(owner, at, it)?,
            ast::Step::Performer(it) => self.performer_step(owner, it)?,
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
            ast::Step::Move(_) | ast::Step::Delete(_) | ast::Step::Add(_) => {
                self.error("unsupported", at.span, "editing a behavior's steps is not supported")
                    .help(
                        "write each order as a behavior of its own, and let preconditions choose",
                    );
                return None;
            }
        })
    }

    pub(crate) fn add_block(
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
        let steps = node.goals().map(|it| self.option(owner, options, it)).collect();
        self.set_steps(options, steps);
        self.out.behaviors[options].needed = 1;
        StepKind::Choose { policy, options }
    }
}

//! What must hold for a layer to start, and to go on.

use enabl_program::{Builtin, Clause, Native, Place, Reg, Relation, Span};
use enabl_syntax::ast::{self, BinaryOp, PrefixOp};

use crate::{
    behaviors::Core,
    compiler::Compiler,
    conditions::{BOUND, Role},
    hir::{Expr, ExprKind, Target},
    java::{boxed, compare, logical, not},
    ty::Ty,
};

/// The clauses that a layer's conditions are put together from. They share their registers.
#[derive(Default)]
pub(super) struct Gate {
    pub(super) trigger: Vec<Clause>,
    /// That `them` and `it` are what they were when the behavior began.
    pub(super) constancy: Vec<Clause>,
    /// That the goal has a behavior whose precondition holds.
    pub(super) applicability: Option<Clause>,
    pub(super) commits: Vec<(Reg, Place)>,
}

/// `them` or `it`: what the first call that finds something has found.
struct Finding {
    name: &'static str,
    register: Reg,
    /// Absent while no call can find one.
    ty: Option<Ty>,
}

impl Compiler<'_> {
    /// What it binds stays in scope, in registers and as variables of the layer.
    pub(super) fn gate(&mut self, node: Option<&ast::LayerTrigger>, span: Span) -> Gate {
        match node.map(|it| (it.test(), it.formula())) {
            Some((Some(test), _)) => {
                let id = self.open_condition(Some(test), Role::Declaring);
                let condition = &mut self.out.conditions[id];
                let (trigger, commits) = (
                    std::mem::take(&mut condition.clauses),
                    std::mem::take(&mut condition.commits),
                );
                Gate { trigger, commits, ..Gate::default() }
            }
            Some((_, Some(formula))) => self.formula_gate(formula, span),
            _ => Gate::default(),
        }
    }

    fn formula_gate(&mut self, formula: ast::Expr, span: Span) -> Gate {
        let mut findings =
            ["them", "it"].map(|name| Finding { name, register: self.register(span), ty: None });
        let mut test = self.formula(Some(formula), Some(&mut findings), span);
        let (mut gate, place) = (Gate::default(), test.span);
        for Finding { name, register, ty } in findings {
            let Some(ty) = ty else { continue };
            let nowhere = Span { end: place.start, ..place };
            let variable = self.add_behavior_variable(name.to_owned(), ty, nowhere);
            variable.fixed = Some(BOUND);
            let home = variable.home;
            self.name_register(name, register, ty, nowhere);
            let values = vec![
                Expr::register(register, ty, place),
                Expr::read(Target::Place(home), ty, place),
            ];
            let is_same = Expr::native(Native::AreEqual, values, Ty::Boolean, place);
            gate.constancy.push(self.code_clause(is_same));
            gate.commits.push((register, home));
            let clear = assign(register, Expr::word(0, ty, place));
            test = Expr::new(ExprKind::Sequence([clear, test].into()), Ty::Boolean, place);
        }
        gate.trigger.push(self.code_clause(test));
        gate
    }

    /// Like a Java condition, but an object counts as true. Nothing below a `!` is found.
    fn formula(
        &mut self,
        node: Option<ast::Expr>,
        mut findings: Option<&mut [Finding; 2]>,
        whole: Span,
    ) -> Expr {
        let span = node.as_ref().map_or(whole, |it| self.span(it));
        match node {
            Some(ast::Expr::Paren(it)) => self.formula(it.expr(), findings, span),
            Some(ast::Expr::Prefix(it)) if it.op() == Some(PrefixOp::Not) => {
                not(self.formula(it.operand(), None, span)).at(span)
            }
            Some(ast::Expr::Binary(it))
                if matches!(it.op(), Some(BinaryOp::And | BinaryOp::Or)) =>
            {
                let operands =
                    [it.lhs(), it.rhs()].map(|it| self.formula(it, findings.as_deref_mut(), span));
                logical(it.op() == Some(BinaryOp::Or), operands, span)
            }
            leaf => {
                let value = self.expr(leaf);
                self.truth_of(value, findings)
            }
        }
    }

    fn truth_of(&mut self, value: Expr, findings: Option<&mut [Finding; 2]>) -> Expr {
        let (ty, span) = (value.ty, value.span);
        if ty.class().is_none() || ty.unboxed() == Ty::Boolean {
            return self.coerce(value, Ty::Boolean);
        }
        let is_there = |it| compare(Relation::Ne, it, Expr::word(0, ty, span), span);
        let is_character = self.is_a(ty, Builtin::Character);
        let Some(finding) = findings.map(|it| &mut it[usize::from(!is_character)]) else {
            return is_there(value);
        };
        if *finding.ty.get_or_insert(if is_character { Ty::CHARACTER } else { ty }) != ty
            && !is_character
        {
            return is_there(value);
        }
        let (known, fresh) = (Expr::register(finding.register, ty, span), self.register(span));
        let keep = [
            is_there(Expr::register(finding.register, ty, span)),
            known,
            Expr::register(fresh, ty, span),
        ];
        let keep =
            assign(finding.register, Expr::new(ExprKind::Conditional(keep.into()), ty, span));
        let both = Expr::new(ExprKind::Sequence([assign(fresh, value), keep].into()), ty, span);
        Expr::new(
            ExprKind::Sequence([both, is_there(Expr::register(fresh, ty, span))].into()),
            Ty::Boolean,
            span,
        )
    }

    /// Absent if the goal always applies, or if working out its arguments twice would do harm.
    pub(super) fn applicability(&mut self, node: &ast::Layer) -> Option<Clause> {
        let (arguments, span) = (self.goal_arguments(node.args()), self.span(&node.path()?));
        let call = self.invoke_goal(node.path(), arguments, false, self.header(node))?;
        let Core::Goal(goal) = call.core else { return None };
        let is_guarded = |&it| self.out.behaviors[it].precondition.is_some();
        self.out.goals[goal].candidates.iter().all(is_guarded).then_some(())?;
        let boxes = ExprKind::Array(
            Builtin::ObjectArray.id(),
            call.arguments.into_iter().map(boxed).collect(),
        );
        let arguments = vec![
            Expr::word(goal.0.into(), Ty::Int, span),
            Expr::new(boxes, Ty::of(Builtin::ObjectArray), span),
        ];
        let clause =
            self.code_clause(Expr::native(Native::CanPursue, arguments, Ty::Boolean, span));
        let enabl_program::ClauseKind::Test(code) = clause.kind else { return None };
        self.impurity(code).is_none().then_some(clause)
    }
}

fn assign(register: Reg, value: Expr) -> Expr {
    let (ty, span) = (value.ty, value.span);
    Expr::new(ExprKind::Assign(Target::Register(register), value.into()), ty, span)
}

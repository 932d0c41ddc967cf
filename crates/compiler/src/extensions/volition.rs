//! Nominations, influences and triggers.
//!
//! An entity that has any gets a behavior at its root, with a wait for each occasion of a round.

use enabl_program::{
    BehaviorKind, Builtin, Clause, ClauseKind, ConditionId, Influence, Modifiers, Native,
    Nomination, Purpose, Signal, Span, Step, StepKind, VOLITION, Volition,
};
use enabl_syntax::ast;

use super::timing::{after, has_come};
use crate::{
    behaviors::{Core, Invocation, plain_step},
    compiler::Compiler,
    conditions::Role,
    declare::Members,
    hir::{Expr, ExprKind, Target},
    java::not,
    ty::Ty,
};

/// An influence, with the goal that it bears on and the parameters that it names.
type Bearing = (Influence, String, Option<Vec<Ty>>);

impl Compiler<'_> {
    pub(crate) fn declare_triggers(&mut self, members: &Members) {
        let Some(first) = members.iter().find(|it| matches!(it.node, ast::Member::Trigger(_)))
        else {
            return;
        };
        self.scope.file = first.file;
        let (name, span) = ("an interaction has ended".to_owned(), self.header(&first.node));
        self.repertoire.has_interacted = Some(self.add_hidden_variable(name, Ty::Boolean, span));
    }

    pub(crate) fn define_volition(&mut self, members: &Members) {
        let (mut occasions, mut names) = (Vec::new(), Vec::new());
        let (mut triggers, mut nominations, mut influences) = (Vec::new(), Vec::new(), Vec::new());
        for member in members {
            let (word, name) = match &member.node {
                ast::Member::Trigger(it) => ("trigger", it.name()),
                ast::Member::Nomination(it) => ("nomination", it.name()),
                ast::Member::Influence(it) => ("influence", it.name()),
                _ => continue,
            };
            self.enter(member.file, self.scope.runner, |this| {
                let name = name.filter(|_| !this.can_skip_node(&member.node));
                let Some((name, span)) = this.name(name) else { return };
                let name = this.own_name(&name);
                names.push((format!("the {word} `{name}`"), span));
                match &member.node {
                    ast::Member::Trigger(it) => {
                        triggers.push(this.add_rule(name, it.test(), it.effects()))
                    }
                    ast::Member::Nomination(it) => {
                        nominations.extend(this.nomination(it, name, span, &mut occasions))
                    }
                    ast::Member::Influence(it) => influences.extend(this.influence(it, name, span)),
                    _ => {}
                }
            });
        }
        let first = names.first().map(|it| it.1);
        self.check_unique(names);
        let has_interacted = self.repertoire.has_interacted;
        occasions.extend(has_interacted.map(|flag| self.code_condition(flag.get())));
        let Some(span) = first.filter(|_| !occasions.is_empty()) else { return };
        let bear = |(nomination, types): (Nomination, Vec<Ty>)| {
            let bears = |(_, goal, parameters): &&Bearing| {
                *goal == self.out.goals[nomination.goal].name
                    && parameters.as_ref().is_none_or(|it| self.all_fit(&types, it))
            };
            let influences = influences.iter().filter(bears).map(|it| it.0.clone()).collect();
            Nomination { influences, ..nomination }
        };
        let nominations = nominations.into_iter().map(bear).collect();
        let has_interacted = has_interacted.map(|flag| flag.place);
        let volition = Volition { triggers, nominations, has_interacted };
        self.enter(span.file, self.scope.runner, |this| this.add_daemon(volition, occasions, span));
    }

    /// A nomination without its influences, and the types of its arguments.
    fn nomination(
        &mut self,
        node: &ast::Nomination,
        name: String,
        span: Span,
        occasions: &mut Vec<ConditionId>,
    ) -> Option<(Nomination, Vec<Ty>)> {
        let (condition, signal) = match node.period() {
            Some(period) => (self.interval(period, node.test(), &name, occasions), None),
            None => self.signal(node.test()?, &name, occasions),
        };
        let proposal = node.proposal()?;
        let arguments = self.goal_arguments(proposal.args());
        let threshold = node.threshold().map(|it| self.expr_as(Some(it), Ty::Double));
        let threshold = threshold.map(|it| self.code_returning(it));
        let invocation =
            self.invoke_goal(proposal.path(), arguments, false, self.span(&proposal))?;
        let Invocation { core: Core::Goal(goal), types, arguments, .. } = invocation else {
            return None;
        };
        self.wrapper(goal, &types);
        let arguments = arguments.into_iter().map(|it| self.code_returning(it)).collect();
        let influences = Vec::new();
        let nomination =
            Nomination { name, condition, signal, goal, arguments, threshold, influences, span };
        Some((nomination, types))
    }

    /// A test that first waits for an interval to pass, and starts the next.
    fn interval(
        &mut self,
        period: ast::Period,
        test: Option<ast::Test>,
        name: &str,
        occasions: &mut Vec<ConditionId>,
    ) -> ConditionId {
        let span = self.span(&period);
        let due = self.add_hidden_variable(format!("when {name} is due"), Ty::Long, span);
        let next = |this: &mut Self| {
            let lengths =
                vec![this.period(Some(period.clone()), span), Expr::word(1, Ty::Long, span)];
            after(Expr::native(Native::MaxInteger, lengths, Ty::Long, span))
        };
        let first = next(self);
        self.initialise_hidden_variable(due, first);
        occasions.push(self.code_condition(has_come(due)));

        let start = Expr::new(
            ExprKind::Assign(Target::Place(due.place), next(self).into()),
            Ty::Long,
            span,
        );
        let start = ExprKind::Sequence([start, Expr::word(1, Ty::Boolean, span)].into());
        let condition = self.open_condition(test, Role::Plain);
        self.insert_test(condition, 0, Expr::new(start, Ty::Boolean, span));
        self.insert_test(condition, 0, has_come(due));
        condition
    }

    /// A test whose first pattern only takes facts that did not match it in the last round.
    fn signal(
        &mut self,
        test: ast::Test,
        name: &str,
        occasions: &mut Vec<ConditionId>,
    ) -> (ConditionId, Option<Signal>) {
        let span = self.span(&test);
        let spare = self.register(span);
        let condition = self.open_condition(Some(test), Role::Plain);
        let Some(first @ Clause { kind: ClauseKind::Match(pattern), span }) =
            self.out.conditions[condition].clauses.first().cloned()
        else {
            self.error("missing-signal", span, "this test does not start with a signal")
                .help("begin with a pattern such as `(Greeted by :: who)`, or write `every 5 seconds when`");
            return (condition, None);
        };
        let register = *self.out.patterns[pattern].bind.get_or_insert(spare);
        let signal = || Expr::register(register, Ty::OBJECT, span);
        let known =
            self.add_hidden_variable(format!("the signals of {name}"), Ty::of(Builtin::Set), span);
        self.initialise_hidden_variable(
            known,
            Expr::native(Native::NewSet, Vec::new(), known.ty, span),
        );
        let call = |native, a, b| Expr::native(native, vec![a, b], Ty::Boolean, span);

        let alone = self.condition_of(vec![first.clone()], span);
        let help = "a signal is watched all the time, so its pattern may only read";
        self.report_impurities("impure-signal", self.impurities(alone).collect(), help);
        let is_new = self.code_clause(not(call(Native::Contains, known.get(), signal())));
        occasions.push(self.condition_of(vec![first, is_new], span));
        self.insert_test(condition, 1, call(Native::Add, known.get(), signal()));
        (condition, Some(Signal { pattern, known: known.place }))
    }

    fn influence(&mut self, node: &ast::Influence, name: String, span: Span) -> Option<Bearing> {
        let (path, path_span) = self.path(node.path())?;
        let parameters = node.param_list().map(|it| self.parameters(it.params()));
        let types: Option<Vec<_>> =
            parameters.as_ref().map(|all| all.iter().map(|it| it.ty).collect());
        let (goal, candidates) = self.target_goal(&path);
        let forms: Vec<_> = candidates.iter().map(|it| it.signature.parameters.clone()).collect();
        let fits = |this: &Self, form: &[Ty]| {
            types.as_ref().is_none_or(|it| this.all_fit(form, it) || this.all_fit(it, form))
        };
        if !self.has_target(node, (&path, path_span), &forms, fits) {
            return None;
        }
        self.note_goal(&goal, path_span, crate::Usage::Read);
        self.add_parameters(&parameters.unwrap_or_default(), Some("it is the proposal's argument"));
        let condition = self.open_condition(node.test(), Role::Plain);
        let amount = self.expr_as(node.amount(), Ty::Double);
        Some((
            Influence { name, condition, amount: self.code_returning(amount), span },
            goal,
            types,
        ))
    }

    fn add_daemon(&mut self, volition: Volition, occasions: Vec<ConditionId>, span: Span) {
        let (id, goal) = self.add_hidden(VOLITION, Purpose::Volition, &[], None, span);
        // An error ends only the wait that has it.
        let modifiers = Modifiers::IGNORE_FAILURE;
        let wait = |test| Step {
            success_test: Some(test),
            modifiers,
            ..plain_step(id, StepKind::Wait, span)
        };
        let round = plain_step(id, StepKind::Deliberate(volition.into()), span);
        let steps = occasions.into_iter().map(wait).chain([round]);
        let steps = steps.map(|it| self.out.steps.push(it)).collect();
        let behavior = &mut self.out.behaviors[id];
        (behavior.kind, behavior.level) = (BehaviorKind::Parallel, None);
        self.set_steps(id, steps);
        self.start_at_root(goal, span);
    }
}

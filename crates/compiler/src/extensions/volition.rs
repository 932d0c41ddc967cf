//! Nominations, influences and triggers.
//!
//! An entity that has any gets an atomic loop at its root, which waits for an occasion and then
//! deliberates. Being atomic, it still finds a transient fact that woke it.

use enabl_program::{
    BehaviorId, BehaviorKind, Builtin, Clause, ClauseKind, ConditionId, Influence, Native,
    Nomination, Purpose, Span, Step, StepKind, VOLITION, Volition,
};
use enabl_syntax::ast;

use super::timing::{after, has_come};
use crate::{
    behaviors::{Core, Invocation, Owner, Position, plain_step},
    compiler::Compiler,
    conditions::Role,
    declare::Members,
    hir::{Expr, ExprKind, Slot, Stmt, Target},
    java::{logical, not},
    ty::Ty,
};

/// How many departures one wait is for. It bounds the depth of its expression.
const SHARING: usize = 16;

/// What wakes an entity's volition, and what it does first on waking.
#[derive(Default)]
struct Occasions {
    tests: Vec<ConditionId>,
    /// For each signal, whether a fact that it knows has stopped matching.
    departures: Vec<Expr>,
    preparation: Vec<Stmt>,
}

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
        let (mut occasions, mut names) = (Occasions::default(), Vec::new());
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
        if let Some(flag) = self.repertoire.has_interacted {
            occasions.tests.push(self.code_condition(flag.get()));
            occasions.preparation.push(flag.set(Expr::word(0, Ty::Boolean, flag.span)));
        }
        let Some(span) = first.filter(|_| !occasions.tests.is_empty()) else { return };
        let bear = |(nomination, types): (Nomination, Vec<Ty>)| {
            let bears = |(_, goal, parameters): &&Bearing| {
                *goal == self.out.goals[nomination.goal].name
                    && parameters.as_ref().is_none_or(|it| self.all_fit(&types, it))
            };
            let influences = influences.iter().filter(bears).map(|it| it.0.clone()).collect();
            Nomination { influences, ..nomination }
        };
        let volition =
            Volition { triggers, nominations: nominations.into_iter().map(bear).collect() };
        self.enter(span.file, self.scope.runner, |this| this.add_daemon(volition, occasions, span));
    }

    /// A nomination without its influences, and the types of its arguments.
    fn nomination(
        &mut self,
        node: &ast::Nomination,
        name: String,
        span: Span,
        occasions: &mut Occasions,
    ) -> Option<(Nomination, Vec<Ty>)> {
        let condition = match node.period() {
            Some(period) => self.interval(period, node.test(), &name, occasions),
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
        Some((Nomination { name, condition, goal, arguments, threshold, influences, span }, types))
    }

    /// A test that first waits for an interval to pass, and starts the next.
    fn interval(
        &mut self,
        period: ast::Period,
        test: Option<ast::Test>,
        name: &str,
        occasions: &mut Occasions,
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
        occasions.tests.push(self.code_condition(has_come(due)));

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
    fn signal(&mut self, test: ast::Test, name: &str, occasions: &mut Occasions) -> ConditionId {
        let span = self.span(&test);
        let spare = self.register(span);
        let condition = self.open_condition(Some(test), Role::Plain);
        let Some(first @ Clause { kind: ClauseKind::Match(pattern), span }) =
            self.out.conditions[condition].clauses.first().cloned()
        else {
            self.error("missing-signal", span, "this test does not start with a signal")
                .help("begin with a pattern such as `(Greeted by :: who)`, or write `every 5 seconds when`");
            return condition;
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
        occasions.tests.push(self.condition_of(vec![first, is_new], span));
        // Most signals know no fact most of the time, and then memory need not be searched.
        let if_any = |test| {
            let is_empty = Expr::native(Native::IsEmpty, vec![known.get()], Ty::Boolean, span);
            logical(false, [not(is_empty), test], span)
        };
        let has_all = call(Native::ContainsAll, signals(alone, known), known.get());
        occasions.departures.push(if_any(not(has_all)));
        let forget = call(Native::RetainAll, known.get(), signals(alone, known));
        occasions.preparation.push(Stmt::Expr(if_any(forget)));
        self.insert_test(condition, 1, call(Native::Add, known.get(), signal()));
        condition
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

    fn add_daemon(&mut self, volition: Volition, mut occasions: Occasions, span: Span) {
        // Each wait is built and tested anew in every round, so departures share theirs.
        while !occasions.departures.is_empty() {
            let some = occasions.departures.drain(..occasions.departures.len().min(SHARING));
            let any = some.reduce(|a, b| logical(true, [a, b], span));
            occasions.tests.extend(any.map(|it| self.code_condition(it)));
        }
        let (id, goal) = self.add_hidden(VOLITION, Purpose::Volition, &[], None, span);
        (self.out.behaviors[id].atomic, self.out.behaviors[id].level) = (true, None);
        let (owner, at) = (&mut Owner::new(id, VOLITION), Position { parent: id, number: 1, span });
        let round = self.add_round(owner, at);
        let race = self.add_block(owner, at.inside(round), "", BehaviorKind::Parallel);
        let wait =
            |test| Step { success_test: Some(test), ..plain_step(race, StepKind::Wait, span) };
        self.fill(race, occasions.tests.into_iter().map(wait));
        self.out.behaviors[race].needed = 1;
        let prepare = StepKind::Mental(self.code(&occasions.preparation, span));
        let kinds = [StepKind::Block(race), prepare, StepKind::Deliberate(volition.into())];
        self.fill(round, kinds.into_iter().map(|kind| plain_step(round, kind, span)));
        let always = self.condition_of(Vec::new(), span);
        self.set_loop(id, always, round);
        self.start_at_root(goal, span);
    }

    fn fill(&mut self, behavior: BehaviorId, steps: impl Iterator<Item = Step>) {
        let steps = steps.map(|it| self.out.steps.push(it)).collect();
        self.set_steps(behavior, steps);
    }
}

/// The facts that now match the pattern of a signal.
fn signals(pattern: ConditionId, known: Slot) -> Expr {
    let id = Expr::word(pattern.0.into(), Ty::Int, known.span);
    Expr::native(Native::Signals, vec![id], Ty::of(Builtin::List), known.span)
}

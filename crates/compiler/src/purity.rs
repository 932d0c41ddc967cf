//! Whether code changes anything that existed before it ran, judged by what its author wrote.
//!
//! The bytecode cannot tell filling a new array from changing an old one, but the checked tree can.

use enabl_program::{
    ClauseKind, CodeId, ConditionId, FieldAction, Native, Operand, Place, Purity, REGISTERS, Reg,
    Span,
};
use rustc_hash::FxHashSet;

use crate::{
    compiler::Compiler,
    hir::{Callee, Const, Expr, ExprKind, Stmt, Target, Unary},
    java::Helper,
};

/// What one piece of code does, apart from the functions that it calls.
#[derive(Default)]
pub(crate) struct Conduct {
    first: Option<Impurity>,
    /// The first that changes something, unlike asking the host or drawing a number.
    first_change: Option<Impurity>,
    calls: Vec<(CodeId, Span)>,
}

/// Something that code does besides reading.
#[derive(Clone, Copy)]
pub(crate) struct Impurity {
    /// Completes "this …".
    deed: &'static str,
    span: Span,
    /// The call that leads there, if a function does it.
    call: Option<Span>,
}

impl Impurity {
    fn new(deed: &'static str, span: Span) -> Self {
        Self { deed, span, call: None }
    }
}

impl Compiler<'_> {
    /// Notes what the code does, for [`impurity`](Self::impurity).
    pub(crate) fn note_conduct(&mut self, code: CodeId, body: &[Stmt]) {
        let mut walk = Walk {
            compiler: self,
            conduct: Conduct::default(),
            is_fresh: [false; REGISTERS],
            is_reassigned: [false; REGISTERS],
        };
        // A loop can carry an assignment back to an earlier use, so the first walk only finds them.
        for _ in 0..2 {
            walk.conduct = Conduct::default();
            body.iter().for_each(|it| walk.statement(it));
        }
        let conduct = walk.conduct;
        self.conduct.insert(code, conduct);
    }

    /// Something impure that the code does.
    pub(crate) fn impurity(&self, code: CodeId) -> Option<Impurity> {
        self.first_in(code, |it| it.first)
    }

    /// Something that the code changes.
    pub(crate) fn change(&self, code: CodeId) -> Option<Impurity> {
        self.first_in(code, |it| it.first_change)
    }

    fn first_in(&self, code: CodeId, find: fn(&Conduct) -> Option<Impurity>) -> Option<Impurity> {
        let (mut pending, mut seen) = (vec![(code, None)], FxHashSet::default());
        while let Some((code, through)) = pending.pop() {
            let Some(conduct) = self.conduct.get(&code).filter(|_| seen.insert(code)) else {
                continue;
            };
            if let Some(impurity) = find(conduct) {
                return Some(Impurity { call: through, ..impurity });
            }
            pending.extend(conduct.calls.iter().map(|&(it, span)| (it, through.or(Some(span)))));
        }
        None
    }

    /// What a test's code and bindings do besides reading.
    pub(crate) fn impurities(&self, id: ConditionId) -> impl Iterator<Item = Impurity> {
        self.impurities_but(id, |_| false)
    }

    /// The same, apart from the bindings of some places.
    pub(crate) fn impurities_but(
        &self,
        id: ConditionId,
        is_free: fn(Place) -> bool,
    ) -> impl Iterator<Item = Impurity> {
        let condition = &self.out.conditions[id];
        let in_code = condition.clauses.iter().filter_map(|clause| match clause.kind {
            ClauseKind::Test(code) => self.impurity(code),
            ClauseKind::Match(it) | ClauseKind::NoMatch(it) => {
                self.out.patterns[it].tests.iter().find_map(|test| match test.action {
                    FieldAction::Compare { operand: Operand::Code(it), .. } => self.impurity(it),
                    _ => None,
                })
            }
        });
        let binding =
            condition.commits.iter().find(|it| !is_free(it.1)).map(|(_, place)| match place {
                Place::Global(_) => "binds one of the world's variables",
                Place::Variable(_) | Place::Local(_) => "binds one of the character's variables",
            });
        in_code.chain(binding.map(|deed| Impurity::new(deed, condition.span)))
    }

    /// The patterns of a test that ask a sensor.
    pub(crate) fn sensings(&self, id: ConditionId) -> impl Iterator<Item = Impurity> {
        let sensed = self.out.conditions[id].clauses.iter().filter(|clause| match clause.kind {
            ClauseKind::Test(_) => false,
            ClauseKind::Match(pattern) | ClauseKind::NoMatch(pattern) => {
                let mut sensors = self.out.entities.values().flat_map(|it| &it.sensors);
                sensors.any(|it| self.out.overlap(it.class, self.out.patterns[pattern].class))
            }
        });
        sensed.map(|clause| Impurity::new("uses a sensor", clause.span))
    }

    pub(crate) fn report_impurities(&mut self, code: &'static str, all: Vec<Impurity>, help: &str) {
        for Impurity { deed, span, call } in all {
            let error = self.error(code, call.unwrap_or(span), format!("this {deed}")).help(help);
            if call.is_some() {
                error.related(span, "here");
            }
        }
    }
}

struct Walk<'a> {
    compiler: &'a Compiler<'a>,
    conduct: Conduct,
    /// The variables that were declared with an object that this code made.
    is_fresh: [bool; REGISTERS],
    /// The variables that are given some other object later.
    is_reassigned: [bool; REGISTERS],
}

impl Walk<'_> {
    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(it) | Stmt::Return(Some(it)) | Stmt::Throw(it) => self.expr(it),
            Stmt::Let(register, value) => {
                self.expr(value);
                self.is_fresh[usize::from(*register)] = self.makes(value);
            }
            Stmt::Block(body) => body.iter().for_each(|it| self.statement(it)),
            Stmt::If(condition, then, otherwise) => {
                self.expr(condition);
                [then].into_iter().chain(otherwise).for_each(|it| self.statement(it));
            }
            Stmt::Loop(it) => {
                self.expr(&it.condition);
                it.update.iter().chain([&it.body]).for_each(|it| self.statement(it));
            }
            Stmt::Breakable { body, .. } => self.statement(body),
            Stmt::Switch { cases, .. } => {
                cases.iter().flat_map(|it| &it.body).for_each(|it| self.statement(it));
            }
            Stmt::Try(body, catches) => {
                self.statement(body);
                catches.iter().for_each(|it| self.statement(&it.body));
            }
            Stmt::Finally { body, cleanup, .. } => {
                [body, cleanup].into_iter().for_each(|it| self.statement(it));
            }
            Stmt::Break(_) | Stmt::Continue(_) | Stmt::Return(None) => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        expr.kind.for_each_child(|it| self.expr(it));
        let deed = match &expr.kind {
            ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. } => {
                self.assignment(target, value)
            }
            ExprKind::New { class, .. } => self.compiler.is_wme(*class).then_some("makes a WME"),
            ExprKind::Call(Callee::Host(_), _) => Some("calls the host"),
            ExprKind::Call(Callee::Native(native), arguments) => self.native(*native, arguments),
            ExprKind::Call(Callee::Code(code), arguments) => match self.helper(*code) {
                Some(Helper::ToArray(_)) if !self.makes(&arguments[1]) => Some("fills an array"),
                Some(_) => None,
                None => {
                    self.conduct.calls.push((*code, expr.span));
                    None
                }
            },
            _ => None,
        };
        let impurity = deed.map(|deed| Impurity::new(deed, expr.span));
        self.conduct.first = self.conduct.first.or(impurity);
        let changes = match expr.kind {
            ExprKind::New { .. } => false,
            ExprKind::Call(Callee::Host(it), _) => {
                self.compiler.out.host_functions[it].purity == Purity::Effect
            }
            ExprKind::Call(Callee::Native(it), _) => it.purity() == Purity::Effect,
            _ => true,
        };
        self.conduct.first_change = self.conduct.first_change.or(impurity.filter(|_| changes));
    }

    fn assignment(&mut self, target: &Target, value: &Expr) -> Option<&'static str> {
        match target {
            Target::Register(register) => {
                let is_other = value.ty.class().is_some() && !self.makes(value);
                self.is_reassigned[usize::from(*register)] |= is_other;
                None
            }
            Target::Place(_) | Target::Member(..) => Some("assigns a variable"),
            Target::Field(..) => Some("changes a WME"),
            Target::Element(operands) => (!self.makes(&operands[0])).then_some("changes an array"),
        }
    }

    fn native(&self, native: Native, arguments: &[Expr]) -> Option<&'static str> {
        use Native::*;
        let changed = match native {
            _ if native.purity() == Purity::Pure => return None,
            _ if native.purity() == Purity::Query => return Some("draws a random number"),
            Shuffle | ShuffleWith => return Some("draws a random number"),
            Print | PrintLine | PrintEmptyLine | PrintFormat | TruePrintLine | PrintStackTrace => {
                return Some("prints");
            }
            RemoveCurrent | SetCurrent => None,
            CopyArray => arguments.get(2),
            _ => arguments.first(),
        };
        (!changed.is_some_and(|it| self.makes(it))).then_some("changes something")
    }

    fn helper(&self, code: CodeId) -> Option<Helper> {
        self.compiler.helpers.iter().find(|&(_, &it)| it == code).map(|(&helper, _)| helper)
    }

    /// Whether the value is null, or an object that this run of the code has made.
    fn makes(&self, value: &Expr) -> bool {
        use Native::*;
        match &value.kind {
            ExprKind::Const(Const::Word(_))
            | ExprKind::Array(..)
            | ExprKind::Unary(Unary::NewArray(_), _) => true,
            ExprKind::Read(Target::Register(register), _) => self.holds_fresh(*register),
            ExprKind::Unary(Unary::CheckCast(_), operand) => self.makes(operand),
            ExprKind::Conditional(operands) => operands[1..].iter().all(|it| self.makes(it)),
            ExprKind::Call(Callee::Code(code), _) => self.helper(*code).is_some(),
            ExprKind::Call(Callee::Native(native), arguments) => match native {
                Iterate | IterateKeys | IterateValues | IterateEntries => true,
                Duplicate | ToArray | ToCharArray => true,
                Split | SplitAtMost | CopyOf | CopyOfRange | LookupFacts | FindAll => true,
                NewMemory | NewNamedMemory => false,
                _ if native.signatures()[0].starts_with("StringBuilder StringBuilder.") => {
                    self.makes(&arguments[0])
                }
                _ => native.signatures()[0].starts_with("new "),
            },
            _ => false,
        }
    }

    fn holds_fresh(&self, register: Reg) -> bool {
        self.is_fresh[usize::from(register)] && !self.is_reassigned[usize::from(register)]
    }
}

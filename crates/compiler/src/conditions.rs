//! Tests on working memory: their patterns, bindings and Java expressions.

use enabl_program::{
    BehaviorId, Builtin, ClassId, ClassKind, Clause, ClauseKind, Condition, ConditionId, Domain,
    FieldAction, FieldRef, FieldTest, MAX_CLAUSES, MemoryRef, Native, Operand, Pattern, Place, Reg,
    Relation, Span,
};
use enabl_syntax::ast::{self, AstNode, BinaryOp, FieldOp};

use crate::{
    Usage,
    classes::same_field,
    compiler::Compiler,
    declare::Function,
    hir::{Expr, ExprKind, Stmt, Target},
    java::{boxed, conversions, not, to_primitive},
    ty::Ty,
};

/// Why a bound name cannot be assigned.
pub(crate) const BOUND: &str = "a test has bound it";

/// What a test is for, which decides where its new names and its patterns go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// New names become variables of the behavior.
    Declaring,
    /// New names stay in their registers.
    Plain,
    /// Like `Plain`, and patterns look where the step that runs the rule says.
    Rule,
}

impl Role {
    fn default_memory(self) -> MemoryRef {
        if self == Self::Rule { MemoryRef::Searched } else { MemoryRef::Own }
    }
}

/// A condition under construction.
struct Draft {
    role: Role,
    clauses: Vec<Clause>,
    commits: Vec<(Reg, Place)>,
}

impl Compiler<'_> {
    /// A test whose registers nothing after it can see.
    pub(crate) fn condition(&mut self, node: Option<ast::Test>, role: Role) -> ConditionId {
        self.scoped(|this| {
            let first = this.scope.locals.len();
            let condition = this.open_condition(node, role);
            let bound = this.scope.locals[first..].iter().map(|(name, it)| (name.clone(), it.span));
            this.scope.expired.extend(bound);
            condition
        })
    }

    /// A test whose bindings stay in scope.
    pub(crate) fn open_condition(&mut self, node: Option<ast::Test>, role: Role) -> ConditionId {
        let mut draft = Draft { role, clauses: Vec::new(), commits: Vec::new() };
        let span = node.as_ref().map(|it| self.span(it)).unwrap_or_default();
        let default = node.as_ref().and_then(|it| it.memory()).map(|it| self.memory_named(&it));
        for item in node.iter().flat_map(|it| it.items()) {
            match item {
                ast::TestItem::Check(check) => self.check(&mut draft, check, default),
                ast::TestItem::Group(group) => {
                    let memory = group.memory().map(|it| self.memory_named(&it));
                    group.checks().for_each(|check| self.check(&mut draft, check, memory));
                }
            }
        }
        let Draft { clauses, commits, .. } = draft;
        if let Some(excess) = clauses.get(MAX_CLAUSES) {
            self.too_many("checks in one test", MAX_CLAUSES, excess.span);
        }
        self.out.conditions.push(Condition { clauses, commits, span })
    }

    /// A clause that the compiler has written.
    pub(crate) fn code_clause(&mut self, test: Expr) -> Clause {
        Clause { span: test.span, kind: ClauseKind::Test(self.code_returning(test)) }
    }

    pub(crate) fn condition_of(&mut self, clauses: Vec<Clause>, span: Span) -> ConditionId {
        self.out.conditions.push(Condition { clauses, commits: Vec::new(), span })
    }

    /// A condition that is one test of the compiler's.
    pub(crate) fn code_condition(&mut self, test: Expr) -> ConditionId {
        let clause = self.code_clause(test);
        self.condition_of(vec![clause.clone()], clause.span)
    }

    /// Puts a test into a condition that is in scope, before the clause at this position.
    pub(crate) fn insert_test(&mut self, condition: ConditionId, at: usize, test: Expr) {
        let clause = self.code_clause(test);
        let clauses = &mut self.out.conditions[condition].clauses;
        clauses.insert(at.min(clauses.len()), clause.clone());
        if clauses.len() > MAX_CLAUSES {
            self.too_many("checks in one test", MAX_CLAUSES, clause.span);
        }
    }

    /// Has a behavior's precondition start with a test, which sees only the parameters.
    pub(crate) fn require_first(&mut self, behavior: BehaviorId, test: Expr) {
        let known = self.out.behaviors[behavior].precondition;
        let condition = known.unwrap_or_else(|| self.condition_of(Vec::new(), test.span));
        self.out.behaviors[behavior].precondition = Some(condition);
        self.insert_test(condition, 0, test);
    }

    fn check(&mut self, draft: &mut Draft, node: ast::Check, memory: Option<MemoryRef>) {
        let span = self.span(&node);
        let kind = match node {
            ast::Check::Expr(it) if let Some((class, is_negated)) = self.lone_type(&it) => {
                let memory = memory.unwrap_or(draft.role.default_memory());
                let pattern = self.out.patterns.push(Pattern {
                    memory,
                    class,
                    bind: None,
                    tests: Vec::new(),
                });
                if is_negated { ClauseKind::NoMatch(pattern) } else { ClauseKind::Match(pattern) }
            }
            ast::Check::Expr(it) => {
                let test = self.expr_as(it.expr(), Ty::Boolean);
                ClauseKind::Test(self.code_returning(test))
            }
            ast::Check::Pattern(it) => match self.lone_flag(&it) {
                Some(test) => ClauseKind::Test(self.code_returning(test)),
                None => self.pattern_clause(draft, &it, memory),
            },
        };
        draft.clauses.push(Clause { kind, span });
    }

    /// `(bell.Request)` reads like a field, but may well mean a module's WME type.
    fn lone_type(&mut self, node: &ast::ExprCheck) -> Option<(ClassId, bool)> {
        let (bracketed, is_negated) = match node.expr()? {
            ast::Expr::Prefix(it) if it.op() == Some(ast::PrefixOp::Not) => (it.operand()?, true),
            other => (other, false),
        };
        let ast::Expr::Paren(bracketed) = bracketed else { return None };
        let field @ ast::Expr::Field(_) = bracketed.expr()? else { return None };
        let (path, span) = (field.syntax().to_string(), self.span(&field));
        let (module, _) = path.rsplit_once('.')?;
        let is_variable = self.local(module).is_some() || self.stored_variable(module).is_some();
        self.module_here(module).filter(|_| !is_variable)?;
        let class = self.find_class(&path).filter(|&it| self.is_wme(it))?;
        self.note_class(class, &path, span);
        Some((class, is_negated))
    }

    /// `(flag)` reads like a pattern, but may well mean a variable.
    fn lone_flag(&mut self, node: &ast::Pattern) -> Option<Expr> {
        if node.binding().is_some() || node.fields().next().is_some() {
            return None;
        }
        let (name, span) = self.path(node.ty())?;
        if self.find_class(&name).is_some_and(|it| self.is_wme(it)) {
            return None;
        }
        self.offer_values(&name);
        let flag = self.variable(&name, span)?;
        let flag = self.coerce(flag, Ty::Boolean);
        Some(if node.is_negated() { not(flag) } else { flag })
    }

    fn pattern_clause(
        &mut self,
        draft: &mut Draft,
        node: &ast::Pattern,
        named: Option<MemoryRef>,
    ) -> ClauseKind {
        if node.is_bind_mem() && draft.role != Role::Rule {
            self.error("misplaced", self.span(node), "`bindMem` has a meaning only in a rule")
                .help("remove the word");
        }
        let memory = named.unwrap_or(match draft.role {
            Role::Rule if node.is_bind_mem() => MemoryRef::Bound,
            role => role.default_memory(),
        });
        if node.is_negated() {
            let pattern = self.scoped(|this| this.pattern(None, node, memory));
            ClauseKind::NoMatch(self.out.patterns.push(pattern))
        } else {
            let pattern = self.pattern(Some(draft), node, memory);
            ClauseKind::Match(self.out.patterns.push(pattern))
        }
    }

    /// Without a draft the pattern is negated, and its bindings go nowhere.
    fn pattern(
        &mut self,
        mut draft: Option<&mut Draft>,
        node: &ast::Pattern,
        memory: MemoryRef,
    ) -> Pattern {
        let class = self.path(node.ty()).and_then(|(path, span)| self.wme_named(&path, span));
        let ty = class.map_or(Ty::Unknown, Ty::raw);
        let method =
            |this: &Self, test: &ast::FieldTest| this.property_method(class?, test.name()?.text());
        let needs_candidate = node.fields().any(|it| method(self, &it).is_some());
        let bind = self.bind(draft.as_deref_mut(), node.binding(), ty);
        let bind = bind.or_else(|| needs_candidate.then(|| self.register(self.span(node))));
        let tests = node.fields().filter_map(|test| {
            if let Some((method, candidate)) = method(self, &test).zip(bind) {
                let candidate = Expr::register(candidate, ty, self.span(&test));
                return self.computed_test(draft.as_deref_mut(), &test, &method, candidate);
            }
            let (field, ty) = self.pattern_field(class, test.name());
            let (op, span) = (test.op()?, self.span(&test));
            let action = match op {
                FieldOp::Bind => {
                    FieldAction::Bind(self.bind(draft.as_deref_mut(), test.binding(), ty)?)
                }
                _ => self.field_comparison(ty, op, test.value(), span)?,
            };
            Some(FieldTest { field: field?, action, span })
        });
        let tests = tests.collect();
        Pattern { memory, class: class.unwrap_or(Builtin::Wme.id()), bind, tests }
    }

    /// A test of what a getter works out.
    fn computed_test(
        &mut self,
        draft: Option<&mut Draft>,
        node: &ast::FieldTest,
        method: &Function,
        candidate: Expr,
    ) -> Option<FieldTest> {
        let (name, span) = (self.name(node.name())?, self.span(node));
        let value = Expr::call(method.callee, vec![candidate], method.result, span);
        let op = match node.op()? {
            FieldOp::Bind => None,
            FieldOp::Eq => Some(BinaryOp::Eq),
            FieldOp::Ne => Some(BinaryOp::Ne),
            FieldOp::Lt => Some(BinaryOp::Lt),
            FieldOp::Le => Some(BinaryOp::Le),
            FieldOp::Gt => Some(BinaryOp::Gt),
            FieldOp::Ge => Some(BinaryOp::Ge),
        };
        let body = match op {
            Some(op) => {
                let other = self.open_expr(node.value()).widen_self();
                let other = self.settle_like(other, value.ty);
                vec![Stmt::Return(Some(self.compare_contents(op, value, other, span)))]
            }
            None => {
                let target = Target::Register(self.bind(draft, node.binding(), value.ty)?);
                vec![target.set(value), Stmt::Return(Some(Expr::word(1, Ty::Boolean, span)))]
            }
        };
        let operand = Operand::Code(self.code(&body, span));
        let (relation, domain) = (Relation::Ne, Domain::Integer);
        let action = FieldAction::Compare { relation, domain, promote: None, operand };
        Some(FieldTest { field: FieldRef::Computed(self.pool.text(&name.0)), action, span })
    }

    /// As a pattern compares: strings and boxes by content.
    fn compare_contents(&mut self, op: BinaryOp, a: Expr, b: Expr, span: Span) -> Expr {
        let are_objects = !a.ty.is_primitive() && !b.ty.is_primitive() && self.overlaps(a.ty, b.ty);
        let same = |a, b| Expr::native(Native::AreEqual, vec![a, b], Ty::Boolean, span);
        match op {
            BinaryOp::Eq if are_objects => same(a, b),
            BinaryOp::Ne if are_objects => not(same(a, b)),
            _ => self.operate(op, a, b, span),
        }
    }

    /// The field or property that a pattern or effect names.
    pub(crate) fn pattern_field(
        &mut self,
        class: Option<ClassId>,
        name: Option<ast::Name>,
    ) -> (Option<FieldRef>, Ty) {
        let (Some(class), Some(name)) = (class, name) else { return (None, Ty::Unknown) };
        if let Some((field, ty)) = self.find_field(class, name.text()) {
            self.note_field(class, field, name.text(), self.span(&name));
            return (Some(field), ty);
        }
        if self.out.classes[class].kind == ClassKind::Node
            && let Some(it) =
                self.repertoire.properties.keys().find(|it| same_field(it, name.text()))
        {
            return (Some(FieldRef::Property(self.pool.text(it))), Ty::OBJECT);
        }
        self.unknown_field(class, name.text(), self.span(&name));
        (None, Ty::Unknown)
    }

    /// The name that a test or effect binds.
    pub(crate) fn bound_name(&mut self, path: Option<ast::Path>) -> Option<(String, Span)> {
        let (name, span) = self.path(path)?;
        if name.contains('.') {
            self.error("not-assignable", span, "only a plain name can be bound")
                .help("bind a name here, and assign it to the field in a mental act");
            return None;
        }
        Some((name, span))
    }

    fn bind(
        &mut self,
        draft: Option<&mut Draft>,
        path: Option<ast::Path>,
        mut ty: Ty,
    ) -> Option<Reg> {
        let (name, span) = self.bound_name(path)?;
        let mut place = None;
        if let Some(draft) = &draft {
            if let Some((home, declared)) = self.binding_target(&name, ty, span) {
                (place, ty) = (Some(home), declared);
            } else if draft.role == Role::Declaring {
                place = Some(self.add_behavior_variable(name.clone(), ty, span).home);
            }
        }
        let local = self.add_local(name, ty, span);
        local.fixed = Some(BOUND);
        let register = local.home;
        self.note_type_of(span, || self.show(ty));
        if let (Some(draft), Some(place)) = (draft, place) {
            draft.commits.retain(|&(_, it)| it != place);
            draft.commits.push((register, place));
        }
        Some(register)
    }

    /// The declared variable that a binding assigns, if there is one, and its type.
    pub(crate) fn binding_target(&mut self, name: &str, ty: Ty, span: Span) -> Option<(Place, Ty)> {
        let variable = self.stored_variable(name)?.clone();
        self.note_variable(&variable, name, span);
        self.note_usage(span, Usage::Write);
        if let Some(reason) = variable.fixed {
            self.error("not-assignable", span, format!("`{name}` cannot be bound: {reason}"))
                .help("`::` assigns; to compare with the variable, write `==`");
        } else if !self.fits_exactly(ty, variable.ty) {
            let (bound, declared) = (self.show(ty), self.show(variable.ty));
            self.error("type-mismatch", span, format!("`{name}` cannot be bound to `{bound}`"))
                .related(variable.span, format!("declared as `{declared}`"))
                .help(format!("declare it as `{bound}`, or bind a new name"));
        }
        Some((variable.home, variable.ty))
    }

    pub(crate) fn field_comparison(
        &mut self,
        field: Ty,
        op: FieldOp,
        value: Option<ast::Expr>,
        span: Span,
    ) -> Option<FieldAction> {
        let relation = match op {
            FieldOp::Bind | FieldOp::Eq => Relation::Eq,
            FieldOp::Ne => Relation::Ne,
            FieldOp::Lt => Relation::Lt,
            FieldOp::Le => Relation::Le,
            FieldOp::Gt => Relation::Gt,
            FieldOp::Ge => Relation::Ge,
        };
        let value = self.open_expr(value).widen_self();
        if field.is_unknown() {
            return None;
        }
        let value = self.settle_like(value, field);
        let (given, is_equality) =
            (value.ty.unboxed(), matches!(relation, Relation::Eq | Relation::Ne));
        let are_numbers = field.unboxed().is_numeric() && given.is_numeric();
        let (domain, promote, value) = if given.is_unknown() {
            return None;
        } else if are_numbers && field.is_primitive() {
            let common = field.promote(given);
            let domain = if common.is_real() { Domain::Real } else { Domain::Integer };
            (domain, conversions(field, common).first().copied(), to_primitive(value, common))
        } else if is_equality && field == Ty::Boolean && given == Ty::Boolean {
            (Domain::Integer, None, to_primitive(value, given))
        } else if is_equality && (are_numbers || self.overlaps(field, value.ty.boxed())) {
            (Domain::Reference, None, boxed(value))
        } else {
            self.bad_operands(op.text(), field, value.ty, span);
            return None;
        };
        Some(FieldAction::Compare { relation, domain, promote, operand: self.operand(value) })
    }

    /// The plainest operand that gives the value, since only plain ones can use an index.
    pub(crate) fn operand(&mut self, value: Expr) -> Operand {
        match &value.kind {
            ExprKind::Const(constant) => Operand::Constant(self.pool.constant(constant)),
            ExprKind::Read(Target::Register(register), _) => Operand::Register(*register),
            ExprKind::Read(Target::Place(place), _) => Operand::Place(*place),
            ExprKind::SelfCharacter => Operand::SelfCharacter,
            ExprKind::NamedCharacter(name) => Operand::NamedCharacter(self.pool.text(name)),
            _ => Operand::Code(self.code_returning(value)),
        }
    }
}

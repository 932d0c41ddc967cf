//! Loops, `switch` and labels: the statements that `break` and `continue` can leave.

use enabl_program::{Builtin, Native, Reg, Relation, Span};
use enabl_syntax::ast;

use super::{
    helpers::{element_at, over_array},
    operators::compare,
    to_primitive,
};
use crate::{
    compiler::Compiler,
    hir::{Case, Const, Expr, JumpId, Loop, Stmt, Unary},
    ty::Ty,
};

/// A statement around the current one that a jump can name.
pub(crate) struct JumpTarget {
    kind: TargetKind,
    is_broken: bool,
}

#[derive(PartialEq, Eq)]
enum TargetKind {
    Loop,
    Switch,
    Label { name: String, marks_loop: bool },
}

impl Compiler<'_> {
    fn breakable(
        &mut self,
        kind: TargetKind,
        body: impl FnOnce(&mut Self, JumpId) -> Stmt,
    ) -> Stmt {
        let id = self.scope.jump_targets.len();
        self.scope.jump_targets.push(JumpTarget { kind, is_broken: false });
        let body = body(self, id).into();
        let is_broken = self.scope.jump_targets.pop().is_some_and(|it| it.is_broken);
        Stmt::Breakable { id, body, is_broken }
    }

    pub(super) fn while_loop(
        &mut self,
        condition: Option<ast::Expr>,
        body: Option<ast::Stmt>,
        tests_first: bool,
        span: Span,
    ) -> Stmt {
        let condition = self.expr_as(condition, Ty::Boolean);
        self.breakable(TargetKind::Loop, |this, id| {
            let body = this.substatement(body);
            Stmt::Loop(Loop { id, condition, tests_first, body, update: Vec::new(), span }.into())
        })
    }

    pub(super) fn for_loop(&mut self, node: &ast::ForStmt) -> Vec<Stmt> {
        let span = self.header(node);
        let mut statements = Vec::new();
        if let Some(variables) = node.init_vars() {
            self.local_variables(&variables, &mut statements);
        }
        statements.extend(node.init_exprs().map(|it| self.expression_statement(it)));
        let condition = match node.condition() {
            Some(condition) => self.expr_as(Some(condition), Ty::Boolean),
            None => Expr::word(1, Ty::Boolean, span),
        };
        let update = node.updates().map(|it| self.expression_statement(it)).collect();
        statements.push(self.breakable(TargetKind::Loop, |this, id| {
            let body = this.substatement(node.body());
            Stmt::Loop(Loop { id, condition, tests_first: true, body, update, span }.into())
        }));
        statements
    }

    pub(super) fn for_each(&mut self, node: &ast::ForEachStmt) -> Vec<Stmt> {
        let (iterable, span) = (self.expr(node.iterable()), self.header(node));
        let (source, source_span) = (self.register(span), iterable.span);
        if let Some(element) = self.element(iterable.ty) {
            let index = self.register(span);
            let item = Expr::read(element_at(source, index, span), element, source_span);
            let repeat = self.breakable(TargetKind::Loop, |this, id| {
                over_array(id, source, index, this.for_each_body(node, item), span)
            });
            let start = Stmt::Let(index, Expr::word(0, Ty::Int, span));
            return vec![Stmt::Let(source, iterable), start, repeat];
        }
        let element = self.collection_element(&iterable);
        let iterator = Ty::of(Builtin::Iterator);
        let ask = |native, ty| {
            Expr::native(native, vec![Expr::register(source, iterator, span)], ty, source_span)
        };
        let item = match element.class().filter(|_| element != Ty::OBJECT) {
            Some(class) => ask(Native::NextInLoop, element).apply(Unary::CheckCast(class), element),
            None => ask(Native::NextInLoop, element),
        };
        let condition = ask(Native::HasNext, Ty::Boolean);
        let repeat = self.breakable(TargetKind::Loop, |this, id| {
            let body = this.for_each_body(node, item);
            Stmt::Loop(
                Loop { id, condition, tests_first: true, body, update: Vec::new(), span }.into(),
            )
        });
        let start = Expr::native(Native::Iterate, vec![iterable], iterator, source_span);
        vec![Stmt::Let(source, start), repeat]
    }

    /// The type of what a loop takes from something that is no array.
    pub(crate) fn collection_element(&mut self, iterable: &Expr) -> Ty {
        if self.is_a(iterable.ty, Builtin::Collection) {
            return self.classes.arguments(iterable.ty).first().copied().unwrap_or(Ty::OBJECT);
        }
        let is_map = self.is_a(iterable.ty, Builtin::Map);
        if let Some(error) = self.expected("an array or a collection", iterable)
            && is_map
        {
            error.help("loop over its `keySet()`, `values()` or `entrySet()`");
        }
        Ty::Unknown
    }

    /// An item as the variable of a loop takes it.
    pub(crate) fn loop_item(&mut self, item: Expr, ty: Ty) -> Expr {
        if item.ty == Ty::OBJECT && !self.is_assignable(item.ty, ty) {
            // A raw collection says nothing of its elements, so the variable's type is a cast.
            let span = item.span;
            self.cast(item, ty, span)
        } else {
            self.coerce(item, ty)
        }
    }

    fn for_each_body(&mut self, node: &ast::ForEachStmt, item: Expr) -> Stmt {
        let Some((register, ty)) = self.declare_parameter(node.param()) else {
            return Stmt::NOTHING;
        };
        let item = self.loop_item(item, ty);
        Stmt::Block(vec![Stmt::Let(register, item), self.substatement(node.body())])
    }

    pub(super) fn switch(&mut self, node: &ast::SwitchStmt) -> Vec<Stmt> {
        let value = self.expr(node.value());
        let (mut ty, span) = (value.ty.unboxed(), value.span);
        let key = if self.is_enum(ty) {
            Expr::native(Native::EnumOrdinal, vec![value], Ty::Int, span)
        } else if ty.widens_to(Ty::Int) {
            to_primitive(value, ty)
        } else if ty == Ty::STRING {
            // Throws on null, even if there is no case to compare with.
            Expr::native(Native::ToString, vec![value], ty, span)
        } else {
            self.expected("an `int`, `char`, `String` or enum", &value);
            ty = Ty::Unknown;
            value
        };
        let register = self.register(span);
        let switch = self.breakable(TargetKind::Switch, |this, _| {
            let first_local = this.scope.registers;
            let mut labels = Vec::new();
            let cases = node.cases().map(|it| this.case(&it, register, ty, &mut labels)).collect();
            let mut seen = rustc_hash::FxHashMap::default();
            for (label, span) in labels {
                if let Some(first) = seen.insert(label, span) {
                    this.duplicate("this case", span, first);
                }
            }
            Stmt::Switch { locals: first_local..this.scope.registers, cases }
        });
        vec![Stmt::Let(register, key), switch]
    }

    fn case(
        &mut self,
        node: &ast::SwitchCase,
        key: Reg,
        ty: Ty,
        labels: &mut Vec<(Option<Const>, Span)>,
    ) -> Case {
        let test = if node.is_default() {
            let span = self.span(node);
            labels.push((None, Span { end: span.start + "default".len() as u32, ..span }));
            None
        } else {
            let label = self.case_label(node.value(), ty);
            let (constant, span) = (self.require_constant(&label, "a case label"), label.span);
            let key = Expr::register(key, Ty::Int, span);
            labels.extend(constant.clone().map(|it| (Some(it), span)));
            Some(match constant {
                Some(Const::Text(_)) => {
                    Expr::native(Native::Equals, vec![key, label], Ty::Boolean, span)
                }
                Some(Const::Enum(_, ordinal)) => {
                    compare(Relation::Eq, key, Expr::word(ordinal.into(), Ty::Int, span), span)
                }
                Some(Const::Word(_)) if !ty.is_primitive() => {
                    self.error("type-mismatch", span, "`null` cannot be a case label");
                    Expr::unknown(span)
                }
                _ => compare(Relation::Eq, key, label, span),
            })
        };
        Case { test, body: self.statements(node.statements()) }
    }

    fn case_label(&mut self, node: Option<ast::Expr>, ty: Ty) -> Expr {
        if let Some(ast::Expr::Name(name)) = &node
            && let Some((name, span)) = self.name(name.name())
        {
            if ty.is_unknown() {
                return Expr::unknown(span);
            }
            if let Some(constant) = ty.class().and_then(|it| self.class_constant(it, &name, span)) {
                return constant;
            }
        }
        self.expr_as(node, ty)
    }

    pub(super) fn labeled(&mut self, node: &ast::LabeledStmt) -> Stmt {
        let name = node.label().map(|it| it.text().to_owned()).unwrap_or_default();
        let mut marked = node.body();
        while let Some(ast::Stmt::Labeled(inner)) = marked {
            marked = inner.body();
        }
        use ast::Stmt::{Do, For, ForEach, While};
        let marks_loop = matches!(marked, Some(While(_) | Do(_) | For(_) | ForEach(_)));
        self.breakable(TargetKind::Label { name, marks_loop }, |this, _| {
            this.substatement(node.body())
        })
    }

    pub(super) fn break_to(&mut self, label: Option<ast::Name>, span: Span) -> Option<Stmt> {
        let targets = &self.scope.jump_targets;
        let id = match label {
            Some(label) => Some(self.find_label(&label)?),
            None => targets.iter().rposition(|it| !matches!(it.kind, TargetKind::Label { .. })),
        };
        let Some(id) = id else {
            self.error("bad-jump", span, "this `break` is not inside a loop or a `switch`")
                .help("`return;` leaves a mental act");
            return None;
        };
        self.scope.jump_targets[id].is_broken = true;
        Some(Stmt::Break(id))
    }

    pub(super) fn continue_to(&mut self, label: Option<ast::Name>, span: Span) -> Option<Stmt> {
        let is_loop = |it: &JumpTarget| it.kind == TargetKind::Loop;
        let id = match label {
            Some(label) => {
                let at = self.find_label(&label)?;
                let inner = &self.scope.jump_targets[at..];
                let marks_loop =
                    matches!(inner[0].kind, TargetKind::Label { marks_loop: true, .. });
                inner.iter().position(is_loop).filter(|_| marks_loop).map(|it| at + it)
            }
            None => self.scope.jump_targets.iter().rposition(is_loop),
        };
        if id.is_none() {
            self.error("bad-jump", span, "this `continue` has no loop to continue");
        }
        id.map(Stmt::Continue)
    }

    fn find_label(&mut self, label: &ast::Name) -> Option<JumpId> {
        let text = label.text();
        let names = self.scope.jump_targets.iter().map(|it| match &it.kind {
            TargetKind::Label { name, .. } => name.as_str(),
            TargetKind::Loop | TargetKind::Switch => "",
        });
        let id = names.clone().rposition(|name| name == text);
        if id.is_none() {
            let near = self.closest(text, names);
            let message = format!("no statement around this one has the label `{text}`");
            self.error("unknown-label", self.span(label), message).suggest(near);
        }
        id
    }
}

//! The ways into expression checking, and the small forms.

use enabl_program::{Span, real_word};
use enabl_syntax::ast::{self, BinaryOp, LiteralValue, PostfixOp};

use super::conversions::narrows_implicitly;
use crate::{
    compiler::Compiler,
    hir::{Expr, ExprKind, Target, Unary},
    ty::Ty,
};

impl Compiler<'_> {
    /// An expression whose value is used, and whose type nothing around it decides.
    pub(crate) fn expr(&mut self, node: Option<ast::Expr>) -> Expr {
        let value = self.open_expr(node);
        self.settle(value)
    }

    /// An expression converted to a type, as by assignment.
    pub(crate) fn expr_as(&mut self, node: Option<ast::Expr>, ty: Ty) -> Expr {
        let value = match &node {
            Some(ast::Expr::ArrayInit(it)) => self.array_initialiser(it, ty),
            Some(ast::Expr::Conditional(it)) if self.is_enum(ty) => {
                let condition = self.expr_as(it.condition(), Ty::Boolean);
                let arms = [it.then_value(), it.else_value()].map(|arm| self.expr_as(arm, ty));
                conditional(condition, arms, ty, self.span(it))
            }
            _ => self.open_expr(node),
        };
        self.rank_offers(value.span, ty);
        self.coerce(value, ty)
    }

    /// An expression whose value is used. It may be a constant that several enums have.
    pub(crate) fn open_expr(&mut self, node: Option<ast::Expr>) -> Expr {
        let value = self.any_expr(node);
        self.require_value(value)
    }

    pub(super) fn require_value(&mut self, value: Expr) -> Expr {
        if value.ty != Ty::Void {
            return value;
        }
        self.error("no-value", value.span, "this gives no value")
            .help("a `void` call can only be a statement of its own");
        Expr::unknown(value.span)
    }

    /// An expression that may be `void`.
    pub(super) fn any_expr(&mut self, node: Option<ast::Expr>) -> Expr {
        let Some(node) = node else { return Expr::unknown(Span::default()) };
        let span = self.span(&node);
        let value = match &node {
            ast::Expr::Literal(it) => it.value().ok().map(|it| literal(it, span)),
            ast::Expr::Line(it) => self.line(it, span),
            ast::Expr::Name(_) | ast::Expr::Field(_) => self.named_value(&node),
            ast::Expr::This(it) if it.is_super() => self.this_as_parent(span),
            ast::Expr::This(_) => self.variable("this", span),
            ast::Expr::Paren(it) => Some(self.open_expr(it.expr())),
            ast::Expr::Call(it) => self.call(it, span),
            ast::Expr::Index(it) => self.index(it, span),
            ast::Expr::New(it) => self.new_object(it, span),
            ast::Expr::NewArray(it) => self.new_array(it, span),
            ast::Expr::ArrayInit(_) => {
                self.error("type-mismatch", span, "nothing says which type this array has")
                    .help("write its type before it, as in `new int[] {1, 2}`");
                None
            }
            ast::Expr::Prefix(it) => self.prefix(it, span),
            ast::Expr::Postfix(it) => {
                let adds = it.op() == Some(PostfixOp::Increment);
                let op = if adds { BinaryOp::Add } else { BinaryOp::Sub };
                self.step_by_one(it.operand(), op, true, span)
            }
            ast::Expr::Binary(it) => self.binary(it, span),
            ast::Expr::Assign(it) => self.assign(it, span),
            ast::Expr::Conditional(it) => Some(self.conditional(it, span)),
            ast::Expr::Cast(it) => {
                let (ty, operand) = (self.ty(it.ty()), self.expr(it.operand()));
                Some(self.cast(operand.widen_self(), ty, span))
            }
            ast::Expr::InstanceOf(it) => Some(self.instance_of(it, span)),
            ast::Expr::Class(_) => {
                if !self.assume("Class", span) {
                    self.error("class-literal", span, "classes are not values here")
                        .help("name a WME type with a string, as in `lookupWME(\"Seat\")`");
                }
                None
            }
        };
        value.map_or_else(|| Expr::unknown(span), |value| value.at(span))
    }

    fn index(&mut self, node: &ast::IndexExpr, span: Span) -> Option<Expr> {
        let (array, index) = (self.expr(node.array()), self.expr_as(node.index(), Ty::Int));
        let Some(element) = self.element(array.ty) else {
            self.expected("an array", &array)?
                .help("lists and maps have `get`, and strings have `charAt`");
            return None;
        };
        Some(Expr::read(Target::Element([array, index].into()), element, span))
    }

    fn instance_of(&mut self, node: &ast::InstanceOfExpr, span: Span) -> Expr {
        let (operand, ty) = (self.expr(node.operand()).widen_self(), self.ty(node.ty()));
        match ty {
            _ if ty.is_unknown() || operand.ty.is_unknown() => {}
            Ty::Class(class, _) if self.overlaps(operand.ty, ty) => {
                return operand.apply(Unary::InstanceOf(class), Ty::Boolean);
            }
            _ => {
                let (from, to) = (self.show(operand.ty), self.show(ty));
                self.error("bad-cast", span, format!("`{from}` is never an instance of `{to}`"));
            }
        }
        Expr::hole(Ty::Boolean, span)
    }

    fn conditional(&mut self, node: &ast::ConditionalExpr, span: Span) -> Expr {
        let condition = self.expr_as(node.condition(), Ty::Boolean);
        let [a, b] = [node.then_value(), node.else_value()].map(|arm| self.open_expr(arm));
        let (a_ty, b_ty) = (a.ty, b.ty);
        let (a, b) = (self.settle_like(a, b_ty), self.settle_like(b, a_ty));
        let ty = match (a.ty.unboxed(), b.ty.unboxed()) {
            _ if a.ty == b.ty => a.ty,
            (left, right) if left == right => left,
            (Ty::Byte, Ty::Short) | (Ty::Short, Ty::Byte) => Ty::Short,
            (small, Ty::Int) if narrows_implicitly(&b, small) => small,
            (Ty::Int, small) if narrows_implicitly(&a, small) => small,
            (left, right) if left.is_numeric() && right.is_numeric() => left.promote(right),
            _ => self.common_type(a.ty.boxed(), b.ty.boxed()),
        };
        conditional(condition, [a, b].map(|arm| self.convert(arm, ty)), ty, span)
    }
}

fn conditional(condition: Expr, [a, b]: [Expr; 2], ty: Ty, span: Span) -> Expr {
    match condition.as_word() {
        Some(word) if a.as_constant().is_some() && b.as_constant().is_some() => {
            if word != 0 {
                a
            } else {
                b
            }
        }
        _ => Expr::new(ExprKind::Conditional([condition, a, b].into()), ty, span),
    }
}

fn literal(value: LiteralValue, span: Span) -> Expr {
    let (word, ty) = match value {
        LiteralValue::Null => (0, Ty::Null),
        LiteralValue::Bool(it) => (it.into(), Ty::Boolean),
        LiteralValue::Int(it) => (it as u64, Ty::Int),
        LiteralValue::Long(it) => (it as u64, Ty::Long),
        LiteralValue::Float(it) => (real_word(it.into()), Ty::Float),
        LiteralValue::Double { value, .. } => (real_word(value), Ty::Double),
        LiteralValue::Char(it) => (it.into(), Ty::Char),
        LiteralValue::String(text) => return Expr::text(&text, span),
    };
    Expr::word(word, ty, span)
}

//! Small functions that the compiler writes itself, for library calls that depend on a type.

use enabl_program::{Builtin, ClassId, Native, Reg, Relation, Span};
use enabl_syntax::ast::BinaryOp;

use super::{
    Call, Signature,
    operators::{arithmetic, compare},
};
use crate::{
    compiler::Compiler,
    hir::{Callee, Expr, ExprKind, JumpId, Loop, Stmt, Target, Unary},
    scope::Runner,
    ty::Ty,
};

/// Names a generated function, so that each is made once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Helper {
    ValueOf(ClassId),
    ToArray(ClassId),
    NestedArray(ClassId, usize),
}

impl Compiler<'_> {
    /// `values()` or `valueOf(name)`.
    pub(super) fn call_enum_static(&mut self, class: ClassId, call: Call) -> Option<Expr> {
        let (ty, span) = (Ty::raw(class), call.span);
        let constants = self.classes.info[class].constants.clone();
        let constants = (constants.into_iter())
            .map(move |(name, (value, _))| (name, Expr::constant(value, ty, span)));
        if call.name == "values" {
            self.resolve(call, &[Signature::new(Vec::new())])?;
            let array = self.array_of(ty, 1, span);
            let elements = constants.map(|(_, value)| value).collect();
            return Some(Expr::new(ExprKind::Array(array.class()?, elements), array, span));
        }
        let (_, arguments) = self.resolve(call, &[Signature::new(vec![Ty::STRING])])?;
        Some(self.call_helper(Helper::ValueOf(class), arguments, ty, span, |this| {
            let given = || Expr::register(0, Ty::STRING, span);
            let mut body = Vec::from_iter(constants.map(|(name, value)| {
                let pair = vec![given(), Expr::text(&name, span)];
                let matches = Expr::native(Native::Equals, pair, Ty::Boolean, span);
                Stmt::If(matches, Stmt::Return(Some(value)).into(), None)
            }));
            let start = Expr::text(&format!("No enum constant {}.", this.show(ty)), span);
            let message = this.operate(BinaryOp::Add, start, given(), span);
            let exception = this.record(Builtin::IllegalArgument.id(), vec![(0, message)], span);
            body.push(Stmt::Throw(exception));
            body
        }))
    }

    /// `collection.toArray(array)`, which fills the array, or a new one if it is too short.
    pub(super) fn collection_to_array(&mut self, collection: Expr, call: Call) -> Option<Expr> {
        let (ty, span) = (call.arguments[0].ty, call.span);
        let any_array = Ty::of(Builtin::ObjectArray);
        let array = self.resolve(call, &[Signature::new(vec![any_array])])?.1.pop()?;
        let class = if ty == Ty::Null { Builtin::ObjectArray.id() } else { ty.class()? };
        let items = Expr::native(Native::ToArray, vec![collection], any_array, span);
        Some(self.call_helper(Helper::ToArray(class), vec![items, array], ty, span, |_| {
            let (items, array) = (|| Expr::register(0, ty, span), || Expr::register(1, ty, span));
            let zero = || Expr::word(0, Ty::Int, span);
            let is_short = compare(Relation::Lt, length(array()), length(items()), span);
            let grow = Target::Register(1).set(length(items()).apply(Unary::NewArray(class), ty));
            let copy = vec![items(), zero(), array(), zero(), length(items())];
            let has_room = compare(Relation::Lt, length(items()), length(array()), span);
            let end = Target::Element([array(), length(items())].into());
            vec![
                Stmt::If(has_room, end.set(Expr::word(0, Ty::Null, span)).into(), None),
                Stmt::If(is_short, grow.into(), None),
                Stmt::Expr(Expr::native(Native::CopyArray, copy, Ty::Void, span)),
                Stmt::Return(Some(array())),
            ]
        }))
    }

    /// An array with the given lengths for its outer dimensions.
    pub(super) fn empty_array(
        &mut self,
        ty: Ty,
        mut lengths: Vec<Expr>,
        span: Span,
    ) -> Option<Expr> {
        let (class, element, count) = (ty.class()?, self.element(ty)?, lengths.len());
        if count <= 1 {
            return Some(lengths.pop()?.apply(Unary::NewArray(class), ty));
        }
        let given = |at: usize| Expr::register(at as Reg, Ty::Int, span);
        let row = self.empty_array(element, (1..count).map(given).collect(), span)?;
        Some(self.call_helper(Helper::NestedArray(class, count), lengths, ty, span, |_| {
            let (array, index) = (count as Reg, count as Reg + 1);
            vec![
                Stmt::Let(array, given(0).apply(Unary::NewArray(class), ty)),
                Stmt::Let(index, Expr::word(0, Ty::Int, span)),
                over_array(0, array, index, element_at(array, index, span).set(row), span),
                Stmt::Return(Some(Expr::register(array, ty, span))),
            ]
        }))
    }

    fn call_helper(
        &mut self,
        helper: Helper,
        arguments: Vec<Expr>,
        result: Ty,
        span: Span,
        body: impl FnOnce(&mut Self) -> Vec<Stmt>,
    ) -> Expr {
        let code = self.helpers.get(&helper).copied().unwrap_or_else(|| {
            self.enter(span.file, Runner::World, |this| {
                this.scope.registers = arguments.len();
                let body = body(this);
                this.code(&body, span)
            })
        });
        self.helpers.insert(helper, code);
        Expr::call(Callee::Code(code), arguments, result, span)
    }
}

pub(crate) fn length(array: Expr) -> Expr {
    array.apply(Unary::ArrayLength, Ty::Int)
}

pub(super) fn element_at(array: Reg, index: Reg, span: Span) -> Target {
    let operands = [Expr::register(array, Ty::OBJECT, span), Expr::register(index, Ty::Int, span)];
    Target::Element(operands.into())
}

/// A loop that counts `index` up to the length of `array`.
pub(super) fn over_array(id: JumpId, array: Reg, index: Reg, body: Stmt, span: Span) -> Stmt {
    let count = || Expr::register(index, Ty::Int, span);
    let condition =
        compare(Relation::Lt, count(), length(Expr::register(array, Ty::OBJECT, span)), span);
    let next = arithmetic(BinaryOp::Add, Ty::Int, count(), Expr::word(1, Ty::Int, span), span);
    let update = vec![Target::Register(index).set(next)];
    Stmt::Loop(Loop { id, condition, tests_first: true, body, update, span }.into())
}

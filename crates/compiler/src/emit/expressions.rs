//! Bytecode for expressions.

use enabl_program::{ClassId, CodeId, Constant, Conversion, Op, Place, Reg, Relation};
use enabl_syntax::ast::BinaryOp;

use super::{Emitter, Label, fused::Fused};
use crate::{
    hir::{Callee, Expr, ExprKind, Target, Unary},
    ty::Ty,
};

/// A [`Target`] whose operands are in registers.
#[derive(Clone, Copy)]
enum Slot {
    Register(Reg),
    Place(Place),
    Member(Reg, u16),
    Field(Reg, u16),
    Element(Reg, Reg),
}

impl Emitter<'_> {
    /// Evaluates into `dst`, which is written only after all else has been read. So `dst` may be
    /// a variable that the expression uses, or the first free register.
    pub(super) fn evaluate(&mut self, expr: &Expr, dst: Reg) {
        let (top, span) = (self.top, expr.span);
        self.span = span;
        match &expr.kind {
            ExprKind::Hole => self.out.has_holes = true,
            ExprKind::Const(value) => {
                let value = self.pool.constant(value);
                self.constant(value, dst);
            }
            ExprKind::Read(target, _) => {
                let slot = self.locate(target, false);
                self.span = span;
                self.load(slot, dst);
            }
            ExprKind::Assign(..) | ExprKind::Update { .. } => self.assignment(expr, Some(dst)),
            ExprKind::Old => self.copy(dst, self.old),
            ExprKind::Unary(operation, operand) => {
                let src = self.value(operand);
                self.span = span;
                self.unary(*operation, dst, src);
            }
            _ if let Some(fused) = Fused::of(expr) => {
                let a = self.value(fused.left);
                self.put_at(span, (fused.op)(dst, a, fused.right));
            }
            ExprKind::Arithmetic(op, ty, operands) => {
                let [a, b] = self.pair(operands, false);
                self.put_at(span, arithmetic(*op, *ty, dst, a, b));
                if *ty == Ty::Float {
                    self.put(Op::Convert { dst, src: dst, conversion: Conversion::DoubleToFloat });
                }
            }
            ExprKind::Compare { relation, is_real, rising, operands } => {
                let sides = self.pair(operands, false);
                self.span = span;
                if let Some(rising) = *rising {
                    let [rising, level] =
                        [sides[rising], sides[1 - rising]].map(|it| self.as_double(it, *is_real));
                    self.put(Op::WakeWhen { rising, level });
                }
                self.put(comparison(*relation, *is_real, dst, sides));
            }
            ExprKind::Logical { decisive, operands } => {
                let [first, second] = &**operands;
                let value = i32::from(*decisive);
                self.choose(first, !decisive, second, dst, |it| it.put(Op::Int { dst, value }));
            }
            ExprKind::Conditional(operands) => {
                let [condition, then, otherwise] = &**operands;
                self.choose(condition, true, then, dst, |it| it.evaluate(otherwise, dst));
            }
            ExprKind::Sequence(operands) => {
                self.effect(&operands[0]);
                self.evaluate(&operands[1], dst);
            }
            ExprKind::Call(callee, arguments) => {
                let base = self.arguments(*callee, arguments);
                self.span = span;
                self.call(*callee, base, arguments.len(), dst);
            }
            ExprKind::New { class, init, fields } => self.new_object(*class, *init, fields, dst),
            ExprKind::Array(class, elements) => self.array(*class, elements, dst),
            ExprKind::SelfCharacter => self.put(Op::SelfCharacter { dst }),
            ExprKind::NamedCharacter(name) => {
                let name = self.pool.text(name);
                self.put(Op::NamedCharacter { dst, name });
            }
            ExprKind::Now { for_deadline: true } => self.put(Op::NowForDeadline { dst }),
            ExprKind::Now { for_deadline: false } => self.put(Op::Now { dst }),
        }
        self.top = top;
    }

    /// Evaluates and drops the value.
    pub(super) fn effect(&mut self, expr: &Expr) {
        self.scoped(|this| match &expr.kind {
            ExprKind::Assign(..) | ExprKind::Update { .. } => this.assignment(expr, None),
            ExprKind::Unary(Unary::CheckCast(_), operand) => this.effect(operand),
            ExprKind::Const(_) | ExprKind::SelfCharacter => {}
            _ => drop(this.value(expr)),
        });
    }

    /// A register that holds the value: a variable's own, or else a newly taken one.
    pub(super) fn value(&mut self, expr: &Expr) -> Reg {
        match &expr.kind {
            ExprKind::Read(Target::Register(register), _) => *register,
            ExprKind::Old => self.old,
            ExprKind::Unary(Unary::CheckCast(class), operand) => {
                let src = self.value(operand);
                self.put_at(expr.span, Op::CheckCast { src, class: *class });
                src
            }
            _ => self.push(expr),
        }
    }

    /// Jumps if the condition has the given value.
    pub(super) fn branch(&mut self, condition: &Expr, when: bool, label: Label) {
        match &condition.kind {
            ExprKind::Const(_) if condition.as_word() == Some(when.into()) => self.jump(label),
            ExprKind::Const(_) => {}
            ExprKind::Unary(Unary::Not, operand) => self.branch(operand, !when, label),
            ExprKind::Logical { decisive, operands } => {
                let after = self.label();
                self.branch(&operands[0], *decisive, if *decisive == when { label } else { after });
                self.branch(&operands[1], when, label);
                self.place(after);
            }
            _ => self.scoped(|this| {
                let register = this.value(condition);
                this.jump_when(register, when, label);
            }),
        }
    }

    fn push(&mut self, expr: &Expr) -> Reg {
        self.span = expr.span;
        let dst = self.scratch();
        self.evaluate(expr, dst);
        self.top += 1;
        dst
    }

    /// Like `value`, but safe from assignments that come before the value is used.
    fn operand(&mut self, expr: &Expr, later_assigns: bool) -> Reg {
        if later_assigns { self.push(expr) } else { self.value(expr) }
    }

    fn pair(&mut self, [a, b]: &[Expr; 2], later_assigns: bool) -> [Reg; 2] {
        [self.operand(a, b.assigns || later_assigns), self.operand(b, later_assigns)]
    }

    fn choose(
        &mut self,
        condition: &Expr,
        when: bool,
        value: &Expr,
        dst: Reg,
        otherwise: impl FnOnce(&mut Self),
    ) {
        let (other, end) = (self.label(), self.label());
        self.branch(condition, !when, other);
        self.evaluate(value, dst);
        self.jump(end);
        self.place(other);
        otherwise(self);
        self.place(end);
    }

    fn as_double(&mut self, src: Reg, is_real: bool) -> Reg {
        if is_real {
            return src;
        }
        let dst = self.take();
        self.put(Op::Convert { dst, src, conversion: Conversion::IntegerToDouble });
        dst
    }

    fn constant(&mut self, value: Constant, dst: Reg) {
        let op = match value {
            Constant::Word(word) => match i32::try_from(word as i64) {
                Ok(value) => Op::Int { dst, value },
                Err(_) => Op::Number { dst, number: self.pool.number(word) },
            },
            Constant::Text(text) => Op::Text { dst, text },
            Constant::Enum(class, ordinal) => Op::Enum { dst, class, ordinal },
        };
        self.put(op);
    }

    fn unary(&mut self, operation: Unary, dst: Reg, src: Reg) {
        let op = match operation {
            Unary::Not => Op::Not { dst, src },
            Unary::NegateReal => Op::NegDouble { dst, src },
            Unary::Convert(conversion) => Op::Convert { dst, src, conversion },
            Unary::Box(ty) => Op::Box { dst, src, ty },
            Unary::Unbox(ty) => Op::Unbox { dst, src, ty },
            Unary::InstanceOf(class) => Op::InstanceOf { dst, src, class },
            Unary::NewArray(class) => Op::NewArray { dst, length: src, class },
            Unary::ArrayLength => Op::ArrayLength { dst, array: src },
            Unary::NodeField(field) => Op::GetNodeField { dst, node: src, field },
            Unary::CheckCast(class) => {
                self.put(Op::CheckCast { src, class });
                return self.copy(dst, src);
            }
        };
        self.put(op);
    }

    fn locate(&mut self, target: &Target, later_assigns: bool) -> Slot {
        match target {
            Target::Register(register) => Slot::Register(*register),
            Target::Place(place) => Slot::Place(*place),
            Target::Member(it, index) => Slot::Member(self.operand(it, later_assigns), *index),
            Target::Field(it, field) => Slot::Field(self.operand(it, later_assigns), *field),
            Target::Element(operands) => {
                let [array, index] = self.pair(operands, later_assigns);
                Slot::Element(array, index)
            }
        }
    }

    fn load(&mut self, slot: Slot, dst: Reg) {
        let op = match slot {
            Slot::Register(src) => return self.copy(dst, src),
            Slot::Place(Place::Local(index)) => Op::LoadLocal { dst, index },
            Slot::Place(Place::Variable(index)) => Op::LoadVariable { dst, index },
            Slot::Place(Place::Global(index)) => Op::LoadGlobal { dst, index },
            Slot::Member(character, index) => Op::LoadMember { dst, character, index },
            Slot::Field(object, field) => Op::GetField { dst, object, field },
            Slot::Element(array, index) => Op::GetElement { dst, array, index },
        };
        self.put(op);
    }

    fn store(&mut self, slot: Slot, src: Reg) {
        let op = match slot {
            Slot::Register(dst) => return self.copy(dst, src),
            Slot::Place(Place::Local(index)) => Op::StoreLocal { src, index },
            Slot::Place(Place::Variable(index)) => Op::StoreVariable { src, index },
            Slot::Place(Place::Global(index)) => Op::StoreGlobal { src, index },
            Slot::Member(character, index) => Op::StoreMember { src, character, index },
            Slot::Field(object, field) => Op::SetField { src, object, field },
            Slot::Element(array, index) => Op::SetElement { src, array, index },
        };
        self.put(op);
    }

    fn assignment(&mut self, expr: &Expr, dst: Option<Reg>) {
        let (ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. }) = &expr.kind
        else {
            return;
        };
        let slot = self.locate(target, value.assigns);
        let (outer_old, mut result) = (self.old, None);
        if let ExprKind::Update { yields_old, .. } = expr.kind {
            let keeps_old = yields_old && dst.is_some();
            self.old = match slot {
                Slot::Register(register) if !keeps_old && !value.assigns => register,
                _ => self.take(),
            };
            self.span = expr.span;
            self.load(slot, self.old);
            result = keeps_old.then_some(self.old);
        }
        let new = match slot {
            Slot::Register(register) => {
                self.evaluate(value, register);
                register
            }
            _ => self.value(value),
        };
        self.span = expr.span;
        self.store(slot, new);
        self.old = outer_old;
        if let Some(dst) = dst {
            self.copy(dst, result.unwrap_or(new));
        }
    }

    /// Lays the arguments side by side, and returns where they start.
    fn arguments(&mut self, callee: Callee, arguments: &[Expr]) -> Reg {
        // The library leaves its arguments alone, so a single one can stay where it is.
        if let (Callee::Native(_), [only]) = (callee, arguments) {
            return self.value(only);
        }
        let base = self.scratch();
        for argument in arguments {
            self.push(argument);
        }
        base
    }

    fn call(&mut self, callee: Callee, base: Reg, count: usize, dst: Reg) {
        let op = match callee {
            Callee::Native(native) => return self.put(Op::Native { dst, base, native }),
            Callee::Concat => return self.put(Op::Concat { dst, base, count: count as u8 }),
            Callee::Code(code) => Op::Call { code, base },
            Callee::Host(function) => Op::Host { function, base },
        };
        self.put(op);
        self.copy(dst, base);
    }

    fn new_object(
        &mut self,
        class: ClassId,
        init: Option<CodeId>,
        fields: &[(u16, Expr)],
        dst: Reg,
    ) {
        let (object, span) = (self.take(), self.span);
        self.put(Op::New { dst: object, class });
        if let Some(code) = init {
            // As in Java, arguments are evaluated before the initial values that they replace.
            let assigns = fields.iter().any(|(_, value)| value.assigns);
            let values: Vec<_> = fields.iter().map(|(_, it)| self.operand(it, assigns)).collect();
            let base = self.scratch();
            self.copy(base, object);
            self.put_at(span, Op::Call { code, base });
            for (&(field, _), src) in fields.iter().zip(values) {
                self.put(Op::SetField { src, object, field });
            }
        } else {
            for &(field, ref value) in fields {
                self.scoped(|this| {
                    let src = this.value(value);
                    this.put(Op::SetField { src, object, field });
                });
            }
        }
        self.copy(dst, object);
    }

    fn array(&mut self, class: ClassId, elements: &[Expr], dst: Reg) {
        let array = self.take();
        self.put(Op::Int { dst: array, value: elements.len() as i32 });
        self.put(Op::NewArray { dst: array, length: array, class });
        for (value, element) in (0..).zip(elements) {
            self.scoped(|this| {
                let (src, index) = (this.value(element), this.take());
                this.put(Op::Int { dst: index, value });
                this.put(Op::SetElement { src, array, index });
            });
        }
        self.copy(dst, array);
    }
}

fn arithmetic(op: BinaryOp, ty: Ty, dst: Reg, a: Reg, b: Reg) -> Op {
    match (op, ty) {
        (BinaryOp::BitAnd, _) => Op::And { dst, a, b },
        (BinaryOp::BitOr, _) => Op::Or { dst, a, b },
        (BinaryOp::BitXor, _) => Op::Xor { dst, a, b },
        (BinaryOp::Add, Ty::Int) => Op::AddInt { dst, a, b },
        (BinaryOp::Add, Ty::Long) => Op::AddLong { dst, a, b },
        (BinaryOp::Add, _) => Op::AddDouble { dst, a, b },
        (BinaryOp::Sub, Ty::Int) => Op::SubInt { dst, a, b },
        (BinaryOp::Sub, Ty::Long) => Op::SubLong { dst, a, b },
        (BinaryOp::Sub, _) => Op::SubDouble { dst, a, b },
        (BinaryOp::Mul, Ty::Int) => Op::MulInt { dst, a, b },
        (BinaryOp::Mul, Ty::Long) => Op::MulLong { dst, a, b },
        (BinaryOp::Mul, _) => Op::MulDouble { dst, a, b },
        (BinaryOp::Div, Ty::Int) => Op::DivInt { dst, a, b },
        (BinaryOp::Div, Ty::Long) => Op::DivLong { dst, a, b },
        (BinaryOp::Div, _) => Op::DivDouble { dst, a, b },
        (BinaryOp::Rem, Ty::Int) => Op::RemInt { dst, a, b },
        (BinaryOp::Rem, Ty::Long) => Op::RemLong { dst, a, b },
        (BinaryOp::Rem, _) => Op::RemDouble { dst, a, b },
        (BinaryOp::Shl, Ty::Int) => Op::ShlInt { dst, a, b },
        (BinaryOp::Shl, _) => Op::ShlLong { dst, a, b },
        (BinaryOp::Shr, Ty::Int) => Op::ShrInt { dst, a, b },
        (BinaryOp::Shr, _) => Op::ShrLong { dst, a, b },
        (BinaryOp::Ushr, Ty::Int) => Op::UshrInt { dst, a, b },
        (BinaryOp::Ushr, _) => Op::UshrLong { dst, a, b },
        _ => unreachable!("`{}` is not arithmetic", op.text()),
    }
}

fn comparison(relation: Relation, is_real: bool, dst: Reg, [a, b]: [Reg; 2]) -> Op {
    match (relation, is_real) {
        (Relation::Gt, _) => comparison(Relation::Lt, is_real, dst, [b, a]),
        (Relation::Ge, _) => comparison(Relation::Le, is_real, dst, [b, a]),
        (Relation::Eq, false) => Op::Eq { dst, a, b },
        (Relation::Ne, false) => Op::Ne { dst, a, b },
        (Relation::Lt, false) => Op::Lt { dst, a, b },
        (Relation::Le, false) => Op::Le { dst, a, b },
        (Relation::Eq, true) => Op::EqDouble { dst, a, b },
        (Relation::Ne, true) => Op::NeDouble { dst, a, b },
        (Relation::Lt, true) => Op::LtDouble { dst, a, b },
        (Relation::Le, true) => Op::LeDouble { dst, a, b },
    }
}

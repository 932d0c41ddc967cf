//! Runs the code of a check on terms instead of values, down each of its branches.

use enabl_program::{CodeId, Constant, FieldRef, Native, Op, Operands, Reg};

use super::{
    Atom, EQUAL, GREATER, LESS, Outcomes, Value,
    reader::{MOST_ATOMS, MOST_CASES, Meaning, Reader, compare, known},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Value(Value),
    /// Whether the atom holds.
    Truth(Atom),
}

/// One way through the code.
#[derive(Clone)]
struct Path {
    next: usize,
    registers: Vec<Option<Content>>,
    assumed: Vec<Atom>,
}

impl Path {
    fn content(&self, register: Reg) -> Option<Content> {
        *self.registers.get(usize::from(register))?
    }

    fn value(&self, register: Reg) -> Option<Value> {
        match self.content(register)? {
            Content::Value(value) => Some(value),
            Content::Truth(_) => None,
        }
    }

    fn set(&mut self, register: Reg, content: Content) {
        let register = usize::from(register);
        self.registers.resize(self.registers.len().max(register + 1), None);
        self.registers[register] = Some(content);
    }

    /// Goes on as if a register had this truth value, and says whether it can.
    fn assume(&mut self, register: Reg, is_true: bool) -> Option<bool> {
        let atom = match self.content(register)? {
            Content::Value(Value::Known(it)) => return Some((it != 0) == is_true),
            Content::Value(Value::Term(term)) => Atom::truth(term),
            Content::Truth(atom) => atom,
        };
        self.assumed.push(if is_true { atom } else { atom.negated() });
        self.set(register, Content::Value(Value::Known(is_true.into())));
        Some(true)
    }
}

impl Reader<'_> {
    fn start(&self) -> Path {
        let registers = self.registers.iter().map(|it| it.map(Content::Value)).collect();
        Path { next: 0, registers, assumed: Vec::new() }
    }

    /// The cases in which a test is true.
    pub(super) fn cases_of(&mut self, code: CodeId) -> Vec<Vec<Atom>> {
        let (mut cases, mut pending) = (Vec::new(), vec![self.start()]);
        let mut paths_left = MOST_ATOMS;
        while let Some(mut path) = pending.pop() {
            match self.run(code, &mut path, &mut pending).and_then(|it| path.assume(it, true)) {
                Some(false) => {}
                Some(true) => cases.push(path.assumed),
                None => {
                    path.assumed.push(Atom::truth(self.result_of(code)));
                    cases.push(path.assumed);
                }
            }
            paths_left -= 1;
            if cases.len() > MOST_CASES || paths_left == 0 {
                return vec![vec![Atom::truth(self.result_of(code))]];
            }
        }
        cases
    }

    pub(super) fn value_of(&mut self, code: CodeId) -> Value {
        let mut path = self.start();
        let value = self.run(code, &mut path, &mut Vec::new()).and_then(|it| path.value(it));
        value
            .filter(|_| path.assumed.is_empty())
            .unwrap_or_else(|| Value::Term(self.result_of(code)))
    }

    /// Follows a path to the register that it returns, or to something that is not understood.
    fn run(&mut self, code: CodeId, path: &mut Path, others: &mut Vec<Path>) -> Option<Reg> {
        while path.assumed.len() <= MOST_ATOMS {
            let op = *self.program.code[code].ops.get(path.next)?;
            path.next += 1;
            match op {
                Op::Return { src } => return Some(src),
                Op::Jump { target } => path.next = target as usize,
                Op::JumpIf { condition, target } | Op::JumpUnless { condition, target } => {
                    let jumps_if = matches!(op, Op::JumpIf { .. });
                    let mut jumping = Path { next: target as usize, ..path.clone() };
                    let can_jump = jumping.assume(condition, jumps_if)?;
                    if !path.assume(condition, !jumps_if)? {
                        *path = jumping;
                    } else if can_jump {
                        others.push(jumping);
                    }
                }
                Op::CheckCast { .. } | Op::WakeWhen { .. } if self.follows_computations => {}
                _ => {
                    let (register, content) = self.evaluate(op, path)?;
                    path.set(register, content);
                }
            }
        }
        None
    }

    fn evaluate(&mut self, op: Op, path: &Path) -> Option<(Reg, Content)> {
        let test = |dst, a, outcomes: Outcomes, b: Option<Value>, is_real| {
            Some((dst, Content::Truth(compare(path.value(a)?, outcomes, b?, is_real)?)))
        };
        let constant = |it: i32| Some(Value::Known(it.into()));
        let (dst, value) = match op {
            Op::Move { dst, src } => return Some((dst, path.content(src)?)),
            Op::Not { dst, src } => match path.content(src)? {
                Content::Truth(atom) => return Some((dst, Content::Truth(atom.negated()))),
                Content::Value(Value::Known(it)) => (dst, Value::Known((it == 0).into())),
                Content::Value(_) => return test(dst, src, EQUAL, constant(0), false),
            },
            Op::Eq { dst, a, b } => return test(dst, a, EQUAL, path.value(b), false),
            Op::Ne { dst, a, b } => return test(dst, a, LESS | GREATER, path.value(b), false),
            Op::Lt { dst, a, b } => return test(dst, a, LESS, path.value(b), false),
            Op::Le { dst, a, b } => return test(dst, a, LESS | EQUAL, path.value(b), false),
            Op::EqDouble { dst, a, b } => return test(dst, a, EQUAL, path.value(b), true),
            Op::NeDouble { dst, a, b } => return test(dst, a, LESS | GREATER, path.value(b), true),
            Op::LtDouble { dst, a, b } => return test(dst, a, LESS, path.value(b), true),
            Op::LeDouble { dst, a, b } => return test(dst, a, LESS | EQUAL, path.value(b), true),
            Op::EqConstant { dst, a, b } => return test(dst, a, EQUAL, constant(b), false),
            Op::NeConstant { dst, a, b } => {
                return test(dst, a, LESS | GREATER, constant(b), false);
            }
            Op::LtConstant { dst, a, b } => return test(dst, a, LESS, constant(b), false),
            Op::GtConstant { dst, a, b } => return test(dst, a, GREATER, constant(b), false),

            Op::Int { dst, value } => (dst, constant(value)?),
            Op::Number { dst, number } => {
                (dst, known(Constant::Word(self.program.numbers[number])))
            }
            Op::Text { dst, text } => (dst, known(Constant::Text(text))),
            Op::Enum { dst, class, ordinal } => (dst, known(Constant::Enum(class, ordinal))),
            Op::LoadVariable { dst, index } => (dst, self.value(Meaning::Variable(index))),
            Op::LoadGlobal { dst, index } => (dst, self.value(Meaning::Global(index))),
            Op::SelfCharacter { dst } => (dst, self.value(Meaning::SelfCharacter)),
            Op::NamedCharacter { dst, name } => (dst, self.value(Meaning::Named(name))),
            Op::GetField { dst, object, field } => {
                (dst, self.value(Meaning::Field(path.value(object)?, FieldRef::Stored(field))))
            }
            Op::Convert { dst, src, conversion } => {
                (dst, self.value(Meaning::Converted(path.value(src)?, conversion as u8)))
            }
            _ if self.follows_computations => return self.compute(op, path),
            _ => return None,
        };
        Some((dst, Content::Value(value)))
    }

    /// In pure code, an instruction gives the same for the same inputs, unless it makes an object.
    fn compute(&mut self, op: Op, path: &Path) -> Option<(Reg, Content)> {
        let Operands { output, inputs, immediate } = Operands::of(self.program, op);
        let output = output.filter(|_| !matches!(op, Op::New { .. } | Op::NewArray { .. }))?;
        let inputs: Vec<_> = inputs.into_iter().map(|it| path.content(it)).collect();
        if let Op::Native { native: Native::Equals | Native::AreEqual, .. } = op
            && let [Some(Content::Value(a)), Some(Content::Value(b))] = inputs[..]
            && let (Value::Known(constant), other) | (other, Value::Known(constant)) = (a, b)
        {
            let is_text = constant > 0;
            let other = match other {
                Value::Term(_) if is_text => self.value(Meaning::Spelling(other)),
                _ => other,
            };
            return Some((
                output,
                Content::Truth(compare(other, EQUAL, Value::Known(constant), false)?),
            ));
        }
        let meaning = Meaning::Computed(std::mem::discriminant(&op), immediate, inputs);
        Some((output, Content::Value(self.value(meaning))))
    }
}

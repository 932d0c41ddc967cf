//! What an instruction or a pattern takes its values from.

use crate::{
    CodeId, Definitions, FieldAction, MemoryRef, Native, Op, Operand, Pattern, REGISTERS, Reg,
};

/// The registers of an instruction.
#[derive(Debug)]
pub struct Operands {
    /// The one that it writes.
    pub output: Option<Reg>,
    /// Those that it reads. For a call, these may go beyond its arguments.
    pub inputs: Vec<Reg>,
    /// What else tells it from others of its kind, if it computes from its inputs.
    pub immediate: i64,
}

impl Operands {
    /// Those of one instruction.
    pub fn of(program: &Definitions, op: Op) -> Self {
        let mut operands = Self::without_call_inputs(program, op);
        if let Op::Call { code, base } = op {
            operands.inputs = window(base, most_parameters(program, code));
        }
        operands
    }

    #[rustfmt::skip]
    fn without_call_inputs(program: &Definitions, op: Op) -> Self {
        use Op::*;
        let (output, inputs, immediate) = match op {
            Int { dst, .. } | Number { dst, .. } | Text { dst, .. } | Enum { dst, .. }
            | LoadVariable { dst, .. } | LoadGlobal { dst, .. } | New { dst, .. }
            | SelfCharacter { dst } | NamedCharacter { dst, .. } | Now { dst }
            | NowForDeadline { dst } => (Some(dst), vec![], 0),
            LoadLocal { dst, index } => (Some(dst), vec![], index.into()),

            Move { dst, src } | NegDouble { dst, src } | Not { dst, src } | Convert { dst, src, .. }
            | Box { dst, src, .. } | Unbox { dst, src, .. } | ArrayLength { dst, array: src }
            | NewArray { dst, length: src, .. } => (Some(dst), vec![src], 0),
            LoadMember { dst, character: src, index } | GetField { dst, object: src, field: index } => {
                (Some(dst), vec![src], index.into())
            }
            GetNodeField { dst, node, field } => (Some(dst), vec![node], field as i64),
            InstanceOf { dst, src, class } => (Some(dst), vec![src], class.0.into()),
            AddIntConstant { dst, a, b } | MulIntConstant { dst, a, b } | RemIntConstant { dst, a, b }
            | AddLongConstant { dst, a, b } | MulLongConstant { dst, a, b }
            | RemLongConstant { dst, a, b } | EqConstant { dst, a, b } | NeConstant { dst, a, b }
            | LtConstant { dst, a, b } | GtConstant { dst, a, b } => (Some(dst), vec![a], b.into()),

            AddInt { dst, a, b } | SubInt { dst, a, b } | MulInt { dst, a, b } | DivInt { dst, a, b }
            | RemInt { dst, a, b } | ShlInt { dst, a, b } | ShrInt { dst, a, b } | UshrInt { dst, a, b }
            | AddLong { dst, a, b } | SubLong { dst, a, b } | MulLong { dst, a, b }
            | DivLong { dst, a, b } | RemLong { dst, a, b } | ShlLong { dst, a, b }
            | ShrLong { dst, a, b } | UshrLong { dst, a, b } | AddDouble { dst, a, b }
            | SubDouble { dst, a, b } | MulDouble { dst, a, b } | DivDouble { dst, a, b }
            | RemDouble { dst, a, b } | And { dst, a, b } | Or { dst, a, b } | Xor { dst, a, b }
            | Eq { dst, a, b } | Ne { dst, a, b } | Lt { dst, a, b } | Le { dst, a, b }
            | EqDouble { dst, a, b } | NeDouble { dst, a, b } | LtDouble { dst, a, b }
            | LeDouble { dst, a, b } | GetElement { dst, array: a, index: b } => (Some(dst), vec![a, b], 0),

            Concat { dst, base, count } => (Some(dst), window(base, count.into()), 0),
            Native { dst, base, native } => (Some(dst), window(base, most_arguments(native)), native as i64),
            Call { code, base } => (Some(base), vec![], code.0.into()),
            Host { function, base } => {
                let count = program.host_functions[function].parameters.len();
                (Some(base), window(base, count), function.0.into())
            }

            StoreLocal { src, .. } | StoreVariable { src, .. } | StoreGlobal { src, .. }
            | CheckCast { src, .. } | Throw { src } | Return { src } | JumpIf { condition: src, .. }
            | JumpUnless { condition: src, .. } => (None, vec![src], 0),
            StoreMember { src: a, character: b, .. } | SetField { src: a, object: b, .. }
            | WakeWhen { rising: a, level: b } => (None, vec![a, b], 0),
            SetElement { src, array, index } => (None, vec![src, array, index], 0),
            Jump { .. } | Loop { .. } | ReturnNothing => (None, vec![], 0),
        };
        Self { output, inputs, immediate }
    }
}

/// The code that finds a pattern's memory and operands.
pub fn code_in(pattern: &Pattern) -> impl Iterator<Item = CodeId> {
    let memory = match pattern.memory {
        MemoryRef::Code(code) => Some(code),
        _ => None,
    };
    memory.into_iter().chain(pattern.tests.iter().filter_map(|it| match it.action {
        FieldAction::Compare { operand: Operand::Code(code), .. } => Some(code),
        _ => None,
    }))
}

fn window(base: Reg, count: usize) -> Vec<Reg> {
    (base..=Reg::MAX).take(count).collect()
}

fn most_arguments(native: Native) -> usize {
    let count = |signature: &&str| {
        let has_receiver = !signature.starts_with("static ") && !signature.starts_with("new ");
        let has_parameters = !signature.ends_with("()");
        usize::from(has_receiver) + usize::from(has_parameters) + signature.matches(',').count()
    };
    native.signatures().iter().map(count).max().unwrap_or_default()
}

/// Code has no signature, so any register that it may read before writing counts as a parameter.
fn most_parameters(program: &Definitions, code: CodeId) -> usize {
    let (mut is_written, mut count) = ([false; REGISTERS], 0);
    // A write that a jump can skip counts only up to where that jump lands.
    let (mut landings, mut doubtful) = (Vec::new(), Vec::<(u32, usize)>::new());
    for (at, &op) in (0..).zip(&program.code[code].ops) {
        if landings.contains(&at) {
            landings.retain(|&it| it != at);
            doubtful.extract_if(.., |it| it.0 == at).for_each(|it| is_written[it.1] = false);
        }
        let Operands { output, inputs, .. } = Operands::without_call_inputs(program, op);
        let unwritten = inputs.into_iter().map(usize::from).filter(|&it| !is_written[it]);
        count = unwritten.fold(count, |count, it| count.max(it + 1));
        if let Some(register) = output.map(usize::from).filter(|&it| !is_written[it]) {
            is_written[register] = true;
            doubtful.extend(landings.iter().min().map(|&it| (it, register)));
        }
        if let Op::Jump { target } | Op::JumpIf { target, .. } | Op::JumpUnless { target, .. } = op
            && !landings.contains(&target)
        {
            landings.push(target);
        }
    }
    count
}

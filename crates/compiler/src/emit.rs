//! Turns checked Java into register bytecode.
//!
//! Registers form a stack: variables at the bottom, partial results above them.

mod expressions;
mod fused;
mod statements;

use std::rc::Rc;

use enabl_program::{Code, Constant, Definitions, Id, NumberId, Op, Reg, Span, TextId};

use self::statements::Enclosing;
use crate::{
    compiler::IndexSet,
    hir::{Const, Stmt},
};

/// The program's string and number constants, each once.
#[derive(Default)]
pub(crate) struct Pool {
    texts: IndexSet<Rc<str>>,
    numbers: IndexSet<u64>,
}

impl Pool {
    pub(crate) fn text(&mut self, text: &str) -> TextId {
        let known = self.texts.get_index_of(text);
        TextId::new(known.unwrap_or_else(|| self.texts.insert_full(text.into()).0))
    }

    pub(crate) fn contents(&self, text: TextId) -> &str {
        &self.texts[text.index()]
    }

    pub(crate) fn constant(&mut self, value: &Const) -> Constant {
        match *value {
            Const::Word(word) => Constant::Word(word),
            Const::Text(ref text) => Constant::Text(self.text(text)),
            Const::Enum(class, ordinal) => Constant::Enum(class, ordinal),
        }
    }

    fn number(&mut self, word: u64) -> NumberId {
        NumberId::new(self.numbers.insert_full(word).0)
    }

    pub(crate) fn store(self, definitions: &mut Definitions) {
        definitions.texts = self.texts.iter().map(|text| text.to_string()).collect();
        definitions.numbers = self.numbers.into_iter().collect();
    }
}

#[derive(Default)]
pub(crate) struct Emitted {
    pub(crate) code: Code,
    /// Where the registers first ran out.
    pub(crate) out_of_registers: Option<Span>,
    pub(crate) has_holes: bool,
}

/// Emits statements that must leave the first `taken` registers to their variables.
pub(crate) fn emit(pool: &mut Pool, taken: usize, body: &[Stmt], span: Span) -> Emitted {
    let mut emitter = Emitter {
        pool,
        out: Emitted::default(),
        top: taken,
        span,
        labels: Vec::new(),
        enclosing: Vec::new(),
        old: 0,
    };
    body.iter().for_each(|statement| emitter.statement(statement));
    emitter.finish()
}

/// A place ahead, to jump to.
#[derive(Clone, Copy)]
struct Label(u32);

struct Emitter<'a> {
    pool: &'a mut Pool,
    out: Emitted,
    /// The first free register.
    top: usize,
    /// The source of the next instruction.
    span: Span,
    /// Where each label is. Until `finish`, forward jumps hold labels.
    labels: Vec<u32>,
    enclosing: Vec<Enclosing>,
    /// The register that holds the old value of the target being updated.
    old: Reg,
}

impl Emitter<'_> {
    fn put(&mut self, op: Op) {
        self.out.code.ops.push(op);
        self.out.code.spans.push(self.span);
    }

    fn put_at(&mut self, span: Span, op: Op) {
        self.span = span;
        self.put(op);
    }

    fn copy(&mut self, dst: Reg, src: Reg) {
        if dst != src {
            self.put(Op::Move { dst, src });
        }
    }

    fn here(&self) -> u32 {
        self.out.code.ops.len() as u32
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.here();
    }

    fn jump(&mut self, label: Label) {
        self.put(Op::Jump { target: label.0 });
    }

    fn jump_when(&mut self, condition: Reg, value: bool, Label(target): Label) {
        self.put(match value {
            true => Op::JumpIf { condition, target },
            false => Op::JumpUnless { condition, target },
        });
    }

    /// The first free register, which stays free.
    fn scratch(&mut self) -> Reg {
        Reg::try_from(self.top).unwrap_or_else(|_| {
            self.out.out_of_registers.get_or_insert(self.span);
            Reg::MAX
        })
    }

    fn take(&mut self) -> Reg {
        let register = self.scratch();
        self.top += 1;
        register
    }

    /// Runs `f`, and then frees the registers that it took.
    fn scoped(&mut self, f: impl FnOnce(&mut Self)) {
        let top = self.top;
        f(self);
        self.top = top;
    }

    fn finish(mut self) -> Emitted {
        let last = self.out.code.ops.last();
        let leaves = matches!(last, Some(Op::Return { .. } | Op::ReturnNothing | Op::Throw { .. }));
        if !leaves || self.labels.contains(&self.here()) {
            self.put(Op::ReturnNothing);
        }
        for op in &mut self.out.code.ops {
            if let Op::Jump { target } | Op::JumpIf { target, .. } | Op::JumpUnless { target, .. } =
                op
            {
                *target = self.labels[*target as usize];
            }
        }
        self.out
    }
}

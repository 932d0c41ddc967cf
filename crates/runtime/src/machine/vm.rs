//! The bytecode interpreter.

use enabl_program::{
    Builtin, Code, CodeId, HostFunctionId, Op, Place, Purity, REGISTERS, Reg, Type, real_word,
};
use smallvec::SmallVec;

use super::{Machine, Registers};
use crate::{
    HostCall, MAX_CALL_DEPTH, Value,
    fault::{Cause, Fault, Run},
    store::{Read, Ref},
};

type Window = [u64; REGISTERS];

/// Where a function is in its code, and where its window starts.
#[derive(Clone, Copy)]
struct Activation<'a> {
    code: &'a Code,
    next: usize,
    base: usize,
}

type Callers<'a> = SmallVec<[Activation<'a>; 8]>;

/// Why a function stopped.
enum Exit {
    Return(u64),
    Call(CodeId, Reg),
}

impl<'a> Machine<'a> {
    /// Runs code in the first window of `registers`. Calls do not use the Rust stack.
    #[inline(always)]
    pub(crate) fn run(&mut self, code: CodeId, registers: &mut Registers) -> Run<u64> {
        let mut active = Activation { code: &self.program.code[code], next: 0, base: 0 };
        match self.interpret(&mut active, window(registers, 0)) {
            Ok(Exit::Return(word)) => Ok(word),
            exit => self.run_on(active, exit, registers),
        }
    }

    /// The general case of [`run`](Self::run), with calls and exceptions.
    fn run_on(
        &mut self,
        mut active: Activation<'a>,
        mut exit: Run<Exit>,
        registers: &mut Registers,
    ) -> Run<u64> {
        let mut callers = Callers::new();
        loop {
            match exit.and_then(|exit| self.admit(exit, callers.len())) {
                Ok(Exit::Return(word)) => {
                    let Some(caller) = callers.pop() else { return Ok(word) };
                    registers.0[active.base] = word;
                    if let Some(function) = self.observed_host_call(caller) {
                        self.probe_stand_in(function, word, callers.len());
                    }
                    active = caller;
                }
                Ok(Exit::Call(code, base)) => {
                    let base = active.base + usize::from(base);
                    if let Some(function) = self.observed_host_call(active) {
                        self.probe_question(function, &registers.0[base..], callers.len());
                    }
                    callers.push(active);
                    active = Activation { code: &self.program.code[code], next: 0, base };
                    if registers.0.len() < base + REGISTERS {
                        registers.0.resize(base + REGISTERS, 0);
                    }
                }
                Err(fault) => {
                    let fault = fault.at(active.code.spans[active.next - 1]);
                    active = self.unwind(fault, active, &mut callers, registers)?;
                }
            }
            let window = window(registers, active.base);
            exit = self.interpret(&mut active, window);
        }
    }

    /// The host function that a caller has stopped at, if anyone wants to know.
    #[inline(always)]
    fn observed_host_call(&self, caller: Activation<'_>) -> Option<HostFunctionId> {
        match self.is_observed().then(|| caller.code.ops[caller.next - 1])? {
            Op::Host { function, .. } => Some(function),
            _ => None,
        }
    }

    fn admit(&mut self, exit: Exit, depth: usize) -> Run<Exit> {
        if let Exit::Call(..) = exit {
            self.burn(1)?;
            if depth >= MAX_CALL_DEPTH {
                return Err(Fault::limit(format!(
                    "calls are nested more than {MAX_CALL_DEPTH} deep, so this may be endless recursion"
                )));
            }
        }
        Ok(exit)
    }

    /// Finds the handler for a fault, and returns its function, ready to go on there.
    fn unwind(
        &mut self,
        fault: Fault,
        mut active: Activation<'a>,
        callers: &mut Callers<'a>,
        registers: &mut Registers,
    ) -> Run<Activation<'a>> {
        let Some(class) = self.exception_class(&fault) else { return Err(fault) };
        loop {
            let at = active.next as u32 - 1;
            let handler = active.code.handlers.iter().find(|handler| {
                (handler.start..handler.end).contains(&at)
                    && self.program.is_subclass(class, handler.class)
            });
            if let Some(handler) = handler {
                registers.0[active.base + usize::from(handler.dst)] = self.exception(fault)?.0;
                return Ok(Activation { next: handler.target as usize, ..active });
            }
            let Some(caller) = callers.pop() else { return Err(fault) };
            active = caller;
        }
    }

    /// Runs one function until it returns, calls or faults.
    fn interpret(&mut self, active: &mut Activation<'a>, window: &mut Window) -> Run<Exit> {
        let ops = active.code.ops.as_slice();
        let mut next = active.next;

        macro_rules! r {
            ($register:expr) => {
                window[usize::from($register)]
            };
        }
        // `next` stays in a local, and is written back only on the way out.
        macro_rules! leave {
            ($exit:expr) => {{
                active.next = next;
                return $exit;
            }};
        }
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => leave!(Err(fault)),
                }
            };
        }
        macro_rules! integer {
            ($ty:ty, $method:ident, $a:expr, $b:expr) => {
                (r!($a) as $ty).$method(r!($b) as _) as u64
            };
        }
        macro_rules! divide {
            ($ty:ty, $method:ident, $a:expr, $b:expr) => {{
                if r!($b) as $ty == 0 {
                    leave!(Err(Fault::raise(Builtin::Arithmetic, "/ by zero")));
                }
                integer!($ty, $method, $a, $b)
            }};
        }
        macro_rules! real {
            ($register:expr) => {
                f64::from_bits(r!($register))
            };
        }

        loop {
            let op = &ops[next];
            next += 1;
            match *op {
                Op::Move { dst, src } => r!(dst) = r!(src),
                Op::Int { dst, value } => r!(dst) = value as u64,
                Op::Number { dst, number } => r!(dst) = self.program.numbers[number],
                Op::Text { dst, text } => r!(dst) = Ref::from(text).0,
                Op::Enum { dst, class, ordinal } => r!(dst) = Ref::constant(class, ordinal).0,

                Op::LoadLocal { dst, index } => r!(dst) = self.load(Place::Local(index)),
                Op::StoreLocal { src, index } => self.store(Place::Local(index), r!(src)),
                Op::LoadVariable { dst, index } => r!(dst) = self.load(Place::Variable(index)),
                Op::StoreVariable { src, index } => self.store(Place::Variable(index), r!(src)),
                Op::LoadGlobal { dst, index } => r!(dst) = self.load(Place::Global(index)),
                Op::StoreGlobal { src, index } => self.store(Place::Global(index), r!(src)),
                Op::LoadMember { dst, character, index } => {
                    let who = attempt!(self.member(Ref(r!(character)), index));
                    r!(dst) = self.load_variable(who, index);
                }
                Op::StoreMember { src, character, index } => {
                    let who = attempt!(self.member(Ref(r!(character)), index));
                    self.store_variable(who, index, r!(src));
                }

                Op::New { dst, class } => r!(dst) = self.new_record(class).0,
                Op::GetField { dst, object, field } => {
                    r!(dst) = attempt!(self.get_field(Ref(r!(object)), field));
                }
                Op::SetField { src, object, field } => {
                    attempt!(self.set_field(Ref(r!(object)), field, r!(src)));
                }
                Op::GetNodeField { dst, node, field } => {
                    let node = attempt!(self.observe_node(Ref(r!(node))));
                    r!(dst) = attempt!(self.node_field(node, field));
                }
                Op::NewArray { dst, length, class } => {
                    r!(dst) = attempt!(self.new_array(class, r!(length))).0;
                }
                Op::ArrayLength { dst, array } => {
                    r!(dst) = attempt!(self.array(Ref(r!(array)))).0.len() as u64;
                }
                Op::GetElement { dst, array, index } => {
                    r!(dst) = attempt!(self.get_element(Ref(r!(array)), r!(index)));
                }
                Op::SetElement { src, array, index } => {
                    attempt!(self.set_element(Ref(r!(array)), r!(index), r!(src)));
                }

                Op::AddInt { dst, a, b } => r!(dst) = integer!(i32, wrapping_add, a, b),
                Op::SubInt { dst, a, b } => r!(dst) = integer!(i32, wrapping_sub, a, b),
                Op::MulInt { dst, a, b } => r!(dst) = integer!(i32, wrapping_mul, a, b),
                Op::DivInt { dst, a, b } => r!(dst) = divide!(i32, wrapping_div, a, b),
                Op::RemInt { dst, a, b } => r!(dst) = divide!(i32, wrapping_rem, a, b),
                Op::ShlInt { dst, a, b } => r!(dst) = integer!(i32, wrapping_shl, a, b),
                Op::ShrInt { dst, a, b } => r!(dst) = integer!(i32, wrapping_shr, a, b),
                Op::UshrInt { dst, a, b } => {
                    r!(dst) = integer!(u32, wrapping_shr, a, b) as i32 as u64
                }
                Op::AddLong { dst, a, b } => r!(dst) = integer!(i64, wrapping_add, a, b),
                Op::SubLong { dst, a, b } => r!(dst) = integer!(i64, wrapping_sub, a, b),
                Op::MulLong { dst, a, b } => r!(dst) = integer!(i64, wrapping_mul, a, b),
                Op::DivLong { dst, a, b } => r!(dst) = divide!(i64, wrapping_div, a, b),
                Op::RemLong { dst, a, b } => r!(dst) = divide!(i64, wrapping_rem, a, b),
                Op::ShlLong { dst, a, b } => r!(dst) = integer!(i64, wrapping_shl, a, b),
                Op::ShrLong { dst, a, b } => r!(dst) = integer!(i64, wrapping_shr, a, b),
                Op::UshrLong { dst, a, b } => r!(dst) = r!(a).wrapping_shr(r!(b) as u32),
                Op::AddDouble { dst, a, b } => r!(dst) = real_word(real!(a) + real!(b)),
                Op::SubDouble { dst, a, b } => r!(dst) = real_word(real!(a) - real!(b)),
                Op::MulDouble { dst, a, b } => r!(dst) = real_word(real!(a) * real!(b)),
                Op::DivDouble { dst, a, b } => r!(dst) = real_word(real!(a) / real!(b)),
                Op::RemDouble { dst, a, b } => r!(dst) = real_word(libm::fmod(real!(a), real!(b))),
                Op::NegDouble { dst, src } => r!(dst) = real_word(-real!(src)),
                Op::And { dst, a, b } => r!(dst) = r!(a) & r!(b),
                Op::Or { dst, a, b } => r!(dst) = r!(a) | r!(b),
                Op::Xor { dst, a, b } => r!(dst) = r!(a) ^ r!(b),
                Op::Not { dst, src } => r!(dst) = r!(src) ^ 1,
                Op::Convert { dst, src, conversion } => r!(dst) = conversion.apply(r!(src)),

                Op::Eq { dst, a, b } => r!(dst) = (r!(a) == r!(b)).into(),
                Op::Ne { dst, a, b } => r!(dst) = (r!(a) != r!(b)).into(),
                Op::Lt { dst, a, b } => r!(dst) = ((r!(a) as i64) < r!(b) as i64).into(),
                Op::Le { dst, a, b } => r!(dst) = (r!(a) as i64 <= r!(b) as i64).into(),
                Op::EqDouble { dst, a, b } => r!(dst) = (real!(a) == real!(b)).into(),
                Op::NeDouble { dst, a, b } => r!(dst) = (real!(a) != real!(b)).into(),
                Op::LtDouble { dst, a, b } => r!(dst) = (real!(a) < real!(b)).into(),
                Op::LeDouble { dst, a, b } => r!(dst) = (real!(a) <= real!(b)).into(),

                Op::AddIntConstant { dst, a, b } => r!(dst) = (r!(a) as i32).wrapping_add(b) as u64,
                Op::MulIntConstant { dst, a, b } => r!(dst) = (r!(a) as i32).wrapping_mul(b) as u64,
                Op::RemIntConstant { dst, a, b } => r!(dst) = (r!(a) as i32 % b) as u64,
                Op::AddLongConstant { dst, a, b } => r!(dst) = r!(a).wrapping_add(b as u64),
                Op::MulLongConstant { dst, a, b } => r!(dst) = r!(a).wrapping_mul(b as u64),
                Op::RemLongConstant { dst, a, b } => r!(dst) = (r!(a) as i64 % i64::from(b)) as u64,
                Op::EqConstant { dst, a, b } => r!(dst) = (r!(a) == b as u64).into(),
                Op::NeConstant { dst, a, b } => r!(dst) = (r!(a) != b as u64).into(),
                Op::LtConstant { dst, a, b } => r!(dst) = ((r!(a) as i64) < b.into()).into(),
                Op::GtConstant { dst, a, b } => r!(dst) = (r!(a) as i64 > b.into()).into(),

                Op::Box { dst, src, ty } => r!(dst) = self.boxed(ty, r!(src)).0,
                Op::Unbox { dst, src, ty } => r!(dst) = attempt!(self.unbox(Ref(r!(src)), ty)),
                Op::InstanceOf { dst, src, class } => {
                    r!(dst) = self.view().is_instance(Ref(r!(src)), class).into();
                }
                Op::CheckCast { src, class } => {
                    let value = Ref(r!(src));
                    if !value.is_null() && !self.view().is_instance(value, class) {
                        leave!(Err(self.bad_cast(value, class)));
                    }
                }
                Op::Concat { dst, base, count } => {
                    self.scratch.is_peculiar = true;
                    r!(dst) = attempt!(self.concat(&window[base.into()..][..count.into()])).0;
                }

                Op::Jump { target } => next = target as usize,
                Op::JumpIf { condition, target } => {
                    if r!(condition) != 0 {
                        next = target as usize;
                    }
                }
                Op::JumpUnless { condition, target } => {
                    if r!(condition) == 0 {
                        next = target as usize;
                    }
                }
                Op::Loop { target } => {
                    attempt!(self.burn(1));
                    next = target as usize;
                }
                Op::Call { code, base } => leave!(Ok(Exit::Call(code, base))),
                Op::Native { dst, base, native } => {
                    let arguments = std::array::from_fn(|at| r!(base.wrapping_add(at as u8)));
                    r!(dst) = attempt!(self.native(native, arguments));
                }
                Op::Host { function, base } => {
                    match attempt!(self.call_host(function, &window[base.into()..])) {
                        Exit::Return(word) => r!(base) = word,
                        Exit::Call(stand_in, _) => leave!(Ok(Exit::Call(stand_in, base))),
                    }
                }
                Op::Throw { src } if r!(src) == 0 => leave!(Err(Fault::null("throw this"))),
                Op::Throw { src } => leave!(Err(Fault::new(Cause::Thrown(Ref(r!(src)))))),
                Op::Return { src } => return Ok(Exit::Return(r!(src))),
                Op::ReturnNothing => return Ok(Exit::Return(0)),

                Op::SelfCharacter { dst } => {
                    self.scratch.is_peculiar = true;
                    r!(dst) = Ref::from(self.context.who).0;
                }
                Op::NamedCharacter { dst, name } => {
                    r!(dst) = Ref::from(self.character_named(&self.program.texts[name])).0;
                }
                Op::Now { dst } => {
                    self.note_next_tick();
                    r!(dst) = self.read_clock();
                }
                Op::NowForDeadline { dst } => r!(dst) = self.read_clock(),
                Op::WakeWhen { rising, level } => self.note_deadline(real!(level) - real!(rising)),
            }
        }
    }

    #[inline]
    fn read_clock(&mut self) -> u64 {
        self.scratch.is_peculiar = true;
        self.state.now_ms() as u64
    }

    /// Notes the first tick at which a comparison with the clock may come out differently.
    pub(crate) fn note_deadline(&mut self, gap_ms: f64) {
        // A deadline such as `Long.MAX_VALUE` means never, and must not keep a run alive.
        const NEVER_MS: f64 = (1u64 << 53) as f64;
        if (0.0..NEVER_MS).contains(&gap_ms) {
            let ticks = (gap_ms / f64::from(self.state.settings.tick_ms.get())).ceil() as u64;
            self.has_deadline = true;
            self.note(Read::Tick(self.state.tick.saturating_add(ticks.max(1))));
        }
    }

    /// The answer of the host or a system, or else the stand-in to call.
    #[inline(never)]
    fn call_host(&mut self, id: HostFunctionId, words: &[u64]) -> Run<Exit> {
        let function = &self.program.host_functions[id];
        let name = function.name.as_str();
        let arguments: SmallVec<[Value; 2]> = self.view().export_all(words, &function.parameters);
        let call = HostCall { who: self.context.who, function: id, name, arguments: &arguments };
        let answer = self.host.call(call);
        self.record_answer(call, answer.as_ref());
        let answer = answer.or_else(|| self.systems.iter_mut().find_map(|it| it.answer(call)));
        if let Some(answer) = answer {
            if function.purity != Purity::Pure {
                self.note_next_tick();
            }
            let value =
                answer.map_err(|message| Fault::raise(Builtin::RuntimeException, message))?;
            if self.is_observed() {
                self.probe_answer(call, &value);
            }
            let word = function.result.map_or(Ok(0), |ty| self.import(&value, ty));
            return word.map(Exit::Return).map_err(|error| {
                Fault::raise(Builtin::ClassCast, format!("the host's answer to `{name}`: {error}"))
            });
        }
        match (function.stand_in, function.result) {
            (Some(stand_in), _) => Ok(Exit::Call(stand_in, 0)),
            (None, None) => Ok(Exit::Return(0)),
            (None, Some(Type::Ref(class))) if function.constructs => {
                self.state.stand_in_handles = self.state.stand_in_handles.wrapping_add(1);
                Ok(Exit::Return(Ref::host(class, self.state.stand_in_handles.wrapping_neg()).0))
            }
            (None, Some(_)) => Err(Fault::raise(
                Builtin::UnsupportedOperation,
                format!("no host answers `{name}`; give its declaration a body to stand in for it"),
            )),
        }
    }
}

#[inline]
fn window(registers: &mut Registers, base: usize) -> &mut Window {
    registers.0[base..].first_chunk_mut().expect("a call makes room for its window")
}

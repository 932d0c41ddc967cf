//! Reads a precondition's checks into a formula.

use std::{
    hash::{Hash, Hasher},
    mem::Discriminant,
    ops::RangeInclusive,
};

use enabl_program::*;
use rustc_hash::FxHashMap;

use super::{
    Atom, Case, EQUAL, Formula, GREATER, LESS, Outcomes, Term, Value, entails, symbolic::Content,
};

/// These bound the work on one precondition.
pub(super) const MOST_CASES: usize = 8;
pub(super) const MOST_ATOMS: usize = 32;

/// What a [`Term`] stands for.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Meaning<'p> {
    Parameter(u16),
    Variable(u16),
    Global(u16),
    SelfCharacter,
    Named(TextId),
    Field(Value, FieldRef),
    Converted(Value, u8),
    /// The fact that a test's so-manieth pattern for a memory and type has matched.
    Matched(Option<Value>, ClassId, usize),
    /// Any fact of a type in a memory, within a negated pattern.
    Candidate(Option<Value>, ClassId),
    /// Whether there is no such candidate for which the atoms hold.
    Absent(Term, Vec<Atom>),
    /// What some code returns, given these registers.
    Result(Ops<'p>, Vec<Option<Value>>),
    /// What an instruction with this immediate operand makes of its inputs.
    Computed(Discriminant<Op>, i64, Vec<Option<Content>>),
    /// The characters of a string, which `equals` compares.
    Spelling(Value),
    /// Whether the later checks of a search hold, given its first fact.
    Remainder(Vec<Link>),
    /// An answer that nothing else shares, by the position of its behavior and check.
    Unique(BehaviorId, usize),
}

/// A later check of a search.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Link {
    Match(Term, Vec<Atom>),
    NoMatch(Term, Vec<Atom>),
    Test(Vec<Vec<Atom>>),
}

#[derive(PartialEq, Eq)]
pub(super) struct Ops<'p>(&'p [Op]);

impl Hash for Ops<'_> {
    /// Takes in the operands in which look-alike tests most often differ.
    fn hash<H: Hasher>(&self, state: &mut H) {
        for op in self.0 {
            std::mem::discriminant(op).hash(state);
            match *op {
                Op::Int { value, .. } | Op::EqConstant { b: value, .. } => value.hash(state),
                Op::Text { text, .. } => text.hash(state),
                Op::Call { code, .. } => code.hash(state),
                Op::LoadVariable { index, .. } | Op::LoadGlobal { index, .. } => index.hash(state),
                _ => {}
            }
        }
    }
}

pub(super) struct Reader<'p> {
    pub(super) program: &'p Program,
    terms: FxHashMap<Meaning<'p>, Term>,
    /// The parameters, and what the checks so far have bound.
    pub(super) registers: Vec<Option<Value>>,
    /// The memory, type and term of each pattern so far.
    matched: Vec<(Option<Value>, ClassId, Term)>,
    /// Whether calls and arithmetic are terms too, so that `f(x) > 1` excludes `f(x) < 1`.
    pub(super) follows_computations: bool,
}

impl<'p> Reader<'p> {
    pub(super) fn new(program: &'p Program) -> Self {
        Self {
            program,
            terms: FxHashMap::default(),
            registers: Vec::new(),
            matched: Vec::new(),
            follows_computations: false,
        }
    }

    pub(super) fn term(&mut self, meaning: Meaning<'p>) -> Term {
        let next = self.terms.len() as Term;
        *self.terms.entry(meaning).or_insert(next)
    }

    pub(super) fn value(&mut self, meaning: Meaning<'p>) -> Value {
        Value::Term(self.term(meaning))
    }

    pub(super) fn result_of(&mut self, code: CodeId) -> Term {
        self.term(Meaning::Result(Ops(&self.program.code[code].ops), self.registers.clone()))
    }

    pub(super) fn read(&mut self, behavior: &Behavior) -> Option<Formula> {
        let (program, mut cases) = (self.program, vec![Case::new()]);
        let Some(condition) = behavior.precondition else { return Some(Formula { cases }) };
        if program.analysis().condition_purity[condition] != Purity::Pure {
            return None;
        }
        self.matched.clear();
        self.registers =
            (0..behavior.parameters).map(|it| Some(self.value(Meaning::Parameter(it)))).collect();
        let mut absences = Vec::new();
        for Clause { kind, span } in &program.conditions[condition].clauses {
            let options = match *kind {
                ClauseKind::Test(code) => self.cases_of(code),
                ClauseKind::Match(it) => vec![self.presence(&program.patterns[it])?],
                ClauseKind::NoMatch(it) => {
                    absences.push((&program.patterns[it], self.registers.clone(), *span));
                    vec![vec![self.absence(&program.patterns[it])?]]
                }
            };
            let join = |case: &Case, atoms: &Vec<Atom>| {
                case.iter().copied().chain(atoms.iter().map(|&it| (it, *span))).collect()
            };
            cases = cases.iter().flat_map(|case| options.iter().map(|it| join(case, it))).collect();
            if cases.len() > MOST_CASES || cases.iter().any(|it| it.len() > MOST_ATOMS) {
                return None;
            }
        }
        for (pattern, registers, span) in absences {
            self.registers = registers;
            self.forbid_matches(pattern, span, &mut cases)?;
        }
        Some(Formula { cases })
    }

    fn presence(&mut self, pattern: &Pattern) -> Option<Vec<Atom>> {
        let (memory, class) = (self.memory(pattern), pattern.class);
        let earlier = self.matched.iter().filter(|it| (it.0, it.1) == (memory, class)).count();
        let fact = self.term(Meaning::Matched(memory, class, earlier));
        self.matched.push((memory, class, fact));
        Some([vec![Atom::truth(fact)], self.fields(pattern, fact)?].concat())
    }

    fn absence(&mut self, pattern: &Pattern) -> Option<Atom> {
        let (outer, memory) = (self.registers.clone(), self.memory(pattern));
        let candidate = self.term(Meaning::Candidate(memory, pattern.class));
        let atoms = self.fields(pattern, candidate)?;
        self.registers = outer;
        Some(Atom::truth(self.term(Meaning::Absent(candidate, atoms))))
    }

    /// Adds that a matched fact is absent to each case in which it fits a negated pattern.
    fn forbid_matches(&mut self, pattern: &Pattern, span: Span, cases: &mut [Case]) -> Option<()> {
        let (outer, memory) = (self.registers.clone(), self.memory(pattern));
        for (place, class, fact) in self.matched.clone() {
            if place == memory && self.program.is_subclass(class, pattern.class) {
                self.registers.clone_from(&outer);
                let atoms = self.fields(pattern, fact)?;
                for case in
                    cases.iter_mut().filter(|case| atoms.iter().all(|&it| entails(case, it)))
                {
                    case.push((Atom::truth(fact).negated(), span));
                }
            }
        }
        Some(())
    }

    pub(super) fn memory(&mut self, pattern: &Pattern) -> Option<Value> {
        match pattern.memory {
            MemoryRef::Named(name) => Some(Value::Known(name.0.into())),
            MemoryRef::Code(code) => Some(self.value_of(code)),
            _ => None,
        }
    }

    /// What a pattern says of a fact. Its bindings stay in the registers.
    pub(super) fn fields(&mut self, pattern: &Pattern, fact: Term) -> Option<Vec<Atom>> {
        if let Some(register) = pattern.bind {
            self.bind(register, Value::Term(fact));
        }
        let mut atoms = Vec::new();
        for test in &pattern.tests {
            let mut field = self.value(Meaning::Field(Value::Term(fact), test.field));
            match test.action {
                FieldAction::Bind(register) => self.bind(register, field),
                FieldAction::Compare { relation, domain, promote, operand } => {
                    if let Some(conversion) = promote {
                        field = self.value(Meaning::Converted(field, conversion as u8));
                    }
                    let operand = self.operand(operand)?;
                    atoms.push(compare(
                        field,
                        outcomes(relation),
                        operand,
                        domain == Domain::Real,
                    )?);
                }
            }
        }
        Some(atoms)
    }

    fn bind(&mut self, register: Reg, value: Value) {
        let register = usize::from(register);
        self.registers.resize(self.registers.len().max(register + 1), None);
        self.registers[register] = Some(value);
    }

    fn operand(&mut self, operand: Operand) -> Option<Value> {
        Some(match operand {
            Operand::Constant(constant) => known(constant),
            Operand::Register(it) => (*self.registers.get(usize::from(it))?)?,
            Operand::Place(Place::Local(_)) => return None,
            Operand::Place(Place::Variable(it)) => self.value(Meaning::Variable(it)),
            Operand::Place(Place::Global(it)) => self.value(Meaning::Global(it)),
            Operand::SelfCharacter => self.value(Meaning::SelfCharacter),
            Operand::NamedCharacter(it) => self.value(Meaning::Named(it)),
            Operand::Code(code) => self.value_of(code),
        })
    }
}

/// Zero is left for null.
pub(super) fn known(constant: Constant) -> Value {
    Value::Known(match constant {
        Constant::Word(word) => word as i64,
        Constant::Text(text) => i64::from(text.0) + 1,
        Constant::Enum(class, ordinal) => {
            i64::MIN + (i64::from(class.0) << 16 | i64::from(ordinal))
        }
    })
}

/// What stands for each constant of the enum that `value` is a constant of, if it is one.
pub(super) fn enum_around(program: &Program, value: i64) -> Option<RangeInclusive<i64>> {
    let class = ClassId(u16::try_from(value.abs_diff(i64::MIN) >> 16).ok()?);
    let ClassKind::Enum(constants) = &program.classes.get(class)?.kind else { return None };
    let first = value & !0xffff;
    Some(first..=first + constants.len() as i64 - 1).filter(|it| it.contains(&value))
}

fn outcomes(relation: Relation) -> Outcomes {
    match relation {
        Relation::Eq => EQUAL,
        Relation::Ne => LESS | GREATER,
        Relation::Lt => LESS,
        Relation::Le => LESS | EQUAL,
        Relation::Gt => GREATER,
        Relation::Ge => GREATER | EQUAL,
    }
}

/// The one atom for a comparison, whichever way round it is written. Two constants have none.
pub(super) fn compare(a: Value, outcomes: Outcomes, b: Value, is_real: bool) -> Option<Atom> {
    let mirrored = (outcomes & EQUAL) | (outcomes & LESS) << 2 | (outcomes & GREATER) >> 2;
    let (left, outcomes, right) = match (a, b) {
        (Value::Term(a), Value::Term(b)) if b < a => (b, mirrored, Value::Term(a)),
        (Value::Term(a), _) => (a, outcomes, b),
        (_, Value::Term(b)) => (b, mirrored, a),
        _ => return None,
    };
    let right = match right {
        // Read as sign and magnitude, the bits of doubles are in the order of their values.
        Value::Known(bits) if is_real && bits < 0 => Value::Known(-(bits & i64::MAX)),
        _ => right,
    };
    Some(Atom { left, outcomes, right })
}

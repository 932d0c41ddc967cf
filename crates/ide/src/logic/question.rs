//! Splits preconditions into questions that can be asked in any order.
//!
//! A check that uses a binding holds or not for one match, so it forms one question with the pattern
//! that binds.

use enabl_program::*;
use rustc_hash::FxHashSet;

use super::{
    Atom, Term, Value,
    reader::{Link, MOST_CASES, Meaning, Reader},
};

/// Holds if all the atoms of one case do.
pub(super) type Cases = Vec<Vec<Atom>>;

pub(crate) struct Question {
    /// The positions of its checks in the precondition.
    pub(crate) clauses: Vec<usize>,
    pub(super) cases: Cases,
    /// If present, it asks whether the cases hold for some fact there.
    pub(super) search: Option<Search>,
    pub(super) is_negated: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Search {
    pub(super) memory: Option<Value>,
    pub(super) class: ClassId,
}

impl Question {
    /// The questions of each of a goal's behaviors. It applies if all are answered with yes.
    pub(crate) fn of_goal(program: &Program, goal: &Goal) -> Vec<Vec<Self>> {
        let mut reader = Reader::new(program);
        reader.follows_computations = true;
        let flags = reader.flags(goal);
        let read = |&id: &BehaviorId| {
            let behavior = &program.behaviors[id];
            let clauses = program.unpinned_precondition(id);
            // Actions that share an effect need not share their parameters.
            let meaning = |it: u16| match usize::from(it) < goal.parameters.len() {
                true => Meaning::Parameter(it),
                false => Meaning::Unique(id, MAX_CLAUSES + usize::from(it)),
            };
            let ask = |group: Vec<usize>| {
                let parameters = 0..behavior.parameters;
                reader.registers = parameters.map(|it| Some(reader.value(meaning(it)))).collect();
                let checks: Vec<_> = group.iter().map(|&it| clauses[it].kind).collect();
                let Some((mut cases, search)) = reader.question(&checks) else {
                    let cases = vec![vec![Atom::truth(reader.term(Meaning::Unique(id, group[0])))]];
                    return Self { clauses: group, cases, search: None, is_negated: false };
                };
                let fields = search.map(|it| reader.flag_fields(it)).unwrap_or_default();
                for atom in cases.iter_mut().flatten() {
                    let is_flag = flags.contains(&atom.left) || fields.contains(&atom.left);
                    // `== true` must be the opposite of `== false`.
                    if is_flag && atom.right == Value::Known(1) {
                        *atom = Atom { right: Value::Known(0), ..atom.negated() };
                    }
                }
                let is_negated = matches!(checks[0], ClauseKind::NoMatch(_));
                Self { clauses: group, cases, search, is_negated }
            };
            groups(program, clauses).into_iter().map(ask).collect()
        };
        goal.candidates.iter().map(read).collect()
    }
}

impl Reader<'_> {
    /// The parameters and variables that are booleans.
    fn flags(&mut self, goal: &Goal) -> FxHashSet<Term> {
        let program = self.program;
        let variables = |entity: EntityId| {
            booleans(program.entities[entity].variables.iter().map(|it| it.field.ty))
        };
        (booleans(goal.parameters.iter().copied()).map(Meaning::Parameter))
            .chain(variables(goal.entity).map(Meaning::Variable))
            .chain(variables(EntityId::WORLD).map(Meaning::Global))
            .map(|it| self.term(it))
            .collect()
    }

    fn flag_fields(&mut self, search: Search) -> FxHashSet<Term> {
        let (program, fact) = (self.program, Value::Term(self.sought(search)));
        let fields = booleans(program.classes[search.class].fields.iter().map(|it| it.ty));
        fields.map(|it| self.term(Meaning::Field(fact, FieldRef::Stored(it)))).collect()
    }

    /// All searches of a memory speak of one term, so that what one denies applies to another's fact.
    fn sought(&mut self, search: Search) -> Term {
        self.term(Meaning::Candidate(search.memory, Builtin::Wme.id()))
    }

    /// Absent if asking twice may give two answers, or if the checks are not understood.
    fn question(&mut self, checks: &[ClauseKind]) -> Option<(Cases, Option<Search>)> {
        let program = self.program;
        let mut code = checks.iter().flat_map(|&it| code_of(program, it));
        if code.any(|it| program.analysis().code_purity[it] != Purity::Pure) {
            return None;
        }
        let pattern = match checks[0] {
            ClauseKind::Test(code) => return Some((self.cases_of(code), None)),
            ClauseKind::Match(it) | ClauseKind::NoMatch(it) => &program.patterns[it],
        };
        let search = Search { memory: self.memory(pattern), class: pattern.class };
        let fact = self.sought(search);
        let (mut cases, mut remainder) = (vec![self.fields(pattern, fact)?], Vec::new());
        for &check in &checks[1..] {
            match self.link(check, remainder.len())? {
                Link::Test(more)
                    if remainder.is_empty() && cases.len() * more.len() <= MOST_CASES =>
                {
                    let join = |case: &Vec<_>| {
                        Vec::from_iter(more.iter().map(|it| [&case[..], it].concat()))
                    };
                    cases = cases.iter().flat_map(join).collect();
                }
                link => remainder.push(link),
            }
        }
        if !remainder.is_empty() {
            let holds = Atom::truth(self.term(Meaning::Remainder(remainder)));
            cases.iter_mut().for_each(|it| it.push(holds));
        }
        Some((cases, Some(search)))
    }

    fn link(&mut self, check: ClauseKind, position: usize) -> Option<Link> {
        let pattern = match check {
            ClauseKind::Test(code) => return Some(Link::Test(self.cases_of(code))),
            ClauseKind::Match(it) | ClauseKind::NoMatch(it) => &self.program.patterns[it],
        };
        let memory = self.memory(pattern);
        let fact = self.term(Meaning::Matched(memory, pattern.class, position));
        let atoms = self.fields(pattern, fact)?;
        Some(match check {
            ClauseKind::Match(_) => Link::Match(fact, atoms),
            _ => Link::NoMatch(fact, atoms),
        })
    }
}

fn booleans(types: impl Iterator<Item = Type>) -> impl Iterator<Item = u16> {
    (0..=u16::MAX).zip(types).filter(|it| it.1 == Type::Boolean).map(|it| it.0)
}

fn code_of(program: &Program, check: ClauseKind) -> Vec<CodeId> {
    match check {
        ClauseKind::Test(code) => vec![code],
        ClauseKind::Match(it) | ClauseKind::NoMatch(it) => code_in(&program.patterns[it]).collect(),
    }
}

/// The positions of the checks that bindings tie together, in the order written.
fn groups(program: &Program, clauses: &[Clause]) -> Vec<Vec<usize>> {
    let mut binders = [None::<usize>; REGISTERS];
    // For each check, the first of its group.
    let mut leaders: Vec<usize> = Vec::new();
    for (at, clause) in clauses.iter().enumerate() {
        leaders.push(at);
        let ops = code_of(program, clause.kind).into_iter().flat_map(|it| &program.code[it].ops);
        let mut read: Vec<_> = ops.flat_map(|&it| Operands::of(program, it).inputs).collect();
        let mut bound = Vec::new();
        if let ClauseKind::Match(it) | ClauseKind::NoMatch(it) = clause.kind {
            bound.extend(program.patterns[it].bind);
            for test in &program.patterns[it].tests {
                match test.action {
                    FieldAction::Bind(it) => bound.push(it),
                    FieldAction::Compare { operand: Operand::Register(it), .. } => read.push(it),
                    FieldAction::Compare { .. } => {}
                }
            }
        }
        for binder in read.into_iter().filter_map(|it| binders[usize::from(it)]) {
            let [kept, merged] =
                [usize::min, usize::max].map(|it| it(leaders[binder], leaders[at]));
            leaders.iter_mut().filter(|it| **it == merged).for_each(|it| *it = kept);
        }
        if matches!(clause.kind, ClauseKind::Match(_)) {
            bound.into_iter().for_each(|it| binders[usize::from(it)] = Some(at));
        }
    }
    let members = |leader| Vec::from_iter((0..clauses.len()).filter(|&it| leaders[it] == leader));
    (0..clauses.len()).map(members).filter(|it| !it.is_empty()).collect()
}

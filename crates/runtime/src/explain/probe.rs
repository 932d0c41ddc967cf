//! Rides along with the matcher, and notes how far a search gets and what it rests on.

use std::sync::Arc;

use enabl_program::{
    BehaviorId, Clause, ClauseKind, ConditionId, Domain, FieldAction, FieldRef, FieldTest,
    HostFunctionId, Invariant, Operand, Pattern, Place, Purity, Purpose, Reg, Relation, Type,
};

use super::{Cause, CauseKind, Evidence, Miss, Reason, Verdict, causes::newest, observer::Subject};
use crate::{
    HostCall, Value,
    fault::Run,
    machine::{Machine, Matched, Registers},
    store::{NodeId, ObjectId, Read, Ref, Watch, Watcher},
};

/// How many facts are compared to find the nearest.
const MOST_COMPARED: usize = 1000;

/// How many values a verdict lists.
const MOST_VALUES: usize = 12;

#[derive(Debug, Default, Clone)]
pub(super) struct Probe {
    pub(super) holds: bool,
    /// All that the search has read, and where the current clause's part begins.
    reads: Vec<Read>,
    clause_start: usize,
    /// What the host and its stand-ins have said during the current clause.
    answers: Vec<Evidence>,
    /// The calls that stand-ins are answering, each with its depth among the running calls.
    questions: Vec<(usize, String)>,
    /// The last changes to the facts of the match, or to those in the way of one.
    changes: Vec<Arc<Cause>>,
    failure: Option<Failure>,
    /// The message of the error that ended the search.
    error: String,
}

impl Probe {
    /// How many clauses there are from the one that failed on.
    pub(super) fn clauses_left(&self) -> Option<usize> {
        self.failure.as_ref().map(|it| it.left)
    }
}

/// The furthest clause at which the search has turned back.
#[derive(Debug, Clone)]
struct Failure {
    /// How many clauses there are from that one on.
    left: usize,
    matched: Vec<Evidence>,
    registers: Vec<u64>,
    miss: Miss,
}

impl Machine<'_> {
    fn probe_mut(&mut self) -> Option<&mut Probe> {
        self.scratch.observer.get_mut()?.probe.as_mut()
    }

    #[cold]
    pub(crate) fn holds_observed(
        &mut self,
        id: ConditionId,
        registers: &mut Registers,
    ) -> Run<bool> {
        self.probing(id, |machine| machine.search_first(id, registers))
    }

    /// Follows a search of a condition, which says whether it matched, and keeps the finding.
    pub(super) fn probing(
        &mut self,
        id: ConditionId,
        search: impl FnOnce(&mut Self) -> Run<bool>,
    ) -> Run<bool> {
        let outer = self.observer_mut().probe.replace(Probe::default());
        let holds = self.noting_all(search);
        let error = holds.as_ref().err().map(|it| self.fault_message(it.0.cause.clone()));
        let observer = self.observer_mut();
        let mut probe = std::mem::replace(&mut observer.probe, outer).unwrap_or_default();
        probe.holds = matches!(holds, Ok(true));
        if let Some(error) = error {
            (probe.failure, probe.error) = (None, error);
        }
        observer.findings.retain(|(other, _)| *other != id);
        observer.findings.push((id, probe));
        holds
    }

    /// Takes what the last test of a condition found.
    pub(super) fn finding(&mut self, condition: ConditionId) -> Option<Probe> {
        let findings = &mut self.observer_mut().findings;
        let position = findings.iter().position(|(id, _)| *id == condition)?;
        Some(findings.swap_remove(position).1)
    }

    /// Tests a pure condition on the side, with nothing noted, charged or reported.
    pub(super) fn try_out(&mut self, condition: ConditionId, arguments: &[u64]) -> Option<Probe> {
        if self.analysis.condition_purity[condition] != Purity::Pure {
            return None;
        }
        _ = self.aside(|machine| machine.holds_with(condition, arguments));
        self.finding(condition)
    }

    pub(crate) fn probe_read(&mut self, read: Read) {
        if let Some(probe) = self.probe_mut() {
            probe.reads.push(read);
        }
    }

    pub(crate) fn probe_answer(&mut self, call: HostCall<'_>, answer: &Value) {
        let view = self.view();
        let (name, value) = (view.describe_call(call.name, call.arguments), view.describe(answer));
        if let Some(probe) = self.probe_mut() {
            probe.answers.push(Evidence { name, value, changed: None });
        }
    }

    /// A call at this depth is left to a host function's stand-in.
    #[cold]
    pub(crate) fn probe_question(&mut self, id: HostFunctionId, words: &[u64], depth: usize) {
        if self.probe_mut().is_none() {
            return;
        }
        let function = &self.program.host_functions[id];
        let name = self.call_title(&function.name, words, &function.parameters);
        self.probe_mut().into_iter().for_each(|it| it.questions.push((depth, name.clone())));
    }

    /// The stand-in that was called at this depth returns.
    #[cold]
    pub(crate) fn probe_stand_in(&mut self, id: HostFunctionId, word: u64, depth: usize) {
        let asked = self.probe_mut().and_then(|probe| {
            // Those above it have thrown.
            let position = probe.questions.iter().rposition(|it| it.0 == depth)?;
            probe.questions.drain(position..).next()
        });
        if let (Some((_, name)), Some(ty)) = (asked, self.program.host_functions[id].result) {
            let answer = Evidence { name, value: self.word_title(word, ty), changed: None };
            self.probe_mut().into_iter().for_each(|it| it.answers.push(answer.clone()));
        }
    }

    #[cold]
    pub(crate) fn probe_clause(&mut self) {
        if let Some(probe) = self.probe_mut() {
            probe.clause_start = probe.reads.len();
            probe.answers.clear();
        }
    }

    /// The search has matched in full.
    #[cold]
    pub(crate) fn probe_match(&mut self, last: Option<&Matched<'_>>) {
        let changes: Vec<_> = self.matched(last).into_iter().filter_map(|it| it.changed).collect();
        if let Some(probe) = self.probe_mut() {
            probe.changes.extend(changes);
        }
    }

    /// No fact matches a negated pattern, which may be because one has gone.
    #[cold]
    pub(crate) fn probe_absence(&mut self, pattern: &Pattern) {
        let change =
            self.searched().and_then(|it| self.last_change(Subject::Facts(it, pattern.class)));
        if let Some(probe) = self.probe_mut() {
            probe.changes.extend(change);
        }
    }

    /// The search turns back at the first of these clauses. For a negated pattern, `blocker` is
    /// the fact in the way.
    #[cold]
    pub(crate) fn probe_failure(
        &mut self,
        clauses: &[Clause],
        blocker: Option<(Ref, ObjectId)>,
        earlier: Option<&Matched<'_>>,
        registers: &Registers,
    ) {
        let left = clauses.len();
        let is_furthest = |it: &&mut Probe| it.failure.as_ref().is_none_or(|it| left < it.left);
        if self.probe_mut().filter(is_furthest).is_none() {
            return;
        }
        let miss = match (clauses[0].kind, blocker) {
            (_, Some((fact, memory))) => Miss::Blocked(self.fact_evidence(fact, memory)),
            (ClauseKind::Match(pattern), _) => {
                self.nearest(&self.program.patterns[pattern], registers)
            }
            _ => match self.clause_reads().iter().find_map(|&it| self.deadline_read(it)) {
                Some(tick) => Miss::Early(tick),
                None => Miss::False(self.values_read()),
            },
        };
        let (matched, registers) = (self.matched(earlier), registers.0.clone());
        if let Some(probe) = self.probe_mut() {
            probe.failure = Some(Failure { left, matched, registers, miss });
        }
    }

    fn matched(&self, last: Option<&Matched<'_>>) -> Vec<Evidence> {
        let chain = std::iter::successors(last, |matched| matched.earlier);
        let mut facts: Vec<_> = chain.map(|it| self.fact_evidence(it.fact, it.memory)).collect();
        facts.reverse();
        facts
    }

    fn clause_reads(&self) -> &[Read] {
        self.observer().probe.as_ref().map_or(&[], |it| &it.reads[it.clause_start..])
    }

    /// The memory that the current clause's pattern looked in, if it exists.
    fn searched(&self) -> Option<ObjectId> {
        self.clause_reads().iter().find_map(|read| match *read {
            Read::Facts { memory, .. } => Some(memory),
            _ => None,
        })
    }

    fn values_read(&self) -> Vec<Evidence> {
        let mut values: Vec<Evidence> = Vec::new();
        let read = self.clause_reads().iter().filter_map(|&read| {
            Some((self.read_evidence(read)?, matches!(read, Read::Contents(_))))
        });
        let answers = self.observer().probe.iter().flat_map(|it| it.answers.iter().cloned());
        for (value, is_contents) in answers.map(|it| (it, false)).chain(read) {
            // A container goes by the name of whatever holds it.
            let holder = values.iter().position(|it| is_contents && it.value == value.value);
            if let Some(holder) = holder.map(|at| &mut values[at]) {
                holder.changed = newest(holder.changed.take().into_iter().chain(value.changed));
            } else if values.len() == MOST_VALUES {
                break;
            } else if !values.iter().any(|it| (&it.name, &it.value) == (&value.name, &value.value))
            {
                values.push(value);
            }
        }
        values
    }

    /// The fact that fails the fewest of a pattern's tests. An index never offered it to the search.
    fn nearest(&mut self, pattern: &Pattern, registers: &Registers) -> Miss {
        let memory = self.searched();
        let facts = memory.map(|it| self.view().facts_of(it, pattern.class)).unwrap_or_default();
        let mut registers = Registers(registers.0.clone());
        let outer = self.observer_mut().probe.take();
        let nearest = self.aside(|machine| {
            let compared = facts.iter().take(MOST_COMPARED).filter_map(|&fact| {
                let (count, (test, wanted)) =
                    machine.failed_tests(pattern, fact, &mut registers)?;
                Some((count, fact, test, wanted))
            });
            compared.min_by_key(|&(count, ..)| count)
        });
        self.observer_mut().probe = outer;
        let Some((_, fact, test, wanted)) = nearest else {
            return Miss::NoFact {
                class: self.program.classes[pattern.class].written_name().to_owned(),
                memory: memory
                    .map_or("a memory that does not exist".into(), |it| self.memory_title(it)),
                removed: memory.and_then(|it| self.last_change(Subject::Facts(it, pattern.class))),
            };
        };
        let (field, ty) = self.tested_field(fact, test.field);
        Miss::Nearest {
            count: facts.len(),
            fact: self.reference_title(fact),
            test: self.site_of(test.span),
            field,
            wanted: wanted.and_then(|word| self.wanted(&test, word, ty)),
        }
    }

    /// How many tests a fact fails, and the first with its operand. A test that cannot be run
    /// again is taken to fail only if the others pass.
    fn failed_tests(
        &mut self,
        pattern: &Pattern,
        fact: Ref,
        registers: &mut Registers,
    ) -> Option<(usize, (FieldTest, Option<u64>))> {
        if let Some(register) = pattern.bind {
            registers[register] = fact.0;
        }
        let (mut failed, mut untried) = (Vec::new(), None);
        let fields = self.view().fields_of(fact);
        for test in &pattern.tests {
            match test.action {
                FieldAction::Compare { operand: Operand::Code(code), .. }
                    if self.analysis.code_purity[code] != Purity::Pure =>
                {
                    untried.get_or_insert((*test, None));
                }
                _ if self.passes(test, fact, fields, registers).is_ok_and(|it| it) => {}
                FieldAction::Compare { operand, .. } => {
                    failed.push((*test, self.operand(operand, registers).ok()));
                }
                FieldAction::Bind(_) => failed.push((*test, None)),
            }
        }
        Some((failed.len(), failed.first().copied().or(untried)?))
    }

    fn tested_field(&mut self, fact: Ref, field: FieldRef) -> (Evidence, Type) {
        let (name, ty) = match (field, fact.object()) {
            (FieldRef::Stored(index), Some(object)) => {
                let field = &self.program.classes[self.state.objects[object].class].fields
                    [usize::from(index)];
                let evidence = self.field_evidence(object, index);
                return (Evidence { name: field.name.clone(), ..evidence }, field.ty);
            }
            (FieldRef::Node(field), _) => (field.name(), field.ty()),
            (FieldRef::Property(name), _) => {
                (&*self.program.texts[name], enabl_program::Builtin::Object.into())
            }
            (FieldRef::Computed(name), _) => {
                let (name, value) = (self.program.texts[name].to_string(), "otherwise".to_owned());
                return (Evidence { name, value, changed: None }, Type::Boolean);
            }
            (FieldRef::Stored(_), None) => ("?", Type::Int),
        };
        let word = self.aside(|machine| machine.field_word(field, fact, None)).unwrap_or(0);
        (Evidence { name: name.to_owned(), value: self.word_title(word, ty), changed: None }, ty)
    }

    fn wanted(&self, test: &FieldTest, operand: u64, field: Type) -> Option<String> {
        let FieldAction::Compare { relation, domain, .. } = test.action else { return None };
        if let FieldRef::Computed(_) = test.field {
            return None;
        }
        let is_float = || f64::from(f64::from_bits(operand) as f32).to_bits() == operand;
        let ty = match domain {
            Domain::Real if is_float() => Type::Float,
            Domain::Real => Type::Double,
            Domain::Integer | Domain::Reference => field,
        };
        let relation = match relation {
            Relation::Eq => "",
            Relation::Ne => "anything but ",
            Relation::Lt => "less than ",
            Relation::Le => "at most ",
            Relation::Gt => "more than ",
            Relation::Ge => "at least ",
        };
        Some(format!("{relation}{}", self.word_title(operand, ty)))
    }

    /// The last change to anything that decided a search.
    pub(super) fn deciding_change(&self, probe: &Probe) -> Option<Arc<Cause>> {
        let blamed =
            probe.failure.iter().filter(|_| !probe.holds).filter_map(|it| match &it.miss {
                Miss::NoFact { removed, .. } => removed.clone(),
                Miss::Nearest { field: it, .. } | Miss::Blocked(it) => it.changed.clone(),
                _ => None,
            });
        let read = probe.reads.iter().filter_map(|&read| match read {
            Read::Variable(who, index) => self.last_change(Subject::Variable(who, index)),
            Read::Field(object, index) => self.last_change(Subject::Field(object, index)),
            Read::Contents(object) => self.last_change(Subject::Contents(object)),
            _ => None,
        });
        let supports = probe.changes.iter().filter(|_| probe.holds).cloned();
        newest(blamed.chain(read).chain(supports))
    }

    /// Why the condition of a behavior or of one of its steps does not hold.
    pub(super) fn verdict(&self, id: ConditionId, owner: BehaviorId, probe: Probe) -> Verdict {
        let condition = &self.program.conditions[id];
        let Some(Failure { left, matched, registers, miss }) = probe.failure else {
            let clause = self.site_of(condition.span);
            return Verdict {
                clause,
                matched: Vec::new(),
                bindings: Vec::new(),
                miss: Miss::Error(probe.error),
            };
        };
        let (passed, rest) = condition.clauses.split_at(condition.clauses.len() - left);
        let (behavior, frame) = (&self.program.behaviors[owner], self.program.frame(owner));
        let miss = match miss {
            Miss::False(_) if behavior.precondition == Some(id) => {
                self.miscast(owner, &registers).map_or(miss, Miss::Role)
            }
            Miss::False(_) => self.layers_miss(id, owner, passed.len()).unwrap_or(miss),
            _ => miss,
        };
        let parameters = if behavior.precondition == Some(id) { behavior.parameters } else { 0 };
        let bound = condition.commits.iter().filter_map(|&(register, place)| match place {
            Place::Local(index) if self.binds(passed, register) => Some((register, index)),
            _ => None,
        });
        let known = (0..parameters).map(|index| (index as Reg, index)).chain(bound);
        let bindings = known.map(|(register, index)| {
            let variable = &frame[usize::from(index)];
            let value = self.word_title(registers[usize::from(register)], variable.ty);
            Evidence { name: variable.name.clone(), value, changed: None }
        });
        Verdict { clause: self.site_of(rest[0].span), matched, bindings: bindings.collect(), miss }
    }

    /// What is wrong with the arguments of an interaction for its roles.
    fn miscast(&self, id: BehaviorId, arguments: &[u64]) -> Option<String> {
        let Purpose::Interaction(roles) = &self.program.behaviors[id].purpose else { return None };
        let role = |&at: &u16| {
            Some((
                &self.program.frame(id).get(usize::from(at))?.name,
                Ref(*arguments.get(usize::from(at))?),
            ))
        };
        let roles: Vec<_> = roles.iter().filter_map(role).collect();
        roles.iter().enumerate().find_map(|(at, &(name, holder))| {
            if holder == Ref::NULL {
                return Some(format!("{name} was null"));
            }
            let (other, _) = roles[..at].iter().find(|it| self.view().matches(it.1, holder))?;
            Some(format!("{} was both {other} and {name}", self.reference_title(holder)))
        })
    }

    fn binds(&self, clauses: &[Clause], register: Reg) -> bool {
        clauses.iter().any(|clause| {
            let ClauseKind::Match(pattern) = clause.kind else { return false };
            let pattern = &self.program.patterns[pattern];
            let binds =
                |it: &FieldTest| matches!(it.action, FieldAction::Bind(it) if it == register);
            pattern.bind == Some(register) || pattern.tests.iter().any(binds)
        })
    }

    /// A waiting condition has been tested, and its node is about to follow the result.
    #[cold]
    pub(crate) fn trace_poll(&mut self, watcher: Watcher, id: ConditionId, holds: Option<bool>) {
        let Some(probe) = self.finding(id) else { return };
        let (node, span) = (watcher.node, self.program.conditions[id].span);
        let owner = self.view().behavior_of(node);
        let purpose = &self.program.behaviors[owner].purpose;
        match (watcher.watch, holds) {
            (Watch::Test, Some(true)) if *purpose == Purpose::Pause => {
                self.decide(node, CauseKind::TimeUp, span, None);
            }
            (Watch::Context, Some(false)) if *purpose == Purpose::Timeout => {
                self.decide(node, CauseKind::TimeUp, span, None);
                self.trace_timeout(node, span);
            }
            (Watch::Test | Watch::Success, Some(false)) if !self.view().is_repeatable(watcher) => {
                let verdict = self.verdict(id, owner, probe);
                self.observer_mut().verdicts.insert(node, verdict);
            }
            (Watch::Test | Watch::Success, Some(true)) => {
                self.decide(node, CauseKind::Held, span, self.deciding_change(&probe));
                self.trace_met(node, id);
                self.trace_success(node);
            }
            (Watch::Context, Some(false)) | (Watch::Context | Watch::Success, None) => {
                self.decide(node, CauseKind::Lapsed, span, self.deciding_change(&probe));
                self.trace_lapse(node, self.verdict(id, owner, probe));
            }
            _ => {}
        }
    }

    /// A round of volition has the cause of its occasion, and the nomination adds the link.
    #[cold]
    pub(crate) fn trace_occasion(&mut self, wait: NodeId, test: ConditionId, has_come: bool) {
        // The search for a signal has no probe, but its wait's test finds the fact that is new.
        let probe = self.finding(test);
        if has_come {
            let probe = probe.or_else(|| self.try_out(test, &[]));
            let change = probe.filter(|it| !self.is_interval(it));
            self.move_along(wait, change.and_then(|it| self.deciding_change(&it)));
        }
    }

    fn is_interval(&self, probe: &Probe) -> bool {
        probe.reads.iter().any(|&it| self.deadline_read(it).is_some())
    }

    #[cold]
    pub(crate) fn trace_breach(&mut self, invariant: &Invariant) {
        if let Some(verdict) = self.refute(invariant.condition) {
            self.give_reason(
                self.context.who,
                Reason::Breach(invariant.name.clone(), verdict.into()),
            );
        }
    }

    /// Why a step's success test or a behavior's success condition does not hold now, if that can
    /// be known.
    pub(crate) fn waiting_for(&mut self, node: NodeId) -> Option<Verdict> {
        let (test, owner) = (self.view().success_test(node)?, self.view().behavior_of(node));
        self.within(self.context_of(node), |machine| match machine.try_out(test, &[]) {
            Some(probe) => (!probe.holds).then(|| machine.verdict(test, owner, probe)),
            None => machine.observer().verdicts.get(&node).cloned(),
        })
    }

    /// Why a pure condition that sees the variables of this behavior does not hold.
    pub(crate) fn refute_in(
        &mut self,
        condition: ConditionId,
        owner: BehaviorId,
    ) -> Option<Verdict> {
        let probe = self.try_out(condition, &[]).filter(|probe| !probe.holds)?;
        Some(self.verdict(condition, owner, probe))
    }

    /// Why a pure condition of the running character does not hold.
    pub(crate) fn refute(&mut self, condition: ConditionId) -> Option<Verdict> {
        let root = self.program.entities[self.state.characters[self.context.who].entity].root;
        self.refute_in(condition, root)
    }
}

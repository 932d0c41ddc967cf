//! The one matcher: a depth-first search over a condition's clauses, oldest WME first.
//!
//! Indexes only narrow down the candidates of a pattern. Clauses are never reordered, so the
//! indexed search and the plain scan run the same code in the same order.

use enabl_program::{
    ClassId, Clause, ClauseKind, Condition, ConditionId, Domain, FieldAction, FieldRef, FieldTest,
    MatchPlan, MemoryRef, Operand, Pattern, PatternId, Purity, Relation,
};

use super::{Machine, Registers, facts::KeyBuilder};
use crate::{
    Account,
    fault::{Fault, Run},
    store::{IndexKey, ObjectId, Read, Ref, Refs, Slots},
};

/// The memories that a rule's patterns search.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Scope<'m> {
    pub(crate) searched: &'m [ObjectId],
    pub(crate) bound: &'m [ObjectId],
}

/// A WME that a pattern has matched, on top of those of the clauses before.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Matched<'s> {
    pub(crate) fact: Ref,
    pub(crate) memory: ObjectId,
    pub(crate) earlier: Option<&'s Matched<'s>>,
}

/// Hears of each full match, and says whether to stop.
pub(super) type Visitor<'v, 'a> =
    dyn FnMut(&mut Machine<'a>, &mut Registers, Option<&Matched<'_>>) -> Run<bool> + 'v;

struct Search<'s, 'a> {
    scope: Scope<'s>,
    /// Whether memory may change during the search. Each pattern then tries the WMEs that were
    /// there when the search reached it.
    unstable: bool,
    visitor: Option<&'s mut Visitor<'s, 'a>>,
}

impl<'a> Machine<'a> {
    /// Whether a condition holds. The first match's bindings are left in the registers.
    #[inline(always)]
    pub(crate) fn holds(&mut self, id: ConditionId, registers: &mut Registers) -> Run<bool> {
        if self.is_scrutinised() {
            return self.holds_under_scrutiny(id, registers);
        }
        match self.program.conditions[id].clauses[..] {
            [Clause { kind: ClauseKind::Test(code), .. }] => Ok(self.run(code, registers)? != 0),
            [Clause { kind: ClauseKind::Match(pattern), span }]
                if self.analysis.condition_purity[id] != Purity::Effect =>
            {
                self.matches_any(pattern, registers).map_err(|fault| fault.at(span))
            }
            _ => self.search_first(id, registers),
        }
    }

    /// Whether a condition that starts with these arguments holds. Its bindings are dropped.
    pub(crate) fn holds_with(&mut self, id: ConditionId, arguments: &[u64]) -> Run<bool> {
        self.with_registers(|machine, registers| {
            registers.load(arguments);
            machine.holds(id, registers)
        })
    }

    /// The search for the commonest condition: one pattern, which changes nothing.
    #[inline(never)]
    fn matches_any(&mut self, pattern: PatternId, registers: &mut Registers) -> Run<bool> {
        let accept = |machine: &mut Self, _: &mut Registers, _, _| machine.burn(1).map(|()| true);
        self.find(pattern, Scope::default(), false, registers, accept)
    }

    #[cold]
    fn holds_under_scrutiny(&mut self, id: ConditionId, registers: &mut Registers) -> Run<bool> {
        self.metered(Account::Condition(id), |machine| {
            if machine.is_observed() {
                machine.holds_observed(id, registers)
            } else {
                machine.surveying(id, |machine| machine.search_first(id, registers))
            }
        })
    }

    pub(crate) fn search_first(&mut self, id: ConditionId, registers: &mut Registers) -> Run<bool> {
        let condition = &self.program.conditions[id];
        let unstable = self.analysis.condition_purity[id] == Purity::Effect;
        let mut search = Search { scope: Scope::default(), unstable, visitor: None };
        self.solve(&condition.clauses, &mut search, registers, None)
    }

    /// Asks the sensors, tests a condition, and keeps its bindings if it holds.
    pub(crate) fn test(&mut self, id: ConditionId, registers: &mut Registers) -> Run<bool> {
        self.sense_for(id);
        let holds = self.holds(id, registers)?;
        if holds {
            self.commit(&self.program.conditions[id], registers);
        }
        Ok(holds)
    }

    /// Visits each WME that matches a pattern which changes nothing, with its memory.
    pub(crate) fn each_fit(
        &mut self,
        id: PatternId,
        mut visit: impl FnMut(Ref, ObjectId),
    ) -> Run<()> {
        let (pattern, plan) = (&self.program.patterns[id], &self.analysis.plans[id]);
        self.with_registers(|machine, registers| {
            let memory = machine.resolve_memory(pattern.memory, registers)?;
            let key = machine.key_of(plan, registers)?;
            let Some(memory) = memory else { return Ok(()) };
            machine.note_search(id, memory, key);
            let mut candidates = machine.candidates(memory, plan.index, key);
            // Only a WME with tests left to run interrupts the pass.
            let has_rest = pattern.tests.len() > plan.checks.len();
            while let Some(fact) =
                machine.next_candidate(&mut candidates, memory, |machine, it| {
                    let checks_out = machine.checks_out(pattern, plan, it, registers);
                    if checks_out && !has_rest {
                        visit(it, memory);
                    }
                    checks_out && has_rest
                })?
            {
                if machine.passes_rest(pattern, plan, fact, registers)? {
                    visit(fact, memory);
                }
            }
            Ok(())
        })
    }

    /// The WMEs of a class that has a [listing](enabl_program::Analysis::listing), oldest first. The
    /// running code depends on which there are, and on these `fields`.
    pub(crate) fn listed(&mut self, memory: ObjectId, class: ClassId, fields: u32) -> Run<Refs> {
        let Some(index) = self.analysis.listing(class) else { return Ok(Refs::new()) };
        let key = KeyBuilder::new(index).0;
        self.note(Read::Facts { memory, key, fields });
        let (mut candidates, mut facts) = (self.candidates(memory, index, key), Refs::new());
        while let Some(fact) = self.next_candidate(&mut candidates, memory, |it, fact| {
            it.view().is_instance(fact, class)
        })? {
            facts.push(fact);
        }
        Ok(facts)
    }

    /// Visits every match of a condition. The visitor may change memory.
    pub(super) fn each_match<'s>(
        &mut self,
        condition: &Condition,
        scope: Scope<'s>,
        registers: &mut Registers,
        visitor: &'s mut Visitor<'s, 'a>,
    ) -> Run<()> {
        let mut search = Search { scope, unstable: true, visitor: Some(visitor) };
        self.solve(&condition.clauses, &mut search, registers, None).map(drop)
    }

    /// The same, where the first clause is a pattern and tries only these WMEs.
    pub(super) fn each_match_among<'s>(
        &mut self,
        condition: &Condition,
        firsts: &[(Ref, ObjectId)],
        registers: &mut Registers,
        visitor: &'s mut Visitor<'s, 'a>,
    ) -> Run<()> {
        let [Clause { kind: ClauseKind::Match(id), span }, ref rest @ ..] = condition.clauses[..]
        else {
            return Ok(());
        };
        let (pattern, plan) = (&self.program.patterns[id], &self.analysis.plans[id]);
        let mut search = Search { scope: Scope::default(), unstable: true, visitor: Some(visitor) };
        let mut follow = |machine: &mut Self, &(fact, memory): &(Ref, ObjectId)| {
            if machine.checks_out(pattern, plan, fact, registers)
                && machine.passes_rest(pattern, plan, fact, registers)?
            {
                machine.burn(1)?;
                let matched = Matched { fact, memory, earlier: None };
                machine.solve(rest, &mut search, registers, Some(&matched))?;
            }
            Ok(())
        };
        firsts.iter().try_for_each(|it| follow(self, it)).map_err(|it: Fault| it.at(span))
    }

    #[inline(always)]
    pub(crate) fn commit(&mut self, condition: &Condition, registers: &Registers) {
        for &(register, place) in &condition.commits {
            self.store(place, registers[register]);
        }
    }

    /// Returns whether the search has stopped at a match.
    fn solve(
        &mut self,
        clauses: &[Clause],
        search: &mut Search<'_, 'a>,
        registers: &mut Registers,
        earlier: Option<&Matched<'_>>,
    ) -> Run<bool> {
        let (scope, unstable) = (search.scope, search.unstable);
        let is_observed = self.is_observed();
        for (at, clause) in clauses.iter().enumerate() {
            if is_observed {
                self.probe_clause();
            }
            let mut blocker = None;
            let holds = match clause.kind {
                ClauseKind::Test(code) => self.run(code, registers).map(|word| word != 0),
                ClauseKind::NoMatch(pattern) => {
                    let unstable = unstable
                        && self.analysis.clause_purity(self.program, clause.kind) == Purity::Effect;
                    let found =
                        self.find(pattern, scope, unstable, registers, |_, _, fact, memory| {
                            blocker = Some((fact, memory));
                            Ok(true)
                        });
                    if is_observed && blocker.is_none() {
                        self.probe_absence(&self.program.patterns[pattern]);
                    }
                    found.map(|it| !it)
                }
                ClauseKind::Match(pattern) => {
                    let rest = |machine: &mut Self, registers: &mut Registers, fact, memory| {
                        machine.burn(1)?;
                        let matched = Matched { fact, memory, earlier };
                        machine.solve(&clauses[at + 1..], search, registers, Some(&matched))
                    };
                    match self.find(pattern, scope, unstable, registers, rest) {
                        Ok(true) => return Ok(true),
                        exhausted => exhausted,
                    }
                }
            };
            if !holds.map_err(|fault| fault.at(clause.span))? {
                if is_observed {
                    self.probe_failure(&clauses[at..], blocker, earlier, registers);
                } else if let Some(survey) = self.scratch.survey.get_mut() {
                    survey.clauses_left = survey.clauses_left.min(clauses.len() - at);
                }
                return Ok(false);
            }
        }
        if is_observed {
            self.probe_match(earlier);
        }
        search.visitor.as_mut().map_or(Ok(true), |visitor| visitor(self, registers, earlier))
    }

    /// Offers each WME that matches a pattern to `accept`, until it returns true.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        id: PatternId,
        scope: Scope<'_>,
        unstable: bool,
        registers: &mut Registers,
        mut accept: impl FnMut(&mut Self, &mut Registers, Ref, ObjectId) -> Run<bool>,
    ) -> Run<bool> {
        let (pattern, plan) = (&self.program.patterns[id], &self.analysis.plans[id]);
        let single;
        let memories = match pattern.memory {
            MemoryRef::Searched if !scope.searched.is_empty() => scope.searched,
            MemoryRef::Bound if !scope.bound.is_empty() => scope.bound,
            memory => {
                single = self.resolve_memory(memory, registers)?;
                single.as_slice()
            }
        };
        let key = self.key_of(plan, registers)?;
        for &memory in memories {
            self.note_search(id, memory, key);
            let mut candidates = match unstable {
                true => self.snapshot(memory, id, (memories.len() == 1).then_some(key))?,
                false => self.candidates(memory, plan.index, key),
            };
            let mut offer = |machine: &mut Self| loop {
                let checks = |machine: &Self, it| machine.checks_out(pattern, plan, it, registers);
                let Some(fact) = machine.next_candidate(&mut candidates, memory, checks)? else {
                    return Ok(false);
                };
                if machine.passes_rest(pattern, plan, fact, registers)?
                    && accept(machine, registers, fact, memory)?
                {
                    return Ok(true);
                }
            };
            let is_accepted: Run<bool> = offer(self);
            self.put_away(candidates);
            if is_accepted? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Also has the running code depend on the variables that the plan's checks read.
    #[inline(always)]
    fn key_of(&mut self, plan: &MatchPlan, registers: &mut Registers) -> Run<IndexKey> {
        let mut key = KeyBuilder::new(plan.index);
        for (&operand, &(_, is_reference)) in
            plan.key.iter().zip(&self.analysis.indexes[plan.index].fields)
        {
            let word = self.operand(operand, registers)?;
            key = key.push(self.view(), word, is_reference);
        }
        for &place in &plan.variables {
            self.load(place);
        }
        Ok(key.0)
    }

    #[inline(always)]
    pub(crate) fn probe(&mut self, count: usize) -> Run<()> {
        self.probes = self.probes.checked_sub(count as u64).ok_or_else(|| {
            Fault::limit(
                "this test looks at too many combinations of WMEs; narrow its first patterns",
            )
        })?;
        Ok(())
    }

    pub(crate) fn probes_left(&self) -> u64 {
        self.probes
    }

    /// Runs the field tests that a pattern has beyond its [checks](Self::checks_out).
    #[inline(always)]
    fn passes_rest(
        &mut self,
        pattern: &Pattern,
        plan: &MatchPlan,
        fact: Ref,
        registers: &mut Registers,
    ) -> Run<bool> {
        for test in &pattern.tests[plan.checks.len()..] {
            if !self.passes(test, fact, self.view().fields_of(fact), registers)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The pattern's own subscription covers this read.
    #[inline(always)]
    pub(crate) fn field_word(
        &mut self,
        field: FieldRef,
        fact: Ref,
        fields: Option<Slots>,
    ) -> Run<u64> {
        Ok(match (field, fact.node()) {
            (FieldRef::Stored(field), _) => {
                fields.map_or(0, |it| self.state.slots[it.at(field)].word)
            }
            (FieldRef::Node(field), Some(node)) => self.node_field(node, field)?,
            (FieldRef::Property(name), Some(node)) => {
                self.property(node, &self.program.texts[name]).0
            }
            (FieldRef::Computed(_), _) | (_, None) => 0,
        })
    }

    #[inline(always)]
    pub(crate) fn passes(
        &mut self,
        test: &FieldTest,
        fact: Ref,
        fields: Option<Slots>,
        registers: &mut Registers,
    ) -> Run<bool> {
        let word = self.field_word(test.field, fact, fields)?;
        Ok(match test.action {
            FieldAction::Bind(register) => {
                registers[register] = word;
                true
            }
            FieldAction::Compare { relation, domain, promote, operand } => {
                let left = promote.map_or(word, |conversion| conversion.apply(word));
                let right = self.operand(operand, registers)?;
                match domain {
                    Domain::Integer => relate(relation, left as i64, right as i64),
                    Domain::Real => relate(relation, f64::from_bits(left), f64::from_bits(right)),
                    Domain::Reference => {
                        self.view().matches(Ref(left), Ref(right)) == (relation == Relation::Eq)
                    }
                }
            }
        })
    }

    #[inline(always)]
    pub(crate) fn operand(&mut self, operand: Operand, registers: &mut Registers) -> Run<u64> {
        Ok(match operand {
            Operand::Place(place) => self.load(place),
            Operand::NamedCharacter(name) => {
                Ref::from(self.character_named(&self.program.texts[name])).0
            }
            Operand::Code(code) => self.run(code, registers)?,
            _ => self.at_hand(operand, &self.context, registers),
        })
    }

    /// The memory, if it exists now. A test takes one that does not as empty.
    #[inline(always)]
    pub(crate) fn resolve_memory(
        &mut self,
        memory: MemoryRef,
        registers: &mut Registers,
    ) -> Run<Option<ObjectId>> {
        Ok(match memory {
            MemoryRef::Own | MemoryRef::Searched | MemoryRef::Bound => Some(self.own_memory()),
            MemoryRef::Named(name) => self.memory_named(&self.program.texts[name]),
            MemoryRef::Code(code) => {
                let reference = Ref(self.run(code, registers)?);
                self.find_memory(reference)
            }
        })
    }

    /// The memory that a step names, which must exist.
    pub(crate) fn step_memory(&mut self, memory: MemoryRef) -> Run<ObjectId> {
        match memory {
            MemoryRef::Own | MemoryRef::Searched | MemoryRef::Bound => Ok(self.own_memory()),
            MemoryRef::Named(name) => self.require_memory(name.into()),
            MemoryRef::Code(code) => {
                self.call(code, &[]).and_then(|word| self.require_memory(Ref(word)))
            }
        }
    }
}

#[inline]
pub(super) fn relate<T: PartialOrd>(relation: Relation, left: T, right: T) -> bool {
    match relation {
        Relation::Eq => left == right,
        Relation::Ne => left != right,
        Relation::Lt => left < right,
        Relation::Le => left <= right,
        Relation::Gt => left > right,
        Relation::Ge => left >= right,
    }
}

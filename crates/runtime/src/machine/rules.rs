//! Rules, and the declared effects that they share with stand-ins.

use enabl_program::{ConditionId, Effect, EffectKind, MemoryRef, REGISTERS, RuleId, RuleMemories};
use smallvec::SmallVec;

use super::{Machine, Registers, Scope, matcher::Matched};
use crate::{
    Mark,
    fault::Run,
    store::{ObjectId, Ref, Words},
};

/// What it costs to keep a match's registers for later.
const KEPT_MATCH_FUEL: usize = 32;

/// How many sets of registers are kept for later, once a trigger is through with them.
const SPARE_REGISTERS: usize = 32;

/// WMEs that effects may name, each with its memory.
type Known = SmallVec<[(Ref, ObjectId); 4]>;

/// The WMEs of a match in the order of their patterns.
fn chain(last: Option<&Matched<'_>>) -> Known {
    let chain = std::iter::successors(last, |matched| matched.earlier);
    let mut matched: Known = chain.map(|it| (it.fact, it.memory)).collect();
    matched.reverse();
    matched
}

/// Where effects look and write.
#[derive(Clone, Copy)]
struct Targets<'m> {
    scope: Scope<'m>,
    out: ObjectId,
    touched: Option<ObjectId>,
    modified: Option<ObjectId>,
}

impl Machine<'_> {
    /// Runs the rules of a `run_rule` or `run_rulegroup` step.
    pub(crate) fn run_rule_step(&mut self, rules: &[RuleId], memories: &RuleMemories) -> Run<()> {
        let mut all = |memories: &[MemoryRef]| -> Run<Vec<_>> {
            memories.iter().map(|&memory| self.step_memory(memory)).collect()
        };
        let (searched, bound) = (all(&memories.search)?, all(&memories.bind)?);
        let mut one = |memory: Option<MemoryRef>| memory.map(|it| self.step_memory(it)).transpose();
        let (out, touched, modified) =
            (one(memories.out)?, one(memories.touched)?, one(memories.modified)?);
        let bound = if bound.is_empty() { &searched } else { &bound };
        let scope = Scope { searched: &searched, bound };
        self.run_rules(
            rules,
            Targets { scope, out: out.unwrap_or(self.own_memory()), touched, modified },
        )
    }

    /// Runs the policy of a `choose` step, whose `bindMem` holds the options.
    pub(crate) fn run_policy(&mut self, rules: &[RuleId], options: ObjectId) -> Run<()> {
        self.run_rules(rules, self.plain_targets(Scope { searched: &[], bound: &[options] }))
    }

    /// Finds all the matches of a rule, and only then applies its effects to each.
    pub(crate) fn run_trigger(&mut self, id: RuleId) -> Run<()> {
        let rule = &self.program.rules[id];
        let condition = &self.program.conditions[rule.condition];
        self.sense_for(rule.condition);
        let mut matches = SmallVec::<[_; 4]>::new();
        self.with_registers(|machine, registers| {
            let mut keep =
                |machine: &mut Self, registers: &mut Registers, last: Option<&Matched<'_>>| {
                    machine.burn(KEPT_MATCH_FUEL)?;
                    let mut kept = machine.take_registers();
                    kept.load(&registers.0[..REGISTERS]);
                    matches.push((kept, chain(last)));
                    Ok(false)
                };
            machine.each_match(condition, Scope::default(), registers, &mut keep)
        })?;
        matches.into_iter().try_for_each(|(mut registers, matched)| {
            self.mark(self.context.who, Mark::Fired(id));
            self.commit(condition, &registers);
            let targets = self.plain_targets(Scope::default());
            let result = self.apply(&rule.effects, targets, matched, &mut registers);
            if self.scratch.registers.len() < SPARE_REGISTERS {
                self.scratch.registers.push(registers);
            }
            result
        })
    }

    /// Visits each match of a condition that starts with these arguments.
    pub(crate) fn for_each_match(
        &mut self,
        id: ConditionId,
        arguments: &[u64],
        visit: impl FnMut(&mut Self, &mut Registers) -> Run<()>,
    ) -> Run<()> {
        self.sense_for(id);
        self.for_each_match_among(id, arguments, None, visit)
    }

    /// The same without asking the sensors. The first pattern tries only the `firsts`, if given.
    pub(crate) fn for_each_match_among(
        &mut self,
        id: ConditionId,
        arguments: &[u64],
        firsts: Option<&[(Ref, ObjectId)]>,
        mut visit: impl FnMut(&mut Self, &mut Registers) -> Run<()>,
    ) -> Run<()> {
        let condition = &self.program.conditions[id];
        let mut visit = |machine: &mut Self, registers: &mut Registers, _: Option<&Matched<'_>>| {
            machine.commit(condition, registers);
            visit(machine, registers).map(|()| false)
        };
        self.with_registers(|machine, registers| {
            registers.load(arguments);
            match firsts {
                Some(firsts) => machine.each_match_among(condition, firsts, registers, &mut visit),
                None => machine.each_match(condition, Scope::default(), registers, &mut visit),
            }
        })
    }

    /// Applies effects once to a memory. `matched` has the WMEs that they may name, each with its own.
    pub(crate) fn apply_effects(
        &mut self,
        effects: &[Effect],
        out: ObjectId,
        matched: &[(Ref, ObjectId)],
        registers: &mut Registers,
    ) -> Run<()> {
        self.apply(
            effects,
            Targets { out, ..self.plain_targets(Scope::default()) },
            Known::from_slice(matched),
            registers,
        )
    }

    fn plain_targets<'m>(&self, scope: Scope<'m>) -> Targets<'m> {
        Targets { scope, out: self.own_memory(), touched: None, modified: None }
    }

    fn run_rules(&mut self, rules: &[RuleId], targets: Targets<'_>) -> Run<()> {
        for &id in rules {
            let rule = &self.program.rules[id];
            let condition = &self.program.conditions[rule.condition];
            self.sense_for(rule.condition);
            let mut fire =
                |machine: &mut Self, registers: &mut Registers, last: Option<&Matched<'_>>| {
                    machine.mark(machine.context.who, Mark::Fired(id));
                    machine.commit(condition, registers);
                    machine.fire(&rule.effects, targets, chain(last), registers).map(|()| false)
                };
            self.with_registers(|machine, registers| {
                machine.each_match(condition, targets.scope, registers, &mut fire)
            })?;
        }
        Ok(())
    }

    /// Applies a rule's effects to one match, and lists the WMEs that they changed.
    fn fire(
        &mut self,
        effects: &[Effect],
        targets: Targets<'_>,
        matched: Known,
        registers: &mut Registers,
    ) -> Run<()> {
        let Some(modified) = targets.modified else {
            return self.apply(effects, targets, matched, registers);
        };
        let before: Vec<_> = matched.iter().map(|&(fact, _)| self.field_words(fact)).collect();
        self.apply(effects, targets, Known::from_slice(&matched), registers)?;
        for ((fact, memory), before) in matched.into_iter().zip(before) {
            if self.is_listed(memory, fact) && self.field_words(fact) != before {
                self.add_once(modified, fact)?;
            }
        }
        Ok(())
    }

    fn apply(
        &mut self,
        effects: &[Effect],
        targets: Targets<'_>,
        mut known: Known,
        registers: &mut Registers,
    ) -> Run<()> {
        effects.iter().try_for_each(|effect| {
            self.apply_one(&effect.kind, targets, &mut known, registers)
                .map_err(|it| it.at(effect.span))
        })
    }

    fn apply_one(
        &mut self,
        effect: &EffectKind,
        targets: Targets<'_>,
        known: &mut Known,
        registers: &mut Registers,
    ) -> Run<()> {
        let source = |fact| known.iter().find(|it| it.0 == fact).map_or(targets.out, |it| it.1);
        match *effect {
            EffectKind::Assert { class, ref fields, bind } => {
                let fact = self.new_fact(class)?;
                for &(field, value) in fields {
                    let word = self.operand(value, registers)?;
                    self.set_field(fact, field, word)?;
                }
                if let Some(register) = bind {
                    registers[register] = fact.0;
                    known.push((fact, targets.out));
                }
                self.add_fact(targets.out, fact)?;
            }
            EffectKind::Modify { fact, ref fields, .. } => {
                let words = fields.iter().map(|&(_, value)| self.operand(value, registers));
                for (&(field, _), word) in fields.iter().zip(words.collect::<Run<Words>>()?) {
                    self.set_field(Ref(registers[fact]), field, word)?;
                }
            }
            EffectKind::Retract(pattern) => {
                self.find(pattern, targets.scope, true, registers, |machine, _, fact, memory| {
                    machine.retract(memory, fact, targets);
                    Ok(false)
                })?;
            }
            EffectKind::Delete(register) => {
                let fact = Ref(registers[register]);
                self.retract(source(fact), fact, targets);
            }
            EffectKind::Touch(register) => {
                let fact = Ref(registers[register]);
                if let Some(touched) =
                    targets.touched.filter(|_| self.is_listed(source(fact), fact))
                {
                    self.add_once(touched, fact)?;
                }
            }
            EffectKind::Copy(register) => {
                let copy = self.clone_fact(Ref(registers[register]))?;
                self.add_fact(targets.out, copy)?;
            }
            EffectKind::Code(code) => _ = self.run(code, registers)?,
        }
        Ok(())
    }

    fn retract(&mut self, memory: ObjectId, fact: Ref, targets: Targets<'_>) {
        let lists = [targets.touched, targets.modified].into_iter().flatten();
        for memory in lists.filter(|&list| list != memory).chain([memory]) {
            self.delete_fact(memory, fact);
        }
    }

    fn add_once(&mut self, memory: ObjectId, fact: Ref) -> Run<()> {
        if self.is_listed(memory, fact) { Ok(()) } else { self.add_fact(memory, fact) }
    }

    /// What an effect can change of a WME: its fields, or a node's score.
    fn field_words(&self, fact: Ref) -> Vec<u64> {
        let view = self.view();
        match (fact.node(), view.class_of(fact)) {
            (Some(node), _) => vec![self.state.extra(node).map_or(0, |extra| extra.score as u64)],
            (None, class) => {
                let count = class.map_or(0, |class| self.program.classes[class].fields.len());
                (0..count as u16).map(|field| view.stored_field(fact, field)).collect()
            }
        }
    }
}

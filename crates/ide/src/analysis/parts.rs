//! A program as its author wrote it: behaviors, rules and cues, each once, with all that they do.

use std::collections::{BTreeMap, BTreeSet};

use enabl_compiler::Source;
use enabl_program::*;

use super::{
    NodeKind,
    accesses::{Access, Accesses, Entry, Registers, Subject, Verb},
    is_own,
};

pub(super) struct Part {
    pub(super) kind: NodeKind,
    /// A behavior has its goal's.
    pub(super) name: String,
    pub(super) span: Span,
    /// What it was compiled to, for each entity.
    pub(super) behaviors: Vec<BehaviorId>,
    pub(super) steps: BTreeSet<Span>,
    pub(super) conditions: BTreeSet<Span>,
    pub(super) pursuits: Vec<Pursuit>,
    pub(super) acts: BTreeSet<(EntityId, ActId)>,
    pub(super) claims: Vec<(ResourceId, Span)>,
    pub(super) accesses: Vec<Access>,
}

pub(super) struct Pursuit {
    pub(super) goal: GoalId,
    pub(super) is_spawned: bool,
    pub(super) span: Span,
}

pub(super) struct Parts {
    /// In the order written.
    pub(super) all: Vec<Part>,
    positions: BTreeMap<BehaviorId, usize>,
}

impl Parts {
    pub(super) fn new(program: &Program, sources: &[Source]) -> Self {
        let mut finder = Finder {
            program,
            sources,
            accesses: Accesses::new(program, sources),
            parts: BTreeMap::new(),
        };
        program.behaviors.iter().for_each(|(id, _)| finder.behavior(id));
        program.cues.values().for_each(|it| finder.cue(it));
        for step in program.steps.values() {
            if let StepKind::Deliberate(volition) = &step.kind {
                finder.volition(volition, program.entity_of(step));
            }
        }
        for (id, entity) in program.entities.iter() {
            entity.mind.iter().for_each(|it| finder.mind(it, id));
        }
        let mut all: Vec<_> = finder.parts.into_values().collect();
        all.retain(|it| it.kind != NodeKind::Root || !it.steps.is_empty());
        let positions =
            (0..).zip(&all).flat_map(|(at, it)| it.behaviors.iter().map(move |&id| (id, at)));
        Self { positions: positions.collect(), all }
    }

    /// The positions of the parts that can pursue a goal.
    pub(super) fn serving(&self, goal: &Goal) -> impl Iterator<Item = usize> {
        goal.candidates.iter().filter_map(|it| self.positions.get(it).copied())
    }
}

struct Finder<'a> {
    program: &'a Program,
    sources: &'a [Source],
    accesses: Accesses<'a>,
    parts: BTreeMap<(Span, NodeKind, String), Part>,
}

impl<'a> Finder<'a> {
    fn walk(&mut self, kind: NodeKind, name: &str, span: Span, entity: EntityId) -> Walk<'_, 'a> {
        let part = self.parts.entry((span, kind, name.to_owned())).or_insert_with(|| Part {
            kind,
            name: name.to_owned(),
            span,
            behaviors: Vec::new(),
            steps: BTreeSet::new(),
            conditions: BTreeSet::new(),
            pursuits: Vec::new(),
            acts: BTreeSet::new(),
            claims: Vec::new(),
            accesses: Vec::new(),
        });
        let (program, sources, accesses) = (self.program, self.sources, &mut self.accesses);
        Walk {
            program,
            sources,
            accesses,
            part,
            entity,
            frame: None,
            site: None,
            pending: Vec::new(),
        }
    }

    fn behavior(&mut self, id: BehaviorId) {
        let (program, behavior) = (self.program, &self.program.behaviors[id]);
        let entity = &program.entities[behavior.entity];
        let kind = match behavior.purpose {
            _ if entity.root == id => NodeKind::Root,
            Purpose::Manager => NodeKind::Manager,
            _ if !program.is_declared(id) => return,
            Purpose::WrapOn(_) => NodeKind::WrapOn,
            _ => NodeKind::Goal,
        };
        let name = if kind == NodeKind::Root { &entity.name } else { program.goal_name(id) };
        let mut walk = self.walk(kind, name, behavior.span, behavior.entity);
        walk.part.behaviors.push(id);
        walk.pending.push((id, None));
        let mut seen = BTreeSet::new();
        while let Some((id, caller)) = walk.pending.pop() {
            if seen.insert(id) {
                walk.behavior(id, caller);
            }
        }
    }

    fn cue(&mut self, cue: &Cue) {
        let mut walk = self.walk(NodeKind::Cue, &cue.name, cue.span, EntityId::WORLD);
        let mut registers = Registers::of(cue.parameters.iter().map(|it| it.field.ty));
        cue.precondition.into_iter().for_each(|it| walk.condition(it, &mut registers));
        walk.code(Some(cue.body), &registers);
    }

    /// What a mind's declarations test and change, beyond the steps of those that are behaviors.
    fn mind(&mut self, mind: &Mind, entity: EntityId) {
        let program = self.program;
        let arguments = |id| Registers::of(program.parameter_types(id));
        let domain = program.analysis().faculties[entity].as_ref().map(|it| &it.domain);
        for it in &mind.appraisals {
            let rule = &program.rules[it.rule];
            self.walk(NodeKind::Rule, &rule.name, it.span, entity)
                .condition(rule.condition, &mut Registers::default());
        }
        for it in &mind.interests {
            let mut walk = self.walk(NodeKind::Rule, &it.name, it.span, entity);
            let activation = it.activation.iter().map(|it| it.condition);
            activation
                .chain([it.protects])
                .for_each(|it| walk.condition(it, &mut Registers::default()));
        }
        for (position, it) in mind.aims.iter().enumerate() {
            let span = program.behaviors[it.behavior].span;
            let mut walk = self.walk(NodeKind::Goal, program.goal_name(it.behavior), span, entity);
            it.activation
                .iter()
                .for_each(|it| walk.condition(it.condition, &mut Registers::default()));
            it.success
                .iter()
                .chain(&it.failures)
                .for_each(|&test| walk.condition(test, &mut arguments(it.behavior)));
            let actions = domain.into_iter().flat_map(|it| it.serving(it.owner_of_goal(position)));
            walk.part.pursuits.retain(|it| !program.goals[it.goal].name.starts_with(MIND));
            actions
                .filter_map(|it| mind.actions[it as usize].goal)
                .for_each(|it| walk.pursue(it, false, span));
        }
        for it in &mind.actions {
            let behavior = &program.behaviors[it.behavior];
            let mut walk =
                self.walk(NodeKind::Goal, program.goal_name(it.behavior), behavior.span, entity);
            let mut registers = arguments(it.behavior);
            behavior.precondition.into_iter().for_each(|it| walk.tests(it, &mut registers));
            it.outcomes
                .iter()
                .filter(|it| it.is_caused)
                .for_each(|it| walk.effects(&it.effects, registers.clone()));
        }
    }

    fn volition(&mut self, volition: &Volition, entity: EntityId) {
        let program = self.program;
        for rule in volition.triggers.iter().map(|&it| &program.rules[it]) {
            let span = program.conditions[rule.condition].span;
            self.walk(NodeKind::Rule, &rule.name, span, entity).rule(rule);
        }
        for Nomination { name, condition, goal, influences, span, .. } in &volition.nominations {
            let mut walk = self.walk(NodeKind::Rule, name, *span, entity);
            walk.condition(*condition, &mut Registers::default());
            for influence in influences {
                let mut registers = Registers::of(program.goals[*goal].parameters.iter().copied());
                walk.condition(influence.condition, &mut registers);
            }
            walk.pursue(*goal, true, *span);
            while let Some((wrapping, caller)) = walk.pending.pop() {
                walk.behavior(wrapping, caller);
            }
        }
    }
}

/// Gathers what one part does.
struct Walk<'w, 'a> {
    program: &'a Program,
    sources: &'a [Source],
    accesses: &'w mut Accesses<'a>,
    part: &'w mut Part,
    entity: EntityId,
    frame: Option<BehaviorId>,
    /// The step being read, which stands for what the library's stand-ins and rules do for it.
    site: Option<Span>,
    /// Blocks and hidden behaviors. A wrapping comes with the pursuit that it stands for.
    pending: Vec<(BehaviorId, Option<(bool, Span)>)>,
}

impl Walk<'_, '_> {
    fn behavior(&mut self, id: BehaviorId, caller: Option<(bool, Span)>) {
        let (program, it) = (self.program, &self.program.behaviors[id]);
        (self.entity, self.frame, self.site) = (it.entity, Some(id), None);
        let mut registers =
            Registers::of(it.variables.iter().take(it.parameters.into()).map(|it| it.ty));
        // A `cooldown` or a role alone also makes a precondition.
        let is_written = it.precondition_wording != Wording::default();
        match it.precondition {
            Some(condition) if is_written => self.condition(condition, &mut registers),
            _ => {}
        }
        for condition in it.preferences.iter().filter_map(|it| it.condition) {
            self.condition(condition, &mut registers.clone());
        }
        let watched = [it.context_condition, it.success_condition].into_iter().flatten();
        for condition in watched.filter(|_| it.purpose != Purpose::Timeout) {
            self.condition(condition, &mut Registers::default());
        }
        self.code(it.init.into_iter().chain(it.setup), &Registers::default());
        self.part.claims.extend(
            it.uses.iter().flat_map(|it| &it.claims).map(|claim| (claim.resource, it.span)),
        );
        if let Some(cleanup) = &it.cleanup {
            let copies =
                cleanup.captures.iter().filter_map(|&at| program.frame(id).get(usize::from(at)));
            self.code(cleanup.code.iter().copied(), &Registers::of(copies.map(|it| it.ty)));
            cleanup.goal.into_iter().for_each(|goal| self.pursue(goal, false, it.span));
        }
        it.entry.iter().chain(&it.steps).for_each(|&step| self.step(step, caller));
    }

    fn step(&mut self, id: StepId, caller: Option<(bool, Span)>) {
        let (program, step, none) = (self.program, &self.program.steps[id], Registers::default());
        let holder = &program.behaviors[step.behavior];
        let is_made_up = matches!(
            holder.purpose,
            Purpose::Timeout | Purpose::Pause | Purpose::Wrapping | Purpose::Counting
        );
        if program.is_written(id) && !is_made_up && holder.entry != Some(id) {
            self.part.steps.insert(step.span);
        }
        self.site = Some(step.span);
        if let Some(test) = step.success_test.filter(|_| holder.purpose != Purpose::Pause) {
            self.condition(test, &mut none.clone());
        }
        self.pending.extend(step.kind.blocks().into_iter().flatten().map(|it| (it, caller)));
        match &step.kind {
            StepKind::Goal { goal, arguments } | StepKind::Instead { goal, arguments, .. } => {
                let (is_spawned, span) = caller.unwrap_or((false, step.span));
                self.code(*arguments, &none);
                self.pursue(*goal, is_spawned, span);
            }
            StepKind::Spawn { goal, arguments, at } => {
                self.code(arguments.iter().chain(at).copied(), &none);
                self.pursue(*goal, true, step.span);
            }
            StepKind::Act { act, arguments, stand_in } => {
                self.code(*arguments, &none);
                self.part.acts.insert((self.entity, *act));
                stand_in.iter().for_each(|&it| self.stand_in(&program.stand_ins[it], *act));
            }
            StepKind::Mental(code) => self.code(Some(*code), &none),
            StepKind::If { test, .. } if holder.purpose != Purpose::Counting => {
                self.condition(*test, &mut none.clone());
            }
            StepKind::RunRules { rules, .. } | StepKind::Choose { policy: rules, .. } => {
                rules.iter().for_each(|&it| self.rule(&program.rules[it]));
            }
            StepKind::Perform { parts, .. } => {
                parts.iter().for_each(|&it| self.pursue(it, false, step.span))
            }
            _ => {}
        }
    }

    fn pursue(&mut self, goal: GoalId, is_spawned: bool, span: Span) {
        let Some(&first) = self.program.goals[goal].candidates.first() else { return };
        match self.program.behaviors[first].purpose {
            Purpose::Part | Purpose::Cleanup => self.pending.push((first, None)),
            // An entity's own layers count as part of its root.
            Purpose::Stack if !self.program.is_declared(first) => self.pending.push((first, None)),
            Purpose::Wrapping => self.pending.push((first, Some((is_spawned, span)))),
            // These start by themselves.
            Purpose::Manager | Purpose::Volition => {}
            // A wrap-on does not apply to its own steps.
            Purpose::WrapOn(_) if self.part.behaviors.contains(&first) => {}
            _ => self.part.pursuits.push(Pursuit { goal, is_spawned, span }),
        }
    }

    fn stand_in(&mut self, it: &StandIn, act: ActId) {
        let registers = Registers::of(self.program.acts[act].parameters.iter().copied());
        it.fail_condition.into_iter().for_each(|it| self.tests(it, &mut registers.clone()));
        self.effects(&it.effects, registers.clone());
        self.code(
            [it.on_start, it.on_success, it.on_failure, it.on_abort].into_iter().flatten(),
            &registers,
        );
    }

    fn rule(&mut self, rule: &Rule) {
        let mut registers = Registers::default();
        self.condition(rule.condition, &mut registers);
        self.effects(&rule.effects, registers);
    }

    fn effects(&mut self, effects: &[Effect], mut registers: Registers) {
        for Effect { kind, span } in effects {
            match *kind {
                EffectKind::Assert { class, bind, .. } => {
                    self.note(Verb::Adds, Subject::Fact(class), *span);
                    bind.into_iter().for_each(|it| registers.declare(it, Type::Ref(class)));
                }
                EffectKind::Retract(it) => {
                    self.note(Verb::Removes, Subject::Fact(self.program.patterns[it].class), *span);
                }
                EffectKind::Delete(it) | EffectKind::Copy(it) => {
                    let verb = if matches!(kind, EffectKind::Copy(_)) {
                        Verb::Adds
                    } else {
                        Verb::Removes
                    };
                    registers.classes(it).for_each(|it| self.note(verb, Subject::Fact(it), *span));
                }
                EffectKind::Code(code) => registers = self.run(code, &registers, false),
                EffectKind::Modify { class, .. } => {
                    self.note(Verb::Changes, Subject::Fact(class), *span)
                }
                EffectKind::Touch(_) => {}
            }
        }
    }

    fn condition(&mut self, id: ConditionId, registers: &mut Registers) {
        self.part.conditions.insert(self.program.conditions[id].span);
        self.tests(id, registers);
    }

    /// Leaves the condition's bindings in the registers.
    fn tests(&mut self, id: ConditionId, registers: &mut Registers) {
        let program = self.program;
        for Clause { kind, span } in &program.conditions[id].clauses {
            let pattern = match *kind {
                ClauseKind::Match(it) | ClauseKind::NoMatch(it) => &program.patterns[it],
                ClauseKind::Test(code) => {
                    self.run(code, registers, true);
                    continue;
                }
            };
            self.note(Verb::Tests, Subject::Fact(pattern.class), *span);
            pattern.bind.into_iter().for_each(|it| registers.declare(it, Type::Ref(pattern.class)));
            for test in &pattern.tests {
                match (test.action, test.field) {
                    (FieldAction::Bind(register), FieldRef::Stored(at)) => {
                        let field = program.classes[pattern.class].fields.get(usize::from(at));
                        field.into_iter().for_each(|it| registers.declare(register, it.ty));
                    }
                    (FieldAction::Compare { operand: Operand::Place(place), .. }, _) => {
                        let subject = match place {
                            Place::Variable(at) => Subject::Variable(self.entity, at),
                            Place::Global(at) => Subject::Variable(EntityId::WORLD, at),
                            Place::Local(_) => continue,
                        };
                        self.note(Verb::Tests, subject, test.span);
                    }
                    _ => {}
                }
            }
            code_in(pattern).for_each(|it| _ = self.run(it, registers, true));
        }
    }

    fn code(&mut self, code: impl IntoIterator<Item = CodeId>, registers: &Registers) {
        code.into_iter().for_each(|it| _ = self.run(it, registers, false));
    }

    fn run(&mut self, code: CodeId, registers: &Registers, is_test: bool) -> Registers {
        let entry =
            Entry { code, entity: self.entity, frame: self.frame, registers: registers.clone() };
        let (accesses, registers) = self.accesses.of(entry);
        for Access { verb, subject, span } in accesses {
            match verb {
                Verb::Reads if is_test => self.note(Verb::Tests, subject, span),
                Verb::Reads => {}
                _ => self.note(verb, subject, span),
            }
        }
        registers
    }

    fn note(&mut self, verb: Verb, subject: Subject, span: Span) {
        let is_hidden = match subject {
            Subject::Fact(class) => self.program.classes[class].name.contains(' '),
            Subject::Variable(entity, at) => {
                let variable = self.program.entities[entity].variables.get(usize::from(at));
                variable.is_none_or(|it| it.field.is_hidden())
            }
        };
        if !is_hidden {
            let site =
                self.site.filter(|&it| is_own(self.sources, it) && !is_own(self.sources, span));
            self.part.accesses.push(Access { verb, subject, span: site.unwrap_or(span) });
        }
    }
}

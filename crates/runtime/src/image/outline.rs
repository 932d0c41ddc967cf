//! The structure of behaviors and steps: enough to tell, without the old program, what an edit
//! has done to them.

use std::fmt;

use enabl_program::{
    Behavior, BehaviorId, BehaviorKind, ClaimKey, EntityId, Modifiers, Namespace, Op, Priority,
    Program, Purpose, StableName, StepId, StepKind, Wording,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{encode, names::act_signature};

/// What tells a behavior from the others with its signature.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sibling {
    /// As in its stable name.
    pub(super) mark: String,
    pub(super) precondition: u32,
    pub(super) steps: u32,
}

impl Sibling {
    pub(super) fn of(program: &Program, behavior: BehaviorId) -> Self {
        let behavior = &program.behaviors[behavior];
        let steps: Vec<_> = behavior.steps.iter().map(|&it| program.steps[it].wording).collect();
        Self {
            mark: StableName::parse(&behavior.name).mark.to_owned(),
            precondition: behavior.precondition_wording.exact,
            steps: xxh3_64(&encode(&steps)) as u32,
        }
    }

    pub(super) fn has_label(&self) -> bool {
        self.mark.starts_with(':')
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct BehaviorOutline {
    pub(super) header: Header,
    pub(super) needed: u32,
    pub(super) steps: Vec<StepOutline>,
}

/// What a running behavior cannot have changed, besides its steps.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    kind: BehaviorKind,
    atomic: bool,
    has_entry: bool,
    /// Each member's name, unless a variable holds it.
    team: Vec<Option<String>>,
    /// The resources that it uses, and whether a variable holds the key of each.
    claims: Vec<(String, bool)>,
    priority: Option<i16>,
    is_extended: bool,
    repeats: bool,
}

impl BehaviorOutline {
    pub(super) fn of(program: &Program, behavior: BehaviorId) -> Self {
        let Behavior { kind, atomic, entry, needed, ref team, ref steps, .. } =
            program.behaviors[behavior];
        let member = |&code| match program.code[code].ops[0] {
            Op::NamedCharacter { name, .. } => Some(program.texts[name].clone()),
            _ => None,
        };
        let team = team.iter().map(member).collect();
        let definition = &program.behaviors[behavior];
        let claims = definition.uses.iter().flat_map(|it| &it.claims).map(|it| {
            (program.resources[it.resource].name.clone(), matches!(it.key, ClaimKey::Local(_)))
        });
        Self {
            header: Header {
                kind,
                atomic,
                has_entry: entry.is_some(),
                team,
                claims: claims.collect(),
                priority: definition.priority,
                is_extended: definition.is_extended(),
                repeats: definition.purpose == Purpose::Round,
            },
            needed,
            steps: steps.iter().map(|&it| StepOutline::of(program, it)).collect(),
        }
    }

    /// The same in the names that the program uses now.
    pub(super) fn renamed(&self, program: &Program, entity: EntityId) -> Self {
        let mut outline = self.clone();
        for name in outline.header.team.iter_mut().flatten() {
            *name = program.current_name(Namespace::Characters, name).to_owned();
        }
        outline.steps.iter_mut().for_each(|it| it.shape = it.shape.renamed(program, entity));
        outline
    }

    /// How many of its counted steps it can do without.
    pub(super) fn slack(&self) -> i64 {
        let counted = self.steps.iter().filter(|it| it.shape.uncounted.is_empty());
        counted.count() as i64 - i64::from(self.needed)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct StepOutline {
    pub(super) shape: Shape,
    pub(super) modifiers: Modifiers,
    pub(super) priority: Priority,
    pub(super) wording: Wording,
}

/// What a step must keep to be the same step.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Shape {
    pub(super) kind: Kind,
    /// The signature of its goal or act.
    pub(super) target: String,
    uncounted: Modifiers,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Kind {
    Goal {
        joint: bool,
    },
    /// A success test makes the goal hold on to its spawner's variables.
    Spawn {
        joint: bool,
        has_test: bool,
    },
    Act,
    Mental,
    Rules,
    Wait,
    Succeed,
    Fail,
    Block,
    If,
    Choose,
    ExecuteParallel,
    Instead,
    Perform,
    Deliberate,
}

impl StepOutline {
    pub(super) fn of(program: &Program, step: StepId) -> Self {
        let step = &program.steps[step];
        let goal = step.kind.goal().map(|goal| &program.goals[goal]);
        let joint = goal.is_some_and(|goal| goal.joint);
        let kind = match step.kind {
            StepKind::Goal { .. } | StepKind::Given(_) => Kind::Goal { joint },
            StepKind::Spawn { .. } => Kind::Spawn { joint, has_test: step.success_test.is_some() },
            StepKind::Act { .. } => Kind::Act,
            StepKind::Mental(_) => Kind::Mental,
            StepKind::RunRules { .. } => Kind::Rules,
            StepKind::Wait => Kind::Wait,
            StepKind::Succeed => Kind::Succeed,
            StepKind::Fail => Kind::Fail,
            StepKind::Block(_) => Kind::Block,
            StepKind::If { .. } => Kind::If,
            StepKind::Choose { .. } => Kind::Choose,
            StepKind::ExecuteParallel { .. } => Kind::ExecuteParallel,
            StepKind::Instead { .. } => Kind::Instead,
            StepKind::Perform { .. } => Kind::Perform,
            StepKind::Deliberate(_) => Kind::Deliberate,
        };
        let target = match step.kind {
            StepKind::Act { act, .. } => act_signature(program, act),
            _ => goal.map(|goal| program.texts[goal.signature].clone()).unwrap_or_default(),
        };
        Self {
            shape: Shape { kind, target, uncounted: step.modifiers & Modifiers::UNCOUNTED },
            modifiers: step.modifiers,
            priority: step.priority,
            wording: step.wording,
        }
    }
}

impl Shape {
    pub(super) fn renamed(&self, program: &Program, entity: EntityId) -> Self {
        let names = if self.kind == Kind::Act { Namespace::Acts } else { Namespace::Goals(entity) };
        Self { target: program.current_signature(names, &self.target), ..*self }
    }
}

/// As it is written, without its arguments or body.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Kind::Goal { joint: true } | Kind::Spawn { joint: true, .. } = self.kind {
            f.write_str("joint ")?;
        }
        f.write_str(match self.kind {
            Kind::Goal { .. } => "subgoal ",
            Kind::Spawn { .. } => "spawngoal ",
            Kind::Act => "act ",
            Kind::Mental => "mental_act",
            Kind::Rules => "run_rule",
            Kind::Wait => "wait",
            Kind::Succeed => "succeed_step",
            Kind::Fail => "fail_step",
            Kind::Block => "{ ... }",
            Kind::If => "if",
            Kind::Choose => "choose",
            Kind::ExecuteParallel => "execute_parallel",
            Kind::Instead => "",
            Kind::Perform => "a step for another to perform",
            Kind::Deliberate => "volition",
        })?;
        f.write_str(&self.target)
    }
}

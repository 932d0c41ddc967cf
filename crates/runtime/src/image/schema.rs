//! The parts of a program that a save uses, by their stable names and their structure.

use std::hash::Hash;

use enabl_program::{
    ActId, BehaviorId, ClassId, ClassKind, EntityId, Field, Id, Program, StepId, StepKind, TextId,
};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{LoadError, encode, records::Number};

/// Numbers things in the order in which they are met.
pub(super) struct Numbering<T>(pub(super) IndexSet<T, FxBuildHasher>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq> Numbering<T> {
    pub(super) fn number(&mut self, item: T) -> Number {
        self.0.insert_full(item).0 as Number
    }
}

/// The parts of the program that a traversal has met.
#[derive(Default)]
pub(super) struct Names {
    pub(super) classes: Numbering<ClassId>,
    pub(super) entities: Numbering<EntityId>,
    pub(super) behaviors: Numbering<BehaviorId>,
    pub(super) steps: Numbering<StepId>,
    pub(super) acts: Numbering<ActId>,
    pub(super) texts: Numbering<TextId>,
}

impl Names {
    pub(super) fn ids(&self) -> [Vec<usize>; 6] {
        fn ids<I: Id>(numbering: &Numbering<I>) -> Vec<usize> {
            numbering.0.iter().map(|id| id.index()).collect()
        }
        let Self { classes, entities, behaviors, steps, acts, texts } = self;
        [ids(classes), ids(entities), ids(behaviors), ids(steps), ids(acts), ids(texts)]
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Schema {
    classes: Vec<Entry>,
    entities: Vec<Entry>,
    behaviors: Vec<Entry>,
    steps: Vec<Entry>,
    acts: Vec<Entry>,
    pub(super) texts: Vec<String>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct Entry {
    name: String,
    /// The names and types of its fields or variables, or the names of an enum's constants.
    members: Vec<(String, String)>,
    /// A hash of what running state depends on. Wording and numbers are no part of it.
    structure: u64,
}

/// A schema's entries as ids of a program.
pub(super) struct Resolved {
    pub(super) classes: Vec<ClassId>,
    pub(super) entities: Vec<EntityId>,
    pub(super) behaviors: Vec<BehaviorId>,
    pub(super) steps: Vec<StepId>,
    pub(super) acts: Vec<ActId>,
}

impl Schema {
    pub(super) fn new(program: &Program, names: &Names) -> Self {
        fn entries<I: Described>(program: &Program, ids: &Numbering<I>) -> Vec<Entry> {
            ids.0.iter().map(|id| id.entry(program)).collect()
        }
        Self {
            classes: entries(program, &names.classes),
            entities: entries(program, &names.entities),
            behaviors: entries(program, &names.behaviors),
            steps: entries(program, &names.steps),
            acts: entries(program, &names.acts),
            texts: names.texts.0.iter().map(|&text| program.texts[text].clone()).collect(),
        }
    }

    pub(super) fn names(self) -> Vec<String> {
        let tables = [self.classes, self.entities, self.behaviors, self.steps, self.acts];
        tables.into_iter().flatten().map(|entry| entry.name).chain(self.texts).collect()
    }

    pub(super) fn resolve(&self, program: &Program) -> Result<Resolved, LoadError> {
        Ok(Resolved {
            classes: resolve(program, &self.classes, program.classes.len())?,
            entities: resolve(program, &self.entities, program.entities.len())?,
            behaviors: resolve(program, &self.behaviors, program.behaviors.len())?,
            steps: resolve(program, &self.steps, program.steps.len())?,
            acts: resolve(program, &self.acts, program.acts.len())?,
        })
    }
}

fn resolve<I: Described>(
    program: &Program,
    entries: &[Entry],
    count: usize,
) -> Result<Vec<I>, LoadError> {
    let by_name: FxHashMap<String, I> =
        (0..count).map(I::new).map(|id| (id.name(program), id)).collect();
    let find = |entry: &Entry| {
        let same = by_name.get(&entry.name).filter(|id| id.entry(program) == *entry);
        same.copied().ok_or_else(|| LoadError::Changed(entry.name.clone()))
    };
    entries.iter().map(find).collect()
}

trait Described: Id {
    fn name(self, program: &Program) -> String;

    fn members(self, _program: &Program) -> Vec<(String, String)> {
        Vec::new()
    }

    fn structure(self, _program: &Program) -> u64 {
        0
    }

    fn entry(self, program: &Program) -> Entry {
        Entry {
            name: self.name(program),
            members: self.members(program),
            structure: self.structure(program),
        }
    }
}

fn typed<'f>(
    program: &Program,
    fields: impl IntoIterator<Item = &'f Field>,
) -> Vec<(String, String)> {
    fields.into_iter().map(|it| (it.name.clone(), program.type_name(it.ty).to_owned())).collect()
}

impl Described for ClassId {
    fn name(self, program: &Program) -> String {
        program.classes[self].name.clone()
    }

    fn members(self, program: &Program) -> Vec<(String, String)> {
        match &program.classes[self].kind {
            ClassKind::Enum(names) => {
                names.iter().map(|name| (name.clone(), String::new())).collect()
            }
            _ => typed(program, &program.classes[self].fields),
        }
    }

    fn structure(self, program: &Program) -> u64 {
        let ancestors: Vec<_> =
            program.ancestry(self).map(|it| &program.classes[it].name).collect();
        xxh3_64(&encode(&ancestors))
    }
}

impl Described for EntityId {
    fn name(self, program: &Program) -> String {
        if self == Self::WORLD { String::new() } else { program.entities[self].name.clone() }
    }

    fn members(self, program: &Program) -> Vec<(String, String)> {
        typed(program, program.entities[self].variables.iter().map(|variable| &variable.field))
    }
}

impl Described for BehaviorId {
    fn name(self, program: &Program) -> String {
        program.behaviors[self].name.clone()
    }

    fn members(self, program: &Program) -> Vec<(String, String)> {
        typed(program, program.frame(self))
    }

    fn structure(self, program: &Program) -> u64 {
        let it = &program.behaviors[self];
        let conditions =
            [it.context_condition.is_some(), it.success_condition.is_some(), it.entry.is_some()];
        let steps: Vec<_> = it.steps.iter().map(|step| step.structure(program)).collect();
        xxh3_64(&encode(&(it.kind, it.atomic, conditions, steps)))
    }
}

impl Described for StepId {
    /// The path to it: its behavior's name and its place there.
    fn name(self, program: &Program) -> String {
        let step = &program.steps[self];
        let behavior = &program.behaviors[step.behavior];
        let place = match (&step.kind, behavior.steps.iter().position(|&it| it == self)) {
            (&StepKind::Given(goal), _) => {
                let goal = &program.goals[goal];
                let joint = if goal.joint { "joint " } else { "" };
                format!("{joint}{}.{}", goal.qualifier, program.texts[goal.signature])
            }
            (_, Some(position)) => (position + 1).to_string(),
            (_, None) => "entry".to_owned(),
        };
        format!("{}@{place}", behavior.name)
    }

    fn structure(self, program: &Program) -> u64 {
        let step = &program.steps[self];
        let kind = match step.kind {
            StepKind::Goal { .. } | StepKind::Given(_) => "subgoal".to_owned(),
            StepKind::Spawn { .. } => "spawngoal".to_owned(),
            StepKind::Act { act, .. } => act.name(program),
            StepKind::Mental(_) | StepKind::RunRules { .. } => "mental_act".to_owned(),
            StepKind::Wait => "wait".to_owned(),
            StepKind::Succeed => "succeed_step".to_owned(),
            StepKind::Fail => "fail_step".to_owned(),
            StepKind::Block(_) => "block".to_owned(),
            StepKind::If { .. } => "if".to_owned(),
            StepKind::Choose { .. } => "choose".to_owned(),
            StepKind::ExecuteParallel { .. } => "execute_parallel".to_owned(),
        };
        let goal = step.kind.goal().map(|goal| &program.goals[goal]);
        let goal = goal.map(|goal| (&program.texts[goal.signature], goal.joint));
        let rivals = &program.analysis().rivals[self];
        xxh3_64(&encode(&(kind, goal, step.modifiers, step.success_test.is_some(), rivals)))
    }
}

impl Described for ActId {
    fn name(self, program: &Program) -> String {
        let act = &program.acts[self];
        program.signature(&program.texts[act.name], &act.parameters)
    }
}

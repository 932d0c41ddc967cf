//! The parts of a program that a save uses, by their names and their structure. A change here
//! needs a new version of the save format.

use enabl_program::{
    BehaviorId, ClassId, ClassKind, Constant, EntityId, Field, GoalId, Program, SceneId, StepId,
    StepKind,
};
use serde::{Deserialize, Serialize};

use super::{
    names::{Names, Numbering, act_signature, position},
    outline::{BehaviorOutline, Shape, Sibling, StepOutline},
    records::Number,
};
use crate::store::View;

#[derive(Serialize, Deserialize)]
pub(super) struct Schema {
    pub(super) classes: Vec<ClassEntry>,
    pub(super) entities: Vec<EntityEntry>,
    pub(super) families: Vec<Family>,
    /// With each block, the behaviors around it.
    pub(super) behaviors: Vec<BehaviorEntry>,
    pub(super) steps: Vec<StepEntry>,
    /// Their signatures.
    pub(super) acts: Vec<String>,
    pub(super) texts: Vec<String>,
    /// The characters that the program called for, with their entities, unless the host did.
    pub(super) cast: Option<Vec<(String, String)>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ClassEntry {
    pub(super) name: String,
    pub(super) fields: Vec<Member>,
    pub(super) constants: Vec<String>,
}

/// A field or variable.
#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) name: String,
    pub(super) ty: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EntityEntry {
    /// The world's is empty.
    pub(super) name: String,
    pub(super) variables: Vec<Member>,
    /// The value that each variable is declared with, if it is a constant.
    pub(super) defaults: Vec<Option<Literal>>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Literal {
    Word(i64),
    Text(String),
    Ordinal(u16),
}

/// All of an entity's behaviors with one signature, in use or not.
#[derive(Serialize, Deserialize)]
pub(super) struct Family {
    pub(super) entity: String,
    pub(super) signature: String,
    pub(super) members: Vec<Sibling>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BehaviorEntry {
    pub(super) origin: Origin,
    pub(super) outline: BehaviorOutline,
    /// The layout of its frame. A block has none of its own.
    pub(super) variables: Vec<Member>,
    pub(super) own_variables: Vec<u16>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Origin {
    Named { family: Number, position: u32 },
    Block { parent: Number, position: u32, is_else: bool },
}

#[derive(Serialize, Deserialize)]
pub(super) struct StepEntry {
    pub(super) behavior: Number,
    pub(super) place: Place,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Place {
    Listed(u32),
    Entry,
    /// With its position among the goals that have its signature.
    Given(StepOutline, u32),
}

impl Schema {
    pub(super) fn new(view: View<'_>, mut names: Names) -> Self {
        let program = view.program;
        let steps = names.steps.map(|step| step_entry(program, step, &mut names.behaviors));
        let (mut behaviors, mut families) = (Vec::new(), Numbering::default());
        while let Some(&behavior) = names.behaviors.0.get_index(behaviors.len()) {
            let definition = &program.behaviors[behavior];
            behaviors.push(BehaviorEntry {
                origin: origin(program, behavior, &mut names.behaviors, &mut families),
                outline: BehaviorOutline::of(program, behavior),
                variables: members(program, &definition.variables),
                own_variables: definition.own_variables.clone(),
            });
        }
        let family = |(entity, signature): (_, &str)| Family {
            entity: entity_name(program, entity),
            signature: signature.to_owned(),
            members: (program.analysis().siblings(entity, signature).iter())
                .map(|&it| Sibling::of(program, it))
                .collect(),
        };
        Self {
            classes: names.classes.map(|class| class_entry(program, class)),
            entities: names.entities.map(|entity| entity_entry(program, entity)),
            families: families.map(family),
            behaviors,
            steps,
            acts: names.acts.map(|act| act_signature(program, act)),
            texts: names.texts.map(|text| program.texts[text].clone()),
            cast: cast(view),
        }
    }

    /// A behavior and those around it, up to the one that is no block.
    pub(super) fn nesting(&self, behavior: Number) -> impl Iterator<Item = Number> {
        let parent = |&it: &Number| match self.behaviors.get(it as usize)?.origin {
            Origin::Block { parent, .. } => Some(parent),
            Origin::Named { .. } => None,
        };
        std::iter::successors(Some(behavior), parent).take(self.behaviors.len())
    }

    /// The behavior whose frame this one uses.
    pub(super) fn frame_owner(&self, behavior: Number) -> Number {
        self.nesting(behavior).last().unwrap_or(behavior)
    }

    pub(super) fn family_of(&self, behavior: Number) -> Option<&Family> {
        match self.behaviors.get(self.frame_owner(behavior) as usize)?.origin {
            Origin::Named { family, .. } => self.families.get(family as usize),
            Origin::Block { .. } => None,
        }
    }

    /// Absent for the wait that an entry condition makes.
    pub(super) fn step_outline(&self, step: Number) -> Option<&StepOutline> {
        let entry = self.steps.get(step as usize)?;
        match &entry.place {
            &Place::Listed(at) => {
                self.behaviors.get(entry.behavior as usize)?.outline.steps.get(at as usize)
            }
            Place::Entry => None,
            Place::Given(outline, _) => Some(outline),
        }
    }
}

/// The characters that a scene lists, or that a program without any scene starts with.
pub(super) fn billing(program: &Program, scene: Option<SceneId>) -> Option<Vec<(&str, EntityId)>> {
    if let Some(scene) = scene {
        return Some(program.scenes[scene].cast.iter().map(|it| (&*it.name, it.entity)).collect());
    }
    let entities = program.entities.iter().skip(1).map(|(id, it)| (&*it.name, id));
    program.scenes.is_empty().then(|| entities.collect())
}

/// The goals of an entity that a given step with this shape may stand for.
pub(super) fn namesakes<'p>(
    program: &'p Program,
    entity: EntityId,
    shape: &'p Shape,
) -> impl Iterator<Item = GoalId> {
    let name = shape.target.split('(').next().unwrap_or_default();
    // A tendency, or one of several actions with one name, has a goal that no call can name.
    let qualified =
        program.goals.iter().filter(move |it| !it.1.qualifier.is_empty() && it.1.name == name);
    program.analysis().goals(name).iter().copied().chain(qualified.map(|it| it.0)).filter(
        move |&id| {
            let goal = &program.goals[id];
            goal.entity == entity && StepOutline::of(program, goal.given).shape == *shape
        },
    )
}

fn cast(View { program, state }: View<'_>) -> Option<Vec<(String, String)>> {
    let billing = billing(program, state.scene)?;
    let has_played = |&(name, _): &(&str, _)| {
        state.characters.ids().any(|it| *state.characters[it].name == *name)
    };
    let named = billing.iter().map(|&(name, it)| (name.to_owned(), entity_name(program, it)));
    (state.scene.is_some() || billing.iter().all(has_played)).then(|| named.collect())
}

fn members<'f>(program: &Program, fields: impl IntoIterator<Item = &'f Field>) -> Vec<Member> {
    let member =
        |it: &Field| Member { name: it.name.clone(), ty: program.type_name(it.ty).to_owned() };
    fields.into_iter().map(member).collect()
}

fn class_entry(program: &Program, class: ClassId) -> ClassEntry {
    let class = &program.classes[class];
    let constants =
        if let ClassKind::Enum(names) = &class.kind { names.clone() } else { Vec::new() };
    ClassEntry { name: class.name.clone(), fields: members(program, &class.fields), constants }
}

fn entity_name(program: &Program, entity: EntityId) -> String {
    if entity == EntityId::WORLD { String::new() } else { program.entities[entity].name.clone() }
}

fn entity_entry(program: &Program, entity: EntityId) -> EntityEntry {
    let variables = &program.entities[entity].variables;
    let literal = |constant| match constant {
        Constant::Word(word) => Literal::Word(word as i64),
        Constant::Text(text) => Literal::Text(program.texts[text].clone()),
        Constant::Enum(_, ordinal) => Literal::Ordinal(ordinal),
    };
    EntityEntry {
        name: entity_name(program, entity),
        variables: members(program, variables.iter().map(|it| &it.field)),
        defaults: variables.iter().map(|it| it.constant.map(literal)).collect(),
    }
}

fn origin<'p>(
    program: &'p Program,
    id: BehaviorId,
    behaviors: &mut Numbering<BehaviorId>,
    families: &mut Numbering<(EntityId, &'p str)>,
) -> Origin {
    if let Some(holder) = program.analysis().holders[id] {
        return Origin::Block {
            parent: behaviors.number(program.steps[holder].behavior),
            position: position(program, holder).unwrap_or_default(),
            is_else: program.steps[holder].kind.blocks()[1] == Some(id),
        };
    }
    let behavior = &program.behaviors[id];
    let signature = program.family(id);
    let siblings = program.analysis().siblings(behavior.entity, signature);
    Origin::Named {
        family: families.number((behavior.entity, signature)),
        position: siblings.iter().position(|&it| it == id).unwrap_or_default() as u32,
    }
}

fn step_entry(program: &Program, id: StepId, behaviors: &mut Numbering<BehaviorId>) -> StepEntry {
    let step = &program.steps[id];
    let place = if let StepKind::Given(goal) = step.kind {
        let outline = StepOutline::of(program, id);
        let at =
            namesakes(program, program.entity_of(step), &outline.shape).position(|it| it == goal);
        Place::Given(outline, at.unwrap_or_default() as u32)
    } else {
        position(program, id).map_or(Place::Entry, Place::Listed)
    };
    StepEntry { behavior: behaviors.number(step.behavior), place }
}

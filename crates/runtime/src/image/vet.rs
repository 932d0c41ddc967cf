//! Checks that records are of the kinds that their uses take for granted. The checksum has told
//! that they are as they were written, but not by whom.

use enabl_program::{BehaviorId, ClassKind, Field, Program, Step, StepKind, Type};

use super::{
    load::Records,
    records::*,
    resolve::{Resolved, found},
};
use crate::store::Flags;

pub(super) struct Vet<'a> {
    pub(super) program: &'a Program,
    pub(super) names: &'a Resolved,
    pub(super) records: &'a Records,
}

/// A word is no reference, unless it is null.
fn fits(datum: Datum, ty: Type) -> bool {
    match (datum, ty) {
        (Datum::Word(word), Type::Ref(_)) => word == 0,
        (Datum::Word(_), _) | (_, Type::Ref(_)) => true,
        _ => false,
    }
}

fn all_fit(data: &[Datum], types: impl ExactSizeIterator<Item = Type>) -> bool {
    data.len() == types.len() && data.iter().zip(types).all(|(&datum, ty)| fits(datum, ty))
}

fn are_references<'d>(data: impl IntoIterator<Item = &'d Datum>) -> bool {
    data.into_iter().all(|it| !matches!(it, Datum::Word(word) if *word != 0))
}

fn types(fields: &[Field]) -> impl ExactSizeIterator<Item = Type> {
    fields.iter().map(|it| it.ty)
}

impl Vet<'_> {
    /// What holds whichever program the save was made with.
    pub(super) fn is_coherent(&self) -> bool {
        let Records { characters, world, .. } = self.records;
        let own = characters.iter().map(|it| it.memory);
        own.chain(world.memories.iter().map(|it| it.1)).all(|it| self.is_memory(it))
            && world.turn.index() < characters.len()
    }

    /// What holds of a save of this very program. A migration leaves some of it to its repairs.
    pub(super) fn fits_program(&self) -> bool {
        let Records { characters, nodes, objects, .. } = self.records;
        characters.iter().all(|it| self.character(it) == Some(true))
            && nodes.iter().all(|it| self.node(it) == Some(true))
            && objects.iter().all(|it| self.object(it) == Some(true))
    }

    fn body(&self, object: Number) -> Option<&BodyRecord> {
        Some(&self.records.objects.get(object as usize)?.body)
    }

    fn is_memory(&self, object: Number) -> bool {
        matches!(self.body(object), Some(BodyRecord::Memory { .. }))
    }

    fn step(&self, node: Number) -> Option<&Step> {
        self.step_of(self.records.nodes.get(node as usize)?)
    }

    fn step_of(&self, node: &NodeRecord) -> Option<&Step> {
        let step = found(&self.names.steps, node.definition);
        Some(&self.program.steps[step.filter(|_| !node.flags.contains(Flags::BEHAVIOR))?])
    }

    fn behavior_of(&self, node: &NodeRecord) -> Option<BehaviorId> {
        match node.flags.contains(Flags::BEHAVIOR) {
            true => Some(self.names.heir(node.definition)?.id),
            false => Some(self.step_of(node)?.behavior),
        }
    }

    fn character(&self, it: &CharacterRecord) -> Option<bool> {
        let is_act = |act: &ActRecord| match self.step(act.step).map(|it| &it.kind) {
            Some(&StepKind::Act { act: id, .. }) => {
                all_fit(&act.arguments, self.program.acts[id].parameters.iter().copied())
            }
            _ => false,
        };
        let steps = it
            .chores
            .iter()
            .filter(|it| it.1.is_some())
            .map(|it| &it.0)
            .chain(&it.ledger.as_ref()?.ready);
        let variables = &self.program.entities[found(&self.names.entities, it.entity)?].variables;
        Some(
            it.acts.iter().all(is_act)
                && { steps }.all(|&it| self.step(it).is_some())
                && all_fit(&it.variables, variables.iter().map(|it| it.field.ty)),
        )
    }

    fn node(&self, it: &NodeRecord) -> Option<bool> {
        let behavior = self.behavior_of(it)?;
        let variables = self.program.frame(behavior);
        let has_frame = match it.frame {
            Some(frame) => all_fit(self.records.frames.get(frame as usize)?, types(variables)),
            None if variables.is_empty() || !it.flags.contains(Flags::IN_TREE) => true,
            None => it.flags.contains(Flags::SPAWNED) && self.step_of(it)?.needs_no_frame(),
        };
        // Steps and behaviors take turns, down one character's tree.
        let is_child = |&child: &Number| {
            self.records.nodes.get(child as usize).is_some_and(|child| {
                child.owner == it.owner && (child.flags ^ it.flags).contains(Flags::BEHAVIOR)
            })
        };
        let is_sound = |extra: &ExtraRecord| {
            let goal = self.step_of(it).and_then(|it| it.kind.goal());
            let parameters = goal.map_or(&[][..], |it| &self.program.goals[it].parameters);
            extra.arguments.iter().zip(parameters).all(|(&datum, &ty)| fits(datum, ty))
                && are_references(extra.properties.iter().map(|it| &it.1))
                && extra.reads.iter().flatten().all(|read| self.can_read(variables, read))
        };
        Some(
            has_frame
                && it.children.iter().all(is_child)
                && it.extra.as_deref().is_none_or(is_sound),
        )
    }

    fn can_read(&self, locals: &[Field], read: &ReadRecord) -> bool {
        let is_within = |index: u16, count: usize| usize::from(index) < count;
        match *read {
            ReadRecord::Local(index) => is_within(index, locals.len()),
            ReadRecord::Variable(who, index) => (self.records.characters.get(who.index()))
                .is_some_and(|it| is_within(index, it.variables.len())),
            ReadRecord::Field(fact, index) => {
                matches!(self.body(fact), Some(BodyRecord::Record { fields, .. }) if is_within(index, fields.len()))
            }
            ReadRecord::Facts { memory, .. } => self.is_memory(memory),
            _ => true,
        }
    }

    fn object(&self, it: &ObjectRecord) -> Option<bool> {
        let class = || Some(&self.program.classes[found(&self.names.classes, it.class)?]);
        Some(match &it.body {
            BodyRecord::Record { fields, .. } => all_fit(fields, types(&class()?.fields)),
            BodyRecord::Array(items) => match class()?.kind {
                ClassKind::Array(element) => items.iter().all(|&it| fits(it, element)),
                _ => are_references(items),
            },
            BodyRecord::List { items, .. } | BodyRecord::Memory { facts: items, .. } => {
                are_references(items)
            }
            BodyRecord::Map(entries) => entries.iter().all(|it| are_references([&it.0, &it.1])),
            BodyRecord::Entry(key, value) => are_references([key, value]),
            BodyRecord::Cursor { collection, .. } => are_references([collection]),
            _ => true,
        })
    }
}

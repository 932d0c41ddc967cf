//! Rewrites a save's records so that they fit an edited program.
//!
//! Records keep their numbers: one that has no place any more is blanked, and left to the
//! collector. What needs the program's code or a live tree is listed in [`Repairs`], for after
//! loading.

mod cast;
mod cleanups;
mod heap;
mod layout;
mod nodes;
mod repair;
mod trees;

use enabl_program::{ActId, Namespace, Program};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use self::trees::Fate;
pub(super) use self::{layout::ordinal_once_named, repair::Repairs};
use super::{
    Change, LoadError,
    load::{Loaded, Records},
    records::Number,
    resolve::{Resolved, found},
    schema::Schema,
};
use crate::OrderKind;

/// Each change once, however many characters or facts it concerns.
type Changes = IndexSet<Change, FxBuildHasher>;

struct Migrator<'a> {
    program: &'a Program,
    schema: &'a Schema,
    names: &'a Resolved,
    records: &'a mut Records,
    /// What becomes of each node.
    fates: Vec<Fate>,
    repairs: Repairs,
}

pub(super) fn migrate(
    program: &Program,
    schema: &Schema,
    names: &Resolved,
    records: &mut Records,
) -> Loaded<Repairs> {
    let fates = vec![Fate::Vanishes; records.nodes.len()];
    let mut migrator =
        Migrator { program, schema, names, records, fates, repairs: Repairs::default() };
    migrator.check_numbers()?;
    migrator.world()?;
    migrator.cast();
    let order = migrator.judge_trees();
    migrator.acts();
    migrator.cleanups();
    migrator.nodes(&order)?;
    migrator.variables();
    migrator.objects();
    Ok(migrator.repairs)
}

impl Migrator<'_> {
    fn report(&mut self, change: Change) {
        self.repairs.changes.insert(change);
    }

    /// Checks the numbers that migrating follows. The loader checks the rest.
    fn check_numbers(&self) -> Loaded {
        let Records { nodes, characters, objects, frames, .. } = &*self.records;
        let are_nodes = |it: &[Number]| it.iter().all(|&it| (it as usize) < nodes.len());
        let sound = nodes.iter().all(|node| {
            are_nodes(&node.children)
                && are_nodes(node.parent.as_slice())
                && node.owner.index() < characters.len()
                && node.frame.is_none_or(|it| (it as usize) < frames.len())
                && node.extra.iter().all(|it| are_nodes(&it.team) && are_nodes(&it.suspenders))
        }) && characters.iter().all(|character| {
            are_nodes(character.root.as_slice())
                && character.acts.iter().all(|it| are_nodes(&[it.step]))
                && (character.entity as usize) < self.schema.entities.len()
        }) && objects.iter().all(|it| (it.class as usize) < self.schema.classes.len());
        if sound { Ok(()) } else { Err(LoadError::DAMAGED) }
    }

    fn world(&mut self) -> Loaded {
        let (program, world) = (self.program, &mut self.records.world);
        if let Some((name, earlier)) = &mut world.ending {
            *name = program.current_name(Namespace::Endings, name).to_owned();
            let namesakes = program.endings.values().filter(|it| it.name == *name).count() as u32;
            let last =
                namesakes.checked_sub(1).ok_or_else(|| LoadError::EndingGone(name.clone()))?;
            *earlier = last.min(*earlier);
        }
        for order in &mut world.orders {
            match &mut order.kind {
                OrderKind::Choose(name) => {
                    if let [heir] = program.behaviors_once_named(name)[..] {
                        *name = program.behaviors[heir].name.as_str().into();
                    }
                }
                OrderKind::Outcome(act, _) => {
                    *act = program.current_name(Namespace::Acts, act).into();
                }
            }
        }
        if let Some(ledger) = &mut world.ledger {
            ledger.observed.retain(|&it| found(&self.names.classes, it).is_some());
        }
        let claimed = std::mem::take(&mut world.claimed_acts);
        self.repairs.claimed_acts = self.claims(&claimed);
        if let Some(old) = self.records.world.scene.take() {
            let name = program.current_name(Namespace::Scenes, &old);
            self.repairs.scene = program.scenes.find(|it| it.name == name);
            match self.repairs.scene {
                Some(_) => self.records.world.scene = Some(name.to_owned()),
                None => self.report(Change::SceneGone(old)),
            }
        }
        Ok(())
    }

    /// A claim is for a name, so it extends to new overloads.
    fn claims(&self, claimed: &[Number]) -> Vec<ActId> {
        let program = self.program;
        let old =
            claimed.iter().filter_map(|&it| self.schema.acts.get(it as usize)?.split('(').next());
        let names: Vec<_> = old.map(|it| program.current_name(Namespace::Acts, it)).collect();
        let acts = program.acts.iter().filter(|(_, it)| names.contains(&&*program.texts[it.name]));
        acts.map(|(id, _)| id).collect()
    }
}

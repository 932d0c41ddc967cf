//! Decides which nodes of the behavior trees can carry on.

use enabl_program::{BehaviorId, StepId, StepKind};
use rustc_hash::FxHashMap;

use super::{
    Migrator,
    layout::{Source, sources},
};
use crate::{
    image::{
        Change, Why,
        records::{NodeRecord, Number},
        resolve::found,
        schema::Place,
    },
    store::Flags,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Stays,
    /// A goal that stays, but loses its behavior.
    Restarts(Why),
    /// It is taken out of its tree, but the program may still hold it as a reflection WME.
    Leaves,
    /// It was outside any tree already, and can still be held.
    Lingers,
    Vanishes,
}

impl Fate {
    pub(super) fn is_in_tree(self) -> bool {
        matches!(self, Self::Stays | Self::Restarts(_))
    }
}

impl Migrator<'_> {
    pub(super) fn fate(&self, node: Number) -> Fate {
        self.fates.get(node as usize).copied().unwrap_or(Fate::Vanishes)
    }

    pub(super) fn node(&self, node: Number) -> &NodeRecord {
        &self.records.nodes[node as usize]
    }

    pub(super) fn step_of(&self, node: &NodeRecord) -> Option<StepId> {
        found(&self.names.steps, node.definition).filter(|_| !node.flags.contains(Flags::BEHAVIOR))
    }

    /// The schema's entry for the behavior that a node is, or is a step of.
    pub(super) fn behavior_of(&self, node: &NodeRecord) -> Option<Number> {
        match node.flags.contains(Flags::BEHAVIOR) {
            true => Some(node.definition),
            false => self.schema.steps.get(node.definition as usize).map(|it| it.behavior),
        }
    }

    /// Whether a step was added to its parent while running, and is not one that the parent lists.
    pub(super) fn is_grafted(&self, step: &NodeRecord) -> bool {
        let parent = step.parent.map(|it| self.node(it));
        step.flags.contains(Flags::SPAWNED)
            || parent.is_none_or(|it| {
                (Some(it.definition), it.frame) != (self.behavior_of(step), step.frame)
            })
    }

    /// Gives each node its fate. Returns those that stay in a tree, parents first.
    pub(super) fn judge_trees(&mut self) -> Vec<Number> {
        let (mut order, mut dropped) = (Vec::new(), Vec::new());
        let mut pending: Vec<_> =
            self.records.characters.iter().rev().filter_map(|it| it.root).collect();
        while let Some(number) = pending.pop() {
            let node = self.node(number);
            if self.fate(number) != Fate::Vanishes {
                continue;
            }
            let fate = match node.flags.contains(Flags::BEHAVIOR) {
                true => Some(Fate::Stays),
                false => self.judge_step(node),
            };
            pending.extend(node.children.iter().rev().filter(|_| fate == Some(Fate::Stays)));
            match fate {
                Some(fate) => self.fates[number as usize] = fate,
                None => dropped.push((number, Why::StepGone)),
            }
            order.push(number);
        }
        dropped.extend(self.break_up_teams(&order));
        self.report_trees(&order, &dropped);
        order.retain(|&it| self.fate(it).is_in_tree());
        self.keep_reflections();
        order
    }

    /// Absent if the step has to go.
    fn judge_step(&self, node: &NodeRecord) -> Option<Fate> {
        let kind = &self.program.steps[self.step_of(node)?].kind;
        // Only reflection keeps the variables of a step that it copied alive.
        let is_copy = self.is_grafted(node) && !node.flags.contains(Flags::SPAWNED);
        if is_copy && !self.program.analysis().reflects {
            return None;
        }
        let behavior = node.children.first().map(|&it| self.node(it));
        Some(behavior.and_then(|it| self.objection(it, kind)).map_or(Fate::Stays, Fate::Restarts))
    }

    /// Why a behavior cannot carry on under a step of this kind.
    fn objection(&self, behavior: &NodeRecord, step: &StepKind) -> Option<Why> {
        let serves = |id: BehaviorId| {
            step.goal().is_some_and(|goal| self.program.goals[goal].candidates.contains(&id))
                || step.blocks().contains(&Some(id))
        };
        match self.names.heir(behavior.definition).filter(|it| serves(it.id)) {
            None => Some(Why::BehaviorGone),
            Some(heir) if !heir.is_intact && self.place_in_script(behavior).is_none() => {
                Some(Why::StructureChanged)
            }
            // The steps that it has been through might have given such a variable its value.
            Some(_) if !self.blank_variables(behavior).is_empty() => Some(Why::VariablesChanged),
            Some(_) => None,
        }
    }

    /// Where the running step of a part of a script now stands in it.
    pub(super) fn place_in_script(&self, behavior: &NodeRecord) -> Option<u32> {
        let definition = &self.program.behaviors[self.names.heir(behavior.definition)?.id];
        let running = self.node(*behavior.children.first().filter(|_| definition.is_scripted)?);
        let step = self.step_of(running)?;
        definition.steps.iter().position(|&it| it == step).map(|it| it as u32)
    }

    /// A behavior's own variables in the new program, each with its position and its source.
    pub(super) fn own_variables(&self, behavior: Number) -> Vec<(u16, Option<Source>)> {
        let Some(heir) = self.names.heir(behavior) else { return Vec::new() };
        let owner = self.schema.behaviors.get(self.schema.frame_owner(behavior) as usize);
        let old = self.schema.behaviors[behavior as usize]
            .own_variables
            .iter()
            .filter_map(|&at| Some((usize::from(at), owner?.variables.get(usize::from(at))?)));
        let (new, frame) =
            (&self.program.behaviors[heir.id].own_variables, self.program.frame(heir.id));
        let fields = new.iter().map(|&at| &frame[usize::from(at)]);
        new.iter().copied().zip(sources(self.program, None, old, fields)).collect()
    }

    /// Those of a running behavior's own variables that have no value to go on with.
    pub(super) fn blank_variables(&self, behavior: &NodeRecord) -> Vec<u16> {
        let Some(heir) = self.names.heir(behavior.definition) else { return Vec::new() };
        let old = behavior.frame.map_or(&[][..], |it| &self.records.frames[it as usize]);
        let is_blank = |&(index, source): &(u16, Option<Source>)| {
            let ty = self.program.frame(heir.id)[usize::from(index)].ty;
            source.is_none_or(|it| it.is_retyped && self.carry(it, old, ty).is_none())
        };
        self.own_variables(behavior.definition)
            .into_iter()
            .filter(is_blank)
            .map(|it| it.0)
            .collect()
    }

    /// The members of a team keep in step with each other, so if one cannot carry on none does:
    /// the initiator chooses afresh. Returns the goals of the others, which are dropped.
    fn break_up_teams(&mut self, order: &[Number]) -> Vec<(Number, Why)> {
        let team = |&it: &Number| Some((it, self.node(it).extra.as_ref()?.team.clone()));
        let mut members: Vec<_> =
            order.iter().filter_map(team).filter(|it| !it.1.is_empty()).collect();
        let mut dropped = Vec::new();
        loop {
            let is_broken =
                |(_, team): &mut (_, Vec<_>)| team.iter().any(|&it| self.fate(it) != Fate::Stays);
            let broken: Vec<_> = members.extract_if(.., is_broken).collect();
            if broken.is_empty() {
                return dropped;
            }
            for (member, team) in broken {
                let why = match self.fate(member) {
                    Fate::Stays => Why::Teammate,
                    Fate::Restarts(why) => why,
                    _ => continue,
                };
                self.cut(member);
                if team[0] == member {
                    self.fates[member as usize] = Fate::Restarts(why);
                } else {
                    dropped.push((member, why));
                }
            }
        }
    }

    fn cut(&mut self, top: Number) {
        let mut pending = vec![top];
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut self.fates[node as usize], Fate::Vanishes).is_in_tree() {
                pending.extend(&self.node(node).children);
            }
        }
    }

    /// Spares the nodes outside the trees that reflection could still look at.
    fn keep_reflections(&mut self) {
        let nodes = self.records.nodes.iter().zip(&mut self.fates);
        for (node, fate) in nodes.filter(|_| self.program.analysis().reflects) {
            let is_known = match node.flags.contains(Flags::BEHAVIOR) {
                true => self.names.heir(node.definition).is_some_and(|it| it.is_intact),
                false => found(&self.names.steps, node.definition).is_some(),
            };
            if is_known && !fate.is_in_tree() {
                *fate =
                    if node.flags.contains(Flags::IN_TREE) { Fate::Leaves } else { Fate::Lingers };
            }
        }
    }

    /// Lists what restarts or is dropped, but not what only goes with something above it.
    fn report_trees(&mut self, order: &[Number], dropped: &[(Number, Why)]) {
        let dropped: FxHashMap<_, _> = dropped.iter().copied().collect();
        for &number in order {
            let node = self.node(number);
            if node.parent.is_none_or(|it| self.fate(it) != Fate::Stays) {
                continue;
            }
            let who = || self.records.characters[node.owner.index()].name.to_string();
            let shape = || self.schema.step_outline(node.definition).map(|it| &it.shape);
            let change = match (self.fate(number), dropped.get(&number)) {
                (Fate::Restarts(why), _) => match shape().filter(|it| !it.target.is_empty()) {
                    Some(shape) => {
                        Change::Restarted { who: who(), goal: shape.target.clone(), why }
                    }
                    None => {
                        let family =
                            self.behavior_of(node).and_then(|it| self.schema.family_of(it));
                        let goal = family.map(|it| it.signature.clone()).unwrap_or_default();
                        Change::BlockRestarted { who: who(), goal, why }
                    }
                },
                (_, Some(&why)) => {
                    let step = shape().map(ToString::to_string).unwrap_or_default();
                    Change::Dropped { who: who(), step, why }
                }
                _ => continue,
            };
            self.report(change);
        }
    }

    pub(super) fn is_entry(&self, step: &NodeRecord) -> bool {
        self.schema
            .steps
            .get(step.definition as usize)
            .is_some_and(|it| matches!(it.place, Place::Entry))
    }
}

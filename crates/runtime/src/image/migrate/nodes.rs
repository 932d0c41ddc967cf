//! Brings the nodes that have a future up to date, and unlinks the others.

use std::sync::Arc;

use enabl_program::{Modifiers, Priority, StepId, StepKind};
use rustc_hash::FxHashMap;

use super::{
    Fate, Migrator,
    layout::{NULL, Source, erased_type},
    repair::CutAct,
};
use crate::{
    ActHandle, CharacterId,
    image::{
        Change, LoadError,
        load::Loaded,
        outline::StepOutline,
        records::{ActRecord, Datum, ExtraRecord, NodeRecord, Number},
        resolve::{act_once_named, found},
    },
    store::Flags,
};

impl Migrator<'_> {
    /// Takes from each character the acts and chores of the steps that it loses.
    pub(super) fn acts(&mut self) {
        for who in (0..self.records.characters.len() as u32).map(CharacterId) {
            let mut acts = std::mem::take(&mut self.records.characters[who.index()].acts);
            for act in acts.extract_if(.., |it| !self.fates[it.step as usize].is_in_tree()) {
                self.repairs.cut_acts.push(self.cut_act(who, &act));
            }
            for act in &mut acts {
                act.arguments = self.arguments(self.node(act.step), &act.arguments);
            }
            let stays = |node: &Number| self.fate(*node).is_in_tree();
            let mut chores = self.records.characters[who.index()].chores.clone();
            chores.retain(|(step, outcome)| {
                let claims = || self.node(*step).flags.contains(Flags::CLAIMS);
                stays(step) && (outcome.is_some() || claims() || self.contends(*step))
            });

            let (fates, character) = (&self.fates, &mut self.records.characters[who.index()]);
            let stays = |node: &Number| fates.get(*node as usize).is_some_and(|it| it.is_in_tree());
            (character.acts, character.chores) = (acts, chores);
            character.atomic = character.atomic.filter(stays);
            if let Some(ledger) = &mut character.ledger {
                ledger.ready.retain(stays);
                ledger.sensed.retain(|&(class, _)| found(&self.names.classes, class).is_some());
            }
        }
    }

    fn cut_act(&self, who: CharacterId, act: &ActRecord) -> CutAct {
        let outline = self.schema.step_outline(self.node(act.step).definition);
        let signature = outline.map_or("", |it| &it.shape.target);
        let (name, types) = signature.trim_end_matches(')').split_once('(').unwrap_or_default();
        let id = act_once_named(self.program, signature);
        let types: Vec<_> = match id {
            Some(id) => self.program.acts[id].parameters.clone(),
            None => types.split(", ").map(|it| erased_type(self.program, it)).collect(),
        };
        let arguments =
            act.arguments.iter().zip(types).map(|(&it, ty)| (self.carry_as(it, ty), ty));
        CutAct {
            handle: ActHandle { who, number: act.number },
            act: id,
            name: name.to_owned(),
            arguments: arguments.collect(),
            has_stand_in: act.ticks_left.is_some(),
        }
    }

    fn arguments(&self, step: &NodeRecord, old: &[Datum]) -> Vec<Datum> {
        let types = match self.step_of(step).map(|it| &self.program.steps[it].kind) {
            Some(&StepKind::Act { act, .. }) => &self.program.acts[act].parameters[..],
            kind => kind
                .and_then(StepKind::goal)
                .map_or(&[][..], |it| &self.program.goals[it].parameters),
        };
        old.iter().zip(types).map(|(&it, &ty)| self.carry_as(it, ty)).collect()
    }

    fn contends(&self, node: Number) -> bool {
        self.step_of(self.node(node))
            .is_some_and(|it| !self.program.analysis().rivals[it].is_empty())
    }

    /// `order` has the nodes that stay in a tree, parents first.
    pub(super) fn nodes(&mut self, order: &[Number]) -> Loaded {
        for &number in order {
            if self.node(number).flags.contains(Flags::FORKS) {
                self.recount(number);
            }
        }
        let shifts = self.shift_priorities(order);
        self.frames(order)?;
        for number in 0..self.records.nodes.len() as Number {
            self.records.nodes[number as usize] = match self.fate(number) {
                Fate::Stays => self.carried_on(number, &shifts),
                Fate::Restarts(_) => self.restarted(number, &shifts),
                Fate::Leaves | Fate::Lingers => self.outside_tree(number),
                Fate::Vanishes => blank(),
            };
        }
        Ok(())
    }

    /// Adjusts how many steps a parallel or collection behavior needs, and gives a root the new
    /// steps of its `initial_tree`.
    fn recount(&mut self, number: Number) {
        let (program, node) = (self.program, self.node(number));
        let Some(heir) = self.names.heir(node.definition) else { return };
        let (who, is_root) = (node.owner, node.parent.is_none());
        let counts = |modifiers: Modifiers| !modifiers.intersects(Modifiers::UNCOUNTED);
        let lost = node.children.iter().filter(|&&it| !self.fate(it).is_in_tree());
        let lost = lost.filter(|&&it| counts(self.node(it).modifiers)).count() as i64;
        let mut new_steps = program.behaviors[heir.id].steps.clone();
        new_steps.retain(|&it| !heir.steps.contains(&Some(it)));
        let gained =
            new_steps.iter().filter(|&&it| counts(program.steps[it].modifiers)).count() as i64;

        // A root that has been through has given up its old count.
        let slack = if is_root && node.needed == 0 { 0 } else { heir.extra_slack };
        let needed =
            (i64::from(node.needed) + gained - lost - slack).max(node.progress.into()) as u32;
        let has_begun = node.children.iter().all(|&it| !self.is_entry(self.node(it)));
        let is_over = needed == node.progress
            && needed != node.needed
            && !node.flags.contains(Flags::THROUGH);
        if is_root {
            self.repairs.root_variables.push((who, self.blank_variables(node)));
        } else if is_over && has_begun {
            self.repairs.completed.push(number);
        }
        self.records.nodes[number as usize].needed = needed;
        for step in new_steps {
            let name = self.records.characters[who.index()].name.to_string();
            let shape = StepOutline::of(program, step).shape;
            self.report(Change::Started { who: name, step: shape.to_string() });
            self.repairs.new_steps.push((who, step));
        }
    }

    /// Lets edited priorities take effect, and returns how far each node's has moved.
    fn shift_priorities(&mut self, order: &[Number]) -> Vec<i32> {
        let mut shifts = vec![0; self.records.nodes.len()];
        for &number in order {
            let node = self.node(number);
            let Some(parent) = node.parent else { continue };
            let (own, inherited) = (i32::from(node.priority), shifts[parent as usize]);
            let declared = self.step_of(node).zip(self.schema.step_outline(node.definition));
            let priority =
                match declared.map(|(new, old)| (old.priority, self.program.steps[new].priority)) {
                    None => own + inherited,
                    // A spawned goal has its spawner's priority, not its parent's.
                    Some((Priority::Relative(old), Priority::Relative(new))) => {
                        own + i32::from(new) - i32::from(old)
                            + if self.is_grafted(node) { 0 } else { inherited }
                    }
                    Some((old, new)) if old == new => own,
                    Some((_, Priority::Fixed(new))) => new.into(),
                    Some((_, Priority::Relative(new))) => {
                        i32::from(self.node(parent).priority) + i32::from(new)
                    }
                };
            let priority = priority.clamp(i16::MIN.into(), i16::MAX.into());
            shifts[number as usize] = priority - own;
            self.records.nodes[number as usize].priority = priority as i16;
        }
        shifts
    }

    /// Lays out the frames anew, and gives each node the one that the new program expects.
    fn frames(&mut self, order: &[Number]) -> Loaded {
        let mut layouts = FxHashMap::<Number, Vec<(u16, Option<Source>)>>::default();
        for behavior in 0..self.schema.behaviors.len() as Number {
            layouts
                .entry(self.schema.frame_owner(behavior))
                .or_default()
                .extend(self.own_variables(behavior));
        }
        let is_held = |&it: &Number| matches!(self.fate(it), Fate::Leaves | Fate::Lingers);
        let held: Vec<_> = (0..self.records.nodes.len() as Number).filter(is_held).collect();
        let mut frames = vec![Vec::new(); self.records.frames.len()];
        let mut assigned = vec![None; self.records.nodes.len()];
        for &number in order.iter().chain(&held) {
            let node = self.node(number);
            let Some(entry) = self.behavior_of(node).map(|it| self.schema.frame_owner(it)) else {
                continue;
            };
            let Some(owner) = self.names.heir(entry).map(|it| it.id) else { continue };
            let (step, variables) = (self.step_of(node), self.program.frame(owner));
            let shares = self.fate(number).is_in_tree()
                && step.map_or(node.definition != entry, |_| !self.is_grafted(node));
            let is_given =
                step.is_some_and(|it| matches!(self.program.steps[it].kind, StepKind::Given(_)));
            let outlives = step.is_some() && !self.program.analysis().frame_escapes[owner];
            if shares {
                assigned[number as usize] = node.parent.and_then(|it| assigned[it as usize]);
            } else if !(variables.is_empty() || is_given || outlives) {
                let frame = node.frame.unwrap_or(frames.len() as Number) as usize;
                frames.resize(frames.len().max(frame + 1), Vec::new());
                let old = self.records.frames.get(frame).map_or(&[][..], Vec::as_slice);
                frames[frame] = vec![NULL; variables.len()];
                for &(index, source) in layouts.get(&entry).into_iter().flatten() {
                    let value =
                        source.and_then(|it| self.carry(it, old, variables[usize::from(index)].ty));
                    frames[frame][usize::from(index)] = value.unwrap_or(NULL);
                }
                assigned[number as usize] = Some(frame as Number);
            }
            let needs_none = step.is_some_and(|it| self.program.steps[it].needs_no_frame());
            let lacks_frame = assigned[number as usize].is_none() && !variables.is_empty();
            if lacks_frame && !needs_none && self.fate(number).is_in_tree() {
                return Err(LoadError::DAMAGED);
            }
        }
        self.records.frames = frames;
        self.records.nodes.iter_mut().zip(assigned).for_each(|(node, frame)| node.frame = frame);
        Ok(())
    }

    fn carried_on(&self, number: Number, shifts: &[i32]) -> NodeRecord {
        let old = self.node(number);
        let stays = |&it: &Number| self.fate(it).is_in_tree();
        let mut node = NodeRecord {
            children: old.children.iter().copied().filter(stays).collect(),
            remembered: old.remembered.filter(stays),
            ..self.outside_tree(number)
        };
        node.flags = old.flags;
        if let (Some(old), Some(extra)) = (&old.extra, &mut node.extra) {
            let holds = |&it: &Number| stays(&it) && self.still_holds(it, number, shifts);
            extra.suspenders = old.suspenders.iter().copied().filter(holds).collect();
            extra.team.clone_from(&old.team);
        }
        if let Some(step) = self.step_of(old) {
            node.flags.set(Flags::CONTENDS, self.contends(number));
            node.flags.set(Flags::WATCHED, self.program.steps[step].success_test.is_some());
            node.modifiers = self.modifiers(old, step);
            node.failed = self.failures(old, step);
        } else if let Some(heir) = self.names.heir(old.definition) {
            let it = &self.program.behaviors[heir.id];
            node.progress = self.place_in_script(old).unwrap_or(node.progress);
            let conditions = it.context_condition.or(it.success_condition);
            node.flags.set(Flags::WATCHED, conditions.is_some() || !it.team.is_empty());
        }
        node
    }

    /// Whether the two steps still conflict, and no edit has let the victim outrank the other.
    fn still_holds(&self, suspender: Number, victim: Number, shifts: &[i32]) -> bool {
        let program = self.program;
        if self.node(victim).flags.contains(Flags::CLAIMS) {
            return shifts[victim as usize] <= shifts[suspender as usize];
        }
        let [Some(holder), Some(held)] = [suspender, victim].map(|it| self.step_of(self.node(it)))
        else {
            return false;
        };
        if program.is_directing(holder) || program.is_directing(held) {
            return true;
        }
        let name = program.conflict_name(&program.steps[holder]);
        let is_overtaken = shifts[victim as usize] > shifts[suspender as usize]
            && self.node(victim).priority > self.node(suspender).priority;
        !is_overtaken && program.analysis().rivals[held].iter().any(|it| Some(&**it) == name)
    }

    /// Those that have been edited follow the edit. The others stay as reflection may have set them.
    fn modifiers(&self, node: &NodeRecord, step: StepId) -> Modifiers {
        let step = &self.program.steps[step];
        let is_yet_to_spawn =
            matches!(step.kind, StepKind::Spawn { .. }) && !node.flags.contains(Flags::SPAWNED);
        let old = self.schema.step_outline(node.definition).filter(|_| !is_yet_to_spawn);
        let edited = old.map_or(Modifiers::empty(), |old| old.modifiers ^ step.modifiers);
        (node.modifiers - edited) | (step.modifiers & edited)
    }

    fn failures(&self, node: &NodeRecord, step: StepId) -> Vec<Option<Number>> {
        let goal = self.program.steps[step].kind.goal().map(|it| &self.program.goals[it]);
        let is_candidate = |behavior| {
            self.names
                .heir(behavior)
                .zip(goal)
                .is_some_and(|(it, goal)| goal.candidates.contains(&it.id))
        };
        node.failed.iter().copied().filter(|it| it.is_none_or(is_candidate)).collect()
    }

    fn restarted(&mut self, number: Number, shifts: &[i32]) -> NodeRecord {
        self.repairs.restarted.push(number);
        let mut node = self.carried_on(number, shifts);
        node.flags -= Flags::THROUGH | Flags::HELD_BY_TEAM | Flags::DISBANDED | Flags::DELEGATED;
        node.flags -= Flags::ALERTED;
        node.extra.iter_mut().for_each(|it| it.team.clear());
        NodeRecord { failed: Vec::new(), since: self.records.world.tick as u32, ..node }
    }

    /// A node with no more than reflection can see of one that has left its tree.
    fn outside_tree(&self, number: Number) -> NodeRecord {
        let node = self.node(number);
        let extra = node.extra.as_ref().map(|extra| {
            let property =
                |(name, value): &(_, Datum)| Some((Arc::clone(name), self.reference(*value)?));
            Box::new(ExtraRecord {
                arguments: self.arguments(node, &extra.arguments),
                properties: extra.properties.iter().filter_map(property).collect(),
                suspensions: extra.suspensions,
                score: extra.score,
                ..ExtraRecord::default()
            })
        });
        NodeRecord {
            flags: node.flags & (Flags::BEHAVIOR | Flags::FORKS | Flags::SPAWNED | Flags::ATOMIC),
            parent: node.parent.filter(|&it| self.fate(it) != Fate::Vanishes),
            children: Vec::new(),
            remembered: None,
            failed: Vec::new(),
            extra,
            ..*node
        }
    }
}

/// A node that nothing refers to. Its definition is the first in every schema: the world's root.
fn blank() -> NodeRecord {
    NodeRecord {
        definition: 0,
        flags: Flags::BEHAVIOR,
        modifiers: Modifiers::empty(),
        priority: 0,
        owner: CharacterId::WORLD,
        serial: 0,
        since: 0,
        frame: None,
        parent: None,
        children: Vec::new(),
        progress: 0,
        needed: 0,
        remembered: None,
        failed: Vec::new(),
        extra: None,
    }
}

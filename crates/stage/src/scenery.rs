//! Puts the scene on the stage, and keeps up with a cast, a program or a game that changes it.
//!
//! All of this also runs after a load, where it must change nothing.

use std::sync::Arc;

use enabl_floor::{Plan, Point, Polygon, Walker};
use enabl_program::{Billing, PropValue, Scene, Stance};
use enabl_runtime::{CharacterId, FieldId, Value, World};

use crate::{
    Affordance, Prop, Stage,
    bodies::intent,
    state::{self, Actor, Door, State},
    vocabulary::{Vocabulary, point_of},
};

/// The floor of a program that has none.
pub(crate) fn bare_plan() -> Plan {
    let corner = Point::new(50.0, 50.0);
    Plan { outline: Polygon::rectangle(-corner, corner), ..Plan::default() }
}

impl Stage {
    pub(crate) fn set_the_scene(&mut self, world: &mut World, vocabulary: Vocabulary) {
        // The vocabulary shows that the program has these acts and types.
        intent::NAMES.iter().for_each(|name| _ = world.claim_act(name));
        [vocabulary.pose, vocabulary.hosted].into_iter().for_each(|it| _ = world.observe(it));

        let program = Arc::clone(world.program());
        let set = world.scene().and_then(|it| program.scenes[it].set.as_ref());
        let plan = self.own_plan.as_deref().or(set.map(|it| &it.plan));
        self.lay_floor(world, vocabulary, plan.cloned().unwrap_or_else(bare_plan));
        let cast = world.scene().into_iter().flat_map(|it| &program.scenes[it].cast);
        let offstage = cast.filter(|it| it.billing == Billing::Offstage);
        self.offstage = offstage.filter_map(|it| world.character(&it.name).ok()).collect();
        self.call_the_roll(world);
        for prop in set.iter().flat_map(|it| &it.props) {
            if !self.state.unpacked.contains(&prop.name) {
                self.unpack(world, vocabulary, prop);
            }
        }
        for actor in &mut self.state.actors {
            let running: Vec<_> = world.running_acts_of(actor.who).map(|it| it.handle).collect();
            actor.performances.retain(|it| it.outcome.is_some() || running.contains(&it.handle));
        }
    }

    /// Clears the stage for another scene. Only the bodies and senses of those who are kept stay.
    pub(crate) fn change_the_scene(
        &mut self,
        world: &mut World,
        vocabulary: Vocabulary,
        kept: &[CharacterId],
    ) {
        let State { actors, walkers, doors, last_id, hosted, .. } = std::mem::take(&mut self.state);
        (self.state.last_id, self.state.hosted) = (last_id, hosted);
        let percepts = actors.iter().flat_map(|it| &it.traces).map(|it| it.fact);
        percepts
            .chain(doors.iter().filter_map(|it| it.fact))
            .for_each(|it| _ = world.remove_fact(it));
        _ = world.remove_facts(CharacterId::WORLD, vocabulary.property, &[]);

        self.set_the_scene(world, vocabulary);
        for (old, walker) in actors.into_iter().zip(walkers).filter(|it| kept.contains(&it.0.who)) {
            let Some(index) = self.state.find(old.who) else { continue };
            let actor = &mut self.state.actors[index];
            (actor.speed, actor.senses, actor.outfit) = (old.speed, old.senses, old.outfit);
            self.state.walkers[index].radius = walker.radius;
            self.read_pose(world, old.who, vocabulary);
        }
    }

    fn lay_floor(&mut self, world: &mut World, vocabulary: Vocabulary, mut plan: Plan) {
        let hash = xxhash_rust::xxh3::xxh3_64(&state::bytes(&plan));
        let mut old_doors = std::mem::take(&mut self.state.doors);
        for door in &mut plan.doors {
            let known =
                old_doors.iter().position(|it| it.name == door.name).map(|it| old_doors.remove(it));
            let known = known.unwrap_or_else(|| {
                let fields = [door.name.as_str().into(), (!door.is_closed).into()];
                let fact = world.add_fact(CharacterId::WORLD, vocabulary.door, &fields).ok();
                Door { name: door.name.clone(), is_open: !door.is_closed, fact }
            });
            door.is_closed = !known.is_open;
            self.state.doors.push(known);
        }
        old_doors.into_iter().filter_map(|it| it.fact).for_each(|it| _ = world.remove_fact(it));
        if *self.floor.plan() != plan {
            self.floor = self.floors.of(plan);
        }
        if std::mem::replace(&mut self.state.plan_hash, hash) != hash {
            self.refit();
        }
    }

    pub(crate) fn swing_door(&mut self, world: &mut World, name: &str, is_open: bool) {
        let Some(index) =
            self.state.doors.iter().position(|it| it.name == name && it.is_open != is_open)
        else {
            return;
        };
        self.state.doors[index].is_open = is_open;
        if let (Some(fact), Some(vocabulary)) = (self.state.doors[index].fact, self.vocabulary) {
            _ = world.set(fact, FieldId::new(vocabulary.door, 1), is_open);
        }
        let mut plan = self.floor.plan().clone();
        plan.doors[index].is_closed = !is_open;
        self.floor = self.floors.of(plan);
        self.refit();
    }

    /// After a change to the floor, moves bodies out of it and has them find their ways anew.
    fn refit(&mut self) {
        (0..self.state.actors.len()).for_each(|index| self.make_room(index));
        self.state.is_stirred = true;
    }

    pub(crate) fn make_room(&mut self, index: usize) {
        /// A body that leans on a wall may be this far in.
        const GIVE: f32 = 0.02;
        let (actor, walker) = (&mut self.state.actors[index], &mut self.state.walkers[index]);
        actor.performances.iter_mut().for_each(|it| it.walk = None);
        if !actor.is_puppet && !self.floor.is_free(walker.at, walker.radius - GIVE) {
            walker.at = self.floor.nearest_free(walker.at, walker.radius).unwrap_or(walker.at);
        }
    }

    fn unpack(&mut self, world: &mut World, vocabulary: Vocabulary, prop: &enabl_program::Prop) {
        let (id, name) = (self.state.new_id(), Arc::<str>::from(prop.name.as_str()));
        let Stance { at, facing } = prop.stance;
        let is_fixed =
            prop.properties.iter().any(|it| it.0 == "fixed" && it.1 == PropValue::Truth(true));
        self.state.unpacked.push(prop.name.clone());
        self.state.props.push(Prop {
            id,
            name: Arc::clone(&name),
            at,
            facing,
            holder: None,
            is_fixed,
        });
        self.state.is_stirred = true;
        let holder = prop.holder.as_ref().and_then(|it| self.state.find(world.character(it).ok()?));
        if let Some(holder) = holder {
            self.state.grasp(holder, Some(Arc::clone(&name)));
        }
        for offer in &prop.offers {
            let affordance = Affordance {
                id: self.state.new_id(),
                kind: offer.kind.as_str().into(),
                at,
                prop: Some((id, Arc::clone(&name))),
                detection: offer.detection,
                action: offer.action,
                owner: None,
                claimant: None,
            };
            self.state.affordances.push(affordance);
        }
        for (property, value) in &prop.properties {
            let (text, number) = match value {
                &PropValue::Truth(truth) => (truth.to_string(), f32::from(truth)),
                &PropValue::Number(number) => (number.to_string(), number),
                PropValue::Text(text) => (text.clone(), 0.0),
            };
            let fields =
                [prop.name.as_str().into(), property.as_str().into(), text.into(), number.into()];
            let fact = world.add_fact(CharacterId::WORLD, vocabulary.property, &fields);
            _ = fact.and_then(|it| world.release_fact(it));
        }
    }

    /// Gives a body to each character that has come, and takes away those of the ones who have gone.
    pub(crate) fn call_the_roll(&mut self, world: &mut World) {
        let embodied = || world.characters().filter(|it| !self.offstage.contains(it));
        if embodied().eq(self.state.actors.iter().map(|it| it.who)) {
            return;
        }
        let present: Vec<_> = embodied().collect();
        for index in (0..self.state.actors.len()).rev() {
            if present.binary_search(&self.state.actors[index].who).is_err() {
                self.exit(world, index);
            }
        }
        let scene = world.scene().map(|it| &world.program().scenes[it]);
        for who in present {
            if self.state.find(who).is_none() {
                let member = scene.and_then(|it| billed(it, who, world.name(who)));
                self.enter(
                    who,
                    member.map(|it| it.billing).unwrap_or_default(),
                    member.and_then(|it| it.stance),
                );
            }
        }
    }

    /// Returns the new actor's position. Without a stance it stands near the middle of the floor.
    pub(crate) fn enter(
        &mut self,
        who: CharacterId,
        billing: Billing,
        stance: Option<Stance>,
    ) -> usize {
        let stance = stance.unwrap_or_else(|| {
            // A sunflower's spiral, which keeps a step between any two.
            let number = who.index().saturating_sub(1) as f32;
            let offset = Point::toward(number * 137.507_77) * (0.8 * number.sqrt());
            Stance { at: self.floor.plan().outline.middle() + offset, facing: None }
        });
        let index = self.state.actors.partition_point(|it| it.who < who);
        self.state
            .actors
            .insert(index, Actor::new(who, billing, stance, self.models.default_outfit()));
        self.state.walkers.insert(index, Walker::new(stance.at, Stance::RADIUS));
        self.make_room(index);
        self.state.is_stirred = true;
        index
    }

    fn exit(&mut self, world: &mut World, index: usize) {
        self.state.grasp(index, None);
        self.state.walkers.remove(index);
        let actor = self.state.actors.remove(index);
        actor.traces.iter().for_each(|it| _ = world.release_fact(it.fact));
        let who = Some(actor.who);
        self.state.affordances.retain(|it| it.owner != who);
        self.state
            .affordances
            .iter_mut()
            .for_each(|it| _ = it.claimant.take_if(|it| *it == actor.who));
        self.state
            .actors
            .iter_mut()
            .for_each(|it| _ = it.offering_to.take_if(|it| *it == actor.who));
        self.state.is_stirred = true;
    }

    /// The body of a character, which may have been spawned in this tick.
    pub(crate) fn body_of(&mut self, who: CharacterId) -> Option<usize> {
        let has_body = who != CharacterId::WORLD && !self.offstage.contains(&who);
        self.state.find(who).or_else(|| has_body.then(|| self.enter(who, Billing::Named, None)))
    }

    pub(crate) fn read_pose(&mut self, world: &World, who: CharacterId, vocabulary: Vocabulary) {
        let Ok(poses) = world.facts(who, vocabulary.pose) else { return };
        let Some(index) = self.body_of(who) else { return };
        let (actor, walker) = (&mut self.state.actors[index], &mut self.state.walkers[index]);
        actor.is_puppet = !poses.is_empty();
        walker.is_pinned = actor.is_puppet || actor.seat.is_some();
        self.state.is_stirred = true;
        match poses.last() {
            Some(pose @ Value::Fact(_, fields)) => {
                walker.at = point_of(pose).unwrap_or(walker.at);
                if let Some(&Value::Float(facing)) =
                    fields.get(2).filter(|it| it.as_number().is_some_and(f64::is_finite))
                {
                    (actor.facing, actor.gaze) = (facing, facing);
                }
            }
            _ => self.make_room(index),
        }
    }

    pub(crate) fn read_hosted(&mut self, world: &World, vocabulary: Vocabulary) {
        let facts = world.facts(CharacterId::WORLD, vocabulary.hosted).unwrap_or_default();
        let name = |fact: &Value| match fact {
            Value::Fact(_, fields) => fields.first()?.as_text().map(Arc::from),
            _ => None,
        };
        self.state.hosted = facts.iter().filter_map(name).collect();
    }
}

/// A character's line in the scene. Unless the cast has been edited, it is in cast order.
fn billed<'s>(
    scene: &'s Scene,
    who: CharacterId,
    name: &str,
) -> Option<&'s enabl_program::CastMember> {
    scene.cast.get(who.index() - 1).into_iter().chain(&scene.cast).find(|it| it.name == name)
}

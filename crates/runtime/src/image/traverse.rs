//! The one walk over all that a world can reach.

use std::sync::Arc;

use enabl_program::{BehaviorId, Builtin, ClassKind, Field, Type};
use rustc_hash::FxHashMap;

use super::{Scope, met::Met, names::Names, records::*};
use crate::store::{
    Body, CharacterId, Chore, Extra, Flags, Handle, Node, NodeId, ObjectId, Read, Ref, RunningAct,
    Slots, Target, View,
};

/// Without `RECORDS` it only finds what can be reached, and what it returns means nothing.
pub(super) struct Traversal<'a, const RECORDS: bool> {
    view: View<'a>,
    scope: Scope,
    pub(super) names: Names<RECORDS>,
    pub(super) nodes: Met<NodeId, RECORDS>,
    pub(super) frames: Met<(Slots, BehaviorId), RECORDS>,
    pub(super) objects: Met<ObjectId, RECORDS>,
    keeps_reads: bool,
    skips_trees: bool,
    /// The character being visited, if it matters who reaches what.
    visited: Option<CharacterId>,
    /// Who has then reached each object first.
    finders: FxHashMap<ObjectId, CharacterId>,
    is_mingled: bool,
}

/// Whether a character can reach another, an object that another can, or one of another shard.
pub(crate) fn is_mingled(view: View<'_>) -> bool {
    let mut traversal = Traversal::<false>::blank(view, Scope::Everything);
    for who in view.state.characters.ids() {
        traversal.visited = Some(who);
        traversal.character(who);
        traversal.drain();
    }
    traversal.is_mingled
}

/// The weight of the objects that each character can reach, and no earlier one. What is left, such
/// as the named memories, is the world's.
pub(super) fn holdings(view: View<'_>) -> Vec<(CharacterId, usize)> {
    let weigh = |traversal: &mut Traversal<'_, false>| {
        let mut weight = 0;
        traversal.drain_noting(|object| weight += view.state.objects[object].body.weight());
        weight
    };
    let (mut traversal, mut holdings) = (Traversal::blank(view, Scope::Everything), Vec::new());
    for who in view.state.characters.ids() {
        traversal.character(who);
        holdings.push((who, weigh(&mut traversal)));
    }
    traversal.world();
    holdings[CharacterId::WORLD.index()].1 += weigh(&mut traversal);
    holdings
}

impl<'a> Traversal<'a, true> {
    pub(super) fn new(view: View<'a>, scope: Scope) -> Self {
        Self::blank(view, scope)
    }

    /// Leaves out what watchers have read, apart from deadlines. Reads hold index keys, which
    /// depend on all the patterns of a program.
    pub(super) fn without_reads(self) -> Self {
        Self { keeps_reads: false, ..self }
    }
}

impl<'a> Traversal<'a, false> {
    /// Finds what can be reached now.
    pub(super) fn mark(view: View<'a>, reached: &mut Reached) {
        let Reached { mut nodes, mut frames, mut objects, .. } = std::mem::take(reached);
        nodes.clear();
        frames.clear();
        objects.clear();
        let mut traversal = Self { nodes, frames, objects, ..Self::blank(view, Scope::Everything) };
        let in_trees = traversal.pass_over_trees();
        view.state.characters.ids().for_each(|who| _ = traversal.character(who));
        traversal.world();
        traversal.objects.queue_by_address();
        traversal.drain();
        let Self { nodes, frames, objects, .. } = traversal;
        let (nodes, frames, objects) = (nodes.trimmed(), frames.trimmed(), objects.trimmed());
        *reached = Reached { nodes, frames, objects, in_trees };
    }

    /// Every node in a tree can be reached, so these are visited as they lie in memory and are not
    /// marked. Returns how many they are.
    fn pass_over_trees(&mut self) -> usize {
        let (view, mut count) = (self.view, 0);
        self.skips_trees = true;
        for (id, node) in view.state.nodes.iter().filter(|it| it.1.is(Flags::IN_TREE)) {
            if node.frame != Slots::EMPTY && !self.frames.contains(node.frame.address()) {
                self.frames.meet(node.frame.address(), (node.frame, view.behavior_of(id)));
            }
            if let Some(extra) = node.extra {
                self.extra(node, &view.state.extras[extra]);
            }
            count += 1;
        }
        count
    }
}

#[derive(Debug, Default)]
pub(super) struct Reached {
    pub(super) nodes: Met<NodeId, false>,
    pub(super) frames: Met<(Slots, BehaviorId), false>,
    pub(super) objects: Met<ObjectId, false>,
    /// How many nodes are in trees, and so not among the `nodes`.
    pub(super) in_trees: usize,
}

impl<'a, const RECORDS: bool> Traversal<'a, RECORDS> {
    fn blank(view: View<'a>, scope: Scope) -> Self {
        let (names, nodes, frames, objects, finders) = Default::default();
        let (keeps_reads, visited, is_mingled) = (true, None, false);
        Self {
            view,
            scope,
            names,
            nodes,
            frames,
            objects,
            keeps_reads,
            skips_trees: false,
            visited,
            finders,
            is_mingled,
        }
    }

    pub(super) fn image(&mut self) -> Image {
        let ids = self.view.state.characters.ids();
        let characters = Self::list(ids.map(|who| (self.character(who), self.drain())));
        Image { characters, world: self.world(), rest: self.drain() }
    }

    /// Visits all that has been met, and all that this leads to.
    fn drain(&mut self) -> Part {
        self.drain_noting(drop)
    }

    fn drain_noting(&mut self, mut note: impl FnMut(ObjectId)) -> Part {
        let mut part = Part::default();
        loop {
            if let Some(node) = self.nodes.next() {
                part.nodes.extend(RECORDS.then_some(self.node(node)));
            } else if let Some((frame, behavior)) = self.frames.next() {
                part.frames.extend(RECORDS.then_some(self.frame(frame, behavior)));
            } else if let Some(object) = self.objects.next() {
                note(object);
                part.objects.extend(RECORDS.then_some(self.object(object)));
            } else {
                return part;
            }
        }
    }

    #[inline]
    fn list<T>(items: impl Iterator<Item = T>) -> Vec<T> {
        if RECORDS {
            return items.collect();
        }
        items.for_each(drop);
        Vec::new()
    }

    #[inline]
    fn meet_node(&mut self, node: NodeId) -> Number {
        if !RECORDS && self.skips_trees && self.view.state.nodes[node].is(Flags::IN_TREE) {
            return 0;
        }
        self.nodes.meet(node.address(), node)
    }

    #[inline]
    fn meet_object(&mut self, object: ObjectId) -> Number {
        if let Some(who) = self.visited {
            self.note_finder(object, who);
        }
        self.objects.meet(object.address(), object)
    }

    #[cold]
    fn note_finder(&mut self, object: ObjectId, who: CharacterId) {
        self.is_mingled |= self.view.state.objects.shard_of(object) != who.shard()
            || *self.finders.entry(object).or_insert(who) != who;
    }

    fn frame(&mut self, frame: Slots, behavior: BehaviorId) -> Vec<Datum> {
        let View { program, state } = self.view;
        let variables = program.frame(behavior);
        let mut data = self.slots(frame, variables.iter().map(|it| it.ty));
        if self.scope == Scope::Meaning {
            for (datum, _) in
                data.iter_mut().zip(variables).filter(|it| it.1.name == Field::DEADLINE)
            {
                if let Datum::Word(deadline) = datum {
                    *deadline = deadline.saturating_sub(state.now_ms()).max(0);
                }
            }
        }
        data
    }

    fn bookkeeping<T: Default>(&mut self, record: impl FnOnce(&mut Self) -> T) -> T {
        if self.scope == Scope::Everything { record(self) } else { T::default() }
    }

    fn world(&mut self) -> WorldRecord {
        let View { program, state } = self.view;
        let ending = state.ending.filter(|_| RECORDS).map(|id| {
            let name = &program.endings[id].name;
            let namesakes =
                program.endings.iter().filter(|&(other, it)| other < id && it.name == *name);
            (name.clone(), namesakes.count() as u32)
        });
        let memories = state.directory.memories.iter();
        WorldRecord {
            scene: state.scene.filter(|_| RECORDS).map(|scene| program.scenes[scene].name.clone()),
            ending,
            tick: if program.analysis().tells_time {
                state.tick
            } else {
                self.bookkeeping(|_| state.tick)
            },
            phase: state.phase,
            turn: state.turn,
            memories: Self::list(
                memories.map(|(name, &it)| (Arc::clone(name), self.meet_object(it))),
            ),
            claimed_acts: Self::list(
                state.claimed_acts.iter().map(|&act| self.names.acts.number(act)),
            ),
            orders: if RECORDS { state.orders.clone() } else { Vec::new() },
            ledger: self.bookkeeping(|this| {
                let pins = state.pins.entries.iter();
                Some(WorldLedger {
                    settings: state.settings,
                    rota: state.rota,
                    pins: Self::list(
                        pins.map(|pin| (pin.generation, pin.fact.map(|it| this.meet_object(it)))),
                    ),
                    observed: Self::list(
                        state.observed.iter().map(|&it| this.names.classes.number(it)),
                    ),
                    stand_in_handles: state.stand_in_handles,
                    broken: Self::list(state.broken.iter().cloned()),
                })
            }),
        }
    }

    fn character(&mut self, who: CharacterId) -> CharacterRecord {
        let View { program, state } = self.view;
        let character = &state.characters[who];
        let types = program.entities[character.entity].variables.iter().map(|it| it.field.ty);
        let chores = character.chores.iter().map(|&chore| match chore {
            Chore::EndAct(step, outcome) => (step, Some(outcome)),
            Chore::Contest(step) => (step, None),
        });
        CharacterRecord {
            name: Arc::clone(&character.name),
            entity: self.names.entities.number(character.entity),
            removed: character.removed,
            variables: self.slots(character.variables, types),
            memory: self.meet_object(character.memory),
            root: character.root.map(|root| self.meet_node(root)),
            atomic: character.atomic.map(|atomic| self.meet_node(atomic)),
            testing: character.testing,
            acts: Self::list(character.acts.iter().map(|act| self.act(act))),
            chores: Self::list(chores.map(|(step, outcome)| (self.meet_node(step), outcome))),
            ledger: self.bookkeeping(|this| {
                // Whether it has caught up with the tick yet depends on the caches.
                let mut counters = character.counters.clone();
                let is_current = std::mem::replace(&mut counters.tick, state.tick) == state.tick;
                counters.spent = if is_current { counters.spent } else { 0 };
                let sensed = character.sensed().iter().filter(|_| is_current);
                Some(CharacterLedger {
                    counters,
                    review: character.review,
                    ready: Self::list(
                        character.ready.iter().map(|ready| this.meet_node(ready.step)),
                    ),
                    sensed: Self::list(
                        sensed.map(|&(class, it)| (this.names.classes.number(class), it)),
                    ),
                })
            }),
        }
    }

    fn act(&mut self, running: &RunningAct) -> ActRecord {
        let View { program, state } = self.view;
        let act = self.view.act_of(state.nodes[running.step].step());
        ActRecord {
            step: self.meet_node(running.step),
            arguments: self.words(&running.arguments, &program.acts[act].parameters),
            ticks_left: running.due.map(|due| due.saturating_sub(state.tick)),
            number: self.bookkeeping(|_| running.number),
        }
    }

    fn node(&mut self, id: NodeId) -> NodeRecord {
        let View { program, state } = self.view;
        let node = &state.nodes[id];
        let (definition, behavior, failed) = if node.is(Flags::BEHAVIOR) {
            (self.names.behaviors.number(node.behavior()), node.behavior(), Vec::new())
        } else {
            (
                self.names.steps.number(node.step()),
                program.steps[node.step()].behavior,
                if RECORDS { self.failed(id) } else { Vec::new() },
            )
        };
        let frame = (node.frame != Slots::EMPTY)
            .then(|| self.frames.meet(node.frame.address(), (node.frame, behavior)));
        let ledger = Flags::STALE_FIRST
            | Flags::STALE_SECOND
            | Flags::TIMED
            | Flags::ALERTED
            | Flags::RELEASED
            | Flags::PERFORMED;
        NodeRecord {
            definition,
            flags: if self.scope == Scope::Everything { node.flags } else { node.flags - ledger },
            modifiers: node.modifiers,
            priority: node.priority,
            owner: node.owner,
            serial: self.bookkeeping(|_| node.serial),
            since: self.bookkeeping(|_| node.since),
            frame,
            parent: node.parent.map(|parent| self.meet_node(parent)),
            children: Self::list(state.children(id).map(|child| self.meet_node(child))),
            progress: node.progress,
            needed: node.needed,
            remembered: node.remembered.map(|goal| self.meet_node(goal)),
            failed,
            // Whether an empty one exists depends on the caches.
            extra: state
                .extra(id)
                .map(|it| self.extra(node, it))
                .filter(|it| RECORDS && *it != ExtraRecord::default())
                .map(Box::new),
        }
    }

    fn failed(&mut self, step: NodeId) -> Vec<Option<Number>> {
        let View { program, state } = self.view;
        let Some(goal) = program.steps[state.nodes[step].step()].kind.goal() else {
            return Vec::from_iter(state.has_failed(step, 0).then_some(None));
        };
        let failed = (0..)
            .zip(&program.goals[goal].candidates)
            .filter(|&(at, _)| state.has_failed(step, at));
        failed.map(|(_, &behavior)| Some(self.names.behaviors.number(behavior))).collect()
    }

    fn extra(&mut self, node: &Node, extra: &Extra) -> ExtraRecord {
        let program = self.view.program;
        let goal =
            if node.is(Flags::BEHAVIOR) { None } else { program.steps[node.step()].kind.goal() };
        let properties = extra.properties.iter();
        ExtraRecord {
            arguments: self
                .words(&extra.arguments, goal.map_or(&[], |goal| &program.goals[goal].parameters)),
            suspenders: Self::list(extra.suspenders.iter().map(|&it| self.meet_node(it))),
            suspensions: extra.suspensions,
            team: Self::list(extra.team.iter().map(|&member| self.meet_node(member))),
            properties: Self::list(
                properties.map(|(name, value)| (Arc::clone(name), self.reference(*value))),
            ),
            score: extra.score,
            reads: extra
                .reads
                .each_ref()
                .map(|reads| Self::list(reads.iter().filter_map(|&it| self.read(it)))),
        }
    }

    fn read(&mut self, read: Read) -> Option<ReadRecord> {
        Some(match read {
            Read::Tick(tick) => ReadRecord::TicksLeft(tick.saturating_sub(self.view.state.tick)),
            _ if !self.keeps_reads => return None,
            Read::Local(_, index) => ReadRecord::Local(index),
            Read::Variable(who, index) => ReadRecord::Variable(who, index),
            Read::Field(object, index) => ReadRecord::Field(self.meet_object(object), index),
            Read::Contents(object) => ReadRecord::Contents(self.meet_object(object)),
            Read::Node(node) => ReadRecord::Node(self.meet_node(node)),
            Read::Facts { memory, key, fields } | Read::Sifted { memory, key, fields, .. } => {
                ReadRecord::Facts { memory: self.meet_object(memory), key, fields }
            }
            Read::Names => ReadRecord::Names,
        })
    }

    fn object(&mut self, id: ObjectId) -> ObjectRecord {
        let object = &self.view.state.objects[id];
        let class = &self.view.program.classes[object.class];
        let body = match &object.body {
            Body::Free => unreachable!("the collector frees only what cannot be reached"),
            Body::Bare => BodyRecord::Bare,
            Body::Text(_) | Body::Builder(_) if !RECORDS => BodyRecord::Bare,
            Body::Record(record) => BodyRecord::Record {
                fields: self.slots(record.fields, class.fields.iter().map(|field| field.ty)),
                identity: self.bookkeeping(|_| record.identity),
            },
            Body::Text(text) => BodyRecord::Text(Arc::clone(text)),
            Body::Builder(text) => BodyRecord::Builder(text.clone()),
            &Body::Wide(ty, word) => BodyRecord::Wide(ty, word),
            Body::Array(words) => {
                let ty = if let ClassKind::Array(element) = class.kind {
                    element
                } else {
                    Builtin::Object.into()
                };
                BodyRecord::Array(Self::list(words.iter().map(|&word| self.word(word, ty))))
            }
            Body::List(list) => BodyRecord::List {
                items: Self::list(list.items.iter().map(|&item| self.reference(item))),
                is_stack: list.is_stack,
            },
            Body::Map(map) => BodyRecord::Map(Self::list(
                map.values().map(|&(key, value)| (self.reference(key), self.reference(value))),
            )),
            &Body::Entry(key, value) => {
                BodyRecord::Entry(self.reference(key), self.reference(value))
            }
            Body::Cursor(it) => BodyRecord::Cursor {
                collection: self.reference(it.collection),
                next: it.next,
                size: it.size,
                can_remove: it.can_remove,
            },
            &Body::Random(state) => BodyRecord::Random(state),
            Body::Memory(memory) => BodyRecord::Memory {
                owner: memory.owner,
                facts: Self::list(memory.facts().map(|fact| self.reference(fact))),
            },
        };
        ObjectRecord { class: self.names.classes.number(object.class), body }
    }

    fn slots(&mut self, slots: Slots, types: impl ExactSizeIterator<Item = Type>) -> Vec<Datum> {
        let words = self.view.state.slots.words(slots, types.len());
        Self::list(words.zip(types).map(|(word, ty)| self.word(word, ty)))
    }

    fn words(&mut self, words: &[u64], types: &[Type]) -> Vec<Datum> {
        Self::list(words.iter().zip(types).map(|(&word, &ty)| self.word(word, ty)))
    }

    fn word(&mut self, word: u64, ty: Type) -> Datum {
        if let Type::Ref(_) = ty { self.reference(Ref(word)) } else { Datum::Word(word as i64) }
    }

    fn reference(&mut self, reference: Ref) -> Datum {
        match reference.target() {
            Target::Null => Datum::Word(0),
            Target::Object(object) => Datum::Object(self.meet_object(object)),
            Target::Node(node) => Datum::Node(self.meet_node(node)),
            Target::Text(text) => Datum::Text(self.names.texts.number(text)),
            Target::Character(who) => {
                self.is_mingled |= self.visited.is_some_and(|own| own != who);
                Datum::Character(who)
            }
            Target::Enum(class, ordinal) => Datum::Enum(self.names.classes.number(class), ordinal),
            Target::Host(class, handle) => Datum::Host(self.names.classes.number(class), handle),
            Target::Small(ty, word) => Datum::Small(ty, word as i64),
        }
    }
}

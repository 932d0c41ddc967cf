//! Builds a state from a save, and then its caches.

use std::sync::Arc;

use enabl_program::{BehaviorId, Builtin, EntityId, Program, StepKind};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{
    FORMAT, LoadError, Migration, Save, SystemStates,
    migrate::migrate,
    records::*,
    resolve::{Resolved, found},
    vet::Vet,
};
use crate::{
    Event, NoHost,
    machine::{Machine, RESTING, Scratch},
    store::{
        Body, Character, CharacterId, Chore, Cursor, Flags, Homes, List, Map, Memory, Node, NodeId,
        Object, ObjectId, Pin, Read, Record, Ref, RunningAct, Shard, Slots, State, Watch, Watcher,
    },
};

pub(super) type Loaded<T = ()> = Result<T, LoadError>;

/// All that comes of loading a save.
pub(crate) struct Loading {
    pub(crate) state: State,
    pub(crate) systems: SystemStates,
    /// What happened in migrating.
    pub(crate) events: Vec<Event>,
    pub(crate) migration: Migration,
}

/// An [`Image`] with its parts joined, so that numbers index it.
pub(super) struct Records {
    pub(super) characters: Vec<CharacterRecord>,
    pub(super) world: WorldRecord,
    pub(super) nodes: Vec<NodeRecord>,
    pub(super) frames: Vec<Vec<Datum>>,
    pub(super) objects: Vec<ObjectRecord>,
    /// The shard of the character through which each object was first reached.
    shards: Vec<Shard>,
}

impl From<Image> for Records {
    fn from(Image { characters, world, rest }: Image) -> Self {
        let (characters, parts): (Vec<_>, Vec<_>) = characters.into_iter().unzip();
        let (mut all, mut shards) = (Part::default(), Vec::new());
        for (who, part) in (0..).map(CharacterId).zip(parts).chain([(CharacterId::WORLD, rest)]) {
            shards.extend(part.objects.iter().map(|_| who.shard()));
            all.nodes.extend(part.nodes);
            all.frames.extend(part.frames);
            all.objects.extend(part.objects);
        }
        let Part { nodes, frames, objects } = all;
        Self { characters, world, nodes, frames, objects, shards }
    }
}

fn damaged() -> LoadError {
    LoadError::DAMAGED
}

fn nth<T: Copy>(table: &[T], number: Number) -> Loaded<T> {
    table.get(number as usize).copied().ok_or_else(damaged)
}

/// A part of the program. After migrating, no record refers to one that is gone.
fn named<T: Copy>(table: &[Option<T>], number: Number) -> Loaded<T> {
    found(table, number).ok_or_else(damaged)
}

pub(crate) fn load(program: &Program, bytes: &[u8]) -> Loaded<Loading> {
    let Save { program: digest, schema, image, systems } = FORMAT.open(bytes)?;
    let (names, mut records) = (Resolved::new(&schema, program), Records::from(image));
    let is_edited = digest != program.digest();
    let repairs = is_edited.then(|| migrate(program, &schema, &names, &mut records)).transpose()?;
    let vet = Vet { program, names: &names, records: &records };
    if !vet.is_coherent() || !(is_edited || vet.fits_program()) {
        return Err(damaged());
    }

    let world = &records.world;
    let scene = (world.scene.as_ref())
        .map(|name| program.scenes.find(|scene| scene.name == *name).ok_or_else(damaged));
    let ledger = world.ledger.as_ref().ok_or_else(damaged)?;
    let mut state = State { rota: ledger.rota, ..State::new(ledger.settings, scene.transpose()?) };
    (state.tick, state.phase, state.turn) = (world.tick, world.phase, world.turn);

    let (mut scratch, mut host) = (Scratch::default(), NoHost);
    let mut machine = Machine::new(program, &mut state, &mut scratch, &mut host);
    let mut loader = Loader {
        names,
        texts: schema.texts.iter().map(|text| machine.intern(text)).collect(),
        nodes: Vec::new(),
        frames: Vec::new(),
        objects: Vec::new(),
        cast_size: records.characters.len(),
        machine,
    };
    loader.load(&records)?;
    let migration = match repairs {
        Some(repairs) => repairs.carry_out(loader)?,
        None => loader.resubscribe(&records.nodes).map(|()| Migration::default())?,
    };
    state.is_mingled = None;
    Ok(Loading { state, systems, events: scratch.events, migration })
}

pub(super) struct Loader<'a> {
    pub(super) machine: Machine<'a>,
    names: Resolved,
    texts: Vec<Ref>,
    nodes: Vec<NodeId>,
    frames: Vec<Slots>,
    objects: Vec<ObjectId>,
    cast_size: usize,
}

impl Loader<'_> {
    /// Everything gets its address first, as records refer to each other in cycles.
    fn load(&mut self, records: &Records) -> Loaded {
        self.reserve(records)?;
        let objects: Vec<_> = self.objects.iter().copied().zip(&records.objects).collect();

        records.characters.iter().try_for_each(|character| self.character(character))?;
        for (number, frame) in (0..).zip(&records.frames) {
            self.fill(nth(&self.frames, number)?, frame)?;
        }
        objects.iter().try_for_each(|&(id, object)| self.object(id, object))?;
        for (number, node) in (0..).zip(&records.nodes) {
            self.node(nth(&self.nodes, number)?, node)?;
        }
        objects.iter().try_for_each(|&(id, object)| self.index(id, &object.body))?;
        self.world(&records.world)?;

        for (who, character) in self.machine.state.characters.ids().zip(&records.characters) {
            self.tree(who, character, &records.nodes)?;
        }
        self.hand_over_frames();
        Ok(())
    }

    fn reserve(&mut self, records: &Records) -> Loaded {
        self.frames = vec![Slots::EMPTY; records.frames.len()];
        for record in &records.nodes {
            let definition = match record.flags.contains(Flags::BEHAVIOR) {
                true => self.behavior(record.definition)?.0,
                false => named(&self.names.steps, record.definition)?.0,
            };
            let node =
                Node::new(definition, record.flags, self.cast_member(record.owner)?, record.serial);
            let (state, shard) = (&mut *self.machine.state, node.owner.shard());
            self.nodes.push(state.nodes.insert(shard, node));
            if let Some(frame) = record.frame
                && nth(&self.frames, frame)? == Slots::EMPTY
            {
                let length = records.frames[frame as usize].len();
                self.frames[frame as usize] = state.slots.allocate(shard, length);
            }
        }
        for (record, &shard) in records.objects.iter().zip(&records.shards) {
            let class = match record.body {
                BodyRecord::Bare => Builtin::Object.id(),
                _ => named(&self.names.classes, record.class)?,
            };
            let object = Object { class, readers: None, born: 0, body: Body::Free };
            self.objects.push(self.machine.state.objects.insert(shard, object));
        }
        Ok(())
    }

    fn behavior(&self, number: Number) -> Loaded<BehaviorId> {
        self.names.heir(number).map(|heir| heir.id).ok_or_else(damaged)
    }

    fn cast_member(&self, who: CharacterId) -> Loaded<CharacterId> {
        Some(who).filter(|who| who.index() < self.cast_size).ok_or_else(damaged)
    }

    pub(super) fn word(&self, datum: Datum) -> Loaded<u64> {
        let reference: Ref = match datum {
            Datum::Word(word) => return Ok(word as u64),
            Datum::Object(number) => nth(&self.objects, number)?.into(),
            Datum::Node(number) => nth(&self.nodes, number)?.into(),
            Datum::Text(number) => nth(&self.texts, number)?,
            Datum::Character(who) => self.cast_member(who)?.into(),
            Datum::Enum(class, ordinal) => {
                Ref::constant(named(&self.names.classes, class)?, ordinal)
            }
            Datum::Host(class, handle) => Ref::host(named(&self.names.classes, class)?, handle),
            Datum::Small(ty, word) => Ref::small(ty, word as u64).ok_or_else(damaged)?,
        };
        Ok(reference.0)
    }

    fn reference(&self, datum: Datum) -> Loaded<Ref> {
        self.word(datum).map(Ref)
    }

    fn words<C: FromIterator<u64>>(&self, data: &[Datum]) -> Loaded<C> {
        data.iter().map(|&datum| self.word(datum)).collect()
    }

    pub(super) fn node_list(&self, numbers: &[Number]) -> Loaded<Vec<NodeId>> {
        numbers.iter().map(|&number| nth(&self.nodes, number)).collect()
    }

    fn optional_node(&self, number: Option<Number>) -> Loaded<Option<NodeId>> {
        number.map(|number| nth(&self.nodes, number)).transpose()
    }

    fn fill(&mut self, slots: Slots, data: &[Datum]) -> Loaded {
        if slots == Slots::EMPTY && !data.is_empty() {
            return Err(damaged());
        }
        for (index, &datum) in (0..).zip(data) {
            self.machine.state.slots[slots.at(index)].word = self.word(datum)?;
        }
        Ok(())
    }

    fn new_slots(&mut self, shard: Shard, data: &[Datum], expected: usize) -> Loaded<Slots> {
        if data.len() != expected {
            return Err(damaged());
        }
        let slots = self.machine.state.slots.allocate(shard, expected);
        self.fill(slots, data).map(|()| slots)
    }

    fn character(&mut self, record: &CharacterRecord) -> Loaded {
        let (who, tick) = (self.machine.state.characters.next_id(), self.machine.state.tick);
        let ledger = record.ledger.as_ref().ok_or_else(damaged)?;
        let stand_in = record.removed.then_some(EntityId::WORLD);
        let entity = found(&self.names.entities, record.entity).or(stand_in).ok_or_else(damaged)?;
        let count = self.machine.program.entities[entity].variables.len();
        let variables = self.new_slots(who.shard(), &record.variables, count)?;
        let (name, memory) = (Arc::clone(&record.name), nth(&self.objects, record.memory)?);
        let mut character =
            Character::new(name, entity, variables, memory, ledger.counters.clone());
        (character.removed, character.testing) = (record.removed, record.testing);
        character.review = ledger.review;
        if let Some(tick) = ledger.review {
            self.machine.state.reviews.book(tick.get(), who);
        }
        character.root = self.optional_node(record.root)?;
        character.atomic = self.optional_node(record.atomic)?;
        for &(class, answered) in &ledger.sensed {
            character.rare_mut().sensed.push((named(&self.names.classes, class)?, answered));
        }
        for &(step, outcome) in &record.chores {
            let step = nth(&self.nodes, step)?;
            character
                .chores
                .push(outcome.map_or(Chore::Contest(step), |it| Chore::EndAct(step, it)));
        }
        for act in &record.acts {
            let (step, arguments) = (nth(&self.nodes, act.step)?, self.words(&act.arguments)?);
            let due = act.ticks_left.map(|left| tick.saturating_add(left));
            if let Some(due) = due {
                self.machine.state.due_acts.insert((due, who, act.number));
            }
            character.acts.push(RunningAct { step, number: act.number, arguments, due });
        }

        let state = &mut *self.machine.state;
        if who != CharacterId::WORLD && !record.removed {
            Arc::make_mut(&mut state.directory).characters.insert(Arc::clone(&record.name), who);
        }
        if !character.chores.is_empty() || character.testing != Watch::Test {
            state.awake.insert(who);
        }
        state.resting.extend((ledger.counters.spent == RESTING).then_some(who));
        state.characters.push(character);
        Ok(())
    }

    fn object(&mut self, id: ObjectId, record: &ObjectRecord) -> Loaded {
        let body = match record.body {
            BodyRecord::Record { ref fields, identity } => {
                let objects = &self.machine.state.objects;
                let count = self.machine.program.classes[objects[id].class].fields.len();
                let fields = self.new_slots(objects.shard_of(id), fields, count)?;
                Body::Record(Record { fields, identity, homes: Homes::new() })
            }
            BodyRecord::Bare => Body::Bare,
            BodyRecord::Text(ref text) => Body::Text(Arc::clone(text)),
            BodyRecord::Builder(ref text) => Body::Builder(text.clone()),
            BodyRecord::Wide(ty, word) => Body::Wide(ty, word),
            BodyRecord::Array(ref items) => Body::Array(self.words(items)?),
            BodyRecord::List { ref items, is_stack } => {
                let items =
                    items.iter().map(|&item| self.reference(item)).collect::<Loaded<_>>()?;
                Body::List(Box::new(List { items, is_stack }))
            }
            BodyRecord::Map(_) => Body::Map(Box::default()),
            BodyRecord::Entry(key, value) => {
                Body::Entry(self.reference(key)?, self.reference(value)?)
            }
            BodyRecord::Cursor { collection, next, size, can_remove } => Body::Cursor(Cursor {
                collection: self.reference(collection)?,
                next,
                size,
                can_remove,
            }),
            BodyRecord::Random(state) => Body::Random(state),
            BodyRecord::Memory { owner, .. } => {
                let owner = owner.map(|owner| self.cast_member(owner)).transpose()?;
                Body::Memory(Box::new(Memory { owner, ..Memory::default() }))
            }
        };
        self.machine.state.garbage.allowance += body.weight() as isize;
        self.machine.state.objects[id].body = body;
        Ok(())
    }

    /// Fills a map or memory, now that what it holds can be hashed.
    fn index(&mut self, id: ObjectId, body: &BodyRecord) -> Loaded {
        match body {
            BodyRecord::Map(entries) => {
                let mut map = Map::default();
                for &(key, value) in entries {
                    let key = self.reference(key)?;
                    map.insert(self.machine.view().key(key), (key, self.reference(value)?));
                }
                self.machine.state.objects[id].body = Body::Map(Box::new(map));
            }
            BodyRecord::Memory { facts, .. } => {
                for &fact in facts {
                    let fact = self.reference(fact)?;
                    if !self.machine.view().is_instance(fact, Builtin::Wme.id()) {
                        return Err(damaged());
                    }
                    self.machine.list(id, fact);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn node(&mut self, id: NodeId, record: &NodeRecord) -> Loaded {
        let node = Node {
            modifiers: record.modifiers,
            priority: record.priority,
            since: record.since,
            is_exposed: self.machine.analysis.reflects,
            frame: record.frame.map_or(Ok(Slots::EMPTY), |frame| nth(&self.frames, frame))?,
            parent: self.optional_node(record.parent)?,
            progress: record.progress,
            needed: record.needed,
            remembered: self.optional_node(record.remembered)?,
            ..self.machine.state.nodes[id]
        };
        self.machine.state.nodes[id] = node;
        if node.is(Flags::RELEASED) {
            self.machine.state.released.insert(node.owner);
        }
        if !node.is(Flags::IN_TREE) {
            self.machine.state.garbage.nodes.push(id);
        }
        for &failed in &record.failed {
            let behavior = failed.map(|number| self.behavior(number)).transpose()?;
            let position = behavior.map_or(Ok(0), |behavior| self.position(id, behavior))?;
            self.machine.state.record_failure(id, position);
        }
        let Some(record) = &record.extra else { return Ok(()) };
        let (suspenders, team) =
            (self.node_list(&record.suspenders)?, self.node_list(&record.team)?);
        let properties =
            record.properties.iter().map(|(name, it)| Ok((Arc::clone(name), self.reference(*it)?)));
        let (properties, arguments) =
            (properties.collect::<Loaded<_>>()?, self.words(&record.arguments)?);
        for &suspender in &suspenders {
            self.machine.state.extra_mut(suspender).victims.push(id);
        }
        let extra = self.machine.state.extra_mut(id);
        (extra.arguments, extra.suspenders, extra.team, extra.properties) =
            (arguments, suspenders, team, properties);
        (extra.suspensions, extra.score) = (record.suspensions, record.score);
        Ok(())
    }

    /// A behavior's position among the candidates of a goal step.
    fn position(&self, step: NodeId, behavior: BehaviorId) -> Loaded<u32> {
        let (program, step) = (self.machine.program, &self.machine.state.nodes[step]);
        if step.is(Flags::BEHAVIOR) {
            return Err(damaged());
        }
        let kind = &program.steps[step.step()].kind;
        let Some(goal) = kind.goal().filter(|_| !matches!(kind, StepKind::Instead { .. })) else {
            return Ok(0);
        };
        let position = program.goals[goal].candidates.iter().position(|&it| it == behavior);
        position.map(|it| it as u32).ok_or_else(damaged)
    }

    fn world(&mut self, record: &WorldRecord) -> Loaded {
        let (program, state) = (self.machine.program, &mut *self.machine.state);
        let ledger = record.ledger.as_ref().ok_or_else(damaged)?;
        if let Some((name, earlier)) = &record.ending {
            let ending =
                program.endings.iter().filter(|(_, it)| it.name == *name).nth(*earlier as usize);
            state.ending = Some(ending.ok_or_else(damaged)?.0);
        }
        for (name, memory) in &record.memories {
            Arc::make_mut(&mut state.directory)
                .memories
                .insert(Arc::clone(name), nth(&self.objects, *memory)?);
        }
        for (number, &(generation, fact)) in (0..).zip(&ledger.pins) {
            let fact = fact.map(|fact| nth(&self.objects, fact)).transpose()?;
            let class = fact.map_or(Builtin::Wme.id(), |it| state.objects[it].class);
            Arc::make_mut(&mut state.pins.entries).push(Pin { generation, fact, class });
            if fact.is_none() {
                state.pins.free.push(std::cmp::Reverse(number));
            }
        }
        // Collecting a set would sort, which adds some 4 KB to the WebAssembly.
        for &act in &record.claimed_acts {
            state.claimed_acts.insert(named(&self.names.acts, act)?);
        }
        state.observed = ledger
            .observed
            .iter()
            .map(|&it| named(&self.names.classes, it))
            .collect::<Loaded<_>>()?;
        state.stand_in_handles = ledger.stand_in_handles;
        state.orders.clone_from(&record.orders);
        state.broken.extend(ledger.broken.iter().cloned());
        Ok(())
    }

    /// Links up a character's tree from the root down, and lists its ready and contending steps.
    fn tree(
        &mut self,
        who: CharacterId,
        character: &CharacterRecord,
        records: &[NodeRecord],
    ) -> Loaded {
        let mut pending = Vec::from_iter(character.root);
        let (mut size, mut contenders) = (0, Vec::new());
        while let Some(number) = pending.pop() {
            let (id, record) = (nth(&self.nodes, number)?, &records[number as usize]);
            size += 1;
            contenders.extend(record.flags.contains(Flags::CONTENDS).then_some(id));
            if record.flags.contains(Flags::CLAIMS | Flags::BEHAVIOR) {
                self.machine.list_claims(id);
            }
            for child in self.node_list(&record.children)? {
                let node = self.machine.state.nodes[child];
                // Each node has one parent and is attached once, so the tree has no cycle.
                if node.parent != Some(id) || node.previous.is_some() || size > records.len() {
                    return Err(damaged());
                }
                if node.is(Flags::BEHAVIOR) {
                    self.machine.state.nodes[child].failed = self.position(id, node.behavior())?;
                }
                self.machine.state.attach(child, id);
            }
            pending.extend(&record.children);
        }
        let ready = self.node_list(&character.ledger.as_ref().ok_or_else(damaged)?.ready)?;
        let state = &mut *self.machine.state;
        ready.into_iter().for_each(|step| state.make_ready(step));
        crate::sort::by_key(&mut contenders, |&step| state.nodes[step].serial);
        let character = &mut state.characters[who];
        character.tree_size = size as u32;
        contenders.into_iter().for_each(|step| character.rare_mut().contenders.push(step));
        Ok(())
    }

    /// Leaves to the collector the frames that have outlived their behaviors.
    fn hand_over_frames(&mut self) {
        let (program, state) = (self.machine.program, &mut *self.machine.state);
        let mut orphans = IndexMap::<_, _, FxBuildHasher>::default();
        for node in
            self.nodes.iter().map(|&node| &state.nodes[node]).filter(|it| it.frame != Slots::EMPTY)
        {
            let is_behavior = node.is(Flags::BEHAVIOR);
            let behavior =
                if is_behavior { node.behavior() } else { program.steps[node.step()].behavior };
            let length = orphans.entry(node.frame).or_insert(Some(program.frame(behavior).len()));
            if is_behavior
                && node.is(Flags::IN_TREE)
                && program.behaviors[behavior].frame_owner.is_none()
            {
                *length = None;
            }
        }
        state
            .garbage
            .frames
            .extend(orphans.into_iter().filter_map(|(frame, length)| Some((frame, length?))));
    }

    /// Restores the subscriptions that were saved, and finds the others again.
    fn resubscribe(mut self, records: &[NodeRecord]) -> Loaded {
        for (&node, record) in self.nodes.iter().zip(records) {
            for watch in self.machine.state.nodes[node].watches() {
                let watcher = Watcher { node, watch };
                if record.flags.contains(watch.stale_flag()) {
                    self.machine.state.mark_stale(watcher);
                    continue;
                }
                for read in record.extra.iter().flat_map(|it| &it.reads[watch.position()]) {
                    let read = self.read(node, read)?;
                    self.machine.state.subscribe_and_keep(watcher, read);
                }
            }
        }
        self.machine.resubscribe();
        Ok(())
    }

    fn read(&self, watcher: NodeId, record: &ReadRecord) -> Loaded<Read> {
        let object = |number| nth(&self.objects, number);
        Ok(match *record {
            ReadRecord::Local(index) => Read::Local(self.machine.state.nodes[watcher].frame, index),
            ReadRecord::Variable(who, index) => Read::Variable(self.cast_member(who)?, index),
            ReadRecord::Field(fact, index) => Read::Field(object(fact)?, index),
            ReadRecord::Contents(container) => Read::Contents(object(container)?),
            ReadRecord::Node(node) => Read::Node(nth(&self.nodes, node)?),
            ReadRecord::Facts { memory, key, fields } => {
                Read::Facts { memory: object(memory)?, key, fields }
            }
            ReadRecord::Names => Read::Names,
            ReadRecord::TicksLeft(left) => Read::Tick(self.machine.state.tick.saturating_add(left)),
        })
    }
}

//! Takes a character's tree away, and builds that of a pose. Neither is anything that happens to it.

use smallvec::SmallVec;

use super::{
    grain::Grains,
    marks::{self, Marks},
    pose::{Datum, ExtraPose, OwnRead, Pose, Position, position_of},
};
use crate::{
    machine::Machine,
    store::{
        CharacterId, Chore, Flags, Node, NodeId, Read, Ref, RunningAct, Slots, Watch, Watcher,
    },
};

/// What the positions in a pose mean for one character.
struct Casting {
    who: CharacterId,
    nodes: SmallVec<[NodeId; 16]>,
    facts: SmallVec<[Ref; 8]>,
}

impl Casting {
    fn node(&self, position: Position) -> NodeId {
        self.nodes[usize::from(position)]
    }

    fn words<C: FromIterator<u64>>(&self, data: &[Datum]) -> C {
        let word = |&datum: &Datum| match datum {
            Datum::Word(word) => word,
            Datum::Fact(position) => self.facts[usize::from(position)].0,
        };
        data.iter().map(word).collect()
    }

    fn fill(&self, machine: &mut Machine<'_>, slots: Slots, data: &[Datum]) {
        machine.state.slots.fill(slots, &self.words::<SmallVec<[u64; 8]>>(data));
    }
}

impl Machine<'_> {
    /// The character's variables and WMEs stay, and go out of date.
    pub(super) fn drop_tree(&mut self, who: CharacterId) {
        let (program, state) = (self.program, &mut *self.state);
        let nodes = SmallVec::<[NodeId; 16]>::from_iter(state.nodes_of(who));
        nodes.iter().for_each(|&node| state.unsubscribe_all(node));
        for id in nodes {
            let node = state.nodes[id];
            if node.is(Flags::BEHAVIOR) {
                let length = program.behaviors[node.behavior()].variables.len();
                state.slots.free(node.frame, length, &mut state.topics);
            }
            state.nodes[id].flags -= Flags::IN_TREE;
            state.free_node(id);
        }
        let memory = state.characters[who].memory;
        // Fields will be written behind their backs.
        state.memory_mut(memory).indexes = None;
        state.characters[who].forget_tree();
    }

    /// The character must have no tree, and the WMEs that the pose lists.
    pub(super) fn strike_pose(
        &mut self,
        who: CharacterId,
        pose: &Pose,
        marks: &Marks,
        grains: &Grains,
    ) {
        let state = &mut *self.state;
        let casting = Casting {
            who,
            nodes: pose.nodes.iter().map(|it| state.nodes.insert(who.shard(), it.node)).collect(),
            facts: state.memory(state.characters[who].memory).facts().collect(),
        };
        casting.fill(self, self.state.characters[who].variables, &pose.variables);
        for (&fact, (class, words)) in casting.facts.iter().zip(&pose.facts) {
            let fields = self.view().fields_of(fact).unwrap_or(Slots::EMPTY);
            for ((index, &word), grain) in (0..).zip(words).zip(grains.of(*class)) {
                if !grain.is_coarse() {
                    self.state.slots[fields.at(index)].word = word;
                }
            }
        }
        self.pose_nodes(&casting, pose, marks);
        self.pose_character(&casting, pose, marks);
        for (&node, pose) in casting.nodes.iter().zip(&pose.nodes) {
            if let Some(extra) = &pose.extra {
                self.pose_extra(&casting, node, extra);
            }
            for watch in pose.node.watches().into_iter().filter(|it| pose.node.is(it.stale_flag()))
            {
                self.state.mark_stale(Watcher { node, watch });
            }
        }
        self.resubscribe_nodes(&casting.nodes);
    }

    fn pose_nodes(&mut self, casting: &Casting, pose: &Pose, marks: &Marks) {
        let mut frames = SmallVec::<[Slots; 16]>::new();
        for node in &pose.nodes {
            let frame = self.state.slots.allocate(casting.who.shard(), node.variables.len());
            casting.fill(self, frame, &node.variables);
            frames.push(frame);
        }
        for (at, (&id, pose)) in casting.nodes.iter().zip(&pose.nodes).enumerate() {
            let node = pose.node.relinked(|it| Some(casting.nodes[position_of(it)]));
            self.state.nodes[id] = Node {
                owner: casting.who,
                serial: marks[marks::serial(at)],
                since: marks[marks::since(at)],
                frame: pose.frame.map_or(Slots::EMPTY, |it| frames[usize::from(it)]),
                ..node.unwrap_or(pose.node)
            };
        }
    }

    fn pose_character(&mut self, casting: &Casting, pose: &Pose, marks: &Marks) {
        let character = &mut self.state.characters[casting.who];
        (character.counters.nodes, character.counters.acts) =
            (marks[marks::NODES], marks[marks::ACTS]);
        (character.tree_size, character.testing) = (pose.nodes.len() as u32, pose.testing);
        character.atomic = pose.atomic.map(|it| casting.node(it));
        for (&id, pose) in casting.nodes.iter().zip(&pose.nodes) {
            character.root = character.root.or(pose.node.parent.is_none().then_some(id));
            if pose.node.is(Flags::CONTENDS) {
                character.rare_mut().contenders.push(id);
            }
        }
        character.acts.extend(pose.acts.iter().map(|(step, arguments)| RunningAct {
            step: casting.node(*step),
            number: marks[marks::act((*step).into())],
            arguments: casting.words(arguments),
            due: None,
        }));
        character.chores.extend(pose.chores.iter().map(|&(step, outcome)| {
            let step = casting.node(step);
            outcome.map_or(Chore::Contest(step), |it| Chore::EndAct(step, it))
        }));
        if !pose.chores.is_empty() || pose.testing != Watch::Test {
            self.state.awake.insert(casting.who);
        }
        pose.ready.iter().for_each(|&step| self.state.make_ready(casting.node(step)));
    }

    fn pose_extra(&mut self, casting: &Casting, node: NodeId, pose: &ExtraPose) {
        let nodes = |positions: &[Position]| positions.iter().map(|&it| casting.node(it)).collect();
        let extra = self.state.extra_mut(node);
        (extra.arguments, extra.failed) = (casting.words(&pose.arguments), pose.failed.to_vec());
        (extra.suspenders, extra.victims) = (nodes(&pose.suspenders), nodes(&pose.victims));
        let (frame, memory) =
            (self.state.nodes[node].frame, self.state.characters[casting.who].memory);
        for (watch, reads) in self.state.nodes[node].watches().into_iter().zip(&pose.reads) {
            let reads = reads.iter().filter_map(|&read| {
                Some(match read {
                    OwnRead::Local(index) => Read::Local(frame, index),
                    OwnRead::Variable(index) => Read::Variable(casting.who, index),
                    OwnRead::Field(fact, index) => {
                        Read::Field(casting.facts[usize::from(fact)].object()?, index)
                    }
                    OwnRead::Node(node) => Read::Node(casting.node(node)),
                    OwnRead::Memory => Read::Contents(memory),
                    OwnRead::Facts { key, fields } => Read::Facts { memory, key, fields },
                })
            });
            reads.for_each(|read| self.state.subscribe_and_keep(Watcher { node, watch }, read));
        }
    }
}

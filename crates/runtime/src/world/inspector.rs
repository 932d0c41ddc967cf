//! A frozen copy of a world, to browse as a debugger does.

mod items;

use enabl_program::{BehaviorId, Probe, ProbeKind, Span, StepId, StepKind};
use rustc_hash::FxHashMap;

use self::items::{Entry, Holder};
use super::{NodeNumber, World};
use crate::{
    CharacterId, Verdict, WorldError,
    machine::Machine,
    store::{Flags, NodeId, View},
};

/// A world as it was at one moment. Nothing done here reaches the run.
#[derive(Debug)]
pub struct Inspector {
    /// The copy, and then one for each probe whose result can be opened.
    worlds: Vec<World>,
    /// What each [`Contents`] stands for, and in which of the worlds.
    holders: Vec<(usize, Holder)>,
    numbers: FxHashMap<(usize, Holder), usize>,
}

/// Something that has [items](Inspector::items). Only the inspector that made it knows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Contents {
    number: usize,
    /// How many items it has, if they go by position, as those of a list or a memory do.
    pub length: Option<usize>,
}

/// A variable, a field, an element, a WME, or a node of a tree.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    /// What it is called.
    pub name: String,
    /// Its value or state, in short.
    pub value: String,
    /// The name of its type.
    pub ty: String,
    /// What is inside it.
    pub contents: Option<Contents>,
    /// For a step or behavior, why the test that would end it does not hold.
    pub verdict: Option<Verdict>,
}

/// A named behavior, and where it has got to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StackFrame {
    /// Whose it is.
    pub who: CharacterId,
    /// The behavior, with its arguments.
    pub title: String,
    /// Its place in the tree.
    pub behavior: NodeNumber,
    /// Its current step, or itself if it has none.
    pub node: NodeNumber,
    /// Where that is written.
    pub span: Span,
    /// The behavior or block whose variables are in scope there.
    pub scope: BehaviorId,
    /// Those variables.
    pub variables: Contents,
}

/// What a [`Probe`] finds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reply {
    /// The expression has this value.
    Value(Item),
    /// The test holds, and binds these names.
    Holds(Vec<Item>),
    /// The test does not hold.
    Fails(Option<Verdict>),
    /// It raised this error.
    Error(String),
}

impl World {
    /// A frozen copy to browse.
    pub fn inspector(&mut self) -> Inspector {
        Inspector {
            worlds: vec![self.observed_fork()],
            holders: Vec::new(),
            numbers: FxHashMap::default(),
        }
    }
}

impl Inspector {
    /// The copy.
    pub fn world(&self) -> &World {
        &self.worlds[0]
    }

    /// A node of the character for this step.
    pub fn find_step(&self, who: CharacterId, step: StepId) -> Option<NodeNumber> {
        let state = &self.world().state;
        let mut nodes = state.nodes_of(who).map(|it| &state.nodes[it]);
        nodes
            .find(|it| !it.is(Flags::BEHAVIOR) && it.step() == step)
            .map(|it| NodeNumber(it.serial))
    }

    /// The behaviors from a node up to the root. Without such a node, it starts from the step that
    /// tells most of what the character is doing.
    pub fn stack(&mut self, who: CharacterId, node: Option<NodeNumber>) -> Vec<StackFrame> {
        let view = self.world().view();
        let top = node.and_then(|it| view.find_node(who, it)).or_else(|| view.foremost_leaf(who));
        let (mut current, mut pairs) = (None, Vec::new());
        for id in top.into_iter().flat_map(|it| view.state.lineage(it)) {
            let node = &view.state.nodes[id];
            if !node.is(Flags::BEHAVIOR) && view.program.analysis().written_steps[node.step()] {
                current = current.or(Some(id));
            } else if view.is_named_behavior(id) {
                pairs.push((id, current.take().unwrap_or(id)));
            }
        }
        pairs.into_iter().map(|(behavior, node)| self.frame(who, behavior, node)).collect()
    }

    fn frame(&mut self, who: CharacterId, behavior: NodeId, id: NodeId) -> StackFrame {
        let variables = self.contents(0, Holder::Locals(id));
        self.worlds[0].look(|machine| {
            let (node, scope) = (&machine.state.nodes[id], machine.view().behavior_of(id));
            let span = machine.view().span_of(id);
            let title = machine.task(behavior).title;
            let behavior = NodeNumber(machine.state.nodes[behavior].serial);
            StackFrame {
                who,
                title,
                behavior,
                node: NodeNumber(node.serial),
                span,
                scope,
                variables,
            }
        })
    }

    /// The variables of a character or of the world.
    pub fn variables(&mut self, who: CharacterId) -> Result<Contents, WorldError> {
        self.world().require_present(who)?;
        Ok(self.contents(0, Holder::Variables(who)))
    }

    /// The WMEs of a character or of the world, but for those of reflection.
    pub fn memory(&mut self, who: CharacterId) -> Result<Contents, WorldError> {
        self.world().require_present(who)?;
        let memory = self.world().state.characters[who].memory;
        Ok(self.contents(0, Holder::Object(memory)))
    }

    /// The steps at the root of a character's tree.
    pub fn tree(&mut self, who: CharacterId) -> Option<Contents> {
        let root = self.world().state.nodes_of(who).next()?;
        Some(self.contents(0, Holder::Node(root)))
    }

    /// Up to `count` of the items inside something, from `start` on.
    pub fn items(
        &mut self,
        contents: Contents,
        start: usize,
        count: usize,
    ) -> Result<Vec<Item>, WorldError> {
        let &(world, holder) = self.holders.get(contents.number).ok_or(WorldError::Foreign)?;
        let entries = self.worlds[world].look(|machine| machine.entries_of(holder, start, count));
        Ok(entries.into_iter().map(|it| self.item(world, it)).collect())
    }

    /// Evaluates a probe at a node of a character, or for the world. Stand-ins answer for the host.
    pub fn ask(
        &mut self,
        probe: &Probe,
        at: Option<(CharacterId, NodeNumber)>,
    ) -> Result<Reply, WorldError> {
        let view = self.world().view();
        let node = at.map(|(who, node)| view.find_node(who, node).ok_or(WorldError::Stale("step")));
        let node = node.transpose()?;
        if node.map(|it| view.behavior_of(it)) != probe.behavior
            || !self.world().is_extended_by(&probe.program)
        {
            return Err(WorldError::Foreign);
        }
        let mut fork = self.worlds[0].fork().for_query(&probe.program);
        let found = fork.look(|machine| machine.run_probe(probe, node));
        let entries = match found {
            Ok(entries) => entries,
            Err(reply) => return Ok(*reply),
        };
        let world = self.worlds.len();
        if entries.iter().any(|it| it.holder.is_some()) {
            self.worlds.push(fork);
        }
        let mut items: Vec<_> = entries.into_iter().map(|it| self.item(world, it)).collect();
        Ok(match probe.kind {
            ProbeKind::Expression(..) => Reply::Value(items.remove(0)),
            ProbeKind::Test(..) => Reply::Holds(items),
        })
    }

    fn item(&mut self, world: usize, entry: Entry) -> Item {
        let Entry { name, value, ty, holder, verdict } = entry;
        Item { name, value, ty, contents: holder.map(|it| self.contents(world, it)), verdict }
    }

    fn contents(&mut self, world: usize, holder: Holder) -> Contents {
        let number = *self.numbers.entry((world, holder)).or_insert_with(|| {
            self.holders.push((world, holder));
            self.holders.len() - 1
        });
        Contents { number, length: self.worlds[world].view().length(holder) }
    }
}

impl View<'_> {
    /// What is not held up, then the author's own code, then what acts, the most urgent, the newest.
    fn foremost_leaf(self, who: CharacterId) -> Option<NodeId> {
        let leaves = self.state.nodes_of(who).filter(|&it| self.state.nodes[it].child.is_none());
        leaves.max_by_key(|&id| {
            let node = &self.state.nodes[id];
            let is_module = |it| {
                self.program.module_of(self.program.behaviors[self.behavior_of(it)].span).is_some()
            };
            let mut above = self.state.lineage(id).filter(|&it| self.is_named_behavior(it));
            let serves_author =
                above.any(|it| self.state.nodes[it].parent.is_some() && !is_module(it));
            let is_act = !node.is(Flags::BEHAVIOR)
                && matches!(self.program.steps[node.step()].kind, StepKind::Act { .. });
            (
                !node.is(Flags::SUSPENDED | Flags::ASLEEP),
                serves_author || !is_module(id),
                is_act || node.is(Flags::READY),
                node.priority,
                node.serial,
            )
        })
    }
}

impl Machine<'_> {
    /// The value or the bindings, or else the reply that has neither.
    fn run_probe(&mut self, probe: &Probe, node: Option<NodeId>) -> Result<Vec<Entry>, Box<Reply>> {
        self.enter_character(node.map_or(CharacterId::WORLD, |it| self.state.nodes[it].owner));
        if let Some(node) = node {
            self.context = self.context_of(node);
        }
        let found = match &probe.kind {
            &ProbeKind::Expression(code, ty) => {
                self.call(code, &[]).map(|it| Some(vec![("", it, ty)]))
            }
            ProbeKind::Test(condition, bound) => self.with_registers(|machine, registers| {
                let holds = machine.holds(*condition, registers)?;
                let bound = bound.iter().map(|(at, it)| (it.name.as_str(), registers[*at], it.ty));
                Ok(holds.then(|| bound.collect()))
            }),
        };
        let reply = match (found, &probe.kind) {
            (Ok(Some(words)), _) => {
                return Ok(words
                    .into_iter()
                    .map(|(name, word, ty)| self.entry(name, word, ty))
                    .collect());
            }
            (Ok(None), &ProbeKind::Test(condition, _)) => {
                let owner = probe.behavior.unwrap_or(self.program.entities[probe.entity].root);
                Reply::Fails(self.refute_in(condition, owner))
            }
            (Ok(None), _) => Reply::Fails(None),
            (Err(fault), _) => Reply::Error(self.fault_message(fault.0.cause)),
        };
        Err(Box::new(reply))
    }
}

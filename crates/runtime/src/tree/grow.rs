//! Adds steps and behaviors to a tree.

use enabl_program::{BehaviorId, BehaviorKind, Modifiers, Priority, StepId, StepKind};

use crate::{
    EventKind, MAX_TREE_DEPTH, MAX_TREE_SIZE,
    fault::{Fault, Run},
    machine::{Context, Machine, Registers},
    store::{CharacterId, Flags, Node, NodeId, Ref, Slots, State, Watch, Watcher},
};

/// What a node takes over from its parent.
const INHERITED: Flags = Flags::SUSPENDED.union(Flags::ATOMIC).union(Flags::IN_TREE);

impl State {
    /// Makes a node the last child of its parent, and derives its shortcuts up the tree.
    #[inline]
    pub(crate) fn attach(&mut self, id: NodeId, parent_id: NodeId) {
        let parent = &mut self.nodes[parent_id];
        let first = *parent.child.get_or_insert(id);
        let round = if parent.is(Flags::ROUND) { Some(parent_id) } else { parent.round };
        let branch = if parent.is(Flags::FORKS) { Some(id) } else { parent.branch };
        let depth = parent.depth + u16::from(parent.is(Flags::BEHAVIOR));
        let mut previous = id;
        if first != id {
            previous = self.nodes[first].previous.replace(id).unwrap_or(first);
            self.nodes[previous].next = Some(id);
        }
        let node = &mut self.nodes[id];
        (node.parent, node.previous) = (Some(parent_id), Some(previous));
        (node.round, node.branch, node.depth) = (round, branch, depth);
    }
}

impl Machine<'_> {
    #[inline]
    fn new_node(&mut self, definition: u32, flags: Flags, owner: CharacterId) -> Node {
        let character = &mut self.state.characters[owner];
        character.tree_size += u32::from(flags.contains(Flags::IN_TREE));
        character.counters.nodes = character.counters.nodes.wrapping_add(1);
        Node::new(definition, flags, owner, character.counters.nodes)
    }

    pub(crate) fn plant_tree(&mut self, who: CharacterId) {
        self.enter_character(who);
        let behavior = self.program.entities[self.state.characters[who].entity].root;
        let frame = self.state.slots.allocate(who.shard(), self.program.frame(behavior).len());
        let root = self.add_behavior(behavior, None, frame);
        self.state.characters[who].root = Some(root);
        if who == CharacterId::WORLD {
            self.state.mark_stale(Watcher { node: root, watch: Watch::Context });
        }
        self.enter(root);
        let initialised = self.program.behaviors[behavior].init.map(|init| self.call(init, &[]));
        self.or_report(initialised.transpose());
        self.start_steps(root);
    }

    /// Gives a goal a behavior, whose arguments and bindings are in the registers.
    /// `position` is the behavior's among the goal's candidates.
    pub(super) fn adopt(
        &mut self,
        goal: NodeId,
        behavior: BehaviorId,
        position: u32,
        registers: &mut Registers,
    ) -> Run<()> {
        let Some(node) = self.expand(goal, behavior, position)? else { return Ok(()) };
        let definition = &self.program.behaviors[behavior];
        let frame = self.state.nodes[node].frame;
        for parameter in 0..definition.parameters {
            self.state.slots[frame.at(parameter)].word = registers[parameter as u8];
        }
        self.within(Context { frame, ..self.context }, |machine| {
            if let Some(precondition) = definition.precondition {
                machine.commit(&machine.program.conditions[precondition], registers);
            }
            definition.init.map(|init| machine.run(init, registers)).transpose()
        })?;
        if definition.init.is_some() && !self.state.nodes[node].is(Flags::IN_TREE) {
            return Ok(());
        }
        match definition.entry {
            Some(entry) => _ = self.add_step(node, entry),
            None if self.start_steps(node) => self.succeed_behavior(node),
            None => {}
        }
        Ok(())
    }

    /// Puts a behavior with no steps yet under a goal, unless the code that chose it has
    /// meanwhile ended the goal by reflection.
    #[inline]
    pub(super) fn expand(
        &mut self,
        goal: NodeId,
        behavior: BehaviorId,
        position: u32,
    ) -> Run<Option<NodeId>> {
        let step = self.state.nodes[goal];
        if !step.is(Flags::IN_TREE) || step.is(Flags::DISBANDED) || step.child.is_some() {
            return Ok(None);
        }
        if step.depth >= MAX_TREE_DEPTH {
            return Err(Fault::limit(format!(
                "goals are nested more than {MAX_TREE_DEPTH} deep, so this may be endless recursion"
            )));
        }
        self.check_size(step.owner)?;
        if step.is(Flags::CONTENDS) && !self.is_follower(goal) {
            self.suspend_lesser_rivals(goal);
        }
        let definition = &self.program.behaviors[behavior];
        let frame = match definition.frame_owner {
            Some(_) => step.frame,
            None => self.state.slots.allocate(step.owner.shard(), definition.variables.len()),
        };
        if self.scratch.tracing {
            self.emit(step.owner, EventKind::Chose(behavior));
        }
        let node = self.add_behavior(behavior, Some(goal), frame);
        self.state.nodes[node].failed = position;
        if let Some(fork) = step.parent.filter(|_| step.branch == Some(goal)) {
            self.state.nodes[fork].remembered = Some(goal);
        }
        if self.analysis.reflects {
            self.refresh(goal);
            self.node_changed(goal);
        }
        Ok(Some(node))
    }

    #[inline]
    pub(super) fn check_size(&self, who: CharacterId) -> Run<()> {
        if self.state.characters[who].tree_size < MAX_TREE_SIZE {
            return Ok(());
        }
        Err(Fault::limit(format!(
            "the tree has grown past {MAX_TREE_SIZE} steps and behaviors, so this may be endless recursion"
        )))
    }

    #[inline]
    fn add_behavior(&mut self, behavior: BehaviorId, goal: Option<NodeId>, frame: Slots) -> NodeId {
        let definition = &self.program.behaviors[behavior];
        let (owner, priority, mut flags) = match goal.map(|goal| &self.state.nodes[goal]) {
            Some(goal) => (goal.owner, goal.priority, goal.flags & INHERITED | Flags::BEHAVIOR),
            None => (self.context.who, 0, Flags::IN_TREE | Flags::BEHAVIOR),
        };
        flags.set(Flags::FORKS, definition.kind != BehaviorKind::Sequential);
        if definition.atomic {
            flags |= Flags::ATOMIC;
        }
        let node = Node {
            priority,
            frame,
            needed: definition.needed,
            ..self.new_node(behavior.0, flags, owner)
        };
        let node = self.state.nodes.insert(owner.shard(), node);
        if let Some(goal) = goal {
            self.state.attach(node, goal);
        }
        if definition.context_condition.is_some() {
            self.state.mark_stale(Watcher { node, watch: Watch::Context });
        }
        if definition.success_condition.is_some() {
            self.state.mark_stale(Watcher { node, watch: Watch::Success });
        }
        self.reveal(node);
        node
    }

    /// Adds a behavior's first steps. Returns whether it has nothing to wait for.
    #[inline]
    pub(super) fn start_steps(&mut self, behavior: NodeId) -> bool {
        let definition = &self.program.behaviors[self.state.nodes[behavior].behavior()];
        if definition.kind == BehaviorKind::Sequential {
            return definition.steps.first().map(|&first| self.add_step(behavior, first)).is_none();
        }
        for &step in &definition.steps {
            if self.state.nodes[behavior].is(Flags::IN_TREE) {
                self.add_step(behavior, step);
            }
        }
        self.state.nodes[behavior].needed == 0
    }

    /// Adds one of a behavior's own steps to it.
    #[inline]
    pub(super) fn add_step(&mut self, parent: NodeId, step: StepId) -> NodeId {
        let node = self.step_node(parent, step, INHERITED);
        let node = self.place_step(node, parent);
        self.give_properties(node);
        node
    }

    /// A step as its behavior would have it, with some of the behavior's flags.
    #[inline]
    pub(super) fn step_node(&mut self, parent: NodeId, step: StepId, inherited: Flags) -> Node {
        let (definition, parent) = (&self.program.steps[step], &self.state.nodes[parent]);
        let priority = match definition.priority {
            Priority::Fixed(priority) => priority,
            Priority::Relative(change) => parent.priority.saturating_add(change),
        };
        let (frame, owner, mut flags) = (parent.frame, parent.owner, parent.flags & inherited);
        let mut modifiers = definition.modifiers;
        match definition.kind {
            StepKind::Wait => flags |= Flags::WAITS,
            // Its other modifiers are for the goal that it spawns.
            StepKind::Spawn { .. } => modifiers &= Modifiers::UNCOUNTED,
            _ => {}
        }
        Node { priority, modifiers, frame, ..self.new_node(step.0, flags, owner) }
    }

    /// Adds a step to a running parallel or collection behavior, which then waits for it too.
    pub(super) fn graft(
        &mut self,
        parent: NodeId,
        step: StepId,
        adjust: impl FnOnce(&mut Node),
    ) -> NodeId {
        let mut node = self.step_node(parent, step, INHERITED);
        node.flags |= Flags::SPAWNED;
        node.modifiers = self.program.steps[step].modifiers;
        adjust(&mut node);
        if !node.modifiers.intersects(Modifiers::UNCOUNTED) {
            self.state.nodes[parent].needed += 1;
        }
        self.place_step(node, parent)
    }

    #[inline]
    fn place_step(&mut self, mut node: Node, parent: NodeId) -> NodeId {
        let contends = !self.analysis.rivals[node.step()].is_empty();
        node.flags.set(Flags::CONTENDS, contends);
        node.flags.set(Flags::ROUND, node.modifiers.intersects(Modifiers::ANY_PERSISTENCE));
        let id = self.state.nodes.insert(node.owner.shard(), node);
        self.state.attach(id, parent);
        if contends {
            self.state.characters[node.owner].contenders.push(id);
        }
        if !node.is(Flags::WAITS | Flags::SUSPENDED) {
            self.state.make_ready(id);
        }
        if self.program.steps[node.step()].success_test.is_some() {
            self.state.mark_stale(Watcher { node: id, watch: Watch::Test });
        }
        self.reveal(id);
        self.node_changed(parent);
        id
    }

    /// Sets the properties that a step is written with.
    #[inline]
    pub(super) fn give_properties(&mut self, step: NodeId) {
        // Without reflection nothing could read them.
        if !self.analysis.reflects {
            return;
        }
        for &(name, value) in &self.program.steps[self.state.nodes[step].step()].properties {
            self.within(self.context_of(step), |machine| {
                let value = machine.call(value, &[]);
                if let Some(value) = machine.or_report(value) {
                    machine.set_property(step, &machine.program.texts[name], Ref(value));
                }
            });
        }
    }
}

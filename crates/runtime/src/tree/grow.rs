//! Adds steps and behaviors to a tree.

use enabl_program::{
    Behavior, BehaviorId, BehaviorKind, Modifiers, Priority, Purpose, StepId, StepKind,
};

use crate::{
    EventKind, MAX_TREE_DEPTH, MAX_TREE_SIZE, Mark,
    fault::{Fault, Run},
    machine::{Machine, Registers},
    store::{CharacterId, Flags, Node, NodeId, Ref, Slots, State, Watch, Watcher},
};

/// What a node takes over from its parent.
const INHERITED: Flags = Flags::SUSPENDED.union(Flags::ATOMIC).union(Flags::IN_TREE);

/// How many levels a node counts for if each one above a step can make that step slower.
const COSTLY_LEVELS: u16 = 8;

impl State {
    /// Makes a goal that has just been given a behavior its parent's line of expansion.
    #[inline(always)]
    pub(super) fn remember(&mut self, goal: NodeId) {
        let Node { parent, branch, .. } = self.nodes[goal];
        if let Some(fork) = parent.filter(|_| branch == Some(goal)) {
            self.nodes[fork].remembered = Some(goal);
        }
    }

    #[inline(always)]
    pub(super) fn next_serial(&mut self, who: CharacterId) -> u32 {
        let count = &mut self.characters[who].counters.nodes;
        *count = count.wrapping_add(1);
        *count
    }

    /// Makes a node the last child of its parent, and derives its shortcuts up the tree.
    #[inline(always)]
    pub(crate) fn attach(&mut self, id: NodeId, parent_id: NodeId) {
        self.disturb(parent_id);
        let parent = &mut self.nodes[parent_id];
        let first = *parent.child.get_or_insert(id);
        let round = if parent.is(Flags::ROUND) { Some(parent_id) } else { parent.round };
        let branch = if parent.is(Flags::FORKS) { Some(id) } else { parent.branch };
        let costly = parent.is(Flags::FORKS | Flags::WATCHED | Flags::CONTENDS | Flags::CLAIMS);
        let levels = if costly { COSTLY_LEVELS } else { parent.is(Flags::BEHAVIOR).into() };
        // An edit can make every level of a loaded tree costly.
        let depth = parent.depth.saturating_add(levels);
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
    #[inline(always)]
    fn new_node(&mut self, definition: u32, flags: Flags, owner: CharacterId) -> Node {
        self.state.characters[owner].tree_size += u32::from(flags.contains(Flags::IN_TREE));
        let (since, is_exposed) = (self.state.tick as u32, self.analysis.exposes_all_nodes);
        Node {
            since,
            is_exposed,
            ..Node::new(definition, flags, owner, self.state.next_serial(owner))
        }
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
        let invariants = Watcher { node: root, watch: Watch::Success };
        if self.view().watches_invariants(invariants) {
            self.state.mark_stale(invariants);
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
        self.fill_frame(definition, self.state.nodes[node].frame, registers)?;
        if definition.init.is_some() && !self.state.nodes[node].is(Flags::IN_TREE) {
            return Ok(());
        }
        if definition.is_extended() {
            self.take_in(node)
        } else {
            self.start(node, definition)
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn start(&mut self, node: NodeId, definition: &Behavior) {
        match definition.entry {
            Some(entry) => _ = self.add_step(node, entry),
            None if self.start_steps(node) => self.succeed_behavior(node),
            None => {}
        }
    }

    /// Gives a behavior's variables the arguments, the precondition's bindings and their initial values.
    #[inline(always)]
    pub(super) fn fill_frame(
        &mut self,
        behavior: &Behavior,
        frame: Slots,
        registers: &mut Registers,
    ) -> Run<()> {
        self.state.slots.fill(frame, &registers.0[..behavior.parameters.into()]);
        let outer = std::mem::replace(&mut self.context.frame, frame);
        if let Some(precondition) = behavior.precondition {
            self.commit(&self.program.conditions[precondition], registers);
        }
        let initialised = behavior.init.map_or(Ok(0), |init| self.run(init, registers));
        self.context.frame = outer;
        initialised.map(drop)
    }

    /// Puts a behavior with no steps yet under a goal, unless the code that chose it has
    /// meanwhile ended the goal by reflection.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        goal: NodeId,
        behavior: BehaviorId,
        position: u32,
    ) -> Run<Option<NodeId>> {
        let Node { flags, owner, depth, frame, child, .. } = self.state.nodes[goal];
        if flags & (Flags::IN_TREE | Flags::DISBANDED) != Flags::IN_TREE || child.is_some() {
            return Ok(None);
        }
        if depth >= MAX_TREE_DEPTH {
            return Err(too_deep());
        }
        self.check_size(owner)?;
        if flags.contains(Flags::CONTENDS) && !self.is_follower(goal) {
            self.suspend_lesser_rivals(goal);
        }
        let definition = &self.program.behaviors[behavior];
        let frame = match definition.frame_owner {
            Some(_) => frame,
            None => self.state.slots.allocate(owner.shard(), definition.variables.len()),
        };
        if self.scratch.tracing {
            self.emit(owner, EventKind::Chose(behavior));
        }
        self.record_choice(owner, behavior);
        self.mark(owner, Mark::Chose(behavior));
        let node = self.add_behavior(behavior, Some(goal), frame);
        self.state.nodes[node].failed = position;
        self.state.remember(goal);
        if self.analysis.reflects {
            self.refresh(goal);
            self.node_changed(goal);
        }
        Ok(Some(node))
    }

    #[inline(always)]
    pub(super) fn check_size(&self, who: CharacterId) -> Run<()> {
        if self.state.characters[who].tree_size < MAX_TREE_SIZE { Ok(()) } else { Err(too_large()) }
    }

    #[inline(always)]
    pub(super) fn add_behavior(
        &mut self,
        behavior: BehaviorId,
        goal: Option<NodeId>,
        frame: Slots,
    ) -> NodeId {
        let definition = &self.program.behaviors[behavior];
        let (owner, priority, mut flags) = match goal.map(|goal| &self.state.nodes[goal]) {
            Some(goal) => (goal.owner, goal.priority, goal.flags & INHERITED | Flags::BEHAVIOR),
            None => (self.context.who, 0, Flags::IN_TREE | Flags::BEHAVIOR),
        };
        flags.set(Flags::FORKS, definition.kind != BehaviorKind::Sequential);
        let conditions = definition.context_condition.or(definition.success_condition);
        flags.set(Flags::WATCHED, conditions.is_some() || !definition.team.is_empty());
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
        self.trace_birth(node);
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
    #[inline(always)]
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
    pub(super) fn add_step(&mut self, parent: NodeId, step: StepId) -> NodeId {
        let node = self.step_node(parent, step, INHERITED);
        let node = self.place_step(node, parent);
        // Without reflection nothing could read them.
        if self.analysis.reflects && !self.program.steps[step].properties.is_empty() {
            self.give_properties(node);
        }
        node
    }

    /// A step as its behavior would have it, with some of the behavior's flags.
    #[inline(always)]
    pub(super) fn step_node(&mut self, parent: NodeId, step: StepId, inherited: Flags) -> Node {
        let (definition, parent) = (&self.program.steps[step], &self.state.nodes[parent]);
        let priority = match definition.priority {
            Priority::Fixed(priority) => priority,
            Priority::Relative(change) => parent.priority.saturating_add(change),
        };
        let (frame, owner, mut flags) = (parent.frame, parent.owner, parent.flags & inherited);
        let mut modifiers = definition.modifiers;
        flags.set(Flags::WATCHED, definition.success_test.is_some());
        match definition.kind {
            StepKind::Wait | StepKind::Deliberate(_) => {
                let purpose = &self.program.behaviors[definition.behavior].purpose;
                flags.set(Flags::VOLITION, matches!(purpose, Purpose::Volition));
                flags |= Flags::WAITS;
            }
            // Its other modifiers are for the goal that it spawns.
            StepKind::Spawn { .. } => modifiers &= Modifiers::UNCOUNTED,
            _ => {}
        }
        self.mark(owner, Mark::Reached(step));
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

    /// Turns the node of a sequential behavior's finished step into its next step. Nothing but
    /// the behavior may know of the node.
    #[inline(always)]
    pub(super) fn reuse_step(&mut self, id: NodeId, parent: NodeId, step: StepId) {
        let fresh = self.step_node(parent, step, INHERITED);
        self.state.characters[fresh.owner].tree_size -= 1;
        self.state.disturb(id);
        let node = &mut self.state.nodes[id];
        (node.definition, node.flags, node.modifiers) =
            (fresh.definition, fresh.flags, fresh.modifiers);
        (node.priority, node.serial, node.since) = (fresh.priority, fresh.serial, fresh.since);
        (node.failed, node.progress) = (0, 0);
        self.activate_step(id);
    }

    #[inline(always)]
    fn place_step(&mut self, node: Node, parent: NodeId) -> NodeId {
        let id = self.state.nodes.insert(node.owner.shard(), node);
        self.state.attach(id, parent);
        self.activate_step(id);
        if self.analysis.reflects {
            self.reveal(id);
            self.node_changed(parent);
        }
        id
    }

    #[inline(always)]
    fn activate_step(&mut self, id: NodeId) {
        self.trace_birth(id);
        let node = &mut self.state.nodes[id];
        let (step, who) = (node.step(), node.owner);
        if node.modifiers.intersects(Modifiers::ANY_PERSISTENCE) {
            node.flags |= Flags::ROUND;
        }
        if !self.analysis.rivals[step].is_empty() {
            node.flags |= Flags::CONTENDS;
            self.state.characters[node.owner].rare_mut().contenders.push(id);
        }
        if !node.is(Flags::WAITS | Flags::SUSPENDED) {
            self.state.make_ready(id);
        }
        if self.program.steps[step].success_test.is_some() {
            self.state.review_later(who);
            self.state.mark_stale(Watcher { node: id, watch: Watch::Test });
        } else if self.state.nodes[id].is(Flags::WAITS) {
            self.state.review_if_pending(id);
        }
    }

    /// Sets the properties that a step is written with.
    pub(super) fn give_properties(&mut self, step: NodeId) {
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

#[cold]
pub(super) fn too_deep() -> Fault {
    Fault::limit("goals are nested too deeply, so this may be endless recursion")
}

#[cold]
fn too_large() -> Fault {
    Fault::limit(format!(
        "the tree has more than {MAX_TREE_SIZE} nodes, so this may be endless recursion"
    ))
}

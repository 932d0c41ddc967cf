//! Goals that join a tree while it runs: `spawngoal`, `choose`, `execute_parallel`, and goals
//! given from outside.

use std::sync::Arc;

use enabl_program::{BehaviorId, Builtin, CodeId, GoalId, MemoryRef, RuleId, StepId, Type};
use smallvec::SmallVec;

use crate::{
    Outcome,
    fault::{Fault, Run},
    machine::Machine,
    store::{CharacterId, Flags, Memory, Node, NodeId, Ref, Slots, Words},
};

/// What a step is made again from.
struct StepCopy {
    source: Node,
    /// Whether it is a `spawngoal` that has had its first turn.
    has_spawned: bool,
    arguments: Words,
    properties: Vec<(Arc<str>, Ref)>,
}

impl Machine<'_> {
    /// The first turn of a `spawngoal`.
    pub(super) fn spawn_goal(
        &mut self,
        step: NodeId,
        goal: GoalId,
        arguments: Option<CodeId>,
        at: Option<CodeId>,
    ) -> Run<()> {
        let arguments = self.arguments(arguments, self.program.goals[goal].parameters.len())?;
        let at = at.map(|code| self.call(code, &[]).map(Ref)).transpose()?;
        let parent = self.spawn_target(at)?;
        let mut copy = self.step_copy(step)?;
        (copy.arguments, copy.has_spawned) = (arguments, true);
        if copy.source.is(Flags::CONTENDS) {
            self.suspend_lesser_rivals(step);
        }
        // It succeeds first, which may be the end of its new parent.
        self.end_step(step, Outcome::Succeeded);
        if self.state.nodes[parent].is(Flags::IN_TREE) {
            self.graft_copy(copy, parent);
        }
        Ok(())
    }

    /// The behavior that `at` names, or else the running character's root.
    pub(crate) fn spawn_target(&mut self, at: Option<Ref>) -> Run<NodeId> {
        let who = self.context.who;
        let refuse = |why| {
            Err(Fault::raise(Builtin::IllegalArgument, format!("cannot spawn a goal: {why}")))
        };
        let Some(at) = at else {
            return self.state.characters[who]
                .root
                .map_or_else(|| refuse("there is no tree yet"), Ok);
        };
        let target = at.node().ok_or_else(|| self.unusable(at, "spawn a goal at this behavior"))?;
        match &self.state.nodes[target] {
            node if !node.is(Flags::FORKS) => {
                refuse("its parent must be a parallel or collection behavior")
            }
            node if !node.is(Flags::IN_TREE) => refuse("that behavior has left the tree"),
            node if node.owner != who => refuse("that behavior is another character's"),
            _ => Ok(target),
        }
    }

    fn step_copy(&mut self, step: NodeId) -> Run<StepCopy> {
        let source = self.state.nodes[step];
        self.check_size(source.owner)?;
        self.acted();
        let extra = self.state.extra(step);
        Ok(StepCopy {
            source,
            has_spawned: source.is(Flags::SPAWNED),
            arguments: extra.map(|extra| Words::from_slice(&extra.arguments)).unwrap_or_default(),
            properties: extra.map(|extra| extra.properties.clone()).unwrap_or_default(),
        })
    }

    /// Adds a fresh step to a behavior, with the priority and variables of the one copied.
    fn graft_copy(&mut self, copy: StepCopy, parent: NodeId) {
        let StepCopy { source, has_spawned, arguments, properties } = copy;
        self.mark_acted(parent);
        // Where the variables may go before the copy does, it has no code that reads them.
        let behavior = self.program.steps[source.step()].behavior;
        let keeps_frame = self.analysis.frame_escapes[self.program.frame_owner(behavior)];
        let step = self.graft(parent, source.step(), |node| {
            node.priority = source.priority;
            node.frame = if keeps_frame { source.frame } else { Slots::EMPTY };
            node.flags.set(Flags::SPAWNED, has_spawned);
        });
        let extra = self.state.extra_mut(step);
        extra.arguments.extend_from_slice(&arguments);
        extra.properties = properties;
    }

    /// Adds a goal that no behavior lists to a behavior.
    pub(crate) fn give_goal(&mut self, parent: NodeId, goal: GoalId, arguments: &[u64]) -> NodeId {
        let goals = &self.program.goals;
        let given = goals[goals[goal].wrapper.unwrap_or(goal)].given;
        let step = self.graft(parent, given, |node| node.frame = Slots::EMPTY);
        self.state.extra_mut(step).arguments.extend_from_slice(arguments);
        step
    }

    /// Adds a goal to a behavior on behalf of the running code.
    pub(crate) fn add_goal(
        &mut self,
        parent: NodeId,
        goal: GoalId,
        arguments: &[u64],
    ) -> Run<NodeId> {
        self.check_size(self.context.who)?;
        self.acted();
        Ok(self.give_goal(parent, goal, arguments))
    }

    /// Has a new goal choose its behavior before anything else can change.
    pub(crate) fn start_at_once(&mut self, step: NodeId) {
        if self.state.nodes[step].is(Flags::READY) {
            self.state.make_unready(step);
            // Its behavior's steps must wait for the end of this cycle.
            let sprints = std::mem::take(&mut self.sprints);
            self.within(self.context_of(step), |machine| machine.take_turn(step));
            self.sprints = sprints;
        }
    }

    /// The most specific of a character's goals with this name that takes arguments of these types.
    pub(crate) fn find_goal(
        &self,
        who: CharacterId,
        name: &str,
        joint: bool,
        arguments: &[Type],
    ) -> Option<GoalId> {
        let (program, entity) = (self.program, self.state.characters[who].entity);
        let fit = |arguments: &[Type], parameters: &[Type]| {
            arguments.len() == parameters.len()
                && arguments
                    .iter()
                    .zip(parameters)
                    .all(|(&it, &parameter)| program.fits(it, parameter))
        };
        let parameters = |id: GoalId| program.goals[id].parameters.as_slice();
        (self.analysis.goals(name).iter().copied())
            .filter(|&id| (program.goals[id].entity, program.goals[id].joint) == (entity, joint))
            .filter(|&id| fit(arguments, parameters(id)))
            .reduce(|best, id| if fit(parameters(id), parameters(best)) { id } else { best })
    }

    /// Pursues a step's reflection WME or a `GoalStepDescWME` under a behavior.
    pub(crate) fn spawn_fact(&mut self, fact: Ref, parent: NodeId) -> Run<()> {
        let Some(original) = fact.node() else { return self.spawn_description(fact, parent) };
        let source = self.state.nodes[original];
        if source.is(Flags::BEHAVIOR) || source.owner != self.context.who {
            let message = "cannot spawn what is not one of this character's steps";
            return Err(Fault::raise(Builtin::IllegalArgument, message));
        }
        self.step_copy(original).map(|copy| self.graft_copy(copy, parent))
    }

    fn spawn_description(&mut self, description: Ref, parent: NodeId) -> Run<()> {
        let (signature, values) =
            (Ref(self.get_field(description, 0)?), Ref(self.get_field(description, 1)?));
        let signature = self.display(signature)?;
        let values = if values.is_null() { Vec::new() } else { self.array(values)?.0.to_vec() };
        let (program, who) = (self.program, self.context.who);
        let squeezed = |text: &str| text.replace(' ', "");
        let name = signature.split('(').next().unwrap_or_default().trim();
        let goal = self.analysis.goals(name).iter().copied().find(|&id| {
            let goal = &program.goals[id];
            goal.entity == self.state.characters[who].entity
                && goal.parameters.len() == values.len()
                && squeezed(&program.texts[goal.signature]) == squeezed(&signature)
        });
        let Some(goal) = goal else {
            let message = format!(
                "no behavior has the signature `{signature}` and {} arguments",
                values.len()
            );
            return Err(Fault::raise(Builtin::IllegalArgument, message));
        };
        let argument = |(&word, &ty)| match ty {
            Type::Ref(class) if word == 0 || self.view().is_instance(Ref(word), class) => Ok(word),
            Type::Ref(class) => Err(self.bad_cast(Ref(word), class)),
            _ => self.unbox(Ref(word), ty),
        };
        let arguments = values
            .iter()
            .zip(&program.goals[goal].parameters)
            .map(argument)
            .collect::<Run<Vec<_>>>()?;
        self.check_size(who)?;
        self.acted();
        self.mark_acted(parent);
        self.give_goal(parent, goal, &arguments);
        Ok(())
    }

    /// `execute_parallel`: pursues all the goals that the memories hold.
    pub(super) fn execute_memories(
        &mut self,
        step: NodeId,
        memories: &[MemoryRef],
        body: BehaviorId,
    ) -> Run<()> {
        let mut goals = Vec::new();
        for &memory in memories {
            let memory = self.step_memory(memory)?;
            self.contents(memory.into());
            let view = self.view();
            let is_goal = |&fact: &Ref| {
                // A character's own memory also lists the steps that it is running anyway.
                let stored = fact.node().is_none_or(|_| view.state.memory(memory).owner.is_none());
                stored
                    && [Builtin::Step, Builtin::GoalStepDesc]
                        .iter()
                        .any(|it| view.is_instance(fact, it.id()))
            };
            goals.extend(view.state.memory(memory).facts().filter(is_goal));
        }
        let Some(body) = self.expand(step, body, 0)? else { return Ok(()) };
        goals.into_iter().try_for_each(|goal| self.spawn_fact(goal, body))?;
        if self.state.nodes[body].needed == 0 {
            self.succeed_behavior(body);
        }
        Ok(())
    }

    /// `choose`: lets the policy score the options' reflection WMEs, and pursues one of the best.
    pub(super) fn choose_goal(
        &mut self,
        step: NodeId,
        policy: &[RuleId],
        options: BehaviorId,
    ) -> Run<()> {
        let Some(body) = self.expand(step, options, 0)? else { return Ok(()) };
        let memory = self.new_memory(Memory::default());
        let mut described = SmallVec::<[NodeId; 8]>::new();
        for &option in &self.program.behaviors[options].steps {
            let option = self.describe_option(body, option);
            described.push(option);
            self.add_fact(memory, option.into())?;
        }
        self.run_policy(policy, memory)?;
        if !self.state.nodes[body].is(Flags::IN_TREE) {
            return Ok(());
        }

        // The policy may have deleted options, and added other things.
        let is_option = |&node: &NodeId| self.state.nodes[node].parent == Some(body);
        let mut best: Vec<_> =
            self.state.memory(memory).facts().filter_map(Ref::node).filter(is_option).collect();
        let score = |node| self.state.extra(node).map_or(0, |extra| extra.score);
        let top = best.iter().map(|&option| score(option)).max();
        let left = self.is_observed().then(|| best.clone());
        best.retain(|&option| Some(score(option)) == top);
        if best.len() > 1 {
            self.note_next_tick();
        }
        let chosen = (!best.is_empty()).then(|| best[self.pick_step(&best)]);
        if let Some(left) = left {
            self.trace_scores(step, policy, [&described, &left], chosen);
        }
        match chosen {
            Some(chosen) => _ = self.add_step(body, self.state.nodes[chosen].step()),
            None => self.fail_behavior(body),
        }
        Ok(())
    }

    /// A reflection WME for a step that is not in the tree.
    fn describe_option(&mut self, parent: NodeId, option: StepId) -> NodeId {
        let node = Node { parent: Some(parent), ..self.step_node(parent, option, Flags::empty()) };
        let node = self.state.nodes.insert(node.owner.shard(), node);
        self.state.retire(node);
        self.give_properties(node);
        node
    }
}

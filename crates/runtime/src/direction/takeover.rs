//! Holding a character's own goals back, and starting others.
//!
//! It holds by the same links as a conflict does, so no way out of a direction can forget to let go.

use enabl_program::{Builtin, COMPLY, MIND, Modifiers, Purpose, direction_words::Vocabulary};

use crate::{
    Order, OrderKind,
    fault::{Fault, Run},
    machine::Machine,
    store::{Flags, NodeId, Ref, View},
};

impl View<'_> {
    /// Whether a direction holds a step, or the step is a direction's that waits for another.
    pub(crate) fn is_held_by_direction(self, step: NodeId) -> bool {
        let is_directing = |id: NodeId| {
            let node = &self.state.nodes[id];
            !node.is(Flags::BEHAVIOR) && self.program.is_directing(node.step())
        };
        let holder = self.state.extra(step).and_then(|it| it.suspenders.first());
        holder.is_some_and(|&it| is_directing(it) || is_directing(step))
    }

    fn goal_name(&self, step: NodeId) -> Option<&str> {
        let node = Some(&self.state.nodes[step]).filter(|it| !it.is(Flags::BEHAVIOR))?;
        Some(&self.program.goals[self.program.steps[node.step()].kind.goal()?].name)
    }
}

impl Machine<'_> {
    /// Suspends the steps at the root, up to a priority, until `comply` is through. Clean-ups and
    /// modules' managers go on, but a mind does not act on its plans.
    pub(super) fn hold_own_goals(&mut self, priority: i16) -> Run<()> {
        let (view, program) = (self.view(), self.program);
        let complying =
            |step| view.state.lineage(step).find(|&it| view.goal_name(it) == Some(COMPLY));
        let holder = self.context.node.and_then(complying).ok_or_else(misplaced)?;
        let purpose = |step: NodeId| {
            let goal = program.steps[view.state.nodes[step].step()].kind.goal()?;
            Some(&program.behaviors[*program.goals[goal].candidates.first()?].purpose)
        };
        let is_planning = |&it: &NodeId| {
            view.goal_name(it).and_then(|it| it.strip_prefix(MIND)) == Some(".attend")
        };
        let mut own = Vec::new();
        for step in view.state.characters[self.context.who]
            .root
            .into_iter()
            .flat_map(|it| view.state.children(it))
        {
            match purpose(step) {
                Some(Purpose::Cleanup) => {}
                Some(Purpose::Manager) => own.extend(
                    view.state
                        .children(step)
                        .flat_map(|it| view.state.children(it))
                        .filter(is_planning),
                ),
                _ => own.extend((view.state.nodes[step].priority <= priority).then_some(step)),
            }
        }
        own.retain(|&it| view.state.extra(it).is_none_or(|it| !it.suspenders.contains(&holder)));
        self.acted();
        own.into_iter().for_each(|it| self.hold(it, holder));
        self.settle_suspensions();
        Ok(())
    }

    /// Suspends the running block until the step that the character's activity is at has left the tree.
    pub(super) fn await_step(&mut self) -> Run<()> {
        let block =
            self.context.node.and_then(|it| self.state.lineage(it).nth(2)).ok_or_else(misplaced)?;
        let is_needed =
            |&it: &NodeId| !self.state.nodes[it].modifiers.intersects(Modifiers::UNCOUNTED);
        let awaited = self
            .own_activity()
            .and_then(|it| self.state.children(it).find(is_needed).or(self.state.nodes[it].parent));
        if let Some(awaited) = awaited {
            self.acted();
            self.hold(block, awaited);
            self.settle_suspensions();
        }
        Ok(())
    }

    /// Adds an activity's goal to the running block. With `is_way_fixed`, it first tries that way.
    pub(super) fn undertake(
        &mut self,
        words: &Vocabulary,
        activity: Ref,
        priority: i16,
        is_way_fixed: bool,
    ) -> Run<()> {
        let gone = || {
            Fault::raise(
                Builtin::IllegalState,
                "the program no longer has the goal that was directed",
            )
        };
        let call = self
            .call_of(activity, words.activity.goal, words.activity.arguments)?
            .ok_or_else(gone)?;
        let block =
            self.context.node.and_then(|it| self.state.nodes[it].parent).ok_or_else(misplaced)?;
        let block = self.spawn_target(Some(block.into()))?;
        if is_way_fixed {
            let way =
                self.reference(activity, words.activity.way).and_then(|it| self.string(it))?;
            self.state.orders.push(Order { who: self.context.who, kind: OrderKind::Choose(way) });
        }
        let step = self.add_goal(block, call.goal, &call.arguments)?;
        if self.state.nodes[step].is(Flags::READY) {
            self.state.make_unready(step);
            self.state.nodes[step].priority = priority;
            self.state.make_ready(step);
        }
        self.start_at_once(step);
        Ok(())
    }

    /// Takes back the choice of a way, if wrap-ons or a conflict have kept its goal from making it.
    pub(super) fn free_way(&mut self, words: &Vocabulary, activity: Ref) -> Run<()> {
        let way = self.reference(activity, words.activity.way).and_then(|it| self.string(it))?;
        let who = self.context.who;
        self.state.orders.retain(|it| {
            it.who != who || !matches!(&it.kind, OrderKind::Choose(name) if *name == way)
        });
        Ok(())
    }
}

fn misplaced() -> Fault {
    Fault::raise(
        Builtin::IllegalState,
        "this can be called only while a direction is being followed",
    )
}

//! Steps that another character performs. The step and the performer's goal form a team, so each
//! ends and is suspended with the other.

use enabl_program::{Builtin, CodeId, GoalId, Purpose};

use super::grow::too_deep;
use crate::{
    MAX_TREE_DEPTH, Outcome,
    fault::{Fault, Run},
    machine::Machine,
    store::{Flags, NodeId, Ref, Slots, Target, View},
};

impl<'a> View<'a> {
    /// The step that has asked for a goal to be performed.
    pub(crate) fn delegator(self, goal: NodeId) -> Option<NodeId> {
        let &step = self.state.team(goal).first()?;
        (step != goal && self.state.nodes[step].is(Flags::DELEGATED)).then_some(step)
    }

    /// The blocks whose `timeout` would end a step, also in those for whom it is performed.
    pub(crate) fn timeouts_around(self, step: NodeId) -> impl Iterator<Item = NodeId> + 'a {
        let above = move |&id: &NodeId| self.delegator(id).or(self.state.nodes[id].parent);
        std::iter::successors(Some(step), above).filter(move |&it| {
            self.state.nodes[it].is(Flags::BEHAVIOR) && self.purpose(it) == &Purpose::Timeout
        })
    }
}

impl Machine<'_> {
    /// A part starts at a root, so its own depth does not tell of a recursion that goes through it.
    fn check_depth_across_trees(&mut self, step: NodeId) -> Run<()> {
        let (view, state) = (self.view(), &*self.state);
        let asker = |&it: &NodeId| state.lineage(it).find_map(|it| view.delegator(it));
        let steps = std::iter::successors(Some(step), asker);
        let depth: usize = steps.map(|it| usize::from(state.nodes[it].depth)).sum();
        self.pay_for_crowd(depth, 8);
        if depth < MAX_TREE_DEPTH.into() { Ok(()) } else { Err(too_deep()) }
    }

    pub(super) fn delegate(
        &mut self,
        step: NodeId,
        performer: CodeId,
        arguments: Option<CodeId>,
        parts: &[GoalId],
    ) -> Run<Option<Outcome>> {
        let performer = Ref(self.call(performer, &[])?);
        // The name of a character that has been removed is null.
        let Target::Character(who) = performer.target() else { return Ok(Some(Outcome::Failed)) };
        let character = &self.state.characters[who];
        let Some(root) = character.root else { return Ok(Some(Outcome::Failed)) };
        let mut parts = parts.iter().map(|&it| &self.program.goals[it]);
        let Some(part) = parts.find(|it| it.entity == character.entity) else {
            let entity = &self.program.entities[character.entity].name;
            let message = format!(
                "{} cannot perform this step, as `{entity}` does not use its module",
                character.name
            );
            return Err(Fault::raise(Builtin::IllegalArgument, message));
        };
        let arguments = self.arguments(arguments, part.parameters.len())?;
        self.check_size(who)?;
        self.check_depth_across_trees(step)?;
        let node = self.state.nodes[step];
        if !node.is(Flags::IN_TREE) || node.is(Flags::SUSPENDED | Flags::READY) {
            return Ok(None);
        }
        self.acted();
        let follower = self.graft(root, part.given, |it| {
            (it.frame, it.priority) = (Slots::EMPTY, node.priority);
        });
        self.state.extra_mut(follower).arguments.extend_from_slice(&arguments);
        for member in [step, follower] {
            self.state.extra_mut(member).team = vec![step, follower];
        }
        self.state.nodes[step].flags |= Flags::DELEGATED;
        Ok(None)
    }
}

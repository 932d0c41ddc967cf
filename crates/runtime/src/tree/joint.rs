//! Joint goals. A negotiation begins and ends within one cycle, so a world never rests on a
//! half-made agreement: the members' goal steps simply list each other.

use enabl_program::{Behavior, GoalId, Modifiers};

use super::Eligible;
use crate::{
    Outcome,
    fault::Run,
    machine::{Consequence, Context, Machine, Registers},
    sort,
    store::{CharacterId, Flags, NodeId, Ref, Slots, Target},
};

/// A teammate's promise to pursue a goal with one of its behaviors.
struct Acceptance {
    who: CharacterId,
    goal: GoalId,
    position: u32,
    registers: Registers,
}

impl Machine<'_> {
    pub(super) fn is_follower(&self, goal: NodeId) -> bool {
        self.state.team(goal).first().is_some_and(|&initiator| initiator != goal)
    }

    /// The members of a behavior's team in cast order, the running character among them, or
    /// nothing if one is absent.
    pub(super) fn team_of(
        &mut self,
        behavior: &Behavior,
        registers: &mut Registers,
    ) -> Run<Option<Vec<CharacterId>>> {
        let mut members = vec![self.context.who];
        for &member in &behavior.team {
            match Ref(self.run(member, registers)?).target() {
                Target::Character(who) if self.state.characters[who].root.is_some() => {
                    members.push(who)
                }
                _ => return Ok(None),
            }
        }
        sort::by_key(&mut members, |&who| who);
        members.dedup();
        Ok(Some(members))
    }

    pub(super) fn pursue_jointly(
        &mut self,
        step: NodeId,
        goal: GoalId,
        registers: &mut Registers,
    ) -> Run<Option<Outcome>> {
        let definition = &self.program.goals[goal];
        let arguments = registers.0[..definition.parameters.len()].to_vec();
        let mut current: Vec<_> =
            self.state.team(step).iter().map(|&it| self.state.nodes[it].owner).collect();
        sort::by_key(&mut current, |&who| who);

        let eligible = Eligible {
            step: Some(step),
            failed: 0,
            team: self.is_follower(step).then_some(&current),
        };
        let Some(position) = self.select(goal, eligible, registers)? else {
            return Ok(Some(Outcome::Failed));
        };
        let behavior = definition.candidates[position as usize];
        let members = self.team_of(&self.program.behaviors[behavior], registers)?;
        if members.as_ref() == Some(&current) {
            return self.adopt(step, behavior, position, registers).map(|()| None);
        }

        self.disband(step, Outcome::Failed);
        self.settle_suspensions();
        let mut asked = None;
        let acceptances = members.and_then(|members| {
            let others =
                members.iter().filter(|&&who| who != self.context.who).copied().collect::<Vec<_>>();
            let offer = |who| self.offer(*asked.insert(who), goal, &arguments, &members);
            others.into_iter().map(offer).collect::<Option<Vec<_>>>()
        });
        let Some(acceptances) = acceptances.filter(|_| self.state.nodes[step].is(Flags::IN_TREE))
        else {
            if self.is_observed() {
                self.trace_refusal(behavior, &arguments, asked);
            }
            self.state.record_failure(step, position);
            self.refresh(step);
            return Ok(None);
        };
        let followers = self.form_team(step, &acceptances, &arguments);
        self.adopt(step, behavior, position, registers)?;
        followers.iter().zip(acceptances).for_each(|(&step, it)| self.join(step, it));
        // Before any member's step can run, so that no act starts only to be aborted.
        for follower in followers {
            if self.state.nodes[follower].is(Flags::CONTENDS) {
                self.contest(follower);
            }
        }
        Ok(None)
    }

    /// Asks a teammate to pick a behavior for the goal, among those with the same team.
    fn offer(
        &mut self,
        who: CharacterId,
        goal: GoalId,
        arguments: &[u64],
        team: &[CharacterId],
    ) -> Option<Acceptance> {
        let offered = &self.program.goals[goal];
        let goal = self.find_goal(who, &offered.name, true, &offered.parameters)?;
        let mut registers = self.take_registers();
        registers.load(arguments);
        let variables = self.state.characters[who].variables;
        let context = Context { who, variables, frame: Slots::EMPTY, ..self.context };
        let position = self.within(context, |machine| {
            let selected = machine.select(
                goal,
                Eligible { team: Some(team), ..Eligible::default() },
                &mut registers,
            );
            machine.or_report(selected).flatten()
        })?;
        Some(Acceptance { who, goal, position, registers })
    }

    /// Gives each teammate a goal step at its root, and returns those.
    fn form_team(
        &mut self,
        initiator: NodeId,
        acceptances: &[Acceptance],
        arguments: &[u64],
    ) -> Vec<NodeId> {
        self.acted();
        let mut team = vec![initiator];
        for acceptance in acceptances {
            let root = self.state.characters[acceptance.who].root;
            team.extend(root.map(|root| self.give_goal(root, acceptance.goal, arguments)));
        }
        for &member in &team {
            self.state.extra_mut(member).team.clone_from(&team);
        }
        team.split_off(1)
    }

    fn join(&mut self, step: NodeId, mut acceptance: Acceptance) {
        let behavior = self.program.goals[acceptance.goal].candidates[acceptance.position as usize];
        if self.state.nodes[step].is(Flags::READY) {
            self.state.make_unready(step);
        }
        self.within(self.context_of(step), |machine| {
            let adopted =
                machine.adopt(step, behavior, acceptance.position, &mut acceptance.registers);
            if machine.or_report(adopted).is_none() {
                machine.end_step(step, Outcome::Failed);
            }
        });
        self.return_registers(acceptance.registers);
    }

    /// Whether a member's goal, which is succeeding, must wait for the others.
    pub(super) fn waits_for_team(&self, goal: NodeId) -> bool {
        let (nodes, team) = (&self.state.nodes, self.state.team(goal));
        team.first()
            .is_some_and(|&initiator| nodes[initiator].modifiers.contains(Modifiers::TEAM_NEEDED))
            && team.iter().any(|&other| other != goal && !nodes[other].is(Flags::THROUGH))
    }

    /// Leaves a member whose behavior has succeeded with only its `team_effect_only` steps.
    pub(super) fn linger(&mut self, goal: NodeId, behavior: NodeId) {
        let lingers =
            |step: NodeId| self.state.nodes[step].modifiers.contains(Modifiers::TEAM_EFFECT_ONLY);
        let finished: Vec<_> =
            self.state.children(behavior).filter(|&step| !lingers(step)).collect();
        finished.into_iter().for_each(|step| self.remove(step));
        self.mark_through(behavior);
        self.mark_through(goal);
    }

    /// Leaves a member whose goal was succeeded from outside with nothing to do.
    pub(super) fn stand_by(&mut self, goal: NodeId) {
        if let Some(behavior) = self.state.nodes[goal].child {
            self.remove(behavior);
        }
        self.mark_through(goal);
    }

    fn mark_through(&mut self, id: NodeId) {
        let node = &mut self.state.nodes[id];
        node.flags = (node.flags | Flags::THROUGH) - (Flags::STALE_FIRST | Flags::STALE_SECOND);
        self.state.unsubscribe_all(id);
        self.refresh(id);
        self.scratch.unsettled.push(id);
        self.settle_suspensions();
    }

    /// Dissolves the team of a goal that is ending or leaving, if it has one. The other members'
    /// goals end with this outcome at the end of the cycle.
    #[inline]
    pub(super) fn disband(&mut self, goal: NodeId, outcome: Outcome) {
        for member in self.state.team(goal).to_vec() {
            self.state.extra_mut(member).team.clear();
            if member == goal {
                self.state.nodes[member].flags -= Flags::HELD_BY_TEAM;
                self.scratch.unsettled.push(member);
            } else {
                self.state.nodes[member].flags |= Flags::DISBANDED;
                let by = self.state.nodes[goal].owner;
                self.scratch.aftermath.push_back(Consequence::TeamEnded {
                    goal: member,
                    by,
                    outcome,
                });
                self.trace_upset(member);
            }
        }
    }

    pub(crate) fn follow_team(&mut self, goal: NodeId, by: CharacterId, outcome: Outcome) {
        if self.state.nodes[goal].is(Flags::DISBANDED) {
            self.state.nodes[goal].flags -= Flags::HELD_BY_TEAM;
            self.scratch.unsettled.push(goal);
            self.mark_acted(goal);
            self.enter(goal);
            if self.is_observed() {
                self.trace_team_end(goal, by, outcome);
            }
            self.end_step(goal, outcome);
        }
    }

    /// Holds each member of a goal's team for as long as another, who is not through yet, is held
    /// by a cause of its own.
    pub(super) fn share_suspension(&mut self, goal: NodeId) {
        let team = self.state.team(goal).to_vec();
        for &member in &team {
            let lacks_resources = |goal: NodeId| {
                let behavior = self.state.nodes[goal].child.and_then(|it| self.state.extra(it));
                behavior.is_some_and(|it| !it.suspenders.is_empty())
            };
            let held = team.iter().any(|&other| {
                other != member
                    && !self.state.nodes[other].is(Flags::THROUGH)
                    && (self.state.is_held_locally(other) || lacks_resources(other))
            });
            if held != self.state.nodes[member].is(Flags::HELD_BY_TEAM) {
                self.state.nodes[member].flags.set(Flags::HELD_BY_TEAM, held);
                self.scratch.unsettled.push(member);
            }
        }
    }
}

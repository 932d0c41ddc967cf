//! The improvisation set: the activities that a character could turn to, as it would rank them itself.

use std::cmp::Ordering;

use enabl_program::{
    BehaviorId, BehaviorKind, CodeId, ConditionId, GoalId, Priority, Purpose, StepId, StepKind,
};

use super::{
    Call,
    looking::{Doubt, Way},
};
use crate::{machine::Machine, sort};

/// How deep the search goes, in goals and blocks together.
const DEEPEST: u32 = 64;

/// How much a character would want a goal.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    priority: i16,
    /// How many other things would have to end or fail first.
    delays: u32,
    /// That the draws on the way lead there.
    chance: f64,
}

impl Rank {
    const FIRST: Self = Self { priority: 0, delays: 0, chance: 1.0 };

    /// The better is the lesser. Rounding must not part two that are equally likely.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let key =
            |it: &Self| (-i32::from(it.priority), it.delays, -(it.chance * 1e9).round() as i64);
        key(self).cmp(&key(other))
    }
}

/// An activity that applies.
pub(super) struct Opening {
    pub(super) call: Call,
    pub(super) title: String,
    pub(super) way: Way,
    pub(super) rank: Rank,
}

/// A goal that has yet to be looked into.
struct Lead {
    call: Call,
    rank: Rank,
    depth: u32,
}

impl Machine<'_> {
    /// The best first, and how many goals it has looked into. It looks into the likeliest first, so
    /// a small budget loses the worst.
    pub(super) fn openings(&mut self, budget: u32) -> (Vec<Opening>, u32) {
        let (mut leads, mut found, mut steps) = (self.first_leads(), Vec::<Opening>::new(), 0);
        while steps < budget
            && let Some(at) = (0..leads.len()).min_by(|&a, &b| leads[a].rank.order(&leads[b].rank))
        {
            steps += 1;
            let Lead { call, rank, depth } = leads.remove(at);
            let ways = self.ways(&call, Doubt::Fails);
            let ranks = Vec::from_iter(ways.iter().map(|it| share(rank, it, &ways)));
            for (mut way, rank) in ways.into_iter().zip(ranks) {
                let rank = Rank {
                    priority: self.program.behaviors[way.behavior]
                        .priority
                        .unwrap_or(rank.priority),
                    ..rank
                };
                if !self.own_hierarchy().is_activity(way.behavior) {
                    self.follow(way.behavior, &mut way.variables, (rank, depth + 1), &mut leads);
                    continue;
                }
                let title = self.title_of(&call);
                match found.iter_mut().find(|it| it.title == title).map(|it| &mut it.rank) {
                    Some(it) if (it.priority, it.delays) == (rank.priority, rank.delays) => {
                        it.chance += rank.chance
                    }
                    Some(it) => *it = std::cmp::min_by(*it, rank, Rank::order),
                    None => found.push(Opening { call: call.clone(), title, way, rank }),
                }
            }
        }
        sort::by(&mut found, |a, b| a.rank.order(&b.rank));
        (found, steps)
    }

    /// The goals of the initial tree, and the intentions of a mind.
    fn first_leads(&mut self) -> Vec<Lead> {
        let (who, mut leads) = (self.context.who, Vec::new());
        if let Some(root) = self.state.characters[who].root.map(|it| self.state.nodes[it]) {
            let length = self.program.frame(root.behavior()).len();
            let mut variables = self.state.slots.words(root.frame, length).collect();
            self.follow(root.behavior(), &mut variables, (Rank::FIRST, 0), &mut leads);
        }
        let Ok(psyche) = self.psyche() else { return leads };
        let (words, view) = (psyche.words.intention, self.view());
        let worth = |&it: &_| f64::from_bits(view.stored_field(it, words.worth));
        let intentions =
            view.facts_of(self.own_memory(), words.class).into_iter().map(|it| (it, worth(&it)));
        let intentions = Vec::from_iter(intentions.filter(|it| it.1 > 0.0));
        let total: f64 = intentions.iter().map(|it| it.1).sum();
        for (fact, worth) in intentions {
            let name = self
                .view()
                .shared_text(crate::store::Ref(self.view().stored_field(fact, words.behavior)));
            let aim = psyche
                .mind
                .aims
                .iter()
                .find(|it| name.as_deref() == Some(&self.program.behaviors[it.behavior].name));
            let boxes = self.elements(fact, words.arguments).unwrap_or_default();
            let call = aim.and_then(|it| {
                Some(Call {
                    goal: it.goal,
                    arguments: self.unbox_all(&self.program.goals[it.goal].parameters, &boxes)?,
                })
            });
            leads.extend(call.map(|call| Lead {
                call,
                rank: Rank { chance: worth / total, ..Rank::FIRST },
                depth: 0,
            }));
        }
        leads
    }

    /// Lists the goals that a behavior or block would come to. Returns whether it would get through.
    fn follow(
        &mut self,
        id: BehaviorId,
        variables: &mut Vec<u64>,
        (mut rank, depth): (Rank, u32),
        leads: &mut Vec<Lead>,
    ) -> bool {
        let it = &self.program.behaviors[id];
        if it.purpose == Purpose::Pause {
            return true;
        }
        if let Some(init) = it.init.filter(|_| it.frame_owner.is_some()) {
            self.try_code(init, 0, variables);
        }
        let is_barred = it
            .context_condition
            .is_some_and(|it| self.try_test(it, variables) == Some(false))
            || it.entry.is_some_and(|it| !self.follow_step(it, variables, (rank, depth), leads));
        if is_barred || depth > DEEPEST {
            return false;
        }
        let is_sequence = it.kind == BehaviorKind::Sequential;
        for &step in &it.steps {
            let before = leads.len();
            if !self.follow_step(step, variables, (rank, depth), leads) && is_sequence {
                return false;
            }
            rank.delays += u32::from(is_sequence && leads.len() > before);
        }
        true
    }

    fn follow_step(
        &mut self,
        id: StepId,
        variables: &mut Vec<u64>,
        (mut rank, depth): (Rank, u32),
        leads: &mut Vec<Lead>,
    ) -> bool {
        let step = &self.program.steps[id];
        rank.priority = match step.priority {
            Priority::Fixed(it) => it,
            Priority::Relative(change) => rank.priority.saturating_add(change),
        };
        if step.success_test.is_some_and(|it| self.try_test(it, variables) == Some(true)) {
            return true;
        }
        let below = (rank, depth + 1);
        match step.kind {
            StepKind::Wait | StepKind::Fail => false,
            StepKind::Goal { goal, arguments } | StepKind::Spawn { goal, arguments, .. } => {
                self.follow_goal(goal, arguments, variables, below, leads);
                true
            }
            StepKind::Block(block) | StepKind::Instead { otherwise: block, .. } => {
                self.follow(block, variables, below, leads)
            }
            StepKind::Choose { options, .. } => {
                let chance = rank.chance / self.program.behaviors[options].steps.len() as f64;
                self.follow(options, variables, (Rank { chance, ..rank }, depth + 1), leads)
            }
            StepKind::If { test, then, otherwise } => match self.try_test(test, variables) {
                Some(holds) => (if holds { Some(then) } else { otherwise })
                    .is_none_or(|it| self.follow(it, variables, below, leads)),
                None => false,
            },
            // What follows may need the variables that it would have set.
            StepKind::Mental(code) => {
                let sets_variables = self.program.code[code]
                    .ops
                    .iter()
                    .any(|it| matches!(it, enabl_program::Op::StoreLocal { .. }));
                !sets_variables || self.try_code(code, 0, variables).is_some()
            }
            _ => true,
        }
    }

    fn follow_goal(
        &mut self,
        goal: GoalId,
        arguments: Option<CodeId>,
        variables: &mut Vec<u64>,
        (rank, depth): (Rank, u32),
        leads: &mut Vec<Lead>,
    ) {
        let count = self.program.goals[goal].parameters.len();
        let Some(arguments) =
            arguments.map_or(Some(Vec::new()), |it| self.try_code(it, count, variables))
        else {
            return;
        };
        let call = Call { goal, arguments };
        if self.program.is_in_hierarchy(goal) {
            leads.push(Lead { call, rank, depth });
        } else if self.program.stand_for(goal).is_some() {
            for mut way in self.ways(&call, Doubt::Fails) {
                self.follow(way.behavior, &mut way.variables, (rank, depth), leads);
            }
        }
    }

    /// The first registers that code leaves, unless it has a fault or could show.
    fn try_code(
        &mut self,
        code: CodeId,
        count: usize,
        variables: &mut Vec<u64>,
    ) -> Option<Vec<u64>> {
        let results = self
            .is_harmless(code)
            .then(|| self.in_frame(variables, |it| it.arguments(Some(code), count)))?;
        results.ok().map(|it| it.into_vec())
    }

    fn try_test(&mut self, test: ConditionId, variables: &mut Vec<u64>) -> Option<bool> {
        let mut bound = variables.clone();
        let holds = self.in_frame(variables, |it| {
            it.with_registers(|it, registers| it.try_condition(test, registers, &mut bound))
        });
        *variables = bound;
        holds
    }
}

/// One that the draw would never take comes after those that it would, as a less specific one does.
fn share(rank: Rank, way: &Way, all: &[Way]) -> Rank {
    let weight = |it: &Way| it.weight.clamp(0.0, 1e12);
    let rivals = all.iter().filter(|it| it.rank == way.rank);
    let (delays, chance) = match rivals.clone().map(weight).sum::<f64>() {
        total if weight(way) > 0.0 => (0, weight(way) / total),
        total => (u32::from(total > 0.0), 1.0 / rivals.count() as f64),
    };
    Rank { delays: rank.delays + way.rank + delays, chance: rank.chance * chance, ..rank }
}

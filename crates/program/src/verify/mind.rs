//! Checks the declarations of minds.

use super::{Checked, Reach, Verifier, exists, lookup, require};
use crate::{
    Action, Activation, BehaviorId, ClassId, Constant, EntityId, GoalId, Mind, Occasion, Operand,
    vocabulary::Vocabulary,
};

impl Verifier<'_> {
    pub(super) fn minds(&self) -> Checked {
        let entities = self.program.entities.iter();
        entities.filter_map(|(id, it)| Some((id, it.mind.as_deref()?))).try_for_each(
            |(id, mind)| {
                require(Vocabulary::of(self.program).is_some(), "a mind lacks its types")?;
                self.mind(id, mind, self.entity_reach(id)?)
            },
        )
    }

    fn mind(&self, entity: EntityId, mind: &Mind, reach: Reach) -> Checked {
        let emotion = |(class, ordinal): (ClassId, u16)| {
            self.operand(Operand::Constant(Constant::Enum(class, ordinal)), reach)
        };
        for it in &mind.appraisals {
            self.rules(&[it.rule], reach)?;
            self.occasion(&it.occasion)?;
        }
        for it in &mind.dispositions {
            emotion(it.emotion)?;
            self.code(it.threshold.into_iter().chain(it.decay), reach)?;
        }
        for it in &mind.tendencies {
            emotion(it.emotion)?;
            let count = self.sole_behavior(entity, it.behavior, Some(it.goal))?;
            require(
                count == 1 + it.cause.as_ref().map_or(0, |it| it.slots.len()),
                "a goal does not fit",
            )?;
            self.code(it.least, reach)?;
            it.cause.iter().try_for_each(|it| self.occasion(it))?;
        }
        for it in &mind.aims {
            let count = self.sole_behavior(entity, it.behavior, Some(it.goal))?;
            self.activation(it.activation.as_ref(), count, reach)?;
            it.failures
                .iter()
                .chain(&it.success)
                .try_for_each(|&it| self.condition(Some(it), reach))?;
            self.code(it.importances, reach)?;
        }
        for it in &mind.interests {
            self.parameters(&it.parameters)?;
            self.activation(it.activation.as_ref(), it.parameters.len(), reach)?;
            self.condition(Some(it.protects), reach)?;
            self.code([it.importance], reach)?;
        }
        mind.actions.iter().try_for_each(|it| self.action(entity, it, reach))
    }

    fn action(&self, entity: EntityId, action: &Action, reach: Reach) -> Checked {
        let count = self.sole_behavior(entity, action.behavior, action.goal)?;
        require(action.goal.is_some() || count > 0, "another's action has no doer")?;
        exists(&self.program.texts, action.event)?;
        self.code(action.chance, reach)?;
        action.outcomes.iter().try_for_each(|it| {
            self.code(it.chance, reach)?;
            self.memories([&it.memory], reach)?;
            self.effects(&it.effects, reach)
        })
    }

    /// Returns how many parameters it has.
    fn sole_behavior(
        &self,
        entity: EntityId,
        id: BehaviorId,
        goal: Option<GoalId>,
    ) -> Result<usize, super::InvalidProgram> {
        let behavior = lookup(&self.program.behaviors, id)?;
        require(
            behavior.entity == entity && behavior.frame_owner.is_none(),
            "a mind is misplaced",
        )?;
        let count = behavior.parameters.into();
        goal.map_or(Ok(()), |goal| self.own_goal(goal, entity, count)).map(|()| count)
    }

    fn occasion(&self, occasion: &Occasion) -> Checked {
        require((1..crate::REGISTERS).contains(&occasion.slots.len()), "an event has no doer")?;
        self.parameters(&occasion.slots)?;
        occasion.action.map_or(Ok(()), |it| exists(&self.program.texts, it))
    }

    fn activation(&self, it: Option<&Activation>, count: usize, reach: Reach) -> Checked {
        require(it.is_none_or(|it| it.arguments.len() == count), "an activation does not fit")?;
        self.condition(it.map(|it| it.condition), reach)
    }
}

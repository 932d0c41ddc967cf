//! Checks what ENABL adds to behaviors and steps.

use super::{Checked, Reach, Verifier, exists, lookup, require};
use crate::{Behavior, ClaimKey, EntityId, GoalId, Place, Purpose, REGISTERS, Volition};

impl Verifier<'_> {
    pub(super) fn extensions(&self, behavior: &Behavior, reach: Reach) -> Checked {
        match &behavior.purpose {
            Purpose::Interaction(roles) => self.locals(roles.iter().copied(), reach)?,
            Purpose::WrapOn(wrap_on) => exists(&self.program.texts, wrap_on.target)?,
            Purpose::Layer(layer) => {
                self.condition(Some(layer.readiness), reach)?;
                layer.adverbs.map_or(Ok(()), |it| exists(&self.program.texts, it))?;
            }
            _ => {}
        }
        for preference in &behavior.preferences {
            self.condition(preference.condition, reach.without_frame())?;
            self.code([preference.weight], reach.without_frame())?;
        }
        for claim in behavior.uses.iter().flat_map(|it| &it.claims) {
            exists(&self.program.resources, claim.resource)?;
            if let ClaimKey::Local(index) = claim.key {
                self.locals([index], reach)?;
            }
        }
        self.code(behavior.about.iter().flatten().map(|it| it.1).chain(behavior.setup), reach)?;
        let Some(cleanup) = &behavior.cleanup else { return Ok(()) };
        require(cleanup.captures.len() <= REGISTERS, "too many parameters")?;
        self.locals(cleanup.captures.iter().copied(), reach)?;
        self.code(cleanup.code.iter().copied().chain(cleanup.cooldown), reach.without_frame())?;
        cleanup.goal.map_or(Ok(()), |it| self.own_goal(it, behavior.entity, cleanup.captures.len()))
    }

    pub(super) fn volition(&self, volition: &Volition, entity: EntityId, reach: Reach) -> Checked {
        self.rules(&volition.triggers, reach)?;
        volition.has_interacted.map_or(Ok(()), |flag| self.place(flag, reach))?;
        for nomination in &volition.nominations {
            self.own_goal(nomination.goal, entity, nomination.arguments.len())?;
            self.condition(Some(nomination.condition), reach)?;
            if let Some(signal) = nomination.signal {
                self.pattern(signal.pattern, reach).and(self.place(signal.known, reach))?;
            }
            self.code(nomination.arguments.iter().copied().chain(nomination.threshold), reach)?;
            for influence in &nomination.influences {
                self.condition(Some(influence.condition), reach)?;
                self.code([influence.amount], reach)?;
            }
        }
        Ok(())
    }

    pub(super) fn own_goal(&self, goal: GoalId, entity: EntityId, arguments: usize) -> Checked {
        let goal = lookup(&self.program.goals, goal)?;
        require((goal.entity, goal.parameters.len()) == (entity, arguments), "a goal does not fit")
    }

    pub(super) fn locals(&self, locals: impl IntoIterator<Item = u16>, reach: Reach) -> Checked {
        locals.into_iter().try_for_each(|index| self.place(Place::Local(index), reach))
    }
}

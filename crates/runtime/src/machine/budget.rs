//! The step budget: what a character pays for each cycle, and how it is cut off.

use enabl_program::Modifiers;

use super::Machine;
use crate::{
    Alert, AlertKind, EventKind, FUEL_PER_STEP,
    store::{CharacterId, NodeId, Phase},
};

/// What a character has spent once it has been cut off for the rest of the tick.
pub(crate) const RESTING: u64 = u64::MAX;

impl Machine<'_> {
    /// Adds a cycle of a sprint to `spent` and starts the next, unless that would use up the budget.
    #[inline(always)]
    pub(crate) fn begin_next_cycle(&mut self, spent: &mut u64) -> bool {
        let total = spent.saturating_add(FUEL_PER_STEP + (self.budget - self.fuel));
        if total < self.budget {
            *spent = total;
            self.refuel();
        }
        total < self.budget
    }

    /// Pays for work that grows with how many steps or conditions crowd together, so that a very
    /// wide tree is cut off in time too. A few cost nothing.
    #[inline]
    pub(crate) fn pay_for_crowd(&mut self, size: usize, per_fuel: usize) {
        const FREE: usize = 128;
        self.fuel = self.fuel.saturating_sub((size.saturating_sub(FREE) / per_fuel) as u64);
    }

    /// Charges the character for the code that has just run on its behalf.
    pub(super) fn charge_fuel(&mut self, who: CharacterId) {
        self.charge(who, 0);
        self.refuel();
    }

    #[inline]
    pub(super) fn charge(&mut self, who: CharacterId, base: u64) {
        let budget = self.budget;
        let character = &mut self.state.characters[who];
        character.catch_up(self.state.tick);
        let spent = &mut character.counters.spent;
        *spent = spent.saturating_add(base + (budget - self.fuel));
        if (budget..RESTING).contains(spent) {
            self.cut_off(who);
        }
    }

    #[cold]
    fn cut_off(&mut self, who: CharacterId) {
        self.rest(who);
        self.state.review_later(who);
        let character = &self.state.characters[who];
        let next = character.chores.first().map(|chore| chore.step());
        let next = next.or(character.ready.last().map(|ready| ready.step));
        // With nothing left to do itself, it may be in a loop with another character.
        let newest = || {
            self.state
                .subtree(character.root?)
                .skip(1)
                .max_by_key(|&it| self.state.nodes[it].serial)
        };
        let Some(node) = next.or_else(|| self.view().first_stale(who)).or_else(newest) else {
            return;
        };
        let stack = self.stack(Some(self.loop_around(node)));
        let span = stack.first().map_or_else(|| self.site(), |&step| self.program.steps[step].span);
        let (name, budget) = (self.name_of(who), self.state.settings.step_budget);
        let message =
            format!("{name} took {budget} steps without pausing, and goes on in the next tick");
        let alert = Alert { kind: AlertKind::BusyLoop, message, span, stack };
        self.emit(who, EventKind::Alert(Box::new(alert)));
    }

    /// The innermost persistent step around a node, as the likeliest reason for a loop.
    fn loop_around(&self, node: NodeId) -> NodeId {
        let persists =
            |&it: &NodeId| self.state.nodes[it].modifiers.intersects(Modifiers::ANY_PERSISTENCE);
        self.state.rounds_around(node).find(persists).unwrap_or(node)
    }

    /// Stops a character until the next tick.
    pub(crate) fn rest(&mut self, who: CharacterId) {
        let character = &mut self.state.characters[who];
        character.catch_up(self.state.tick);
        // Set-up and inputs come before the tick, and must not cost the character all of it.
        if self.state.phase != Phase::Between && character.counters.spent != RESTING {
            character.counters.spent = RESTING;
            self.state.resting.push(who);
        }
    }
}

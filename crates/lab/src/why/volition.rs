//! Why volition did not launch a goal.

use std::sync::Arc;

use enabl::{BidOutcome, program::BehaviorId};

use super::Inquiry;

impl Inquiry<'_> {
    /// Says what each nomination of a behavior's goal has come to. Returns whether there is one.
    pub(super) fn not_launched(&mut self, depth: usize, behavior: BehaviorId) -> bool {
        let goal = self.replay.world().program().goal_name(behavior).to_owned();
        let mut nominees = self.replay.world_mut().nominations(self.who).unwrap_or_default();
        nominees.retain(|it| it.goal == goal);
        let is_nominated = !nominees.is_empty();
        if self.wanted.contains(&goal) {
            return is_nominated;
        }
        let bids = self.history.bids.get(&goal).cloned().unwrap_or_default();
        self.wanted.push(goal);
        for bid in bids.iter().filter(|it| it.it.outcome != BidOutcome::Launched) {
            self.prose.bid(depth, &bid.it);
        }
        for nominee in nominees {
            let last_bid = bids.iter().rfind(|it| it.it.nomination == nominee.nomination);
            let miss = self.history.misses.get(&nominee.nomination);
            match (miss, last_bid) {
                (Some(miss), bid) if bid.is_none_or(|it| it.order < miss.order) => {
                    self.prose.no_bid(depth, miss.tick, &miss.it, true);
                }
                (None, None) => {
                    self.prose.no_bid(depth, self.last_tick(), &Arc::new(nominee), false)
                }
                _ => {}
            }
        }
        is_nominated
    }
}

//! Settles one shard at a time, for characters that cannot affect each other. The cycles of each
//! character, and the order of all events, are those of an ordinary tick.

use std::ops::Range;

use super::{Machine, schedule::ignore};
use crate::store::{CharacterId, Phase, Ref, Shard};

/// A new value for a field of a WME.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Write {
    pub(crate) fact: Ref,
    pub(crate) field: u16,
    pub(crate) word: u64,
}

impl Machine<'_> {
    /// The character whose act ends before anyone reacts to the tick's inputs.
    pub(crate) fn first_due(&self) -> Option<CharacterId> {
        self.state.due_acts.first().filter(|it| it.0 <= self.state.tick).map(|it| it.1)
    }

    pub(crate) fn begin_apart(&mut self) {
        self.begin_tick();
        self.poll_world();
        self.state.phase = Phase::Settling;
        self.end_due_act();
    }

    pub(crate) fn write_all(&mut self, shard: Shard, writes: &mut Vec<Write>) {
        writes.drain(..).for_each(|write| self.write_as(shard.first(), write));
    }

    #[inline]
    pub(crate) fn write_as(&mut self, who: CharacterId, Write { fact, field, word }: Write) {
        self.enter_character(who);
        let set = self.set_field(fact, field, word);
        self.or_report(set);
    }

    /// Makes the writes, and gives each of the shard's characters a turn. Returns false if it has
    /// stopped early, because the collector is due and this is only part of a world.
    pub(crate) fn settle_shard(
        &mut self,
        shard: Shard,
        writes: &mut Vec<Write>,
        may_collect: bool,
    ) -> bool {
        self.write_all(shard, writes);
        let Range { start: mut next, end } = shard.members();
        while let Some(who) = self.state.awake.first_in(next..end) {
            if !self.settle(who, may_collect) {
                return false;
            }
            self.state.awake.remove(who);
            next = who;
        }
        true
    }

    /// The same for one character's turn.
    pub(crate) fn settle(&mut self, who: CharacterId, may_collect: bool) -> bool {
        self.sprints = true;
        loop {
            if self.state.garbage.allowance < 0 {
                if !may_collect {
                    return false;
                }
                self.collect();
            }
            if !self.cycle(who, &mut ignore) {
                return true;
            }
            self.conclude();
        }
    }
}

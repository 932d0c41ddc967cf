//! Runs a take in the smallest strides, for the debugger.

use enabl::{Moment, Passage};
use enabl_syntax::{TextRange, take::Input};

use super::{End, Replay};
use crate::mistake::Checked;

impl Replay {
    /// One stride of [`advance`](Self::advance): it begins a tick, gives inputs, or runs a cycle.
    /// So just before a step's turn, the world has all that the step will see.
    pub(crate) fn nudge(&mut self) -> (Option<Passage>, Option<End>) {
        self.events.clear();
        let stop = self.progress.stop.unwrap_or(Moment::before(u64::MAX));
        if self.world.is_between_ticks() && std::mem::replace(&mut self.progress.has_advanced, true)
        {
            self.skip_to(stop.tick.saturating_sub(1));
        }
        let (tick, given, mut turn) = (self.world.now(), self.progress.next_input, None);
        if self.world.moment() < stop && !self.is_over() {
            self.give_due_inputs();
            let host = &mut self.progress.stagehand.host;
            host.catch_up(&self.world);
            if self.world.is_between_ticks() {
                self.world.begin_tick(host);
            } else if given == self.progress.next_input {
                turn = self.world.step_followed(host);
            }
        }
        self.close(tick);
        let has_stopped = self.world.moment() >= stop;
        let may_end = has_stopped || self.world.is_between_ticks();
        let end = may_end.then(|| self.end(has_stopped, false)).flatten();
        end.into_iter().for_each(|end| self.wind_up(end));
        (turn, end)
    }

    /// Makes the events of the set-up the [current ones](Self::events).
    pub(crate) fn report_start(&mut self) {
        self.events.clear();
        self.take_in();
    }

    /// Leaves the take, and gives an input now. The run goes on up to `last_tick`, if that is ahead.
    pub(crate) fn interject(&mut self, input: &Input, last_tick: Option<u64>) -> Checked {
        self.events.clear();
        self.leave_take();
        let progress = &mut self.progress;
        progress.stop = last_tick.map(Moment::after).filter(|&it| it > self.world.moment());
        // If the input changes nothing, no time should be skipped in search of its effect.
        progress.has_advanced = !self.world.is_between_ticks();
        let given = progress.stagehand.carry_out(&mut self.world, input, TextRange::default());
        self.take_in();
        given
    }
}

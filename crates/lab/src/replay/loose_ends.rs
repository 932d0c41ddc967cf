//! The lines of a hand-written take that have come to nothing.

use enabl::{OrderKind, compiler::Diagnostic};
use enabl_syntax::take::Input;

use super::Replay;
use crate::{mistake::Mistake, take::Order};

impl Replay {
    /// The lines of a hand-written take that have come to nothing, for when the run is over.
    pub fn loose_ends(&self) -> Vec<Diagnostic> {
        if self.take().is_recording() {
            return Vec::new();
        }
        let unreached = self.take().inputs.get(self.progress.next_input).map(|(_, it)| {
            let last = self.world.now().saturating_sub(1);
            Mistake::new(
                "unused",
                it.range,
                format!("the run was over at tick {last}, before this line"),
            )
        });
        let unasked = self.progress.stagehand.host.unasked().map(|range| {
            Mistake::new("unused", range, "nobody asked this")
                .help("a test that a stand-in has answered is not repeated; give an answer from tick 0 on")
        });
        let all = unasked.chain(self.disobeyed()).chain(unreached);
        let mut ends: Vec<Diagnostic> = all.map(Into::into).collect();
        ends.sort_by_key(|it| it.span);
        ends
    }

    /// Orders are obeyed oldest first, so those that are left are the last of their kind.
    fn disobeyed(&self) -> impl Iterator<Item = Mistake> {
        let mut given = self.take().inputs[..self.progress.next_input].iter().rev();
        self.world.orders().iter().rev().filter_map(move |order| {
            let gives = |line: &Order| matches!(line, Order::Input(it) if self.gives(it, order));
            let (_, line) = given.find(|(_, line)| gives(&line.it))?;
            let help = match order.kind {
                OrderKind::Choose(_) => "its goal did not come up after this, or its precondition binds variables and did not hold",
                OrderKind::Outcome(..) => "no stand-in of this act came to its end after this",
            };
            Some(Mistake::new("unused", line.range, "this never took effect").help(help))
        })
    }

    fn gives(&self, input: &Input, order: &enabl::Order) -> bool {
        let binder = self.binder();
        let (who, is_named) = match (input, &order.kind) {
            (Input::Choose(who, behavior), OrderKind::Choose(name)) => {
                let behavior = binder.one_behavior(order.who, behavior);
                (who, behavior.is_ok_and(|it| *binder.program.behaviors[it].name == **name))
            }
            (Input::Outcome(who, act, _), OrderKind::Outcome(name, _)) => {
                (who, binder.act(act).is_ok_and(|(it, _)| *it == **name))
            }
            _ => return false,
        };
        is_named && binder.character(who).is_ok_and(|it| it == order.who)
    }
}

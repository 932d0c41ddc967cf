//! The peer: a behavior tree of `bonsai-bt` for each guard.

use bonsai_bt::{Action, BT, Event, RUNNING, Select, Sequence, Status, UpdateArgs};

use super::{BRANCHES, Branch, Case, Crowd, Guard, Tally, Weather};
use crate::Fallible;

/// How the tree is written.
#[derive(Debug, Clone, Copy)]
pub enum Shape {
    /// Five nodes: each condition is folded into its action.
    Tuned,
    /// Eleven nodes: a selector of sequences, each a condition and an action.
    Usual,
}

#[derive(Clone, Copy)]
enum Leaf {
    Test(Branch),
    Pursue(Branch),
    PursueIfWanted(Branch),
}

/// Guards who each tick a tree in every tick.
pub struct BonsaiCrowd {
    trees: Vec<BT<Leaf, Guard>>,
    weather: Weather,
    tally: Tally,
}

impl BonsaiCrowd {
    /// Makes the guards.
    pub fn new(case: Case, shape: Shape) -> Self {
        let child = |branch| match shape {
            Shape::Tuned => Action(Leaf::PursueIfWanted(branch)),
            Shape::Usual if branch == Branch::Patrol => Action(Leaf::Pursue(branch)),
            Shape::Usual => {
                Sequence(vec![Action(Leaf::Test(branch)), Action(Leaf::Pursue(branch))])
                    .memory(false)
            }
        };
        let tree = Select(BRANCHES.map(child).into()).memory(false);
        let trees = (0..case.guards).map(|_| BT::new(tree.clone(), Guard::FIRST)).collect();
        Self { trees, weather: Weather::new(case), tally: Tally::default() }
    }
}

impl Crowd for BonsaiCrowd {
    fn tick(&mut self, tick: u64) -> Fallible {
        for (number, draw) in self.weather.changes() {
            self.trees[number].blackboard_mut().status.change(draw);
        }
        let (event, tally) = (Event::from(UpdateArgs { dt: 1.0 }), &mut self.tally);
        for (number, tree) in (0..).zip(&mut self.trees) {
            tree.blackboard_mut().complete_if_due(tick, tally);
            tree.tick(&event, &mut |call, guard| match *call.action {
                Leaf::Test(it) | Leaf::PursueIfWanted(it) if !guard.wants(it) => {
                    (Status::Failure, call.dt)
                }
                Leaf::Test(_) => (Status::Success, call.dt),
                Leaf::Pursue(it) | Leaf::PursueIfWanted(it) => {
                    guard.pursue(it, number, tick, tally);
                    RUNNING
                }
            });
        }
        Ok(())
    }

    fn tally(&self) -> Tally {
        self.tally
    }
}

//! The runs that are left to chance. Each depends on the search's seed and its own number alone.

use crate::{
    Origin,
    dice::Dice,
    player::Player,
    rollout::{HORIZON, Rollout},
    run::{AsDrawn, Course, Run},
};

/// Gives nothing if it was told to stop.
pub(crate) fn play(
    rollout: &mut Rollout<'_>,
    mut dice: Dice,
    must_stop: &dyn Fn() -> bool,
) -> Option<Run> {
    let mut run = Run::start(rollout.course, dice.below(1 << 32), &mut AsDrawn);
    let player = Player::casual(dice, rollout.course.origin.tick);
    rollout.play(&mut run, (player, HORIZON), &mut AsDrawn, must_stop).then_some(run)
}

/// The take of a [`Story::example`](crate::Story::example), from a search with this origin and seed.
pub fn retell(origin: &Origin, seed: u64, example: u64) -> String {
    let mut rollout = Rollout::new(Course { origin, lookouts: &[] }, None);
    let run = play(&mut rollout, Dice::new(seed, example), &|| false).expect("nothing stops it");
    let last_tick = format!("ticks {}", run.world.now().saturating_sub(1));
    run.trail.plan.write(origin, &run.world, &[last_tick])
}

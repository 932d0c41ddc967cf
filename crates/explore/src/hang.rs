//! Tells a wait that nothing will end from one that is merely long.
//!
//! The player is never bound to act, so a wait that only a cue can end hangs too, if it leaves
//! something unfinished.

use enabl::{Mark, Stall};
use rustc_hash::FxHashSet;

use crate::{
    Kind,
    dice::Dice,
    exhaust::{Outlook, successors},
    fault::Fault,
    player::Meddler,
    run::{Course, Run},
};

/// How many states are looked through for one in which a wait has ended.
const MOST_STATES: usize = 6000;

/// If they are too many, this many runs are followed for so many times the patience.
const SOAKS: u64 = 2;
const SOAK_PATIENCES: u64 = 10;

/// The hangs of a run that has come to rest.
pub(crate) fn at_rest(course: Course<'_>, run: &mut Run) -> Vec<Fault> {
    let edition = course.origin.edition();
    let mut stalls = run.world.stalls();
    let can_be_cued = |run: &mut Run| Outlook::of(course, run).has_cues_ahead;
    if stalls.iter().any(|it| it.harm.is_none()) {
        let is_final = !can_be_cued(run);
        stalls.retain(|it| {
            it.harm.is_some() || (is_final && edition.owns(edition.program.steps[it.step].span))
        });
    }
    stalls.iter().map(|it| fault(run, it)).collect()
}

/// The waits that have outlasted the patience while other things go on. [`confirm`] has the last word.
pub(crate) fn suspects(course: Course<'_>, run: &mut Run) -> Vec<(Fault, Stall)> {
    let is_old = |it: &Stall, run: &Run| it.since + course.origin.patience < run.world.now();
    let stalls = run.world.stalls().into_iter().filter(|it| it.harm.is_some() && is_old(it, run));
    stalls.map(|it| (Fault { is_restless: true, ..fault(run, &it) }, it)).collect()
}

fn fault(run: &Run, stall: &Stall) -> Fault {
    let (who, span) = (run.world.name(stall.who), run.world.program().steps[stall.step].span);
    let harm = stall.harm.as_ref().map(|it| format!(", {it}")).unwrap_or_default();
    let message = format!("{who} is left waiting here for good{harm}");
    Fault {
        who: Some(who.to_owned()),
        is_alerted: stall.harm.is_some(),
        ..Fault::new(&run.world, Kind::Hang, span, message)
    }
}

/// Whether the wait outlasts every way in which the run can go on without the player.
pub(crate) fn confirm(course: Course<'_>, run: &mut Run, stall: &Stall) -> bool {
    search(course, run, stall).unwrap_or_else(|| {
        (0..SOAKS).all(|number| outlasts_soak(course, run.fork(), stall, number))
    })
}

fn goes_on(run: &Run, stall: &Stall) -> bool {
    run.world.ending().is_none() && run.world.has_node(stall.who, stall.node)
}

/// Nothing, if there are too many states to tell.
fn search(course: Course<'_>, run: &mut Run, stall: &Stall) -> Option<bool> {
    if run.world.system::<enabl::stage::Stage>().is_some() {
        return None;
    }
    let (mut pending, mut seen) = (vec![run.fork()], FxHashSet::default());
    while let Some(mut state) = pending.pop() {
        let (nexts, gap) = successors(course, &mut state, &[None]);
        for (_, next) in nexts {
            if !goes_on(&next, stall) {
                return Some(false);
            } else if !next.is_over() && seen.insert(next.world.fingerprint()) {
                let is_still = next.world.is_between_ticks() && next.is_at_rest(course);
                pending.extend((!is_still).then_some(next));
            }
        }
        if gap.is_some() || seen.len() > MOST_STATES {
            return None;
        }
    }
    Some(true)
}

/// It must also be that nothing is due far ahead, and that what the wait reads has stopped changing.
fn outlasts_soak(course: Course<'_>, mut run: Run, stall: &Stall, number: u64) -> bool {
    let (program, patience) = (&course.origin.edition().program, course.origin.patience);
    let test = program.steps[stall.step].success_test;
    let mut meddler = Meddler::new(Dice::new(0, number), 0.2 * number as f64);
    let length = patience.saturating_mul(SOAK_PATIENCES).clamp(3000, 30_000);
    for played in 0..length {
        if run.is_over() || run.is_at_rest(course) {
            break;
        }
        run.idle_until(course, u64::MAX);
        run.tick(course, &mut meddler);
        let is_retest = |&(who, mark): &(_, Mark)| {
            who == stall.who && matches!(mark, Mark::Tested(it, _) if Some(it) == test)
        };
        if !goes_on(&run, stall) || (played > length / 2 && run.news.marks.iter().any(is_retest)) {
            return false;
        }
        run.news = Default::default();
    }
    !run.is_over()
        && run.world.furthest_deadline().is_none_or(|it| it <= run.world.now() + patience)
}

//! The outcomes of the stage's scene over the values of one or two tweaks.

use enabl_explore::{Axis, Shard, Sweep, Trial};
use enabl_lab::{Options, Take};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Errand, ExploreService, Leash};
use crate::{
    stage::{first_mistake, scene_name},
    wire::{Answer, Job, Refusal, Routes},
};

const MOST_ROWS: usize = 200;
const MOST_RUNS: u64 = 10_000;

/// A row is made in parts of about this many runs, between which it can be stopped.
const PART: u64 = 10;

pub(super) struct Sweeping {
    errand: Errand,
    sweep: Sweep,
    runs: u64,
    is_running: bool,
    trouble: Option<String>,
}

/// Answers with the tweaks that have values to go through.
#[derive(Deserialize, TS)]
struct ListSweepable {}

#[derive(Deserialize, TS)]
struct StartSweep {
    /// Each as after `enabl sweep --vary`.
    vary: Vec<String>,
    /// The take that the player follows. Without one, it plays at random.
    take: Option<String>,
    outcomes: Vec<String>,
    runs: u64,
}

#[derive(Deserialize, TS)]
struct StopSweep {}

#[derive(Serialize, TS)]
struct SweepBoard {
    sweep: Option<SweepView>,
}

#[derive(Serialize, TS)]
struct SweepView {
    is_running: bool,
    trouble: Option<String>,
    /// How many runs each row has had, and will have had.
    progress: (u64, u64),
    heading: Vec<String>,
    rows: Vec<Vec<String>>,
    /// As SVG.
    plot: String,
}

pub(super) fn routes(routes: &mut Routes<'_, ExploreService>) {
    routes.news::<SweepBoard>();
    routes.later(|explore, _: ListSweepable| {
        let stage = explore.links.stage.clone();
        let list = move || stage.ask(|it| Ok(Axis::all(&mut it.live()?.world_mut().fork())))?;
        Ok(Box::new(move || {
            list().map(|axes: Vec<Axis>| {
                Vec::from_iter(axes.into_iter().map(|it| (it.name, it.values)))
            })
        }))
    });
    routes.later(start);
    routes.on(|explore, _: StopSweep| {
        explore.sweeping.iter().for_each(|it| it.errand.stop());
        Ok(())
    });
}

fn start(explore: &mut ExploreService, call: StartSweep) -> Answer<Job<()>> {
    let (edition, links) = (explore.edition()?, explore.links.clone());
    Ok(Box::new(move || {
        let (scene, take) = links.stage.ask(|stage| {
            let take = call.take.map(|path| stage.read_take(path)).transpose()?;
            Ok::<_, Refusal>((scene_name(stage.live()?.world()).filter(|_| take.is_none()), take))
        })??;
        let take =
            take.map(|it| Take::load(&edition, it)).transpose().map_err(|it| first_mistake(&it))?;
        let trial =
            Trial::new(&edition, Options { scene, ..Options::default() }, take, &call.outcomes)
                .map_err(Refusal)?;
        if trial.outcomes().is_empty() || call.vary.is_empty() {
            return Err(Refusal::new(
                "a sweep needs a tweak to vary, and an ending or an event to count",
            ));
        }
        let mut world = trial.world()?;
        let axes = call
            .vary
            .iter()
            .map(|it| Axis::parse(&mut world, it))
            .collect::<Result<Vec<_>, _>>()
            .map_err(Refusal)?;
        let points = enabl_explore::grid(&axes, MOST_ROWS);
        let points = points.ok_or_else(|| {
            Refusal(format!("that is over {MOST_ROWS} combinations; `enabl sweep` can do more"))
        })?;
        let (runs, sweep) =
            (call.runs.clamp(1, MOST_RUNS), Sweep::new(&trial, &axes, Shard::default()));
        links.explore.ask(move |explore| {
            let errand = explore.send(move |leash| {
                let trouble = work(&trial, &axes, &points, runs, leash).err().map(|it| it.0);
                change(leash, |it| (it.is_running, it.trouble) = (false, trouble));
            })?;
            explore.sweeping =
                Some(Sweeping { errand, sweep, runs, is_running: true, trouble: None });
            Ok(())
        })?
    }))
}

/// Each part is a shard of all rows, so the plot is whole early, and then grows sharper.
fn work(trial: &Trial, axes: &[Axis], points: &[Vec<String>], runs: u64, leash: &Leash) -> Answer {
    let count = runs.div_ceil(PART) as u32;
    for index in 0..count {
        let mut part = Sweep::new(trial, axes, Shard { index, count });
        for values in points {
            if leash.is_pulled() {
                return Ok(());
            }
            part.add_row(trial, values.clone(), runs)?;
        }
        change(leash, move |it| match index {
            0 => it.sweep = part,
            _ => it.trouble = it.sweep.merge(part).err().map(|it| it.to_string()),
        });
    }
    Ok(())
}

fn change(leash: &Leash, change: impl FnOnce(&mut Sweeping) + Send + 'static) {
    leash.tell(|explore, leash| {
        explore
            .sweeping
            .iter_mut()
            .find(|it| it.errand.holds(leash))
            .map(change)
            .unwrap_or_default()
    });
}

impl ExploreService {
    pub(super) fn publish_sweep(&self) {
        let view = |Sweeping { sweep, runs, is_running, trouble, .. }: &Sweeping| SweepView {
            is_running: *is_running,
            trouble: trouble.clone(),
            progress: (sweep.rows.first().map_or(0, |it| it.runs), *runs),
            heading: [&sweep.tweaks[..], &sweep.outcomes].concat(),
            rows: (sweep.rows.iter())
                .map(|it| {
                    it.values.iter().cloned().chain(it.shares().map(|it| it.to_string())).collect()
                })
                .collect(),
            plot: enabl_explore::plot(sweep),
        };
        self.links.news.publish(&SweepBoard { sweep: self.sweeping.as_ref().map(view) });
    }
}

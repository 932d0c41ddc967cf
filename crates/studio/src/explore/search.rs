//! The search for faults, and its findings.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use enabl_explore::{Explorer, Finding, Kind, Origin, Report, Wishes};
use enabl_lab::{Edition, Lookout, Options, Take};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Errand, ExploreService, Leash};
use crate::{
    source::{Locator, Place},
    stage::{first_mistake, scene_name},
    wire::{Answer, Job, Refusal, Routes},
};

pub(super) const SEED: u64 = 0;
const LONGEST: u32 = 24 * 3600;
const NEWS_EVERY: Duration = Duration::from_millis(300);

pub(super) struct Search {
    errand: Errand,
    pub(super) origin: Arc<Origin>,
    pub(super) report: Arc<Report>,
    wanted: Option<String>,
    seconds: u32,
    elapsed: Duration,
    is_running: bool,
}

/// Searches the scene that is on the stage.
#[derive(Deserialize, TS)]
struct StartExploring {
    seconds: u32,
    /// Whether to start where the stage's run stands, and with its tweaks.
    from_stage: bool,
    /// Something to look for in place of faults, as after `expect`.
    wanted: Option<String>,
}

#[derive(Deserialize, TS)]
struct StopExploring {}

/// Puts a take on the stage, and stands after a tick.
#[derive(Deserialize, TS)]
struct PlayFound {
    take: String,
    tick: u64,
}

#[derive(Serialize, TS)]
struct Exploration {
    /// It changes with the code.
    edits: u64,
    search: Option<SearchView>,
}

#[derive(Serialize, TS)]
struct SearchView {
    is_running: bool,
    /// Whether the code has been edited since it began.
    is_outdated: bool,
    first_tick: u64,
    wanted: Option<String>,
    seconds: u32,
    elapsed: u64,
    takes: u64,
    exhaustive: bool,
    gap: Option<String>,
    findings: Vec<FindingView>,
    /// What would be dead content, if every run had been tried.
    unreached: Vec<FindingView>,
}

#[derive(Serialize, TS)]
struct FindingView {
    kind: &'static str,
    message: String,
    who: Option<String>,
    place: Option<Place>,
    quote: String,
    tick: Option<u64>,
    take: Option<String>,
    moves: usize,
    /// The clause that has ruled it out most, and how often.
    blocker: Option<(String, String)>,
}

pub(super) fn routes(routes: &mut Routes<'_, ExploreService>) {
    routes.news::<Exploration>();
    routes.later(start);
    routes.on(|explore, _: StopExploring| {
        explore.search.iter().for_each(|it| it.errand.stop());
        Ok(())
    });
    routes.later(|explore, PlayFound { take, tick }| {
        let stage = explore.links.stage.clone();
        Ok(Box::new(move || {
            stage.ask(move |stage| stage.open_take(&take, tick.saturating_add(1)))?
        }))
    });
}

fn start(explore: &mut ExploreService, call: StartExploring) -> Answer<Job<()>> {
    let (edition, links) = (explore.edition()?, explore.links.clone());
    Ok(Box::new(move || {
        let (scene, tick, write_down) = links.stage.ask(|stage| {
            let world = stage.live()?.world();
            Ok::<_, Refusal>((scene_name(world), world.now(), stage.write_take(false)?))
        })??;
        let (take, options, tick) = match call.from_stage {
            true => (
                Take::parse(&edition, &write_down()?).map_err(|it| first_mistake(&it))?,
                Options::default(),
                tick,
            ),
            false => (Take::blank(&edition), Options { scene, ..Options::default() }, 0),
        };
        let origin = Origin::within(&take, &options, Some(tick))?;
        let wanted = call.wanted.as_ref().map(|it| Lookout::new(&edition, &origin.world(), it));
        let wanted = wanted.transpose().map_err(Refusal)?;
        let explorer = Explorer::new(origin, Wishes { seed: SEED, wanted, ..Wishes::default() });
        let (origin, report) = (Arc::clone(explorer.origin()), Arc::new(explorer.report().clone()));
        let seconds = call.seconds.clamp(1, LONGEST);
        links.versions.add(&edition);
        links.explore.ask(move |explore| {
            let errand = explore
                .send(move |leash| work(explorer, Duration::from_secs(seconds.into()), leash))?;
            explore.search = Some(Search {
                errand,
                origin,
                report,
                wanted: call.wanted,
                seconds,
                elapsed: Duration::ZERO,
                is_running: true,
            });
            Ok(())
        })?
    }))
}

fn work(mut explorer: Explorer, time: Duration, leash: &Leash) {
    let (began, mut told) = (Instant::now(), Duration::ZERO);
    let must_stop =
        |is_shrinking: bool| leash.is_pulled() || (!is_shrinking && began.elapsed() > time);
    loop {
        explorer.round(&must_stop);
        let (is_running, elapsed) = (!explorer.is_done() && !must_stop(false), began.elapsed());
        if !is_running || elapsed > told + NEWS_EVERY {
            let report = Arc::new(explorer.report().clone());
            leash.tell(move |explore, leash| {
                if let Some(search) = explore.search.as_mut().filter(|it| it.errand.holds(leash)) {
                    (search.report, search.elapsed, search.is_running) =
                        (report, elapsed, is_running);
                }
            });
            told = elapsed;
        }
        if !is_running {
            return;
        }
    }
}

impl Search {
    pub(super) fn edition(&self) -> &Arc<Edition> {
        self.origin.edition()
    }
}

impl ExploreService {
    pub(super) fn search(&self) -> Answer<&Search> {
        self.search.as_ref().ok_or_else(|| Refusal::new("nothing has been explored yet"))
    }

    pub(super) fn publish_search(&self) {
        let view = |search: &Search| {
            let (origin, report) = (&search.origin, &search.report);
            let mut locator = Locator::new(&search.edition().sources);
            let unreached = report.not_reached_yet(origin, search.wanted.as_deref());
            SearchView {
                is_running: search.is_running,
                is_outdated: self.is_outdated(search.edition()),
                first_tick: origin.tick(),
                wanted: search.wanted.clone(),
                seconds: search.seconds,
                elapsed: search.elapsed.as_secs(),
                takes: report.takes,
                exhaustive: report.exhaustive,
                gap: report.gap.clone(),
                findings: report
                    .findings
                    .iter()
                    .map(|it| FindingView::new(it, &mut locator))
                    .collect(),
                unreached: unreached
                    .iter()
                    .map(|it| FindingView::new(&it.1, &mut locator))
                    .collect(),
            }
        };
        self.links
            .news
            .publish(&Exploration { edits: self.edits, search: self.search.as_ref().map(view) });
    }
}

impl FindingView {
    fn new(it: &Finding, locator: &mut Locator<'_>) -> Self {
        let span = Some(it.span).filter(|_| it.kind != Kind::Found);
        Self {
            kind: it.kind.name(),
            message: it.message.clone(),
            who: it.who.clone(),
            place: span.and_then(|it| locator.place(it)),
            quote: span.map(|it| locator.quote(it)).unwrap_or_default(),
            tick: it.tick,
            take: it.take.clone(),
            moves: it.moves,
            blocker: it.related.as_ref().map(|(span, words)| (locator.quote(*span), words.clone())),
        }
    }
}

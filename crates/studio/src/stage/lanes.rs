//! The part of the timeline that is in view, no finer than it can be drawn.

use std::collections::BTreeMap;

use enabl_lab::live::{Happening, HappeningKind};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    RowRange, StageService,
    curves::{Chart, ChartKind},
    transcript::{EventOutcome, EventSort},
};
use crate::wire::{Answer, Routes};

/// Acts that overlap lie one below the other, in this many tracks.
const TRACKS: usize = 3;

/// Of the things that start within this many pixels on one track, only the first is sent.
const GRAIN_PIXELS: f64 = 4.0;

/// A shorter bar has no room for words.
const TITLED_PIXELS: f64 = 24.0;

#[derive(Deserialize, TS)]
struct ShowLanes {
    first_tick: u64,
    last_tick: u64,
    pixels: f64,
    /// The characters whose resources have their lanes shown.
    unfolded: Vec<String>,
    rows: RowRange,
}

#[derive(Serialize, TS)]
struct LaneView {
    count: usize,
    from: usize,
    lanes: Vec<Lane>,
}

/// The scene's has neither a character nor a resource.
#[derive(Serialize, TS)]
struct Lane {
    who: Option<String>,
    resource: Option<String>,
    has_resources: bool,
    bars: Vec<Bar>,
    /// A character with a mind has two lanes with these in place of bars.
    chart: Option<Chart>,
    /// The tick up to which each track is taken, and then each of marks and of troubles.
    #[serde(skip)]
    taken: [f64; TRACKS + 2],
}

/// A happening that lasts, or the mark of one that does not.
#[derive(Serialize, TS)]
struct Bar {
    /// What `ShowEvent` takes.
    index: usize,
    kind: EventSort,
    tick: u64,
    /// Null while it goes on.
    end: Option<u64>,
    outcome: Option<EventOutcome>,
    track: usize,
    title: String,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.on(show_lanes);
}

fn show_lanes(stage: &mut StageService, call: ShowLanes) -> Answer<LaneView> {
    let live = stage.live()?;
    let (world, chronicle) = (live.world(), live.chronicle());
    let mut stocks = BTreeMap::<_, Vec<_>>::new();
    chronicle
        .stocks()
        .iter()
        .for_each(|it| stocks.entry(it.owner.as_deref()).or_default().push(&*it.name));

    let mut keys = vec![(None, None, None)];
    for who in world.characters().map(|it| Some(world.name(it))) {
        let own = stocks.get(&who).filter(|_| call.unfolded.iter().any(|it| Some(&**it) == who));
        let charts = ChartKind::ALL
            .iter()
            .filter(|_| who.is_some_and(|it| !chronicle.tempers(it).is_empty()));
        keys.push((who, None, None));
        keys.extend(charts.map(|&it| (who, None, Some(it))));
        keys.extend(own.into_iter().flatten().map(|&name| (who, Some(name), None)));
    }
    keys.extend(stocks.get(&None).into_iter().flatten().map(|&name| (None, Some(name), None)));

    let shown: Vec<_> = call.rows.of(keys.iter().copied()).collect();
    let positions: BTreeMap<_, _> = shown.iter().copied().zip(0..).collect();
    let ticks_a_pixel =
        call.last_tick.saturating_sub(call.first_tick) as f64 / call.pixels.clamp(1.0, 8000.0);
    let ticks = call.first_tick..=call.last_tick.min(live.frontier().tick);
    let lane = |&(who, resource, chart): &(Option<&str>, Option<&str>, Option<ChartKind>)| Lane {
        chart: chart
            .zip(who)
            .map(|(kind, who)| Chart::new(kind, chronicle.tempers(who), &ticks, ticks_a_pixel)),
        who: who.map(str::to_owned),
        resource: resource.map(str::to_owned),
        has_resources: who.is_some() && resource.is_none() && stocks.contains_key(&who),
        bars: Vec::new(),
        taken: [f64::MIN; _],
    };
    let mut lanes: Vec<_> = shown.iter().map(lane).collect();
    for (index, it) in
        chronicle.happenings().enumerate().take_while(|it| it.1.tick <= call.last_tick)
    {
        let last =
            if it.lasts() { it.end.map_or(live.frontier().tick, |it| it.0) } else { it.tick };
        let key = match &it.kind {
            HappeningKind::Narration | HappeningKind::Choice | HappeningKind::Emotion => continue,
            HappeningKind::Hold(stock) => (stock.owner.as_deref(), Some(&*stock.name), None),
            _ => (it.who.as_deref(), None, None),
        };
        if let Some(&at) = positions.get(&key).filter(|_| last >= call.first_tick) {
            let lane: &mut Lane = &mut lanes[at];
            lane.add(index, it, last, ticks_a_pixel);
        }
    }
    Ok(LaneView { count: keys.len(), from: call.rows.from, lanes })
}

impl Lane {
    fn add(&mut self, index: usize, it: &Happening, last: u64, ticks_a_pixel: f64) {
        let (kind, start) = (EventSort::of(it), it.tick as f64);
        let mut tracks = match kind {
            EventSort::Act => 0..TRACKS,
            EventSort::Hold => 0..1,
            _ if kind.is_trouble() => TRACKS + 1..TRACKS + 2,
            _ => TRACKS..TRACKS + 1,
        };
        let track = tracks.find(|&track| self.taken[track] <= start);
        let Some(track) = track.or((kind == EventSort::Ending).then_some(TRACKS)) else { return };
        self.taken[track] = (last as f64).max(start + (GRAIN_PIXELS * ticks_a_pixel).max(0.01));
        let has_room = !it.lasts() || (last - it.tick) as f64 >= TITLED_PIXELS * ticks_a_pixel;
        let title = if has_room { it.title.chars().take(80).collect() } else { String::new() };
        let (end, outcome) = (it.end.map(|it| it.0), EventOutcome::of(it));
        self.bars.push(Bar { index, kind, tick: it.tick, end, outcome, track, title });
    }
}

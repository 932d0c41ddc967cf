//! A character's emotions and mood over the ticks in view.

use std::ops::RangeInclusive;

use enabl_lab::live::Temper;
use serde::Serialize;
use ts_rs::TS;

/// Of more types of emotion, those with the highest peaks are drawn.
const MOST_CURVES: usize = 6;

/// Of the changes within this many pixels, only the first is sent.
const GRAIN_PIXELS: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
pub(super) enum ChartKind {
    Emotions,
    Mood,
}

impl ChartKind {
    pub(super) const ALL: [Self; 2] = [Self::Emotions, Self::Mood];
}

#[derive(Serialize, TS)]
pub(super) struct Chart {
    kind: ChartKind,
    /// The highest first.
    curves: Vec<Curve>,
}

#[derive(Serialize, TS)]
struct Curve {
    name: String,
    valence: i32,
    /// Each value holds from its tick until the next. The last tick is where the curve ends.
    points: Vec<(u64, f32)>,
    /// The first of the points that lie furthest from 0.
    peak: (u64, f32),
}

impl Chart {
    pub(super) fn new(
        kind: ChartKind,
        all: &[Temper],
        ticks: &RangeInclusive<u64>,
        ticks_a_pixel: f64,
    ) -> Self {
        let first = all.partition_point(|it| it.tick <= *ticks.start()).saturating_sub(1);
        let mut shown: Vec<_> =
            all[first..].iter().take_while(|it| it.tick <= *ticks.end()).collect();
        let grain = (GRAIN_PIXELS * ticks_a_pixel).max(1.0) as u64;
        shown.dedup_by_key(|it| it.tick / grain);
        let curve = |name: &str, valence, value: &dyn Fn(&Temper) -> f32| {
            let mut points: Vec<_> =
                shown.iter().map(|it| (it.tick.max(*ticks.start()), value(it))).collect();
            points.dedup_by_key(|it| it.1);
            let peak = points
                .iter()
                .rev()
                .copied()
                .max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
                .unwrap_or_default();
            points.extend(points.last().map(|it| (*ticks.end(), it.1)));
            Curve { name: name.to_owned(), valence, points, peak }
        };
        if kind == ChartKind::Mood {
            return Self { kind, curves: vec![curve("Mood", 0, &|it| it.mood)] };
        }
        let mut types: Vec<_> =
            shown.iter().flat_map(|it| &it.emotions).map(|it| (&*it.0, it.1)).collect();
        types.sort_unstable();
        types.dedup();
        let intensity =
            |it: &Temper, name| it.emotions.iter().find(|it| it.0 == name).map_or(0.0, |it| it.2);
        let mut curves: Vec<_> = types
            .into_iter()
            .map(|(name, valence)| curve(name, valence, &|it| intensity(it, name)))
            .collect();
        curves.sort_by(|a, b| b.peak.1.total_cmp(&a.peak.1));
        curves.truncate(MOST_CURVES);
        Self { kind, curves }
    }
}

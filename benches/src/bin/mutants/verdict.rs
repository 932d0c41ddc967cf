//! One timed search, and what it shows beside those of the sound program.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use enabl_explore::{Explorer, Origin, Strategy, Wishes};
use enabl_lab::{Edition, Options};

const TIME: Duration = Duration::from_secs(10);

/// A line that is reached less often than this may be missed by chance.
const OFTEN: u64 = 20;

pub(crate) struct Verdict {
    pub(crate) finding: Option<String>,
    /// How often each line with a step or an ending was reached.
    lines: BTreeMap<String, u64>,
}

/// The lines that every search of the sound program reaches often.
pub(crate) struct Baseline(Vec<String>);

impl Baseline {
    pub(crate) fn of(sound: &[Verdict]) -> Self {
        let is_common = |line: &&String| sound.iter().all(|it| it.lines[*line] >= OFTEN);
        Self(sound[0].lines.keys().filter(is_common).cloned().collect())
    }

    pub(crate) fn lost_in(&self, verdict: &Verdict) -> Option<String> {
        self.0.iter().find(|it| verdict.lines.get(*it) == Some(&0)).cloned()
    }
}

/// Ends at the first finding.
pub(crate) fn search(
    edition: &Arc<Edition>,
    options: &Options,
    strategy: Strategy,
    seed: u64,
) -> Verdict {
    let origin = Origin::start(edition, options).expect("its takes have started");
    let mut explorer = Explorer::new(origin, Wishes { strategy, seed, ..Wishes::default() });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    let began = Instant::now();
    let mut work = || {
        while !explorer.is_done() && began.elapsed() < TIME && explorer.report().findings.is_empty()
        {
            explorer.round(&|_| began.elapsed() >= TIME);
        }
    };
    // A worker that waited for another pool would start a second search meanwhile.
    std::thread::scope(|scope| _ = scope.spawn(|| pool.install(&mut work)));

    let (report, program) = (explorer.report(), &edition.program);
    let line = |span| {
        let place = program.locate(span);
        format!("{}:{}", place.file.rsplit('/').next().unwrap_or_default(), place.line)
    };
    let steps = program.steps.iter().map(|(id, it)| (it.span, report.coverage.step(id)));
    let endings = program.endings.iter();
    let endings =
        endings.map(|(id, it)| (program.conditions[it.condition].span, report.coverage.ending(id)));
    let mut lines = BTreeMap::new();
    for (span, count) in steps.chain(endings) {
        *lines.entry(line(span)).or_default() += count;
    }
    let finding = report.findings.first().map(|it| format!("{} {}", it.kind.name(), line(it.span)));
    Verdict { finding, lines }
}

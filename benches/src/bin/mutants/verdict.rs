//! One timed search.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use enabl_explore::{Explorer, Origin, Strategy, Wishes};
use enabl_lab::{Edition, Options};

const TIME: Duration = Duration::from_secs(10);

/// The first finding in words: a fault, or else a difference from the `sound` program.
pub(crate) fn search(
    edition: &Arc<Edition>,
    sound: Option<&Arc<Edition>>,
    options: &Options,
    strategy: Strategy,
) -> Option<String> {
    let start = |edition| Origin::start(edition, options).expect("its takes have started");
    let origin = match sound {
        Some(sound) => start(edition).against(start(sound)).expect("both start at tick 0"),
        None => start(edition),
    };
    let mut explorer = Explorer::new(origin, Wishes { strategy, ..Wishes::default() });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    let began = Instant::now();
    // A difference counts once it is seen, so no time goes on shrinking its take.
    let must_stop = |is_shrinking| (is_shrinking && sound.is_some()) || began.elapsed() >= TIME;
    let mut work = || {
        while !explorer.is_done() && !must_stop(false) && explorer.report().findings.is_empty() {
            explorer.round(&must_stop);
        }
    };
    // A worker that waited for another pool would start a second search meanwhile.
    std::thread::scope(|scope| _ = scope.spawn(|| pool.install(&mut work)));

    let (finding, seconds) = (explorer.report().findings.first()?, began.elapsed().as_secs_f64());
    let (kind, place) = (finding.kind.name(), edition.program.locate(finding.span));
    Some(format!("{kind} at {place} after {seconds:.1} s: {}", finding.message))
}

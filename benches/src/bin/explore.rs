//! Counts whole takes of the Lost Interpreter a second, on one thread and on two.

use std::time::Instant;

use enabl_benches::{Fallible, example, runs, spread};
use enabl_explore::{Explorer, Origin, Strategy, Wishes};
use enabl_lab::{Edition, Options};

// The same as the command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Each example, and how many takes one measurement has.
const WORKLOADS: [(&str, u64); 2] = [("lost-interpreter-plain", 4096), ("lost-interpreter", 128)];

fn main() -> Fallible<()> {
    let runs = runs(5)?;
    for (name, takes) in WORKLOADS {
        let edition = Edition::of(&example(name)?)?;
        let (mut rates, mut reports) = ([Vec::new(), Vec::new()], Vec::new());
        for threads in [1, 2].into_iter().cycle().take(2 * runs) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
            let wishes =
                Wishes { takes: Some(takes), strategy: Strategy::Random, ..Wishes::default() };
            let mut explorer = Explorer::new(Origin::start(&edition, &Options::default())?, wishes);
            let began = Instant::now();
            while !explorer.is_done() {
                pool.install(|| explorer.round(&|_| false));
            }
            rates[threads - 1].push(takes as f64 / began.elapsed().as_secs_f64());
            reports.push(explorer.report().clone());
        }
        if reports.iter().any(|it| *it != reports[0]) {
            return Err(format!("{name}: the result depends on the threads").into());
        }
        let gains = rates[0].iter().zip(&rates[1]).map(|(one, two)| two / one).collect();
        let [one, two] = rates
            .map(spread)
            .map(|[median, least, most]| format!("{median:.0} ({least:.0}–{most:.0})"));
        let endings = &reports[0].sample.story.endings;
        println!(
            "{name}: {one} takes a second, and {two} on two threads: {:.2} times; endings {endings:?}",
            spread(gains)[0]
        );
    }
    Ok(())
}

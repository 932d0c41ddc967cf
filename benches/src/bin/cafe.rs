//! Times the cafés.

use enabl_benches::{Fallible, cafe, runs, spread};

fn main() -> Fallible {
    let size =
        if std::env::args().nth(2).is_some_and(|it| it == "small") { [1, 1] } else { cafe::FULL };
    for _ in 0..runs(3)? {
        let (count, mut times) = cafe::measure(size)?;
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        times.sort_by(f64::total_cmp);
        let late = times[times.len() * 99 / 100];
        let [median, _, slowest] = spread(times);
        println!(
            "{count} characters: mean {mean:.1} ms a tick, median {median:.1}, 99th percentile {late:.1}, slowest {slowest:.1}"
        );
    }
    Ok(())
}

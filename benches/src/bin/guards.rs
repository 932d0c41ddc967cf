//! Times the guards benchmark, and counts the bytes that its world holds.

use std::{alloc::System, time::Instant};

use enabl_benches::{Crowd, FULL, Fallible, runs, spread};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() -> Fallible {
    let runs = runs(3)?;
    println!("| Changed each tick | Checksum | ns per guard and tick | Bytes per guard |");
    println!("|---|---|---|---|");
    for case in FULL {
        let (mut times_ns, mut bytes) = (Vec::new(), 0);
        for _ in 0..runs {
            let region = Region::new(ALLOCATOR);
            let mut crowd = Crowd::new(case)?;
            let start = Instant::now();
            let tally = crowd.run()?;
            times_ns.push(start.elapsed().as_nanos() as f64 / (case.guards * case.ticks) as f64);
            if tally != case.expected {
                return Err(format!("expected {:?}, got {tally:?}", case.expected).into());
            }
            let _world = crowd.into_world();
            let change = region.change();
            bytes = (change.bytes_allocated - change.bytes_deallocated) as u64 / case.guards;
        }
        let [median, least, greatest] = spread(times_ns);
        let (percent, checksum) = (case.percent, case.expected.checksum);
        println!(
            "| {percent}% | `{checksum:016x}` | {median:.1} ({least:.1}–{greatest:.1}) | {bytes} |"
        );
    }
    Ok(())
}

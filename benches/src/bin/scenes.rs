//! Times the takes of every example, as `enabl test` plays them but without compiling.

use std::{fs, path::Path, sync::Arc, time::Instant};

use enabl_benches::{Fallible, example, runs, spread};
use enabl_lab::{Edition, Options, Take, Transcript};

// The same as the command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Fallible {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples"))?;
    let mut folders = folders.map(|it| Ok(it?.path())).collect::<Fallible<Vec<_>>>()?;
    folders.retain(|it| it.is_dir());
    folders.sort();
    println!("| Example | Takes | Ticks | ms |\n|---|--:|--:|--:|");
    for name in folders.iter().filter_map(|it| it.file_name()?.to_str()) {
        let project = example(name)?;
        let (edition, mut takes) = (Edition::of(&project)?, Vec::new());
        for path in project.takes()? {
            takes.push(Take::load(&edition, Take::read(&path)?)?);
        }
        let (ticks, mut times) = (play(&takes)?, Vec::new());
        for _ in 0..runs(7)? {
            let began = Instant::now();
            play(&takes)?;
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        let ([median, least, most], count) = (spread(times), takes.len());
        println!("| {name} | {count} | {ticks} | {median:.2} ({least:.2}–{most:.2}) |");
    }
    Ok(())
}

/// Returns how many ticks they have.
fn play(takes: &[Arc<Take>]) -> Fallible<u64> {
    let mut ticks = 0;
    for take in takes {
        let report = enabl_lab::test(take, &Options::default(), Transcript::Unchecked)?;
        if let Some(failure) = report.failures.first() {
            return Err(take.render(failure, false).into());
        }
        ticks += report.last_tick + 1;
    }
    Ok(ticks)
}

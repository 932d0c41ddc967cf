//! Whole runs of the `enabl` command.

use std::{env, fs, path::Path, process::Command, time::Instant};

use enabl_benches::{Fallible, clerks};

use crate::report::{
    Bound::{AtLeast, AtMost},
    Target, median, summary,
};

/// Each program, with the milliseconds that the original ABL takes when tuned and warm.
const PROGRAMS: [(&str, f64); 5] = [
    ("expand", 3760.0),
    ("join", 3030.0),
    ("daemons", 3300.0),
    ("churn", 2850.0),
    ("tree", 2500.0),
];

/// These are short, so each run of the benchmarks has several.
const REPEATS: usize = 7;

/// The milliseconds that a command takes. It must succeed, and print what is `expected`.
fn time(command: &str, path: &Path, expected: Option<&[u8]>) -> Fallible<f64> {
    let enabl = env::current_exe()?.with_file_name(format!("enabl{}", env::consts::EXE_SUFFIX));
    let began = Instant::now();
    let output = (Command::new(enabl).arg(command).arg(path).output())
        .map_err(|it| format!("cannot start `enabl`, which must be built first: {it}"))?;
    let ms = began.elapsed().as_secs_f64() * 1e3;
    if !output.status.success() || expected.is_some_and(|it| it != output.stdout) {
        let printed = [output.stdout, output.stderr].concat();
        return Err(format!("{}: {}", path.display(), String::from_utf8_lossy(&printed)).into());
    }
    Ok(ms)
}

pub(crate) fn programs(runs: usize) -> Fallible<Vec<Target>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("programs");
    let mut times = PROGRAMS.map(|_| Vec::new());
    for _ in 0..runs * REPEATS {
        for ((name, _), times) in PROGRAMS.iter().zip(&mut times) {
            let expected = fs::read(folder.join(format!("{name}.out")))?;
            times.push(time("run", &folder.join(format!("{name}.abl")), Some(&expected))?);
        }
    }
    println!("| Program | Original, ms | ENABL, ms | Times faster |\n|---|--:|--:|--:|");
    let (mut product, mut least) = (1.0, f64::INFINITY);
    for ((name, original), times) in PROGRAMS.iter().zip(&times) {
        let ratio = original / median(times);
        println!("| `{name}` | {original} | {} | {ratio:.0} |", summary(times));
        (product, least) = (product * ratio, least.min(ratio));
    }
    let mean = product.powf(1.0 / PROGRAMS.len() as f64);
    Ok(vec![
        Target::new(
            "Five programs against the original: geometric mean",
            mean,
            "×",
            AtLeast(100.0),
        ),
        Target::new("The slowest of them", least, "×", AtLeast(20.0)),
    ])
}

pub(crate) fn compile(runs: usize) -> Fallible<Vec<Target>> {
    let (folder, files) = (tempfile::tempdir()?, clerks::files(30, 15_000, ""));
    fs::write(folder.path().join("enabl.toml"), "")?;
    for (number, text) in files.iter().enumerate() {
        fs::write(folder.path().join(format!("{number:02}.abl")), text)?;
    }
    let times = (0..runs * REPEATS).map(|_| time("check", folder.path(), None));
    let times = times.collect::<Fallible<Vec<_>>>()?;
    let lines: usize = files.iter().map(|it| it.lines().count()).sum();
    println!("Checking {lines} lines takes {} ms.", summary(&times));
    Ok(vec![Target::new(
        "Checking and compiling 15,000 lines",
        median(&times),
        "ms",
        AtMost(100.0),
    )])
}

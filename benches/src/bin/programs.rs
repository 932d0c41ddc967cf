//! Times `enabl run` on the programs in `benches/programs`, as whole processes.

use std::{fs, path::Path, process::Command, time::Instant};

use enabl_benches::{Fallible, runs, spread};

/// Each program, with the seconds that the original ABL takes when tuned and warm.
const PROGRAMS: [(&str, f64); 5] =
    [("expand", 3.76), ("join", 3.03), ("daemons", 3.30), ("churn", 2.85), ("tree", 2.50)];

fn main() -> Fallible {
    let runs = runs(11)?;
    let enabl =
        std::env::current_exe()?.with_file_name(format!("enabl{}", std::env::consts::EXE_SUFFIX));
    if !enabl.exists() {
        return Err("build `enabl` first: cargo build --release".into());
    }
    println!("| Program | Original, ms | ENABL, ms | Times faster |");
    println!("|---|--:|--:|--:|");
    for (name, original_s) in PROGRAMS {
        let program =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(name).with_extension("abl");
        let expected = fs::read(program.with_extension("out"))?;
        let mut times_ms = Vec::new();
        for _ in 0..runs {
            let start = Instant::now();
            let output = Command::new(&enabl).arg("run").arg(&program).output()?;
            times_ms.push(start.elapsed().as_secs_f64() * 1000.0);
            if !output.status.success() || output.stdout != expected {
                return Err(format!(
                    "{name} printed {:?}",
                    String::from_utf8_lossy(&output.stdout)
                )
                .into());
            }
        }
        let ([median, least, greatest], original_ms) = (spread(times_ms), original_s * 1000.0);
        let ratio = original_ms / median;
        println!(
            "| {name} | {original_ms:.0} | {median:.1} ({least:.1}–{greatest:.1}) | {ratio:.0} |"
        );
    }
    Ok(())
}

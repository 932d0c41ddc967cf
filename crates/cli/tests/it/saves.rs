//! `--save`, `--load` and `--watch`.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, Stdio},
};

use crate::sandbox::Sandbox;

const CLOCK: &str = r#"behaving_entity A {
    register act rest() { duration 2 ticks; }
    int beats = 0;
    sequential behavior beat() { act rest(); mental_act { System.out.println("tick " + ++beats); } }
    initial_tree { with (persistent) subgoal beat(); }
}"#;

#[test]
fn a_run_that_is_saved_and_loaded_into_a_new_process_at_every_tick_is_the_unbroken_run() {
    let sandbox = Sandbox::with(include_str!("../../../enabl/tests/fixtures/ferry.abl"));
    let whole = sandbox.enabl("run main.abl --json").exits(0).json();
    let mut pieces = sandbox.enabl("run main.abl --json --ticks 0 --save s").exits(0).json();
    for tick in 1..=whole.last().unwrap()["tick"].as_u64().unwrap() {
        pieces.pop();
        pieces.extend(
            sandbox
                .enabl(&format!("run main.abl --json --ticks {tick} --load s --save s"))
                .exits(0)
                .json(),
        );
    }
    assert_eq!(pieces, whole);
}

#[test]
fn a_save_loads_after_an_edit_with_a_report_and_a_damaged_one_is_refused() {
    let sandbox = Sandbox::with(CLOCK);
    sandbox.enabl("run main.abl --ticks 4 --save s").prints("tick 1\ntick 2\n");
    sandbox.edit("main.abl", "act rest();", "act rest(); act rest();");
    (sandbox.enabl("run main.abl --ticks 9 --load s --record a.take").exits(0))
        .says("A restarts `beat()`, as its structure has changed.")
        .shows("tick 3\n");
    sandbox.enabl("run main.abl --take a.take").prints("tick 3\n");
    let save = std::fs::read(sandbox.path("s")).unwrap();
    sandbox
        .write("s", &save[..save.len() - 1])
        .enabl("run main.abl --load s")
        .exits(2)
        .says("s: this save is damaged or cut short");
}

#[test]
fn a_take_goes_on_from_a_save_without_its_earlier_inputs() {
    let sandbox =
        Sandbox::with("cue say(int n in {1, 2, 3}) { System.out.print(n); } behaving_entity A { }");
    sandbox.write("a.take", "at 0 cue say(1)\nat 5 cue say(2)\nat 6 cue say(3)");
    sandbox.enabl("run main.abl --take a.take --ticks 5 --save s").prints("12");
    let rest = sandbox.enabl("run main.abl --take a.take --load s").exits(0);
    assert_eq!(rest.says("at tick 6, past 2 inputs of the take").stdout, "3");
}

#[test]
fn a_run_saves_when_its_reader_leaves() {
    for command in ["run", "play"] {
        let sandbox = Sandbox::with(CLOCK);
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let status = sandbox.command(&[command, "main.abl", "--save", "s"]).stdout(writer).status();
        assert!(status.unwrap().success());
        sandbox.enabl("run main.abl --load s --ticks 50").exits(0).shows("tick 20\n");
    }
}

#[cfg(unix)]
#[test]
fn a_watched_run_saves_on_ctrl_c() {
    let sandbox = Sandbox::with(CLOCK);
    let mut live = Live::start(&sandbox, "run main.abl --watch --save s");
    live.until("tick 1");
    let interrupt = format!("kill -INT {}", live.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert!(!live.child.wait().unwrap().success());
    let resumed = sandbox.enabl("run main.abl --load s --ticks 400").exits(0);
    assert!(!resumed.shows("tick 200\n").stdout.contains("tick 1\n"));
}

/// A command that goes on until it is dropped.
struct Live {
    child: Child,
    output: BufReader<io::PipeReader>,
}

impl Live {
    fn start(sandbox: &Sandbox, line: &str) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = sandbox.command(&Vec::from_iter(line.split(' ')));
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        Self { child: command.spawn().unwrap(), output: BufReader::new(reader) }
    }

    /// Returns the first line that has the text.
    #[track_caller]
    fn until(&mut self, text: &str) -> String {
        let lines = (&mut self.output).lines().take(2000).map(Result::unwrap);
        { lines }.find(|line| line.contains(text)).unwrap_or_else(|| panic!("no {text:?}"))
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn an_edit_reaches_the_run_and_bad_text_leaves_the_old_program_running() {
    let sandbox = Sandbox::with(CLOCK);
    sandbox.write("enabl.toml", "tick_ms = 5");
    let mut live = Live::start(&sandbox, "run . --watch --record a.take");
    live.until("tick 2");
    sandbox.edit("main.abl", "\"tick \"", "tock");
    live.until("The old program goes on.");
    live.until("tick ");
    sandbox.edit("main.abl", "tock", "\"tock \"");
    live.until("Reloaded at tick");
    let first = live.until("tock ");
    assert_ne!(first, "tock 1", "the count survives");
    drop(live);

    let replayed = sandbox.enabl("run . --take a.take").exits(0).shows("tick 2\n").shows(&first);
    assert_eq!(replayed.stdout.lines().find(|it| it.starts_with("tock")), Some(&*first));
}

#[test]
fn a_game_is_reloaded_between_turns() {
    let sandbox = Sandbox::with_inn();
    let mut live = Live::start(&sandbox, "play inn --watch");
    live.until("Enter waits");
    sandbox.edit("inn/inn.abl", "pours you some", "draws you some");
    live.child.stdin.as_mut().unwrap().write_all(b"1\nq\n").unwrap();
    live.until("Keeper draws you some ale.");
}

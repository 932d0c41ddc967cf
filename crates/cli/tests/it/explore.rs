//! `enabl explore`

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use serde_json::{Value as Json, json};

use crate::sandbox::{Ran, Sandbox};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn planted(name: &str) -> Sandbox {
    let sandbox =
        Sandbox::with(fs::read(root().join(format!("tests/planted/{name}.abl"))).unwrap());
    sandbox.write("acts.abl", fs::read(root().join("tests/conformance/acts.abl")).unwrap());
    sandbox
}

fn findings(ran: &Ran) -> Vec<Json> {
    ran.json()[0]["findings"].as_array().unwrap().clone()
}

#[test]
fn each_planted_program_gets_exactly_its_findings_and_each_take_replays_its_fault() {
    let paths = fs::read_dir(root().join("tests/planted")).unwrap().map(|it| it.unwrap().path());
    for path in paths.filter(|it| it.extension().is_some_and(|it| it == "findings")) {
        let wanted: BTreeSet<_> =
            fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
        let sandbox = planted(path.file_stem().unwrap().to_str().unwrap());
        // Each run of a busy loop takes a whole step budget.
        let takes = if wanted.contains("busy_loop *") { 20 } else { 3000 };
        let ran = sandbox.enabl(&format!("explore main.abl acts.abl --takes {takes} --json"));
        let findings = findings(&ran.exits((!wanted.is_empty()).into()));
        let listed = findings.iter().map(|it| match it["kind"].as_str().unwrap() {
            "busy_loop" => "busy_loop *".to_owned(),
            kind => format!("{kind} {}", it["line"]),
        });
        assert_eq!(BTreeSet::from_iter(listed), wanted, "{path:?}");

        for finding in findings.iter().filter(|it| it["kind"] != "never_chosen") {
            let take = finding["take"].as_str().unwrap();
            let events =
                sandbox.enabl(&format!("run main.abl acts.abl --take {take} --json")).json();
            let is_it = |it: &Json| {
                it["line"] == finding["line"]
                    && [&it["event"], &it["kind"]].contains(&&finding["kind"])
            };
            assert!(events.iter().any(is_it), "{finding}");
            sandbox.enabl(&format!("test main.abl acts.abl {take}")).exits(1);
        }
    }
}

#[test]
fn the_examples_with_minds_explore_clean() {
    let scenes = ["mind", "behaviours", "both"].map(|it| ("ticket-conflict", it));
    for (name, scene) in [("party", "party"), ("schoolyard", "yard")].into_iter().chain(scenes) {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["explore", "--takes", "300", "--scene", scene]);
        Ran::of(command.arg(root().join("examples").join(name))).exits(0).shows("no findings");
    }
}

#[test]
fn a_minds_goals_appraisals_and_emotions_that_never_occur_are_findings() {
    let sandbox = Sandbox::with(
        "wme Rich { } register act work(); register act rest();
         behaving_entity Ann {
             use std.mind;
             appraisal toil on work { desirability -2; }
             appraisal ease on rest { desirability 2; }
             goal earn() { activation { (Emotion type == Hate) } success { (Rich) } }
             goal toil() { activation { !(Episode) } success { (Rich) } }
             action work() { effects { (Rich) } }
         }",
    );
    let ran = sandbox.enabl("explore main.abl --stats").exits(1).shows("the appraisal `ease`");
    ran.shows("no run chooses `earn`")
        .shows("error[never_felt]")
        .shows("3 findings")
        .shows("Distress");
}

#[test]
fn the_examples_explore_clean_and_reach_success_and_every_beat() {
    for (name, takes) in
        [("lost-interpreter-plain", "3000"), ("lost-interpreter", "80"), ("dinner-party", "480")]
    {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["explore", "--takes", takes, "--out", "out"]);
        let ran = Ran::of(command.arg(root().join("examples").join(name))).exits(0);
        // Play at random finds the happy ending on the stage about once in a hundred takes.
        let ran = ran.shows("no findings");
        for unreached in ["the ending success", "drama.beat"] {
            assert!(!ran.stdout.contains(unreached), "{name}: {}", ran.stdout);
        }
    }
}

#[test]
fn the_night_market_explores_clean_and_reaches_both_endings_and_each_of_sudas_parts() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["explore", "--takes", "100", "--stats"]);
    let ran = Ran::of(command.arg(root().join("examples/night-market"))).exits(0);
    let ran = ran.shows("100 takes: no findings");
    assert!(!ran.stdout.contains("the ending"), "{}", ran.stdout);
    for name in ["shoo", "serve", "showPermit", "bribe", "before animate", "direction.rejoin"] {
        let row = ran.stdout.lines().find(|it| it.starts_with(&format!("{name} ")));
        let uses = row.and_then(|it| it.rsplit(' ').next()?.parse::<u64>().ok());
        assert!(uses > Some(0), "{name}: {}", ran.stdout);
    }
}

#[test]
fn a_change_in_a_library_call_is_found_against_the_earlier_folder_and_placed_in_the_project() {
    let (sandbox, old) = (Sandbox::new(), root().join("examples/lost-interpreter"));
    for name in ["enabl.toml", "market.abl", "moods.abl", "people.abl"] {
        sandbox.write(&format!("new/{name}"), fs::read(old.join(name)).unwrap());
    }
    let explore = |takes: &str| {
        let mut command = sandbox.command(&["explore", "new", "--json", "--takes", takes]);
        Ran::of(command.arg("--against").arg(&old))
    };
    sandbox.edit("new/people.abl", "use std.arms;", "// A comment.\n\nuse  std.arms;");
    assert_eq!(findings(&explore("2").exits(0)), [Json::Null; 0]);

    sandbox.edit("new/people.abl", "(square), \"slowly\"", "(square), \"quickly\"");
    let [finding] = &findings(&explore("1").exits(1))[..] else { panic!() };
    let text = sandbox.read("new/people.abl");
    let line = 1 + text.lines().position(|it| it.contains("anywhereIn(square)")).unwrap();
    assert_eq!([&finding["kind"], &finding["line"]], [&json!("changed"), &json!(line)]);
    assert!(finding["message"].as_str().unwrap().contains("slowly"), "{finding}");
    let take = finding["take"].as_str().unwrap();
    sandbox.enabl(&format!("run new --take {take} --transcript")).exits(0).shows("quickly");
}

#[test]
fn another_version_that_cannot_start_alike_is_refused() {
    let entity = "behaving_entity A { initial_tree { wait; } }";
    let sandbox = Sandbox::with(format!("tweak int price = 1; {entity}"));
    sandbox.write("old.abl", entity).write("broken.abl", "behaving_entity {");
    sandbox.enabl("explore main.abl --set price=2 --against old.abl").exits(2).says("--against: ");
    sandbox.enabl("explore main.abl --against broken.abl").exits(1).says("broken.abl");
    sandbox.enabl("explore main.abl --against old.abl --find ending").exits(2);
}

#[test]
fn a_take_that_its_author_has_changed_is_not_written_over() {
    let sandbox = planted("missed-knock");
    let take = || findings(&sandbox.enabl("explore main.abl acts.abl --json"))[0]["take"].clone();
    assert_eq!([take(), take()], ["findings/hang-main-19.take"; 2].map(|it| json!(it)));
    sandbox.write(
        "findings/hang-main-19.take",
        sandbox.read("findings/hang-main-19.take") + "expect Agent act hold\n",
    );
    assert_eq!(take(), "findings/hang-main-19-2.take");
    sandbox
        .enabl("explore main.abl acts.abl --lcov main.abl")
        .exits(2)
        .says("main.abl is left as it is");
    sandbox
        .enabl("explore main.abl acts.abl --out main.abl")
        .exits(2)
        .says("main.abl is no folder");
}

#[test]
fn shards_merge_and_a_wrong_report_is_refused() {
    let sandbox = planted("two-forks");
    for shard in 1..=2 {
        sandbox
            .enabl(&format!(
                "explore main.abl acts.abl --takes 300 --shard {shard}/2 --report {shard}.json"
            ))
            .exits(1);
    }
    assert!(!sandbox.path("findings").exists());
    let merged = sandbox.enabl("explore main.abl acts.abl --json --merge 2.json 1.json").exits(1);
    assert_eq!(
        (&merged.json()[0]["takes"], &merged.json()[0]["exhaustive"]),
        (&json!(600), &json!(true))
    );
    assert_eq!(findings(&merged).len(), 2);

    sandbox
        .enabl("explore main.abl acts.abl --merge 1.json 1.json")
        .exits(2)
        .says("the same seed and shard");
    sandbox
        .enabl("explore main.abl acts.abl --merge main.abl")
        .exits(2)
        .says("main.abl: it is no result");
    sandbox
        .enabl("explore main.abl acts.abl --shard 3/2 --report 3.json")
        .exits(2)
        .says("from 1/N to N/N");
    sandbox.edit("main.abl", "menu\", 9", "menu\", 8");
    sandbox.enabl("explore main.abl acts.abl --merge 1.json").exits(2).says("another program");
}

#[test]
fn a_report_of_format_1_still_merges() {
    let sandbox = planted("missed-knock");
    sandbox.write("1.json", include_str!("../fixtures/exploration-1.json"));
    sandbox.enabl("explore main.abl acts.abl --merge 1.json").exits(1).shows("error[hang]");
}

#[test]
fn tests_give_line_coverage() {
    let sandbox = planted("missed-knock");
    sandbox
        .write("a.take", "at 0 Agent choose tidy:1\nexpect Agent act hold(\"open the door\", _)");
    sandbox.enabl("test main.abl acts.abl a.take --lcov a.info").exits(0);
    let lcov = sandbox.read("a.info");
    assert!(lcov.starts_with("TN:\nSF:main.abl\n") && lcov.ends_with("end_of_record\n"), "{lcov}");
    assert_eq!(
        Vec::from_iter(lcov.lines().filter(|it| it.starts_with("DA:") && it.ends_with(",0"))),
        ["DA:15,0"]
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_findings() {
    use std::process::{Command, Stdio};

    let sandbox = Sandbox::with(crate::sandbox::steps(
        "mental_act { int n = 1 / (int) (Math.random() * 2); }",
    ));
    let mut command = sandbox.command(&["explore", "main.abl", "--seconds", "600", "--json"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("findings/error-main-1.take").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let result: Json = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(
        (&result["findings"][0]["kind"], &result["exhaustive"]),
        (&json!("error"), &json!(false))
    );
}

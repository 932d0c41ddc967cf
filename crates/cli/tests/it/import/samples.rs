//! FAtiMA's own samples, which belong to their authors and are not in the project.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::passes;
use crate::sandbox::{Ran, Sandbox};

fn folder() -> PathBuf {
    std::env::var_os("ENABL_FATIMA_SAMPLES").expect("ENABL_FATIMA_SAMPLES names no folder").into()
}

fn import(sandbox: &Sandbox, set: &str, more: &[&str]) -> Value {
    let mut command = sandbox.command(&["import", "--json", "--out", "out"]);
    Ran::of(command.arg(folder().join(set)).args(more)).exits(0).json().remove(0)
}

#[test]
#[ignore = "needs ENABL_FATIMA_SAMPLES, a folder of sets with their counts in SOURCES.md"]
fn every_set_has_its_counts_and_runs() {
    let sources = std::fs::read_to_string(folder().join("SOURCES.md")).unwrap();
    let sets: Vec<_> = sources.split("\n## ").skip(1).collect();
    assert!(!sets.is_empty());
    for set in sets {
        let (name, sandbox) = (set.lines().next().unwrap(), Sandbox::new());
        let total = set.lines().find_map(|it| it.strip_prefix("Total: ")).unwrap();
        let pairs = total.split(' ').map(|it| it.split_once('=').unwrap());
        let counts: Map<_, _> =
            pairs.map(|(key, n)| (key.to_owned(), n.parse().unwrap())).collect();
        assert_eq!(import(&sandbox, name, &[])["counts"], Value::Object(counts), "{name}");
        sandbox.enabl("check out").exits(0);
        for line in
            sandbox.read("out/scenes.abl").lines().filter_map(|it| it.strip_prefix("scene "))
        {
            let take =
                format!("scene {}\nticks 1000\nexpect no alerts", line.trim_end_matches(" {"));
            sandbox.write("it.take", take).enabl("test out it.take").exits(0);
        }
    }
}

#[test]
#[ignore = "needs ENABL_FATIMA_SAMPLES"]
fn the_job_interview_is_played_to_its_end() {
    let sandbox = Sandbox::new();
    import(&sandbox, "toolkit/job-interview/JobInterview.iat", &[]);
    sandbox.answering("play out", "2\n1\n".repeat(30)).exits(0).shows("The end");
}

#[test]
#[ignore = "needs ENABL_FATIMA_SAMPLES"]
fn given_a_cast_the_bully_and_the_victim_act_and_feel() {
    let agent = |name, role, strength| {
        let properties = [
            ("type", "character"),
            ("pose", "standing"),
            ("hurt", "False"),
            ("strength", strength),
        ];
        let properties =
            properties.map(|(name, value)| format!(r#"<Property name="{name}" value="{value}"/>"#));
        let files = r#"actionsFile="Actions-backup" goalsFile="GoalLibrary-backup""#;
        format!(r#"<Agent name="{name}" role="{role}" {files}>{}</Agent>"#, properties.concat())
    };
    let sandbox = Sandbox::new();
    sandbox.write(
        "cast.xml",
        format!(
            "<Scenario>{}{}</Scenario>",
            agent("Luke", "Bully", "8"),
            agent("John", "Victim", "4")
        ),
    );
    import(&sandbox, "classic/fearnot", &["cast.xml"]);
    passes(
        &sandbox,
        "expect Luke feel Hate then Luke act attack(\"John\")\nexpect John feel Distress then John act Reply\nexpect Luke feel Gloating",
    );
}

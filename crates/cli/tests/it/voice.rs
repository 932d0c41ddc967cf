//! A script's way to translators and actors, and the dinner party as an example of it.

use std::path::{Path, PathBuf};

use crate::sandbox::{Ran, Sandbox};

const INN: &str = "script inn:
[player Ames]
It rains.
// She has been up since five.
Maud (to Ames, wearily): Come in.
(Maud yawns)
* Thanks. [Ames praises Maud]
    Maud: =1+1, I always say.
";

fn inn() -> Sandbox {
    let sandbox = Sandbox::with(INN);
    sandbox.write("enabl.toml", "format = 1\n");
    sandbox
}

#[test]
fn tagging_keeps_the_ids_and_changes_nothing_else() {
    let sandbox = inn();
    let before = sandbox.enabl("lines").exits(0).stdout;
    sandbox.enabl("lines --language fr").exits(0).says("5 lines with no #id");
    sandbox.enabl("lines --tag").exits(0).says("Tagged 5");
    assert_eq!(sandbox.enabl("lines").exits(0).stdout, before);
    let tagged = sandbox.read("main.abl");
    assert!(tagged.contains("* Thanks. #thanks [Ames praises Maud]\n"), "{tagged}");
    sandbox.enabl("lines --tag").exits(0).says("Tagged 0");
    sandbox.enabl("fmt --check main.abl").exits(0);
}

#[test]
fn each_actor_gets_a_script_with_cues_and_notes() {
    let sandbox = inn();
    sandbox
        .enabl("lines --actors")
        .exits(0)
        .says("2 lines to voice/en/Maud.csv")
        .says("1 line to voice/en/Narrator.csv")
        .says("1 line to voice/en/Ames.csv");
    let maud = sandbox.read("voice/en/Maud.csv");
    assert!(maud.contains(r#""inn.maud_come_in","Maud","It rains.","Come in.","to Ames; wearily; She has been up since five.","main.abl:5""#), "{maud}");
    assert!(maud.contains(r#""Thanks.","'=1+1, I always say.""#), "{maud}");
    assert!(!sandbox.path("voice/en/Unassigned.csv").exists());
}

#[test]
fn an_edit_makes_the_translation_and_both_recordings_stale() {
    let sandbox = inn();
    sandbox.enabl("lines --tag").exits(0);
    sandbox.write("translations/fr.csv", "id,translation\ninn.maud_come_in,Entrez.\n");
    sandbox.write("voice/en/inn.maud_come_in.wav", "").write("voice/fr/inn.maud_come_in.ogg", "");
    let update = |changed: usize| {
        sandbox
            .enabl("lines --language fr")
            .exits(0)
            .says(&format!("to translate, {changed} changed"));
        sandbox
            .enabl("lines --actors")
            .exits(0)
            .says(&format!("en/Maud.csv: 1 to record, {changed} changed"));
        sandbox
            .enabl("lines --actors --language fr")
            .exits(0)
            .says(&format!("fr/Maud.csv: 0 to record, {changed} changed"));
    };
    update(0);
    sandbox.edit("main.abl", "Come in.", "Go away.");
    update(1);
    update(1);
    assert!(
        sandbox
            .read("voice/en/Maud.csv")
            .contains(r#""inn.maud_come_in.wav","changed","Come in.""#)
    );
    sandbox.edit("main.abl", "Go away.", "Come in.");
    update(0);
}

#[test]
fn a_translation_can_choose_only_by_a_character_that_exists() {
    let sandbox = inn();
    sandbox.write(
        "translations/fr.csv",
        "id,translation\ninn.maud_come_in,\"{Amos, select, other {Entrez.}}\"\n",
    );
    sandbox
        .enabl("run . --language fr")
        .exits(2)
        .says("row 2")
        .says("no scene has a character `Amos`");
}

fn dinner_party() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/dinner-party")
}

#[test]
fn the_dinner_partys_takes_play_every_beat() {
    let sandbox = Sandbox::new();
    Ran::of(sandbox.command(&["test", "--lcov", "all.info"]).arg(dinner_party())).exits(0);
    let report = sandbox.read("all.info");
    let counts = report.lines().filter_map(|it| it.strip_prefix("FNDA:")?.split_once(','));
    let beats: Vec<_> =
        counts.filter(|it| it.1.contains(".beat:") || it.1.contains(".interruption:")).collect();
    assert_eq!(beats.len(), 28, "{beats:?}");
    assert!(beats.iter().all(|it| it.0 != "0"), "{beats:?}");
}

#[test]
fn all_of_the_dinner_partys_morning_is_in_french() {
    let sheet = std::fs::read_to_string(dinner_party().join("translations/fr.csv")).unwrap();
    assert!(sheet.lines().next().unwrap().contains("Model-translated"));
    let copy = Sandbox::new();
    copy.write("fr.csv", &sheet);
    let ran = Ran::of(copy.command(&["lines", "--out", "fr.csv"]).arg(dinner_party()));
    ran.exits(0).says("0 changed, 0 removed");
    let updated = copy.read("fr.csv");
    let rows: Vec<_> = updated.lines().filter(|it| it.starts_with("\"morning.")).collect();
    let is_translated = |row: &&str| row.split("\",\"").nth(3).is_some_and(|it| !it.is_empty());
    assert!(rows.len() > 30 && rows.iter().all(is_translated), "{rows:#?}");

    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&[
        "run",
        "--scene",
        "morning",
        "--language",
        "fr",
        "--json",
        "--ticks",
        "300",
    ]);
    let events = Ran::of(command.arg(dinner_party())).exits(0).json();
    let last = events.iter().rfind(|it| it["event"] == "act" && it["name"] == "say").unwrap();
    assert_eq!(
        (&last["args"][0], &last["language"]),
        (&"Encore 3 minutes, paraît-il.".into(), &"fr".into())
    );
}

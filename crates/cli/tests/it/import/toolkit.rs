//! The FAtiMA Toolkit.

use serde_json::json;

use super::{findings, import, passes, sandbox};
use crate::sandbox::Sandbox;

#[test]
fn a_scenario_finds_its_storage_and_goes_by_what_the_player_says() {
    let sandbox = sandbox("stall");
    let report = import(&sandbox, "in/marketscenario.json");
    let counts = json!({
        "appraisal_rules": 2, "beliefs": 4, "characters": 2, "decision_rules": 4, "dialogue_lines": 6, "goals": 1,
        "si_rules": 2, "social_exchanges": 1, "world_effects": 5, "world_rules": 2
    });
    assert_eq!((&report["counts"], findings(&report)), (&counts, Vec::new()));
    passes(
        &sandbox,
        r#"at 20 cue choose(1)
        expect Player act say("One coin.") then Rui feel Anger then Rui act say("Go away.") then ending end
        expect never Rui act Pocket"#,
    );
    passes(
        &sandbox,
        r#"at 20 cue choose(2)
        at 70 cue choose(1)
        expect Rui feel Relief then Rui act say("Heard the news?") then Player act say("Do tell.") then ending end
        expect Rui act Pocket("-", "7")"#,
    );
    sandbox
        .answering("play out", "1\n")
        .exits(0)
        .shows("Rui: \"Figs, três for one!\"")
        .shows("The end");
}

#[test]
fn with_no_player_all_decide_for_themselves() {
    let sandbox = sandbox("stall");
    import(&sandbox, "in");
    passes(&sandbox, "set fatima.player = \"\"\nexpect ending end");
}

#[test]
fn a_storage_is_the_one_that_is_named_or_has_a_like_name() {
    let sandbox = sandbox("stall");
    let rules = |sources| import(&sandbox, sources)["counts"]["decision_rules"].as_u64();
    let other = r#"["EDM", {"root": {"ActionTendencies": [{"Action": "Nod"}]}}]"#;
    sandbox.write("in/otherstorage.json", other).write("far/rules.json", other);
    assert_eq!(rules("in/marketscenario.json"), Some(4));
    assert_eq!(rules("in/marketscenario.json far/rules.json"), Some(1));
    std::fs::rename(sandbox.path("in/marketscenario.json"), sandbox.path("in/x.json")).unwrap();
    sandbox.enabl("import in/x.json --out new").exits(0).says("there are several storage files");
}

#[test]
fn the_split_files_of_older_versions_are_followed() {
    let sandbox = sandbox("ferry");
    assert_eq!(findings(&import(&sandbox, "in/Ferry.iat")), [""; 0]);
    passes(
        &sandbox,
        r#"expect Pilot act Wave("Guest") then Pilot feel Pride then Pilot act say("All aboard!") then ending end
        expect never Pilot act say("Coming.")"#,
    );
}

#[test]
fn nothing_outside_the_sources_folder_is_read() {
    let sandbox = sandbox("ferry");
    let report = import(&sandbox, "in/people/pilot.rpc");
    assert_eq!(report["counts"], json!({ "characters": 1 }));
    assert_eq!(findings(&report), ["pilot.rpc:2 outside", "pilot.rpc:2 outside"]);

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../sailor.edm", sandbox.path("in/people/link.edm")).unwrap();
        sandbox.edit("in/people/pilot.rpc", "../sailor.edm", "link.edm");
        assert_eq!(import(&sandbox, "in/people")["counts"], json!({ "characters": 1 }));
    }
}

#[test]
fn what_would_go_wrong_in_a_run_is_reported_up_front() {
    let sandbox = sandbox("stall");
    let storage = "in/marketstorage.json";
    sandbox.edit(storage, "Bid([x]) > 2", "Bidd([x]) > 2");
    sandbox.edit(storage, "Pocket([sum])", "Pocket([total])");
    sandbox.edit(storage, "Mood(SELF) < 0", "1 < 2");
    sandbox.edit(storage, r#""Target": "Sell""#, r#""Target": "Buy""#);
    sandbox.edit(storage, r#""Name": "Gossip","#, r#""Name": "Gossip", "Mystery": [1],"#);
    sandbox.edit("in/marketscenario.json", "Time\": 60", "Time\": 30");
    let report = import(&sandbox, "in");
    let expected = [
        "marketscenario.json:14 left-out",
        "marketstorage.json:7 left-out",
        "marketstorage.json:11 left-out",
        "marketstorage.json:15 left-out",
        "marketstorage.json:21 never-set",
        "marketstorage.json:23 left-out",
    ];
    assert_eq!(findings(&report), expected);
    assert!(report.to_string().contains("nothing gives `[total]` a value"), "{report}");
}

#[test]
fn malformed_json_is_refused_with_its_line() {
    let deep = format!("{{\"root\":\n{}", "[".repeat(100_000));
    for text in ["{\"root\":\n{]", &deep] {
        Sandbox::new()
            .write("a.rpc", text)
            .enabl("import a.rpc --out out")
            .exits(1)
            .says("a.rpc:2: error[syntax]");
    }
}

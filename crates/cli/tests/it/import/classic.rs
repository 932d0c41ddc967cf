//! Classic FAtiMA.

use serde_json::json;

use super::{findings, import, passes, sandbox};
use crate::sandbox::Sandbox;

#[test]
fn a_scenario_is_counted_and_its_characters_plan_infer_feel_and_hold_rituals() {
    let sandbox = sandbox("orchard");
    let report = import(&sandbox, "in/Scenarios.xml");
    let counts = json!({
        "action_tendencies": 1, "actions": 6, "agents": 2, "characters": 2, "culture_goals": 1, "effects": 6,
        "interest_goals": 1, "objects": 1, "pursuit_goals": 3, "reactions": 2, "relations": 2, "rituals": 1,
        "role_goals": 3, "scenarios": 1, "thresholds": 2
    });
    assert_eq!((&report["counts"], findings(&report)), (&counts, Vec::new()));
    passes(
        &sandbox,
        r#"expect Inês feel Love at 0
        expect Tom act bow("Inês") then Inês act nod("Tom") then Inês act Ask("Tom", "ladder")
        expect Tom act Lend("Inês", "ladder") then Inês feel Gratitude then Inês act pickWithLadder("oldPear")
        expect Inês feel Satisfaction then Inês act Thank("Tom") then Tom feel Admiration
        expect never Inês act Climb
        expect Inês holds { (Drive level == 9) (Belief head == "friend" first == "Tom") } at end
        expect Tom holds { (Belief head == "oldPear" value == "False") !(Belief head == "friend") } at end"#,
    );
}

#[test]
fn the_player_types_properties_and_events_which_become_past() {
    let sandbox = sandbox("orchard");
    import(&sandbox, "in");
    passes(
        &sandbox,
        r#"ticks 400
        set Tom.fatima.episodeLength = 20
        at 150 cue tell("Inês(hurt) = True")
        at 190 cue tell("Inês Wave(Tom)")
        expect Tom feel Distress then Tom act Comfort("Inês")
        expect Tom holds { (Recent action == "Wave" isNew == true) } at 195
        expect Tom holds { (Past action == "Wave") !(Recent action == "Wave") } at end"#,
    );
}

#[test]
fn slips_are_reported_by_their_lines_and_the_rest_is_imported() {
    let sandbox = sandbox("orchard");
    sandbox.edit(
        "in/Scenarios.xml",
        r#"role="Owner" actionsFile="Actions""#,
        r#"role="Owner" actionsFile="Acts""#,
    );
    sandbox.edit("in/Actions.xml", "Thank([target])", "Thank([target),[why])");
    sandbox.edit("in/Goals.xml", r#"subject="[asker]""#, r#"subbject="[asker]""#);
    sandbox.edit(
        "in/Goals.xml",
        r#"[fruit](onTree)" operator="=" value="True"#,
        r#"[fruit](isRipe)" operator="is" value="true"#,
    );
    sandbox.edit("in/Goals.xml", "<MoodCondition", "<MoodConditon");
    sandbox.edit("in/roles/Picker/Picker.xml", "Pitty", "Expected Reward");
    sandbox.edit("in/roles/Picker/Picker.xml", "StaySafe", "StaySave");
    let report = import(&sandbox, "in");
    let expected = [
        "Actions.xml:31 mended",
        "Goals.xml:8 letter-case",
        "Goals.xml:8 never-set",
        "Goals.xml:8 unknown-operator",
        "Goals.xml:15 left-out",
        "Goals.xml:24 unknown-element",
        "Scenarios.xml:13 dangling",
        "Picker.xml:3 left-out",
        "Picker.xml:9 dangling",
    ];
    assert_eq!(findings(&report), expected);
    for meant in ["subject", "MoodCondition", "StaySafe"] {
        assert!(report.to_string().contains(&format!("did you mean `{meant}`?")), "{report}");
    }
}

#[test]
fn roles_without_a_scenario_get_the_libraries_and_a_scene() {
    let sandbox = sandbox("orchard");
    std::fs::remove_file(sandbox.path("in/Scenarios.xml")).unwrap();
    assert!(findings(&import(&sandbox, "in")).contains(&"Owner.xml:1 uncast".to_owned()));
    passes(
        &sandbox,
        "at 1 cue tell(\"Picker(hurt) = True\")\nexpect Owner act Comfort(\"Picker\")",
    );
}

#[test]
fn names_stay_names_and_words() {
    let sandbox = sandbox("orchard");
    sandbox.edit("in/Scenarios.xml", r#"value="3""#, r#"value="&quot;; x &#10; \""#);
    sandbox.edit("in/Actions.xml", "Thank([target])", "throw([class],[me])");
    sandbox.edit("in/Scenarios.xml", r#"name="Tom""#, r#"name="9 &quot;lives&quot; //""#);
    import(&sandbox, "in");
    passes(&sandbox, r#"expect Inês holds { (Belief head == "_9Lives" value == "\"; x \n \\") }"#);
}

#[test]
fn entities_are_bounded_and_no_other_file_is_read() {
    let level = |n: usize| format!(r#"<!ENTITY e{n} "{}">"#, format!("&e{};", n - 1).repeat(10));
    let laughs = format!(
        r#"<!ENTITY e0 "ha">{}<!ENTITY it "&e12;">"#,
        (1..=12).map(level).collect::<String>()
    );
    let cases = [
        (&*laughs, "grows past 4 MB"),
        (r#"<!ENTITY it "&it;">"#, "16 levels"),
        (r#"<!ENTITY it SYSTEM "../secret.txt">"#, "names another file"),
        ("", "it"),
    ];
    for (entities, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.write(
            "in/a.xml",
            format!("<!DOCTYPE Character [{entities}]>\n<Character role=\"&it;\"/>"),
        );
        sandbox.enabl("import in --out out").exits(1).says("a.xml:2: error[syntax]").says(cause);
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn malformed_xml_is_refused_with_its_line() {
    let deep = format!("<Character>\n{}", "<Goals>".repeat(100_000));
    for (text, cause) in
        [("<Character>\n</Goals>", "`</Goals>` closes `<Character>`"), (&deep, "is never closed")]
    {
        Sandbox::new()
            .write("a.xml", text)
            .enabl("import a.xml --out out")
            .exits(1)
            .says("a.xml:2:")
            .says(cause);
    }
}
